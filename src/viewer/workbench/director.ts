import { levelFingerprint, profileFingerprint } from '../../formats/replay/replay-file.js';
import type { HeldInput, Input } from '../../game/input.js';
import type { Cell, Level, Point } from '../../level/level.js';
import type { Deaths } from '../../report/drawing/overlay-marks.js';
import { goalRoutesOf } from '../../report/goal-routes.js';
import { Show, type ShowOptions } from '../../report/player/show.js';
import type { Profile } from '../../sim/profile/profile.js';
import type { CrowdOrder, CrowdRun } from '../worker/crowd.js';
import type { Sent } from '../worker/send.js';
import type { WhyNot } from '../worker/why-not.js';
import { WorkerClient } from '../worker/worker-client.js';
import type { OwnRun, OwnRuns } from './own-runs.js';
import type { Session } from './session.js';

const CROWD_SIZE = 24;

const cellText = (cell: Cell) => `[${cell.join(', ')}]`;

function deathsOf(runs: readonly CrowdRun[]): Deaths[] {
  const counts = new Map<string, Deaths>();
  for (const cell of runs.flatMap(({ diedAt }) => diedAt))
    counts.set(`${cell}`, { cell, count: 1 + (counts.get(`${cell}`)?.count ?? 0) });
  return [...counts.values()];
}

/** Decides what is on show: the route to the goal, a bot on an errand, a replay, a crowd or the user's own run. */
export class Director {
  show: Show;
  /** Whether the camera follows the show. */
  follows = false;
  /** Where the bot was last sent. */
  destination: Point | undefined;
  deaths: readonly Deaths[] = [];
  whyNot: WhyNot | undefined;
  /** What the worker is doing for the user, in words. */
  doing: string | undefined;
  private question: { readonly from: Point; readonly to: Point } | undefined;
  private steer: (() => Readonly<Input>) | undefined;
  private awaitsGoal = true;
  /** What to say if the request under way is dropped. */
  private ifDropped: string | undefined;
  private readonly client: WorkerClient;

  constructor(
    private readonly session: Session,
    readonly ownRuns: OwnRuns,
  ) {
    this.client = new WorkerClient(session.worker, 0);
    this.show = new Show(session.level, session.profile, { title: '', inGame: session.opened.inGame });
    session.on(['edit'], () => this.startOver());
    session.on(['result'], () => this.showGoal());
  }

  /** Plays inputs from the start, with the session's profile unless they need another. */
  watch(title: string, inputs: readonly HeldInput[], profile?: Profile): void {
    this.stopAsking();
    this.follows = true;
    this.put({ title, inputs, profile });
  }

  /** Plays one of the user's runs again, on the level as it was then. */
  watchOwn({ title, level, profile, inputs }: OwnRun): void {
    const { session } = this;
    const isSame = levelFingerprint(level) === levelFingerprint(session.level);
    const isAsThen = isSame && profileFingerprint(profile) === profileFingerprint(session.profile);
    this.ask();
    this.stopAsking();
    this.follows = true;
    if (isAsThen) this.put({ title, inputs });
    else this.put({ title: `${title}, before a change`, inputs, profile, level: isSame ? undefined : level });
  }

  /** Starts a run of the user's own. */
  play(steer: () => Readonly<Input>): void {
    this.stopAsking();
    this.follows = true;
    this.put({ title: 'Your run', steer });
  }

  /** Has the user go on from the tick to which their run was wound back. */
  takeOver(): void {
    const { show, steer } = this;
    this.put({ title: 'Your run', steer, inputs: show.lead.between(0, show.tick), tick: show.tick });
  }

  /** Ends the user's run, and leaves it to be watched. */
  stopPlaying(): void {
    if (!this.show.isLive) return;
    this.ownRuns.keep(this.show);
    this.steer = undefined;
    this.show.stopSteering();
    this.session.emit('show');
  }

  send(to: Point): void {
    const { show, session } = this;
    const { level, profile, effort } = session;
    const canGoOn = show.level === level && show.profile === profile && show.crowd.length === 0;
    const after = canGoOn ? show.lead.between(0, show.tick) : [];
    show.isPlaying = false;
    this.destination = to;
    const take = ({ cell, inputs, from }: Sent) => {
      if (!inputs) {
        session.say(`No route to ${cellText(cell)} was found. "Why not?" shows what was tried.`);
        this.ask({ from: [level.start[0], level.start[1] + 0.5], to });
        return session.emit('asked');
      }
      if (from === 0 && after.length > 0) session.say('No way was found from where the bot stood, so it starts over.');
      this.put({ title: `To ${cellText(cell)}`, inputs, tick: from });
    };
    this.client.ask('send', { level, profile, effort, to, after }, { take, done: this.begin('Planning a route…') });
  }

