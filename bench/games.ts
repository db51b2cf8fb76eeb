// The ticks that a route costs in the test games: ours, a plain best-first search's, and the model planner's own.
import { existsSync } from 'node:fs';
import FlatQueue from 'flatqueue';
import { checkGame } from '../src/external/check-game.js';
import { gameInput } from '../src/external/link/buttons.js';
import { Session } from '../src/external/link/session.js';
import { runNow } from '../src/external/link/work.js';
import { measuredProfile } from '../src/external/measure/measured-profile.js';
import { Tile } from '../src/external/model/tile-grid.js';
import { startSearch } from '../src/external/start-search.js';
import { AT_REST } from '../src/game/observation.js';
import { playTrials } from '../src/game/simulate.js';
import { World } from '../src/index.js';
import { PlanningContext } from '../src/planner/planning-context.js';
import { firstNode } from '../src/planner/search/node.js';
import { Search } from '../src/planner/search/search.js';
import { Can } from '../src/sim/actor/compiled-profile.js';
import { comet } from '../tests/games/comet.mjs';
import { hunters } from '../tests/games/hunters.mjs';
import { sourceOf } from '../tests/games/link.js';
import { porter } from '../tests/games/porter.mjs';
import { Session as Served } from '../tests/games/session.mjs';
import { atMost, median } from './support/timing.js';

/** Where the other two searches are stopped. */
const MOST = 300_000;
const MARIO = '../shared/corpus/mario-ai/original';

function ours(game, level, snapshots) {
  const session = runNow(Session.open(sourceOf(game, level, { snapshots })));
  const { verdict, spent } = runNow(checkGame(session, {}, false)).result;
  return verdict === 'reachable' ? spent.ticks : Infinity;
}

/** Every choice of buttons for a tenth of a second, nearest the goal first, with one state to a half tile, heading and key. */
function bestFirst(game, level) {
  const served = new Served(game, level);
  const { tick, tileSize, buttons, targets } = served.hello;
  const [left, top, width, height] = targets[0].box;
  const choices = Array.from({ length: 2 ** buttons.length }, (_, bits) =>
    buttons.filter((_, at) => bits & (1 << at)),
  ).filter((set) => !(set.includes('left') && set.includes('right')) && !(set.includes('up') && set.includes('down')));
  const [queue, seen] = [new FlatQueue(), new Set()];
  let ids = 0;
  const keep = ({ box }, rank) => {
    served.answer({ op: 'save', id: ++ids });
    queue.push({ id: ids, box }, rank);
  };
  keep(served.answer({ op: 'reset' }), 0);
  for (let from = queue.pop(); from && served.ticks < MOST; from = queue.pop()) {
    for (const held of choices) {
      served.answer({ op: 'restore', id: from.id });
      const state = served.answer({ op: 'step', buttons: held, ticks: Math.round(0.1 / tick) });
      if (state.status === 'won') return served.ticks;
      const [x, y] = state.box;
      const key = [
        Math.round((2 * x) / tileSize),
        Math.round((2 * y) / tileSize),
        Math.sign(x - from.box[0]),
        Math.sign(y - from.box[1]),
        state.key,
      ].join();
      if (state.status === 'alive' && seen.size < seen.add(key).size)
        keep(state, Math.hypot(Math.max(left - x, 0, x - left - width), Math.max(top - y, 0, y - top - height)));
    }
    served.answer({ op: 'free', id: from.id });
  }
  return Infinity;
}

/** The search that plans in our own physics, with the measured player as its profile and the game as its world. */
function modelPlanner(game, level) {
  const session = runNow(Session.open(sourceOf(game, level)));
  const found = runNow(startSearch(session, {}));
  runNow(found.tryButtons());
  const { gameLevel, measured } = found;
  const profile = measuredProfile(measured.handling);
  const served = new Served(game, level);
  const { abilities } = new World(gameLevel.level, profile).player.state;
  const [goal] = gameLevel.targets;
  const see = (state, before, held) => {
    const [x, y] = gameLevel.centreOf(state);
    const { grounded, status, key } = state;
    const [vx, vy] = before ? [(x - before.x) / profile.tick, grounded ? 0 : (y - before.y) / profile.tick] : [0, 0];
    const climbing = !grounded && found.tracker.guide.grid.at(x, y) === Tile.ladder;
    const ready = (grounded ? Can.jump : 0) | Can.dash;
    const player = {
      x,
      y,
      vx,
      vy,
      held,
      grounded,
      supported: grounded,
      climbing,
      rising: vy > 0,
      abilities,
      ready,
      key,
    };
    return {
      ...AT_REST,
      ...player,
      tick: before ? before.tick + 1 : 0,
      deaths: Number(status === 'dead'),
      touched: status === 'won' ? [goal.thing] : [],
    };
  };
  let [now, ids] = [see(served.answer({ op: 'reset' }), undefined, 0), 0];
  const seam = {
    save: () => served.answer({ op: 'save', id: ++ids }) && { id: ids, now },
    restore(saved) {
      served.answer({ op: 'restore', id: saved.id });
      now = saved.now;
    },
    step({ buttons }) {
      const input = gameInput({ buttons: buttons | measured.handling.run, aim: 0, ticks: 1 }, session.names);
      now = see(served.answer({ op: 'step', ...input }), now, buttons);
    },
    observe: () => now,
  };
  const planning = new PlanningContext(gameLevel.level, profile);
  const search = new Search(planning, {
    until: 'any',
    things: [goal.thing],
    from: firstNode(planning, seam.save(), now),
    budget: MOST,
  });
  return playTrials(seam, search.trials()) === 'met'
    ? session.spent + served.ticks + search.found.state.tick
    : Infinity;
}

const own = Object.entries({ hunters, porter, comet }).flatMap(([name, game]) =>
  game.levels.map((level) => [`${name} ${level}`, game, level]),
);
const mario = existsSync(MARIO)
  ? Array.from({ length: 15 }, (_, at) => [`Mario ${at + 1}`, hunters, `${MARIO}/lvl-${at + 1}.txt`])
  : [];
const cell = (ticks) => (ticks < Infinity ? String(ticks) : 'lost').padStart(14);

function compare(title: string, levels): boolean {
  const rows = levels.map(([name, game, level]) => {
    const row = [ours(game, level, true), ours(game, level, false), bestFirst(game, level), modelPlanner(game, level)];
    console.log(name.padEnd(18) + row.map(cell).join(''));
    return row;
  });
  const wins = [0, 1, 2, 3].map((at) => rows.filter((row) => row[at] < Infinity).length);
  const ratioTo = (at) => median(rows.map((row) => row[0] / Math.min(MOST, row[at])));
  console.log(`${`won, of ${rows.length}`.padEnd(18)}${wins.map(cell).join('')}`);
  console.log(`At the median ours spends ${ratioTo(3).toFixed(2)} of the model planner's ticks.`);
  return atMost(`${title}, at the median`, ratioTo(2), 0.5, "of best-first's ticks") && wins[0] === rows.length;
}

export async function run(): Promise<boolean> {
  console.log(
    `${'level'.padEnd(18)}${['ours', 'no snapshots', 'best-first', 'model planner'].map((name) => name.padStart(14)).join('')}`,
  );
  const isMet = compare("the test games' own levels", own);
  return (mario.length === 0 || compare('the Mario originals among hunters', mario)) && isMet;
}
