import type { Figures } from '../fit/choose-figures.js';
import { withFigures } from '../fit/choose-figures.js';
import { type Fit, fitProfile } from '../fit/fit-profile.js';
import type { Recording } from '../formats/recording/read-recording.js';
import { Button } from '../game/input.js';
import { InputError } from '../level/input-error.js';
import { FIGURE_BY_KEY, type FigureValue, valueAt } from '../sim/profile/figure-keys.js';
import type { Profile } from '../sim/profile/profile.js';
import { buttonNotes } from './describe-player.js';
import type { Session } from './link/session.js';
import type { Work } from './link/work.js';
import { beforeWall, hasLanded, type Trace } from './measure/experiments.js';
import { measuredProfile } from './measure/measured-profile.js';
import type { GameSearch } from './search/game-search.js';
import { type GameOptions, startSearch } from './start-search.js';

/** The ticks spent looking round for a ledge, and for room to jump. */
const LOOK_ROUND = 4000;
/** The ticks of rest that a trace is given before it, by which a fit knows level ground. */
const REST = 4;
const LOGGED = Button.left | Button.right | Button.jump;
/** What a log cannot show, and playing can. */
const PLAYED = /^(body\.(width|height)|dash\.(enabled|speed|time)|(climb|drop|grapple)\.enabled)$/;
const CRAMPED = 'No place was found with room to run and jump. Fit in a level that has level ground and open sky.';

/** What a fit wants to see beyond what measuring has played: turns, a second press, late jumps and a long fall. */
function* furtherTraces(search: GameSearch): Work<Trace[]> {
  const { experiments, measured } = search;
  const { rest, side, handling } = measured;
  const [on, back] = [side, -side].map((way) => search.tracker.guide.manoeuvres.toward(way)) as [number, number];
  const [turn, top] = [experiments.ticksIn(0.25), handling.jumps[0]?.hold ?? 0];
  const flight = (from: typeof rest, choose: (tick: number) => number) =>
    experiments.play(from, 2.5, (tick, sofar) => (hasLanded(sofar) ? undefined : choose(tick)));
  const traces = [beforeWall(yield* experiments.play(rest, 0.45, (tick) => (tick < turn ? on : back)))];
  if (top === 0) return traces;
  traces.push(yield* flight(rest, (tick) => Button.jump | (tick < top / 2 ? on : tick < top ? back : 0)));
  traces.push(yield* flight(rest, (tick) => (tick === top || tick === top + 1 ? 0 : Button.jump)));
  const off = yield* search.runOffLedge();
  const leaving = off.findIndex(({ moment }) => !moment.state.grounded);
  const last = off[leaving];
  if (!last || handling.coyote === undefined) return traces;
  for (const late of [handling.coyote - 1, handling.coyote].filter((ticks) => ticks >= 0))
    traces.push([
      ...off.slice(0, leaving + 1),
      ...(yield* flight(last.moment, (tick) => (tick < late ? 0 : Button.jump))),
    ]);
  return traces;
}

function recordingOf({ gameLevel, measured }: GameSearch, traces: readonly Trace[], file: string): Recording {
  const { tick, tileSize } = gameLevel.hello;
  const rows = traces.flatMap((trace) => {
    const start = trace[0]?.moment.parent;
    const before = start === measured.rest ? Array(REST).fill([...gameLevel.feetOf(start.state), 0]) : [];
    const played = trace.map(({ moment, buttons }) => [...gameLevel.feetOf(moment.state), buttons & LOGGED]);
    return [...before, ...played, [Number.NaN, Number.NaN, 0]] as [number, number, number][];
  });
  const [xs, ys, buttons] = [0, 1, 2].map((at) => rows.map((row) => row[at] as number)) as [
    number[],
    number[],
    number[],
  ];
  const track = { xs, ys, buttons, rows: rows.map((_, row) => row) };
  return {
    track,
    tick,
    isInterpolated: false,
    isRateAssumed: false,
    file,
    tileSize: [tileSize, tileSize],
    placeOf: () => ({ file }),
  };
}

function figuresOf(profile: Profile, base: Profile, isWanted: (key: string) => boolean): Figures {
  const keys = [...FIGURE_BY_KEY.keys()].filter((key) => isWanted(key) && valueAt(profile, key) !== valueAt(base, key));
  return Object.fromEntries(keys.map((key) => [key, valueAt(profile, key) as FigureValue]));
}

/** A player that a log cannot be fitted to, such as one who cannot jump, gets the figures as they were measured. */
function unfitted(measured: Profile, base: Profile, { track, tick }: Recording): Fit {
  const figures = figuresOf(measured, base, (key) => !key.startsWith('body.'));
  const none = { mean: 0, worst: 0 };
  const doubts = ['The experiments hold no whole jump and run to fit to, so its figures are rough and unchecked.'];
  return {
    ...{ profile: withFigures(base, figures), figures, stray: { up: none, across: none }, isClose: false, doubts },
    ...{
      jumpCheck: { compared: 0, missed: 0, highestLogged: 0, sameFitted: 0, highestFitted: 0 },
      unseen: [],
      atLimit: [],
      notes: [],
    },
    ...{ jumps: 0, seconds: track.xs.length * tick },
  };
}

/** Plays experiments in a game, and fits a profile to them as to any log. What they cannot show is `base`'s. */
export function* fitGame(
  session: Session,
  options: GameOptions,
  base: Profile,
): Work<{ fit: Fit; recording: Recording }> {
  // Nothing is proved here, so the game need not repeat itself.
  session.isTolerant = true;
  const search = yield* startSearch(session, options);
  yield* search.seek({ targets: [], until: LOOK_ROUND, patience: LOOK_ROUND, mayHurt: false });
  yield* search.tryButtons();
  const { handling, traces } = search.measured;
  const recording = recordingOf(search, [...traces, ...(yield* furtherTraces(search))], options.name ?? 'game');
  const measured = measuredProfile(handling);
  const played = figuresOf(measured, base, (key) => PLAYED.test(key));
  const known = withFigures(base, played);
  let fit: Fit;
  try {
    fit = fitProfile(recording, known);
  } catch (error) {
    if (!(error instanceof InputError)) throw error;
    fit = unfitted(measured, known, recording);
  }
  const coyote: Figures = handling.coyote === undefined ? {} : { 'jump.coyoteTime': measured.jump.coyoteTime };
  const { 'body.width': _width, 'body.height': _height, ...abilities } = played;
  const figures = { ...abilities, ...coyote, ...fit.figures };
  const doubts = [...(handling.isCramped ? [CRAMPED] : []), ...fit.doubts];
  const isOpen = (text: string) => !Object.keys(coyote).some((key) => text.includes(key));
  const notes = [
    ...buttonNotes(search),
    ...(handling.run ? ['The figures are those of the faster run.'] : []),
    // The user records no log here.
    ...fit.notes
      .filter(isOpen)
      .map((note) => note.replace(/: record one\.$/, ': fit in a level with room for one near the start.')),
  ];
  return {
    fit: {
      ...fit,
      profile: withFigures(fit.profile, figures),
      figures,
      unseen: fit.unseen.filter(isOpen),
      doubts,
      isClose: doubts.length === 0,
      notes,
    },
    recording,
  };
}
