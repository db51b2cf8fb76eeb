import { basename } from 'pathe';
import type { ProfileLine } from '../config/write-config.js';
import { ifReadable } from '../file-reader.js';
import { wordsOf } from '../scene/vocabulary.js';
import { figure } from '../wording.js';
import { type Constant, constantsOf, scriptsOf } from './constants.js';
import { bodyOf } from './godot-scene.js';
import { Call } from './parse.js';
import type { Player } from './player.js';
import { PROJECT_FILE } from './project.js';
import { codeOf } from './script-text.js';
import { DELTA, type Statement, statementsOf } from './statements.js';

/** The usual names of each figure, as their words. */
const NAMES = {
  'run.speed': /^(max )?((run|walk|move|movement|ground|horizontal|player|top) )?(max )?(speed|velocity)( max| x)?$/,
  sprintSpeed: /^(max )?(run|sprint) (max )?speed$/,
  sprintScale: /^(run|sprint) (speed )?(scale|multiplier)$/,
  'run.acceleration': /^(max )?((run|walk|ground|floor|move) )?(acceleration|accel|acc)( speed)?$|^walk force$/,
  'run.deceleration': /^((run|walk|ground|floor) )?(deceleration|decel|dec|friction)$|^stop force$/,
  'run.airAcceleration': /^air (acceleration|accel)$/,
  'run.airDeceleration': /^air (deceleration|decel|friction|resistance)$/,
  gravity: /^(default |jump )?(gravity|grav)( force| strength| acceleration)?$/,
  gravityScale: /^gravity (scale|multiplier)$/,
  'fall.gravityScale': /^fall(ing)? (gravity )?(scale|multiplier)$/,
  extraFall: /^(additional|extra) fall gravity$/,
  fallGravity: /^fall gravity$/,
  'fall.maxSpeed':
    /^(terminal (velocity|speed)|max fall(ing)?( speed| velocity)?|fall speed max|max speed y|gravity limit)$/,
  'jump.speed': /^(max )?jump( (velocity|speed|force|power|strength|impulse|vel))?$/,
  upSpeed: /^speed y$/,
  'jump.height': /^(max )?jump height$/,
  peakTime: /^(jump )?(duration|time to (peak|apex))$/,
  'jump.airJumps': /^(max )?((double|air|extra) jumps?( count| amount)?)$/,
  allJumps: /^(max jumps?( count| amount)?|jumps? (count )?max)$/,
  'jump.airJumpSpeed': /^(double|air) jump (velocity|speed|force)$/,
  'jump.coyoteTime': /^(jump )?coyote( jump)?( time| timer| duration)?$/,
  'jump.buffer': /^(jump )?buffer( time| timer| duration)?$/,
  'climb.speed': /^(climb|ladder) speed$/,
  'dash.speed': /^dash (speed|velocity)$/,
  'dash.time': /^dash (time|duration)$/,
} as const;

interface Found {
  readonly value: number;
  readonly from: string;
}

/** A name's words, in the forms that `NAMES` has. */
const phraseOf = (name: string) =>
  wordsOf(name)
    .filter((word) => word !== 'default' && word !== 'base')
    .join(' ')
    .replace('maximum', 'max')
    .replace(/\b(run|walk|jump|fall|sprint)n?ing\b/, '$1');

/** The player's node, and the plain nodes with scripts below it, such as its states. */
const partsOf = ({ node }: Player) =>
  node.family.filter((each) => each === node || (each.type === 'Node' && each.values.has('script')));

/** The numbers of the player's node, of the resources that it holds, of its states and of its timers. */
function constantsAround(player: Player): Constant[] {
  const {
    node,
    scene: { project },
  } = player;
  const resources = [...node.values].flatMap(([key, value]) => {
    const isData = value instanceof Call && key !== 'script' && !/\.(?!tres$)\w+$/.test(project.pathOf(value) ?? '');
    const resource = isData ? ifReadable(() => project.resource(value, 'resource')) : undefined;
    return resource?.values.has('script') ? resource : [];
  });
  const timers = node.family
    .filter(({ type }) => type === 'Timer')
    .map((timer) => ({ name: timer.name, value: timer.number('wait_time', 1), file: timer.place.file ?? '' }));
  return [...[...resources, ...partsOf(player)].flatMap((item) => [...constantsOf(item, project).values()]), ...timers];
}

