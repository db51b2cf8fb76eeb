import { Box, DistanceJoint, World as Planck, Polygon, RopeJoint } from 'planck';
import { describe, expect, it } from 'vitest';
import type { Thing } from '../../src/level/level.js';
import { type Motion, Solver } from '../../src/sim/actor/solver.js';
import { solverOf } from '../../src/sim/move-body.js';
import { PROFILES } from '../../src/sim/profile/built-in.js';
import { changeProfile, type Profile } from '../../src/sim/profile/profile.js';
import { DEFAULT_FRICTION } from '../../src/sim/things/collider.js';
import { World } from '../../src/sim/world.js';
import { FLOOR, levelOf, polygon, shuttle, solid } from '../support/sim-scene.js';

/** In tiles, at every tick of two seconds: the skin of a body. Unpatched planck warm-starts, and ours does not. */
const TOLERANCE = 0.02;
const TICKS = 120;
const { basic, archer } = PROFILES;

interface Case {
  readonly things: readonly Thing[];
  readonly from: Motion;
  /** The length of a rope from (0, 10). */
  readonly rope?: number;
}

const CASES: Record<string, Case> = {
  'a throw that lands and slides': { things: [FLOOR], from: { x: 0, y: 3, vx: 5, vy: 8 } },
  'a fast throw at a thin wall': { things: [FLOOR, solid([6, 0, 0.05, 30])], from: { x: 0, y: 3, vx: 50, vy: 0 } },
  'a bump on a ceiling': { things: [FLOOR, solid([-20, 5, 40, 1])], from: { x: 0, y: 2, vx: 2, vy: 25 } },
  'a slide down a slope': { things: [polygon([-60, 0], [60, 0], [-60, 60])], from: { x: 0, y: 32, vx: 0, vy: 0 } },
  'a ride on a lift': { things: [solid([-3, 0, 6, 1], shuttle(2, [0, 20]))], from: { x: 0, y: 2.2, vx: 0, vy: 0 } },
  'a swing': { things: [], from: { x: 3, y: 6, vx: 0, vy: 0 }, rope: 5 },
};

/** The same bodies in a planck world that nothing has been done to. */
function unpatched(world: World, profile: Profile, { from, rope }: Case): () => { x: number; y: number } {
  const planck = new Planck({ gravity: { x: 0, y: -profile.gravity }, allowSleep: false });
  for (const collider of world.geometry.colliders) {
    world.geometry.bringUpToDate(collider, 0);
    const body = planck.createKinematicBody({ linearVelocity: { x: collider.vx, y: collider.vy } });
    const corners = collider.restCorners.map(([x, y]) => ({ x, y }));
    body.createFixture(new Polygon(corners), { friction: DEFAULT_FRICTION });
  }
  const { hull } = world.player.compiled;
  const body = planck.createDynamicBody({
    position: from,
    linearVelocity: { x: from.vx, y: from.vy },
    linearDamping: profile.drag,
    fixedRotation: true,
  });
  body.createFixture(new Box(hull.maxX, hull.maxY), { friction: profile.body.friction });
  if (rope) {
    const origin = { x: 0, y: 0 };
    const ends = { bodyA: planck.createBody({ x: 0, y: 10 }), bodyB: body, localAnchorA: origin, localAnchorB: origin };
    const isSlack = profile.grapple.rope === 'slack';
    planck.createJoint(
      isSlack ? new RopeJoint({ ...ends, maxLength: rope }) : new DistanceJoint({ ...ends, length: rope }),
    );
  }
  return () => {
    planck.step(profile.tick, profile.solver.velocityIterations, profile.solver.positionIterations);
    return body.getPosition();
  };
}

// Our walls have no friction by design, so the body that has some meets none.
describe.each([basic, changeProfile(archer, { body: { friction: 0 } }), PROFILES['archer-rod']])('$name', (profile) => {
  const cases = Object.entries(CASES).filter(([name]) => profile.body.friction === 0 || !name.includes('wall'));
  it.each(cases)(`is within ${TOLERANCE} of unpatched planck in %s`, (_, scene) => {
    const world = new World(levelOf(scene.things, [50, 50]), profile);
    const { geometry, player } = world;
    const stepTheirs = unpatched(world, profile, scene);
    const ours = { ...scene.from };
    const tether = scene.rope ? { x: 0, y: 10, vx: 0, vy: 0, length: scene.rope } : null;
    let worst = 0;
    for (let tick = 0; tick < TICKS; tick++) {
      for (const collider of geometry.colliders) geometry.bringUpToDate(collider, tick);
      solverOf(player).step(ours, { gravityScale: 1, drag: profile.drag, tether }, geometry.colliders);
      const theirs = stepTheirs();
      worst = Math.max(worst, Math.hypot(ours.x - theirs.x, ours.y - theirs.y));
    }
    expect(Math.hypot(ours.x - scene.from.x, ours.y - scene.from.y)).toBeGreaterThan(0.5);
    expect(worst).toBeLessThan(TOLERANCE);
  });
});

it.each(['findNewContacts', 'preSolve', 'createContact', 'destroyContact'])('refuses a planck with no %s', (hook) => {
  const { hull, floorCos } = new World(levelOf([FLOOR]), basic).player.compiled;
  const kept = Reflect.get(Planck.prototype, hook);
  Reflect.deleteProperty(Planck.prototype, hook);
  try {
    expect(() => new Solver(basic, hull, basic.tick, floorCos, 2)).toThrow(`This planck has no ${hook}`);
  } finally {
    Reflect.set(Planck.prototype, hook, kept);
  }
});
