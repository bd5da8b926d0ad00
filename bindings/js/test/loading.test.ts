// `init` on every kind of host: it trains wherever it can, and otherwise says why not.
import { readdirSync, readFileSync } from 'node:fs';
import { gzipSync } from 'node:zlib';
import { describe, expect, test } from 'vitest';
import type { Tensor } from '../../../dist/index.js';
import { fromRoot, ISOLATION, serve } from '../../../examples/web/server.mjs';
import { chromium, HOSTS, type Host, node } from './support/hosts.js';
import { output } from './support/scratch.js';

/** Opens the CPU with two threads if it can, and fits one weight to 3. */
const train = (host: Host) =>
  host.run(async (eg) => {
    const { name, reason } = await eg.init({ device: 'cpu', threads: 2 });
    const weight = eg.zeros([], { requiresGrad: true });
    const sgd = new eg.optim.SGD([weight], { lr: 0.5 });
    weight.sub(3).square().backward();
    sgd.step();
    return { name, reason, weight: await weight.item() };
  });

const trained = (threads: RegExp, reason: RegExp) => ({
  weight: 3,
  name: expect.stringMatching(threads),
  reason: expect.stringMatching(reason),
});

describe.each(HOSTS)('$name', ({ open }) => {
  test('nothing works before init, and the error says so', async () => {
    await using host = await open();
    expect(await host.run((eg, { failure }) => failure(() => eg.zeros([1])))).toMatch(/await init\(\)/);
    expect(await train(host)).toEqual(trained(/2 threads/, /^(?!.*thread)/));
  });

  test('equal options give the same device, and others change the default for new tensors only', async () => {
    await using host = await open();
    const facts = await host.run(async (eg, { failure }) => {
      const [a, b] = await Promise.all([
        eg.init({ device: 'cpu', threads: 2 }),
        eg.init({ device: 'cpu', threads: 2 }),
      ]);
      const early = eg.ones([2]);
      const other = await eg.init({ device: 'cpu', threads: 1 });
      const model = new eg.nn.Linear(2, 1).to(a);
      return {
        same: [a === b, a !== other, early.device === a, eg.ones([2]).device === other, model.weight.device === a],
        mixed: await failure(() => early.add(eg.ones([2]))),
        moved: await early
          .to(other)
          .add(eg.ones([2]))
          .tolist(),
        unknown: await failure(() => eg.init({ device: 'abacus' as never })),
        misspelt: await failure(() => eg.init({ thread: 2 } as never)),
      };
    });
    expect(facts).toEqual({
      same: [true, true, true, true, true],
      mixed: expect.stringMatching(/^invalid_argument: add: .*device/),
      moved: [2, 2],
      unknown: expect.stringMatching(/^device: init: .*abacus/),
      misspelt: 'invalid_argument: init: unknown argument "thread"',
    });
  });
});

test.each([node, chromium])('wasm trains where large and shared memories are refused, in host %#', async (open) => {
  await using host = await open();
  await host.run((_, inside) => inside.refuseMemory(({ shared, maximum = 0 }) => shared || maximum > 8192));
  expect(await train(host)).toEqual(trained(/1 thread/, /shared memory was refused/));
});

test.each([
  ['relaxed-threads', ISOLATION, true],
  ['relaxed-single', {}, true],
  ['simd-threads', ISOLATION, false],
  ['simd-single', {}, false],
])('detection chooses %s', async (build, headers, relaxed) => {
  await using host = await chromium(headers);
  const fetched: string[] = [];
  host.page.on('request', (request) => fetched.push(request.url()));
  if (!relaxed) await host.run((_, inside) => inside.hideRelaxedSimd());
  const isolated = headers === ISOLATION;
  expect(await train(host)).toEqual(isolated ? trained(/2 threads/, /^(?!.*thread)/) : trained(/1 thread/, /COOP/));
  expect(fetched.filter((url) => url.endsWith('.wasm'))).toEqual([expect.stringContaining(build)]);
});

test('it trains with threads under a strict CSP', async () => {
  const policy = "script-src 'self' 'wasm-unsafe-eval'; worker-src 'self'";
  await using host = await chromium({ ...ISOLATION, 'content-security-policy': policy });
  const messages: string[] = [];
  host.page.on('console', (message) => messages.push(message.text()));
  expect(await train(host)).toEqual(trained(/2 threads/, /^(?!.*thread)/));
  expect(messages).toEqual([]);
});

