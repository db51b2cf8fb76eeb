import { isJumpVariable, riseTimeOf } from '../../sim/abilities/jump.js';
import { FORESIGHT } from '../../tuning/live.js';
import { Attempt, type Manoeuvre, NEVER, runTo } from './manoeuvre.js';
import type { Sketch } from './sketch.js';

/** In seconds: the run-ups that are tried beside the longest, and the waits before a jump in the air. */
const RUN_UPS = [0, 0.1, 0.22, 0.38];
const AIR_WAITS = [0.02, 0.15, 0.3];
/** A take-off is this many steps short of an edge. */
const SPARE = 3;

/** The step in which a run toward a place leaves what it is on or meets a wall, if it does. */
function runwayOf(body: Sketch, trial: Sketch, run: Manoeuvre): number {
  const attempt = new Attempt(run);
  trial.copy(body);
  for (let buttons = attempt.next(trial); buttons !== undefined; buttons = attempt.next(trial)) {
    trial.advance(buttons);
    if (!trial.grounded || trial.isBlocked || trial.isLost) return attempt.age;
  }
  return Infinity;
}

/** The ways for a body to get to a place by a jump, a dash or a drop, the likeliest first. `trial` is used up. */
export function* leapsTo(
  body: Sketch,
  trial: Sketch,
  aim: number,
  on: object | undefined,
  rise: number,
  isPressed = false,
) {
  const { profile } = body;
  const { jump, tick } = profile;
  const steps = (seconds: number): number => Math.round(seconds / tick);
  const run = runTo(aim, on);
  const rising = steps(riseTimeOf(profile) / (1 + (profile.drag * riseTimeOf(profile)) / 2));
  if (!body.grounded) {
    const held = { ...run, jumpAt: -1 };
    if (body.isJumping) yield held;
    if (body.canDash) for (const wait of AIR_WAITS) yield { ...held, dashAt: steps(wait) + 1 };
    if (body.airJumps < jump.airJumps) for (const wait of AIR_WAITS) yield { ...held, againAt: steps(wait) + 1 };
    return;
  }
  if (rise < -0.5 && body.support?.kind === 'ledge' && profile.drop.enabled) yield { ...run, drops: true };
  if (body.canDash) yield { ...run, dashAt: 1 };
  if (!jump.enabled) return;
  const last = Math.max(0, runwayOf(body, trial, run) - body.windUpSteps - SPARE);
  const runUps = RUN_UPS.map(steps).filter((at) => at < last - 1);
  if (last < steps(FORESIGHT.run)) runUps.unshift(last);
  for (const jumpAt of runUps) yield { ...run, jumpAt };
  // Straight up first gets it round a lip, or over what is too near to run at.
  if (rise > 0.5 || isPressed)
    for (const share of [0.2, 0.55])
      yield { ...run, jumpAt: 0, steersAt: body.windUpSteps + Math.round(share * rising) };
  for (const jumpAt of runUps.slice(0, 3)) {
    if (isJumpVariable(profile)) yield { ...run, jumpAt, hold: body.windUpSteps + Math.ceil(rising / 3) };
    if (profile.dash.enabled)
      for (const share of [0.5, 1])
        yield { ...run, jumpAt, dashAt: jumpAt + body.windUpSteps + Math.round(share * rising) };
    if (jump.airJumps > 0)
      for (const share of [1, 1.7]) yield { ...run, jumpAt, hold: NEVER, againAt: jumpAt + Math.round(share * rising) };
  }
}
