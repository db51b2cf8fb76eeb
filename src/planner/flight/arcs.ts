import { Button } from '../../game/input.js';
import { pressing } from '../../game/pilot.js';
import { simulate } from '../../game/simulate.js';
import { finish, type Steps } from '../../game/steps.js';
import { topSpeed } from '../../sim/abilities/run.js';
import { abilitiesOf, Can } from '../../sim/actor/compiled-profile.js';
import { grabReachOf, headStartOf, type Profile } from '../../sim/profile/profile.js';
import { OPEN_GROUND } from '../../sim/reach.js';
import { World } from '../../sim/world.js';
import { Steering } from '../steering.js';
import { Arc } from './arc.js';
import { HELD_THROUGHOUT, isUpright, type Recipe, recipeButtons, recipesFor } from './recipe.js';

/** How a flight begins. */
export interface Launch {
  readonly vy: number;
  /** Whether it is a jump that letting go would cut short. */
  readonly held: boolean;
  readonly sprinting: boolean;
  readonly airJumps: number;
  readonly canDash: boolean;
  readonly canGlide: boolean;
}

interface Family {
  readonly arcs: Arc[];
  /** What each of its flights took to record. */
  readonly costs: number[];
}

/** A tick in empty space takes this share of an ordinary one's time. */
const OPEN_AIR = 0.5;
/** Arcs are recorded down to here. Deeper falls are simply tried. */
export const DEEPEST_ARC = 24;
const LONGEST_ARC = 900;
const MOST_AIR_JUMPS = 3;
const EMPTY_SPACE = { ...OPEN_GROUND, edges: { ...OPEN_GROUND.edges, bottom: 'open' }, killY: -1e6 } as const;

/** The arcs of one profile, recorded from the real controller when they are first needed. */
export class Arcs {
  readonly steering: Steering;
  /** About the farthest and highest that one jump with every extra goes. */
  readonly range: { readonly across: number; readonly up: number };
  private readonly world: World;
  private readonly families = new Map<number, Family>();
  private readonly longest: readonly Arc[];
  private asked: { known: ReadonlySet<number>; launches: Map<number, Launch> } | undefined;

  constructor(private readonly profile: Profile) {
    this.world = new World(EMPTY_SPACE, profile);
    this.steering = new Steering(profile, profile.tick);
    const can = abilitiesOf(profile);
    const arcs = this.from({
      vy: can & Can.jump ? profile.jump.speed + profile.jump.runBonus : 0,
      held: true,
      sprinting: (can & Can.sprint) !== 0,
      airJumps: can & Can.airJump ? profile.jump.airJumps : 0,
      canDash: (can & Can.dash) !== 0,
      canGlide: (can & Can.glide) !== 0,
    });
    this.longest = arcs;
    const speed = topSpeed(profile, true, (can & Can.sprint) !== 0);
    this.range = {
      across: Math.max(...arcs.map((arc) => arc.distanceAt(arc.ticksToLand(-1), speed))) + profile.body.width,
      up: Math.max(1, ...arcs.map((arc) => arc.apex)) + (can & Can.ledgeGrab ? grabReachOf(profile) : 0),
    };
  }

  from(launch: Launch): readonly Arc[] {
    const airJumps = Math.min(launch.airJumps, MOST_AIR_JUMPS);
    // A jump's speed is one of a few; any other is rounded, to keep the families few.
    const vy = launch.held ? Math.round(launch.vy * 10) / 10 : Math.round(launch.vy);
    const flags = (launch.held ? 1 : 0) + (launch.sprinting ? 2 : 0) + (launch.canDash ? 4 : 0) + 8 * airJumps;
    const key = Math.round(vy * 10) * 64 + flags + (launch.canGlide ? 32 : 0);
    if (!this.asked) return (this.families.get(key) ?? finish(this.record(key, { ...launch, vy, airJumps }))).arcs;
    if (!this.asked.known.has(key)) this.asked.launches.set(key, { ...launch, vy, airJumps });
    return this.families.get(key)?.arcs ?? this.longest;
  }

  /** The work of recording the families that `probe` asks for and that are not `known`, if any. It is given stand-ins. */
  recordFor(probe: () => unknown, known: Set<number>): Steps | undefined {
    const launches = new Map<number, Launch>();
    this.asked = { known, launches };
    try {
      probe();
    } finally {
      this.asked = undefined;
    }
    return launches.size > 0 ? this.recordAll(launches, known) : undefined;
  }

  private *recordAll(launches: ReadonlyMap<number, Launch>, known: Set<number>): Steps {
    for (const [key, launch] of launches) {
      const family = this.families.get(key);
      if (family) for (const cost of family.costs) yield cost;
      else yield* this.record(key, launch);
      known.add(key);
    }
  }

  private *record(key: number, launch: Launch): Steps<Family> {
    const { jump } = this.profile;
    const plain = { hold: HELD_THROUGHOUT, airJumps: [], dash: -1 };
    const riseOf = (vy: number): number => {
      const { ys } = this.fly({ ...launch, vy }, plain, 0);
      return ys.indexOf(Math.max(...ys));
    };
    const recipes = recipesFor({
      rise: riseOf(launch.vy),
      airJumpRise: launch.airJumps > 0 ? riseOf(jump.airJumpSpeed ?? jump.speed) : 0,
      canCut: launch.held && (jump.cut < 1 || jump.heldGravityScale < 1 || jump.holdTime > 0),
      airJumps: launch.airJumps,
      dashTicks: launch.canDash ? this.world.player.compiled.ticks.dash : 0,
      aimsDash: this.profile.dash.eightWay,
      canGlide: launch.canGlide,
    });
    const top = topSpeed(this.profile, true, launch.sprinting);
    const family: Family = { arcs: [], costs: [] };
    for (const recipe of recipes) {
      const slow = this.fly(launch, recipe, 0);
      yield slow.xs.length * OPEN_AIR;
      const fast = this.fly(launch, recipe, top);
      yield fast.xs.length * OPEN_AIR;
      family.arcs.push(new Arc(recipe, slow.ys, slow.xs, fast.xs, top));
      family.costs.push(slow.xs.length * OPEN_AIR, fast.xs.length * OPEN_AIR);
    }
    this.families.set(key, family);
    return family;
  }

  private fly(launch: Launch, recipe: Recipe, vx: number): { xs: number[]; ys: number[] } {
    const { world, profile } = this;
    const sprint = launch.sprinting ? Button.dash : 0;
    const sprints = launch.sprinting ? Can.sprint : abilitiesOf(profile) & Can.sprint;
    const extras = (launch.canDash ? Can.dash : 0) | (launch.airJumps > 0 ? Can.airJump : 0);
    const abilities = Can.jump | sprints | extras | (recipe.glides ? Can.glide : 0);
    const vy = launch.vy + (launch.held ? headStartOf(profile) : 0);
    world.place({ x: 0, y: 0, vx, vy, rising: launch.held, holdLeft: 1, held: Button.jump | sprint, abilities });
    const [xs, ys]: [number[], number[]] = [[], []];
    const pilot = pressing(({ x, y }, tick) => {
      xs.push(x);
      ys.push(y);
      const forward = isUpright(recipe, tick) ? 0 : Button.right;
      return y > -DEEPEST_ARC && tick < LONGEST_ARC ? forward | recipeButtons(recipe, tick, sprint) : undefined;
    });
    simulate(world, { pilot });
    return { xs, ys };
  }
}

const recorded = new WeakMap<Profile, Arcs>();

export function arcsOf(profile: Profile): Arcs {
  const flights = recorded.get(profile) ?? new Arcs(profile);
  recorded.set(profile, flights);
  return flights;
}
