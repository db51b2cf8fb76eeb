import { Button, type Input } from '../../src/game/input.js';
import { PROFILES } from '../../src/sim/profile/built-in.js';
import { changeProfile, type Profile } from '../../src/sim/profile/profile.js';
import { Random } from './random.js';

/** A round body with every ability at once. */
export const CAPSULE: Profile = changeProfile(PROFILES.climber, {
  name: 'capsule',
  body: { shape: 'capsule', width: 0.8, height: 1.6 },
  sprint: { enabled: true },
  grapple: { enabled: true, chargeTime: 0.3, cooldown: 0.3 },
});

export const MASHED_PROFILES: readonly Profile[] = [...Object.values(PROFILES), CAPSULE];

/** For each button, the chance in a tick that it goes down, and that it comes up. */
function habitsOf(random: Random, { grapple }: Profile): (readonly [button: number, press: number, release: number])[] {
  // A jump lets go of the rope, so some players must jump seldom for long swings to happen.
  const jumpiness = random.pick(grapple.enabled ? [0.003, 0.01, 0.06] : [0.02, 0.08, 0.3]);
  return [
    [Button.left, 0.02, 0.03],
    [Button.right, 0.02, 0.03],
    [Button.up, 0.015, 0.03],
    [Button.down, 0.015, 0.06],
    [Button.jump, jumpiness, 0.1],
    [Button.dash, 0.02, 0.08],
    grapple.hold ? [Button.grapple, 0.1, 0.008] : [Button.grapple, 0.008, 0.03],
  ];
}

/** The inputs of a player who presses buttons at random, and aims anywhere but mostly up. */
export function mash(seed: number, profile: Profile, ticks: number): Input[] {
  const random = new Random(seed ^ 0x5bd1e995);
  const habits = habitsOf(random, profile);
  let buttons = 0;
  return Array.from({ length: ticks }, () => {
    for (const [button, press, release] of habits)
      if (random.chance(buttons & button ? release : press)) buttons ^= button;
    return { buttons, aim: random.chance(0.8) ? random.real(20, 160) : 45 * random.between(-8, 8) };
  });
}
