// Each example, run as its user would. The hub is a server of our own, which holds small models in the real ones' form.
import { existsSync, readdirSync, readFileSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { beforeAll, expect, onTestFinished, test } from 'vitest';
import * as eg from '../../../dist/node.js';
import { fromRoot, serve } from '../../../examples/web/server.mjs';
import { chromium } from './support/hosts.js';
import { output, scratch, write, writeColours, writeSquares } from './support/scratch.js';

const TEXT = 'the quick brown fox jumps over the lazy dog. '.repeat(60);

beforeAll(() => eg.init({ device: 'cpu' }));

/** A folder with a text, and a hub that serves "test/gpt2" and "test/resnet18". */
async function setUp() {
  const folder = scratch();
  const put = (model: string, file: string, content: string | Uint8Array) =>
    write(join(folder, 'hub/test', model, 'resolve/main', file), content);
  const tokenizer = await eg.io.characterTokenizer(TEXT);
  const sizes = { n_positions: 32, vocab_size: tokenizer.vocabSize(), n_layer: 1, n_head: 2, n_embd: 32 };
  const gpt = new eg.models.GPT(...(Object.values(sizes) as [number]));
  const theirs = gpt
    .namedParameters()
    .map(([key, value]) => [key.replace('transformer.', ''), key.includes('.c_') ? value.T : value]);
  put('gpt2', 'config.json', JSON.stringify({ model_type: 'gpt2', ...sizes }));
  put('gpt2', 'tokenizer.json', tokenizer.toJson());
  put(
    'gpt2',
    'model.safetensors',
    await eg.io.saveSafetensors({ ...Object.fromEntries(theirs), 'h.0.attn.bias': eg.ones([1]) }),
  );
  const seen = { input_size: [3, 32, 32], mean: [0.5, 0.5, 0.5], std: [0.2, 0.2, 0.2] };
  put('resnet18', 'config.json', JSON.stringify({ architecture: 'resnet18', num_classes: 5, pretrained_cfg: seen }));
  put(
    'resnet18',
    'model.safetensors',
    await eg.scope(() => eg.io.saveSafetensors(new eg.models.ResNet18(5).stateDict())),
  );

  const hub = await serve({ '/': join(folder, 'hub') }, { 'access-control-allow-origin': '*' });
  onTestFinished(hub.close);
  // With no Vulkan driver, a software GPU cannot be mistaken for a real one.
  const env = { HF_ENDPOINT: hub.url, XDG_CACHE_HOME: join(folder, 'cache'), VK_ICD_FILENAMES: '' };
  return {
    folder,
    hub: hub.url,
    text: write(join(folder, 'text.txt'), TEXT),
    example: (name: string, ...args: string[]) =>
      output(process.execPath, [fromRoot(`examples/${name}.mjs`), ...args], env),
    command: (...args: string[]) => output(fromRoot('build/native/bin/everygrad'), args, env),
  };
}

test('hello, from a script tag', async () => {
  await using host = await chromium({});
  await host.page.goto(new URL('/examples/hello.html', host.page.url()).href);
  await host.page.getByText('The gradient is 2,4,6, on CPU').waitFor();
});

test('regression, Fashion-MNIST and the language model', async () => {
  const { folder, text, example } = await setUp();
  expect(await example('regression')).toContain('slope 3.0, intercept -1.0');
  const images = writeSquares(join(folder, 'images'), 1000, 100);
  expect(await example('fashion_mnist', images, join(folder, 'checkpoints'))).toContain(
    'finished, with a test accuracy of 1',
  );
  expect(await example('language_model', text, '200')).toContain('the quick brown fox jumps over the lazy dog');
});

test('ResNet-18 and LoRA start from the hub, whose files are then in a cache that the command shares', async () => {
  const { folder, text, example, command } = await setUp();
  const pictures = await writeColours(join(folder, 'pictures'), 20);
  expect(await example('resnet18', pictures, join(folder, 'out.onnx'), 'test/resnet18')).toContain(
    'blue, red: validation accuracy 1',
  );
  expect(readFileSync(join(folder, 'out.onnx')).includes('BatchNormalization')).toBe(true);
  const [before, after] = (await example('lora', text, join(folder, 'adapter'), 'test/gpt2')).match(/\d\.\d+/g) ?? [];
  expect(Number(after)).toBeLessThan(Number(before));
  expect(readdirSync(join(folder, 'adapter'))).toEqual(['adapter_config.json', 'adapter_model.safetensors']);

  rmSync(join(folder, 'hub/test/resnet18'), { recursive: true });
  rmSync(join(folder, 'cache/everygrad/hub/test/gpt2'), { recursive: true });
  const out = join(folder, 'model.safetensors');
  expect(await command('train', '--images', pictures, '--from', 'test/resnet18', '--out', out)).toContain(
    'accuracy: 100.0%',
  );
  expect(await command('predict', out, join(pictures, 'red/1.jpeg'))).toMatch(/1\.jpeg,red,/);
  await command(
    'train',
    '--text',
    text,
    '--from',
    'test/gpt2',
    '--steps',
    '20',
    '--out',
    out,
    '--save-lora',
    join(folder, 'peft'),
  );
  expect(existsSync(join(folder, 'peft/adapter_config.json'))).toBe(true);
  expect(await command('generate', out, '--prompt', 'the', '--tokens', '5')).toMatch(/^the.{5}\n$/);
  await expect(command('generate', 'test/absent')).rejects.toMatchObject({
    code: 3,
    stderr: expect.stringContaining('no file config.json'),
  });
  expect(readdirSync(join(folder, 'cache/everygrad/hub/test/absent/main'))).toEqual([]);
});

test('a page downloads a model once, and refuses a name that is a path', async () => {
  const { folder, hub } = await setUp();
  await using host = await chromium({});
  const open = (name: string) =>
    host.run(
      async (eg, _, [name, endpoint]) => {
        await eg.init({ device: 'cpu' });
        const model = await eg.tasks.fromPretrained(await eg.io.openHub(name, { endpoint }));
        const pieces: string[] = [];
        await model.generate('the', { maxNewTokens: 4, temperature: 0, onText: (piece) => void pieces.push(piece) });
        return pieces.join('');
      },
      [name, hub] as const,
    );
  const written = await open('test/gpt2');
  expect(written).toHaveLength(4);
  rmSync(join(folder, 'hub/test/gpt2'), { recursive: true });
  await host.page.reload();
  expect(await open('test/gpt2')).toBe(written);
  await expect(open('../x')).rejects.toThrow(/not the name of a model/);
  await expect(open('test/absent')).rejects.toThrow(/test\/absent has no file config.json/);
});
