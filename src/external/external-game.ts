import type { GameInput } from '../analysis/result.js';
import { InputError } from '../level/input-error.js';
import { GAME_FORMAT, type GameState, type Link, type PixelBox, type Request } from './link/protocol.js';

/** A user's own game in this process: the game protocol as an object. Lengths are its pixels, y down. */
export interface ExternalGame<Saved = unknown> {
  /** The seconds of one tick. */
  readonly tick: number;
  readonly tileSize: number;
  readonly buttons: readonly string[];
  /** The terrain at the start, in the characters of text levels. It is a guide, and may be incomplete. */
  readonly tiles?: readonly string[];
  readonly targets?: readonly { readonly id: string; readonly kind: string; readonly box: PixelBox }[];
  /** Starts the level anew, with no button held. */
  reset(): void;
  /** Plays one tick with just these buttons held. `aim` is in radians. */
  step(buttons: readonly string[], aim?: number): void;
  observe(): Omit<GameState, 'ticks'>;
  /** A game without these is put back by playing it again from its reset. A saved state may be restored many times. */
  save?(): Saved;
  restore?(saved: Saved): void;
  /** Puts the player at rest, with the middle of its feet there. Only `mapGame` needs it. */
  place?(x: number, y: number): void;
}

/** Makes a new copy of a game. Each proof is played again in one. */
export type NewGame = () => ExternalGame;

export function linkTo(game: ExternalGame): Link {
  const saved = new Map<number, unknown>();
  // A game may hand out the very arrays that it goes on to change.
  const observe = (ticks: number) => structuredClone({ ...game.observe(), ticks });
  function step({ buttons, ticks, aim }: GameInput) {
    let played = 0;
    for (; played < ticks && game.observe().status === 'alive'; played++) game.step(buttons, aim);
    return observe(played);
  }
  function answer(request: Request): unknown {
    if (request.op === 'step') return step(request);
    if (request.op === 'reset') game.reset();
    else if (request.op === 'save') saved.set(request.id, game.save?.());
    else if (request.op === 'restore') game.restore?.(saved.get(request.id));
    else if (request.op === 'free') saved.delete(request.id);
    return request.op === 'reset' ? observe(0) : {};
  }
  const { tick, tileSize, buttons, tiles, targets } = game;
  return {
    hello: {
      format: GAME_FORMAT,
      version: 1,
      tick,
      tileSize,
      buttons,
      tiles,
      targets,
      snapshots: Boolean(game.save && game.restore),
    },
    ask: (requests) => requests.map(answer),
    fault: (problem) => new InputError(problem),
    close: () => saved.clear(),
  };
}
