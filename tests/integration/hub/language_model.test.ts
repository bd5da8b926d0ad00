// Fine-tunes a real language model beside PEFT, and has transformers, PEFT and llama.cpp run the result.
import { mkdirSync, mkdtempSync, readFileSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { afterAll, beforeAll, expect, test } from 'vitest';
import { chromium } from '../../../bindings/js/test/support/hosts.js';
import { serveHub } from '../../../bindings/js/test/support/mock_hub.js';
import { everygrad, output, write } from '../../../bindings/js/test/support/scratch.js';
import * as eg from '../../../dist/node.js';
import { fromRoot } from '../../../examples/web/server.mjs';
import { llamaCpp, perplexity, transformers } from './peers.js';

const MODEL = 'HuggingFaceTB/SmolLM2-135M-Instruct';
const TEXT = fromRoot('docs/architecture.md');
/** Each reply is a line of the project's own prose. */
const CHATS = readFileSync(TEXT, 'utf8')
  .split('\n')
  .filter((line) => /^[A-Za-z].{60}/.test(line))
  .map((line, i) => [
    { role: 'user', content: `Tell me fact ${i + 1} about everygrad.` },
    { role: 'assistant', content: line },
  ]);

const folder = mkdtempSync(join(tmpdir(), 'everygrad-'));
const inFolder = (name: string) => join(folder, name);
let theirs: number[];
let native: number[];

beforeAll(async () => {
  await eg.init({ device: 'cpu' });
  write(inFolder('chats.json'), JSON.stringify(CHATS));
  theirs = await transformers('language_model.py', 'train', MODEL, folder);
  mkdirSync(inFolder('tuned'));
  native = (await output(fromRoot('build/native/bin/everygrad-fine-tune'), [MODEL, folder]))
    .trim()
    .split('\n')
    .map(Number);
}, 900_000);
afterAll(() => rmSync(folder, { recursive: true }));

function expectTheLossesOfPeft(host: string, losses: number[]): void {
  expect(losses).toHaveLength(20);
  const worst = Math.max(...losses.map((loss, step) => Math.abs(loss / Number(theirs[step]) - 1)));
  console.log(
    `${host}: the loss goes from ${losses[0]} to ${losses.at(-1)}, and is at most ${100 * worst}% from PEFT's`,
  );
  expect(worst).toBeLessThan(0.01);
}

test('natively, the first 20 losses are within 1% of those of PEFT', () => expectTheLossesOfPeft('natively', native));

test('in Chromium they are too', async () => {
  // The page reads Node's download, and so needs no network of its own.
  const real = await eg.io.openHub(MODEL);
  const hub = await serveHub();
  for (const file of ['config.json', 'model.safetensors']) hub.commit(MODEL, { [file]: (await real.read(file)) ?? '' });
  for (const file of ['first/adapter_config.json', 'first/adapter_model.safetensors', 'batches.safetensors']) {
    hub.commit('test/run', { [file.replace('first/', '')]: readFileSync(inFolder(file)) });
  }
  await using host = await chromium();
  const losses = await host.run(
    async (eg, _, [name, endpoint]) => {
      await eg.init({ device: 'cpu' });
      const model = await eg.pretrained.load(await eg.io.openHub(name, { endpoint }));
      const run = await eg.io.openHub('test/run', { endpoint });
      const { options, stateDict } = await eg.io.loadAdapter(run);
      const lora = new eg.nn.LoRA(model, options);
      lora.loadAdapterStateDict(stateDict);
      lora.train();
      const { tensors } = await eg.io.load((await run.read('batches.safetensors')) as Uint8Array);
      const optimizer = new eg.optim.AdamW(lora.parameters(), { lr: 1e-3 });
      const losses = [];
      for (let step = 0; step < 20; step++) {
        const reading = eg.scope(() => {
          const batch = (key: string) => (tensors[key] as eg.Tensor).select(0, step);
          optimizer.zeroGrad();
          const loss = model.loss(batch('tokens'), batch('labels'), { attentionMask: batch('mask') });
          loss.backward();
          optimizer.step();
          return loss;
        });
        losses.push(await reading.item());
      }
      return losses;
    },
    [MODEL, hub.url] as const,
  );
  expectTheLossesOfPeft('in Chromium', losses);
});

test("transformers runs the merged model, PEFT the adapter, and llama.cpp the F16 file, with everygrad's greedy text", async () => {
  const question = CHATS[0]?.slice(0, 1) ?? [];
  const flags = ['--message', `${question[0]?.content}`, '--temperature', '0', '--max-new-tokens', '24', '--json'];
  const ours = JSON.parse(await everygrad('generate', inFolder('merged'), ...flags)).content;
  const { reply, fromBase, fromAdapted } = await transformers('language_model.py', 'use', MODEL, folder);
  expect(reply).toBe(ours);
  expect(fromAdapted).toBeLessThan(1e-3);
  expect(fromBase).toBeGreaterThan(1);

  const tokenizer = await eg.pretrained.tokenizer(await eg.io.openFolder(inFolder('merged')));
  const prompt = tokenizer.applyChatTemplate(question, { addGenerationPrompt: true });
  const { stdout } = await llamaCpp(
    'completion',
    '-m',
    inFolder('F16.gguf'),
    '-p',
    prompt,
    '-n',
    '24',
    '--temp',
    '0',
    '-no-cnv',
    '--no-display-prompt',
  );
  expect(stdout.replace('[end of text]', '').trim()).toBe(ours.trim());
});

test.for(['Q8_0', 'Q4_0'])("%s is within 3% of the perplexity of llama.cpp's own", async (type) => {
  await llamaCpp('quantize', inFolder('F16.gguf'), inFolder('own.gguf'), type);
  const [ours, own] = [
    await perplexity(inFolder(`${type}.gguf`), TEXT, 256, 6),
    await perplexity(inFolder('own.gguf'), TEXT, 256, 6),
  ];
  console.log(`${type}: a perplexity of ${ours}, and ${own} with llama.cpp's own quantization`);
  expect(Math.abs(ours / own - 1)).toBeLessThan(0.03);
});
