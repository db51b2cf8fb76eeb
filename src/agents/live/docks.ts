import { type Foothold, footholdNear } from '../../planner/ground/foothold.js';
import type { BotMap } from '../../planner/map/bot-map.js';
import { isStill } from '../../planner/map/edge.js';
import type { Vec } from '../../planner/map/units.js';
import { Mover } from './block.js';
import type { Deck } from './deck.js';
import { Attempt, type Manoeuvre, runTo } from './manoeuvre.js';
import { play } from './rehearsal.js';
import { leapsTo } from './repertoire.js';
import { Sketch } from './sketch.js';
import type { Terrain } from './terrain.js';

/** Where a deck can be got on and off, by the feet, and the other decks that it comes within a hop of. */
export interface Docks {
  readonly on: Vec[];
  readonly off: Vec[];
  readonly next: Deck[];
}

/** So many pairs of places, this many tiles apart, are tried for one hop before it is given up. */
const TRIES = { most: 4, apart: 1.5 };
/** About so many pairs of places are compared in the time of one simulated tick. */
const PAIRS_PER_TICK = 30;
const HEAD_ROOM = 0.2;

/** One end of a hop: the feet on the ground, or a deck at one of its stops. */
interface End extends Vec {
  readonly mover?: Mover;
}

interface Pair {
  readonly stop: Vec;
  readonly other: Vec;
  readonly gap: number;
}

/** Tries hops between a deck, halted at its stops, and all that is near. It pauses after each try. */
export function* findDocks(deck: Deck, decks: readonly Deck[], map: BotMap, terrain: Terrain): Generator<void, Docks> {
  const { planning } = map.graph;
  const { across, up } = planning.arcs.range;
  const { profile, budget } = map;
  const sketchOf = (): Sketch => new Sketch(profile, planning.steering, { terrain, movers: [] });
  const [body, trial] = [sketchOf(), sketchOf()];
  const { width, height } = deck.sighting;
  const stops = [...deck.stops];
  const aboard = (one: Deck, stop: Vec): End => ({
    x: stop.x,
    y: stop.y + one.sighting.height,
    mover: one.haltedAt(stop),
  });

  function lands(manoeuvre: Manoeuvre, to: End): boolean {
    return [false, true].every((isWeak) => {
      trial.copy(body).isWeak = isWeak;
      if (!play(trial, new Attempt(manoeuvre), budget)) return false;
      if (to.mover) return trial.support === to.mover;
      const { lookup } = map.graph;
      return !(trial.support instanceof Mover) && lookup.at(trial)?.platform === lookup.at(to)?.platform;
    });
  }

  function* canHop(from: End, to: End): Generator<void, boolean> {
    if (to.y - from.y > up) return false;
    body.setting = { terrain, movers: [from.mover, to.mover].flatMap((mover) => mover ?? []) };
    if (!body.put(from.x, from.y, 0, 0, true).grounded) return false;
    const [aim, on] = to.mover ? [0, to.mover.owner] : [to.x, undefined];
    for (const manoeuvre of [runTo(aim, on), ...leapsTo(body, trial, aim, on, to.y - from.y)]) {
      if (lands(manoeuvre, to)) return true;
      yield;
    }
    return false;
  }

  /** The other end of the first pair that works, of a few that are near and unalike. */
  function* firstOf(pairs: Pair[], works: (pair: Pair) => Generator<void, boolean>): Generator<void, Vec | undefined> {
    const tried: Pair[] = [];
    const isLike = (one: Vec, other: Vec): boolean => Math.hypot(one.x - other.x, one.y - other.y) < TRIES.apart;
    for (const pair of pairs.sort((one, other) => one.gap - other.gap)) {
      if (tried.some(({ stop, other }) => isLike(stop, pair.stop) && isLike(other, pair.other))) continue;
      if (yield* works(pair)) return pair.other;
      if (tried.push(pair) >= TRIES.most) break;
    }
    return undefined;
  }

  /** Whether a solid deck ever goes through a body that stands there. */
  const isInItsWay = ({ x, y }: Foothold): boolean =>
    deck.kind === 'solid' &&
    stops.some(
      (stop) =>
        Math.abs(stop.x - x) < (width + profile.body.width) / 2 + 0.05 &&
        stop.y + height > y + 0.05 &&
        stop.y < y + profile.body.height + HEAD_ROOM,
    );

  const docks: Docks = { on: [], off: [], next: [] };
  const [minX, minY, maxX, maxY] = deck.track.range;
  const reach = across + width / 2;
  for (const platform of planning.footholds.within(minX - reach, minY - 3 * up, maxX + reach, maxY + height + 3 * up)) {
    if (platform.kind === 'ladder' || !isStill(platform.footholds[0] as Foothold)) continue;
    const clear = new Map<Foothold, boolean>();
    const pairs = stops.flatMap((stop) =>
      [-1, 0, 1].flatMap((side) => {
        const other = footholdNear(platform, stop.x + side * (width / 2 + profile.body.width + 0.5));
        const aside = Math.max(0, Math.abs(other.x - stop.x) - width / 2);
        if (aside > across) return [];
        if (!clear.has(other)) clear.set(other, !isInItsWay(other));
        return clear.get(other) ? { stop, other, gap: aside + Math.abs(other.y - stop.y - height) } : [];
      }),
    );
    budget.spent += (stops.length * (3 + clear.size)) / PAIRS_PER_TICK;
    yield;
    const on = yield* firstOf(pairs, ({ stop, other }) => canHop(other, aboard(deck, stop)));
    const off = yield* firstOf(pairs, ({ stop, other }) => canHop(aboard(deck, stop), other));
    if (on) docks.on.push(on);
    if (off) docks.off.push(off);
  }

  for (const next of decks) {
    if (next === deck) continue;
    const apart = (width + next.sighting.width) / 2;
    const pairs: Pair[] = [];
    for (const stop of stops) {
      let best: Pair | undefined;
      for (const other of next.stops) {
        // Side by side is best: one over the other may be in the way.
        const aside = Math.abs(Math.abs(other.x - stop.x) - apart - 0.25);
        const gap = aside + Math.abs(other.y - stop.y);
        if (aside < across && gap < (best?.gap ?? across + 3 * up)) best = { stop, other, gap };
      }
      if (best) pairs.push(best);
      budget.spent += next.stops.length / PAIRS_PER_TICK;
      yield;
    }
    if (yield* firstOf(pairs, ({ stop, other }) => canHop(aboard(deck, stop), aboard(next, other))))
      docks.next.push(next);
  }
  return docks;
}
