// What is WebGL2's alone: contexts that must be refused, drivers that fail, and the corners of its textures.
import { describe, expect, test } from 'vitest';
import { chromium, useHost } from './support/hosts.js';

test.each([
  ['is absent', /there is no WebGL2 context/],
  ['is software', /SwiftShader.*is software/],
  ['lacks highp', /Acme, lacks the highp precision/],
  ['rounds to half precision', /Acme, cannot hold float32 exactly/],
])('init falls back, and says why, where WebGL2 %s', async (state, reason) => {
  await using host = await chromium();
  const facts = await host.run(async (eg, { failure, replace }, state) => {
    const GL = 'WebGL2RenderingContext';
    Object.defineProperty(navigator, 'gpu', { value: undefined });
    if (state !== 'is software') {
      replace(GL, 'getParameter', (get, [name]) => (typeof get(name) === 'string' ? 'Acme' : get(name)));
    }
    if (state === 'is absent') {
      for (const canvas of ['OffscreenCanvas', 'HTMLCanvasElement']) replace(canvas, 'getContext', () => null);
    }
    if (state === 'lacks highp') replace(GL, 'getShaderPrecisionFormat', () => ({ precision: 10, rangeMax: 15 }));
    if (state === 'rounds to half precision') {
      const rounding = 'real(a) unpackHalf2x16(packHalf2x16(vec2(intBitsToFloat(a)))).x';
      replace(GL, 'shaderSource', (set, [shader, text]) => set(shader, text.replace('real intBitsToFloat', rounding)));
    }
    const { kind, reason } = await eg.init({ threads: 1 });
    const sum = await eg.ones([3]).sum().item();
    return { kind, reason, sum, named: await failure(() => eg.init({ device: 'webgl' })) };
  }, state);
  const named = state === 'is software' ? 'nothing was thrown' : expect.stringMatching(reason);
  expect(facts).toEqual({ kind: 'cpu', reason: expect.stringMatching(reason), sum: 3, named });
});

test('without WebGPU, OffscreenCanvas or any extension, init chooses WebGL2', async () => {
  await using host = await chromium();
  const facts = await host.run(async (eg, { replace }) => {
    Object.defineProperty(navigator, 'gpu', { value: undefined });
    Reflect.deleteProperty(globalThis, 'OffscreenCanvas');
    replace('WebGL2RenderingContext', 'getExtension', () => null);
    const { kind, reason } = await eg.init();
    return {
      kind,
      reason,
      product: await eg
        .ones([2, 4])
        .matmul(eg.ones([4, 4]))
        .sum()
        .item(),
    };
  });
  expect(facts).toEqual({ kind: 'webgl', reason: expect.stringMatching(/^webgpu: /), product: 32 });
});

test('an error that no call can be blamed for fails every later read, and a new device works', async () => {
  await using host = await chromium();
  const facts = await host.run(async (eg, { failure, replace }) => {
    const broken = await eg.init({ device: 'webgl' });
    const restore = replace('WebGL2RenderingContext', 'texSubImage2D', (upload, [target, , ...rest]) =>
      upload(target, -1, ...rest),
    );
    const x = eg.tensor([1, 2]);
    restore();
    const failures = [await failure(() => x.data()), await failure(() => x.sum().item())];
    await eg.init({ device: 'webgl' });
    return { failures, lost: broken.isLost, sum: await eg.tensor([1, 2]).sum().item() };
  });
  const error = expect.stringMatching(/^device: .*WebGL2 reported the error 0x501/);
  expect(facts).toEqual({ failures: [error, error], lost: true, sum: 3 });
});

test('a loader goes on past steps that fail while it waits for them', async () => {
  await using host = await chromium();
  const facts = await host.run(async (eg, { failure, replace }) => {
    await eg.init({ device: 'webgl' });
    const loader = new eg.data.DataLoader([eg.ones([4, 2])], { batchSize: 1 });
    const weight = eg.zeros([2], { requiresGrad: true });
    const sgd = new eg.optim.SGD([weight], { lr: 1 });
    const restore = replace('WebGL2RenderingContext', 'shaderSource', (set, [shader]) => set(shader, 'garbled'));
    let steps = 0;
    for await (const [x] of loader) {
      eg.scope(() => {
        x.mul(weight).cos().sum().backward();
        sgd.step();
      });
      steps++;
    }
    restore();
    return [steps, await failure(() => weight.data())];
  });
  expect(facts).toEqual([4, expect.stringContaining('did not compile')]);
});

