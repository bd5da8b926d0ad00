import { defineConfig } from 'vitest/config';
import { BaseSequencer, type TestSpecification } from 'vitest/node';

/** `fixtures` takes as long as the other files together, and mostly on one core, so it starts first. */
class LongestFirst extends BaseSequencer {
  override async sort(files: TestSpecification[]): Promise<TestSpecification[]> {
    const rank = ({ moduleId }: TestSpecification) => Number(!moduleId.endsWith('/fixtures.test.ts'));
    return (await super.sort(files)).sort((a, b) => rank(a) - rank(b));
  }
}

// The tests run on dist/, so build first. Files take turns, unless the command line says otherwise.
// A table of ops on a software GPU can take minutes on a busy machine.
export default defineConfig({
  test: {
    dir: 'bindings/js/test',
    // A script that a test starts uses wasm, unless the test asks for the addon.
    env: { EVERYGRAD_NATIVE: '0' },
    fileParallelism: false,
    sequence: { sequencer: LongestFirst },
    testTimeout: 600_000,
    hookTimeout: 60_000,
  },
});
