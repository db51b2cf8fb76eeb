import { type FinishOptions, goalAt, type LoadedLevel } from '../formats/draft/finish-level.js';
import { DEFAULT_LEGEND } from '../formats/legend/built-in.js';
import { checkCellCount } from '../formats/limits.js';
import { readText } from '../formats/text/read-text.js';
import { listed, quote } from '../formats/wording.js';
import { InputError } from '../level/input-error.js';
import {
  type Box,
  type Cell,
  isTargetKind,
  type Level,
  type Point,
  type Thing,
  type ThingKind,
} from '../level/level.js';
import { boundsOf, cellAt } from '../level/places.js';
import { TileMap } from '../level/tile-map.js';
import type { GameState, Hello, PixelBox } from './link/protocol.js';

/** Something that the player can take or touch. */
export interface Target {
  /** Its index among the level's things. */
  readonly thing: number;
  readonly kind: ThingKind;
  readonly box: Box;
  /** The game's name for it. The game knows nothing of one that only a level file has. */
  readonly id?: string;
}

/** What shows that a target is reached: the game's `won`, its `got`, or the player's box overlapping the target's. */
export type Evidence = 'won' | 'got' | 'touch';

export interface LevelHints {
  /** Stands in for what the game's hello leaves out. */
  readonly given?: Pick<LoadedLevel, 'level' | 'notes'>;
  /** A place to ask about, in place of the game's goal. */
  readonly goal?: FinishOptions['goal'];
}

/** In tiles. Boxes that only meet at an edge do not overlap. */
const GRAZE = 1e-6;

export function overlaps([x, y, width, height]: Box, [left, bottom, across, up]: Box): boolean {
  return (
    x < left + across - GRAZE && left < x + width - GRAZE && y < bottom + up - GRAZE && bottom < y + height - GRAZE
  );
}

/** The tiles are only a guide, so what is not understood is air. The game itself says where the player starts. */
function levelOfTiles(tiles: readonly string[], name: string, notes: string[]): Level {
  const cols = tiles.reduce((most, row) => Math.max(most, [...row].length), 1);
  checkCellCount('The game\'s "tiles"', cols, tiles.length, {});
  const unknown = new Set([...tiles.join('')].filter((mark) => !DEFAULT_LEGEND.characters.has(mark)));
  if (unknown.size > 0)
    notes.push(`In the game's tiles, ${listed([...unknown].map(quote))} is not in the legend, and is taken for air.`);
  const rows = tiles.map((row) =>
    [...row]
      .map((mark) => (unknown.has(mark) || mark === ' ' || mark === 'S' ? '.' : mark))
      .join('')
      .padEnd(cols, '.'),
  );
  const { grid, edges, killY, things } = readText(rows.join('\n'), name);
  return { name, grid, edges, killY, things, start: [0, 0] };
}

/** A game's level as Foothold's own, with the conversions between the game's pixels and world units. */
export class GameLevel {
  readonly level: Level;
  readonly targets: readonly Target[];
  readonly notes: string[] = [];
  /** The player's size at the start, in tiles. */
  readonly body: { readonly width: number; readonly height: number };
  /** Whether any state has had a `got`. A game that has none is judged by the player's box. */
  tellsTaken = false;
  private readonly corner: Point;
  private readonly isGoalAsked: boolean;

