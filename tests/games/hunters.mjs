// 30 ticks a second, tiles of 16 pixels. A run that builds against drag, a jump on a timer, and enemies that hunt.
// Its levels use the characters of the Mario AI framework, so the path of such a file is a level too. Ours add
// `w`, a warden; `:`, bars that open when every warden is stomped; and `x`, a block that breaks when hit from below.
import { readFileSync } from 'node:fs';
import { axis, boxOf, collect, Grid, overlap, slide, targetsOf } from './grid.mjs';
import { serveIfMain } from './serve.mjs';

const LEVELS = {
  meadow: `
..................................................
..................................................
..................o...............................
.................%%%..............o...............
..........................tt......................
..........................tt................y...F.
.M.........g.....g........tt....k.................
XXXXXXXXXXXXXXXXXXXXX...XXXXXXXXXXXXX.......XXXXXX`,
  arena: `
XXXXXXXXXXXXXXXXXXXXXXXXXXXXXX
.......................:......
.......................:......
.......................:......
..........o............:......
.........%%%...........:......
.......................:....F.
.M............w.....w..:......
XXXXXXXXXXXXXXXXXXXXXXXXXXXXXX`,
  // The wall is higher than a jump, and lower than the bounce off an enemy.
  bounce: `
........................
........................
....................o.F.
................XXXXXXXX
................XXXXXXXX
................XXXXXXXX
................XXXXXXXX
.M............g.XXXXXXXX
XXXXXXXXXXXXXXXXXXXXXXXX`,
  cellar: `
..........................
..........................
...o....................F.
..........................
XXXXXXXXXXxxXXXXXXXXXXXXXX
...................XXXXXXX
.M..............g..XXXXXXX
XXXXXXXXXXXXXXXXXXXXXXXXXX`,
};

const SOLID = 'X#DSCUL?@Q!tT<>[]*Bb';
const SHOWN = { ...Object.fromEntries([...`${SOLID}x`].map((char) => [char, '#'])), '%': '=' };
const SIGHT = 9 * 16;
const JUMP_TICKS = 7;
const BOUNCE_TICKS = 9;

function load(name) {
  const grid = new Grid((LEVELS[name] ?? readFileSync(name, 'utf8')).trim().split(/\r?\n/), 16);
  const above = (cell) => ({ ...cell, y: cell.y - 16 });
  const floors = grid
    .find('X')
    .map(above)
    .filter((cell) => !grid.some(cell, (char) => SOLID.includes(char)));
  const start = grid.find('M')[0] ?? floors.sort((a, b) => a.x - b.x || b.y - a.y)[0];
  // The finish is a whole column.
  const finish = { x: grid.find('F')[0]?.x ?? (grid.cols - 1) * 16, y: 0, w: 16, h: grid.rows.length * 16 };
  return { grid, start, tiles: grid.tiles(SHOWN), targets: targetsOf(grid, finish) };
}

function start({ grid, start }) {
  const enemies = grid.find('gEkryGKRYw').map((cell) => ({ ...grid.standing(cell, 12, 12), char: cell.char }));
  return { player: grid.standing(start, 8, 12), grounded: true, rising: 0, jumpHeld: false, enemies, broken: [] };
}

const wardens = (state) => state.enemies.filter((enemy) => enemy.char === 'w').length;

/** Moves a body by its speed, and says whether it landed. */
function move({ grid }, state, body) {
  const feet = body.y + body.h;
  const solid = (char, id) =>
    SOLID.includes(char) || (char === 'x' && !state.broken.includes(id)) || (char === ':' && wardens(state) > 0);
  if (slide(body, 'x', body.vx, () => grid.some(body, solid))) body.vx = 0;
  const stops = (char, id, top) => solid(char, id) || (char === '%' && top >= feet);
  if (!slide(body, 'y', body.vy, () => grid.some(body, stops))) return false;
  const landed = body.vy > 0;
  body.vy = 0;
  if (!landed && body === state.player) {
    state.rising = 0;
    grid.some({ ...body, y: body.y - 1 }, (char, id) => char === 'x' && solid(char, id) && state.broken.push(id));
  }
  return landed;
}

function hunt(level, state, enemy) {
  const gap = state.player.x - enemy.x;
  if (Math.abs(gap) > SIGHT) return;
  enemy.vx = Math.max(-1.5, Math.min(1.5, enemy.vx + 0.25 * Math.sign(gap)));
  enemy.vy = Math.min(enemy.vy + 1.5, 12);
  const winged = 'GKRY'.includes(enemy.char);
  if (move(level, state, enemy) && winged) enemy.vy = -11;
}

function step(level, state, held) {
  const { player } = state;
  const jump = held.includes('jump');
  player.vx += axis(held, 'left', 'right') * (held.includes('run') ? 1.2 : 0.6);
  if (jump && !state.jumpHeld && state.grounded) {
    state.rising = JUMP_TICKS;
    player.vy = -1.9 * JUMP_TICKS;
  } else if (jump && state.rising > 0) player.vy = -1.9 * state.rising--;
  else {
    state.rising = 0;
    player.vy = player.vy * 0.85 + 3;
  }
  state.jumpHeld = jump;
  const feet = player.y + player.h;
  state.grounded = move(level, state, player);
  player.vx = Math.abs(player.vx) < 0.3 ? 0 : player.vx * 0.89;

  for (const enemy of state.enemies) {
    const middle = enemy.y + enemy.h / 2;
    hunt(level, state, enemy);
    if (level.grid.fellOut(enemy)) enemy.gone = true;
    if (!overlap(player, enemy)) continue;
    if (feet > middle || 'yY'.includes(enemy.char)) state.status = 'dead';
    else {
      enemy.gone = true;
      state.rising = BOUNCE_TICKS;
      state.grounded = false;
      player.vy = -1.9 * BOUNCE_TICKS;
    }
  }
  state.enemies = state.enemies.filter((enemy) => !enemy.gone);
  if (level.grid.fellOut(player)) state.status = 'dead';
  if (state.status === 'alive') collect(level, state);
}

export const hunters = {
  tick: 1 / 30,
  buttons: ['left', 'right', 'jump', 'run'],
  levels: Object.keys(LEVELS),
  load,
  start,
  step,
  describe: (state) => ({
    key: `${wardens(state)}/${state.broken.toSorted()}`,
    actors: state.enemies
      .filter((enemy) => Math.abs(enemy.x - state.player.x) <= SIGHT)
      .map((enemy) => ({ kind: 'enemy', box: boxOf(enemy) })),
  }),
};

serveIfMain(import.meta.url, hunters);
