import { Button } from '../../src/game/input.js';
import type { Profile } from '../../src/sim/profile/profile.js';
import { World } from '../../src/sim/world.js';
import { Random } from '../support/random.js';
import { levelOf, solid } from '../support/sim-scene.js';

export interface Keys {
  readonly left: boolean;
  readonly right: boolean;
  readonly jump: boolean;
  readonly sprint: boolean;
}

export type Row = Keys & { readonly time: number; readonly x: number; readonly y: number };

/** A small game of the usual kind, in pixels with y down, that shares no code with our controller. */
export interface Game {
  readonly gravity: number;
  readonly jump: number;
  readonly speed: number;
  readonly acceleration?: number;
  readonly airAcceleration?: number;
  readonly friction?: number;
  readonly maxFall?: number;
  readonly cut?: number;
  readonly fallFactor?: number;
  readonly sprint?: number;
  readonly airJumps?: number;
  readonly coyoteTime?: number;
  /** A jump keeps its speed for so many seconds while the key is down. */
  readonly hold?: number;
  /** Below this speed, gravity is multiplied by this, perhaps only while the key is down. */
  readonly hang?: readonly [speed: number, factor: number, needsKey?: boolean];
  /** It stays at the top of a jump for so many seconds. */
  readonly pause?: number;
  /** Each key pushes, and these shares of the speeds across and up are left after a second. */
  readonly kept?: readonly [across: number, up: number];
  /** It moves by the old velocity, and only then changes it. */
  readonly movesFirst?: boolean;
  /** It jumps whenever the key is down, not only when it is pressed. */
  readonly repeats?: boolean;
  /** Walls at ±260, a low roof left of -120, and a floor that is 40 lower right of 100. */
  readonly hasTerrain?: boolean;
}

export const NO_KEYS: Keys = { left: false, right: false, jump: false, sprint: false };

/** The keys of someone who runs about and jumps, at any time in seconds. */
export function person(seed: number): (time: number) => Keys {
  const random = new Random(seed);
  let [keys, steerUntil, jumpUntil] = [NO_KEYS, 0.3, 0.5];
  return (time) => {
    if (time >= steerUntil) {
      const way = random.between(-1, 1);
      keys = { ...keys, left: way < 0, right: way > 0, sprint: random.chance(0.3) };
      steerUntil = time + random.real(0.3, 1.4);
    }
    if (time >= jumpUntil) {
      keys = { ...keys, jump: !keys.jump };
      jumpUntil = time + (keys.jump ? random.pick([0.06, 0.15, 0.6, 0.9]) : random.real(0.2, 1.5));
    }
    return keys;
  };
}

const toward = (value: number, target: number, most: number) => value + Math.max(-most, Math.min(most, target - value));

export function play(game: Game, keysAt: (time: number) => Keys, seconds: number, stepOf = () => 1 / 60): Row[] {
  const { acceleration = Infinity, airAcceleration = acceleration, friction = acceleration } = game;
  let [x, y, vx, vy, inAir, jumpsLeft, wasHeld, isRising] = [0, 0, 0, 0, 0, 0, false, false];
  let [holdLeft, pauseLeft] = [0, 0];
  const rows: Row[] = [];
  const move = (dt: number) => {
    const floorAt = (at: number) => (game.hasTerrain && at > 100 ? 40 : 0);
    const nextX = x + vx * dt;
    if (game.hasTerrain && (Math.abs(nextX) > 260 || y > floorAt(nextX) || (nextX < -120 && y < -25))) vx = 0;
    else x = nextX;
    y += vy * dt;
    inAir += dt;
    if (game.hasTerrain && x < -120 && y < -25) [y, vy] = [-25, 0];
    if (y >= floorAt(x) && vy >= 0) [y, vy, inAir, jumpsLeft] = [floorAt(x), 0, 0, game.airJumps ?? 0];
  };
  for (let time = 0; time < seconds; ) {
    const [keys, dt] = [keysAt(time), stepOf()];
    if (game.movesFirst) move(dt);
    const target = (Number(keys.right) - Number(keys.left)) * game.speed * (keys.sprint ? (game.sprint ?? 1) : 1);
    const pushed = (vx + Math.sign(target) * acceleration * dt) * (game.kept?.[0] ?? 1) ** dt;
    if (game.kept) vx = toward(0, pushed, game.speed);
    else vx = toward(vx, target, dt * (target === 0 ? friction : inAir > 0 ? airAcceleration : acceleration));
    if (isRising && !keys.jump && vy < 0) [vy, isRising] = [vy * (game.cut ?? 1), false];
    const isPressed = keys.jump && !wasHeld;
    if ((isPressed || (keys.jump && game.repeats)) && inAir <= (game.coyoteTime ?? 0))
      [vy, isRising, inAir, holdLeft] = [-game.jump, true, 1, game.hold ?? 0];
    else if (isPressed && jumpsLeft-- > 0) [vy, isRising] = [-game.jump, true];
    wasHeld = keys.jump;
    const hangs = game.hang && inAir > 0 && Math.abs(vy) < game.hang[0] && (keys.jump || !game.hang[2]);
    const gravity = game.gravity * (hangs ? game.hang[1] : vy > 0 ? (game.fallFactor ?? 1) : 1);
    const next = Math.min(game.maxFall ?? Infinity, vy * (game.kept?.[1] ?? 1) ** dt + gravity * dt);
    if (vy < 0 && next >= 0) pauseLeft = game.pause ?? 0;
    if (!keys.jump) holdLeft = 0;
    if (holdLeft < 1e-9 || vy >= 0) vy = pauseLeft > 1e-9 ? 0 : next;
    [holdLeft, pauseLeft] = [holdLeft - dt, pauseLeft - dt];
    if (!game.movesFirst) move(dt);
    time += dt;
    rows.push({ time, x: x + 300, y: y + 200, ...keys });
  }
  return rows;
}

