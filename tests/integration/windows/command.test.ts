// The command of the Windows archive, under Wine, beside the command for Linux.
import { cpSync, mkdirSync, readdirSync, readFileSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { type Program, Stage } from '../../../bench/distributed/programs.mjs';
import { fromRoot } from '../../../examples/web/server.mjs';
import { writePoints, writeSites } from '../../distributed/support.js';

const command = join(process.env.EVERYGRAD_TEST_ARCHIVE ?? '', 'bin/everygrad.exe');
const folder = 'Mes données 日本語';

const onWindows = (stage: Stage, ...args: (string | number)[]) =>
  stage.start('wine', [command, ...args, '--json'], { XDG_CACHE_HOME: `Z:${stage.cache}` });

async function succeeded(program: Program) {
  expect(await program.ended, program.notes).toBe(0);
  return program;
}

/** Checks that both systems print the same, but for the last digits of numbers. */
async function expectSameOnBoth(stage: Stage, ...args: string[]) {
  const [windows, linux] = await Promise.all([onWindows(stage, ...args), stage.everygrad(...args)].map(succeeded));
  const close = (_: string, value: unknown) => (typeof value === 'number' ? expect.closeTo(value, 4) : value);
  expect(linux?.lines.length).toBeGreaterThan(0);
  expect(windows?.lines.map(({ text }) => JSON.parse(text))).toEqual(
    linux?.lines.map(({ text }) => JSON.parse(text, close)),
  );
}

test('a model trained from a path with spaces and accents predicts the same on Linux', async () => {
  await using stage = new Stage();
  writePoints(stage, `${folder}/été.csv`);
  const flags = ['--table', `${folder}\\été.csv`, '--target', 'side', '--out', `${folder}\\modèle.safetensors`];
  // The second run replaces the files of the first.
  for (const seed of [1, 2]) {
    const run = await succeeded(onWindows(stage, 'train', ...flags, '--seed', seed));
    expect((await run.line('result')).metrics.val_accuracy).toBeGreaterThan(0.9);
  }
  expect(readdirSync(join(stage.folder, folder), { recursive: true }).join()).not.toMatch(/\.partial|\.lock/);
  await expectSameOnBoth(stage, 'predict', `${folder}/modèle.safetensors`, `${folder}/été.csv`);

  const refused = onWindows(stage, 'predict', `${folder}/modèle.safetensors`, 'où.csv');
  expect([await refused.ended, refused.notes]).toEqual([3, expect.stringMatching(/où\.csv: No such file.*\n$/)]);
});

test('pictures are decoded as on Linux', async () => {
  await using stage = new Stage();
  const pictures = readdirSync(fromRoot('tests/fixtures/pictures')).filter((name) => !name.endsWith('.npz'));
  for (const [index, name] of pictures.entries()) {
    const place = join(stage.folder, folder, index % 2 ? 'impair' : 'paire à');
    mkdirSync(place, { recursive: true });
    cpSync(fromRoot(`tests/fixtures/pictures/${name}`), join(place, name));
  }
  await succeeded(onWindows(stage, 'train', '--images', folder, '--epochs', 1, '--out', 'model.safetensors'));
  await expectSameOnBoth(
    stage,
    'predict',
    'model.safetensors',
    ...pictures.map((name) => fromRoot(`tests/fixtures/pictures/${name}`)),
  );
});

test('a run keeps others out of its folder, saves on Ctrl-C, and resumes on Linux', async () => {
  await using stage = new Stage();
  const flags = ['train', ...writePoints(stage), '--out', 'model.safetensors', '--epochs', 1e6];
  const first = onWindows(stage, ...flags);
  await first.line('step');
  const second = onWindows(stage, ...flags);
  expect([await second.ended, second.notes]).toEqual([3, expect.stringContaining('another run is saving')]);
  expect(await first.kill('SIGINT'), first.notes).toBe(130);
  const resumed = stage.everygrad(...flags, '--resume');
  expect((await resumed.line('step')).step).toBeGreaterThan(first.all('step').at(-1)?.step ?? Number.NaN);
});

test('a coordinator makes its certificate, and sums securely over workers of both systems', async () => {
  await using stage = new Stage();
  const server = onWindows(stage, 'serve', ...writeSites(stage), '--secure', '--tls', '--port', 0);
  const { link } = await server.line('listening');
  expect(readFileSync(join(stage.cache, 'everygrad/certificates/127.0.0.1/certificate.pem'), 'utf8')).toContain(
    'BEGIN',
  );
  // Wine keeps a folder's access rights as its mode, in which it gives the user's rights to the group too.
  expect(statSync(join(stage.cache, 'everygrad/certificates/127.0.0.1')).mode & 0o7).toBe(0);
  const rival = onWindows(stage, 'serve', '--no-model', '--out', 'other', '--port', new URL(link).port);
  expect([await rival.ended, rival.notes]).toEqual([3, expect.stringContaining('cannot listen')]);
  const workers = [onWindows(stage, 'work', link, '--table', '0.csv'), stage.work(link, '--table', '1.csv')];
  expect((await server.line('result')).metrics.val_accuracy).toBeGreaterThan(0.85);
  await Promise.all([server, ...workers].map(succeeded));
});

test('a coordinator serves the pages of its archive', async () => {
  await using stage = new Stage();
  const { link } = await onWindows(stage, 'serve', '--no-model', '--port', 0).line('listening');
  for (const [path, file] of [
    ['', 'pages/join.html'],
    ['everygrad/pages/join.js', 'pages/join.js'],
  ] as const) {
    expect(await (await fetch(new URL(path, link))).text()).toBe(readFileSync(fromRoot(`dist/${file}`), 'utf8'));
  }
});
