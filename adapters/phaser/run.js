// Steps a Phaser game by hand, with a fixed clock and seed, and presses its keys.
import { boxOf, listOf, SceneMap } from './scene-map.js';

const KEYS = { left: 'LEFT', right: 'RIGHT', jump: 'UP' };
const FIRST_DATE = Date.UTC(2020, 0, 1);
const pause = () => new Promise((resolve) => setTimeout(resolve, 10));

export class Run {
  time = 0;
  held = [];

  constructor(Phaser, game, options) {
    Object.assign(this, { Phaser, game, options, keys: options.keys ?? KEYS });
  }

  /** Waits for the scenes that load files, and then stops the game's own loop. */
  async takeOver() {
    const { game, Phaser } = this;
    for (const [button, key] of Object.entries(this.keys)) {
      if (!Phaser.Input.Keyboard.KeyCodes[key])
        throw new Error(`keys.${button} is "${key}", which is not in KeyCodes.`);
    }
    const isLoading = (scene) => scene.sys.settings.status === Phaser.Scenes.LOADING;
    for (let calm = 0; calm < 3; ) {
      const { frame } = game.loop;
      while (game.loop.frame === frame) await pause();
      calm = game.scene.scenes.some(isLoading) ? 0 : calm + 1;
    }
    game.loop.stop();
    game.sound.mute = true;
    this.registry = copyPlain(game.registry.getAll());
    // Tweens read Date.now, and not the time that a step is given.
    Date.now = () => FIRST_DATE + this.time;
    performance.now = () => this.time;
    this.dice = new Phaser.Math.RandomDataGenerator();
    Math.random = () => this.dice.frac();
  }

  /** Loads a level, and gives its hello. */
  async load(name) {
    const { levels, scene = this.game.scene.scenes[0].sys.settings.key, data } = this.options;
    const names = Object.keys(levels ?? {});
    if (name && !names.includes(name)) throw new Error(`No level is called "${name}". The levels are: ${names}.`);
    this.level = { scene, data, ...levels?.[name ?? names[0]] };
    this.map = undefined;
    // The first start may load files, so it is not like the rest.
    await this.start();
    this.fps = this.scene.physics.world.fps;
    await this.reset();
    return {
      ...{ format: 'foothold-game', version: 1, tick: 1 / this.fps, buttons: Object.keys(this.keys) },
      ...{ snapshots: false, trace: true, ...(levels && { levels: names }) },
      ...{ tileSize: this.map.tileSize, tiles: this.map.tiles, targets: this.map.targets },
    };
  }

  async start() {
    const { game, Phaser } = this;
    const { scene: key, data } = this.level;
    this.hold([]);
    game.scene.processQueue();
    const old = game.scene.getScene(key);
    if (!old) throw new Error(`No scene has the key "${key}". The keys are: ${Object.keys(game.scene.keys)}.`);
    for (const scene of game.scene.scenes) {
      if (scene.sys.settings.status >= Phaser.Scenes.START) game.scene.stop(scene);
    }
    // A class's fields would outlast a restart.
    if (old.constructor !== Phaser.Scene && old.constructor.length === 0) {
      game.scene.remove(key);
      game.scene.add(key, old.constructor);
    }
    game.registry.reset().set(copyPlain(this.registry));
    game.isPaused = false;
    this.setTime(0);
    for (const dice of [this.dice, Phaser.Math.RND]) dice.sow(['foothold']);
    this.options.reset?.(game);
    game.scene.start(key, copyPlain(data));
    this.scene = game.scene.getScene(key);
    while (this.scene.sys.settings.status < Phaser.Scenes.RUNNING) {
      this.scene.load.update();
      await pause();
    }
    if (!this.scene.physics) throw new Error(`The scene "${key}" has no Arcade physics.`);
  }

