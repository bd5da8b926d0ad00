// What is WebGPU's alone, in Chromium: its options, the application's device and buffers, and the tuning cache.
/// <reference types="@webgpu/types" />
import { expect, test } from 'vitest';
import { chromium } from './support/hosts.js';

test('options choose the adapter and the limits, and bad ones are refused', async () => {
  await using host = await chromium();
  const facts = await host.run(async (eg, { failure }) => {
    const device = 'webgpu';
    const [a, b] = await Promise.all([0, 1].map(() => eg.init({ device, adapter: 'SwiftSHADER' })));
    const plain = await eg.init({ device, defaultLimits: true, powerPreference: 'low-power', memoryBudget: 4096 });
    return {
      same: [a === b, a === plain],
      raised: [a, plain].map((open) => open && eg.webgpuDevice(open).limits.maxStorageBuffersPerShaderStage > 8),
      failures: [
        await failure(() => eg.tensor(new Float32Array(2048))),
        await failure(() => eg.init({ device, adapter: 'abacus' })),
        await failure(() => eg.init({ device, api: 'metal' })),
        await failure(() => eg.init({ powerPreference: 'fast' as never })),
        await failure(() => eg.init({ autotune: 'no' as never })),
      ],
    };
  });
  const failures = [
    /^out_of_memory: .*4.* KiB/,
    /^device: init: webgpu: .*"abacus", only .*swiftshader/,
    /^device: init: webgpu: a browser chooses/,
    /^invalid_argument: init: .*"low-power", not "fast"/,
    /^invalid_argument: init: autotune must be true or false/,
  ].map((text) => expect.stringMatching(text));
  expect(facts).toEqual({ same: [true, false], raised: [true, false], failures });
});

test("an application's device is adopted, and buffers are shared both ways", async () => {
  await using host = await chromium();
  const facts = await host.run(async (eg, { failure }) => {
    const gpu = (await (await navigator.gpu.requestAdapter())?.requestDevice()) as GPUDevice;
    const errors: string[] = [];
    gpu.onuncapturederror = ({ error }) => void errors.push(error.message);
    const { STORAGE, COPY_SRC, COPY_DST, MAP_READ } = GPUBufferUsage;
    const read = async (buffer: GPUBuffer, size: number) => {
      const [copy, encoder] = [gpu.createBuffer({ size, usage: MAP_READ | COPY_DST }), gpu.createCommandEncoder()];
      encoder.copyBufferToBuffer(buffer, 0, copy, 0, size);
      gpu.queue.submit([encoder.finish()]);
      await copy.mapAsync(GPUMapMode.READ);
      return [...new Float32Array(copy.getMappedRange())];
    };
    const device = await eg.init({ device: gpu });

    const mine = gpu.createBuffer({ size: 16, usage: STORAGE | COPY_SRC | COPY_DST });
    gpu.queue.writeBuffer(mine, 0, Float32Array.of(1, 2, 3, 4));
    const x = eg.fromBuffer(mine, [2, 2]);
    const alias = await eg.shareBuffer(x);
    const y = x.t().mul(10).contiguous();
    const shared = await eg.shareBuffer(y);
    y.add_(1);
    x.add_(1);
    const updated = [[...(await x.data())], [...(await y.data())]];
    const untouched = [await read(mine, 16), await read(shared.buffer, shared.bytes)];
    const held = eg.memory().bytes;
    shared.dispose();

    return {
      same: [device === (await eg.init({ device: gpu })), eg.webgpuDevice(device) === gpu, alias.buffer === mine],
      updated,
      untouched,
      released: eg.memory().bytes < held,
      failures: [
        await failure(() => eg.fromBuffer(mine, [5])),
        await failure(() => eg.fromBuffer(gpu.createBuffer({ size: 16, usage: COPY_DST }), [4])),
        await failure(() => eg.fromBuffer({} as never, [4])),
        await failure(() => eg.init({ device: gpu, adapter: 'any' })),
        await failure(async () => eg.shareBuffer(x.to(await eg.init({ device: 'cpu', threads: 1 })))),
      ],
      errors,
    };
  });
  expect(facts).toEqual({
    same: [true, true, true],
    updated: [
      [2, 3, 4, 5],
      [11, 31, 21, 41],
    ],
    untouched: [
      [1, 2, 3, 4],
      [10, 30, 20, 40],
    ],
    released: true,
    failures: [/16.*20|20.*16/, /STORAGE/, /GPUBuffer/, /already chosen/, /must be webgpu/].map((text) =>
      expect.stringMatching(text),
    ),
    errors: [],
  });
});

