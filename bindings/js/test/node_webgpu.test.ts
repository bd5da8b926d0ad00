// WebGPU in Node, through the `webgpu` package. Each script must end by itself, and not before its last read.
import { execFile } from 'node:child_process';
import { cpSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { expect, test } from 'vitest';
import { fromRoot } from '../../../examples/web/server.mjs';
import { NODE_ENVIRONMENT, NODES } from './support/hosts.js';
import { scratch } from './support/scratch.js';

const runWith = async (EVERYGRAD_NATIVE: string, ...args: string[]) => {
  const options = { env: { ...NODE_ENVIRONMENT, EVERYGRAD_NATIVE }, cwd: fromRoot('') };
  return (await promisify(execFile)(process.execPath, args, options)).stdout;
};
const runNode = (...args: string[]) => runWith('0', ...args);

// Chromium runs every part through the same host and the same compiler of WGSL.
test.each(['0', '1'])('the script for real GPUs replays records, with EVERYGRAD_NATIVE=%s', async (native) => {
  const printed = await runWith(native, 'bindings/js/test/replay.mjs', 'webgpu', 'ops/pitfalls', 'models/mlp');
  expect(printed).toMatch(/WebGPU.*\nops\/pitfalls: (\d+) of \1 passed.*\nmodels\/mlp: 1 of 1 passed/);
});

test('a process waits for a read that nothing awaits, and then ends', async () => {
  const api = process.platform === 'darwin' ? 'metal' : 'vulkan';
  const script = `import * as eg from 'everygrad';
    eg.init({ device: 'webgpu', api: '${api}' }).then(() => eg.arange(4).sum().item().then(console.log));`;
  expect(await runNode('--input-type=module', '-e', script)).toBe('6\n');
});

test('Dawn is given no shared memory, on which it crashes in Node 20', async () => {
  const script = `import * as eg from 'everygrad';
    const { queue } = eg.webgpuDevice(await eg.init({ device: 'webgpu' })), write = queue.writeBuffer, kinds = new Set();
    queue.writeBuffer = (...all) => (kinds.add(all[2].buffer.constructor.name), write.apply(queue, all));
    console.log(await eg.tensor([1, 2]).sum().item(), ...kinds);`;
  expect(await runNode('--input-type=module', '-e', script)).toBe('3 ArrayBuffer\n');
});

test('without the package, init falls back and names it', async () => {
  const folder = scratch();
  cpSync(fromRoot('dist'), folder, { recursive: true });
  writeFileSync(join(folder, 'package.json'), '{ "type": "module" }');
  writeFileSync(join(folder, 'main.js'), "console.log((await (await import('./node.js')).init()).reason)");
  expect(await runNode(join(folder, 'main.js'))).toContain('the package "webgpu", which is not installed');
});

test.for(NODES)(
  '$name keeps tuning in a folder, and trains on where that is corrupt or cannot be made',
  async ({ open }) => {
    const folder = scratch();
    const tune = async (cache: string, untilSaved: boolean) => {
      await using host = await open();
      return await host.run(
        async (eg, { multiplyUntil, exists }, { cache, untilSaved }) => {
          await eg.init({ device: 'webgpu', cache });
          let rounds = 0;
          return multiplyUntil(eg, () => (untilSaved ? exists(cache) : ++rounds === 200));
        },
        { cache, untilSaved },
      );
    };
    const cache = join(folder, 'cache');
    expect(await tune(cache, true)).toBe(true);
    const files = readdirSync(cache).map((name) => join(cache, name));
    expect(files.map((file) => readFileSync(file, 'utf8'))).toEqual([expect.stringMatching(/WebGPU.*\t.*\t32x/)]);

    const [file = ''] = files;
    writeFileSync(file, Buffer.of(255, 9, 0, 9, 10, 200));
    expect([await tune(cache, false), await tune(join(file, 'below a file'), false)]).toEqual([true, true]);
  },
);

test.each(['cpu', 'webgpu'])('the example of a custom kernel trains on %s', async (device) => {
  const losses = (await runNode('examples/custom_kernel.ts', device)).match(/(?<=loss )\S+/g)?.map(Number);
  expect(losses?.[0]).toBeGreaterThan(0.3);
  expect(losses?.at(-1)).toBeLessThan(0.01);
});
