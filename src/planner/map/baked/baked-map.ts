import { finish } from '../../../game/steps.js';
import { InputError } from '../../../level/input-error.js';
import type { Level } from '../../../level/level.js';
import { BotMap, checkMapOptions, type MapOptions } from '../bot-map.js';
import type { Chart } from '../chart.js';
import { FlowPlan, type Plan } from '../plan.js';
import type { Vec } from '../units.js';
import { BakedChart } from './baked-chart.js';
import { FILE, readBaked, type StoredChart } from './format.js';

/** A map whose proofs were all made elsewhere, so that its bots need no physics. */
export abstract class ProvedMap extends BotMap {
  /** @internal */
  protected chart: Chart;

  /** @internal */
  constructor(stored: StoredChart, options: MapOptions) {
    checkMapOptions('a map', options);
    const chart = finish(BakedChart.read(stored));
    super(chart.level, stored.profile, options);
    this.chart = chart;
    this.buttons = stored.buttons;
  }

  get level(): Level {
    return this.chart.level;
  }

  /** @internal */
  get graph(): Chart {
    return this.chart;
  }

  /** The next action toward a goal from everywhere. Undefined if the body cannot stand at the goal or below it. */
  addPlan(goal: Vec): Plan | undefined {
    const { chart, units } = this;
    const foothold = this.footholdUnder(goal);
    if (!foothold) return undefined;
    const flow = chart.flow(chart.layers.first, foothold, 'inward');
    this.budget.waive((budget) => flow.refresh(budget));
    return new FlowPlan(chart, units, flow);
  }
}

function chartIn(text: string): StoredChart {
  const { chart } = readBaked(text);
  if (chart) return chart;
  const fix = 'new PlanMap(level, profile, { baked }).bake()';
  throw new InputError(`This version holds no level. Bring it up to date with ${fix}.`, FILE);
}

/** The text that `bake` returned, as a map for bots. It holds its level and its profile, and never changes. */
export class BakedMap extends ProvedMap {
  constructor(
    private readonly text: string,
    options: MapOptions = {},
  ) {
    super(chartIn(text), options);
  }

  /** The text that it was made from. */
  bake(): string {
    return this.text;
  }
}
