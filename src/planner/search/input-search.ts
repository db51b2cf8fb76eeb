import FlatQueue from 'flatqueue';
import { Button } from '../../game/input.js';
import type { Observation } from '../../game/observation.js';
import type { Pilot } from '../../game/pilot.js';
import { ABILITIES, type Box } from '../../level/level.js';
import { ABILITY_TABLE, type Choice } from '../../sim/abilities/table.js';
import { Can } from '../../sim/actor/compiled-profile.js';
import { isWithin } from '../../sim/geometry/queries.js';
import { GRAIN, GRAINS } from '../../tuning/search.js';
import type { PlanningContext } from '../planning-context.js';
import { sprintButton } from '../steering.js';
import { DistanceField } from './distance-field.js';
import type { Heuristic } from './heuristic.js';
import type { Node } from './node.js';

const ABILITY_KEYS = Object.values(ABILITY_TABLE).flatMap(({ key }) => key ?? []);

const DIRECTIONS = [0, Button.left, Button.right];

interface Entry<S> {
  readonly node: Node<S>;
  readonly grain: number;
}

function mix(hash: number, value: number): number {
  const mixed = Math.imul(hash ^ value, 0x9e3779b1);
  return mixed ^ (mixed >>> 15);
}

/** Holds buttons for some ticks, or until a landing. A press that needs a release first gets one. */
function holdPilot(buttons: number, presses: number, ticks: number): Pilot {
  let [tick, wasAirborne] = [0, false];
  return {
    steer(state, input) {
      // A wind-up is seen through, since nothing shows how far it has got.
      if ((tick >= ticks && !state.launching) || (wasAirborne && state.supported)) return 'done';
      wasAirborne = !state.supported;
      const mustRelease = tick === 0 && state.held & presses;
      input.buttons = mustRelease ? buttons & ~presses : buttons | presses;
      if (tick++ === 0 && mustRelease) ticks = Math.max(ticks, 2);
      return 'running';
    },
  };
}

/**
 * Tries raw buttons from proved states, for what no move proposes: barely-made jumps, head bumps, slots entered in a
 * fall. A state is kept if it is the first in its cell at some grain, and coarse novelty near what is wanted goes first.
 */
export class InputSearch<S> {
  private queue = new FlatQueue<Entry<S>>();
  private readonly seen = GRAINS.map(() => new Set<number>());
  private readonly steps: readonly number[];
  private field: DistanceField | undefined;
  private queued = 0;

  constructor(
    private readonly planning: PlanningContext,
    private readonly heuristic: Heuristic,
  ) {
    const { steering, profile } = planning;
    const tilesPerTick = steering.handling(false, profile.sprint.enabled).top * steering.tickLength;
    this.steps = GRAINS.map(({ cell }) =>
      Math.max(1, Math.min(GRAIN.longestStep, Math.round((0.7 * cell) / tilesPerTick))),
    );
  }

  get isExhausted(): boolean {
    return this.queue.length === 0;
  }

  /** Turns the search toward other places. */
  headFor(places: readonly Box[]): void {
    this.field = new DistanceField(this.planning, places);
    const old = this.queue;
    this.queue = new FlatQueue();
    for (let entry = old.pop(); entry; entry = old.pop()) this.push(entry);
  }

  add(node: Node<S>): void {
    let grain = -1;
    for (let i = GRAINS.length - 1; i >= 0; i--) {
      const seen = this.seen[i] as Set<number>;
      const before = seen.size;
      if (seen.add(this.keyOf(node, i)).size === before) break;
      grain = i;
    }
    if (grain >= 0) this.push({ node, grain });
  }

  /** The next state to try every choice of buttons from, with a pilot for each. */
  next(): { node: Node<S>; pilots: Pilot[] } {
    const { node, grain } = this.queue.pop() as Entry<S>;
    const ticks = this.steps[grain] as number;
    const { held, presses } = this.choices(node.state);
    const pilots: Pilot[] = [];
    for (const direction of DIRECTIONS)
      for (let i = 0; i < held.length; i++)
        pilots.push(holdPilot(direction | (held[i] as number), presses[i] as number, ticks));
    // Shorter steps from the same state reach what longer ones pass over.
    const finer = this.steps.findIndex((other) => other < ticks);
    if (finer >= 0) this.push({ node, grain: finer });
    return { node, pilots };
  }

  private push(entry: Entry<S>): void {
    const { node, grain } = entry;
    const distance = this.field?.at(node.state.x, node.state.y) ?? 0;
    this.queue.push(
      entry,
      grain * GRAIN.tilesPerGrain + distance - this.heuristic.leadOfContext(node) / 100 + 1e-9 * this.queued++,
    );
  }

  /** The buttons that could make a difference, apart from left and right: those kept down, and those newly pressed. */
  private choices(state: Observation): { held: number[]; presses: number[] } {
    const { profile, geometry, tiles, compiled, teleporters } = this.planning;
    const { grid } = tiles;
    const [col, row] = [Math.floor(state.x - grid.x), grid.rows - 1 - Math.floor(state.y - grid.y)];
    const [across, up] = [Math.ceil(compiled.hull.maxX), Math.ceil(compiled.hull.maxY)];
    const isByLadder = tiles.any('ladder', col - across, row - up, col + across, row + up);
    const { x, y } = state;
    const far = Math.max(across, up) + profile.attack.reach;
    const isNearBreakable =
      this.planning.hasBreakables &&
      this.planning.touchables.within(x - far, y - far, x + far, y + far).some(({ thing }) => thing.breaks);
    const at = { state, profile, ground: geometry.colliders[state.support]?.kind, isByLadder, isNearBreakable };
    const choices: Choice[] = [[0, 0]];
    for (const ability of ABILITIES)
      if (state.abilities & Can[ability]) choices.push(...(ABILITY_TABLE[ability].choices?.(at) ?? []));
    if (teleporters.some((door) => door.thing.forced === false && isWithin(compiled.hull, state.x, state.y, door, 1)))
      choices.push([0, Button.up]);
    if (
      geometry.hasMedia &&
      !state.supported &&
      this.planning.media.within(x, y, x, y).some(({ thing }) => thing.kind === 'water')
    )
      choices.push([0, Button.jump]);
    const base = sprintButton(state) | (state.rope && profile.grapple.hold ? Button.grapple : 0);
    return { held: choices.map(([hold]) => base | hold), presses: choices.map(([, press]) => press) };
  }

  private keyOf({ state, context, foothold }: Node<S>, grain: number): number {
    const { cell, speed } = GRAINS[grain] as (typeof GRAINS)[number];
    const { run } = this.planning.profile;
    const keepsSpeed = run.airControl < 1 || (run.airAcceleration ?? run.acceleration) !== null;
    let hash = mix(context.id + 1, Math.floor(state.x / cell));
    hash = mix(hash, Math.floor(state.y / cell));
    hash = mix(hash, Math.round(state.vy / speed));
    hash = mix(hash, keepsSpeed ? Math.round(state.vx / speed) : 0);
    hash = mix(hash, +state.grounded);
    for (const key of ABILITY_KEYS) hash = mix(hash, key(state));
    const keepsTime = grain > 0 && foothold !== undefined && this.planning.periodAt(foothold) > 0;
    // Small integers are the cheapest keys.
    return mix(hash, keepsTime ? Math.floor(state.tick / 20) % 64 : state.level.spent.length) >> 1;
  }
}
