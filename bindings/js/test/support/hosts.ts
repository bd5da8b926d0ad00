// A test's body runs in a host, which is a process of Node or a page of Chromium with the built package loaded.
// The body travels as text, so it can use nothing from around it; what it returns comes back to be checked.
import { fork } from 'node:child_process';
import { once } from 'node:events';
import type { Browser, Page } from 'playwright-core';
import { afterAll, beforeAll } from 'vitest';
import type * as Everygrad from '../../../../dist/index.js';
import { launchChromium, SOFTWARE_GPU } from '../../../../examples/web/headless.mjs';
import { fromRoot, ISOLATION, serve } from '../../../../examples/web/server.mjs';
import type * as Inside from './inside.mjs';

export type Run = <T, A>(
  body: (eg: typeof Everygrad, inside: typeof Inside, argument: A) => T,
  argument?: A,
) => Promise<Awaited<T>>;

export interface Host extends AsyncDisposable {
  run: Run;
}

/** The kinds of GPU that the tests run on in Chromium. One that is missing fails them. */
export const GPUS = ['webgpu', 'webgl'] as const;

/**
 * For a Node process. The Vulkan loader that `./dev` brings is for Node alone, since Chromium has its own. Lavapipe
 * offers subgroup matrices only with vectors of 256 bits.
 */
export const NODE_ENVIRONMENT = {
  ...process.env,
  LP_NATIVE_VECTOR_WIDTH: '256',
  LD_LIBRARY_PATH: [process.env.LD_LIBRARY_PATH, process.env.EVERYGRAD_TEST_LIBRARIES].filter(Boolean).join(':'),
};

/** Starts a Node process: of the Node that EVERYGRAD_TEST_NODE names, or else of this one. */
async function startNode(EVERYGRAD_NATIVE: '0' | '1'): Promise<Host> {
  const child = fork(fromRoot('bindings/js/test/support/node_host.mjs'), {
    execPath: process.env.EVERYGRAD_TEST_NODE,
    execArgv: ['--expose-gc'],
    env: { ...NODE_ENVIRONMENT, EVERYGRAD_NATIVE },
    serialization: 'advanced',
  });
  const exited = once(child, 'exit');
  return {
    async run(body, argument) {
      child.send({ source: String(body), argument });
      const [reply] = await Promise.race([once(child, 'message'), exited.then(() => [{ error: 'Node has exited' }])]);
      if (reply.error) throw new Error(reply.error);
      return reply.value;
    },
    // The pool's threads must not keep the process alive.
    async [Symbol.asyncDispose]() {
      if (child.connected) child.disconnect();
      await exited;
    },
  };
}

/** Node with wasm. */
export const node = (): Promise<Host> => startNode('0');
/** Node with the addon. addon.test.ts checks that it is then taken. */
export const addon = (): Promise<Host> => startNode('1');

export const NODES = [
  { name: 'Node', open: node },
  { name: 'Node with the addon', open: addon },
];

const browsers = new Map<string, Promise<Browser>>();
afterAll(async () => {
  for (const browser of browsers.values()) await (await browser).close();
});

/** The Chromium with those flags that a file's tests share. Each of its contexts has its own storage and processes. */
export function sharedBrowser(flags: string[]): Promise<Browser> {
  const browser = browsers.get(`${flags}`) ?? launchChromium(flags);
  browsers.set(`${flags}`, browser);
  return browser;
}

/** Opens a page that is served with `headers`, and imports the package from `origin`, or from its own. */
export async function chromium(
  headers: Record<string, string> = ISOLATION,
  origin = '/',
): Promise<Host & { page: Page }> {
  const folders = { '/dist/': fromRoot('dist'), '/examples/': fromRoot('examples'), '/tests/': fromRoot('tests') };
  const server = await serve({ ...folders, '/': fromRoot('bindings/js/test/support') }, headers);
  const browser = await sharedBrowser([...SOFTWARE_GPU, '--js-flags=--expose-gc']);
  const page = await browser.newPage();
  await page.goto(server.url);
  const modules = `await import('${origin}dist/index.js'), await import('/inside.mjs')`;
  return {
    page,
    run: (body, argument) => page.evaluate(`(async () => (${body})(${modules}, ${JSON.stringify(argument)}))()`),
    async [Symbol.asyncDispose]() {
      await page.context().close();
      server.close();
    },
  };
}

/** The hosts that the API is tested in. */
export const HOSTS = [...NODES, { name: 'Chromium', open: () => chromium() }];

/** Keeps one host, with a device open at default limits, for all the tests of a `describe`. */
export function useHost(open: () => Promise<Host>, device: Everygrad.DeviceKind = 'cpu'): Run {
  let host: Host;
  beforeAll(async () => {
    host = await open();
    await host.run(
      async (eg, _, kind) => void (await eg.init({ device: kind, threads: 2, defaultLimits: true })),
      device,
    );
  });
  afterAll(() => host[Symbol.asyncDispose]());
  return (body, argument) => host.run(body, argument);
}
