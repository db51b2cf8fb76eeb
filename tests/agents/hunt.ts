// Ten chasers on a cold map, after a target that hops about and for a while stands where only a grapple leads.
import { getHeapStatistics } from 'node:v8';
import { type Actor, Bot, type FrameBudget, PlanMap, type Vec } from '../../src/agents/index.js';
import { Button, type ButtonName, type Input, NO_INPUT } from '../../src/game/input.js';
import type { Level } from '../../src/level/level.js';
import type { TileKind } from '../../src/level/tile-kind.js';
import type { Character } from '../../src/sim/actor/character.js';
import type { Profile } from '../../src/sim/profile/profile.js';
import { carriedOver } from '../../src/sim/shadow.js';
import { World } from '../../src/sim/world.js';
import { Random } from '../support/random.js';
import { PixelGame, pixelProfile } from './pixel-game.js';
import { cell, draw } from './scene.js';

/** A `World` cannot be dug, so where it is, it is made anew, and bots see its characters as actors. */
export const SETTINGS = ['world', 'dug world', 'dug pixels'] as const;
export type Setting = (typeof SETTINGS)[number];

const SECTION = [
  '..............................',
  '..............................',
  '..............................',
  '..............................',
  '..............................',
  '..............................',
  '..............................',
  '..............................',
  '..............................',
  '..............................',
  '...........====...............',
  '..............................',
  '.......====.....####H.........',
  '....................H.........',
  '....###.............H...===...',
  '....................H.........',
  '##############..##############',
  '##############################',
  '##############################',
  '##############################',
];
const PEAK = ['', '......................###', '', '', '.........................####'];
const CHASERS = 10;
/** In frames. */
const [DIG_EVERY, STAY] = [30, 180];

/** `sections` of 30 columns. The second has the high ledge. */
export function huntLevel(sections = 4): Level {
  return draw(
    ...SECTION.map((row, at) => {
      const peak = (PEAK[at] ?? '').padEnd(row.length, '.');
      const rest = Array.from({ length: sections - 1 }, (_, i) => (i === 0 && at < PEAK.length ? peak : row));
      return (at === 15 ? `S${row.slice(1)}` : row) + rest.join('');
    }),
  );
}

interface Figure {
  readonly actor: Actor | Character;
  press(input: Readonly<Input>): void;
  place(feet: Vec): void;
  isSwinging(): boolean;
}

interface Engine {
  add(feet: Vec): Figure;
  dig(col: number, row: number, kind: TileKind): void;
  step(): void;
}

const NAMES = Object.keys(Button) as ButtonName[];

function worldEngine(map: PlanMap, isDug: boolean): Engine {
  const { profile } = map;
  const { width, height } = profile.body;
  let world = new World(map.level, profile);
  const inputs: Readonly<Input>[] = [NO_INPUT];
  return {
    add({ x, y }) {
      const { index } = world.addActor(profile, { at: [x, y], interacts: false });
      const own = () => world.actors[index] as Character;
      const actor: Actor = {
        bounds: () => ({ x: own().state.x - width / 2, y: own().feet, width, height }),
        velocity: () => ({ x: own().state.vx, y: own().state.vy }),
        isGrounded: () => own().state.support >= 0,
        isClimbing: () => own().state.climbing,
        press() {},
      };
      return {
        actor: isDug ? actor : own(),
        press: (input) => inputs.splice(index, 1, input),
        place: (at) => Object.assign(own().state, { x: at.x, y: at.y + height / 2 + 0.01, vx: 0, support: -1 }),
        isSwinging: () => own().state.rope !== null,
      };
    },
    dig() {
      const old = world;
      // A copy, or the map would find its own work on this level done for it.
      world = new World(structuredClone(map.level), profile);
      for (const { state } of old.actors.slice(1))
        world.addActor(profile, { interacts: false }).state = carriedOver(state, old.geometry, world.geometry);
      world.geometry.tick = old.tick;
    },
    step: () => world.step(inputs),
  };
}

