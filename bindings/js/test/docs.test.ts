// Runs the docs' TypeScript samples, tutorial and command lines. Each test supplies the variables that its sample assumes.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { createInterface } from 'node:readline';
import { transformSync } from 'esbuild';
import type { Download } from 'playwright-core';
import { beforeAll, beforeEach, expect, onTestFinished, test, vi } from 'vitest';
import * as eg from '../../../dist/node.js';
import { fromRoot, ISOLATION, serve } from '../../../examples/web/server.mjs';
import { freePort, untilAnswered } from '../../../tests/integration/install/support.js';
import { architectureFolder } from './support/fixtures.mjs';
import { chromium } from './support/hosts.js';
import { withHub } from './support/hub.js';
import { hubEnvironment, serveHub } from './support/mock_hub.js';
import { samplesOf } from './support/samples.js';
import { output, scratch, write, writeColours, writeSquares } from './support/scratch.js';

const SAMPLES = samplesOf('ts');
const [GPT2, RESNET18] = ['distilbert/distilgpt2', 'timm/resnet18.a1_in1k'];
const BOOK = 'Once upon a time, a fox jumped over a dog. '.repeat(60);
const HOUSES = `rooms,town,price\n${Array.from({ length: 50 }, (_, i) => `${i},${'ab'[i % 2]},${10 * i}\n`).join('')}`;
const { nn, optim } = eg;

const tested = new Set<string>();
let printed: unknown[][];

/** Returns the source of an async function that takes the `given` variables, runs a sample and returns the `wanted` ones. */
function compile(name: string, given: string[], wanted: string[]): string {
  const { code } = transformSync(SAMPLES.get(name)?.replace(/^import .*/, '') ?? '', {
    loader: 'ts',
    target: 'es2022',
  });
  return `async function ({ ${given} }) { { ${code.replace(/\} catch \(_\)/, `return { ${wanted} }; $&`)}; return { ${wanted} }; } }`;
}

// biome-ignore lint/suspicious/noExplicitAny: a sample's variables are known only when it runs.
type Variables = Record<string, any>;
/** Runs the sample. It may use the namespaces by their short names, and `given.self` as `this`. */
type Run = (given?: Variables, ...wanted: string[]) => Promise<Variables>;

function sample(name: string, body: (run: Run, name: string) => Promise<void>): void {
  tested.add(name);
  const run: Run = (given = {}, ...wanted) => {
    const { F, data, io, tasks } = eg;
    const all = {
      eg,
      nn,
      F,
      optim,
      data,
      io,
      tasks,
      console: { log: (...all: unknown[]) => printed.push(all) },
      ...given,
    };
    return new Function(`return ${compile(name, Object.keys(all), wanted)}`)().call(given.self, all);
  };
  test(name, () => body(run, name));
}

beforeAll(() => void vi.stubEnv('VK_ICD_FILENAMES', ''));
beforeEach(async () => {
  printed = [];
  process.chdir(scratch());
  onTestFinished(() => process.chdir(fromRoot('')));
  await eg.init({ device: 'cpu' });
});

async function useHub() {
  const found = await withHub(GPT2, RESNET18, BOOK);
  for (const [name, value] of Object.entries(found.env)) vi.stubEnv(name, value);
  return found;
}

function smallTrainer() {
  const model = new nn.Linear(2, 1);
  const loader = new eg.data.DataLoader([eg.ones([4, 2])]);
  return new eg.train.Trainer(model, new optim.SGD(model.parameters()), loader, ([x]) => model.forward(x).mean());
}

for (const name of ['README 1', 'javascript 1']) {
  sample(name, async (run) => {
    await run();
    expect(printed.at(-1)?.[0]).toBeLessThan(1);
    // These two are whole programs, so their types can be checked too.
    write('main.mts', SAMPLES.get(name)?.replace('everygrad', fromRoot('dist/index.js')) ?? '');
    const flags = '--noEmit --strict --skipLibCheck --target es2022 --module nodenext main.mts'.split(' ');
    expect(await output(fromRoot('node_modules/.bin/tsc'), flags)).toBe('');
  });
}

