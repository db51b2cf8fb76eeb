import { distance as editDistance } from 'fastest-levenshtein';

const UNPRINTABLE = /[\p{Cc}\p{Cf}\p{Zl}\p{Zp}\p{Cs}]/gu;
const LONGEST_QUOTE = 60;

/** Text from a user's file with every control character spelt out, so that it cannot steer a terminal. */
export function printable(text: string): string {
  return text.replace(UNPRINTABLE, (character) => `\\u${character.codePointAt(0)?.toString(16).padStart(4, '0')}`);
}

/** Whether text holds the mark that stands for bytes that are not UTF-8. Two such texts may have differed. */
export function isUnreadable(text: string): boolean {
  return text.includes('\uFFFD');
}

/** The end of a sentence about such text. */
export const UNREADABLE_FIX = 'has a character that cannot be read. Save its file as UTF-8.';

export function quote(text: string): string {
  return `"${printable(text.length > LONGEST_QUOTE ? `${text.slice(0, LONGEST_QUOTE)}…` : text)}"`;
}

export function figure(value: number): string {
  // Grouped by hand, because the first use of `Intl` costs more than reading a level does.
  return Number.isInteger(value)
    ? String(value).replace(/\B(?=(\d{3})+$)/g, ',')
    : String(Number(value.toPrecision(4)));
}

export function counted(count: number, one: string, many = `${one}s`): string {
  return `${figure(count)} ${count === 1 ? one : many}`;
}

/** The first few items, and how many more there are. */
export function listed(items: readonly string[], most = 8): string {
  return items.length <= most ? items.join(', ') : `${items.slice(0, most).join(', ')} and ${items.length - most} more`;
}

/** The known word that a slip of the hand could have turned into this one. */
export function nearestWord(word: string, known: readonly string[]): string | undefined {
  let nearest: string | undefined;
  let least = Math.min(3, Math.ceil(word.length / 2) + 1);
  for (const candidate of known) {
    if (Math.abs(candidate.length - word.length) >= least) continue;
    const distance = editDistance(word.toLowerCase(), candidate.toLowerCase());
    if (distance < least) [nearest, least] = [candidate, distance];
  }
  return nearest;
}
