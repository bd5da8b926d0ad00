// Folders, storage and compressed files, in Node and in a browser.
import { randomUUID } from 'node:crypto';
import { readdirSync, readFileSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { gzipSync } from 'node:zlib';
import { describe, expect, test } from 'vitest';
import * as eg from '../../../dist/node.js';
import { fromRoot } from '../../../examples/web/server.mjs';
import { chromium, HOSTS, useHost } from './support/hosts.js';
import { output, scratch, write } from './support/scratch.js';

test('Node lists each folder once whatever links to it, and at any depth', async () => {
  const root = scratch();
  const deep = 'a/b/c/d/e/f/g/h/i/j/k/l/0';
  for (const name of ['set/cats/1', 'set/dogs/2', 'beside/3', 'store/birds/4', 'store/other/5', `set/${deep}`]) {
    write(join(root, name), '');
  }
  const links = {
    'set/cats/self': '.',
    'set/cats/up': '..',
    'set/cats/above': '../..',
    'set/alias': 'dogs',
    'set/birds': '../store/birds',
    'set/fowl': '../store/birds',
    'store/birds/up': '..',
    'set/broken': 'absent',
    'set/loop': 'loop',
    'set/dogs/6': '../../beside/3',
  };
  for (const [link, target] of Object.entries(links)) symlinkSync(target, join(root, link));
  expect((await eg.io.openFolder(join(root, 'set'))).files).toEqual([deep, 'birds/4', 'cats/1', 'dogs/2', 'dogs/6']);
});

test('a save in Node removes the drafts of killed writers, and none of a live one', async () => {
  const folder = scratch();
  const script = `import { open } from 'node:fs/promises';
    const storage = await (await import('${fromRoot('dist/node.js')}')).io.openStorage(process.argv[1]);
    Object.getPrototypeOf(await open(process.execPath)).sync = () => process.kill(process.pid, 'SIGKILL');
    await storage.save('best', Uint8Array.of(1));`;
  const killed = output(process.execPath, ['--input-type=module', '-e', script, folder]);
  await expect(killed).rejects.toMatchObject({ signal: 'SIGKILL' });
  expect(readdirSync(folder)).toEqual([expect.stringMatching(/^best.*partial$/)]);
  const live = `a.${process.ppid}-0-${randomUUID()}.partial`;
  for (const name of [live, 'notes.partial', `last.safetensors.${randomUUID()}.partial`]) write(join(folder, name), '');
  await (await eg.io.openStorage(folder)).save('last', Uint8Array.of(2));
  expect(readdirSync(folder).sort()).toEqual([live, 'last.safetensors', 'notes.partial']);
});

test('a run in Node learns before its first step that it cannot save', async () => {
  const file = write(join(scratch(), 'file'), '');
  const storage = await eg.io.openStorage(join(file, 'run'));
  await expect(storage.claim?.()).rejects.toThrow(/cannot save in .*file.run/);
});

test('a Blob of 2 GiB is refused before it is read', async () => {
  await eg.init({ device: 'cpu' });
  const blob = Object.defineProperties(new Blob([]), { size: { value: 2 ** 31 }, arrayBuffer: { value: undefined } });
  await expect(eg.io.load(blob)).rejects.toThrow(/less than 2 GiB/);
  const folder = await eg.io.openFolder(new Map([['large', blob]]));
  await expect(folder.read('large')).rejects.toThrow(/less than 2 GiB/);
});

test("a program resumes the first release's run on pictures, with the pixels of then", async () => {
  await eg.init({ device: 'cpu' });
  const released = (name: string) => fromRoot(`tests/released/1/command/${name}`);
  const { pictures: then } = JSON.parse(readFileSync(released('expected.json'), 'utf8'));
  const storage = await eg.io.openStorage(scratch());
  await storage.save('last', new Uint8Array(readFileSync(released('pictures-checkpoint.safetensors'))));
  const images = await eg.io.readImages(await eg.io.openFolder(released('pictures')));
  const job = await eg.tasks.imageJob(images, { epochs: 40, batchSize: 4, storage });
  const { history } = await job.trainer().fit();
  expect(history.find(({ step }) => step === then.step)?.val_loss).toBeCloseTo(then.val_loss, 3);
});

test("a page's first save asks the browser to keep the storage, and `persist` gives the answer", async () => {
  await using host = await chromium();
  const facts = await host.run(async (eg) => {
    let asked = 0;
    navigator.storage.persist = async () => ++asked > 0;
    const storage = await eg.io.openStorage('run');
    for (const name of ['best', 'last']) await storage.save(name, Uint8Array.of(1));
    return [asked, await storage.persist()];
  });
  expect(facts).toEqual([1, true]);
});

describe.each(HOSTS)('in $name', ({ open }) => {
  const run = useHost(open);

  test('of two runs on one storage, one is refused before it overwrites the other', async () => {
    const facts = await run(async (eg, { failure }, name) => {
      const [first, second] = [await eg.io.openStorage(name), await eg.io.openStorage(name)];
      for (const storage of [first, second]) await storage.load('last');
      await Promise.all([1, 2].map((byte) => first.save('last', Uint8Array.of(byte))));
      const refusals = [];
      for (const entry of ['best', 'last']) refusals.push(await failure(() => second.save(entry, Uint8Array.of(9))));
      await second.save('notes', Uint8Array.of(9));
      await first.save('last', Uint8Array.of(3));
      // A run that begins later goes on from the latest checkpoint, and may save.
      const kept = [await second.load('best'), ...((await second.load('last')) ?? [])];
      await second.save('last', Uint8Array.of(4));
      return { refusals, kept };
    }, scratch());
    expect(facts).toEqual({ refusals: Array(2).fill(expect.stringMatching(/^io: .*another run/)), kept: [null, 3] });
  });

  test('a large gzip file comes back whole, and one that states too much is refused by its start', async () => {
    const zipped = (start: number[], size: number) => {
      const content = Buffer.alloc(size);
      content.set(start);
      content[size - 1] = 7;
      return gzipSync(content).toString('base64');
    };
    const files = {
      large: zipped([5], 2 ** 26 + 2 ** 20),
      fitting: zipped([0, 0, 8, 1, 0, 0x20, 0, 0], 2 ** 21 + 8),
      huge: zipped([0, 0, 8, 2, 0, 0, 0, 3, 0x40, 0, 0, 0], 2 ** 21),
      long: zipped([0, 0, 8, 1, 0, 0, 0, 2], 2 ** 21),
    };
    const facts = await run(async (eg, { failure }, files) => {
      const bytesOf = (text: string) => Uint8Array.from(atob(text), (letter) => letter.charCodeAt(0));
      const large = await eg.io.gunzip(bytesOf(files.large));
      return [
        [large.length, large[0], large.at(-1)],
        await (await eg.io.load(bytesOf(files.fitting))).tensors.default?.max().item(),
        await failure(() => eg.io.load(bytesOf(files.huge))),
        await failure(() => eg.io.load(bytesOf(files.long))),
        await failure(() => eg.io.gunzip(bytesOf(files.long).subarray(0, 500))),
      ];
    }, files);
    expect(facts).toEqual([
      [2 ** 26 + 2 ** 20, 5, 7],
      7,
      expect.stringMatching(/^format: .*3\.0 GiB/),
      expect.stringMatching(/^format: .*larger than 10 bytes/),
      expect.stringMatching(/^format: .*damaged/),
    ]);
  });
});
