import { decodeText } from '../decode-text.js';
import type { Draft } from '../draft/draft.js';
import { type FinishOptions, finishLevel, type LoadedLevel } from '../draft/finish-level.js';
import { Fields } from '../fields.js';
import type { FileReader } from '../file-reader.js';
import { godotScene } from '../godot/godot-scene.js';
import { openScene } from '../godot/open-scene.js';
import { ldtkLevelNames, ldtkScene } from '../ldtk/ldtk-scene.js';
import type { Legend } from '../legend/legend.js';
import { loadLegend } from '../legend/read-legend.js';
import { readNative } from '../native/read-native.js';
import { parseJson } from '../parse-json.js';
import { GameFiles } from '../rooms/game-files.js';
import { roomNamesOf, sceneOfFiles } from '../rooms/join-files.js';
import { openGame } from '../rooms/open-game.js';
import { wayOf } from '../scene/doors.js';
import { readScene } from '../scene/read-scene.js';
import type { Scene } from '../scene/scene.js';
import { readText } from '../text/read-text.js';
import { parseTiledDocument } from '../tiled/tiled-document.js';
import { tiledScene } from '../tiled/tiled-scene.js';
import { editorOf, syntaxOf } from './detect-format.js';

export type { LoadedLevel };

export interface LoadOptions extends FinishOptions {
  readonly read: FileReader;
  /** The name of a built-in legend, or the path of a legend file or a config. */
  readonly legend?: string;
  /** Picks one level or world of an LDtk project, or one room of a Tiled world or a Godot project. */
  readonly levelName?: string;
  /** Reads the picked level as one with all that can be joined to it. */
  readonly joined?: boolean;
}

/** Reads a level in any format, which is told by its content. */
export function loadLevel(file: string, options: LoadOptions): LoadedLevel {
  return loadLevelFromText(decodeText(options.read(file), file), file, options);
}

/** The same, for a file that has been read and decoded. */
export function loadLevelFromText(text: string, file: string, options: LoadOptions): LoadedLevel {
  return finishLevel(readDraft(text, file, options), file, options);
}

/** The names of a project's levels: with `joined`, of the first of each group. A file of one level has none. */
export function levelNamesIn(json: string, file: string, options: LoadOptions): string[] {
  // Most JSON files are no project, and need not be parsed twice.
  if (!/"(defs|world)"/.test(json) && !/\.(world|godot)$/i.test(file)) return [];
  const legend = options.legend === undefined ? undefined : loadLegend(options.legend, options.read);
  const game = openGame(json, file, options.read, legend);
  if (game) return roomNamesOf(game, options);
  const { value } = parseJson(json, file);
  if (editorOf(value, file) !== 'ldtk') return [];
  return ldtkLevelNames(new Fields(value as Record<string, unknown>, file, 'the project'), { ...options, legend });
}

function readDraft(text: string, file: string, options: LoadOptions): Draft {
  const { read, legend: named, levelName, joined } = options;
  const legend = named === undefined ? undefined : loadLegend(named, read);
  const syntax = syntaxOf(text, file);
  if (syntax === 'text') return withoutLevels(readText(text, file, legend), levelName);
  const game = openGame(text, file, read, legend);
  if (game) return readScene(sceneOfFiles(game, options), legend);
  if (syntax === 'godot') return readRoom(godotScene(openScene(text, file, read)), legend, options);
  const json = syntax === 'json' ? parseJson(text, file) : undefined;
  const value = json ? json.value : parseTiledDocument(text, file).raw;
  const editor = editorOf(value, file);
  if (json && editor === 'foothold') return withoutLevels(readNative(json), levelName);
  const document = new Fields(value as Record<string, unknown>, file, 'the file');
  if (editor === 'ldtk') return readScene(ldtkScene(document, { read, legend, levelName, joined }), legend);
  return readRoom(tiledScene(document, read), legend, options);
}

/** A map or a scene alone. But one with a start, no goal and doors to other files is where a game begins. */
function readRoom(scene: Scene, legend: Legend | undefined, { read, levelName, goal, start }: LoadOptions): Draft {
  const draft = withoutLevels(readScene(scene, legend), levelName);
  if (!scene.objects.some((piece) => wayOf(piece)?.isSure)) return draft;
  const hasGoal = goal ?? draft.goalEdge ?? draft.things.some(({ kind }) => kind === 'goal');
  if (draft.start && !hasGoal && !start)
    return readScene(sceneOfFiles(new GameFiles(scene.file, [{ file: scene.file }], read, legend), {}), legend);
  const whole = `give ${/\.tscn$/i.test(scene.file) ? 'project.godot' : 'a .world file'}`;
  return { ...draft, notes: [...draft.notes, `Doors here name other rooms. To judge the whole game, ${whole}.`] };
}

function withoutLevels(draft: Draft, levelName: string | undefined): Draft {
  if (levelName === undefined) return draft;
  return { ...draft, notes: [...draft.notes, 'The file holds one level only, so --level picks nothing.'] };
}
