import { readFileSync, renameSync, writeFileSync } from 'node:fs';
import { basename } from 'node:path';
import type { Browser } from 'playwright-core';
import { afterAll, beforeAll, describe, expect, it } from 'vitest';

import { memoryReader } from '../../src/formats/file-reader.js';
import { loadProfile } from '../../src/formats/profile/load-profile.js';
import { readReplay } from '../../src/formats/replay/read-replay.js';
import { Button, type HeldInput, ticksOf } from '../../src/game/input.js';
import type { Box } from '../../src/level/level.js';
import { PROFILES } from '../../src/sim/profile/built-in.js';
import { stateHash } from '../../src/sim/state-hash.js';
import { World } from '../../src/sim/world.js';
import { replayText } from '../../src/viewer/workbench/saving.js';
import { foothold } from '../cli/workbench.js';
import { launchBrowser } from '../support/browser.js';
import { gapOf, levelOf, PIT, projectOf, textOf, tiledFiles } from './files.js';
import { eventually, openViewer } from './open-viewer.js';

let browser: Browser;
// WebGL on the CPU is slow, so only one test uses it. The others show that the viewer does without.
beforeAll(async () => {
  browser = await launchBrowser({ webgl: false });
}, 600_000);
afterAll(() => browser?.close());

describe('watching', () => {
  it('plays the route, scrubs, and sends the bot to where it is clicked', async () => {
    const user = await openViewer(browser, { 'gap.txt': gapOf(3) });
    await user.page.getByText('There is no WebGL here').waitFor();
    await user.verdictIs('reachable');
    await user.showing('To the goal');

    const timeline = user.page.getByLabel('Timeline');
    await timeline.fill('40');
    const [at40, hash] = [await user.player(), await user.hash()];
    await timeline.fill('5');
    expect((await user.player())?.x).toBeLessThan(at40?.x ?? 0);
    await timeline.fill('39');
    await timeline.press('ArrowRight');
    expect(await user.hash()).toBe(hash);
    expect(await user.page.locator('[data-lane=move]').textContent()).toContain('jump');
    expect(await user.page.locator('[data-lane=jump] i').count()).toBeGreaterThan(0);

    await timeline.fill('0');
    await user.click([9.5, 2.5]);
    await user.showing('To [9, 4]');
    await user.button('Play').waitFor();
    expect(await user.player()).toMatchObject({ x: expect.toSatisfy((x) => Math.floor(x) === 9), grounded: true });

    await user.click([11.5, 1.5]);
    await user.showing('To [11, 4]');
    await eventually(async () => (await user.player())?.inside.length).toBe(1);
  });

  it('goes to a finding and plays its replay, then releases a crowd', async () => {
    const user = await openViewer(browser, { 'pit.txt': PIT });
    await user.page.getByRole('button', { name: /softlock/ }).click();
    await user.showing('softlock');
    await eventually(async () => (await user.player())?.y).toBeLessThan(2);
    await user.button('Crowd').click();
    await user.page.getByText(/24 runs: \d+ won/).waitFor();
    await user.showing('A crowd');
  });

  it('ends a replay that was made in Node on the same state hash, for every profile', async () => {
    const user = await openViewer(browser, { 'gap.txt': gapOf(3) });
    const ground = levelOf(
      textOf('#'.repeat(16), ...Array(5).fill('.'), '..........==', '.S...../#\\....^.', '#'.repeat(16)),
    );
    const added = [
      {
        kind: 'solid',
        box: [5, 5, 2, 0.5],
        spin: 40,
        path: {
          points: [
            [9, 6],
            [5, 5],
          ],
          speed: 2,
        },
      },
    ] as const;
    const level = { ...ground, things: [...ground.things, ...added] };
    const { right, left, jump, dash, grapple, up } = Button;
    const presses = [
      right,
      right | jump,
      grapple,
      right | grapple,
      up | grapple,
      left | dash,
      right,
      jump,
      right | dash,
    ];
    const inputs = Array.from(
      { length: 63 },
      (_, at): HeldInput => ({
        buttons: presses[at % presses.length] ?? 0,
        aim: 40 + ((at * 37.3) % 100),
        ticks: 3 + ((at * 17) % 41),
      }),
    );
    await user.verdictIs('reachable');
    for (const profile of Object.values(PROFILES)) {
      const world = new World(level, profile);
      let ropeTicks = 0;
      for (const input of inputs) {
        for (let tick = 0; tick < input.ticks; tick++) {
          world.step(input);
          if (world.player.state.rope) ropeTicks++;
        }
      }
      expect(ropeTicks > 50).toBe(profile.grapple.enabled);
      await user.page.locator('.transport strong').evaluate((title) => title.replaceChildren());
      await user.drop({ 'run.replay.json': replayText(level, profile, inputs) });
      await user.showing('The replay');
      await user.page.getByLabel('Timeline').fill(String(ticksOf(inputs)));
      expect(await user.hash(), profile.name).toBe(stateHash(world.snapshot()));
    }
  });
});

