import { ifReadable } from '../file-reader.js';
import { stemOf } from '../paths.js';
import { withoutNumber } from '../scene/match-rule.js';
import { hintOfName, hintOfWholeName, wordsOf } from '../scene/vocabulary.js';
import { quote } from '../wording.js';
import { instantiate, type OpenScene } from './open-scene.js';
import type { Project } from './project.js';
import type { SceneNode } from './tree.js';

export const isCharacter = ({ type }: SceneNode) => /^(Character|Kinematic|Rigid)Body2D$/.test(type);

/** What a node is called: by itself, its scenes, its groups and its script. */
export function namesOf(node: SceneNode, project: Project): string[] {
  const script = stemOf(project.pathOf(node.values.get('script')) ?? '');
  return [...new Set([withoutNumber(node.name), ...node.scenes, ...node.groups, script])].filter(Boolean);
}

export interface Player {
  readonly node: SceneNode;
  readonly why: string;
  /** The scene that it was found in, which is its own if the level has none. */
  readonly scene: OpenScene;
}

const isPlayerName = (name: string) => hintOfWholeName(name) === 'start' || wordsOf(name).join() === 'character';

function playerIn(scene: OpenScene): Player | undefined {
  const bodies = scene.nodes.filter(isCharacter);
  const names = (node: SceneNode) => namesOf(node, scene.project);
  const named = (fits: (name: string) => boolean, namesOfNode = names) => {
    const node = bodies.find((body) => namesOfNode(body).some(fits));
    return node && { node, scene, why: `${quote(namesOfNode(node).find(fits) ?? '')} suggests the player` };
  };
  const only = (fits: (node: SceneNode) => boolean, why: string) => {
    const [node, second] = bodies.filter(fits);
    return node && !second ? { node, scene, why } : undefined;
  };
  const isSteered = (node: SceneNode) => /\bInput\./.test(scene.project.scriptOf(node) ?? '');
  const isNameless = (node: SceneNode) =>
    node.type !== 'RigidBody2D' && node.values.has('script') && !names(node).some(hintOfName);
  return (
    named(isPlayerName) ??
    named(isPlayerName, ({ parent }) => (parent ? names(parent) : [])) ??
    only((node) => node.family.some(({ type }) => type === 'Camera2D'), 'it is the body that carries the camera') ??
    only(isSteered, 'it is the body whose script reads the buttons') ??
    named((name) => hintOfName(name) === 'start' && !/bullet|shot|projectile/i.test(name)) ??
    (playerFiles(scene).length > 0 ? undefined : only(isNameless, 'it is the only character with a script'))
  );
}

function playerFiles({ project, file }: OpenScene): string[] {
  return project.files('.tscn').filter((each) => each !== file && isPlayerName(stemOf(each)));
}

/** The player's body: in the scene, or else in a scene of the project that is named for it. */
export function findPlayer(scene: OpenScene): Player | undefined {
  const { project } = scene;
  let player = playerIn(scene);
  for (const file of player ? [] : playerFiles(scene)) {
    player ??= ifReadable(() => playerIn(instantiate(project.open(project.textAt(file) ?? '', file), project)));
  }
  return player;
}
