import FlatQueue from 'flatqueue';
import type { Part } from '../../formats/draft/draft.js';
import { sum } from '../../formats/recording/statistics.js';
import type { Effort } from '../../planner/effort.js';
import type { Route } from '../../planner/route.js';
import { EXPLAIN } from '../../tuning/explain.js';
import type { Verdict } from '../result.js';
import type { Change, Suspect } from './change.js';
import type { Description } from './description.js';
import { type Layout, layoutOf, MARK } from './layout.js';
import { isOnly, legendSuspects } from './legend-suspects.js';
import { playerSuspects } from './player-suspects.js';
import { Baseline, Trial } from './trial.js';

export interface Explanation {
  readonly summary: string;
  readonly causes: readonly string[];
  /** The text of the whole config. */
  readonly config: string;
  /** For each level, the route that wins it with that config, if one was found. */
  readonly routes: readonly (Route | undefined)[];
  /** For each level that was lost, the height by which it missed a ledge that this gets to. */
  readonly misses: readonly number[];
}

export interface Explained {
  /** Of each level as it is described now. */
  readonly verdicts: readonly Verdict[];
  /** The likeliest first. Those that win every level come before any that win only some. */
  readonly explanations: readonly Explanation[];
  readonly spent: { readonly ticks: number; readonly sets: number };
}

/** Some suspects together, on their way from a guess to an explanation. */
interface Lead {
  readonly suspects: readonly Suspect[];
  readonly cost: number;
  /** The same without its last suspect. */
  readonly before: readonly Trial[];
  /** Whether the bound allowed a win before its last suspect, and so says nothing for that one. */
  readonly isHunch?: boolean;
  /** Once the bound allows them a level: the least sizes that it does so with, and the levels so changed. */
  readonly sized?: { readonly changes: readonly Change[]; readonly trials: readonly Trial[] };
}

const SCALES: Readonly<Record<Effort, number>> = { quick: 0.4, normal: 1, deep: 10 };

const costOf = (causes: readonly { cost: number }[]) => sum(causes.map(({ cost }) => cost + EXPLAIN.perCause));
const winsOf = ({ sized }: Lead) => sized?.trials.filter(({ route }) => route).length ?? 0;

/** The parts of several levels, with those that are called the same and read the same as one. */
function partsOf({ given }: Description): Part[] {
  const parts = new Map<string, Part>();
  for (const part of given.flatMap((level) => level.parts)) {
    const key = JSON.stringify([part.when, part.meaning?.roles]);
    parts.set(key, { ...part, count: part.count + (parts.get(key)?.count ?? 0) });
  }
  return [...parts.values()];
}

/** A best-first search over sets of suspects. The bound clears most of them, and a route proves the rest. */
class Inquiry {
  private readonly queue = new FlatQueue<Lead>();
  private readonly seen = new Set<string>();
  private readonly layouts = new Map<Part, readonly Layout[]>();
  private suspects: readonly Suspect[] = [];
  private readonly found: Lead[] = [];
  /** Those that the bound allows some level, and that have not won all. */
  private readonly open: Lead[] = [];
  private ticks: number;
  private sets = 0;
  /** The searches that have failed since the last that won. */
  private failures = 0;

  constructor(
    private readonly description: Description,
    private readonly baselines: readonly Baseline[],
    private readonly effort: Effort,
  ) {
    this.ticks = sum(baselines.map(({ checking }) => checking.spent));
  }

  async run(): Promise<Explained> {
    const { queue, found, baselines } = this;
    const ticksForMore = EXPLAIN.timesForMore * this.ticks;
    const mostTicks = 10 * this.ticks + sum(baselines.map(({ checking }) => checking.budget));
    this.suspects = await this.allSuspects();
    if (this.suspects.length > 0) this.widen([], (await this.trialsOf([])) ?? [], () => 0);
    while (
      queue.length > 0 &&
      found.length < EXPLAIN.wanted &&
      this.ticks < (found.length > 0 ? ticksForMore : mostTicks)
    ) {
      if ((queue.peekValue() as number) > (found[0]?.cost ?? Infinity) + EXPLAIN.margin) break;
      if (found.length > 0 && this.failures >= this.patience) break;
      const lead = queue.pop() as Lead;
      const causes = lead.suspects.map(({ most }) => most.cause);
      if (found.some(({ suspects }) => suspects.every(({ most }) => causes.includes(most.cause)))) continue;
      if (lead.isHunch && found.length > 0) continue;
      if (lead.sized) await this.prove(lead);
      else if (this.sets < EXPLAIN.sets * SCALES[this.effort]) await this.examine(lead);
    }
    if (found.length === 0) this.lookLonger(mostTicks);
    const wonBefore = baselines.filter(({ verdict }) => verdict === 'reachable').length;
    const partial = this.open
      .filter((lead) => winsOf(lead) > wonBefore)
      .sort((a, b) => winsOf(b) - winsOf(a) || a.cost - b.cost);
    const chosen = found.length > 0 ? found.sort((a, b) => a.cost - b.cost) : partial.slice(0, EXPLAIN.wanted);
    return {
      verdicts: baselines.map(({ verdict }) => verdict),
      explanations: chosen.map((lead) => this.explanationOf(lead)),
      spent: { ticks: this.ticks, sets: this.sets },
    };
  }