function pixelEngine({ level, profile }: PlanMap): Engine {
  const game = new PixelGame(level);
  return {
    add(at) {
      const actor = game.add(profile, game.toPixels(at));
      return {
        actor,
        press: ({ buttons }) =>
          actor.press(Object.fromEntries(NAMES.map((name) => [name, !!(buttons & Button[name])]))),
        place: (feet) => actor.place(game.toPixels(feet)),
        isSwinging: () => false,
      };
    },
    dig: (col, row, kind) => game.setTile(col, row, kind),
    step: () => game.step(),
  };
}

export interface Frames {
  /** What `setTile` and all the bots' updates took in each frame. */
  readonly ticks: number[];
  readonly times: number[];
  /** The frames in which the garbage collector ran. */
  readonly collections: Set<number>;
  /** The share of their time that bots stood and waited for a plan, with the target in reach. */
  readonly waiting: number;
  /** How many touched the target, or swung. */
  readonly caught: number;
  readonly swung: number;
}

/** The wall clock counts other programs' time, and the processor's counts other threads', so the lesser is nearer. */
function millisecondsOf(work: () => void): number {
  const [cpu, began] = [process.cpuUsage(), performance.now()];
  work();
  const [wall, { user, system }] = [performance.now() - began, process.cpuUsage(cpu)];
  return Math.min(wall, (user + system) / 1000);
}

export function hunt(
  setting: Setting,
  given: Profile,
  budget: FrameBudget,
  frames: number,
  level = huntLevel(),
): Frames {
  const inPixels = setting === 'dug pixels';
  const map = new PlanMap(level, inPixels ? pixelProfile(given) : given, {
    budget,
    ...(inPixels && PixelGame.options),
  });
  const engine = inPixels ? pixelEngine(map) : worldEngine(map, setting === 'dug world');
  const random = new Random(1);
  const peak = cell(level, 57, 3);
  const places = [cell(level, 42, 9), peak, peak, cell(level, 65, 13), cell(level, 48, 11)];
  const target = engine.add(places[0] as Vec);
  const chasers = Array.from({ length: CHASERS }, (_, at) => {
    const figure = engine.add(
      cell(level, 2 + 30 * Math.floor((at * level.grid.cols) / 30 / CHASERS) + 10 * (at % 3), 15),
    );
    const bot = new Bot(figure.actor, map);
    bot.chase(target.actor);
    return { figure, bot };
  });
  const [ticks, times, caught, swung] = [[] as number[], [] as number[], new Set<Bot>(), new Set<Bot>()];
  const collections = new Set<number>();
  let [waiting, chances] = [0, 0];
  for (let frame = 0; frame < frames; frame++) {
    const place = places[Math.floor(frame / STAY) % places.length] as Vec;
    if (frame % STAY === 0) target.place(place);
    if (place !== peak) chances += CHASERS;
    target.press({ buttons: frame % 90 < 10 ? Button.jump : 0, aim: 0 });
    const dug = setting !== 'world' && frame % DIG_EVERY === DIG_EVERY - 1 && random.between(1, level.grid.cols - 1);
    const [before, heap] = [map.spent, getHeapStatistics().used_heap_size];
    const inputs: Readonly<Input>[] = [];
    times.push(
      millisecondsOf(() => {
        if (dug) map.setTile(dug, 16, 'empty');
        for (const { bot } of chasers) inputs.push(bot.update());
      }),
    );
    if (getHeapStatistics().used_heap_size < heap) collections.add(frame);
    ticks.push(map.spent - before);
    if (dug) engine.dig(dug, 16, 'empty');
    chasers.forEach(({ figure, bot }, at) => {
      figure.press(inputs[at] as Input);
      if (bot.status === 'planning' && place !== peak) waiting++;
      if (bot.status === 'arrived') caught.add(bot);
      if (figure.isSwinging()) swung.add(bot);
    });
    engine.step();
  }
  return { ticks, times, collections, waiting: waiting / chances, caught: caught.size, swung: swung.size };
}
