import type { OpenScene } from './open-scene.js';
import { linesOf, nodesMeant, STEP } from './script-nodes.js';
import { type Changes, PLACING, SWITCHING, type Track } from './tracks.js';
import type { SceneNode } from './tree.js';
import { tweenOf } from './tweens.js';

/** The ways in which a line changes some properties. The first group of each is whose they are. */
function patternsFor(properties: string, calls: string): RegExp[] {
  const whose = String.raw`(?<![\w.$%/]|\b(?:var|const) )((?:${STEP}\.){0,6})`;
  const quoted = String.raw` *[&^]?["'](?:${properties})\b`;
  return [
    String.raw`${whose}(?:${properties})(?:\.\w+)* *[-+*/]?=(?!=)`,
    String.raw`${whose}(?:${calls}|set_?(?:${properties}))(?:\(|\.call_deferred)`,
    String.raw`${whose}set_?(?:deferred|indexed)?\(${quoted}`,
    String.raw`${whose}call_?deferred\( *&?["'](?:${calls}|set_?(?:${properties}))\b`,
    String.raw`(?:tween|interpolate|follow)_?property\(([^,]*),${quoted}`,
  ].map((source) => new RegExp(source, 'gi'));
}

const PATTERNS = {
  moved: patternsFor(PLACING, '(?:global_?)?translate|rotate|look_?at|move_?local_?[xy]|move_?and_?\\w+'),
  switched: patternsFor(SWITCHING, '(?:queue_?)?free|set_?collision_?layer_?(?:value|bit)'),
};

/** What a scene's scripts do to its nodes: the tweens that can be read, and which nodes they change in other ways. */
export function changedByScripts(scene: OpenScene): Changes & { tracks: Track[] } {
  const found = { tracks: [] as Track[], moved: [] as SceneNode[], switched: [] as SceneNode[] };
  // Many nodes share a script, which is searched once.
  const scripts = new Map<unknown, ReturnType<typeof scriptOf>>();
  for (const node of scene.nodes.filter(({ values }) => values.has('script'))) {
    const key = scene.project.scriptOf(node);
    const { lines, changes } = scripts.get(key) ?? scriptOf(node, scene);
    scripts.set(key, { lines, changes });
    const tween = changes.length > 0 ? tweenOf(node, lines, scene) : undefined;
    if (tween) found.tracks.push(tween.track);
    for (const { change, whose, line } of changes)
      if (!tween?.lines.includes(line)) found[change].push(...nodesMeant(whose, node, lines, scene));
  }
  return found;
}

function scriptOf(node: SceneNode, scene: OpenScene) {
  const lines = linesOf(node, scene);
  const changes = (['moved', 'switched'] as const).flatMap((change) =>
    lines.flatMap((line) =>
      PATTERNS[change].flatMap((pattern) =>
        [...line.matchAll(pattern)].map(([, whose = '']) => ({ change, whose, line })),
      ),
    ),
  );
  return { lines, changes };
}
