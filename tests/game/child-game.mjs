// A game in a process of its own, in pixels, that cannot save its state. A line in is "reset" or the buttons for a tick.
import { createInterface } from 'node:readline';

const rows = JSON.parse(process.argv[2]);
const [TILE, WIDTH, HEIGHT] = [16, 12, 14];
const isOver = (mark, x, y) =>
  [x, x + WIDTH - 0.01].some((across) =>
    [y, y + HEIGHT - 0.01].some((down) => rows[Math.floor(down / TILE)]?.[Math.floor(across / TILE)] === mark),
  );
let player;

function step(buttons) {
  player.vx = 1.6 * (((buttons >> 1) & 1) - (buttons & 1));
  player.vy = buttons & ~player.held & 16 && player.grounded ? -3.7 : player.vy + 0.135;
  player.held = buttons;
  if (isOver('#', player.x + player.vx, player.y)) player.vx = 0;
  player.x += player.vx;
  const isStopped = isOver('#', player.x, player.y + player.vy);
  player.grounded = isStopped && player.vy > 0;
  if (player.grounded) player.y = Math.floor((player.y + player.vy + HEIGHT) / TILE) * TILE - HEIGHT;
  if (isStopped) player.vy = 0;
  player.y += player.vy;
  player.tick++;
}

for await (const line of createInterface({ input: process.stdin })) {
  if (line === 'reset') {
    const row = rows.findIndex((cells) => cells.includes('S'));
    const [x, y] = [rows[row].indexOf('S') * TILE + 2, (row + 1) * TILE - HEIGHT];
    player = { x, y, vx: 0, vy: 0, held: 0, tick: 0, grounded: true };
  } else step(Number(line));
  console.log(JSON.stringify({ ...player, won: isOver('G', player.x, player.y), dead: player.y > rows.length * TILE }));
}
