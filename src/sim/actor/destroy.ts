import { withSpent } from '../../level/level-state.js';
import type { Collider } from '../things/collider.js';
import type { Character } from './character.js';

/** Takes a broken solid or a stomped enemy out of the level. */
export function destroy(character: Character, { thingIndex }: Collider, how: 'break' | 'stomp'): void {
  const { geometry } = character;
  if (!character.interacts || geometry.state.spent.includes(thingIndex)) return;
  geometry.state = withSpent(geometry.state, thingIndex);
  character.emitAbout(how, thingIndex);
}