sample('data 1', async (run) => {
  await writeColours('photos', 10);
  await run();
  expect(printed).toEqual([[[18, 3, 32, 32], [18]]]);
});

sample('data 2', async (run) => {
  const tokenizer = await eg.io.characterTokenizer('ab');
  const { loader } = await run({ tokenizer, lines: () => ['ab', 'abba'] }, 'loader');
  for await (const [tokens] of loader) printed.push(tokens.shape);
  expect(printed).toEqual([[2, 16]]);
});

sample('data 3', async (run) => {
  await run({ bytes: new Blob(['town,price\nAyr,"1,200.50"']) });
  expect(printed).toEqual([[['town', 'price'], 1, [1200.5], ['Ayr']]]);
});

sample('devices 1', async (_, name) => {
  await using host = await chromium();
  const kinds = await host.page.evaluate(`import('/dist/index.js').then(async (eg) => {
    const Net = class extends eg.nn.Linear { constructor() { super(1, 1); } };
    const { cpu, model } = await (${compile(name, ['eg', 'Net'], ['cpu', 'model'])})({ eg, Net });
    return [cpu.kind, model.weight.device.kind];
  })`);
  expect(kinds).toEqual(['cpu', 'webgpu']);
});

sample('devices 2', async (_, name) => {
  await using host = await chromium();
  const drawn = await host.page.evaluate(`import('/dist/index.js').then(async (eg) => {
    const gpuDevice = await (await navigator.gpu.requestAdapter()).requestDevice();
    const gpuBuffer = gpuDevice.createBuffer({ size: 96, usage: GPUBufferUsage.STORAGE | GPUBufferUsage.COPY_SRC });
    const pass = gpuDevice.createRenderBundleEncoder({ colorFormats: ['rgba8unorm'] });
    const model = { forward: (x) => x.add(1) };
    gpuDevice.pushErrorScope('validation');
    const given = { eg, gpuDevice, gpuBuffer, pass, model, height: 2, width: 3 };
    const { shared } = await (${compile(name, ['eg', 'gpuDevice', 'gpuBuffer', 'pass', 'model', 'height', 'width'], ['shared'])})(given);
    pass.finish();
    return [shared.bytes, (await gpuDevice.popErrorScope())?.message];
  })`);
  expect(drawn).toEqual([96, undefined]);
});

sample('devices 3', async (_, name) => {
  const [, wgsl] =
    samplesOf('cpp')
      .get('devices 3')
      ?.match(/R"\(([\s\S]*)\)"/) ?? [];
  await using host = await chromium();
  const values = await host.page.evaluate(`import('/dist/index.js').then(async (eg) => {
    await eg.init({ device: 'webgpu' });
    const x = eg.tensor([2, 4], { requiresGrad: true });
    const { y } = await (${compile(name, ['eg', 'x', 'wgsl'], ['y'])})({ eg, x, wgsl: ${JSON.stringify(wgsl)} });
    y.sum().backward();
    return eg.cat([y, x.grad]).tolist();
  })`);
  expect(values).toEqual([5, 10, 2.5, 2.5]);
});

sample('distributed 1', async (run) => {
  const program = fromRoot('build/native/bin/sample-network');
  const startServer = async () => {
    const port = await freePort();
    const accuracy = output(program, ['serve', `${port}`]);
    await untilAnswered(`http://127.0.0.1:${port}/`);
    return { link: `http://127.0.0.1:${port}/`, accuracy };
  };
  const { link, accuracy } = await startServer();
  const Net = class extends nn.Linear {
    constructor() {
      super(4, 4);
    }
  };
  const { summary } = await run({ link, Net, images: eg.ones([1, 4]), labels: eg.arange(1) }, 'summary');
  expect(summary).toMatchObject({ status: 'finished', updates: 80 });
  expect(Number(await accuracy)).toBeGreaterThan(0.9);

  const again = await startServer();
  expect(await output(program, ['work', again.link])).toBe(await again.accuracy);
});

