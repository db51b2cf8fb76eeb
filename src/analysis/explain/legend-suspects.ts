import type { Part } from '../../formats/draft/draft.js';
import type { Role } from '../../formats/legend/legend.js';
import type { WrittenMeaning } from '../../formats/legend/legend-schema.js';
import { wordsOf } from '../../formats/scene/vocabulary.js';
import { listed } from '../../formats/wording.js';
import type { Ability, Level, Point, ThingKind } from '../../level/level.js';
import { hasAbility, type Profile } from '../../sim/profile/profile.js';
import { capital } from '../words.js';
import { type Change, inSizes, type Suspect } from './change.js';
import { granting } from './player-suspects.js';

/** What a part of a map may really be. */
interface Row {
  /** What it is then, after "is". */
  readonly is: string;
  readonly cost: number;
  /** Words of a name that speak for it. */
  readonly words: string;
  /** Its sizes from the least, each with the words that tell it from the others. */
  sizes(part: Part, profile: Profile): readonly (readonly [WrittenMeaning, detail?: string])[];
  readonly needs?: Ability;
  /** How near the player must get for it to matter, where that is not a touch. */
  readonly near?: number;
}

const plain = (meaning: WrittenMeaning) => () => [[meaning]] as const;
/** The share of a role's cost that a name which speaks for it takes off, and the cost of one that speaks for another. */
const TELLING_NAME = 0.9;
const CONTRARY_NAME = 0.6;
/** Taken off water and wind for an object that is a region. */
const REGION = 0.75;
/** Added for changing what most of a level's ground is made of, and for overruling a legend's own rule for a map. */
const COMMON = 3;
const OVERRULED = 0.3;
/** Added where a part that was left out is of use only with an ability that the player is not said to have. */
const NEW_ABILITY = 1.8;
/** Added for tiles that were left out, unless their name tells: once for many kinds of tile, and once for such a name. */
const SCENERY = { cost: 1.5, kinds: 4, words: 'back background bg front foreground fg decor decoration parallax sky' };
/** Added for taking more pieces than this in a level for crates or lifts, unless their name tells. */
const CROWD = { cost: 2, pieces: 10 };
const TOUCH = 1.5;
const LIFT_SPEED = 3;

const lifts = (role: Role) => (part: Part) => [
  ...(part.unit === 'object' && !part.isPoint
    ? [
        [{ role, size: [1, 0.5], move: { rail: true, speed: LIFT_SPEED } }, 'along its rectangle'] as [
          WrittenMeaning,
          string,
        ],
      ]
    : []),
  ...(part.links ?? []).map(
    (through) => [{ role, move: { through, speed: LIFT_SPEED } }, `by its "${through}"`] as const,
  ),
];

function shuttling(way: string, [across, up]: Point): Row {
  const size = (tiles: number) => {
    const through: [number, number][] = [[across * tiles, up * tiles]];
    return [{ role: 'solid', move: { through, speed: LIFT_SPEED } }, `${tiles} tiles`] as const;
  };
  return {
    is: `a platform that moves ${way}`,
    cost: 3.8,
    words: 'lift elevator moving mover ferry raft',
    sizes: () => [4, 8, 16].map(size),
  };
}

const SHUTTLES = [shuttling('right', [1, 0]), shuttling('up', [0, 1]), shuttling('left', [-1, 0])];

const WATER: Row = {
  is: 'water to swim in',
  cost: 2,
  words: 'water liquid pool lake sea river swim',
  sizes: plain({ role: 'water' }),
};
const CRATE: Row = {
  is: 'a crate to push',
  cost: 2,
  words: 'crate box barrel chest pushable',
  sizes: plain({ role: 'solid', pushable: true }),
};

