import { execFileSync } from 'node:child_process';
import { cpSync, existsSync, readdirSync, readFileSync } from 'node:fs';
import { dirname, join, relative, resolve } from 'node:path';
import { parse } from 'jsonc-parser';
import { describe, expect, it } from 'vitest';
import { foothold, inFolder } from '../cli/workbench.js';

const root = process.cwd();
const read = (file) => readFileSync(join(root, file), 'utf8');
const PAGES = [
  'README.md',
  ...readdirSync('docs', { recursive: true })
    .filter((file) => file.endsWith('.md'))
    .map((file) => `docs/${file}`),
];
// npm adds the README by itself. dist is left out, as a clone has none.
const SHIPPED = ['README.md', ...JSON.parse(read('package.json')).files.filter((entry) => !/^!|^dist/.test(entry))];
const EXAMPLES = readdirSync('examples', { recursive: true }).filter((file) => /\.(ts|mjs)$/.test(file));
const blocksOf = (page, language) =>
  [...read(page).matchAll(new RegExp(`^\`\`\`(?:${language})\\n(.*?)^\`\`\``, 'gms'))].map(([, body]) => body);
const wordsOf = (line) =>
  [...line.replace(/\s+#.*/, '').matchAll(/(['"])(.*?)\1|(\S+)/g)].map(([, , quoted, word]) => quoted ?? word);
const squeezed = (code) => code.replace(/\s+/g, ' ').trim();
const anchorOf = (heading) =>
  heading
    .toLowerCase()
    .replace(/[^\w -]/g, '')
    .replaceAll(' ', '-');

describe('the manual', () => {
  const pagesWith = (language) => PAGES.filter((page) => blocksOf(page, language).length > 0);

  it.each(pagesWith('sh'))('%s has commands that succeed, in order, in a new folder', async (page) => {
    const commands = blocksOf(page, 'sh').flatMap((block) => block.trim().split('\n').map(wordsOf));
    const folder = inFolder();
    for (const name of ['levels', 'examples']) cpSync(join(root, name), join(folder, name), { recursive: true });
    for (const [runner, name, ...words] of commands) {
      // A script of the clone is run with the words that package.json gives it. `npm test` is this.
      const script = runner === 'npm' ? JSON.parse(read('package.json')).scripts[name] : undefined;
      if (script === 'vitest run') continue;
      expect(script?.split(' ', 2).join(' ') ?? `${runner} ${name}`).toMatch(/^(npx foothold|tsx src\/cli\/main.ts)$/);
      const { status, stderr } = await foothold(...(script ? wordsOf(script).slice(2) : words));
      expect(status, `${words.join(' ')}\n${stderr}`).toBe(0);
    }
  });

  it.each(pagesWith('ts|js'))('%s quotes its code from the examples', (page) => {
    const examples = EXAMPLES.map((file) => squeezed(read(`examples/${file}`)));
    for (const block of blocksOf(page, 'ts|js'))
      expect(examples).toContainEqual(expect.stringContaining(squeezed(block)));
  });

  it.each(pagesWith('jsonc?'))('%s has JSON that parses', (page) => {
    for (const block of blocksOf(page, 'jsonc?')) {
      const errors = [];
      parse(`[${block}\n]`, errors, { allowTrailingComma: true });
      expect(errors, block).toEqual([]);
    }
  });

  it.each(PAGES)('%s links only to files that the package ships, and headings that exist', (page) => {
    const broken = [...read(page).matchAll(/\]\((?!https?:)([^)#]*)#?([^)]*)\)/g)].filter(([, path, anchor]) => {
      const file = resolve(root, path ? join(dirname(page), path) : page);
      if (!existsSync(file) || !SHIPPED.includes(relative(root, file).split(/[\\/]/)[0])) return true;
      return (
        anchor && ![...readFileSync(file, 'utf8').matchAll(/^#+ (.*)/gm)].some(([, text]) => anchorOf(text) === anchor)
      );
    });
    expect(broken.map(([link]) => link)).toEqual([]);
  });
});

it('lists every page in the README', () => {
  expect(PAGES.slice(1).filter((page) => !read('README.md').includes(`(${page})`))).toEqual([]);
});

it.each([
  ['check-in-code.ts', /^reachable\n.*error: /s],
  ['custom-move.ts', /^hop, /],
  ['first-bot.mjs', /^arrived at 29\d, 48/],
  ['own-game-in-code.ts', /^reachable.*'flip'/s],
  ['play-a-route.ts', /jumpStart.*airJump/s],
])('runs examples/%s', (file, printed) => {
  expect(
    execFileSync(process.execPath, ['--import', 'tsx', `examples/${file}`], { cwd: root, encoding: 'utf8' }),
  ).toMatch(printed);
});
