// The worker's page and the dashboard, in Chromium.
import { join } from 'node:path';
import type { Browser, Page } from 'playwright-core';
import { afterAll, beforeAll, expect, onTestFinished, test } from 'vitest';
import { Stage } from '../../bench/distributed/programs.mjs';
import { write, writeColours } from '../../bindings/js/test/support/scratch.js';
import { launchChromium, SOFTWARE_GPU } from '../../examples/web/headless.mjs';
import { freePort } from '../integration/install/support.js';
import { statusOf, writePoints, writeSites } from './support.js';

let browser: Browser;
beforeAll(async () => {
  browser = await launchChromium(SOFTWARE_GPU);
});
afterAll(() => browser.close());

async function visit(link: string, query = ''): Promise<Page> {
  const page = await browser.newPage({ ignoreHTTPSErrors: true });
  onTestFinished(() => page.close());
  await page.goto(Object.assign(new URL(link), { search: query }).href);
  return page;
}

const reach = (page: Page, state: string) => page.locator(`body[data-state=${state}]`).waitFor({ timeout: 120_000 });

test('two tabs, on wasm and on WebGPU, and a native worker train one CNN on Fashion-MNIST to 88%', async () => {
  await using stage = new Stage();
  const server = await stage.serve(
    '--min-workers',
    3,
    '--encoding',
    'int8',
    '--batch-size',
    256,
    '--epochs',
    2,
    '--token',
    'secret',
  );
  const tabs = [await visit(server.link, 'name=wasm&device=cpu'), await visit(server.link, 'name=gpu&device=webgpu')];
  stage.work(server.link, '--name', 'native');
  await server.line('round', 460);
  const { workers } = await statusOf(server.link);
  const { metrics } = await server.line('result');
  expect(metrics.val_accuracy).toBeGreaterThanOrEqual(0.88);
  expect(
    workers
      .filter(({ samples }) => samples > 0)
      .map(({ name }) => name)
      .sort(),
  ).toEqual(['gpu', 'native', 'wasm']);
  for (const tab of tabs) await reach(tab, 'finished');
  expect(await tabs[1]?.innerText('#device')).toMatch(/WebGPU/);
});

