import { dirname, isAbsolute, join, parse } from 'pathe';

/** A file's name without its folder and extension. */
export function stemOf(file: string): string {
  return parse(file).name;
}

export function isUrl(path: string): boolean {
  return /^[a-z][a-z0-9+.-]+:[\\/]/i.test(path) || /^[\\/]{2}/.test(path);
}

/** The path of a file that another file names. Either kind of slash divides folders, as editors write both. */
export function pathFrom(holder: string, named: string): string {
  if (isAbsolute(named)) return named;
  // A reader may know its files by paths that begin so, as a bundler's list of assets does.
  const lead = /^(\.\/|\w{2,}:\/\/)?/.exec(holder)?.[0] ?? '';
  return lead + join(dirname(holder.slice(lead.length)), named);
}

const PROSE =
  /^(readme|licen[cs]e|copying|notice|credits|authors|changelog|changes|notes|todo|requirements|cmakelists|robots|version)\b/i;

/** Whether a text file's name says that it is no level. */
export function isProse(name: string): boolean {
  return PROSE.test(name);
}