  private get patience(): number {
    return EXPLAIN.patience * Math.max(1, SCALES[this.effort]);
  }

  private async allSuspects(): Promise<Suspect[]> {
    const lost = this.baselines.filter(({ verdict }) => verdict !== 'reachable').map(({ checking }) => checking);
    const [levels, profile] = [lost.map(({ level }) => level), lost[0]?.profile];
    if (!profile) return [];
    const parts = partsOf(this.description);
    const solids = parts.filter((part) => isOnly(part, 'solid'));
    const ledges = new Set<Part>();
    for (const part of solids.length > 1 ? solids : []) {
      const layouts = await this.layoutsOf(part);
      if (sum(layouts.map(({ area, afloat }) => afloat - EXPLAIN.afloat * area)) > 0) ledges.add(part);
    }
    return [...playerSuspects(profile, levels), ...legendSuspects(parts, ledges, profile, levels)];
  }

  private async trialsOf(changes: readonly Change[]): Promise<Trial[] | undefined> {
    const trials: Trial[] = [];
    for (const [at, baseline] of this.baselines.entries()) {
      const profile = this.description.profileWith(at, changes);
      const level = profile && (await this.description.levelWith(at, changes));
      if (!level) return undefined;
      const trial = new Trial(baseline, level, profile);
      if (!trial.canStart) return undefined;
      trials.push(trial);
    }
    return trials;
  }

  /** Queues some suspects with each other one. */
  private widen(suspects: readonly Suspect[], before: readonly Trial[], delayOf: (next: Suspect) => number): void {
    if (suspects.length >= EXPLAIN.mostCauses) return;
    const isHunch = suspects.length > 0 && before.every(({ mayWin }) => mayWin);
    for (const next of this.suspects) {
      if (suspects.some(({ subject }) => subject === next.subject)) continue;
      const lead = { suspects: [...suspects, next], cost: costOf([...suspects, next]), before, isHunch };
      if (delayOf(next) < Infinity) this.queue.push(lead, lead.cost + delayOf(next));
    }
  }

  /** Where a part lies in each level. */
  private async layoutsOf(part: Part): Promise<readonly Layout[]> {
    const mark = { role: { when: part.when, meaning: { ...MARK, ...(part.isPoint && { size: [1, 1] }) } } } as Change;
    const layoutAt = async (at: number) => layoutOf(await this.description.levelWith(at, [mark]));
    const layouts = this.layouts.get(part) ?? (await Promise.all(this.baselines.map((_, at) => layoutAt(at))));
    this.layouts.set(part, layouts);
    return layouts;
  }

  private async isWithinReach({ subject, near }: Suspect, before: readonly Trial[]): Promise<boolean> {
    if (near === undefined || typeof subject === 'string') return true;
    const layouts = await this.layoutsOf(subject);
    return before.some(
      (trial, at) =>
        trial.baseline.verdict !== 'reachable' &&
        layouts[at]?.boxes.some(([x, y, width, height]) =>
          trial.bound.mayOverlap([x - near, y - near, width + 2 * near, height + 2 * near]),
        ),
    );
  }

