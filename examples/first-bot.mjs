// A bot in a game with physics of its own, in pixels with y down. Run it with: node examples/first-bot.mjs
import { Bot, levelFromTiles, PlanMap, parseProfile } from 'foothold';

// The game: tiles, and a box that runs and jumps. Foothold never moves it.
const [TILE, GRAVITY, SPEED, JUMP, STEP] = [16, 900, 120, 300, 1 / 60];
const tiles = [
  '....................',
  '....................',
  '....................',
  '.................###',
  '.................###',
  '.....##.......######',
  '.....##.......######',
  '#########...########',
].map((row) => [...row]);
const enemy = { x: 18, y: 98, width: 12, height: 14, vx: 0, vy: 0, grounded: true, buttons: {} };

const isSolid = (x, y) => tiles[Math.floor(y / TILE)]?.[Math.floor(x / TILE)] === '#';
const fits = ({ width, height }, x, y) =>
  [x, x + width - 0.01].every((side) => !isSolid(side, y) && !isSolid(side, y + height - 0.01));

function step(body) {
  const { left = false, right = false, jump = false } = body.buttons;
  body.vx = (right - left) * SPEED;
  body.vy = (jump && body.grounded ? -JUMP : body.vy) + GRAVITY * STEP;
  if (fits(body, body.x + body.vx * STEP, body.y)) body.x += body.vx * STEP;
  else body.vx = 0;
  const y = body.y + body.vy * STEP;
  const isStopped = !fits(body, body.x, y);
  body.grounded = isStopped && body.vy > 0;
  if (body.grounded) body.y = Math.floor((y + body.height) / TILE) * TILE - body.height;
  if (isStopped) body.vy = 0;
  else body.y = y;
}

// All that Foothold needs: the tiles, the enemy's figures, and four functions.
const level = levelFromTiles(tiles, (tile) => (tile === '#' ? 'solid' : 'empty'));
const profile = parseProfile({
  tileSize: TILE,
  gravity: GRAVITY,
  body: { width: enemy.width, height: enemy.height },
  run: { speed: SPEED },
  jump: { speed: JUMP },
});
const actor = {
  bounds: () => enemy,
  velocity: () => ({ x: enemy.vx, y: enemy.vy }),
  isGrounded: () => enemy.grounded,
  press: (buttons) => Object.assign(enemy.buttons, buttons),
};
const bot = new Bot(actor, new PlanMap(level, profile, { units: { tileSize: TILE } }));
bot.goTo({ x: 296, y: 48 });

for (let tick = 0; tick < 600 && bot.status !== 'arrived'; tick++) {
  bot.update(); // once before each step of your physics
  step(enemy);
}
console.log(bot.status, bot.problem ?? `at ${Math.round(enemy.x + enemy.width / 2)}, ${enemy.y + enemy.height}`);
