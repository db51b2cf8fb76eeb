import { posix } from 'node:path';
import { checkRoute } from '../analysis/check-route.js';
import type { Verdict } from '../analysis/result.js';
import { clearOfScripted } from '../analysis/scripted.js';
import { computeBound } from '../bound/bound.js';
import { type ReplayOrigin, type ReplayTarget, writeReplay } from '../formats/replay/replay-file.js';
import { type Thing, thingsOf } from '../level/level.js';
import { cellOfThing } from '../level/places.js';
import type { PlayedRun } from '../playtest/play-run.js';
import { runPlayer } from '../playtest/playtest.js';
import type { PlaytestResult, RunSummary } from '../playtest/result.js';
import { Tally } from '../playtest/tally.js';
import { joinDrawings } from '../report/drawing/mark.js';
import { drawSvgMap } from '../report/drawing/svg-map.js';
import { heatLayers, playtestPage } from '../report/pages/playtest-page.js';
import { playtestJson, playtestSummary } from '../report/playtest-json.js';
import { playtestText } from '../report/playtest-text.js';
import type { PlaytestReport } from '../report/playtest-wording.js';
import { measureReach } from '../sim/reach.js';
import { type JobOutput, type Outcome, type PlaytestJob, type RunsJob, type RunsJson, Status } from './job.js';

type Play = (run: number) => PlayedRun;

/** The runs that the page plays all at once. */
const CROWD = 20;

/** The slices of one playtest mostly come to a thread one after another, and the later ones reuse its plans. */
let last: { readonly key: string; readonly play: Play } | undefined;

function playerOf({ level, profile, persona, seed, effort }: PlaytestJob | RunsJob): Play {
  const key = JSON.stringify([level, profile, persona, seed, effort]);
  if (last?.key !== key) last = { key, play: runPlayer(level, profile, { persona, seed, effort }) };
  return last.play;
}

export function runsTask(job: RunsJob): Outcome {
  const play = playerOf(job);
  const json: RunsJson = { records: Array.from({ length: job.runs }, (_, i) => play(job.first + i).record) };
  const detail = `runs ${job.first} to ${job.first + job.runs - 1}`;
  const verdict = json.records.some(({ hasRoute }) => hasRoute) ? 'reachable' : 'unknown';
  return { status: Status.passed, json, summary: { file: job.file, verdict, detail, figures: {} }, files: [] };
}

/** The quickest win, a middling one and the slowest, and the first runs to end in each of the commonest places. */
export function tellingRuns({ each }: PlaytestResult): RunSummary[] {
  const wins = each.filter(({ outcome }) => outcome === 'won').sort((a, b) => a.ticks - b.ticks);
  const endings = new Map<string, RunSummary[]>();
  for (const run of each.filter(({ outcome }) => outcome !== 'won')) {
    const key = `${run.outcome} ${run.end}`;
    if (!endings.get(key)?.push(run)) endings.set(key, [run]);
  }
  const losses = [...endings.values()].sort((a, b) => b.length - a.length).slice(0, 5);
  return [wins[0], wins[wins.length >> 1], wins.at(-1), ...losses.map(([first]) => first)].flatMap((run) => run ?? []);
}

function replayOf({ level, profile }: PlaytestJob, origin: ReplayOrigin, played: PlayedRun): string {
  const { record, inputs, goal, last: end } = played;
  const target: ReplayTarget =
    goal === undefined
      ? { kind: 'finding', finding: record.outcome, end }
      : { kind: 'goal', thing: goal, cell: cellOfThing(level.grid, level.things[goal] as Thing) };
  // The death that ends a run is not played through.
  return writeReplay({ origin, profile, target, inputs, deaths: record.deaths - Number(record.outcome === 'died') });
}

function reportWithFiles(job: PlaytestJob, report: PlaytestReport, { root, folder, main, origin }: JobOutput) {
  const play = playerOf(job);
  const numbers = new Set([...tellingRuns(report.result).map(({ run }) => run), ...job.saved]);
  const saved = [...numbers].map((run) => ({ played: play(run), path: posix.join(folder, `run-${run}.replay.json`) }));
  const json = playtestJson(
    report,
    new Map(saved.map(({ played, path }) => [played.record.run, posix.join(root, path)])),
  );
  const shown = saved.map(({ played: { record, inputs }, path }) => ({
    summary: record,
    inputs,
    link: posix.relative(posix.dirname(main), path),
  }));
  const crowd = Array.from({ length: Math.min(CROWD, job.runs) }, (_, run) => play(run).inputs);
  const heat = drawSvgMap(job.level, [], joinDrawings([...heatLayers(report).values()]));
  const files = [
    ...saved.map(({ played, path }) => ({ path, content: replayOf(job, origin, played) })),
    { path: posix.join(folder, 'heat.svg'), content: heat },
    { path: posix.join(folder, 'playtest.json'), content: `${JSON.stringify(json)}\n` },
    { path: main, content: playtestPage(report, shown, crowd) },
  ];
  return { json, files };
}

function resultOf(job: PlaytestJob): PlaytestResult {
  const play = playerOf(job);
  const tally = new Tally(job.level.grid, job.profile.tick);
  for (let run = 0; run < job.runs; run++) tally.add(play(run).record);
  return tally.result(job.persona, job.seed);
}

function verdictOf({ level, profile, effort }: PlaytestJob, { hasRoute }: PlaytestResult): Verdict {
  // A persona uses what a script changes as if it stayed put, which proves nothing.
  if (hasRoute && clearOfScripted(level) === level) return 'reachable';
  if (hasRoute) return checkRoute(level, profile, { effort }).targets[0]?.verdict ?? 'unknown';
  const goals = thingsOf(level, 'goal');
  if (goals.length === 0) return 'unknown';
  const bound = computeBound(level, profile);
  return goals.some((goal) => bound.mayTouch(goal)) ? 'unknown' : 'unreachable';
}

export function playtestTask(job: PlaytestJob): Outcome {
  const { file, levelName, notes, level, profile, terminal, output, result = resultOf(job) } = job;
  const report = { file, levelName, notes, level, profile, reach: measureReach(profile), result };
  const { json, files } = output
    ? reportWithFiles(job, report, output)
    : { json: playtestJson(report, new Map()), files: [] };
  return {
    status: result.hasRoute && result.wins >= job.leastWins * result.runs - 1e-9 ? Status.passed : Status.failed,
    json,
    summary: playtestSummary(report, verdictOf(job, result)),
    text: terminal && playtestText(report, terminal),
    files,
  };
}
