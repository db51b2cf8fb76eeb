import { checkFileSize } from '../formats/limits.js';
import { levelFingerprint } from '../formats/replay/replay-file.js';
import { InputError } from '../level/input-error.js';
import type { Box, Point } from '../level/level.js';
import type { Effort } from '../planner/effort.js';
import { frameOf } from '../report/drawing/svg-map.js';
import { everyFrame, html } from '../report/player/dom.js';
import { hearKeys, type KeyListener } from '../report/player/keys.js';
import { stateHash } from '../sim/state-hash.js';
import type { Snapshot } from '../sim/world.js';
import { Display } from './display/display.js';
import type { Drop, Dropped } from './open/dropped.js';
import { playedInputs } from './open/played-inputs.js';
import type { DroppedFiles } from './open/sort-files.js';
import type { ViewedLevel } from './open/viewed-level.js';
import { furnish } from './ui/furnish.js';
import { Shell } from './ui/shell.js';
import { listenToKeys, listenToPointer } from './workbench/controls.js';
import { OwnRuns } from './workbench/own-runs.js';
import { OVERLAYS, type OverlayName } from './workbench/picture.js';
import { Session } from './workbench/session.js';
import type { LevelFiles } from './workbench/suggestions.js';
import { Workbench } from './workbench/workbench.js';
import { WorkerClient } from './worker/worker-client.js';

const OFF_AT_FIRST: readonly OverlayName[] = ['Plan arrows', 'Jump reach'];

/** The viewer in one element of a page. */
export class Viewer {
  /** The search budget for levels that are opened from now on. */
  effort: Effort = 'normal';
  /** @internal False while a dropped file is open in place of one of the levels on offer. */
  isShowingOffered = true;
  private bench: Workbench | undefined;
  private dropped: DroppedFiles = new Map();
  private chooseOffered = (_file: string) => {};
  private listening = new AbortController();
  private onKey: KeyListener | undefined;
  private readonly life = new AbortController();
  /** By the name of their level. */
  private readonly ownRuns = new Map<string | undefined, OwnRuns>();
  private readonly shown = new Set(
    (Object.keys(OVERLAYS) as OverlayName[]).filter((name) => !OFF_AT_FIRST.includes(name)),
  );
  private readonly opener: WorkerClient;
  private readonly stopFrames = everyFrame((seconds) => this.frame(seconds));

  private constructor(
    private readonly shell: Shell,
    private readonly display: Display,
    private readonly worker: URL,
  ) {
    this.opener = new WorkerClient(worker, 0);
    hearKeys(shell.root, shell.map, (event, isOnMap) => this.isShown && this.onKey?.(event, isOnMap), this.life.signal);
    shell.levels.onchange = () => this.chooseLevel();
    if (!display.hasWebGl)
      shell.say('There is no WebGL here, so the level is drawn on a plain canvas, which is slower.');
  }

  /** @internal */
  static async mount(element: HTMLElement, worker: URL): Promise<Viewer> {
    const shell = new Shell((files) => viewer.openFiles(files));
    element.append(shell.root);
    const viewer = new Viewer(shell, await Display.in(shell.map), worker);
    if (element === document.body) shell.map.focus();
    return viewer;
  }

  /** @internal The part of the world that is in sight. */
  get view(): Box {
    return this.display.camera.view.box;
  }

  /** @internal Where a point of the world is, in pixels from the top left of the window. */
  toScreen(point: Point): Point {
    const { left, top } = this.display.canvas.getBoundingClientRect();
    const [x, y] = this.display.camera.toScreen(point);
    return [left + x, top + y];
  }

  /** The world of the run on show, at the timeline's tick. */
  snapshot(): Snapshot | undefined {
    return this.bench?.director.show.lead.world.snapshot();
  }

  stateHash(): string | undefined {
    const snapshot = this.snapshot();
    return snapshot && stateHash(snapshot);
  }

  /** Shows a level. If it cannot be played, that is said, and the last one stays. */
  open(opened: ViewedLevel): void {
    this.openFrom(opened, undefined);
  }

  /** @internal */
  openFrom(opened: ViewedLevel, files: LevelFiles | undefined): void {
    const { bench, shell } = this;
    const before = bench?.session.opened;
    try {
      if (bench && opened.file !== undefined && opened.file === before?.file && !opened.replay && !before.inGame)
        bench.session.reload(opened);
      else this.replaceBench(new Session(opened, this.effort, this.worker, (text) => shell.say(text)));
      if (this.bench) this.bench.suggestions.files = opened.replay ? undefined : files;
      shell.showError();
      shell.root.classList.remove('blank');
    } catch (error) {
      if (!(error instanceof InputError)) throw error;
      this.showError(`${opened.file ?? opened.level.name}: ${error.problem}`);
    }
  }

