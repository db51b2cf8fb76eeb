import { Button, directionOf, eachTickOf, type HeldInput, record, ticksOf } from '../../game/input.js';
import type { Rng } from '../../game/rng.js';
import { withInputNoise } from '../../playtest/input-noise.js';
import type { Persona } from '../../playtest/persona.js';
import type { Copy } from '../link/copy.js';
import type { Work } from '../link/work.js';
import type { Field } from '../model/guide.js';
import { hold, type Proposal, type Script } from '../model/manoeuvres.js';
import type { Body } from '../model/predict.js';
import { meetingOf } from '../search/actors.js';
import type { Improviser } from '../search/improvise.js';
import { isAlive, type Node, type Tracker } from '../search/tracker.js';
import type { Segment } from './segments.js';

/** What every run of a playtest shares. */
export interface Course {
  readonly tracker: Tracker;
  readonly improviser: Improviser;
  readonly persona: Persona;
  /** The route that the search found, as far as it got. */
  readonly segments: readonly Segment[];
  /** Leads to the goal, or back to the parts of the route that lie in a context. */
  fieldFor(context: string): Field;
}

/** One go at a manoeuvre. */
export interface Go {
  readonly from: Node;
  readonly aim: Body;
  readonly script: Script;
  readonly nodes: readonly Node[];
}

/** In tiles: how near to a segment's start it can be taken up, and how near to its end it should lead. */
const NEAR = { across: 1.6, up: 0.4, end: 0.5 };
/** In tiles of running, for each time that a life has been in a place before. */
const LOOP = 4;
/** The same, for a jump that every slip spoils. */
const RISK = 16;

const gapOf = (one: Body, other: Body) => Math.hypot(one.x - other.x, one.y - other.y);

/** Plays one life with a persona's hands. It keeps to the route while it can, and steers by the model when it cannot. */
export class Follower {
  private next = 0;
  private readonly visits = new Map<number, number>();

  constructor(
    private readonly course: Course,
    private readonly rng: Rng,
  ) {}

  *go(copy: Copy, from: Node): Work<Go> {
    const { tracker, persona } = this.course;
    const { manoeuvres } = tracker.guide;
    const { script, aim, isPlain } = this.alongRoute(from) ?? this.byModel(from);
    const meant = eachTickOf(script);
    const pressed: HeldInput[] = [];
    const tick = 1 / manoeuvres.predictor.handling.ticksASecond;
    const noisy = withInputNoise(meant, from.body.held, persona, tick, this.rng);
    // A slip is seen only after the reaction's delay, and then what is left of the flight is steered anew.
    const takeOff = meant.findIndex(({ buttons }) => buttons & Button.jump);
    const seen = isPlain && takeOff >= 0 ? takeOff + Math.round(persona.reactionDelay / tick) : Infinity;
    for (const input of noisy.slice(0, seen)) record(pressed, input);
    const nodes = yield* tracker.play(copy, from, pressed, seen < noisy.length ? 'exact' : 'landing');
    const node = nodes.at(-1) as Node;
    if (seen < noisy.length && isAlive(node) && node.body.airborne > 0) {
      const rest: HeldInput[] = [];
      for (const input of noisy.slice(node.moment.tick - from.moment.tick)) record(rest, input);
      const missOf = ({ end, isFatal }: Proposal) => gapOf(end, aim) + (isFatal ? 100 : 0);
      const kept = manoeuvres.predict(node.body, rest);
      const best = manoeuvres
        .from(node.body)
        .reduce((one, other) => (missOf(other) < missOf(one) - NEAR.end ? other : one), kept);
      nodes.push(...(yield* tracker.play(copy, node, best.script, 'landing')));
    }
    return { from, aim, script, nodes };
  }

