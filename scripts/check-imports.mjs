// Holds `src` to its one direction: a folder imports only those before it, and only the last three use Node.
import { readdirSync, readFileSync } from 'node:fs';
import { isBuiltin } from 'node:module';
import { dirname, join, relative, sep } from 'node:path';
import ts from 'typescript';

const ORDER = [
  'level',
  'game',
  'sim',
  'formats',
  'planner',
  'bound',
  'agents',
  'analysis',
  'playtest',
  'fit',
  'report',
  'viewer',
  'node',
  'batch',
  'cli',
];
const NODE_ONLY = ['node', 'batch', 'cli'];
const source = process.argv[2] ?? 'src';
const folderOf = (file) => relative(source, file).split(sep)[0];

function faultOf(file, specifier) {
  const folder = folderOf(file);
  if (isBuiltin(specifier)) return NODE_ONLY.includes(folder) ? undefined : `${folder} must run in a browser`;
  if (specifier.startsWith('pixi')) return folder === 'viewer' ? undefined : 'only the viewer may use the renderer';
  if (!specifier.startsWith('.')) return undefined;
  const imported = folderOf(join(dirname(file), specifier));
  if (!ORDER.includes(imported)) return `${imported} is not one of the folders in order`;
  return ORDER.indexOf(imported) > ORDER.indexOf(folder) ? `${folder} comes before ${imported}` : undefined;
}

// Files directly in `src` are entry points, which gather from every folder.
const files = readdirSync(source, { recursive: true }).filter((name) => name.endsWith('.ts') && name.includes(sep));
const faults = files.flatMap((name) => {
  const file = join(source, name);
  return ts.preProcessFile(readFileSync(file, 'utf8')).importedFiles.flatMap(({ fileName }) => {
    const fault = faultOf(file, fileName);
    return fault ? [`${file} imports ${fileName}, but ${fault}.`] : [];
  });
});

console.log(faults.length > 0 ? faults.join('\n') : `Imports run one way in ${files.length} files.`);
process.exit(faults.length > 0 ? 1 : 0);
