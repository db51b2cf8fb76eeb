import type { Box, Level, Point } from '../../level/level.js';
import { boundsOf, feetOfCell } from '../../level/places.js';
import { sampleOf } from '../../report/drawing/actor-marks.js';
import {
  backdropMarks,
  changingMarks,
  featureMarks,
  fixtureMarks,
  groundMarks,
  levelLegend,
} from '../../report/drawing/level-marks.js';
import { circle, type Drawing, emptyDrawing, INK, joinDrawings, type Mark } from '../../report/drawing/mark.js';
import { drawDeaths, drawOverlays } from '../../report/drawing/overlay-marks.js';
import { layersOf } from '../../report/drawing/result-layers.js';
import { overlaysOf } from '../../report/overlay.js';
import { ArtLayer } from '../display/art-layer.js';
import type { Display } from '../display/display.js';
import type { PlanArrow } from '../worker/arrows.js';
import { JumpFan } from '../worker/jump-fan.js';
import { nearestBelow } from '../worker/places.js';
import { WorkerClient } from '../worker/worker-client.js';
import type { Chasers } from './chasers.js';
import type { Director } from './director.js';
import { chaseMarks, drawArrows, drawJumps, drawStrokes, drawWhyNot, landingMark } from './drawings.js';
import type { Session } from './session.js';

/** What can be switched on and off, bottom first, with a line about each. */
export const OVERLAYS = {
  Tileset: "The level's own art, where its images are there.",
  Rooms: 'The rooms of a whole game, by their verdicts.',
  Softlocks: 'Places with no way on.',
  Footholds: 'Each place to stand, by its verdict.',
  'Plan arrows': 'What a shared PlanMap does at each foothold, to get to the goal or to where the bot was sent.',
  Route: 'The way of the run on show, by move.',
  Deaths: 'Where the last crowd died.',
  'Timing windows': 'How long there is to begin each hard move.',
  Findings: 'Their numbers, and the targets that are not reached.',
  'Jump reach': 'Plain jumps from the ground under the pointer, with a full run-up.',
} as const;

export type OverlayName = keyof typeof OVERLAYS;

/** Keeps the display's layers up to date with a session. */
export class Picture {
  /** A move of "Why not?" that stands out, and a place that is ringed. */
  chosenMove: number | undefined;
  ringed: Point | undefined;
  legend: Drawing['legend'] = new Map();
  private arrows: readonly PlanArrow[] = [];
  private arrowsAreFor: readonly unknown[] = [];
  private fan: JumpFan | undefined;
  private drawnState: unknown;
  private drawnLevel: Level | undefined;
  private isClosed = false;
  private readonly client: WorkerClient;

  constructor(
    private readonly display: Display,
    private readonly session: Session,
    private readonly director: Director,
    private readonly chasers: Chasers,
    private readonly shown: ReadonlySet<OverlayName>,
  ) {
    this.client = new WorkerClient(session.worker, 300);
    session.on(['open'], () => this.drawArt());
    session.on(['edit'], () => {
      this.fan = this.ringed = undefined;
    });
    session.on(['show'], () => this.drawLevel());
    session.on(['why-not'], () => {
      this.chosenMove = this.ringed = undefined;
    });
    session.on(['result', 'show', 'overlays', 'why-not'], () => this.drawOverlays());
  }

  /** What moves, within a box. */
  drawActors(view: Box, more: readonly Mark[]): void {
    const { show } = this.director;
    const { state, tick } = show.lead.world.geometry;
    const gone = state.crumbling.filter(({ goneAt }) => tick >= goneAt).length;
    const [drawn, drawnGone] = (this.drawnState ?? []) as unknown[];
    if (drawn !== state || drawnGone !== gone) this.display.set('changing', changingMarks(show.level, state, tick));
    this.drawnState = [state, gone];
    const chase = this.chasers.frameAt(show.tick);
    this.display.set('actors', [...(chase ? chaseMarks(show, chase) : []), ...show.marks(view), ...more]);
  }

  /** The jumps from the ground under a point, if they are switched on. */
  reachFrom(point: Point): Mark[] {
    const { level, profile, result } = this.session;
    const foothold = this.shown.has('Jump reach') && nearestBelow(result?.footholds ?? [], ({ feet }) => feet, point);
    if (!foothold) return [];
    this.fan ??= new JumpFan(level, profile);
    return drawJumps(this.fan.from(foothold.feet)).marks;
  }

