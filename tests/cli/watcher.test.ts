import { pbkdf2 } from 'node:crypto';
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, it, onTestFinished } from 'vitest';
import { Watcher } from '../../src/cli/watcher.js';
import { inFolder } from './workbench.js';

it("tells of a save that comes at once, while Node's other threads are busy", async () => {
  const folder = inFolder({ 'a.txt': 'S.G', 'b.txt': 'S.G' });
  const saved = [];
  const watcher = new Watcher((level) => saved.push(level));
  onTestFinished(() => watcher.close());
  for (let job = 0; job < 4; job++) pbkdf2('', '', 100_000, 32, 'sha256', () => {});
  watcher.watch(0, [join(folder, 'a.txt'), join(folder, 'missing.json'), join(folder, 'a.txt', 'below.json')]);
  watcher.watch(1, [join(folder, 'b.txt')]);
  writeFileSync('b.txt', 'S..G');
  await expect.poll(() => saved, { timeout: 10_000 }).toEqual([1]);
});
