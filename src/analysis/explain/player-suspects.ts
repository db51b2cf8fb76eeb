import type { Ability, Level, Thing } from '../../level/level.js';
import type { FigureValue } from '../../sim/profile/figure-keys.js';
import { hasAbility, type Profile } from '../../sim/profile/profile.js';
import { type Change, inSizes, type Suspect } from './change.js';

type Size = readonly [cost: number, summary: string, figures: Record<string, FigureValue>];

interface Game {
  readonly profile: Profile;
  has(test: (thing: Thing) => unknown): boolean;
}

/** A cause's sizes from the least. None where it cannot be the cause. */
type Row = (game: Game) => readonly Size[] | false;

const tidy = (value: number) => Number(value.toPrecision(3));
const tiles = (value: number) => `${tidy(value)} tile${value === 1 ? '' : 's'}`;
const FIGURE_COST = 3.6;
/** Many games forgive a near miss, but few levels are built to need that. */
const FORGIVING = 2.5;

/** What it takes to give the player each ability, if it lacks it. Null where the ability is of no use alone. */
const ABILITY_ROWS: Record<Ability, Row | null> = {
  jump: () => [[1, 'The player can jump', {}]],
  climb: ({ has }) => has(({ kind }) => kind === 'ladder') && [[1, 'The player climbs ladders', {}]],
  drop: ({ has }) => has(({ kind }) => kind === 'oneWay') && [[1, 'The player drops through one-way ledges', {}]],
  crouch: ({ profile: { body } }) =>
    [...new Set([body.height / 2, Math.min(0.9, body.height / 2), Math.min(0.45, body.height / 2)])].map(
      (height, size): Size => [
        1.2 + 0.3 * size,
        `The player crouches and crawls (${tiles(height)} high)`,
        { 'crouch.height': tidy(Math.max(0.1, height)) },
      ],
    ),
  ledgeGrab: ({ profile: { body } }) =>
    [...new Set([0.5, 1, tidy(Math.max(1, body.height)), tidy(Math.max(1.5, 1.25 * body.height))])].map(
      (reach, size): Size => [
        1.6 + 0.15 * size,
        `The player pulls up onto ledges (${tiles(reach)})`,
        { 'ledgeGrab.reach': reach },
      ],
    ),
  airJump: () =>
    [1, 2].map(
      (count): Size => [
        1.3 + count,
        `The player jumps ${count === 1 ? 'once' : 'twice'} more in the air`,
        { 'jump.airJumps': count },
      ],
    ),
  wallJump: ({ profile: { jump, run } }) => [
    [2.4, 'The player jumps off walls', { 'wallJump.speed': tidy(jump.speed), 'wallJump.push': tidy(run.speed) }],
  ],
  dash: ({ profile: { run, tick } }) =>
    [2.4, 3.5].map((factor, size): Size => {
      const speed = tidy(Math.min(factor * run.speed, 0.99 / tick));
      return [2.5 + 0.4 * size, `The player dashes (${speed} tiles/s)`, { 'dash.speed': speed }];
    }),
  sprint: () =>
    [1.5, 2].map(
      (factor, size): Size => [
        2.6 + 0.4 * size,
        `The player sprints (${factor} times as fast)`,
        { 'sprint.factor': factor },
      ],
    ),
  glide: () => [[2.7, 'The player glides while jump is held', {}]],
  attack: ({ has }) => has(({ breaks }) => breaks?.includes('attack')) && [[1, 'The player attacks', {}]],
  grapple: () => [[4, 'The player has a grapple', {}]],
};

/** Some figures raised or lowered together, by more and more. */
function scaled(what: string, figures: Record<string, number | null>, shares: readonly number[]): Size[] {
  const given = Object.entries(figures).flatMap(([key, value]) => (value === null ? [] : [[key, value] as const]));
  return shares.map((share) => [
    FIGURE_COST + 5 * Math.abs(share),
    `${what} is ${Math.abs(100 * share)}% ${share > 0 ? 'more' : 'less'}`,
    Object.fromEntries(given.map(([key, value]) => [key, Number((value * (1 + share)).toPrecision(4))])),
  ]);
}

/** The size just under the whole tiles that a body overhangs. */
function slimmer(key: 'width' | 'height', size: number): Size[] | false {
  const fitting = Math.ceil(size - 1 - 1e-6) - 0.05;
  const summary = `The body's ${key} is only ${tiles(fitting)}`;
  return fitting > 0 && [[2.6 + 4 * (1 - fitting / size), summary, { [`body.${key}`]: tidy(fitting) }]];
}

