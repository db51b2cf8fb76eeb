import { Button, buttonToward, directionOf, eachTickOf, type Input } from '../../game/input.js';
import { MoveFlags } from '../../game/move-flags.js';
import type { Observation } from '../../game/observation.js';
import { playback } from '../../game/pilot.js';
import { simulate } from '../../game/simulate.js';
import type { Thing } from '../../level/level.js';
import { boundsOf } from '../../level/places.js';
import { endOf, type Platform } from '../../planner/ground/foothold.js';
import type { Link } from '../../planner/map/reach.js';
import { inputsTo } from '../../planner/search/node.js';
import { riseTimeOf } from '../../sim/abilities/jump.js';
import { topSpeed } from '../../sim/abilities/run.js';
import { Can } from '../../sim/actor/compiled-profile.js';
import { clamp } from '../../sim/geometry/trig.js';
import type { Snapshot } from '../../sim/world.js';
import type { CheckContext } from '../check-context.js';
import { type Destination, Rehearsal, type Script } from './rehearsal.js';
import { type Span, widened, widthOf, windowAround } from './window.js';

const TIMED = MoveFlags.jump | MoveFlags.fall | MoveFlags.dash | MoveFlags.grapple | MoveFlags.spring;
const PRESSES = Button.jump | Button.grapple;
/** How much more than it takes to reach top speed a run-up is given, in tiles, and the most ticks that it may last. */
const RUN_UP = { spare: 4, ticks: 240 };

