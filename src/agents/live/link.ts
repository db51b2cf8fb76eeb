import { Button, type ButtonName } from '../../game/input.js';
import { InputError } from '../../level/input-error.js';
import type { BotMap } from '../../planner/map/bot-map.js';
import type { Vec } from '../../planner/map/units.js';
import type { BaseBot } from '../bot.js';
import { distanceBetween } from '../goal.js';
import { type Gate, TrackRecord } from './gate.js';
import type { LiveLink } from './reported.js';
import { applies, ask } from './sighted.js';

/** Standing this many tiles from its end is being there, and so is being put down within `LANDED` on the same floor. */
const THERE = 1;
const LANDED = 4;

/** A link of the game's own. */
export class Link implements Gate {
  readonly name: string;
  readonly from: Vec;
  readonly to: Vec;
  readonly cost: number;
  readonly record: TrackRecord;
  error: unknown = undefined;
  private readonly patience: number;

  constructor(
    private readonly link: LiveLink,
    private readonly map: BotMap,
  ) {
    const { name = 'link', seconds = 1 } = link;
    if (typeof link.steer !== 'function')
      throw new InputError(`The link "${name}" needs a steer() that gives its buttons.`);
    if (!(seconds > 0 && seconds < Infinity))
      throw new InputError(`The link "${name}" takes ${seconds} seconds, but that must be a number above 0.`);
    this.name = name;
    this.from = this.endAt('from');
    this.to = this.endAt('to');
    this.cost = seconds / map.profile.tick;
    this.patience = 3 * seconds + 1;
    this.record = new TrackRecord(map);
  }

  serves(bot: BaseBot): boolean {
    return !this.record.isDropped(bot) && applies(this, this.link, bot);
  }

  steer(bot: BaseBot, seconds: number, feet: Vec, stands: boolean): ReturnType<Gate['steer']> {
    if (stands && this.isAtEnd(feet, THERE)) return 'done';
    if (seconds > this.patience) return 'failed';
    const answer = ask(this, () => this.link.steer({ bot, seconds, feet: this.map.units.toGame(feet) }) ?? {});
    if (typeof answer !== 'object') return answer === 'done' ? answer : 'failed';
    const names = Object.keys(Button) as ButtonName[];
    return {
      buttons: names.reduce((bits, name) => (answer[name] ? bits | Button[name] : bits), 0),
      aim: answer.aim ?? 0,
    };
  }

  hasWorked(feet: Vec): boolean {
    const { lookup } = this.map.graph;
    const isOnItsFloor = lookup.under(feet.x, feet.y)?.platform === lookup.under(this.to.x, this.to.y)?.platform;
    return this.isAtEnd(feet, isOnItsFloor ? LANDED : THERE);
  }

  private isAtEnd(feet: Vec, within: number): boolean {
    const { x, y } = this.to;
    const apart = distanceBetween(feet, { x, y: this.map.graph.lookup.under(x, y)?.y ?? y });
    return apart < within && apart < distanceBetween(feet, this.from);
  }

  private endAt(end: 'from' | 'to'): Vec {
    const { units, graph } = this.map;
    const point = this.link[end];
    const [x, y] = [units.tileX(point?.x), units.tileY(point?.y)];
    if (graph.lookup.isOpen(x, y) && graph.lookup.under(x, y)) return { x, y };
    throw new InputError(
      `The link "${this.name}" has "${end}" at ${point?.x}, ${point?.y}, where no body can stand. ` +
        "Give the middle of the feet, on or over the ground, in the map's units.",
    );
  }
}
