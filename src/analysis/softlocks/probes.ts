import type { Bound } from '../../bound/bound.js';
import { type Pilot, playback, pressing } from '../../game/pilot.js';
import { type Thing, thingsOf } from '../../level/level.js';
import { type LevelState, withSpent } from '../../level/level-state.js';
import { boundsOf, isNearAny, sweptBoundsOf } from '../../level/places.js';
import type { Link, Place } from '../../planner/map/reach.js';
import { pushPilot } from '../../planner/moves/push.js';
import { footingOf, type Node, nodesTo } from '../../planner/search/node.js';
import { rebornFrom, withChanges } from '../../sim/forge.js';
import { PROBE } from '../../tuning/analysis.js';
import { type CheckContext, mayHold } from '../check-context.js';
import { seekDeath } from '../explore/ways-to-die.js';
import { isWithin, type Trap } from './find-traps.js';
import type { GoalReachability } from './goal-reachability.js';

// The graph tells places apart by keys, abilities and switches alone. These runs look for traps in what else lasts.

const isSpentOnce = ({ crumble }: Thing): boolean => crumble !== undefined && crumble.back === undefined;

/** Runs that may be lost. Each is answered with whether it is. */
type Runs = Generator<Node | undefined, void, boolean>;

class Probes {
  private readonly limit: number;

  constructor(
    private readonly checking: CheckContext,
    private readonly reachability: GoalReachability,
  ) {
    this.limit = checking.spent + checking.allowance(PROBE.inAll);
  }

  /** For each checkpoint that respawns the player into a lost game, a run that lights it and dies. */
  *checkpoints(): Runs {
    const { checking, reachability } = this;
    const { level, reach, planning, graph } = checking;
    for (const thing of thingsOf(level, 'checkpoint')) {
      const touch = reach.touches.get(thing);
      if (touch?.state.checkpoint !== thing || checking.hasWon(touch)) continue;
      const reborn = rebornFrom(planning.world, touch.saved);
      // A trap that the player can stand in is one of the graph's own.
      const place = reach.placeOf(graph.nodeAt(reborn));
      if (!place && reachability.proofOfLoss(reborn, true)) yield seekDeath(checking, touch);
    }
  }

  /** From each place that needs stones which never come back, a run that uses them up and stays behind. */
  *stones(): Runs {
    const { checking } = this;
    const stones = checking.level.things.flatMap((thing, index) => (isSpentOnce(thing) ? [index] : []));
    const crumbling = stones.map((thing) => ({ thing, goneAt: 0, backAt: null }));
    for (const place of this.placesLostBy(stones, () => ({ crumbling }))) {
      let node: Node | undefined = place.node;
      for (let count = 0; node && count < PROBE.stones; count++) {
        const used: number[] = node.state.level.crumbling.map(({ thing }) => thing);
        const touch = this.touch(
          node,
          stones.filter((stone) => !used.includes(stone)),
        );
        node = touch && this.waitForStones(this.goTo(touch, place) ?? touch);
        if (yield node) break;
      }
    }
  }

  /** For each hidden block that would bar a place's way on, or solid that it needs, a run that strikes it and ends there. */
  *blocks(): Runs {
    const { level, graph } = this.checking;
    for (const [index, thing] of level.things.entries()) {
      if (!thing.hidden && !thing.breaks) continue;
      const [x, y, width] = boundsOf(thing);
      const below = graph.lookup.under(x + width / 2, y - 0.2)?.platform;
      for (const place of this.placesLostBy(
        [index],
        (state) => withSpent(state, index),
        (one) => one.platform === below || (!thing.hidden && isNearAny([boundsOf(thing)], [one.node.state], 3, 3)),
      )) {
        const struck = this.touch(place.node, [index]);
        yield struck && (this.goTo(struck, place) ?? struck);
      }
    }
  }

  /** For each crate and each side of it, a run that pushes it as far as it goes. */
  *crates(): Runs {
    const { checking } = this;
    const { planning, graph } = checking;
    for (const { thing, thingIndex } of planning.geometry.crates) {
      const [x, y, width] = boundsOf(thing);
      for (const direction of checking.spent > this.limit ? [] : [-1, 1]) {
        const side = graph.lookup.under(x + width / 2 - direction * (width / 2 + 1), y + 0.5);
        const request = { until: 'any', footholds: side ? [side] : [], costOf: checking.avoidingGoals } as const;
        const beside = side && checking.findPath(request, PROBE.ticks);
        yield beside && graph.play(beside, pushPilot(thingIndex, direction));
      }
    }
  }

