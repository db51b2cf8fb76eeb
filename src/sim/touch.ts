import { Button } from '../game/input.js';
import { isTargetKind, type Point } from '../level/level.js';
import { withKey, withSignals, withSpent } from '../level/level-state.js';
import type { Character } from './actor/character.js';
import { Can } from './actor/compiled-profile.js';
import { HAZARD_REACH, SKIN } from './geometry/hull.js';
import { isWithin } from './geometry/queries.js';
import { findRoom, hurt, relocate } from './life.js';
import type { Collider } from './things/collider.js';

const NOTHING: readonly number[] = [];
/** Terrain this near the hull has been touched. */
const TOUCHING = SKIN + 0.005;

/** Whether the body met a harmful collider, looking along its way where it went far enough to skip over one. */
function crossed(character: Character, collider: Collider): boolean {
  const { state, fromX, fromY } = character;
  const { hull } = character.compiled;
  const steps = Math.ceil(Math.max(Math.abs(state.x - fromX) / hull.maxX, Math.abs(state.y - fromY) / hull.maxY) / 2);
  for (let step = 1; step < steps; step++) {
    const share = step / steps;
    if (isWithin(hull, fromX + (state.x - fromX) * share, fromY + (state.y - fromY) * share, collider, HAZARD_REACH))
      return true;
  }
  return isWithin(hull, state.x, state.y, collider, HAZARD_REACH);
}

function feelHarm(character: Character): void {
  const { sensors } = character.compiled.surroundings;
  for (let i = 0; i < sensors.length && character.state.dead === 0; i++) {
    const collider = sensors[i] as Collider;
    const { kind } = collider.thing;
    if ((kind === 'hazard' || kind === 'enemy') && crossed(character, collider))
      hurt(character, collider.thing, collider.thingIndex);
  }
}

function take(character: Character, { thing, thingIndex }: Collider): void {
  const { state, geometry, profile } = character;
  const before = geometry.state;
  if (thing.kind === 'checkpoint' && thingIndex > state.checkpoint) {
    state.checkpoint = thingIndex;
    character.emitAbout('checkpoint', thingIndex);
  } else if (thing.kind === 'key') {
    geometry.state = withKey(before, thing.lock ?? '');
    if (geometry.state !== before) character.emitAbout('key', thingIndex);
  } else if (thing.kind === 'pickup' && thing.grants) {
    if (state.abilities & Can[thing.grants] || profile.without.includes(thing.grants)) return;
    state.abilities |= Can[thing.grants];
    character.emitAbout('pickup', thingIndex);
  } else if (thing.kind === 'collectible' && !character.context.options.keepCollectibles) {
    if (before.collected.includes(thingIndex)) return;
    geometry.state = { ...before, collected: [...before.collected, thingIndex] };
    character.emitAbout('collect', thingIndex);
  }
}

function pressSwitch(character: Character, { thing, thingIndex }: Collider): void {
  const { geometry } = character;
  if (thing.once && geometry.state.spent.includes(thingIndex)) return;
  if (thing.once) geometry.state = withSpent(geometry.state, thingIndex);
  geometry.state = withSignals(geometry.state, geometry.level, thing.signals ?? [], geometry.tick);
  character.emitAbout('switch', thingIndex);
}

function teleport(character: Character, to: Point, thingIndex: number): void {
  const { state, compiled } = character;
  const room = findRoom(character, to);
  if (!room) return;
  character.emitAbout('teleport', thingIndex);
  relocate(character, room);
  // Arriving in another teleporter is not entering it.
  state.inside = compiled.surroundings.sensors
    .filter(
      (collider) => collider.thing.kind === 'teleporter' && isWithin(compiled.hull, state.x, state.y, collider, 0),
    )
    .map((collider) => collider.thingIndex);
  // Its speed could take it out of a hazard before the next tick ends.
  feelHarm(character);
}

/** Starts crumbling things going, and reveals hidden blocks that the head has struck. */
function touchTerrain(character: Character): void {
  const { state, geometry, compiled } = character;
  for (const collider of compiled.surroundings.terrain) {
    if (collider.isFixed || !isWithin(compiled.hull, state.x, state.y, collider, TOUCHING)) continue;
    const { thing, thingIndex } = collider;
    if (geometry.isUnstruck(collider)) {
      if (!character.collided || state.y + compiled.hull.maxY > collider.minY || state.y <= character.fromY) continue;
      if (
        Math.abs(state.x - (collider.minX + collider.maxX) / 2) >
        (collider.maxX - collider.minX) / 2 + compiled.hull.maxX
      )
        continue;
      // Another actor may be in its place.
      geometry.state = { ...withSpent(geometry.state, thingIndex), waiting: [...geometry.state.waiting, thingIndex] };
      character.emitAbout('strike', thingIndex);
    } else if (thing.crumble && (collider.role === 'solid' || state.support === collider.id)) {
      if (geometry.state.crumbling.some((entry) => entry.thing === thingIndex)) continue;
      const goneAt = geometry.tick + geometry.ticksIn(thing.crumble.after);
      const backAt = thing.crumble.back === undefined ? null : goneAt + geometry.ticksIn(thing.crumble.back);
      geometry.state = {
        ...geometry.state,
        crumbling: [...geometry.state.crumbling, { thing: thingIndex, goneAt, backAt }],
      };
      character.emitAbout('crumble', thingIndex);
    }
  }
}

/** Acts on everything that the body overlaps. Harm comes first: only the living reach a target. */
export function touchThings(character: Character): void {
  const { state, compiled } = character;
  const { sensors } = compiled.surroundings;
  if (!compiled.surroundings.isFixed) touchTerrain(character);
  feelHarm(character);
  if (state.dead > 0) return;

  let inside = NOTHING;
  let teleporter: Collider | undefined;
  for (let i = 0; i < sensors.length; i++) {
    const collider = sensors[i] as Collider;
    if (!isWithin(compiled.hull, state.x, state.y, collider, 0)) continue;
    const { kind, forced } = collider.thing;
    if (kind === 'teleporter' && forced === false) {
      if (character.pressed & Button.up) teleporter ??= collider;
      continue;
    }
    if (isTargetKind(kind)) {
      character.context.onTarget?.(collider.thingIndex, character);
      if (character.interacts) take(character, collider);
    }
    if ((kind !== 'switch' && kind !== 'teleporter' && kind !== 'goal') || inside.includes(collider.thingIndex))
      continue;
    inside = [...inside, collider.thingIndex];
    if (state.inside.includes(collider.thingIndex)) continue;
    if (kind === 'teleporter') teleporter ??= collider;
    else if (kind === 'goal') character.emitAbout('goal', collider.thingIndex);
    else if (character.interacts) pressSwitch(character, collider);
  }
  state.inside = inside;
  if (teleporter?.thing.to) teleport(character, teleporter.thing.to, teleporter.thingIndex);
}
