import { Button, buttonToward, directionOf, type HeldInput, SIDEWAYS, ticksOf } from '../../game/input.js';
import type { Rng } from '../../game/rng.js';
import type { Effect } from '../measure/try-buttons.js';
import { hold, type Manoeuvres, type Script, withButtons, withTaps } from '../model/manoeuvres.js';
import type { Body } from '../model/predict.js';
import { anchorsFrom } from './anchors.js';

/** The most scripts that are remembered for having found something. */
const MOST_TRICKS = 24;
/** With a grapple: the share of the scripts that hook a tile in sight. The rest may hook what the tiles do not show. */
const HOOKING = 0.5;

export const pick = <Item>(items: readonly Item[], rng: Rng): Item =>
  items[Math.floor(rng.share() * items.length)] as Item;

function mirrored(script: Script): Script {
  return script.map(({ buttons, ticks, aim }) =>
    hold((buttons & ~SIDEWAYS) | buttonToward(-directionOf(buttons)), ticks, aim && 180 - aim),
  );
}

/** Makes up raw inputs, for what the model knows nothing of: waits, shoves, dashes, doors, weapons and ropes. */
export class Improviser {
  /** The further buttons, each as often as it is worth trying. */
  private extras: number[] = [];
  /** Those of them that were not seen to move the player, and so may be tapped along the way. */
  quiet: number[] = [];
  private readonly tricks: Script[] = [];

  constructor(public manoeuvres: Manoeuvres) {
    this.learnEffects([]);
  }

  learnEffects(effects: readonly Effect[]): void {
    const { buttons, run } = this.manoeuvres.predictor.handling;
    [this.extras, this.quiet] = [[], []];
    for (let bit: number = Button.up; bit <= buttons; bit *= 2) {
      const does = effects.find((effect) => effect.bit === bit)?.does ?? 'idle';
      const weight = does !== 'idle' ? 6 : bit > Button.jump && !(bit & run) ? 3 : 1;
      if (bit & buttons && (does === 'idle' || does === 'changes') && !(bit & (run | Button.jump | Button.grapple)))
        this.quiet.push(bit);
      if (bit & buttons) this.extras.push(...Array<number>(weight).fill(bit));
    }
  }

  /** Keeps a script that led somewhere new, to be tried again elsewhere. */
  remember(script: Script): void {
    if (this.tricks.push(script) > MOST_TRICKS) this.tricks.shift();
  }

  /** `heading` is the side that looks better. */
  invent(body: Body, heading: number, rng: Rng): Script {
    const side = rng.share() < 0.7 && heading !== 0 ? heading : pick([-1, 1], rng);
    const { buttons } = this.manoeuvres.predictor.handling;
    const hooking = buttons & Button.grapple && rng.share() < HOOKING ? this.hook(body, side, rng) : undefined;
    if (hooking) return hooking.map((input) => ({ ...input, buttons: input.buttons & buttons }));
    const roll = rng.share();
    let script: Script;
    if (roll < 0.15 && this.tricks.length > 0) script = this.varied(pick(this.tricks, rng), side, rng);
    else if (roll < 0.3) script = this.mash(side, rng);
    else if (body.airborne > 0)
      script = this.withExtras([hold(this.manoeuvres.toward(pick([side, side, side, 0, -side], rng)), 1)], true, rng);
    else if (roll < 0.4) script = [hold(0, this.ticks(0.05, 2, rng))];
    else if (roll < 0.6) script = this.walk(side, rng);
    else script = this.leap(body, side, rng);
    // A button that is still down must be let go before it can be pressed.
    const stale =
      body.held & (script[0]?.buttons ?? 0) & ~(SIDEWAYS | Button.up | Button.down | this.manoeuvres.toward(1));
    const release = stale && rng.share() < 0.8 ? [hold((script[0]?.buttons ?? 0) & ~stale, 1)] : [];
    const aim = script.some((input) => input.buttons & buttons & Button.grapple)
      ? 90 - side * (rng.share() < 0.15 ? 90 : Math.round(100 * rng.share() - 10))
      : 0;
    return [...release, ...script].map((input) => hold(input.buttons & buttons, input.ticks, input.aim || aim));
  }

  /** Evenly spread on a logarithmic scale, between two times in seconds. */
  private ticks(least: number, most: number, rng: Rng): number {
    return Math.max(
      1,
      Math.round(least * (most / least) ** rng.share() * this.manoeuvres.predictor.handling.ticksASecond),
    );
  }