test('programs are awaited side by side where the driver compiles in parallel', async () => {
  await using host = await chromium();
  const { events, values } = await host.run(async (eg, { replace }) => {
    const [GL, COMPLETION_STATUS_KHR] = ['WebGL2RenderingContext', 0x91b1];
    const events: string[] = [];
    const asked = new Set();
    replace(GL, 'getExtension', (get, [name]) => (name.includes('parallel') ? { COMPLETION_STATUS_KHR } : get(name)));
    replace(GL, 'linkProgram', (link, [program]) => events.push('start') && link(program));
    replace(GL, 'getProgramParameter', (get, [program, name]) => {
      const wasAsked = asked.has(program);
      asked.add(program);
      if (name === COMPLETION_STATUS_KHR) return wasAsked;
      events.push(wasAsked ? 'finish' : 'block');
      return get(program, name);
    });
    await eg.init({ device: 'webgl' });
    events.length = 0;
    const x = eg.tensor([1, 3]);
    return { values: await eg.scope(() => x.div(x.sum()).tolist()), events };
  });
  expect(values).toEqual([0.25, 0.75]);
  expect(events).toEqual(['start', 'start', 'finish', 'finish']);
});

// tests/integration/browsers does the same on llvmpipe itself. This imitates it at its worst, when no draw has finished yet.
test('a read is right on a driver that lets it overtake a draw into a texture that an earlier draw samples', async () => {
  await using host = await chromium();
  const { results, reuses } = await host.run(async (eg, { readReusedTexture, replace }) => {
    const GL = 'WebGL2RenderingContext';
    const attachment = (gl: WebGL2RenderingContext) =>
      gl.getFramebufferAttachmentParameter(gl.FRAMEBUFFER, gl.COLOR_ATTACHMENT0, gl.FRAMEBUFFER_ATTACHMENT_OBJECT_NAME);
    const [sampled, reused] = [new Set(), new Set()];
    let latestTarget: unknown;
    let reuses = 0;
    replace(GL, 'drawArrays', (draw, values, gl) => {
      latestTarget = attachment(gl);
      if (sampled.has(latestTarget)) reused.add(latestTarget);
      sampled.add(gl.getParameter(gl.TEXTURE_BINDING_2D));
      draw(...values);
    });
    replace(GL, 'readPixels', (read, values, gl) => {
      const texture = attachment(gl);
      if (reused.has(texture)) reuses++;
      if (reused.has(texture) && texture !== latestTarget) return;
      read(...values);
      sampled.clear();
      reused.clear();
    });
    await eg.init({ device: 'webgl' });
    return { results: await readReusedTexture(eg), reuses };
  });
  expect(results).toEqual(Array(8).fill([-1, -2, -3, -4]));
  expect(reuses).toBeGreaterThanOrEqual(8);
});

test('a huge draw goes in bands of rows, each in a submit of its own', async () => {
  await using host = await chromium();
  const { calls, wrong } = await host.run(async (eg, { replace }) => {
    const [GL, SIDE] = ['WebGL2RenderingContext', 2048];
    await eg.init({ device: 'webgl' });
    const [left, right] = [eg.arange(SIDE).float().unsqueeze(1).repeat([1, SIDE]), eg.ones([SIDE, SIDE])];
    await eg.synchronize();
    const calls: string[] = [];
    replace(GL, 'flush', (flush) => calls.push('flush') && flush());
    // Only the first texel of each row is computed, which spares the software adapter the rest.
    replace(
      GL,
      'viewport',
      (set, [x, y, width, height]) => calls.push(`${y}+${height} of ${width}`) && set(x, y, 1, height),
    );
    const product = await left.matmul(right).data();
    // A row of tiles holds eight rows of the product, and a row of the result's texture holds two.
    const rows = Array.from({ length: SIDE / 2 }, (_, row) => 2 * row);
    return { calls, wrong: rows.filter((row) => product[row * SIDE] !== row * SIDE) };
  });
  expect(calls.slice(0, 6)).toEqual([
    '0+86 of 512',
    'flush',
    '86+86 of 512',
    'flush',
    '172+84 of 512',
    '0+1024 of 1024',
  ]);
  expect(wrong).toEqual([]);
});