test('it trains where workers are forbidden', async () => {
  await using host = await chromium({ ...ISOLATION, 'content-security-policy': "worker-src 'none'" });
  expect(await train(host)).toEqual(trained(/CPU/, /had not started/));
});

test('it trains at once in an isolated page that has no SharedArrayBuffer', async () => {
  await using host = await chromium();
  await host.page.evaluate('delete globalThis.SharedArrayBuffer');
  expect(await train(host)).toEqual(trained(/1 thread/, /share memory/));
});

test('it trains when the package is on another origin', async () => {
  const other = await serve({ '/dist/': fromRoot('dist') }, { 'access-control-allow-origin': '*' });
  await using host = await chromium(ISOLATION, other.url);
  expect(await train(host).finally(other.close)).toEqual(trained(/1 thread/, /another origin/));
});

test('a wrong wasm file gives an error that names it, and init can be tried again', async () => {
  await using host = await chromium({});
  const init = () => host.run((eg, { failure }) => failure(() => eg.init()));
  await host.page.route('**/*.wasm', (route) => route.fulfill({ body: '<!doctype html>' }), { times: 1 });
  expect(await init()).toMatch(/http:.*relaxed-single\.wasm.*web page/);

  const version = await host.run((eg) => eg.version);
  const body = readFileSync(fromRoot('dist/wasm/relaxed-single.wasm'));
  const stale = version.replace(/\d/g, '9');
  body.write(stale, body.length - stale.length);
  await host.page.route('**/*.wasm', (route) => route.fulfill({ body }), { times: 1 });
  expect(await init()).toContain(`version ${stale}, but the JavaScript of ${version}`);
  expect((await train(host)).weight).toBe(3);
});

test('tensors work above 2 GiB, and arrays outlive the growth of the heap', async () => {
  await using host = await node();
  const facts = await host.run(async (eg, { failure }) => {
    await eg.init({ device: 'cpu' });
    const early = await eg.tensor([4, 5]).data();
    const ballast = Array.from({ length: 9 }, () => eg.tensor(new Float32Array(2 ** 26)));
    await eg.synchronize();
    const large = eg.tensor(new Float32Array(2 ** 20).fill(1)).mul(2);
    const file = await eg.io.saveSafetensors({ large, small: eg.tensor([1, 2, 3]) });
    const { tensors } = await eg.io.loadSafetensors(file);
    return {
      held: ballast.length * 2 ** 28 <= eg.memory().bytes,
      values: [[...early], await tensors.small?.tolist(), await tensors.large?.sum().item()],
      refused: await failure(() =>
        eg.scope(() =>
          eg
            .rand([2 ** 29])
            .cumsum(0)
            .data(),
        ),
      ),
      next: await eg.ones([3]).sum().item(),
    };
  });
  expect(facts).toEqual({
    held: true,
    values: [[4, 5], [1, 2, 3], 2 ** 21],
    refused: expect.stringMatching(/^out_of_memory: .*\(\d{10} bytes\)/),
    next: 3,
  });
});

test('an array outlives the growth of a memory that is not shared', async () => {
  await using host = await chromium({});
  const values = await host.run(async (eg) => {
    await eg.init({ device: 'cpu' });
    const early = await eg.tensor([4, 5]).data();
    const ballast = eg.tensor(new Float32Array(2 ** 27));
    return [
      ...early,
      await ballast
        .narrow(0, 2 ** 27 - 1, 1)
        .add(1)
        .item(),
    ];
  });
  expect(values).toEqual([4, 5, 1]);
});

