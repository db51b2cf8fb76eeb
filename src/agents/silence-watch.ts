import { Button, directionOf } from '../game/input.js';
import type { Observer } from './observer.js';
import { WiringWatch } from './wiring-watch.js';

/** So many steps of evidence are no accident. Against the buttons it takes more, since bodies are pushed and held. */
const ENOUGH = { silent: 30, contrary: 45, deaf: 90, jumps: 3 };

/** Also notices a member of the actor that never says or does anything. A bot would wait or dither for ever. */
export class SilenceWatch extends WiringWatch {
  /** The steps for which it has stood, or been driven, without saying so. One word clears it for good. */
  private stoodFor = 0;
  private drivenFor = 0;
  /** The steps for which it was steered and has never moved, and has gone more against its buttons than with them. */
  private deafFor = 0;
  private contraryFor = 0;
  /** The jumps that were pressed on the ground, while it has never risen. */
  private jumps = 0;
  private held = 0;
  private lastY = Number.NaN;

  override note(observer: Observer): void {
    super.note(observer);
    this.noteReports(observer);
    this.noteButtons(observer);
    this.lastY = observer.sighting.y;
    this.problem = this.describe();
  }

  private noteReports({ sighting: seen, state, graph }: Observer): void {
    if (seen.grounded) this.stoodFor = -Infinity;
    else if (this.stoodFor >= 0 && seen.y === this.lastY) {
      const ground = graph.lookup.at(seen);
      if (ground && ground.platform.kind !== 'ladder') this.stoodFor++;
    }
    if (seen.vx !== 0) this.drivenFor = -Infinity;
    else if (seen.stride * directionOf(state.held) > 0) this.drivenFor++;
  }

  private noteButtons({ sighting: seen, state: { held } }: Observer): void {
    const side = directionOf(held);
    const stride = Number.isNaN(this.lastY) ? 0 : seen.stride;
    if (stride === 0) this.deafFor += Math.abs(side);
    else if (stride * side > 0) this.deafFor = -Infinity;
    this.contraryFor -= Math.sign(stride * side);
    if (this.contraryFor < -ENOUGH.silent) this.contraryFor = -Infinity;
    // A press shows in the step after it, or after a wind-up.
    if (held & ~this.held & Button.jump && seen.grounded) this.jumps++;
    if (seen.y > this.lastY && !seen.grounded) this.jumps = -Infinity;
    this.held = held;
  }

  private describe(): string | undefined {
    if (this.stoodFor > ENOUGH.silent)
      return 'The actor stands on the ground, but its isGrounded() has never been true.';
    if (this.drivenFor > ENOUGH.silent)
      return 'The actor runs, but its velocity().x has always been 0. Give how fast it goes, per second.';
    if (this.contraryFor > ENOUGH.contrary)
      return 'The actor runs against its buttons. Check left and right in press().';
    if (this.deafFor > ENOUGH.deaf)
      return 'The actor has never moved for left or right. Check that press() hands the buttons to its controller.';
    return this.jumps > ENOUGH.jumps && this.deafFor < 0
      ? 'The actor has never left the ground for jump. Check that button in press().'
      : undefined;
  }
}
