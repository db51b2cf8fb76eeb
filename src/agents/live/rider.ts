import { clamp } from '../../sim/geometry/trig.js';
import type { Quarry } from '../guide-hook.js';
import type { Deck } from './deck.js';
import type { Scene } from './scene.js';

/** In tiles: how high a rider may jump, how far its feet may be sunk, and how far from a deck's end a bot stands. */
const OVER = 5;
const SUNK = 0.3;
const INSET = 0.3;

/** Tells when a bot's quarry is on a deck, where the map would have it over a pit. */
export class Rider {
  private deck: Deck | undefined;

  constructor(private readonly scene: Scene) {}

  /** The deck that it rides, or has jumped from and not yet come down. */
  deckOf(quarry: Quarry | undefined): Deck | undefined {
    const { decks, map } = this.scene;
    if (!quarry || decks.length === 0) return undefined;
    const { x, y, width, grounded } = quarry.sighting;
    const floor = map.graph.lookup.under(x, y)?.y ?? -Infinity;
    const under = decks.find(({ isThere, sighting: deck }) => {
      const top = deck.y + deck.height;
      return (
        isThere &&
        Math.abs(x - deck.x) < (width + deck.width) / 2 &&
        top > floor + 0.05 &&
        y > top - SUNK &&
        y < top + OVER
      );
    });
    this.deck = under ?? (!grounded && floor === -Infinity && this.deck?.isThere ? this.deck : undefined);
    return this.deck;
  }
}

/** Where on a deck to stand, from its middle, to be as near to a quarry as a bot should. */
export function berthOn({ sighting: { x, width } }: Deck, quarry: Quarry | undefined): number {
  if (!quarry) return 0;
  const end = Math.max(0, width / 2 - INSET);
  const offset = quarry.sighting.x - x;
  return clamp(offset - clamp(offset, -quarry.distance, quarry.distance), -end, end);
}
