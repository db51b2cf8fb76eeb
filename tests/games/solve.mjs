// A best-first search of raw inputs. It shows that a level can be won:
//   node tests/games/solve.mjs GAME LEVEL
import { fileURLToPath } from 'node:url';
import FlatQueue from 'flatqueue';
import { Session } from './session.mjs';

/** Every set of the buttons that holds no two opposites. */
function chords(buttons) {
  const all = buttons.reduce((sets, button) => sets.flatMap((set) => [set, [...set, button]]), [[]]);
  const both = (set, a, b) => set.includes(a) && set.includes(b);
  return all
    .filter((set) => !both(set, 'left', 'right') && !both(set, 'up', 'down'))
    .sort((a, b) => a.length - b.length);
}

function inputsOf(node) {
  const inputs = [];
  for (let at = node; at.parent; at = at.parent) {
    if (`${inputs[0]?.buttons}` === `${at.buttons}`) inputs[0].ticks += at.ticks;
    else inputs.unshift({ ticks: at.ticks, buttons: at.buttons });
  }
  return inputs;
}

/** Winning inputs, or undefined once `budget` ticks are spent or nothing is left to try. */
export function solve(session, { budget = 5e6, buttons = session.hello.buttons } = {}) {
  const { tick, tileSize, targets } = session.hello;
  const [gx, gy, gw, gh] = targets.find((target) => target.kind === 'goal').box;
  const away = ([x, y]) => Math.hypot(Math.max(gx - x, x - gx - gw, 0), Math.max(gy - y, y - gy - gh, 0));
  const ticks = Math.round(0.08 / tick);
  const cell = (pixels) => Math.round((pixels * 6) / tileSize);
  const sets = chords(buttons);
  const seen = new Set();
  const visits = new Map();
  const open = new FlatQueue();
  open.push({ id: 0, box: session.answer({ op: 'reset' }).box }, 0);
  session.answer({ op: 'save', id: 0 });
  while (open.length > 0 && session.ticks < budget) {
    const parent = open.pop();
    for (const held of sets) {
      session.answer({ op: 'restore', id: parent.id });
      const state = session.answer({ op: 'step', buttons: held, ticks });
      const { box, status, key, actors = [] } = state;
      const node = { id: seen.size + 1, parent, box, buttons: held, ticks: state.ticks };
      if (status === 'won') return inputsOf(node);
      const motion = [box[0], box[1], box[0] - parent.box[0], box[1] - parent.box[1]].map(cell);
      const others = actors.map((actor) => Math.round(actor.box[0] / tileSize));
      const place = `${motion} ${key} ${held.includes('jump')} ${others}`;
      if (status === 'dead' || seen.has(place)) continue;
      seen.add(place);
      session.answer({ op: 'save', id: node.id });
      // A tile falls back as it fills, or a dead end near the goal would take all the ticks.
      const tile = `${Math.floor(box[0] / tileSize)} ${Math.floor(box[1] / tileSize)} ${key}`;
      visits.set(tile, (visits.get(tile) ?? 0) + 1);
      open.push(node, away(box) + (visits.get(tile) * tileSize) / 2);
    }
    session.answer({ op: 'free', id: parent.id });
  }
  return undefined;
}

if (fileURLToPath(import.meta.url) === process.argv[1]) {
  const [name, level] = process.argv.slice(2);
  const session = new Session((await import(`./${name}.mjs`))[name], level);
  console.log(JSON.stringify(solve(session)));
  console.error(`${session.ticks} ticks`);
}
