// WebGPU's optional features, each on and off: subgroups, and float16 products on subgroup matrices (tensor cores).
// Only Dawn offers those, so these tests run in Node.
import { beforeAll, describe, expect, test } from 'vitest';
import type { GpuFeature, Tensor } from '../../../dist/index.js';
import { node, useHost } from './support/hosts.js';
import { PARTS } from './support/suite.mjs';

const ALL: GpuFeature[] = ['shader-f16', 'subgroups', 'subgroup-matrix'];
const SETTINGS: { name: string; disabled: GpuFeature[]; left: GpuFeature[] }[] = [
  { name: 'with every feature', disabled: [], left: ALL },
  { name: 'with none', disabled: ['shader-f16', 'subgroups'], left: [] },
];

describe.each(SETTINGS)('$name', ({ disabled, left }) => {
  const run = useHost(node);
  let features: readonly GpuFeature[];
  beforeAll(async () => {
    features = await run(
      async (eg, _, disabledFeatures) => (await eg.init({ device: 'webgpu', disabledFeatures })).features,
      disabled,
    );
  });

  test('the device lists the features that it uses', () => expect(features).toEqual(left));

  // The elements are small integers, so every sum is exact, and any error in an address shows.
  test('float16 products and convolutions, with their gradients, equal those of the CPU', async () => {
    const failures = await run(async (eg, _, disabledFeatures) => {
      type Case = [name: string, shapes: number[][], compute: (a: Tensor, b: Tensor) => Tensor];
      const cases: Case[] = [
        [
          'large blocks',
          [
            [136, 72],
            [72, 200],
          ],
          (a, b) => a.matmul(b),
        ],
        [
          'a batch, read in fours',
          [
            [3, 20, 12],
            [3, 36, 12],
          ],
          (a, b) => a.matmul(b.mT).relu(),
        ],
        [
          'odd sizes',
          [
            [19, 5],
            [19, 7],
          ],
          (a, b) => a.T.matmul(b),
        ],
        [
          'an offset',
          [
            [16, 32],
            [24, 16],
          ],
          (a, b) => a.narrow(1, 3, 24).matmul(b),
        ],
        [
          'a long k, in parts',
          [
            [8, 4104],
            [8, 4104],
          ],
          (a, b) => a.matmul(b.T),
        ],
        [
          'a convolution',
          [
            [2, 8, 6, 5],
            [16, 8, 3, 3],
          ],
          (a, b) => eg.F.conv2d(a, b, null, { padding: 1 }),
        ],
      ];
      const failures = [];
      for (const [name, shapes, compute] of cases) {
        const results = [];
        for (const device of [
          await eg.init({ device: 'cpu' }),
          await eg.init({ device: 'webgpu', disabledFeatures }),
        ]) {
          eg.manualSeed(1);
          const draw = (shape: number[]) => eg.randint(-2, 3, shape, { device }).to('float16');
          const [a, b] = shapes.map((shape) => draw(shape).requiresGrad_()) as [Tensor, Tensor];
          const result = compute(a, b);
          result.backward(draw([...result.shape]));
          results.push(`${await Promise.all([result, a.grad, b.grad].map((tensor) => tensor?.data()))}`);
        }
        if (results[0] !== results[1]) failures.push(name);
      }
      return failures;
    }, disabled);
    expect(failures).toEqual([]);
  });

  test('float16 sums are taken in float32, and an overflow gives infinity', async () => {
    const values = await run(async (eg) => {
      const ones = eg.ones([2, 4096], { dtype: 'float16' });
      const products = [ones.matmul(ones.T), ones.mul(100).matmul(ones.T)];
      return Promise.all(products.map(async (product) => String((await product.data())[3])));
    });
    expect(values).toEqual(['4096', 'Infinity']);
  });

  test('a quantized layer gives what its unpacked weight gives', async () => {
    const errors = await run(async (eg) => {
      const errors = [];
      for (const bits of [4, 8] as const) {
        const layer = new eg.nn.Linear(72, 40, { bias: false }).to('float16');
        eg.nn.quantize(layer, { bits });
        const [packed, unpacked] = [layer.weight, layer.weight.clone()].map((weight) => {
          eg.manualSeed(1);
          const input = eg.randn([24, 72], { dtype: 'float16', requiresGrad: true });
          const output = eg.F.linear(input, weight);
          output.sum().backward();
          return eg.cat([output, input.grad as Tensor], 1);
        }) as [Tensor, Tensor];
        errors.push(await packed.sub(unpacked).abs().max().item());
      }
      return errors;
    });
    for (const error of errors) expect(error).toBeLessThan(4e-3);
  });

  // These ops' reductions are the other kernels that a feature changes.
  test.each(PARTS.filter(({ name }) => name === 'ops/norms'))('$name', async ({ load }) => {
    expect(await run((eg, { replay }, records) => replay(eg, records), load('webgpu'))).toEqual([]);
  });
});

test('an unknown feature is refused by name', async () => {
  await using host = await node();
  const opening = host.run((eg) => eg.init({ device: 'webgpu', disabledFeatures: ['f64' as never] }));
  await expect(opening).rejects.toThrow('there is no feature "f64"');
});
