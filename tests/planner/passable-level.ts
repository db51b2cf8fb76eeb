// Levels that are passable by construction: play a random manoeuvre, then put ground where it comes down.
// Nothing here comes from the planner.

import { Button, buttonToward, type HeldInput, record } from '../../src/game/input.js';
import type { Box, Level, Thing } from '../../src/level/level.js';
import { boundsOf } from '../../src/level/places.js';
import type { ActorState } from '../../src/sim/actor/actor-state.js';
import { playInputs } from '../../src/sim/play.js';
import type { Profile } from '../../src/sim/profile/profile.js';
import { World } from '../../src/sim/world.js';
import { Random } from '../support/random.js';

const { right, left, up, jump, dash, grapple } = Button;
const FIRST_FLOOR: Box = [0, -1, 5, 1];
const DEEPEST_LANDING = 4;

function levelOf(things: readonly Thing[], name = 'draft'): Level {
  const boxes = things.map(boundsOf);
  const x = Math.floor(Math.min(...boxes.map(([from]) => from)));
  const y = Math.floor(Math.min(...boxes.map(([, from]) => from)));
  const cols = Math.ceil(Math.max(...boxes.map(([from, , width]) => from + width))) - x;
  const rows = Math.ceil(Math.max(...boxes.map(([, from, , height]) => from + height))) - y;
  const edges = { left: 'open', top: 'open', right: 'open', bottom: 'open' } as const;
  return { name, grid: { x, y, cols, rows }, edges, start: [1.5, 0], killY: y - 8, things };
}

/** A run from the start that goes on from some inputs, and keeps each further tick. */
class Take {
  readonly world: World;
  readonly inputs: HeldInput[] = [];
  readonly states: ActorState[] = [];

  constructor(things: readonly Thing[], profile: Profile, before: readonly HeldInput[]) {
    this.world = new World(levelOf(things), profile);
    for (const held of before) for (let tick = 0; tick < held.ticks; tick++) this.world.step(held);
  }

  get state(): ActorState {
    return this.world.player.state;
  }

  hold(buttons: number, ticks = 1, aim = 0): void {
    for (let tick = 0; tick < ticks; tick++) {
      this.world.step({ buttons, aim });
      this.inputs.push({ buttons, aim, ticks: 1 });
      this.states.push({ ...this.state });
    }
  }

  until(buttons: number, isOver: (state: ActorState) => boolean, limit = 150): boolean {
    for (let tick = 0; tick < limit && !isOver(this.state); tick++) this.hold(buttons);
    return isOver(this.state);
  }
}

interface Stage {
  readonly random: Random;
  readonly profile: Profile;
  readonly floor: Box;
  /** Starts the manoeuvre again with more things in the level. */
  begin(...more: Thing[]): Take;
}

/** Plays up to the last press of a manoeuvre. Nothing if it went wrong. */
type Manoeuvre = (stage: Stage) => Take | undefined;

function runAndJump({ random, profile, floor, begin }: Stage, ...more: Thing[]): Take {
  const take = begin(...more);
  const edge = floor[0] + floor[2] - random.real(0.3, 1.2);
  const sprint = profile.sprint.enabled && take.state.x < edge - 2.5 && random.chance(0.5) ? dash : 0;
  take.until(right | sprint, ({ x }) => x > edge);
  take.hold(right | jump | sprint, random.between(12, 24));
  return take;
}

/** Spends what is left of the air jump and the dash. */
function flourish(take: Take, { random, profile }: Stage): Take {
  const extras = [...(profile.jump.airJumps > 0 ? [jump] : []), dash].filter(() => random.chance(0.85));
  for (const button of random.chance(0.5) ? extras : extras.reverse()) {
    take.hold(right, random.between(1, 16));
    take.hold(right | button, random.between(10, 20));
  }
  return take;
}

const leap: Manoeuvre = (stage) => flourish(runAndJump(stage), stage);

const chimney: Manoeuvre = (stage) => {
  const { random, floor } = stage;
  const [x, y] = [floor[0] + floor[2] + random.between(1, 3), floor[1] + floor[3]];
  const height = random.between(7, 12);
  const walls: Thing[] = [{ kind: 'solid', box: [x, y - 1, 1, height + 1] }];
  if (random.chance(0.6)) walls.push({ kind: 'solid', box: [x - random.between(3, 5), y + 4, 1, height - 4] });
  const take = runAndJump(stage, ...walls);
  const isOver = (state: ActorState) => state.y > y + height + 0.5;
  for (let toward = right, kicks = 0; !isOver(take.state); kicks++) {
    if (kicks > 12 || !take.until(toward, (state) => state.wall !== 0 || isOver(state), 60)) return undefined;
    if (isOver(take.state)) break;
    toward = walls.length > 1 && take.state.y > y + 3 && take.state.wall > 0 ? left : right;
    take.hold(0);
    take.hold(toward | jump, 16);
  }
  take.until(right, (state) => state.x > x + 1.5, 60);
  return take.state.x > x + 1.5 ? take : undefined;
};

