// Node 20 keeps compiled code for scripts, but not for modules. This turns each large part of the command line into a
// script, behind a small module with the same imports and exports, which `src/cli/load-part.ts` runs.
import { parseAst } from 'vite';

/** Below so many characters, compiling a part costs less than reading two more files. */
const LARGE = 40_000;

/** The places that only a module may hold, with what stands for each in a script. */
function moduleSyntaxIn(node, found = []) {
  if (node.type === 'MetaProperty' && node.meta.name === 'import') found.push([node.start, node.end, '$meta']);
  if (node.type === 'ImportExpression') found.push([node.start, node.start + 'import'.length, '$import']);
  for (const child of Object.values(node).flat()) if (child?.type) moduleSyntaxIn(child, found);
  return found;
}

/** Text of one byte a character needs no decoding. */
const inAscii = (code) =>
  code.replace(/[\u0080-\uffff]/g, (unit) => `\\u${unit.charCodeAt(0).toString(16).padStart(4, '0')}`);

function split(code, name) {
  const program = parseAst(code);
  const imports = program.body.filter(({ type }) => type === 'ImportDeclaration');
  const exports = program.body.filter(({ type }) => type.startsWith('Export'));
  const given = imports.flatMap(({ specifiers }) => specifiers.map(({ local }) => local.name));
  const taken = exports.flatMap(({ specifiers }) => specifiers);
  const edits = [...moduleSyntaxIn(program), ...[...imports, ...exports].map(({ start, end }) => [start, end, ''])];
  let body = code;
  for (const [start, end, text] of edits.sort(([one], [other]) => other - one))
    body = body.slice(0, start) + text + body.slice(end);
  return {
    script: `(function (${['$meta', '$import', ...given]}) {'use strict';${body}\nreturn [${taken.map(({ local }) => local.name)}];\n})`,
    module: [
      ...imports.map(({ start, end }) => code.slice(start, end)),
      "import { loadPart as $load } from './load-part.js';",
      `const [${taken.map((_, at) => `$${at}`)}] = $load('${name}')(${['import.meta', '(name) => import(name)', ...given]});`,
      `export { ${taken.map(({ exported }, at) => `$${at} as ${exported.name}`)} };`,
    ].join('\n'),
  };
}

export const cachedParts = {
  name: 'cached-parts',
  generateBundle(_, bundle) {
    const importsOf = ({ imports = [] } = {}, seen = new Set()) => {
      for (const name of imports) if (!seen.has(name)) importsOf(bundle[name], seen.add(name));
      return seen;
    };
    for (const chunk of Object.values(bundle)) {
      if (chunk.type !== 'chunk' || chunk.isEntry || chunk.code.length < LARGE) continue;
      // A script is given the values of its imports, so they must all be made before it.
      if (importsOf(chunk).has(chunk.fileName)) this.error(`${chunk.fileName} is in a circle of imports.`);
      const name = chunk.fileName.replace(/\.js$/, '.script');
      const { script, module } = split(chunk.code, name);
      this.emitFile({ type: 'asset', fileName: name, source: inAscii(script) });
      chunk.code = module;
    }
  },
};
