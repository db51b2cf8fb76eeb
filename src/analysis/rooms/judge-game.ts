import { type Point, type Room, type Thing, thingsOf } from '../../level/level.js';
import { boundsOf, cellAt } from '../../level/places.js';
import { roomAt } from '../../level/rooms.js';
import type { CheckContext } from '../check-context.js';
import { type CheckResult, type RoomResult, SEVERITIES } from '../result.js';
import { judgeAbilities, lostDoorFindings, roomFindings, shutInFindings } from './game-findings.js';
import { judgeLockedKeys } from './locked-keys.js';
import { type Passage, passagesOf } from './passages.js';
import { visitsOf } from './progress.js';
import { roomLevel } from './room-level.js';
import { WayFinder } from './ways.js';

/** Every entrance of a room against every exit. The game's start is an entrance, and a goal is an exit. */
function tableOf(checking: CheckContext, room: Room, index: number, passages: readonly Passage[]) {
  const { level, profile } = checking;
  const cellOf = ([x, y]: Point) => cellAt(level.grid, x, y + 0.01);
  const goals = thingsOf(level, 'goal').flatMap((thing) => {
    const box = boundsOf(level.things[thing] as Thing);
    const mouth: Point = [box[0] + box[2] / 2, box[1] + Math.min(1, box[3]) / 2];
    return roomAt(level, mouth) === index ? { thing, box, mouth, to: undefined } : [];
  });
  const exits = [...passages.filter(({ from }) => from === index), ...goals];
  const arrivals = [
    ...(roomAt(level, [level.start[0], level.start[1] + 0.01]) === index
      ? [{ from: undefined, arrival: level.start }]
      : []),
    ...passages.filter(({ to }) => to === index),
  ];
  const finder = new WayFinder(checking, roomLevel(level, room, exits, profile.body.width));
  return {
    exits: exits.map(({ to, thing, mouth }) => ({ to, name: level.things[thing ?? -1]?.name, cell: cellOf(mouth) })),
    entrances: arrivals.flatMap(({ from, arrival }) => {
      const ways = arrival && finder.from(arrival);
      return arrival && ways ? { from, cell: cellOf(arrival), ways } : [];
    }),
  };
}

/** A level's result, with what there is to say of its rooms and doors. It takes all that the check has proved. */
export function withGame(checking: CheckContext, result: CheckResult, onStage?: (stage: string) => void): CheckResult {
  const { level } = checking;
  const lostDoors = lostDoorFindings(level);
  if (!level.rooms) return lostDoors.length > 0 ? { ...result, findings: [...lostDoors, ...result.findings] } : result;
  onStage?.('judging the rooms');
  const isWon = result.verdict === 'reachable';
  const keys = judgeLockedKeys(checking, isWon);
  const [visits, passages] = [visitsOf(checking), passagesOf(checking.planning)];
  const rooms = level.rooms.map(
    (room, index) => ({ ...visits[index], ...tableOf(checking, room, index, passages) }) as RoomResult,
  );
  const { abilities = [], findings: skips = [] } = isWon ? judgeAbilities(checking) : {};
  const areas = [...result.areas, ...keys.areas];
  const findings = [
    ...lostDoors,
    ...keys.findings,
    ...roomFindings(level, rooms),
    ...result.findings,
    ...(isWon ? [] : shutInFindings(checking, areas)),
    ...skips,
  ].sort((one, other) => SEVERITIES.indexOf(one.severity) - SEVERITIES.indexOf(other.severity));
  return { ...result, findings, areas, game: { rooms, abilities }, spent: { ...result.spent, ticks: checking.spent } };
}
