import { spawnSync } from 'node:child_process';

/** Installs Debian's packages, where that needs nobody's leave. */
export function installFromDebian(...packages: string[]): void {
  if (process.getuid?.() !== 0) return;
  const aptGet = (...words: string[]) =>
    spawnSync('apt-get', ['-o', 'DPkg::Lock::Timeout=300', ...words], { stdio: 'ignore' }).status === 0;
  const install = () => aptGet('install', '-y', '--no-install-recommends', ...packages);
  if (!install() && aptGet('update')) install();
}

/** The first of the programs that succeeds with these words, after installing the package if none does. */
function findProgram(programs: string[], words: string[], debianPackage: string, passes = /./): string {
  const works = (program: string) => passes.test(spawnSync(program, words, { encoding: 'utf8' }).stdout ?? '');
  if (!programs.some(works)) installFromDebian(debianPackage);
  const found = programs.find(works);
  if (!found) throw new Error(`${debianPackage} is missing. Install Debian's: apt-get install ${debianPackage}`);
  return found;
}

export const findGodot = (): string => findProgram(['godot3-server'], ['--version'], 'godot3-server', /^3\./m);

export const findPygame = (): string =>
  findProgram(['python3', '/usr/bin/python3'], ['-c', 'import pygame; print("found")'], 'python3-pygame', /^found/m);

export const findTiled = (): string =>
  findProgram(['tiled'], ['-platform', 'offscreen', '--version'], 'tiled', /^Tiled/im);
