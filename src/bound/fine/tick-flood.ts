import { isTargetKind, type Thing } from '../../level/level.js';
import { topSpeed } from '../../sim/abilities/run.js';
import { Can } from '../../sim/actor/compiled-profile.js';
import { LEAVING } from '../../sim/actor/ground.js';
import { SKIN } from '../../sim/geometry/hull.js';
import { leastStepOf } from '../../sim/walk.js';
import type { Band } from '../bands.js';
import type { ConfigSpace } from '../config-space.js';
import type { Obstacle } from '../model.js';
import { type Area, areaOf, convexHullOf, grown, overlap, searchIn } from '../outline.js';
import { Reached } from '../reached.js';
import { CONTACT, type Zone } from '../zones.js';
import { afterGravity, type Flight, Flights, STOPPED, sequelsOf } from './flights.js';
import { between, moved, type Phase, phaseOver } from './phase.js';
import { Steering } from './steering.js';
import { outside, type Swarm, swarmOf } from './swarm.js';
import { Sweep } from './sweep.js';

/** More than rounding can add up to in a flight, and than the hair by which sensors are drawn smaller. */
const ROUNDING = 1e-5;
/** A run-up from beyond a floor's end is rounded up to one of these, so that the floor is left only a few times. */
const RUNS = [0.25, 0.5, 1, 1.5, 2, 3, 4, 6, 9];
/** The heights of the cover are rounded up to this, so that it has few. */
const COVER_GRAIN = 1 / 64;
/** Trying to join two swarms is this much of the work of moving a corner. */
const COMPARISON = 1 / 256;

/** The places from which bodies on one floor may seem to have run up. */
type RunUp = readonly [fromLeft: number, fromRight: number];

/** Moves swarms a tick at a time, as the controller does. It goes only where a flood of the bands has been. */
export class TickFlood {
  readonly reached: Reached;
  /** Corners of swarms moved through a tick. It is endless once a body does what is not followed. */
  spent = 0;
  private readonly space: ConfigSpace;
  private readonly onGround: Steering;
  private readonly inAir: Steering;
  private readonly stride: number;
  private readonly flights = new Flights();
  private readonly runUps = new Map<Zone, RunUp>();
  /** The floors, seams and ladders that are still to be left. */
  private readonly toLeave = new Set<Zone>();
  private readonly terrainNear: (area: Area) => Obstacle[];
  private readonly deadlyNear: (area: Area) => Area[];

  constructor(
    private readonly coarse: Reached,
    readonly budget: number,
  ) {
    this.space = coarse.space;
    const { model, powers, present, deadly, zones } = this.space;
    const { profile, level } = model;
    const sprints = (powers.abilities & Can.sprint) !== 0;
    const top = Math.max(topSpeed(profile, true, sprints), topSpeed(profile, false, sprints));
    this.onGround = new Steering(profile, true, top);
    this.inAir = new Steering(profile, false, top);
    this.stride = top * profile.tick;
    const terrain = present.filter(({ collider }) => collider.role !== 'sensor');
    this.terrainNear = searchIn(terrain, ({ outline }) => areaOf(outline));
    this.deadlyNear = searchIn(
      deadly.map((area) => grown(area, -ROUNDING)),
      (area) => area,
    );
    this.reached = new Reached(this.space, {});
    this.reached.mayDie = coarse.mayDie;
    // Harm and blows are felt within a tick too.
    for (const zone of zones) {
      if (zone.kind === 'sensor' && coarse.met[zone.id] && !isTargetKind((level.things[zone.thing] as Thing).kind))
        this.reached.meet(zone);
    }
  }

  /** Floods on from bodies that are put down at rest. */
  runFrom(area: Area): void {
    if (this.deadlyNear(area).length > 0) this.spent = Infinity;
    this.end(swarmIn(area, 0), STOPPED);
    while (this.spent <= this.budget) {
      const next = this.flights.take();
      this.spent += COMPARISON * (next?.[1].length ?? 0) ** 2;
      if (next) for (const one of next[1]) this.fly(one, next[0]);
      else if (this.toLeave.size === 0) return;
      else this.leaveAll();
    }
  }

