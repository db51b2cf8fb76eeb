import { describe, expect, it } from 'vitest';
import {
  Bot,
  BUILT_IN_MOVES,
  Button,
  check,
  leapsTo,
  PlanMap,
  PROFILES,
  parseTextLevel,
  playtest,
  pressing,
  spotsWithin,
  takeOffsFrom,
  World,
} from '../../src/index.js';
import { openLevel } from '../../src/node.js';
import { lastFooting } from '../../src/planner/search/node.js';

const { basic } = PROFILES;

function travel(level, map, goal) {
  const world = new World(level, map.profile);
  const bot = new Bot(world.player, map);
  const before = map.spent;
  bot.goTo(goal);
  while (bot.status !== 'arrived' && world.tick < 5000) world.step(bot.update());
  expect(bot.status).toBe('arrived');
  return map.spent - before;
}

describe('what one search proves', () => {
  it('the next reuses', async () => {
    const { level, profile } = await openLevel('levels/swing.json');
    const map = new PlanMap(level, profile);
    const first = map.findPath();
    expect(map.findPath()).toEqual({ ...first, spent: 0 });
    // A search for the ground at the goal has no touch to go by, only the edges.
    const ground = { until: 'any', footholds: [lastFooting(map.graph.reach.touches.get(first.thing)).foothold] };
    const search = map.graph.search(ground);
    expect(map.graph.run(search, first.spent / 3)).toBe('met');
  });

  it('is baked, and leads past a key in a new map with nothing left to explore', async () => {
    const { level, profile } = await openLevel('levels/keys.txt');
    const goal = { x: 33.5, y: 2 };
    const original = new PlanMap(level, profile);
    const map = new PlanMap(level, profile, { baked: original.bake() });
    expect([map.baked, map.spent]).toEqual(['used', 0]);
    const places = (one) => one.addPlan(goal).steps.map(({ from }) => from);
    expect(places(map)).toEqual(places(original));
    expect(travel(level, map, goal)).toBeLessThan(travel(level, new PlanMap(level, profile), goal) / 4);
  });
});

it('has steps for the keys that a character holds, and none through a door for one who takes no keys', () => {
  const level = parseTextLevel(['#########', 'k..S.D..G', '#########'].join('\n'));
  const map = new PlanMap(level, basic);
  const [plan, world, feet] = [map.addPlan({ x: 8.5, y: 1 }), new World(level, basic), { x: 3.5, y: 1 }];
  expect(plan.stepAt(feet, world.player).to.x).toBeLessThan(feet.x);
  for (let tick = 0; tick < 40; tick++) world.step({ buttons: Button.left, aim: 0 });
  expect(plan.stepAt(feet, world.player).to.x).toBeGreaterThan(feet.x);

  const other = new World(level, basic);
  const chaser = new Bot(other.addActor(basic, { interacts: false }), map);
  chaser.goTo({ x: 8.5, y: 1 });
  for (let tick = 0; tick < 300; tick++) other.step([{ buttons: 0, aim: 0 }, chaser.update()]);
  expect([chaser.status, Math.floor(other.actors[1].state.x)]).toEqual(['no-route', 4]);
});

describe("a user's moves", () => {
  const level = parseTextLevel(['.S........G.', '####....####'].join('\n'));
  const stroll = {
    propose({ state }, offer) {
      const start = () => pressing((_, tick) => (tick < 10 ? Button.right : undefined));
      if (state.grounded) offer({ move: 'stroll', ticks: 10, x: state.x + 1, y: 1, start });
    },
  };
  /** The built-in leap, from its exported parts. */
  const vault = {
    propose(from, offer) {
      for (const spot of spotsWithin(from, from.state.x, 0, from.state.x + 8, 4)) {
        for (const action of leapsTo(from, takeOffsFrom(from), spot) ?? []) offer({ ...action, move: 'vault' });
      }
    },
  };

  it('are what check plans with', () => {
    const [goal] = check(level, basic, { moves: [stroll, vault] }).targets;
    expect(goal.route.steps.flatMap(({ moves }) => moves)).toContain('vault');
  });

  it('are what a playtest plans with', () => {
    let asked = 0;
    const counted = { propose: () => asked++ };
    expect(playtest(level, basic, { persona: 'expert', runs: 2, moves: [...BUILT_IN_MOVES, counted] }).wins).toBe(2);
    expect(asked).toBeGreaterThan(0);
  });
});
