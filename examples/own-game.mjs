// A whole game that speaks Foothold's protocol on its standard input and output. Try:
//   npx foothold route --game "node examples/own-game.mjs"
// The gulf is too wide for a jump, so the player must find out what "umbrella" does.
import { createInterface } from 'node:readline';

const TILES = [
  '........................................',
  '..........o.............................',
  '.........###............................',
  '......##.###............................',
  '......##.###............................',
  '....####.###..........................G.',
  '############..............####^^^#######',
];
const COIN = { id: 'coin', kind: 'collectible', box: [160, 16, 16, 16] };
const EXIT = { id: 'exit', kind: 'goal', box: [608, 80, 16, 16] };
const START = { x: 18, y: 84, vy: 0, grounded: true, jumping: false, status: 'alive', got: [] };

const at = (x, y) => (x < 0 || x >= 640 ? '#' : TILES[Math.floor(y / 16)]?.[Math.floor(x / 16)]);
const touches = (mark, x, y) => [0, 11].some((dx) => [0, 11].some((dy) => at(x + dx, y + dy) === mark));

function tick(player, held) {
  let { x, y, vy, got } = player;
  const jumping = held.includes('jump');
  vy = jumping && !player.jumping && player.grounded ? -5 : Math.min(vy + 0.3, held.includes('umbrella') ? 0.6 : 6);
  const ahead = x + 2 * (held.includes('right') - held.includes('left'));
  if (!touches('#', ahead, y)) x = ahead;
  let moves = Math.ceil(Math.abs(vy));
  for (; moves > 0 && !touches('#', x, y + Math.sign(vy)); moves--) y += Math.sign(vy);
  if (touches('o', x, y)) got = [COIN.id];
  const status = touches('G', x, y) ? 'won' : touches('^', x, y) || y > 160 ? 'dead' : 'alive';
  return { x, y, vy: moves > 0 ? 0 : vy, grounded: vy >= 0 && touches('#', x, y + 1), jumping, status, got };
}

let player = START;
const saved = new Map();

function answer({ op, id, buttons, ticks = 0 }) {
  if (op === 'save') saved.set(id, player);
  if (op === 'restore') player = saved.get(id);
  if (op === 'free') saved.delete(id);
  if (op === 'reset') player = START;
  else if (op !== 'step') return {};
  let played = 0;
  for (; played < ticks && player.status === 'alive'; played++) player = tick(player, buttons);
  const { x, y, grounded, status, got } = player;
  return { box: [x, y, 12, 12], grounded, status, ticks: played, got };
}

const send = (message) => console.log(JSON.stringify(message));
const buttons = ['left', 'right', 'jump', 'umbrella'];
send({
  format: 'foothold-game',
  version: 1,
  tick: 1 / 60,
  tileSize: 16,
  buttons,
  snapshots: true,
  tiles: TILES,
  targets: [EXIT, COIN],
});
createInterface(process.stdin).on('line', (line) => send(answer(JSON.parse(line))));
