import { Button } from '../game/input.js';
import { isTargetKind, type Point, type Thing, type ThingKind } from '../level/level.js';
import { changed, withKey, withSignals, withSpent } from '../level/level-state.js';
import { breakAbove, bumps } from './abilities/blows.js';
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
    if (collider.kind.harms && crossed(character, collider)) hurt(character, collider.thing, collider.thingIndex);
  }
}

type Effect = (character: Character, thing: Thing, index: number) => void;

/** What each kind does to an actor that interacts, in the ticks in which the kind `acts`. */
const EFFECTS: Readonly<Partial<Record<ThingKind, Effect>>> = {
  checkpoint(character, _, index) {
    if (index <= character.state.checkpoint) return;
    character.state.checkpoint = index;
    character.emitAbout('checkpoint', index);
  },
  key(character, { lock = '' }, index) {
    const { geometry } = character;
    if (geometry.state.unlocked.includes(lock)) return;
    geometry.state = withKey(geometry.state, lock);
    character.emitAbout('key', index);
  },
  pickup(character, { grants }, index) {
    const { state, profile } = character;
    if (!grants || state.abilities & Can[grants] || profile.without.includes(grants)) return;
    state.abilities |= Can[grants];
    character.emitAbout('pickup', index);
  },
  collectible(character, _, index) {
    const { geometry, context } = character;
    if (context.options.keepCollectibles || geometry.state.collected.includes(index)) return;
    geometry.state = changed(geometry.state, { collected: [...geometry.state.collected, index] });
    character.emitAbout('collect', index);
  },
  switch(character, { once, signals = [] }, index) {
    const { geometry } = character;
    if (once && geometry.state.spent.includes(index)) return;
    if (once) geometry.state = withSpent(geometry.state, index);
    geometry.state = withSignals(geometry.state, geometry.level, signals, geometry.tick);
    character.emitAbout('switch', index);
  },
};

function teleport(character: Character, to: Point, thingIndex: number): void {
  const { state, standing: compiled } = character;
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
      geometry.state = changed(withSpent(geometry.state, thingIndex), {
        waiting: [...geometry.state.waiting, thingIndex],
      });
      character.emitAbout('strike', thingIndex);
    } else if (thing.crumble && (collider.role === 'solid' || state.support === collider.id)) {
      if (geometry.state.crumbling.some((entry) => entry.thing === thingIndex)) continue;
      const goneAt = geometry.tick + geometry.ticksIn(thing.crumble.after);
      const backAt = thing.crumble.back === undefined ? null : goneAt + geometry.ticksIn(thing.crumble.back);
      geometry.state = changed(geometry.state, {
        crumbling: [...geometry.state.crumbling, { thing: thingIndex, goneAt, backAt }],
      });
      character.emitAbout('crumble', thingIndex);
    }
  }
}

/** Acts on everything that the body overlaps. Harm comes first: only the living reach a target. */
export function touchThings(character: Character): void {
  const { state, compiled } = character;
  const { sensors } = compiled.surroundings;
  if (!compiled.surroundings.isFixed) {
    touchTerrain(character);
    if (character.isRising) breakAbove(character);
  }
  feelHarm(character);
  if (state.dead > 0) return;

  let inside = NOTHING;
  let teleporter: Collider | undefined;
  for (let i = 0; i < sensors.length; i++) {
    const collider = sensors[i] as Collider;
    const { thing, thingIndex, kind } = collider;
    if (!kind.acts || !isWithin(compiled.hull, state.x, state.y, collider, 0)) continue;
    if (thing.struck && !bumps(character, collider)) continue;
    if (isTargetKind(thing.kind)) {
      character.touch(thingIndex);
      character.context.onTarget?.(thingIndex, character);
    }
    if (thing.kind === 'teleporter' && thing.forced === false) {
      if (!(character.pressed & Button.up)) continue;
    } else if (kind.acts === 'onEntry') {
      if (inside.includes(thingIndex)) continue;
      inside = [...inside, thingIndex];
      if (state.inside.includes(thingIndex)) continue;
    }
    if (thing.kind === 'teleporter') teleporter ??= collider;
    else if (thing.kind === 'goal') character.emitAbout('goal', thingIndex);
    else if (character.interacts) EFFECTS[thing.kind]?.(character, thing, thingIndex);
  }
  state.inside = inside;
  if (teleporter?.thing.to) teleport(character, teleporter.thing.to, teleporter.thingIndex);
}
