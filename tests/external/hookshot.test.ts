import { expect, it } from 'vitest';
import { checkGame } from '../../src/external/check-game.js';
import { playGameReplay, replayTo } from '../../src/external/game-replay.js';
import { openLevel, Session } from '../../src/external/link/session.js';
import { runNow } from '../../src/external/link/work.js';

/** A player of one tile who cannot jump, and whose grapple pulls straight to the tile that it hits. A pixel is a tile. */
function hookshot(tiles, [startX, startY], targets, delay = 0) {
  const isSolid = (x, y) => tiles[Math.floor(y)]?.[Math.floor(x)] === '#';
  const touches = ({ x, y }, [left, top]) => Math.abs(x - left - 0.5) < 1 && Math.abs(y - top - 0.5) < 1;
  function tick(player, buttons, aim) {
    if (!buttons.includes('grapple')) player.pull = undefined;
    else if (player.pull === undefined) {
      const way = [Math.cos(aim), -Math.sin(aim)];
      const hits = (_, at) => isSolid(player.x + (way[0] * at) / 8, player.y + (way[1] * at) / 8);
      player.pull = Array.from({ length: 112 }).some(hits) && way;
    }
    const walk = (buttons.includes('right') - buttons.includes('left')) / 8;
    const [dx, dy] = player.pull ? player.pull.map((share) => share / 4) : [walk, 0.5];
    if (!isSolid(player.x + dx, player.y)) player.x += dx;
    player.grounded = dy > 0 && isSolid(player.x, player.y + dy + 0.49);
    player.y = player.grounded ? Math.floor(player.y + dy + 0.49) - 0.5 : player.y + dy;
    player.atGoal = touches(player, targets[0].box) ? (player.atGoal ?? 0) + 1 : 0;
    player.status = player.atGoal > delay ? 'won' : player.y > tiles.length ? 'dead' : 'alive';
  }
  const buttons = ['left', 'right', 'grapple'];
  const hello = { format: 'foothold-game', version: 1, tick: 1 / 60, tileSize: 1, buttons, tiles, targets };
  return {
    open() {
      let player = {};
      function answer({ op, ticks: asked = 0, buttons, aim }) {
        if (op === 'reset') player = { x: startX + 0.5, y: startY + 0.5, grounded: true, status: 'alive' };
        let ticks = 0;
        for (; ticks < asked && player.status === 'alive'; ticks++) tick(player, buttons, aim);
        return { ...player, box: [player.x - 0.5, player.y - 0.5, 1, 1], ticks };
      }
      return { hello, ask: (requests) => requests.map(answer), fault: (problem) => new Error(problem), close() {} };
    },
  };
}

const at = (kind, col, row) => ({ id: `${kind}${col}`, kind, box: [col, row, 1, 1] });
const checked = (source, options, isWhole) => runNow(checkGame(runNow(Session.open(source)), options, isWhole));

it.each([
  ['level with it, to the left', ['...#................', '#####..........#####'], [19, 0], [4, 0]],
  ['below it', ['.'.repeat(14), '###...........', ...Array(3).fill('.'.repeat(14)), '............#.'], [0, 0], [12, 4]],
])('aims a grapple at a lone tile %s', (_, tiles, start, goal) => {
  const { result } = checked(hookshot(tiles, start, [at('goal', ...goal)]), { effort: 'quick' }, false);
  expect(result.verdict).toBe('reachable');
  expect(result.spent.ticks).toBeLessThan(15_000);
});

it.each([undefined, [7, 0]])('ends each route at the tick where its replay ends, with the goal %j', (goal) => {
  const coins = [3, 5, 8].map((col) => at('collectible', col, 0));
  const source = hookshot(['.'.repeat(12), '#'.repeat(12)], [0, 0], [at('goal', 11, 0), ...coins]);
  const { result, gameLevel } = checked(source, { effort: 'quick', goal }, true);
  expect(result.targets).toHaveLength(4);
  for (const target of result.targets) {
    const { link, hello } = runNow(openLevel(source));
    const played = runNow(playGameReplay(link, hello, replayTo(gameLevel, result.level, target)));
    expect(played).toMatchObject({ reached: true, ticks: target.route.ticks });
  }
});

it('waits at a goal that is a win only after a while', () => {
  const source = hookshot(['.'.repeat(12), '#'.repeat(12)], [0, 0], [at('goal', 6, 0)], 400);
  expect(checked(source, { effort: 'quick' }, false).result.verdict).toBe('reachable');
});