  /** Hooks a tile in sight, perhaps out of a jump, and lets go after a while. */
  private hook(body: Body, side: number, rng: Rng): Script | undefined {
    const { predictor, ticksPerTile } = this.manoeuvres;
    const toward = this.manoeuvres.toward(side);
    const leaps = body.airborne === 0 && rng.share() < 0.5;
    const lead = [hold(toward, 1), hold(toward | (leaps ? Button.jump : 0), leaps ? this.ticks(0.1, 0.7, rng) : 0)];
    const then = body.copy();
    for (const { buttons, ticks } of lead) for (let tick = 0; tick < ticks; tick++) predictor.step(then, buttons);
    const anchors = anchorsFrom(predictor.grid, then.x, then.y + predictor.handling.height / 2, side);
    if (anchors.length === 0) return undefined;
    const { aim, distance } = pick(anchors, rng);
    const held = Math.ceil(distance * ticksPerTile * 0.2 * 10 ** rng.share());
    // Some ropes are climbed, and some are left by a jump.
    const climb = pick([0, 0, 0, Button.up], rng);
    const off = pick([0, 0, Button.jump], rng);
    return [...lead, hold(toward | climb | Button.grapple, held, aim), hold(toward | off, 1)].filter(
      ({ ticks }) => ticks > 0,
    );
  }

  private walk(side: number, rng: Rng): Script {
    const buttons = rng.share() < 0.75 ? this.manoeuvres.toward(side) : buttonToward(side);
    const script = [hold(buttons, this.ticks(0.03, 1.5, rng))];
    if (this.extras.length === 0 || rng.share() < 0.45) return script;
    return rng.share() < 0.3
      ? [hold(pick(this.extras, rng), this.ticks(0.03, 1, rng)), hold(0, 1), ...script]
      : this.withExtras(script, false, rng);
  }

  private leap(body: Body, side: number, rng: Rng): Script {
    const { jumps } = this.manoeuvres.predictor.handling;
    const toward = this.manoeuvres.toward(side);
    const runUp = rng.share() < 0.4 ? [hold(toward, this.ticks(0.02, 0.4, rng))] : [];
    const onward =
      rng.share() < 0.5
        ? this.manoeuvres.near(body).filter(({ script }) => script.some(({ buttons }) => directionOf(buttons) === side))
        : [];
    const jump = rng.share() < 0.65 ? jumps[0] : pick(jumps, rng);
    const plain = jump
      ? [
          hold(Button.jump | (rng.share() < 0.8 ? toward : 0), jump.hold),
          hold(toward, Math.max(1, jump.rises.length - jump.hold)),
        ]
      : [hold(toward, this.ticks(0.2, 1, rng))];
    const script = onward.length > 0 ? pick(onward, rng).script : [...runUp, ...plain];
    return rng.share() < 0.75 ? this.withExtras(script, false, rng) : script;
  }

  /** Adds one or two presses of further buttons: a tap, a long hold or a stream of taps, perhaps aimed up or down. */
  private withExtras(script: Script, isAtOnce: boolean, rng: Rng): Script {
    let [result, from] = [script, isAtOnce ? 0 : Math.floor(ticksOf(script) * (rng.share() + rng.share()) * 0.45)];
    for (let count = rng.share() < 0.3 ? 2 : 1; count > 0 && this.extras.length > 0; count--) {
      const bit = pick(this.extras, rng);
      const mode = rng.share();
      if (mode < 0.2) {
        const gap = Math.max(2, this.ticks(0.06, 0.25, rng));
        result = withTaps(withButtons(result, 0, 0, 4 * gap), bit, gap);
        continue;
      }
      const length = mode < 0.6 ? this.ticks(0.05, 0.4, rng) : this.ticks(0.4, 4, rng);
      const aimed = bit > Button.jump ? pick([0, 0, Button.up, Button.up, Button.down], rng) : 0;
      result = withButtons(
        withButtons(result, bit, from, from + length),
        aimed,
        from,
        from + Math.min(length, this.ticks(0.1, 0.3, rng)),
      );
      from += Math.min(length + 1, this.ticks(0.1, 0.6, rng));
    }
    return result;
  }

  /** A few unrelated inputs in a row. */
  private mash(side: number, rng: Rng): Script {
    return Array.from({ length: 1 + Math.floor(4 * rng.share()) }, (): HeldInput => {
      const direction = pick([side, side, side, 0, -side], rng);
      const extra =
        this.extras.length > 0 && rng.share() < 0.5
          ? pick(this.extras, rng) | pick([0, 0, Button.up, Button.down], rng)
          : 0;
      return hold(
        this.manoeuvres.toward(direction) | extra | (rng.share() < 0.4 ? Button.jump : 0),
        this.ticks(0.04, 0.5, rng),
      );
    });
  }

  private varied(trick: Script, side: number, rng: Rng): Script {
    const way = trick.reduce((sum, { buttons, ticks }) => sum + ticks * directionOf(buttons), 0);
    const turned = way * side < 0 ? mirrored(trick) : trick;
    return rng.share() < 0.4
      ? turned
      : turned.map((input) => ({ ...input, ticks: Math.max(1, Math.round(input.ticks * (0.7 + 0.6 * rng.share()))) }));
  }
}