  /** For each switch that works once and stops something, runs that press it at moments all through its period. */
  *switches(): Runs {
    const { level, planning, graph, reach } = this.checking;
    for (const index of thingsOf(level, 'switch')) {
      const { once, signals = [] } = level.things[index] as Thing;
      const worked = planning.geometry.colliders.filter(({ thing }) =>
        thing.toggledBy?.some((name) => signals.includes(name)),
      );
      const period = Math.max(0, ...worked.map((collider) => planning.geometry.travelOf(collider)?.period ?? 0));
      const pressed = once && period > 0 && reach.places.find(({ node }) => node.state.level.spent.includes(index));
      const before =
        pressed && nodesTo(pressed.node).findLast((node) => footingOf(node) && !node.state.level.spent.includes(index));
      const resting = before ? this.checking.settled(before.parent ?? before) : undefined;
      for (let moment = 1; resting && moment <= PROBE.moments; moment++) {
        const waited = graph.play(resting, this.waiting((moment * planning.geometry.ticksIn(period)) / PROBE.moments));
        const touch = waited && this.touch(waited, [index]);
        if (yield touch && this.checking.settled(touch)) break;
      }
    }
  }

  /** The places that lead home, but that the bound cuts off once some things have changed. One stands for all that it holds. */
  private *placesLostBy(
    things: readonly number[],
    change: (level: LevelState) => Partial<LevelState>,
    accepts: (place: Place) => boolean = () => true,
  ): Generator<Place> {
    const { checking, reachability } = this;
    const changed = ({ saved, state }: Node) => withChanges(saved, change(state.level));
    const boxes = things.map((index) => sweptBoundsOf(checking.level.things[index] as Thing));
    const works = new Map<Link, boolean>();
    const stillWorks = (link: Link): boolean => {
      const { start, end, origin } = link;
      const { across, up } = checking.planning.arcs.range;

      if (!isNearAny(boxes, [start.state, end.state], across / 2, up + 2)) return true;
      if (things.includes(origin.platform.collider.thingIndex)) return false;
      const again = checking.graph.play(checking.graph.nodeAt(changed(start)), playback(link.inputs));
      return again !== undefined && again.foothold?.platform === end.foothold?.platform;
    };
    const isSafe = (link: Link) => works.get(link) ?? (works.set(link, stillWorks(link)).get(link) as boolean);
    const lost: [Bound, Place][] = [];
    for (const place of things.length > 0 ? [...checking.reach.places] : []) {
      const { node, platform } = place;
      if (checking.spent > this.limit || !accepts(place) || !platform.collider.isFixed || checking.hasWon(node))
        continue;
      if (lost.some(([proof, from]) => isWithin(proof, from, place)) || reachability.wayHome(place)?.every(isSafe))
        continue;
      // A place that is lost as the level stands has another cause.
      const proof = reachability.proofOfLoss(changed(node));
      if (!proof || reachability.proofOfLoss(node.saved)) continue;
      lost.push([proof, place]);
      yield place;
    }
  }

  private touch(from: Node, things: readonly number[]): Node | undefined {
    const { checking } = this;
    return things.length > 0
      ? checking.findPath({ until: 'any', things, from, costOf: checking.avoidingGoals }, PROBE.ticks)
      : undefined;
  }

  private goTo(from: Node, { platform: { footholds } }: Place): Node | undefined {
    return this.checking.findPath({ until: 'any', footholds, from, costOf: this.checking.avoidingGoals }, PROBE.ticks);
  }

  /** Does nothing for some ticks, and then until it stands. A fall to its death ends at the respawn. */
  private waiting(ticks: number): Pilot {
    return pressing(({ supported, climbing, alive }, tick) =>
      tick > ticks && alive && (supported || climbing) ? undefined : 0,
    );
  }

  private waitForStones(node: Node): Node | undefined {
    const goneAt = Math.max(...node.state.level.crumbling.map((entry) => (entry.backAt === null ? entry.goneAt : 0)));
    return this.checking.graph.play(node, this.waiting(Math.max(0, goneAt - node.state.tick)), undefined, 1);
  }
}

/** Traps that a checkpoint, a stone, a block, a crate or the moment of a switch makes. Each is proved from a real run. */
export function probeTraps(checking: CheckContext, reachability: GoalReachability): Trap[] {
  const probes = new Probes(checking, reachability);
  const traps: Trap[] = [];
  for (const runs of [probes.checkpoints(), probes.stones(), probes.blocks(), probes.crates(), probes.switches()]) {
    let turn = runs.next();
    while (!turn.done) {
      const node = turn.value;
      const proof = node && !checking.hasWon(node) ? reachability.proofOfLoss(node.saved) : undefined;
      if (node && proof) {
        const platforms = new Map(checking.reach.places.map((place) => [place.platform, place]));
        const places = [...platforms.values()].filter(({ platform }) =>
          platform.footholds.some((one) => mayHold(proof, one)),
        );
        traps.push({ node, places, proof });
      }
      turn = runs.next(proof !== undefined);
    }
  }
  return traps;
}
