// A test game behind the requests of the game protocol, with no channel: `answer(request)` gives the reply.
import { boxOf } from './grid.mjs';

const copy = (value) => {
  if (Array.isArray(value)) return value.map(copy);
  if (typeof value !== 'object') return value;
  const result = {};
  for (const key in value) result[key] = copy(value[key]);
  return result;
};

export class Session {
  /** Ticks played so far, for benches. */
  ticks = 0;

  /** `offers` may set `snapshots`, `map` (both true unless set), `trace` and `place`. */
  constructor(game, level = game.levels[0], offers = {}) {
    this.game = game;
    this.offers = { snapshots: true, map: true, ...offers };
    this.#load(level);
  }

  get hello() {
    const { tick, buttons, levels } = this.game;
    const { snapshots, map, trace, place } = this.offers;
    const targets = this.level.targets.map((target) => ({ id: target.id, kind: target.kind, box: boxOf(target) }));
    return {
      ...{ format: 'foothold-game', version: 1, tick, tileSize: this.level.grid.size, buttons, snapshots, levels },
      ...(map && { tiles: this.level.tiles, targets }),
      ...(trace && { trace }),
      ...(place && { place }),
    };
  }

  answer(request) {
    try {
      return this.#obey(request);
    } catch (error) {
      return { error: error.message };
    }
  }

  #obey(request) {
    const { op, id } = request;
    if (op === 'step') return this.#step(request);
    if (op === 'reset') return this.#reset();
    if (op === 'level') return this.#load(request.name);
    if (op === 'place' && this.offers.place) return this.#place(request.at);
    if (!this.offers.snapshots || !['save', 'restore', 'free'].includes(op)) throw new Error(`${op} is not offered`);
    if (op === 'save') this.saved.set(id, copy(this.state));
    else if (!this.saved.has(id)) throw new Error(`no state is saved as ${id}`);
    else if (op === 'restore') this.state = copy(this.saved.get(id));
    else this.saved.delete(id);
    return {};
  }

  #load(name) {
    this.level = this.game.load(name);
    this.saved = new Map();
    this.#reset();
    return this.hello;
  }

  #reset() {
    this.state = { ...this.game.start(this.level), status: 'alive', got: [] };
    return this.#view(0);
  }

  #place([x, y]) {
    const { player } = this.state;
    Object.assign(player, { x: x - player.w / 2, y: y - player.h, vx: 0, vy: 0 });
    this.state.grounded = false;
    return this.#view(0);
  }

  #step({ buttons, ticks, trace }) {
    const unknown = buttons.find((button) => !this.game.buttons.includes(button));
    if (unknown) throw new Error(`no button is called ${unknown}`);
    if (trace && !this.offers.trace) throw new Error('trace is not offered');
    const path = [];
    while (path.length < ticks && this.state.status === 'alive') {
      this.game.step(this.level, this.state, [...buttons]);
      path.push([this.state.player.x, this.state.player.y]);
    }
    this.ticks += path.length;
    return { ...this.#view(path.length), ...(trace && { trace: path }) };
  }

  #view(ticks) {
    const { player, grounded, status, got } = this.state;
    return { box: boxOf(player), grounded, status, ticks, got: [...got], ...this.game.describe(this.state) };
  }
}
