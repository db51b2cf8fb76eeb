import { Button } from '../../game/input.js';
import type { Observation } from '../../game/observation.js';
import { Rng } from '../../game/rng.js';
import { simulate } from '../../game/simulate.js';
import { InputError } from '../../level/input-error.js';
import { kindOf } from '../../level/kinds.js';
import type { Level, Thing } from '../../level/level.js';
import { boundsOf } from '../../level/places.js';
import { checkEffort, type Effort } from '../../planner/effort.js';
import { BakedMap } from '../../planner/map/baked/baked-map.js';
import { type StoredEdge, writeBaked } from '../../planner/map/baked/format.js';
import type { MapOptions } from '../../planner/map/bot-map.js';
import { isStill } from '../../planner/map/edge.js';
import { storeTerrain } from '../../planner/map/store-chart.js';
import { walkTo } from '../../planner/moves/walk.js';
import { PlanningContext } from '../../planner/planning-context.js';
import { changeProfile } from '../../sim/profile/profile.js';
import { HOPS } from '../../tuning/map.js';
import { linkTo, type NewGame } from '../external-game.js';
import { bitsOf } from '../link/buttons.js';
import { Session } from '../link/session.js';
import { runNow } from '../link/work.js';
import { measuredProfile } from '../measure/measured-profile.js';
import { startSearch } from '../start-search.js';
import { HopFinder } from './find-hops.js';
import { PlacedGame } from './placed-game.js';

export interface GameMapOptions extends MapOptions {
  /** How long each platform's ways are searched for: `normal` if absent. */
  readonly effort?: Effort;
  /** Stands in for the `tiles` that the game leaves out. */
  readonly level?: Level;
}

function walksIn(game: PlacedGame, planning: PlanningContext): StoredEdge[] {
  const { footholds, profile } = planning;
  return footholds.all.filter(isStill).flatMap((from) =>
    [-1, 1].flatMap((side): StoredEdge[] => {
      const to = footholds.next(from, side);
      if (!to || !game.standAt(from)) return [];
      const ticks = Math.abs(to.x - from.x) / (profile.run.speed * profile.tick);
      const pilot = walkTo(planning, to, ticks).start();
      const watch = ({ x, grounded }: Observation) =>
        game.isWon || (grounded && (x - to.x) * side > -0.25) ? 'done' : undefined;
      return typeof simulate(game, { pilot, watch }).end === 'string' ? [] : [[from.id, to.id, 'walk', 'sure', ticks]];
    }),
  );
}

/**
 * A map for bots in which every way was played in your own game, so that a glide or a timed jump needs no profile.
 * Its units are the game's pixels. `bake` gives its text.
 */
export function mapGame(
  newGame: NewGame,
  { effort = 'normal', level: given, ...options }: GameMapOptions = {},
): BakedMap {
  const game = newGame();
  if (typeof game?.place !== 'function')
    throw new InputError(
      'To be mapped, the game needs a place(x, y) that puts the player at rest with the middle of its feet there.',
    );
  const patience = HOPS.patience[checkEffort(effort)];
  const session = runNow(Session.open({ open: () => linkTo(game) }));
  const { measured, gameLevel } = runNow(startSearch(session, { given: given && { level: given, notes: [] } }));
  // The profile serves only to walk by. A ladder is climbed as part of a hop.
  const profile = changeProfile(measuredProfile(measured.handling), { dash: { enabled: false } });
  const things = gameLevel.level.things.flatMap((thing): Thing[] => {
    if (!kindOf(thing).isClimbed) return [thing];
    const [x, y, width, height] = boundsOf(thing);
    return [{ kind: 'oneWay', box: [x, y + height - 0.25, width, 0.25] }];
  });
  const planning = new PlanningContext({ ...gameLevel.level, things }, profile);
  const placed = new PlacedGame(game as ConstructorParameters<typeof PlacedGame>[0], gameLevel, session.names);
  const edges = walksIn(placed, planning);
  const rng = new Rng(1, 0);
  for (const platform of planning.footholds.platforms) {
    if (!platform.footholds.some((foothold) => isStill(foothold) && placed.standAt(foothold))) continue;
    for (const { from, to, grade, cost, script } of new HopFinder(
      placed,
      planning,
      platform,
      bitsOf(session.names),
      rng,
    ).find(patience)) {
      const move = script.inputs.some(([buttons]) => buttons & Button.jump) || to.y > from.y ? 'jump' : 'fall';
      edges.push([from.id, to.id, move, grade, cost, script]);
    }
  }
  if (edges.length === 0)
    throw new InputError(
      "The player stood nowhere that it was placed. Check that place(x, y) takes the middle of the feet, in the pixels of the game's tiles.",
    );
  const buttons = session.names.map((name) => name ?? null);
  const chart = {
    ...storeTerrain(planning, { parts: [], edges }),
    rules: { weights: {}, tolerance: 0 },
    mayRun: false,
    buttons,
  };
  return new BakedMap(writeBaked({ chart }), { units: 'pixels', ...options });
}
