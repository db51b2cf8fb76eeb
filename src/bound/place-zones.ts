import { bounceOf } from '../level/kinds.js';
import { FEEL_BELOW } from '../sim/abilities/ladder.js';
import { WALL_REACH } from '../sim/abilities/wall.js';
import { Can } from '../sim/actor/compiled-profile.js';
import { RESTING } from '../sim/actor/ground.js';
import { HAZARD_REACH, SKIN } from '../sim/geometry/hull.js';
import type { BandedSpace } from './banded-space.js';
import { type Band, HAIR } from './bands.js';
import { cornersUnder, gripsOn } from './edge-zones.js';
import { harms } from './hazards.js';
import type { Obstacle } from './model.js';
import { zonesOfMover } from './mover-zones.js';
import { type Area, chordAt, type Face, faceBetween, grown, isSlanted } from './outline.js';
import { ruleOf } from './rules.js';
import { gapsBetween, joined, partsWithin, type Stretch } from './stretches.js';
import { CONTACT, createZone, OVERHANG, type Zone, type ZoneKind, type ZoneTraits } from './zones.js';

/** A body beside a wall does not touch what is flush with that wall. */
const FLUSH = 1e-6;

class ZonePlacer {
  readonly zones: Zone[] = [];
  /** Level ground by its height, to be joined into spans. */
  private readonly floors = new Map<number, Stretch[]>();
  private readonly ray: number;

  constructor(private readonly space: BandedSpace) {
    this.ray = space.model.profile.ground.ray ?? 0;
    for (const obstacle of space.present) {
      if (obstacle.collider.kind.isMedium) this.placeMedium(obstacle);
      if (obstacle.collider.role === 'sensor') this.placeSensor(obstacle);
      else if (obstacle.collider.moves)
        for (const zone of zonesOfMover(space, obstacle)) this.addInParts(zone.kind, zone.areas, zone);
      else this.placeStill(obstacle);
    }
    for (const [height, stretches] of this.floors) this.placeFloors(height, stretches, 0);
  }

  private add(kind: ZoneKind, area: Area, bands: readonly Band[], traits: ZoneTraits = {}): void {
    const zone = createZone(this.zones.length, kind, area, traits);
    this.zones.push(zone);
    for (const band of bands) this.space.bands.addZone(band, zone);
  }

  /** One zone for each open stretch of each band, so that meeting one part says nothing of what a wall cuts off. */
  private addInParts(kind: ZoneKind, areas: readonly Area[], traits: ZoneTraits = {}): void {
    const byBand = new Map<Band, Area[]>();
    for (const area of areas) {
      for (const band of this.space.bands.between(area.bottom, area.top)) {
        if (!byBand.get(band)?.push(area)) byBand.set(band, [area]);
      }
    }
    for (const [band, parts] of byBand) {
      const bottom = Math.max(band.bottom, Math.min(...parts.map((part) => part.bottom)));
      const top = Math.min(band.top, Math.max(...parts.map((part) => part.top)));
      const spans = joined(parts.map(({ left, right }): Stretch => [left, right]));
      for (let at = 0; at < spans.length; at += 2) {
        for (const [left, right] of partsWithin(band.open, spans[at] as number, spans[at + 1] as number)) {
          this.add(kind, { left, right, bottom, top }, [band], traits);
        }
      }
    }
  }

  private placeSensor({ collider, outline, areas }: Obstacle): void {
    const { bands, powers, model } = this.space;
    const { thing, thingIndex } = collider;
    for (const area of areas) {
      // What is closed because it kills must still be found to kill.
      const felt = harms(thing)
        ? grown(area, HAZARD_REACH + 0.001, HAZARD_REACH + 0.001 + model.ballistics.sag)
        : grown(area, -FLUSH);
      if (outline.isBox || collider.moves || harms(thing)) {
        this.add('sensor', felt, bands.between(felt.bottom, felt.top), { thing: thingIndex });
      } else {
        for (const [band, { bottom, top }] of bands.partsOf(area)) {
          const xs = [bottom, top, ...outline.ys.filter((y) => y > bottom && y < top)].flatMap((y) =>
            chordAt(outline, y),
          );
          this.add('sensor', { left: Math.min(...xs), right: Math.max(...xs), bottom, top }, [band], {
            thing: thingIndex,
          });
        }
      }
    }
    if (!collider.kind.isClimbed || !(powers.abilities & Can.climb)) return;
    this.addInParts(
      'ladder',
      areas.map((area) => grown({ ...area, top: area.top + FEEL_BELOW }, -FLUSH)),
    );
  }

  private placeStill(obstacle: Obstacle): void {
    const { abilities, duck } = this.space.powers;
    for (const face of obstacle.faces) {
      this.placeFace(obstacle, face);
      // A crouched head meets an underside later.
      if (duck > 0 && face.normalY < 0)
        this.placeFace(obstacle, { ...face, bottom: face.bottom + duck, top: face.top + duck });
    }
    if (abilities & Can.ledgeGrab) this.addInParts('grip', gripsOn(this.space, obstacle));
    if (this.space.model.profile.jump.cornerCorrection > 0)
      for (const corner of cornersUnder(this.space, obstacle)) this.addInParts('corner', [corner]);
  }

