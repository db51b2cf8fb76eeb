import { BLOWS, type Box, EASINGS, type Level, type Point, type Thing } from '../../src/level/level.js';
import { changeProfile, type Profile } from '../../src/sim/profile/profile.js';
import { profileFault } from '../../src/sim/profile/validate-profile.js';
import { Random } from '../support/random.js';
import { randomProfile, TEST_PROFILES } from './profiles.js';

/** A test profile or a random one, often with a tiny or a huge body, a great speed or a rope. */
export function edgeProfile(seed: number): Profile {
  const random = new Random(seed ^ 0x3c6ef372);
  const base = random.chance(0.4) ? random.pick(Object.values(TEST_PROFILES)) : randomProfile(seed);
  const sizes = random.pick([[0.1, 0.15, 0.3], [0.1, 0.8, 2.5], [1.5, 2.5], [], []]);
  const profile = changeProfile(base, {
    ...(sizes.length > 0 && { body: { width: random.pick(sizes), height: random.pick(sizes) } }),
    ...(random.chance(0.2) && { run: { speed: random.pick([0.35, 0.9, 1.5, 3.5]) / base.tick } }),
    ...(random.chance(0.1) && { gravity: 0.1 / base.tick ** 2, jump: { speed: random.pick([1.2, 2.5]) / base.tick } }),
    ...(random.chance(0.15) && { grapple: { enabled: true, chargeTime: 0, cooldown: 0.1 }, without: [] }),
  });
  return profileFault(profile) ? base : profile;
}

