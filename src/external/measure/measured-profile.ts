import { Button } from '../../game/input.js';
import { FIGURE_BY_KEY, valueAt, withFigure } from '../../sim/profile/figure-keys.js';
import { changeProfile, DEFAULT_PROFILE, type Profile } from '../../sim/profile/profile.js';
import { solveJump } from '../../sim/solve-jump.js';
import { type Handling, heightOf, topSpeedOf } from '../model/handling.js';

function inRange(profile: Profile): Profile {
  let result = profile;
  for (const [key, figure] of FIGURE_BY_KEY) {
    const value = valueAt(profile, key);
    if (typeof value === 'number' && 'min' in figure && key !== 'tick')
      result = withFigure(result, key, Math.max(figure.min, Math.min(figure.max, value)));
  }
  return result;
}

/** The nearest that our own controller comes to a measured player. It is what the model's opinion rests on. */
export function measuredProfile(handling: Handling): Profile {
  const { ticksASecond: second, ground, air, jumps, boosts, buttons, width, height } = handling;
  const [full] = jumps;
  const rise = full ? heightOf(full) : 0;
  const timeToTop = (full?.rises.filter((move) => move > 0).length ?? 0) / second;
  const dash =
    boosts.find(({ buttons: held, across }) => across.length > 1 && !(held & Button.up))?.across.slice(0, -1) ?? [];
  const hasAirJump = boosts.some(({ buttons: held, lasts }) => held & Button.jump && !lasts);
  const plain = inRange(
    changeProfile(DEFAULT_PROFILE, {
      name: 'the game',
      tick: 1 / second,
      gravity: full ? (2 * rise) / timeToTop ** 2 : handling.gravity * second ** 2,
      body: { width, height },
      run: {
        speed: topSpeedOf(handling) * second,
        airSpeed: (air.top + Math.abs(handling.drift)) * second,
        control: ground.control,
        airControl: air.control,
        acceleration: ground.speedUp * second ** 2,
        deceleration: ground.slowDown * second ** 2,
        airAcceleration: air.speedUp * second ** 2,
        airDeceleration: air.slowDown * second ** 2,
      },
      fall: { maxSpeed: handling.maxFall * second },
      jump: {
        enabled: full !== undefined,
        speed: full ? (2 * rise) / timeToTop : 0,
        cut: full ? Math.sqrt(heightOf(jumps.at(-1) ?? full) / rise) : 1,
        coyoteTime: (handling.coyote ?? 0) / second,
        airJumps: hasAirJump ? 1 : 0,
      },
      dash:
        dash.length > 0
          ? {
              enabled: true,
              speed: (second * dash.reduce((sum, across) => sum + across, 0)) / dash.length,
              time: dash.length / second,
            }
          : {},
      climb: { enabled: (buttons & Button.up) !== 0 },
      drop: { enabled: (buttons & Button.down) !== 0 },
      grapple: { enabled: (buttons & Button.grapple) !== 0 },
    }),
  );
  const solved = (full && solveJump(plain, { height: rise })) ?? plain;
  const runBonus = solved.jump.speed * (Math.sqrt(1 + handling.runBonus) - 1);
  return inRange(
    changeProfile(solved, {
      jump: { runBonus },
      fall: { gravityScale: (handling.gravity * second ** 2) / solved.gravity },
    }),
  );
}
