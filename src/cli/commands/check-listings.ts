import type { Listing } from '../../batch/batch-files.js';
import { decodeText } from '../../formats/decode-text.js';
import { syntaxOf } from '../../formats/detect-format.js';
import { readFromDisk } from '../../node/read-file.js';
import { WholeFile } from '../../node/whole-file.js';
import { githubAnnotations, junitXml } from '../../report/ci-reports.js';

function openJunit(path: string): Listing {
  const file = new WholeFile(path, junitXml.start);
  return {
    add: (summary) => file.append(junitXml.suite(summary)),
    finish() {
      file.append(junitXml.end);
      file.finish();
    },
    discard: () => file.discard(),
  };
}

/** The line of a text level's top row. In other files a cell has no line. */
function firstLineOf(file: string): number | undefined {
  try {
    const text = decodeText(readFromDisk(file), file);
    return syntaxOf(text, file) === 'text' ? text.split('\n').findIndex((line) => line.trim() !== '') + 1 : undefined;
  } catch {
    // A level from standard input has no file.
    return undefined;
  }
}

/** GitHub reads workflow commands from both streams, and standard output may be JSON. */
const annotations: Listing = {
  add: (summary) => void process.stderr.write(githubAnnotations(summary, firstLineOf(summary.file))),
  finish() {},
  discard() {},
};

export function ciListings({
  junit,
  github,
}: {
  readonly junit?: string;
  readonly github?: boolean;
}): (() => Listing)[] {
  return [...(junit === undefined ? [] : [() => openJunit(junit)]), ...(github ? [() => annotations] : [])];
}
