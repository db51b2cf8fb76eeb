import { Button, type HeldInput, verticalOf } from '../../game/input.js';
import type { GameLevel, Target } from '../game-level.js';
import type { Copy, Moment } from '../link/copy.js';
import type { GameState } from '../link/protocol.js';
import type { Work } from '../link/work.js';
import type { Guide } from '../model/guide.js';
import { topSpeedOf } from '../model/handling.js';
import { hold, type Script } from '../model/manoeuvres.js';
import { Body } from '../model/predict.js';
import { Tile } from '../model/tile-grid.js';

/** A moment of the game, with what the model makes of it. */
export interface Node {
  readonly moment: Moment;
  readonly body: Body;
  /** How far, in tiles, the last input left the player from where the model expected. */
  readonly surprise: number;
  /** The indices of the targets that have been reached on the way. */
  readonly taken: readonly number[];
  /** The game's key, with the keys and switches that have been reached. */
  readonly context: string;
  /** The context before this one, and the tick at which that ended. */
  readonly lastContext: string;
  readonly changedAt: number;
  /** The further buttons that have been pressed since the player last stood, which may be used up. */
  readonly used: number;
}

/** The player is looked at about this often, in tiles of running and in seconds. */
const LOOK = { tiles: 0.9, seconds: 0.14 };
/** A move that differs from the model's by more than this many tiles is not the one that was planned. */
const ASTRAY = 0.45;
/** The seconds for which a script's last input is held while the player is in the air. */
const LONGEST_TAIL = 2.5;

const LASTING = /crate|box|block|gate|door/i;

export const isAlive = ({ moment }: Node) => moment.state.status === 'alive';

/** Plays scripts in the game, and keeps the model's idea of the player in step with what the game says. */
export class Tracker {
  /** The most ticks of one request. */
  readonly stride: number;
  private readonly near: Map<number, number[]> = new Map();
  private readonly byId = new Map<string | undefined, number>();
  private readonly goals: number[];

  constructor(
    readonly gameLevel: GameLevel,
    readonly guide: Guide,
  ) {
    const { handling } = guide.manoeuvres.predictor;
    this.stride = Math.max(
      1,
      Math.round(Math.min(LOOK.tiles / topSpeedOf(handling), LOOK.seconds * handling.ticksASecond)),
    );
    const [across, up] = [handling.width / 2 + 1, handling.height + 1];
    this.goals = gameLevel.targets.flatMap(({ kind }, index) => (kind === 'goal' ? index : []));
    for (const [index, { id, box }] of gameLevel.targets.entries()) {
      this.byId.set(id, index);
      for (const cell of guide.grid.cellsOf([box[0] - across, box[1] - up, box[2] + 2 * across, box[3] + up + 1]))
        this.near.set(cell, [...(this.near.get(cell) ?? []), index]);
    }
  }

  first(moment: Moment): Node {
    const body = new Body(...this.gameLevel.feetOf(moment.state));
    return this.after(
      {
        moment,
        body,
        surprise: 0,
        taken: [],
        context: this.keyOf(moment.state),
        lastContext: '',
        changedAt: 0,
        used: 0,
      },
      moment,
    );
  }

  /**
   * Plays a script, and gives the nodes on the way. A landing always ends it. For `landing` its last input is held until
   * then. A `planned` one ends as soon as the game parts from the model, so that the rest can be planned anew.
   */
  *play(copy: Copy, from: Node, script: Script, mode: 'exact' | 'planned' | 'landing'): Work<Node[]> {
    const nodes: Node[] = [];
    const { ticksASecond } = this.guide.manoeuvres.predictor.handling;
    const last = script.at(-1) as HeldInput;
    let [node, strayed, flown] = [from, 0, from.body.airborne];
    const tail = hold(last.buttons, mode === 'landing' ? Math.round(LONGEST_TAIL * ticksASecond) : 0, last.aim);
    for (const input of [...script, tail]) {
      for (let left = input.ticks; left > 0 && (input !== tail || node.body.airborne > 0); ) {
        // Standing still needs less watching.
        const stride =
          input.buttons === 0 && node.body.airborne === 0 && node.surprise < 0.05 ? 3 * this.stride : this.stride;
        const ticks = Math.ceil(left / Math.ceil(left / stride));
        const [moment] = yield* copy.play(node.moment, [{ ...input, ticks }]);
        node = this.after(node, moment as Moment);
        nodes.push(node);
        left -= ticks;
        strayed += node.surprise;
        if (
          !isAlive(node) ||
          node.moment.state.hurt !== from.moment.state.hurt ||
          node.body.y < this.guide.grid.bottom - 4
        )
          return nodes;
        if ((mode === 'planned' && strayed > ASTRAY) || (flown > ticksASecond / 8 && node.body.airborne === 0))
          return nodes;
        flown = node.body.airborne;
      }
    }
    return nodes;
  }

