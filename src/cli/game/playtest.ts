import { posix } from 'node:path';
import { type Outcome, type OutputPlace, Status } from '../../batch/job.js';
import { tellingRuns } from '../../batch/playtest-task.js';
import { replayOfRun, writeGameReplay } from '../../external/game-replay.js';
import { type GamePlaytest, playtestGame } from '../../external/playtest-game.js';
import { joinDrawings } from '../../report/drawing/mark.js';
import { drawSvgMap } from '../../report/drawing/svg-map.js';
import { heatLayers, playtestPage } from '../../report/pages/playtest-page.js';
import { PLAYTEST_FIGURES, playtestJson, playtestSummary } from '../../report/playtest-json.js';
import { playtestText } from '../../report/playtest-text.js';
import { measureReach } from '../../sim/reach.js';
import { type PlaytestOptions, personaOf } from '../playtest-options.js';
import { pagePlace } from '../run-levels.js';
import { type GameJob, runGame } from './run-game.js';

function outcomeOf(job: GameJob, playtest: GamePlaytest, { save = [], minWins = 0 }: PlaytestOptions): Outcome {
  const { file, levelName, terminal, output } = job;
  const { result, profile, notes, gameLevel, spent } = playtest;
  const report = { file, levelName, notes, level: gameLevel.level, profile, reach: measureReach(profile), result };
  const numbers = output ? [...new Set([...tellingRuns(result).map(({ run }) => run), ...save])] : [];
  const saved = numbers.map((run) => ({
    run,
    path: posix.join(output?.folder ?? '', `run-${run}.replay.json`),
    ...playtest.lastLifeOf(run),
  }));
  const paths = new Map(saved.map(({ run, path }) => [run, posix.join(output?.root ?? '', path)]));
  const json = { ...playtestJson(report, paths), provedIn: 'game', spent: { ticks: spent } };
  const filesAt = ({ folder, main }: OutputPlace) => {
    const shown = saved.map(({ summary, route, inGame, path }) => ({
      summary,
      inputs: route.inputs,
      inGame,
      link: posix.relative(posix.dirname(main), path),
    }));
    return [
      ...saved.map(({ path, last, inGame }) => ({
        path,
        content: writeGameReplay(replayOfRun(gameLevel, last, inGame, levelName)),
      })),
      {
        path: posix.join(folder, 'heat.svg'),
        content: drawSvgMap(report.level, [], joinDrawings([...heatLayers(report).values()])),
      },
      { path: posix.join(folder, 'playtest.json'), content: `${JSON.stringify(json)}\n` },
      { path: main, content: playtestPage(report, shown, []) },
    ];
  };
  return {
    status: result.hasRoute && result.wins >= (minWins / 100) * result.runs - 1e-9 ? Status.passed : Status.failed,
    json,
    // A run that won has not been played again, so it is no proof.
    summary: playtestSummary(report, playtest.isProved ? 'reachable' : 'unknown'),
    text: terminal && playtestText(report, terminal),
    files: output ? filesAt(output) : [],
  };
}

export async function playtest(files: readonly string[], options: PlaytestOptions): Promise<Status> {
  const { runs, seed } = options;
  const persona = await personaOf(options);
  return runGame(files, options, {
    *play(session, job) {
      return outcomeOf(job, yield* playtestGame(session, { ...job, persona, runs, seed }), options);
    },
    placeOf: pagePlace,
    wholeProjects: true,
    hasPages: true,
    figures: PLAYTEST_FIGURES,
  });
}
