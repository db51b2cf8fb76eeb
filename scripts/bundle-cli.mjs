// Joins the compiled command line into a few files, since Node takes longer to load two hundred modules than a route
// takes to find. Run it after tsc, with the folder that tsc wrote if that is not dist. The library stays as it is.
import { join, relative, resolve, sep } from 'node:path';
import { fileURLToPath } from 'node:url';
import { build } from 'vite';

const DIST = resolve(process.argv[2] ?? fileURLToPath(new URL('../dist', import.meta.url)));
const CLI = join(DIST, 'cli');

/** Each part holds what its modules import at once, and no earlier part has. The rest is loaded when it is needed. */
const PARTS = { levels: ['cli/usage/program.js', 'cli/commands/route.js'], planner: ['batch/route-task.js'] };
/** The libraries that every run needs. The others stay in node_modules. */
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

function groupOf([name, roots], index) {
  let members;
  const nameFor = (id, context) => {
    if (!members) {
      members = new Set(roots.map((root) => withSlashes(join(DIST, root))));
      for (const member of members) for (const other of context.getModuleInfo(member).importedIds) members.add(other);
    }
    return members.has(id) ? name : null;
  };
  return { name: nameFor, priority: -index };
}

await build({
  configFile: false,
  root: DIST,
  publicDir: false,
  logLevel: 'error',
  plugins: [keepPlaces],
  ssr: { noExternal: LIBRARIES, resolve: { mainFields: ['module', 'main'] } },
  build: {
    ssr: true,
    target: 'node20',
    outDir: CLI,
    emptyOutDir: false,
    license: { fileName: 'LICENSES.md' },
    rolldownOptions: {
      input: { main: join(CLI, 'main.js') },
      output: {
        format: 'es',
        chunkFileNames: 'part-[name].js',
        comments: { legal: true, annotation: false, jsdoc: false },
        codeSplitting: { groups: Object.entries(PARTS).map(groupOf) },
      },
    },
  },
});