  release(persona: CrowdOrder['persona']): void {
    const { level, profile, say } = this.session;
    const runs: CrowdRun[] = [];
    this.deaths = [];
    this.follows = true;
    const end = this.begin(`Playing ${CROWD_SIZE} runs…`);
    const take = (run: CrowdRun) => {
      if (runs.push(run) === 1) this.put({ title: `A crowd (${persona}), following the first`, inputs: run.inputs });
      else this.show.addToCrowd(run.inputs);
      this.doing = `Playing ${CROWD_SIZE} runs: ${runs.length} done…`;
      this.ifDropped = `The crowd was stopped after ${runs.length} of ${CROWD_SIZE} runs, so nothing is counted.`;
      this.session.emit('overlays');
    };
    const done = (error?: string) => {
      // Counts are drawn only when they are whole.
      this.deaths = error ? [] : deathsOf(runs);
      end(error);
      const count = (outcome: CrowdRun['outcome']) => runs.filter((run) => run.outcome === outcome).length;
      if (!error)
        say(`${runs.length} runs: ${count('won')} won, ${count('died')} out of lives, ${count('stuck')} stuck.`);
    };
    this.client.ask('crowd', { level, profile, persona, runs: CROWD_SIZE }, { take, done });
  }

  /** Asks why one place cannot be reached from another, and again after every edit. With no question, forgets it. */
  ask(question?: { readonly from: Point; readonly to: Point }): void {
    const { level, profile, effort } = this.session;
    this.question = question;
    this.whyNot = undefined;
    if (!question) this.stopAsking(this.awaitsGoal);
    else {
      const take = (answer: WhyNot) => {
        this.whyNot = answer;
        const title = `From ${cellText(answer.from)} to ${cellText(answer.to)}`;
        if (answer.answer.verdict === 'reachable')
          this.put({ title, inputs: answer.answer.route.inputs, level: { ...level, start: answer.start } });
        this.session.emit('why-not');
      };
      this.client.ask(
        'whyNot',
        { level, profile, effort, ...question },
        { take, done: this.begin('Trying every way…') },
      );
    }
    this.session.emit('why-not');
  }

  close(): void {
    this.ownRuns.keep(this.show);
    this.client.close();
  }

  /** Drops the last request, notes the new one, and gives what ends it. */
  private begin(doing: string): (error?: string) => void {
    this.stopAsking();
    this.doing = doing;
    this.session.emit('overlays');
    return (error) => {
      this.doing = this.ifDropped = undefined;
      if (error) this.session.say(error);
      this.session.emit('overlays');
    };
  }

  private stopAsking(awaitsGoal = false): void {
    this.client.drop();
    this.awaitsGoal = awaitsGoal;
    if (this.ifDropped) this.session.say(this.ifDropped);
    this.doing = this.ifDropped = undefined;
  }

  private put(options: ShowOptions & { level?: Level; profile?: Profile; tick?: number }): void {
    const { level = this.session.level, profile = this.session.profile, tick = 0 } = options;
    this.ownRuns.keep(this.show);
    this.steer = options.steer;
    this.show = new Show(level, profile, options);
    this.show.seek(tick);
    this.session.emit('show');
  }

  /** Inputs that were found for another level or profile mean nothing now. The camera stays where it is. */
  private startOver(): void {
    const { steer, question, session } = this;
    const { replay, inGame } = session.opened;
    this.deaths = [];
    this.destination = undefined;
    this.follows = steer !== undefined;
    this.stopAsking(!steer && !replay);
    this.put(
      steer
        ? { title: 'Your run', steer }
        : { title: replay ? 'The replay' : 'No run on show', inputs: replay, inGame },
    );
    if (question && !steer) this.ask(question);
    else if (question) this.ask();
  }

  /** Waits for the search for a person's route, which is the one to show if there is one. */
  private showGoal(): void {
    const { goalResult, isGoalFresh } = this.session;
    const [first] = this.awaitsGoal && isGoalFresh && goalResult?.human ? goalRoutesOf(goalResult) : [];
    if (!first) return;
    this.awaitsGoal = false;
    this.put({ title: first.title, inputs: first.route.inputs });
  }
}
