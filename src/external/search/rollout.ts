import type { Rng } from '../../playtest/rng.js';
import type { Copy, Moment } from '../link/copy.js';
import type { Work } from '../link/work.js';
import type { Field } from '../model/guide.js';
import type { Proposal, Script } from '../model/manoeuvres.js';
import { type Archive, Novelty, type Place } from './archive.js';
import { dangerOf } from './danger.js';
import type { Improviser } from './improvise.js';
import { isAlive, type Node, type Tracker } from './tracker.js';

/** One run in the game, from a known state. It only reads the archive, so several can be played at once. */
export interface Trial {
  readonly from: Moment;
  readonly start: Node;
  readonly place: Place;
  /** The field to go down from a node. */
  fieldFor(node: Node): Field;
  /** Whether it goes for what is new, and not for the targets. */
  readonly explores: boolean;
  /** The chance that its first manoeuvre is improvised. */
  readonly wildness: number;
  /** The ticks for which it goes on without gaining anything. */
  readonly patience: number;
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
  readonly tracker: Tracker;
  readonly archive: Archive;
  readonly improviser: Improviser;
  /** Whether a trial is over at a node. */
  ends(node: Node): boolean;
}

/** In tiles of running: for each failure of a manoeuvre, each return to a place, ending where nothing is new, and an actor in the way. */
const SETBACK = { failure: 3, loop: 6, known: 12, danger: 8 };
/** In seconds. */
const LONGEST_TRIAL = 40;

function choose(
  { tracker, archive }: Means,
  trial: Trial,
  node: Node,
  proposals: readonly Proposal[],
  visits: ReadonlyMap<string, number>,
) {
  const { guide } = tracker;
  const { ticksPerTile } = guide.manoeuvres;
  const isDangerous = dangerOf(tracker, node);
  const field = trial.fieldFor(node);
  const place = archive.placeOf(node);
  const noise = Math.min(6, (place?.tries ?? 0) / 2);
  let [best, least, isNew]: [Proposal | undefined, number, boolean] = [undefined, Infinity, false];
  for (const proposal of proposals) {
    const ticks = guide.ticksBy(proposal, field);
    if (ticks === Infinity) continue;
    const loops = visits.get(`${archive.keyOf(node, proposal.end)} ${node.context}`) ?? 0;
    const isKnown = loops > 0 || archive.placeOf(node, proposal.end) !== undefined;
    const failures = place?.failures[proposal.id] ?? 0;
    const setback = SETBACK.failure * failures + SETBACK.loop * loops + noise * trial.rng.share();
    const score = trial.explores
      ? (0.02 * ticks + 0.5 * proposal.ticks) / ticksPerTile + 2 * setback + (isKnown ? SETBACK.known : 0)
      : ticks / ticksPerTile + setback;
    const wary = score < least && isDangerous?.(proposal) ? score + SETBACK.danger : score;
    if (wary < least) [best, least, isNew] = [proposal, wary, !isKnown && failures === 0];
  }
  return { best, isNew };
}

/** Plays manoeuvre after manoeuvre: the model's best where it has a good one, and raw inputs where it has not. */
export function* rollout(means: Means, trial: Trial, copy: Copy): Work<Leg[]> {
  const { tracker, archive, improviser } = means;
  const { guide } = tracker;
  const { grid, manoeuvres } = guide;
  const { rng, start } = trial;
  const legs: Leg[] = [];
  const visits = new Map<string, number>();
  const ticksAt = (node: Node) => trial.fieldFor(node).ticks[guide.nodeOf(node.body)] as number;
  const longest = start.moment.tick + LONGEST_TRIAL * manoeuvres.predictor.handling.ticksASecond + trial.patience;
  let [node, nearest, gainedAt, idle] = [start, ticksAt(start), start.moment.tick, 0];
  while (node.moment.tick < longest) {
    const { body } = node;
    let proposed: readonly Proposal[] | undefined;
    const proposals = () => (proposed ??= manoeuvres.from(body));
    const wildness = legs.length === 0 ? trial.wildness : Math.min(0.7, 0.2 * idle);
    const { best, isNew } = rng.share() < wildness ? {} : choose(means, trial, node, proposals(), visits);
    const proposal = trial.explores && !isNew && body.airborne === 0 && rng.share() < 0.6 ? undefined : best;
    const { ticks } = trial.fieldFor(node);
    const cell = guide.cellOf(body);
    const heading = Math.sign((ticks[cell - 1] as number) - (ticks[cell + 1] as number)) || 0;
    const script = proposal?.script ?? improviser.invent(body, trial.explores ? 0 : heading, proposals, rng);
    const nodes = yield* tracker.play(copy, node, script, proposal ? 'planned' : 'landing');
    legs.push({ from: node, script, proposal, nodes });
    const before = node;
    node = nodes.at(-1) as Node;
    if (!isAlive(node) || nodes.some(means.ends) || node.body.y < grid.bottom) break;

    const key = `${archive.keyOf(node)} ${node.context}`;
    const isFresh =
      !visits.has(key) && archive.noveltyOf(node) >= (node.body.airborne > 0 ? Novelty.context : Novelty.better);
    visits.set(key, (visits.get(key) ?? 0) + 1);
    if (node.taken !== before.taken || (isFresh && node.context !== before.context)) nearest = Infinity;
    const isNearer = ticksAt(node) < nearest - 0.2 * manoeuvres.ticksPerTile;
    nearest = Math.min(nearest, ticksAt(node));
    if (isFresh || (isNearer && !trial.explores)) [gainedAt, idle] = [node.moment.tick, 0];
    else if (node.body.airborne === 0) idle++;
    if (isFresh) copy.keep();
    const allowed = trial.patience + (node.body.airborne > 0 ? 2 * manoeuvres.predictor.handling.ticksASecond : 0);
    if (
      idle > (trial.explores ? 0 : 1) + (proposal ? 0 : 1) - Number(node.body.airborne === 0 && legs.length > 2) &&
      node.moment.tick - gainedAt > allowed
    )
      break;
    if (node.moment.tick - gainedAt > allowed + 4 * manoeuvres.predictor.handling.ticksASecond) break;
  }
  return legs;
}