test('a header that claims more than its file holds is refused within a heap of 256 MiB', async () => {
  await using host = await node();
  const failures = await host.run(async (eg, { failure, refuseMemory }) => {
    refuseMemory(({ maximum = 0 }) => maximum > 4096);
    await eg.init({ device: 'cpu', threads: 1 });
    const safetensors = (header: string, claimed = header.length) =>
      new Blob([BigUint64Array.of(BigInt(claimed)), header, 'data']);
    const npy = (header: string) =>
      new Blob([Uint8Array.of(0x93), 'NUMPY\x01\0', Uint16Array.of(header.length), header, 'data']);
    // The second count's size in bytes wraps around in 32 bits to 4, which is what the file holds.
    const loads = [2 ** 28, 2 ** 30 + 1].flatMap((n) => [
      () => eg.io.loadSafetensors(safetensors('{}', 4 * n - 2)),
      () => eg.io.loadSafetensors(safetensors(`{"x":{"dtype":"F32","shape":[${n}],"data_offsets":[0,${4 * n}]}}`)),
      () => eg.io.loadNpy(npy(`{'descr': '<f4', 'fortran_order': False, 'shape': (${n},)}`)),
    ]);
    return Promise.all(loads.map(failure));
  });
  expect(failures).toEqual(Array(6).fill(expect.stringMatching(/^format: .*(cut short|claims a header)/)));
});

test('it trains in Node with no home, and no right to write anywhere', async () => {
  const script = `const eg = await import('${fromRoot('dist/node.js')}');
    await eg.init({ device: 'cpu', threads: 1 });
    const weight = eg.zeros([], { requiresGrad: true });
    weight.sub(3).square().backward();
    new eg.optim.SGD([weight], { lr: 0.5 }).step();
    console.log(String(await weight.item()));`;
  const readOnly = [process.execPath, '--permission', '--allow-fs-read=*', '--input-type=module', '-e', script];
  expect(await output('env', ['-u', 'HOME', '-u', 'XDG_CACHE_HOME', ...readOnly])).toBe('3\n');
});

test('a page that trains on the CPU downloads at most 650 KB, gzipped', async () => {
  await using host = await chromium();
  const paths = new Set<string>();
  host.page.on('request', (request) => paths.add(new URL(request.url()).pathname));
  await host.run(async (eg) => {
    await eg.init({ device: 'cpu' });
    const model = new eg.nn.Linear(2, 2);
    const loader = new eg.data.DataLoader([eg.randn([8, 2]), eg.randint(2, [8])], { batchSize: 4, shuffle: true });
    const step = ([x, target]: [Tensor, Tensor]) => {
      const output = model.forward(x);
      return { loss: eg.F.crossEntropy(output, target), output, target };
    };
    await new eg.train.Trainer(model, new eg.optim.Adam(model.parameters()), loader, step, { metrics: ['f1'] }).fit();
  });
  const files = [...paths].filter((path) => path.startsWith('/dist/'));
  expect(files).toEqual(expect.arrayContaining(['/dist/index.js', '/dist/wasm/relaxed-threads.wasm']));
  const sizes = files.map((path) => gzipSync(readFileSync(fromRoot(path.slice(1)))).length);
  expect(sizes.reduce((a, b) => a + b)).toBeLessThanOrEqual(650_000);
});

test('the GPU backends and the formats are fetched when first needed, and a failed fetch is tried again', async () => {
  await using host = await chromium({});
  const fetched: string[] = [];
  host.page.on('request', (request) =>
    fetched.push(
      ...(request
        .url()
        .match(/\.(gpu|io)\.wasm$/)
        ?.slice(1) ?? []),
    ),
  );
  await train(host);
  expect(fetched).toEqual([]);
  await host.page.route('**/*.io.wasm', (route) => route.abort(), { times: 1 });
  const facts = await host.run(async (eg, { failure }) => {
    const refused = await failure(() => eg.io.saveNpy(eg.ones([1])));
    // The file holds the tensor's values at the call, though the code is loaded only after the scope has ended.
    const bytes = await eg.scope(() => {
      const weight = eg.tensor([1, 2]);
      const saving = eg.io.saveSafetensors({ weight });
      weight.zero_();
      return saving;
    });
    await eg.init();
    return [refused, await (await eg.io.loadSafetensors(bytes)).tensors.weight?.tolist()];
  });
  expect(facts).toEqual([expect.stringMatching(/cannot load .*io\.wasm/), [1, 2]]);
  expect(fetched).toEqual(['io', 'io', 'gpu']);
});

test("only Node's entry imports from Node", () => {
  const scripts = readdirSync(fromRoot('dist'), { recursive: true, encoding: 'utf8' }).filter((f) => f.endsWith('.js'));
  const importers = scripts.filter((file) => /['"]node:/.test(readFileSync(fromRoot(`dist/${file}`), 'utf8')));
  expect(importers.sort()).toEqual(['node.js', 'node_host.js', 'node_socket.js', 'node_worker.js']);
});
