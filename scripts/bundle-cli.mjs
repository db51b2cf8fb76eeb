// Joins the compiled command line into a few files, since Node takes longer to load two hundred modules than a route
// takes to find. Run it after tsc, with the folder that tsc wrote if that is not dist. The library stays as it is.
import { execFileSync } from 'node:child_process';
import { readdirSync, rmSync, writeFileSync } from 'node:fs';
import { join, relative, resolve, sep } from 'node:path';
import { fileURLToPath } from 'node:url';
import { build } from 'vite';
import { cachedParts } from './cached-parts.mjs';

const ROOT = fileURLToPath(new URL('..', import.meta.url));
const DIST = resolve(process.argv[2] ?? join(ROOT, 'dist'));
const CLI = join(DIST, 'cli');
const THREAD = join(DIST, 'batch', 'thread-entry.js');

/** Each part holds what its modules import at once, and no earlier part has. The rest is loaded when it is needed. */
const PARTS = {
  planner: ['batch/do-job.js', 'batch/route-task.js'],
  levels: ['cli/usage/program.js', 'cli/commands/route.js'],
};
/** The libraries that most runs need. The others stay in node_modules. */
const LIBRARIES = [
  'commander',
  'picocolors',
  'planck',
  'flatbush',
  'flatqueue',
  'earcut',
  'pathfinding',
  'heap',
  'jsonc-parser',
  '@exodus/bytes',
  'fastest-levenshtein',
  'pathe',
  'zod',
  'tinyglobby',
  'fdir',
  'picomatch',
];

const withSlashes = (path) => path.split(sep).join('/');

/** Modules find the package's other files from where tsc put them. */
const keepPlaces = {
  name: 'keep-places',
  transform(code, id) {
    if (!id.startsWith(withSlashes(DIST)) || !code.includes('import.meta.url')) return undefined;
    const place = JSON.stringify(withSlashes(relative(CLI, id)));
    return code.replaceAll('import.meta.url', `new URL(/* @vite-ignore */ ${place}, import.meta.url).href`);
  },
};

function groupOf([name, roots], index, all) {
  let members;
  const nameFor = (id, context) => {
    if (!members) {
      members = new Set(roots.map((root) => withSlashes(join(DIST, root))));
      for (const member of members) for (const other of context.getModuleInfo(member).importedIds) members.add(other);
    }
    return members.has(id) ? name : null;
  };
  return { name: nameFor, priority: all.length - index };
}

// V8 would take the compiled code of an earlier build for that of a part of the same length.
for (const file of readdirSync(CLI)) if (file.startsWith('part-')) rmSync(join(CLI, file));

await build({
  configFile: false,
  root: DIST,
  publicDir: false,
  logLevel: 'error',
  plugins: [keepPlaces, cachedParts],
  ssr: { noExternal: LIBRARIES, resolve: { mainFields: ['module', 'main'] } },
  build: {
    ssr: true,
    target: 'node20',
    outDir: CLI,
    emptyOutDir: false,
    license: { fileName: 'LICENSES.md' },
    rolldownOptions: {
      input: { main: join(CLI, 'main.js'), thread: THREAD },
      output: {
        format: 'es',
        chunkFileNames: 'part-[name].js',
        comments: { legal: true, annotation: false, jsdoc: false },
        codeSplitting: { groups: Object.entries(PARTS).map(groupOf) },
      },
    },
  },
});

// Each thread would otherwise load the modules one by one.
writeFileSync(THREAD, "export { default } from '../cli/thread.js';\n");
execFileSync(process.execPath, ['scripts/warm-cli.mjs', CLI], { cwd: ROOT, stdio: ['ignore', 'ignore', 'inherit'] });
