import { accessSync, constants } from 'node:fs';
import { delimiter, join } from 'node:path';
import { type Browser, chromium, firefox, type Page } from 'playwright-core';
import { installFromDebian } from './debian.js';

const NAMES = ['chromium', 'chromium-browser', 'google-chrome', 'google-chrome-stable', 'chrome.exe'];
const MAC_CHROME = '/Applications/Google Chrome.app/Contents/MacOS/Google Chrome';
const HOW_TO_INSTALL =
  "These tests need Chromium. Install Debian's (apt-get install chromium), or set FOOTHOLD_CHROMIUM to the path of any Chromium or Chrome.";

const NO_BACKGROUND_NETWORK = [
  '--disable-background-networking',
  '--disable-component-update',
  '--disable-domain-reliability',
  '--disable-sync',
  '--no-pings',
  '--no-proxy-server',
  '--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1, EXCLUDE localhost',
];
const SOFTWARE_WEBGL = ['--use-gl=angle', '--use-angle=swiftshader', '--enable-unsafe-swiftshader'];
const NO_WEBGL = ['--disable-gpu', '--disable-3d-apis'];

function canRun(path: string): boolean {
  try {
    accessSync(path, constants.X_OK);
    return true;
  } catch {
    return false;
  }
}

function installedChromium(): string | undefined {
  const folders = (process.env.PATH ?? '').split(delimiter);
  const onPath = NAMES.flatMap((name) => folders.map((folder) => join(folder, name)));
  return [...onPath, MAC_CHROME, chromium.executablePath()].find(canRun);
}

/** The path of a Chromium, which is installed if there is none and that needs nobody's leave. */
export function findChromium(): string {
  const chosen = process.env.FOOTHOLD_CHROMIUM;
  if (chosen && !canRun(chosen)) throw new Error(`FOOTHOLD_CHROMIUM is "${chosen}", which cannot be run.`);
  if (!chosen && !installedChromium()) installFromDebian('chromium', 'fonts-dejavu-core');
  const found = chosen || installedChromium();
  if (!found) throw new Error(HOW_TO_INSTALL);
  return found;
}

export const FIREFOX = process.env.FOOTHOLD_FIREFOX;

/** An ordinary Firefox, driven over WebDriver BiDi. It looks up no names, and so reaches only 127.0.0.1. */
function launchFirefox(executablePath: string, webgl: boolean): Promise<Browser> {
  const firefoxUserPrefs = {
    'webgl.disabled': !webgl,
    'webgl.force-enabled': webgl,
    'network.dns.disabled': true,
    'network.proxy.type': 0,
    // The list of downloads would take the focus.
    'browser.download.alwaysOpenPanel': false,
  };
  // Playwright is pinned at 1.64: from 1.66 it sends a command that Firefox 157 does not know.
  return firefox.launch({ channel: 'moz-firefox', executablePath, firefoxUserPrefs });
}

/**
 * A headless Chromium that reaches only loopback, or the Firefox at the path in `FOOTHOLD_FIREFOX`.
 * Its WebGL runs on the CPU, which is slow: turn it off if you can.
 */
export function launchBrowser({ webgl = true } = {}): Promise<Browser> {
  if (FIREFOX) return launchFirefox(FIREFOX, webgl);
  const args = [...NO_BACKGROUND_NETWORK, ...(webgl ? SOFTWARE_WEBGL : NO_WEBGL)];
  return chromium.launch({ executablePath: findChromium(), args });
}

export interface OpenPage {
  readonly page: Page;
  /** Console errors and uncaught exceptions so far. */
  readonly errors: readonly string[];
}

/** Opens `url` in a window of a small laptop's size. */
export async function openPage(browser: Browser, url: string, viewport = { width: 1280, height: 720 }) {
  const page = await browser.newPage({ viewport });
  const errors: string[] = [];
  page.on('console', (message) => {
    if (message.type() === 'error') errors.push(message.text());
  });
  page.on('pageerror', (error) => errors.push(error.stack ?? error.message));
  // tsx wraps named functions in this, also those that a test sends to the page.
  await page.addInitScript('globalThis.__name = (value) => value');
  await page.goto(url);
  const opened: OpenPage = { page, errors };
  return opened;
}
