import type { FileReader } from '../file-reader.js';
import { checkLayerCells } from '../limits.js';
import { type CellLayer, cellLayersOf } from './cells.js';
import { type Document, Project } from './project.js';
import { TileSets } from './tile-sets.js';
import { compose, translation } from './transform.js';
import { adopt, type SceneNode, TreeBuilder } from './tree.js';

/** A scene as Godot would have it once it is loaded, before any script has run. */
export interface OpenScene {
  readonly file: string;
  readonly project: Project;
  readonly isGodot3: boolean;
  readonly root: SceneNode;
  /** In the order of drawing. */
  readonly nodes: readonly SceneNode[];
  readonly layers: readonly CellLayer[];
  readonly tiles: TileSets;
}

export function openScene(text: string, file: string, read: FileReader): OpenScene {
  const project = new Project(read, file);
  return instantiate(project.open(text, file), project);
}

export function instantiate(document: Document, project: Project): OpenScene {
  const { file, isGodot3 } = document;
  const builder = new TreeBuilder(project);
  const tiles = new TileSets(project);
  const layers: CellLayer[] = [];
  let cells = 0;
  const addLayers = (top: SceneNode, around: readonly string[]) => {
    for (const node of top.family) {
      for (const layer of cellLayersOf(node, project)) {
        layers.push(layer);
        cells += layer.cells.length;
        checkLayerCells(cells, { file });
        for (const { col, row, tile } of layer.enabled ? layer.cells : []) {
          const { instance, place } = tiles.of(layer)[tile]?.scene ?? {};
          const scene = project.linked(instance, 'scene of a tile');
          if (!scene || !place) continue;
          const child = builder.build(scene, around, node.line.length);
          child.within = compose(translation([col * layer.size[0], row * layer.size[1]]), place);
          adopt(node, child);
          addLayers(child, [...around, scene.file]);
        }
      }
    }
  };
  const root = builder.build(document);
  addLayers(root, [file]);
  return { file, project, isGodot3, root, nodes: root.family, layers, tiles };
}
