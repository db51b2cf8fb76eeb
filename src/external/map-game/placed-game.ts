import type { Game } from '../../game/game.js';
import type { Input } from '../../game/input.js';
import { AT_REST, type Observation } from '../../game/observation.js';
import type { Foothold } from '../../planner/ground/foothold.js';
import type { ExternalGame } from '../external-game.js';
import type { GameLevel } from '../game-level.js';
import { type ButtonNames, gameInput } from '../link/buttons.js';
import type { GameState } from '../link/protocol.js';

/** A player that has been placed is given so many ticks to find the ground. */
const SETTLING = 4;

/** A user's game as pilots see one, played only from rest at a foothold. So it needs no saved states. */
export class PlacedGame implements Game<undefined> {
  /** The ticks played in all. */
  spent = 0;
  /** A game that is won plays no further, so that is as good as standing. */
  isWon = false;
  private state: Observation = AT_REST;

  constructor(
    private readonly game: ExternalGame & Required<Pick<ExternalGame, 'place'>>,
    private readonly level: GameLevel,
    private readonly names: ButtonNames,
  ) {}

  /** Begins the level anew with the player at a foothold, or a little `aside`. Says whether it stands there. */
  standAt({ x, y }: Foothold, aside = 0): boolean {
    const [left, top] = this.level.pixelsOf([x + aside, y, 0, 0]);
    this.game.reset();
    this.game.place(left, top);
    this.state = AT_REST;
    this.isWon = false;
    for (let tick = 0; tick < SETTLING && (tick < 2 || !this.state.grounded); tick++) this.step({ buttons: 0, aim: 0 });
    const { grounded, alive, x: at } = this.state;
    return grounded && alive && Math.abs(at - x - aside) < 0.5;
  }

  step({ buttons, aim }: Readonly<Input>): void {
    const { game, state } = this;
    const input = gameInput({ buttons, aim, ticks: 1 }, this.names);
    if (!this.isWon && state.alive) game.step(input.buttons, input.aim);
    this.spent++;
    const seen = game.observe() as GameState;
    const [x, y] = this.level.centreOf(seen);
    const [vx, vy] = state === AT_REST ? [0, 0] : [(x - state.x) / game.tick, (y - state.y) / game.tick];
    const alive = seen.status !== 'dead';
    this.isWon = seen.status === 'won';
    const grounded = seen.grounded || this.isWon;
    const harm = { alive, deaths: Number(!alive), hits: Number(seen.hurt === true) };
    this.state = {
      ...AT_REST,
      ...harm,
      tick: state.tick + 1,
      x,
      y,
      vx,
      vy,
      held: buttons,
      grounded,
      supported: grounded,
    };
  }

  observe(): Observation {
    return this.state;
  }

  save(): undefined {}

  restore(): void {}
}
