// What breaks on GPUs, at the limits that every GPU has, in real Chromium.
import { describe, expect, test } from 'vitest';
import { ISOLATION } from '../../../examples/web/server.mjs';
import { chromium, GPUS, useHost } from './support/hosts.js';

describe.each(GPUS)('%s', (device) => {
  const run = useHost(chromium, device);

  test('more elements and more rows than one axis of workgroups holds', async () => {
    const ranges = await run(async (eg) => {
      const range = async (make: () => ReturnType<typeof eg.zeros>) => {
        const values = await eg.scope(() => make().data());
        return [values.length, ...new Set(values)];
      };
      return [
        await range(() => eg.tensor(new Float32Array(16_776_961)).add(1)),
        await range(() => eg.tensor(new Float32Array(280_000), { shape: [70_000, 4] }).softmax(1)),
      ];
    });
    expect(ranges).toEqual([
      [16_776_961, 1],
      [280_000, 0.25],
    ]);
  });

  test('an expression of 20 inputs, and a step over 200 parameters', async () => {
    const { sum, stepped } = await run(async (eg) => {
      const inputs = Array.from({ length: 20 }, (_, i) => eg.tensor([i, 2 * i]));
      const parameters = Array.from({ length: 200 }, (_, i) => eg.tensor([i, -i], { requiresGrad: true }));
      const sgd = new eg.optim.SGD(parameters, { lr: 0.25 });
      eg.scope(() => {
        for (const parameter of parameters) parameter.square().sum().backward();
        sgd.step();
      });
      return {
        sum: await inputs.reduce((total, input) => total.add(input.mul(input))).tolist(),
        stepped: await Promise.all(parameters.map((parameter) => parameter.tolist())),
      };
    });
    expect(sum).toEqual([2470, 4 * 2470]);
    expect(stepped.slice(1)).toEqual(Array.from({ length: 199 }, (_, i) => [(i + 1) / 2, -(i + 1) / 2]));
  });

  test('one tensor as both operands', async () => {
    const values = await run(async (eg) => {
      const x = eg.tensor([1, 2, 3]);
      return [await x.mul(x).tolist(), await eg.cat([x, x]).tolist(), await x.add_(x).tolist()];
    });
    expect(values).toEqual([
      [1, 4, 9],
      [1, 2, 3, 1, 2, 3],
      [2, 4, 6],
    ]);
  });

  test('a tensor over the limit for one buffer gives an error that names both sizes', async () => {
    const mebibytes = { webgpu: 128, webgl: 256 }[device];
    const count = mebibytes * 2 ** 18 + 1;
    const [refusal, next] = await run(
      async (eg, { failure }, count) => [
        await failure(() => eg.scope(() => eg.tensor(new Float32Array(count)).add(1).data())),
        await eg.ones([3]).sum().item(),
      ],
      count,
    );
    expect(refusal).toMatch(new RegExp(`^out_of_memory: .*${4 * count} bytes.*limit of ${mebibytes}.0 MiB`));
    expect(next).toBe(3);
  });

  test('the last row of a large embedding is read and updated', async () => {
    const rows = await run(async (eg) => {
      const values = Float32Array.from({ length: 71_194 * 32 }, (_, i) => i >> 5);
      const table = eg.tensor(values, { shape: [71_194, 32], requiresGrad: true });
      const sgd = new eg.optim.SGD([table], { lr: 0.5 });
      const lookUp = (...ids: number[]) => eg.F.embedding(eg.tensor(Int32Array.from(ids)), table);
      const before = await eg.scope(() => lookUp(71_193).data());
      eg.scope(() => {
        lookUp(71_193, 71_193, 71_193).sum().backward();
        sgd.step();
      });
      return [before, await eg.scope(() => lookUp(71_192, 71_193).data())].map((read) => [...new Set(read)]);
    });
    expect(rows).toEqual([[71_193], [71_192, 71_191.5]]);
  });

  test('an index out of range fails the next read and names its op, and other tensors work', async () => {
    const facts = await run(async (eg, { failure }) => {
      const table = eg.ones([4, 2]);
      const picked = eg.F.embedding(eg.tensor(Int32Array.of(1, 3)).add(1), table);
      return [await failure(() => picked.sum().item()), await table.sum().item()];
    });
    expect(facts).toEqual([expect.stringMatching(/^out_of_range: embedding: /), 8]);
  });

  test('tensors and modules move between devices, and gradients come back', async () => {
    const facts = await run(async (eg) => {
      const gpu = eg.ones([]).device;
      const cpu = await eg.init({ device: 'cpu', threads: 1 });
      const x = eg.tensor([1, 2], { requiresGrad: true });
      const layer = new eg.nn.Linear(2, 1, false);
      layer.loadStateDict({ weight: eg.tensor([[3, 4]]) });
      const sgd = new eg.optim.SGD(layer.parameters(), { lr: 1 });
      await eg.init({ device: gpu.kind, threads: 2, defaultLimits: true });
      const y = layer.to(gpu).forward(x.to(gpu)).to(cpu).mul(2);
      y.backward();
      sgd.step();
      const kinds = [y.device.kind, layer.weight.device.kind];
      return [kinds, await y.item(), await x.grad?.tolist(), await layer.to(cpu).weight.tolist()];
    });
    expect(facts).toEqual([['cpu', device], 22, [6, 8], [[1, 0]]]);
  });

  test('100 models, each loaded, trained for 50 steps with reads, run 100 times and disposed, keep memory flat', async () => {
    const [early, late] = await run(async (eg, { replace }) => {
      let objects = 0;
      const count = (owner: string, name: string, change: number) =>
        replace(owner, name, (original, values) => {
          objects += change;
          return original(...values);
        });
      const GL = 'WebGL2RenderingContext';
      const spies = [
        count('GPUDevice', 'createBuffer', 1),
        count('GPUBuffer', 'destroy', -1),
        ...['Buffer', 'Texture'].flatMap((kind) => [count(GL, `create${kind}`, 1), count(GL, `delete${kind}`, -1)]),
      ];
      const [x, y] = [eg.randn([8, 4]), eg.randint(4, [8])];
      const saved = await eg.io.saveSafetensors({ weight: eg.ones([4, 4]) });
      const seen = [];
      for (let round = 0; round < 100; round++) {
        const model = new eg.nn.Linear(4, 4, false);
        const { tensors: weights } = await eg.io.loadSafetensors(saved);
        model.loadStateDict(weights);
        const adam = new eg.optim.Adam(model.parameters());
        for (let step = 0; step < 50; step++) {
          await eg.scope(() => {
            adam.zeroGrad();
            const loss = eg.F.crossEntropy(model.forward(x), y);
            loss.backward();
            adam.step();
            return step % 10 === 9 ? loss.item() : undefined;
          });
        }
        for (let i = 0; i < 100; i++) eg.scope(() => void model.forward(x));
        for (const done of [model, adam, ...Object.values(weights)]) done.dispose();
        await eg.synchronize();
        const { tensors, bytes, cachedBytes } = eg.memory();
        seen.push([tensors, bytes + cachedBytes, objects]);
      }
      for (const end of spies) end();
      return [seen[2] ?? [], seen[99] ?? []] as const;
    });
    // The collector may meanwhile free what earlier tests left.
    for (const [i, count] of late.entries()) expect(count).toBeLessThanOrEqual(Number(early[i]));
  });

  test('10,000 steps from a loader, with no read, keep to bounded memory', async () => {
    const { early, late, lead, weight } = await run(async (eg, { watchQueues }) => {
      const loader = new eg.data.DataLoader([eg.ones([1000, 4])], { batchSize: 2, shuffle: true });
      const weight = eg.zeros([4], { requiresGrad: true });
      const sgd = new eg.optim.SGD([weight], { lr: 0.01 });
      const queues = watchQueues();
      const train = async (epochs: number) => {
        for (let epoch = 0; epoch < epochs; epoch++) {
          for await (const [x] of loader) {
            eg.scope(() => {
              sgd.zeroGrad();
              x.sub(weight).square().sum().backward();
              sgd.step();
            });
          }
        }
        const { tensors, bytes, cachedBytes } = eg.memory();
        return { tensors, bytes: bytes + cachedBytes };
      };
      return { early: await train(2), late: await train(18), lead: queues.stop(), weight: await weight.mean().item() };
    });
    expect(late.tensors).toBeLessThanOrEqual(early.tensors);
    expect(late.bytes).toBeLessThanOrEqual(early.bytes);
    expect([1, 2]).toContain(lead);
    expect(weight).toBeCloseTo(1, 4);
  });

  test('a worker whose device is lost at step 50 sends no update for it', async () => {
    await using host = await chromium();
    const facts = await host.run(async (eg, { failure, watchGpus }, device) => {
      const gpus = watchGpus();
      await eg.init({ device });
      const coordinator = await eg.distributed.Coordinator.create({
        rounds: 60,
        batchSize: 4,
        makeOptimizer: (parameters) => new eg.optim.SGD(parameters, { lr: 0.01 }),
      });
      const model = new eg.nn.Linear(2, 1);
      let steps = 0;
      const worker = await eg.distributed.Worker.create({
        model,
        dataset: [eg.ones([8, 2])],
        step([x]) {
          if (++steps === 50) gpus.lose();
          return model.forward(x).square().mean();
        },
      });
      worker.connect();
      const connection = coordinator.connect();
      const lost = await failure(async () => {
        while (!worker.done) {
          coordinator.advance();
          for (let bytes = coordinator.nextMessage(connection); bytes; bytes = coordinator.nextMessage(connection))
            worker.receive(bytes);
          await worker.advance();
          for (let bytes = worker.nextMessage(); bytes; bytes = worker.nextMessage())
            coordinator.receive(connection, bytes);
        }
      });
      return [lost, worker.nextMessage(), coordinator.summary().round];
    }, device);
    expect(facts).toEqual([expect.stringMatching(/^device: .*lost/), null, 49]);
  });

  test('with 2.2 GiB held in wasm, tensors are uploaded, computed, read and saved', async () => {
    await using host = await chromium();
    const facts = await host.run(async (eg, _, device) => {
      await eg.init({ device: 'cpu', threads: 1 });
      const block = new Float32Array(2 ** 26);
      const ballast = Array.from({ length: 9 }, () => eg.tensor(block));
      await eg.init({ device });
      // A small array may find a hole below the ballast, and a large one cannot.
      const [small, large] = [eg.tensor([1, 2, 3]).mul(2), eg.tensor(new Float32Array(2 ** 20).fill(1)).mul(2)];
      const { tensors } = await eg.io.loadSafetensors(await eg.io.saveSafetensors({ small, large }));
      const values = [await tensors.small?.tolist(), await tensors.large?.sum().item()];
      return [ballast.length * 2 ** 28 <= eg.memory().bytes, ...values];
    }, device);
    expect(facts).toEqual([true, [2, 4, 6], 2 ** 21]);
  });

  test('under a strict CSP, one tensor as both operands draws no complaint from the browser', async () => {
    const policy = "script-src 'self' 'wasm-unsafe-eval'; worker-src 'self'";
    await using host = await chromium({ ...ISOLATION, 'content-security-policy': policy });
    const messages: string[] = [];
    host.page.on('console', (message) => messages.push(message.text()));
    const sum = await host.run(async (eg, _, device) => {
      await eg.init({ device, defaultLimits: true });
      const x = eg.tensor([1, 2, 3]);
      return eg
        .cat([x.mul(x), x.add_(x), x])
        .sum()
        .item();
    }, device);
    expect([sum, messages.filter((text) => /invalid|violat|refused|error/i.test(text))]).toEqual([38, []]);
  });

  test('after a loss at step 50, reads and saves fail, and a new device resumes from the checkpoint', async () => {
    await using host = await chromium();
    const facts = await host.run(async (eg, { failure, watchGpus }, device) => {
      const gpus = watchGpus();
      let checkpoint = new Uint8Array();
      const train = async (model: InstanceType<typeof eg.nn.Linear>, from: number, loseAt?: number) => {
        const sgd = new eg.optim.SGD(model.parameters(), { lr: 1 });
        for (let step = from + 1; step <= 60; step++) {
          if (step === loseAt) gpus.lose();
          sgd.zeroGrad();
          model.weight.sum().neg().backward();
          sgd.step();
          if (step % 10 === 0) checkpoint = await eg.io.saveSafetensors(model.stateDict());
        }
      };
      const lost = await eg.init({ device });
      const model = new eg.nn.Linear(1, 1, false);
      model.loadStateDict({ weight: eg.zeros([1, 1]) });
      const failures = [await failure(() => train(model, 0, 50)), await failure(() => model.weight.item())];

      const fresh = await eg.init({ device });
      const resumed = new eg.nn.Linear(1, 1, false);
      resumed.loadStateDict((await eg.io.loadSafetensors(checkpoint)).tensors);
      const saved = await resumed.weight.item();
      await train(resumed, saved);
      return { failures, lost: [lost.isLost, fresh.isLost], weights: [saved, await resumed.weight.item()] };
    }, device);
    const lost = expect.stringMatching(/^device: .*lost/);
    expect(facts).toEqual({ failures: [lost, lost], lost: [true, false], weights: [40, 60] });
  });
});

test.each([
  ['is absent', 'absent', /webgpu: there is no navigator.gpu/],
  ['has no adapter', 'empty', /webgpu: there is no adapter/],
  ['has only a software adapter', 'software', /webgpu: .*software.*swiftshader/i],
])('init falls back, and says why, where WebGPU %s', async (_, state, reason) => {
  await using host = await chromium();
  const facts = await host.run(async (eg, { failure }, state) => {
    if (state === 'absent') Object.defineProperty(navigator, 'gpu', { value: undefined });
    if (state === 'empty') Object.defineProperty(navigator, 'gpu', { value: { requestAdapter: async () => null } });
    const { kind, reason } = await eg.init({ threads: 1 });
    const sum = await eg.ones([3]).sum().item();
    return { kind, reason, sum, named: await failure(() => eg.init({ device: 'webgpu' })) };
  }, state);
  const named = state === 'software' ? 'nothing was thrown' : expect.stringMatching(/^device: init: webgpu: /);
  expect(facts).toEqual({ kind: 'cpu', reason: expect.stringMatching(reason), sum: 3, named });
});
