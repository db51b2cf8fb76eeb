import { Button } from '../../src/game/input.js';
import type { Level, Thing } from '../../src/level/level.js';
import type { ActorState } from '../../src/sim/actor/actor-state.js';
import { Can } from '../../src/sim/actor/compiled-profile.js';
import type { Profile } from '../../src/sim/profile/profile.js';
import { type Snapshot, World } from '../../src/sim/world.js';

/** What some runs of the physics got to. */
export interface Reached {
  /** Indices of goals, collectibles, checkpoints, keys and pickups. */
  readonly targets: Set<number>;
  /** `col,row` of each cell that the feet rested in, or held a ladder in, under the body's centre. */
  readonly footholds: Set<string>;
  died: boolean;
}

/** States on the ground or a ladder that are nearer than this are taken to be one. */
const FINE = 0.05;
/** Of the states in the air that share a cell of this size and a speed, only the outermost are played on. */
const [CELL_WIDTH, CELL_HEIGHT] = [0.6, 0.35];

/** The cell that a body is standing in, or the cell of a ladder that it holds, by its centre. */
export function footholdOf({ grid, things }: Level, profile: Profile, state: Readonly<ActorState>): string | undefined {
  const { x } = state;
  const feet = state.y - profile.body.height / 2 + 0.03;
  const isHeld = ({ kind, box }: Thing) =>
    kind === 'ladder' && box && x >= box[0] && x < box[0] + box[2] && feet >= box[1] && feet < box[1] + box[3];
  if (state.climbing ? !things.some(isHeld) : state.support < 0) return undefined;
  return `${Math.floor(x - grid.x)},${grid.rows - 1 - Math.floor(feet - grid.y)}`;
}

/** Every set of buttons that can make a difference to a body. It does not use the grapple. */
function choicesFor(world: World, state: Readonly<ActorState>): number[] {
  const { surroundings } = world.player.compiled;
  surroundings.lookAround(state.x, state.y);
  const { width, height } = world.player.profile.body;
  const isNear = (kind: string) =>
    (kind === 'ladder' ? surroundings.sensors : surroundings.terrain).some(
      (collider) =>
        collider.thing.kind === kind &&
        Math.max(collider.minX - state.x, state.x - collider.maxX) < width / 2 + 0.1 &&
        Math.max(collider.minY - state.y, state.y - collider.maxY) < height / 2 + 0.7,
    );
  const { jump } = world.player.profile;
  const jumpCounts =
    state.grounded ||
    state.climbing ||
    state.coyote > 0 ||
    state.abilities & (Can.airJump | Can.wallJump) ||
    (state.jumpHeld && (jump.cut < 1 || jump.heldGravityScale !== 1 || jump.holdTime > 0)) ||
    jump.hangNeedsButton;
  const isAtLadder = isNear('ladder');
  const verticals = isAtLadder
    ? [0, Button.up, Button.down]
    : state.vy <= 0 && isNear('oneWay')
      ? [0, Button.down]
      : [0];
  const choices: number[] = [];
  for (const vertical of verticals) choices.push(vertical, vertical | Button.left, vertical | Button.right);
  if (jumpCounts) choices.push(...choices.map((buttons) => buttons | Button.jump));
  if (state.abilities & (Can.dash | Can.sprint)) choices.push(...choices.map((buttons) => buttons | Button.dash));
  return choices;
}

const hasFooting = (state: Readonly<ActorState>) => state.grounded || state.climbing;

/** Numbers the states that are taken to be alike. */
class Cells {
  private readonly contexts = new Map<string, number>();
  private readonly turnsAtOnce: boolean;
  private last: readonly unknown[] = [];
  private context = 0;

  constructor({ run }: Profile) {
    this.turnsAtOnce = run.control === 1 && run.airControl === 1 && run.acceleration === null && !run.coast;
  }

  of({ player: { state }, geometry }: World): number {
    const { dropping, coyote, windUp, dash, airJumpsUsed, airDashesUsed, abilities } = state;
    const { unlocked, signals } = geometry.state;
    const parts = [dropping, coyote, windUp, dash, airJumpsUsed, airDashesUsed, abilities, unlocked, signals];
    if (parts.some((part, i) => part !== this.last[i])) {
      const name = parts.join(' ');
      this.context = this.contexts.get(name) ?? this.contexts.size;
      this.contexts.set(name, this.context);
      this.last = parts;
    }
    const isFine = hasFooting(state);
    const fine = state.climbing ? 2 * FINE : FINE;
    const col = Math.floor(state.x / (isFine ? fine : CELL_WIDTH));
    const row = Math.floor(state.y / (isFine ? FINE : CELL_HEIGHT));
    const footing = isFine ? 1 + +state.climbing + (state.held & Button.jump ? 2 : 0) : 0;
    const across = this.turnsAtOnce ? 0 : Math.round(state.vx);
    const up = state.climbing ? 0 : Math.round(state.vy * 2);
    return ((((this.context * 256 + across) * 512 + up) * 8 + footing) * 2048 + row) * 4096 + col;
  }
}

/** The leftmost, rightmost and highest state of a cell, and those that are still to be played on. */
interface Outermost {
  readonly records: number[];
  readonly waiting: (Snapshot | undefined)[];
}

/**
 * Plays every input in every state, tick by tick, thinning out states that are nearly equal. All that it finds is
 * really reached. It ignores the clock, so it is for small levels in which nothing moves.
 */
export function searchExhaustively(level: Level, profile: Profile): Reached {
  const world = new World(level, profile, { keepCollectibles: true });
  const reached: Reached = { targets: new Set(), footholds: new Set(), died: false };
  world.onTarget = (thing) => reached.targets.add(thing);
  const cells = new Cells(profile);
  const seen = new Map<number, Outermost>();
  const standing = [world.snapshot()];
  const flying = new Set<Outermost>();

  const keep = (): void => {
    const { state } = world.player;
    const cell = cells.of(world);
    const known = seen.get(cell);
    const outermost = known ?? { records: [-Infinity, -Infinity, -Infinity], waiting: [] };
    if (!known) {
      seen.set(cell, outermost);
      const foothold = footholdOf(level, profile, state);
      if (foothold) reached.footholds.add(foothold);
      if (hasFooting(state)) standing.push(world.snapshot());
    }
    if (hasFooting(state)) return;
    let snapshot: Snapshot | undefined;
    for (const [side, score] of [-state.x, state.x, state.y].entries()) {
      if (score <= (outermost.records[side] as number) + 0.02) continue;
      snapshot ??= world.snapshot();
      outermost.records[side] = score;
      outermost.waiting[side] = snapshot;
      flying.add(outermost);
    }
  };
  const playOn = (from: Snapshot): void => {
    world.restore(from);
    for (const buttons of choicesFor(world, from.actors[0] as ActorState)) {
      world.restore(from);
      world.step({ buttons, aim: 0 });
      if (world.player.state.deaths > 0) reached.died = true;
      else keep();
    }
  };

  // All flights from the ground that is known go on side by side, so that most are thinned out before they are played.
  while (standing.length > 0) {
    for (let from = standing.pop(); from; from = standing.pop()) playOn(from);
    while (flying.size > 0) {
      const layer = new Set([...flying].flatMap(({ waiting }) => waiting.splice(0)));
      flying.clear();
      for (const from of layer) if (from) playOn(from);
    }
  }
  return reached;
}