test('a buffer that the application has destroyed fails the read, and never gives zeros', async () => {
  await using host = await chromium();
  const facts = await host.run(async (eg, { failure }) => {
    const gpu = eg.webgpuDevice(await eg.init({ device: 'webgpu' }));
    const buffer = gpu.createBuffer({ size: 4, usage: GPUBufferUsage.STORAGE | GPUBufferUsage.COPY_SRC });
    const x = eg.fromBuffer(buffer, []);
    buffer.destroy();
    return [await failure(() => x.item()), await failure(() => x.add(1).item()), await eg.ones([]).add(1).item()];
  });
  const destroyed = expect.stringMatching(/^device: .*destroyed/);
  expect(facts).toEqual([destroyed, destroyed, 2]);
});

test('tuning is kept in IndexedDB, and training goes on where that is corrupt, blocked or silent', async () => {
  await using host = await chromium();
  const facts = await host.run(async (eg, { multiplyUntil }) => {
    const inStore = <T>(use: (store: IDBObjectStore) => IDBRequest<T>) =>
      new Promise<T>((resolve) => {
        const opening = indexedDB.open('tuning');
        opening.onsuccess = () => {
          const request = use(
            opening.result.transaction('everygrad-tuning', 'readwrite').objectStore('everygrad-tuning'),
          );
          request.onsuccess = () => resolve(request.result);
        };
      });
    const saved = () => inStore((store) => store.getAll());
    let threads = 0;
    const reopen = () => eg.init({ device: 'webgpu', cache: 'tuning', threads: ++threads });

    const { name } = await reopen();
    const products = [await multiplyUntil(eg, async () => (await saved()).length > 0)];
    const tuning = await saved();
    for (const spoil of [
      () => inStore((store) => store.put({ not: 'text' }, name)),
      () => Object.assign(indexedDB, { open: () => JSON.parse('blocked') }),
      () => Object.assign(indexedDB, { open: () => ({}) }),
    ]) {
      await spoil();
      await reopen();
      products.push(await multiplyUntil(eg, () => true));
    }
    return { tuning, products };
  });
  expect(facts).toEqual({
    tuning: [expect.stringMatching(/^.*swiftshader.*\t.*\t32x/)],
    products: [true, true, true, true],
  });
});

test('a smaller batch, and sequences of other lengths, compile few pipelines', async () => {
  await using host = await chromium();
  const counts = await host.run(async (eg) => {
    const { prototype } = GPUDevice;
    const create = prototype.createComputePipelineAsync;
    let compiled = 0;
    prototype.createComputePipelineAsync = function (descriptor: GPUComputePipelineDescriptor) {
      compiled++;
      return create.call(this, descriptor);
    };
    await eg.init({ device: 'webgpu', autotune: false });
    const model = new eg.models.GPT({ blockSize: 32, vocabSize: 8, nLayer: 1, nHead: 2, nEmbd: 16 });
    const counts = [];
    for (const [batch, length] of [
      [4, 32],
      [3, 32],
      [4, 28],
      [4, 24],
      [4, 20],
    ] as const) {
      const tokens = eg.tensor(new Int32Array(batch * length), { shape: [batch, length] });
      compiled = 0;
      model.zeroGrad();
      eg.F.crossEntropy(model.forward(tokens).flatten(0, 1), tokens.flatten()).backward();
      await eg.synchronize();
      counts.push(compiled);
    }
    prototype.createComputePipelineAsync = create;
    return counts;
  });
  const [first = 0, ...later] = counts;
  expect(later.reduce((a, b) => a + b)).toBeLessThan(first / 3);
});

test('a buffer may be longer than a binding, or end in part of a word', async () => {
  await using host = await chromium();
  const sums = await host.run(async (eg) => {
    const gpu = eg.webgpuDevice(await eg.init({ device: 'webgpu', defaultLimits: true }));
    const usage = GPUBufferUsage.STORAGE | GPUBufferUsage.COPY_SRC;
    const sum = (size: number) => eg.fromBuffer(gpu.createBuffer({ size, usage }), [4]).add(1).sum().item();
    return [await sum(18), await sum(129 << 20)];
  });
  expect(sums).toEqual([4, 4]);
});

test('a stored float16 keeps infinities and NaN, and the number beside them', async () => {
  await using host = await chromium();
  const read = await host.run(async (eg) => {
    await eg.init({ device: 'webgpu' });
    const stored = eg.tensor([1, -Infinity, Infinity, 2, NaN, 3, 70000, 4], { dtype: 'float16' });
    await stored.data();
    return String(await stored.neg().data());
  });
  expect(read).toBe('-1,Infinity,-Infinity,-2,NaN,-3,-Infinity,-4');
});
