import { InputError } from '../../level/input-error.js';
import { kindOf } from '../../level/kinds.js';
import type { Thing } from '../../level/level.js';
import { BotMap } from '../../planner/map/bot-map.js';
import { checkFunctions, checkOptions } from '../../planner/map/check-options.js';
import type { Target } from '../actor.js';
import type { BaseBot } from '../bot.js';
import { LIVE_HOOKS } from '../guide-hook.js';
import type { Navigator } from '../navigator.js';
import { Deck } from './deck.js';
import { Door } from './door.js';
import { Link } from './link.js';
import { LiveGuide } from './live-guide.js';
import type { Bounded, LiveDoor, LiveLink, LivePlatform, Reported, ReportedLink, ThreatOptions } from './reported.js';
import { Scene } from './scene.js';
import type { Sighted } from './sighted.js';
import { Threat } from './threat.js';

const isCreature = (thing: Thing): boolean =>
  kindOf(thing).harms === true && Boolean(thing.path ?? thing.creature ?? thing.kind === 'enemy');

function checkBounded(what: string, thing: Bounded): void {
  if (typeof thing?.bounds !== 'function')
    throw new InputError(`${what} needs a bounds() that gives its box as { x, y, width, height }, in the map's units.`);
}

function checkTarget(what: string, target: Bounded | Target): void {
  const isObject = typeof target === 'object' && target !== null;
  if (typeof target !== 'function' && !(isObject && ['bounds', 'x', 'compiled'].some((name) => name in target)))
    throw new InputError(`${what} must have a bounds(), or be a character, a point or a function that gives a point.`);
}

/** Bots take a thing whose figures make no sense as absent, and would walk into it. */
function checkSight(thing: Sighted): void {
  if (thing.sighting.error instanceof InputError) throw thing.sighting.error;
}

/**
 * The parts of a level that your game owns and changes as it plays. All of a map's bots heed what is added here. It is
 * read once in each step, when the first of them is updated, and all figures are in the map's units.
 */
export class LiveLevel {
  private readonly scene: Scene;

  constructor(map: BotMap) {
    if (!(map instanceof BotMap))
      throw new InputError('That is not a map. Give new LiveLevel() the one that your bots have.');
    if (LIVE_HOOKS.has(map)) throw new InputError('This map has a LiveLevel already. Add everything to that one.');
    const scene = new Scene(map);
    this.scene = scene;
    LIVE_HOOKS.set(map, {
      guideFor: (bot: BaseBot, actor: Target, navigator: Navigator) => new LiveGuide(scene, bot, actor, navigator),
      look: () => scene.look(),
    });
  }

  /** Bots wait for it, ride it and keep out of its way. If the level has it too, the game's word counts. */
  addPlatform(platform: LivePlatform): Reported {
    const { decks, map, steps, claims } = this.scene;
    checkBounded('A platform', platform);
    if (platform.path && !(Array.isArray(platform.path) && platform.path.every((at) => Number.isFinite(at?.x + at?.y))))
      throw new InputError("A platform's path must be a list of { x, y }.");
    const deck = new Deck(platform, map, steps, claims);
    checkSight(deck);
    return this.enlist(decks, deck, () => deck.sighting.error);
  }

  /** It is a wall while it is shut. A bot that has no other way fetches its key, and then walks into it. */
  addDoor(door: LiveDoor): Reported {
    checkBounded('A door', door);
    checkFunctions('A door', door, 'isOpen', 'opensFor', 'appliesTo');
    if (door.key !== undefined) checkTarget("A door's key", door.key);
    const added = new Door(door, this.scene.map);
    checkSight(added);
    return this.enlist(
      this.scene.doors,
      added,
      () => added.sighting.error ?? added.key?.sighting.error,
      () => added.set(true),
    );
  }

  /** Bots wait for it to pass, jump over it and run from it, even those that have no order. */
  addThreat(threat: Bounded | Target, options: ThreatOptions = {}): Reported {
    const { threats, map, steps, claims } = this.scene;
    checkOptions('a threat', options, ['reach', 'appliesTo']);
    checkFunctions('A threat', options, 'appliesTo');
    const { reach = 0 } = options;
    checkTarget('A threat', threat);
    if (!(reach >= 0 && reach < Infinity))
      throw new InputError(`A threat's reach is ${reach}, but must be a length of 0 or more.`);
    const added = new Threat(threat, options, map, steps);
    // A sprite's box is seldom the one that was drawn in the editor.
    if (added.look()) claims.take(added.sighting, 1, isCreature);
    checkSight(added);
    return this.enlist(threats, added, () => added.sighting.error);
  }

  /** Bots take it wherever it is the quicker way, with no proof that it works, until it has failed three times in a row. */
  addLink(link: LiveLink): ReportedLink {
    const added = new Link(link ?? {}, this.scene.map);
    checkFunctions('A link', link, 'appliesTo');
    const isDropped = (bot?: BaseBot): boolean => added.record.isDropped(bot);
    return Object.assign(
      this.enlist(this.scene.links, added, () => added.error),
      { isDropped },
    );
  }

  private enlist<Item>(list: Item[], item: Item, errorOf: () => unknown, leave?: () => void): Reported {
    const { scene } = this;
    const note = (): void => {
      if (!(item instanceof Threat)) scene.noteChange();
    };
    list.push(item);
    note();
    return {
      get error() {
        return errorOf();
      },
      remove() {
        if (!list.includes(item)) return;
        list.splice(list.indexOf(item), 1);
        leave?.();
        note();
      },
    };
  }
}
