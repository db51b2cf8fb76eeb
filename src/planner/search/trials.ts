import { type HeldInput, type Input, record } from '../../game/input.js';
import type { Snapshot } from '../../sim/world.js';
import type { Pilot, PlanAction } from '../plan-action.js';
import type { PlanningContext } from '../planning-context.js';
import { Contexts } from './context.js';
import { didOf, MoveFlags } from './did.js';
import type { Node } from './node.js';

/** Why an action came to nothing. */
export type Failure = 'missed' | 'died' | 'hurt';

/** How much each move's ticks count. Absent moves count 1. */
export type Weights = Readonly<Record<string, number>>;

/** A pilot that never ends is a fault in its move, and must not hang the search. */
const LONGEST_ACTION = 20_000;

/** Plays pilots in the terrain's world. This is where a guess becomes a proof. */
export class Trials {
  /** The ticks simulated so far. */
  spent = 0;
  allowsDamage = false;
  readonly contexts: Contexts;
  /** Told of each target that is touched, while `isWanted` says that it is. */
  isWanted: (thing: number) => boolean = () => false;
  onTouch: (thing: number, node: Node) => void = () => {};
  private did = 0;
  private readonly touched: number[] = [];
  private readonly input: Input = { buttons: 0, aim: 0 };
  private readonly noteEvent: NonNullable<PlanningContext['world']['onEvent']> = (event) => {
    this.did |= didOf(event);
  };
  private readonly noteTarget = (thing: number): void => {
    if (this.isWanted(thing)) this.touched.push(thing);
  };

  constructor(
    private readonly planning: PlanningContext,
    private readonly weights: Weights = {},
  ) {
    this.contexts = new Contexts(planning.level);
  }

  weightOf(action: PlanAction | undefined): number {
    return action ? (this.weights[action.move] ?? 1) * (action.weight ?? 1) : 1;
  }

  firstNode(snapshot: Snapshot): Node {
    const { world, footholds } = this.planning;
    world.restore(snapshot);
    const { state } = world.player;
    const context = this.contexts.of(snapshot.level, state);
    const foothold = footholds.locate(state);
    return {
      parent: undefined,
      action: undefined,
      inputs: [],
      did: 0,
      snapshot,
      state: snapshot.actors[0] ?? state,
      foothold,
      context,
      cost: 0,
    };
  }

  run(from: Node, pilot: Pilot, action?: PlanAction): Node | Failure {
    const { world } = this.planning;
    const { input, touched } = this;
    world.restore(from.snapshot);
    world.onEvent = this.noteEvent;
    world.onTarget = this.noteTarget;
    const { state } = world.player;
    this.did =
      (state.rope ? MoveFlags.grapple : 0) |
      (state.climbing ? MoveFlags.climb : 0) |
      (from.foothold?.platform.collider.moves ? MoveFlags.ride : 0);
    const inputs: HeldInput[] = [];
    const held = { buttons: 0, aim: 0 };
    let heldFor = 0;
    for (let ticks = 0; ticks < LONGEST_ACTION; ticks++) {
      input.buttons = input.aim = 0;
      const progress = pilot.steer(state, input);
      if (progress === 'failed' || (progress === 'done' && ticks === 0)) break;
      if (heldFor > 0 && (progress === 'done' || input.buttons !== held.buttons || input.aim !== held.aim)) {
        record(inputs, held, heldFor);
        heldFor = 0;
      }
      if (progress === 'done') return this.nodeAfter(from, action, inputs);
      held.buttons = input.buttons;
      held.aim = input.aim;
      heldFor++;
      touched.length = 0;
      world.step(input);
      this.spent++;
      if (state.deaths > from.state.deaths) return 'died';
      if (state.hits > from.state.hits && !this.allowsDamage) return 'hurt';
      if (touched.length === 0) continue;
      const node = this.nodeAfter(from, action, [...inputs, { ...held, ticks: heldFor }]);
      for (const thing of new Set(touched)) this.onTouch(thing, node);
    }
    return 'missed';
  }

  private nodeAfter(parent: Node, action: PlanAction | undefined, inputs: readonly HeldInput[]): Node {
    const { world, footholds } = this.planning;
    const snapshot = world.snapshot();
    const state = snapshot.actors[0] ?? parent.state;
    const before = parent.snapshot.level;
    const isSame =
      snapshot.level.signals === before.signals &&
      snapshot.level.unlocked === before.unlocked &&
      state.abilities === parent.state.abilities &&
      state.health === parent.state.health;
    const context = isSame ? parent.context : this.contexts.of(snapshot.level, state, parent.context);
    const cost = parent.cost + (snapshot.tick - parent.snapshot.tick) * this.weightOf(action);
    return { parent, action, inputs, did: this.did, snapshot, state, foothold: footholds.locate(state), context, cost };
  }
}
