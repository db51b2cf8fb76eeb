// The page's security policy allows no eval, so PixiJS must do without.
import 'pixi.js/unsafe-eval';
import { autoDetectRenderer, Container, type Renderer } from 'pixi.js';
import { INK, type Mark } from '../../report/drawing/mark.js';
import type { ArtLayer } from './art-layer.js';
import { Camera } from './camera.js';
import { MarkLayer } from './mark-layer.js';

/** Bottom first. The level's own art lies between `ground` and `painted`. */
const LAYERS = [
  'backdrop',
  'ground',
  'painted',
  'features',
  'fixtures',
  'changing',
  'overlays',
  'actors',
  'labels',
  'pointer',
] as const;
export type LayerName = (typeof LAYERS)[number];

/** The canvas: layers of marks under a camera. It is drawn again only when something has changed. */
export class Display {
  readonly camera: Camera;
  readonly layers = Object.fromEntries(LAYERS.map((name) => [name, new MarkLayer({ isRenderGroup: true })])) as Record<
    LayerName,
    MarkLayer
  >;
  private readonly root = new Container();
  private readonly resizes: ResizeObserver;
  private art: ArtLayer | undefined;
  private drawnView = '';

  private constructor(
    private readonly renderer: Renderer,
    private readonly holder: HTMLElement,
  ) {
    this.camera = new Camera(renderer.events);
    this.root.addChild(this.camera.viewport).addChild(...Object.values(this.layers));
    holder.prepend(this.canvas);
    this.resizes = new ResizeObserver(() => this.fitHolder());
    this.resizes.observe(holder);
    this.canvas.addEventListener('webglcontextrestored', () => requestAnimationFrame(() => this.fitHolder()));
  }

  /** Draws with WebGL, or without it on a plain canvas. */
  static async in(holder: HTMLElement): Promise<Display> {
    const renderer = await autoDetectRenderer({
      preference: ['webgl', 'canvas'],
      background: INK.backdrop,
      antialias: true,
      autoDensity: true,
      accessibilityOptions: { activateOnTab: false },
    });
    return new Display(renderer, holder);
  }

  get canvas(): HTMLCanvasElement {
    return this.renderer.canvas as HTMLCanvasElement;
  }

  get hasWebGl(): boolean {
    return this.renderer.name === 'webgl';
  }

  fitHolder(): void {
    const [width, height] = [Math.max(1, this.holder.clientWidth), Math.max(1, this.holder.clientHeight)];
    this.renderer.resize(width, height, devicePixelRatio);
    this.camera.resize(width, height);
    this.drawnView = '';
    this.draw();
  }

  set(name: LayerName, marks: readonly Mark[]): void {
    this.layers[name].set(marks);
    this.drawnView = '';
  }

  setArt(art: ArtLayer | undefined): void {
    this.art?.destroy({ children: true, texture: true, textureSource: true });
    this.art = art && this.camera.viewport.addChildAt(art, LAYERS.indexOf('painted'));
    this.drawnView = '';
  }

  /** With the art in sight, the shapes of the ground show only faintly behind it, unless it has gaps. */
  showArt(isShown: boolean, isWhole: boolean): void {
    if (this.art) this.art.visible = isShown;
    this.layers.ground.alpha = this.art && isShown && isWhole ? 0.35 : 1;
    this.layers.features.alpha = this.art && isShown && isWhole ? 0.7 : 1;
    this.drawnView = '';
  }

  draw(): void {
    const { view } = this.camera;
    if (`${view.box}` === this.drawnView) return;
    this.drawnView = `${view.box}`;
    // This is where the viewport learns which area answers to the pointer.
    this.camera.viewport.update(0);
    for (const layer of Object.values(this.layers)) layer.update(view, !this.hasWebGl);
    if (this.art?.visible) this.art.update(view);
    this.renderer.render(this.root);
  }

  destroy(): void {
    this.resizes.disconnect();
    this.setArt(undefined);
    this.root.destroy({ children: true });
    this.renderer.destroy(true);
  }
}
