import type { Input } from '../../game/input.js';
import type { Foothold } from '../../planner/ground/foothold.js';
import type { Edge } from '../../planner/map/edge.js';
import type { Flow } from '../../planner/map/flow.js';
import type { Vec } from '../../planner/map/units.js';
import { FORESIGHT, SKETCHED_PER_TICK, STAKES } from '../../tuning/live.js';
import type { Target } from '../actor.js';
import type { BaseBot } from '../bot.js';
import type { Observer } from '../observer.js';
import { Sighting } from '../sighting.js';
import { Mover } from './block.js';
import { Deck } from './deck.js';
import { Attempt, runTo } from './manoeuvre.js';
import { type Menace, Peril } from './peril.js';
import { play } from './rehearsal.js';
import type { Scene } from './scene.js';
import { applies } from './sighted.js';
import { type Setting, Sketch } from './sketch.js';
import { Suspicion } from './suspicion.js';
import type { Threat } from './threat.js';

const MOST_MENACES = 6;
/** A threat is beside a bot within so many tiles, and as far as the two close in so many seconds. */
const BESIDE = { tiles: 2.5, seconds: 0.35 };
/** How soon its sense of slipping follows what is seen: the share a step. */
const LEARNING = 0.25;

/** What one bot sees around it: its own body as a sketch, and the decks and threats that are near. */
export class Lookout {
  readonly body: Sketch;
  readonly seen = new Sighting();
  menaces: Menace[] = [];
  /** Whether anything that the game reports is near enough to matter. If not, nothing else here is up to date. */
  isAlert = false;
  private decks: Deck[] = [];
  private readonly trial: Sketch;
  private readonly peril = new Peril();
  private readonly suspicions = new WeakMap<Threat, Suspicion>();
  /** How much faster it goes on a deck than it and the deck say, as when its own velocity holds the deck's. */
  private slip = 0;

  constructor(
    private readonly scene: Scene,
    private readonly bot: BaseBot,
    private readonly actor: Target,
    private readonly observer: Observer,
  ) {
    const setting = { terrain: scene.terrainFor(observer.level), movers: [] };
    this.body = new Sketch(scene.map.profile, observer.graph.planning.steering, setting);
    this.trial = new Sketch(scene.map.profile, observer.graph.planning.steering, setting);
  }

  /** The deck that it stands on. */
  get deck(): Deck | undefined {
    const { support } = this.body;
    return this.isAlert && support instanceof Mover && support.owner instanceof Deck ? support.owner : undefined;
  }

  get isBesideThreat(): boolean {
    const { x, y, topSpeed, profile } = this.body;
    return this.menaces.some(({ course, speed }) => {
      const reach = BESIDE.tiles + BESIDE.seconds * (topSpeed + speed / profile.tick);
      return Math.hypot(course.xAt(0) - x, course.yAt(0) - y) < reach + course.halfWidth;
    });
  }

  get nearDecks(): readonly Deck[] {
    return this.decks;
  }

  /** The futures of what moves nearby, the likeliest first. */
  get settings(): Setting[] {
    const { setting } = this.body;
    const count = Math.max(1, ...this.decks.map(({ futureCount }) => futureCount));
    const futureOf = (mover: Mover, which: number) => (mover.owner instanceof Deck ? mover.owner.future(which) : mover);
    return Array.from({ length: count }, (_, which) => ({
      ...setting,
      movers: setting.movers.map((each) => futureOf(each, which)),
    }));
  }

