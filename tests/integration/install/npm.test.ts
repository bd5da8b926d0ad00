// The npm package, installed outside the checkout: it trains in Node, in a page, in a worker and through bundlers.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { cpSync, existsSync, mkdirSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import type { Browser } from 'playwright-core';
import { afterAll, beforeAll, describe, expect, onTestFinished, test } from 'vitest';
import { samplesOf } from '../../../bindings/js/test/support/samples.js';
import { launchChromium, SOFTWARE_GPU } from '../../../examples/web/headless.mjs';
import { fromRoot, ISOLATION, serve } from '../../../examples/web/server.mjs';
import {
  BUILD_TIMEOUT,
  ENCODER,
  ENVIRONMENT,
  freePort,
  outside,
  publish,
  REQUESTS,
  run,
  untilAnswered,
  withHeaders,
} from './support.js';

/** Runs the shell lines of one of the docs' samples. The suite itself has run `./dev package` in the checkout. */
function follow(sample: string, folder: string, env: object = {}): Promise<string> {
  const lines = `${samplesOf('sh').get(sample)}`.replace(/^\.\/dev package .*/, '').replaceAll('PATH/TO', '"$CLONE"');
  return run(folder, ['bash', '-ec', lines], { ...env, CLONE: fromRoot(''), npm_config_audit: 'false' });
}

const INSTALLS = {
  tarball: (project: string) => follow('install 1', project),
  'git URL': async (project: string, repository: string) =>
    run(project, ['npm', 'install', '--no-audit', `git+${await publish(repository)}`]),
};
const NODES = [
  [20, process.env.EVERYGRAD_TEST_NODE20 ?? ''],
  [24, process.execPath],
] as const;
const STRICT = "script-src 'self' 'wasm-unsafe-eval'; worker-src 'self'";

let browser: Browser;
beforeAll(async () => {
  browser = await launchChromium(SOFTWARE_GPU);
});
afterAll(() => browser.close());

type Run = { device: string; name: string; reason: string; losses: [number, number]; moved?: number };

function expectTrained(outcome: Run[] | string, threads: RegExp): Run[] {
  if (typeof outcome === 'string') throw new Error(outcome);
  expect(outcome[0]?.name, JSON.stringify(outcome)).toMatch(threads);
  expect(outcome[0]?.reason).not.toMatch('had not started');
  for (const { losses } of outcome) expect(losses[1]).toBeLessThan(losses[0] / 3);
  return outcome;
}

/** Opens the page with and without isolation, and then under the policy, if there is one. Gives the last outcome. */
async function expectPageTrains(url: string, policy?: string): Promise<Run[]> {
  let runs: Run[] = [];
  for (const headers of [{}, ISOLATION, ...(policy ? [{ ...ISOLATION, 'content-security-policy': policy }] : [])]) {
    await using page = await browser.newPage();
    const complaints: string[] = [];
    page.on('console', (message) => message.type() === 'error' && complaints.push(message.text()));
    page.on('pageerror', (error) => complaints.push(error.message.slice(0, 500)));
    await page.goto(await withHeaders(url, headers), { timeout: 120_000 });
    const text = await page
      .getAttribute('html[data-outcome]', 'data-outcome', { timeout: 60_000 })
      .catch(() => '"the page gave no outcome"');
    expect(complaints).toEqual([]);
    runs = expectTrained(JSON.parse(text ?? ''), Object.keys(headers).length ? /2 threads/ : /1 thread/);
  }
  return runs;
}

async function expectPageAndWorkerTrain(url: string, policy?: string): Promise<void> {
  expect((await expectPageTrains(url, policy)).map(({ device }) => device)).toEqual(['cpu', 'webgpu']);
  await expectPageTrains(`${url}#worker`, policy);
}

/** Serves a folder under a sub-path, for this test. */
async function serveBelow(folder: string): Promise<string> {
  const server = await serve({ '/sub/': folder }, {});
  onTestFinished(server.close);
  return `${server.url}sub/`;
}

/** Gives the device's reason. */
async function fineTune(project: string, node: string): Promise<string> {
  const command = [node, 'fine_tune.js', ENCODER, REQUESTS, 'Is it going to snow'];
  const { reason, ...outcome } = JSON.parse(await run(project, command, { EVERYGRAD_NATIVE: undefined }));
  expect(outcome).toEqual({ steps: 2, intent: 'weather' });
  return reason;
}

describe('the tutorial', () => {
  const folder = outside();

  test('its first step installs the file that its page imports', async () => {
    mkdirSync(join(folder, 'clone'));
    await follow('tutorial 1', join(folder, 'clone'));
    const [, imported] = `${samplesOf('js').get('tutorial 1')}`.match(/from '(.+)'/) ?? [];
    expect(existsSync(join(folder, 'classifier', `${imported}`))).toBe(true);
  });
});

