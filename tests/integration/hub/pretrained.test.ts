// The real pretrained models, against PyTorch and PEFT. These download, so they are a suite of their own.
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { beforeAll, expect, test } from 'vitest';
import { chromium } from '../../../bindings/js/test/support/hosts.js';
import { serveHub } from '../../../bindings/js/test/support/mock_hub.js';
import { everygrad, python, scratch, write } from '../../../bindings/js/test/support/scratch.js';
import * as eg from '../../../dist/node.js';
import { fromRoot } from '../../../examples/web/server.mjs';

const [GPT2, RESNET] = ['distilbert/distilgpt2', 'timm/resnet18.a1_in1k'];
/** The text that LoRA learns. */
const TEXT = process.env.EVERYGRAD_TEST_TEXT ?? fromRoot('docs/architecture.md');
const TEXTS = [
  readFileSync(TEXT, 'utf8'),
  readFileSync(fromRoot('src/tokenizers/tokenizer.cpp'), 'utf8'),
  "It's  THEY'RE\t\tcafé\u00a0x²½ ١٢٣ 日本語 Ελλάδα 👩‍👩‍👧 e\u0301 \n\n  end<|endoftext|> 12345.6 \r\n   ",
];

beforeAll(() => eg.init({ device: 'cpu' }));

const load = async (path: string) => (await eg.io.load(readFileSync(path))).tensors;
const gap = (ours: eg.Tensor, theirs: eg.Tensor) => ours.sub(theirs).abs().max().item();

test('outputs match PyTorch to 1e-3, and tokens exactly', async () => {
  const folder = scratch();
  await python(
    'tests/integration/hub/reference.py',
    'models',
    join(folder, 'out'),
    write(join(folder, 'texts'), JSON.stringify(TEXTS)),
  );
  const theirs = await load(join(folder, 'out'));
  const { tokens, logits, greedy, images, classes } = theirs as unknown as Record<
    'tokens' | 'logits' | 'greedy' | 'images' | 'classes',
    eg.Tensor
  >;
  const hub = await eg.io.openHub(GPT2);
  using gpt = await eg.pretrained.gpt2(hub);
  using resnet = await eg.pretrained.resnet18(await eg.io.openHub(RESNET));
  const gaps = await eg.scope(() =>
    Promise.all([gap(gpt.forward(tokens), logits), gap(resnet.forward(images), classes)]),
  );
  console.log('the largest errors:', gaps);
  expect(Math.max(...gaps)).toBeLessThan(1e-3);
  expect(await (await gpt.generate(tokens.narrow(0, 0, 1), 20, { temperature: 0 })).tolist()).toEqual(
    await greedy.tolist(),
  );

  const older = { ...hub, read: async (path: string) => (path === 'tokenizer.json' ? null : hub.read(path)) };
  for (const tokenizer of [await eg.pretrained.tokenizer(hub), await eg.pretrained.tokenizer(older)]) {
    for (const [i, text] of TEXTS.entries()) {
      const ours = tokenizer.encode(text);
      expect(ours).toEqual(await (theirs[`text${i}`] as unknown as eg.Tensor).tolist());
      expect(tokenizer.decode(ours)).toBe(text);
    }
  }
});

test('LoRA lowers the validation loss natively, and PEFT, a merged model and a loaded adapter all agree', async () => {
  const folder = scratch();
  const [adapter, out] = [join(folder, 'adapter'), join(folder, 'model.safetensors')];
  const lines = await everygrad(
    'train',
    '--text',
    TEXT,
    '--from',
    GPT2,
    '--steps',
    '30',
    '--json',
    '--out',
    out,
    '--save-lora',
    adapter,
  );
  const losses = lines
    .trim()
    .split('\n')
    .flatMap((line) => JSON.parse(line).metrics?.val_loss ?? []);
  console.log('validation loss, natively:', losses[0], 'to', losses.at(-1));
  expect(losses.at(-1)).toBeLessThan(losses[0] - 0.05);

  await python('tests/integration/hub/reference.py', 'adapter', adapter, join(folder, 'peft'));
  const { tokens, logits } = (await load(join(folder, 'peft'))) as unknown as Record<'tokens' | 'logits', eg.Tensor>;
  using merged = (await eg.tasks.loadPipeline(readFileSync(out))).model() as eg.models.GPT;
  expect(await eg.scope(() => gap(merged.forward(tokens), logits))).toBeLessThan(1e-3);
  using gpt = await eg.pretrained.gpt2(await eg.io.openHub(GPT2));
  expect(await eg.scope(() => gap(gpt.forward(tokens), logits))).toBeGreaterThan(0.1);
  const { options, stateDict } = await eg.io.loadAdapter(await eg.io.openFolder(join(adapter, 'again')));
  new eg.nn.LoRA(gpt, options).loadAdapterStateDict(stateDict);
  expect(await eg.scope(() => gap(gpt.forward(tokens), logits))).toBeLessThan(1e-3);
});

test("LoRA lowers it in Chromium too, within wasm's 4 GiB", async () => {
  // The page reads Node's download, and so needs no network of its own.
  const real = await eg.io.openHub(GPT2);
  const hub = await serveHub();
  for (const file of ['config.json', 'generation_config.json', 'tokenizer.json', 'model.safetensors']) {
    hub.commit(GPT2, { [file]: (await real.read(file)) ?? '' });
  }
  await using host = await chromium();
  const { before, after, seconds, mib } = await host.run(
    async (eg, _, [name, endpoint, text]) => {
      const memories: WebAssembly.Memory[] = [];
      WebAssembly.Memory = new Proxy(WebAssembly.Memory, {
        construct: (Memory, [limits]) => memories[memories.push(new Memory(limits)) - 1] as object,
      });
      await eg.init({ device: 'cpu' });
      const base = await eg.tasks.fromPretrained(await eg.io.openHub(name, { endpoint }));
      const job = await eg.tasks.textJob(text, { base, steps: 30, storage: await eg.io.openStorage('lora') });
      const start = performance.now();
      const { history } = await job.trainer().fit();
      const mib = Number(memories[0]?.buffer.byteLength) / 2 ** 20;
      return {
        before: history[0]?.val_loss,
        after: history.at(-1)?.val_loss,
        seconds: (performance.now() - start) / 1000,
        mib,
      };
    },
    [GPT2, hub.url, TEXTS[0] ?? ''] as const,
  );
  console.log(`validation loss, in Chromium: ${before} to ${after}, in ${seconds} s and ${mib} MiB`);
  expect(after).toBeLessThan(Number(before) - 0.05);
  expect(mib).toBeLessThan(4096);
});
