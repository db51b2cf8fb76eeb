import { UNTOUCHED } from '../../level/level-state.js';
import { abilitiesOf } from '../../sim/actor/compiled-profile.js';
import type { PlanningContext } from '../planning-context.js';
import type { Edge, Layer, Setting } from './edge.js';
import type { Rules } from './prover.js';

function pushAt(lists: (Edge[] | undefined)[], at: number, edge: Edge): void {
  const list = lists[at];
  if (list) list.push(edge);
  else lists[at] = [edge];
}

/** The layers of one graph, made as they are met, and the lists of their edges. */
export class Layers {
  readonly all: Layer[] = [];
  /** Counts the changes that make another way the cheapest, and among them those that undo a proof. */
  version = 0;
  retractions = 0;
  private readonly known = new Map<string, Layer>();
  private recent: (Setting & { layer: Layer }) | undefined;

  constructor(
    readonly planning: PlanningContext,
    readonly rules: Rules,
  ) {}

  /** The layer for the level as it begins. */
  get first(): Layer {
    return this.of({ level: UNTOUCHED, abilities: abilitiesOf(this.planning.profile) });
  }

  of({ level, abilities }: Setting): Layer {
    const { recent } = this;
    const { signals, unlocked, spent, crates } = level;
    const was = recent?.abilities === abilities ? recent.level : undefined;
    if (recent && was?.signals === signals && was.unlocked === unlocked && was.spent === spent && was.crates === crates)
      return recent.layer;
    const { contexts, profile, footholds } = this.planning;
    const context = contexts.of({ level, abilities, health: profile.health.max, key: '' });
    let layer = this.known.get(`${context.setting} ${spent}`);
    if (!layer) {
      const setting = { abilities, level: { ...UNTOUCHED, signals, unlocked, spent, ...(crates && { crates }) } };
      const list = () => new Array(footholds.all.length).fill(undefined);
      layer = { setting, context, outgoing: list(), incoming: list(), firstAt: list(), next: new Set(), size: 0 };
      this.known.set(`${context.setting} ${spent}`, layer);
      this.all.push(layer);
    }
    this.recent = { level, abilities, layer };
    return layer;
  }

  add(edge: Edge): void {
    pushAt(edge.layer.outgoing, edge.from.id, edge);
    this.link(edge);
    this.version++;
  }

  /** Whether an exact edge would add nothing. */
  hasLike({ layer, from, to, toLayer, speedClass }: Edge): boolean {
    return (layer.outgoing[from.id] ?? []).some(
      (other) =>
        other.grade === 'exact' && other.to === to && other.toLayer === toLayer && other.speedClass === speedClass,
    );
  }

  remove(edge: Edge): void {
    const { layer, from, grade } = edge;
    this.unlink(edge);
    edge.grade = 'failed';
    layer.outgoing[from.id] = layer.outgoing[from.id]?.filter((other) => other !== edge);
    if (grade === 'failed') return;
    this.version++;
    if (grade !== 'proposed') this.retractions++;
  }

  link(edge: Edge): void {
    const { layer, toLayer, to, grade } = edge;
    if (grade === 'failed') return;
    layer.size++;
    if (toLayer !== layer) layer.next.add(toLayer);
    pushAt(toLayer.incoming, to.id, edge);
  }

  unlink(edge: Edge): void {
    const edges = edge.toLayer.incoming[edge.to.id] ?? [];
    const at = edges.indexOf(edge);
    if (at >= 0) edge.layer.size -= edges.splice(at, 1).length;
  }
}
