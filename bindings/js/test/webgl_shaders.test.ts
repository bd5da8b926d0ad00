// The WebGL2 shaders that the op table is too small to reach, and the formats of their buffers. Each case runs on the
// CPU too. Its inputs are small integers, so that the order of a sum does not matter, and the results must be equal.
import { describe, expect, test } from 'vitest';
import { chromium, useHost } from './support/hosts.js';

describe('WebGL2 equals the CPU', () => {
  const run = useHost(chromium, 'webgl');

  test.each(['float32', 'float16', 'bfloat16'] as const)('on large loops in %s', async (dtype) => {
    const wrong = await run(
      (eg, { differFromCpu }, dtype) =>
        differFromCpu(eg, dtype, {
          'an odd length': (x) => x(16_387).mul(x(16_387)).add(1),
          'broadcast operands': (x) => x(130, 132).mul(x(130, 1)).add(x(132)),
          'rows that are no multiple of 4': (x) => x(130, 131).mul(x(130, 1)).add(x(130, 131)),
          'a transposed operand': (x) => x(132, 132).add(x(132, 132).t()),
          'a slice at an odd offset': (x) => x(130, 139).narrow(1, 3, 132).neg(),
          'padding along both dimensions': (x) => eg.F.pad(x(130, 129), [1, 2, 3, 0], 'constant', 5),
          'padding by whole rows': (x) => eg.F.pad(x(130, 132), [0, 0, 2, 1], 'constant', 5),
          'indices and masks': (x) => x(132, 132).tril().gt(0),
          'rows of a table': (x) => eg.F.embedding(x(130).abs().to('int32'), x(5, 132)),
          'a gather of single elements': (x) => x(130, 132).gather(1, x(130, 132).abs().to('int32')),
          'sums of rows': (x) => x(131, 132).mul(x(131, 1)).sum(1),
          'sums of columns': (x) => x(131, 132).mul(x(131, 1)).sum(0),
          'sums with no side a multiple of 4': (x) => x(131, 37).sum(1),
          'a sum over two dimensions': (x) => x(9, 7, 44).sum([0, 2]),
          'a sum of everything': (x) => x(20_004).sum(),
          'positions of maxima': (x) => x(131, 132).argmax(1),
          pooling: (x) => eg.F.maxPool2d(x(2, 20, 20, 8).permute([0, 3, 1, 2]), 3, { stride: 1, padding: 1 }),
        }),
      dtype,
    );
    expect(wrong).toEqual([]);
  });

  test.each(['float32', 'float16'] as const)('on large products in %s', async (dtype) => {
    const wrong = await run(
      (eg, { differFromCpu, productCases }, dtype) => differFromCpu(eg, dtype, productCases(eg)),
      dtype,
    );
    expect(wrong).toEqual([]);
  });

  test.each(['float16', 'bfloat16'] as const)('on every %s, and on rounding to it', async (dtype) => {
    const wrong = await run((eg, { differFromCpu }, dtype) => {
      // Each pattern of a float32's upper half, with lower halves around the ties of both formats. A GPU may flush
      // float32's own subnormal numbers.
      const lowers = [
        0, 0x0fff, 0x1000, 0x1001, 0x2000, 0x3000, 0x4000, 0x6000, 0x8000, 0x8001, 0xa000, 0xc000, 0xe000,
      ];
      const words = Uint32Array.from({ length: lowers.length << 16 }, (_, i) => (i << 16) | (lowers[i >> 16] ?? 0));
      const floats = new Float32Array(words.buffer).filter((x) => x === 0 || !(Math.abs(x) < 2 ** -126));
      return differFromCpu(eg, dtype, {
        'rounded and stored': () => eg.tensor(floats).to(dtype),
        'uploaded and read': () => eg.tensor(floats, { dtype }),
        'loaded in groups': () => eg.tensor(floats, { dtype }).float(),
        'loaded singly': () => eg.tensor(floats, { dtype }).flip(0).float(),
      });
    }, dtype);
    expect(wrong).toEqual([]);
  });

  test.each([8, 4] as const)('on weights of %i bits', async (bits) => {
    const wrong = await run((eg, { differFromCpu }, bits) => {
      // Each block starts with its largest magnitude, which makes its scale a power of two. Each sum has only one term
      // that is not zero.
      const quantized = (rows: number, columns: number) => {
        const largest = bits === 8 ? 127 : 1;
        const level = (i: number) => (i % 32 === 0 ? 127 : 2 * (Math.imul(i, 0x9e3779b9) >> 25) + 1);
        const values = Float32Array.from({ length: rows * columns }, (_, i) => {
          return (level(i) / 127) * largest * 2 ** ((i >> 6) % 5);
        });
        const layer = new eg.nn.Linear(columns, rows, false);
        layer.loadStateDict({ weight: eg.tensor(values, { shape: [rows, columns] }) });
        eg.nn.quantize(layer, { bits });
        return layer.weight;
      };
      return differFromCpu(eg, 'float32', {
        'a small weight': () => quantized(5, 7).neg(),
        'a forward pass': () => eg.F.linear(eg.eye(132), quantized(45, 132)),
        'a backward pass': () => eg.eye(45).matmul(quantized(45, 131)),
        'rows of a table': (x) => eg.F.embedding(x(130).abs().to('int32'), quantized(5, 132)),
      });
    }, bits);
    expect(wrong).toEqual([]);
  });

  test('with textures of 2 bytes for a 16-bit float, and under 0.6 for a weight of 4 bits', async () => {
    const [half, quantized, peak] = await run(async (eg, { replace }) => {
      const SIDE = 1024;
      const bytesPerElement = async (make: () => unknown) => {
        await eg.synchronize();
        eg.ones([]).device.emptyCache();
        let largest = 0;
        const restore = replace('WebGL2RenderingContext', 'texStorage2D', (allocate, values) => {
          largest = Math.max(largest, 16 * values[3] * values[4]);
          allocate(...values);
        });
        await make();
        restore();
        return largest / SIDE ** 2;
      };
      const layer = new eg.nn.Linear(SIDE, SIDE, false);
      await eg.synchronize();
      const before = eg.memory().bytes;
      eg.nn.quantize(layer, { bits: 4 });
      await eg.synchronize();
      const quantized = 4 + (eg.memory().bytes - before) / SIDE ** 2;
      const half = await bytesPerElement(async () => {
        const ones = eg.ones([SIDE, SIDE], { dtype: 'float16' });
        await eg.synchronize();
        ones.dispose();
      });
      const peak = await bytesPerElement(() => eg.scope(() => layer.forward(eg.ones([4, SIDE])).data()));
      return [half, quantized, peak];
    });
    expect(half).toBe(2);
    expect(quantized).toBeLessThan(0.6);
    expect(peak).toBeLessThan(0.1);
  });
});

test.each([4, 1])('products are right on a GPU that can draw into %i of these textures at once', async (most) => {
  await using host = await chromium();
  const { wrong, layers } = await host.run(async (eg, { differFromCpu, productCases, replace }, most) => {
    const GL = 'WebGL2RenderingContext';
    let layers = 0;
    replace(GL, 'drawBuffers', (set, [attachments]) => {
      layers = attachments.length;
      set(attachments);
    });
    replace(GL, 'checkFramebufferStatus', (check, [target], gl) =>
      layers > most ? gl.FRAMEBUFFER_UNSUPPORTED : check(target),
    );
    return { wrong: await differFromCpu(eg, 'float32', productCases(eg)), layers };
  }, most);
  expect({ wrong, layers }).toEqual({ wrong: [], layers: most });
});
