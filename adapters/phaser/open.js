// The command that `--game` runs for a page: opens it in a headless Chromium, and ends when the game does.
//   node open.js URL|FILE [LEVEL]
import { spawn } from 'node:child_process';
import { existsSync, mkdtempSync, readdirSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { delimiter, join } from 'node:path';
import { createInterface } from 'node:readline';
import { pathToFileURL } from 'node:url';

const NAMES = ['chromium', 'chromium-browser', 'google-chrome', 'google-chrome-stable', 'chrome.exe'];
const USUAL_PLACES = [
  '/Applications/Google Chrome.app/Contents/MacOS/Google Chrome',
  'C:\\Program Files\\Google\\Chrome\\Application\\chrome.exe',
];

function stop(problem) {
  console.error(problem);
  process.exit(1);
}

function findChromium() {
  const onPath = NAMES.flatMap((name) => (process.env.PATH ?? '').split(delimiter).map((folder) => join(folder, name)));
  const found = process.env.FOOTHOLD_CHROMIUM || [...onPath, ...USUAL_PLACES].find(existsSync);
  return found ?? stop('No Chromium or Chrome was found. Install one, or set FOOTHOLD_CHROMIUM to its path.');
}

function remove(folder) {
  try {
    rmSync(folder, { recursive: true, force: true, maxRetries: 5, retryDelay: 10 });
  } catch {
    // It is another user's, or the next run will remove it.
  }
}

/** Removes the folders of runs that were killed before they could. */
function sweep() {
  for (const name of readdirSync(tmpdir())) {
    const pid = /^foothold-page-(\d+)-/.exec(name)?.[1];
    try {
      if (pid) process.kill(Number(pid), 0);
    } catch (error) {
      if (error.code === 'ESRCH') remove(join(tmpdir(), name));
    }
  }
}

async function addressOf(page, level) {
  const { FOOTHOLD_PORT, FOOTHOLD_TOKEN } = process.env;
  if (!page || !FOOTHOLD_PORT)
    stop('This is for Foothold to run: foothold route --game "node open.js URL|FILE [LEVEL]"');
  const isServed = /^https?:\/\//i.test(page);
  if (!isServed && !existsSync(page))
    stop(`There is no file ${page}. Give the game's HTML file, or its http:// address.`);
  const url = isServed ? new URL(page) : pathToFileURL(page);
  if (isServed) await fetch(url).catch(() => stop(`Nothing answers at ${page}. Start the game's server first.`));
  // After the #, so that the token is not sent to the server.
  const given = { 'foothold-port': FOOTHOLD_PORT, 'foothold-token': FOOTHOLD_TOKEN, ...(level && { level }) };
  url.hash = String(new URLSearchParams(given));
  return url;
}

const url = await addressOf(...process.argv.slice(2));
const program = findChromium();
const flags = [
  ...['--headless', '--mute-audio', '--no-first-run', '--disable-background-networking', '--disable-component-update'],
  ...['--enable-logging=stderr', '--enable-unsafe-swiftshader'],
  // Chromium exits when this pipe closes, however we end.
  '--remote-debugging-pipe',
  ...(url.protocol === 'file:' ? ['--allow-file-access-from-files'] : []),
  // Chromium's sandbox refuses to run as root, as in a container.
  ...(process.getuid?.() === 0 ? ['--no-sandbox'] : []),
];
// All that the browser writes goes in one folder, since Foothold does not wait long enough for it to tidy up.
const folder = mkdtempSync(join(tmpdir(), `foothold-page-${process.pid}-`));
sweep();
const browser = spawn(program, [...flags, `--user-data-dir=${folder}`], {
  env: { ...process.env, TMPDIR: folder, XDG_CONFIG_HOME: folder, XDG_CACHE_HOME: folder },
  stdio: ['ignore', 'ignore', 'pipe', 'pipe', 'pipe'],
});
process.on('exit', () => {
  browser.kill('SIGKILL');
  remove(folder);
});
for (const signal of ['SIGINT', 'SIGTERM', 'SIGHUP']) process.on(signal, () => process.exit());

const ownLog = [];
browser.stdio[3].on('error', () => {});
browser.stdio[4].resume();
browser.on('error', (error) => stop(`Chromium did not start: ${error.message}`));
browser.on('exit', () => stop(`Chromium ended early.\n${ownLog.slice(-5).join('\n')}`));
createInterface(browser.stderr).on('line', (line) => {
  const said = /:CONSOLE[^\]]*\] "(.*)/.exec(line)?.[1];
  if (said?.startsWith('foothold: closed')) process.exit();
  if (!said) return ownLog.push(line) > 20 && ownLog.shift();
  console.error(said.replace(/", source: ([^#]*)(#\S*)?/, ' at $1').replace(/#foothold-port\S*/g, ''));
  if (said.startsWith('foothold: failed')) process.exit(1);
});
browser.stdio[3].write(`${JSON.stringify({ id: 1, method: 'Target.createTarget', params: { url: url.href } })}\0`);
console.error(`Opening ${url.href.split('#')[0]}, which must call connect() of foothold/phaser.`);
