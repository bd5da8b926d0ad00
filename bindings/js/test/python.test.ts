// Our files, as Python's libraries see them: NumPy, safetensors, onnx and ONNX Runtime.
import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { beforeAll, expect, test } from 'vitest';
import * as eg from '../../../dist/node.js';
import { fromRoot } from '../../../examples/web/server.mjs';
import { architectureFolder, asFunction } from './support/fixtures.mjs';
import { everygrad, python, scratch, write, writeColours } from './support/scratch.js';

const { nn, F, io, models } = eg;

beforeAll(() => eg.init({ device: 'cpu' }));

async function runOnnx(
  folder: string,
  tolerance = 1e-4,
): Promise<Record<string, { operators: string[]; failure: string }>> {
  return JSON.parse(await python('tests/python/run_onnx.py', folder, `${tolerance}`));
}

/** Saves inputs and outputs under the names that an export gives them. */
function saveCase(inputs: eg.Tensor[], outputs: eg.Tensor[]) {
  const named = (stem: string, all: eg.Tensor[]) => all.map((one, i) => [all.length > 1 ? `${stem}_${i}` : stem, one]);
  return io.saveNpz(Object.fromEntries([...named('input', inputs), ...named('output', outputs)]));
}

test('npy, npz and safetensors go both ways, in every dtype and order', async () => {
  const folder = scratch();
  await python('tests/python/formats.py', 'write', folder);
  for (const name of readdirSync(folder)) {
    const path = join(folder, name);
    const { tensors } = await io.load(readFileSync(path));
    if (tensors.default) write(`${path}.npy`, await io.saveNpy(tensors.default));
    write(`${path}.npz`, await io.saveNpz(tensors));
    write(`${path}.safetensors`, await io.saveSafetensors(tensors));
  }
  expect(await python('tests/python/formats.py', 'check', folder)).toContain('all agree');

  // The command inflates with zlib, and not with the host's stream.
  await everygrad('export', join(folder, 'compressed.npz'), '--out', join(folder, 'native.npz'));
  expect(readFileSync(join(folder, 'native.npz'))).toEqual(readFileSync(join(folder, 'compressed.npz.npz')));
});

class Tagger extends nn.Module {
  embedding = new nn.Embedding(20, 8);
  lstm = new nn.LSTM(8, 12, { numLayers: 2, batchFirst: true, bidirectional: true, dropout: 0.3 });
  head = new nn.Linear(24, 20);
  forward(tokens: eg.Tensor) {
    return this.head.forward(this.lstm.forward(this.embedding.forward(tokens)).output).softmax(-1);
  }
}

const tokens = (batch: number) => eg.randint(20, [batch, 9]);
const encoderLayer = () => new nn.TransformerEncoderLayer(8, 2, { dimFeedforward: 16, batchFirst: true });
const MODELS: [string, () => eg.nn.Layer, (batch: number) => eg.Tensor, string[]][] = [
  ['MLP', () => new models.MLP(), (n) => eg.randn([n, 28, 28]), ['Gemm', 'Relu']],
  ['CNN', () => new models.CNN(), (n) => eg.randn([n, 1, 28, 28]), ['Conv', 'MaxPool', 'Gemm']],
  [
    'ResNet18',
    () => new models.ResNet18(10),
    (n) => eg.randn([n, 3, 64, 64]),
    ['BatchNormalization', 'GlobalAveragePool'],
  ],
  ['GPT', () => new models.GPT(16, 20, 2, 2, 32, 0.1), tokens, ['Gather', 'LayerNormalization', 'MatMul', 'Softmax']],
  ['LSTM', () => new Tagger(), tokens, ['LSTM', 'Softmax']],
  ['an encoder', () => new nn.TransformerEncoder(encoderLayer(), 2), (n) => eg.randn([n, 5, 8]), ['Softmax']],
];

test.each(MODELS)('%s, once trained, runs in ONNX Runtime at any batch size', async (_, make, input, operators) => {
  const folder = scratch();
  const model = make();
  const adam = new eg.optim.Adam(model.parameters());
  for (let step = 0; step < 3; step++) {
    eg.scope(() => {
      adam.zeroGrad();
      model.forward(input(4)).sub(1).square().mean().backward();
      adam.step();
    });
  }
  write(join(folder, 'model.onnx'), await eg.scope(() => io.exportOnnx(model, input(2))));
  expect(model.training).toBe(true);
  model.eval();
  for (const batch of [1, 2, 7]) {
    const x = input(batch);
    write(join(folder, `model.${batch}.npz`), await eg.scope(() => saveCase([x], [model.forward(x)])));
  }
  expect(await runOnnx(folder)).toEqual({ model: { operators: expect.arrayContaining(operators), failure: '' } });
});

