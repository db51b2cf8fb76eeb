import { Button, buttonToward } from '../../game/input.js';
import type { Level, Point } from '../../level/level.js';
import { Can } from '../../sim/actor/compiled-profile.js';
import type { WorldEvent } from '../../sim/actor/events.js';
import { findRoom, relocate } from '../../sim/life.js';
import type { Profile } from '../../sim/profile/profile.js';
import { OPEN_GROUND } from '../../sim/reach.js';
import { type Snapshot, World } from '../../sim/world.js';

/** One jump, played in the physics. `trace` is the body's centre. */
export interface Jump {
  readonly name: string;
  readonly trace: readonly Point[];
  readonly outcome: 'landed' | 'hurt' | 'fell';
}

interface Style {
  readonly name: string;
  readonly runsUp?: boolean;
  readonly steers?: boolean;
  readonly isTap?: boolean;
  /** The abilities that it uses, one after the other, each when the rise ends. */
  readonly extras?: readonly ('airJump' | 'dash')[];
}

const STYLES: readonly Style[] = [
  { name: 'jump straight up' },

  { name: 'running jump', runsUp: true, steers: true },
  { name: 'hop from a standstill', steers: true, isTap: true },
  { name: 'running jump with a dash', runsUp: true, steers: true, extras: ['dash'] },
  { name: 'running jump with an air jump', runsUp: true, steers: true, extras: ['airJump'] },
  { name: 'running jump with an air jump and a dash', runsUp: true, steers: true, extras: ['airJump', 'dash'] },
];
const RUN_UP_TICKS = 300;
const LONGEST_JUMP = 400;

/** Plays the plain jumps that a player could make from any place, as if there were room for a full run-up. */
export class JumpFan {
  private readonly world: World;
  private readonly start: Snapshot;
  private readonly running: { readonly vx: number; readonly sprint: number; readonly buttons: number };

  constructor(level: Level, profile: Profile) {
    this.world = new World(level, profile, { keepCollectibles: true });
    this.start = this.world.snapshot();
    const track = new World(OPEN_GROUND, profile);
    const { state } = track.player;
    const buttons = state.abilities & Can.sprint ? Button.dash : 0;
    while (track.tick < RUN_UP_TICKS) track.step({ buttons: buttons | Button.right, aim: 0 });
    this.running = { vx: state.vx, sprint: state.sprint, buttons };
  }

  /** `directions` are -1 for left and 1 for right. */
  from(feet: Point, directions: readonly number[] = [-1, 1]): Jump[] {
    const abilities = this.start.actors[0]?.abilities ?? 0;
    if (!(abilities & Can.jump)) return [];
    return STYLES.filter(({ extras = [] }) => extras.every((extra) => abilities & Can[extra])).flatMap((style) =>
      (style.steers ? directions : [0]).flatMap((direction) => this.play(style, feet, direction) ?? []),
    );
  }

  private play({ name, runsUp, isTap, extras = [] }: Style, feet: Point, direction: number): Jump | undefined {
    const { world, running } = this;
    world.restore(this.start);
    const { state } = world.player;
    const room = findRoom(world.player, feet);
    if (!room) return undefined;
    relocate(world.player, room);
    const held = buttonToward(direction) | (runsUp ? running.buttons : 0);
    if (runsUp) Object.assign(state, { vx: direction * running.vx, sprint: running.sprint, held });
    const events = new Set<WorldEvent['type']>();
    world.onEvent = ({ type }) => events.add(type);

    const trace: Point[] = [room];
    const left = [...extras];
    for (let tick = 0; tick < LONGEST_JUMP && !events.has('landed') && !events.has('teleport'); tick++) {
      // A button must be let go for a tick before it can be pressed again.
      const isAtTop = tick > 1 && state.support < 0 && state.vy <= 0 && state.dash === 0 && left.length > 0;
      const extra = isAtTop ? (left[0] === 'dash' ? Button.dash : Button.jump) : 0;
      const buttons = held | (isTap && tick > 0 ? 0 : Button.jump);
      if (extra && !(state.held & extra)) left.shift();
      world.step({ buttons: state.held & extra ? buttons & ~extra : buttons | extra, aim: 0 });
      if (events.has('fellOut')) return { name, trace, outcome: 'fell' };
      if (!events.has('teleport')) trace.push([state.x, state.y]);
      if (events.has('hurt') || events.has('death')) return { name, trace, outcome: 'hurt' };
      if (events.has('bounce')) break;
    }
    return { name, trace, outcome: 'landed' };
  }
}
