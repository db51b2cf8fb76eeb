import adler32 from 'adler-32';
import crc32 from 'crc-32';
import { Gunzip, Unzlib } from 'fflate';
import { Decompress as Unzstd } from 'fzstd';

export const COMPRESSIONS = ['zlib', 'gzip', 'zstd'] as const;
export type Compression = (typeof COMPRESSIONS)[number];

/** Deflate packs at most about 1,000 to 1, so this much input never makes more than a few megabytes at once. */
const SLICE = 4096;
/** Twice the largest layer. */
const WIDEST_ZSTD_WINDOW = 2 ** 25;

class Overflow extends Error {}

/** The unpacked bytes, or why there are none. It stops as soon as there would be more than `most`. */
export function inflate(
  packed: Uint8Array,
  compression: Compression,
  most: number,
): Uint8Array | 'too long' | 'damaged' {
  if (compression === 'zstd' && zstdWindowOf(packed) > WIDEST_ZSTD_WINDOW) return 'too long';
  const unpacked = new Uint8Array(most);
  let length = 0;
  const take = (part: Uint8Array) => {
    if (length + part.length > most) throw new Overflow();
    unpacked.set(part, length);
    length += part.length;
  };
  try {
    const stream = new { zlib: Unzlib, gzip: Gunzip, zstd: Unzstd }[compression](take);
    const step = compression === 'zstd' ? packed.length : SLICE;
    for (let at = 0; at < packed.length; at += step)
      stream.push(packed.subarray(at, at + step), at + step >= packed.length);
  } catch (error) {
    return error instanceof Overflow ? 'too long' : 'damaged';
  }
  const bytes = unpacked.subarray(0, length);
  return checksumHolds(packed, bytes, compression) ? bytes : 'damaged';
}

/** The memory that a frame's header asks for, which the inflater would take on trust. */
function zstdWindowOf(packed: Uint8Array): number {
  const [flags = 0, descriptor = 0] = packed.subarray(4, 6);
  const isSingleSegment = (flags & 0x20) !== 0;
  if (!isSingleSegment) return 2 ** (10 + (descriptor >> 3));
  const from = 5 + ([0, 1, 2, 4][flags & 3] ?? 0);
  return packed.subarray(from, from + 2 ** (flags >> 6)).reduceRight((size, byte) => size * 256 + byte, 0);
}

/** The inflater skips checksums, and damaged data often unpacks to the right length. */
function checksumHolds(packed: Uint8Array, bytes: Uint8Array, compression: Compression): boolean {
  if (compression === 'zstd') return true;
  if (packed.length < 8) return false;
  const tail = new DataView(packed.buffer, packed.byteOffset + packed.length - 8, 8);
  return compression === 'zlib' ? tail.getInt32(4) === adler32.buf(bytes) : tail.getInt32(0, true) === crc32.buf(bytes);
}
