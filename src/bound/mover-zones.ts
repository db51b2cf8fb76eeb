import { bounceOf } from '../level/kinds.js';
import { boundsOf } from '../level/places.js';
import { WALL_REACH } from '../sim/abilities/wall.js';
import { Can } from '../sim/actor/compiled-profile.js';
import { MOST_EASING } from '../sim/crush.js';
import type { BandedSpace } from './banded-space.js';
import { HAIR } from './bands.js';
import type { Obstacle } from './model.js';
import { type Area, grown } from './outline.js';
import { sweptAlong } from './sweeps.js';
import { CONTACT, type ZoneTraits } from './zones.js';

/** More than the slack with which the controller lists what a body may meet. */
const NEAR = 0.1;

interface MoverZone extends ZoneTraits {
  readonly kind: 'mover' | 'wake';
  readonly areas: readonly Area[];
}

/** Where a moving solid or ledge acts on a body, at any time. */
export function zonesOfMover({ model, powers }: BandedSpace, obstacle: Obstacle): MoverZone[] {
  const { collider, outline, areas } = obstacle;
  const { thing, topSpeed } = collider;
  const { profile, carried } = model;
  const { tick, solver } = profile;
  const travel = topSpeed * tick;
  const isSolid = collider.role === 'solid';
  const isSquare = outline.isBox && !thing.spin;
  const [, restY] = boundsOf(thing);
  const rises = !isSquare || thing.path?.points.some(([, y]) => Math.abs(y - restY) > HAIR);

  const margin = CONTACT + travel + (isSolid && powers.abilities & Can.wallJump ? WALL_REACH : 0);
  const top = { left: outline.minX, right: outline.maxX, bottom: outline.maxY, top: outline.maxY };
  const bounce = Math.max(bounceOf(thing, profile.spring.speed), rises ? topSpeed : 0);
  const speed = topSpeed + (isSolid ? MOST_EASING / tick : 0);
  const ridden = (isSolid || !isSquare ? areas : sweptAlong(thing, top)).map((swept) => {
    const area = grown(swept, margin, rises ? margin : CONTACT);
    return { ...area, top: area.top + (profile.ground.ray ?? 0) };
  });

  // A slanted face turns a mover's speed to any direction, and in a wedge each pass of the solver adds a push.
  const pushes = isSolid || rises ? solver.velocityIterations + solver.positionIterations : 0;
  const reach = NEAR + Math.min(model.compiled.longestStep, powers.step + (2 + pushes) * carried * tick);
  const stirred = areas.map((swept) => grown(swept, reach)).filter((area) => !isSquare || model.hasSlantIn(area));
  return [
    { kind: 'mover', areas: ridden, bounce, speed, isSolid },
    { kind: 'wake', areas: stirred, bounce: carried },
  ];
}