sample('formats 1', async (run) => {
  const { tensors, metadata } = await run({ model: new nn.Linear(2, 1) }, 'tensors', 'metadata');
  expect([Object.keys(tensors).sort(), metadata]).toEqual([['bias', 'weight'], { note: 'first try' }]);
});

sample('onnx 1', async (run) => {
  const bytes = readFileSync(fromRoot('tests/fixtures/onnx_files/layers.onnx'));
  const { model } = await run({ bytes, images: eg.randn([2, 3, 8, 8]), labels: eg.arange(2) }, 'model');
  expect(model.fc.weight.grad.shape).toEqual([5, 4]);
});

sample('onnx 2', async (run) => {
  const { bytes } = await run({ model: new nn.Linear(20, 1) }, 'bytes');
  expect(Buffer.from(bytes).toString('latin1')).toMatch(/Gemm|MatMul/);
});

sample('modules 1', async (run) => {
  const { Tagger } = await run({}, 'Tagger');
  expect(new Tagger().forward(eg.randint(1000, [2, 5])).shape).toEqual([2, 5, 64]);
});

sample('modules 2', async (run) => {
  const { features } = await run({ images: eg.randn([2, 3, 32, 32]) }, 'features');
  expect(features.map(String)).toEqual(['Tensor([2, 512, 1, 1], float32)']);
});

sample('modules 3', async (run) => {
  const { weight, bias } = new nn.Linear(2, 1);
  const { schedule } = await run({ matrices: [weight], biases: [bias] }, 'schedule');
  expect(schedule.getLastLr()).toEqual([0.1, 1e-3]);
});

sample('modules 4', async (run) => {
  const weight = eg.ones([2], { requiresGrad: true });
  const adam = new optim.Adam([weight]);
  weight.sum().backward();
  adam.step();
  const { file } = await run({ adam }, 'file');
  expect([Object.keys(file.tensors), adam.stateDict().numbers['state.0.step']]).toEqual([
    ['state.0.exp_avg', 'state.0.exp_avg_sq'],
    1,
  ]);
  await expect(eg.io.saveSafetensors({ adam: file.tensors } as never)).rejects.toThrow(/tensors must be/);
});

sample('precision 1', async (run) => {
  const [model, x] = [new nn.Linear(8, 8), eg.randn([64, 8])];
  const given = { model, x, y: x.argmax(1), adam: new optim.Adam(model.parameters(), { lr: 0.1 }) };
  await run(given);
  expect(await eg.F.crossEntropy(model.forward(x), given.y).item()).toBeLessThan(0.5);
});

sample('precision 2', async (run) => {
  const model = new nn.Linear(64, 64);
  const { adam } = await run({ model }, 'adam');
  expect([model.weight.dtype, nn.quantizedBits(model.weight)]).toEqual(['float16', 4]);
  expect(adam.paramGroups[0].params).toHaveLength(2);
});

sample('profiling 1', async (run) => {
  const step = () =>
    eg.scope(() =>
      eg
        .randn([8, 8])
        .matmul(eg.randn([8, 8]))
        .data(),
    );
  const { json } = await run({ step }, 'json');
  expect([printed[0]?.[0], json]).toEqual([expect.stringMatching('matmul'), expect.stringMatching('matmul')]);
});

sample('tasks 1', async (run) => {
  const { value } = await run({ csv: new Blob([HOUSES]), newRows: new Blob(['rooms,town\n25,b']) }, 'value');
  expect(Math.abs(value - 250)).toBeLessThan(50);
});

