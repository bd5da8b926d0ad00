// The trainer, its storage and the user's own data sets, as a page or a Node program has them.
import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import type { Tensor } from '../../../dist/index.js';
import { fromRoot } from '../../../examples/web/server.mjs';
import { chromium, GPUS, HOSTS, node, useHost } from './support/hosts.js';
import { output, scratch } from './support/scratch.js';

describe.each(HOSTS)('$name', ({ open }) => {
  const run = useHost(open);

  test('it trains, tells of each step, and frees every tensor over 5,000 steps', async () => {
    const facts = await run(async (eg, { experiment }) => {
      const { trainer, model } = experiment(eg, { maxSteps: 5000, evaluateEvery: 1000, restoreBest: true });
      const [memory, steps]: [object[], number[]] = [[], []];
      const summary = await trainer.fit({
        onEvent({ type, step, confusionMatrix }) {
          const { tensors, bytes } = eg.memory();
          if (type === 'step') steps.push(step);
          if (type === 'evaluation') memory.push({ tensors, bytes, classes: confusionMatrix.length });
        },
      });
      return { summary, memory, inOrder: steps.every((step, i) => step === i + 1), training: model.training };
    });
    expect(facts).toMatchObject({ summary: { status: 'finished', step: 5000 }, inOrder: true, training: false });
    expect(facts.summary.metrics.val_accuracy).toBeGreaterThan(0.8);
    // Which batch was the last, and so is held, differs by a few bytes.
    const { tensors, bytes } = facts.memory[0] as { tensors: number; bytes: number };
    expect(facts.memory).toEqual(Array(5).fill({ tensors, bytes: expect.closeTo(bytes, -3), classes: 4 }));
  });

  test('a step gives metrics of its own, which are weighed by samples and can be monitored', async () => {
    const facts = await run(async (eg, { failure }) => {
      const model = new eg.nn.Linear(1, 1);
      const loader = () => new eg.data.DataLoader([eg.tensor([[1], [2], [6]])], { batchSize: 2 });
      const train = (extra: (x: Tensor) => object) =>
        new eg.train.Trainer(
          model,
          new eg.optim.SGD(model.parameters()),
          loader(),
          ([x]) => ({ loss: model.forward(x).mean(), ...extra(x) }),
          { validation: loader(), monitor: 'val_size' },
        ).fit();
      const { metrics, bestStep } = await train((x) => ({ metrics: { size: x.mean() } }));
      const refused = [await failure(() => train((x) => ({ size: x.mean() }))), await failure(() => train(() => ({})))];
      return [metrics.size, metrics.val_size, bestStep, ...refused];
    });
    expect(facts).toEqual([
      3,
      3,
      2,
      expect.stringMatching('unknown argument "size"'),
      expect.stringMatching('cannot monitor'),
    ]);
  });

  test("a module's fields may have any name that is not of its documented methods", async () => {
    const keys = await run((eg) => {
      class Cell extends eg.nn.Module {
        state = new eg.nn.Buffer(eg.zeros([2]));
        members = [new eg.nn.Linear(1, 1, false)];
        label = 'cell';
      }
      return [...Object.keys(new Cell().stateDict()), new Cell().summary().includes('Cell')];
    });
    expect(keys).toEqual(['state', 'members.0.weight', true]);
  });

  test('other tasks run meanwhile, and one of them can abort it', async () => {
    const { status, step, later } = await run(async (eg, { experiment }) => {
      const { trainer } = experiment(eg, { maxSteps: 1e9 });
      const summary = await trainer.fit({ signal: AbortSignal.timeout(100) });
      return { ...summary, later: (await trainer.fit({ signal: AbortSignal.abort() })).step };
    });
    expect([status, later]).toEqual(['cancelled', step]);
  });

  test("the user's own errors come back as they are", async () => {
    const failures = await run(async (eg, { failure, experiment }) => {
      const model = new eg.nn.Linear(1, 1);
      const attempt = (dataset: unknown, step: (batch: Tensor[]) => unknown) => {
        const loader = new eg.data.DataLoader(dataset as never, { batchSize: 2 });
        return failure(() =>
          new eg.train.Trainer(model, new eg.optim.SGD(model.parameters()), loader, step as never).fit(),
        );
      };
      const fine = ([x]: Tensor[]) => model.forward(x as Tensor).sum();
      const storage = { load: async () => null, save: () => Promise.reject(new RangeError('no room')) };
      return [
        await attempt([eg.ones([4, 1])], () => JSON.parse('{')),
        await attempt([eg.ones([4, 1])], () => 3),
        await attempt([eg.ones([4, 2])], fine),
        await attempt({ length: 4, get: () => Promise.reject(new URIError('gone')) }, fine),
        await attempt({ length: 4, get: async () => [1] }, fine),
        await failure(() => experiment(eg, { storage }).trainer.fit()),
        await failure(() => experiment(eg, { epoch: 2 } as never)),
        await attempt([eg.ones([4, 1])], fine),
      ];
    });
    expect(failures).toEqual(
      [
        /^SyntaxError/,
        /must return .*loss/,
        /linear: /,
        /^URIError: gone/,
        /must return .*tensor/,
        /^RangeError: no room/,
        /unknown argument "epoch"/,
        /^nothing/,
      ].map((pattern) => expect.stringMatching(pattern)),
    );
  });

  test('data sets may be late, endless or ragged, and what they make is freed', async () => {
    const facts = await run(async (eg) => {
      const { data } = eg;
      const before = eg.memory().tensors;
      const all = async (loader: AsyncIterable<readonly Tensor[]>) => {
        const batches = [];
        for await (const [x] of loader) batches.push(await x?.tolist());
        return batches;
      };
      let [waiting, most] = [0, 0];
      const late = {
        length: 7,
        async get(index: number) {
          most = Math.max(most, ++waiting);
          await new Promise((resolve) => setTimeout(resolve, 10 - index));
          waiting--;
          return [eg.tensor(index)];
        },
      };
      async function* stream(epoch: number) {
        for (let length = 1; length < 4; length++) yield [eg.full([length], epoch + 1)];
      }
      const ragged = new data.DataLoader(stream, {
        batchSize: 2,
        collateFn: (samples) => data.padCollate(samples, { paddingValue: -1 }),
      });
      const [first, second] = data.randomSplit(late, [4, 3], { seed: 1 });
      const doubled = new data.DataLoader(first, { batchSize: 4, transform: ([x]) => [x?.mul(2) as Tensor] });
      return {
        late: await all(new data.DataLoader(late, { batchSize: 2, prefetch: 1 })),
        most,
        ragged: [await all(ragged), await all(ragged)],
        split: [...(await all(doubled)), ...(await all(new data.DataLoader(second, { batchSize: 4 })))].flat(),
        left: eg.memory().tensors - before,
      };
    });
    expect(facts).toMatchObject({
      late: [[0, 1], [2, 3], [4, 5], [6]],
      most: 4,
      ragged: [1, 2].map((x) => [
        [
          [x, -1],
          [x, x],
        ],
        [[x, x, x]],
      ]),
    });
    expect(facts.split.map((value, i) => Number(value) / (i < 4 ? 2 : 1)).sort()).toEqual([0, 1, 2, 3, 4, 5, 6]);
    expect(facts.left).toBeLessThanOrEqual(0);
  });

  test('text is decoded as a mark or an option says, and names match in any Unicode form', async () => {
    const facts = await run(async (eg, { failure }) => {
      const read = async (encoding: string | null, ...bytes: number[]) =>
        (await eg.io.readText(Uint8Array.from(bytes), { encoding })).text;
      const table = await eg.io.readTable(new TextEncoder().encode('Größe  Café,b\n1,2\n'));
      return {
        texts: [
          await read('windows-1251', 0xe3, 0xf0, 13, 10),
          await read('windows-1252', 0x80, 0xe9),
          await read('shift_jis', 0x97, 0x9c),
          await read('windows-1251', 0xfe, 0xff, 0x20, 0xac),
        ],
        refusals: [await failure(() => read(null, 97, 10, 0xe9)), await failure(() => read('klingon', 97))],
        name: table.columnName('GRÖSSE cafe\u0301'),
      };
    });
    expect(facts).toEqual({
      texts: ['гр\n', '€é', '梨', '€'],
      refusals: [expect.stringMatching(/^format: .*line 2 is not valid UTF-8/), expect.stringMatching('klingon')],
      name: 'Größe  Café',
    });
  });

  test("pictures decode as in Pillow, and a typed array's tensor is a copy", async () => {
    const { worst, refused, copy } = await run(async (eg, { bytesOf, failure }) => {
      const worst: Record<string, number> = {};
      for (const [name, expected] of Object.entries(
        await eg.io.loadNpz(await bytesOf('tests/fixtures/pictures/expected.npz')),
      )) {
        const isResized = name === 'resized';
        const image = await eg.io.decodeImage(
          await bytesOf(`tests/fixtures/pictures/${isResized ? 'rgb.png' : name}`),
          { size: isResized ? 5 : null, fit: 'crop', background: 255 },
        );
        worst[name] = await eg.scope(() => image.int().sub(expected).abs().max().item());
      }
      const values = Int32Array.from({ length: 2 ** 16 }, (_, i) => i);
      const large = eg.tensor(values.subarray(2), { shape: [2, 2 ** 15 - 1] });
      values.fill(0);
      return {
        worst,
        refused: await failure(() => eg.io.decodeImage(Uint8Array.of(0x89, 80, 78, 71, 1, 2, 3))),
        copy: await large.select(1, 0).tolist(),
      };
    });
    expect(Object.keys(worst)).toHaveLength(22);
    expect(Object.entries(worst).filter(([, error]) => error > 1)).toEqual([]);
    expect(refused).toMatch(/^format: /);
    expect(copy).toEqual([2, 2 ** 15 + 1]);
  });

  test("LoRA does not merge into a weight that the user's own module ties", async () => {
    const refusal = await run((eg, { failure }) => {
      const [embedding, head] = [new eg.nn.Embedding(5, 4), new eg.nn.Linear(4, 5)];
      head.weight = embedding.weight;
      return failure(() => new eg.nn.LoRA(new eg.nn.Sequential(embedding, head)).merge());
    });
    expect(refusal).toMatch(/"0.weight" and "1.weight" are tied/);
  });

  test("a checkpointed block finds the mode of the user's own module as it was", async () => {
    const outcome = await run(async (eg) => {
      const model = new eg.nn.Module();
      const x = eg.ones([1], { requiresGrad: true });
      const block = (input: Tensor) => input.mul(model.training ? 3 : 5).square();
      const loss = eg.checkpoint(block, x).sum();
      model.eval();
      loss.backward();
      return [await x.grad?.item(), model.training];
    });
    expect(outcome).toEqual([18, false]);
  });

  test("LoRA adapts the user's own module", async () => {
    const facts = await run(async (eg) => {
      const model = new eg.nn.Sequential(new eg.nn.Linear(3, 4), new eg.nn.Dropout(), new eg.nn.Linear(4, 1));
      const lora = new eg.nn.LoRA(model, { r: 2, targetModules: ['2'] });
      const x = eg.randn([16, 3]);
      const step = ([batch]: [Tensor]) => model.forward(batch).sub(5).square().mean();
      const loader = new eg.data.DataLoader([x], { batchSize: 16 });
      const adam = new eg.optim.Adam(lora.parameters(), { lr: 0.05 });
      const trainer = new eg.train.Trainer(lora, adam, loader, step, { epochs: 20, saveFrozen: false });
      const { history } = await trainer.fit();
      const { tensors } = await eg.io.inspect(await trainer.saveCheckpoint());
      const adapted = model.forward(x);
      lora.merge();
      return {
        learnt: Number(history.at(-1)?.loss) < Number(history[0]?.loss),
        saved: tensors.map(({ name }) => name).filter((name) => name.startsWith('model.')),
        merged: await model.forward(x).allclose(adapted, 1e-4, 1e-4),
      };
    });
    expect(facts).toEqual({
      learnt: true,
      saved: ['model.adapters.0.lora_A.weight', 'model.adapters.0.lora_B.weight'],
      merged: true,
    });
  });
});

