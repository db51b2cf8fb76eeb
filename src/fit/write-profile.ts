import { PROFILE_FORMAT, PROFILE_VERSION } from '../formats/profile/profile-file.js';
import type { Recording } from '../formats/recording/read-recording.js';
import { counted, printable } from '../formats/wording.js';
import type { Point } from '../level/level.js';
import { FIGURE_BY_KEY } from '../sim/profile/figure-keys.js';
import type { Figure } from '../sim/profile/figures.js';
import { measureReach } from '../sim/reach.js';
import type { Figures } from './choose-figures.js';
import type { Fit, Stray } from './fit-profile.js';

export interface ProfileFrame {
  /** The base profile: a built-in name, or a path from the new file. */
  readonly extends: string;
  /** Whether the profile's body is the game's own, not a stand-in. */
  readonly isBodyKnown: boolean;
}

const COYOTE = 'jump.coyoteTime';

const tiles = (length: number): string => length.toFixed(2);

function strayText({ mean, worst, worstLine }: Stray): string {
  return `${tiles(mean)} tiles on average, and at worst ${tiles(worst)}${worstLine && worst >= 0.1 ? ` (line ${worstLine})` : ''}`;
}

/** What was fitted and how well, in a few lines. */
export function describeFit(fit: Fit, { file }: Recording): string[] {
  const { profile, stray, jumpCheck, doubts, jumps, seconds, notes } = fit;
  const { height, distance } = measureReach(profile);
  return [
    `Fitted to ${printable(file)}: ${seconds.toFixed(1)} s with ${counted(jumps, 'jump')}, at ${+(1 / profile.tick).toFixed(2)} frames a second.`,
    `The fitted player jumps ${tiles(height)} tiles high and travels ${tiles(distance)}.`,
    `The log's highest jump is ${tiles(jumpCheck.highestLogged)} tiles, and with the same buttons it jumps ${tiles(jumpCheck.sameFitted)}.`,
    `Up and down it strays from the log by ${strayText(stray.up)}.`,
    `Across it strays by ${strayText(stray.across)}.`,
    ...doubts.map((doubt) => `Do not trust a verdict by this profile. ${doubt}`),
    ...notes,
  ];
}

function figureLines(figures: Figures, tileSize: Point): string[] {
  const entries = [...FIGURE_BY_KEY].filter(([key]) => key in figures);
  const written = (key: string, figure: Figure) => {
    const value = figures[key];
    // Times are whole ticks, which any rounding could turn into one more.
    if (typeof value !== 'number' || !('unit' in figure) || figure.unit === 's') return value;
    return Number((value * (figure.axis ? tileSize[figure.axis === 'across' ? 0 : 1] : 1)).toPrecision(4));
  };
  return entries.flatMap(([key, figure]) => [`// ${figure.description}`, `"${key}": ${written(key, figure)},`]);
}

/** The text of a profile file, in the units of the log, with a comment on each figure. */
export function writeFittedProfile(fit: Fit, recording: Recording, frame: ProfileFrame): string {
  const { tileSize } = recording;
  const { width, height } = fit.profile.body;
  const lines = [
    `"format": "${PROFILE_FORMAT}",`,
    `"version": ${PROFILE_VERSION},`,
    `"extends": ${JSON.stringify(frame.extends)},`,
    '// Lengths below are in the units of the log, and speeds are per second.',
    `"tileSize": ${JSON.stringify(tileSize[0] === tileSize[1] ? tileSize[0] : tileSize)},`,
    '',
    ...(frame.isBodyKnown ? [] : ["// TO FILL IN: a log does not show the body's size."]),
    ...figureLines({ 'body.width': width, 'body.height': height }, tileSize),
    '',
    ...figureLines(fit.figures, tileSize),
    ...(fit.unseen.includes(COYOTE) && !(COYOTE in fit.figures)
      ? [
          '',
          '// TO FILL IN: the log does not show it.',
          ...figureLines({ [COYOTE]: fit.profile.jump.coyoteTime }, tileSize),
        ]
      : []),
  ];
  const body = lines.map((line) => line && `  ${line}`).join('\n');
  const head = describeFit(fit, recording).map((line) => `// ${line}\n`);
  return `${head.join('')}{\n${body.replace(/,$/, '')}\n}\n`;
}
