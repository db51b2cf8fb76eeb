import { directionOf } from '../game/input.js';
import type { Observer } from './observer.js';
import { WiringWatch } from './wiring-watch.js';

/** So many steps of evidence are no accident. */
const ENOUGH = 30;

/** Also notices an `isGrounded` or a `velocity` that never says anything. A bot would wait or dither for ever. */
export class SilenceWatch extends WiringWatch {
  /** The steps for which it has stood, or been driven, without saying so. One word clears it for good. */
  private stoodFor = 0;
  private drivenFor = 0;
  private lastY = Number.NaN;

  override note(observer: Observer): void {
    super.note(observer);
    const { sighting: seen, state, graph } = observer;
    if (seen.grounded) this.stoodFor = -Infinity;
    else if (this.stoodFor >= 0 && seen.y === this.lastY) {
      const ground = graph.lookup.at(seen);
      if (ground && ground.platform.kind !== 'ladder') this.stoodFor++;
    }
    this.lastY = seen.y;
    if (seen.vx !== 0) this.drivenFor = -Infinity;
    else if (seen.stride * directionOf(state.held) > 0) this.drivenFor++;
    this.problem =
      this.stoodFor > ENOUGH
        ? 'The actor stands on the ground, but its isGrounded() has never been true.'
        : this.drivenFor > ENOUGH
          ? 'The actor runs, but its velocity().x has always been 0. Give how fast it goes, per second.'
          : undefined;
  }
}