  private leaveAll(): void {
    const zones = [...this.toLeave];
    this.toLeave.clear();
    for (const zone of zones) {
      if (this.spent > this.budget) return;
      if (zone.kind === 'ladder') this.leaveLadder(zone);
      else this.leaveFloor(zone);
    }
  }

  private fly({ phase, bottom, top }: Swarm, flight: Flight): void {
    const steered = swarmOf(this.inAir.steered(phase), bottom, top);
    for (const sequel of sequelsOf(this.space.model.profile, flight)) this.move(steered, sequel.vy, sequel);
    if (flight.late > 0) this.jump(steered);
  }

  private jump(steered: Swarm): void {
    const { model, powers } = this.space;
    if (!(powers.abilities & Can.jump)) return;
    const vy = afterGravity(model.profile, powers.jumpSpeed, model.profile.jump.heldGravityScale);
    this.move(steered, vy, { vy, isHeld: true, late: 0 });
  }

  /** Moves a swarm through a tick at an upward speed. What nothing stops goes on in `flight`. */
  private move(steered: Swarm, vy: number, flight: Flight): Swarm[] {
    const { profile, compiled } = this.space.model;
    const rise = vy * profile.tick;
    if (Math.hypot(this.stride, rise) > compiled.longestStep) this.spent = Infinity;
    const sweep = new Sweep(this.space, this.terrainNear, steered, rise);
    this.spent += steered.phase.length + sweep.stops.length;
    for (const pass of sweep.passes) {
      for (const zone of this.zonesIn(pass.band, pass)) {
        if (zone.kind === 'ceiling' ? vy <= 0 : vy > 0 || !isPerch(zone)) continue;
        const left = Math.max(pass.room[0], zone.left - this.stride);
        const phase = sweep.endingIn(left, Math.min(pass.room[1], zone.right + this.stride));
        if (zone.kind !== 'ceiling') this.land(zone, phase);
        else if (phase.length > 0) this.end(swarmOf(phase, zone.bottom, zone.top), STOPPED);
      }
    }
    const ends = sweep.ends();
    for (const swarm of ends) this.end(swarm, flight);
    return ends;
  }

  /** Ends a tick: those that live touch what is there, and fly on. */
  private end(swarm: Swarm, flight: Flight): void {
    const { reached } = this;
    for (const part of this.living(swarm)) {
      const { left, right } = part;
      for (const band of this.space.bands.between(part.bottom, part.top)) {
        const top = Math.min(band.top, Math.ceil(part.top / COVER_GRAIN) * COVER_GRAIN);
        reached.cover.add(band, left, right, top);
        reached.envelope.add(band, left, right, top);
        for (const zone of this.zonesIn(band, part)) {
          if (zone.kind === 'floor' && flight.vy <= LEAVING)
            this.land(zone, between(part.phase, zone.left, zone.right));
          if (zone.kind !== 'sensor' && zone.kind !== 'ladder') continue;
          if (this.coarse.met[zone.id] && reached.meet(zone) && zone.kind === 'ladder') this.toLeave.add(zone);
        }
      }
      this.flights.add(flight, part);
    }
  }

  private living(swarm: Swarm): Swarm[] {
    return this.deadlyNear(swarm).reduce((parts, area) => parts.flatMap((part) => outside(part, area)), [swarm]);
  }

  private zonesIn(band: Band, area: Area): Zone[] {
    const { bands } = this.space;
    const found: Zone[] = [];
    for (let column = bands.columnOf(area.left), last = bands.columnOf(area.right); column <= last; column++) {
      for (const zone of band.zones[column] ?? []) if (overlap(zone, area) && !found.includes(zone)) found.push(zone);
    }
    return found;
  }

