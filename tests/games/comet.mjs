// 60 ticks a second, tiles of 8 pixels. An eight-way dash of more than a tile a tick, which breaks `x` blocks, and a
// button called `kite` that glides, and rises in the warm air of `~`. The hello shows `x` as solid, and no `~`.
import { axis, collect, Grid, slide, targetsOf } from './grid.mjs';
import { serveIfMain } from './serve.mjs';

const LEVELS = {
  steps: `
........................................
........................................
.....................o..................
......................................G.
....................###.....####...#####
...............##..................#####
.S......^^.....##..................#####
###################................#####`,
  // Each ledge is too high for a jump, and the last needs a dash up and across.
  cliffs: `
....................................
..................................G.
..............................######
..............................######
..............................######
..............o...............######
..............................######
..........############........######
..........############........######
..........############........######
..........############........######
..........############........######
..........############........######
.S........############........######
######################........######`,
  crystal: `
##############################
..........x...................
..........x...................
.S........x.....o.............
####################xxx#######
..............................
..............................
...G.......^..................
##############################`,
  gulf: `
..................................................
.S................................................
######............................................
######............................................
######..................o.........................
######............................................
######............................................
######..........................................G.
######....................................########`,
  thermal: `
..............................
..............~~~...........G.
..............~~~.....########
..............~o~.....########
${'..............~~~.....########\n'.repeat(12)}.S............~~~.....########
##########....~~~.....########
##########^^^^^^^^^^^^########`,
};

// Speeds are pixels a tick.
const RUN = 1.5;
const GRAVITY = 0.25;
const JUMP = 3.6;
const DASH = 10;
const DASH_TICKS = 4;
const COYOTE_TICKS = 5;

const toward = (value, target, most) => value + Math.max(-most, Math.min(most, target - value));

function load(name) {
  if (!LEVELS[name]) throw new Error(`no level is called ${name}`);
  const grid = new Grid(LEVELS[name].trim().split('\n'), 8);
  return { grid, tiles: grid.tiles({ '#': '#', x: '#', '^': '^' }), targets: targetsOf(grid, grid.find('G')[0]) };
}

function start({ grid }) {
  const player = grid.standing(grid.find('S')[0], 6, 7);
  return { player, grounded: true, late: 0, facing: 1, dashing: 0, charged: true, before: [], broken: [] };
}

function startDash(state, held) {
  const dy = axis(held, 'up', 'down');
  const dx = axis(held, 'left', 'right') || (dy ? 0 : state.facing);
  const speed = dx && dy ? DASH * Math.SQRT1_2 : DASH;
  Object.assign(state.player, { vx: dx * speed, vy: dy * speed });
  Object.assign(state, { dashing: DASH_TICKS, charged: false, late: COYOTE_TICKS + 1 });
}

function steer({ grid }, state, held, pressed) {
  const { player } = state;
  player.vx = toward(player.vx, axis(held, 'left', 'right') * RUN, state.grounded ? 0.3 : 0.2);
  player.vy = Math.min(player.vy + GRAVITY, 4);
  if (pressed('jump') && state.late <= COYOTE_TICKS) {
    player.vy = -JUMP;
    state.late = COYOTE_TICKS + 1;
  } else if (held.includes('kite')) {
    const warm = grid.some(player, (char) => char === '~');
    player.vy = warm ? Math.max(player.vy - 0.6, -1.5) : Math.min(player.vy, 0.3);
  } else if (!held.includes('jump') && player.vy < 0) player.vy += GRAVITY;
}

function step(level, state, held) {
  const { grid } = level;
  const { player } = state;
  const pressed = (button) => held.includes(button) && !state.before.includes(button);
  state.facing = axis(held, 'left', 'right') || state.facing;
  if (pressed('dash') && state.charged && !state.dashing) startDash(state, held);
  if (!state.dashing) steer(level, state, held, pressed);
  state.before = held;

  const solid = (char, id) => {
    if (char !== 'x' || state.broken.includes(id)) return char === '#';
    if (state.dashing) state.broken.push(id);
    return !state.dashing;
  };
  const blocked = () => {
    if (grid.some(player, solid)) return true;
    // Tested along the way, or a dash would pass through spikes.
    if (grid.some(player, (char, _, top) => char === '^' && player.y + player.h > top + 4)) state.status = 'dead';
    return false;
  };
  if (slide(player, 'x', player.vx, blocked)) player.vx = 0;
  if (slide(player, 'y', player.vy, blocked)) player.vy = 0;
  const floor = (char, id) => char === '#' || (char === 'x' && !state.broken.includes(id));
  state.grounded = player.vy >= 0 && grid.some({ ...player, y: player.y + 0.01 }, floor);
  state.late = state.grounded ? 0 : Math.min(state.late, COYOTE_TICKS) + 1;
  if (state.dashing && --state.dashing === 0) {
    player.vx *= RUN / DASH;
    player.vy *= RUN / DASH;
  }
  if (state.grounded && !state.dashing) state.charged = true;
  if (grid.fellOut(player)) state.status = 'dead';
  if (state.status === 'alive') collect(level, state);
}

export const comet = {
  tick: 1 / 60,
  buttons: ['left', 'right', 'up', 'down', 'jump', 'dash', 'kite'],
  levels: Object.keys(LEVELS),
  load,
  start,
  step,
  describe: ({ player, broken }) => ({ key: `${broken.toSorted()}`, velocity: [player.vx * 60, player.vy * 60] }),
};

serveIfMain(import.meta.url, comet);
