import type { BotMap } from '../../planner/map/bot-map.js';
import type { Vec } from '../../planner/map/units.js';
import { DROPPING } from '../../tuning/live.js';
import type { BaseBot } from '../bot.js';

interface Tally {
  failures: number;
  frame: number;
}

/** What has come of a link or a door: for each bot, and for all while it has worked for none since. */
export class TrackRecord {
  private readonly own = new WeakMap<BaseBot, Tally>();
  private readonly common: Tally = { failures: 0, frame: 0 };

  constructor(private readonly map: BotMap) {}

  note(bot: BaseBot, hasWorked: boolean, count = 1): void {
    const own = this.own.get(bot) ?? { failures: 0, frame: 0 };
    this.own.set(bot, own);
    for (const tally of [own, this.common]) {
      tally.failures = hasWorked ? 0 : tally.failures + count;
      tally.frame = this.map.budget.frame;
    }
  }

  /** A bot for which it last worked goes by that, whatever has happened to others. */
  isDropped(bot?: BaseBot): boolean {
    const own = bot && this.own.get(bot);
    return own?.failures !== 0 && (this.isTooBad(this.common) || (own !== undefined && this.isTooBad(own)));
  }

  private isTooBad({ failures, frame }: Tally): boolean {
    const seconds = (this.map.budget.frame - frame) * this.map.profile.tick;
    return failures >= DROPPING.failures && seconds < DROPPING.seconds * 2 ** (failures - DROPPING.failures);
  }
}

/** A way between two places that is taken on trust, with steering of its own. Its places are feet, in tiles. */
export interface Gate {
  readonly name: string;
  readonly from: Vec;
  readonly to: Vec;
  /** In ticks. */
  readonly cost: number;
  readonly record: TrackRecord;
  /** The buttons for a step of it. */
  steer(
    bot: BaseBot,
    seconds: number,
    feet: Vec,
    stands: boolean,
  ): { buttons: number; aim: number } | 'done' | 'failed';
  /** Whether it has worked, for an actor that is on its feet again afterwards. */
  hasWorked(feet: Vec): boolean;
}
