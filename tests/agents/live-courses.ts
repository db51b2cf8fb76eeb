// Courses with platforms and enemies that a game moves by itself, in our own world and in the pixel engine.
import { Bot, type Bounds, LiveLevel, PlanMap, type Vec } from '../../src/agents/index.js';
import { NO_INPUT } from '../../src/game/input.js';
import { type Box, EASINGS, type Level, type Thing } from '../../src/level/level.js';
import type { Profile } from '../../src/sim/profile/profile.js';
import { Travel } from '../../src/sim/things/travel.js';
import { World } from '../../src/sim/world.js';
import type { Random } from '../support/random.js';
import { overlap, PixelGame, pixelProfile, TILE } from './pixel-game.js';

export const PLATFORMS = ['ferry', 'lift', 'relay'] as const;
/** A `walker` runs at the bot, a `jumper` is a bot that chases it with no pounce, and a `ghost` flies at it through walls. */
export const HUNTERS = ['walker', 'jumper', 'ghost'] as const;

export interface Course {
  readonly level: Level;
  readonly goal: Vec;
  /** Its `pace` is a share of the bot's run speed. */
  readonly hunter?: { kind: (typeof HUNTERS)[number]; at: Vec; pace: number; span: readonly [number, number] };
  /** The ticks for which the game has run when the bot first sees it. */
  readonly headStart: number;
}

export interface CourseOptions {
  readonly platform?: (typeof PLATFORMS)[number];
  readonly hunter?: (typeof HUNTERS)[number];
  readonly eases?: boolean;
  readonly pauses?: boolean;
}

const FLOOR = 4;
const SHORE = 8;
const FIELD = 30;
/** No built-in profile jumps so far or so high. */
const CHASM = 26;
const CLIFF = 12;

/** A shore, then platforms over a chasm or up a cliff, then a field with a step and a pit in which the hunter waits. */
export function courseOf(random: Random, { platform, hunter, eases = true, pauses = true }: CourseOptions): Course {
  const span = !platform ? 0 : platform === 'lift' ? 6 : CHASM;
  const [far, top] = [SHORE + span, platform === 'lift' ? FLOOR + CLIFF : FLOOR];
  const mover = (from: Vec, to: Vec, width: number): Thing => ({
    kind: random.pick(['oneWay', 'solid'] as const),
    box: [from.x, from.y - 0.5, width, 0.5],
    path: {
      points: [from, to].map(({ x, y }) => [x, y - 0.5] as const),
      speed: random.between(20, 35) / 10,
      ...(eases && { ease: random.pick(EASINGS.slice(0, 2)) }),
      ...(pauses && { pause: random.between(5, 20) / 10 }),
    },
  });
  const [width, gap, lip] = [random.between(2, 4), random.between(0, 3) / 2, random.between(-1, 1)];
  const at = (x: number, y = FLOOR + lip): Vec => ({ x, y });
  const middle = SHORE + span / 2;
  const movers = {
    ferry: () => [mover(at(SHORE + gap), at(far - gap - width), width)],
    lift: () => [mover(at(middle - width / 2), at(middle - width / 2, top + lip), width)],
    relay: () => [
      mover(at(SHORE + gap), at(middle - width - 0.5), width),
      mover(at(far - gap - width), at(middle + 0.5), width),
    ],
  };
  const pit = far + random.between(20, 23);
  const solids: Box[] = [
    [0, 0, SHORE, FLOOR],
    [far, 0, pit - far, top],
    [pit + 2, 0, far + FIELD - pit - 2, top + random.between(0, 1)],
  ];
  const level: Level = {
    name: 'course',
    grid: { x: 0, y: 0, cols: far + FIELD, rows: top + 12 },
    edges: { left: 'wall', right: 'wall', top: 'open', bottom: 'open' },
    start: [random.between(2, 6) + 0.5, FLOOR],
    killY: -2,
    things: [...solids.map((box): Thing => ({ kind: 'solid', box })), ...(platform ? movers[platform]() : [])],
  };
  const lair = { x: far + random.between(11, 17), y: hunter === 'ghost' ? top + random.between(0, 3) : top };
  return {
    level,
    goal: { x: far + FIELD - 1.5, y: top + 1.5 },
    hunter: hunter && { kind: hunter, at: lair, pace: random.between(30, 55) / 100, span: [platform ? far : 0, pit] },
    headStart: random.between(0, 900),
  };
}

/** A course in play. The map is told only what a game would tell it. All places here are in tiles. */
export class LiveGame {
  readonly map: PlanMap;
  readonly live: LiveLevel;
  readonly decks: { bounds(): Bounds; at(): Vec }[] = [];
  private readonly world: World | undefined;
  private readonly pixels: PixelGame | undefined;
  private readonly drivers: (() => ReturnType<Bot['update']>)[] = [];
  private readonly afterStep: (() => void)[] = [];
  private ticks = 0;

  /** With `knowsPaths`, the map's level has the platforms too, but with no easing and no pause, as an editor's would. */
  constructor(
    engine: 'world' | 'pixels',
    { level, headStart }: Pick<Course, 'level' | 'headStart'>,
    profile: Profile,
    knowsPaths = false,
  ) {
    const things = level.things.flatMap((thing) =>
      !thing.path ? thing : knowsPaths ? { ...thing, path: { points: thing.path.points, speed: 3 } } : [],
    );
    if (engine === 'world') {
      this.world = new World({ ...level, start: level.start }, profile);
      this.map = new PlanMap({ ...level, things }, profile);
    } else {
      this.pixels = new PixelGame(level);
      this.map = new PlanMap({ ...level, things }, pixelProfile(profile), PixelGame.options);
    }
    this.live = new LiveLevel(this.map);
    const movers = level.things.filter(({ path }) => path).map((thing) => this.addMover(thing));
    for (let tick = 0; tick < headStart; tick++) this.step();
    for (const { bounds, oneWay } of movers) this.live.addPlatform({ bounds, oneWay });
  }

