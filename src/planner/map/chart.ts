import { finish } from '../../game/steps.js';
import type { Level } from '../../level/level.js';
import { KEPT } from '../../tuning/map.js';
import type { Foothold } from '../ground/foothold.js';
import type { Terrain } from '../ground/terrain.js';
import type { Weights } from '../weights.js';
import type { Layer } from './edge.js';
import { type Direction, type EdgeSource, Flow } from './flow.js';
import { FootholdLookup } from './foothold-lookup.js';

/** The footholds and edges of one version of a level, as bots read them. A `Graph` can also prove more. */
export abstract class Chart {
  abstract readonly level: Level;
  abstract readonly planning: Terrain;
  abstract readonly layers: EdgeSource['layers'];
  abstract readonly rest: EdgeSource;
  abstract readonly rules: { readonly weights: Weights; readonly tolerance: number };
  /** Whether bots may join its edges into runs of their own: not if a move that those use was left out. */
  mayRun = true;
  private readonly flows = new WeakMap<Layer, Map<string, Flow>>();
  protected madeLookup: FootholdLookup | undefined;

  get lookup(): FootholdLookup {
    this.madeLookup ??= finish(new FootholdLookup(this.planning).fill());
    return this.madeLookup;
  }

  /** The ways to or from a foothold, shared by all who are in one layer. */
  flow(layer: Layer, root: Foothold, direction: Direction): Flow {
    const flows = this.flows.get(layer) ?? new Map<string, Flow>();
    const way = direction === 'changing' && layer.next.size === 0 ? 'inward' : direction;
    const key = way + root.id;
    const known = flows.get(key);
    if (known) return known;
    const flow = new Flow(this.rest, layer, root, way);
    this.flows.set(layer, flows.set(key, flow));
    if (flows.size > KEPT.leastPlans + KEPT.plannedFootholds / layer.outgoing.length)
      flows.delete(flows.keys().next().value as string);
    return flow;
  }
}
