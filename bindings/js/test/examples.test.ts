// Each example, run as its user would.
import { existsSync, readdirSync, readFileSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { beforeAll, expect, test } from 'vitest';
import * as eg from '../../../dist/node.js';
import { chromium } from './support/hosts.js';
import { withHub } from './support/hub.js';
import { writeColours, writeSquares } from './support/scratch.js';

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

test('the VAE, the GAN and the policy gradient learn', async () => {
  const { folder, example } = await withHub();
  const images = writeSquares(join(folder, 'images'), 1000, 10);
  const shareLeft = async (name: string, epochs: number) => {
    const figures = (await example(name, images, `${epochs}`, join(folder, 'out.npy'))).match(/\d+\.\d+/g) ?? [];
    return Number(figures.at(-1)) / Number(figures[0]);
  };
  expect(await shareLeft('vae', 20)).toBeLessThan(0.8);
  expect(await shareLeft('dcgan', 40)).toBeLessThan(0.8);
  expect(await example('cartpole')).toMatch(/stays up for 4\d\d steps/);
});

test('ResNet-18 and LoRA start from the hub, whose files are then in a cache that the command shares', async () => {
  const { folder, text, server, example, command } = await withHub();
  const pictures = await writeColours(join(folder, 'pictures'), 20);
  expect(await example('resnet18', pictures, join(folder, 'out.onnx'), 'test/resnet18')).toContain(
    'blue, red: validation accuracy 1',
  );
  expect(readFileSync(join(folder, 'out.onnx')).includes('BatchNormalization')).toBe(true);
  const [before, after] = (await example('lora', text, join(folder, 'adapter'), 'test/gpt2')).match(/\d\.\d+/g) ?? [];
  expect(Number(after)).toBeLessThan(Number(before));
  expect(readdirSync(join(folder, 'adapter'))).toEqual(['adapter_config.json', 'adapter_model.safetensors']);

  server.requests.length = 0;
  rmSync(join(folder, 'cache/huggingface/hub/models--test--gpt2'), { recursive: true });
  const out = join(folder, 'model.safetensors');
  expect(await command('train', '--images', pictures, '--from', 'test/resnet18', '--out', out)).toContain(
    'accuracy: 100.0%',
  );
  expect(server.requests.map(({ method }) => method)).toEqual(['HEAD']);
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
    stderr: expect.stringContaining('no such model'),
  });
  expect(existsSync(join(folder, 'cache/huggingface/hub/models--test--absent'))).toBe(false);
});

test('a page downloads a model once, and refuses a name that is a path', async () => {
  const { server, hub } = await withHub();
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
  server.interfere = () => 'hang up';
  await host.page.reload();
  expect(await open('test/gpt2')).toBe(written);
  await expect(open('../x')).rejects.toThrow(/not the name of a model/);
  server.interfere = () => undefined;
  await expect(open('test/absent')).rejects.toThrow(/test\/absent.*no such model/);
});