test.each(['float16', 'bfloat16'] as const)('models in %s, or under autocast, run in ONNX Runtime', async (dtype) => {
  const folder = scratch();
  const cases: Record<string, [(x: eg.Tensor) => eg.Tensor, (batch: number) => eg.Tensor]> = {};
  for (const [name, make, input] of MODELS.filter(([name]) => name !== 'ResNet18')) {
    const [whole, half] = [make().eval(), make().eval().to(dtype)];
    const narrow = (x: eg.Tensor) => (x.dtype === 'float32' ? x.to(dtype) : x);
    cases[`mixed ${name}`] = [(x) => eg.autocast(dtype, () => whole.forward(x)).float(), input];
    cases[`half ${name}`] = [(x) => half.forward(narrow(x)).float(), input];
  }
  // A number that is compared with 16-bit floats is rounded as they are.
  cases.comparison = [(x) => x.to(dtype).eq(0.1).float(), (batch) => eg.full([batch], 0.1)];
  for (const [name, [forward, input]] of Object.entries(cases)) {
    write(join(folder, `${name}.onnx`), await io.exportOnnx(forward, input(2)));
    const x = input(3);
    write(join(folder, `${name}.3.npz`), await eg.scope(() => saveCase([x], [forward(x)])));
  }
  const results = Object.entries(await runOnnx(folder, dtype === 'float16' ? 1e-2 : 6e-2));
  expect(results.map(([name, { failure }]) => name + failure)).toEqual(Object.keys(cases).sort());
});

test('the batch may be any dimension of several inputs, and sizes and numbers follow it', async () => {
  const folder = scratch();
  const lstm = new nn.LSTM(3, 4);
  const forward = (x: eg.Tensor, shift: eg.Tensor) => {
    const { output, state } = lstm.forward(x);
    const flat = output.reshape(-1, 4).add(shift);
    return [flat.sub(flat.mean(0)), state[1], F.pad(eg.cat([x, x], 1), [0, 0, 1, 0]).mul(x.size(1))];
  };
  const shift = eg.randn([4]);
  write(
    join(folder, 'model.onnx'),
    await io.exportOnnx(forward, [eg.randn([5, 1, 3]), shift], { batchDims: [1, null] }),
  );
  for (const batch of [1, 6]) {
    const x = eg.randn([5, batch, 3]);
    write(join(folder, `model.${batch}.npz`), await saveCase([x, shift], forward(x, shift)));
  }
  expect((await runOnnx(folder)).model?.failure).toBe('');
});

test('encoders and recurrent layers take any length', async () => {
  const folder = scratch();
  const tagger = new Tagger().eval();
  const cases: Record<string, (tokens: eg.Tensor, mask: eg.Tensor) => eg.Tensor> = {
    tagger: (tokens, mask) => tagger.forward(tokens.mul(mask)),
  };
  for (const name of ['bert', 'distilbert', 'modernbert', 'mpnet']) {
    const lines = readFileSync(fromRoot(`tests/fixtures/hub/architectures/${name}.jsonl`), 'utf8')
      .trim()
      .split('\n');
    for (const record of lines.map((line) => JSON.parse(line))) {
      const model = await eg.pretrained.load((await architectureFolder(eg, record)).folder);
      const method = model.labels().length > 0 ? 'forward' : 'embed';
      cases[record.name] = (tokens, attentionMask) => model[method](tokens, { attentionMask });
    }
  }
  const inputs = (batch: number, length: number): [eg.Tensor, eg.Tensor] => [
    eg.randint(20, [batch, length]),
    eg
      .arange(length)
      .le(eg.randint(length, [batch, 1]))
      .to('int32'),
  ];
  for (const [name, forward] of Object.entries(cases)) {
    write(join(folder, `${name}.onnx`), await io.exportOnnx(forward, inputs(2, 6), { lengthDims: [1, 1] }));
    for (const given of [inputs(1, 1), inputs(3, 8), inputs(2, 35)]) {
      write(join(folder, `${name}.${given[0].size(1)}.npz`), await saveCase(given, [forward(...given)]));
    }
  }
  expect(Object.entries(await runOnnx(folder)).map(([name, { failure }]) => name + failure)).toEqual(
    Object.keys(cases).sort(),
  );
  const halved = (x: eg.Tensor) => x.narrow(1, 0, x.size(1) >> 1);
  await expect(io.exportOnnx(halved, eg.ones([2, 4]), { lengthDims: [1] })).rejects.toThrow(
    /narrow depends on the length/,
  );
});

