import { Button, buttonToward, eachTickOf, type Input } from '../game/input.js';
import type { Observation, Pin, Rope } from '../game/observation.js';
import { type Pilot, playback, pressing } from '../game/pilot.js';
import { simulate } from '../game/simulate.js';
import { walkTo } from '../planner/moves/walk.js';
import type { PlanningContext } from '../planner/planning-context.js';
import type { Node } from '../planner/search/node.js';
import { sprintButton } from '../planner/steering.js';
import { lengthOf } from '../sim/geometry/trig.js';
import type { Collider } from '../sim/things/collider.js';
import type { Snapshot } from '../sim/world.js';
import { MENDING } from '../tuning/playtests.js';
import { type Crossing, type Flight, flightFrom, hookOf, isSameHook } from './crossing.js';
import type { InputSequence, Intent } from './intent.js';

const pilotOf = ({ action, inputs }: Node): Pilot => action?.start() ?? playback(inputs);

/** Fits a crossing to where a player really is, one flight at a time. */
export class Mender {
  constructor(
    private readonly planning: PlanningContext,
    private readonly crossing: Crossing,
  ) {}

  /** From the platform that it leaves to the first rope: straight on, else after a stop, else with a new run-up. */
  setOut(from: Snapshot): Intent | undefined {
    const { planning } = this;
    const { runUp, flights } = this.crossing;
    const [flight] = flights;
    if (!flight?.from.foothold) return undefined;
    const { x, arrow } = planning.world.observe(from);
    if (arrow) return this.watchArrow(from);
    const walkBackTo = ({ foothold }: Node) => (foothold ? [walkTo(planning, foothold, 0).start()] : []);
    const isAhead = ({ state, parent }: Node) => (state.x - x) * (state.x - (parent as Node).state.x) > 0;
    const approaches = [
      runUp.filter(isAhead).map(pilotOf),
      walkBackTo(flight.from),
      ...(runUp[0]?.parent ? [[...walkBackTo(runUp[0].parent), ...runUp.map(pilotOf)]] : []),
    ];
    for (const approach of approaches) {
      const intent = this.fly(from, [], approach, flight);
      if (intent && this.isGoodStart(planning.world.observe())) return intent;
    }
    return undefined;
  }

  /** A rope that is tied from the ground may be shorter than the one that it knows, as long as it reaches. */
  private isGoodStart({ x, y, supported, rope }: Observation): boolean {
    const [first, next] = this.crossing.flights as [Flight, Flight?];
    const known = (first.nodes.at(-1) as Node).state;
    if (lengthOf(x - known.x, y - known.y) < MENDING.sameStart) return true;
    if (!rope || !known.rope || !supported || !known.supported) return false;
    return rope.length <= known.rope.length && rope.length >= (next?.from.state.rope?.length ?? Infinity);
  }

  /**
   * On a rope, where it has hung for so many ticks: swings at the length that the next flight needs, and lets go when it
   * moves most as it did then. Until that moment is in sight, the intent is only to swing.
   */
  swingOn(from: Snapshot, hung: number): Intent | undefined {
    const { world, geometry } = this.planning;
    const { flights } = this.crossing;
    const now = world.observe(from);
    const hook = now.rope?.pins[0];
    const flight = flightFrom(this.crossing, hook);
    const launch = flights[0]?.from.foothold?.platform.collider.id;
    if (now.support === launch && !isSameHook(hookOf(flights[1]?.from), hook)) return this.letGo(now);
    if (!flight || hung > flight.hung + geometry.ticksIn(MENDING.patience)) return undefined;
    const sequence: Input[] = [];
    const moments: Snapshot[] = [];
    const misses: number[] = [];
    const wanted = flight.from.state;
    const sight = geometry.ticksIn(MENDING.sight);
    const steer: Pilot['steer'] = (state, input) => {
      if (!state.rope) return 'failed';
      const speed = lengthOf(state.vx - wanted.vx, state.vy - wanted.vy);
      misses.push(lengthOf(state.x - wanted.x, state.y - wanted.y) + MENDING.speedWeight * speed);
      moments.push(world.save());
      if (sequence.length === sight) return 'done';
      input.buttons = this.pump(state, state.rope, wanted);
      sequence.push({ ...input });
      return 'running';
    };
    const isSafe = typeof simulate(world, { from, pilot: { steer } }).end !== 'string';
    // A swing that is still coming nearer at the end of what is in sight is left for the next look.
    const nearest = misses.indexOf(Math.min(...misses));
    if ((misses[nearest] as number) < MENDING.sameMotion && (nearest < sight || !isSafe))
      for (const seconds of MENDING.releases) {
        const at = nearest + Math.round(seconds / geometry.tickLength);
        const intent = moments[at] && this.fly(moments[at], sequence.slice(0, at), [], flight);
        if (intent) return intent;
      }
    if (!isSafe) return undefined;
    return { ...this.intentOf(sequence.slice(0, sight - geometry.ticksIn(MENDING.lead)), now), isWaiting: true };
  }

