// A user's WGSL, with its fallback and its backward in JavaScript.
import { describe, expect, test } from 'vitest';
import type { CustomKernel, Tensor } from '../../../dist/index.js';
import { chromium, GPUS, useHost } from './support/hosts.js';

/** x times a float, and x plus an integer as int32. */
const WGSL = `
struct Numbers { count: i32, shift: i32, scale: f32 }
@group(0) @binding(0) var<uniform> numbers: Numbers;
@group(0) @binding(1) var<storage, read> x: array<f32>;
@group(0) @binding(2) var<storage, read_write> scaled: array<f32>;
@group(0) @binding(3) var<storage, read_write> shifted: array<i32>;
@compute @workgroup_size(64) fn main(@builtin(global_invocation_id) at: vec3u) {
  if (i32(at.x) >= numbers.count) { return; }
  scaled[at.x] = x[at.x] * numbers.scale;
  shifted[at.x] = i32(x[at.x]) + numbers.shift;
}`;

describe.each(['cpu', ...GPUS] as const)('%s', (device) => {
  const run = useHost(chromium, device);

  test('a kernel gives its outputs and its gradient, and its callbacks leave no tensor behind', async () => {
    const facts = await run(async (eg, _, wgsl) => {
      let fallbacks = 0;
      const kernel: CustomKernel<[Tensor], [Tensor, Tensor]> = {
        name: 'scaleAndShift',
        wgsl,
        fallback({ inputs: [x], ints: [, shift = 0], floats: [scale = 0] }) {
          fallbacks++;
          return [x.mul(scale), x.to('int32').add(shift)];
        },
        backward: ({ grads: [grad], floats: [scale = 0] }) => [grad.mul(scale)],
      };
      const x = eg.tensor([1, 2, 3], { requiresGrad: true });
      const outputs = [{ shape: [3] }, { shape: [3], dtype: 'int32' as const }];
      const before = eg.memory().tensors;
      const results = eg.runKernel(kernel, [x], { outputs, workgroups: 1, ints: [3, 10], floats: [0.5] });
      results[0].backward(x);
      const made = eg.memory().tensors - before;
      return { values: await Promise.all([...results, x.grad].map((t) => t?.tolist())), made, fallbacks };
    }, WGSL);
    const values = [
      [0.5, 1, 1.5],
      [11, 12, 13],
      [0.5, 1, 1.5],
    ];
    expect(facts).toEqual({ values, made: 2, fallbacks: device === 'webgpu' ? 0 : 1 });
  });

  test('a broken shader fails the next read and names its kernel, where it is used', async () => {
    const facts = await run(async (eg, { failure }) => {
      const kernel: CustomKernel = { name: 'garbled', wgsl: 'fn main( {', fallback: ({ inputs }) => inputs };
      const x = eg.tensor([1, 1]);
      const [y] = eg.runKernel(kernel, [x], { outputs: [{ shape: [2] }], workgroups: 1 });
      return [await failure(() => y?.add(1).data()), await x.sum().item()];
    });
    const broken = device === 'webgpu' ? expect.stringMatching(/^device: .*garbled.*:1:/s) : 'nothing was thrown';
    expect(facts).toEqual([broken, 2]);
  });

  test('what is wrong with a launch or a backward is said at once', async () => {
    const failures = await run(async (eg, { failure }, wgsl) => {
      const launch = { outputs: [{ shape: [1] }], workgroups: 1 };
      const differentiate = (backward?: CustomKernel['backward']) => () => {
        const kernel: CustomKernel = { name: 'k', wgsl, fallback: ({ inputs }) => inputs, backward };
        eg.scope(() => eg.runKernel(kernel, [eg.ones([1], { requiresGrad: true })], launch)[0]?.backward());
      };
      return [
        await failure(differentiate()),
        await failure(differentiate(() => [])),
        await failure(differentiate(() => JSON.parse('{'))),
        await failure(() => eg.runKernel({ name: 'k', wgsl } as CustomKernel, [], launch)),
        await failure(() => eg.runKernel({ name: 'k', wgsl } as CustomKernel, [], { ...launch, int: [] } as never)),
      ];
    }, WGSL);
    const expected = [/k has no backward/, /must give 1 gradients, not 0/, /^SyntaxError/, /needs a fallback/, /"int"/];
    expect(failures).toEqual(expected.map((text) => expect.stringMatching(text)));
  });
});
