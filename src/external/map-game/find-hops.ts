import { Button, buttonToward, type HeldInput, record, ticksOf } from '../../game/input.js';
import type { Rng } from '../../game/rng.js';
import { simulate } from '../../game/simulate.js';
import { endOf, type Foothold, type Platform } from '../../planner/ground/foothold.js';
import type { Script } from '../../planner/map/baked/format.js';
import { scriptPilot } from '../../planner/map/baked/script-pilot.js';
import type { PlanningContext } from '../../planner/planning-context.js';
import { HOPS, SURCHARGE } from '../../tuning/map.js';
import type { PlacedGame } from './placed-game.js';

/** A way from rest at a foothold to rest on another platform, played in the game. */
export interface Hop {
  readonly from: Foothold;
  readonly to: Foothold;
  readonly grade: 'sure' | 'fragile';
  readonly cost: number;
  readonly inputs: readonly HeldInput[];
  readonly script: Script;
}

/** Some inputs from rest, and how often play has gone on from their end. */
interface Lead {
  readonly from: Foothold;
  readonly inputs: readonly HeldInput[];
  tries: number;
}

/**
 * Finds where one platform leads, with no model of the player. It holds buttons at random, keeps the quickest inputs to
 * each cell of the air, and goes on from those that it has tried least.
 */
export class HopFinder {
  private readonly leads = new Map<number, Lead>();
  private readonly order: number[] = [];
  private readonly hops = new Map<Platform, Hop>();
  private newsAt: number;

  constructor(
    private readonly game: PlacedGame,
    private readonly planning: PlanningContext,
    private readonly platform: Platform,
    /** The bits of the game's buttons. */
    private readonly bits: readonly number[],
    private readonly rng: Rng,
  ) {
    this.newsAt = game.spent;
  }

  /** Plays until so many ticks have found nothing new. */
  find(patience: number): Hop[] {
    const { game, platform, order, leads } = this;
    const last = game.spent + HOPS.mostPatiences * patience;
    while (game.spent < Math.min(last, this.newsAt + patience)) {
      const ends = [
        endOf(platform, -1),
        endOf(platform, 1),
        this.pick(platform.footholds),
        this.pick(platform.footholds),
      ];
      let lead: Lead = { from: this.pick(ends), inputs: [], tries: 0 };
      if (order.length > 0 && this.rng.share() > HOPS.afresh)
        lead = [0, 1, 2, 3]
          .map(() => leads.get(this.pick(order)) as Lead)
          .reduce((one, other) => (other.tries < one.tries ? other : one));
      lead.tries++;
      this.playOn(lead);
    }
    return [...this.hops.values()].map((hop) => this.plainer(hop));
  }

  private pick<Item>(items: readonly Item[]): Item {
    return items[Math.floor(this.rng.share() * items.length)] as Item;
  }

  private playOn({ from, inputs: known }: Lead): void {
    const { game, rng, planning } = this;
    const inputs = [...known];
    if (!game.standAt(from)) return;
    for (const held of known) for (let tick = 0; tick < held.ticks; tick++) game.step(held);
    let hasFlown = known.length > 0;
    let side = Math.sign(Math.round(game.observe().vx)) || this.pick([-1, 1]);
    for (let holds = 0; holds < HOPS.holds; holds++) {
      if (rng.share() < HOPS.turning) side = this.pick([-1, 0, 1]);
      let buttons = buttonToward(side);
      for (const bit of this.bits)
        if (bit > Button.right && rng.share() < (bit === Button.jump ? 0.5 : 0.3)) buttons |= bit;
      const input = { buttons, aim: buttons & Button.grapple ? Math.round(20 + 140 * rng.share()) : 0 };
      for (let left = (HOPS.shortest * HOPS.spread ** rng.share()) / planning.profile.tick; left > 0; left--) {
        game.step(input);
        record(inputs, input);
        const { x, y, vy, grounded, alive, hits, tick } = game.observe();
        if (!alive || hits > 0 || y < planning.level.killY || tick * planning.profile.tick > HOPS.longest) return;
        const to = grounded ? this.footholdOf() : undefined;
        if (to && to.platform !== this.platform) {
          this.land(from, to, inputs);
          return;
        }
        // Each hop is one flight, which keeps it short and sure.
        if (game.isWon || (to && Math.abs(to.x - from.x) > HOPS.runUp)) return;
        if (!to) this.note(Math.floor(x) * 65_536 + Math.floor(y) * 2 + Number(vy > 0), from, inputs);
        else if (hasFlown) return;
        hasFlown ||= !to;
      }
    }
  }