  /** Water and wind can hold up, slow or carry a body anywhere in them, as a mover can wherever it goes. */
  private placeMedium({ collider: { thing }, areas }: Obstacle): void {
    const { profile, compiled } = this.space.model;
    const [speed, bounce] = ruleOf(thing).bears?.(thing) ?? [0, 0];
    // A body that crouches has its middle lower, so the centre of one that stands is higher.
    const above = bounce * profile.tick + this.space.powers.duck;
    const middles = areas
      .map((area) => grown(area, CONTACT - compiled.hull.maxX, CONTACT - compiled.hull.maxY))
      .map((area) => ({ ...area, top: area.top + above }));
    this.addInParts('mover', middles, { speed, bounce });
  }

  private placeFace({ collider }: Obstacle, face: Face): void {
    const { model, powers } = this.space;
    const { profile, compiled } = model;
    const bounce = bounceOf(collider.thing, profile.spring.speed);
    if (face.normalX === 0 && face.normalY > 0) {
      const stretch: Stretch = [face.left - OVERHANG, face.right + OVERHANG];
      const height = Math.round(face.top * 2 ** 30) / 2 ** 30;
      if (bounce > 0) this.placeFloors(height, [stretch], bounce);
      else if (!this.floors.get(height)?.push(stretch)) this.floors.set(height, [stretch]);
      return;
    }
    if (collider.role === 'ledge' && face.normalY <= 0) return;
    if (face.normalX === 0) this.placeCeiling(face);
    else if (isSlanted(face)) this.placeSlant(face, face.normalY >= compiled.floorCos, bounce);
    if (Math.abs(face.normalY) < 0.2 && !collider.isEdge && powers.abilities & Can.wallJump) this.placeWall(face);
  }

  /** Whether an open stretch lies along a face. One that only a margin opens is at a seam, where nothing can stand. */
  private isExposed([from, to]: Stretch, left: number, right: number): boolean {
    return from < right - HAIR && to > left + HAIR;
  }

  private placeCeiling(face: Face): void {
    const bottom = face.bottom - CONTACT;
    for (const band of this.space.bands.between(bottom, face.top)) {
      for (const [left, right] of partsWithin(band.open, face.left - CONTACT, face.right + CONTACT)) {
        this.add('ceiling', { left, right, bottom, top: face.top }, [band]);
      }
    }
  }

  private placeWall(face: Face): void {
    const reach = CONTACT + WALL_REACH;
    for (const band of this.space.bands.between(face.bottom, face.top)) {
      const part = faceBetween(face, band.bottom, band.top);
      for (const [left, right] of partsWithin(band.open, part.left - reach, part.right + reach)) {
        this.add('wall', { left, right, bottom: part.bottom, top: part.top + RESTING }, [band]);
      }
    }
  }

  private placeSlant(face: Face, isGentle: boolean, bounce: number): void {
    const { bands } = this.space;
    for (const band of bands.between(face.bottom, face.top)) {
      const part = faceBetween(face, band.bottom, band.top);
      for (const [left, right] of partsWithin(band.open, part.left - CONTACT, part.right + CONTACT)) {
        const isGround = isGentle && this.isExposed([left, right], part.left, part.right);
        const bottom = isGround ? part.bottom : part.bottom - CONTACT;
        const top = part.top + (isGround ? SKIN / face.normalY + RESTING + this.ray : CONTACT);
        this.add(isGround ? 'slope' : 'slant', { left, right, bottom, top }, bands.between(bottom, top), { bounce });
      }
    }
  }

  private placeFloors(bottom: number, stretches: Stretch[], bounce: number): void {
    const top = bottom + SKIN + RESTING + this.ray;
    const bands = this.space.bands.between(bottom, top);
    if (!bands[0]) return;
    // A bounce or a jump comes too late for a body whose tick ends in a hazard.
    const killing = this.space.deadly.filter((area) => area.bottom < bottom && area.top > top);
    const safe = gapsBetween(joined(killing.map((area): Stretch => [area.left, area.right])));
    const spans = joined(stretches);
    for (let at = 0; at < spans.length; at += 2) {
      const [from, to] = [spans[at] as number, spans[at + 1] as number];
      const parts = partsWithin(bands[0].open, from, to)
        .filter((open) => this.isExposed(open, from + OVERHANG, to - OVERHANG))
        .flatMap((open) => partsWithin(safe, ...open));
      for (const [left, right] of parts) this.add('floor', { left, right, bottom, top }, bands, { bounce });
      for (const x of [from, to]) {
        if (parts.some((part) => part.includes(x))) continue;
        this.addInParts('seam', [{ left: x - CONTACT, right: x + CONTACT, bottom, top: bottom + CONTACT }]);
      }
    }
  }
}

export function placeZones(space: BandedSpace): Zone[] {
  return new ZonePlacer(space).zones;
}
