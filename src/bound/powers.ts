import { bounceOf } from '../level/kinds.js';
import type { Point } from '../level/level.js';
import { Can } from '../sim/actor/compiled-profile.js';
import { crouchHeightOf, headStartOf } from '../sim/profile/profile.js';
import type { Model } from './model.js';
import { giftsOf, ruleOf } from './rules.js';
import { type SpeedLimits, speedLimitsOf } from './speed-limit.js';

/** What a body with some abilities can do at most. */
export interface Powers {
  readonly abilities: number;
  readonly speedLimits: SpeedLimits;
  /** The most that it moves sideways in a tick. */
  readonly stride: number;
  /** The most that it moves in a tick in any direction. */
  readonly step: number;
  /** 0 if it cannot jump. */
  readonly jumpSpeed: number;
  readonly fastestRise: number;
  /** How much lower its head can be. */
  readonly duck: number;
  readonly airJumps: number;
  readonly dashes: number;
  /** Seconds after leaving the ground in which a jump from the ground can still go off. */
  readonly grace: number;
}

/** A body that the ray finds ground under may still be rising this fast. */
export const RAY_RISE = 0.1;

/** `initial` is the speed on each axis of the state that is flooded from, where that is more than the usual. */
export function powersOf(model: Model, abilities: number, [initialSpeed, initialUpright]: Point): Powers {
  const { profile, compiled, ballistics, extent, level } = model;
  const { jump, tick } = profile;
  const speedLimits = speedLimitsOf(compiled, abilities, model.carried, initialSpeed);
  const jumps = (abilities & Can.jump) !== 0;
  const jumpSpeed = jumps ? jump.speed + jump.runBonus + headStartOf(profile) : 0;
  const { rise, sink, airJumps, dashes } = giftsOf(profile, abilities);
  let given = model.hasSlants && profile.ground.ray !== null ? speedLimits.fastest * compiled.floorTan : 0;
  for (const { collider } of model.obstacles) {
    if (collider.role !== 'sensor')
      given = Math.max(given, bounceOf(collider.thing, profile.spring.speed), collider.topSpeed);
    else if (collider.kind.isClimbed) given = Math.max(given, profile.climb.speed);
    else given = Math.max(given, ruleOf(collider.thing).bears?.(collider.thing)[1] ?? 0);
  }
  const fastestRise = Math.max(
    jump.additive ? jumpSpeed + given + RAY_RISE / compiled.floorCos : Math.max(jumpSpeed, given),
    initialUpright > 0 ? initialUpright + (jump.additive ? jumpSpeed : 0) : 0,
    rise + headStartOf(profile),
  );
  const highest = ballistics.heightFrom(fastestRise) + fastestRise * ballistics.holdTime;
  const depth = extent.top - Math.max(level.killY, extent.bottom) + (1 + airJumps) * highest;
  const loops = level.things.some((thing) => ruleOf(thing).leadsTo);
  const upright = Math.max(fastestRise, sink, ballistics.speedAfter(loops ? Infinity : Math.max(0, depth)));
  return {
    abilities,
    speedLimits,
    stride: speedLimits.fastest * tick,
    step: Math.min(compiled.longestStep, Math.hypot(speedLimits.fastest, upright) * tick),
    jumpSpeed,
    fastestRise,
    duck: abilities & Can.crouch ? profile.body.height - crouchHeightOf(profile) : 0,
    airJumps,
    dashes,
    grace: jumps ? (compiled.ticks.coyote + compiled.ticks.windUp) * tick : 0,
  };
}
