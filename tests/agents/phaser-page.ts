// Runs inside the page of the Phaser example, and plays that game faster than the clock.
import type { CaveScene } from '../../examples/phaser/cave-scene.js';
import { game } from '../../examples/phaser/main.js';
import { actorOf, type Keys, Walker } from '../../examples/phaser/walker.js';
import { Bot, PlanMap, type Vec } from '../../src/agents/index.js';
import { Random } from '../support/random.js';

const NO_KEYS: Keys = { left: false, right: false, down: false, jump: false };
const LONGEST_TRIP = 1800;

async function pausedScene(): Promise<CaveScene> {
  const sceneOf = () => game.scene.getScenes()[0] as CaveScene | undefined;
  while (!sceneOf()?.walkersMap) await new Promise((resolve) => setTimeout(resolve, 20));
  game.loop.stop();
  return sceneOf() as CaveScene;
}

/** One step of the game's own loop, without the drawing. */
function step({ physics }: CaveScene): void {
  physics.world.singleStep();
}

function put(scene: CaveScene, walker: Walker, feet: Vec): void {
  walker.control(NO_KEYS);
  walker.place(feet);
  step(scene);
}

/** The places where a walker stands in some random play from a start, one for each tile. */
function playRandomly(scene: CaveScene, walker: Walker, from: Vec, random: Random, steps: number): Vec[] {
  const places = new Map<string, Vec>([['start', from]]);
  for (let left = steps; left > 0; ) {
    // The newest places and the highest are the likeliest to lead on.
    const found = [...places.values()];
    put(scene, walker, random.pick(random.chance(0.5) ? found.slice(-8) : found.sort((a, b) => a.y - b.y).slice(0, 8)));
    let keys = NO_KEYS;
    for (let burst = 0; burst < 100; burst++, left--) {
      const side = random.chance(0.04) ? random.between(-1, 1) : +keys.right - +keys.left;
      const jump = random.chance(keys.jump ? 0.05 : 0.12) ? !keys.jump : keys.jump;
      keys = { left: side < 0, right: side > 0, jump, down: random.chance(0.005) };
      walker.control(keys);
      step(scene);
      const feet = walker.feet;
      if (walker.isGrounded) places.set(`${Math.floor(feet.x / 24)} ${feet.y}`, feet);
    }
  }
  return [...places.values()];
}

/** Sends an enemy between pairs of places that random play in this game has joined. */
export async function runTrips(count: number) {
  const scene = await pausedScene();
  scene.enemies.length = 0;
  const random = new Random(7);
  const home = scene.player.feet;
  const walker = scene.addWalker(home, 0xff0000);
  // The example's own map plans by the clock, which would not repeat.
  const map = new PlanMap(scene.map.level, scene.map.profile, { units: 'pixels' });
  const starts = playRandomly(scene, walker, home, random, 40_000);
  const trips = [];
  while (trips.length < count) {
    // Most of the starts are high up, and the way down is easy.
    const from = random.pick(random.chance(0.5) ? starts : starts.filter(({ y }) => y > 400));
    const ends = playRandomly(scene, walker, from, random, 10_000);
    for (const to of [0, 1, 2, 3].map(() => random.pick(ends))) {
      put(scene, walker, from);
      const bot = new Bot(actorOf(walker), map);
      bot.goTo(to);
      let steps = 0;
      for (; steps < LONGEST_TRIP && (bot.status === 'planning' || bot.status === 'moving'); steps++) {
        bot.update();
        step(scene);
      }
      for (let rest = 0; rest < 20; rest++) step(scene);
      const at = walker.feet;
      const isThere = walker.isGrounded && Math.abs(at.y - to.y) < 1 && Math.abs(at.x - to.x) <= 24;
      trips.push({ from, to, at, steps, misses: bot.misses, hasArrived: isThere && bot.status === 'arrived' });
    }
  }
  return trips;
}

/** Plays the game as it is until each enemy has arrived and the courier is back. Gives those that have not, and the courier's moves. */
export async function watchEnemies(steps: number) {
  const scene = await pausedScene();
  const waiting = new Set(scene.enemies);
  const moves = new Set<string | undefined>();
  for (let i = 0; i < steps && (waiting.size > 0 || scene.deliveries === 0); i++) {
    step(scene);
    for (const enemy of scene.enemies) {
      const { name, bot } = enemy;
      // One hunter that touches the player will do: the others keep their distance from it.
      if (bot.status === 'arrived') for (const other of waiting) if (other.name === name) waiting.delete(other);
      if (name === 'Courier' && bot instanceof Bot) moves.add(bot.action?.move);
    }
  }
  const names = scene.enemies.map(({ name }) => name);
  return { names, late: [...waiting].map(({ name }) => name), deliveries: scene.deliveries, moves: [...moves] };
}

/** A log of some play on the cave's floor, bumps and all, and the height and length of one clear running jump. */
export async function record() {
  const scene = await pausedScene();
  const walker = scene.addWalker({ x: 0, y: 0 }, 0xff0000);
  const rows: Record<string, number | boolean>[] = [];
  const hold = (keys: Partial<Keys>, steps: number): void => {
    for (let i = 0; i < steps; i++) {
      walker.control({ ...NO_KEYS, ...keys });
      const { left, right, jump } = walker.keys;
      rows.push({ frame: rows.length, ...walker.feet, left, right, jump });
      step(scene);
    }
  };
  put(scene, walker, { x: 28 * 24, y: 20 * 24 });
  hold({}, 10);
  for (const side of [{ right: true }, { left: true }, { right: true }, { left: true }]) {
    hold(side, 16);
    hold({}, 14);
  }
  for (const held of [50, 3, 10]) {
    hold({ jump: true }, held);
    hold({}, 55 - held);
  }
  hold({ right: true }, 12);
  hold({ left: true }, 10);
  hold({ left: true, jump: true }, 50);
  hold({}, 30);
  hold({ right: true }, 12);
  hold({ right: true, jump: true }, 50);
  hold({}, 30);

  // This walker meets no tiles, only the bottom of the screen.
  const free = new Walker(scene, { x: 100, y: 300 }, 0);
  free.body.setCollideWorldBounds(true);
  while (!free.isGrounded) step(scene);
  for (let i = 0; i < 30; i++) {
    free.control({ ...NO_KEYS, right: true });
    step(scene);
  }
  const from = free.feet;
  let height = 0;
  do {
    free.control({ ...NO_KEYS, right: true, jump: true });
    step(scene);
    height = Math.max(height, from.y - free.feet.y);
  } while (free.feet.y < from.y - 0.01);
  return { rows, height, length: free.feet.x - from.x };
}
