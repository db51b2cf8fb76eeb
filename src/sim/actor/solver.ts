import {
  type Body,
  type Contact,
  DistanceJoint,
  type Fixture,
  Polygon,
  RopeJoint,
  Settings,
  Vec2,
  World,
} from 'planck';
import type { Convex } from '../geometry/convex.js';
import { face, IMPACT_GAP, onlyGrazes, separation } from '../geometry/queries.js';
import type { Profile } from '../profile/profile.js';
import type { Collider } from '../things/collider.js';

/** A body's centre and velocity. A step changes them in place. */
export interface Motion {
  x: number;
  y: number;
  vx: number;
  vy: number;
}

/** The point that a rope turns about, and the length of rope from there. */
export interface Tether extends Readonly<Motion> {
  readonly length: number;
}

/** What acts on a body in one step, besides the terrain. */
export interface Forces {
  gravityScale: number;
  drag: number;
  tether: Tether | null;
}

/** The parts of planck 1.4.2 that its types leave out. This file alone uses them; the version is pinned for it. */
interface WorldInternals {
  m_broadPhase: object;
  m_continuousPhysics: boolean;
  findNewContacts(): void;
  preSolve(contact: Contact): void;
  createContact(a: { fixture: Fixture; childIndex: 0 }, b: { fixture: Fixture; childIndex: 0 }): void;
  destroyContact(contact: Contact): void;
}

interface PolygonInternals {
  m_vertices: { x: number; y: number }[];
  m_normals: { x: number; y: number }[];
  m_count: number;
}

const WORLD_PARTS = [
  'm_broadPhase',
  'm_continuousPhysics',
  'findNewContacts',
  'preSolve',
  'createContact',
  'destroyContact',
];
const POLYGON_PARTS = ['m_vertices', 'm_normals', 'm_count'];

/** Gives an object of planck's as the private parts that it must have. Without one, replacing it would do nothing. */
function partsOf<Parts>(owner: object, names: readonly string[]): Parts {
  const missing = names.find((name) => !(name in owner));
  if (missing) throw new Error(`This planck has no ${missing}, which Foothold relies on. Install planck 1.4.2.`);
  return owner as Parts;
}

const NO_BROAD_PHASE = { createProxy: () => 0, destroyProxy() {}, moveProxy() {}, testOverlap: () => true };
const ORIGIN = { x: 0, y: 0 };

function copyCorners(from: Convex, to: Polygon): Polygon {
  const polygon = partsOf<PolygonInternals>(to, POLYGON_PARTS);
  polygon.m_count = from.xs.length;
  for (let i = 0; i < from.xs.length; i++) {
    polygon.m_vertices[i] = new Vec2(from.xs[i] as number, from.ys[i] as number);
    polygon.m_normals[i] = new Vec2(from.normalXs[i] as number, from.normalYs[i] as number);
  }
  return to;
}

/** With no broad phase, planck need not work out a fixture's bounds at every move. */
function withoutBounds(fixture: Fixture): Fixture {
  partsOf<{ m_proxyCount: number }>(fixture, ['m_proxyCount']).m_proxyCount = 0;
  return fixture;
}

/**
 * The planck world in which bodies of one profile are stepped.
 *
 * planck's own broad phase remembers where a body has been, and that decides the order of its contacts and so the
 * last bits of the result. Here the caller names the colliders, and contacts are made in that order with no warm
 * starting, so a step depends on its arguments alone. That is what makes a restored snapshot exact.
 */
export class Solver {
  private readonly world: World;
  private readonly internals: WorldInternals;
  private readonly ground: Body;
  private readonly body: Body;
  private readonly fixture: Fixture;
  private readonly stillFixtures = new Map<Collider, Fixture>();
  private colliders: readonly Collider[] = [];
  private movers: Fixture[] = [];
  private rope: { readonly pivot: Body; readonly joint: RopeJoint | DistanceJoint } | undefined;
  private readonly grazes: Contact[] = [];
  private from: Readonly<Motion> = { x: 0.5, y: 0.5, vx: 0.5, vy: 0.5 };
  private readonly vector = { x: 0.5, y: 0.5 };

  constructor(
    private readonly profile: Profile,
    private readonly hull: Convex,
    private readonly tickLength: number,
    private readonly floorCos: number,
    private readonly longestStep: number,
  ) {
    this.world = new World({ gravity: { x: 0, y: -profile.gravity }, allowSleep: false, warmStarting: false });
    this.internals = partsOf(this.world, WORLD_PARTS);
    this.internals.m_broadPhase = NO_BROAD_PHASE;
    this.internals.preSolve = this.adjust.bind(this);
    // planck calls this between its discrete and continuous passes.
    this.internals.findNewContacts = this.prepareSweep.bind(this);
    this.ground = this.world.createBody();
    this.body = this.world.createDynamicBody({ fixedRotation: true });
    this.fixture = withoutBounds(
      this.body.createFixture(copyCorners(hull, new Polygon()), { friction: profile.body.friction }),
    );
  }

