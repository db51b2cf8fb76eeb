import type { HeldInput, Input } from '../game/input.js';
import { playback } from '../game/pilot.js';
import { simulate } from '../game/simulate.js';
import type { PlanningContext } from '../planner/planning-context.js';
import type { Character } from '../sim/actor/character.js';
import { plainMomentOf } from '../sim/forge.js';
import type { Snapshot } from '../sim/world.js';

/** A stretch of ticks in which what was pressed was not what was meant, with the moment before it. */
interface Slip {
  readonly before: Snapshot;
  /** All that has been meant since. */
  readonly meant: HeldInput[];
}

/** What a player believes. It knows what its buttons do, but learns of each slip only after its reaction delay. */
export class DelayedState {
  /** Whether the last input was a slip. Nothing is decided in the middle of one. */
  isSlipping = false;
  private unnoticed: Slip[] = [];

  constructor(
    private readonly planning: PlanningContext,
    private readonly character: Character,
    private readonly reactionTicks: number,
  ) {}

  get isRight(): boolean {
    return this.unnoticed.length === 0;
  }

  /** Call it before each tick is played. */
  note(meant: Readonly<Input>, pressed: Readonly<Input>): void {
    const isSlip = pressed.buttons !== meant.buttons || pressed.aim !== meant.aim;
    if (isSlip && !this.isSlipping) this.unnoticed.push({ before: plainMomentOf(this.character), meant: [] });
    this.isSlipping = isSlip;
    for (const slip of this.unnoticed) slip.meant.push({ buttons: meant.buttons, aim: meant.aim, ticks: 1 });
  }

  /** Takes in the slips that are old enough. Says whether there were any. */
  notice(): boolean {
    const before = this.unnoticed.length;
    while ((this.unnoticed[0]?.meant.length ?? -1) >= this.reactionTicks) this.unnoticed.shift();
    return this.unnoticed.length < before;
  }

  forget(): void {
    this.unnoticed = [];
    this.isSlipping = false;
  }

  /** The present as it would be but for the slips that it has not noticed. The terrain's world is left in it. */
  belief(): Snapshot {
    const { world } = this.planning;
    const [oldest] = this.unnoticed;
    const from = oldest?.before ?? plainMomentOf(this.character);
    simulate(world, { from, pilot: playback(oldest?.meant ?? []), mayHurt: true, deaths: Infinity });
    return world.save();
  }
}
