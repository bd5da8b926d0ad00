// Each kind of job in the playground, in real Chromium: from the dropped file to a prediction.
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import type { Page } from 'playwright-core';
import { beforeAll, expect, test } from 'vitest';
import * as eg from '../../../dist/node.js';
import { download, rest } from '../../../examples/web/headless.mjs';
import { fromRoot } from '../../../examples/web/server.mjs';
import { architectureFolder } from './support/fixtures.mjs';
import { serveHub } from './support/mock_hub.js';
import { openPage, start } from './support/playground.js';
import { everygrad, output, tone, write, writeColours } from './support/scratch.js';

beforeAll(() => eg.init({ device: 'cpu' }));

const MEDIA = ['--use-fake-device-for-media-stream', '--use-fake-ui-for-media-stream'];
const TEMPLATE =
  '{% for m in messages %}{{ m.role[0] }}:{{ m.content }}\n{% endfor %}{% if add_generation_prompt %}a:{% endif %}';

/** Opens the page, with a tiny model of that architecture in place of the hub's model `id`. */
async function openWithModel(architecture: string, id: string) {
  const [line = ''] = readFileSync(fromRoot(`tests/fixtures/hub/architectures/${architecture}.jsonl`), 'utf8').split(
    '\n',
  );
  const record = JSON.parse(line);
  const { folder } = await architectureFolder(eg, record);
  const hub = await serveHub();
  hub.commit(id, {
    'config.json': JSON.stringify({
      ...record.config,
      ...(architecture === 'llama' && { max_position_embeddings: 160 }),
    }),
    'model.safetensors': (await folder.read('model.safetensors')) ?? '',
    'tokenizer.json': (await eg.io.characterTokenizer('abcdefghijklmnopqrstuvwxyz0123456 :?\n')).toJson(),
    'chat_template.jinja': TEMPLATE,
    ...(record.processor && { 'preprocessor_config.json': JSON.stringify(record.processor) }),
  });
  const opened = await openPage(MEDIA);
  await opened.page.context().route('https://huggingface.co/**', async (route) => {
    const response = await route.fetch({ url: route.request().url().replace('https://huggingface.co/', hub.url) });
    await route.fulfill({ response });
  });
  await opened.page.goto(opened.url);
  await expect(rest(opened.page)).rejects.toThrow(/has no file/);
  return { ...opened, hub };
}

async function train(page: Page, action: () => Promise<unknown>) {
  await start(page, action);
  await rest(page);
}

/** Changes settings, and presses Train with the keyboard. */
async function apply(page: Page, settings: Record<string, string>) {
  await page.locator('#settings').evaluate((details: HTMLDetailsElement) => Object.assign(details, { open: true }));
  for (const [control, value] of Object.entries(settings)) await page.selectOption(control, value);
  await train(page, () => page.press('#apply', 'Enter'));
  expect(await page.evaluate(() => document.activeElement?.id)).toBe('apply');
}

async function answerTo(page: Page, action: () => Promise<unknown>) {
  await page.locator('#answer').evaluate((answer) => answer.replaceChildren());
  await action();
  await page.waitForFunction(() => !['', 'Thinking…'].includes(document.getElementById('answer')?.textContent ?? ''));
  return page.innerText('#answer');
}

/** With EVERYGRAD_SCREENSHOTS set to a folder, saves the page at a desktop's width and at a phone's. */
async function checkBothWidths(page: Page, name: string) {
  for (const [width, colorScheme] of [
    [1100, 'light'],
    [380, 'dark'],
  ] as const) {
    // The report's frame is drawn only while it is in view.
    await page.setViewportSize({ width, height: 4200 });
    await page.emulateMedia({ colorScheme });
    await expect.poll(() => page.evaluate(() => document.documentElement.scrollWidth)).toBe(width);
    const folder = process.env.EVERYGRAD_SCREENSHOTS;
    if (folder) await page.screenshot({ path: join(folder, `${name}-${width}.png`), fullPage: true });
  }
}

/** Downloads the model and the snippet, and runs the snippet on `input`. */
async function runSnippet(page: Page, folder: string, input: string) {
  await download(page, 'model.safetensors', join(folder, 'model.safetensors'));
  const snippet = join(folder, 'use-model.mjs');
  await download(page, 'use-model.mjs', snippet);
  write(snippet, readFileSync(snippet, 'utf8').replace("'everygrad'", `'${fromRoot('dist/node.js')}'`));
  return output(process.execPath, [snippet, input], { VK_ICD_FILENAMES: '' });
}

