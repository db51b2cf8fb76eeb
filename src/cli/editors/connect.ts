import { mkdirSync, readFileSync, realpathSync, statSync, writeFileSync } from 'node:fs';
import { homedir } from 'node:os';
import { basename, dirname, join, relative, resolve } from 'node:path';
import { InputError } from '../../level/input-error.js';
import { withSlashes } from '../../node/disk.js';
import { onDisk } from '../../node/read-file.js';
import { writeNew } from '../write-new.js';

const LDTK_SCRIPT = 'foothold-on-save.mjs';

const template = (path: string) => readFileSync(new URL(`../../../adapters/${path}`, import.meta.url), 'utf8');

/** The copy that is running now. An editor calls it by its path, so that nothing is ever fetched by name. */
const ownScript = () => realpathSync(process.argv[1] as string);

function tiledFolder({ platform, env }: NodeJS.Process): string {
  if (platform === 'win32') return join(env.LOCALAPPDATA ?? homedir(), 'Tiled');
  if (platform === 'darwin') return join(homedir(), 'Library', 'Preferences', 'Tiled');
  return join(env.XDG_CONFIG_HOME || join(homedir(), '.config'), 'tiled');
}

/** Installs the extension, over an earlier one. Each of these gives what to tell the user. */
export function connectTiled(): string {
  const folder = tiledFolder(process);
  const command = [process.execPath, ...process.execArgv, ownScript()];
  const settings = { command, reports: withSlashes(join(folder, 'foothold-reports')) };
  const file = join(folder, 'extensions', 'foothold', 'foothold.mjs');
  onDisk(file, 'written', () => {
    mkdirSync(dirname(file), { recursive: true });
    writeFileSync(file, `const settings = ${JSON.stringify(settings)};\n${template('tiled/foothold.js')}`);
  });
  return `Wrote ${file}. Start Tiled again, open View > Views and Toolbars > Issues, and save a map.`;
}

/** LDtk starts a command with no shell, and may pass all its words as one, so the command is a script with none. */
export function connectLdtk(project: string | undefined): string {
  if (!project || !/\.ldtk$/i.test(project)) throw new InputError('Name the project: foothold init world.ldtk --ldtk');
  const folder = onDisk(project, 'read', () => dirname(realpathSync(project)));
  const script = withSlashes(relative(folder, ownScript()));
  const words = [...process.execArgv, script, 'check', `./${basename(project)}`, '--effort', 'quick'];
  const file = join(dirname(project), LDTK_SCRIPT);
  const text = `// LDtk runs this after each save, and keeps its output on show if a level fails.
import { spawnSync } from 'node:child_process';

const words = ${JSON.stringify(words)};
process.exitCode = spawnSync(process.execPath, words, { stdio: 'inherit' }).status ?? 1;
`;
  writeNew(file, text, 'Delete it to have it written anew.');
  return `Wrote ${file}. In LDtk's project settings, add this custom command, to run after saving: node ${LDTK_SCRIPT}`;
}

export function connectGitHub(levels: string | undefined): string {
  if (!levels) throw new InputError('Name the folder of the levels: foothold init maps --workflow');
  onDisk(levels, 'read', () => statSync(levels));
  const path = withSlashes(relative('.', resolve(levels)));
  if (path.startsWith('../') || path.includes('${{'))
    throw new InputError('A workflow cannot name this path. Run init at the top of the repository that holds it.', {
      file: levels,
    });
  const file = join('.github', 'workflows', 'levels.yml');
  const text = template('github/levels.yml').replace('"."', () => JSON.stringify(`./${path}`));
  writeNew(file, text, 'Edit it, or delete it to start again.');
  return `Wrote ${file}. It runs "npm ci", so your package.json must get foothold from where GitHub can too: a .tgz in the repository, or a git URL that is not file://.`;
}
