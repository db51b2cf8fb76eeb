import type { Readable } from 'node:stream';

/** Far above the hello of the largest level that can be read. */
export const LONGEST_LINE = 16 * 2 ** 20;

/** Gives each line of a stream to `take`. One that outgrows `most` is given at once, as far as it goes, with `isCut`. */
export function readLines(stream: Readable, most: number, take: (line: string, isCut: boolean) => void): void {
  let rest = '';
  stream.setEncoding('utf8');
  stream.on('data', (chunk: string) => {
    const lines = chunk.split('\n');
    lines[0] = rest + lines[0];
    rest = lines.pop() as string;
    for (const line of lines) take(line, false);
    if (rest.length <= most) return;
    take(rest, true);
    rest = '';
  });
  stream.on('end', () => rest && take(rest, false));
}
