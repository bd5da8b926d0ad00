// The C++ library and the command, used from a project outside the checkout.
import { cpSync, mkdirSync, readdirSync, renameSync, writeFileSync } from 'node:fs';
import { basename, join } from 'node:path';
import { beforeAll, describe, expect, test } from 'vitest';
import { Stage } from '../../../bench/distributed/programs.mjs';
import { samplesOf } from '../../../bindings/js/test/support/samples.js';
import { fromRoot } from '../../../examples/web/server.mjs';
import { writePoints } from '../../distributed/support.js';
import { BUILD_TIMEOUT, ENCODER, outside, publish, REQUESTS, run } from './support.js';

const TRAINED = /accuracy: (9[5-9]|100)\./;
const SOURCES = [
  'tests/integration/install/cmake/CMakeLists.txt',
  'tests/c/calls.c',
  'examples/train_anywhere.cpp',
  'examples/monte_carlo_pi.cpp',
];

/** Builds the project in `folder`. Gives the folder of its programs. */
async function build(folder: string, cmake: string[], env: object = {}): Promise<string> {
  for (const file of SOURCES) cpSync(fromRoot(file), join(folder, basename(file)));
  writeFileSync(join(folder, 'sample.cmake'), `${samplesOf('cmake').get('install 1')}`.replace('URL', `\${URL}`));
  const cached = { ...env, CCACHE_BASEDIR: folder };
  await run(folder, [...cmake, '-B', 'build', '-G', 'Ninja'], cached);
  await run(folder, ['cmake', '--build', 'build'], cached);
  return join(folder, 'build');
}

/** Installs a build, and then moves it, as a package manager would. */
async function install(folder: string, variant: string): Promise<string> {
  await run(folder, ['cmake', '--install', fromRoot(`build/${variant}`), '--prefix', 'staged']);
  renameSync(join(folder, 'staged'), join(folder, 'moved'));
  return join(folder, 'moved');
}

async function expectNativeProgramsWork(programs: string): Promise<void> {
  expect(await run(programs, ['./train', 'cpu'])).toMatch(TRAINED);
  expect(await run(programs, ['./calls', 'checkpoints'])).toMatch('all passed');
}

const exportsOf = async (library: string) =>
  (await run('.', ['nm', '--dynamic', '--defined-only', '--demangle', '--just-symbols', library])).trim().split('\n');

describe('find_package', { timeout: BUILD_TIMEOUT }, () => {
  const [native, web] = [outside(), outside()];

  test('natively', async () => {
    const prefix = await install(native, 'native');
    const programs = await build(
      native,
      ['cmake', `-DCMAKE_PREFIX_PATH=${prefix};${process.env.EVERYGRAD_TEST_PREFIXES}`],
      {
        CC: 'clang',
        CXX: 'clang++',
      },
    );
    await expectNativeProgramsWork(programs);
    expect(await run(programs, ['./train', 'webgpu'])).toMatch(TRAINED);

    const names = await exportsOf(join(prefix, 'lib/libeverygrad_c.so'));
    expect(names).toContain('eg_call');
    expect(names.filter((name) => !name.startsWith('eg_'))).toEqual([]);
    // A library that links everygrad passes none of it on.
    expect(
      (await exportsOf(join(programs, 'libplugin.so'))).filter((name) => /^everygrad::(cpu|relu)/.test(name)),
    ).toEqual([]);
  });

  test('under Emscripten', async () => {
    const prefix = await install(web, 'web');
    const programs = await build(web, ['emcmake', 'cmake', `-Deverygrad_DIR=${prefix}/lib/cmake/everygrad`]);
    expect(await run(programs, [process.execPath, 'train.js', 'cpu'])).toMatch(TRAINED);
  });
});

describe('FetchContent', { timeout: BUILD_TIMEOUT }, () => {
  const [repository, native, web] = [outside(), outside(), outside()];
  let url: string;
  beforeAll(async () => {
    url = `-DURL=${await publish(repository)}`;
  });

  test("natively, with the system's compiler and libraries", async () => {
    await expectNativeProgramsWork(
      await build(native, ['cmake', url, '-DCMAKE_PREFIX_PATH=/usr'], { CC: 'gcc', CXX: 'g++' }),
    );
  });

  test('under Emscripten', async () => {
    const programs = await build(web, ['emcmake', 'cmake', url]);
    expect(await run(programs, [process.execPath, 'train.js', 'cpu'])).toMatch(TRAINED);
  });
});

test('the archive holds a command that trains, fine-tunes and serves with no toolchain', async () => {
  await using stage = new Stage();
  const [archive] = readdirSync(fromRoot('build/packages')).filter((file) => file.endsWith('.tar.gz'));
  const folder = join(stage.folder, 'unpacked');
  mkdirSync(folder);
  await run(folder, ['tar', '--extract', '--strip-components=1', '--file', fromRoot(`build/packages/${archive}`)]);
  const command = join(folder, 'bin/everygrad');
  const libraries = [...(await run(folder, ['ldd', command])).matchAll(/=> (\S+)/g)].map(([, path = '']) => path);
  expect(libraries.filter((path) => !/^(\/usr)?\/lib/.test(path) && !path.startsWith(folder))).toEqual([]);

  const project = 'project(user C)\nfind_package(everygrad REQUIRED c)\nadd_executable(calls calls.c)';
  writeFileSync(
    join(stage.folder, 'CMakeLists.txt'),
    `cmake_minimum_required(VERSION 3.22)\n${project}\ntarget_link_libraries(calls everygrad::c)`,
  );
  cpSync(fromRoot('tests/c/calls.c'), join(stage.folder, 'calls.c'));
  // The system's compiler must find the system's linker.
  const system = { CC: 'gcc', PATH: `/usr/bin:${process.env.PATH}` };
  await run(stage.folder, ['cmake', '-B', 'build', '-G', 'Ninja', `-DCMAKE_PREFIX_PATH=${folder}`], system);
  await run(stage.folder, ['cmake', '--build', 'build'], system);
  expect(await run(stage.folder, ['build/calls', 'checkpoints'])).toMatch('all passed');

  const table = writePoints(stage);
  for (const device of ['cpu', 'webgpu']) {
    const env = { HOME: undefined, XDG_CACHE_HOME: undefined, PATH: '', LD_DEBUG: 'libs', LD_DEBUG_OUTPUT: 'loaded' };
    expect(await run(stage.folder, [command, 'train', ...table, '--device', device], env)).toMatch(
      /accuracy: (9\d|100)\./,
    );
  }
  const loaded = await run(stage.folder, ['sh', '-c', 'grep -h "calling init.*wgpu" loaded.*']);
  expect(loaded).toContain(folder);

  const bare = (...args: string[]) => run(stage.folder, [command, ...args], { PATH: '' });
  await bare('train', '--table', REQUESTS, '--target', 'intent', '--from', ENCODER, '--out', 'tuned');
  writeFileSync(join(stage.folder, 'new.txt'), 'Is it going to snow');
  expect(await bare('predict', 'tuned', 'new.txt')).toMatch(',weather,');

  const { link } = await stage.start(command, ['serve', ...table, '--port', 0, '--json']).line('listening');
  for (const file of ['', 'everygrad/index.js']) expect((await fetch(new URL(file, link))).status).toBe(200);
});
