// usage: node host.mjs JSON
// Times one library on one workload, in Node or Chromium, and prints the result as the last line. Each measurement has
// its own process, so a hang or a leak cannot affect the next.
import { pathToFileURL } from 'node:url';
import { fromRoot, ISOLATION, serve } from '../../examples/web/server.mjs';
import { HARDWARE_GPU } from '../chromium_flags.mjs';

/** @import { Job } from './timing.mjs' */

/** @type {{ library: string, host: string, isolated: boolean, job: Job }} */
const { library, host, isolated, job } = JSON.parse(process.argv[2] ?? '');

/**
 * The imports that each peer library's workloads receive. Peers are installed only for the benchmark, so no other file
 * imports them.
 */
const PEERS = new Map([
  ['jaxjs', "export * as jax from '@jax-js/jax';"],
  [
    'tfjs',
    `export * as tf from '@tensorflow/tfjs-core';
     import '@tensorflow/tfjs-core/dist/public/chained_ops/register_all_chained_ops';
     import '@tensorflow/tfjs-core/dist/register_all_gradients';
     export * as wasm from '@tensorflow/tfjs-backend-wasm';
     import '@tensorflow/tfjs-backend-webgl';
     import '@tensorflow/tfjs-backend-webgpu';`,
  ],
]);

/** Returns the library's entry point, relative to the repository root. Bundles a peer library first. */
async function entryOf() {
  const contents = PEERS.get(library);
  if (!contents) return host === 'node' ? 'dist/node.js' : 'dist/index.js';
  const entry = `build/bench/${library}-${host}.mjs`;
  const { build } = await import('esbuild');
  const commonJs = `import { createRequire as requireFrom } from 'node:module';
    const require = requireFrom(import.meta.url), __dirname = ${JSON.stringify(fromRoot(TFJS_WASM))};`;
  await build({
    stdin: { contents, resolveDir: fromRoot('bench') },
    bundle: true,
    format: 'esm',
    outfile: fromRoot(entry),
    logLevel: 'error',
    ...(host === 'node' && { platform: 'node', mainFields: ['module', 'main'], banner: { js: commonJs } }),
  });
  return entry;
}

const TFJS_WASM = 'bench/node_modules/@tensorflow/tfjs-backend-wasm/dist';

async function inNode() {
  // everygrad finds Dawn by itself, as in a user's program. The others need it where a browser has it.
  if (job.device === 'webgpu' && library !== 'everygrad') {
    const { create, globals } = await import('webgpu');
    Object.assign(globalThis, globals);
    Object.defineProperty(globalThis, 'navigator', { value: { userAgent: '', gpu: create([]) } });
  }
  const { run } = await import(`./${library}.mjs`);
  return run(job, await import(pathToFileURL(fromRoot(await entryOf())).href));
}

async function inChromium() {
  const { launchChromium } = await import('../../examples/web/headless.mjs');
  const paths = [`/bench/js/${library}.mjs`, `/${await entryOf()}`];
  const folders = Object.fromEntries(['bench/js', 'build/bench', 'dist'].map((path) => [`/${path}/`, fromRoot(path)]));
  const server = await serve({ ...folders, '/tfjs/': fromRoot(TFJS_WASM) }, isolated ? ISOLATION : {});
  const browser = await launchChromium(job.device === 'cpu' ? [] : HARDWARE_GPU);
  try {
    const page = await browser.newPage();
    await page.goto(`${server.url}bench/js/`);
    const start = `Promise.all(${JSON.stringify(paths)}.map((path) => import(path)))`;
    return await page.evaluate(`${start}.then(([{ run }, library]) => run(${JSON.stringify(job)}, library))`);
  } finally {
    await browser.close();
  }
}

const result = await (host === 'node' ? inNode() : inChromium()).catch((error) => ({
  error: `${error.message}`.split('\n')[0]?.replace(/^page\.evaluate: (Error: )?/, ''),
}));
process.stdout.write(`\n${JSON.stringify(result)}\n`, () => process.exit(0));
