/** Values that never fall, joined by straight lines. Past the last one, the last line goes on. */
export class RisingTable {
  readonly length: number;
  readonly last: number;

  constructor(private readonly values: Float64Array) {
    this.length = values.length;
    this.last = values[values.length - 1] as number;
  }

  at(place: number): number {
    const { values } = this;
    const index = Math.min(Math.floor(place), values.length - 2);
    const before = values[index] as number;
    return before + ((values[index + 1] as number) - before) * (place - index);
  }

  /** The place at which it has a value. */
  placeOf(value: number): number {
    const { values } = this;
    if (value <= (values[0] as number)) return 0;
    let low = 0;
    let high = values.length - 2;
    while (low < high) {
      const middle = (low + high) >> 1;
      if ((values[middle + 1] as number) < value) low = middle + 1;
      else high = middle;
    }
    const before = values[low] as number;
    return low + (value - before) / ((values[low + 1] as number) - before);
  }
}

/** The distance covered after each tick at these speeds, from 0. */
export function distancesAt(speeds: readonly number[], tick: number): RisingTable {
  const sums = new Float64Array(speeds.length + 1);
  for (const [i, speed] of speeds.entries()) sums[i + 1] = (sums[i] as number) + speed * tick;
  return new RisingTable(sums);
}