test('10 steps, a new process and 10 more are 20 steps, bit for bit; and a checkpoint moves to a browser', async () => {
  const folder = scratch();
  const train = async (
    host: Awaited<ReturnType<typeof node>>,
    job: { storage?: string; seed: number; until?: number; from?: number[] },
  ) => {
    await using _ = host;
    return await host.run(async (eg, { experiment }, { storage, seed, until, from }) => {
      await eg.init({ device: 'cpu' });
      const { trainer, weights, fitUntil } = experiment(
        eg,
        { maxSteps: 20, storage: storage ? await eg.io.openStorage(storage) : undefined },
        seed,
      );
      if (from) await trainer.loadCheckpoint(Uint8Array.from(from));
      const { step } = await fitUntil(until);
      return { step, weights: await weights(), checkpoint: [...(await trainer.saveCheckpoint())] };
    }, job);
  };
  const whole = await train(await node(), { seed: 1 });
  const half = await train(await node(), { storage: folder, seed: 1, until: 10 });
  expect([half.step, readdirSync(folder).sort()]).toEqual([10, ['best.safetensors', 'last.safetensors']]);
  expect(await train(await node(), { storage: folder, seed: 2 })).toEqual(whole);
  expect(await train(await chromium({}), { seed: 3, from: half.checkpoint })).toEqual(whole);
});

