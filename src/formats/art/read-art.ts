import { InputError } from '../../level/input-error.js';
import { decodeText } from '../decode-text.js';
import type { FileReader } from '../file-reader.js';
import { openScene } from '../godot/open-scene.js';
import { loadLegend } from '../legend/read-legend.js';
import { editorOf, syntaxOf } from '../open/detect-format.js';
import type { LevelSource } from '../replay/replay-file.js';
import { sceneOfFiles } from '../rooms/join-files.js';
import { openGame } from '../rooms/open-game.js';
import { parseTiledDocument } from '../tiled/tiled-document.js';
import { listed } from '../wording.js';
import { type Art, joinArt } from './art.js';
import { godotArt } from './godot-art.js';
import { ldtkArt } from './ldtk-art.js';
import { tiledArt } from './tiled-art.js';

function artOf({ file, legend, levelName, joined }: LevelSource, read: FileReader): Art | undefined {
  const text = decodeText(read(file), file);
  const syntax = syntaxOf(text, file);
  if (syntax === 'text') return undefined;
  const rules = legend === undefined ? undefined : loadLegend(legend, read);
  const game = openGame(text, file, read, rules);
  if (game) {
    const scene = sceneOfFiles(game, { levelName, joined });
    const parts = scene.game?.parts ?? [{ scene, shift: [0, 0] }];
    return joinArt(parts.map(({ scene: part, shift }) => [artOf({ file: part.file }, read), shift]));
  }
  if (syntax === 'godot') return godotArt(openScene(text, file, read));
  const document = parseTiledDocument(text, file);
  const editor = editorOf(document.raw, file);
  if (editor === 'foothold') return undefined;
  if (editor === 'tiled') return tiledArt(document, read);
  return ldtkArt(document, {
    read,
    levelName,
    joined,
    legend: rules,
  });
}

/** The pictures of a level from an editor. Trouble with them is only a note, since shapes can stand in. */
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
