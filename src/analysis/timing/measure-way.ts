import { Button, buttonToward, directionOf, eachTickOf, type Input } from '../../game/input.js';
import { MoveFlags } from '../../game/move-flags.js';
import type { Observation } from '../../game/observation.js';
import { playback } from '../../game/pilot.js';
import { simulate } from '../../game/simulate.js';
import type { Thing } from '../../level/level.js';
import { boundsOf } from '../../level/places.js';
import type { Platform } from '../../planner/ground/foothold.js';
import type { Link } from '../../planner/map/reach.js';
import { inputsTo } from '../../planner/search/node.js';
import { riseTimeOf } from '../../sim/abilities/jump.js';
import { Can } from '../../sim/actor/compiled-profile.js';
import { clamp } from '../../sim/geometry/trig.js';
import type { Snapshot } from '../../sim/world.js';
import type { CheckContext } from '../check-context.js';
import { type Destination, Rehearsal, type Script } from './rehearsal.js';
import { windowAround } from './window.js';

const TIMED = MoveFlags.jump | MoveFlags.fall | MoveFlags.dash | MoveFlags.grapple | MoveFlags.spring;
const PRESSES = Button.jump | Button.grapple;
/** How much more than it takes to reach top speed a run-up is given, in tiles, and the most ticks that it may last. */
const RUN_UP = { spare: 4, ticks: 240 };

/** Walking, climbing and dropping need no timing, and nor does leaving a ladder, which can be done from rest. */
export function needsTiming(way: Link): boolean {
  const isSamePlatform = typeof way.destination !== 'number' && way.destination.platform === way.origin.platform;
  return (way.did & TIMED) !== 0 && way.origin.platform.kind !== 'ladder' && !isSamePlatform;
}

/** Whether a way is more than one flight, so that no plain jump can stand in for it. */
export function isCompound(way: Link): boolean {
  return (way.did & (MoveFlags.grapple | MoveFlags.spring | MoveFlags.wallJump)) !== 0;
}

/** A recorded way, cut where its move begins: at the press that starts it, or as it leaves the ground. */
interface Recording {
  readonly moment: Snapshot;
  readonly state: Observation;
  /** The body's centre on the platform as that lies at rest. */
  readonly x: number;
  /** One for each tick from then on. */
  readonly inputs: readonly Readonly<Input>[];
  /** The body's centre after each of those ticks, less how far the destination has moved. */
  readonly xs: readonly number[];
  /** Each moment on a rope, with the index of the input that follows it. */
  readonly swing: readonly (readonly [Snapshot, number])[];
}

/** One way, made ready to be tried many times. */
interface Measurement {
  readonly rehearsal: Rehearsal;
  readonly platform: Platform;
  readonly takeOff: Recording;
  readonly destination: Destination;
  readonly thorough: boolean;
}

/** Measures on how many ticks in a row a move can be begun. */
export class Stopwatch {
  private readonly rehearsals: (Rehearsal | undefined)[] = [];

  constructor(
    private readonly checking: CheckContext,
    readonly widest: number,
  ) {}

  /**
   * The widest window among the recorded move and the plain jumps to the same place. 0 if none can be rehearsed.
   * Unless it is to be `thorough`, it tries only the likeliest few.
   */
  windowOf(way: Link, thorough: boolean): number {
    // A bounce may be off an enemy, and a rope's pins are known by the real world's pieces.
    const usesEnemy = +((way.did & (MoveFlags.spring | MoveFlags.grapple)) !== 0);
    const rehearsal = this.rehearsals[usesEnemy] ?? new Rehearsal(this.checking, usesEnemy === 1);
    this.rehearsals[usesEnemy] = rehearsal;
    const takeOff = this.takeOffOf(way);
    const destination = this.destinationOf(way, takeOff);
    let best = 0;
    for (const window of this.windows({ rehearsal, platform: way.origin.platform, takeOff, destination, thorough })) {
      best = Math.max(best, window);
      if (best >= this.widest) break;
    }
    return best;
  }

  private *windows(attempt: Measurement): Generator<number> {
    const { platform, takeOff, destination, thorough } = attempt;
    const { inputs } = takeOff;
    const inputAt = (tick: number) => inputs[Math.min(tick, inputs.length - 1)] as Input;
    const [straight, along] = this.aims(takeOff, destination);
    if (takeOff.swing.length > 0) yield* this.offTheRope(attempt);
    let hasWorked = false;
    for (const window of platform.collider.moves ? [] : this.withRunUp(attempt)) {
      hasWorked = true;
      yield window;
    }
    for (const aimAt of [straight, along, undefined]) {
      if (hasWorked && !thorough) return;
      const window = this.shifted(attempt, { inputAt, aimAt });
      hasWorked ||= window > 0;
      yield window;
    }
  }