/** For a part that was left out, by the kind that it would be. Null where that opens no way, or cannot be guessed. */
const UNREAD_ROWS: Record<ThingKind, readonly Row[] | null> = {
  ...{
    hazard: null,
    goal: null,
    collectible: null,
    checkpoint: null,
    door: null,
    switch: null,
    pickup: null,
    conveyor: null,
  },
  solid: [
    {
      is: 'solid',
      cost: 1.7,
      words: 'block box bridge step stone rock platform ground wall pipe',
      sizes: plain({ role: 'solid' }),
    },
    CRATE,
  ],
  oneWay: [
    {
      is: 'a one-way ledge',
      cost: 1.6,
      words: 'platform ledge cloud bridge plank branch shelf',
      sizes: plain({ role: 'oneWay' }),
    },
    {
      is: 'a moving platform',
      cost: 1.95,
      words: 'lift elevator moving mover ferry raft rail track',
      sizes: lifts('oneWay'),
    },
  ],
  ladder: [
    {
      is: 'a ladder',
      cost: 1.8,
      words: 'ladder rope chain vine ivy pole net stair',
      sizes: plain({ role: 'ladder' }),
      needs: 'climb',
    },
  ],
  spring: [
    {
      ...{ is: 'a spring', cost: 1.9, words: 'spring bounce bouncy pad mushroom jumper launcher trampoline' },
      sizes: (_, { jump }) => [
        [{ role: 'spring' }],
        ...[2, 2.5]
          .map((times) => Math.round(times * jump.speed))
          .map((bounce) => [{ role: 'spring', bounce }, `${bounce} tiles/s`] as const),
      ],
    },
  ],
  enemy: [
    {
      ...{ is: 'an enemy to bounce on', cost: 2.4, words: 'enemy monster slime bat bird goomba crab' },
      sizes: (_, { jump }) => [[{ role: 'enemy', bounce: Math.round(1.2 * jump.speed) }]],
    },
  ],
  water: [WATER],
  wind: [
    {
      ...{ is: 'an updraft', cost: 2.2, words: 'wind fan air draft updraft vent steam geyser' },
      sizes: () => [6, 14].map((updraft) => [{ role: 'wind', updraft }, `${updraft} tiles/s`] as const),
    },
    ...(['right', 'left'] as const).map(
      (way): Row => ({
        ...{ is: `wind to the ${way}`, cost: 2.5, words: 'wind fan gust breeze' },
        sizes: () =>
          [4, 10].map(
            (speed) => [{ role: 'wind', windSpeed: way === 'right' ? speed : -speed }, `${speed} tiles/s`] as const,
          ),
      }),
    ),
  ],
  key: [{ is: 'a key', cost: 1.2, words: 'key keycard card lever button', sizes: plain({ role: 'key' }) }],
  teleporter: [
    {
      ...{ is: 'a teleporter', cost: 1.2, words: 'door pipe warp portal gate' },
      sizes: ({ links = [] }) => links.map((to) => [{ role: 'teleporter', to }, `to its "${to}"`] as const),
    },
  ],
  hookPoint: [
    {
      is: 'a hook point',
      cost: 2.2,
      words: 'hook ring anchor grapple peg',
      sizes: plain({ role: 'hookPoint' }),
      needs: 'grapple',
      near: 15,
    },
  ],
};

const LEDGE: Row = {
  is: 'a one-way ledge',
  cost: 2.1,
  words: 'platform ledge cloud bridge plank',
  sizes: plain({ role: 'oneWay' }),
};

/** For a part that was read as solid. */
const SOLID_ROWS: readonly Row[] = [
  LEDGE,
  { is: 'a moving platform', cost: 1.95, words: 'lift elevator moving mover ferry raft', sizes: lifts('solid') },
  ...SHUTTLES,
  {
    is: 'broken by an attack',
    cost: 1.7,
    words: 'dirt earth sand breakable destructible cracked dig',
    sizes: plain({ role: 'solid', breaks: ['attack'] }),
    needs: 'attack',
  },
  { is: 'broken from below', cost: 1.8, words: 'brick breakable', sizes: plain({ role: 'solid', breaks: ['bump'] }) },
  {
    is: 'broken by a dash',
    cost: 1.9,
    words: 'cracked dash',
    sizes: (_, profile) => (hasAbility(profile, 'dash') ? [[{ role: 'solid', breaks: ['dash'] }]] : []),
  },
  CRATE,
  { is: 'no obstacle', cost: 2.8, words: 'fake secret decor door gate curtain', sizes: plain({ role: 'empty' }) },
];

