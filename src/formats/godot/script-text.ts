const LONGEST_LINE = 300;

/** A script's lines, without comments or closing semicolons. */
export function codeOf(text: string): string[] {
  return text
    .split('\n')
    .filter(({ length }) => length <= LONGEST_LINE)
    .map((line) => line.replace(/("[^"]*")|(?:#|\/\/).*/g, '$1').replace(/[\s;]+$/, ''));
}

/** The lines of a function: those below its head that are indented further. */
export function functionOf(text: string, name: string): string[] {
  const lines = codeOf(text).filter((line) => !/^\s*\{?$/.test(line));
  const head = lines.findIndex((line) => /\b(?:func|void) +(\w+)/.exec(line)?.[1] === name);
  if (head < 0) return [];
  const indentOf = (line = '') => line.search(/\S/);
  const end = lines.findIndex((line, at) => at > head && indentOf(line) <= indentOf(lines[head]));
  return lines.slice(head, end < 0 ? undefined : end);
}
