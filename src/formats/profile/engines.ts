import type { FigureValue } from '../../sim/profile/figure-keys.js';

export const TIME_UNITS = ['seconds', 'frames'] as const;
export type TimeUnit = (typeof TIME_UNITS)[number];

/** An engine's usual conventions. A profile's own figures come on top. */
interface Engine {
  readonly timeUnit?: TimeUnit;
  readonly tileSize?: number;
  readonly figures: Readonly<Record<string, FigureValue>>;
}

export const ENGINES = {
  // The template of CharacterBody2D adds gravity only off the floor, and before it reads the jump.
  godot: { figures: { tick: 1 / 60, 'jump.fullFirstTick': true, 'ground.maxAngle': 45.5 } },
  // Arcade Physics adds gravity before it moves, and applies drag only while there is no acceleration.
  phaser: { figures: { tick: 1 / 60, 'jump.fullFirstTick': false, 'run.turnBrakes': false } },
  // PhysicsEnginePlatformer takes gravity from change_y and then moves, once a frame.
  'python-arcade': { timeUnit: 'frames', figures: { tick: 1 / 60, 'jump.fullFirstTick': false } },
  // It has no physics of its own, and calls _update 30 times a second.
  'pico-8': { timeUnit: 'frames', tileSize: 8, figures: { tick: 1 / 30 } },
} as const satisfies Record<string, Engine>;

export function engineNamed(name: unknown): Engine | undefined {
  return Object.entries(ENGINES).find(([known]) => known === String(name).toLowerCase())?.[1];
}