  /** A shot can be aimed at leisure, so what is timed in a swing is letting go. */
  private *offTheRope({ rehearsal, takeOff, destination: { to, x, ticks } }: Measurement): Generator<number> {
    const { swing, inputs } = takeOff;
    const [last, after] = swing.at(-1) as Recording['swing'][number];
    const goesOn = (state: Observation, held: number) => state.rope !== null && held <= this.widest;
    const later = rehearsal.run(last, inputs[after - 1]?.buttons ?? 0, goesOn);
    const moments = [...swing.slice(0, -1).map(([moment]) => moment), ...later];
    const inputAt = (tick: number) => inputs[Math.min(after + tick, inputs.length - 1)] as Input;
    const rest = { to, x, ticks: ticks - after };
    for (const aimAt of [this.aims(takeOff, rest)[0], undefined]) {
      const works = (at: number) => at in moments && rehearsal.works(moments[at] as Snapshot, { inputAt, aimAt }, rest);
      if (works(swing.length - 1)) yield windowAround(swing.length - 1, this.widest, works);
    }
  }

  /** Two ways to steer: straight for the landing, and along the recorded flight, which may go round something. */
  private aims({ xs }: Recording, { x, ticks }: Destination): [Script['aimAt'], Script['aimAt']] {
    const ahead = Math.max(2, Math.round(this.checking.planning.steering.lag / 2));
    const straight = (tick: number) => [x, Math.max(1, ticks - tick)] as const;
    return [straight, (tick) => (tick + ahead < xs.length ? [xs[tick + ahead] as number, ahead] : straight(tick))];
  }

  private takeOffOf({ origin, destination: to, start, end }: Link): Recording {
    const { planning } = this.checking;
    const { world } = planning;
    const inputs = eachTickOf(inputsTo(end, start));
    const presses = PRESSES | (start.state.abilities & Can.dash ? Button.dash : 0);
    const xs: number[] = [];
    const swing: [Snapshot, number][] = [];
    let [moment, held] = [start.saved, start.state.held];
    const watch = (state: Observation): undefined => {
      const isOnRunUp =
        xs.length === 0 && !(state.held & ~held & presses) && state.supported && state.tick < end.state.tick;
      const shift =
        typeof to === 'number' ? 0 : planning.geometry.shiftOf(to.platform.collider, moment.level, state.tick)[0];
      held = state.held;
      if (isOnRunUp) moment = world.save();
      else xs.push(state.x - shift);
      if (state.rope) swing.push([world.save(), xs.length]);
    };
    this.checking.spent += simulate(world, {
      from: start.saved,
      pilot: playback(inputsTo(end, start)),
      mayHurt: true,
      watch,
    }).ticks;
    const body = world.observe(moment);
    const x = body.x - planning.geometry.shiftOf(origin.platform.collider, moment.level, moment.tick)[0];
    return { moment, state: body, x, inputs: inputs.slice(inputs.length - xs.length), xs, swing };
  }

  /** It steers for a little way inside the nearer end, and not for the very spot that the recording happened to hit. */
  private destinationOf({ destination, end }: Link, { x, inputs }: Recording): Destination {
    const ticks = inputs.length;
    if (typeof destination === 'number') {
      const [left, , width] = boundsOf(this.checking.level.things[destination] as Thing);
      return {
        to: destination,
        x: clamp(x, left + Math.min(0.5, width / 2), left + width - Math.min(0.5, width / 2)),
        ticks,
      };
    }
    const { minX, maxX, collider } = destination.platform;
    const landed = end.state.x - this.checking.planning.geometry.shiftOf(collider, end.state.level, end.state.tick)[0];
    const margin = Math.min(1, (maxX - minX) / 2);
    return { to: destination.platform, x: clamp(landed, minX + margin, maxX - margin), ticks };
  }

  /** The recorded move, begun sooner or later along its run; and where the level moves, at other times too. */
  private shifted({ rehearsal, platform, takeOff, destination }: Measurement, script: Script): number {
    const { planning } = this.checking;
    const { moment, state, x } = takeOff;
    const worksFrom = (from: Snapshot | undefined) => from !== undefined && rehearsal.works(from, script, destination);
    if (!worksFrom(rehearsal.placed(moment, platform, x))) return 0;
    const firstStep = planning.steering.handling(true, false).runUp(0, 1).speed;
    const step = (Math.abs(state.vx) > 1 && !platform.collider.moves ? state.vx : firstStep) * planning.profile.tick;
    const inPlace = windowAround(0, this.widest, (shift) => {
      const at = x + shift * step;
      return at >= platform.minX && at <= platform.maxX && worksFrom(rehearsal.placed(moment, platform, at));
    });
    const { to } = destination;
    if (!platform.collider.moves && (typeof to === 'number' || !to.collider.moves)) return inPlace;
    return windowAround(0, this.widest, (shift) => worksFrom(rehearsal.placed(moment, platform, x, false, shift)));
  }