const HAZARD_ROWS: readonly Row[] = [
  { ...WATER, cost: 3 },
  {
    is: 'an enemy that a stomp kills',
    cost: 2.6,
    words: 'enemy monster slime goomba',
    sizes: (_, { jump }) => [[{ role: 'enemy', stompable: true, bounce: Math.round(jump.speed) }]],
  },
  { is: 'harmless', cost: 3.2, words: '', sizes: plain({ role: 'empty' }) },
  {
    is: 'only a hurt, and no death',
    cost: 2.8,
    words: 'damage hurt',
    sizes: (_, { health }) => [[{ role: 'hazard', damage: health.max / 4 }]],
  },
];

export const isOnly = ({ meaning }: Part, role: Role) =>
  meaning?.roles.join() === role && !meaning.move && !meaning.patrol;

const isLeftOut = (part: Part) => !part.meaning || isOnly(part, 'empty');

/** The character that a text level is filled with. Any other may be something: "-" is air here and a ledge there. */
function airOf(parts: readonly Part[]): Part | undefined {
  return parts.filter((part) => typeof part.when === 'string' && isLeftOut(part)).sort((a, b) => b.count - a.count)[0];
}

function rowsFor(part: Part): readonly Row[] {
  if (isOnly(part, 'solid')) return SOLID_ROWS;
  if (isOnly(part, 'hazard')) return HAZARD_ROWS;
  if (!isLeftOut(part) || part.when === '.' || part.when === ' ') return [];
  return Object.values(UNREAD_ROWS).flatMap((rows) => rows ?? []);
}

function isToldBy({ name }: Part, { words }: Pick<Row, 'words'>): boolean {
  return wordsOf(name).some((word) => words.split(' ').some((known) => word === known || word === `${known}s`));
}

/**
 * A change to a part's tiles is narrowed to the fewest that will do, by halves, and the rarest first. The rare ones are
 * also a suspect of their own, since a change to most of the ground would hide any second cause.
 */
function byTiles(suspect: Suspect, part: Part, costOf: (cells: number) => number): Suspect[] {
  const { tiles, when } = part;
  if (!tiles || tiles.size < 2 || typeof when === 'string') return [suspect];
  const all = [...tiles].sort((a, b) => a[1] - b[1]).map(([id]) => id);
  const costOfTiles = (ids: readonly number[]) => costOf(ids.reduce((sum, id) => sum + (tiles.get(id) ?? 0), 0));
  const only = (whole: Change, ids: readonly number[]): Change => ({
    ...whole,
    summary: whole.summary.replace(/^Tiles/, `Tile${ids.length > 1 ? 's' : ''} ${listed(ids.map(String), 4)}`),
    cost: whole.cost - costOf(part.count) + costOfTiles(ids),
    role: whole.role && { ...whole.role, when: { ...when, tile: ids } },
  });
  const among = (most: readonly number[]): Suspect => ({
    ...suspect,
    cost: suspect.cost - costOf(part.count) + costOfTiles(most),
    most: only(suspect.most, most),
    async least(isEnough) {
      const whole = await suspect.least((change) => isEnough(only(change, most)));
      let ids = most;
      while (ids.length > 1) {
        let enough: readonly number[] | undefined;
        for (const half of [ids.slice(0, ids.length >> 1), ids.slice(ids.length >> 1)])
          enough ??= (await isEnough(only(whole, half))) ? half : undefined;
        if (!enough) break;
        ids = enough;
      }
      return only(whole, ids);
    },
  });
  const rare = all.filter((_, at) => costOfTiles(all.slice(0, at + 1)) === 0);
  return rare.length > 0 && rare.length < all.length ? [among(rare), among(all)] : [among(all)];
}

/** What the levels tell of a part: the cells of all their ground, whether it lies like ledges, and how many they are. */
interface Setting {
  readonly ground: number;
  readonly isLedge: boolean;
  readonly levels: number;
}