test('the dashboard needs the token, shows names as text, and sees a tab stop and the run end', async () => {
  await using stage = new Stage();
  const server = await stage.serve(...writePoints(stage), '--steps', 200, '--min-workers', 2, '--token', 'a sécret');
  const stranger = await visit(server.dashboard.replace(/#.*/, ''));
  await reach(stranger, 'failed');
  expect(await stranger.innerText('#status')).toContain('token');

  const dashboard = await visit(server.dashboard);
  const name = '<b id="bold">Ada & co</b>';
  const tab = await visit(server.link, `device=cpu&name=${encodeURIComponent(name)}`);
  await expect.poll(() => dashboard.locator('#workers td').first().innerText(), { timeout: 30_000 }).toBe(name);
  expect(await dashboard.locator('#bold').count()).toBe(0);
  expect(await dashboard.getAttribute('#link', 'href')).toBe(server.link);
  expect(await dashboard.locator('#code').isVisible()).toBe(true);

  await tab.click('#toggle');
  await expect.poll(() => dashboard.innerText('#log'), { timeout: 30_000 }).toContain(`${name} left`);
  await tab.click('#toggle');
  stage.work(server.link);
  await Promise.all([reach(dashboard, 'finished'), reach(tab, 'finished')]);
  expect(await dashboard.innerText('#status')).toContain('step 200 of 200');
  expect(await dashboard.innerText('#figures')).toMatch(/Accuracy\s+(9\d\.\d|100\.0)%/);
});

test('in federated averaging a tab asks for its own table, which stays with it', async () => {
  await using stage = new Stage();
  const server = await stage.serve(
    ...writePoints(stage),
    '--mode',
    'federated',
    '--quorum',
    2,
    '--rounds',
    6,
    '--max-update-norm',
    5,
  );
  for (const [i, name] of ['tab.csv', 'native.csv'].entries()) writePoints(stage, name, 1000 * (i + 1));
  stage.work(server.link, '--table', 'native.csv');
  const tab = await visit(server.link, 'device=cpu');
  await tab.locator('#data').waitFor();
  await tab.setInputFiles('#file', join(stage.folder, 'tab.csv'));
  expect((await server.line('result')).metrics.val_accuracy).toBeGreaterThan(0.9);
  expect(server.all('round').map(({ metrics }) => metrics.updates)).toEqual([2, 2, 2, 2, 2, 2]);
  await reach(tab, 'finished');
});

test('a volunteer reads the terms, mends a refused file, and trains in private over TLS', async () => {
  await using stage = new Stage();
  const server = await stage.serve(...writeSites(stage), '--tls', '--secure', '--epsilon', 8, '--rounds', 3);
  const [dashboard, tab] = [await visit(server.dashboard), await visit(server.link, 'device=cpu')];
  await tab.locator('#data').waitFor();
  expect(await tab.innerText('#data')).toMatch(
    /"x" \(number\).*"above".*stays on this device.*epsilon 8 .*against the coordinator/s,
  );
  expect(await tab.locator('#folder').isVisible()).toBe(false);
  expect(server.lines).toHaveLength(1);

  const file = write(join(stage.folder, 'own.csv'), 'x,side\n1,above\n');
  await tab.setInputFiles('#file', file);
  await reach(tab, 'failed');
  expect(await tab.innerText('#status')).toContain('"y"');
  expect(await tab.inputValue('#file')).toBe('');
  writePoints(stage, 'own.csv');
  await tab.setInputFiles('#file', file);
  await server.line('joined');
  await expect.poll(() => dashboard.innerText('#status')).toMatch(/^Waiting for workers, with 1 of 2, for \d+ s/);

  stage.work(server.link, '--table', '0.csv', '--secure', '--epsilon', 8);
  await Promise.all([reach(dashboard, 'finished'), reach(tab, 'finished')]);
  expect(await dashboard.innerText('#privacy')).toMatch(/epsilon of 8\.00.*against the coordinator/);
  expect(await dashboard.innerText('#figures')).toContain('withheld');
  await dashboard.setViewportSize({ width: 320, height: 640 });
  expect(await dashboard.locator('#workers tr').count()).toBe(2);
  for (const part of ['html', '.scrolls']) {
    await expect.poll(() => dashboard.$eval(part, (box) => box.scrollWidth - box.clientWidth)).toBe(0);
  }
});

test('the dashboard says who is silent, and a tab outlasts Enter and a coordinator that is down', async () => {
  await using stage = new Stage();
  const flags = [...writeSites(stage), '--rounds', 100_000, '--port', await freePort()];
  const server = await stage.serve(...flags);
  const [dashboard, tab] = [await visit(server.dashboard), await visit(server.link, 'device=cpu')];
  const says = (page: Page, text: RegExp) =>
    expect.poll(() => page.innerText('#status'), { timeout: 30_000 }).toMatch(text);
  const native = stage.work(server.link, '--table', '0.csv', '--name', 'sleeper');
  await tab.locator('#data').waitFor();
  await tab.setInputFiles('#file', join(stage.folder, '1.csv'));
  await server.line('round');
  native.process.kill('SIGSTOP');
  await says(dashboard, /^Waiting for sleeper \(silent for \d+ s\)/);
  native.process.kill('SIGCONT');

  await tab.press('#name', 'Enter');
  expect(await tab.innerText('#toggle')).toBe('Stop');
  await tab.fill('#name', 'renamed');
  await tab.press('#name', 'Enter');
  expect((await server.line('joined', 3)).name).toBe('renamed');

  server.process.kill('SIGSTOP');
  await says(dashboard, /^The coordinator has not answered for \d+ s/);
  server.process.kill('SIGCONT');
  await server.kill('SIGINT');
  await tab.click('#toggle');
  await tab.click('#toggle');
  await says(tab, /^The coordinator does not answer/);
  const resumed = await stage.serve(...flags, '--resume');
  await says(tab, /^Training/);
  expect(await statusOf(resumed.link)).toMatchObject({ evaluations: expect.toSatisfy(([first]) => first.step <= 2) });
});

test('a tab asks for its own pictures', async () => {
  await using stage = new Stage();
  const flags = ['--images', await writeColours(join(stage.folder, 'public'), 10), '--image-size', 8];
  const server = await stage.serve(...flags, '--mode', 'federated', '--rounds', 3, '--local-steps', 10, '--quorum', 1);
  const tab = await visit(server.link, 'device=cpu');
  await tab.locator('#data').waitFor();
  await tab.setInputFiles('#folder', await writeColours(join(stage.folder, 'private'), 15));
  expect((await server.line('result')).metrics.val_accuracy).toBe(1);
});

test("a page of one's own trains its own model, and answers pings, with its timers slowed to a minute", async () => {
  await using stage = new Stage();
  const script = `import * as eg from './everygrad/index.js';
    await eg.init({ device: 'cpu' });
    const { setTimeout } = globalThis;
    globalThis.setTimeout = globalThis.setInterval = (callback) => setTimeout(callback, 60_000);
    globalThis.requestAnimationFrame = () => 0;
    const [model, x] = [new eg.nn.Linear(1, 1), eg.linspace(-1, 1, 64).unsqueeze(1)];
    const step = ([x, y]) => eg.F.mseLoss(model.forward(x), y);
    await eg.distributed.join(location.href, { model, step, dataset: [x, x.mul(3)] });
    Object.assign(document.body.dataset, { state: 'finished', weight: await model.weight.item() });`;
  write(join(stage.folder, 'page/index.html'), `<!doctype html><body>Working<script type="module">${script}</script>`);
  const server = await stage.serve(
    '--no-model',
    '--page',
    'page',
    '--steps',
    200,
    '--optimizer',
    'sgd',
    '--lr',
    0.1,
    '--min-workers',
    2,
    '--heartbeat',
    0.2,
  );
  const first = await visit(server.link);
  await server.line('joined');
  await new Promise((resolve) => setTimeout(resolve, 3000));
  await visit(server.link);
  await reach(first, 'finished');
  expect(Number(await first.getAttribute('body', 'data-weight'))).toBeCloseTo(3, 3);
  expect(server.all('left')).toEqual([]);
});

/** Freezes a page, and gives what lets it go on. */
async function freeze(page: Page): Promise<() => Promise<unknown>> {
  // Playwright keeps its pages visible, and Chromium freezes only hidden ones, so these are the events alone.
  const tell = (type: string) => page.evaluate((type) => document.dispatchEvent(new Event(type)), type);
  await tell('freeze');
  return () => tell('resume');
}

test("a frozen tab leaves the run and returns, on the worker's page and on a page of one's own", async () => {
  await using stage = new Stage();
  const script = `import * as eg from './everygrad/index.js';
    await eg.init({ device: 'cpu' });
    const onEvent = ({ type, reason }) => type === 'left' && (document.body.textContent = reason);
    await eg.distributed.join(location.href, { onEvent });`;
  write(join(stage.folder, 'page/index.html'), `<!doctype html><body>Working<script type="module">${script}</script>`);
  for (const flags of [[], ['--page', 'page']]) {
    const server = await stage.serve(
      ...writePoints(stage),
      '--min-workers',
      2,
      '--out',
      `${flags.length}.st`,
      ...flags,
    );
    const tab = await visit(server.link, 'device=cpu');
    await server.line('joined');
    const resume = await freeze(tab);
    await server.line('left');
    await new Promise((resolve) => setTimeout(resolve, 1000));
    expect(server.all('joined')).toHaveLength(1);
    await resume();
    await server.line('joined', 2);
    expect(await tab.innerText('body')).toContain('browser froze this');
  }
});

test('a tab keeps its name over a reload, and says when it cannot keep the screen on', async () => {
  await using stage = new Stage();
  const server = await stage.serve(...writePoints(stage), '--min-workers', 9);
  const tab = await visit(server.link, 'device=cpu');
  const { name } = await server.line('joined');
  const locks = { absent: 'undefined', refused: '{ request: async () => { throw new Error(); } }' };
  const granted = '{ request: async () => Object.assign(new EventTarget(), { release() {} }) }';
  for (const lock of [locks.absent, locks.refused, granted]) {
    await tab.addInitScript(`Object.defineProperty(navigator, 'wakeLock', { value: ${lock}, configurable: true });`);
    const joined = server.all('joined').length;
    await tab.reload();
    expect((await server.line('joined', joined + 1)).name).toBe(name);
    expect(await tab.locator('#sleep').isVisible(), lock).toBe(lock !== granted);
  }
});
