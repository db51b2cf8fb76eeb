import { describe, expect, it } from 'vitest';
import { Bot, mapGame } from '../../src/index.js';
import * as runtime from '../../src/runtime.js';
import { comet } from './comet.mjs';
import { externalOf } from './link.js';

/** Sends a bot to the goal of a new copy of the game, and says how that ends. */
function play(level, botFor) {
  const game = externalOf(comet, level);
  const bot = botFor({
    bounds() {
      const [x, y, width, height] = game.observe().box;
      return { x, y, width, height };
    },
    velocity: () => ({ x: game.observe().velocity[0], y: game.observe().velocity[1] }),
    isGrounded: () => game.observe().grounded,
    press: ({ named }) => game.step(game.buttons.filter((name) => named[name])),
  });
  const [x, y, width, height] = game.targets[0].box;
  bot.goTo({ x: x + width / 2, y: y + height });
  for (let tick = 0; tick < 1000 && game.observe().status === 'alive'; tick++) bot.update();
  return game.observe().status;
}

describe("a map of a user's game", () => {
  it.each(['gulf', 'thermal'])('takes a bot over %s on a kite that no profile has, baked or not', (level) => {
    const map = mapGame(() => externalOf(comet, level, { place: true }), { effort: 'quick' });
    expect(play(level, (actor) => new Bot(actor, map))).toBe('won');
    const baked = new runtime.BakedMap(map.bake(), { units: 'pixels' });
    expect(play(level, (actor) => new runtime.Bot(actor, baked))).toBe('won');
  });

  it('asks for place, and says when that puts the player nowhere', () => {
    expect(() => mapGame(() => externalOf(comet, 'gulf'))).toThrow(/needs a place\(x, y\)/);
    const game = externalOf(comet, 'gulf', { place: true });
    expect(() => mapGame(() => ({ ...game, place: () => game.place(160, 0) }))).toThrow(/stood nowhere/);
  });
});
