// The example page in real Chromium, on a small data set in which each class is a bright square in a place of its own.
import { execFileSync } from 'node:child_process';
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { gzipSync } from 'node:zlib';
import { expect, onTestFinished, test } from 'vitest';
import { launchChromium, SOFTWARE_GPU, trainInPage } from '../../../examples/web/headless.mjs';
import { fromRoot, servePage } from '../../../examples/web/server.mjs';
import { GPUS } from './support/hosts.js';

/** A software GPU takes minutes over images of the real size. */
const SIDE = 8;

function writeIdx(path: string, shape: number[], value: (place: number) => number): void {
  const header = Buffer.alloc(4 + 4 * shape.length);
  for (const [i, word] of [0x800 + shape.length, ...shape].entries()) header.writeUInt32BE(word, 4 * i);
  const values = Uint8Array.from({ length: shape.reduce((a, b) => a * b) }, (_, place) => value(place));
  writeFileSync(path, gzipSync(Buffer.concat([header, values])));
}

function writeSplit(folder: string, split: string, count: number): void {
  writeIdx(join(folder, `${split}-labels-idx1-ubyte.gz`), [count], (image) => image % 10);
  writeIdx(join(folder, `${split}-images-idx3-ubyte.gz`), [count, SIDE, SIDE], (place) => {
    const label = Math.floor(place / SIDE ** 2) % 10;
    const [row, column] = [Math.floor(place / SIDE) % SIDE, place % SIDE];
    return (Math.imul(place + count, 0x9e3779b9) >>> 26) + (4 * (row >> 1) + (column >> 1) === label ? 190 : 0);
  });
}

async function openPage(flags = SOFTWARE_GPU) {
  const folder = mkdtempSync(join(tmpdir(), 'everygrad-'));
  const server = await servePage(folder);
  const browser = await launchChromium(flags);
  onTestFinished(async () => {
    await browser.close();
    server.close();
    rmSync(folder, { recursive: true });
  });
  return { folder, url: server.url, page: await browser.newPage(), weights: join(folder, 'cnn.safetensors') };
}

const NAMES = { cpu: 'CPU', webgpu: 'WebGPU', webgl: 'WebGL2' };

test.each(['cpu', ...GPUS] as const)(
  'the page trains on %s, and its weights predict the same natively',
  async (device) => {
    const { folder, url, page, weights } = await openPage();
    writeSplit(folder, 'train', 1000);
    writeSplit(folder, 't10k', 100);
    const errors: unknown[] = [];
    page.on('pageerror', (error) => errors.push(error)).on('console', (message) => errors.push(message.text()));

    const shown = await trainInPage(page, url, weights, device);
    expect(errors).toEqual([]);
    expect(shown.device).toContain(NAMES[device]);
    expect(Number.parseFloat(shown.accuracy)).toBeGreaterThan(95);
    expect(await page.locator('#chart canvas').count()).toBe(1);
    expect(await page.locator('#samples figcaption').first().innerText()).toBe('T-shirt');

    const predictions = join(folder, 'predictions.txt');
    execFileSync(fromRoot('build/native/bin/everygrad'), [
      'evaluate',
      weights,
      '--data',
      folder,
      '--predictions',
      predictions,
    ]);
    expect(readFileSync(predictions, 'utf8').trim().split('\n')).toEqual(shown.predictions);
  },
);

test('the page says when its data is missing', async () => {
  const { url, page, weights } = await openPage();
  await expect(trainInPage(page, url, weights)).rejects.toThrow(/cannot load .*ubyte.gz: status 404/);
});

test('the picker starts again on another device, and the page says why one cannot be opened', async () => {
  const { url, page } = await openPage([]);
  await page.goto(url);
  await page.locator('#device', { hasText: 'CPU' }).waitFor();
  expect(await page.innerText('#reason')).toContain('webgpu: ');
  await page.selectOption('#picker', 'WebGPU');
  await page.getByText('WebGPU cannot be opened').waitFor();
  expect(await page.innerText('#reason')).toContain('there is no adapter');
  expect(page.url()).toBe(`${url}?device=webgpu`);
});
