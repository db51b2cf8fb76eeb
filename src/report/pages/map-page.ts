import type { Difficulty } from '../../analysis/result.js';
import type { HeldInput } from '../../game/input.js';
import type { Cell, Level } from '../../level/level.js';
import type { Profile } from '../../sim/profile/profile.js';
import { levelLegend } from '../drawing/level-marks.js';
import { type Drawing, joinDrawings } from '../drawing/mark.js';
import { frameOf, svgOfLevel, viewBoxOf } from '../drawing/svg-map.js';
import { element, SVG_ROOT, svgOfSample } from '../drawing/svg-shapes.js';
import { markupText, plainText } from '../escape.js';
import { PAGE_DATA_ID, type PageData, packInputs } from '../player/page-data.js';
import { CURVE_NOTE, curveSvg } from './curve-figure.js';
import { linkTo, PAGE_END, pageStart, statusBadge, tableRow, tableStart } from './html-page.js';

/** Plain text, a verdict or severity on its colour, or a link by its path from the page. */
export type Entry = string | { readonly status: string } | { readonly link: string | undefined };

export interface Row {
  readonly entries: readonly Entry[];
  /** Gives the row a button that shows this place on the map. */
  readonly cell?: Cell;
  /** Gives the row a button that plays these inputs on the map, with the page's profile unless it has its own. */
  readonly replay?: Omit<PageData['replays'][number], 'inputs'> & { readonly inputs: readonly HeldInput[] };
}

export interface List {
  readonly title: string;
  readonly headings: readonly string[];
  /** A list with none is left out. */
  readonly rows: readonly Row[];
}

/** All that a page about one level says. Every string is plain text. */
export interface MapPage {
  readonly file: string;
  /** A word or two for the heading, such as a verdict. */
  readonly status: string;
  /** The answer in a sentence. */
  readonly answer: string;
  readonly facts: readonly (readonly [name: string, text: string])[];
  readonly level: Level;
  readonly profile: Profile;
  /** What is drawn over the level, by the name of its switch, bottom first. See `drawOverlays` and `drawDeaths`. */
  readonly layers: ReadonlyMap<string, Drawing>;
  /** The first replay among their rows is ready to play when the page opens. */
  readonly lists: readonly List[];
  /** Markup, and so no plain text: what comes before the map, and after the lists. */
  readonly markup?: { readonly lead: string; readonly tail: string };
  readonly curve?: Difficulty['curve'];
  /** Runs to be played all at once. A few dozen are enough. */
  readonly crowd?: readonly (readonly HeldInput[])[];
}

/** The least and the most pixels a tile at which a map opens. Between them it fits its page. */
const SCALE = { least: 14, most: 36 };

function markupOf(entry: Entry): string {
  if (typeof entry === 'string') return markupText(entry);
  if ('status' in entry) return statusBadge(entry.status);
  return entry.link ? linkTo(entry.link, entry.link.slice(entry.link.lastIndexOf('/') + 1)) : '';
}

function figureOf({ level, layers }: MapPage): string {
  const frame = frameOf(level.grid);
  const [, , width, height] = frame;
  const root = { ...SVG_ROOT, role: 'img', viewBox: viewBoxOf(frame) };
  const fitting = `min(100%,${((54 * width) / height).toFixed(1)}vh)`;
  const size = `width:clamp(${SCALE.least * width}px,${fitting},${SCALE.most * width}px)`;
  const legend = [...levelLegend(level), ...joinDrawings([...layers.values()]).legend].map(
    ([name, sample]) => `<span>${svgOfSample(sample)}${markupText(name)}</span>`,
  );
  return `<figure class="foothold">
<div class="map" tabindex="0" role="group" aria-label="The map"><div style="${size}">${element('svg', root, svgOfLevel(level, layers))}</div></div>
<figcaption>${legend.join('')}</figcaption>
</figure>\n`;
}

/** The level and the replays that a page was made from. */
export function dataOnPage(page: string): PageData | undefined {
  const data = page.split(`id="${PAGE_DATA_ID}">`)[1]?.split('</script>')[0];
  return data === undefined ? undefined : JSON.parse(data);
}

/** One level's page: the answer, the map, and lists whose rows lead to places and replays. */
export function mapPage(page: MapPage): string {
  const { file, status, answer, facts, level, profile, lists, crowd = [] } = page;
  const replays: NonNullable<Row['replay']>[] = [];
  const curve = curveSvg(page.curve ?? [], 400);
  const button = (name: string, data: string) => `<button type="button" hidden ${data}>${name}</button>`;
  const rowOf = ({ entries, cell, replay }: Row) => {
    const show = cell && button('Show', `data-cell="${cell.join()}"`);
    const play = replay && button('Play', `data-replay="${replays.push(replay) - 1}"`);
    return tableRow([...entries.map(markupOf), [show, play].filter(Boolean).join(' ')]);
  };
  const tables = lists
    .filter(({ rows }) => rows.length > 0)
    .map(
      ({ title, headings, rows }) =>
        `<h2>${markupText(title)}</h2>\n${tableStart([...headings, ''])}${rows.map(rowOf).join('')}</table>\n`,
    );
  const data: PageData = {
    level,
    profile,
    replays: replays.map((replay) => ({ ...replay, inputs: packInputs(replay.inputs) })),
    crowd: crowd.map(packInputs),
  };
  return [
    pageStart(file),
    `<header><h1>${statusBadge(status)} ${markupText(file)}</h1>\n<p>${markupText(answer)}</p></header>\n`,
    page.markup?.lead ?? '',
    figureOf(page),
    `<dl>${facts.map(([name, text]) => `<dt>${markupText(name)}</dt><dd>${markupText(text)}</dd>`).join('')}</dl>\n`,
    curve && `<h2>Difficulty along the route</h2>\n${curve}\n<p>${CURVE_NOTE}</p>\n`,
    ...tables,
    page.markup?.tail ?? '',
    `<script type="application/json" id="${PAGE_DATA_ID}">${plainText(JSON.stringify(data)).replaceAll('<', '\\u003c')}</script>\n`,
    PAGE_END,
  ].join('');
}
