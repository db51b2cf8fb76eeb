import { quote } from '../formats/wording.js';
import { Button } from '../game/input.js';
import { namesIn } from './link/buttons.js';
import type { Effect } from './measure/try-buttons.js';
import type { GameSearch } from './search/game-search.js';

const ROLES = [
  ['left', 'goes left'],
  ['right', 'goes right'],
  ['jump', 'jumps'],
] as const;

const EFFECTS: Readonly<Record<Effect['does'], string>> = {
  lifts: 'lifts the player',
  dashes: 'dashes',
  glides: 'slows a fall',
  moves: 'moves the player',
  changes: 'changes the key',
  idle: 'did nothing at the start',
};

/** What was found out about the buttons whose names do not tell. */
export function buttonNotes({ session: { names }, measured: { handling }, effects = [] }: GameSearch): string[] {
  const named = (bits: number) => namesIn(bits, names).map(quote).join(' with ');
  const found = [
    ...ROLES.flatMap(([role, does]) =>
      namesIn(Button[role], names).some((name) => name !== role) ? `${named(Button[role])} ${does}` : [],
    ),
    ...(handling.run ? [`${named(handling.run)} runs faster`] : []),
    ...effects.flatMap(({ bit, does }) =>
      bit === Button.jump && does === 'idle'
        ? []
        : `${named(bit)}${bit === Button.jump ? ' in the air' : ''} ${EFFECTS[does]}`,
    ),
  ];
  return found.length > 0 ? [`Found by trying: ${found.join(', ')}.`] : [];
}
