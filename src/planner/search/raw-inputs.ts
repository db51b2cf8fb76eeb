import { Button } from '../../game/input.js';
import type { Observation } from '../../game/observation.js';
import type { Pilot } from '../../game/pilot.js';
import { ABILITIES, type Box } from '../../level/level.js';
import { ABILITY_TABLE, type Choice } from '../../sim/abilities/table.js';
import { Can } from '../../sim/actor/compiled-profile.js';
import { isWithin } from '../../sim/geometry/queries.js';
import type { Profile } from '../../sim/profile/profile.js';
import type { PlanningContext } from '../planning-context.js';
import { sprintButton } from '../steering.js';
import type { Node } from './node.js';

const ABILITY_KEYS = Object.values(ABILITY_TABLE).flatMap(({ key }) => key ?? []);
const DIRECTIONS = [0, Button.left, Button.right];

export function mix(hash: number, value: number): number {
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

/** The buttons that could make a difference, apart from left and right: those kept down, and those newly pressed. */
function choicesAt(planning: PlanningContext, state: Observation): { held: number[]; presses: number[] } {
  const { profile, geometry, tiles, compiled, teleporters } = planning;
  const { grid } = tiles;
  const [col, row] = [Math.floor(state.x - grid.x), grid.rows - 1 - Math.floor(state.y - grid.y)];
  const [across, up] = [Math.ceil(compiled.hull.maxX), Math.ceil(compiled.hull.maxY)];
  const isByLadder = tiles.any('ladder', col - across, row - up, col + across, row + up);
  const { x, y } = state;
  const far = Math.max(across, up) + profile.attack.reach;
  const isNearBreakable =
    planning.hasBreakables &&
    planning.touchables.within(x - far, y - far, x + far, y + far).some(({ thing }) => thing.breaks);
  const ground = state.support < 0 ? undefined : geometry.colliders[state.support]?.kind;
  const at = { state, profile, ground, isByLadder, isNearBreakable };
  const choices: Choice[] = [[0, 0]];
  for (const ability of ABILITIES)
    if (state.abilities & Can[ability]) choices.push(...(ABILITY_TABLE[ability].choices?.(at) ?? []));
  if (teleporters.some((door) => door.thing.forced === false && isWithin(compiled.hull, state.x, state.y, door, 1)))
    choices.push([0, Button.up]);
  if (
    geometry.hasMedia &&
    !state.supported &&
    planning.media.within(x, y, x, y).some(({ thing }) => thing.kind === 'water')
  )
    choices.push([0, Button.jump]);
  const base = sprintButton(state) | (state.rope && profile.grapple.hold ? Button.grapple : 0);
  return { held: choices.map(([hold]) => base | hold), presses: choices.map(([, press]) => press) };
}

/** A pilot for every choice of buttons, each of which holds it for some ticks. */
export function rawPilots(planning: PlanningContext, state: Observation, ticks: number): Pilot[] {
  const { held, presses } = choicesAt(planning, state);
  const pilots: Pilot[] = [];
  for (const direction of DIRECTIONS)
    for (let i = 0; i < held.length; i++)
      pilots.push(holdPilot(direction | (held[i] as number), presses[i] as number, ticks));
  return pilots;
}

/** A hash that is the same for states in one cell of places and speeds, with the same context and abilities at hand. */
export function cellOf(
  { run }: Profile,
  { state, context }: Node<unknown>,
  width: number,
  height: number,
  speed: number,
): number {
  const keepsSpeed = run.airControl < 1 || (run.airAcceleration ?? run.acceleration) !== null;
  let hash = mix(context.id + 1, Math.floor(state.x / width));
  hash = mix(hash, Math.floor(state.y / height));
  hash = mix(hash, Math.round(state.vy / speed));
  hash = mix(hash, keepsSpeed ? Math.round(state.vx / speed) : 0);
  hash = mix(hash, +state.grounded);
  for (const key of ABILITY_KEYS) hash = mix(hash, key(state));
  return hash;
}

/** A way to choose the states from which raw inputs are tried. */
export interface RawSearch<S> {
  readonly isExhausted: boolean;
  /** Turns it toward other places. */
  headFor(places: readonly Box[]): void;
  add(node: Node<S>): void;
  /** The next state to play on from, and the pilots to try there. */
  next(): { node: Node<S>; pilots: Pilot[] };
}