  async reset() {
    await this.start();
    const { scene, options } = this;
    // Nothing stands on the ground until the physics has run.
    this.tick();
    const { body } = options.player(scene) ?? {};
    if (!body) throw new Error('player(scene) must give an object that has an Arcade body.');
    const named = (kind, objects) => listOf(objects).map((object, i) => ({ id: `${kind}${i + 1}`, kind, object }));
    this.targets = [...named('goal', options.goal(scene)), ...named('collectible', options.collectibles?.(scene))];
    this.map ??= new SceneMap(scene, body, this.targets, listOf(options.hazards?.(scene)), options.tileSize);
    Object.assign(this, { status: 'alive', got: [], hasStopped: false });
    scene.events.once('shutdown', () => Object.assign(this, { hasStopped: true }));
    this.look();
    return this.state(0);
  }

  step({ buttons, ticks, trace }) {
    const path = [];
    while (path.length < ticks && this.status === 'alive') {
      if (path.length === 0) this.hold(buttons);
      this.tick();
      this.look();
      path.push(this.box.slice(0, 2));
    }
    return { ...this.state(path.length), ...(trace && { trace: path }) };
  }

  setTime(time) {
    this.time = time;
    Object.assign(this.game.loop, { time, now: time });
  }

  tick() {
    // Rounded as Arcade rounds it, so that each tick is exactly one of its steps.
    const delta = 1000 * (1 / this.fps);
    this.setTime(this.time + delta);
    this.game.loop.delta = delta;
    this.game.headlessStep(this.time, delta);
    // Cameras follow only as they draw, and games wake enemies by what is in view.
    for (const camera of this.scene.cameras.cameras) camera.preRender();
  }

  hold(buttons) {
    for (const [button, key] of Object.entries(this.keys)) {
      if (buttons.includes(button) === this.held.includes(button)) continue;
      const keyCode = this.Phaser.Input.Keyboard.KeyCodes[key];
      const event = new KeyboardEvent(buttons.includes(button) ? 'keydown' : 'keyup', { keyCode, bubbles: true });
      Object.defineProperty(event, 'timeStamp', { value: this.time });
      this.game.input.keyboard.target.dispatchEvent(event);
    }
    this.held = buttons;
  }

  look() {
    const { scene, options, map } = this;
    const body = this.hasStopped ? undefined : options.player(scene)?.body;
    if (body) {
      this.box = map.place(boxOf(body));
      this.grounded = body.blocked.down || (body.touching.down && body.velocity.y === 0);
      for (const { id, kind, object } of this.targets) {
        const isGone = !object.active || object.body?.enable === false;
        if (kind === 'collectible' && isGone && !this.got.includes(id)) this.got.push(id);
      }
    }
    const touches = (objects) => body && listOf(objects).some((object) => overlap(body, object));
    if (options.won ? options.won(scene) : touches(body && options.goal(scene))) this.status = 'won';
    if (this.status === 'won' && (!body || options.won)) return;
    if (!body || this.box[1] > map.height + this.box[3]) this.status = 'dead';
    else if (options.dead ? options.dead(scene) : touches(options.hazards?.(scene))) this.status = 'dead';
  }

  state(ticks) {
    const { box, grounded, status, got, scene, options, map } = this;
    if (status !== 'alive') return { box, grounded, status, ticks, got };
    const enemies = listOf(options.hazards?.(scene)).filter(({ body }) => body?.enable && body.moves);
    const actors = enemies.map(({ body }) => ({ kind: 'enemy', box: map.place(boxOf(body)) }));
    return { box, grounded, status, ticks, got, actors, ...(options.key && { key: String(options.key(scene)) }) };
  }
}

function overlap(body, object) {
  if (!object.active || object.body?.enable === false) return false;
  const [x, y, width, height] = boxOf(object.body ?? object.getBounds());
  return body.x < x + width && x < body.right && body.y < y + height && y < body.bottom;
}

/** Copies arrays and plain objects deeply, and shares the rest. */
function copyPlain(value) {
  if (Array.isArray(value)) return value.map(copyPlain);
  if (value?.constructor !== Object) return value;
  return Object.fromEntries(Object.entries(value).map(([key, inner]) => [key, copyPlain(inner)]));
}