/** With no more than these, a flight is one arc. */
const PLAIN = Can.jump | Can.sprint | Can.climb | Can.drop | Can.crouch;
/** In tiles, for what a recorded arc may be out by. */
const SPARE = 0.15;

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
  private destinationOf(way: Link, { x, inputs, state }: Recording): Destination {
    const { destination, end } = way;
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
    const { geometry, compiled } = this.checking.planning;
    const isOneArc = (state.abilities & ~PLAIN) === 0 && !isCompound(way) && !geometry.hasMedia;
    const isLevel = destination.platform.kind === 'flat' && !collider.moves;
    const floor = isOneArc && isLevel ? endOf(destination.platform, 1).y + compiled.halfHeight : undefined;
    return { to: destination.platform, x: clamp(landed, minX + margin, maxX - margin), ticks, floor };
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
    const { steering, compiled, world } = this.checking.planning;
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
    const states = moments.map((one) => world.observe(one));
    const offsets = states.map((one) => Math.abs(one.x - x));
    const nearest = offsets.indexOf(Math.min(...offsets));
    const inRange = this.rangeOf(states, direction, destination);
    const limits: Span = [Math.max(0, inRange.indexOf(true)), last];
    const seeds = [nearest, last, nearest - 2, nearest - 5, last - 1, nearest - 9, 0];

    // A tick counts if any way of going on from it works, so each script need only be tried beside those that do.
    let best: Span | undefined;
    const tried: ((at: number) => boolean)[] = [];
    for (const script of this.scripts(attempt, held)) {
      const results = new Map<number, boolean>();
      const works = (at: number): boolean => {
        if (at < 0 || at > last) return false;
        // Going on as before ends the same from every moment.
        const from = script.goesOn ? last : at;
        if (!results.has(from)) {
          const isHopeless = script.leapsAtOnce && !inRange[from];
          results.set(from, !isHopeless && rehearsal.works(moments[from] as Snapshot, script, destination));
        }
        return results.get(from) as boolean;
      };

      const within: Span = script.leapsAtOnce ? limits : [0, last];
      if (best) best = widened(best, this.widest, works, within, true);
      const isApart = (at: number) =>
        !best || ((attempt.thorough || at === nearest) && (at < best[0] - 1 || at > best[1] + 1));
      const seed = best && widthOf(best) >= this.widest ? undefined : seeds.filter(isApart).find(works);
      const other = seed === undefined ? undefined : widened([seed, seed], this.widest, works, within);
      if (other && (!best || widthOf(other) > widthOf(best))) best = other;
      if (!best || ![...results.values()].includes(true)) continue;
      tried.push(works);
      // What works from a standstill, or from against a wall, leaves all the time in the world.
      const isUnhurried = () => (isAtWall && works(last)) || (works(0) && works(1) && works(Math.min(4, last)));
      yield widthOf(best) < this.widest && isUnhurried() ? this.widest : widthOf(best);
    }
    const anyWorks = (at: number) => tried.some((works) => works(at));
    if (best && attempt.thorough && tried.length > 1) yield widthOf(widened(best, this.widest, anyWorks, [0, last]));
  }

  /** For each take-off, false if no jump gets to the destination, even with nothing in the way and a little to spare. */
  private rangeOf(takeOffs: readonly Observation[], direction: number, { to, floor }: Destination): boolean[] {
    if (typeof to === 'number' || floor === undefined) return takeOffs.map(() => true);
    const { arcs, profile, compiled } = this.checking.planning;
    const family = arcs.from({
      vy: profile.jump.speed + profile.jump.runBonus,
      held: true,
      sprinting: ((takeOffs[0]?.abilities ?? 0) & Can.sprint) !== 0,
      airJumps: 0,
      canDash: false,
      canGlide: false,
    });
    const highest = family.reduce((one, other) => (other.apex > one.apex ? other : one));
    const lead = SPARE + compiled.ticks.windUp * profile.tick * topSpeed(profile, true, true);
    return takeOffs.map(({ x, y, vx }) => {
      const gap = direction > 0 ? to.minX - x : x - to.maxX;
      return highest.distanceAt(highest.ticksToLand(floor - y - SPARE), vx * direction) + lead >= gap;
    });
  }

  private *scripts({ takeOff, destination, thorough }: Measurement, held: number): Generator<Script> {
    const { profile, planning } = this.checking;
    const { state, inputs } = takeOff;
    const [straight, along] = this.aims(takeOff, destination);
    const script = (buttonsAt: (tick: number) => number, aimAt?: Script['aimAt']): Script => ({
      aimAt,
      inputAt: (tick) => ({ buttons: buttonsAt(tick), aim: inputs[tick]?.aim ?? 0 }),
      leapsAtOnce: (buttonsAt(0) & Button.jump) !== 0,
    });
    const goOn: Script = { inputAt: () => ({ buttons: held, aim: 0 }), goesOn: true };
    const ownAt = (tick: number) => (inputs[tick]?.buttons ?? 0) & (PRESSES | Button.up | Button.down);
    const { windUp } = planning.compiled.ticks;
    const rise = windUp + Math.ceil(riseTimeOf(profile) / profile.tick / (1 + profile.drag / 3));
    const jumpFor = (ticks: number) => (tick: number) => held | (tick < ticks ? Button.jump : 0);
    const own = (tick: number) => held | ownAt(tick);
    const mayJump = (state.abilities & Can.jump) !== 0;
    const isJump = mayJump && (ownAt(0) & Button.jump) !== 0;
    // The planner's own jump is the lowest that works, which leaves the least to spare.
    yield isJump ? script(jumpFor(Infinity), straight) : goOn;
    yield script(own, straight);
    if (mayJump && !isJump) yield script(jumpFor(Infinity), straight);
    if (!thorough) return;
    yield script(own, along);
    if (isJump) yield goOn;
    yield script(own);
    if (!mayJump) return;
    yield script(jumpFor(Infinity));
    if (profile.jump.cut < 1 || profile.jump.heldGravityScale < 1 || profile.jump.holdTime > 0)
      for (const ticks of [rise >> 1, windUp + 1]) yield script(jumpFor(ticks), straight);
    const dashAt = (at: number, buttonsAt: (tick: number) => number) => (tick: number) =>
      tick === at - 1 ? buttonsAt(tick) & ~Button.dash : tick === at ? buttonsAt(tick) | Button.dash : buttonsAt(tick);
    const twice = (at: number) => (tick: number) => held | (tick === at - 1 ? 0 : Button.jump);
    for (const at of [rise, Math.round(1.6 * rise)]) {
      if (state.abilities & Can.airJump) yield script(twice(at), straight);
      if (state.abilities & Can.dash) yield script(dashAt(at, jumpFor(Infinity)), straight);
      if (state.abilities & Can.airJump && state.abilities & Can.dash)
        yield script(dashAt(at + rise, twice(at)), straight);
    }
  }
}
