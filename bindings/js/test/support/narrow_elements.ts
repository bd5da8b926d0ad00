// Tests of 16-bit floats and quantized weights, for each host whose CPU converts them in its own way.
import { expect, test } from 'vitest';
import type { Run } from './hosts.js';

export function testNarrowElements(run: Run): void {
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
}
