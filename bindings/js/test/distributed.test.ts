// The coordinator and the worker from TypeScript. `./dev test distributed` has the longer runs.
import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { Stage } from '../../../bench/distributed/programs.mjs';
import type { distributed, nn, Tensor } from '../../../dist/index.js';
import { fromRoot } from '../../../examples/web/server.mjs';
import { chromium, GPUS, NODES, node, useHost } from './support/hosts.js';
import { write } from './support/scratch.js';

const PLACES = [
  ...NODES.map((host) => ({ ...host, device: 'cpu' as const })),
  ...GPUS.map((device) => ({ name: `Chromium on ${device}`, open: () => chromium(), device })),
];

describe.for(PLACES)('in $name', ({ open, device }) => {
  const run = useHost(open, device);

  test.for(['sync', 'local', 'federated'] as const)(
    '%s training passes through a host, and frees its tensors',
    async (mode) => {
      const facts = await run(async (eg, _, mode) => {
        const x = eg.randn([64, 2]);
        const y = eg.scope(() => x.sum(1, true).mul(2));
        const models = [1, 2].map(() => new eg.nn.Linear(2, 1));
        const saved = new Map<string, Uint8Array<ArrayBuffer>>();
        const coordinator = await eg.distributed.Coordinator.create({
          mode,
          rounds: 30,
          batchSize: 16,
          encoding: 'int8',
          minWorkers: 2,
          localLr: () => 0.1,
          localSteps: mode === 'sync' ? undefined : 3,
          makeOptimizer: (parameters) => new eg.optim.SGD(parameters, { lr: mode === 'sync' ? 0.2 : 1 }),
          storage: { save: async (name, bytes) => void saved.set(name, bytes), load: async () => null },
        });
        const pairs: [distributed.Worker, number][] = [];
        for (const model of models) {
          const step = ([x, y]: [Tensor, Tensor]) => eg.F.mseLoss(model.forward(x), y);
          const worker = await eg.distributed.Worker.create({ model, step, dataset: [x, y] });
          worker.connect();
          pairs.push([worker, coordinator.connect()]);
        }
        const live: number[] = [];
        while (pairs.some(([worker]) => !worker.done)) {
          for (const { type, round } of coordinator.advance())
            if (type === 'round' && round > 2) live.push(eg.memory().tensors);
          for (const [worker, connection] of pairs) {
            for (let bytes = coordinator.nextMessage(connection); bytes; bytes = coordinator.nextMessage(connection))
              worker.receive(bytes);
            await worker.advance();
            for (let bytes = worker.nextMessage(); bytes; bytes = worker.nextMessage())
              coordinator.receive(connection, bytes);
          }
        }
        const { status, round } = coordinator.summary();
        const weights = await Promise.all(
          [coordinator.stateDict().weight, ...models.map((m) => m.weight)].map((w) => w?.tolist()),
        );
        return { status, round, weights, saved: [...saved.keys()], growth: Number(live.at(-1)) - Number(live[0]) };
      }, mode);
      const weight = [[expect.closeTo(2, 1), expect.closeTo(2, 1)]];
      expect(facts).toMatchObject({
        status: 'finished',
        round: 30,
        weights: [weight, weight, weight],
        saved: ['last'],
      });
      expect(facts.weights[1]).toEqual(facts.weights[0]);
      expect(facts.growth).toBeLessThanOrEqual(0);
    },
  );

  test('a worker with other frozen weights or other labels is refused, and rounding is allowed', async () => {
    const outcomes = await run(async (eg) => {
      const x = eg.randn([64, 2]);
      const coordinator = await eg.distributed.Coordinator.create({ mode: 'local', minWorkers: 9 });
      coordinator.advance();
      const outcomes: string[] = [];
      for (const [seed, scale] of [
        [1, 1],
        [2, 1],
        [1, -1],
        [1, 1 + 2e-7],
      ] as const) {
        eg.manualSeed(seed);
        const model = new eg.nn.Sequential(new eg.nn.Linear(2, 4).requiresGrad_(false), new eg.nn.Linear(4, 2));
        const step = ([x, y]: [Tensor, Tensor]) => eg.F.mseLoss(model.forward(x), y);
        const get = async (index: number): Promise<[Tensor, Tensor]> => [
          x.select(0, index),
          x.select(0, index).mul(scale),
        ];
        const dataset = scale === 1 ? ([x, x] as [Tensor, Tensor]) : { length: 64, get };
        const worker = await eg.distributed.Worker.create({ model, step, dataset });
        worker.connect();
        const connection = coordinator.connect();
        for (let turn = 0; turn < 3; turn++) {
          for (let bytes = worker.nextMessage(); bytes; bytes = worker.nextMessage())
            coordinator.receive(connection, bytes);
          for (const { type, reason } of coordinator.advance()) outcomes.push(reason || type);
          if (turn > 0) continue;
          for (let bytes = coordinator.nextMessage(connection); bytes; bytes = coordinator.nextMessage(connection))
            worker.receive(bytes);
          await worker.advance();
        }
      }
      return outcomes;
    });
    expect(outcomes).toEqual([
      'joined',
      expect.stringContaining('frozen weights differ'),
      expect.stringContaining('data differs'),
      'joined',
    ]);
  });
});