/** Serves a tiny model under a real one's name, and opens it. Its tokenizer knows the small letters. */
async function tinyModel(name: string, architecture: string) {
  const [line = ''] = readFileSync(fromRoot(`tests/fixtures/hub/architectures/${architecture}.jsonl`), 'utf8').split(
    '\n',
  );
  const record = JSON.parse(line);
  const { folder } = await architectureFolder(eg, record);
  const vocab = Object.fromEntries([...'?abcdefghijklmnopqrstuvwxyz :\n'].map((letter, id) => [letter, id]));
  const server = await serveHub();
  server.commit(name, {
    'config.json': JSON.stringify({ ...record.config, eos_token_id: null }),
    'model.safetensors': (await folder.read('model.safetensors')) ?? '',
    'tokenizer.json': JSON.stringify({
      model: { type: 'BPE', vocab, merges: [], unk_token: '?', byte_fallback: true },
    }),
    'tokenizer_config.json': JSON.stringify({
      pad_token: '?',
      model_max_length: 40,
      chat_template:
        "{% for m in messages %}{{ m.role }}: {{ m.content }}\n{% endfor %}{{ 'assistant: ' if add_generation_prompt }}",
    }),
  });
  for (const [variable, value] of Object.entries(hubEnvironment(server.url, scratch()))) vi.stubEnv(variable, value);
  const opened = await eg.io.openHub(name);
  return { folder: opened, tokenizer: await eg.pretrained.tokenizer(opened) };
}

const SMOL = 'HuggingFaceTB/SmolLM2-135M-Instruct';

sample('language-models 1', async (run) => {
  await tinyModel(SMOL, 'llama');
  const { reply } = await run({}, 'reply');
  expect(reply).not.toBe('');
  expect(printed.join('')).toBe(reply);
});

sample('language-models 2', async (run) => {
  const chat = ['user', 'assistant'].map((role) => ({ role, content: 'tea' }));
  const { lora } = await run({ ...(await tinyModel(SMOL, 'llama')), chats: [chat, chat] }, 'lora');
  expect(
    await lora.adapterStateDict()['model.layers.0.self_attn.v_proj.lora_B.weight'].abs().max().item(),
  ).toBeGreaterThan(0);
});

sample('language-models 3', async (run) => {
  const { folder, tokenizer } = await tinyModel(SMOL, 'llama');
  const model = await eg.pretrained.load(folder);
  const { adapter } = await run({ model, tokenizer, lora: new nn.LoRA(model) }, 'adapter');
  expect(Object.keys(adapter)).toContain('adapter_config.json');
  expect((await eg.io.openFolder('merged')).files).toEqual([
    'config.json',
    'model.safetensors',
    'tokenizer.json',
    'tokenizer_config.json',
  ]);
  expect(readFileSync('gguf/model.gguf', 'latin1')).toMatch(/^GGUF/);
});

sample('tokenizers 1', async (run) => {
  const { attentionMask } = await run({ folder: (await tinyModel(SMOL, 'llama')).folder }, 'attentionMask');
  expect(await attentionMask.sum(1).tolist()).toEqual([13, 24]);
});

sample('tokenizers 2', async (run) => {
  const { text, assistantMask } = await run(await tinyModel(SMOL, 'llama'), 'text', 'assistantMask');
  expect([text, assistantMask.filter(Boolean).length]).toEqual(['user: Hello\nassistant: ', 12]);
});

sample('pretrained 1', async (run) => {
  await tinyModel('distilbert/distilbert-base-uncased', 'distilbert');
  const { model } = await run({}, 'model');
  expect(await model.stateDict()['classifier.bias'].abs().tolist()).toEqual([
    expect.closeTo(5e-5, 6),
    expect.closeTo(5e-5, 6),
  ]);
});

sample('pretrained 2', async (run) => {
  await useHub();
  await writeColours('photos', 10);
  const { job } = await run({}, 'job');
  expect([job.trainer().summary().status, job.pipeline().classes()]).toEqual(['finished', ['blue', 'red']]);
});

