import type { SourcePlace } from '../../level/input-error.js';

/** A log as named columns of cells, whatever file it came from. */
export interface Table {
  readonly names: readonly string[];
  readonly rows: readonly (readonly unknown[])[];
  /** What a JSON log says of itself beside its rows, such as its `fps`. */
  readonly about: Readonly<Record<string, unknown>>;
  /** Whether its syntax suggests that a comma in a number is a decimal one. */
  readonly prefersDecimalComma: boolean;
  placeOf(row: number): SourcePlace;
}