describe('playing', () => {
  it('swings over a pit by keyboard and mouse, and saves a replay that the command plays', async () => {
    const level = textOf('........####', ...Array(6).fill('.'), '...S', 'XXXXX........XXXX');
    const user = await openViewer(browser, { 'swing.txt': level }, { profile: 'archer-rod', goal: 'right' });
    const { keyboard, mouse } = user.page;
    await user.button('Play it yourself').click();
    await keyboard.press('k');
    // The aim must go through the camera, wherever that is.
    await keyboard.press('-');
    await keyboard.down('d');
    await user.step(10);
    await keyboard.down('Space');
    await user.step(12);
    await keyboard.up('Space');
    await mouse.move(...(await user.toScreen([9.5, 8])));
    await mouse.down();
    await user.step(30);
    expect((await user.player())?.rope?.pins[0]).toMatchObject({ x: expect.closeTo(9.5, 0), y: expect.closeTo(8, 1) });
    for (let steps = 0; steps < 60 && ((await user.player())?.x ?? 0) < 11.8; steps++) await user.step(4);
    await keyboard.press('Space');
    await user.step(1);
    await mouse.up();
    await user.step(120);
    await user.page.getByText('You reached the goal').waitFor();

    const saved = await user.download('Save replay');
    writeFileSync(user.pathOf('run.json'), saved);
    const { status, stdout, stderr } = await foothold('replay', user.pathOf('run.json'), '--json');
    expect([status, stderr, JSON.parse(stdout)]).toMatchObject([0, '', { reached: true, target: { kind: 'goal' } }]);
    expect(readReplay(saved, 'run.json').inputs.some(({ buttons }) => buttons & Button.grapple)).toBe(true);
  });

  it('lets go of the keys when the window loses focus, and has a chaser hunt the player', async () => {
    const user = await openViewer(browser, { 'gap.txt': gapOf(3) });
    await user.verdictIs('reachable');
    await user.button('Chaser').click();
    await user.click([10.5, 1.5]);
    await user.page.keyboard.press('p');
    await user.page.keyboard.down('ArrowLeft');
    await eventually(async () => (await user.player())?.held).toBe(Button.left);
    await user.page.evaluate(() => window.dispatchEvent(new Event('blur')));
    await eventually(async () => (await user.player())?.held).toBe(0);
    await user.page.getByRole('log').evaluate((notice) => notice.replaceChildren());
    await user.page.keyboard.press('r');
    await user.page.getByText('Caught after').waitFor();
  });
});

describe('trying things out', () => {
  it('changes the verdict with a slider, a switch, a painted tile and a dragged start', async () => {
    const user = await openViewer(browser, { 'gap.txt': gapOf(7) });
    const { page } = user;
    await user.verdictIs('unreachable');
    await user.tab('Player');
    await page.getByRole('slider', { name: 'run speed', exact: true }).fill('8');
    await user.verdictIs('reachable');
    const read = memoryReader({ 'saved.json': await user.download('Save profile') });
    expect(loadProfile({ from: 'saved.json' }, read).run.speed).toBe(8);
    await page.getByRole('checkbox', { name: 'jump', exact: true }).uncheck();
    await user.verdictIs('unreachable');
    await user.button('Reset').click();

    await user.button('Paint').click();
    await user.click([8.5, 0.5]);
    await user.verdictIs('reachable');
    await user.button('Undo').click();
    await user.verdictIs('unreachable');

    await user.button('Send bot').click();
    await page.mouse.move(...(await user.toScreen([1.5, 1.5])));
    await page.mouse.down();
    await page.mouse.move(...(await user.toScreen([12.5, 1.5])), { steps: 3 });
    await page.mouse.up();
    await user.verdictIs('reachable');
    expect(readFileSync(user.pathOf('gap.txt'), 'utf8')).toBe(gapOf(7));
  });

  it('answers "Why not?" from the keyboard alone', async () => {
    const user = await openViewer(browser, { 'gap.txt': gapOf(7) });
    await user.verdictIs('unreachable');
    for (const key of ['4', 'ArrowRight', 'Enter', 'Shift+ArrowRight', 'Shift+ArrowRight', 'Enter'])
      await user.page.keyboard.press(key);
    const panel = user.page.getByRole('tabpanel', { name: 'Why not?' });
    await panel.getByText('[2, 4] to [12, 4]').waitFor();
    expect(await panel.textContent()).toMatch(/unreachable.*running jump from \[4, 4\].*falls out of the level.*short/);
  });
});

