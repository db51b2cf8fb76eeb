import { type Foothold, footholdNear, type Platform, rungNear } from '../../planner/ground/foothold.js';
import type { Edge } from '../../planner/map/edge.js';
import type { Flow } from '../../planner/map/flow.js';
import { JOG, RUNNING } from '../../tuning/bots.js';
import type { Gait } from './gait.js';

/** What is left of the way from one foothold. */
export interface Rest {
  readonly ticks: number;
  /** How far the way goes on across before it turns or stops, signed. */
  readonly ahead: number;
  /** Whether a run must stop here: at the goal, or for an edge that works only from rest. */
  readonly isStop: boolean;
}

const LEAPS = ['jump', 'fall', 'drop', 'dash'];
/** A smaller difference is only a guess that has since been proved cheaper. */
const LEAST_SURCHARGE = 200;
const NO_WAY: Rest = { ticks: Infinity, ahead: 0, isStop: true };

/** Whether a run may take an edge in its stride. */
function isFluent({ move, grade, isTimed, from, to }: Edge): boolean {
  if (isTimed || grade === 'fragile' || grade === 'exact') return false;
  return move === 'walk' || move === 'climb'
    ? Math.abs(to.x - from.x) + Math.abs(to.y - from.y) < 3
    : LEAPS.includes(move);
}

/** A flow prices each edge from rest to rest. This prices the same ways for a body that keeps running. */
export class TimeLeft {
  private readonly known = new Map<Foothold, Rest>();
  /** In ticks. */
  private readonly perTile: number;

  constructor(
    readonly flow: Flow,
    private readonly goalX: number,
    private readonly gait: Gait,
    readonly weights: Readonly<Record<string, number | undefined>>,
  ) {
    this.perTile = 1 / (gait.cruise * gait.profile.tick);
  }

  forget(): void {
    this.known.clear();
  }

  /** Where to stand on a foothold. */
  xOf(foothold: Foothold): number {
    return foothold === this.flow.root ? this.goalX : foothold.x;
  }

  from(foothold: Foothold): Rest {
    const { known, flow } = this;
    let rest = known.get(foothold);
    if (rest) return rest;
    const way: Edge[] = [];
    for (let at = foothold; !rest; rest = known.get(at)) {
      const edge = flow.edges[at.id];
      const ticks = flow.costs[at.id] ?? Infinity;
      const isOn = edge && edge.toLayer === flow.layer && edge.grade !== 'failed';
      // A proof since the flow was spread may have closed a circle, which then has no way.
      known.set(at, isOn ? NO_WAY : { ticks: edge?.grade === 'failed' ? Infinity : ticks, ahead: 0, isStop: true });
      if (!isOn) continue;
      way.push(edge);
      at = edge.to;
    }
    for (const edge of way.reverse()) {
      rest = this.before(edge, rest);
      known.set(edge.from, rest);
    }
    return rest;
  }

  /** For a body on a platform with its feet at `y`, whose last press was to `side`. */
  at(platform: Platform, x: number, y: number, vx: number, side: number): number {
    const { gait, perTile } = this;
    if (platform.kind === 'ladder') {
      const rung = rungNear(platform, y);
      const next = this.flow.edges[rung.id];
      const { ticks } = this.from(rung);
      const gone = next?.move === 'climb' ? (y - rung.y) * Math.sign(next.to.y - rung.y) : 0;
      return ticks - (gone * this.climbShare) / (gait.profile.climb.speed * gait.profile.tick);
    }
    const { lag } = gait.steering;
    const { index } = footholdNear(platform, x);
    let least = Infinity;
    for (let i = Math.max(0, index - 1); i <= index + 1 && i < platform.footholds.length; i++) {
      const foothold = platform.footholds[i] as Foothold;
      const { ticks, ahead, isStop } = this.from(foothold);
      const toIt = this.xOf(foothold) - x;
      const isOn = i === index && ahead !== 0;
      const direction = Math.sign(isOn ? ahead : toIt) || 1;
      const speed = vx * direction;
      let total = ticks + toIt * direction * perTile;
      if (direction * ahead < 0) total += this.turning;
      if (side === -direction && (isOn || Math.abs(toIt) > 0.3)) total += RUNNING.turn;
      if (gait.steering.hasMomentum) {
        const room = toIt * direction + Math.max(0, ahead * direction);
        const stopping = (Math.max(0, speed) ** 2 / gait.top ** 2) * gait.stopping;
        total += lag * (1 - speed / gait.top) + (stopping > room + 0.2 ? lag + 3 * perTile * (stopping - room) : 0);
        // To slide past the end of its way, it would have to press against its run.
        const sliding = (speed / gait.top) * gait.sliding;
        if (isStop && side !== -direction && sliding > room + 0.25)
          total += speed < JOG * gait.top ? RUNNING.turn : RUNNING.turn / 2;
      }
      least = Math.min(least, total);
    }
    return least;
  }

  private get turning(): number {
    return RUNNING.turn + this.gait.steering.lag;
  }

  /** Jumping up a ladder is quicker than climbing it. */
  private get climbShare(): number {
    return this.gait.profile.climb.jumpOff && this.gait.jumps.length > 0 ? 0.6 : 1;
  }

  private before(edge: Edge, { ticks, ahead }: Rest): Rest {
    const { flow, gait } = this;
    const { from, to, move, cost } = edge;
    // What this bot has had trouble with.
    const surcharge = (flow.costs[from.id] as number) - (flow.costs[to.id] as number) - cost;
    const after = ticks + (surcharge > LEAST_SURCHARGE ? surcharge : 0);
    if (!isFluent(edge)) return { ticks: after + cost + gait.steering.lag, ahead: 0, isStop: true };
    const across = this.xOf(to) - from.x;
    let own = Math.abs(across) * this.perTile;
    if (move !== 'walk' && move !== 'climb') {
      const arcs = move === 'fall' || move === 'drop' ? gait.falls : gait.jumps;
      let flight = cost;
      for (const arc of arcs) flight = Math.min(flight, arc.ticksToLand(to.y - from.y - 0.02) || Infinity);
      own = Math.max(own, own + RUNNING.flightShare * (flight - own)) + RUNNING.leap;
    }
    own = move === 'climb' ? cost * this.climbShare : own * (this.weights[move] ?? 1);
    const turns = across * ahead < 0;
    return {
      ticks: after + own + (turns ? this.turning : 0),
      ahead: move === 'climb' ? 0 : turns ? across : across + ahead,
      isStop: false,
    };
  }
}
