import { Button } from '../../game/input.js';
import type { Pin, Rope } from '../../game/observation.js';
import type { Box, Point } from '../../level/level.js';
import { type ActorState, freshState } from '../../sim/actor/actor-state.js';
import { Can } from '../../sim/actor/compiled-profile.js';
import { crouchHeightOf, DEFAULT_PROFILE, type Profile } from '../../sim/profile/profile.js';
import type { LevelGeometry } from '../../sim/things/level-geometry.js';
import { around, barbs, circle, cross, INK, line, type Mark, moveMark, polygon, roundedBox } from './mark.js';
import { thingMarks } from './thing-marks.js';

/** Each has an outline of its own as well as a colour: a chaser has horns, and one of a crowd is see-through. */
export type Role = 'player' | 'chaser' | 'crowd';

const COLOURS: Readonly<Record<Role, string>> = { player: INK.blue, chaser: INK.red, crowd: INK.yellow };
const ROPE = '#e8d5a8';
const SAG_STEPS = 12;

const distance = (a: Point, b: Point) => Math.hypot(b[0] - a[0], b[1] - a[1]);

function placeOfPin(geometry: LevelGeometry, { piece, x, y }: Pin): Point {
  const holder = geometry.colliders[piece];
  if (holder) geometry.bringUpToDate(holder);
  return holder?.toWorld(x, y) ?? [x, y];
}

/** Straight from the anchor round each bend, and from the last one a curve that is as long as the rope that remains. */
function ropeMarks(geometry: LevelGeometry, rope: Rope, body: Point): Mark[] {
  const pins = rope.pins.map((pin) => placeOfPin(geometry, pin));
  const last = pins.at(-1) ?? body;
  const span = distance(last, body);
  const slack = pins.reduce((left, pin, index) => left - distance(pins[index - 1] ?? pin, pin), rope.length - span);
  const sag = slack < 0.05 ? 0 : Math.sqrt((3 * span * slack) / 8 + (slack * slack) / 4);
  const hanging = Array.from({ length: SAG_STEPS }, (_, step): Point => {
    const share = (step + 1) / SAG_STEPS;
    return [
      last[0] + (body[0] - last[0]) * share,
      last[1] + (body[1] - last[1]) * share - 4 * sag * share * (1 - share),
    ];
  });
  return [
    line([...pins, ...hanging], ROPE, 0.07),
    ...pins.map((pin, index) => circle(pin, index === 0 ? 0.15 : 0.09, { fill: index === 0 ? INK.pink : ROPE })),
  ];
}

function arrowMarks({ x, y, vx, vy }: NonNullable<ActorState['arrow']>, body: Point): Mark[] {
  const speed = Math.hypot(vx, vy) || 1;
  const tail: Point = [x - (0.7 * vx) / speed, y - (0.7 * vy) / speed];
  return [
    line([body, tail], ROPE, 0.03, { opacity: 0.5 }),
    line([tail, [x, y]], INK.white, 0.07),
    line(barbs(tail, [x, y], 0.25), INK.pink, 0.08),
  ];
}

function bodyMarks(profile: Profile, state: Readonly<ActorState>, [x, y]: Point, role: Role): Mark[] {
  const { body } = profile;
  const { width } = body;
  const height = state.crouching ? crouchHeightOf(profile) : body.height;
  const at: Point = [x, y - (body.height - height) / 2];
  const size = Math.min(width, height);
  const box: Box = [at[0] - width / 2, at[1] - height / 2, width, height];
  const top = at[1] + height / 2;
  const isFaint = role === 'crowd' || state.dead > 0 || (state.safe & 4) > 0;
  const paint = { fill: COLOURS[role], stroke: INK.dark, width: 0.05, opacity: isFaint ? 0.55 : 1 };
  const eyes = [-0.17, 0.17].map((side): Point => [at[0] + (side + 0.14 * state.facing) * size, top - 0.36 * size]);
  const horn = (side: number) =>
    polygon(around([at[0], top], [0.05 * side, -0.1, 0.65 * side, 0.55, 0.48 * side, -0.3], size), {
      fill: paint.fill,
    });
  return [
    ...(role === 'chaser' ? [horn(-1), horn(1)] : []),
    roundedBox(box, size * (body.shape === 'capsule' ? 0.5 : 0.2), paint),
    ...eyes.flatMap((eye) =>
      state.dead > 0 ? cross(eye, 0.08 * size, INK.dark, 0.05) : [circle(eye, 0.09 * size, { fill: INK.dark })],
    ),
  ];
}

/** A body for a legend. */
export const sampleOf = (role: Role) => bodyMarks(DEFAULT_PROFILE, freshState(0, 0, 0, 1), [0.5, 0.4], role);

/** A body with its rope, arrow, charge and dash. `at` is where its centre is drawn, which may be between two ticks. */
export function actorMarks(
  geometry: LevelGeometry,
  profile: Profile,
  state: Readonly<ActorState>,
  role: Role,
  at?: Point,
): Mark[] {
  const centre = at ?? [state.x, state.y];
  const { width, height } = profile.body;
  const marks: Mark[] = [];
  if (state.rope) marks.push(...ropeMarks(geometry, state.rope, centre));
  if (state.arrow) marks.push(...arrowMarks(state.arrow, centre));
  if (state.dash > 0) {
    const [across, up] = state.dashAim ?? [Math.sign(state.vx), 0];
    const behind = (back: number, aside: number) => [-across * back - up * aside, -up * back + across * aside];
    for (const aside of [-0.3, 0, 0.3]) {
      const ends = [...behind(width * 0.7, aside * height), ...behind(width + (aside ? 0.7 : 1.2), aside * height)];
      marks.push(line(around(centre, ends), INK.orange, 0.08));
    }
  }
  if (state.ledge) marks.push(line([centre, [state.ledge.x, state.ledge.y - height / 2]], COLOURS[role], 0.14));
  if (state.abilities & Can.glide && state.held & Button.jump && state.vy < 0 && !state.climbing && !state.rope)
    marks.push(line(around([centre[0], centre[1] + height / 2], [-0.7, 0.1, 0, 0.4, 0.7, 0.1]), INK.white, 0.1));
  marks.push(...bodyMarks(profile, state, centre, role));
  if (state.charge > 0) {
    const share = Math.min(1, (state.charge * profile.tick) / profile.grapple.chargeTime);
    const bar = (length: number) => around([centre[0] - 0.5, centre[1] + height / 2 + 0.3], [0, 0, length, 0]);
    marks.push(line(bar(1), INK.dark, 0.2), line(bar(share), INK.pink, 0.12));
  }
  return marks;
}

/** The platforms and enemies that move within a box, `lag` seconds before the scenery's tick. */
export function moverMarks(geometry: LevelGeometry, [x, y, width, height]: Box, lag = 0): Mark[] {
  const seen = new Set<number>();
  return geometry.search(x, y, x + width, y + height).flatMap((collider) => {
    if (!collider.moves || seen.has(collider.thingIndex)) return [];
    seen.add(collider.thingIndex);
    if (!geometry.bringUpToDate(collider)) return [];
    const move = ([restX, restY]: Point): Point => [
      collider.worldX(restX, restY) - collider.vx * lag,
      collider.worldY(restX, restY) - collider.vy * lag,
    ];
    return thingMarks(collider.thing).map((mark) => moveMark(mark, move));
  });
}
