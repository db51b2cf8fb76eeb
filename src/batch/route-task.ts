import { posix } from 'node:path';
import { checkRoute } from '../analysis/check-route.js';
import { routeGoalOf } from '../analysis/result.js';
import { reportJson } from '../report/json-report.js';
import { summaryOf } from '../report/summary.js';
import { routeText } from '../report/terminal-report.js';
import { hedgeOf } from '../report/wording.js';
import { type CheckJob, type Outcome, Status } from './job.js';
import { makeReport, targetReplay } from './make-report.js';

export function routeTask(job: CheckJob): Outcome {
  const { level, profile, effort, terminal, output } = job;
  const result = checkRoute(level, profile, { effort, human: job.human });
  const report = makeReport(job, result, terminal !== undefined);
  const goal = routeGoalOf(result);
  const saved = output && posix.join(output.root, output.main);
  const targets = result.targets.map((target) => (target === goal ? saved : undefined));
  const json = reportJson(report, { withInputs: goal !== undefined, replays: { targets, findings: [] } });
  return {
    status: goal ? Status.passed : Status.failed,
    json,
    summary: summaryOf(json, hedgeOf(result, job.doubts)),
    text: terminal && routeText(report, terminal),
    files: output && goal ? [{ path: output.main, content: targetReplay(output.origin, goal, profile) }] : [],
  };
}
