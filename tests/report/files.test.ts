import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import type { FindingKind } from '../../src/analysis/result.js';
import { type Level, THING_KINDS } from '../../src/level/level.js';
import { csvHeader, csvRow } from '../../src/report/csv-summary.js';
import { levelLegend } from '../../src/report/drawing/level-marks.js';
import { drawSvgMap } from '../../src/report/drawing/svg-map.js';
import { jsonLine } from '../../src/report/escape.js';
import { reportJson } from '../../src/report/json-report.js';
import { LOOKS } from '../../src/report/looks.js';
import { overlaysOf } from '../../src/report/overlay.js';
import { indexPage } from '../../src/report/pages/index-page.js';
import { reportPage } from '../../src/report/pages/level-page.js';
import { NO_REPLAYS, type Report } from '../../src/report/report.js';
import { SUMMARY_FIGURES, summaryLine, summaryOf } from '../../src/report/summary.js';
import { checkText } from '../../src/report/terminal-report.js';
import { levelOfEveryKind, sampleReport } from './sample-report.js';

describe('the JSON report', () => {
  it("has the contract's fields", () => {
    const replays = { targets: ['out/a/goal.replay.json'], findings: [] };
    expect(JSON.parse(jsonLine(reportJson(sampleReport(), { replays })))).toMatchObject({
      format: 'foothold-report',
      version: 1,
      level: { file: 'a.txt', cols: 12, rows: 7 },
      verdict: 'reachable',
      targets: [
        { kind: 'goal', cell: [11, 5], ticks: 102, moves: ['walk', 'jump', 'walk'], replay: 'out/a/goal.replay.json' },
        { kind: 'collectible', cell: [9, 0], verdict: 'unreachable' },
      ],
      footholds: { total: 3, reachable: 1 },
      findings: [{ kind: 'unreachable-collectible', severity: 'warning', cells: [[9, 0]] }],
    });
  });

  it("gives pixels for an editor's level only", () => {
    const level: Level = { ...sampleReport().result.level, pixels: { tile: [16, 8], origin: [100, 0] } };
    const { targets, findings } = reportJson(sampleReport({ level }));
    expect([targets[0]?.pixels, findings[0]?.pixels]).toEqual([[276, 40], [[244, 0]]]);
    expect(jsonLine(reportJson(sampleReport()))).not.toContain('pixels');
  });

  it('is summed up in a row of the CSV', () => {
    const row = csvRow(summaryOf(reportJson(sampleReport())), SUMMARY_FIGURES);
    expect(csvHeader(SUMMARY_FIGURES) + row).toMatchInlineSnapshot(`
      "file,verdict,detail,cols,rows,ticks,targets,targets_reachable,footholds,footholds_reachable,errors,warnings,window,format,score
      a.txt,reachable,"102 ticks, unreachable-collectible",12,7,102,2,1,3,1,0,1,,foothold-summary/1,
      "
    `);
  });
});

describe('the picture', () => {
  it('draws every kind of thing, and names each in its legend', () => {
    const svg = drawSvgMap(levelOfEveryKind());
    for (const kind of THING_KINDS) expect(svg).toContain(`>${LOOKS[kind].label}</text>`);
    for (const kind of THING_KINDS.slice(1)) expect(svg).toContain(`<title>${kind}</title>`);
  });

  it('tells things apart without their colours', () => {
    const shapes = [...levelLegend(levelOfEveryKind()).values()].map((sample) =>
      JSON.stringify(sample.map(({ fill, stroke, title, ...shape }) => shape)),
    );
    expect(new Set(shapes).size).toBe(THING_KINDS.length + 1);
  });

  it('takes overlays that survive JSON', () => {
    const { result, overlays } = sampleReport();
    const svg = drawSvgMap(result.level, JSON.parse(JSON.stringify(overlays)));
    expect(svg).toBe(drawSvgMap(result.level, overlays));
    for (const label of ['jump or fall', 'unreachable target', 'unknown foothold']) expect(svg).toContain(label);
  });

  it('draws no line across a teleport', () => {
    const trace = [0, 0.1, 9, 9.1].map((x) => [x, 1] as const);
    const [first, second] = overlaysOf(sampleReport().result, trace).filter((overlay) => overlay.type === 'route');
    expect([first?.points, second?.points]).toEqual([trace.slice(0, 2), trace.slice(2)]);
  });
});

describe("text from a user's file", () => {
  const sample = sampleReport();
  function reportSaying(text: string): Report {
    const { level, profile } = sample.result;
    const result = {
      ...sample.result,
      level: { ...level, name: text, things: level.things.map((thing) => ({ ...thing, name: text })) },
      profile: { ...profile, name: text },
      findings: [{ kind: text as FindingKind, severity: 'error', cells: [[1, 1]], message: text }] as const,
    };
    return { ...sample, file: text, notes: [text], result, overlays: overlaysOf(result) };
  }
  const pieces = ['<script>', '</svg>', '"', "'", '&', '\x1b[2J', '\x9b', '\n', '\r', '\u202e', '=1+1', ',', 'é', '\0'];
  const text = fc.array(fc.constantFrom(...pieces), { minLength: 1, maxLength: 5 }).map((parts) => parts.join(''));
  const forAnyText = (assertion: (given: string) => void) =>
    fc.assert(fc.property(text, assertion), { seed: 4, numRuns: 60 });

  it('adds no markup to a page or its picture', () => {
    const markupOf = (report: Report) => {
      const page = reportPage(report, NO_REPLAYS) + drawSvgMap(report.result.level, report.overlays);
      const row = indexPage([{ ...summaryOf(reportJson(report)), page: report.file }], SUMMARY_FIGURES, 'a.js');
      // Within the page's data only a "<" could end the script.
      const withoutData = page.replace(/(?<=id="page-data">)[^<]*/, '');
      return (withoutData + row).match(/[<>"']/g)?.join('');
    };
    const harmless = markupOf(reportSaying('word'));
    forAnyText((given) => {
      expect(markupOf(reportSaying(given))).toBe(harmless);
    });
  });

  it('cannot steer a terminal, and comes back whole from JSON', () => {
    const terminal = { columns: 80, colour: false };
    forAnyText((given) => {
      const json = reportJson(reportSaying(given));
      const printed =
        checkText(reportSaying(given), terminal) + summaryLine(summaryOf(json), terminal) + jsonLine(json);
      expect(printed).not.toMatch(/[^\P{Cc}\n]|\u202e/u);
      expect(JSON.parse(jsonLine(json)).level.file).toBe(given);
    });
  });

  it.each(['=1+1', '+1', '-1', '@A1', 'a;=1'])('is no formula in the CSV: %s', (file) => {
    expect(csvRow({ file, verdict: 'error', detail: file, figures: {} }, [])).toMatch(/^(['"]).*,error,\1/);
  });
});
