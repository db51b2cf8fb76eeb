import { loadLevel, PlanMap, parseProfile, WorkerMap } from 'foothold';
import { GRAVITY, TILE, WALKER } from './walker.js';

/** The walker's figures again. `foothold fit` can find them from a recording instead. */
const profile = parseProfile({
  tileSize: TILE,
  gravity: GRAVITY,
  body: { width: WALKER.width, height: WALKER.height },
  run: { speed: WALKER.speed, acceleration: WALKER.acceleration },
  jump: { speed: WALKER.jump, cut: WALKER.cut },
  fall: { maxSpeed: WALKER.fall },
});

/** Foothold reads the same Tiled file as Phaser does. */
export function planMapOf(tiledFile: ArrayBuffer): PlanMap {
  const { level } = loadLevel('cave.tmj', { read: () => new Uint8Array(tiledFile) });
  return new PlanMap(level, profile, { units: 'pixels', budget: { milliseconds: 3 } });
}

/** The same map, planned in another thread. The game's frames then only read it, and steer. */
export function workerMapOf(tiledFile: ArrayBuffer): Promise<WorkerMap> {
  const worker = new Worker(new URL('./plan-worker.ts', import.meta.url), { type: 'module' });
  worker.postMessage(tiledFile);
  return WorkerMap.open(worker, { units: 'pixels', budget: { milliseconds: 3 } });
}
