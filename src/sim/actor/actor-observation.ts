import type { Observation, Rope } from '../../game/observation.js';
import type { LevelState } from '../../level/level-state.js';
import type { ActorState } from './actor-state.js';
import { Can } from './compiled-profile.js';

const NOTHING: readonly number[] = [];

/** What can be seen of one of our actors. It is a view of the state, and copies nothing. */
export class ActorObservation implements Observation {
  did = 0;
  touched = NOTHING;

  constructor(
    public state: Readonly<ActorState>,
    public tick: number,
    public level: LevelState,
    private readonly fullCharge: number,
  ) {}

  get x(): number {
    return this.state.x;
  }
  get y(): number {
    return this.state.y;
  }
  get vx(): number {
    return this.state.vx;
  }
  get vy(): number {
    return this.state.vy;
  }
  get held(): number {
    return this.state.held;
  }
  get support(): number {
    return this.state.support;
  }
  get normalX(): number {
    return this.state.normalX;
  }
  get wall(): number {
    return this.state.wall;
  }
  get abilities(): number {
    return this.state.abilities;
  }
  get airJumpsUsed(): number {
    return this.state.airJumpsUsed;
  }
  get airDashesUsed(): number {
    return this.state.airDashesUsed;
  }
  get health(): number {
    return this.state.health;
  }
  get hits(): number {
    return this.state.hits;
  }
  get deaths(): number {
    return this.state.deaths;
  }
  get checkpoint(): number {
    return this.state.checkpoint;
  }
  get grounded(): boolean {
    return this.state.grounded;
  }
  get climbing(): boolean {
    return this.state.climbing;
  }
  get hanging(): boolean {
    return this.state.ledge !== undefined;
  }
  get crouching(): boolean {
    return this.state.crouching === true;
  }
  get supported(): boolean {
    return this.state.support >= 0;
  }
  get dropping(): boolean {
    return this.state.dropping >= 0;
  }
  get sprinting(): boolean {
    return this.state.sprint > 0;
  }
  get dashing(): boolean {
    return this.state.dash > 0;
  }
  get launching(): boolean {
    return this.state.windUp > 0;
  }
  get rising(): boolean {
    return this.state.jumpHeld;
  }
  get thrown(): boolean {
    return this.state.steerLock > 0;
  }
  get alive(): boolean {
    return this.state.dead === 0;
  }
  get rope(): Rope | null {
    return this.state.rope;
  }
  get inside(): readonly number[] {
    return this.state.inside;
  }
  get key(): string {
    return '';
  }
  get charge(): number {
    return this.state.charge > 0 ? this.state.charge / this.fullCharge : 0;
  }
  get arrow(): Observation['arrow'] {
    return this.state.arrow ? (this.state.arrow.anchor ? 'stuck' : 'flying') : undefined;
  }

  get idle(): boolean {
    const { sprint, dash, dashRecovery, windUp, jumpBuffer } = this.state;
    return sprint + dash + dashRecovery + windUp + jumpBuffer === 0;
  }
  get ready(): number {
    const { abilities, grounded, coyote, dash, dashCooldown, grappleCooldown, charge } = this.state;
    const jump = grounded || coyote > 0 ? Can.jump : 0;
    // The grapple's cooldown runs down before the button is read.
    const grapple = grappleCooldown <= 1 && charge >= 0 ? Can.grapple : 0;
    return abilities & (jump | grapple | (dash + dashCooldown === 0 ? Can.dash : 0));
  }
}