/** A small room of thin walls, some in tiles, with what tries the bound hardest in and round it. */
export function edgeLevel(seed: number): Level {
  const random = new Random(seed ^ 0x1b873593);
  const any = (least: number, most: number) =>
    random.chance(0.5) ? random.between(least, most) : random.between(20 * least, 20 * most) / 20;
  const thin = () => random.pick([0.01, 0.05, 0.1, 0.3, 1]);
  const [width, height] = [random.between(6, 12), random.between(4, 9)];
  const inside = (): Point => [any(3, width - 1), random.chance(0.4) ? 0 : any(0, height - 1)];
  const anywhere = (): Point => (random.chance(0.6) ? inside() : [any(-4, width + 4), any(-3, height + 3)]);
  const tiled = ([x, y, across, up]: Box): Thing[] => {
    const isWide = across > up;
    const count = random.chance(0.5) ? Math.ceil(isWide ? across : up) : 1;
    const [w, h] = isWide ? [across / count, up] : [across, up / count];
    return Array.from({ length: count }, (_, i) => ({
      kind: 'solid',
      box: isWide ? [x + i * w, y, w, h] : [x, y + i * h, w, h],
    }));
  };
  const mover = (): Thing => {
    const from = random.chance(0.6) ? inside() : anywhere();
    const to = random.pick<Point>([[from[0], height], [from[0], -1], [width, from[1]], [-2, from[1]], anywhere()]);
    return {
      kind: random.pick(['solid', 'solid', 'solid', 'oneWay', 'spring', 'hazard', 'ladder'] as const),
      box: [...from, random.pick([0.1, 1, 3]), random.pick([0.1, 1, 3])],
      path: { points: [to, from], speed: random.pick([2, 8, 20, 35, 59, 120]) },
      ...(random.chance(0.1) && { spin: random.pick([-400, 90]) }),
    };
  };
  /** A floor and a hazard that an arrival at a place is just in. */
  const landing = ([x, y]: Point): Thing[] => [
    { kind: 'solid', box: [x - 3, y - random.pick([1, 1, 1.45]), 6, 1] },
    {
      kind: 'hazard',
      box: [
        x - random.pick([0.5, 0, -0.3, 3]),
        y - 0.5,
        random.pick([1, 6]),
        0.5 + random.pick([0.03, 0.05, 0.2, 0.5]),
      ],
      ...(random.chance(0.2) && { damage: 1 }),
    },
  ];
  const makers: (() => Thing[])[] = [
    () => [mover()],
    () => [mover(), mover()],
    () => [
      {
        kind: 'water',
        box: [...inside(), any(1, 6), random.pick([0.1, 1, 3])],
        stroke: random.pick([1, 6, 30]),
        sink: random.pick([0, 2]),
      },
    ],
    () => [
      {
        kind: 'wind',
        box: [...anywhere(), any(1, 6), any(1, 4)],
        windSpeed: random.pick([-30, 0, 4, 30]),
        updraft: random.pick([0, 0, 3, 30]),
      },
    ],
    () =>
      Array.from(
        { length: random.between(1, 3) },
        (): Thing => ({ kind: 'solid', box: [...inside(), random.pick([0.3, 1, 2]), any(1, 2)], pushable: true }),
      ),
    () => {
      const traits = {
        breaks: [random.pick(BLOWS), 'bump' as const].slice(0, random.between(1, 2)),
        ...(random.chance(0.3) && { lock: 'a' }),
      };
      const box = random.pick<Box>([
        [...inside(), thin(), any(1, 6)],
        [0, any(1, 3), width, thin()],
      ]);
      const prize: Box = [box[0], box[1] + random.pick([0, 0.2]), 1, thin()];
      return [
        ...tiled(box).map((tile) => ({ ...tile, ...traits })),
        { kind: 'key', lock: 'a', box: [...inside(), 1, 1], struck: random.chance(0.5) },
        { kind: 'collectible', box: prize, struck: true, ...(random.chance(0.2) && { path: mover().path }) },
      ];
    },
    () => [
      {
        kind: 'enemy',
        box: [...inside(), any(1, 4), 1],
        stompable: true,
        bounce: random.pick([0, 8, 25]),
        ...(random.chance(0.3) && { path: mover().path }),
      },
    ],
    () => {
      const thing = mover();
      const timing = {
        loop: random.chance(0.5),
        pause: random.pick([0, 0.05, 1]),
        ease: random.pick([undefined, ...EASINGS]),
      };
      const points = [...(thing.path?.points ?? []), anywhere()];
      return [{ ...thing, path: { points, speed: random.pick([2, 8, 20, 40]), ...timing } }];
    },
    () => [
      { ...mover(), toggledBy: ['a'], on: random.chance(0.8) },
      { kind: 'switch', box: [...inside(), 1, 1], signals: ['a'], once: random.chance(0.8) },
    ],
    () => {
      const to: Point = [width + any(8, 10), any(0, 4)];
      return [{ kind: 'teleporter', box: [...inside(), 1, thin()], to, forced: random.chance(0.7) }, ...landing(to)];
    },
    () => {
      const [x, y] = [any(3, width + 3), any(-2, height)];
      return [{ kind: 'checkpoint', box: [x - 0.5, y, 1, any(1, 5)] }, ...(random.chance(0.5) ? landing([x, y]) : [])];
    },
    () => [
      { kind: 'checkpoint', box: [any(3, width + 3), any(-3, -2), any(1, 3), 4] },
      { kind: 'hazard', box: [...inside(), 1, thin()] },
    ],
    () => [{ kind: 'hookPoint', box: [...inside(), 1, 1] }],
    () => [
      { kind: 'pickup', box: [...inside(), 1, 1], grants: random.pick(['ledgeGrab', 'crouch', 'glide'] as const) },
    ],
    () => tiled([...inside(), thin(), any(1, 6)]),
    () => tiled([...inside(), any(1, 6), thin()]),
    () => [{ kind: random.pick(['oneWay', 'solid'] as const), box: [...inside(), 2, thin()], crumble: { after: 0.1 } }],
    () => {
      const [x, y] = inside();
      const peak: Point = [x + any(0, 3), y + any(1, 3)];
      return [{ kind: 'solid', polygon: [[x, y], [x + 3, y], peak] }];
    },
    () => [{ kind: 'spring', box: [...inside(), 1, thin()], bounce: random.pick([10, 40, 100]) }],
    () => {
      const [x, y] = inside();
      const ramp: Point[] = [
        [x, y],
        [x + 4, y],
        [x + 4, y + any(1, 3)],
      ];
      const { box, path } = mover();
      const shape = random.pick([{ box: [x, y - 0.5, 4, 0.5] as Box }, { polygon: ramp }, { box: box as Box, path }]);
      return [{ kind: 'conveyor', ...shape, belt: random.pick([-30, -8, -2, 3, 12, 30]) }];
    },
    () => (random.chance(0.3) ? landing([1.5, 0]).slice(1) : []),
  ];
  const [floor, side] = [thin(), thin()];
  return {
    name: `edge-${seed}`,
    grid: { x: -10, y: -6, cols: width + 30, rows: height + 14 },
    edges: { left: 'open', right: 'open', top: 'open', bottom: 'open' },
    start: [1.5, 0],
    killY: -7,
    things: [
      ...tiled([-1, -floor, width + 2, floor]),
      ...tiled([-side, 0, side, height]),
      ...(random.chance(0.85) ? tiled([width, 0, thin(), height]) : []),
      ...(random.chance(0.85) ? tiled([-1, height, width + 2, thin()]) : []),
      ...Array.from({ length: random.between(1, 4) }, () => random.pick(makers)()).flat(),
    ],
  };
}
