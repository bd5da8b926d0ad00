import { defineConfig } from 'vitest/config';

// The tests run on dist/, so build first. Each brings its own threads, so files take turns.
// ResNet-18 on a software GPU can take minutes on a busy machine.
export default defineConfig({
  test: { dir: 'bindings/js/test', fileParallelism: false, testTimeout: 600_000, hookTimeout: 60_000 },
});
