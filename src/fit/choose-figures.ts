import { FIGURE_BY_KEY, type FigureValue, withFigure } from '../sim/profile/figure-keys.js';
import type { NumberFigure } from '../sim/profile/figures.js';
import type { Profile } from '../sim/profile/profile.js';
import { leastSquares } from './least-squares.js';

/** Figures by their dotted keys. */
export type Figures = Readonly<Record<string, FigureValue>>;

/** Something that a game may or may not have: the figures that it takes, and the first guesses at those to be fitted. */
export interface Feature {
  readonly fixed?: Figures;
  readonly guesses: Readonly<Record<string, number>>;
}

export interface FeatureFit {
  readonly features: readonly Feature[];
  readonly figures: Figures;
  /** The mean squared stray, with the large ones softened. */
  readonly cost: number;
}

/** Beyond this many tiles a stray counts less and less, since it is more likely terrain than a wrong figure. */
const OUTLIER = 0.1;
/** The cost of strays too small to see, which no feature is added to cure. */
const UNSEEN = 0.002 ** 2;
/** A feature must take the cost down to this share. */
const WORTH_HAVING = 0.8;

export function withFigures(profile: Profile, figures: Figures): Profile {
  return Object.entries(figures).reduce((changed, [key, value]) => withFigure(changed, key, value), profile);
}

function inRange(key: string, value: number): number {
  const { min, max } = FIGURE_BY_KEY.get(key) as NumberFigure;
  return Math.max(min, Math.min(max, value));
}

const soften = (stray: number) => Math.sign(stray) * OUTLIER * Math.sqrt(Math.log1p((stray / OUTLIER) ** 2));

/** Fits the figures of some features, from where an earlier fit left them. */
export function fitFeatures(
  straysOf: (figures: Figures) => number[],
  features: readonly Feature[],
  from: Figures = {},
): FeatureFit {
  const fixed: Figures = Object.assign({}, ...features.map((feature) => feature.fixed));
  const guesses = Object.entries<number>(Object.assign({}, ...features.map((feature) => feature.guesses)));
  const figuresAt = (values: readonly number[]): Figures => ({
    ...fixed,
    ...Object.fromEntries(guesses.map(([key, guess], i) => [key, inRange(key, guess * (values[i] as number))])),
  });
  let count = 1;
  const { values, cost } = leastSquares(
    (tried) => {
      const strays = straysOf(figuresAt(tried));
      count = Math.max(1, strays.length);
      return strays.map(soften);
    },
    guesses.map(([key, guess]) => Number(from[key] ?? guess) / guess),
  );
  return { features, figures: figuresAt(values), cost: cost / count + UNSEEN };
}

export const canImprove = ({ cost }: FeatureFit): boolean => cost * WORTH_HAVING > UNSEEN;

/** The fewest features that explain a log: the most helpful is added in turn, and any that it makes needless dropped. */
export function chooseFigures(
  straysOf: (figures: Figures) => number[],
  always: Feature,
  optional: readonly Feature[],
): FeatureFit {
  let best = fitFeatures(straysOf, [always]);
  for (let round = 0; round < optional.length && canImprove(best); round++) {
    const { features, figures, cost } = best;
    // Of two that do about as well, the earlier is the more usual.
    for (const feature of optional.filter((each) => !features.includes(each))) {
      const tried = fitFeatures(straysOf, [...features, feature], figures);
      if (tried.cost < Math.min(WORTH_HAVING * cost, 0.95 * best.cost)) best = tried;
    }
    if (best.cost === cost) break;
    for (const feature of best.features.slice(1)) {
      const without = fitFeatures(
        straysOf,
        best.features.filter((each) => each !== feature),
        best.figures,
      );
      if (without.cost * 0.9 < best.cost) best = without;
    }
  }
  return best;
}