  /** With `alwaysSweep`, continuous collision runs even where it can find nothing. The result is the same. */
  step(motion: Motion, forces: Forces, colliders: readonly Collider[], alwaysSweep = false): void {
    const { body, profile } = this;
    this.from = motion;
    this.internals.m_continuousPhysics = alwaysSweep;
    this.meet(colliders, forces.tether !== null);
    for (const mover of this.movers) {
      const collider = mover.getUserData() as Collider;
      copyCorners(collider, mover.getShape() as Polygon);
      this.place(mover.getBody(), {
        x: 0,
        y: 0,
        vx: collider.velocityXAt(motion.y),
        vy: collider.velocityYAt(motion.x),
      });
    }
    if (forces.tether && this.rope) {
      const { pivot, joint } = this.rope;
      this.place(pivot, forces.tether);
      if (joint instanceof RopeJoint) joint.setMaxLength(forces.tether.length);
      else joint.setLength(forces.tether.length);
    }
    this.place(body, motion);
    body.setGravityScale(forces.gravityScale);
    body.setLinearDamping(forces.drag);
    // The setting is shared with any other user of planck in this process.
    const { maxTranslation } = Settings;
    Settings.maxTranslation = this.longestStep;
    this.world.step(this.tickLength, profile.solver.velocityIterations, profile.solver.positionIterations);
    Settings.maxTranslation = maxTranslation;
    this.watchGrazes();
    motion.x = body.getPosition().x;
    motion.y = body.getPosition().y;
    motion.vx = body.getLinearVelocity().x;
    motion.vy = body.getLinearVelocity().y;
  }

  private place(body: Body, motion: Readonly<Motion>): void {
    const { vector } = this;
    vector.x = motion.x;
    vector.y = motion.y;
    body.setTransform(vector, 0);
    vector.x = motion.vx;
    vector.y = motion.vy;
    body.setLinearVelocity(vector);
  }

  /** Leaves the world with contacts for just these colliders, always in the same order. */
  private meet(colliders: readonly Collider[], roped: boolean): void {
    let isSame = colliders.length === this.colliders.length && roped === (this.rope !== undefined);
    for (let i = 0; isSame && i < colliders.length; i++) isSame = colliders[i] === this.colliders[i];
    if (isSame) return;

    const { world, internals } = this;
    for (let contact = world.getContactList(); contact; contact = world.getContactList()) {
      internals.destroyContact(contact);
    }
    for (const mover of this.movers) world.destroyBody(mover.getBody());
    this.movers = [];
    this.colliders = colliders.slice();
    for (const collider of colliders) {
      internals.createContact(
        { fixture: this.fixtureOf(collider), childIndex: 0 },
        { fixture: this.fixture, childIndex: 0 },
      );
    }
    if (this.rope && !roped) world.destroyBody(this.rope.pivot);
    if (!roped) this.rope = undefined;
    else if (!this.rope || this.movers.length > 0) this.tie();
  }

  /** The pivot must be the newest body whenever there are movers, since the order of bodies orders the contacts. */
  private tie(): void {
    if (this.rope) this.world.destroyBody(this.rope.pivot);
    const pivot = this.world.createKinematicBody();
    const ends = { bodyA: pivot, bodyB: this.body, localAnchorA: ORIGIN, localAnchorB: ORIGIN };
    const joint =
      this.profile.grapple.rope === 'slack'
        ? new RopeJoint({ ...ends, maxLength: 1 })
        : new DistanceJoint({ ...ends, length: 1 });
    this.world.createJoint(joint);
    this.rope = { pivot, joint };
  }

  private fixtureOf(collider: Collider): Fixture {
    const known = this.stillFixtures.get(collider);
    if (known) return known;
    const owner = collider.moves ? this.world.createKinematicBody() : this.ground;
    const { friction } = collider;
    const fixture = withoutBounds(
      owner.createFixture(copyCorners(collider, new Polygon()), { friction, userData: collider }),
    );
    if (collider.moves) this.movers.push(fixture);
    else this.stillFixtures.set(collider, fixture);
    return fixture;
  }

  /** planck's skin reaches round corners, which is what snags a body on a seam or hangs it on a ledge. */
  private adjust(contact: Contact): void {
    const fixture = contact.getFixtureA();
    const collider = fixture.getUserData() as Collider;
    const centre = this.body.getPosition();
    const shift = fixture.getBody().getPosition();
    if (onlyGrazes(this.hull, centre.x - shift.x, centre.y - shift.y, collider)) {
      contact.setEnabled(false);
      this.grazes.push(contact);
    } else if (collider.role === 'ledge' && face.y < 0.1) {
      contact.setEnabled(false);
    }
    // Friction on a wall would let a body that steers into it hang there.
    if (Math.abs(face.y) < this.floorCos) contact.setFriction(0);
    else contact.resetFriction();
  }

  /** Continuous collision is a third of a step's cost, and a body that only slides along things needs none. */
  private prepareSweep(): void {
    this.watchGrazes();
    const { from, hull, internals } = this;
    const to = this.body.getPosition();
    for (
      let contact = this.world.getContactList();
      contact && !internals.m_continuousPhysics;
      contact = contact.getNext()
    ) {
      const fixture = contact.getFixtureA();
      const shift = fixture.getBody().getPosition();
      const gap = separation(hull, from.x, from.y, fixture.getUserData() as Collider);
      const change = (to.x - from.x - shift.x) * face.x + (to.y - from.y - shift.y) * face.y;
      internals.m_continuousPhysics = gap + Math.min(0, change) < IMPACT_GAP + 1e-4;
    }
  }

  /** A graze is left to continuous collision, which still stops a body that heads into the corner. */
  private watchGrazes(): void {
    for (let contact = this.grazes.pop(); contact; contact = this.grazes.pop()) contact.setEnabled(true);
  }
}
