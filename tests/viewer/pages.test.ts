import { once } from 'node:events';
import { copyFileSync, existsSync, readdirSync, readFileSync, statSync } from 'node:fs';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { relative } from 'node:path';
import { pathToFileURL } from 'node:url';
import type { Browser, Page } from 'playwright-core';
import { afterAll, beforeAll, describe, expect, it, onTestFinished } from 'vitest';
import { foothold } from '../cli/workbench.js';
import { launchBrowser } from '../support/browser.js';
import { folderWith, gapOf, PIT } from './files.js';
import { eventually, userOf, visit } from './open-viewer.js';

let browser: Browser;
beforeAll(async () => {
  browser = await launchBrowser({ webgl: false });
}, 600_000);
afterAll(() => browser?.close());

const fromDisk = (path: string) => visit(browser, pathToFileURL(path).href);
const playsToItsEnd = (page: Page) =>
  eventually(() => page.locator('.clock').innerText()).toMatch(/tick ([1-9]\d*) of \1\b/);

describe('the report', () => {
  it('is one file that opens from disk, gives the answer first, and plays replays', async () => {
    const pathOf = folderWith({ 'pit.txt': PIT });
    await foothold('check', pathOf('pit.txt'), '--out', pathOf('out'));
    copyFileSync(pathOf('out/index.html'), pathOf('sent.html'));
    const page = await fromDisk(pathOf('sent.html'));
    expect(await page.locator('main > :first-child').innerText()).toMatch(
      /^reachable.*The goal at \[12, 4\].*1 error/s,
    );

    expect(await page.locator('.transport strong').innerText()).toBe('To the goal, as a person would');
    await page
      .getByRole('row', { name: /To the goal, the/ })
      .getByRole('button', { name: 'Play' })
      .click();
    await page.getByLabel('Back to the start').click();
    await page.keyboard.press('.');
    await page.keyboard.press('Space');
    await playsToItsEnd(page);

    const before = await page.locator('.actors').innerHTML();
    await page
      .getByRole('row', { name: /softlock/ })
      .getByRole('button', { name: 'Play' })
      .click();
    expect(await page.locator('.transport strong').innerText()).toBe('Finding 1: softlock');
    await playsToItsEnd(page);
    expect(await page.locator('.actors').innerHTML()).not.toBe(before);

    await page.getByLabel('Softlocks').uncheck();
    expect(await page.locator('[data-layer=Softlocks]').isVisible()).toBe(false);
    expect(await page.evaluate(() => performance.getEntriesByType('resource').length)).toBe(0);
  });

  it('never scrolls sideways, for a level or a folder', async () => {
    const pathOf = folderWith({ [`maps/${'long_'.repeat(40)}.txt`]: PIT, 'maps/pit.txt': PIT });
    await foothold('check', pathOf('maps'), '--out', pathOf('out'));
    for (const file of ['out/index.html', 'out/pit/index.html']) {
      const page = await fromDisk(pathOf(file));
      for (const width of [1280, 390]) {
        await page.setViewportSize({ width, height: 800 });
        const overflowing = () =>
          page
            .locator('html, table, .transport')
            .evaluateAll((all) => all.filter((one) => one.scrollWidth > one.clientWidth).map((one) => one.tagName));
        await eventually(overflowing).toEqual([]);
        await eventually(async () => (await page.locator('.cards').count()) > 0).toBe(width === 390);
      }
    }
  });

  it('keeps names as text, even one that would end a script', async () => {
    const name = '</script><img src=x onerror=alert(1)><!--$&';
    const things = [
      { kind: 'solid', box: [0, 0, 6, 1] },
      { kind: 'goal', box: [4, 1, 1, 1], name },
    ];
    const pathOf = folderWith({
      'a.json': JSON.stringify({ format: 'foothold-level', version: 1, name, start: [1, 1], things }),
    });
    await foothold('check', pathOf('a.json'), '--out', pathOf('out'));
    const page = await fromDisk(pathOf('out/index.html'));
    await page.getByRole('row', { name }).getByRole('button', { name: 'Play' }).click();
    await playsToItsEnd(page);
    expect(await page.locator('img').count()).toBe(0);
  });

  it('lists many levels in a table that sorts and links, and gives them one script', async () => {
    const pathOf = folderWith({ 'in/a.txt': gapOf(2), 'in/b.txt': gapOf(90), 'in/c.txt': gapOf(4) });
    const run = () => foothold('check', pathOf('in'), '--out', pathOf('out'), '--jobs', '1', '--effort', 'quick');
    expect((await run()).status).toBe(1);
    expect(readdirSync(pathOf('out'), { recursive: true }).filter((file) => `${file}`.endsWith('.js'))).toEqual([
      'foothold.js',
    ]);
    expect(statSync(pathOf('out/a/index.html')).size).toBeLessThan(25_000);

    const page = await fromDisk(pathOf('out/index.html'));
    expect(await page.getByRole('row', { name: /b\.txt/ }).innerText()).toContain('(not with the default player)');
    const order = async () => (await page.getByRole('link').allInnerTexts()).map((file) => file.at(-5)).join('');
    await page.getByRole('button', { name: 'Cols' }).click();
    expect(await order()).toBe('acb');
    await page.getByRole('button', { name: 'Cols' }).press('Enter');
    expect(await order()).toBe('bca');
    await page.getByRole('link', { name: 'c.txt' }).click();
    await page.getByLabel('Play', { exact: true }).click();
    await playsToItsEnd(page);
  });

  it("plays a playtest's crowd", async () => {
    const pathOf = folderWith({ 'gap.txt': gapOf(6) });
    await foothold('playtest', pathOf('gap.txt'), '--runs', '2', '--persona', 'novice', '--out', pathOf('out'));
    const page = await fromDisk(pathOf('out/index.html'));
    await page.getByRole('button', { name: 'Play the crowd' }).click();
    await playsToItsEnd(page);
    expect(await page.locator('.actors ~ .counts [data-layer=Deaths]').count()).toBe(1);
  });
});

