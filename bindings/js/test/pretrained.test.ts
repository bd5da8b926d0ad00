// Pretrained models and tokenizers in each host. The native tests check every configuration, and damaged files.
import { readdirSync, readFileSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { fromRoot } from '../../../examples/web/server.mjs';
import { chromium, HOSTS, NODES, useHost } from './support/hosts.js';
import { serveHub } from './support/mock_hub.js';

const recordsOf = (file: string) =>
  readFileSync(fromRoot(`tests/fixtures/hub/${file}.jsonl`), 'utf8')
    .trim()
    .split('\n')
    .map((line) => JSON.parse(line));

const NAMES = readdirSync(fromRoot('src/pretrained/architectures')).flatMap(
  (file) => /(.*)\.cpp$/.exec(file)?.[1] ?? [],
);
const FIRST = Object.fromEntries(NAMES.map((name) => [name, recordsOf(`architectures/${name}`)[0]]));

describe.each([
  ...NODES.map((host) => ({ ...host, device: 'cpu' as const, names: NAMES })),
  { name: 'WebGPU', open: () => chromium(), device: 'webgpu', names: ['llama'] },
  { name: 'WebGL2', open: () => chromium(), device: 'webgl', names: NAMES },
] as const)('on $name', ({ open, device, names }) => {
  const run = useHost(open, device);

  test.for(names)("%s gives transformers' output", async (name) => {
    await expect(
      run((eg, inside, record) => inside.checkArchitecture(eg, record), FIRST[name]),
    ).resolves.toBeUndefined();
  });

  test('a decoder generates the tokens of transformers, trains on 4 bits, and saves', async () => {
    const { tokens, losses, files } = await run(async (eg, inside, record) => {
      const { folder, inputs } = await inside.architectureFolder(eg, record);
      const model = await eg.pretrained.load(folder);
      const text = await model.generate(inputs.input.narrow(0, 0, 1), {
        maxNewTokens: 6,
        repetitionPenalty: 1.5,
        eosTokenIds: [],
      });

      const small = await eg.pretrained.load(folder, { dtype: 'float16', bits: 4 });
      const optimizer = new eg.optim.Adam(new eg.nn.LoRA(small, { targetModules: ['v_proj'] }).parameters(), {
        lr: 0.01,
      });
      small.gradientCheckpointingEnable();
      const losses = [];
      for (let step = 0; step < 3; step++) {
        optimizer.zeroGrad();
        const loss = small.loss(inputs.input, inputs.input);
        loss.backward();
        optimizer.step();
        losses.push(await loss.item());
      }
      const saved = new Map<string, Blob>();
      await eg.pretrained.save(small, await eg.io.createFolder(saved));
      const again = await eg.pretrained.load(await eg.io.openFolder(saved));
      losses.push(await again.loss(inputs.input, inputs.input).item());
      return { tokens: [...(await text.data())].slice(-6), losses, files: [...saved.keys()] };
    }, FIRST.llama);
    expect(tokens).toEqual(FIRST.llama.generated[0].slice(0, 6));
    expect(losses).toEqual([...losses].sort((a, b) => b - a));
    expect(files).toEqual(['config.json', 'model.safetensors']);
  });
});

describe.each(HOSTS)('in $name', ({ open }) => {
  const run = useHost(open);

  test('each kind of tokenizer gives the ids of transformers', async () => {
    const records = recordsOf('tokenizers_of_each_kind');
    const results = await run(async (eg, _, records) => {
      const results = [];
      for (const { files, texts } of records) {
        const blobs = new Map(Object.entries(files).map(([name, json]) => [name, new Blob([JSON.stringify(json)])]));
        const tokenizer = await eg.pretrained.tokenizer(await eg.io.openFolder(blobs));
        const ids: number[][] = texts.map((text: string) => tokenizer.encode(text));
        const pairs = tokenizer.encodeBatch(texts.slice(2, 5), {
          textPair: texts.slice(3, 6),
          truncation: true,
          maxLength: 21,
        });
        results.push({ ids, decoded: ids.map((own) => tokenizer.decode(own)), pairs: await pairs.inputIds.tolist() });
      }
      return results;
    }, records);
    expect(results).toEqual(records.map(({ ids, decoded, pairs }) => ({ ids, decoded, pairs: pairs.input_ids })));
  });

  test('chat templates render as in transformers', async () => {
    const [data, ...cases] = recordsOf('chat_templates');
    const texts = await run(
      async (eg, _, [{ messages, variables }, cases]) => {
        const tokenizer = await eg.io.characterTokenizer('a');
        const chat = messages.map((message: string) => JSON.parse(message));
        const options = { addGenerationPrompt: true, variables: JSON.parse(variables) };
        return cases.map(({ template }) => tokenizer.applyChatTemplate(chat, { ...options, chatTemplate: template }));
      },
      [data, cases] as const,
    );
    expect(texts).toEqual(cases.map(({ text }) => text));
  });
});

test("a page fetches only its own model's code, shows progress, and can cancel", async () => {
  await using host = await chromium();
  const fetched: string[] = [];
  host.page.on('request', (request) => fetched.push(request.url()));
  const weights = await host.run(async (eg, inside, record) => {
    await eg.init({ device: 'cpu' });
    const { folder } = await inside.architectureFolder(eg, record);
    return [...((await folder.read('model.safetensors')) ?? [])];
  }, FIRST.mpnet);
  const hub = await serveHub();
  hub.commit('test/model', {
    'config.json': JSON.stringify(FIRST.mpnet.config),
    'model.safetensors': Uint8Array.from(weights),
  });

  const { cancelled, loaded } = await host.run(async (eg, { failure }, endpoint) => {
    const controller = new AbortController();
    const cancel = (file: string) => file === 'model.safetensors' && controller.abort(new Error('no longer wanted'));
    const first = await eg.io.openHub('test/model', { endpoint, signal: controller.signal, onProgress: cancel });
    const cancelled = await failure(() => eg.pretrained.load(first));
    let loaded = 0;
    const onProgress = (file: string, bytes: number) => {
      if (file === 'model.safetensors') loaded = bytes;
    };
    await eg.pretrained.load(await eg.io.openHub('test/model', { endpoint, onProgress }));
    return { cancelled, loaded };
  }, hub.url);
  expect(cancelled).toMatch(/no longer wanted/);
  expect(loaded).toBe(weights.length);
  const parts = fetched.filter((url) => url.endsWith('.wasm'));
  expect(NAMES.filter((name) => parts.some((url) => new RegExp(`\\b${name}\\b`).test(url)))).toEqual(['mpnet']);
});