sample('pretrained 3', async (run) => {
  await useHub();
  const { model } = await run({ folder: await eg.io.openHub(RESNET18) }, 'model');
  const trained = model.parameters().filter((parameter: eg.Tensor) => parameter.requiresGrad);
  expect(trained.map((parameter: eg.Tensor) => parameter.shape)).toEqual([[5, 512], [5]]);
});

sample('pretrained 4', async (run) => {
  const make = () => new eg.models.GPT(8, 5, 1, 1, 8);
  const saved = new nn.LoRA(make());
  eg.noGrad(() => saved.parameters().map((parameter) => parameter.requiresGrad && parameter.fill_(1)));
  for (const [name, bytes] of Object.entries(await eg.io.saveAdapter(saved))) write(join('adapter', name), bytes);
  const freshModel = make();
  const { files } = await run({ model: make(), freshModel }, 'files');
  expect(Object.keys(files)).toEqual(['adapter_config.json', 'adapter_model.safetensors']);
  expect(await freshModel.stateDict()['transformer.h.0.attn.c_attn.weight']?.mean().item()).toBeCloseTo(8, 1);
});

sample('pretrained 5', async (run) => {
  await useHub();
  expect((await run({}, 'config')).config.model_type).toBe('gpt2');
});

sample('tensors 1', async (run) => {
  await run();
  expect(printed).toEqual([[[2, 4, 6]]]);
});

sample('tensors 2', async (run) => {
  const x = eg.tensor([0, 1], { requiresGrad: true });
  (await run({ x }, 'y')).y.sum().backward();
  expect(await x.grad?.tolist()).toEqual([1, expect.closeTo(Math.E, 5)]);
});

sample('tensors 3', async (run) => {
  const start = eg.tensor([-1, 2], { requiresGrad: true });
  const { x } = await run({ x: start, self: { blocks: [new nn.LeakyReLU(0.5), new nn.LeakyReLU(0.5)] } }, 'x');
  x.sum().backward();
  expect(await start.grad?.tolist()).toEqual([0.25, 1]);
});

sample('training 1', async (run) => {
  await run();
  expect([printed[0]?.[0], existsSync('run/last.safetensors')]).toEqual(['finished', true]);
  expect(printed[0]?.[1]).toBeGreaterThan(0.5);
});

sample('training 2', async (run) => {
  await run({ trainer: smallTrainer(), process: { once() {} } });
  expect(printed.map(([step]) => step)).toEqual([1, 2, 3, 4]);

  const trainer = smallTrainer();
  await run({ trainer, process: { once: (_: string, interrupt: () => void) => interrupt() } });
  expect(trainer.summary().status).toBe('cancelled');
});

sample('training 3', async (_, name) => {
  await using host = await chromium();
  const offered = host.page.waitForEvent('download');
  const step =
    await host.page.evaluate(`Promise.all([import('/dist/index.js'), import('/inside.mjs')]).then(async ([eg, { experiment }]) => {
    await eg.init({ device: 'cpu' });
    const [earlier, { trainer }] = [experiment(eg, {}), experiment(eg, {})];
    await earlier.fitUntil();
    const fileInput = { files: [new File([await earlier.trainer.saveCheckpoint()], 'chosen')] };
    await (${compile(name, ['io', 'trainer', 'fileInput'], [])})({ io: eg.io, trainer, fileInput });
    return trainer.summary().step;
  })`);
  expect([step, (await offered).suggestedFilename()]).toEqual([7, 'run.safetensors']);
});

sample('training 4', async (run) => {
  const trainer = smallTrainer();
  await trainer.fit();
  const model = new nn.Linear(2, 1);
  const { tensors } = await run({ bytes: await trainer.saveCheckpoint(), model }, 'tensors');
  expect(await model.weight.equal(tensors['model.weight'])).toBe(true);
});