test("a pipeline's file takes raw cells, or bytes of pixels", async () => {
  const folder = scratch();
  const rows = Array.from({ length: 40 }, (_, i) => `${i % 7 ? i * 10 : ''},${'abc'[i % 3]},${i * i}`);
  const table = await io.readTable(new Blob([['size,kind,price', ...rows].join('\n')]));
  const prices = await eg.tasks.tableJob(table, 'price', { steps: 5 });
  const pictures = await io.readImages(await io.openFolder(await writeColours(join(folder, 'pictures'), 4)));
  const colours = await eg.tasks.imageJob(pictures, { steps: 5 });
  for (const [name, job] of Object.entries({ prices, colours })) {
    await job.trainer().fit();
    write(join(folder, `${name}.onnx`), await job.pipeline().exportOnnx());
  }

  const values = (await prices.pipeline().predict(table)).slice(0, 3).map(({ value }) => value);
  const cells = eg.tensor([
    [Number.NaN, 0],
    [10, 1],
    [20, 2],
  ]);
  write(join(folder, 'prices.0.npz'), await saveCase([cells], [eg.tensor(values)]));
  const network = colours.pipeline().model() as eg.models.CNN;
  const logits = network.forward(eg.data.normalize(pictures.images, 0.5, 0.25));
  write(join(folder, 'colours.0.npz'), await saveCase([pictures.images], [logits]));
  expect(Object.values(await runOnnx(folder)).map(({ failure }) => failure)).toEqual(['', '']);
});

/** NumPy has no bfloat16, so such inputs and outputs cross to ONNX Runtime as float32. */
function withoutBfloat16({ inputs, forward }: ReturnType<typeof asFunction>) {
  const widened = (x: eg.Tensor) => (x?.dtype === 'bfloat16' ? x.float() : x);
  const narrowed = (x: eg.Tensor, i: number) => (inputs[i]?.dtype === 'bfloat16' ? x.to('bfloat16') : x);
  return {
    inputs: inputs.map(widened),
    forward: (...given: eg.Tensor[]) => {
      const results = forward(...given.map(narrowed));
      return Array.isArray(results) ? results.map(widened) : results;
    },
  };
}

test('each row of the op table runs in ONNX Runtime, or is refused with a reason', async () => {
  const folder = scratch();
  const tables = readdirSync(fromRoot('tests/fixtures/ops')).filter((name) => name.endsWith('.jsonl'));
  const lines = tables.flatMap((name) =>
    readFileSync(fromRoot(`tests/fixtures/ops/${name}`), 'utf8')
      .trim()
      .split('\n'),
  );
  // ONNX leaves NaN, the infinities and the rounding of large numbers to each runtime.
  const isOrdinary = ({ values = [], high = 0 }) => [...values, high].every((value) => Math.abs(Number(value)) < 1000);
  const rows = lines
    .map((line) => JSON.parse(line))
    .filter((row) => !row.throws && row.inputs.length > 0 && row.inputs.every(isOrdinary));
  for (const [i, row] of rows.entries()) {
    const run = <T>(use: (made: ReturnType<typeof asFunction>) => T) =>
      eg.scope(() => use(withoutBfloat16(asFunction(eg, row))));
    const model = await run(({ inputs, forward }) =>
      io.exportOnnx(forward, inputs, { batchDims: inputs.map(() => null) }),
    ).catch(
      ({ message }) =>
        void expect(message, row.name).toMatch(/random numbers|running statistics|reads values|a promise|^grad: /),
    );
    if (!model) continue;
    write(join(folder, `${i}.onnx`), model);
    write(join(folder, `${i}.0.npz`), await run(({ inputs, forward }) => saveCase(inputs, forward(...inputs))));
  }
  const results = Object.entries(await runOnnx(folder, 1e-3));
  expect(results.flatMap(([i, { failure }]) => (failure ? `${rows[Number(i)].name}: ${failure}` : []))).toEqual([]);
  expect(results.length).toBeGreaterThan(0.95 * rows.length);
});