  after(before: Node, moment: Moment): Node {
    const { predictor } = this.guide.manoeuvres;
    const { state, input } = moment;
    const body = before.body.copy();
    for (let tick = 0; tick < input.ticks; tick++) predictor.step(body, input.buttons);
    const [x, y] = this.gameLevel.feetOf(state);
    const [offX, offY, ticks] = [x - body.x, y - body.y, Math.max(1, input.ticks)];
    const surprise = Math.hypot(offX, offY);
    const perTick = this.gameLevel.hello.tick / this.gameLevel.hello.tileSize;
    const isLeap = surprise > 3 * ticks;
    if (Math.abs(offY) > ASTRAY / 2) body.jump = body.boost = undefined;
    body.vx = state.velocity ? state.velocity[0] * perTick : isLeap ? 0 : body.vx + offX / ticks;
    body.vy = state.velocity ? -state.velocity[1] * perTick : isLeap ? 0 : body.vy + offY / ticks;
    [body.x, body.y] = [x, y];
    const isOnLadder = predictor.grid.at(x, y + 0.1) === Tile.ladder && !state.grounded;
    const isHolding = verticalOf(input.buttons) !== 0 || Math.abs(y - before.body.y) < 0.01 * ticks;
    body.climbing = isOnLadder && isHolding && !body.jump;
    body.airborne = state.grounded || body.climbing ? 0 : body.airborne || ticks;
    body.unseenFloor = state.grounded && !predictor.isBorne(x, y) ? x : undefined;
    if (state.grounded && body.unseenFloor === undefined && Math.abs(y - Math.round(y)) < 0.15) body.y = Math.round(y);
    if (state.grounded && !(body.jump && body.vy === 0)) [body.vy, body.jump] = [0, undefined];

    const taken = this.takenBy(moment, body, before.taken);
    const key = this.keyOf(state);
    const isSame = taken === before.taken && key === this.keyOf(before.moment.state);
    const levers = isSame
      ? []
      : taken.filter((index) => !['collectible', 'goal'].includes((this.gameLevel.targets[index] as Target).kind));
    const context = isSame ? before.context : [key, ...levers.sort()].join('\n');
    const hasChanged = context !== before.context;
    const pressed =
      input.buttons &
      ~before.body.held &
      ~(predictor.handling.run | (Button.jump - 1)) &
      ~(before.body.airborne > 0 ? 0 : Button.jump);
    return {
      moment,
      body,
      surprise,
      taken,
      context,
      lastContext: hasChanged ? before.context : before.lastContext,
      changedAt: hasChanged ? moment.tick : before.changedAt,
      used: body.airborne > 0 ? before.used | pressed : 0,
    };
  }

  /** In a game that has no key, the cells of its crates and gates stand in for one. */
  private keyOf({ key, actors = [] }: GameState): string {
    const { tileSize } = this.gameLevel.hello;
    return (
      key ??
      actors
        .flatMap(({ kind, box }) => (LASTING.test(kind) ? box.map((pixels) => Math.round(pixels / tileSize)) : []))
        .join()
    );
  }

  private takenBy({ state, parent }: Moment, { x, y }: Body, before: readonly number[]): readonly number[] {
    let taken = before;
    const consider = (index: number | undefined): void => {
      if (
        index !== undefined &&
        !taken.includes(index) &&
        this.gameLevel.reaches(state, this.gameLevel.targets[index] as Target)
      )
        taken = [...taken, index];
    };
    if (state.got && (state.got.length !== parent?.state.got?.length || state.got.at(-1) !== parent.state.got.at(-1)))
      for (const id of state.got) consider(this.byId.get(id));
    if (state.status === 'won') this.goals.forEach(consider);
    this.near.get(this.guide.grid.indexOf(x, y))?.forEach(consider);
    return taken;
  }
}