  /** @internal Opens a level with the files that it refers to, a profile or a replay. */
  async openFiles(files: readonly File[]): Promise<void> {
    try {
      for (const { size, name } of files) checkFileSize(size, name);
      const named = await Promise.all(
        files.map(async (file) => [file.name, new Uint8Array(await file.arrayBuffer())] as const),
      );
      this.openDropped(new Map(named));
    } catch (error) {
      this.showError(error instanceof InputError ? error.message : 'That cannot be read. Drop files, not a folder.');
    }
  }

  /** @internal */
  showError(message: string): void {
    this.shell.showError(message, this.isShown ? 'The last good level stays on show.' : '');
  }

  /** @internal Hides the open level until another opens, so that its verdict is not taken for the chosen one's. */
  blank(): void {
    if (this.bench) this.shell.root.classList.add('blank');
  }

  /** @internal Gives the page a list of levels to choose from. */
  offerLevels(files: readonly string[], chosen: string | undefined, choose: (file: string) => void): void {
    const { levels } = this.shell;
    levels.hidden = files.length === 0;

    levels.replaceChildren(...files.map((file) => html('option', { value: file, selected: file === chosen }, file)));
    [this.chooseOffered, this.isShowingOffered] = [choose, true];
  }

  /** @internal Lets some seconds pass, and draws. The viewer calls this before every repaint by itself. */
  frame(seconds: number): void {
    this.bench?.frame(seconds);
  }

  /** Stops it, and takes it out of the page. */
  destroy(): void {
    this.stopFrames();
    this.life.abort();
    this.listening.abort();
    this.bench?.close();
    this.opener.close();
    this.display.destroy();
    this.shell.root.remove();
  }

  private get isShown(): boolean {
    return this.bench !== undefined && !this.shell.root.classList.contains('blank');
  }

  /** Opens what was dropped, or one of its levels that was chosen from the list. */
  private openDropped(files: DroppedFiles, chosen?: string): void {
    let isListed = chosen !== undefined;
    const take = (dropped: Dropped) => {
      if (dropped.is === 'list') this.listDropped(dropped.names, files);
      else this.take(dropped, { files, chosen });
      isListed ||= dropped.is === 'list';
      if (!isListed && dropped.is === 'level' && this.bench?.session.opened === dropped.opened)
        this.listDropped([dropped.opened.file ?? ''], files);
    };
    this.opener.drop();
    this.opener.ask('open', { files, chosen }, { take, done: (error) => error && this.showError(error) });
  }

  private listDropped(names: readonly string[], files: DroppedFiles): void {
    const { levels } = this.shell;
    const options = names.map((value, at) => html('option', { value, selected: at === 0 }, `${value} (dropped)`));
    levels.querySelector('optgroup')?.remove();
    levels.append(html('optgroup', { label: 'Dropped' }, ...options));
    [levels.hidden, this.isShowingOffered, this.dropped] = [false, false, files];
  }

  private chooseLevel(): void {
    const { value, selectedOptions } = this.shell.levels;
    this.isShowingOffered = !selectedOptions[0]?.closest('optgroup');
    this.blank();
    if (this.isShowingOffered) this.chooseOffered(value);
    else this.openDropped(this.dropped, value);
  }

  private take(dropped: Exclude<Dropped, { is: 'list' }>, drop: Drop): void {
    const { bench, shell } = this;
    if (dropped.is === 'level') this.openFrom(dropped.opened, drop);
    else if (!bench) this.showError(`Open a level first, or drop it together with the ${dropped.is}.`);
    else if (dropped.is === 'profile') bench.session.setProfile(dropped.profile);
    else if (bench.session.mayPlay() && bench.session.setProfile(dropped.replay.profile)) {
      if (levelFingerprint(bench.session.level) !== dropped.replay.origin.level.fingerprint)
        shell.say('This replay was recorded on another level, or before this one changed.');
      bench.director.watch('The replay', playedInputs(dropped.replay, bench.session.level, bench.session.profile));
    }
  }

  private replaceBench(session: Session): void {
    const { display, shell } = this;
    this.bench?.close();
    this.listening.abort();
    this.listening = new AbortController();
    display.setArt(undefined);
    const { file } = session.opened;
    const ownRuns = this.ownRuns.get(file) ?? new OwnRuns();
    this.ownRuns.set(file, ownRuns);
    const bench = new Workbench(display, session, this.shown, ownRuns);
    this.bench = bench;
    furnish(shell, bench);
    listenToPointer(bench, this.listening.signal);
    this.onKey = listenToKeys(bench, this.listening.signal);
    session.begin();
    display.fitHolder();
    display.camera.openOn(frameOf(session.level.grid), session.level.start);
    bench.follow(true);
  }
}