  /** Bodies come down on a floor or a seam. It is left again whenever they bring more speed to it than it has had. */
  private land(zone: Zone, phase: Phase): void {
    if (zone.kind === 'floor' && !this.coarse.met[zone.id]) return;
    const { onGround } = this;
    const known = this.runUps.get(zone);
    let [fromLeft, fromRight] = known ?? [zone.left - onGround.roomFor(0), zone.right + onGround.roomFor(0)];
    for (const [x, speed] of phase) {
      const room = onGround.roomFor(Math.abs(speed));
      const from = x - Math.sign(speed) * room;
      if (speed > 0 && from < fromLeft - ROUNDING) fromLeft = zone.left - roundedUp(zone.left - from);
      if (speed < 0 && from > fromRight + ROUNDING) fromRight = zone.right + roundedUp(from - zone.right);
    }
    if (known && fromLeft === known[0] && fromRight === known[1]) return;
    this.runUps.set(zone, [fromLeft, fromRight]);
    this.reached.meet(zone);
    this.toLeave.add(zone);
  }

  /** Bodies at any speed are put on the floors in an area, but for those at one height. */
  private stepOnto(area: Area, speed: number, except = -Infinity): void {
    for (const band of this.space.bands.between(area.bottom, area.top)) {
      for (const zone of this.zonesIn(band, area))
        if (zone.kind === 'floor' && zone.bottom !== except) this.land(zone, phaseOver(zone.left, zone.right, speed));
    }
  }

  private leaveFloor(zone: Zone): void {
    const { onGround, stride, space } = this;
    const { profile, compiled } = space.model;
    const { left, right } = zone;
    const top = onGround.top;
    const runUp = this.runUps.get(zone) as RunUp;
    const flight = { ...STOPPED, late: compiled.ticks.coyote };
    // These were over it at some time in the last tick. One that only clips its corner is stopped anywhere in the skin.
    const passed = onGround.afterRun(
      convexHullOf([
        [left - stride, -top],
        [right, -top],
        [right + stride, top],
        [left, top],
      ]),
      ...runUp,
    );
    this.move(swarmOf(moved(passed, -profile.tick), zone.bottom, zone.top), 0, flight);
    if (zone.kind === 'seam') return;
    // The ground sets a body at one height, unless a ceiling is in the way.
    const rest = zone.bottom + SKIN;
    const isSqueezed = space.bands
      .between(zone.bottom, zone.top)
      .some((band) => this.zonesIn(band, zone).some(({ kind }) => kind === 'ceiling'));
    const feet = [isSqueezed ? zone.bottom : rest - ROUNDING, rest + ROUNDING] as const;
    const running = between(passed, left, right);
    if (zone.bounce > 0) this.end(swarmOf(running, ...feet), { ...STOPPED, vy: zone.bounce });
    const steered = swarmOf(onGround.steered(running), ...feet);
    this.jump(steered);
    // A floor that has just gone still serves to steer on, and for coyote time.
    const vy = -(profile.tick * profile.gravity) / (1 + profile.tick * profile.drag);
    this.move(steered, vy, { ...flight, vy });
    const across = grown(zone, stride + leastStepOf(profile.body), 0);
    const heights = {
      bottom: zone.bottom - stride * compiled.floorTan - CONTACT,
      top: zone.top + profile.ground.stepHeight + CONTACT,
    };
    this.stepOnto({ ...across, ...heights }, onGround.top, zone.bottom);
  }

  private leaveLadder(zone: Zone): void {
    const { climb, run, tick } = this.space.model.profile;
    const across = Math.min(climb.speed, run.speed);
    for (const held of this.living(swarmIn(zone, across))) {
      if (climb.jumpOff) this.jump(held);
      this.move(held, 0, STOPPED);
      this.move(held, -climb.speed, { ...STOPPED, vy: -climb.speed });
      // At the top, it is set down on the last rung.
      for (const swarm of this.move(held, climb.speed, STOPPED))
        this.stepOnto({ ...swarm, bottom: swarm.bottom - climb.speed * tick }, across);
    }
  }
}

/** Bodies anywhere in an area, at any sideways speed up to one. */
function swarmIn(area: Area, speed: number): Swarm {
  const { left, right, bottom, top } = grown(area, ROUNDING);
  return swarmOf(phaseOver(left, right, speed), bottom, top);
}

function roundedUp(run: number): number {
  return RUNS.find((one) => one >= run) ?? Infinity;
}

function isPerch({ kind }: Zone): boolean {
  return kind === 'floor' || kind === 'seam';
}
