import { Button } from '../../game/input.js';

/** When the jump and dash buttons are worked in a flight, in ticks from its first. */
export interface Recipe {
  /** How long the jump that began it is held. */
  readonly hold: number;
  readonly airJumps: readonly number[];
  /** -1 for none. */
  readonly dash: number;
  /** The dash is level if absent. */
  readonly aim?: 'aslant' | 'upright';
  /** Whether jump is held on the way down. */
  readonly glides?: boolean;
}

export const HELD_THROUGHOUT = 1_000_000;

/** The jump and dash buttons for one tick. `sprint` is the dash button if it is being held for a sprint. */
export function recipeButtons(recipe: Recipe, tick: number, sprint: number): number {
  const { airJumps, dash } = recipe;
  let jumping = tick < recipe.hold;
  for (let i = 0; i < airJumps.length; i++) {
    // A press needs a release before it.
    if (tick >= (airJumps[i] as number) - 1) jumping = tick >= (airJumps[i] as number);
  }
  const dashing = dash < 0 || tick < dash - 1 ? sprint : tick >= dash ? Button.dash : 0;
  return (jumping ? Button.jump : 0) | dashing | (recipe.aim && tick === dash ? Button.up : 0);
}

/** Whether left and right must be let go in a tick. */
export function isUpright({ aim, dash }: Recipe, tick: number): boolean {
  return aim === 'upright' && tick === dash;
}

export interface RecipeChoices {
  /** The ticks that the launch rises for, and that an air jump does. */
  readonly rise: number;
  readonly airJumpRise: number;
  readonly canCut: boolean;
  readonly airJumps: number;
  /** The ticks of a dash; 0 if there is none to spend. */
  readonly dashTicks: number;
  readonly aimsDash: boolean;
  readonly canGlide: boolean;
}

/** A spread of recipes wide enough to find most flights, plainest first. */
export function recipesFor(choices: RecipeChoices): Recipe[] {
  const { rise, airJumpRise, canCut, airJumps, dashTicks, aimsDash, canGlide } = choices;
  const whole = (ticks: number[]): number[] => [...new Set(ticks.map((tick) => Math.max(2, Math.round(tick))))];
  const holds = canCut ? [HELD_THROUGHOUT, 1, ...whole([0.2 * rise, 0.45 * rise])] : [HELD_THROUGHOUT];
  const recipes: Recipe[] = holds.map((hold) => ({ hold, airJumps: [], dash: -1 }));
  const phase = Math.max(rise, airJumpRise, 8);
  const moments = whole([0.4 * rise, rise, rise + 0.6 * phase, rise + phase, rise + 1.5 * phase]);
  if (dashTicks > 0) for (const dash of moments) recipes.push({ hold: HELD_THROUGHOUT, airJumps: [], dash });
  for (let count = 1; count <= airJumps; count++) {
    for (const first of moments) {
      // A first jump taken late is for distance, so the others are too.
      const spacing = Math.round(first > rise ? 1.8 * airJumpRise : airJumpRise);
      const from = (start: number): number[] => Array.from({ length: count }, (_, i) => start + i * spacing);
      const last = first + (count - 1) * spacing;
      recipes.push({ hold: HELD_THROUGHOUT, airJumps: from(first), dash: -1 });
      if (dashTicks === 0) continue;
      for (const dash of whole([last + airJumpRise, last + 1.9 * airJumpRise])) {
        recipes.push({ hold: HELD_THROUGHOUT, airJumps: from(first), dash });
      }
      recipes.push({ hold: HELD_THROUGHOUT, airJumps: from(first + dashTicks + 1), dash: first });
    }
  }
  const aimed = (aimsDash ? recipes : [])
    .filter(({ dash, airJumps }) => dash > (airJumps.at(-1) ?? 0))
    .flatMap((recipe) => (['aslant', 'upright'] as const).map((aim) => ({ ...recipe, aim })));
  const all = [...recipes, ...aimed];
  const glided = all.filter(({ hold }) => canGlide && hold === HELD_THROUGHOUT);
  return [...all, ...glided.map((recipe) => ({ ...recipe, glides: true }))];
}
