// Modules, optimizers, schedules, the loader and files.
import { describe, expect, test } from 'vitest';
import type { Tensor } from '../../../dist/index.js';
import { HOSTS, useHost } from './support/hosts.js';

describe.each(HOSTS)('$name', ({ open }) => {
  const run = useHost(open);

  test('fields register themselves, and outlive the scope that made them', async () => {
    const facts = await run(async (eg) => {
      const { nn } = eg;
      class Net extends nn.Module {
        batchNorm = new nn.BatchNorm2d(2, { affine: false });
        layers = [new nn.Linear(2, 2, { bias: false })];
        gain = new nn.Parameter(eg.ones([2]));
        count = new nn.Buffer(eg.zeros([]));
        scratch = new nn.Buffer(eg.zeros([]), { persistent: false });
        mask = eg.full([], 5);
        history: Tensor[] = [];
      }
      const net = eg.scope(() => new Net());
      eg.scope(() => {
        net.history.push(net.mask.add(1));
        net.count = net.count.add(2) as never;
      });
      net.mask.dispose();
      return {
        keys: Object.keys(net.stateDict()),
        parameters: net.namedParameters().map(([name]) => name),
        values: await Promise.all([net.mask, net.history[0], net.stateDict().count].map((t) => t?.item())),
        modes: [net.training, net.eval().batchNorm.training, net.layers[0]?.bias],
      };
    });
    expect(facts).toEqual({
      keys: [
        'gain',
        'count',
        'batchNorm.running_mean',
        'batchNorm.running_var',
        'batchNorm.num_batches_tracked',
        'layers.0.weight',
      ],
      parameters: ['gain', 'layers.0.weight'],
      values: [5, 6, 2],
      modes: [true, false, null],
    });
  });

  test('the profiler lists kernels, as events, a table and a trace', async () => {
    const facts = await run(async (eg) => {
      const [a, b] = [eg.randn([8, 16]), eg.randn([16, 4])];
      const profiler = new eg.Profiler();
      const product = eg.scope(() => a.matmul(b).exp());
      await profiler.stop();
      const results = {
        kernels: profiler.kernels(),
        table: profiler.table({ rowLimit: 5 }),
        trace: profiler.chromeTrace(),
      };
      for (const done of [profiler, product]) done.dispose();
      return results;
    });
    const work = { kernel: 'gemm 8x4x16', flops: 2 * 8 * 4 * 16 + 8 * 4, bytes: 4 * (8 * 16 + 16 * 4 + 8 * 4) };
    expect(facts.kernels).toEqual([
      { name: 'matmul + exp', startMs: expect.any(Number), ms: expect.any(Number), ...work },
    ]);
    expect(facts.table).toContain('gemm 8x4x16: matmul + exp');
    expect(JSON.parse(facts.trace).traceEvents).toContainEqual(
      expect.objectContaining({ name: 'matmul + exp', args: work }),
    );
  });

  test('a child lives as long as any module that holds it', async () => {
    const facts = await run(async (eg, { failure }) => {
      const shared = new eg.nn.Linear(2, 3);
      const [a, b] = [new eg.nn.Sequential(shared), new eg.nn.Sequential(shared)];
      a.dispose();
      const { shape } = b.forward(eg.ones([2]));
      b.dispose();
      return [shape, await failure(() => shared.forward(eg.ones([2])))];
    });
    expect(facts).toEqual([[3], expect.stringContaining('disposed')]);
  });

  test('a tied weight is one parameter, and stays tied after a load', async () => {
    const facts = await run(async (eg, { failure }) => {
      const [table, head] = [new eg.nn.Embedding(1, 1), new eg.nn.Linear(1, 1, false)];
      head.weight = table.weight;
      const model = new eg.nn.Sequential(table, new eg.nn.Identity(), head);
      const sgd = new eg.optim.SGD(model.parameters(), { lr: 0.25 });
      model.loadStateDict({ 'old.weight': eg.tensor([[3]]) }, { rename: (key) => key.replace('old', '0') });
      model
        .forward(eg.tensor(Int32Array.of(0)))
        .sum()
        .backward();
      sgd.step();
      return [
        model.parameters().length,
        await head.weight.item(),
        model.loadStateDict({ extra: eg.ones([]) }, { strict: false }).unexpectedKeys,
        await failure(() => model.loadStateDict({})),
        await failure(() => Object.assign(head, { weight: eg.ones([1, 1]) })),
      ];
    });
    expect(facts).toEqual([
      1,
      1.5,
      ['extra'],
      expect.stringContaining('0.weight'),
      expect.stringContaining('nn.Parameter'),
    ]);
  });

  test('built-in models show their layers, and follow the mode', async () => {
    const facts = await run(async (eg) => {
      const dropout = new eg.nn.Dropout(1);
      const dropped = await dropout.forward(eg.ones([])).item();
      new eg.nn.Sequential(dropout).eval();
      const gpt = new eg.models.GPT({ blockSize: 4, vocabSize: 5, nLayer: 1, nHead: 1, nEmbd: 4 }).eval();
      const tokens = await eg.scope(() => gpt.generate(eg.zeros([1, 1], 'int32'), 6, { topK: 2 }));
      const { conv1 } = new eg.models.CNN();
      const features = conv1.forward(eg.ones([1, 1, 5, 5]));
      return [
        dropped,
        await dropout.forward(eg.ones([])).item(),
        `${tokens}`,
        conv1 instanceof eg.nn.Conv2d,
        features.shape,
      ];
    });
    expect(facts).toEqual([0, 1, 'Tensor([1, 7], int32)', true, [1, 32, 5, 5]]);
  });

  test('groups and schedules set the rates', async () => {
    const facts = await run(async (eg, { failure }) => {
      const [a, b] = [new eg.nn.Parameter(eg.ones([])), new eg.nn.Parameter(eg.ones([]))];
      const adam = new eg.optim.AdamW([{ params: [a] }, { params: [b], lr: 4, weightDecay: 0, betas: [0.5, 0.75] }], 2);
      const schedule = new eg.optim.lrScheduler.LambdaLR(adam, (step) => {
        if (step === 2) throw new RangeError('the end');
        return 0.5 ** step;
      });
      schedule.step();
      const rates = schedule.getLastLr();
      const [first, second] = adam.paramGroups;
      Object.assign(first ?? {}, { lr: 7 });
      const options = [adam.stateDict().numbers['param_groups.0.lr'], second?.weightDecay, second?.beta2];
      adam.dispose();
      return [rates, options, await failure(() => adam.step()), await failure(() => schedule.step())];
    });
    expect(facts).toEqual([[1, 2], [7, 0, 0.75], expect.stringContaining('disposed'), 'RangeError: the end']);
  });

  test('the loader covers its data, and frees each batch unless it is kept', async () => {
    const facts = await run(async (eg) => {
      const loader = new eg.data.DataLoader([eg.arange(5)], { batchSize: 2, shuffle: true, seed: 1 });
      const [seen, batches]: [number[], Tensor[]] = [[], []];
      for await (const [x] of loader) {
        seen.push(...(await x.data()));
        batches.push(batches.length === 1 ? eg.keep(x) : x);
      }
      return [loader.length, seen.sort(), batches.map(String)];
    });
    expect(facts).toEqual([3, [0, 1, 2, 3, 4], ['Tensor(disposed)', 'Tensor([2], int32)', 'Tensor(disposed)']]);
  });

  test('a steady loop plans and allocates nothing, and disposing gives all back', async () => {
    const { start, warm, steady, end, losses } = await run(async (eg, { collectGarbage }) => {
      let rounds = 0;
      await collectGarbage(() => rounds++ === 3);
      await eg.synchronize();
      const start = eg.memory();
      const model = new eg.nn.Sequential(new eg.nn.Linear(8, 16), new eg.nn.ReLU(), new eg.nn.Linear(16, 8));
      const adam = new eg.optim.Adam(model.parameters(), { lr: 0.01 });
      const loader = eg.scope(() => {
        const x = eg.randn([64, 8]);
        return new eg.data.DataLoader([x, x.argmax(1)], { batchSize: 16, shuffle: true });
      });
      const losses: number[] = [];
      const train = async (epochs: number) => {
        for (let epoch = 0; epoch < epochs; epoch++) {
          for await (const [x, y] of loader) {
            const loss = eg.scope(() => {
              adam.zeroGrad();
              const loss = eg.F.crossEntropy(model.forward(x), y);
              loss.backward();
              adam.step();
              return loss;
            });
            losses.push(await loss.item());
            loss.dispose();
          }
        }
        return eg.memory();
      };
      const [warm, steady] = [await train(3), await train(1250)];
      for (const resource of [model, adam, loader, model]) resource[Symbol.dispose]();
      return { start, warm, steady, end: eg.memory(), losses };
    });
    expect(losses.at(-1)).toBeLessThan(0.1);
    expect(steady).toEqual({ ...warm, plansReused: expect.any(Number) });
    expect([end.tensors, end.bytes]).toEqual([start.tensors, start.bytes]);
  });

  test('loading, training and disposing 100 times, and 10,000 forwards with no backward, keep memory flat', async () => {
    const [early, late] = await run(async (eg) => {
      const original = new eg.nn.LSTM(3, 4);
      const saved = await eg.scope(() => eg.io.saveSafetensors(original.stateDict()));
      const round = async () => {
        const lstm = new eg.nn.LSTM(3, 4);
        const rmsprop = new eg.optim.RMSprop(lstm.parameters());
        const { tensors: weights } = await eg.io.loadSafetensors(saved);
        lstm.loadStateDict(weights);
        for (const weight of Object.values(weights)) weight.dispose();
        eg.scope(() => {
          eg.checkpoint((x) => lstm.forward(x).output, eg.randn(2, 3))
            .sum()
            .backward();
          rmsprop.step();
        });
        for (let i = 0; i < 100; i++) eg.scope(() => void original.forward(eg.ones(1, 3)));
        lstm.dispose();
        rmsprop.dispose();
        await eg.synchronize();
        const { tensors, bytes, allocations } = eg.memory();
        return { tensors, bytes, allocations };
      };
      const seen = [];
      for (let i = 0; i < 100; i++) seen.push(await round());
      original.dispose();
      return [seen[2], seen[99]];
    });
    expect(late).toEqual(early);
  });

  test('safetensors go there and back, and damaged files are refused', async () => {
    const facts = await run(async (eg, { failure }) => {
      const bytes = await eg.io.saveSafetensors({ größe: eg.arange(4).view([2, 2]).t() }, { note: 'é' });
      const { tensors, metadata } = await eg.io.loadSafetensors(bytes.buffer);
      return [
        await tensors.größe?.tolist(),
        metadata,
        await (await eg.io.loadIdx(new Blob([Uint8Array.of(0, 0, 8, 1, 0, 0, 0, 2, 7, 9)]))).tolist(),
        await failure(() => eg.io.loadSafetensors(bytes.subarray(0, -1))),
        await failure(() => eg.io.loadIdx(bytes)),
      ];
    });
    const damaged = expect.stringMatching(/^format: /);
    expect(facts).toEqual([
      [
        [0, 2],
        [1, 3],
      ],
      { note: 'é' },
      [7, 9],
      damaged,
      damaged,
    ]);
  });

  test('a GradScaler skips the step that overflows, and a trainer takes a precision', async () => {
    const facts = await run(async (eg) => {
      const model = new eg.nn.Linear(2, 1, { bias: false });
      model.loadStateDict({ weight: eg.ones([1, 2]) });
      const sgd = new eg.optim.SGD(model.parameters(), { lr: 0.25 });
      const scaler = new eg.amp.GradScaler({ initScale: 2 ** 16 });
      const weights = [];
      for (let step = 0; step < 2; step++) {
        eg.scope(() => {
          sgd.zeroGrad();
          scaler.scale(eg.autocast('float16', () => model.forward(eg.ones([1, 2])).sum())).backward();
          scaler.unscale_(sgd);
          scaler.step(sgd);
          scaler.update();
        });
        weights.push(await model.weight.tolist());
      }
      const restored = new eg.amp.GradScaler();
      restored.loadStateDict(scaler.stateDict());

      const dtypes: string[] = [];
      const step = ([x]: Tensor[]) => {
        const output = model.forward(x as Tensor);
        dtypes.push(output.dtype);
        return output.square().mean();
      };
      const loader = new eg.data.DataLoader([eg.ones([4, 2])], { batchSize: 4 });
      await new eg.train.Trainer(model, sgd, loader, step, { precision: 'bfloat16' }).fit();

      const bytes = await eg.io.saveSafetensors(model.to('float16').stateDict());
      for (const options of [{}, { keepHalf: true }, { dtype: 'bfloat16' } as const]) {
        dtypes.push(`${(await eg.io.loadSafetensors(bytes, options)).tensors.weight?.dtype}`);
      }
      model.to('float32').loadStateDict({ weight: eg.full([1, 2], 1e5) });
      const overflow = await model
        .to('float16')
        .weight.data()
        .catch(({ message }) => message);
      return { weights, scale: await restored.getScale(), dtypes, overflow };
    });
    expect(facts).toEqual({
      weights: [[[1, 1]], [[0.75, 0.75]]],
      scale: 2 ** 15,
      dtypes: ['bfloat16', 'float32', 'float16', 'bfloat16'],
      overflow: expect.stringContaining('"weight" overflows in 2 elements'),
    });
  });
});