  private alongRoute(node: Node) {
    const { segments, tracker } = this.course;
    const { manoeuvres } = tracker.guide;
    const { body } = node;
    const isContextKnown = segments.some(({ from }) => from.context === node.context);
    const isNear = ({ from }: Segment) =>
      Math.abs(from.body.x - body.x) < NEAR.across &&
      Math.abs(from.body.y - body.y) < NEAR.up &&
      from.body.airborne > 0 === body.airborne > 0;
    const fits = (segment: Segment) => isNear(segment) && (!isContextKnown || segment.from.context === node.context);
    const due = segments[this.next];
    const index = due && fits(due) ? this.next : segments.findLastIndex(fits);
    const segment = segments[index];
    if (!segment || (index !== this.next && this.visit(-1 - index) > 2)) return undefined;

    // The run-up is drawn out or cut short, so that the model expects it to end as the route's own did.
    const [first, ...rest] = segment.script as [HeldInput, ...HeldInput[]];
    const wanted = manoeuvres.predict(segment.from.body, segment.script);
    // The model cannot judge what it takes for a fall to the death, such as a walk on ground that the tiles lack.
    const isPlain = segment.isPlain && !wanted.isFatal;
    const reach = Math.ceil((Math.abs(segment.from.body.x - body.x) + 1) * manoeuvres.ticksPerTile);
    const isRunUp = directionOf(first.buttons) !== 0 && !(first.buttons & Button.jump);
    const release =
      body.held & first.buttons & ~segment.from.body.held & ~manoeuvres.toward(1) & -Button.jump
        ? [hold(first.buttons & (Button.jump - 1), 1)]
        : [];
    let [best, least, off] = [segment.script, Infinity, Infinity];
    for (let shift = -reach; shift <= reach; shift++) {
      const lead = isRunUp
        ? [{ ...first, ticks: first.ticks + shift }]
        : [hold(manoeuvres.toward(Math.sign(shift)), Math.abs(shift)), ...release, first];
      const script = [...lead, ...rest].filter(({ ticks }) => ticks > 0);
      if (script.length === 0) continue;
      const proposal = manoeuvres.predict(body, script);
      const gap = gapOf(proposal.end, wanted.end) + (isPlain && proposal.isFatal ? 100 : 0);
      const miss = gap + 0.01 * Math.abs(shift);
      const score = miss < least && isPlain ? miss + this.riskOf(body, proposal) : miss;
      if (score < least) [best, least, off] = [script, score, gap];
    }
    const isInStep = Math.abs(node.moment.tick - segment.from.moment.tick) <= 1;
    const isUnsafe = !isInStep && meetingOf(tracker, node)?.(manoeuvres.predict(body, best)) === 'bump';
    if (isPlain && (off > NEAR.across || least > RISK / 3 || isUnsafe)) return undefined;
    this.next = index + 1;
    return { script: best, aim: segment.to.body, isPlain };
  }

  private byModel(node: Node) {
    const { tracker, improviser } = this.course;
    const { guide } = tracker;
    const field = this.course.fieldFor(node.context);
    const meeting = meetingOf(tracker, node);
    const loops = this.visit(guide.cellOf(node.body));
    const proposals = guide.manoeuvres.from(node.body);
    let [best, least]: [Proposal | undefined, number] = [undefined, Infinity];
    for (const proposal of proposals) {
      const tiles =
        guide.ticksBy(proposal, field) / guide.manoeuvres.ticksPerTile +
        LOOP * (this.visits.get(guide.cellOf(proposal.end)) ?? 0);
      const score = tiles < least && meeting?.(proposal) === 'bump' ? tiles + 30 : tiles;
      const wary = score < least ? score + this.riskOf(node.body, proposal) : score;
      if (wary < least) [best, least] = [proposal, wary];
    }
    if (best && (loops < 3 || this.rng.share() < 0.5)) return { script: best.script, aim: best.end, isPlain: true };
    const script = improviser.invent(node.body, 0, this.rng);
    return { script: ticksOf(script) > 0 ? script : [hold(0, 1)], aim: node.body, isPlain: false };
  }

  /** What the persona would give to avoid a jump that goes wrong if it comes a little early or late. */
  private riskOf(body: Body, { script, end }: Proposal): number {
    const { persona, tracker } = this.course;
    const { manoeuvres } = tracker.guide;
    const [first, ...rest] = script as [HeldInput, ...HeldInput[]];
    if (!script.some(({ buttons }) => buttons & Button.jump)) return 0;
    const error = persona.timingError * manoeuvres.predictor.handling.ticksASecond;
    const slips = [-1.8, -0.9, 0.9, 1.8].filter((share) => {
      const ticks = Math.round(share * error);
      const lead =
        first.buttons & Button.jump
          ? [hold(first.buttons & ~Button.jump, Math.abs(ticks)), first]
          : [{ ...first, ticks: first.ticks + ticks }];
      const slipped = manoeuvres.predict(
        body,
        [...lead, ...rest].filter((input) => input.ticks > 0),
      );
      return slipped.isFatal || slipped.end.y < end.y - NEAR.end;
    });
    return (RISK * persona.caution * slips.length) / 4;
  }

  /** Counts a visit, and gives how many there were before. */
  private visit(place: number): number {
    const before = this.visits.get(place) ?? 0;
    this.visits.set(place, before + 1);
    return before;
  }
}