  close(): void {
    this.isClosed = true;
    this.client.close();
  }

  private async drawArt(): Promise<void> {
    const { opened, say } = this.session;
    const art =
      opened.art &&
      (await ArtLayer.of(opened.art, opened.level).catch(() =>
        say('An image of the tileset is damaged, so shapes stand in.'),
      ));
    if (this.isClosed || opened !== this.session.opened) return;
    this.display.setArt(art || undefined);
    this.session.emit('overlays');
  }

  /** Whether the run on show is of the level as it was before an edit, which is then what is drawn. */
  private get isPast(): boolean {
    return this.director.show.level.things !== this.session.level.things;
  }

  private drawLevel(): void {
    const level = this.isPast ? this.director.show.level : this.session.level;
    if (level === this.drawnLevel) return;
    this.drawnLevel = level;
    this.drawnState = undefined;
    this.display.set('backdrop', backdropMarks(level.grid));
    this.display.set('ground', groundMarks(level));
    this.display.set('features', featureMarks(level));
    this.display.set('painted', drawStrokes(level.grid, this.isPast ? [] : this.session.strokes).marks);
    this.display.set('fixtures', fixtureMarks(level));
  }

  private askForArrows(): void {
    const { level, profile } = this.session;
    const { destination } = this.director;
    const wanted = [level, profile, destination];
    if (wanted.every((part, index) => part === this.arrowsAreFor[index])) return;
    this.arrowsAreFor = wanted;
    this.arrows = [];
    const thing = level.things.find(({ kind }) => kind === 'goal');
    const [x, y, width] = thing ? boundsOf(thing) : [...level.start, 0];
    const [goalX, goalY] = thing?.cell ? feetOfCell(level.grid, thing.cell) : [x + width / 2, y];
    const take = (arrows: PlanArrow[]) => {
      if (this.arrowsAreFor === wanted) this.arrows = arrows;
      this.session.emit('overlays');
    };
    this.client.ask(
      'arrows',
      { level, profile, goal: destination ?? [goalX, goalY + 0.5] },
      { take, done: (error) => error && this.session.say(error) },
    );
  }

  private drawOverlays(): void {
    const { session, director, shown, ringed, display } = this;
    const { level, result, strokes, opened } = session;
    const { show, whyNot, deaths } = director;
    if (shown.has('Plan arrows') && !opened.inGame) this.askForArrows();
    const layers = new Map([
      ...(result && !this.isPast ? layersOf(result, overlaysOf(result)) : []),
      ['Plan arrows', drawArrows(this.arrows)],
      ['Route', show.isLive || whyNot?.tried.length ? emptyDrawing() : drawOverlays(level.grid, show.lead.route())],
      ['Deaths', drawDeaths(level.grid, deaths)],
      ['Jump reach', drawJumps([])],
    ]);
    const names = (Object.keys(OVERLAYS) as OverlayName[]).filter((name) => shown.has(name));
    const { marks, legend } = joinDrawings([
      ...names.flatMap((name) => layers.get(name) ?? []),
      whyNot ? drawWhyNot(level.grid, whyNot, this.chosenMove) : emptyDrawing(),
    ]);
    if (ringed) marks.push(circle(ringed, 1.1, { stroke: INK.white, width: 0.1 }));
    legend.set('player', sampleOf('player'));
    if (show.crowd.length > 0) legend.set('one of the crowd', sampleOf('crowd'));
    if (this.chasers.places.length > 0)
      legend.set('chaser', sampleOf('chaser')).set('predicted landing', [landingMark([0.5, 0.2])]);
    this.legend = new Map([...legend, ...drawStrokes(level.grid, strokes).legend, ...levelLegend(level)]);
    // What an earlier check found stays faintly until the new one is in.
    display.layers.overlays.alpha = display.layers.labels.alpha = session.isChecking && result ? 0.45 : 1;
    display.set(
      'overlays',
      marks.filter(({ shape }) => shape !== 'label'),
    );
    // A body that stood in front of a label would change what it says.
    display.set(
      'labels',
      marks.filter(({ shape }) => shape === 'label'),
    );
    display.showArt(shown.has('Tileset'), opened.art?.missing.length === 0);
  }
}
