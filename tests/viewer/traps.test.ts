import { readFileSync, rmSync, writeFileSync } from 'node:fs';
import { mkdtemp } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { basename, join } from 'node:path';
import type { Browser } from 'playwright-core';
import { afterAll, afterEach, beforeAll, describe, expect, it } from 'vitest';
import { serveViewer, type ViewServer } from '../../src/cli/view/server.js';
import { Button } from '../../src/game/input.js';
import type { Point } from '../../src/level/level.js';
import { PROFILES } from '../../src/sim/profile/built-in.js';
import { replayText } from '../../src/viewer/workbench/saving.js';
import { foothold } from '../cli/workbench.js';
import { FIREFOX, launchBrowser, openPage } from '../support/browser.js';
import { type Files, gapOf, levelOf, projectOf, textOf, tiledFiles } from './files.js';
import { eventually, PATIENCE, userOf } from './open-viewer.js';

const SERVED = { 'a.txt': gapOf(3), 'broken.txt': 'S.Ω', 'c.txt': gapOf(7) };
const FLAT = textOf('.', '.', '.S........G.....', '################');

// A page is dear, so all the tests share one, and each drops a level of its own on it.
let [browser, server, folder] = [] as unknown as [Browser, ViewServer, string];
let user: ReturnType<typeof userOf>;
let errors: readonly string[];
beforeAll(async () => {
  folder = await mkdtemp(join(tmpdir(), 'foothold-traps-'));
  for (const [name, text] of Object.entries(SERVED)) writeFileSync(join(folder, name), text);
  const entries = Object.keys(SERVED).map((name) => ({ file: join(folder, name) }));
  [browser, server] = await Promise.all([
    launchBrowser({ webgl: false }),
    serveViewer(entries, { effort: 'quick' }, 0),
  ]);
  const opened = await openPage(browser, server.url, { width: 1100, height: 640 });
  opened.page.setDefaultTimeout(PATIENCE);
  [user, errors] = [userOf(opened.page), opened.errors];
}, 600_000);
afterEach(() => expect(errors).toEqual([]));
afterAll(async () => {
  await browser?.close();
  await server?.close();
  rmSync(folder, { recursive: true, force: true });
});

const levels = () => user.page.getByLabel('Level', { exact: true });
const press = (key: string) => user.page.keyboard.press(key);
const hint = () => user.page.locator('.hints').innerText();
const native = (...things: object[]) =>
  JSON.stringify({ format: 'foothold-level', version: 1, start: [0.5, 1], things });

/** Drops files, the level's first, and leaves its run paused. */
async function open(files: Files, verdict = 'reachable') {
  await user.drop(files);
  await eventually(() => levels().inputValue()).toContain(Object.keys(files)[0]);
  await user.verdictIs(verdict);
  await press(',');
}

/** Plays some ticks of a new run with a key held, and leaves it paused. */
async function play(key: string, ticks: number) {
  await press('p');
  await press('k');
  await user.page.keyboard.down(key);
  await user.step(ticks);
  await user.page.keyboard.up(key);
}

async function isInSight([x, y]: Point) {
  const [left, bottom, width, height] = await user.view();
  return x > left && x < left + width && y > bottom && y < bottom + height;
}