test('a tab that is reloaded ends as one left alone, and a save that runs out of quota leaves the one before', async () => {
  await using host = await chromium();
  const train = (job: { name: string; seed: number; until?: number; fills?: boolean }) =>
    host.run(async (eg, { experiment, failure }, { name, seed, until, fills }) => {
      await eg.init({ device: 'cpu' });
      const storage = await eg.io.openStorage(name);
      const { weights, fitUntil } = experiment(eg, { maxSteps: 20, storage }, seed);
      await fitUntil(until);
      const noise = Uint8Array.from({ length: 2 ** 23 }, () => 256 * Math.random());
      return fills ? failure(() => storage.save('last', noise)) : weights();
    }, job);
  const protocol = await host.page.context().newCDPSession(host.page);
  await protocol.send('Storage.overrideQuotaForOrigin', {
    origin: new URL(host.page.url()).origin,
    quotaSize: 2 ** 22,
  });
  const alone = await train({ name: 'alone', seed: 1 });
  expect(await train({ name: 'reloaded', seed: 1, until: 10, fills: true })).toMatch(/^io: cannot save "last".*quota/i);
  await host.page.reload();
  expect(await train({ name: 'reloaded', seed: 2 })).toEqual(alone);
});

describe.each(['cpu', ...GPUS] as const)('on %s', (device) => {
  test('it starts in a tab that is already hidden', async () => {
    await using host = await chromium();
    const outcome = await host.run((eg, { hide }, device) => {
      const stalled = new Promise((resolve) => setTimeout(resolve, 30_000, 'it waits for a timer'));
      hide();
      return Promise.race([stalled, eg.init({ device, threads: 2 }).then(() => eg.ones([3]).sum().item())]);
    }, device);
    expect(outcome).toBe(3);
  });

  test('it trains and saves in a hidden tab', async () => {
    await using host = await chromium();
    const { summary, timerRan } = await host.run(async (eg, { experiment, hide }, device) => {
      await eg.init({ device });
      hide();
      let timerRan = false;
      const storage = await eg.io.openStorage('hidden');
      const { trainer } = experiment(eg, { epochs: 8, storage });
      await trainer.advance();
      while (trainer.summary().step < 14) await trainer.advance();
      // Its shaders have been compiled by now, so the rest takes far less than a timer's minute.
      setTimeout(() => {
        timerRan = true;
      });
      return { summary: await trainer.fit(), timerRan };
    }, device);
    expect([summary.status, timerRan]).toEqual(['finished', false]);
    expect(summary.metrics.val_accuracy).toBeGreaterThan(0.7);
  });
});

