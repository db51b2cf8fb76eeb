// 50 ticks a second, tiles of 40 pixels, whole numbers only. The player cannot jump: it climbs ladders, pushes crates
// (`c`), treads on plates (`_`) that open the gates (`|`) for three seconds, and rides a vent (`v`) while it holds
// `bellows`. The hello shows none of those but the ladders, and leaves out the glass (`+`), which is solid.
import { axis, boxOf, collect, Grid, overlap, slide, targetsOf } from './grid.mjs';
import { serveIfMain } from './serve.mjs';

const LEVELS = {
  ladders: `
..o...................G.
####H###.......####H####
....H..............H....
....H..............H....
.S..H..............H....
########################`,
  // A pit is a trap until a crate fills it.
  crate: `
....................
.S....c.....o.....G.
##########.#########
####################`,
  crates: `
........................
..o.c...................
#H####..................
.H......................
.H.S......c...........G.
############.####.######
########################`,
  // The plate is behind the start, and the gate shuts on a player who dawdles.
  gate: `
########################
...............|........
.o._....S......|......G.
########################`,
  glass: `
...........o............
.S....................G.
#####++++++++++#H#+#####
................H.......
^^^^^^^^^^^^^^^###^^^^^^`,
  vent: `
....................
..........o.......G.
............########
............########
............########
.S........v.########
####################`,
};

// Speeds are pixels a tick.
const WALK = 4;
const PUSH = 2;
const CLIMB = 3;
const GATE_TICKS = 150;
const VENT_HEIGHT = 5 * 40;

function load(name) {
  if (!LEVELS[name]) throw new Error(`no level is called ${name}`);
  const grid = new Grid(LEVELS[name].trim().split('\n'), 40);
  const drafts = grid.find('v').map((cell) => ({ ...cell, y: cell.y + cell.h - VENT_HEIGHT, h: VENT_HEIGHT }));
  const tiles = grid.tiles({ '#': '#', H: 'H', '^': '^' });
  return { grid, drafts, tiles, targets: targetsOf(grid, grid.find('G')[0]) };
}

function start({ grid }) {
  const crates = grid.find('c').map((cell) => grid.standing(cell, 40, 40));
  return { player: grid.standing(grid.find('S')[0], 24, 36), grounded: true, open: 0, crates };
}

function step({ grid, drafts, targets }, state, held) {
  const { player, crates } = state;
  const on = (wanted, body = player) => grid.some(body, (char) => char === wanted);
  const solid = (char) => char === '#' || char === '+' || (char === '|' && state.open === 0);
  const hits = (body) => grid.some(body, solid) || crates.some((crate) => crate !== body && overlap(body, crate));
  const fall = (body, throughLadders) => {
    const feet = body.y + body.h;
    const rung = (char, _, top) => char === 'H' && top >= feet && !throughLadders;
    const stopped = slide(body, 'y', body.vy, () => hits(body) || grid.some(body, rung));
    const landed = stopped && body.vy > 0;
    if (stopped) body.vy = 0;
    return landed;
  };

  const dx = axis(held, 'left', 'right');
  const pushed = state.grounded && crates.find((crate) => overlap({ ...player, x: player.x + dx }, crate));
  if (pushed && pushed.vy === 0) slide(pushed, 'x', dx * PUSH, () => hits(pushed));
  slide(player, 'x', dx * WALK, () => hits(player));
  for (const crate of crates) {
    crate.vy = Math.min(crate.vy + 1, 16);
    fall(crate, false);
  }

  const dy = axis(held, 'up', 'down');
  const climbing = on('H') || (dy > 0 && on('H', { ...player, y: player.y + 1 }));
  if (climbing) player.vy = dy * CLIMB;
  else if (held.includes('bellows') && drafts.some((draft) => overlap(player, draft))) player.vy = -5;
  else player.vy = Math.min(player.vy + 1, 16);
  state.grounded = fall(player, climbing);
  if (climbing) {
    player.vy = 0;
    state.grounded = hits({ ...player, y: player.y + 1 });
  }

  if (on('_')) state.open = GATE_TICKS;
  else if (state.open > 1 || (state.open === 1 && !on('|'))) state.open--;
  const spiked = grid.some(player, (char, _, top) => char === '^' && player.y + player.h > top + 20);
  if (spiked || grid.fellOut(player)) state.status = 'dead';
  else collect({ targets }, state);
}

export const porter = {
  tick: 1 / 50,
  buttons: ['left', 'right', 'up', 'down', 'bellows'],
  levels: Object.keys(LEVELS),
  load,
  start,
  step,
  describe: ({ open, crates }) => ({
    key: [open ? 'open' : 'shut', ...crates.map(({ x, y }) => `${Math.round(x / 40)},${Math.round(y / 40)}`)].join(' '),
    actors: crates.map((crate) => ({ kind: 'crate', box: boxOf(crate) })),
  }),
};

serveIfMain(import.meta.url, porter);
