import { Button } from '../../game/input.js';
import type { Rng } from '../../game/rng.js';
import type { Copy, Moment } from '../link/copy.js';
import type { Work } from '../link/work.js';
import type { Field } from '../model/guide.js';
import { hold, type Proposal, type Script, withButtons, withTaps } from '../model/manoeuvres.js';
import { meetingOf } from './actors.js';
import { type Archive, Novelty, type Place } from './archive.js';
import { type Improviser, pick } from './improvise.js';
import { isAlive, type Node, type Tracker } from './tracker.js';

/** One run in the game, from a known state. It only reads the archive, so several can be played at once. */
export interface Trial {
  readonly strategy: 'near' | 'around' | 'frontier' | 'spot' | 'context' | 'errand' | 'sweep' | 'detour';
  readonly from: Moment;
  readonly start: Node;
  readonly place: Place;
  /** The field to go down from a node. */
  fieldFor(node: Node): Field;
  /** Whether it goes for what is new, and not down its field. */
  readonly explores: boolean;
  /** A button that it taps all along the way, or 0. */
  readonly taps: number;
  /** The chance that its first manoeuvre is improvised. */
  readonly wildness: number;
  readonly rng: Rng;
}

/** One manoeuvre of a trial. */
export interface Leg {
  readonly from: Node;
  readonly script: Script;
  /** Absent if it was improvised. */
  readonly proposal: Proposal | undefined;
  readonly nodes: readonly Node[];
}

export interface Means {
  readonly session: { readonly snapshots: boolean };
  readonly tracker: Tracker;
  readonly archive: Archive;
  readonly improviser: Improviser;
  /** Whether a trial is over at a node. */
  ends(node: Node): boolean;
}

/** In tiles of running: for each failure of a manoeuvre, each return to a place, a known end, and an actor in the way. */
const SETBACK = { failure: 3, loop: 6, known: 12, danger: 8 };
/** In seconds: a whole trial, and how long it goes on without gain on the ground, in the air and at the most. */
const LONGEST = { trial: 40, idle: 0.3, flight: 2, fruitless: 5 };
/** Without snapshots a trial first plays its way there again, so it goes on without gain for this share of that too. */
const WORTH_STAYING = 0.4;
/** The chance of waiting first where trials have failed, and on ground that the tiles lack, which may be a lift. */
const WAITS = { first: 0.2, unseen: 0.45 };

/** The chance that an improvised manoeuvre near an actor is a leap on to it. */
const STOMPING = 0.4;
/** In tiles of running. */
const TAP_GAP = 0.7;

/** Plays manoeuvre after manoeuvre: the model's best where it has a good one, and raw inputs where it has not. */
export class Rollout {
  private readonly legs: Leg[] = [];
  private readonly visits = new Map<string, number>();
  private explores: boolean;
  /** The manoeuvres since it last gained anything. */
  private idle = 0;
  private hasWaited = false;

  constructor(
    private readonly means: Means,
    private readonly trial: Trial,
  ) {
    this.explores = trial.explores;
  }

  *play(copy: Copy): Work<Leg[]> {
    const { means, trial, legs, visits } = this;
    const { tracker, archive } = means;
    const { grid, manoeuvres } = tracker.guide;
    const second = manoeuvres.predictor.handling.ticksASecond;
    const extra = means.session.snapshots ? 0 : WORTH_STAYING * trial.from.tick;
    let [node, nearest, gainedAt] = [trial.start, this.ticksAt(trial.start), trial.from.tick];
    while (node.moment.tick < trial.from.tick + LONGEST.trial * second + extra) {
      const from = node;
      const sweep = trial.strategy === 'sweep' && legs.length === 0 ? this.sweepFrom(from) : undefined;
      const wait = sweep ? undefined : this.waitAt(from);
      const proposal = (sweep ?? wait) ? undefined : this.proposalAt(from);
      const plain = sweep ?? wait ?? proposal?.script ?? this.improvise(from);
      const script = trial.taps
        ? withTaps(plain, trial.taps, Math.max(2, Math.round(TAP_GAP * manoeuvres.ticksPerTile)))
        : plain;
      const nodes = yield* tracker.play(copy, from, script, proposal ? 'planned' : 'landing');
      legs.push({ from, script, proposal, nodes });
      node = nodes.at(-1) as Node;
      if (!isAlive(node) || nodes.some(means.ends) || node.body.y < grid.bottom) break;

      const isAir = node.body.airborne > 0;
      const key = `${archive.keyOf(node)} ${node.context}`;
      const isFresh = !visits.has(key) && archive.noveltyOf(node) >= (isAir ? Novelty.context : Novelty.better);
      if (!wait) visits.set(key, (visits.get(key) ?? 0) + 1);
      if (isFresh) copy.keep();
      if (trial.strategy === 'frontier' && isFresh) this.explores = true;
      // What has just changed may have opened the way, and may not last.
      if (isFresh && node.context !== from.context && trial.strategy !== 'frontier')
        this.explores = trial.explores && trial.rng.share() < 0.5;
      if (node.taken !== from.taken || (isFresh && node.context !== from.context)) nearest = Infinity;
      const isNearer = !this.explores && this.ticksAt(node) < nearest - 0.2 * manoeuvres.ticksPerTile;
      nearest = Math.min(nearest, this.ticksAt(node));
      this.hasWaited ||= wait !== undefined;
      if (isFresh || isNearer) [gainedAt, this.idle] = [node.moment.tick, 0];
      else if (!wait && from.body.airborne === 0) this.idle++;
      const fruitless = (node.moment.tick - gainedAt - extra) / second;
      if (
        fruitless > LONGEST.fruitless ||
        (this.idle > Number(!this.explores) && fruitless > (isAir && this.idle < 3 ? LONGEST.flight : LONGEST.idle))
      )
        break;
    }
    return legs;
  }

