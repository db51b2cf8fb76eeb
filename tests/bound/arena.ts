import { Button } from '../../src/game/input.js';
import type { Box, Level, Point, Thing } from '../../src/level/level.js';
import type { ActorState } from '../../src/sim/actor/actor-state.js';
import type { Profile } from '../../src/sim/profile/profile.js';
import { type Snapshot, World } from '../../src/sim/world.js';
import { Random } from '../support/random.js';

const FLOOR = 20;

function randomThing(random: Random, fromX: number, nearest: number): Thing {
  const any = (least: number, most: number) =>
    random.chance(0.5) ? random.between(least, most) : random.between(20 * least, 20 * most) / 20;
  const [x, y] = [fromX + any(nearest, 5), FLOOR + any(-4, 4)];
  const box: Box = [x, y, any(1, 3), any(1, 2)];
  const polygon: Point[] = [
    [x, y],
    [x + any(2, 4), y + any(-1, 1) / 4],
    [x + any(0, 3), y + random.pick([-3, -2, -1, 1, 2, 4])],
  ];
  const to: Point = [x + any(Math.min(0, nearest), 3), y + (random.chance(0.5) ? 0 : any(-3, 3))];
  const path = { points: [to, [x, y] as Point], speed: random.pick([1, 3, 6, 12]) };
  const kind = random.pick(['solid', 'solid', 'oneWay'] as const);
  const shape = random.chance(0.6) ? { box } : { polygon };
  return random.pick<Thing>([
    { kind, box },
    { kind, box },
    { kind, polygon },
    { kind, ...shape, path },
    { kind, box, spin: random.pick([-200, 40, 90]) },
    { kind, box, crumble: { after: 0.1, back: 0.3 } },
    { kind: 'solid', box, hidden: true },
    { kind: 'ladder', box, ...(random.chance(0.3) && { path }) },
    { kind: 'hazard', ...shape },
    { kind: 'spring', ...shape, bounce: any(3, 25), ...(random.chance(0.2) && { path }) },
    { kind: 'enemy', box, path, bounce: random.pick([0, 15]) },
    { kind: 'teleporter', box, to: [fromX + 20, y + 3] },
  ]);
}

/** A short platform and a few things in open air. With nothing round them, every leap shows at the bound's edge. */
export function randomArena(seed: number): Level {
  const random = new Random(seed ^ 0x2545f491);
  const [width, hasWall] = [random.between(2, 5), random.chance(0.3)];
  const x = hasWall ? 0 : 40;
  const others = Array.from({ length: random.between(0, 3) }, () => randomThing(random, x + width, width > 3 ? -2 : 1));
  return {
    name: `arena-${seed}`,
    grid: { x: 0, y: 10, cols: 90, rows: 25 },
    edges: { left: hasWall ? 'wall' : 'open', right: 'open', top: 'open', bottom: 'open' },
    start: [x + 0.8, FLOOR],
    killY: 10,
    things: [{ kind: random.chance(0.8) ? 'solid' : 'oneWay', box: [x, FLOOR - 1, width, 1] }, ...others],
  };
}

interface Moment {
  readonly snapshot: Snapshot;
  readonly before?: Moment;
}

/** The farthest each way at each height, the highest in each column, and the fastest on each bit of ground. */
function scoresOf({ x, y, vx, vy, airJumpsUsed, airDashesUsed, support }: Readonly<ActorState>): [string, number][] {
  const [col, row] = [Math.floor(2 * x), `${Math.floor(2 * y)} ${airJumpsUsed} ${airDashesUsed} ${vy > 0}`];
  const scores: [string, number][] = [
    [`right ${row}`, x],
    [`left ${row}`, -x],
    [`up ${col} ${airJumpsUsed}`, y],
  ];
  return support < 0 ? scores : [...scores, [`fast ${support} ${col} ${vx > 0}`, Math.abs(vx)]];
}

const { left, right, up, down, jump, dash } = Button;
const FLIPS = [jump, jump, jump, dash, dash, left | right, left, right, up, down];

/** The end of a run, to be played again from one of its changes of buttons: sooner, later, or with another button. */
function vary(random: Random, end: Moment): { moment: Moment; inputs: number[] } {
  const heldAt = ({ snapshot }: Moment) => (snapshot.actors[0] as ActorState).held;
  const inputs: number[] = [];
  let moment = end;
  const isTimed = random.chance(0.6);
  for (let back = random.between(1, isTimed ? 3 : 60); back > 0 && moment.before; moment = moment.before) {
    inputs.unshift(heldAt(moment));
    if (!isTimed || heldAt(moment) !== heldAt(moment.before)) back--;
  }
  if (!isTimed || inputs.length === 0) {
    const flip = random.pick(FLIPS);
    return { moment, inputs: [heldAt(moment), ...inputs].map((buttons) => buttons ^ flip) };
  }
  if (random.chance(0.3)) return { moment: moment.before ?? moment, inputs };
  return { moment, inputs: [...Array<number>(random.pick([1, 1, 3, 8])).fill(heldAt(moment)), ...inputs] };
}

/** Random play that keeps varying the runs which hold its records, to beat them. It gives the states that hold them. */
export function playForRecords(level: Level, profile: Profile, seed: number, ticks: number): Readonly<ActorState>[] {
  const random = new Random(seed);
  const world = new World(level, profile);
  const start: Moment = { snapshot: world.snapshot() };
  const records = new Map<string, { score: number; moment: Moment }>();
  const names: string[] = [];
  for (let ticksLeft = ticks; ticksLeft > 0; ) {
    const record = (random.chance(0.9) && records.get(random.pick(names))?.moment) || start;
    const variation = vary(random, record);
    let { moment } = variation;
    world.restore(moment.snapshot);
    let buttons = 0;
    const restlessness = random.pick([0, 0.02, 0.1]);
    for (let burst = 0; burst < variation.inputs.length + 60; burst++) {
      buttons = variation.inputs[burst] ?? (random.chance(restlessness) ? buttons ^ random.pick(FLIPS) : buttons);
      world.step({ buttons, aim: 0 });
      ticksLeft--;
      if (world.player.state.deaths > 0) break;
      moment = { snapshot: world.snapshot(), before: moment };
      for (const [name, score] of scoresOf(world.player.state)) {
        const best = records.get(name);
        if (!best) names.push(name);
        if (!best || score > best.score) records.set(name, { score, moment });
      }
    }
  }
  return [...records.values()].map(({ moment }) => moment.snapshot.actors[0] as ActorState);
}