/** Conventions and figures. */
const FIGURE_ROWS: Record<string, Row> = {
  fullFirstTick: ({ profile: { jump } }) =>
    !jump.fullFirstTick && [
      [1, "A jump's first tick moves at its full speed, as in Godot", { 'jump.fullFirstTick': true }],
    ],
  coyoteTime: ({ profile: { jump } }) =>
    jump.coyoteTime < 0.1 && [
      [FORGIVING, 'A jump still works just after the edge (0.1 s)', { 'jump.coyoteTime': 0.1 }],
    ],
  cornerCorrection: ({ profile: { jump } }) =>
    jump.cornerCorrection === 0 && [
      [FORGIVING, 'A rising head slips past corners (0.5 tiles)', { 'jump.cornerCorrection': 0.5 }],
    ],
  jumpCut: ({ profile: { jump }, has }) =>
    jump.cut === 1 &&
    has(({ kind }) => kind === 'hazard') && [[1.5, 'Letting go of jump cuts it short', { 'jump.cut': 0.4 }]],
  stepHeight: ({ profile: { ground } }) =>
    ground.stepHeight < 0.5 && [[2.2, 'The player walks up steps (0.5 tiles)', { 'ground.stepHeight': 0.5 }]],
  maxAngle: ({ profile: { ground }, has }) =>
    ground.maxAngle < 70 &&
    has(({ polygon }) => polygon) && [[2, 'Slopes up to 70° are ground', { 'ground.maxAngle': 70 }]],
  eightWay: ({ profile }) => {
    const dashes = hasAbility(profile, 'dash');
    const figures = {
      'dash.eightWay': true,
      ...(!dashes && { 'dash.enabled': true, 'dash.speed': tidy(1.2 * profile.jump.speed) }),
    };
    return !profile.dash.eightWay && [[dashes ? 1.5 : 3.7, 'The player dashes in eight directions', figures]];
  },
  endSpeed: ({ profile: { dash } }) =>
    dash.endSpeed !== null && [[2, 'A dash keeps its speed', { 'dash.endSpeed': null }]],
  moreAirJumps: ({ profile: { jump } }) =>
    jump.airJumps > 0 && [[3, 'The player has one more air jump', { 'jump.airJumps': jump.airJumps + 1 }]],
  anySide: ({ profile }) =>
    hasAbility(profile, 'grapple') && [
      [2.5, 'The hook holds everywhere', { 'grapple.anySide': true, 'grapple.pointsOnly': false }],
    ],
  health: ({ profile: { health }, has }) =>
    has(({ damage }) => damage) && [[2, 'The player survives more hits', { 'health.max': 10 * health.max }]],
  bodyHeight: ({ profile: { body } }) => slimmer('height', body.height),
  bodyWidth: ({ profile: { body } }) => slimmer('width', body.width),
  springSpeed: ({ profile: { spring }, has }) =>
    has(({ kind }) => kind === 'spring') &&
    scaled("A spring's speed", { 'spring.speed': spring.speed }, [0.1, 0.25, 0.5]).map(
      ([cost, ...rest]): Size => [cost - 2, ...rest],
    ),
  jumpSpeed: ({ profile: { jump } }) =>
    scaled("The jump's speed", { 'jump.speed': jump.speed }, [0.05, 0.1, 0.2, 0.35]),
  runSpeed: ({ profile: { run } }) =>
    scaled('The run speed', { 'run.speed': run.speed, 'run.airSpeed': run.airSpeed }, [0.1, 0.25, 0.5]),
};

const LIFTS = ['fullFirstTick', 'ledgeGrab', 'jumpSpeed'];

function suspectOf(cause: string, sizes: readonly Size[] | false | undefined, more: Partial<Change> = {}): Suspect[] {
  const [first, ...rest] = (sizes || []).map(
    ([cost, summary, figures]): Change => ({ ...more, cause, cost, summary, figures: { ...more.figures, ...figures } }),
  );
  return first ? [{ ...inSizes(cause, [first, ...rest]), lifts: LIFTS.includes(cause) }] : [];
}

/** What gives a player an ability. */
export function granting(profile: Profile, ability: Ability): Pick<Change, 'figures' | 'restores'> {
  const isOff = ability !== 'airJump' && !profile[ability].enabled;
  return {
    figures: isOff ? { [`${ability}.enabled`]: true } : {},
    ...(profile.without.includes(ability) && { restores: ability }),
  };
}

/** All that the description of a player may lack. */
export function playerSuspects(profile: Profile, levels: readonly Level[]): Suspect[] {
  const game: Game = { profile, has: (test) => levels.some(({ things }) => things.some(test)) };
  const abilities = (Object.keys(ABILITY_ROWS) as Ability[]).filter((ability) => !hasAbility(profile, ability));
  return [
    ...abilities.flatMap((ability) => suspectOf(ability, ABILITY_ROWS[ability]?.(game), granting(profile, ability))),
    ...Object.entries(FIGURE_ROWS).flatMap(([cause, row]) => suspectOf(cause, row(game))),
  ];
}