describe('the static site', () => {
  it('works from any folder of a plain web server', async () => {
    const pathOf = folderWith({ 'in/a.txt': gapOf(3), 'in/b.txt': gapOf(7) });
    expect((await foothold('view', pathOf('in'), '--out', pathOf('deep/site'))).status).toBe(0);
    const server = createServer(({ url = '' }, response) => {
      const type = url.endsWith('.js') ? 'text/javascript' : url.endsWith('.html') ? 'text/html' : 'application/json';
      response.writeHead(200, { 'Content-Type': type }).end(readFileSync(pathOf(url)));
    }).listen(0, '127.0.0.1');
    await once(server, 'listening');
    onTestFinished(() => void server.close());
    const user = userOf(
      await visit(browser, `http://127.0.0.1:${(server.address() as AddressInfo).port}/deep/site/index.html`),
    );
    await user.verdictIs('reachable');
    await user.page.getByLabel('Level', { exact: true }).selectOption({ label: 'b.txt' });
    await user.verdictIs('unreachable');
    await user.button('Explain').click();
    await user.page.getByRole('button', { name: /^Try:/ }).first().click();
    await user.verdictIs('reachable');
    expect(await user.button('Save config').count()).toBe(0);
    expect(readFileSync(pathOf('deep/site/levels.json'), 'utf8')).not.toContain(pathOf(''));
  });

  it('names no folder that the levels share, however each was given', async () => {
    const pathOf = folderWith({ 'in/a.txt': gapOf(3), 'in/b.txt': gapOf(7) });
    await foothold('view', pathOf('in/a.txt'), relative('.', pathOf('in/b.txt')), '--out', pathOf('site'));
    expect(JSON.parse(readFileSync(pathOf('site/levels.json'), 'utf8')).files).toEqual(['a.txt', 'b.txt']);
  });

  it("replaces an earlier site, but never a user's folder", async () => {
    const pathOf = folderWith({ 'in/a.txt': gapOf(3), 'in/b.txt': gapOf(7) });
    await foothold('view', pathOf('in'), '--out', pathOf('site'));
    expect((await foothold('view', pathOf('in/a.txt'), '--out', pathOf('site'))).status).toBe(0);
    expect(existsSync(pathOf('site/levels/1.json'))).toBe(false);
    expect((await foothold('view', pathOf('in/a.txt'), '--out', pathOf('in'))).status).toBe(2);
    expect(readdirSync(pathOf('in'))).toEqual(['a.txt', 'b.txt']);
  });
});
