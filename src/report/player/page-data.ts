import type { GamePlay, RouteStep } from '../../analysis/result.js';
import type { HeldInput } from '../../game/input.js';
import type { Level } from '../../level/level.js';
import type { Profile } from '../../sim/profile/profile.js';

/** Ticks, buttons and aim of each input in turn, which takes a third of the room of objects. */
export type PackedInputs = readonly number[];

/** A run in a user's game, which is shown as it went and not played again. */
export interface Recorded extends Pick<GamePlay, 'inputs' | 'trace'> {
  readonly steps: readonly Pick<RouteStep, 'startTick' | 'moves'>[];
}

/** What a page holds for its script. A Play button names a replay by its index. */
export interface PageData {
  readonly level: Level;
  readonly profile: Profile;
  readonly replays: readonly {
    readonly title: string;
    /** Absent for a run to any other target. */
    readonly of?: 'person' | 'fastest' | 'finding';
    readonly inputs: PackedInputs;
    readonly profile?: Profile;
    readonly inGame?: Recorded;
  }[];
  readonly crowd: readonly PackedInputs[];
}

export const PAGE_DATA_ID = 'page-data';

export function packInputs(inputs: readonly HeldInput[]): PackedInputs {
  return inputs.flatMap(({ ticks, buttons, aim }) => [ticks, buttons, aim]);
}

export function unpackInputs(packed: PackedInputs): HeldInput[] {
  return Array.from({ length: packed.length / 3 }, (_, index) => {
    const [ticks = 0, buttons = 0, aim = 0] = packed.slice(3 * index, 3 * index + 3);
    return { ticks, buttons, aim };
  });
}