function suspectsOf(part: Part, profile: Profile, { ground, isLedge, levels }: Setting): Suspect[] {
  const rows = rowsFor(part);
  const isUnread = isLeftOut(part);
  const isCommon = (cells: number) => isOnly(part, 'solid') && !isLedge && cells > ground / 2;
  const costOf = (cells: number) => (isCommon(cells) ? COMMON : 0);
  const isTold = rows.some((row) => isToldBy(part, row));
  const overruled = part.isGiven && typeof part.when !== 'string' ? OVERRULED : 0;
  const signs = [(part.tiles?.size ?? 0) > SCENERY.kinds, isToldBy(part, SCENERY)];
  const scenery = isUnread ? SCENERY.cost * signs.filter(Boolean).length : 0;
  const { traits, shape, size } = part.meaning ?? {};
  return rows.flatMap((row) => {
    // Each of these would take every tile of a layer for one thing.
    const isPiece = SHUTTLES.includes(row) || row === CRATE;
    if (isPiece && (isCommon(part.count) || (part.tiles?.size ?? 0) > 0)) return [];
    const crowd = isPiece && part.count > CROWD.pieces * levels ? CROWD.cost : 0;
    const byName =
      isToldBy(part, row) || (isLedge && row === LEDGE)
        ? -row.cost * (isUnread ? TELLING_NAME : TELLING_NAME / 2)
        : scenery + crowd + (isTold ? CONTRARY_NAME : 0);
    const granted = row.needs && granting(profile, row.needs);
    const extra = Object.keys(granted?.figures ?? {}).length > 0 && isUnread ? NEW_ABILITY : 0;
    const [first, ...rest] = row.sizes(part, profile).map(([means, detail], step): Change => {
      const byShape =
        part.unit === 'object' && part.isRegion && (means.role === 'water' || means.role === 'wind') && byName >= 0
          ? -REGION
          : 0;
      const extent = means.size ? {} : (shape ?? (size || part.isPoint ? { size: size ?? [1, 1] } : {}));
      const meaning = { ...(means.role === part.meaning?.roles[0] && traits), ...extent, ...means } as WrittenMeaning;
      const isMany = /^(tiles|unnamed|values)/.test(part.subject);
      return {
        ...granted,
        cause: `${part.subject} is ${row.is}`,
        summary: `${capital(part.subject)}${isMany ? ': each' : ''} is ${row.is}${detail ? ` (${detail})` : ''}`,
        cost: row.cost + byName + byShape + extra + overruled + costOf(part.count) + 0.1 * step,
        role: { when: part.when, meaning },
      };
    });
    if (!first) return [];
    const near = isUnread ? (row.near ?? TOUCH) : undefined;
    // A way of moving or a place to lead to is no size: each is a suspect of its own.
    const isChoice = [first, ...rest].some(
      ({ role }) => role?.meaning.to || role?.meaning.move?.rail || typeof role?.meaning.move?.through === 'string',
    );
    if (isChoice) return [first, ...rest].map((change) => inSizes(part, [change]));
    const suspect = { ...inSizes(part, [first, ...rest]), near };
    return isUnread ? suspect : byTiles(suspect, part, costOf);
  });
}

function ladderSuspect(): Suspect {
  const size = (thickest: number): Change => ({
    cause: 'climbThrough',
    summary: `Ladders lead through solid floors (up to ${thickest} thick)`,
    cost: 0.9 + 0.1 * thickest,
    legend: { climbThrough: thickest },
  });
  return inSizes('climbThrough', [size(1), size(2), size(4)]);
}

/** All that a legend may have wrong about the parts of some levels. The solid `ledges` are no part of the ground. */
export function legendSuspects(
  parts: readonly Part[],
  ledges: ReadonlySet<Part>,
  profile: Profile,
  levels: readonly Level[],
): Suspect[] {
  const ground = parts.reduce((sum, part) => sum + (isOnly(part, 'solid') && !ledges.has(part) ? part.count : 0), 0);
  const air = airOf(parts);
  const has = (wanted: ThingKind) => levels.some(({ things }) => things.some(({ kind }) => kind === wanted));
  const isOfUse = ({ most }: Suspect) => most.role?.meaning.role !== 'key' || has('door');
  return [
    ...(parts.length > 0 && has('ladder') ? [ladderSuspect()] : []),
    ...parts
      .flatMap((part) =>
        part === air ? [] : suspectsOf(part, profile, { ground, isLedge: ledges.has(part), levels: levels.length }),
      )
      .filter(isOfUse),
  ];
}
