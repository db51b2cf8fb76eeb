import type { Played } from '../formats/replay/play-replay.js';
import type { Replay } from '../formats/replay/replay-file.js';
import { counted } from '../formats/wording.js';
import type { Level, Point } from '../level/level.js';
import { cellAt } from '../level/places.js';
import type { Profile } from '../sim/profile/profile.js';
import { plainText } from './escape.js';
import { drawTerminalMap, type Terminal } from './terminal-map.js';
import { inColourOf } from './terminal-report.js';
import { durationText, placeText } from './wording.js';

export interface ReplayReport {
  readonly saved: Replay;
  readonly played: Played;
  readonly level: Level;
  readonly profile: Profile;
}

function outcomeText({ saved, played, level, profile }: ReplayReport): string {
  const target = played.target ?? saved.target;
  const aim =
    target.kind === 'finding'
      ? `The ${target.finding} at ${placeText(level, cellAt(level.grid, ...target.end))}`
      : `The ${target.kind} at ${placeText(level, target.cell)}`;
  const time = durationText(played.ticks, profile);
  const deaths = played.deaths > 0 ? `, after ${counted(played.deaths, 'death')}` : '';
  if (played.reached && target.kind === 'finding')
    return `The run ends as it was recorded, at ${placeText(level, cellAt(level.grid, ...target.end))} in ${time}${deaths}.`;
  if (played.reached) return `${aim} is reached in ${time}${deaths || (played.hurt ? ', but not unhurt' : '')}.`;
  if (!played.target) return `${aim} is no longer in the level.`;
  const end = placeText(level, cellAt(level.grid, ...(played.trace.at(-1) ?? level.start)));
  return `${aim} is missed: the ${played.died ? 'player dies' : 'inputs end'} at ${end} after ${time}.`;
}

export function traceText(trace: readonly Point[]): string {
  return `\ntick\tx\ty\n${trace.map((point, tick) => `${[tick, ...point].join('\t')}\n`).join('')}`;
}

/** The first word of the answer. A run that was only to end where it did before has reached nothing. */
export function outcomeWord(isMet: boolean, { kind }: { readonly kind: string }, terminal: Terminal): string {
  if (!isMet) return inColourOf('error', 'MISSED', terminal);
  return kind === 'finding' ? inColourOf('info', 'REPEATED', terminal) : inColourOf('reachable', 'REACHED', terminal);
}

/** What `replay` prints: the answer, and the level with the path that was played. */
export function replayText(report: ReplayReport, terminal: Terminal): string {
  const { reached, trace } = report.played;
  const word = outcomeWord(reached, report.saved.target, terminal);
  const map = drawTerminalMap(report.level, terminal, [{ type: 'route', points: trace, moves: [] }]);
  return `${word} ${plainText(outcomeText(report))}\n\n${map.join('\n')}\n`;
}
