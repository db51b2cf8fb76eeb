function scramble(value: number): number {
  const once = Math.imul(value ^ (value >>> 16), 0x7feb352d);
  const twice = Math.imul(once ^ (once >>> 15), 0x846ca68b);
  return (twice ^ (twice >>> 16)) >>> 0;
}

/** Seeded chance, in whole-number arithmetic so that every JavaScript runtime throws the same. */
export class Rng {
  private readonly stream: number;
  private throws = 0;

  constructor(seed: number, stream: number) {
    this.stream = scramble(scramble(seed + 0x9e3779b9) + stream);
  }

  /** From 0 up to 1. */
  share(): number {
    return scramble(this.stream ^ scramble(++this.throws)) / 2 ** 32;
  }

  pick<Item>(items: readonly Item[]): Item {
    return items[Math.floor(this.share() * items.length)] as Item;
  }

  /** Nearly normal, about 0. */
  error(deviation: number): number {
    let sum = -6;
    for (let i = 0; i < 12; i++) sum += this.share();
    return sum * deviation;
  }
}
