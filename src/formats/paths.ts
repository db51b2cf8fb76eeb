const SEPARATOR = /[\\/]/;

/** A file's name without its folder and extension. */
export function stemOf(file: string): string {
  const name = file.split(SEPARATOR).at(-1) ?? file;
  return name.replace(/(?<=.)\.[^.]*$/, '');
}

/** With its last slash, or empty. */
export function folderOf(file: string): string {
  return file.replace(/[^\\/]*$/, '');
}

export function isUrl(path: string): boolean {
  return /^[a-z][a-z0-9+.-]+:[\\/]/i.test(path) || /^[\\/]{2}/.test(path);
}

/** The path of a file that another file names. Either kind of slash divides folders, as editors write both. */
export function pathFrom(holder: string, named: string): string {
  if (/^([a-z]:)?[\\/]/i.test(named)) return named;
  const parts = holder.split(SEPARATOR).slice(0, -1);
  for (const part of named.split(SEPARATOR)) {
    const last = parts.at(-1);
    if (part === '..' && last && last !== '..' && last !== '.') parts.pop();
    else if (part !== '.' && part !== '') parts.push(part);
  }
  return parts.join('/');
}