describe('it means what it shows', () => {
  it("never shows one level's verdict under another's name, and sees a config that is made later", async () => {
    await user.verdictIs('reachable');
    await levels().selectOption('broken.txt');
    await user.page.getByRole('alert').getByText('broken.txt:1:3').waitFor();
    expect(await user.page.locator('.answer').isVisible()).toBe(false);

    await user.page.evaluate(() => location.assign('#level=c.txt'));
    await user.verdictIs('unreachable');
    expect(await levels().inputValue()).toBe('c.txt');

    await user.button('Explain').click();
    await user.page.getByRole('button', { name: /^Try:/ }).first().click();
    await user.verdictIs('reachable');
    await press(',');
    expect(await user.page.evaluate(() => document.activeElement?.className)).toBe('map');
    const config = await user.download('Save config');
    await user.button('Undo').click();
    await user.verdictIs('unreachable');

    await user.tab('Player');
    const chosen = () => user.page.getByLabel('Profile').locator('option:checked').textContent();
    await user.page.getByLabel('Profile').selectOption('climber');
    await user.page.getByLabel('glide', { exact: true }).check();
    expect(await chosen()).toBe('changed');
    writeFileSync(join(folder, 'foothold.config.json'), config);
    await eventually(chosen).toMatch(/, as opened$/);
    await user.verdictIs('reachable');
  });

  it('gives a pickup back when its ability is ticked and unticked, and hints only at moves that the player has', async () => {
    const level = native(
      { kind: 'solid', box: [0, 0, 8, 1] },
      { kind: 'pickup', box: [2, 1, 1, 1], grants: 'airJump' },
      { kind: 'goal', box: [5, 6, 1, 1] },
    );
    await open({ 'pickup.json': level, 'credits.txt': 'Made by: Ω' });
    await user.tab('Player');
    await user.page.getByLabel('air jump', { exact: true }).check();
    await user.page.getByLabel('air jump', { exact: true }).uncheck();
    await user.page.getByText('2 changes, not in the file').waitFor();
    await user.verdictIs('reachable');

    await press('p');
    await eventually(hint).toContain('A/D or arrows run · Space jumps · R restarts');
    await user.page.keyboard.down('d');
    await eventually(hint).toContain('jumps in the air');
    await user.page.keyboard.up('d');
    await press('Escape');
  });

  it('says that a crowd was cut short', async () => {
    await open({ 'crowd.txt': FLAT });
    // From within the page, so that the crowd cannot finish first.
    await user.page.locator('.hints').evaluate((hints) => {
      const watcher = new MutationObserver(() => {
        if (!hints.textContent?.includes('done…')) return;
        watcher.disconnect();
        hints.dispatchEvent(new KeyboardEvent('keydown', { key: 'Escape' }));
      });
      watcher.observe(hints, { subtree: true, childList: true });
    });
    await user.button('Crowd').click();
    await user.says(/stopped after 1 of 24 runs, so nothing is counted/);
    await press(',');
  });

  it('ends a run on the tick on which replay does, and never calls a lost one REACHED', async () => {
    await open({ 'past.txt': FLAT });
    await play('d', 200);
    await eventually(hint).toContain('You reached the goal');
    const file = join(folder, 'run.json');
    writeFileSync(file, await user.download('Save replay'));
    const { ticks } = JSON.parse((await foothold('replay', file, '--json')).stdout);
    expect(await user.tick()).toBe(ticks);

    const inputs = [{ ticks: 200, buttons: ['right'] }];
    await user.drop({ 'longer.json': JSON.stringify({ ...JSON.parse(readFileSync(file, 'utf8')), inputs }) });
    await user.showing('The replay');
    await press(',');
    expect(Number(await user.page.getByLabel('Timeline').getAttribute('max'))).toBeLessThanOrEqual(ticks);

    writeFileSync(file, replayText(levelOf(gapOf(7)), PROFILES.basic, [{ ticks: 120, buttons: Button.right, aim: 0 }]));
    expect((await foothold('replay', file)).stdout).toMatch(/^REPEATED The run ends as it was recorded.*after 1 death/);
  });
});

