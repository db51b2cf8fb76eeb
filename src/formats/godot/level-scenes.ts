import { decodeText } from '../decode-text.js';
import type { FileReader } from '../file-reader.js';
import { type OpenScene, openScene } from './open-scene.js';
import { isBody } from './pieces.js';
import { findPlayer } from './player.js';
import { ifReadable, Project } from './project.js';

/** Whether a scene is a place to play in, and not a part of one, such as a coin, a platform or a menu. */
function isLevelScene(open: OpenScene): boolean {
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
  const levels = scenes.filter((each) => ifReadable(() => isLevelFile(each, read)));
  return levels.sort((a, b) => Number(b === main) - Number(a === main) || a.localeCompare(b, 'en', { numeric: true }));
}
