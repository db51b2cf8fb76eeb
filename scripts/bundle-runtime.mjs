// Joins foothold/runtime into one file, and shortens the names of the properties that never leave it. No bundler of a
// game's can do that, and those names are a third of its size. Run it after tsc.
import { readFileSync, writeFileSync } from 'node:fs';
import { resolve } from 'node:path';
import { fileURLToPath } from 'node:url';
import { build } from 'esbuild';
import ts from 'typescript';
import { minify } from 'vite';

const inRoot = (path) => fileURLToPath(new URL(`../${path}`, import.meta.url));

/** What a game, a baked file or a worker sees: these types, and all that they name. */
const BOUNDARY = {
  'runtime.ts': undefined,
  'planner/map/baked/format.ts': ['BakedFile'],
  'planner/map/baked/messages.ts': ['Request', 'Answer'],
  'planner/flight/recipe.ts': ['Recipe'],
  'planner/flight/spots.ts': ['Spot'],
  'planner/flight/take-offs.ts': ['TakeOff'],
};
/** Those types name these too, but no value of them crosses. */
const INSIDE = new Set(
  'Arc Character Collider Convex Foothold Footholds Platform Solver Steering Surroundings'.split(' '),
);

/** The names of the members of a declaration, and of the types that it refers to. */
function scan(node, members, types) {
  const isHidden = ts.getCombinedModifierFlags(node) & ts.ModifierFlags.NonPublicAccessibilityModifier;
  if (isHidden || ts.getJSDocTags(node).some(({ tagName }) => tagName.text === 'internal')) return;
  if (ts.isBlock(node) && ts.isClassElement(node.parent)) return;
  const isMember = ts.isClassElement(node) || ts.isTypeElement(node) || ts.isObjectLiteralElement(node);
  if ((isMember || ts.isParameterPropertyDeclaration(node, node.parent)) && node.name?.text)
    members.add(node.name.text);
  const type = node.typeName ?? node.exprName ?? (ts.isExpressionWithTypeArguments(node) && node.expression);
  if (type?.text) types.add(type.text);
  ts.forEachChild(node, (child) => scan(child, members, types));
}

function boundaryNames() {
  const [members, seen, sources] = [new Set(), new Set(), new Map()];
  function follow(file, name) {
    if (INSIDE.has(name) || seen.has(`${file} ${name}`)) return;
    seen.add(`${file} ${name}`);
    if (!sources.has(file))
      sources.set(file, ts.createSourceFile(file, readFileSync(file, 'utf8'), ts.ScriptTarget.Latest, true));
    for (const statement of sources.get(file).statements) {
      const { moduleSpecifier, exportClause, importClause, declarationList } = statement;
      for (const element of (exportClause ?? importClause?.namedBindings)?.elements ?? [])
        if (moduleSpecifier.text.startsWith('.') && (!name || element.name.text === name))
          follow(
            resolve(file, '..', moduleSpecifier.text.replace(/js$/, 'ts')),
            (element.propertyName ?? element.name).text,
          );
      if (!name || (declarationList?.declarations[0] ?? statement).name?.text !== name) continue;
      const types = new Set();
      scan(statement, members, types);
      for (const type of types) follow(file, type);
    }
  }
  for (const [file, names = [undefined]] of Object.entries(BOUNDARY))
    for (const name of names) follow(inRoot(`src/${file}`), name);
  return members;
}

function languageNames() {
  const classes = [
    Object,
    Function,
    Array,
    WeakSet,
    Map,
    Set,
    WeakMap,
    String,
    Number,
    RegExp,
    Promise,
    Error,
    Symbol,
    Math,
    JSON,
  ];
  const others = [Object.getPrototypeOf(Float64Array.prototype), Object.getPrototypeOf(function* () {}).prototype];
  const owners = [...classes, ...classes.map(({ prototype }) => prototype ?? {}), ...others];
  return [...owners.flatMap(Object.getOwnPropertyNames), 'done', 'value', 'now', 'data', 'message'];
}

/** The code, the files that are in it, and the names that it has shortened. */
export async function bundleRuntime() {
  const common = { bundle: true, format: 'esm', target: 'es2022', write: false, minify: true, metafile: true };
  const tsconfigRaw = { compilerOptions: { useDefineForClassFields: false } };
  // As in the package, where only these sources are marked as having effects, for the sake of the tests.
  const withoutEffects = {
    name: 'without-effects',
    setup: (bundler) =>
      bundler.onResolve({ filter: /^\..*\.js$/ }, ({ path, resolveDir }) => ({
        path: resolve(resolveDir, path.replace(/js$/, 'ts')),
        sideEffects: false,
      })),
  };
  const plain = await build({
    ...common,
    entryPoints: [inRoot('src/runtime.ts')],
    plugins: [withoutEffects],
    tsconfigRaw,
  });
  const [{ text }] = plain.outputFiles;
  // A name that is also written as a text may be looked up by it.
  const texts = [...text.matchAll(/"(\w+)"/g)].map(([, name]) => name);
  const reserveProps = new RegExp(
    `^(${[...boundaryNames(), ...languageNames(), ...texts].filter((name) => /^\w+$/.test(name)).join('|')})$`,
  );
  // So that the minifier can shorten these too. The text is minified already, so no name of its own hides one.
  const contents = `const { abs, max, min, sign, floor } = Math;${text.replace(/Math\.(abs|max|min|sign|floor)\b/g, '$1')}`;
  const short = await build({ ...common, stdin: { contents }, mangleProps: /./, mangleCache: {}, reserveProps });
  const [{ inputs }] = Object.values(plain.metafile.outputs);
  return {
    shortened: Object.keys(short.mangleCache),
    code: (await minify('runtime.js', short.outputFiles[0].text, { module: true })).code,
    files: Object.keys(inputs).filter((file) => inputs[file].bytesInOutput > 0),
  };
}

if (process.argv[1] === fileURLToPath(import.meta.url))
  writeFileSync(inRoot('dist/runtime.js'), (await bundleRuntime()).code);
