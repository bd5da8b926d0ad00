import { defineConfig } from 'vitest/config';

// The tests run on dist/, so build first. Each brings its own threads, so files take turns.
export default defineConfig({
  test: { dir: 'bindings/js/test', fileParallelism: false, testTimeout: 180_000, hookTimeout: 60_000 },
});