  /** Looks about, after a step with some buttons. With `always` it keeps up the sketch even if nothing is near. */
  look({ buttons }: Readonly<Input>, always: boolean, quarry: Sighting | undefined): void {
    const { scene, observer, body, seen } = this;
    const { map, state, feet, level, tick } = observer;
    const pace = body.topSpeed * map.profile.tick;
    const steps = (FORESIGHT.route + FORESIGHT.afterwards) / map.profile.tick;
    const isNear = ({ x, y, width, height }: Sighting, speed: number): boolean =>
      Math.abs(x - state.x) < width / 2 + 2 + (pace + speed) * steps && Math.abs(y - feet) < height + 8 + speed * steps;
    const stoodOn = this.deck;
    this.decks = scene.decks.filter((deck) => deck.isInService && isNear(deck.sighting, deck.track.topSpeed));
    const threats = scene.threats.filter(
      (threat) => threat.isThere && isNear(threat.sighting, threat.speed) && this.fears(threat, quarry),
    );
    this.isAlert = always || this.decks.length + threats.length > 0;
    this.menaces = [];
    if (!this.isAlert || seen.take(this.actor, map.units) !== 'seen') return;
    const terrain = scene.terrainFor(level);
    const apart = ({ sighting }: Threat): number => Math.hypot(sighting.x - seen.x, sighting.y - seen.y);
    for (const threat of threats.sort((one, other) => apart(one) - apart(other)).slice(0, MOST_MENACES)) {
      const suspicion = this.suspicions.get(threat) ?? new Suspicion(threat, map.profile.tick);
      this.suspicions.set(threat, suspicion);
      this.menaces.push({ threat, course: threat.future(terrain), ...suspicion.update(seen, pace) });
    }
    const movers = [
      ...this.decks.map((deck) => deck.future(0)),
      ...terrain.moversNear(seen.x, seen.y, pace * steps, tick).filter(({ owner }) => !scene.claims.has(owner)),
    ];
    body.press(buttons);
    body.setting = { terrain, movers };
    // A deck that sinks leaves its rider in the air for a step now and then.
    const sinks = body.grounded && stoodOn !== undefined && stoodOn.track.vy < 0 && seen.vy <= 0;
    body.put(
      seen.x,
      seen.y,
      seen.vx,
      seen.vy,
      sinks || (seen.grounded && (seen.vy <= 1 || !body.isJumping)) || state.supported,
    );
    if (seen.climbing ?? state.climbing) body.grip();
    const { deck } = this;
    if (!deck) return;
    const slip = (seen.stride - deck.sighting.stride) / map.profile.tick - seen.vx;
    if (deck === stoodOn) this.slip += LEARNING * (slip - this.slip);
    else this.slip = 0;
    body.vx += this.slip;
  }

  /** The danger in going on by a plan from a foothold, or with none in standing still. It is only roughly traced. */
  dangerAlong(flow: Flow | undefined, here: Foothold | undefined): number {
    const { trial, peril } = this;
    const { profile, budget } = this.scene.map;
    const last = FORESIGHT.route / profile.tick;
    const pace = trial.topSpeed * profile.tick;
    trial.copy(this.body);
    peril.begin(this.menaces);
    let isCrossed = false;
    const trace = (to: Vec, steps: number, arch: number): void => {
      const { x, y } = trial;
      for (let step = 1; step <= steps && trial.step < last; step++) {
        const share = step / steps;
        trial.x = x + (to.x - x) * share;
        trial.y = y + (to.y - y) * share + 4 * arch * share * (1 - share);
        trial.step++;
        peril.feel(trial);
        isCrossed ||= this.meetsDeck(trial);
      }
    };
    let edge: Edge | undefined = here && flow?.edges[here.id];
    for (; edge && trial.step < last; edge = flow?.edges[edge.to.id]) {
      const { move, to, cost } = edge;
      const isFlight = move !== 'walk' && move !== 'climb';
      const seconds = Math.min(FORESIGHT.route, cost * profile.tick);
      const steps = move === 'walk' ? Math.abs(to.x - trial.x) / pace : seconds / profile.tick;
      const arch = isFlight
        ? Math.min((profile.gravity * seconds ** 2) / 8, this.observer.graph.planning.arcs.range.up)
        : 0;
      trace(
        to,
        Math.max(1, Math.round(steps)),
        move === 'fall' || move === 'drop' ? Math.min(arch, (trial.y - to.y) / 4) : arch,
      );
    }
    trace({ x: trial.x, y: trial.y }, last, 0);
    budget.spent += last / SKETCHED_PER_TICK;
    return isCrossed ? STAKES.hit : peril.worst;
  }

  /** The danger from threats in the rest of a flight toward an x. */
  dangerOfFlight(x: number): number {
    const { trial, peril } = this;
    const attempt = new Attempt({ ...runTo(x), jumpAt: -1 });
    play(trial.copy(this.body), attempt, this.scene.map.budget, { peril: peril.begin(this.menaces) });
    return peril.worst;
  }

  private meetsDeck({ x, y, step, halfWidth, profile }: Sketch): boolean {
    return this.decks.some((deck) => {
      const { kind, minX, minY, maxX, maxY } = deck.future(0).pose(step);
      return (
        kind === 'solid' &&
        x + halfWidth > minX &&
        x - halfWidth < maxX &&
        y + 0.1 < maxY &&
        y + profile.body.height > minY
      );
    });
  }

  /** No bot fears itself, or what it has been sent after. */
  private fears({ source, sighting, options }: Threat, quarry: Sighting | undefined): boolean {
    const { state, feet } = this.observer;
    const isAt = (x: number, y: number): boolean => Math.abs(sighting.x - x) + Math.abs(sighting.y - y) < 1e-6;
    return (
      source !== this.actor &&
      !(quarry && isAt(quarry.x, quarry.y)) &&
      !isAt(state.x, feet) &&
      applies(sighting, options, this.bot)
    );
  }
}
