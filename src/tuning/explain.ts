/** How `explain` spends its effort. Costs are those of its suspects: a mechanic is 1 to 3, and a wrong figure is more. */
export const EXPLAIN = {
  /** Explanations that are looked for, and the most causes in one. */
  wanted: 3,
  mostCauses: 3,
  /** Cost: what is this much less likely than the best explanation is not looked at. */
  margin: 2,
  /** Cost added for each cause after the first, and for leaving every other target out of reach. */
  perCause: 0.3,
  leftOver: 1.5,
  /** Cost by which a second cause is put off where the first alone gets nowhere. */
  blindPair: 3,
  /** Once there is an explanation, no other is sought past so many times the ticks of the levels as described. */
  timesForMore: 50,
  /** After so many failed searches in a row it stops, or searches less keenly if it has no explanation yet. */
  patience: 6,
  /** The sets of causes that are tried at the normal effort. */
  sets: 400,
  /** Ticks of a search; the factor while there is no explanation yet; and that of a last look, if none was found. */
  ticks: 6000,
  ticksPerFoothold: 60,
  keenSearch: 3,
  secondSearch: 20,
  /** Steps of a flood. Past them it rules out only what is walled in, and the search decides. */
  flood: 30_000,
  floodPerCell: 30,
  /** A solid part is ledges, and not the ground, if this share of it is thin and has air above and below. */
  afloat: 0.6,
  /** Footholds by which progress is measured. */
  mostPlaces: 400,
} as const;