describe('files', () => {
  it('reloads on a save and keeps the camera, and keeps the last good level when a save is broken', async () => {
    const name = '<img src=x onerror=alert(1)>.txt';
    const user = await openViewer(browser, { [name]: gapOf(7) });
    await user.verdictIs('unreachable');
    const [left] = await user.view();
    await user.page.mouse.move(300, 250);
    await user.page.mouse.down();
    await user.page.mouse.move(360, 280, { steps: 3 });
    await user.page.mouse.up();
    const [dragged, , width] = await user.view();
    expect(dragged).toBeLessThan(left - 0.5);
    await user.page.mouse.wheel(0, -200);
    await eventually(async () => (await user.view())[2]).toBeLessThan(width);
    const view = await user.view();

    writeFileSync(user.pathOf(name), 'S.Ω');
    await user.page.getByRole('alert').getByText(`${name}:1:3`).waitFor();
    await user.verdictIs('unreachable');

    // As editors do, it writes another file and renames it.
    writeFileSync(user.pathOf('draft'), gapOf(6));
    renameSync(user.pathOf('draft'), user.pathOf(name));
    await user.verdictIs('reachable');
    expect(await user.page.locator('.error').textContent()).toBe('');
    // A legend that has grown may have taken some of the map's height.
    const cornerAndWidth = ([x, y, across, up]: Box) => [x, y + up, across].map((value) => value.toFixed(6));
    expect(cornerAndWidth(await user.view())).toEqual(cornerAndWidth(view));
    expect(await user.page.locator('img').count()).toBe(0);
  });

  it('judges dropped files as check does, and lists the levels of a project', async () => {
    const user = await openViewer(browser, { 'first.txt': gapOf(1) });
    await user.verdictIs('reachable');
    await user.drop({ 'gap.txt': gapOf(5), 'hero.jsonc': '{ "run": { "speed": 3 } } // slow' });
    await user.verdictIs('unreachable');
    await user.drop({
      'own.txt': textOf('.....', 'p...x', 'WWWWW'),
      'marks.json': '{ "characters": { "p": "start", "x": "goal", "W": "solid" } }',
      'foothold.config.json': '{ "expect": [{ "unreachable": [2, 1] }] }',
    });
    await user.verdictIs('reachable');
    await user.page.getByText('expectation').first().waitFor();
    await user.drop({ 'world.ldtk': projectOf({ Home: 'S...G', Attic: 'S....' }) });
    await user.page.locator('select:has(optgroup)').selectOption('world.ldtk#Attic');
    await user.verdictIs('no-goal');
    await user.page.getByText('No goal was found').waitFor();
  });

  it('draws a dropped map with its own tileset, in WebGL', async () => {
    const webgl = await launchBrowser();
    try {
      const user = await openViewer(webgl, { 'gap.txt': gapOf(7) });
      await user.verdictIs('unreachable');
      expect(await user.page.getByRole('log').textContent()).toBe('');
      const files = Object.fromEntries(
        Object.entries(tiledFiles()).map(([path, content]) => [basename(path), content]),
      );
      await user.drop({ 'cave.tmx': files['cave.tmx'] ?? '' });
      await user.page.getByRole('alert').getByText('tiles.tsx').waitFor();
      await user.drop(files);
      await user.showing('To the goal');
      await user.page.getByLabel('Timeline').fill('0');
      await eventually(() => user.hueAt([0.5, 0.5])).toBe('red');
      expect([await user.hueAt([1.5, 0.7]), await user.hueAt([2.5, 0.7])]).toEqual(['green', 'blue']);
      await user.page.close();
    } finally {
      await webgl.close();
    }
  });
});
