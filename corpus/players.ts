// Holds the profiles of real games to the jumps that those games' own figures give.
import { fileURLToPath } from 'node:url';
import { loadProfile } from '../src/formats/profile/load-profile.js';
import { readFromDisk } from '../src/node/read-file.js';
import { measureReach } from '../src/sim/reach.js';

const TOLERANCE = 0.05;

/** The seconds that a fall from rest takes. */
function fallTime(height: number, gravity: number, topSpeed = Infinity): number {
  const speedingUp = Math.min(height, topSpeed ** 2 / (2 * gravity));
  return Math.sqrt((2 * speedingUp) / gravity) + (height - speedingUp) / topSpeed;
}

/** The seconds in the air of a jump on level ground. */
function airTime(launch: number, gravityUp: number, gravityDown = gravityUp, topFallSpeed = Infinity): number {
  return launch / gravityUp + fallTime(launch ** 2 / (2 * gravityUp), gravityDown, topFallSpeed);
}

/**
 * In tiles. Heights are derived from each game's source, and a length is its top speed times its time in the air.
 * Neither was measured in play, and neither comes from our physics.
 */
const WANTED: Readonly<Record<string, { height: number; length: number }>> = {
  'arcade-platformer': { height: 3, length: (300 / 64) * airTime(1200, 3600) },
  'bevy-ecs-ldtk': { height: 62.5 / 16, length: (200 / 16) * airTime(500, 2000) },
  'deepnight-gamebase': { height: 4.7, length: 0.28 * 28 },
  'excalibur-jelly-jumper': { height: 5.6, length: (210 / 16) * airTime(360, 725, 1450, 270) },
  'libgdx-superkoalio': { height: 5, length: 10 * airTime(40, 150) },
  'melonjs-platformer': { height: 115 / 35, length: (180 / 35) * airTime(900, 3528, 3528, 900) },
  'monogame-platformer2d': { height: 135 / 32, length: (300 / 40) * (40 / 60) },
  'phaser-industrial': { height: 80 / 32, length: (300 / 32) * airTime(400, 1000, 1000, 400) },
  'tiny-platformer': { height: 5, length: 15 * airTime(24, 58.8, 58.8, 60) },
};

/** Each game's wanted and measured jump, and whether both figures are near enough. */
export function comparePlayers() {
  return Object.entries(WANTED).map(([game, wanted]) => {
    const from = fileURLToPath(new URL(`profiles/${game}.jsonc`, import.meta.url));
    const { height, distance: length } = measureReach(loadProfile({ from }, readFromDisk));
    const error = Math.max(Math.abs(height / wanted.height - 1), Math.abs(length / wanted.length - 1));
    return { game, wanted, measured: { height, length }, isNear: error <= TOLERANCE };
  });
}

export async function run(): Promise<boolean> {
  const rows = comparePlayers();
  const pair = (wanted: number, measured: number) =>
    [wanted.toFixed(2), measured.toFixed(2), `${((measured / wanted - 1) * 100).toFixed(1)}%`]
      .map((text) => text.padStart(9))
      .join('');
  console.log(`${'Player'.padEnd(24)}   height measured      off   length measured      off`);
  for (const { game, wanted, measured, isNear } of rows) {
    const figures = pair(wanted.height, measured.height) + pair(wanted.length, measured.length);
    console.log(`${game.padEnd(24)}${figures}${isNear ? '' : `  FAILS: more than ${TOLERANCE * 100}% off`}`);
  }
  return rows.every((row) => row.isNear);
}
