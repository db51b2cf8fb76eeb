/** `across` and `up` mark lengths, which a profile in pixels divides by its tile's width or height. */
export type Axis = 'across' | 'up';

export interface NumberFigure<Value extends number | null = number | null> {
  readonly type: 'number' | 'integer';
  readonly default: Value;
  readonly unit: string;
  readonly axis?: Axis;
  readonly min: number;
  readonly max: number;
  /** Whether null is allowed. The description says what it means. */
  readonly nullable: boolean;
  readonly description: string;
}

export interface FlagFigure {
  readonly type: 'boolean';
  readonly default: boolean;
  readonly description: string;
}

export interface ChoiceFigure<Value extends string = string> {
  readonly type: 'choice';
  readonly default: Value;
  readonly choices: readonly Value[];
  readonly description: string;
}

export type Figure = NumberFigure | FlagFigure | ChoiceFigure;

type Measure = Pick<NumberFigure, 'type' | 'unit' | 'axis' | 'min' | 'max'>;

const measure = (unit: string, min: number, max: number, axis?: Axis): Measure => ({
  type: 'number',
  unit,
  min,
  max,
  axis,
});
const count = (min: number, max: number): Measure => ({ type: 'integer', unit: 'count', min, max });
const tiles = (axis: Axis, min: number, max: number): Measure => measure('tiles', min, max, axis);
const speed = (axis: Axis, min = 0): Measure => measure('tiles/s', min, 240, axis);
const acceleration = (axis: Axis, min = 0): Measure => measure('tiles/s²', min, 10_000, axis);
const SECONDS = measure('s', 0, 60);
const SHARE = measure('share', 0, 1);
const CONTROL = measure('share a tick', 0, 1);
const FACTOR = measure('factor', 0.05, 20);
const DRAG = measure('1/s', 0, 100);

function figure(value: number, of: Measure, description: string): NumberFigure<number> {
  return { ...of, default: value, nullable: false, description };
}

function optional(of: Measure, description: string): NumberFigure {
  return { ...of, default: null, nullable: true, description };
}

function flag(value: boolean, description: string): FlagFigure {
  return { type: 'boolean', default: value, description };
}

function choice<const Value extends string>(choices: [Value, ...Value[]], description: string): ChoiceFigure<Value> {
  return { type: 'choice', default: choices[0], choices, description };
}

