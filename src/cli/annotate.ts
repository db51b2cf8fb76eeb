import { existsSync, realpathSync } from 'node:fs';
import { relative } from 'node:path';
import { decodeText } from '../formats/decode-text.js';
import { syntaxOf } from '../formats/open/detect-format.js';
import { withSlashes } from '../node/disk.js';
import { readFromDisk } from '../node/read-file.js';
import { type Annotation, annotationsOf, workflowCommands } from '../report/github-annotations.js';
import type { Summary } from '../report/summary.js';

/** The line of a text level's top row. In other files a cell has no line. */
function firstLineOf(file: string): number | undefined {
  try {
    const text = decodeText(readFromDisk(file), file);
    return syntaxOf(text, file) === 'text'
      ? text.split(/\r\n?|\n/).findIndex((line) => line.trim() !== '') + 1
      : undefined;
  } catch {
    // A level from standard input has no file.
    return undefined;
  }
}

const real = (path: string) => (existsSync(path) ? realpathSync(path) : path);

/** GitHub finds a file from the workspace's root, whatever the step's own directory is. */
function inWorkspace(annotation: Annotation): Annotation {
  const workspace = real(process.env.GITHUB_WORKSPACE || '.');
  return { ...annotation, file: annotation.file && withSlashes(relative(workspace, real(annotation.file))) };
}

/** GitHub reads workflow commands from both streams, and standard output may be JSON. */
export function annotate(summaries: readonly Summary[]): void {
  const annotations = summaries.flatMap((summary) => annotationsOf(summary, firstLineOf(summary.file)));
  process.stderr.write(workflowCommands(annotations.map(inWorkspace)));
}
