// Proves a route in a game that Foothold knows nothing of: this one has no jump, and a button that turns gravity over.
import { check, type ExternalGame } from 'foothold';

const TILES = [
  '########################',
  '#..........^^^.........#',
  '#......................#',
  '#.....................G#',
  '#....^^^^^......^^^....#',
  '########################',
];
const at = (x: number, y: number) => TILES[Math.floor(y / 16)]?.[Math.floor(x / 16)];
const touches = (mark: string, x: number, y: number) =>
  [0, 11].some((dx) => [0, 11].some((dy) => at(x + dx, y + dy) === mark));

function newGame(): ExternalGame {
  const start = { x: 18, y: 68, down: 1, flipping: false };
  let player = start;
  const stands = () => touches('#', player.x, player.y + 4 * player.down);
  return {
    tick: 1 / 60,
    tileSize: 16,
    buttons: ['left', 'right', 'flip'],
    tiles: TILES,
    reset() {
      player = start;
    },
    step(buttons) {
      const flipping = buttons.includes('flip');
      const down = flipping && !player.flipping && stands() ? -player.down : player.down;
      const ahead = player.x + 2 * (Number(buttons.includes('right')) - Number(buttons.includes('left')));
      const x = touches('#', ahead, player.y) ? player.x : ahead;
      const y = touches('#', x, player.y + 4 * down) ? player.y : player.y + 4 * down;
      player = { x, y, down, flipping };
    },
    observe() {
      const { x, y } = player;
      const status = touches('^', x, y) ? 'dead' : touches('G', x, y) ? 'won' : 'alive';
      return { box: [x, y, 12, 12], grounded: stands(), status };
    },
    save: () => player,
    restore(saved) {
      player = saved as typeof start;
    },
  };
}

const { verdict, targets, spent } = check(newGame);
console.log(`${verdict}, after ${spent.ticks} ticks of the game`);
for (const target of targets) if (target.verdict === 'reachable') console.log(target.inGame?.inputs);
