// Nothing may leave the public surface. CONTRIBUTING.md says what to do when a line changes.
import { expect, test } from 'vitest';
import { SURFACES } from '../../../tools/surface/surface.mjs';

test.each(SURFACES)('$name', ({ present, recorded }) => {
  const [now, then] = [new Set(present()), new Set(recorded())];
  const without = (lines: Set<string>, others: Set<string>) => [...lines].filter((line) => !others.has(line));
  expect(without(then, now), 'released, and now gone').toEqual([]);
  expect(without(now, then), 'new: record it with `./dev run npm run surface`').toEqual([]);
});
