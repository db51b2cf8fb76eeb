import type { CheckOptions } from '../../analysis/check.js';
import type { HumanSearch } from '../../analysis/human-route.js';
import type { CheckResult } from '../../analysis/result.js';
import { levelFingerprint, profileFingerprint } from '../../formats/replay/replay-file.js';
import { InputError } from '../../level/input-error.js';
import type { Level, Point } from '../../level/level.js';
import type { Effort } from '../../planner/effort.js';
import type { Profile } from '../../sim/profile/profile.js';
import { validateProfile } from '../../sim/profile/validate-profile.js';
import { World } from '../../sim/world.js';
import type { ViewedLevel } from '../open/viewed-level.js';
import { WorkerClient } from '../worker/worker-client.js';
import { paintCell, type Stroke } from './paint.js';

/** What has changed. `edit` is the level or the profile as they are tried out; `asked` is a new "Why not?". */
export type Change = 'open' | 'edit' | 'result' | 'show' | 'overlays' | 'asked' | 'why-not' | 'suggestions';

/** Edits with one `gesture`, such as a drag, are one step of the history. One with a `level` replaces all before it. */
type Edit = (Stroke | { readonly start: Point } | { readonly profile: Profile; readonly level?: Level }) & {
  readonly gesture?: object;
};

const CHECK_PATIENCE = 1200;

function edited(level: Level, edit: Edit): Level {
  if ('profile' in edit) return edit.level ?? level;
  return 'start' in edit ? { ...level, start: edit.start } : paintCell(level, edit);
}

const profileAfter = (edits: readonly Edit[], opened: Profile) =>
  edits.findLast((edit) => 'profile' in edit)?.profile ?? opened;

/** The open level, what is being tried out on it, and what a check says of that. It holds nothing of the page. */
export class Session {
  level: Level;
  profile: Profile;
  /** The goal's verdict, which comes first, and the whole result. While `isChecking`, they may be of an earlier edit. */
  goalResult: CheckResult | undefined;
  result: CheckResult | undefined;
  isChecking = false;
  /** Whether `goalResult` is of the level and the profile as they are now. */
  isGoalFresh = false;
  hasLookedDeeper = false;
  edits: readonly Edit[] = [];
  private readonly listeners: { readonly change: Change; readonly listener: () => void }[] = [];
  private readonly checks: WorkerClient;
  private turn = 0;

  /** `say` tells the user something in passing. It throws an `InputError` if the level cannot be played. */
  constructor(
    public opened: ViewedLevel,
    readonly effort: Effort,
    readonly worker: URL,
    readonly say: (text: string) => void,
  ) {
    this.checks = new WorkerClient(worker, CHECK_PATIENCE);
    this.level = opened.level;
    this.profile = opened.profile;
    if (!opened.inGame) new World(this.level, this.profile);
  }

  get strokes(): Stroke[] {
    return this.edits.slice(this.edits.findLastIndex((edit) => 'level' in edit) + 1).filter((edit) => 'cell' in edit);
  }

  /** How many steps there are to undo. */
  get steps(): number {
    return new Set(this.edits.map((edit) => edit.gesture ?? edit)).size;
  }

  on(changes: readonly Change[], listener: () => void): void {
    for (const change of changes) this.listeners.push({ change, listener });
  }

  emit(change: Change): void {
    for (const entry of this.listeners) if (entry.change === change) entry.listener();
  }

  /** Takes a newer save. Painted tiles give way to a changed level, and the sliders to a changed profile. */
  reload(opened: ViewedLevel): void {
    const isSameLevel = levelFingerprint(opened.level) === levelFingerprint(this.opened.level);
    const isSameProfile = profileFingerprint(opened.profile) === profileFingerprint(this.opened.profile);
    const edits = this.edits.filter((edit) =>
      'profile' in edit ? isSameProfile && (isSameLevel || !edit.level) : isSameLevel,
    );
    const [level, profile] = [edits.reduce(edited, opened.level), profileAfter(edits, opened.profile)];
    if (!opened.inGame) new World(level, profile);
    Object.assign(this, { opened, edits, level, profile });
    this.begin();
  }

  /** Tells the listeners of the level, and has it checked. */
  begin(): void {
    this.emit('open');
    this.emit('edit');
    if (!this.opened.inGame) this.check();
  }

  /** Whether anything but watching can be done. If not, the user is told. */
  mayPlay(): boolean {
    if (this.opened.inGame) this.say('This run is of your own game, which the viewer can show but not play.');
    return !this.opened.inGame;
  }

  /** Says whether the edit could be made. The same one twice, as by a double click, counts once. */
  edit(edit: Edit): boolean {
    const textOf = (one: Edit | undefined) => JSON.stringify({ ...one, gesture: undefined });
    if (!this.mayPlay()) return false;
    if (textOf(edit) === textOf(this.edits.at(-1))) return true;
    return this.tryOut([...this.edits, edit], edited(this.level, edit), profileAfter([edit], this.profile));
  }

  /** Takes back the last step, or all of them. */
  undo(isAll = false): void {
    const last = this.edits.at(-1);
    const edits = this.edits.filter((edit) => !isAll && (edit.gesture ?? edit) !== (last?.gesture ?? last));
    if (last) this.tryOut(edits, edits.reduce(edited, this.opened.level), profileAfter(edits, this.opened.profile));
  }

  setProfile(profile: Profile, gesture?: object): boolean {
    return profile === this.profile || this.edit({ profile, gesture });
  }

  /** Checks again with the dearer analyses, which a check after every edit leaves out. */
  lookDeeper(): void {
    this.check({ fixes: true, abilities: true }, 'whole');
  }

  close(): void {
    this.checks.close();
  }

  private tryOut(edits: readonly Edit[], level: Level, profile: Profile): boolean {
    try {
      new World(level, validateProfile(profile));
    } catch (error) {
      if (!(error instanceof InputError)) throw error;
      // What follows the first sentence is advice for the command line.
      this.say(error.problem.replace(/\. Move the start.*/, '.'));
      return false;
    }
    Object.assign(this, { edits, level, profile });
    this.emit('edit');
    this.check();
    return true;
  }

  private check(more: CheckOptions = {}, search: HumanSearch = 'glance'): void {
    const { level, profile, effort } = this;
    const turn = ++this.turn;
    this.isChecking = true;
    this.hasLookedDeeper = search === 'whole';
    this.isGoalFresh = false;
    this.emit('result');
    const take = ({ result, isWhole }: { result: CheckResult; isWhole: boolean }) => {
      this.goalResult = result;
      this.isGoalFresh = turn === this.turn;
      if (isWhole) this.result = result;
      if (isWhole && this.isGoalFresh) this.isChecking = false;
      this.emit('result');
    };
    const done = (error?: string) => {
      if (!error || turn !== this.turn) return;
      this.isChecking = false;
      this.result = this.goalResult = undefined;
      this.say(error);
      this.emit('result');
    };
    this.checks.ask(
      'check',
      { level, profile, options: { ...this.opened.demands, ...more, effort }, search },
      { take, done },
    );
  }
}
