import { PROFILES } from '../../src/sim/profile/built-in.js';
import { changeProfile, type Profile } from '../../src/sim/profile/profile.js';
import { profileFault } from '../../src/sim/profile/validate-profile.js';
import { Random } from '../support/random.js';

const { basic, runner, climber, archer } = PROFILES;

/** The built-in profiles, and ones that stress each figure that the bound reads. */
export const TEST_PROFILES: Readonly<Record<string, Profile>> = {
  ...PROFILES,
  'archer on foot': changeProfile(archer, { without: ['grapple'] }),
  'archer with no dash': changeProfile(archer, { without: ['grapple', 'dash'] }),
  capsule: changeProfile(basic, { body: { shape: 'capsule' }, ground: { stepHeight: 0.25 } }),
  'fast capsule': changeProfile(runner, { body: { shape: 'capsule', height: 1.4 } }),
  drag: changeProfile(basic, { drag: 1.5, fall: { drag: 1, maxSpeed: 6 }, jump: { speed: 20 } }),
  'no air control': changeProfile(basic, { run: { airControl: 0, acceleration: 20 }, jump: { runBonus: 2 } }),
  big: changeProfile(basic, { body: { width: 1.7, height: 2.6 }, ground: { stepHeight: 1.1 } }),
  small: changeProfile(basic, { body: { width: 0.2, height: 0.2 }, run: { speed: 12 }, jump: { speed: 11 } }),
  floaty: changeProfile(basic, {
    jump: { speed: 9, heldGravityScale: 0.5, coyoteTime: 0.2, buffer: 0.1 },
    fall: { gravityScale: 1.8 },
  }),
  'slow ticks': changeProfile(basic, { tick: 1 / 22, gravity: 50, jump: { speed: 18, windUp: 0.1 } }),
  sticky: changeProfile(basic, { body: { friction: 2 }, ground: { ray: 0.3 }, jump: { additive: true, speed: 12 } }),
  'weak climber': changeProfile(climber, {
    run: { speed: 4 },
    jump: { speed: 11, airJumpSpeed: 9 },
    dash: { speed: 12 },
    without: ['wallJump'],
  }),
  'wall jumper': changeProfile(basic, { jump: { speed: 10 }, wallJump: { enabled: true, speed: 9 } }),
  walker: changeProfile(basic, { without: ['jump', 'drop'], ground: { stepHeight: 1.05 } }),
  'timed hold': changeProfile(basic, { jump: { speed: 9, holdTime: 0.25, airJumps: 1, airJumpSpeed: 6 } }),
  hanging: changeProfile(basic, { jump: { hangSpeed: 3, hangGravityScale: 0.3 }, fall: { gravityScale: 1.5 } }),
  'over a tile a tick': changeProfile(climber, {
    tick: 1 / 20,
    gravity: 160,
    run: { speed: 24, drag: 3 },
    jump: { speed: 34 },
    dash: { speed: 60, time: 0.05 },
  }),
  grabber: changeProfile(basic, { jump: { speed: 9, fullFirstTick: true }, ledgeGrab: { enabled: true } }),
  crawler: changeProfile(basic, { body: { height: 1.8 }, crouch: { enabled: true }, jump: { cornerCorrection: 0.4 } }),
  glider: changeProfile(basic, { jump: { speed: 10 }, glide: { enabled: true } }),
  'aimed dash': changeProfile(basic, { jump: { speed: 8 }, dash: { enabled: true, eightWay: true, endSpeed: 8 } }),
  'no drop': changeProfile(basic, { without: ['drop', 'climb'] }),
};

/** A valid profile with about a third of its figures drawn at random. It has no grapple. */
export function randomProfile(seed: number): Profile {
  const random = new Random(seed ^ 0x5bd1e995);
  const any = (least: number, most: number) => Math.round((least + random.next() * (most - least)) * 100) / 100;
  const some = <Figures extends object>(figures: Figures) =>
    Object.fromEntries(Object.entries(figures).filter(() => random.chance(0.33))) as Partial<Figures>;
  for (;;) {
    const profile = changeProfile(basic, {
      ...some({ tick: 1 / random.pick([20, 30, 50, 120]), gravity: any(25, 90), drag: any(0, 3) }),
      body: some({ shape: 'capsule' as const, width: any(0.2, 1.5), height: any(0.2, 2), friction: any(0, 1.5) }),
      ground: some({ maxAngle: any(20, 75), stepHeight: any(0, 1.2), ray: any(0.02, 0.5) }),
      run: some({
        speed: any(2, 16),
        airSpeed: any(0, 12),
        control: any(0.03, 1),
        airControl: any(0, 0.5),
        acceleration: any(5, 60),
        deceleration: any(0, 90),
        airAcceleration: any(0, 40),
        airDeceleration: any(0, 40),
        coast: true,
      }),
      fall: some({ maxSpeed: any(3, 20), gravityScale: any(0.5, 3), drag: any(0, 3) }),
      jump: some({
        speed: any(6, 18),
        runBonus: any(0, 4),
        additive: true,
        windUp: any(0, 0.15),
        coyoteTime: any(0, 0.25),
        buffer: any(0, 0.2),
        cut: any(0, 1),
        heldGravityScale: any(0.5, 1.5),
        airJumps: random.pick([0, 1, 1, 2]),
        airJumpSpeed: any(3, 10),
      }),
      sprint: some({ enabled: true, factor: any(1, 2) }),
      dash: some({
        enabled: true,
        speed: any(3, 18),
        time: any(0.02, 0.3),
        recovery: any(0, 0.3),
        recoveryControl: any(0, 1),
        cooldown: any(0, 0.5),
        airDashes: random.between(0, 2),
      }),
      wallJump: some({
        enabled: random.chance(0.6),
        slideSpeed: any(0.5, 6),
        speed: any(2, 12),
        push: any(0, 12),
        lockTime: any(0, 0.4),
      }),
      climb: some({ enabled: random.chance(0.5), speed: any(1, 10), jumpOff: false }),
      drop: some({ enabled: false, latch: true }),
      attack: { enabled: seed % 2 === 0, reach: 0.1 + (seed % 5) * 0.7 },
      health: some({ max: 4 }),
      without: ['grapple'],
    });
    if (profileFault(profile)) continue;
    const shaped = changeProfile(profile, {
      run: some({ drag: any(0, 12), airDrag: any(0, 6) }),
      jump: some({
        holdTime: any(0, 0.35),
        hangSpeed: any(0.1, 8),
        hangGravityScale: any(0.1, 1),
        hangNeedsButton: true,
      }),
    });
    return changeProfile(shaped, {
      jump: some({ fullFirstTick: true, cornerCorrection: any(0, 1) }),
      dash: some({ eightWay: true, endSpeed: any(0, 12) }),
      ledgeGrab: some({ enabled: true, reach: any(0.05, 2), speed: any(1, 15) }),
      crouch: some({ enabled: true, height: any(0.1, 1), speed: any(0, 8) }),
      glide: some({ enabled: random.chance(0.6), fallSpeed: any(0.5, 6) }),
    });
  }
}
