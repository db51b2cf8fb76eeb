import { BLOWS, type Box, EASINGS, type Level, type Point, type Thing } from '../../src/level/level.js';
import { changeProfile, type Profile } from '../../src/sim/profile/profile.js';
import { profileFault } from '../../src/sim/profile/validate-profile.js';
import { Random } from '../support/random.js';
import { randomProfile } from './profiles.js';

/** A random profile with many moves at once, each so weak that the bound keeps a border near by. */
export function mixedProfile(seed: number): Profile {
  const random = new Random(seed ^ 0x2545f491);
  const any = (least: number, most: number) => random.between(100 * least, 100 * most) / 100;
  const half = () => random.chance(0.5);
  const base = randomProfile(seed);
  const profile = changeProfile(base, {
    body: { shape: random.chance(0.3) ? 'capsule' : 'box' },
    jump: { speed: any(5, 12), additive: half(), ...(half() && { holdTime: any(0, 0.25) }) },
    dash: {
      enabled: half(),
      eightWay: true,
      speed: any(4, 25),
      time: any(0.05, 0.15),
      airDashes: random.between(0, 1),
    },
    wallJump: { enabled: random.chance(0.3) },
    ledgeGrab: { enabled: half() },
    crouch: { enabled: half() },
    glide: { enabled: random.chance(0.3), fallSpeed: any(2, 6) },
  });
  return profileFault(profile) ? base : profile;
}

/** An island under open sky, with several mechanics so close together that one move meets two or three. */
export function mixedLevel(seed: number): Level {
  const random = new Random(seed ^ 0x68e31da4);
  const any = (least: number, most: number) =>
    random.chance(0.5) ? random.between(Math.ceil(least), most) : random.between(20 * least, 20 * most) / 20;
  const place = (): Point => [any(2, 6), random.chance(0.5) ? 0 : any(0, 3)];
  const box = (): Box => [...place(), any(0.5, 3), random.pick([0.1, 0.5, 1, 2])];
  const moving = (thing: Thing & { box: Box }, chance: number): Thing => {
    const points: Point[] = [[thing.box[0], thing.box[1]], place(), place()];
    const timing = { loop: random.chance(0.5), pause: random.pick([0, 0.2]), ease: random.pick(EASINGS) };
    return random.chance(chance) ? { ...thing, path: { points, speed: random.pick([2, 5, 10]), ...timing } } : thing;
  };
  const ramp = (): Point[] => {
    const [x, y] = place();
    return [
      [x, y],
      [x + 2, y],
      [x + random.pick([0, 2]), y + any(0.5, 3)],
    ];
  };
  const makers: (() => Thing)[] = [
    () => moving({ kind: 'water', box: box(), stroke: any(2, 16), sink: any(0, 4) }, 0.1),
    () => moving({ kind: 'wind', box: box(), windSpeed: any(-20, 20), updraft: random.pick([0, 4, 16]) }, 0.1),
    () => moving({ kind: 'enemy', box: box(), stompable: true, bounce: random.pick([0, 8, 16]) }, 0.2),
    () => moving({ kind: 'conveyor', box: box(), belt: any(-15, 15) }, 0.2),
    () => moving({ kind: random.pick(['solid', 'oneWay'] as const), box: box() }, 0.5),
    () => ({ kind: 'conveyor', polygon: ramp(), belt: any(-15, 15) }),
    () => ({ kind: 'solid', polygon: ramp() }),
    () => ({ kind: 'solid', box: [...place(), 1, 1], pushable: true }),
    () => ({ kind: 'solid', box: box(), breaks: [random.pick(BLOWS)] }),
    () => ({ kind: 'solid', box: [any(2, 5), any(0.3, 2), any(1, 4), any(0.5, 4)] }),
    () => ({ kind: random.pick(['solid', 'oneWay'] as const), box: box(), crumble: { after: 0.1 } }),
    () => ({ kind: 'spring', box: [...place(), 1, 0.1], bounce: any(6, 20) }),
    () => ({ kind: random.pick(['hazard', 'ladder', 'oneWay', 'checkpoint'] as const), box: box() }),
  ];
  return {
    name: `mixed-${seed}`,
    grid: { x: -10, y: -4, cols: 30, rows: 20 },
    edges: { left: 'open', right: 'open', top: 'open', bottom: 'open' },
    start: [0.8, 0],
    killY: -4,
    things: [
      { kind: 'solid', box: [0, -1, any(2, 7), 1] },
      ...Array.from({ length: random.between(2, 5) }, () => random.pick(makers)()),
    ],
  };
}
