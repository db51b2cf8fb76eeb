import type { Input } from './input.js';
import type { Observation } from './observation.js';
/** A state that no inputs need have led to. What it leaves out is as at the level's start, with no move under way. */
export interface Placement extends Partial<Pick<Observation, PlacedFigure>> {
  /** The middle of the body's box. */
  readonly x: number;
  readonly y: number;
  /** It is set down on any ground within so far below. */
  readonly drop?: number;
  /** The share of a rising jump's timed hold that is left: none unless given. */
  readonly holdLeft?: number;
}

type PlacedFigure =
  | ('tick' | 'level' | 'vx' | 'vy' | 'held')
  | ('abilities' | 'health' | 'climbing' | 'rising' | 'sprinting' | 'dashing');

/** All that planning knows of a game. `S` is a saved state: for a game without snapshots, the inputs since its start. */
export interface Game<S> {
  save(): S;
  restore(saved: S): void;
  step(input: Readonly<Input>): void;
  /** The player now. The next step may change the answer, unless it was asked for with the state just `saved`. */
  observe(saved?: S): Observation;
  /** Forges a state. Shared maps and timing windows want it, but no proof has one. */
  place?(at: Placement): void;
}