/** Runs in a process of its own. With no link it trains alone, and with `diesAt` it is killed inside that step. */
async function lend(eg: typeof import('../../../dist/index.js'), link: string, diesAt: number) {
  await eg.init({ device: 'cpu', threads: 1 });
  eg.manualSeed(1);
  const x = eg.randn([200, 6]);
  const dataset: [Tensor, Tensor] = [x, x.narrow(1, 0, 3).argmax(1)];
  const model: nn.Sequential = new eg.nn.Sequential(new eg.nn.Linear(6, 32), new eg.nn.ReLU(), new eg.nn.Linear(32, 3));
  let steps = 0;
  const step = ([inputs, labels]: [Tensor, Tensor]) => {
    const loss = eg.F.crossEntropy(model.forward(inputs), labels);
    if (++steps === diesAt) process.kill(process.pid, 'SIGKILL');
    return loss;
  };
  if (link) {
    await eg.distributed.join(link, { model, step, dataset });
  } else {
    const loader = new eg.data.DataLoader(dataset, { batchSize: 32, shuffle: true, seed: 0 });
    await new eg.train.Trainer(model, new eg.optim.Adam(model.parameters(), { lr: 0.01 }), loader, step, {
      maxSteps: 20,
    }).fit();
  }
  console.log((await Promise.all(model.parameters().map((parameter) => parameter.data()))).join());
}

test('Node workers with their own MLP match one process, though one is killed in the middle of a step', async () => {
  await using stage = new Stage();
  const script = write(
    join(stage.folder, 'lend.mjs'),
    `await (${lend})(await import('${fromRoot('dist/node.js')}'), process.argv[2], Number(process.argv[3]));`,
  );
  const server = await stage.serve('--no-model', '--steps', 20, '--batch-size', 32, '--lr', 0.01, '--min-workers', 3);
  const start = (link: string, diesAt = 0) => stage.start(process.execPath, [script, link, diesAt]);
  const programs = [start(''), start(server.link), start(server.link)];
  start(server.link, 2);
  const [alone = [], ...workers] = await Promise.all(
    programs.map(async (p) => (await p.line('')).text.split(',').map(Number)),
  );
  expect(alone).toHaveLength(323);
  for (const weights of workers) expect(weights).toEqual(alone.map((value) => expect.closeTo(value, 4)));
  expect(server.all('left')).toHaveLength(1);
});

test('join leaves on an abort, gives up in time, and rejects when it is refused', async () => {
  await using stage = new Stage();
  await using host = await node();
  const server = await stage.serve('--no-model', '--mode', 'tasks', '--token', 'secret');
  const ended = await stage.serve('--no-model');
  await ended.kill();
  const outcomes = await host.run(
    async (eg, _, [link, dead]) => {
      await eg.init({ device: 'cpu' });
      const stop = new AbortController();
      const runs = [
        eg.distributed.join(`${link}`, { signal: stop.signal, onEvent: () => stop.abort() }),
        eg.distributed.join(`${link}`, { token: 'guess' }),
        eg.distributed.join(`${dead}`, { giveUpAfter: 0.5 }),
        eg.distributed.join('ftp://127.0.0.1/'),
        eg.distributed.join(`${link}`, { modle: 1 } as never),
      ];
      return Promise.all(runs.map((run) => run.then(({ status }) => status, String)));
    },
    [server.link, ended.link],
  );
  expect(outcomes).toEqual([
    'cancelled',
    expect.stringContaining('the token is wrong or missing'),
    expect.stringMatching(/gave up .* cannot connect to ws:/),
    expect.stringContaining('a link begins with'),
    expect.stringContaining('unknown argument "modle"'),
  ]);
});

test('serve fails once its only worker has diverged, and saves no model', async () => {
  await using stage = new Stage();
  write(
    join(stage.folder, 'line.csv'),
    `x,y\n${Array.from({ length: 99 }, (_, i) => `${i % 13},${i / 7}\n`).join('')}`,
  );
  const server = await stage.serve('--table', 'line.csv', '--target', 'y', '--lr', 1e9, '--heartbeat', 0.5);
  stage.work(server.link);
  expect([await server.ended, server.notes]).toEqual([1, expect.stringContaining('the learning rate may be too high')]);
  expect(existsSync(join(stage.folder, 'model.safetensors'))).toBe(false);
});