test("a table's guesses are shown and corrected, and a new row is predicted", async () => {
  const { folder, page } = await openWithModel('bert', 'unused/model');
  const rows = Array.from(
    { length: 48 },
    (_, i) => `${1 + (i % 12)}/${1 + (i >> 4)}/2021;${i % 4},5;${i % 4 < 2 ? 1 : 5}`,
  );
  const table = write(join(folder, 'days.csv'), ['day;size;grade', ...rows].join('\n'));
  await expect(train(page, () => page.setInputFiles('#file', table))).rejects.toThrow(/ambiguous/);
  await apply(page, { '#kinds [name=day]': 'day-first' });
  const guess = (control: string) => page.locator(`${control} option`).first().textContent();
  expect([await guess('#kinds [name=size]'), await guess('#task'), await guess('#decimal')]).toEqual(
    ['number', 'classes', 'comma'].map((own) => `Guessed: ${own}`),
  );
  await page.getByLabel('size').last().fill('3,5');
  expect(await answerTo(page, () => page.press('#ask', 'Enter'))).toMatch(/^5 \(/);
  await page.getByLabel('size').last().fill('big');
  expect(await answerTo(page, () => page.click('#ask'))).toMatch(/"big" is not a number/);
  expect(await page.frameLocator('#report-page').locator('body').innerText()).toMatch(
    /Baseline[\s\S]*Columns that matter/,
  );
  await checkBothWidths(page, 'table');
  expect(await runSnippet(page, folder, table)).toContain("label: '5'");

  await apply(page, { '#task': 'regression', '#kinds [name=day]': 'ignore' });
  expect(await page.innerText('#score-name')).toBe('Held-out error');
  expect(await page.locator('#runs option').count()).toBe(1);
});

test('texts are classified with no download, and with an encoder', async () => {
  const id = 'sentence-transformers/all-MiniLM-L6-v2';
  const { folder, page, hub } = await openWithModel('bert', id);
  const line = (i: number) => ({
    text: `${'ab'[i % 2]?.repeat(2 + (i % 9))} ${'xy'[i % 2]?.repeat(1 + (i % 7))}`,
    topic: ['first', 'second'][i % 2],
  });
  const table = write(
    join(folder, 'texts.jsonl'),
    Array.from({ length: 60 }, (_, i) => JSON.stringify(line(i))).join('\n'),
  );
  await train(page, () => page.setInputFiles('#file', table));
  expect([await page.innerText('#score'), hub.requests.length]).toEqual(['100.0%', 0]);
  expect(await page.locator(`#base [value="${id}"]`).textContent()).toContain('91 MB');
  await apply(page, { '#base': id });
  await page.locator('#try-row input').fill('bbbb yy');
  expect(await answerTo(page, () => page.click('#ask'))).toMatch(/^second/);
  await checkBothWidths(page, 'texts');
  expect(await runSnippet(page, folder, table)).toContain("label: 'second'");
});

test('photos train from a base, and a new one comes from a file or the camera', async () => {
  const { folder, page } = await openWithModel('dinov2', 'facebook/dinov2-small');
  const pictures = await writeColours(join(folder, 'colours'), 10);
  write(join(pictures, 'red', 'broken.jpg'), 'not a picture');
  await expect(train(page, () => page.setInputFiles('#file', join(pictures, 'red', '1.jpeg')))).rejects.toThrow(
    /1.jpeg: it is one picture/,
  );
  await train(page, () => page.setInputFiles('#folder', pictures));
  await apply(page, { '#base': 'facebook/dinov2-small' });
  expect(await page.innerText('#notes')).toContain('red/broken.jpg');
  await page.reload();
  await rest(page);
  expect(await answerTo(page, () => page.setInputFiles('#try-file', join(pictures, 'red', '1.jpeg')))).toMatch(/^red/);
  await page.click('#capture');
  await page.getByText('Take the photo').waitFor();
  await checkBothWidths(page, 'photos');
  expect(await answerTo(page, () => page.click('#capture'))).toMatch(/^(red|blue) \(/);
  expect(await runSnippet(page, folder, join(pictures, 'blue', '0.png'))).toContain("label: 'blue'");
});

test('recordings train, and a new one comes from a file or the microphone', async () => {
  const { folder, page, model } = await openWithModel('whisper', 'openai/whisper-tiny');
  const sounds = join(folder, 'tones');
  for (let i = 0; i < 10; i++)
    write(join(sounds, i % 2 ? 'high' : 'low', `${i}.wav`), tone((i % 2 ? 2500 : 420) + 5 * i, 8000));
  await train(page, () => page.setInputFiles('#folder', sounds));
  for (const name of ['tone.flac', 'tone.ogg', 'tone.mp3'])
    expect(
      await answerTo(page, () => page.setInputFiles('#try-file', fromRoot(`tests/fixtures/sounds/${name}`))),
    ).toMatch(/^low/);
  await page.click('#capture');
  await page.getByText('Stop recording').waitFor();
  await checkBothWidths(page, 'sound');
  await page.waitForTimeout(500);
  expect(await answerTo(page, () => page.click('#capture'))).toMatch(/^(high|low) \(/);
  expect(await runSnippet(page, folder, fromRoot('tests/fixtures/sounds/tone.mp3'))).toContain("label: 'low'");
  expect(await everygrad('evaluate', model, '--audio', sounds)).toContain('accuracy: 100.0%');
  await apply(page, { '#base': 'openai/whisper-tiny' });
  expect(await page.innerText('#score')).toBe('100.0%');
});

test('chats wait for the choice of a model, and then show answers from before and after', async () => {
  const { folder, page, hub } = await openWithModel('llama', 'HuggingFaceTB/SmolLM2-135M-Instruct');
  const chats = write(join(folder, 'chats.jsonl'), '{"prompt": "tea", "completion": "hot"}\n'.repeat(10));
  await start(page, () => page.setInputFiles('#file', chats));
  await page.getByText('Read 10 chats').waitFor();
  expect([await page.evaluate(() => document.activeElement?.id), hub.requests.length]).toEqual(['base', 0]);
  await checkBothWidths(page, 'choosing');
  await apply(page, {});
  expect(await page.innerText('#preview')).toMatch(/^tea\s+Before:[\s\S]*After:/);
  await page.fill('#try-prompt', 'tea');
  expect(await answerTo(page, () => page.click('#ask'))).not.toBe('');
  expect(await page.locator('#answer.wrong').count()).toBe(0);
  await checkBothWidths(page, 'chat');
  expect((await runSnippet(page, folder, 'tea')).trim()).not.toBe('');
});
