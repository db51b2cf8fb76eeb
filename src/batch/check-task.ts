import { posix } from 'node:path';
import { check } from '../analysis/check.js';
import { preferring } from '../analysis/human-route.js';
import { bestGoalOf, type CheckResult, type Finding, fails } from '../analysis/result.js';
import { type ReplayOrigin, writeReplay } from '../formats/replay/replay-file.js';
import { drawSvgMap } from '../report/drawing/svg-map.js';
import { reportJson } from '../report/json-report.js';
import { overlaysOf } from '../report/overlay.js';
import { reportPage } from '../report/pages/level-page.js';
import type { ReplayPaths, Report } from '../report/report.js';
import { checksOf, summaryOf } from '../report/summary.js';
import { checkText } from '../report/terminal-report.js';
import { hedgeOf } from '../report/wording.js';
import { playInputs } from '../sim/play.js';
import { type CheckJob, type JobOutput, type Outcome, type OutputFile, Status } from './job.js';
import { makeReport, targetReplay } from './make-report.js';
import { uniqueNames } from './unique-names.js';

type Shown = { readonly kind: string } & Pick<Finding, 'inputs' | 'profile'>;

/** A finding may be shown by another player, who must then be the replay's. */
function findingReplay(origin: ReplayOrigin, { kind, inputs, profile: other }: Shown, result: CheckResult) {
  const profile = other ?? result.profile;
  const played = inputs && playInputs(result.level, profile, inputs, undefined, Infinity);
  const end = played?.trace.at(-1);
  const { anySide } = profile.grapple;
  const set =
    anySide === result.profile.grapple.anySide
      ? origin.profile.set
      : [...(origin.profile.set ?? []), `grapple.anySide=${anySide}`];
  const source = other ? { ...origin.profile, set, without: profile.without } : origin.profile;
  return (
    played &&
    end &&
    writeReplay({
      origin: { ...origin, profile: source },
      profile,
      target: { kind: 'finding', finding: kind, end },
      inputs,
      deaths: played.deaths,
    })
  );
}

/** The replay of each target and finding that has one. Names hold the cell, so they outlast edits elsewhere. */
function replayFiles(result: CheckResult, { folder, origin }: JobOutput) {
  const unique = uniqueNames();
  const named = (parts: readonly (string | number)[], content: string): OutputFile => ({
    path: posix.join(folder, `${unique(parts.join('-'))}.replay.json`),
    content,
  });
  const best = bestGoalOf(result);
  const targets = result.targets.map((target) => {
    if (target.verdict !== 'reachable') return undefined;
    const parts = target === best ? ['goal'] : [target.kind, ...target.cell];
    return named(parts, targetReplay(origin, target, result.profile));
  });
  const findings = result.findings.map((finding) => {
    const content = findingReplay(origin, finding, result);
    return content ? named([finding.kind, ...(finding.cells[0] ?? [])], content) : undefined;
  });
  const content = result.tour && findingReplay(origin, { kind: 'tour', inputs: result.tour.inputs }, result);
  const rooms = result.game?.rooms.map((room, index) => {
    const saved = room.verdict === 'reachable' && findingReplay(origin, { kind: 'room', inputs: room.inputs }, result);
    return saved ? named(['room', result.level.rooms?.[index]?.name ?? index], saved) : undefined;
  });
  return { targets, findings, rooms, tour: content ? named(['tour'], content) : undefined };
}

/** The pictures have the route that the page opens on. */
function withHumanRoute(report: Report): Report {
  const { level, profile, human } = report.result;
  if (!human?.found) return report;
  const { trace } = playInputs(level, profile, human.route.inputs);
  return { ...report, overlays: overlaysOf(preferring(report.result, human), trace) };
}

function reportWithFiles(report: Report, output: JobOutput) {
  const { targets, findings, rooms, tour } = replayFiles(report.result, output);
  const pathsBy = (pathOf: (path: string) => string): ReplayPaths => ({
    targets: targets.map((file) => file && pathOf(file.path)),
    findings: findings.map((file) => file && pathOf(file.path)),
    tour: tour && pathOf(tour.path),
    rooms: rooms?.map((file) => file && pathOf(file.path)),
  });
  const json = reportJson(report, { replays: pathsBy((path) => posix.join(output.root, path)) });
  const fromPage = pathsBy((path) => posix.relative(posix.dirname(output.main), path));
  const drawn = withHumanRoute(report);
  const svg = drawSvgMap(report.result.level, drawn.overlays);
  // Each file comes after those that it names, so an interrupted run leaves no broken link.
  const files = [
    ...[...targets, ...findings, ...(rooms ?? []), tour].filter((file) => file !== undefined),
    { path: posix.join(output.folder, 'map.svg'), content: svg },
    { path: posix.join(output.folder, 'report.json'), content: `${JSON.stringify(json)}\n` },
    { path: output.main, content: reportPage(drawn, fromPage) },
  ];
  return { json, files };
}

/** `checkLevel` may be one that remembers the level from before an edit. */
export function checkTask(job: CheckJob, checkLevel = check): Outcome {
  const { level, profile, terminal, output, failOn } = job;
  const result = checkLevel(level, profile, { ...job, human: job.human ?? output !== undefined });
  job.onStage?.('writing the report');
  const report = makeReport(job, result, terminal !== undefined || output !== undefined);
  const { json, files } = output ? reportWithFiles(report, output) : { json: reportJson(report), files: [] };
  return {
    status: result.findings.some(({ severity }) => fails(severity, failOn)) ? Status.failed : Status.passed,
    json,
    summary: {
      ...summaryOf(json, hedgeOf(result, job.doubts)),
      ...(job.itemised && { checks: checksOf(json, failOn) }),
    },
    text: terminal && checkText(report, terminal),
    files,
  };
}
