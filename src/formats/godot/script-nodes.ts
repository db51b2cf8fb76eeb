import { scriptsOf } from './constants.js';
import type { OpenScene } from './open-scene.js';
import { codeOf } from './script-text.js';
import type { SceneNode } from './tree.js';

/** One step of a way to a node: `$Lift/Shape`, `%Lift`, a name, or a call such as `get_node("Lift")`. */
export const STEP = String.raw`(?:[$%]"[^"\n]*"|[$%][\w/%]+|\w+(?:<\w+>)?(?:\([^()\n]*\))?)`;

/** A node's script and those that it extends, with each call on one line. */
export function linesOf(node: SceneNode, { project }: OpenScene): string[] {
  const code = scriptsOf(node, project)
    .flatMap(({ text }) => codeOf(text))
    .filter(Boolean);
  return code
    .join('\n')
    .replace(/([(,])\n\s*|\s*\\\n\s*|\n\s*(?=[.)])/g, '$1')
    .split('\n');
}

/** The nodes of the scene that a script means by some words. There are none for what is known only in play. */
export function nodesMeant(
  words: string,
  own: SceneNode,
  lines: readonly string[],
  scene: OpenScene,
  followed = new Set<string>(),
): SceneNode[] {
  const aliased = (name: string) => {
    // Names may be given to each other in a circle.
    if (followed.has(name)) return [];
    followed.add(name);
    const given = new RegExp(String.raw`\b${name}(?: *: *\w+)? *(?::?= *| in )(${STEP}(?:\.${STEP})*)`);
    return lines.flatMap((line) => {
      const value = line.includes(name) && given.exec(line)?.[1];
      return value ? nodesMeant(value, own, lines, scene, followed) : [];
    });
  };
  const follow = (node: SceneNode, step: string): SceneNode | SceneNode[] => {
    const [, call = '', argument = ''] = /^(\w+)(?:<\w+>)?\((.*)\)$/.exec(step) ?? [];
    const text = /["'](.*?)["']/.exec(argument)?.[1];
    if (/^[$%]/.test(step)) return node.find(step.replace(/^\$|"/g, '')) ?? [];
    if (/^(self|this|get_?tree\(\))$/i.test(step)) return node;
    if (/^get_?node(_?or_?null)?$/i.test(call)) return node.find(text ?? (own.text(argument) || '?')) ?? [];
    if (/^get_?parent$/i.test(call)) return node.parent ?? [];
    if (/^get_?child(ren)?$/i.test(call)) return [...node.children.values()];
    if (/^find_?(child|node)$/i.test(call)) return node.family.filter(({ name }) => name === text);
    if (/^get_?(nodes|first_?node)_?in_?group$/i.test(call))
      return scene.nodes.filter(({ groups }) => groups.includes(text ?? ''));
    if (/^owner$/i.test(step)) return node.parent?.line.find(({ scenes }) => scenes.length > 0) ?? [];
    if (call || node !== own) return [];
    return (own.text(step) && own.find(own.text(step))) || aliased(step);
  };
  const steps = words.match(new RegExp(STEP, 'g')) ?? [];
  return steps.reduce((nodes, step) => [...new Set(nodes.flatMap((node) => follow(node, step)))], [own]);
}
