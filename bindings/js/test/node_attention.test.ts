// Attention in float16 on WebGPU, against the CPU's. Only Dawn in Node has subgroup matrices, so only this tests them.
import { afterAll, beforeAll, describe, expect, test } from 'vitest';
import type { InitOptions } from '../../../dist/index.js';
import { type Host, node } from './support/hosts.js';

interface Case {
  queries: number;
  keys: number;
  keySize: number;
  valueSize: number;
  /** How many elements come before each input in its buffer. */
  offset: number;
  hasMask: boolean;
  options: { isCausal?: boolean; dropoutP?: number; windowSize?: number[] };
  /** Puts a NaN in the key, or an infinity in the output's gradient. */
  spoiled?: 'key' | 'gradient';
}

const CAUSAL: Case = {
  queries: 75,
  keys: 75,
  keySize: 24,
  valueSize: 40,
  offset: 8,
  hasMask: false,
  options: { isCausal: true },
};
const RAGGED: Case = {
  queries: 37,
  keys: 70,
  keySize: 8,
  valueSize: 5,
  offset: 3,
  hasMask: true,
  options: { dropoutP: 0.25, windowSize: [6, 40] },
};

let host: Host;
beforeAll(async () => {
  host = await node();
});
afterAll(() => host[Symbol.asyncDispose]());

/** Returns the output, and the gradients of the query, the key and the value. Four heads share two key heads. */
const attend = (device: InitOptions, given: Case) =>
  host.run(
    async (eg, _, [device, { queries, keys, keySize, valueSize, offset, hasMask, options, spoiled }]) => {
      await eg.init(device);
      eg.manualSeed(1);
      let drawn = 0;
      const leaf = (heads: number, length: number, size: number, first = 0.5) => {
        const values = Float32Array.from({ length: offset + heads * length * size }, () => Math.sin((++drawn) ** 2));
        values[offset] = first;
        const whole = eg.tensor(values).to('float16').requiresGrad_();
        return { whole, view: whole.narrow(0, offset, values.length - offset).reshape([1, heads, length, size]) };
      };
      const query = leaf(4, queries, keySize);
      const key = leaf(2, keys, keySize, spoiled === 'key' ? Number.NaN : 0.5);
      const value = leaf(2, keys, valueSize);
      const gradient = leaf(4, queries, valueSize, spoiled === 'gradient' ? Number.POSITIVE_INFINITY : 0.5);
      // The mask hides every third score, and all those of the query 2.
      const isHidden = (i: number) => i % 3 === 0 || Math.floor(i / keys) === 2;
      const mask = Float32Array.from({ length: queries * keys }, (_, i) => (isHidden(i) ? -1 / 0 : Math.sin(i)));
      const output = eg.F.scaledDotProductAttention(query.view, key.view, value.view, {
        ...options,
        attnMask: hasMask ? eg.tensor(mask, { shape: [queries, keys] }) : null,
        enableGqa: true,
      });
      output.backward({ gradient: gradient.view.detach() });
      const results = [output, query.whole.grad, key.whole.grad, value.whole.grad];
      return Promise.all(results.map(async (result) => [...((await result?.data()) ?? [])]));
    },
    [device, given] as const,
  );

describe.each([
  { name: 'with subgroup matrices', hasMatrices: true },
  { name: 'without them', hasMatrices: false },
])('$name', ({ hasMatrices }) => {
  const gpu: InitOptions = { device: 'webgpu', disabledFeatures: hasMatrices ? [] : ['subgroup-matrix'] };

  test('the device says which it uses', async () => {
    const features = await host.run(async (eg, _, options) => (await eg.init(options)).features, gpu);
    expect(features.includes('subgroup-matrix')).toBe(hasMatrices);
  });

  test.each([
    ['causal', CAUSAL],
    ['with a mask, a window, dropout and no alignment', RAGGED],
  ])('%s', async (_, given) => {
    const expected = await attend({ device: 'cpu', threads: 1 }, given);
    const actual = await attend(gpu, given);
    for (const [i, wanted] of expected.entries()) {
      const errors = wanted.map((value, j) => Math.abs((actual[i]?.[j] ?? Number.NaN) - value));
      // The weights and the results are rounded to float16, which has 11 bits.
      expect(Math.max(...errors), `result ${i}`).toBeLessThan(2 ** -9 * Math.max(...wanted.map(Math.abs)));
    }
  });

  test('a NaN or an infinity reaches the results, where a gradient scaler looks for it', async () => {
    const areFinite = async (spoiled: Case['spoiled']) =>
      (await attend(gpu, { ...CAUSAL, spoiled })).map((values) => values.every(Number.isFinite));
    expect(await areFinite('key')).toEqual([false, false, false, false]);
    expect(await areFinite('gradient')).toEqual([true, false, false, false]);
  });
});
