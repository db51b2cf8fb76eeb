import { ABILITIES, type Ability } from '../../level/level.js';
import type { Convex } from '../geometry/convex.js';
import { hullOf } from '../geometry/hull.js';
import { cosDegrees, sinDegrees } from '../geometry/trig.js';
import { changeProfile, crouchHeightOf, hasAbility, type Profile } from '../profile/profile.js';
import { longestStepOf } from '../profile/speeds.js';
import type { LevelGeometry } from '../things/level-geometry.js';
import { Surroundings } from '../things/surroundings.js';
import type { Solver } from './solver.js';

/** The abilities as bits of `ActorState.abilities`. */
export const Can = Object.fromEntries(ABILITIES.map((ability, i) => [ability, 1 << i])) as Readonly<
  Record<Ability, number>
>;

export function abilitiesOf(profile: Profile): number {
  return ABILITIES.reduce((bits, ability) => (hasAbility(profile, ability) ? bits | Can[ability] : bits), 0);
}

function timersOf({ jump, sprint, dash, wallJump, grapple, health }: Profile, geometry: LevelGeometry) {
  return {
    windUp: geometry.ticksIn(jump.windUp),
    jumpHold: geometry.ticksIn(jump.holdTime),
    coyote: geometry.ticksIn(jump.coyoteTime),
    jumpBuffer: geometry.ticksIn(jump.buffer),
    sprintGrace: geometry.ticksIn(sprint.grace),
    dash: geometry.ticksIn(dash.time),
    dashRecovery: geometry.ticksIn(dash.recovery),
    dashCooldown: geometry.ticksIn(dash.cooldown),
    steerLock: geometry.ticksIn(wallJump.lockTime),
    charge: geometry.ticksIn(grapple.chargeTime),
    grappleCooldown: geometry.ticksIn(grapple.cooldown),
    safe: geometry.ticksIn(health.safeTime),
    respawn: Math.max(1, geometry.ticksIn(health.respawnTime)),
  } as const;
}

/** A profile made ready for one world. Actors with the same profile share it. */
export class CompiledProfile {
  readonly hull: Convex;
  readonly halfHeight: number;
  /** The profile's times, in ticks. */
  readonly ticks: Readonly<ReturnType<typeof timersOf>>;
  /** Ground is what has a normal at least this upright. */
  readonly floorCos: number;
  readonly floorTan: number;
  /** The cap on one tick's travel. */
  readonly longestStep: number;
  readonly surroundings: Surroundings;
  /** Made by `solverOf`, so that what only reads a profile needs no planck. */
  solver: Solver | undefined = undefined;
  private low: CompiledProfile | undefined;

  constructor(
    readonly profile: Profile,
    private readonly geometry: LevelGeometry,
  ) {
    this.hull = hullOf(profile.body);
    this.halfHeight = profile.body.height / 2;
    this.ticks = timersOf(profile, geometry);
    this.floorCos = cosDegrees(profile.ground.maxAngle) - 1e-9;
    this.floorTan = sinDegrees(profile.ground.maxAngle) / this.floorCos;
    this.longestStep = longestStepOf(profile);
    this.surroundings = new Surroundings(geometry, this.hull, this.longestStep);
  }

  /** The same for the crouched body. */
  get crouched(): CompiledProfile {
    const { profile, geometry } = this;
    this.low ??= new CompiledProfile(changeProfile(profile, { body: { height: crouchHeightOf(profile) } }), geometry);
    return this.low;
  }
}
