import { DEFAULT_PROFILE, type Profile } from './profile.js';

/** The keys that stored fingerprints cover whatever their values, by group. Never add to them. */
const ALWAYS_COVERED: Readonly<Record<string, string>> = {
  '': 'name without tick gravity drag',
  solver: 'velocityIterations positionIterations',
  body: 'shape width height friction',
  ground: 'maxAngle stepHeight ray',
  run: 'speed airSpeed control airControl acceleration deceleration airAcceleration airDeceleration turnBrakes coast',
  fall: 'maxSpeed gravityScale drag',
  jump: 'enabled speed runBonus additive windUp coyoteTime buffer cut heldGravityScale airJumps airJumpSpeed',
  sprint: 'enabled factor grace',
  dash: 'enabled speed time recovery recoveryControl cooldown airDashes',
  wallJump: 'enabled slideSpeed speed push lockTime',
  climb: 'enabled speed jumpOff',
  drop: 'enabled latch',
  grapple:
    'enabled anySide rope hold chargeTime minSpeed speed gravity muzzle range minDistance minRise cooldown ' +
    'hookClearsCooldown drag pump pumpMaxSpeed climbSpeed minLength jumpShare',
  spring: 'speed',
  health: 'max safeTime respawnTime',
};

function covered(values: object, defaults: object | undefined, group: string): object {
  const always = ALWAYS_COVERED[group]?.split(' ') ?? [];
  const entries = Object.entries(values).flatMap(([key, value]) => {
    const usual = (defaults as Record<string, object> | undefined)?.[key];
    if (always.includes(key)) return [[key, value]];
    if (typeof value !== 'object' || value === null) return value === usual ? [] : [[key, value]];
    const inner = covered(value, usual, key);
    return Object.keys(inner).length > 0 ? [[key, inner]] : [];
  });
  return Object.fromEntries(entries);
}

/**
 * What a fingerprint covers of a profile. A newer figure counts only when it is off its default, which keeps the older
 * behaviour, so adding one leaves stored bakes and replays fresh.
 */
export function fingerprinted(profile: Profile, defaults: Profile = DEFAULT_PROFILE): object {
  return covered(profile, defaults, '');
}