  toGame(place: Vec): Vec {
    return this.pixels?.toPixels(place) ?? place;
  }

  /** A box by the middle of its bottom, in the game's units. */
  boundsAt({ x, y }: Vec, width: number, height: number): Bounds {
    if (!this.pixels) return { x: x - width / 2, y, width, height };
    return { ...this.toGame({ x: x - width / 2, y: y + height }), width: width * TILE, height: height * TILE };
  }

  /** A body with a bot of its own, on this game's map unless another is given. */
  addBot(at: Vec, map = this.map) {
    const { world, pixels } = this;
    const { width, height } = map.profile.body;
    const character = world?.addActor(map.profile, { at: [at.x, at.y], interacts: false });
    const body = pixels?.add(map.profile, this.toGame(at));
    const actor = character ?? (body as NonNullable<typeof body>);
    const bot = new Bot(actor, map);
    const feet = (): Vec =>
      character
        ? { x: character.state.x, y: character.feet }
        : { x: (body?.feet.x ?? 0) / TILE, y: map.level.grid.rows - (body?.feet.y ?? 0) / TILE };
    this.drivers.push(() => bot.update());
    const deaths = () => character?.state.deaths ?? body?.deaths ?? 0;
    return { bot, actor, feet, deaths, bounds: () => this.boundsAt(feet(), width, height) };
  }

  /** An enemy that makes for some feet once they are in its field. It is reported as a threat. */
  addHunter({ kind, at, pace, span }: NonNullable<Course['hunter']>, prey: ReturnType<LiveGame['addBot']>) {
    const { profile, level } = this.map;
    const isAwake = () => prey.feet().x > span[0] - 2;
    if (kind === 'jumper') {
      const run = { ...profile.run, speed: pace * profile.run.speed };
      const off = { dash: { ...profile.dash, enabled: false }, sprint: { ...profile.sprint, enabled: false } };
      const slow = { ...profile, run, ...off, grapple: { ...profile.grapple, enabled: false } };
      const chaser = this.addBot(at, new PlanMap(level, slow, this.pixels && PixelGame.options));
      this.afterStep.push(
        () => chaser.bot.status === 'idle' && isAwake() && chaser.bot.chase(prey.actor, { pounce: false }),
      );
      this.live.addThreat(chaser.actor);
      return chaser;
    }
    const place = { ...at };
    const stride = pace * profile.run.speed * profile.tick;
    this.afterStep.push(() => {
      const { x, y } = prey.feet();
      const [across, up] = [x - place.x, kind === 'ghost' ? y - place.y : 0];
      const share = isAwake() ? Math.min(1, stride / Math.hypot(across, up)) : 0;
      place.x = Math.max(
        span[0] + 0.4,
        Math.min(kind === 'ghost' ? Infinity : span[1] - 0.4, place.x + share * across),
      );
      place.y += share * up;
    });
    const hunter = { bounds: () => this.boundsAt(place, 0.8, 0.8), feet: () => place };
    this.live.addThreat(hunter);
    return hunter;
  }

  step(): void {
    const inputs = this.drivers.map((drive) => drive());
    this.world?.step([NO_INPUT, ...inputs]);
    this.pixels?.step();
    this.ticks++;
    for (const act of this.afterStep) act();
  }

  private addMover(thing: Thing) {
    const [x, y, width, height] = thing.box as Box;
    const travel = new Travel(thing);
    const at = (): Vec => {
      const [across, up] = travel.shiftAt(this.ticks * this.map.profile.tick);
      return { x: x + width / 2 + across, y: y + up + height };
    };
    const exact = () => this.boundsAt({ x: at().x, y: at().y - height }, width, height);
    const block = { ...exact(), kind: thing.kind === 'solid' ? ('solid' as const) : ('oneWay' as const) };
    this.pixels?.blocks.push(block);
    this.afterStep.push(() => this.pixels?.moveBlock(block, exact()));
    const deck = { bounds: this.pixels ? () => block : exact, at, oneWay: thing.kind === 'oneWay' };
    this.decks.push(deck);
    return deck;
  }
}

export type Ending = 'arrived' | 'fell' | 'hit' | 'late';

/** Sends one bot along a course, until it arrives or first comes to harm. */
export function runCourse(
  game: LiveGame,
  course: Course,
  seconds = 120,
  each?: (tick: number, who: { bot: Bot; feet(): Vec }, hunter?: { feet(): Vec }) => void,
) {
  const [x, y] = course.level.start;
  const traveller = game.addBot({ x, y });
  const hunter = course.hunter && game.addHunter(course.hunter, traveller);
  const { bot } = traveller;
  bot.goTo(game.toGame(course.goal));
  let ending: Ending = 'late';
  let [ticks, worstFrame] = [0, 0];
  for (; ending === 'late' && ticks * game.map.profile.tick < seconds; ticks++) {
    const before = game.map.spent;
    game.step();
    worstFrame = Math.max(worstFrame, game.map.spent - before);
    each?.(ticks, traveller, hunter);
    if (traveller.deaths() > 0) ending = 'fell';
    else if (hunter && overlap(hunter.bounds(), traveller.bounds())) ending = 'hit';
    else if (bot.status === 'arrived' && Math.abs(traveller.feet().x - course.goal.x) < 1) ending = 'arrived';
  }
  return { ending, ticks, worstFrame };
}
