import type {
  AbilityUse,
  CheckResult,
  Finding,
  GameInput,
  HumanRoute,
  RouteStep,
  Shortfall,
  TargetResult,
  Verdict,
} from '../analysis/result.js';
import { cellOfIndex } from '../analysis/words.js';
import { nameInputs } from '../formats/replay/replay-file.js';
import type { Ability, Cell, Level, Point, TargetKind } from '../level/level.js';
import type { Reach } from '../sim/reach.js';
import { type RoomJson, roomJsonOf, roomsJson } from './game-json.js';
import { NO_REPLAYS, type ReplayPaths, type Report } from './report.js';
import { movesOf, pixelsOf } from './wording.js';

export const REPORT_FORMAT = 'foothold-report';

export interface TargetJson extends ReturnType<typeof roomJsonOf> {
  readonly kind: TargetKind;
  readonly name?: string;
  readonly cell: Cell;
  readonly pixels?: Point;
  readonly verdict: Verdict;
  readonly ticks?: number;
  readonly moves?: readonly string[];
  readonly hurt?: true;
  /** It was reached only by way of a death and a respawn. */
  readonly died?: true;
  readonly steps?: readonly RouteStep[];
  readonly inputs?: readonly GameInput[];
  readonly spent?: number;
  readonly shortfall?: Shortfall;
  /** The smallest sets of abilities that are enough, and whether all others are proved not to be. */
  readonly abilities?: { readonly enough: readonly (readonly Ability[])[]; readonly proved: boolean };
  readonly replay?: string;
}

export interface FindingJson extends Omit<Finding, 'inputs' | 'profile'>, ReturnType<typeof roomJsonOf> {
  readonly pixels?: readonly Point[];
  readonly replay?: string;
}

/** What `--json` prints for a level. */
export interface ReportJson
  extends Pick<CheckResult, 'areas' | 'difficulty' | 'expectations' | 'notRun' | 'provedIn' | 'spent'> {
  readonly format: typeof REPORT_FORMAT;
  readonly version: 1;
  readonly level: { readonly file: string; readonly name: string; readonly cols: number; readonly rows: number };
  readonly profile: {
    readonly name: string;
    readonly without: readonly Ability[];
    readonly reach: Omit<Reach, 'airTicks'>;
  };
  readonly verdict: CheckResult['verdict'];
  readonly targets: readonly TargetJson[];
  /** `unjudged` are reachable, and the effort did not tell whether they lead on. */
  readonly footholds: Readonly<Record<'total' | Verdict | 'unjudged', number>>;
  readonly tour?: {
    readonly takes: readonly Cell[];
    readonly wins: boolean;
    readonly ticks: number;
    readonly replay?: string;
  };
  readonly rooms?: readonly RoomJson[];
  /** The abilities that a game of several rooms gives out. */
  readonly abilities?: readonly AbilityUse[];
  /** The route for a person: its narrowest window, or the hard spot. */
  readonly human?:
    | { readonly found: true; readonly ticks: number; readonly window: number }
    | Extract<HumanRoute, { found: false }>;
  readonly findings: readonly FindingJson[];
  readonly notes: readonly string[];
}

export interface JsonOptions {
  readonly replays?: ReplayPaths;
  /** Whether each route comes with its steps and timed inputs. */
  readonly withInputs?: boolean;
}

const hundredths = (tiles: number) => Math.round(tiles * 100) / 100;

function rounded<Miss extends Shortfall>(miss: Miss): Miss {
  const { closest, tooHigh, tooFar } = miss;
  return { ...miss, closest: closest.map(hundredths), tooHigh: hundredths(tooHigh), tooFar: hundredths(tooFar) };
}

function targetJson(level: Level, target: TargetResult, withInputs: boolean): TargetJson {
  const { kind, cell, verdict } = target;
  const common = { kind, name: level.things[target.thing]?.name, cell, pixels: pixelsOf(level, cell), verdict };
  if (target.verdict === 'unreachable') return { ...common, shortfall: rounded(target.shortfall) };
  if (target.verdict === 'unknown') return { ...common, spent: target.spent };
  const { route, inGame } = target;
  const detail = withInputs || inGame ? { steps: route.steps, inputs: inGame?.inputs ?? nameInputs(route.inputs) } : {};
  const harm = { hurt: route.hurt || undefined, died: route.deaths ? (true as const) : undefined };
  return { ...common, ticks: route.ticks, moves: movesOf(route), ...harm, ...detail };
}

export function reportJson({ file, notes, result, reach }: Report, options: JsonOptions = {}): ReportJson {
  const { level, profile, footholds, tour, human } = result;
  const countOf = (verdict: Verdict) => footholds.filter((foothold) => foothold.verdict === verdict).length;
  const abilities = new Map(result.abilities?.map(({ thing, ...sets }) => [thing, sets]));
  const { replays = NO_REPLAYS, withInputs = false } = options;
  const { height, minHeight, distance, gap } = reach;
  return {
    format: REPORT_FORMAT,
    version: 1,
    level: { file, name: level.name, cols: level.grid.cols, rows: level.grid.rows },
    profile: {
      name: profile.name,
      without: profile.without,
      reach: {
        height: hundredths(height),
        minHeight: hundredths(minHeight),
        distance: hundredths(distance),
        gap: hundredths(gap),
      },
    },
    provedIn: result.provedIn,
    verdict: result.verdict,
    targets: result.targets.map((target, index) => ({
      ...targetJson(level, target, withInputs),
      ...roomJsonOf(level, target.cell),
      abilities: abilities.get(target.thing),
      replay: replays.targets[index],
    })),
    footholds: {
      total: footholds.length,
      reachable: countOf('reachable'),
      unreachable: countOf('unreachable'),
      unknown: countOf('unknown'),
      unjudged: result.unjudged ?? 0,
    },
    findings: result.findings.map(({ inputs: _inputs, profile: _profile, ...finding }, index) => ({
      ...finding,
      ...roomJsonOf(level, finding.cells[0]),
      shortfall: finding.shortfall && rounded(finding.shortfall),
      pixels: level.pixels && finding.cells.map((cell) => pixelsOf(level, cell) ?? cell),
      replay: replays.findings[index],
    })),
    rooms: roomsJson(result, replays.rooms),
    abilities: result.game?.abilities,
    areas: result.areas,
    difficulty: result.difficulty,
    tour: tour && {
      takes: tour.takes.map((thing) => cellOfIndex(level, thing)),
      wins: tour.wins,
      ticks: tour.ticks,
      replay: replays.tour,
    },
    human: human?.found ? { found: true, ticks: human.route.ticks, window: human.window } : human,
    expectations: result.expectations,
    notRun: result.notRun,
    notes,
    spent: result.spent,
  };
}