/** The game's own held jump at top speed, in pixels. */
export function jumpOf(game: Game, fps = 60): { height: number; length: number } {
  const keysAt = (time: number) => ({ ...NO_KEYS, right: true, sprint: true, jump: time > 3 });
  const rows = play({ ...game, hasTerrain: false, repeats: false }, keysAt, 6, () => 1 / fps);
  const [from, to] = [rows.findIndex(({ y }) => y < 200) - 1, rows.findLastIndex(({ y }) => y < 200) + 1];
  return { height: 200 - Math.min(...rows.map(({ y }) => y)), length: (rows[to]?.x ?? 0) - (rows[from]?.x ?? 0) };
}

/** A log of our own controller, in tiles with y up. */
export function playProfile(profile: Profile, keysAt: (time: number) => Keys, seconds: number): Row[] {
  const world = new World(levelOf([solid([-500, -1, 1000, 1])]), profile);
  return Array.from({ length: seconds / profile.tick }, () => {
    const keys = keysAt(world.tick * profile.tick);
    const buttons = (keys.left ? Button.left : 0) | (keys.right ? Button.right : 0) | (keys.jump ? Button.jump : 0);
    world.step({ buttons, aim: 0 });
    return {
      time: world.tick * profile.tick,
      x: world.player.state.x,
      y: world.player.state.y,
      ...keys,
      sprint: false,
    };
  });
}

export function csvOf(rows: readonly object[]): string {
  const lines = [
    Object.keys(rows[0] ?? {}),
    ...rows.map((row) => Object.values(row).map((cell) => (typeof cell === 'boolean' ? Number(cell) : cell))),
  ];
  return `${lines.map((cells) => cells.join(',')).join('\n')}\n`;
}

export const GAMES = {
  plain: { gravity: 900, jump: 330, speed: 140 },
  heavy: {
    gravity: 1000,
    jump: 400,
    speed: 200,
    acceleration: 900,
    airAcceleration: 400,
    friction: 1400,
    maxFall: 330,
  },
  snappy: { gravity: 1400, jump: 420, speed: 150, acceleration: 1200, cut: 0.4, fallFactor: 1.8, sprint: 1.5 },
  springy: { gravity: 1200, jump: 350, speed: 120, airJumps: 1, movesFirst: true },
  cramped: { gravity: 900, jump: 330, speed: 160, acceleration: 1000, repeats: true, hasTerrain: true, maxFall: 360 },
} as const satisfies Record<string, Game>;

/** Games whose jumps are no parabola, or whose speed fades. */
export const SHAPED = {
  holding: { gravity: 1100, jump: 190, speed: 120, hold: 0.25, maxFall: 300 },
  halting: { gravity: 1400, jump: 210, speed: 110, hold: 0.2, cut: 0.3 },
  hanging: { gravity: 1300, jump: 400, speed: 140, hang: [50, 0.15] },
  both: { gravity: 1800, jump: 210, speed: 180, acceleration: 2000, hold: 0.2, hang: [80, 0.5, true], maxFall: 320 },
  dragging: { gravity: 1500, jump: 560, speed: 170, acceleration: 1300, kept: [0.01, 0.05] },
} as const satisfies Record<string, Game>;
