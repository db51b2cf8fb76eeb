import { counted } from '../../formats/wording.js';
import type { Ability, ThingKind } from '../../level/level.js';
import type { Show } from '../../report/player/show.js';
import { Can } from '../../sim/actor/compiled-profile.js';

/** The keys of each ability, and what a level must hold for it to be of use. Those with no key of their own have none. */
const HINTS: Readonly<Record<Ability, readonly [hint?: string, needs?: ThingKind]>> = {
  jump: ['Space jumps'],
  airJump: ['Space again jumps in the air'],
  wallJump: ['Space at a wall jumps off it'],
  glide: ['holding Space glides'],
  sprint: ['Shift sprints'],
  dash: ['Shift dashes'],
  climb: ['W/S climb', 'ladder'],
  drop: ['S drops', 'oneWay'],
  crouch: ['S crouches'],
  ledgeGrab: [],
  grapple: ['the mouse or E fires the grapple'],
  attack: ['E attacks'],
};

/** What one who is playing can do now. */
export function playHint({ level, profile, lead, isPlaying, isOver }: Show): string {
  const { abilities, deaths } = lead.state;
  const moves = Object.entries(HINTS).flatMap(([ability, [hint, needs]]) =>
    hint && abilities & Can[ability as Ability] && (!needs || level.things.some(({ kind }) => kind === needs))
      ? hint
      : [],
  );
  const won = `You reached the goal in ${(lead.length * profile.tick).toFixed(2)} s${deaths > 0 ? `, after ${counted(deaths, 'death')}` : ''}`;
  const now = isOver ? [won] : isPlaying ? ['A/D or arrows run', ...moves] : ['Paused', 'K goes on from here'];
  return [...now, 'R restarts', 'Esc stops'].join(' · ');
}