describe('it keeps work, and the keys', () => {
  it('undoes a figure and a drag of paint as a step each', async () => {
    const { page } = user;
    await open({ 'paint.txt': gapOf(7) }, 'unreachable');
    expect(await page.locator('.answer').innerText()).toMatch(/goal at \[\d+, \d+\] with the default player\.$/);
    await user.button('Paint').click();
    await page.mouse.move(...(await user.toScreen([4.5, 0.5])));
    await page.mouse.down();
    await page.mouse.move(...(await user.toScreen([9.5, 0.5])));
    await page.mouse.up();
    await page.getByText('1 change, not in the file').waitFor();
    await user.verdictIs('reachable');
    await user.button('Undo').click();
    await user.verdictIs('unreachable');

    await user.tab('Player');
    const field = page.getByLabel(/^jump speed, in/);
    await field.fill('');
    await field.press('Enter');
    await eventually(() => field.inputValue()).toBe('14');
    await field.selectText();
    await page.keyboard.type('20');
    await field.press('Enter');
    await user.verdictIs('reachable');
    await press('Escape');
    await press('z');
    await user.verdictIs('unreachable');
  });

  // Firefox's driver sends a double click as two single ones.
  it.skipIf(FIREFOX)('counts a double click once', async () => {
    await open({ 'twice.txt': FLAT });
    await user.button('Paint').click();
    await user.click([8.5, 3.5]);
    // The button goes at the first click, and the second lands on the map.
    await user.button('Undo').dblclick();
    expect([await hint(), await user.page.getByRole('log').innerText()].join()).not.toMatch(/change|outside/);
    await press('4');
    await user.page.mouse.dblclick(...(await user.toScreen([2.5, 1.5])));
    expect(await hint()).toContain('Now click the place to get to');
  });

  it('keeps a run through P, a slider and paint', async () => {
    await open({ 'kept.txt': FLAT });
    await play('d', 30);
    const [tick, hash] = [await user.tick(), await user.hash()];
    await press('Escape');
    await play('Space', 5);
    await user.tab('Player');
    await user.page.getByRole('slider', { name: 'run speed', exact: true }).fill('3');
    await user.button('Paint').click();
    await user.click([2.5, 1.5]);
    const runs = user.page.getByLabel('Your runs');
    expect(await runs.locator('option').count()).toBe(3);
    await runs.selectOption({ index: 2 });
    await user.showing('before a change');
    await user.page.getByLabel('Timeline').fill(String(tick));
    expect(await user.hash()).toBe(hash);
  });

  it('hands the keys back after a click on a list, a switch or the timeline, and after "Back to the start"', async () => {
    const { page } = user;
    await open({ 'keys.txt': FLAT });
    await user.tab('Overlays');
    const list = page.getByLabel('Persona');
    const clicks = [
      () => page.getByLabel('Timeline').click(),
      () => page.getByText('Places with no way on').click(),
      () => page.locator('h1').click(),
      // A list that is really open would take the keys itself.
      () => list.dispatchEvent('pointerdown').then(() => list.focus()),
    ];
    for (const click of clicks) {
      await page.getByLabel('Timeline').fill('0');
      await click();
      await press('Space');
      await user.button('Pause').waitFor();
      await press(',');
    }
    expect(await page.getByLabel('Softlocks').isChecked()).toBe(false);
    await page.getByLabel('Softlocks').press('Space');
    expect(await page.getByLabel('Softlocks').isChecked()).toBe(true);

    await play('d', 40);
    await user.button('Back to the start').click();
    await page.keyboard.down('a');
    await eventually(async () => (await user.player())?.x).toBeLessThan(1.4);
    await page.keyboard.up('a');
    await press('Escape');
    expect(await page.locator('[data-lane=right] i').count()).toBe(0);
  });
});

