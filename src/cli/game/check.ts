import { posix } from 'node:path';
import { preferring } from '../../analysis/human-route.js';
import { bestGoalOf, type CheckResult, fails, type ReachedTarget, routeGoalOf } from '../../analysis/result.js';
import { type Outcome, type OutputFile, Status } from '../../batch/job.js';
import { uniqueNames } from '../../batch/unique-names.js';
import { checkGame, type GameCheck } from '../../external/check-game.js';
import { replayTo, writeGameReplay } from '../../external/game-replay.js';
import { drawSvgMap } from '../../report/drawing/svg-map.js';
import { reportJson } from '../../report/json-report.js';
import { overlaysOf } from '../../report/overlay.js';
import { reportPage } from '../../report/pages/level-page.js';
import type { Report } from '../../report/report.js';
import { checksOf, SUMMARY_FIGURES, summaryOf } from '../../report/summary.js';
import { checkText, routeText } from '../../report/terminal-report.js';
import { measureReach } from '../../sim/reach.js';
import type { CheckFlags } from '../options.js';
import { pagePlace, replayPlace } from '../run-levels.js';
import { type GameJob, runGame } from './run-game.js';

const overlaysIn = (result: CheckResult) => overlaysOf(result, bestGoalOf(result)?.inGame?.trace);

function reportOf({ file, levelName }: GameJob, { result, notes }: GameCheck): Report {
  return {
    file,
    levelName,
    notes,
    result,
    reach: measureReach(result.profile),
    overlays: overlaysIn(result),
  };
}

function replayFile(
  path: string,
  { levelName }: GameJob,
  { gameLevel, result }: GameCheck,
  target: ReachedTarget,
): OutputFile {
  return { path, content: writeGameReplay(replayTo(gameLevel, result.level, target, levelName)) };
}

function routeOutcome(job: GameJob, checked: GameCheck): Outcome {
  const { output, terminal } = job;
  const report = reportOf(job, checked);
  const goal = routeGoalOf(checked.result);
  const json = reportJson(report, {
    replays: { targets: [output && goal && posix.join(output.root, output.main)], findings: [] },
  });
  const files = output && goal ? [replayFile(output.main, job, checked, goal)] : [];
  return {
    status: goal ? Status.passed : Status.failed,
    json,
    summary: summaryOf(json),
    text: terminal && routeText(report, terminal),
    files,
  };
}

function checkOutcome(job: GameJob, checked: GameCheck, { failOn }: CheckFlags): Outcome {
  const { output, terminal } = job;
  const { targets, findings, human } = checked.result;
  const report = reportOf(job, checked);
  const [unique, best] = [uniqueNames(), bestGoalOf(checked.result)];
  const replays = targets.map((target) => {
    if (!output || target.verdict !== 'reachable') return undefined;
    const name = unique(target === best ? 'goal' : [target.kind, ...target.cell].join('-'));
    return replayFile(posix.join(output.folder, `${name}.replay.json`), job, checked, target);
  });
  const pathsBy = (pathOf: (path: string) => string) => ({
    targets: replays.map((file) => file && pathOf(file.path)),
    findings: [],
  });
  const json = reportJson(report, { replays: pathsBy((path) => posix.join(output?.root ?? '', path)) });
  // The pictures have the route that the page opens on.
  const overlays = human?.found ? overlaysIn(preferring(checked.result, human)) : report.overlays;
  const pages = output && [
    { path: posix.join(output.folder, 'map.svg'), content: drawSvgMap(checked.result.level, overlays) },
    { path: posix.join(output.folder, 'report.json'), content: `${JSON.stringify(json)}\n` },
    {
      path: output.main,
      content: reportPage(
        { ...report, overlays },
        pathsBy((path) => posix.relative(posix.dirname(output.main), path)),
      ),
    },
  ];
  return {
    status: findings.some(({ severity }) => fails(severity, failOn)) ? Status.failed : Status.passed,
    json,
    summary: { ...summaryOf(json), checks: checksOf(json, failOn) },
    text: terminal && checkText(report, terminal),
    files: [...replays.filter((file) => file !== undefined), ...(pages ?? [])],
  };
}

export function route(files: readonly string[], options: CheckFlags): Promise<Status> {
  return runGame(files, options, {
    *play(session, job) {
      return routeOutcome(job, yield* checkGame(session, job, false));
    },
    placeOf: replayPlace,
    hasPages: false,
    figures: SUMMARY_FIGURES,
  });
}

export function check(files: readonly string[], options: CheckFlags): Promise<Status> {
  return runGame(files, options, {
    *play(session, job) {
      return checkOutcome(job, yield* checkGame(session, { ...job, human: job.output !== undefined }, true), options);
    },
    placeOf: pagePlace,
    wholeProjects: true,
    hasPages: true,
    figures: SUMMARY_FIGURES,
  });
}
