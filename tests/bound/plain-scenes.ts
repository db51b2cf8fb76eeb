import type { Level, Thing } from '../../src/level/level.js';
import { PROFILES } from '../../src/sim/profile/built-in.js';
import { changeProfile, type Profile } from '../../src/sim/profile/profile.js';
import { profileFault } from '../../src/sim/profile/validate-profile.js';
import { Random } from '../support/random.js';
import { randomLevel } from '../support/random-level.js';
import { edgeLevel } from './edge-levels.js';

/** `basic` or `runner`, often with other values for the figures that the fine pass follows. */
export function plainProfile(seed: number): Profile {
  const random = new Random(seed ^ 0x2545f491);
  const base = random.pick([PROFILES.basic, PROFILES.basic, PROFILES.runner]);
  if (random.chance(0.3)) return base;
  const any = (least: number, most: number) => Math.round((least + random.next() * (most - least)) * 100) / 100;
  const some = <Figures extends object>(figures: Figures) =>
    Object.fromEntries(Object.entries(figures).filter(() => random.chance(0.25))) as Partial<Figures>;
  const profile = changeProfile(base, {
    ...some({ tick: 1 / random.pick([20, 30, 50]), gravity: any(25, 120), drag: any(0, 3) }),
    solver: some({ velocityIterations: 1, positionIterations: 1 }),
    body: some({ width: random.pick([0.1, 0.3, 1, 1.5]), height: random.pick([0.1, 0.3, 1, 2]) }),
    ground: some({ maxAngle: any(0, 75), stepHeight: any(0, 1.2) }),
    run: some({
      ...{ speed: any(2, 25), airSpeed: any(0, 12), control: any(0.03, 1), airControl: any(0, 0.5) },
      ...{ acceleration: any(5, 60), deceleration: any(0, 90), airAcceleration: any(0, 40) },
      ...{ airDeceleration: any(0, 40), drag: any(0, 6), airDrag: any(0, 6), coast: true, turnBrakes: false },
    }),
    fall: some({ maxSpeed: any(3, 20), gravityScale: any(0.5, 3), drag: any(0, 3) }),
    jump: some({
      ...{ speed: any(6, 22), coyoteTime: any(0, 0.1), buffer: any(0, 0.2), cut: any(0, 1) },
      ...{ heldGravityScale: any(0.5, 1.5), fullFirstTick: true },
    }),
    sprint: some({ enabled: true }),
    climb: some({ speed: any(1, 15), jumpOff: false }),
    drop: some({ enabled: false, latch: true }),
    health: some({ max: 4 }),
  });
  return profileFault(profile) ? base : profile;
}

function isStill({ kind, box, path, spin, pushable }: Thing): boolean {
  const isLeftOut = ['water', 'wind', 'conveyor', 'teleporter', 'hookPoint', 'pickup'].includes(kind);
  return box !== undefined && !path && !spin && !pushable && !isLeftOut;
}

/** A level of still boxes, with more strewn near the start: some flush with others, and some a hair off. */
export function plainLevel(seed: number): Level {
  const random = new Random(seed ^ 0x68e31da4);
  const level = random.chance(0.5) ? edgeLevel(seed) : randomLevel(seed, { cols: 14, rows: 10, everyKind: true });
  const hair = () => random.pick([0, 0, 0, 0, 0.004, 0.01, 0.018, 0.1, 0.25, random.next()]);
  const size = () => random.pick([0.05, 0.5, 1, 1, 1, 2, 3]);
  const strewn = Array.from(
    { length: random.between(0, 14) },
    (): Thing => ({
      kind: random.pick(['solid', 'solid', 'solid', 'solid', 'oneWay', 'ladder', 'hazard', 'collectible'] as const),
      box: [random.between(3, 8) + hair(), random.between(0, 5) + hair(), size(), size()],
    }),
  );
  return { ...level, things: [...level.things.filter(isStill), ...strewn] };
}