const swing: Manoeuvre = ({ random, profile, floor, begin }) => {
  const holding = profile.grapple.hold ? grapple : 0;
  const [aim, charge, fromAir] = [random.between(30, 75), random.between(40, 90), random.chance(0.3)];
  const shoot = (...more: Thing[]): Take => {
    const take = begin(...more);
    take.until(right, ({ x }) => x > floor[0] + floor[2] - 0.6);
    take.until(0, ({ grappleCooldown }) => grappleCooldown === 0);
    if (!holding) take.hold(grapple, charge);
    if (fromAir) take.hold(right | jump | (holding ? 0 : grapple), 16);
    take.hold(holding, 1, aim);
    return take;
  };
  const distance = random.real(6, 12);
  const miss = shoot();
  const from = miss.states.at(-1) as ActorState;
  miss.until(holding, ({ arrow }) => !arrow || Math.hypot(arrow.x - from.x, arrow.y - from.y) > distance);
  const { arrow } = miss.state;
  if (!arrow) return undefined;
  const take = shoot({ kind: 'solid', box: [Math.floor(arrow.x), Math.floor(arrow.y), random.between(1, 3), 1] });
  if (!take.until(holding, ({ rope }) => rope !== null)) return undefined;
  take.hold(holding | up | right, random.between(10, 120));
  const pumpFor = random.between(20, 260);
  for (let tick = 0; tick < pumpFor; tick++) take.hold(holding | buttonToward(take.state.vx || 1));
  const isGood = ({ x, vx, vy }: ActorState) => vx > 1 && vy > 0 && x > arrow.x;
  for (let tick = 0; tick < 200 && !isGood(take.state); tick++) take.hold(holding | buttonToward(take.state.vx || 1));
  take.hold(holding | right, random.between(0, 14));
  take.hold(right | (random.chance(0.8) ? jump | holding : holding ? 0 : grapple));
  take.hold(right, random.between(5, 25));
  if (random.chance(0.6)) take.hold(right | dash, 10);
  return take.state.rope ? undefined : take;
};

function overlaps(a: Box, b: Box): boolean {
  return a[0] < b[0] + b[2] && b[0] < a[0] + a[2] && a[1] < b[1] + b[3] && b[1] < a[1] + a[3];
}

interface Draft {
  readonly things: readonly Thing[];
  readonly inputs: readonly HeldInput[];
  readonly floor: Box;
}

/** The draft with one more manoeuvre and the ground that ends it, if the whole run then still works. */
function extended({ things, inputs, floor }: Draft, profile: Profile, random: Random): Draft | undefined {
  const begin = (...more: Thing[]) => new Take([...things, ...more], profile, inputs);
  const special = profile.grapple.enabled ? swing : chimney;
  const take = (random.chance(0.7) ? special : leap)({ random, profile, floor, begin });
  if (!take) return undefined;
  const feetOf = ({ y }: ActorState) => y - profile.body.height / 2;
  take.until(right, ({ vy }) => vy < -1);
  const top = Math.max(floor[1] + 1 - DEEPEST_LANDING, Math.floor(feetOf(take.state)) - random.between(0, 3));
  if (feetOf(take.state) < top || !take.until(right, (state) => feetOf(state) < top)) return undefined;
  const ground: Box = [Math.floor(take.state.x - 0.3), top - 1, random.between(2, 5), 1];
  const placed = take.world.level.things;
  if (ground[0] < floor[0] + floor[2] + 2 || placed.some((thing) => overlaps(boundsOf(thing), ground)))
    return undefined;

  const next: Thing[] = [...placed, { kind: 'solid', box: ground, ...(random.chance(0.6) && { hook: [] }) }];
  const all = [...inputs];
  for (const held of [...take.inputs, { buttons: 0, aim: 0, ticks: 70 }]) record(all, held, held.ticks);
  const { state } = new Take(next, profile, all);
  const stands = state.deaths === 0 && state.grounded && !state.rope && Math.abs(feetOf(state) - top) < 0.05;
  return stands && state.x > ground[0] ? { things: next, inputs: all, floor: ground } : undefined;
}

/** A level of three to five manoeuvres among some clutter, and the inputs that pass it. */
export function passableLevel(seed: number, profile: Profile): { level: Level; inputs: readonly HeldInput[] } {
  const random = new Random(seed);
  let draft: Draft = { things: [{ kind: 'solid', box: FIRST_FLOOR }], inputs: [], floor: FIRST_FLOOR };
  for (let parts = random.between(3, 5), tries = 0; parts > 0; tries++) {
    if (tries > 2000) throw new Error(`Seed ${seed} gives no level for ${profile.name}.`);
    const next = extended(draft, profile, random);
    if (next) [draft, parts] = [next, parts - 1];
  }
  const end = new Take(draft.things, profile, draft.inputs).state;
  const goal: Thing = { kind: 'goal', box: [Math.floor(end.x), draft.floor[1] + 1, 1, 1] };
  let level = levelOf([...draft.things, goal], `${profile.name}-${seed}`);
  for (let tries = 0; tries < 6; tries++) {
    const { x, y, cols, rows } = level.grid;
    const box: Box = [
      x + random.between(5, cols),
      y + random.between(0, rows + 2),
      random.between(1, 2),
      random.between(1, 3),
    ];
    const clutter: Thing = random.chance(0.5) ? { kind: 'hazard', box } : { kind: 'solid', box, hook: [] };
    const cluttered = levelOf([...level.things, clutter], level.name);
    const isFree = !level.things.some((thing) => overlaps(boundsOf(thing), box));
    if (isFree && playInputs(cluttered, profile, draft.inputs).reached) level = cluttered;
  }
  return { level, inputs: draft.inputs };
}
