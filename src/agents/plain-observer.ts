import { Button, directionOf, type Input, verticalOf } from '../game/input.js';
import { AT_REST, type Observation } from '../game/observation.js';
import type { BotMap } from '../planner/map/bot-map.js';
import type { Chart } from '../planner/map/chart.js';
import type { Character } from '../sim/actor/character.js';
import { Can } from '../sim/actor/compiled-profile.js';
import type { Collider } from '../sim/things/collider.js';
import type { Actor } from './actor.js';
import { Observer } from './observer.js';

/** Some engines still report ground in the step in which a jump begins. */
const LEAVING = 2;

/** Knows an actor without the physics. What the host does not report is told from the buttons and the profile's times. */
export class PlainObserver extends Observer {
  graph: Chart;
  private readonly own: { -readonly [Key in keyof Observation]: Observation[Key] } = { ...AT_REST };
  state: Observation = this.own;
  /** The ticks since it last stood, pressed for a jump, began a dash, and held the button that sprints. */
  private sinceGround = 0;
  private sinceJump = Infinity;
  private sinceDash = Infinity;
  private sinceSprint = Infinity;
  private isDashReady = true;

  constructor(
    actor: Actor | Character,
    readonly map: BotMap,
  ) {
    super(actor);
    this.graph = map.graph;
    this.own.abilities = this.graph.layers.first.setting.abilities;
  }

  get touching(): readonly Collider[] {
    const { x, y } = this.state;
    const { compiled, geometry } = this.graph.planning;
    return geometry.search(x - compiled.hull.maxX, this.feet, x + compiled.hull.maxX, y + compiled.halfHeight);
  }

  look({ buttons }: Readonly<Input>): boolean {
    const { character, map, sighting } = this;
    this.graph = map.graph;
    if (character) this.state = character.observe();
    else if (sighting.take(this.actor, map.units) === 'seen') this.follow(buttons);
    else return false;
    this.tick = this.state.tick;
    return true;
  }

  private follow(buttons: number): void {
    const { own, map } = this;
    const { x, y, vx, vy, grounded, climbing } = this.sighting;
    const { compiled, footholds } = this.graph.planning;
    const { ticks } = compiled;
    const { abilities } = own;
    const pressed = buttons & ~own.held;
    const hasJumped = (pressed & Button.jump) !== 0 && ((own.ready & Can.jump) !== 0 || own.climbing);
    const hasDashed = (pressed & Button.dash) !== 0 && (own.ready & Can.dash) !== 0 && !own.climbing;
    this.sinceJump = hasJumped ? 0 : this.sinceJump + 1;
    this.sinceDash = hasDashed ? 0 : this.sinceDash + 1;
    this.sinceSprint = buttons & Button.dash && abilities & Can.sprint ? 0 : this.sinceSprint + 1;
    const isSlow = Math.abs(vy) <= 1.3 * map.profile.climb.speed && this.sinceJump > ticks.windUp;
    const mayClimb = (own.climbing || verticalOf(buttons) * vy > 0) && isSlow && !(grounded && vy === 0);
    own.climbing = climbing ?? (mayClimb && footholds.rungAt(x, y) !== undefined);
    const supported = grounded && !own.climbing && vy < LEAVING + Math.abs(vx);
    const isRefreshed = (supported && !own.supported) || this.sinceJump === ticks.windUp;
    this.isDashReady = !hasDashed && (this.isDashReady || isRefreshed || this.sinceDash >= ticks.dashCooldown);
    this.sinceGround = supported ? 0 : this.sinceGround + 1;
    own.tick = map.tick;
    own.x = x;
    own.y = y + compiled.halfHeight;
    own.vx = vx;
    own.vy = vy;
    own.held = buttons;
    own.grounded = own.supported = supported;
    own.normalX = supported && directionOf(buttons) ? Math.min(1, Math.abs(vy / vx)) || 0 : 0;
    own.launching = this.sinceJump < ticks.windUp;
    own.rising = vy > 0 && (buttons & Button.jump) !== 0;
    own.dashing = this.sinceDash < Math.min(ticks.dash, this.sinceJump);
    own.sprinting = this.sinceSprint <= ticks.sprintGrace;
    own.idle = !own.launching && !own.sprinting && this.sinceDash >= ticks.dash + ticks.dashRecovery;
    const mayJump = this.sinceGround <= Math.min(ticks.coyote, supported ? 0 : this.sinceJump - ticks.windUp - 1);
    own.ready = abilities & ((mayJump ? Can.jump : 0) | (this.isDashReady && !own.dashing ? Can.dash : 0));
  }
}
