import { decodeText } from '../../formats/decode-text.js';
import type { FileReader } from '../../formats/file-reader.js';
import { loadLegend } from '../../formats/legend/read-legend.js';
import { editorOf, syntaxOf } from '../../formats/open/detect-format.js';
import type { LevelSource } from '../../formats/replay/replay-file.js';
import { parseTiledDocument } from '../../formats/tiled/tiled-document.js';
import { listed } from '../../formats/wording.js';
import { InputError } from '../../level/input-error.js';
import type { Art } from './art.js';
import { ldtkArt } from './ldtk-art.js';
import { tiledArt } from './tiled-art.js';

function artOf({ file, legend, levelName, joined }: LevelSource, read: FileReader): Art | undefined {
  const text = decodeText(read(file), file);
  if (syntaxOf(text, file) === 'text') return undefined;
  const document = parseTiledDocument(text, file);
  const editor = editorOf(document.raw, file);
  if (editor === 'foothold') return undefined;
  if (editor === 'tiled') return tiledArt(document, read);
  return ldtkArt(document, {
    read,
    levelName,
    joined,
    legend: legend === undefined ? undefined : loadLegend(legend, read),
  });
}

/** The pictures of a level from Tiled or LDtk. Trouble with them is only a note, since shapes can stand in. */
export function readArt(source: LevelSource, read: FileReader): { art?: Art; notes: string[] } {
  try {
    const art = source.text === undefined ? artOf(source, read) : undefined;
    const notes = art?.missing.length
      ? [`Shapes stand in for images that are missing or unreadable: ${listed(art.missing, 3)}.`]
      : [];
    return { art: art?.placed.length ? art : undefined, notes };
  } catch (error) {
    if (error instanceof InputError) return { notes: [`The tileset is not drawn. ${error.message}`] };
    throw error;
  }
}