test('the tutorial trains a classifier in a page, and saves it', async () => {
  const blocks = (language: string) =>
    [...samplesOf(language)].filter(([name]) => name.startsWith('tutorial ')).map(([, code]) => code);
  write('index.html', blocks('html').join(''));
  write('main.js', blocks('js').join(''));
  // Extends the tutorial's own rows. Only the length tells the two classes apart.
  const rows = Array.from({ length: 200 }, (_, i) => {
    const [length, fruit] = i % 2 ? [17, 'banana'] : [7, 'apple'];
    return `${length + (i % 7) / 2},${110 + ((i * 37) % 60)},${fruit}\n`;
  });
  write('fruit.csv', [...blocks('csv'), ...rows].join(''));

  const server = await serve({ '/node_modules/everygrad/dist/': fromRoot('dist'), '/': process.cwd() }, ISOLATION);
  onTestFinished(server.close);
  await using host = await chromium();
  const { page } = host;
  await page.goto(server.url);
  const finished = new Promise<Download>((resolve, reject) => page.on('download', resolve).on('pageerror', reject));
  await page.setInputFiles('input', 'fruit.csv');
  const download = await finished;

  expect(await page.innerText('pre')).toMatch(/Epoch 20: accuracy 1.00\nPrediction for the first row: apple\n$/);
  const { tensors, metadata } = await eg.io.load(readFileSync(await download.path()));
  expect(metadata).toEqual({ classes: '["apple","banana"]' });
  expect(Object.keys(tensors).sort().join(' ')).toBe('hidden.bias hidden.weight mean output.bias output.weight std');
});

test('every sample of TypeScript has its test', () => {
  expect([...tested].sort()).toEqual([...SAMPLES.keys()].sort());
});

test('every line that runs the command works', async () => {
  const { env } = await useHub();
  writeSquares('share/datasets/fashion-mnist', 64, 16);
  await writeColours('pets', 5);
  write('book.txt', BOOK);
  for (const name of ['houses', 'new', 'test']) write(`${name}.csv`, HOUSES);
  write('houses.json', `${samplesOf('json').get('privacy 1')}`);
  const program = fromRoot('build/native/bin/everygrad');
  Object.assign(env, { XDG_DATA_DIRS: join(process.cwd(), 'share') });

  const lines = [...samplesOf('sh').values()].flatMap((code) => code.match(/(?<=^everygrad ).*?(?= +#|$)/gm) ?? []);
  expect(lines.length).toBeGreaterThan(10);
  for (const line of lines) {
    const args = (line.match(/"[^"]*"|\S+/g) ?? []).map((word) => word.replaceAll('"', ''));
    // A line that joins a run is tried with each that serves one, on loopback.
    if (args[0] === 'work') continue;
    if (args[0] !== 'serve') {
      await output(program, args[0] === 'train' ? [...args, '--steps', '2'] : args, env);
      continue;
    }
    const local = [
      ...args.map((word) => word.replace('0.0.0.0', '127.0.0.1')),
      '--port',
      '0',
      '--rounds',
      '2',
      '--json',
    ];
    const server = spawn(program, local, { env: { ...process.env, ...env }, stdio: ['ignore', 'pipe', 'ignore'] });
    onTestFinished(() => void server.kill());
    const ended = once(server, 'exit');
    const { link } = JSON.parse((await once(createInterface(server.stdout), 'line'))[0]);
    const own = [fromRoot('build/native/bin/sample-network'), program][Number(!args.includes('--no-model'))] ?? '';
    const sites = args.includes('federated') ? Array(2).fill(['--table', 'houses.csv']) : [[]];
    await Promise.all(sites.map((data) => output(own, ['work', link, ...data], env)));
    expect((await ended)[0], line).toBe(0);
  }
  expect(readFileSync('model.onnx').includes('everygrad-model') && existsSync('adapter/adapter_config.json')).toBe(
    true,
  );
});
