// Seeded Tiled levels that need one or two mechanics or roles, each with its true config and one that lacks them.
import { Random } from '../../tests/support/random.js';

const [ROWS, FLOOR, TILE] = [22, 3, 16];
const TILE_IDS: Record<string, number> = { '#': 1, d: 2 };

interface Description {
  readonly profile?: object;
  readonly legend?: object;
  readonly rules?: readonly object[];
}

/** A map that is built from left to right. Heights are in tiles above its floor. */
class Site {
  readonly columns: string[][] = [];
  readonly objects: object[] = [];

  constructor(readonly random: Random) {}

  ground(width: number, height = 0): void {
    for (let i = 0; i < width; i++)
      this.columns.push(Array.from({ length: ROWS }, (_, up) => (up < FLOOR + height ? '#' : '.')));
  }

  /** Fills the last columns between two heights. */
  fill(width: number, from: number, to: number, tile = '#'): void {
    for (const column of this.columns.slice(-width)) column.fill(tile, FLOOR + from, FLOOR + to);
  }

  /** An object that begins so many columns back from the end. Gives its id. */
  put(type: string, back: number, up: number, [width, height] = [1, 1], more = {}): number {
    const [x, y] = [TILE * (this.columns.length - back), TILE * (ROWS - FLOOR - up - height)];
    return this.objects.push({
      id: this.objects.length + 1,
      type,
      x,
      y,
      width: TILE * width,
      height: TILE * height,
      ...more,
    });
  }

  wall(least: number, most = least): number {
    const height = this.random.between(least, most);
    this.ground(this.random.between(2, 4), height);
    return height;
  }

  gap(least: number, most: number): void {
    this.ground(this.random.between(least, most), -FLOOR);
  }

  /** A name that tells what a thing is, or as often one that does not. */
  name(telling: string, blank: string): string {
    return this.random.chance(0.5) ? telling : blank;
  }
}

/** Each builds an obstacle, and gives the cause that `explain` should name, what it takes, and what stays known. */
type Obstacle = (site: Site) => { cause: RegExp; needs: Description; known?: Description };

const role = (type: string, is: string, meaning: object) => ({
  cause: new RegExp(`"${type}".* is ${is}`),
  needs: { rules: [{ class: type, ...meaning }] },
});

const OBSTACLES: Record<string, Obstacle> = {
  ledgeGrab(site) {
    site.wall(4);
    return { cause: /^ledgeGrab$/, needs: { profile: { 'ledgeGrab.enabled': true, 'ledgeGrab.reach': 1.1 } } };
  },
  crouch(site) {
    const length = site.random.between(2, 6);
    site.ground(length);
    site.fill(length, 1, ROWS);
    return {
      cause: /^crouch$/,
      needs: { profile: { 'crouch.enabled': true } },
      known: { profile: { 'body.height': 1.7 } },
    };
  },
  airJump(site) {
    if (site.random.chance(0.5)) site.wall(5, 6);
    else site.gap(9, 10);
    return { cause: /^airJump$/, needs: { profile: { 'jump.airJumps': 1 } } };
  },
  wallJump(site) {
    site.wall(9, 13);
    return { cause: /^wallJump$/, needs: { profile: { 'wallJump.enabled': true } } };
  },
  dash(site) {
    site.gap(8, 9);
    return { cause: /^dash$/, needs: { profile: { 'dash.enabled': true, 'dash.speed': 20 } } };
  },
  eightWay(site) {
    site.wall(6, 7);
    return {
      cause: /^eightWay$/,
      needs: { profile: { 'dash.eightWay': true } },
      known: { profile: { 'dash.enabled': true } },
    };
  },
  glide(site) {
    site.gap(12, 13);
    return { cause: /^glide$/, needs: { profile: { 'glide.enabled': true } } };
  },
  climbThrough(site) {
    const height = site.random.between(7, 11);
    site.ground(5);
    site.fill(5, height - 1, height);
    site.put('Ladder', 2, 0, [1, height - 1]);
    site.ground(2, height);
    return { cause: /^climbThrough$/, needs: { legend: { climbThrough: 1 } } };
  },
  ladder(site) {
    const [type, height] = [site.name('Chain', 'Obj7'), site.random.between(7, 11)];
    site.put(type, 1, 0, [1, height]);
    site.wall(height);
    return role(type, 'a ladder', { role: 'ladder' });
  },
  spring(site) {
    const type = site.name('Mushroom', 'Gadget');
    site.put(type, 2, 0, [1, 0.5]);
    site.wall(7);
    return role(type, 'a spring', { role: 'spring' });
  },
  oneWay(site) {
    const type = site.name('Cloud', 'Prop');
    site.gap(4, 5);
    site.put(type, 0, site.random.between(-1, 0), [2, 0.5]);
    site.gap(6, 6);
    return role(type, 'a one-way', { role: 'oneWay' });
  },
  key(site) {
    const type = site.name('Keycard', 'Widget');
    site.put(type, 3, site.random.between(0, 2));
    site.ground(1);
    site.fill(1, 2, ROWS);
    site.put('Door', 1, 0, [1, 2]);
    return role(type, 'a key', { role: 'key' });
  },
  teleporter(site) {
    const type = site.name('Pipe', 'Zone');
    site.put(type, 2, 0, [1, 1], { properties: [{ name: 'target', type: 'object', value: site.objects.length + 2 }] });
    site.wall(ROWS - FLOOR);
    site.put('Marker', -1, 0);
    return role(type, 'a teleporter', { role: 'teleporter', to: 'target' });
  },
  dig(site) {
    const length = site.random.between(1, 3);
    site.ground(length);
    site.fill(length, 0, ROWS);
    site.fill(length, 0, 2, 'd');
    const needs = { profile: { 'attack.enabled': true }, rules: [{ tile: 1, role: 'solid', breaks: ['attack'] }] };
    return { cause: /Ground.* is broken by an attack/, needs };
  },
  crate(site) {
    const type = site.name('Crate', 'Junk');
    site.ground(6);
    site.put(type, 6, 0, [1, 2]);
    site.wall(5);
    return role(type, 'a crate', { role: 'solid', pushable: true });
  },
  water(site) {
    const type = site.name('Pool', 'Area');
    const before = site.columns.length;
    site.gap(12, 16);
    site.put(type, site.columns.length - before, -FLOOR, [site.columns.length - before, FLOOR]);
    return role(type, 'water', { role: 'water' });
  },
  updraft(site) {
    const [type, height] = [site.name('Fan', 'Region'), site.random.between(8, 12)];
    site.put(type, 2, 0, [2, height + 1]);
    site.wall(height);
    return role(type, 'an updraft', { role: 'wind', updraft: 8 });
  },
  lift(site) {
    const [type, height] = [site.name('Lift', 'Thing'), site.random.between(8, 12)];
    site.put(type, 1, 0, [1, height]);
    site.wall(height);
    return role(type, 'a moving platform', { role: 'oneWay', size: [1, 0.5], move: { rail: true, speed: 4 } });
  },
};

