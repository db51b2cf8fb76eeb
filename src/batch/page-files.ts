import { createHash } from 'node:crypto';
import { mkdirSync, readFileSync, realpathSync, statSync } from 'node:fs';
import { join, posix, resolve } from 'node:path';
import { readArt } from '../formats/art/read-art.js';
import { decodeText } from '../formats/decode-text.js';
import { onDisk, readFromDisk } from '../node/read-file.js';
import { svgOfArt } from '../report/drawing/svg-art.js';
import { ART_PLACE } from '../report/drawing/svg-map.js';
import { linkTo, withFooter, withScript } from '../report/pages/html-page.js';
import { dataOnPage } from '../report/pages/map-page.js';
import { trailsOf } from '../report/player/trails.js';
import { type PlacedFinding, tiledCopy } from '../report/tiled-copy.js';
import { builtPages } from './built-pages.js';
import type { Outcome, OutputFile, OutputPlace } from './job.js';

export const SCRIPT = 'foothold.js';

let code: string | undefined;

export function pageScript(): string {
  code ??= readFileSync(join(builtPages('report'), SCRIPT), 'utf8');
  return code;
}

/** A copy of the level with its routes and findings, if it is a Tiled map. */
function tiledFile({ root, folder, origin }: OutputPlace, json: object, page: string): OutputFile | undefined {
  if (!origin) return undefined;
  const { file, text } = origin.level;
  const { findings, rooms } = json as { findings?: readonly PlacedFinding[]; rooms?: unknown };
  if (!findings || rooms || text !== undefined || /\.(txt|ldtk|tscn|godot|world)$/i.test(file)) return undefined;
  // The level's path starts from its folder of the report, with links resolved, so that folder must be there.
  const home = join(root, folder);
  onDisk(home, 'written', () => mkdirSync(home, { recursive: true }));
  const path = resolve(realpathSync(home), file);
  if (!statSync(path, { throwIfNoEntry: false })?.isFile()) return undefined;
  const data = dataOnPage(page);
  const additions = { findings, trails: data ? trailsOf(data) : [] };
  const copy = tiledCopy(decodeText(readFileSync(path), file), additions, posix.dirname(file));
  return copy && { path: posix.join(folder, `findings.${copy.extension}`), content: copy.text };
}

/** A Godot scene's own art, for its page. */
function artOf({ root, folder, origin }: OutputPlace, page: string): string {
  const { file = '', text } = origin?.level ?? {};
  const level = text === undefined && /\.(tscn|godot)$/i.test(file) ? dataOnPage(page)?.level : undefined;
  if (!level) return '';
  const home = join(root, folder);
  onDisk(home, 'written', () => mkdirSync(home, { recursive: true }));
  const { art } = readArt(
    { levelName: origin?.level.levelName, joined: origin?.level.joined, file: resolve(realpathSync(home), file) },
    readFromDisk,
  );
  return art ? svgOfArt(art, level) : '';
}

/**
 * An outcome's files, with what needs this machine's disk: the script and the art of its page, and the copy of a Tiled map.
 * A page that stands alone holds the script, so that it can be sent as one file. Many pages share one copy.
 */
export function withPageFiles(output: OutputPlace, { files, json }: Outcome): readonly OutputFile[] {
  const page = files.find(({ path }) => path === output.main && path.endsWith('.html'));
  if (!page) return files;
  const fromPage = (path: string) => posix.relative(posix.dirname(page.path), path);
  const tiled = tiledFile(output, json, page.content);
  const footer =
    tiled && `${linkTo(fromPage(tiled.path), 'A copy of the map')} shows the routes and the findings in Tiled.`;
  const script = page.path.includes('/')
    ? { path: fromPage(SCRIPT) }
    : { code: pageScript(), hash: createHash('sha256').update(pageScript()).digest('base64') };
  const drawn = page.content.replace(ART_PLACE, () => artOf(output, page.content));
  const content = withScript(footer ? withFooter(drawn, footer) : drawn, script);
  return [...files.filter((file) => file !== page), ...(tiled ? [tiled] : []), { ...page, content }];
}
