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
  const run = useHost(open, device);

  test.each([
    { dtype: 'float16', digits: 10, bias: 15 },
    { dtype: 'bfloat16', digits: 7, bias: 127 },
  ] as const)('every $dtype is kept, and the numbers between two round to the nearest even one', async (format) => {
    const wrong = await run(async (eg, _, { dtype, digits, bias }) => {
      const unit = 2 ** digits;
      const infinity = (2 * bias + 1) * unit;
      const finite = (bits: number) =>
        ((bits % unit) + (bits < unit ? 0 : unit)) * 2 ** (Math.max(bits >> digits, 1) - bias - digits);
      const exact = (bits: number) => (bits < infinity ? finite(bits) : Infinity);
      const inputs = [NaN, Infinity, 3.4e38];
      const expected = [NaN, Infinity, Infinity];
      for (let bits = 0; bits < infinity; bits++) {
        const gap = finite(bits + 1) - finite(bits);
        inputs.push(...[0, 0.499, 0.5, 0.501].map((part) => finite(bits) + part * gap));
        expected.push(...[0, 0, bits % 2, 1].map((up) => exact(bits + up)));
      }
      const withNegatives = (numbers: number[]) => Float32Array.from([...numbers, ...numbers.map((x) => -x)]);
      const source = eg.tensor(withNegatives(inputs));
      const stored = source.to(dtype);
      const rounded = eg.scope(() => source.to(dtype).float());
      await eg.synchronize();
      const want = withNegatives(expected);
      const results = await Promise.all([stored.float().data(), rounded.data()]);
      return results.map((got) => want.findIndex((value, i) => !Object.is(value, got[i])));
    }, format);
    expect(wrong).toEqual([-1, -1]);
  });

  test.each([4, 8] as const)('a weight of %i bits gives the products of its unpacked elements', async (bits) => {
    const equal = await run((eg, _, bits) => {
      const layer = new eg.nn.Linear(131, 67);
      eg.nn.quantize(layer, { bits });
      // A gather unpacks one element at a time, with no SIMD.
      const plain = layer.weight.indexSelect(0, eg.arange(67));
      const products = [1, 5].flatMap((rows) => {
        const [x, grad] = [eg.randn([rows, 131]), eg.randn([rows, 67])];
        return [
          x.matmul(layer.weight.t()).equal(x.matmul(plain.t())),
          grad.matmul(layer.weight).equal(grad.matmul(plain)),
        ];
      });
      return Promise.all(products);
    }, bits);
    expect(equal).toEqual([true, true, true, true]);
  });
});
