import type { Browser } from 'playwright-core';
import { afterAll, beforeAll, expect, it, onTestFinished } from 'vitest';
import { serveViewer } from '../../src/cli/view/server.js';
import { launchBrowser } from '../support/browser.js';
import { folderWith, gapOf } from './files.js';
import { eventually, openViewer, userOf, visit } from './open-viewer.js';

let browser: Browser;
beforeAll(async () => {
  browser = await launchBrowser({ webgl: false });
}, 600_000);
afterAll(() => browser?.close());

it("never shows one level's verdict under another's name", async () => {
  const pathOf = folderWith({ 'a.txt': gapOf(3), 'broken.txt': 'S.Ω', 'c.txt': gapOf(7) });
  const files = ['a.txt', 'broken.txt', 'c.txt'].map((name) => ({ file: pathOf(name) }));
  const server = await serveViewer(files, { effort: 'quick' }, 0);
  onTestFinished(() => server.close());
  const user = userOf(await visit(browser, server.url));
  const list = user.page.getByLabel('Level', { exact: true });
  await user.verdictIs('reachable');

  await list.selectOption({ index: 1 });
  await user.page.getByRole('alert').getByText('broken.txt:1:3').waitFor();
  expect(await user.page.locator('.answer').isVisible()).toBe(false);

  const third = await list.locator('option').nth(2).getAttribute('value');
  await user.page.evaluate((level) => location.assign(`#${new URLSearchParams({ level })}`), third);
  await user.verdictIs('unreachable');
  expect(await list.inputValue()).toBe(third);
});

it('undoes a figure and a whole drag of paint as a step each, and keeps the keys', async () => {
  const user = await openViewer(browser, { 'gap.txt': gapOf(7) });
  const { page } = user;
  await user.verdictIs('unreachable');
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
  await field.fill('20');
  await field.press('Enter');
  await user.verdictIs('reachable');
  await user.tab('Findings');
  await page.keyboard.press('z');
  await user.verdictIs('unreachable');
  expect(await page.evaluate(() => document.activeElement?.className)).toBe('map');
});

it('gives a pickup back when its ability is ticked and unticked, and plays the route of a person', async () => {
  const things = [
    { kind: 'solid', box: [0, 0, 8, 1] },
    { kind: 'pickup', box: [2, 1, 1, 1], grants: 'airJump' },
    { kind: 'goal', box: [5, 6, 1, 1] },
  ];
  const level = JSON.stringify({ format: 'foothold-level', version: 1, start: [0.5, 1], things });
  const user = await openViewer(browser, { 'gap.txt': gapOf(3) });
  await user.button('Play it as a person would').click();
  await user.showing('To the goal, as a person would');

  await user.drop({ 'credits.txt': 'Made by: Ω', 'pickup.json': level });
  await user.page.getByRole('button', { name: /^pickup/ }).waitFor();
  await user.tab('Player');
  await user.page.getByLabel('air jump', { exact: true }).check();
  await user.page.getByLabel('air jump', { exact: true }).uncheck();
  await user.page.getByText('2 changes, not in the file').waitFor();
  await user.verdictIs('reachable');
});
