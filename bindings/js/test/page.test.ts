// The playground in real Chromium, on small data sets.
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import type { Page } from 'playwright-core';
import { expect, onTestFinished, test } from 'vitest';
import { download, launchChromium, rest, SOFTWARE_GPU, trainInPage } from '../../../examples/web/headless.mjs';
import { servePage } from '../../../examples/web/server.mjs';
import { GPUS } from './support/hosts.js';
import { everygrad, scratch, write, writeColours, writeSquares } from './support/scratch.js';

async function openPage(flags = SOFTWARE_GPU) {
  const folder = scratch();
  const server = await servePage(folder);
  const browser = await launchChromium(flags);
  const errors: unknown[] = [];
  onTestFinished(async () => {
    await browser.close();
    server.close();
    expect(errors).toEqual([]);
  });
  const page = (await browser.newPage()).on('pageerror', (error) => errors.push(error));
  return { folder, url: server.url, page, model: join(folder, 'model.safetensors') };
}

/** Does something that sets the page to work, and waits until it has begun a run. */
async function start(page: Page, action: () => Promise<unknown>) {
  const opening = page.waitForEvent('worker');
  await action();
  await opening;
}

const training = (page: Page) => page.getByText(/^Step [1-9]/).waitFor({ timeout: 0 });
const NAMES = { cpu: 'CPU', webgpu: 'WebGPU', webgl: 'WebGL2' };

test.each(['cpu', ...GPUS] as const)('it trains on %s, and its model does as well natively', async (device) => {
  const { folder, url, page, model } = await openPage();
  writeSquares(folder, 20, 10);
  const shown = await trainInPage(page, url, model, device);
  expect(shown.device).toContain(NAMES[device]);
  expect(Number.parseFloat(shown.accuracy)).toBeGreaterThan(95);
  expect(await page.locator('#chart canvas').count()).toBe(1);
  expect(await page.locator('#preview figcaption').first().innerText()).toBe('T-shirt');
  expect(await everygrad('evaluate', model, '--images', folder)).toContain(`test accuracy: ${shown.accuracy}`);
});

test('a run that is reloaded, stopped, or uploaded as a checkpoint ends with the weights of one left alone', async () => {
  const { folder, url, page, model } = await openPage([]);
  writeSquares(folder, 1280, 10);
  await trainInPage(page, url, model, 'cpu');
  const alone = readFileSync(model);
  const finish = async () => {
    await page.getByText('Resume').click();
    await page.getByText('Done').waitFor({ timeout: 0 });
    await download(page, 'model.safetensors', model);
    expect(readFileSync(model).equals(alone)).toBe(true);
  };

  await start(page, () => page.click('#restart'));
  await training(page);
  await page.click('#toggle');
  await rest(page);
  const stopped = await page.innerText('#status');
  expect(stopped).toMatch(/^Stopped at step \d+ of 800, and saved/);
  await download(page, 'checkpoint.safetensors', join(folder, 'checkpoint.safetensors'));
  await page.reload();
  await page.getByText(stopped).waitFor();
  await page.getByText('Resume').click();
  await training(page);
  await page.reload();
  await finish();

  await page.setInputFiles('#file', join(folder, 'checkpoint.safetensors'));
  await page.getByText(stopped).waitFor();
  await finish();
});

test("it learns the user's table, pictures and text, and shows their words as text", async () => {
  const { folder, url, page, model } = await openPage([]);
  await page.goto(url);
  await expect(rest(page)).rejects.toThrow(/has no file train-images/);

  const rows = Array.from({ length: 50 }, (_, i) => `${i},5;${i < 25 ? '<b>low</b>' : 'high'};${2 * i}`);
  const table = write(join(folder, '<i>table.csv'), ['size;<u>kind;price', ...rows].join('\r\n'));
  await start(page, () => page.setInputFiles('#file', table));
  await rest(page);
  expect(await page.innerText('#score-name')).toBe('Held-out error');
  await start(page, () => page.selectOption('#target', '<u>kind'));
  await rest(page);
  expect(await page.innerText('#preview')).toContain('<b>low</b>');
  expect(await page.locator('b, i, u').count()).toBe(0);
  await download(page, 'model.onnx', join(folder, 'model.onnx'));
  expect(readFileSync(join(folder, 'model.onnx')).includes('Gemm')).toBe(true);
  await download(page, 'model.safetensors', model);
  expect(await everygrad('predict', model, table)).toContain('2,<b>low</b>');

  await start(page, () => page.setInputFiles('#file', write(join(folder, 'bad.csv'), 'a,b\n1,2\n3,4\n5\n')));
  await expect(rest(page)).rejects.toThrow(/row 4/);

  const pictures = await writeColours(join(folder, 'colours'), 15);
  await start(page, () => page.setInputFiles('#folder', pictures));
  await rest(page);
  await page.reload();
  await rest(page);
  expect([await page.innerText('#own-name'), await page.innerText('#score')]).toEqual(['colours', '100.0%']);

  await start(page, () => page.setInputFiles('#file', write(join(folder, 'story.txt'), 'abc '.repeat(500))));
  await page.locator('#preview', { hasText: 'abc abc abc' }).waitFor({ timeout: 0 });
});

test('each example starts, and the page says why a device cannot be opened', async () => {
  const { url, page } = await openPage([]);
  await page.goto(url);
  await page.locator('#device', { hasText: 'CPU' }).waitFor();
  expect(await page.innerText('#reason')).toContain('webgpu: ');
  await start(page, () => page.getByText('Spirals').click());
  await rest(page);
  expect(Number.parseFloat(await page.innerText('#score'))).toBeGreaterThan(90);
  await start(page, () => page.getByText('Our manual').click());
  await training(page);
  await start(page, () => page.selectOption('#picker', 'WebGPU'));
  await expect(rest(page)).rejects.toThrow(/there is no adapter/);
  expect(page.url()).toBe(`${url}?device=webgpu`);
});
