import { readFileSync } from 'node:fs';
import { describe, expect, it } from 'vitest';
import { computeBound } from '../../src/bound/bound.js';
import { parseTextLevel } from '../../src/formats/text/text-level.js';
import type { Ability } from '../../src/level/level.js';
import { mirrorLevel } from '../../src/level/mirror.js';
import { PROFILES } from '../../src/sim/profile/built-in.js';
import { changeProfile, type Profile } from '../../src/sim/profile/profile.js';

interface Case {
  readonly level: string;
  readonly args: readonly string[];
  readonly verdict: 'reachable' | 'unreachable';
}

const read = (name: string) => readFileSync(new URL(`../cases/${name}`, import.meta.url), 'utf8');
const cases = JSON.parse(read('cases.json')) as Case[];

function profileOf(args: readonly string[]): Profile {
  let profile: Profile = PROFILES.basic;
  for (let i = 0; i < args.length; i += 2) {
    const value = args[i + 1] as string;
    if (args[i] === '--profile') profile = PROFILES[value as keyof typeof PROFILES];
    else if (args[i] === '--without') profile = changeProfile(profile, { without: value.split(',') as Ability[] });
    else {
      const [group, key, figure] = value.split(/[.=](?=[a-z])|=/) as [string, string, string];
      profile = changeProfile(profile, { [group]: { [key]: Number(figure) } });
    }
  }
  return profile;
}

describe.each([
  ['as drawn', false],
  ['mirrored', true],
])('the bound on the worked cases, %s', (_, isMirrored) => {
  it.each(cases)('agrees that $level $args is $verdict', ({ level: name, args, verdict }) => {
    const drawn = parseTextLevel(read(name));
    const level = isMirrored ? mirrorLevel(drawn) : drawn;
    const bound = computeBound(level, profileOf(args));
    const mayWin = level.things.some((thing, index) => thing.kind === 'goal' && bound.mayTouch(index));
    expect(mayWin).toBe(verdict === 'reachable');
  });
});