  /** Slides down a rope that it has climbed, since no move of the planner's does, and little can be done from the top. */
  payOut(from: Snapshot): Intent | undefined {
    const { world, geometry } = this.planning;
    const ticks = geometry.ticksIn(MENDING.sight);
    const pilot = pressing(({ rope, supported }, tick) =>
      rope && !supported && tick < ticks && rope.length < rope.maxLength / 2 ? this.hold | Button.down : undefined,
    );
    const { end } = simulate(world, { from, pilot });
    if (typeof end === 'string' || end.inputs.length === 0) return undefined;
    return { ...this.intentOf(eachTickOf(end.inputs), end.state), isWaiting: true };
  }

  /** Stands until a stray arrow holds or is lost. */
  private watchArrow(from: Snapshot): Intent | undefined {
    const { world, steering } = this.planning;
    const pilot = pressing((state) => (state.arrow ? this.hold | buttonToward(steering.brake(state)) : undefined));
    const { end } = simulate(world, { from, pilot });
    if (typeof end === 'string') return undefined;
    return { ...this.intentOf(eachTickOf(end.inputs), end.state), isWaiting: true };
  }

  /** Drops a rope that a stray arrow has tied. */
  private letGo(state: Observation): Intent {
    const presses = this.hold ? [0] : [0, Button.grapple, 0];
    return {
      ...this.intentOf(
        presses.map((buttons) => ({ buttons, aim: 0 })),
        state,
      ),
      isWaiting: true,
    };
  }

  private get hold(): number {
    return this.planning.profile.grapple.hold ? Button.grapple : 0;
  }

  /** Pushes the way that it is going, and climbs or slides until the swing passes through a place. */
  private pump(state: Observation, { pins, length, maxLength }: Rope, wanted: Observation): number {
    const { geometry } = this.planning;
    const pin = pins.at(-1) as Pin;
    const [shiftX, shiftY] = geometry.shiftOf(geometry.colliders[pin.piece] as Collider, state.level, state.tick);
    const [x, y] = [pin.x + shiftX, pin.y + shiftY];
    const spare = lengthOf(state.x - x, state.y - y) - lengthOf(wanted.x - x, wanted.y - y);
    const isLong = state.supported || spare > (state.held & Button.up ? 0 : MENDING.slack);
    const isShort = length < maxLength && -spare > (state.held & Button.down ? 0 : MENDING.slack);
    const direction = Math.abs(state.vx) > MENDING.still ? state.vx : x - state.x || 1;
    return this.hold | sprintButton(state) | buttonToward(direction) | (isLong ? Button.up : isShort ? Button.down : 0);
  }

  /** Steers an approach and a flight anew. The world is left where they end. */
  private fly(
    from: Snapshot,
    before: InputSequence,
    approach: readonly Pilot[],
    { nodes }: Flight,
  ): Intent | undefined {
    const { world, footholds, level } = this.planning;
    const wins = ({ touched }: Pick<Observation, 'touched'>) =>
      touched.some((thing) => level.things[thing]?.kind === 'goal');
    const sequence = [...before];
    world.restore(from);
    for (const pilot of [...approach, ...nodes.map(pilotOf)]) {
      const { end } = simulate(world, { pilot, watch: (state) => (wins(state) ? 'done' : undefined) });
      if (typeof end === 'string') return undefined;
      sequence.push(...eachTickOf(end.inputs));
      if (wins(end)) return this.intentOf(sequence, end.state);
    }
    const [state, hook] = [world.observe(), hookOf(nodes.at(-1))];
    const { to } = this.crossing;
    const isThere = hook
      ? isSameHook(state.rope?.pins[0], hook)
      : to && footholds.locate(state)?.platform === to.platform;
    return isThere && sequence.length > 0 ? { ...this.intentOf(sequence, state), hook } : undefined;
  }

  private intentOf(sequence: InputSequence, { level }: Observation): Intent {
    const { crossing } = this;
    return { sequence, moves: crossing.moves, to: crossing.to, thing: undefined, level, crossing };
  }
}