  private ticksAt(node: Node): number {
    return this.trial.fieldFor(node).ticks[this.means.tracker.guide.nodeOf(node.body)] as number;
  }

  private waitAt({ body, moment }: Node): Script | undefined {
    const { rng, wildness } = this.trial;
    const last = this.legs.at(-1);
    const wasCarried = !this.hasWaited || (last?.nodes.at(-1)?.surprise ?? 0) > 0.02;
    const chance =
      body.unseenFloor !== undefined && wasCarried
        ? WAITS.unseen
        : !last && wildness > 0.1 && !this.explores
          ? WAITS.first
          : 0;
    if (!moment.state.grounded || rng.share() >= chance) return undefined;
    const seconds = body.unseenFloor === undefined ? 3 * rng.share() ** 2 : 0.1 + rng.share();
    return [hold(0, Math.ceil(1 + seconds * this.means.tracker.guide.manoeuvres.predictor.handling.ticksASecond))];
  }

  /** A walk over the cells where the trial's button has not been pressed. A door may take a moment to answer it. */
  private sweepFrom({ body }: Node): Script {
    const { guide } = this.means.tracker;
    const { seen, pressed } = this.means.archive;
    const cell = guide.cellOf(body);
    const reach = (side: number) => {
      let cells = 0;
      while (
        cells < 20 &&
        seen[cell + side * (cells + 1)] === 2 &&
        !((pressed[cell + side * (cells + 1)] as number) & this.trial.taps)
      )
        cells++;
      return cells;
    };
    const side = reach(-1) > reach(1) ? -1 : 1;
    const { ticksPerTile, predictor } = guide.manoeuvres;
    const walk = hold(guide.manoeuvres.toward(side), Math.round(reach(side) * ticksPerTile));
    return [hold(0, 2), walk, hold(0, Math.ceil(0.7 * predictor.handling.ticksASecond))].filter(
      ({ ticks }) => ticks > 0,
    );
  }

  private improvise(node: Node): Script {
    const { guide } = this.means.tracker;
    const { ticks } = this.trial.fieldFor(node);
    const cell = guide.cellOf(node.body);
    const heading = this.explores ? 0 : Math.sign((ticks[cell - 1] as number) - (ticks[cell + 1] as number)) || 0;
    const { rng } = this.trial;
    const meeting = rng.share() < STOMPING ? meetingOf(this.means.tracker, node) : undefined;
    const stomps = meeting ? guide.manoeuvres.near(node.body).filter((proposal) => meeting(proposal) === 'stomp') : [];
    if (stomps.length > 0) {
      // In many games a held jump makes the bounce higher.
      const { script, ticks: length } = pick(stomps, rng);
      const onward = [...script, hold(guide.manoeuvres.toward(heading || pick([-1, 1], rng)), length)];
      return rng.share() < 0.7 ? withButtons(onward, Button.jump, Math.ceil(0.6 * length), 2 * length) : onward;
    }
    return this.means.improviser.invent(node.body, heading, rng);
  }

  private proposalAt(node: Node): Proposal | undefined {
    const { trial, explores, visits } = this;
    const { tracker, archive } = this.means;
    const { guide } = tracker;
    const { ticksPerTile } = guide.manoeuvres;
    if (trial.rng.share() < (this.legs.length === 0 ? trial.wildness : Math.min(0.7, 0.2 * this.idle)))
      return undefined;
    const meeting = meetingOf(tracker, node);
    const field = trial.fieldFor(node);
    const place = archive.placeOf(node);
    // What failed at another time may work after a wait.
    const memory = this.hasWaited || trial.rng.share() < 0.2 ? 0.1 : 1;
    const noise = memory * Math.min(6, (place?.tries ?? 0) / 2);
    let [best, least, isNew]: [Proposal | undefined, number, boolean] = [undefined, Infinity, false];
    for (const proposal of guide.manoeuvres.near(node.body)) {
      const tiles = guide.ticksBy(proposal, field) / ticksPerTile;
      const failures = place?.failures[proposal.id] ?? 0;
      let score =
        (explores ? Math.min(1e4, tiles) * 0.02 + (0.5 * proposal.ticks) / ticksPerTile : tiles) +
        SETBACK.failure * memory * failures +
        noise * trial.rng.share();
      if (score >= least || (explores && proposal.isFatal)) continue;
      const loops = visits.get(`${archive.keyOf(node, proposal.end)} ${node.context}`) ?? 0;
      const isKnown = explores && (loops > 0 || archive.placeOf(node, proposal.end) !== undefined);
      score += SETBACK.loop * loops + (isKnown ? SETBACK.known : 0);
      if (score < least && meeting?.(proposal) === 'bump') score += SETBACK.danger;
      if (score < least) [best, least, isNew] = [proposal, score, !isKnown && failures === 0];
    }
    return explores && !isNew && node.body.airborne === 0 && trial.rng.share() < 0.7 ? undefined : best;
  }
}
