import type { ThingKind } from '../../level/level.js';
import { Can } from '../../sim/actor/compiled-profile.js';
import { laterFiguresOf } from '../../sim/profile/fingerprinted.js';
import type { ConfigSpace } from '../config-space.js';

// These lists name what is followed, so a new mechanic is left to the flood of bands until it is added here.
const TERRAIN: readonly ThingKind[] = ['solid', 'oneWay', 'door', 'spring', 'enemy', 'ladder'];
const SENSORS: readonly ThingKind[] = ['hazard', 'goal', 'collectible', 'checkpoint', 'key', 'pickup', 'switch'];
const ABILITIES = Can.jump | Can.climb | Can.drop | Can.sprint | Can.attack;
const LATER_FIGURES = ['attack.enabled', 'attack.reach', 'run.drag', 'run.airDrag', 'jump.fullFirstTick'];

/** Whether the body is a smooth box that only runs, jumps and climbs, among boxes that stand still. */
export function isPlain({ model, powers, present }: ConfigSpace): boolean {
  const { profile, compiled, geometry } = model;
  const { body, ground, jump } = profile;
  return (
    compiled.hull.isBox &&
    body.friction === 0 &&
    ground.ray === null &&
    !jump.additive &&
    jump.windUp + jump.runBonus === 0 &&
    (powers.abilities & ~ABILITIES) === 0 &&
    laterFiguresOf(profile).every((key) => LATER_FIGURES.includes(key)) &&
    geometry.crates.length === 0 &&
    present.every(({ collider: { thing, role, moves, isBox } }) =>
      role === 'sensor' && SENSORS.includes(thing.kind)
        ? true
        : TERRAIN.includes(thing.kind) && isBox && !moves && (thing.traction ?? 1) <= 1,
    )
  );
}
