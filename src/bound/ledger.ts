import type { Band, Bands } from './bands.js';
import type { Packet } from './packets.js';
import type { SpeedLimit } from './speed-limit.js';

/** The packets that each band has seen, so that no work is done twice. */
export class Ledger<Kind extends Packet> {
  /** Comparisons made, as a measure of work. */
  spent = 0;
  /** By band, then by column. */
  private readonly seen: (Kind[] | undefined)[][] = [];

  constructor(
    private readonly bands: Bands,
    private readonly covers: (a: Kind, b: Kind, steady: SpeedLimit) => boolean,
    private readonly steady: SpeedLimit,
  ) {}

  /** Trims from a packet's ends what others cover, and notes the rest. False if nothing is left. */
  admit(band: Band, packet: Kind): boolean {
    const { bands, steady } = this;
    const columns = this.seen[band.index] ?? [];
    this.seen[band.index] = columns;
    for (let side = 0; side < 2; side++) {
      const others = columns[bands.columnOf(side === 0 ? packet.left : packet.right)];
      if (!others) continue;
      this.spent += others.length;
      for (let i = others.length - 1; i >= 0; i--) {
        const other = others[i] as Kind;
        const hasLeft = other.left <= packet.left && packet.left <= other.right;
        const hasRight = other.left <= packet.right && packet.right <= other.right;
        if (!(hasLeft || hasRight) || !this.covers(other, packet, steady)) continue;
        if (hasLeft && hasRight) return false;
        if (hasLeft) packet.left = other.right;
        else packet.right = other.left;
      }
    }
    for (let column = bands.columnOf(packet.left), last = bands.columnOf(packet.right); column <= last; column++) {
      const others = columns[column];
      if (others) others.push(packet);
      else columns[column] = [packet];
    }
    return true;
  }

  /** Joins neighbours in a sorted list that differ only in their place. */
  join(packets: readonly Kind[]): Kind[] {
    const { covers, steady } = this;
    const kept: Kind[] = [];
    let last: Kind | undefined;
    for (const packet of packets) {
      const meets = last && packet.left <= last.right && last.left <= packet.right;
      if (last && meets && covers(last, packet, steady) && covers(packet, last, steady)) {
        last.left = Math.min(last.left, packet.left);
        last.right = Math.max(last.right, packet.right);
      } else {
        kept.push(packet);
        last = packet;
      }
    }
    return kept;
  }
}