test.each(GPUS)('losing %s overwrites no checkpoint, and a new device goes on from the last', async (device) => {
  await using host = await chromium();
  const facts = await host.run(async (eg, { experiment, failure, watchGpus }, device) => {
    const gpus = watchGpus();
    await eg.init({ device });
    const options = { maxSteps: 12, storage: await eg.io.openStorage('lost'), checkpointEvery: 3, evaluateEvery: 100 };
    const lost = await failure(() =>
      experiment(eg, options).trainer.fit({ onEvent: ({ step }) => step === 7 && gpus.lose() }),
    );
    await eg.init({ device });
    const { trainer } = experiment(eg, options);
    await trainer.advance();
    return [lost, trainer.summary().step, (await trainer.fit()).status];
  }, device);
  expect(facts).toEqual([expect.stringMatching(/^device: .*lost/), expect.toBeOneOf([6, 9]), 'finished']);
});

test.each([
  [
    'finds the disk full',
    "throw new Error('no space left')",
    { stderr: expect.stringContaining('cannot save "last"') },
  ],
  ['is killed', "process.kill(process.pid, 'SIGKILL')", { signal: 'SIGKILL' }],
])('a save in Node that %s half way leaves the one before', async (_, mishap, ending) => {
  const folder = scratch();
  const script = `import { open } from 'node:fs/promises';
    const storage = await (await import('${fromRoot('dist/node.js')}')).io.openStorage(process.argv[1]);
    await storage.save('last', Uint8Array.of(1, 2));
    const file = await open(process.execPath);
    Object.getPrototypeOf(file).writeFile = async function (bytes) { await this.write(bytes.subarray(0, 2)); ${mishap}; };
    await storage.save('last', Uint8Array.of(5, 6, 7, 8));`;
  await expect(output(process.execPath, ['--input-type=module', '-e', script, folder])).rejects.toMatchObject(ending);
  expect([...readFileSync(join(folder, 'last.safetensors'))]).toEqual([1, 2]);
});

