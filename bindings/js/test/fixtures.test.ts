// The op table, the random graphs and the four models, on each wasm build and each kind of device.
import { describe, expect, test } from 'vitest';
import { chromium, GPUS, type Host, node, useHost } from './support/hosts.js';
import { PARTS } from './support/suite.mjs';

async function olderNode(threads: boolean): Promise<Host> {
  const host = await node();
  await host.run((_, inside, shared) => {
    inside.hideRelaxedSimd();
    inside.refuseMemory((limits) => limits.shared && !shared);
  }, threads);
  return host;
}

const TARGETS = [
  ...(['cpu', ...GPUS] as const).map((device) => ({ name: `${device} in Chromium`, open: () => chromium(), device })),
  { name: 'relaxed SIMD on one thread', open: () => chromium({}), device: 'cpu' },
  { name: 'plain SIMD with threads', open: () => olderNode(true), device: 'cpu' },
  { name: 'plain SIMD on one thread', open: () => olderNode(false), device: 'cpu' },
] as const;

describe.each(TARGETS)('$name', ({ open, device }) => {
  const run = useHost(open, device);

  test.each(PARTS)('$name', async ({ load }) => {
    expect(await run((eg, { replay }, records) => replay(eg, records), load(device))).toEqual([]);
  });
});
