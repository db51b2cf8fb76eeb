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
  readonly stepped?: SteppedFigure;
}

/** A figure that acts only in whole ticks, so that it has no slope to follow and its values are tried one by one. */
export interface SteppedFigure {
  readonly key: string;
  readonly guesses: readonly number[];
  /** The values to try next, the lower first. */
  around(value: number): number[];
}

type StraysOf = (figures: Figures) => number[];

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

export function inRange(key: string, value: number): number {
  const { min, max } = FIGURE_BY_KEY.get(key) as NumberFigure;
  return Math.max(min, Math.min(max, value));
}

const isAtEnd = (key: string, value: number) => [-Infinity, Infinity].some((end) => inRange(key, end) === value);

const soften = (stray: number) => Math.sign(stray) * OUTLIER * Math.sqrt(Math.log1p((stray / OUTLIER) ** 2));

export function costOf(strays: readonly number[]): number {
  return strays.reduce((total, stray) => total + soften(stray) ** 2, 0) / Math.max(1, strays.length) + UNSEEN;
}

/** Fits the figures of some features, from where an earlier fit left them. Stepped ones stay there. */
export function fitFeatures(straysOf: StraysOf, features: readonly Feature[], from: Figures = {}): FeatureFit {
  const fixed: Figures = Object.assign(
    {},
    ...features.map(({ fixed, stepped }) => ({ ...fixed, ...(stepped && { [stepped.key]: from[stepped.key] }) })),
  );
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
    // At the end of its range a figure has no slope to come back by.
    guesses.map(([key, guess]) => (key in from && !isAtEnd(key, Number(from[key])) ? Number(from[key]) / guess : 1)),
  );
  return { features, figures: figuresAt(values), cost: cost / count + UNSEEN };
}

const cheapest = (fits: readonly FeatureFit[]) =>
  fits.reduce((best, fit) => (fit.cost < 0.99 * best.cost ? fit : best));

function withAdded(straysOf: StraysOf, { features, figures }: FeatureFit, feature: Feature): FeatureFit {
  const { stepped } = feature;
  const starts = stepped?.guesses.map((value) => ({ ...figures, [stepped.key]: inRange(stepped.key, value) }));
  return cheapest((starts ?? [figures]).map((from) => fitFeatures(straysOf, [...features, feature], from)));
}

/** Moves the stepped figures for as long as that helps. */
function refined(straysOf: StraysOf, fit: FeatureFit): FeatureFit {
  const stepped = fit.features.flatMap((feature) => feature.stepped ?? []);
  let best = fit;
  for (let before: FeatureFit | undefined; before !== best && canImprove(best); ) {
    before = best;
    for (const { key, around } of stepped) {
      const { features, figures } = best;
      const starts = around(Number(figures[key])).map((value) => ({ ...figures, [key]: inRange(key, value) }));
      best = cheapest([best, ...starts.map((from) => fitFeatures(straysOf, features, from))]);
    }
  }
  return best;
}

/** `noise` is the cost that the log's own rounding gives any fit. */
export const canImprove = ({ cost }: FeatureFit, noise = 0): boolean => cost * WORTH_HAVING > UNSEEN + noise;

/** The most helpful feature is added in turn, and any that it makes needless dropped. */
function grown(straysOf: StraysOf, from: FeatureFit, optional: readonly Feature[], noise: number): FeatureFit {
  let best = from;
  for (let round = 0; round < optional.length && canImprove(best, noise); round++) {
    const before = best;
    const isTaken = ({ stepped }: Feature) => stepped !== undefined && stepped.key in before.figures;
    // Of two that do about as well, the earlier is the more usual.
    for (const feature of optional.filter((each) => !before.features.includes(each) && !isTaken(each))) {
      let tried = canImprove(best, noise) ? withAdded(straysOf, before, feature) : best;
      if (feature.stepped && tried !== best && tried.cost < 0.95 * before.cost) tried = refined(straysOf, tried);
      if (tried.cost < Math.min(WORTH_HAVING * before.cost, 0.95 * best.cost)) best = tried;
    }
    if (best === before) break;
    best = refined(straysOf, best);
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

/** The fewest features that explain a log. */
export function chooseFigures(
  straysOf: StraysOf,
  always: Feature,
  optional: readonly Feature[],
  noise = 0,
): FeatureFit {
  const plain = fitFeatures(straysOf, [always]);
  // Stepped figures are slow to fit, so they wait until the others have failed.
  const smooth = optional.filter(({ stepped }) => !stepped);
  let best = grown(straysOf, plain, smooth, noise);
  if (smooth.length < optional.length) best = grown(straysOf, best, optional, noise);
  // A smooth figure can imitate a stepped one well enough to keep it out, so each of those gets to go first.
  for (const feature of optional.filter(({ stepped }) => stepped)) {
    if (!canImprove(best, noise) || best.features.length === 1) break;
    const first = refined(straysOf, withAdded(straysOf, plain, feature));
    const tried = first.cost < WORTH_HAVING * plain.cost ? grown(straysOf, first, optional, noise) : best;
    if (tried.cost < best.cost * WORTH_HAVING ** Math.max(0.25, tried.features.length - best.features.length))
      best = tried;
  }
  return best;
}
