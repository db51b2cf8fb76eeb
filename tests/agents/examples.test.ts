import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import type { Browser } from 'playwright-core';
import { createServer, type ViteDevServer } from 'vite';
import { afterAll, beforeAll, describe, expect, it, vi } from 'vitest';
import { fitProfile } from '../../src/fit/fit-profile.js';
import { readRecording } from '../../src/formats/recording/read-recording.js';
import { measureReach } from '../../src/sim/reach.js';
import { launchBrowser, type OpenPage, openPage } from '../support/browser.js';
import type * as Page from './phaser-page.js';

const pathOf = (relative: string) => fileURLToPath(new URL(relative, import.meta.url));

it('has all three chasers of the planck example catch the player', async () => {
  const log = vi.spyOn(console, 'log').mockImplementation(() => {});
  await import('../../examples/planck-chasers.js');
  const lines = log.mock.calls.map(([line]) => line.replace(/ after .*/, '')).sort();
  log.mockRestore();
  expect(lines).toEqual([1, 2, 3].map((chaser) => `Chaser ${chaser} caught the player`));
});

describe('the Phaser example in Chromium', () => {
  const cacheDir = mkdtempSync(join(tmpdir(), 'foothold-phaser-'));
  let server: ViteDevServer;
  let browser: Browser;
  let opened: OpenPage;

  beforeAll(async () => {
    const root = pathOf('../../examples/phaser');
    server = await createServer({ root, cacheDir, logLevel: 'error', server: { host: '127.0.0.1', watch: null } });
    await server.listen();
    browser = await launchBrowser({ webgl: false });
    opened = await openPage(browser, server.resolvedUrls?.local[0] as string);
  });

  afterAll(async () => {
    await browser?.close();
    await server?.close();
    rmSync(cacheDir, { recursive: true, force: true });
  });

  function inPage<Name extends keyof typeof Page>(name: Name, argument = 0) {
    const module = JSON.stringify(`/@fs/${pathOf('./phaser-page.ts')}`);
    return opened.page.evaluate(`import(${module}).then((page) => page.${name}(${argument}))`) as ReturnType<
      (typeof Page)[Name]
    >;
  }

  it('starts with no errors, and each of its enemies gets where it is going', async () => {
    const { names, late, deliveries, moves } = await inPage('watchEnemies', 9000);
    expect([...new Set(names)]).toEqual(['Hunter', 'Pet', 'Guard', 'Bat', 'Courier']);
    expect([late, deliveries]).toEqual([[], 1]);
    expect(moves).toEqual(expect.arrayContaining(['pipe', 'ride', 'open']));
    expect(opened.errors).toEqual([]);
  });

  it('has an enemy arrive on at least 95 of 100 trips between places that random play has joined', async () => {
    const trips = await inPage('runTrips', 100);
    expect(trips).toHaveLength(100);
    expect(trips.filter(({ from, to }) => from.y - to.y > 72).length).toBeGreaterThan(10);
    expect(trips.filter(({ hasArrived }) => hasArrived).length).toBeGreaterThanOrEqual(95);
  });

  it('gives a recording whose fitted profile jumps as high and as far, within 2%', async () => {
    const { rows, height, length } = await inPage('record');
    const { profile } = fitProfile(readRecording(JSON.stringify(rows), 'log.json', { tileSize: [24, 24], fps: 60 }));
    const reach = measureReach(profile);
    expect(Math.abs((24 * reach.height) / height - 1)).toBeLessThan(0.02);
    expect(Math.abs((24 * reach.distance) / length - 1)).toBeLessThan(0.02);
  });
});