/** A jump of Godot's that clears 3 only there. Nothing else is built for so short a jump, so it comes alone. */
const godot: Obstacle = (site) => {
  site.wall(3);
  const known = { profile: { gravity: 61.25, 'jump.speed': 18.75 } };
  return { cause: /^fullFirstTick$/, needs: { profile: { engine: 'godot' } }, known };
};

const RULES = [
  ...[
    ['Start', 'start'],
    ['Goal', 'goal'],
    ['Coin', 'collectible'],
    ['Ladder', 'ladder'],
    ['Door', 'door'],
  ].map(([type, role]) => ({ class: type, role })),
  { layer: 'Ground', role: 'solid' },
];

function configOf(parts: readonly (Description | undefined)[]): string {
  const rules = [...parts.flatMap((part) => part?.rules ?? []), ...RULES];
  const merged = (key: 'profile' | 'legend') => Object.assign({}, ...parts.map((part) => part?.[key]));
  return JSON.stringify({ profile: merged('profile'), legend: { edges: { top: 'wall' }, ...merged('legend'), rules } });
}

function mapOf({ columns, objects }: Site): string {
  const [width, height] = [columns.length, ROWS];
  const data = Array.from(
    { length: width * height },
    (_, at) => TILE_IDS[columns[at % width]?.[ROWS - 1 - Math.floor(at / width)] ?? ''] ?? 0,
  );
  const size = { tilewidth: TILE, tileheight: TILE };
  return JSON.stringify({
    ...{ type: 'map', orientation: 'orthogonal', width, height, ...size },
    tilesets: [{ firstgid: 1, name: 'earth', tilecount: 2, columns: 2, ...size }],
    layers: [
      { type: 'tilelayer', name: 'Ground', width, height, data },
      { type: 'objectgroup', name: 'Things', objects },
    ],
  });
}

export function hiddenCauses(seed: number) {
  const random = new Random(seed);
  const site = new Site(random);
  const all = Object.entries(OBSTACLES);
  const picked = new Map([random.pick(all), ...(random.chance(0.4) ? [random.pick(all)] : [])]);
  const chosen = random.chance(0.06) ? new Map([['godot', godot]]) : picked;
  /** Easy ground, with a coin and perhaps an object that means nothing. */
  const stroll = () => {
    site.ground(random.between(4, 6));
    site.put('Coin', 2, random.between(0, 2));
    if (random.chance(0.5)) site.put(random.pick(['Bush', 'Torch', 'Trigger']), 4, random.between(0, 3));
    if (random.chance(0.5)) site.gap(2, 3);
    else site.wall(1, 2);
    site.ground(random.between(6, 8));
  };
  site.ground(2);
  site.put('Start', 1, 0);
  stroll();
  const built = [...chosen.values()].map((build) => {
    const obstacle = build(site);
    stroll();
    return obstacle;
  });
  site.put('Goal', 2, 0);
  const known = built.map((obstacle) => obstacle.known);
  return {
    names: [...chosen.keys()],
    causes: built.map(({ cause }) => cause),
    map: mapOf(site),
    truth: configOf([...known, ...built.map(({ needs }) => needs)]),
    lacking: configOf(known),
    /** For each cause, the config that lacks only that one. */
    lackingEach: built.map((one) =>
      configOf([...known, ...built.map((other) => (other === one ? undefined : other.needs))]),
    ),
  };
}
