// The hub's client, in the command, in Node and in Chromium, against a server of our own.
import { existsSync, readdirSync, readFileSync, readlinkSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { afterAll, afterEach, beforeAll, describe, expect, test, vi } from 'vitest';
import * as eg from '../../../dist/node.js';
import { fromRoot } from '../../../examples/web/server.mjs';
import { chromium, type Host } from './support/hosts.js';
import { etagOf, hubEnvironment, type Request, serveHub } from './support/mock_hub.js';
import { output, scratch, write } from './support/scratch.js';

const MODEL = 'test/gpt2';
const WEIGHTS = 'model.safetensors';
const COMMAND = fromRoot('build/native/bin/everygrad');

let page: Host;
beforeAll(async () => {
  await eg.init({ device: 'cpu' });
  page = await chromium();
  await page.run(async (eg) => void (await eg.init({ device: 'cpu', threads: 1 })));
});
afterAll(() => page[Symbol.asyncDispose]());
afterEach(() => void vi.unstubAllEnvs());

/**
 * The files of a GPT-2 that writes only `letter`, if they are all read together. It has vocab.json and merges.txt in
 * place of tokenizer.json.
 */
async function gptThatWrites(letter: 'x' | 'y') {
  const sizes = { n_positions: 8, vocab_size: 3, n_layer: 1, n_head: 1, n_embd: 64 };
  using gpt = new eg.models.GPT(...(Object.values(sizes) as [number]));
  const likeliest = letter === 'x' ? 1 : 2;
  const weights = await eg.scope(() => {
    const zeros = gpt.namedParameters().map(([key, value]) => [key, (key.includes('.c_') ? value.T : value).mul(0)]);
    const row = eg.arange(3).eq(likeliest).to('float32').view([3, 1]);
    const decisive = { 'transformer.wte.weight': row.repeat([1, 64]), 'transformer.ln_f.bias': eg.ones([64]) };
    return eg.io.saveSafetensors({ ...Object.fromEntries(zeros), ...decisive });
  });
  return {
    'config.json': JSON.stringify({ model_type: 'gpt2', ...sizes }),
    'vocab.json': JSON.stringify({ a: 0, [letter]: likeliest, z: 3 - likeliest }),
    'merges.txt': '',
    [WEIGHTS]: weights,
  };
}

/** Each has the model write one letter. */
const CLIENTS = {
  'the command': async (env: Record<string, string>) => {
    const args = ['generate', MODEL, '--prompt', 'a', '--max-new-tokens', '1', '--temperature', '0', '--device', 'cpu'];
    return (await output(COMMAND, args, env)).trim().slice(1);
  },
  Node: async (env: Record<string, string>) => {
    for (const [name, value] of Object.entries(env)) vi.stubEnv(name, value);
    using model = await eg.tasks.fromPretrained(await eg.io.openHub(MODEL));
    return await model.generate('a', { maxNewTokens: 1, temperature: 0 });
  },
  Chromium: (env: Record<string, string>) =>
    page.run(
      async (eg, _, [endpoint, cache]) => {
        const model = await eg.tasks.fromPretrained(await eg.io.openHub('test/gpt2', { endpoint, cache }));
        return await model.generate('a', { maxNewTokens: 1, temperature: 0 });
      },
      [env.HF_ENDPOINT, env.XDG_CACHE_HOME] as const,
    ),
};

/** A hub with the model that writes "x", and a client with an empty cache. */
async function setUp(client: keyof typeof CLIENTS) {
  const hub = await serveHub();
  const files = await gptThatWrites('x');
  const commit = hub.commit(MODEL, files);
  const caches = scratch();
  const run = (more: Record<string, string> = {}) => CLIENTS[client]({ ...hubEnvironment(hub.url, caches), ...more });
  const downloads = () => hub.requests.filter(isDownload);
  return { hub, files, commit, caches, run, downloads };
}

const isDownload = ({ method, path }: Request) => method === 'GET' && !path.startsWith('/api/');
const isOfWeights = (request: Request) => isDownload(request) && request.server === 'storage';

describe.for(['the command', 'Node', 'Chromium'] as const)('in %s', (client) => {
  test('every file comes from one commit, and the next run follows the branch', async () => {
    const { hub, run, downloads } = await setUp(client);
    const next = await gptThatWrites('y');
    hub.interfere = ({ method }) => {
      if (method === 'GET') hub.commit(MODEL, next);
      return undefined;
    };
    expect(await run()).toBe('x');
    hub.requests.length = 0;
    expect(await run()).toBe('y');
    // The two commits have the same config.json.
    expect(downloads().filter(({ path }) => path.endsWith('config.json'))).toEqual([]);
  });

  test('a second run asks only for the commit, and needs no hub even for a file that is absent', async () => {
    const { hub, run } = await setUp(client);
    await run();
    hub.requests.length = 0;
    expect(await run()).toBe('x');
    expect(hub.requests.map(({ method }) => method)).toEqual(['HEAD']);
    hub.interfere = () => 'hang up';
    expect(await run()).toBe('x');
  });

  test('two endpoints give their own models', async () => {
    const { run } = await setUp(client);
    const other = await serveHub();
    other.commit(MODEL, await gptThatWrites('y'));
    expect([await run(), await run({ HF_ENDPOINT: other.url }), await run()]).toEqual(['x', 'y', 'x']);
  });

  test.for(['vocab.json', WEIGHTS])('a damaged %s is refused, and is not kept', async (file) => {
    const { hub, run } = await setUp(client);
    const isOfFile = (request: Request) =>
      file === WEIGHTS ? isOfWeights(request) : isDownload(request) && request.path.endsWith(file);
    hub.interfere = (request) => (isOfFile(request) ? 'damage' : undefined);
    await expect(run()).rejects.toThrow(new RegExp(`${file}: the file came damaged.*hash`));
    hub.interfere = () => undefined;
    hub.requests.length = 0;
    expect(await run()).toBe('x');
    expect(hub.requests.filter(isOfFile)).toHaveLength(1);
  });

  test('a file of the wrong size is refused', async () => {
    const { hub, run } = await setUp(client);
    hub.interfere = (request) => (isOfWeights(request) ? { status: 200, body: Buffer.alloc(9) } : undefined);
    await expect(run()).rejects.toThrow(/has 9 bytes, where the server states/);
  });

  test('it retries, and resumes where a download broke', async () => {
    const { hub, files, run } = await setUp(client);
    const ofHeads = [{ status: 503 }, { status: 408 }];
    const ofWeights = [{ status: 429 }, 'cut', { status: 500 }, 'cut'] as const;
    let seen = 0;
    hub.interfere = (request) => (isOfWeights(request) ? ofWeights[seen++] : ofHeads.shift());
    expect(await run()).toBe('x');
    const half = files[WEIGHTS].length >> 1;
    const starts = [half, half, half + ((files[WEIGHTS].length - half) >> 1)].map((start) => `bytes=${start}-`);
    expect(hub.requests.filter(isOfWeights).map(({ range }) => range)).toEqual([undefined, undefined, ...starts]);
  });

  test('it starts over if the server ignores the range', async () => {
    const { hub, run } = await setUp(client);
    hub.interfere = (request) => (isOfWeights(request) ? (request.range ? 'ignore range' : 'cut') : undefined);
    expect(await run()).toBe('x');
    expect(hub.requests.filter(isOfWeights)).toHaveLength(2);
  });

  test('a missing revision and a login page are not taken for a missing file', async () => {
    const { hub, run } = await setUp(client);
    hub.interfere = () => ({ status: 404, headers: { 'x-error-code': 'RevisionNotFound' } });
    await expect(run()).rejects.toThrow(/resolve\/main\/config.json: the model has no such revision/);
    hub.interfere = () => ({ status: 200, headers: { 'content-type': 'text/html' }, body: Buffer.from('<p>') });
    await expect(run()).rejects.toThrow(/the answer is a web page/);
  });

  test("a plain web server's files are kept until it says that they have changed", async () => {
    const { hub, files, run, downloads } = await setUp(client);
    const servePlainly = (served: Record<string, string | Uint8Array>, etag: string) => {
      hub.interfere = ({ path }) => {
        const content = served[path.replace(`/${MODEL}/resolve/main/`, '')];
        return content === undefined ? { status: 404 } : { status: 200, headers: { etag }, body: Buffer.from(content) };
      };
    };
    servePlainly(files, '"1"');
    expect([await run(), await run()]).toEqual(['x', 'x']);
    expect(downloads()).toHaveLength(4);
    servePlainly(await gptThatWrites('y'), '"2"');
    expect(await run()).toBe('y');
    hub.interfere = () => 'hang up';
    expect(await run()).toBe('y');
  });
});

describe.for(['the command', 'Node'] as const)('in %s', (client) => {
  test("the cache is Hugging Face's, in HF_HOME, and HF_HUB_OFFLINE keeps to it", async () => {
    const { hub, files, commit, caches, run } = await setUp(client);
    const HF_HOME = join(caches, 'home');
    await expect(run({ HF_HOME, HF_HUB_OFFLINE: '1' })).rejects.toThrow(/not in the cache, and HF_HUB_OFFLINE is set/);
    expect(hub.requests).toEqual([]);
    await run({ HF_HOME, HF_HUB_OFFLINE: '0' });

    const folder = join(HF_HOME, 'hub/models--test--gpt2');
    const blob = `blobs/${etagOf(WEIGHTS, Buffer.from(files[WEIGHTS]))}`;
    expect(readFileSync(join(folder, 'refs/main'), 'utf8')).toBe(commit);
    expect(readlinkSync(join(folder, 'snapshots', commit, WEIGHTS))).toBe(`../../${blob}`);
    expect(readdirSync(join(folder, '.no_exist', commit))).toContain('tokenizer.json');
    hub.requests.length = 0;
    expect(await run({ HF_HOME: '', HF_HUB_CACHE: join(HF_HOME, 'hub'), HF_HUB_OFFLINE: 'True' })).toBe('x');
    expect(hub.requests).toEqual([]);

    rmSync(join(folder, blob));
    expect(await run({ HF_HOME, HF_HUB_CACHE: '', HF_HUB_OFFLINE: '' })).toBe('x');
    expect(existsSync(join(folder, blob))).toBe(true);
  });

  test('the token opens a gated model, and goes to the hub alone', async () => {
    const { hub, caches, run } = await setUp(client);
    hub.token = 'hf_secret';
    await expect(run()).rejects.toThrow(/accept its terms.*set HF_TOKEN/);
    expect(await run({ HF_TOKEN: hub.token })).toBe('x');
    write(join(caches, 'home/token'), `${hub.token}\n`);
    expect(await run({ HF_TOKEN: '', HF_HOME: join(caches, 'home') })).toBe('x');
    const stored = hub.requests.filter(({ server }) => server === 'storage');
    expect(stored.map(({ authorization }) => authorization)).toEqual([undefined, undefined]);
  });

  test('a cache that cannot be written only costs another download', async () => {
    const { caches, run } = await setUp(client);
    expect(await run({ HF_HUB_CACHE: write(join(caches, 'a file'), '') })).toBe('x');
  });
});

test("Node finds the user's home without HOME", async () => {
  const { hub, caches } = await setUp('Node');
  // As on Windows, only os.homedir knows the home.
  const script = `
    import os from 'node:os';
    import { syncBuiltinESMExports } from 'node:module';
    os.homedir = () => ${JSON.stringify(caches)};
    syncBuiltinESMExports();
    delete process.env.HOME;
    const eg = await import(${JSON.stringify(fromRoot('dist/node.js'))});
    await eg.init({ device: 'cpu', threads: 1 });
    await (await eg.io.openHub('${MODEL}')).read('config.json');`;
  await output(process.execPath, ['--input-type=module', '-e', script], hubEnvironment(hub.url, ''));
  expect(readdirSync(join(caches, '.cache/huggingface/hub'))).toEqual(['models--test--gpt2']);
});

test('reads at the same time share a commit, and names are encoded and cannot leave the cache', async () => {
  const { hub, commit, caches } = await setUp('Node');
  for (const [name, value] of Object.entries(hubEnvironment(hub.url, caches))) vi.stubEnv(name, value);
  const latest = hub.commit(MODEL, { 'a/b #1.txt': 'old' });
  hub.interfere = ({ method }) => void (method === 'GET' && hub.commit(MODEL, { 'a/b #1.txt': 'newer' }));
  const folder = await eg.io.openHub(MODEL);
  const [, second] = await Promise.all([folder.read('config.json'), folder.read('a/b #1.txt')]);
  expect(second).toHaveLength(3);
  const kept = join(caches, 'huggingface/hub/models--test--gpt2/snapshots', latest, 'a/b #1.txt');
  expect(readFileSync(kept, 'utf8')).toBe('old');
  expect(await (await eg.io.openHub(MODEL, { revision: commit })).read('a/b #1.txt')).toBeNull();

  await expect(folder.read('../x')).rejects.toThrow(/not a file of a model/);
  await expect(eg.io.openHub(MODEL, { revision: 'x/../../y' })).rejects.toThrow(/not the name of a revision/);
  const pull = await eg.io.openHub(MODEL, { revision: 'refs/pr/1' });
  await expect(pull.read('config.json')).rejects.toThrow('resolve/refs%2Fpr%2F1/config.json');
  hub.interfere = () => ({ status: 200, headers: { 'x-repo-commit': '../../x' } });
  await expect((await eg.io.openHub(MODEL)).read('config.json')).rejects.toThrow(/commit has no valid name/);
});

test('a download of Fashion-MNIST with the wrong checksum is not kept', async () => {
  const { hub, caches } = await setUp('the command');
  hub.interfere = () => ({ status: 200, body: Buffer.from('<html>') });
  const env = { PATH: '', XDG_DATA_DIRS: caches, XDG_CACHE_HOME: caches, EVERYGRAD_FASHION_MNIST_URL: hub.url };
  await expect(output(COMMAND, ['fetch', 'fashion-mnist'], env)).rejects.toThrow(/checksum/);
  expect(readdirSync(join(caches, 'everygrad/fashion-mnist'))).toEqual([]);
});