  constructor(
    readonly hello: Hello,
    start: GameState,
    name: string,
    { given, goal }: LevelHints = {},
  ) {
    const base = hello.tiles ? levelOfTiles(hello.tiles, name, this.notes) : given?.level;
    if (!base) throw new InputError('The game\'s hello has no "tiles". Add them, or name the level\'s file as well.');
    if (!hello.tiles) this.notes.push(...(given?.notes ?? []).filter((note) => !/\bstart\b/.test(note)));
    const { grid } = base;
    this.corner = [grid.x, grid.y + grid.rows];
    this.isGoalAsked = goal !== undefined;
    const [, , width, height] = this.boxOf(start.box);
    this.body = { width, height };

    const ids = new Map<Thing, string>();
    for (const { id, kind, box } of hello.targets ?? []) {
      const known = kind as ThingKind;
      ids.set(
        { kind: isTargetKind(known) || known === 'switch' ? known : 'collectible', name: id, box: this.boxOf(box) },
        id,
      );
    }
    const isMark = ({ kind }: Thing) => isTargetKind(kind);
    const drawn = given && !base.things.some(isMark) ? given.level.things.filter(isMark) : base.things.filter(isMark);
    const marks = hello.targets ? [...ids.keys()] : drawn;
    const asked = goal ? marks.filter(({ kind }) => kind !== 'goal') : marks;
    if (goal && goal !== 'none') asked.push(goalAt(goal, new TileMap(base), name));
    const goals = goal || asked.some(({ kind }) => kind === 'goal') ? [] : drawn.filter(({ kind }) => kind === 'goal');
    const things = [...base.things.filter((thing) => !isMark(thing)), ...asked, ...goals];
    const { tileSize } = hello;
    this.level = {
      ...base,
      things,
      ...(goal === 'none' && { goal }),
      start: this.feetOf(start),
      pixels: base.pixels ?? { tile: [tileSize, tileSize], origin: [0, 0] },
    };
    this.targets = things.flatMap((thing, index) =>
      isMark(thing) || thing.kind === 'switch'
        ? { thing: index, kind: thing.kind, box: boundsOf(thing), id: ids.get(thing) }
        : [],
    );
    const outside = this.targets.flatMap(({ id, box: [x, y, width, height] }) =>
      id !== undefined && (x > grid.x + grid.cols || x + width < grid.x || y > this.corner[1] || y + height < grid.y)
        ? quote(id)
        : [],
    );
    if (outside.length > 0)
      this.notes.push(`What lies outside the game's tiles is shown at their nearest cell: ${listed(outside)}.`);
  }

  boxOf([x, y, width, height]: PixelBox): Box {
    const { tileSize } = this.hello;
    return [
      this.corner[0] + x / tileSize,
      this.corner[1] - (y + height) / tileSize,
      width / tileSize,
      height / tileSize,
    ];
  }

  pixelsOf([x, y, width, height]: Box): PixelBox {
    const { tileSize } = this.hello;
    return [
      (x - this.corner[0]) * tileSize,
      (this.corner[1] - y - height) * tileSize,
      width * tileSize,
      height * tileSize,
    ];
  }

  feetOf({ box }: GameState): Point {
    const [x, y, width] = this.boxOf(box);
    return [x + width / 2, y];
  }

  centreOf({ box }: GameState): Point {
    const [x, y, width, height] = this.boxOf(box);
    return [x + width / 2, y + height / 2];
  }

  /** The cell of the feet, or the nearest in the grid. */
  cellOf(state: GameState): Cell {
    const { grid } = this.level;
    const [x, y] = this.feetOf(state);
    const [col, row] = cellAt(grid, x, y + 0.1);
    return [Math.max(0, Math.min(grid.cols - 1, col)), Math.max(0, Math.min(grid.rows - 1, row))];
  }

  evidenceFor({ kind, id }: Target): Evidence {
    if (kind === 'goal') return this.isGoalAsked ? 'touch' : 'won';
    return id !== undefined && this.tellsTaken && kind !== 'checkpoint' && kind !== 'switch' ? 'got' : 'touch';
  }

  /** Whether a state shows that a target is reached. A win reaches the goal that is nearest. */
  reaches(state: GameState, target: Target): boolean {
    if (state.status === 'dead') return false;
    this.tellsTaken ||= state.got !== undefined;
    const evidence = this.evidenceFor(target);
    if (evidence === 'won') return state.status === 'won' && this.goalNear(state) === target;
    return (
      state.got?.includes(target.id as string) || (evidence === 'touch' && overlaps(this.boxOf(state.box), target.box))
    );
  }

  private goalNear(state: GameState): Target | undefined {
    const [x, y] = this.centreOf(state);
    const gapTo = ({ box: [left, bottom, width, height] }: Target) =>
      Math.hypot(Math.max(0, left - x, x - left - width), Math.max(0, bottom - y, y - bottom - height));
    return this.targets.filter(({ kind }) => kind === 'goal').sort((one, other) => gapTo(one) - gapTo(other))[0];
  }
}