describe('it helps', () => {
  it('refuses a chaser over a pit, names it in the key, and scrubs its chase after Esc', async () => {
    await open({ 'chase.txt': gapOf(3) });
    await user.button('Chaser').click();
    await user.click([6.5, 2.5]);
    await user.says('would die there');
    await user.click([9.5, 1.5]);
    await user.page.locator('main .legend').getByText('chaser', { exact: true }).waitFor();
    await play('w', 150);
    await user.says('Caught after');
    await press('Escape');
    await user.page.getByLabel('Timeline').fill('0');
    await eventually(() => user.hueAt([9.5, 1.3])).toBe('red');
    await user.page.getByLabel('Timeline').fill('30');
    await eventually(() => user.hueAt([9.5, 1.3])).not.toBe('red');
    await user.page.getByLabel('Timeline').fill('1');
    await eventually(() => user.hueAt([9.5, 1.3])).toBe('red');
  });

  it('goes to the ledge that is missed, and answers a bot that cannot be sent', async () => {
    const level = native(
      { kind: 'solid', box: [0, 0, 6, 1] },
      { kind: 'solid', box: [6, 0, 54, 4.5] },
      { kind: 'goal', box: [58, 4.5, 1, 1] },
    );
    await open({ 'ledge.json': level }, 'unreachable');
    await user.page.getByRole('button', { name: /^1\. unreachable goal/ }).click();
    expect([await isInSight([6.5, 5]), await isInSight([58.5, 5])]).toEqual([true, false]);
    // However long the place beside it, the word stays whole.
    const lines = await user.page
      .locator('.place-line > span')
      .first()
      .evaluate((word) => {
        word.before('a long name '.repeat(20));
        const range = new Range();
        range.selectNode(word.lastChild as Node);
        return range.getClientRects().length;
      });
    expect(lines).toBe(1);
    await user.click([8.5, 5]);
    await user.page.getByLabel('Moves tried').getByRole('button').first().waitFor();
  });

  it("draws a ladder that has no tiles over the map's art", async () => {
    const files = Object.fromEntries(Object.entries(tiledFiles()).map(([path, file]) => [basename(path), file]));
    const ladder = '<object id="4" name="ladder" x="16" y="16" width="16" height="96"/>';
    await open({ ...files, 'cave.tmx': String(files['cave.tmx']).replace('</objectgroup>', `${ladder}$&`) });
    await eventually(() => user.hueAt([2.5, 0.3])).toBe('green');
    expect(await user.hueAt([1.5, 0.75])).not.toBe('green');
  });
});

describe('it shows', () => {
  it("a person's route first, the fastest on request, and the curve of difficulty", async () => {
    await open({ 'route.txt': textOf('.', '.', '.', '.S...........G', '####..###..###') });
    expect(await user.page.locator('.curve circle').count()).toBeGreaterThan(1);
    await user.showing('To the goal, as a person would');
    await user.page.getByRole('button', { name: /To the goal, the/ }).click();
    await user.showing('To the goal, the');
    await press(',');
  });

  it('the map of rooms, and the way into one', async () => {
    await open({ 'rooms.ldtk': projectOf({ Home: 'S.....', Hall: '..G#..', Vault: '......' }, [0, 6, 12]) });
    expect(await user.page.getByRole('list', { name: 'Rooms' }).innerText()).toMatch(
      /1\. Home.*2\. Hall.*Vault\s+unreachable/s,
    );
    await user.page.locator('.rooms a').nth(1).click();
    await user.showing('Into Hall');
    await user.button('Play').waitFor();
    expect(user.page.url()).not.toContain('#room');
  });

  it("a run in the user's own game, with its own buttons and no verdict of ours", async () => {
    const file = join(folder, 'game.replay.json');
    await foothold('route', '--game', 'node examples/own-game.mjs', '--jobs', '1', '--out', file);
    await user.drop({ 'game.replay.json': readFileSync(file) });
    await user.page.locator('.answer', { hasText: /in your game.*It reached the goal at \[38, 5\]/ }).waitFor();
    const timeline = user.page.getByLabel('Timeline');
    await timeline.fill(String(await timeline.getAttribute('max')));
    expect(await user.page.locator('[data-lane=umbrella] i').count()).toBeGreaterThan(0);
    await eventually(() => isInSight([38, 1.5])).toBe(true);
    await press('p');
    await user.says('can show but not play');
  });
});