describe('an open context', () => {
  const run = useHost(chromium, 'webgl');

  test('is named after its renderer', async () => {
    expect(await run((eg) => eg.ones([]).device.name)).toMatch(/SwiftShader.*\(WebGL2\)$/);
  });

  test("a shader that does not compile fails the next read with the compiler's message", async () => {
    const facts = await run(async (eg, { failure, replace }) => {
      const x = eg.tensor([1, 2]);
      const restore = replace('WebGL2RenderingContext', 'shaderSource', (set, [shader, text]) =>
        set(shader, `${text} float broken() { return unheard_of; }`),
      );
      const refusal = await failure(() => x.erf().sin().data());
      restore();
      return [refusal, await x.sum().item()];
    });
    expect(facts).toEqual([expect.stringMatching(/^device: .*did not compile: .*unheard_of/), 3]);
  });

  test('a texture that cannot be made gives an error with its size, and the next op works', async () => {
    const facts = await run(async (eg, { failure, replace }) => {
      const restore = replace('WebGL2RenderingContext', 'texStorage2D', (make, [target, levels, format]) =>
        make(target, levels, format, 2 ** 30, 2 ** 30),
      );
      const refusal = await failure(() => eg.scope(() => eg.arange(100_000).mul(2).data()));
      restore();
      return [refusal, await eg.arange(100_000).mul(2).max().item()];
    });
    expect(facts).toEqual([expect.stringMatching(/^out_of_memory: .*400000 bytes/), 199_998]);
  });

  test('sizes are uniforms, so other sizes compile nothing', async () => {
    const compiled = await run(async (eg, { replace }) => {
      const layer = (rows: number, width: number) =>
        eg.scope(() =>
          eg
            .randn([rows, width])
            .matmul(eg.randn([width, width]))
            .relu()
            .data(),
        );
      await layer(4, 8);
      let compiled = 0;
      const restore = replace(
        'WebGL2RenderingContext',
        'linkProgram',
        (link, [program]) => ++compiled && link(program),
      );
      await Promise.all([layer(7, 12), layer(30, 20)]);
      restore();
      return compiled;
    });
    expect(compiled).toBe(0);
  });

  test('reads go on when no timer fires, as in a hidden tab', async () => {
    const sums = await run(async (eg) => {
      const { setTimeout } = globalThis;
      Object.assign(globalThis, { setTimeout: () => 0 });
      const sums = [];
      for (const size of [1, 10, 100]) sums.push(await eg.scope(() => eg.ones([size]).cumsum(0).sum().item()));
      Object.assign(globalThis, { setTimeout });
      return sums;
    });
    expect(sums).toEqual([1, 55, 5050]);
  });

  test('every bit of every dtype survives a texture of many rows, whose last is not full', async () => {
    const changed = await run(async (eg) => {
      const words = Int32Array.from({ length: 100_003 }, (_, i) => Math.imul(i, 0x9e3779b9));
      const arrays = [words, Uint8Array.from(words), new Float32Array(words.buffer).filter((x) => Math.abs(x) > 2e-38)];
      return Promise.all(
        arrays.map(async (array) => {
          const flipped = await eg.scope(() => eg.tensor(array).flip(0).data());
          return array.toReversed().findIndex((value, i) => value !== flipped[i]);
        }),
      );
    });
    expect(changed).toEqual([-1, -1, -1]);
  });

  test('a product of four-wide blocks is exact, from any offset and in any layout', async () => {
    const errors = await run(async (eg) => {
      const errors = [];
      const values = Float32Array.from({ length: 144 * 144 }, (_, i) => Math.imul(i, 0x9e3779b9) >> 29);
      for (const offset of [0, 1, 2, 3]) {
        const whole = eg.tensor(values, { shape: [144, 144] });
        const [wide, tall] = [
          whole.narrow(0, 0, 8).narrow(1, offset, 132),
          whole.narrow(0, 8, 132).narrow(1, offset, 8),
        ];
        for (const left of [wide, tall.t()]) {
          for (const right of [tall, wide.t()]) {
            const expected = () => left.unsqueeze(2).mul(right).sum(1);
            errors.push(await eg.scope(() => left.matmul(right).sub(expected()).abs().max().item()));
          }
        }
      }
      return errors;
    });
    expect(errors).toEqual(Array(16).fill(0));
  });

  test('a tensor of 33,554,433 floats fits a texture of 4096 a side', async () => {
    const facts = await run(async (eg, { replace }) => {
      let longest = 0;
      const restore = replace('WebGL2RenderingContext', 'texStorage2D', (make, values) => {
        longest = Math.max(longest, values[3], values[4]);
        make(...values);
      });
      const values = await eg.scope(() => eg.tensor(new Float32Array(33_554_433)).add(1).data());
      restore();
      return [values.length, values.every((value) => value === 1), longest];
    });
    expect(facts).toEqual([33_554_433, true, 4096]);
  });
});
