import { readFileSync, writeFileSync } from 'node:fs';
import { fileURLToPath } from 'node:url';
import { Script } from 'node:vm';

const loaded = new Map<string, Script>();

/** Compiled code serves one kind of machine. V8 itself refuses that of another version, and then compiles anew. */
const cacheOf = (file: string) => `${file}.${process.platform}-${process.arch}.cache`;

function cachedDataOf(file: string): Buffer | undefined {
  try {
    return readFileSync(cacheOf(file));
  } catch {
    return undefined;
  }
}

/** Runs a part of the built command line, as `scripts/cached-parts.mjs` wrote it. */
export function loadPart(name: string): unknown {
  const filename = fileURLToPath(new URL(name, import.meta.url));
  const script = new Script(readFileSync(filename, 'latin1'), { filename, cachedData: cachedDataOf(filename) });
  loaded.set(filename, script);
  return script.runInThisContext();
}

/** Keeps all that has been compiled so far. Only the build calls it: a command never writes beside its code. */
export function saveCompiledCode(): void {
  for (const [file, script] of loaded) writeFileSync(cacheOf(file), script.createCachedData());
}
