// The op table, the random graphs and the four models, on each wasm build, the addon and each kind of device.
import { describe, expect, test } from 'vitest';
import { addon, chromium, GPUS, type Host, node, useHost } from './support/hosts.js';
import { testNarrowElements } from './support/narrow_elements.js';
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
  { name: 'the Node addon', open: addon, device: 'cpu' },
  { name: 'relaxed SIMD on one thread', open: () => chromium({}), device: 'cpu' },
  { name: 'plain SIMD with threads', open: () => olderNode(true), device: 'cpu' },
  { name: 'plain SIMD on one thread', open: () => olderNode(false), device: 'cpu' },
] as const;

describe.each(TARGETS)('$name', ({ open, device }) => {
  const run = useHost(open, device);

  test('100,000 gradients of one id add up exactly, Adam takes tiny ones, and large angles keep their cosine', async () => {
    const [grad, stepped, cosines] = await run((eg) => {
      const table = eg.ones([4, 2], { requiresGrad: true });
      eg.F.embedding(eg.tensor(new Int32Array(100_000).fill(1)), table)
        .sum()
        .backward();
      const weight = eg.ones([2], { requiresGrad: true });
      weight.grad = eg.tensor([0, 1e-4]);
      new eg.optim.Adam([weight], { lr: 0.1 }).step();
      return Promise.all([table.grad?.flatten(), weight, eg.tensor([1000, 10_000]).cos()].map((t) => t?.tolist()));
    });
    expect(grad).toEqual([0, 0, 100_000, 100_000, 0, 0, 0, 0]);
    expect(stepped).toEqual([1, expect.closeTo(0.90001, 5)]);
    expect(cosines).toEqual([expect.closeTo(0.562379, 2.7), expect.closeTo(-0.952155, 2.7)]); // Within 1e-3.
  });

  test.each(PARTS)('$name', async ({ load }) => {
    expect(await run((eg, { replay }, records) => replay(eg, records), load(device))).toEqual([]);
  });
});

describe.each(TARGETS.filter(({ device }) => device === 'cpu'))('narrow elements with $name', ({ open, device }) => {
  testNarrowElements(useHost(open, device));
});
