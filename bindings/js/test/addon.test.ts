// What is particular to the Node addon. The tests of the API run on it too, through `HOSTS`.
import { execFile } from 'node:child_process';
import { cpSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { describe, expect, test } from 'vitest';
import { fromRoot } from '../../../examples/web/server.mjs';
import { addon, NODE_ENVIRONMENT } from './support/hosts.js';
import { scratch } from './support/scratch.js';

const ADDON = 'node_modules/everygrad-native';

/** Runs a script that has the package as `eg`, and returns what it prints. */
async function runScript(script: string, folder = fromRoot(''), EVERYGRAD_NATIVE = ''): Promise<string> {
  const file = join(scratch(), 'main.mjs');
  writeFileSync(file, `import * as eg from ${JSON.stringify(join(folder, 'dist/node.js'))};\n${script}`);
  const env = { ...NODE_ENVIRONMENT, EVERYGRAD_NATIVE };
  return (await promisify(execFile)(process.execPath, [file], { env, timeout: 60_000 })).stdout.trim();
}

const DESCRIBE = `const { name, reason } = await eg.init({ device: 'cpu' });
  console.log(JSON.stringify([name, reason, await eg.arange(4).sum().item()]));`;

test('init takes the addon, and gives no reason', async () => {
  expect(JSON.parse(await runScript(DESCRIBE))).toEqual([expect.not.stringContaining('SIMD,'), '', 6]);
});

describe('wasm serves, and the reason says why', () => {
  const inWasm = (reason: RegExp) => [expect.stringContaining('SIMD,'), expect.stringMatching(reason), 6];
  const rewrite = (file: string, change: (text: string) => string) =>
    writeFileSync(file, change(readFileSync(file, 'latin1')), 'latin1');

  test.for<[string, (folder: string) => void, RegExp]>([
    ['is missing', (folder) => rmSync(folder, { recursive: true }), /WebAssembly.*"everygrad-native".*not installed/],
    [
      'is of another version',
      (folder) => rewrite(join(folder, 'index.js'), (text) => text.replace(/version = '.*?'/, "version = '0.0.1'")),
      /version 0\.0\.1/,
    ],
    ['cannot be loaded', (folder) => rewrite(join(folder, 'everygrad.node'), () => 'text'), /everygrad\.node/],
  ])('if the package %s', async ([, spoil, reason]) => {
    const folder = scratch();
    for (const name of ['dist', 'package.json', ADDON]) cpSync(fromRoot(name), join(folder, name), { recursive: true });
    spoil(join(folder, ADDON));
    expect(JSON.parse(await runScript(DESCRIBE, folder))).toEqual(inWasm(reason));
  });

  test('if it is turned off', async () => {
    expect(JSON.parse(await runScript(DESCRIBE, fromRoot(''), '0'))).toEqual(inWasm(/EVERYGRAD_NATIVE is 0/));
  });

  test('in a second thread, also after the first was terminated in the middle of its work', async () => {
    const printed = await runScript(`import { isMainThread, parentPort, Worker } from 'node:worker_threads';
      import { once } from 'node:events';
      if (isMainThread) {
        const worker = new Worker(new URL(import.meta.url));
        const [itsReason] = await once(worker, 'message');
        if (itsReason) throw new Error(itsReason);
        await worker.terminate();
        ${DESCRIBE}
      } else {
        const { reason } = await eg.init({ device: 'cpu', threads: 2 });
        const x = eg.ones([300, 300], { requiresGrad: true });
        x.registerHook(() => { parentPort.postMessage(reason); for (const end = Date.now() + 9000; Date.now() < end; ); });
        await x.matmul(x).sum().item();
        x.sum().backward();
      }`);
    expect(JSON.parse(printed)).toEqual(inWasm(/another thread/));
  });
});

test.each(['cpu', 'webgpu'])('a process on %s may exit inside a callback', async (device) => {
  const printed = await runScript(`await eg.init({ device: '${device}' });
    const x = eg.ones([300, 300], { requiresGrad: true });
    console.log(await x.matmul(x).mean().item());
    x.registerHook(() => process.exit(0));
    x.sum().backward();`);
  expect(printed).toBe('300');
});

test('tensors may take more than 4 GiB', async () => {
  await using host = await addon();
  const { bytes, last } = await host.run(async (eg) => {
    const device = await eg.init({ device: 'cpu' });
    const tensors = [1, 2, 3, 4, 5].map((n) => eg.full([2 ** 28], n).add_(1));
    await device.synchronize();
    return { bytes: device.memory().bytes, last: await Promise.all(tensors.map((t) => t.select(0, -1).item())) };
  });
  expect(bytes).toBeGreaterThan(2 ** 32);
  expect(last).toEqual([2, 3, 4, 5, 6]);
});

test("a tensor moves between the CPU and the application's GPUDevice, which shares its buffers", async () => {
  await using host = await addon();
  const values = await host.run(async (eg) => {
    const cpu = await eg.init({ device: 'cpu' });
    const x = eg.arange(5_000_000).float();
    const gpu = await eg.init({ device: eg.webgpuDevice(await eg.init({ device: 'webgpu' })) });
    const shared = await eg.shareBuffer(x.to(gpu).mul(2));
    return [...(await eg.fromBuffer(shared.buffer, [5_000_000]).to(cpu).sub(x).data()).slice(-2)];
  });
  expect(values).toEqual([4_999_998, 4_999_999]);
});
