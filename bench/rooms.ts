// A generated game of 100 rooms as one level, against each of its rooms checked alone.
import { check } from '../src/analysis/check.js';
import { cellInRoom } from '../src/level/rooms.js';
import { PROFILES } from '../src/sim/profile/built-in.js';
import { generatedGame, loadGame, mapOf } from '../tests/rooms/games.js';
import { atMost } from './support/timing.js';

const ROOMS = 100;

/** In milliseconds of this process's own time. */
function timed<Result>(work: () => Result): [Result, number] {
  const before = process.cpuUsage();
  const result = work();
  const { user, system } = process.cpuUsage(before);
  return [result, (user + system) / 1000];
}

/** Alone, a room begins at its west door, and is won at its east one. */
function checkAlone({ rooms }): number {
  const results = Object.values(rooms).map(({ rows }) => {
    const alone = rows.map((row) => row.replace('w', 'S').replace('e', 'G').replace('t', '.'));
    return check(loadGame({ 'room.tmj': mapOf(alone) }, 'room.tmj').level, PROFILES.basic);
  });
  return results.reduce((sum, { spent }) => sum + spent.ticks, 0);
}

export async function run(): Promise<boolean> {
  const warmUp = generatedGame(10, 9);
  checkAlone(warmUp);
  check(loadGame(warmUp.files).level, PROFILES.basic);
  const met = [true, false].flatMap((locked) => {
    const game = generatedGame(ROOMS, 1, { locked });
    const [ticks, alone] = timed(() => checkAlone(game));
    const [{ level, findings, spent, verdict }, whole] = timed(() => check(loadGame(game.files).level, PROFILES.basic));
    const names = (kind, room) =>
      findings.some(
        (each) => each.kind === kind && each.proved && cellInRoom(level, each.cells[0])?.room.name === room,
      );
    const missed = [names('softlock', 'cellar'), !locked || names('key-behind-its-door', `room-${game.lock + 1}`)];
    console.log(`The key is ${locked ? 'behind' : 'before'} its door: ${verdict}.`);
    console.log(`  alone ${Math.round(alone)} ms, ${ticks} ticks; whole ${Math.round(whole)} ms, ${spent.ticks} ticks`);
    return [
      atMost('planted faults that are not named', missed.filter((isNamed) => !isNamed).length, 0, 'faults'),
      atMost('the whole game', whole / alone, 1.5, 'times its rooms alone'),
    ];
  });
  return met.every(Boolean);
}
