import { quote } from '../formats/wording.js';
import { InputError, type SourcePlace } from '../level/input-error.js';
import { type Outcome, Status } from './job.js';

/** One sentence on anything that was thrown, and its exit status. `file` is named where the error names none. */
export function explain(error: unknown, file?: string): { message: string; status: Status } {
  const prefix = file === undefined ? '' : `${file}: `;
  if (error instanceof InputError)
    return { message: (error.place.file === undefined ? prefix : '') + error.message, status: Status.badInput };
  const debugging = Boolean(process.env.FOOTHOLD_DEBUG);
  const what = error instanceof Error ? (debugging && error.stack) || error.message : String(error);
  const advice = debugging ? '' : ' Please report it, with the trace that FOOTHOLD_DEBUG=1 prints.';
  return { message: `${prefix}a fault in Foothold (${what}).${advice}`, status: Status.fault };
}

export function failure(file: string, message: string, status: Status, place?: SourcePlace): Outcome {
  return {
    status,
    json: { level: { file }, error: { message } },
    summary: { file, verdict: 'error', detail: message, figures: {}, place },
    files: [],
  };
}

export function failureOf(file: string, error: unknown): Outcome {
  const { message, status } = explain(error, file);
  return failure(file, message, status, error instanceof InputError ? error.place : undefined);
}

/** Says which level of a project an outcome is of. */
export function withLevelName(outcome: Outcome, levelName: string | undefined): Outcome {
  if (levelName === undefined) return outcome;
  const { json, summary } = outcome;
  if (summary.verdict !== 'error') return { ...outcome, summary: { ...summary, levelName } };
  const [level, detail] = [{ file: summary.file, name: levelName }, `${summary.detail} (Level ${quote(levelName)}.)`];
  return { ...outcome, json: { ...json, level }, summary: { ...summary, levelName, detail } };
}
