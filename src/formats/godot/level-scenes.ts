import { dirname, relative } from 'pathe';
import { decodeText } from '../decode-text.js';
import { type FileReader, ifReadable } from '../file-reader.js';
import { stemOf } from '../paths.js';
import { instantiate, type OpenScene, openScene } from './open-scene.js';
import { isBody } from './pieces.js';
import { findPlayer } from './player.js';
import { Project } from './project.js';

/** Whether a scene is a place to play in, and not a part of one, such as a coin, a platform or a menu. */
export function isLevelScene(open: OpenScene): boolean {
  const { root, nodes, layers } = open;
  if (isBody(root) || root.type === 'Area2D') return false;
  const fixed = nodes.filter((node) => node.type === 'StaticBody2D');
  const cells = layers.reduce((sum, { node, cells }) => sum + (node.isBackdrop ? 0 : cells.length), 0);
  return cells >= 10 || fixed.length >= 3 || (cells + fixed.length > 0 && findPlayer(open)?.scene === open);
}

export function isLevelFile(file: string, read: FileReader): boolean {
  return isLevelScene(openScene(decodeText(read(file), file), file, read));
}

/** The levels of the project that a file is in. The main scene comes first, if it is one. */
export function levelScenesOf(file: string, read: FileReader): string[] {
  const project = new Project(read, file);
  const main = project.locate(project.settings.text('application/run/main_scene'), file);
  const scenes = project.files('.tscn').filter((each) => !/(^|[\\/])addons[\\/]/.test(each));
  const opened = scenes.flatMap((each) => {
    const scene = ifReadable(() =>
      instantiate(project.document(relative(dirname(file), each), file, 'scene'), project),
    );
    return scene && isLevelScene(scene) ? scene : [];
  });
  // Ground that another scene adds its player to is only a part of that one.
  const held = new Set(opened.flatMap(({ nodes }) => nodes.slice(1).flatMap(({ scenes }) => scenes)));
  const levels = opened
    .filter((scene) => !held.has(stemOf(scene.file)) || findPlayer(scene)?.scene === scene)
    .map((scene) => scene.file);
  return levels.sort((a, b) => Number(b === main) - Number(a === main) || a.localeCompare(b, 'en', { numeric: true }));
}
