/** A kind of player. The figures rank difficulty: they are not fitted to people. */
export interface Persona {
  readonly name: string;
  /** The standard deviation of when a button is pressed or let go, in seconds. */
  readonly timingError: number;
  /** The seconds from a slip to doing something about it. */
  readonly reactionDelay: number;
  /** The standard deviation of a grapple's aim, in degrees. */
  readonly aimError: number;
  /** From 0, which takes the quickest way, to 1, which gives up time for room to slip. */
  readonly caution: number;
  readonly lives: number;
  /** The seconds without getting any further after which it gives up. */
  readonly patience: number;
  /** The share of the collectibles that it goes out of its way for. */
  readonly collects: number;
  /** The share of the platforms that it goes to look at. */
  readonly explores: number;
}

const average: Persona = {
  name: 'average',
  timingError: 0.04,
  reactionDelay: 0.25,
  aimError: 2,
  caution: 0.8,
  lives: 3,
  patience: 60,
  collects: 0,
  explores: 0,
};

const expert: Persona = {
  ...average,
  name: 'expert',
  timingError: 0.015,
  reactionDelay: 0.18,
  aimError: 0.7,
  patience: 120,
};

export const PERSONAS = {
  novice: { ...average, name: 'novice', timingError: 0.08, reactionDelay: 0.35, aimError: 4, caution: 1, patience: 45 },
  average,
  expert,
  speedrunner: { ...expert, name: 'speedrunner', caution: 0 },
  collector: { ...average, name: 'collector', collects: 1 },
  explorer: { ...average, name: 'explorer', explores: 0.6 },
} as const satisfies Record<string, Persona>;

export type PersonaName = keyof typeof PERSONAS;

export const PERSONA_NAMES = Object.keys(PERSONAS) as PersonaName[];

export function builtInPersona(name: string): Persona | undefined {
  return Object.hasOwn(PERSONAS, name) ? PERSONAS[name as PersonaName] : undefined;
}