test.each(GPUS)('on %s, 10 steps, a reload and 10 more are 20 steps', async (device) => {
  await using host = await chromium();
  const train = (name: string, seed: number, until = 0) =>
    host.run(
      async (eg, { experiment }, { device, name, seed, until }) => {
        await eg.init({ device });
        const { weights, fitUntil } = experiment(eg, { maxSteps: 20, storage: await eg.io.openStorage(name) }, seed);
        await fitUntil(until);
        return weights();
      },
      { device, name, seed, until },
    );
  const whole = await train('whole', 1);
  expect(await train('parts', 1, 10)).not.toEqual(whole);
  await host.page.reload();
  expect(await train('parts', 2)).toEqual(whole);
});

test('a storage and a folder may be objects of a class', async () => {
  await using host = await node();
  const facts = await host.run(async (eg) => {
    await eg.init({ device: 'cpu' });
    class Shelf {
      entries = new Map<string, Uint8Array<ArrayBuffer>>();
      async save(name: string, bytes: Uint8Array<ArrayBuffer>) {
        this.entries.set(name, bytes);
      }
      async load(name: string) {
        return this.entries.get(name) ?? null;
      }
    }
    class Box {
      name = 'the box';
      files = [];
      text = '{"model":{"vocab":{"a":0},"merges":[]}}';
      async read() {
        return new TextEncoder().encode(this.text);
      }
    }
    const tokenizer = await eg.pretrained.tokenizer(new Box());
    const storage = new Shelf();
    const table = await eg.io.readTable(new Blob(['x,y\n', '1,a\n2,b\n'.repeat(8)]));
    await (await eg.tasks.tableJob(table, 'y', { steps: 2, storage })).trainer().fit();
    return [tokenizer.encode('aa'), [...storage.entries.keys()]];
  });
  expect(facts).toEqual([
    [0, 0],
    ['best', 'last'],
  ]);
});
