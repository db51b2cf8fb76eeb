import { readFileSync } from 'node:fs';
import type { Browser, Page } from 'playwright-core';
import { expect, onTestFinished } from 'vitest';
import { type SiteOptions, serveViewer } from '../../src/cli/view/server.js';
import type { Point } from '../../src/level/level.js';
import type { Viewer } from '../../src/viewer/index.js';
import { FIREFOX, openPage } from '../support/browser.js';
import { type Files, folderWith } from './files.js';

declare const foothold: Viewer;

/** Only a failing test waits this long. */
export const PATIENCE = 60_000;

export const eventually = <Value>(read: () => Promise<Value>) =>
  expect.poll(read, { timeout: PATIENCE, interval: 100 });

/** Opens a page until the test ends, and then fails the test if it has logged an error. */
export async function visit(browser: Browser, url: string): Promise<Page> {
  const { page, errors } = await openPage(browser, url, { width: 1100, height: 640 });
  page.setDefaultTimeout(PATIENCE);
  onTestFinished(async () => {
    const logged = [...errors];
    await page.close();
    expect(logged).toEqual([]);
  });
  return page;
}

/** Firefox saves a file that a page makes, but its driver does not tell of that. */
async function madeFile(page: Page, make: () => Promise<void>): Promise<string> {
  const made = await page.evaluateHandle(() => {
    const blobs: Blob[] = [];
    const { createObjectURL } = URL;
    URL.createObjectURL = (blob) => {
      blobs.push(blob as Blob);
      return createObjectURL(blob);
    };
    return blobs;
  });
  await make();
  return made.evaluate(([blob]) => blob?.text() ?? '');
}

/** What a user can do to the viewer, and see of it. */
export function userOf(page: Page) {
  const toScreen = (point: Point) => page.evaluate((at) => foothold.toScreen(at), point);
  const button = (name: string) => page.getByRole('button', { name, exact: true });
  return {
    page,
    toScreen,
    button,
    player: () => page.evaluate(() => foothold.snapshot()?.actors[0]),
    hash: () => page.evaluate(() => foothold.stateHash()),
    view: () => page.evaluate(() => foothold.view),
    verdictIs: (verdict: string) => page.locator(`.answer[aria-busy=false] [data-is=${verdict}]`).waitFor(),
    showing: (title: string) => page.locator('.transport strong', { hasText: title }).waitFor(),
    tab: (name: string) => page.getByRole('tab', { name }).click(),
    click: async (point: Point) => page.mouse.click(...(await toScreen(point))),
    /** Plays some ticks with whatever is held, however slow the machine is. */
    step: (ticks: number) =>
      button('One tick on').evaluate((step: HTMLElement, count) => {
        for (let tick = 0; tick < count; tick++) step.click();
      }, ticks),
    tick: () => page.evaluate(() => foothold.snapshot()?.tick),
    says: (text: string | RegExp) => page.getByRole('log').getByText(text).waitFor(),
    async download(name: string): Promise<string> {
      if (FIREFOX) return madeFile(page, () => button(name).first().click());
      const [download] = await Promise.all([page.waitForEvent('download'), button(name).first().click()]);
      return readFileSync(await download.path(), 'utf8');
    },
    async drop(files: Files): Promise<void> {
      const contents = Object.entries(files).map(([name, content]) => ({ name, bytes: [...Buffer.from(content)] }));
      await page.locator('.viewer').evaluate((root, dropped) => {
        const dataTransfer = new DataTransfer();
        for (const { name, bytes } of dropped) dataTransfer.items.add(new File([new Uint8Array(bytes)], name));
        root.dispatchEvent(new DragEvent('drop', { dataTransfer }));
      }, contents);
    },
    /** The strongest of red, green and blue where a point of the world is drawn. */
    async hueAt(point: Point): Promise<string | undefined> {
      const [x, y] = await toScreen(point);
      const shot = await page.screenshot({ clip: { x, y, width: 1, height: 1 } });
      const channels = await page.evaluate(
        async (bytes) => {
          const pen = new OffscreenCanvas(1, 1).getContext('2d');
          pen?.drawImage(await createImageBitmap(new Blob([new Uint8Array(bytes)])), 0, 0);
          return [...(pen?.getImageData(0, 0, 1, 1).data ?? [])];
        },
        [...shot],
      );
      return ['red', 'green', 'blue'].find((_, channel) => (channels[channel] ?? 0) > 180);
    },
  };
}

/** Serves the first of some files, and opens the viewer on it. */
export async function openViewer(browser: Browser, files: Files, options: SiteOptions = {}) {
  const pathOf = folderWith(files);
  const server = await serveViewer(
    [{ file: pathOf(Object.keys(files)[0] as string) }],
    { effort: 'quick', ...options },
    0,
  );
  onTestFinished(() => server.close());
  return { ...userOf(await visit(browser, server.url)), pathOf };
}
