import { valueAt } from './figure-keys.js';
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

const COVERED = new Set(
  Object.entries(ALWAYS_COVERED).flatMap(([group, keys]) =>
    keys.split(' ').map((key) => (group ? `${group}.${key}` : key)),
  ),
);

/** The dotted keys of the figures that are newer than those, and off their defaults. */
export function laterFiguresOf(profile: Profile, defaults: Profile = DEFAULT_PROFILE): string[] {
  return Object.entries(profile)
    .flatMap(([key, value]) =>
      COVERED.has(key) || !value || typeof value !== 'object'
        ? key
        : Object.keys(value).map((name) => `${key}.${name}`),
    )
    .filter((key) => !COVERED.has(key) && valueAt(profile, key) !== valueAt(defaults, key));
}

/**
 * What a fingerprint covers of a profile. A newer figure counts only when it is off its default, which keeps the older
 * behaviour, so adding one leaves stored bakes and replays fresh.
 */
export function fingerprinted(profile: Profile, defaults: Profile = DEFAULT_PROFILE): object {
  const kept: Record<string, unknown> = {};
  for (const key of [...COVERED, ...laterFiguresOf(profile, defaults)]) {
    const [group = key, name] = key.split('.');
    kept[group] = name ? { ...(kept[group] as object), [name]: valueAt(profile, key) } : valueAt(profile, key);
  }
  return kept;
}
