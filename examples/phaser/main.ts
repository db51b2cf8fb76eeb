// Run it with: npx vite examples/phaser
import Phaser from 'phaser';
import { CaveScene } from './cave-scene.js';
import { GRAVITY } from './walker.js';

export const game = new Phaser.Game({
  parent: 'game',
  width: 960,
  height: 720,
  backgroundColor: '#1b2030',
  pixelArt: true,
  banner: false,
  audio: { noAudio: true },
  physics: { default: 'arcade', arcade: { gravity: { x: 0, y: GRAVITY } } },
  scene: CaveScene,
});
