// usage: ./dev bench qlora [cpu|webgpu [STEPS]]
// Measures the memory that a model of a billion parameters takes: to load natively, and to train with QLoRA in Chromium.
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { launchChromium } from '../examples/web/headless.mjs';
import { fromRoot, ISOLATION, serve } from '../examples/web/server.mjs';
import { HARDWARE_GPU, TENSOR_CORES } from './chromium_flags.mjs';
import { binary, Program } from './distributed/programs.mjs';
import { serveRanges, writeSeededLlama } from './seeded_llama.mjs';

const [device = 'cpu', steps = '3'] = process.argv.slice(2);
const inMb = (/** @type {number} */ bytes) => `${Math.round(bytes / 1e6)} MB`;

/** The most memory that the command has held, in loading the model and writing one token. */
async function nativePeak(/** @type {string} */ folder) {
  const flags = ['--device', 'cpu', '--precision', 'float16', '--bits', '4', '--max-new-tokens', '1'];
  return (await new Program(binary('everygrad'), ['generate', folder, ...flags], {}).measure()).peakBytes;
}

const folder = mkdtempSync(join(tmpdir(), 'everygrad-'));
const files = await serveRanges(folder);
const server = await serve({ '/bench/js/': fromRoot('bench/js'), '/dist/': fromRoot('dist') }, ISOLATION);
const browser = await launchChromium(device === 'cpu' ? [] : [...HARDWARE_GPU, TENSOR_CORES]);
try {
  writeSeededLlama(folder);
  console.log(`natively, the process holds at most ${inMb(await nativePeak(folder))}`);
  const page = await browser.newPage();
  await page.goto(`${server.url}bench/js/`);
  const job = JSON.stringify({ device, url: files.url, steps: Number(steps) });
  /** @type {Awaited<ReturnType<typeof import('./js/qlora.mjs').run>>} */
  const { name, loaded, taken, peakBytes } = await page.evaluate(
    `(async () => (await import('./qlora.mjs')).run(${job}, await import('/dist/index.js')))()`,
  );
  console.log(
    `in Chromium on ${name}, it loads in ${loaded.seconds.toFixed(1)} s, as ${inMb(loaded.bytes)} of tensors`,
  );
  for (const { loss, seconds } of taken)
    console.log(`  a step of 512 tokens takes ${seconds.toFixed(2)} s, with a loss of ${loss.toFixed(4)}`);
  console.log(`  the tensors take at most ${inMb(peakBytes)}`);
} finally {
  await browser.close();
  server.close();
  files.close();
  rmSync(folder, { recursive: true });
}
