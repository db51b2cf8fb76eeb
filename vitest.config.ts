import { availableParallelism } from 'node:os';
import { defineConfig } from 'vitest/config';

export default defineConfig({
  test: {
    include: ['tests/**/*.test.ts'],
    testTimeout: 120_000,
    hookTimeout: 120_000,
    // Vite's own modules reach every import through a getter, and each file would warm the physics up anew.
    experimental: { viteModuleRunner: false, nodeLoader: false },
    execArgv: ['--import', 'tsx'],
    isolate: false,
    // By default one core is left idle, which is half of a small machine.
    maxWorkers: Math.min(8, availableParallelism()),
  },
});