  /** Asks the bound what some suspects can do at most. */
  private async examine(lead: Lead): Promise<void> {
    const { suspects, before } = lead;
    const key = suspects
      .map((suspect) => this.suspects.indexOf(suspect))
      .sort()
      .join();
    if (this.seen.has(key) || !(await this.isWithinReach(suspects.at(-1) as Suspect, before))) return;
    this.seen.add(key);
    this.sets++;
    const trials = await this.trialsOf(suspects.map(({ most }) => most));
    if (!trials) return;
    const allowed = (each: readonly Trial[]) => each.filter(({ mayWin }) => mayWin).length;
    const isWhole = allowed(trials) === trials.length;
    if (isWhole || allowed(trials) > allowed(before))
      await this.size(lead, trials, (other) => allowed(other) >= allowed(trials));
    if (isWhole) return;
    const gainOf = (each: readonly Trial[]) => sum(each.map(({ gain }) => gain)) + allowed(each);
    if (gainOf(trials) > gainOf(before)) this.widen(suspects, trials, () => 0);
    else if (suspects.length === 1) {
      // What is in the way may hide what the first cause would open: earth in the mouth of a crawlway.
      const isOfMap = ({ subject }: Suspect) => typeof subject !== 'string';
      this.widen(suspects, trials, (next) => (isOfMap(next) || suspects.some(isOfMap) ? EXPLAIN.blindPair : Infinity));
    }
  }

  private async size(
    lead: Lead,
    most: readonly Trial[],
    isEnough: (trials: readonly Trial[]) => boolean,
  ): Promise<void> {
    const changes = lead.suspects.map((suspect) => suspect.most);
    let trials = most;
    for (const [at, suspect] of lead.suspects.entries()) {
      changes[at] = await suspect.least(async (change) => {
        const smaller = await this.trialsOf(changes.with(at, change));
        if (!smaller || !isEnough(smaller)) return false;
        trials = smaller;
        return true;
      });
    }
    // Designers put coins where the player can get.
    const left =
      sum(trials.map((trial) => trial.left)) / Math.max(1, sum(this.baselines.map(({ targets }) => targets.length)));
    const cost = costOf(changes) + EXPLAIN.leftOver * left;
    const sized = { ...lead, cost, sized: { changes, trials } };
    if (trials.every(({ mayWin }) => mayWin)) this.queue.push(sized, cost);
    else this.open.push(sized);
  }

  private searchAll(lead: Lead, times: number, isThorough: boolean): boolean {
    for (const trial of lead.sized?.trials ?? []) {
      if (!trial.route && trial.mayWin) this.ticks += trial.search(times);
      if (!trial.route && !isThorough) return false;
    }
    return winsOf(lead) === this.baselines.length;
  }

  private async prove(lead: Lead): Promise<void> {
    const { suspects, sized } = lead;
    if (!sized) return;
    const isKeen = this.found.length === 0 && this.failures < this.patience;
    if (this.searchAll(lead, isKeen ? EXPLAIN.keenSearch : 1, false)) {
      this.found.push(lead);
      this.failures = 0;
      return;
    }
    this.failures++;
    this.open.push(lead);
    // The bound errs outward, so the size that it allows may be too small.
    const changes = suspects.map(({ most }) => most);
    const trials = changes.some((change, at) => change !== sized.changes[at]) && (await this.trialsOf(changes));
    const cost = Math.max(lead.cost, costOf(changes));
    if (trials) this.queue.push({ ...lead, cost, sized: { changes, trials } }, cost);
    else this.widen(suspects, sized.trials, () => EXPLAIN.blindPair);
  }

  private lookLonger(mostTicks: number): void {
    const allowedIn = ({ sized }: Lead) => sized?.trials.filter(({ mayWin }) => mayWin).length ?? 0;
    for (const lead of this.open.sort((a, b) => allowedIn(b) - allowedIn(a) || a.cost - b.cost)) {
      if (this.ticks > 2 * mostTicks || this.found.length > 0) return;
      if (this.searchAll(lead, EXPLAIN.secondSearch, true)) this.found.push(lead);
    }
  }

  private explanationOf({ suspects, sized }: Lead): Explanation {
    const { changes = [], trials = [] } = sized ?? {};
    const lowered = (text: string, at: number) => (at === 0 ? text : text.charAt(0).toLowerCase() + text.slice(1));
    return {
      summary: changes.map(({ summary }, at) => lowered(summary, at)).join(', and '),
      causes: changes.map(({ cause }) => cause),
      config: this.description.configWith(changes),
      routes: trials.map(({ route }) => route),
      misses: suspects.some(({ lifts }) => lifts) ? trials.flatMap(({ route, miss }) => (route && miss) || []) : [],
    };
  }
}

/** For levels that are known to be winnable: the least changes to their description with which a route wins them. */
export function explain(description: Description, effort: Effort = 'normal'): Promise<Explained> {
  const baselines = description.given.map(({ level, profile }) => new Baseline(level, profile, effort));
  return new Inquiry(description, baselines, effort).run();
}
