// The playground in real Chromium, on small data sets.
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import type { Page } from 'playwright-core';
import { expect, test } from 'vitest';
import { download, rest, trainInPage } from '../../../examples/web/headless.mjs';
import { fromRoot } from '../../../examples/web/server.mjs';
import { GPUS } from './support/hosts.js';
import { openPage, start } from './support/playground.js';
import { everygrad, write, writeColours, writeSquares } from './support/scratch.js';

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
  expect(readFileSync(join(folder, 'model.onnx')).includes('MatMul')).toBe(true);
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
  await page.click('#toggle');
  await rest(page);
  expect(Number(await page.innerText('#score'))).toBeLessThan(2);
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
  // The run keeps its text, whatever becomes of the manual.
  await page.context().route('**/docs/*', (route) => route.fulfill({ body: 'another manual' }));
  await page.reload();
  await rest(page);
  expect(await page.innerText('#status')).toMatch(/^Stopped at step [1-9]/);
  await start(page, () => page.selectOption('#picker', 'WebGPU'));
  await expect(rest(page)).rejects.toThrow(/there is no adapter/);
  expect(page.url()).toBe(`${url}?device=webgpu`);
});

/** Opens the page on small images, and stops it after some steps. Gives what it then says. */
async function openStopped() {
  const opened = await openPage([]);
  writeSquares(opened.folder, 1280, 200);
  await opened.page.goto(opened.url);
  await training(opened.page);
  await opened.page.click('#toggle');
  await rest(opened.page);
  return { ...opened, stopped: await opened.page.innerText('#status') };
}

const stepOf = (status: string) => Number(status.match(/step (\d+)/i)?.[1]);

test('a stopped run outlives a file that is refused, other data, and a checkpoint of other data', async () => {
  const { folder, page, stopped } = await openStopped();
  await start(page, () =>
    page.setInputFiles('#file', write(join(folder, 'paper.pdf'), '%PDF-1.7\n\0\0\x01'.repeat(99))),
  );
  await expect(rest(page)).rejects.toThrow();
  await page.reload();
  await page.getByText(stopped).waitFor();
  expect(await page.isVisible('#saved')).toBe(false);

  await start(page, () => page.click('[data-example=spirals]'));
  await rest(page);
  const other = join(folder, 'checkpoint.safetensors');
  await download(page, 'checkpoint.safetensors', other);
  await page.click('[data-example=fashion]');
  await page.getByText(stopped).waitFor();

  await start(page, () => page.setInputFiles('#file', other));
  await expect(rest(page)).rejects.toThrow(/of another run/);
  await page.selectOption('#runs', { label: `fashion · ${stepOf(stopped)} steps` });
  await page.click('#open-run');
  await page.getByText(stopped).waitFor();

  await page.click('#delete-run');
  await page.locator('#saved').waitFor({ state: 'hidden' });
  expect(await page.evaluate(async () => (await indexedDB.databases()).length)).toBe(1);
});

test('a stopped run shows the score of the weights that it offers, and no second tab can open it', async () => {
  const { folder, url, page, model, stopped } = await openStopped();
  await download(page, 'model.safetensors', model);
  const score = await page.innerText('#score');
  expect(await everygrad('evaluate', model, '--images', folder)).toContain(`test accuracy: ${score}`);

  const second = await page.context().newPage();
  await second.goto(url);
  await expect(rest(second)).rejects.toThrow(/open in another tab/);
  await page.close();
  await second.getByText('Try again').click();
  await second.getByText(/^Step /).waitFor();
  expect(stepOf(await second.innerText('#status'))).toBeGreaterThanOrEqual(stepOf(stopped));
});