  private footholdOf(): Foothold | undefined {
    const { x, y } = this.game.observe();
    const { footholds, compiled } = this.planning;
    const feet = y - compiled.halfHeight;
    // A game is won in the air too, above the ground that would have been landed on.
    return (
      footholds.groundAt(x, this.game.isWon ? Math.floor(feet + 0.1) : feet) ??
      (this.game.isWon ? footholds.groundAt(x, Math.floor(feet - 0.9)) : undefined)
    );
  }

  private note(cell: number, from: Foothold, inputs: readonly HeldInput[]): void {
    const known = this.leads.get(cell);
    if (!known) this.order.push(cell);
    if (!known) this.newsAt = this.game.spent;
    if (!known || ticksOf(inputs) < ticksOf(known.inputs))
      this.leads.set(cell, { from, inputs: [...inputs], tries: known?.tries ?? 0 });
  }

  private land(from: Foothold, to: Foothold, inputs: readonly HeldInput[]): void {
    const known = this.hops.get(to.platform);
    if (known && this.rankOf(known) <= this.rankOf({ from, to, cost: ticksOf(inputs) }) + HOPS.worthSaving) return;
    const hop = this.tryOut(from, to.platform, inputs);
    if (!hop || (known && this.rankOf(known) <= this.rankOf(hop))) return;
    this.hops.set(to.platform, hop);
    this.newsAt = this.game.spent;
  }

  /** One hop serves a whole platform, so the best is short: nobody should have to walk back to its start. */
  private rankOf({ from, to, cost }: Pick<Hop, 'from' | 'to' | 'cost'>): number {
    const { run, tick } = this.planning.profile;
    return cost + (2 * Math.abs(to.x - from.x)) / (run.speed * tick);
  }

  /** The same without the presses that it does not need. */
  private plainer(hop: Hop): Hop {
    let best = hop;
    for (let at = 0; at < hop.inputs.length; at++)
      for (const bit of this.bits) {
        const held = best.inputs[at] as HeldInput;
        if (bit <= Button.right || !(held.buttons & bit)) continue;
        const tried = this.tryOut(
          hop.from,
          hop.to.platform,
          best.inputs.with(at, { ...held, buttons: held.buttons & ~bit }),
        );
        if (tried && tried.cost <= best.cost) best = tried;
      }
    return best;
  }

  /** Plays inputs as a bot would, from the very spot and from each side of it. */
  private tryOut(from: Foothold, platform: Platform, inputs: readonly HeldInput[]): Hop | undefined {
    const { game, planning } = this;
    const xs: number[] = [];
    game.standAt(from);
    for (const held of inputs)
      for (let tick = 0; tick < held.ticks; tick++) {
        xs.push(Math.round(100 * game.observe().x) / 100);
        game.step(held);
      }
    const script: Script = { inputs: inputs.map(({ buttons, aim, ticks }) => [buttons, aim, ticks]), xs };
    const endFrom = (aside: number): Foothold | undefined => {
      game.standAt(from, aside);
      const { end } = simulate(game, { pilot: scriptPilot(planning, from, script) });
      const to = typeof end === 'string' ? undefined : this.footholdOf();
      return to?.platform === platform ? to : undefined;
    };
    const to = endFrom(0);
    if (!to) return undefined;
    const grade = HOPS.asides.every(endFrom) ? 'sure' : 'fragile';
    return { from, to, grade, cost: ticksOf(inputs) + SURCHARGE[grade], inputs, script };
  }
}