describe('with the addon', () => {
  const project = outside();
  beforeAll(async () => {
    cpSync(fromRoot('tests/integration/install/project/fine_tune.js'), join(project, 'fine_tune.js'));
    writeFileSync(join(project, 'package.json'), '{ "type": "module" }');
    await follow('install 2', project, { npm_config_offline: 'true', npm_config_ignore_scripts: 'true' });
  });

  test('it needs no library but its own and those of every system', async () => {
    const listed = await run(project, ['ldd', 'node_modules/everygrad-native/everygrad.node']);
    expect(listed.split('\n').filter((line) => /=> (?!(\/usr)?\/lib)/.test(line) && !line.includes(project))).toEqual(
      [],
    );
  });

  test.each(NODES)('Node %i fine-tunes a pretrained encoder in native code', async (_, node) => {
    expect(await fineTune(project, node)).toBe('');
  });
});

describe.each(Object.entries(INSTALLS))('from the %s', (_, install) => {
  const [project, repository] = [outside(), outside()];
  const tool = (line: string) => {
    const [name = '', ...args] = line.split(' ');
    return [join(project, 'node_modules/.bin', name), ...args];
  };
  const build = (app: string, line: string) => run(join(project, app), tool(line));

  /** Runs a tool's own server on loopback, for this test. */
  async function start(app: string, line: string, path = 'sub/'): Promise<string> {
    const port = await freePort();
    const [program = '', ...args] = tool(`${line} 127.0.0.1 --port ${port}`);
    const server = spawn(program, args, { cwd: join(project, app), env: ENVIRONMENT, stdio: ['pipe', 'ignore', 2] });
    const ended = once(server, 'exit');
    onTestFinished(async () => void (server.kill() && (await ended)), 60_000);
    const url = `http://127.0.0.1:${port}/${path}`;
    await untilAnswered(url);
    return url;
  }

  beforeAll(async () => {
    cpSync(fromRoot('tests/integration/install/project'), project, { recursive: true });
    await install(project, repository);
  }, BUILD_TIMEOUT);

  test('it has types, and needs no install script and no other package', async () => {
    const folder = join(project, 'node_modules/everygrad');
    const { scripts, dependencies } = JSON.parse(readFileSync(join(folder, 'package.json'), 'utf8'));
    expect([dependencies, ...Object.keys(scripts).filter((name) => name.endsWith('install'))]).toEqual([undefined]);
    expect(readdirSync(folder).sort()).toEqual(['LICENSE', 'README.md', 'dist', 'package.json']);
    for (const modules of ['nodenext', 'preserve']) {
      await build('', `tsc --noEmit --strict --target es2022 --module ${modules} --typeRoots none types.ts`);
    }
  });

  describe.each(NODES)('Node %i', (major, node) => {
    test.each(['esm.js', 'commonjs.cjs'])('%s', async (script) => {
      expect(await run(project, [node, '--version'])).toMatch(`v${major}.`);
      expectTrained(JSON.parse(await run(project, [node, script], { HOME: undefined })), /2 threads/);
    });

    test('it fine-tunes a pretrained encoder, as wasm', async () => {
      expect(await fineTune(project, node)).toMatch(/WebAssembly.*"everygrad-native".*not installed/);
    });
  });

  test('a script tag, and a worker', async () => {
    const site = join(project, 'site');
    cpSync(join(project, 'node_modules/everygrad/dist'), join(site, 'everygrad'), { recursive: true });
    // With no bundler, the package goes by its path.
    for (const file of ['index.html', 'main.js', 'worker.js', 'train.js']) {
      const text = readFileSync(join(project, file), 'utf8');
      writeFileSync(join(site, file), text.replace("from 'everygrad'", "from './everygrad/index.js'"));
    }
    await expectPageAndWorkerTrain(await serveBelow(site), STRICT);
  });

  test('Vite, in development', async () => {
    await expectPageAndWorkerTrain(await start('vite', 'vite --base /sub/ --host'));
  });

  test('Vite, in production', async () => {
    await build('vite', 'vite build --base /sub/');
    await expectPageAndWorkerTrain(await serveBelow(join(project, 'vite/dist')), STRICT);
  });

  test('webpack, in development', async () => {
    const flags = '--mode development --output-public-path /sub/ --static-public-path /sub/';
    await expectPageAndWorkerTrain(await start('webpack', `webpack serve ${flags} --static-directory public --host`));
  });

  test('webpack, in production', async () => {
    await build('webpack', 'webpack --mode production --output-path public/');
    await expectPageAndWorkerTrain(await serveBelow(join(project, 'webpack/public')), STRICT);
  });

  test.each(['development', 'production'])('Next.js trains a GPT in a page and on its server, in %s', async (mode) => {
    if (mode === 'production') await build('next', 'next build');
    const url = await start('next', `next ${mode === 'production' ? 'start' : 'dev'} --hostname`, 'sub');
    // Next.js has inline scripts of its own.
    const policy = mode === 'production' ? STRICT.replace(';', " 'unsafe-inline';") : undefined;
    const [{ moved = 0 } = {}] = await expectPageTrains(url, policy);
    expect(moved).toBeGreaterThan(0.01);
    expectTrained(await (await fetch(`${url}/train`)).json(), /2 threads/);
  });
});