test('Stop works after Resume is pressed twice, the screen is kept on meanwhile, and a reload loses no step', async () => {
  const { page } = await openStopped();
  await page.evaluate(() => {
    const count = (change: number) => {
      document.body.dataset.awake = `${Number(document.body.dataset.awake ?? 0) + change}`;
    };
    navigator.wakeLock.request = async () => {
      count(1);
      return { release: async () => count(-1) } as WakeLockSentinel;
    };
  });
  const pressTwice = () =>
    page.locator('#toggle').evaluate((button: HTMLElement) => {
      button.click();
      button.click();
    });
  for (const press of [pressTwice, () => page.dblclick('#toggle')]) {
    await press();
    await page.locator('body[data-state=training][data-awake="1"]').waitFor();
    await page.click('#toggle');
    await rest(page);
    expect(await page.innerText('#status')).toMatch(/^Stopped/);
    expect(await page.getAttribute('body', 'data-awake')).toBe('0');
  }

  const saved = stepOf(await page.innerText('#status'));
  await page.click('#toggle');
  await page.waitForFunction((step) => Number(document.body.textContent?.match(/Step (\d+)/)?.[1]) > step + 1, saved);
  const shown = stepOf(await page.innerText('#status'));
  await page.reload();
  await rest(page);
  const status = await page.innerText('#status');
  expect(status === 'Done' ? 800 : stepOf(status)).toBeGreaterThanOrEqual(shown);
});

test('a full quota is explained, and the run goes on', async () => {
  const { url, page } = await openPage([]);
  const protocol = await page.context().newCDPSession(page);
  await protocol.send('Storage.overrideQuotaForOrigin', { origin: new URL(url).origin, quotaSize: 2 ** 14 });
  await page.goto(url);
  await expect(rest(page)).rejects.toThrow(/has no file/);
  await start(page, () => page.click('[data-example=spirals]'));
  await rest(page);
  expect(await page.innerText('#status')).toBe('Done');
  expect(await page.innerText('#saving')).toMatch(/not being saved: .*quota .* is full/);
  expect(await page.innerText('#persistence')).toMatch(/may delete saved runs/);
});

test('a run that the first release saved comes back, and goes on', async () => {
  const { url, page } = await openPage([]);
  const rows = Array.from({ length: 400 }, (_, i) => `${i % 50},${i % 50 < 25 ? 'bas' : 'élevé'}`);
  const files = Buffer.from(['taille,genre', ...rows].join('\n'), 'latin1');
  const entries = {
    files,
    source: Buffer.from(JSON.stringify({ name: 't.csv', sizes: [['t.csv', files.length]] })),
    last: readFileSync(fromRoot('tests/released/1/playground/last.safetensors')),
  };
  await page.goto(`${url}../hello.html`);
  await page.evaluate(
    (entries) =>
      new Promise((resolve) => {
        const opening = indexedDB.open('everygrad playground');
        opening.onupgradeneeded = () => {
          const store = opening.result.createObjectStore('entries');
          for (const [name, bytes] of entries) store.put(Uint8Array.from(bytes), name);
        };
        opening.onsuccess = () => resolve(opening.result.close());
      }),
    Object.entries(entries).map(([name, bytes]) => [name, [...bytes]] as const),
  );
  await page.goto(url);
  await rest(page);
  expect(await page.innerText('#status')).toMatch(/^Stopped at step 7 of/);
  expect(await page.innerText('#score')).toMatch(/^\d+\.\d%$/);
  await page.getByText('Resume').click();
  await page.getByText('Done').waitFor({ timeout: 0 });
  expect(await page.innerText('#preview')).toContain('élevé');
});

test('a table that is not UTF-8 is read in the encoding that the user chooses', async () => {
  const { folder, url, page } = await openPage([]);
  await page.goto(url);
  const rows = Array.from({ length: 50 }, (_, i) => `${i % 10},${i % 10 < 5 ? '\xe4\xe0' : '\xed\xe5\xf2'}`);
  const table = write(join(folder, 't.csv'), Buffer.from(['x,y', ...rows].join('\n'), 'latin1'));
  await expect(rest(page)).rejects.toThrow(/has no file/);
  await start(page, () => page.setInputFiles('#file', table));
  await expect(rest(page)).rejects.toThrow(/encoding/);
  await start(page, () => page.selectOption('#encoding', 'windows-1251'));
  await rest(page);
  await page.reload();
  await rest(page);
  expect(await page.innerText('#preview')).toContain('нет');
});
