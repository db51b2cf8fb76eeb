import { describe, expect, it } from 'vitest';
import { z } from 'zod';
import { profileSchema } from '../../src/formats/profile/profile-schema.js';
import { PROFILES } from '../../src/sim/profile/built-in.js';

describe('the profile schema', () => {
  it('is current (after changing a figure: npx vitest run tests/profile/schema -u)', async () => {
    const text = `${JSON.stringify(profileSchema(), null, 2)}\n`;
    await expect(text).toMatchFileSnapshot('../../schemas/profile.schema.json');
  });

  const validator = z.fromJSONSchema(profileSchema());

  it.each(Object.values(PROFILES))('accepts $name written out in full', (profile) => {
    expect(validator.safeParse(profile).error).toBeUndefined();
  });

  it('accepts pixels, which lie far outside the ranges in tiles', () => {
    const profile = { tileSize: [40, 32], gravity: 20_000, jump: { height: 135 } };
    expect(validator.safeParse(profile).error).toBeUndefined();
  });

  it.each([{ gravty: 30 }, { gravity: -30 }, { jump: { cut: 2 } }, { without: ['fly'] }])('refuses %j', (profile) => {
    expect(validator.safeParse(profile).success).toBe(false);
  });
});
