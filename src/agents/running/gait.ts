import { Button } from '../../game/input.js';
import { AT_REST } from '../../game/observation.js';
import { Arc } from '../../planner/flight/arc.js';
import { HELD_THROUGHOUT, type Recipe, recipeButtons, recipesFor } from '../../planner/flight/recipe.js';
import type { Build } from '../../planner/ground/foothold.js';
import { Steering } from '../../planner/steering.js';
import { Can } from '../../sim/actor/compiled-profile.js';
import type { Profile } from '../../sim/profile/profile.js';
import { Carry } from './carry.js';
import { type Physique, Sketch } from './sketch.js';

const DEEPEST = 24;
const LONGEST = 240;
const MOST_AIR_JUMPS = 2;
/** A body that differs by this share may be a whole tick ahead or behind. */
const SURE = 0.04;
const gaits = new WeakMap<Profile, Map<number, Gait>>();

/** How one profile, with some abilities, runs and jumps. */
export class Gait implements Physique {
  readonly profile: Profile;
  readonly steering: Steering;
  /** In tiles a second: a plain run, and the mean of one with every dash that it can make. */
  readonly top: number;
  readonly cruise: number;
  /** The tiles that it takes to stop from a plain run: by braking, and by letting go, which takes about `slideTicks`. */
  readonly stopping: number;
  readonly sliding: number;
  readonly slideTicks: number;
  readonly wariness = 0;
  readonly isHeavy = false;
  readonly jumps: readonly Arc[];
  readonly falls: readonly Arc[];
  private readonly carries: readonly Carry[];
  private readonly physiques = new Map<number, Physique>();

  private constructor(
    readonly build: Build,
    private readonly abilities: number,
  ) {
    const { profile } = build;
    const steering = new Steering(profile, profile.tick);
    this.profile = profile;
    this.steering = steering;
    this.top = steering.handling(true, (abilities & Can.sprint) !== 0).runUp(0, Infinity).speed;
    this.stopping = steering.handling(true, false).brakingDistance(this.top, LONGEST);
    this.sliding = steering.handling(true, false).coastingDistance(this.top);
    this.slideTicks = Math.ceil((2 * this.sliding) / (this.top * profile.tick));
    const fastest = Math.max(this.top, abilities & Can.dash ? profile.dash.speed : 0);
    this.carries = [false, true].map((sprints) => new Carry(steering.handling(false, sprints), fastest, profile.tick));
    this.cruise = Math.max(this.top, abilities & Can.dash ? this.dashingSpeed() : 0);
    this.jumps = abilities & Can.jump ? this.arcs(true) : [];
    this.falls = this.arcs(false);
  }

  static of(build: Build, abilities: number): Gait {
    const known = gaits.get(build.profile) ?? new Map<number, Gait>();
    const gait = known.get(abilities) ?? new Gait(build, abilities);
    gaits.set(build.profile, known.set(abilities, gait));
    return gait;
  }

  carry(sprinting: boolean): Carry {
    return this.carries[sprinting ? 1 : 0] as Carry;
  }

  /** The same body, faster and jumping higher by a share. */
  changedBy(change: number): Physique {
    const known = this.physiques.get(change);
    if (known) return known;
    const { run, jump } = this.profile;
    const profile = {
      ...this.profile,
      run: { ...run, speed: run.speed * (1 + change), airSpeed: (run.airSpeed ?? run.speed) * (1 + change) },
      jump: { ...jump, speed: jump.speed * Math.sqrt(1 + change) },
    };
    const physique = {
      profile,
      steering: new Steering(profile, profile.tick),
      build: this.build,
      wariness: Math.min(1, Math.abs(change) / SURE),
      isHeavy: change <= -SURE / 2,
    };
    this.physiques.set(change, physique);
    return physique;
  }

  private sketchAt(vx: number, grounded: boolean): Sketch {
    const { abilities } = this;
    const sprinting = (abilities & Can.sprint) !== 0;
    const state = {
      ...AT_REST,
      vx,
      grounded,
      abilities,
      sprinting,
      ready: abilities,
      held: sprinting ? Button.dash : 0,
    };
    return new Sketch(this).place(state, undefined, 1, Infinity);
  }

  private dashingSpeed(): number {
    const sketch = this.sketchAt(this.top, true);
    const ticks = Math.max(this.build.ticks.dash, this.build.ticks.dashCooldown) + 2;
    sketch.held = 0;
    for (let tick = 0; tick < ticks; tick++) {
      sketch.grounded = true;
      sketch.step(Button.right | Button.dash);
    }
    return sketch.x / (ticks * this.profile.tick);
  }

  private arcs(isJump: boolean): Arc[] {
    const { abilities, profile } = this;
    const { jump, dash } = profile;
    const rise = this.arc({ hold: HELD_THROUGHOUT, airJumps: [], dash: -1 }, true).ticksToRise(Infinity);
    return recipesFor({
      rise: isJump ? rise : 0,
      airJumpRise: (rise * (jump.airJumpSpeed ?? jump.speed)) / (jump.speed || 1),
      canCut: isJump && (jump.cut < 1 || jump.heldGravityScale < 1 || jump.holdTime > 0),
      airJumps: abilities & Can.airJump && abilities & Can.jump ? Math.min(MOST_AIR_JUMPS, jump.airJumps || 1) : 0,
      dashTicks: abilities & Can.dash && dash.airDashes > 0 ? this.build.ticks.dash : 0,
      aimsDash: false,
      canGlide: false,
    }).map((recipe) => this.arc(isJump ? recipe : { ...recipe, hold: 0 }, isJump));
  }

  private arc(recipe: Recipe, isJump: boolean): Arc {
    const [slow, fast] = [0, this.top].map((vx) => {
      const sketch = this.sketchAt(vx, isJump);
      const [xs, ys, sprint] = [[0], [0], sketch.held];
      for (let tick = isJump ? -this.build.ticks.windUp : 0; sketch.y > -DEEPEST && tick < LONGEST; tick++) {
        sketch.supported = sketch.grounded = isJump && tick <= 0;
        sketch.step(Button.right | recipeButtons(recipe, tick, sprint));
        if (tick < 0) continue;
        xs.push(sketch.x);
        ys.push(sketch.y);
      }
      return { xs, ys };
    }) as [{ xs: number[]; ys: number[] }, { xs: number[] }];
    return new Arc(recipe, slow.ys, slow.xs, fast.xs, this.top);
  }
}