/** Every figure of a profile, with its unit, range and default. The defaults are the `basic` profile. */
export const FIGURES = {
  tick: figure(1 / 60, measure('s', 1 / 240, 1 / 15), 'The length of one step of the physics.'),
  gravity: figure(30, acceleration('up', 1), 'The pull downward.'),
  drag: figure(0, DRAG, 'Linear damping on both axes: each tick divides speed by 1 + tick × drag.'),
  solver: {
    velocityIterations: figure(8, count(1, 50), "planck's velocity iterations."),
    positionIterations: figure(3, count(1, 50), "planck's position iterations."),
  },
  body: {
    shape: choice(['box', 'capsule'], 'The outline of the body.'),
    width: figure(0.8, tiles('across', 0.1, 16), 'The body fits an opening of exactly this width.'),
    height: figure(0.9, tiles('up', 0.1, 16), 'The body fits an opening of exactly this height.'),
    friction: figure(
      0,
      measure('coefficient', 0, 10),
      'Contact friction. With any, platforms carry by friction alone.',
    ),
  },
  ground: {
    maxAngle: figure(50, measure('degrees', 0, 75), 'The steepest slope that is ground.'),
    stepHeight: figure(0, tiles('up', 0, 1.5), 'Lips up to this high are walked over.'),
    ray: optional(tiles('up', 0.02, 0.5), 'Find flat ground by one ray this long. null: by the whole width.'),
  },
  run: {
    speed: figure(6, speed('across', 0.1), 'The speed that steering aims for.'),
    airSpeed: optional(speed('across'), 'The same in the air. null: as on the ground.'),
    control: figure(1, CONTROL, 'How much of the missing speed steering makes up on the ground.'),
    airControl: figure(1, CONTROL, 'The same in the air.'),
    acceleration: optional(acceleration('across', 0.1), 'The most that steering speeds up on the ground. null: any.'),
    deceleration: optional(acceleration('across'), 'The most that it slows on the ground. null: as acceleration.'),
    airAcceleration: optional(acceleration('across'), 'The most that it speeds up in the air. null: as on the ground.'),
    airDeceleration: optional(acceleration('across'), 'The most that it slows in the air. null: as on the ground.'),
    drag: figure(
      0,
      DRAG,
      'Sideways speed fades at this rate before steering, alike at any tick: e^-drag is left in 1 s.',
    ),
    airDrag: optional(DRAG, 'The same in the air. null: as on the ground.'),
    turnBrakes: flag(true, 'Pressing against the run slows at least as hard as letting go. false: by acceleration.'),
    coast: flag(false, 'Letting go steers toward 0 for one tick only; after that only drag and friction act.'),
  },
  fall: {
    maxSpeed: optional(speed('up', 0.1), 'The top fall speed. null: none.'),
    gravityScale: figure(1, FACTOR, 'Gravity is multiplied by this on the way down.'),
    drag: figure(0, DRAG, 'Damping of the vertical speed alone.'),
  },
  jump: {
    enabled: flag(true, 'Whether the player can jump.'),
    speed: figure(14, speed('up'), 'The upward speed of a jump.'),
    runBonus: figure(0, speed('up'), 'Added to that at top speed, and in proportion below it.'),
    additive: flag(false, 'The jump is an impulse, added to the vertical speed instead of replacing it.'),
    fullFirstTick: flag(false, "Gravity waits a tick, so that a jump's first tick moves at its full speed."),
    cornerCorrection: figure(0, tiles('across', 0, 1), 'A rising head that clips a corner by this much slips past it.'),
    windUp: figure(0, SECONDS, 'The wait between the press and the launch.'),
    coyoteTime: figure(0, SECONDS, 'How long after leaving the ground a jump still works.'),
    buffer: figure(0, SECONDS, 'How long a press that came too early is remembered.'),
    cut: figure(1, SHARE, 'The share of the upward speed that is kept when the button is let go.'),
    heldGravityScale: figure(1, FACTOR, 'Gravity is multiplied by this while rising with the button held.'),
    holdTime: figure(0, measure('s', 0, 2), 'For up to this long, a jump keeps its speed while the button is held.'),
    hangSpeed: figure(0, speed('up'), 'A body that rises or falls slower than this hangs: its gravity is lighter.'),
    hangGravityScale: figure(0.5, measure('factor', 0.05, 1), 'While it hangs, gravity is multiplied by at most this.'),
    hangNeedsButton: flag(false, 'It hangs only while the jump button is held.'),
    airJumps: figure(0, count(0, 9), 'Further jumps before landing.'),
    airJumpSpeed: optional(speed('up'), 'The upward speed of an air jump. null: as a jump.'),
  },
  sprint: {
    enabled: flag(false, 'Whether holding the dash button sprints.'),
    factor: figure(1.75, measure('factor', 1, 10), 'The run speed is multiplied by this.'),
    grace: figure(0.12, SECONDS, 'How long the sprint outlasts the release.'),
  },
  dash: {
    enabled: flag(false, 'Whether a press of the dash button dashes.'),
    speed: figure(14, speed('across', 0.1), 'The speed of a dash.'),
    time: figure(0.15, measure('s', 0.001, 5), 'How long it lasts, with gravity off.'),
    eightWay: flag(false, 'Up and down aim the dash too.'),
    endSpeed: optional(speed('across'), "The most of a dash's speed that is kept when it ends. null: all."),
    recovery: figure(0.1, SECONDS, 'How long steering stays weak after it.'),
    recoveryControl: figure(0.2, CONTROL, 'The control of steering in that time.'),
    cooldown: figure(1, SECONDS, 'The wait from one dash to the next. Landing and jumping end it.'),
    airDashes: figure(1, count(0, 9), 'Dashes in the air before landing.'),
  },
  wallJump: {
    enabled: flag(false, 'Whether the player slides down walls and jumps off them.'),
    slideSpeed: figure(3, speed('up', 0.1), 'The top fall speed while pressing against a wall.'),
    speed: figure(14, speed('up'), 'The upward speed of a wall jump.'),
    push: figure(7, speed('across'), 'Its speed away from the wall.'),
    lockTime: figure(0.15, SECONDS, 'How long steering is off after it.'),
  },
  climb: {
    enabled: flag(true, 'Whether the player climbs ladders.'),
    speed: figure(4, speed('up', 0.1), 'The speed on a ladder, in any direction.'),
    jumpOff: flag(true, 'Whether the player can jump from a ladder.'),
  },
  drop: {
    enabled: flag(true, 'Whether down drops through a one-way ledge.'),
    latch: flag(false, 'A press of down waits for the next ledge, even after it is let go.'),
  },
  ledgeGrab: {
    enabled: flag(false, 'Whether the player catches ledges and pulls up on to them.'),
    reach: optional(tiles('up', 0.05, 16), "How far above the feet a ledge can be caught. null: the body's height."),
    speed: figure(6, speed('up', 0.5), 'The speed of the pull-up.'),
  },
  crouch: {
    enabled: flag(false, 'Whether down crouches.'),
    height: optional(tiles('up', 0.1, 16), "The crouched body's height. null: half of its own."),
    speed: figure(3, speed('across'), 'The speed of a crawl, if that is under the run speed. 0: it cannot crawl.'),
  },
  glide: {
    enabled: flag(false, 'Whether holding jump slows a fall.'),
    fallSpeed: figure(2, speed('up', 0.1), 'The top fall speed in a glide.'),
  },
  grapple: {
    enabled: flag(false, 'Whether the player has a grapple.'),
    anySide: flag(false, 'The hook holds on every side of all terrain, whatever the level says.'),
    pointsOnly: flag(false, 'The hook holds on hook points alone, and never on terrain.'),
    rope: choice(['slack', 'rigid'], 'A rope that can go slack, or a rod.'),
    hold: flag(false, 'The arrow hooks, and the rope lasts, only while the button is held.'),
    chargeTime: figure(1.5, SECONDS, 'The time to a full charge; the release fires. 0: the press fires.'),
    minSpeed: figure(6.6, speed('across', 0.1), "The arrow's speed with no charge."),
    speed: figure(33, speed('across', 0.1), "The arrow's speed at full charge."),
    gravity: figure(20, acceleration('up'), 'The pull on the arrow.'),
    muzzle: figure(0.36, tiles('across', 0, 8), "How far from the body's centre the arrow starts."),
    range: figure(50, tiles('across', 1, 200), 'The arrow is lost this far from the player.'),
    minDistance: figure(1.2, tiles('across', 0, 50), 'Nearer terrain is not hooked.'),
    minRise: optional(tiles('up', -50, 50), 'The anchor must be this far above the feet. null: anywhere.'),
    cooldown: figure(2, SECONDS, 'The wait from one shot to the next.'),
    hookClearsCooldown: flag(true, 'A hook that holds ends that wait.'),
    drag: figure(0.5, DRAG, 'Linear damping on the rope.'),
    pump: figure(7, acceleration('across'), 'The push across the rope from left and right.'),
    pumpMaxSpeed: figure(7, speed('across'), 'Pumping works up to this speed.'),
    climbSpeed: figure(3, speed('up'), 'The speed of climbing the rope.'),
    minLength: figure(1, tiles('up', 0.05, 50), 'Climbing stops this far from the last bend.'),
    jumpShare: figure(0.7, measure('factor', 0, 5), 'A rope jump adds this much of the jump speed.'),
  },
  attack: {
    enabled: flag(false, "Whether a press of the grapple's button breaks the solids that break by an attack."),
    reach: figure(0.75, tiles('across', 0.1, 3), 'How far from the body it does.'),
  },
  spring: {
    speed: figure(21, speed('up'), 'The upward speed from a spring that has no `bounce` of its own.'),
  },
  health: {
    max: figure(1, measure('points', 0.001, 1_000_000), 'The damage that kills.'),
    safeTime: figure(1, SECONDS, 'How long after a hit nothing hurts.'),
    respawnTime: figure(0.5, SECONDS, 'The wait between a death and the respawn.'),
  },
} as const;