/** The lines of a profile for a Godot player, in pixels and seconds. Each says where its figure is from. */
export function playerLines(player: Player): ProfileLine[] {
  const { node, scene } = player;
  const { project, isGodot3 } = scene;
  const constants = constantsAround(player);
  const code = partsOf(player).flatMap((part) => scriptsOf(part, project).flatMap(({ text }) => codeOf(text)));
  const statements = statementsOf(code, constants, project);
  const uses = ({ formula }: Statement, found: Found | undefined) =>
    found !== undefined && formula.split(/\W+/).includes(found.from.split(' ')[0] ?? '');
  const setting = (key: string, absent: number): Found => ({
    value: project.settings.number(`physics/${key}`, absent),
    from: project.settings.values.has(`physics/${key}`) ? `${key} in ${PROJECT_FILE}` : "Godot's default",
  });
  const ticks = setting(isGodot3 ? 'common/physics_fps' : 'common/physics_ticks_per_second', 60);

  const find = (key: keyof typeof NAMES): Found | undefined => {
    // A variable that begins at 0, or the body's own `velocity`, is state and no setting.
    const found = constants.find(
      ({ name, value }) => value !== 0 && !/^_?velocity/.test(name) && NAMES[key].test(phraseOf(name)),
    );
    return found && { value: Math.abs(found.value), from: `${found.name} in ${basename(found.file)}` };
  };
  /** What a script adds without `delta` is added in every tick. */
  const rate = (key: keyof typeof NAMES): Found | undefined => {
    const found = find(key);
    const name = found?.from.split(' ')[0] ?? '';
    const lines = code.filter(
      (line) => line.split(/\W+/).includes(name) && /[-+]=|\.[xy] *[-+]|move_?toward|lerp/i.test(line),
    );
    if (!found || lines.some((line) => /lerp/i.test(line)) || found.value <= 1) return undefined;
    const isPerTick = lines.length > 0 && !lines.some((line) => /delta|\bdt\b/i.test(line));
    return isPerTick ? { value: found.value * ticks.value, from: `${found.from}, which is added each tick` } : found;
  };
  const derived = (found: Found | undefined, make: (value: number) => number) =>
    found && { value: make(found.value), from: `worked out from ${found.from}` };

  const [height, peak, scale] = [find('jump.height'), find('peakTime'), find('gravityScale')];
  const usual = setting('2d/default_gravity', isGodot3 ? 98 : 980);
  const declared =
    rate('gravity') ??
    (peak && derived(height, (pixels) => (2 * pixels) / peak.value ** 2)) ??
    (code.some((line) => /default_gravity|get_?gravity\(/i.test(line)) ? usual : undefined);
  const base = declared ?? { ...usual, from: `assumed: ${usual.from}` };
  const named = scale ? { value: base.value * scale.value, from: `${base.from}, times ${scale.from}` } : base;
  const pulls = statements
    .filter(({ axis, sign, value }) => axis === 'y' && sign === '+' && !(value <= 0))
    .filter(({ formula }) => !declared || /grav/i.test(formula))
    .map(({ formula, value, from }) =>
      DELTA.test(formula) ? { value, from } : { value: value * ticks.value, from: `${from}, each tick` },
    );
  // Where the script pulls in only one way, that is the gravity, whatever it is made of.
  const [pull] = pulls;
  const isOnly =
    pulls.every(({ value }) => value === pull?.value) &&
    !code.some((line) => /\.y *[+,].*grav/i.test(line.replace('+=', '=')));
  const gravity = pull && isOnly && pull.value !== named.value ? pull : named;
  const body = bodyOf(player);
  const shape = `the shape of ${node.name} in ${basename(node.place.file ?? '')}`;
  const leaps = statements.filter(
    ({ axis, sign, value }) => axis === 'y' && sign !== '+' && value * (sign ? 1 : -1) > 0,
  );
  // A "height" is a speed if it is below 0, which is up, or if the velocity is set to it.
  const isSpeed =
    constants.some(({ name, value }) => value < 0 && height?.from.startsWith(`${name} `)) ||
    leaps.some((leap) => uses(leap, height) && Math.abs(leap.value) === height?.value);
  const written = leaps.find(({ lead }) => /is_?action_?(just_?)?pressed|(func|void) _?jump\(/i.test(lead));
  const jumpSpeed =
    find('jump.speed') ??
    (isSpeed ? height : undefined) ??
    find('upSpeed') ??
    (height ? undefined : written && { value: Math.abs(written.value), from: written.from });

  const strides = statements.filter(({ axis, sign, value }) => axis === 'x' && !sign && Math.abs(value) > 1);
  const stride = strides.find(({ formula }) => /\b(input_)?dir/i.test(formula) && !DELTA.test(formula));
  const walk = find('run.speed') ?? (stride && { value: Math.abs(stride.value), from: stride.from });
  const sprintScale = find('sprintScale');
  // What can be reached depends on the fastest gait.
  const [fastest] = [
    walk,
    find('sprintSpeed'),
    walk && sprintScale && { value: walk.value * sprintScale.value, from: `${walk.from} times ${sprintScale.from}` },
  ]
    .flatMap((each) => each ?? [])
    .sort((a, b) => b.value - a.value);
  const isTimesDelta = strides.some((each) => uses(each, walk) && DELTA.test(each.formula));
  /** A short time that is over a second is a count of ticks. */
  const time = (found: Found | undefined) =>
    found && found.value > 1 ? derived(found, (count) => count / ticks.value) : found;
  const words = [...code, ...constants.map(({ name }) => name)].join(' ');
  const mention = (pattern: RegExp): Found | undefined => {
    const name = pattern.exec(words)?.[0];
    return name === undefined ? undefined : { value: 1, from: `assumed, as the player has "${name}"` };
  };
  const [wallJump, drop] = [mention(/wall_?jump/i), mention(/(drop|fall)_?(through|down)/i)];
  const dash = find('dash.speed');
  const figures: Record<string, Found | undefined> = {
    tick: {
      value: 1 / Math.max(15, Math.min(240, ticks.value)),
      from: `${figure(ticks.value)} a second: ${ticks.from}`,
    },
    gravity,
    'body.width': body && { value: body.box[2], from: shape },
    'body.height': body && { value: body.box[3], from: shape },
    'run.speed': isTimesDelta ? derived(fastest, (speed) => speed / ticks.value) : fastest,
    'run.acceleration': rate('run.acceleration'),
    'run.deceleration': rate('run.deceleration'),
    'run.airAcceleration': rate('run.airAcceleration'),
    'run.airDeceleration': rate('run.airDeceleration'),
    ...(height && !jumpSpeed ? { 'jump.height': height } : { 'jump.speed': jumpSpeed }),
    'jump.airJumps':
      find('jump.airJumps') ?? derived(find('allJumps'), (count) => count - 1) ?? mention(/(double|air)_?jump/i),
    'jump.airJumpSpeed': find('jump.airJumpSpeed'),
    'jump.coyoteTime': time(find('jump.coyoteTime')),
    'jump.buffer': time(find('jump.buffer')),
    'fall.maxSpeed': find('fall.maxSpeed'),
    'fall.gravityScale':
      find('fall.gravityScale') ??
      derived(rate('extraFall'), (extra) => 1 + extra / gravity.value) ??
      derived(rate('fallGravity'), (falling) => falling / gravity.value),
    'climb.speed': find('climb.speed'),
    'dash.speed': dash,
    'dash.time': dash && time(find('dash.time')),
    'wallJump.speed': wallJump && jumpSpeed && { ...jumpSpeed, from: 'assumed, as a jump' },
  };
  const wanted = ['body.width', 'body.height', 'run.speed', 'jump.speed', 'jump.airJumps', 'jump.coyoteTime'];
  return [
    { key: 'engine', value: 'godot', from: "Godot's usual conventions" },
    ...Object.entries(figures).flatMap(([key, found]): ProfileLine | [] => {
      if (!found) return wanted.includes(key) ? { key } : [];
      return { key, value: key === 'tick' ? found.value : Number(found.value.toPrecision(6)), from: found.from };
    }),
    ...(body?.isRound ? [{ key: 'body.shape', value: 'capsule', from: shape }] : []),
    ...(wallJump ? [{ key: 'wallJump.enabled', value: true, from: wallJump.from }] : []),
    {
      key: 'drop.enabled',
      value: drop !== undefined,
      from: drop?.from ?? 'assumed, as Godot has no such move of its own',
    },
    ...(dash ? [{ key: 'dash.enabled', value: true, from: dash.from }] : []),
  ];
}
