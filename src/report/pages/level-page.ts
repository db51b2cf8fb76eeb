import type { CheckResult } from '../../analysis/result.js';
import { labelOf } from '../../formats/replay/replay-file.js';
import { counted } from '../../formats/wording.js';
import { layersOf } from '../drawing/result-layers.js';
import { goalRoutesOf, hardSpotText } from '../goal-routes.js';
import { placeOf } from '../overlay.js';
import type { ReplayPaths, Report } from '../report.js';
import { factsOf } from '../terminal-facts.js';
import { durationText, harmText, headlineText, placesText, placeText, playerText } from '../wording.js';
import { type List, mapPage } from './map-page.js';
import { roomSections, roomsMap } from './rooms-page.js';

const MOST_PLACES = 3;

function routesOf(result: CheckResult): List {
  const rows = goalRoutesOf(result).map(({ of, title, route, inGame }) => ({
    entries: [title, durationText(route.ticks, result.profile) + harmText(route), String(route.inputs.length)],
    replay: { title, of, inputs: route.inputs, inGame },
  }));
  return { title: 'Routes', headings: ['Route', 'Time', 'Inputs'], rows };
}

function findingsOf({ level, findings }: CheckResult, paths: ReplayPaths['findings']): List {
  return {
    title: 'Findings',
    headings: ['No.', 'Severity', 'Kind', 'What', 'Where', 'File'],
    rows: findings.map(({ severity, kind, cells, shortfall, message, inputs, profile }, index) => ({
      entries: [
        String(index + 1),
        { status: severity },
        kind,
        message,
        placesText(level, cells, MOST_PLACES),
        { link: paths[index] },
      ],
      cell: placeOf({ cells, shortfall }),
      replay: inputs && { title: `Finding ${index + 1}: ${kind}`, of: 'finding', inputs, profile },
    })),
  };
}

function targetsOf({ level, profile, targets }: CheckResult, paths: ReplayPaths['targets']): List {
  return {
    title: 'Targets',
    headings: ['Target', 'Where', 'Verdict', 'Time', 'File'],
    rows: targets.map((target, index) => {
      const { kind, thing, cell, verdict } = target;
      const route = target.verdict === 'reachable' ? target.route : undefined;
      const inGame = target.verdict === 'reachable' ? target.inGame : undefined;
      const time = route ? durationText(route.ticks, profile) + harmText(route) : '';
      const name = [kind, level.things[thing]?.name].filter(Boolean).join(': ');
      return {
        entries: [name, placeText(level, cell), { status: verdict }, time, { link: paths[index] }],
        cell,
        replay: route && { title: `To the ${kind} at [${cell.join(', ')}]`, inputs: route.inputs, inGame },
      };
    }),
  };
}

function furtherLists({ profile, expectations = [], tour }: CheckResult, link: string | undefined): List[] {
  const expected = expectations.map(({ claim, outcome }) => ({ entries: [claim, { status: outcome }] }));
  const tours = (tour ? [tour] : []).map(({ takes, ticks, inputs }) => ({
    entries: [counted(takes.length, 'collectible'), durationText(ticks, profile), { link }],
    replay: { title: 'The collecting run', inputs },
  }));
  return [
    { title: 'Expectations', headings: ['Claim', 'Outcome'], rows: expected },

    { title: 'One collecting run', headings: ['Takes', 'Time', 'File'], rows: tours },
  ];
}

function findingsText({ findings }: CheckResult): string {
  const counts = (['error', 'warning'] as const).flatMap((severity) => {
    const count = findings.filter((finding) => finding.severity === severity).length;
    return count > 0 ? counted(count, severity) : [];
  });
  return counts.length > 0 ? ` Findings: ${counts.join(' and ')}.` : '';
}

/** One level's page: the answer, the map, the findings and the targets. `replays` are paths from the page. */
export function reportPage(
  { file, levelName, notes, doubts, result, reach, overlays }: Report,
  replays: ReplayPaths,
): string {
  const { level, profile } = result;
  const hardSpot = hardSpotText(result);
  return mapPage({
    file: labelOf({ file, levelName }),
    status: result.verdict,
    answer: headlineText(result, doubts) + findingsText(result),
    facts: [
      ['Player', playerText(profile, reach)],
      ...factsOf(result),
      ...(hardSpot ? [['Human', `${hardSpot} "foothold route --human" searches longer.`] as const] : []),
      ...notes.map((note) => ['Note', note] as const),
    ],
    level,
    profile,
    layers: layersOf(result, overlays),
    lists: [
      routesOf(result),
      findingsOf(result, replays.findings),
      ...furtherLists(result, replays.tour),
      targetsOf(result, replays.targets),
    ],
    markup: result.game && { lead: roomsMap(result), tail: roomSections(result, replays.rooms) },
    curve: result.difficulty?.curve,
  });
}
