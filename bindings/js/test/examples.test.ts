// Each example, run as its user would.
import { existsSync, readdirSync, readFileSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { beforeAll, expect, onTestFinished, test } from 'vitest';
import * as eg from '../../../dist/node.js';
import { fromRoot, serve } from '../../../examples/web/server.mjs';
import { chromium } from './support/hosts.js';
import { withHub } from './support/hub.js';
import { output, scratch, write, writeColours, writeSquares } from './support/scratch.js';

beforeAll(() => eg.init({ device: 'cpu' }));

test('hello, from a script tag', async () => {
  await using host = await chromium({});
  await host.page.goto(new URL('/examples/hello.html', host.page.url()).href);
  await host.page.getByText('The gradient is 2,4,6, on CPU').waitFor();
});

test('regression, Fashion-MNIST and the language model', async () => {
  const { folder, text, example } = await withHub();
  expect(await example('regression')).toContain('slope 3.0, intercept -1.0');
  const images = writeSquares(join(folder, 'images'), 1000, 100);
  expect(await example('fashion_mnist', images, join(folder, 'checkpoints'))).toContain(
    'finished, with a test accuracy of 1',
  );
  expect(await example('language_model', text, '200')).toContain('the quick brown fox jumps over the lazy dog');
});

test('ResNet-18 and LoRA start from the hub, whose files are then in a cache that the command shares', async () => {
  const { folder, text, example, command } = await withHub();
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
  expect(await command('generate', out, '--prompt', 'the', '--max-new-tokens', '5')).toMatch(/^the.{5}\n$/);
  await expect(command('generate', 'test/absent')).rejects.toMatchObject({
    code: 3,
    stderr: expect.stringContaining('no file config.json'),
  });
  expect(readdirSync(join(folder, 'cache/everygrad/hub/test/absent/main'))).toEqual([]);
});

test('weights whose first byte is "<" are no web page', async () => {
  const { folder, command } = await withHub();
  const path = join(folder, 'hub/test/gpt2/resolve/main/model.safetensors');
  const file = readFileSync(path);
  const length = file.readUInt32LE();
  const spaces = Buffer.alloc((0x3c - length) & 255, ' ');
  file.writeUInt32LE(length + spaces.length);
  write(path, Buffer.concat([file.subarray(0, 8 + length), spaces, file.subarray(8 + length)]));
  expect(await command('generate', 'test/gpt2', '--prompt', 'the', '--max-new-tokens', '1')).toMatch(/^the/);
});

test('a revision that does not exist is not taken for a missing file', async () => {
  const hub = await serve({}, { 'x-error-code': 'RevisionNotFound' });
  onTestFinished(hub.close);
  const cache = scratch();
  const folder = await eg.io.openHub('test/gpt2', { endpoint: hub.url, revision: 'typo', cache });
  await expect(folder.read('config.json')).rejects.toThrow(/resolve\/typo\/.*404/);
  const env = { HF_ENDPOINT: hub.url, XDG_CACHE_HOME: cache };
  await expect(output(fromRoot('build/native/bin/everygrad'), ['generate', 'test/gpt2'], env)).rejects.toMatchObject({
    stderr: expect.stringMatching(/resolve\/main\/.*404/),
  });
});

test("a file's name is encoded", async () => {
  const { folder, hub } = await withHub();
  write(join(folder, 'hub/test/gpt2/resolve/main/a%20%231.txt'), 'x');
  const model = await eg.io.openHub('test/gpt2', { endpoint: hub, cache: join(folder, 'cache') });
  expect(await model.read('a #1.txt')).toHaveLength(1);
});

test('a page downloads a model once, and refuses a name that is a path', async () => {
  const { folder, hub } = await withHub();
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