  /** What a person would try: stand back, run, press at some tick, and steer for the landing. */
  private *withRunUp(attempt: Measurement): Generator<number> {
    const { rehearsal, platform, takeOff, destination } = attempt;
    const { steering, compiled } = this.checking.planning;
    const { state, x, inputs, moment } = takeOff;
    const direction = Math.sign(destination.x - x) || directionOf(inputs[0]?.buttons ?? 0) || 1;
    const sprint = state.abilities & Can.sprint ? Button.dash : 0;
    const held = buttonToward(direction) | sprint;
    const back = clamp(
      x - direction * (Math.min(steering.runUpLength, 8) + RUN_UP.spare),
      platform.minX + 0.02,
      platform.maxX - 0.02,
    );
    const start = rehearsal.placed(moment, platform, back, true);
    if (!start) return;

    let [lastX, isAtWall, airborne] = [Number.NaN, false, 0];
    const moments = rehearsal.run(start, held, (now, ticks) => {
      isAtWall = now.x === lastX;
      lastX = now.x;
      airborne += +!now.supported;
      return (
        !isAtWall && airborne <= compiled.ticks.coyote && ticks < RUN_UP.ticks && (now.x - x) * direction < RUN_UP.spare
      );
    });
    const last = moments.length - 1;
    const offset = (one: Snapshot) => Math.abs(this.checking.planning.world.observe(one).x - x);
    const nearest = moments.reduce((best, one, at) => (offset(one) < offset(moments[best] as Snapshot) ? at : best), 0);

    const measure = (works: (at: number) => boolean): number | undefined => {
      const seed = [nearest, last, nearest - 2, nearest - 5, last - 1, nearest - 9, 0].find(works);
      if (seed === undefined) return undefined;
      // What works from a standstill, or from against a wall, leaves all the time in the world.
      const isUnhurried = () => (isAtWall && works(last)) || (works(0) && works(1) && works(Math.min(4, last)));
      const window = windowAround(seed, this.widest, works);
      return window < this.widest && isUnhurried() ? this.widest : window;
    };
    const tried: ((at: number) => boolean)[] = [];
    for (const script of this.scripts(attempt, held)) {
      const results = new Map<number, boolean>();
      const works = (at: number): boolean => {
        if (!results.has(at))
          results.set(at, at >= 0 && at <= last && rehearsal.works(moments[at] as Snapshot, script, destination));
        return results.get(at) as boolean;
      };
      const window = measure(works);
      if (window === undefined) continue;
      tried.push(works);
      yield window;
    }
    // A tick counts if any way of going on from it works.
    if (attempt.thorough && tried.length > 1) yield measure((at) => tried.some((works) => works(at))) ?? 0;
  }

  private *scripts({ takeOff, destination, thorough }: Measurement, held: number): Generator<Script> {
    const { profile, planning } = this.checking;
    const { state, inputs } = takeOff;
    const [straight, along] = this.aims(takeOff, destination);
    const script = (buttonsAt: (tick: number) => number, aimAt = straight): Script => ({
      aimAt,
      inputAt: (tick) => ({ buttons: buttonsAt(tick), aim: inputs[tick]?.aim ?? 0 }),
    });
    const ownAt = (tick: number) => (inputs[tick]?.buttons ?? 0) & (PRESSES | Button.up | Button.down);
    const { windUp } = planning.compiled.ticks;
    const rise = windUp + Math.ceil(riseTimeOf(profile) / profile.tick / (1 + profile.drag / 3));
    const jumpFor = (ticks: number) => (tick: number) => held | (tick < ticks ? Button.jump : 0);
    const own = (tick: number) => held | ownAt(tick);
    const mayJump = (state.abilities & Can.jump) !== 0;
    const isJump = mayJump && (ownAt(0) & Button.jump) !== 0;
    // The planner's own jump is the lowest that works, which leaves the least to spare.
    if (isJump) yield script(jumpFor(Infinity));
    else yield { inputAt: () => ({ buttons: held, aim: 0 }) };
    yield script(own);
    if (mayJump && !isJump) yield script(jumpFor(Infinity));
    if (!thorough) return;
    yield script(own, along);
    if (isJump) yield { inputAt: () => ({ buttons: held, aim: 0 }) };
    yield { inputAt: script(own).inputAt };
    if (!mayJump) return;
    yield { inputAt: script(jumpFor(Infinity)).inputAt };
    if (profile.jump.cut < 1 || profile.jump.heldGravityScale < 1 || profile.jump.holdTime > 0)
      for (const ticks of [rise >> 1, windUp + 1]) yield script(jumpFor(ticks));
    const dashAt = (at: number, buttonsAt: (tick: number) => number) => (tick: number) =>
      tick === at - 1 ? buttonsAt(tick) & ~Button.dash : tick === at ? buttonsAt(tick) | Button.dash : buttonsAt(tick);
    const twice = (at: number) => (tick: number) => held | (tick === at - 1 ? 0 : Button.jump);
    for (const at of [rise, Math.round(1.6 * rise)]) {
      if (state.abilities & Can.airJump) yield script(twice(at));
      if (state.abilities & Can.dash) yield script(dashAt(at, jumpFor(Infinity)));
      if (state.abilities & Can.airJump && state.abilities & Can.dash) yield script(dashAt(at + rise, twice(at)));
    }
  }
}
