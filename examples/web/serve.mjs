// `npm run web`: serves the page. With --headless, runs it until training ends.
import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { parseArgs } from 'node:util';
import { launchChromium, SOFTWARE_GPU, trainInPage } from './headless.mjs';
import { fromRoot, servePage } from './server.mjs';

const USAGE = `usage: npm run web -- DATA [--port N] [--device cpu|webgpu|webgl]
         [--headless MODEL [--software-gpu] [--screenshot FILE]]`;
const DEFAULT_PORT = 8000;

async function main() {
  const text = /** @type {const} */ ({ type: 'string' });
  const options = { port: text, device: text, headless: text, screenshot: text };
  const { values: flags, positionals } = parseArgs({
    options: { ...options, 'software-gpu': { type: 'boolean' } },
    allowPositionals: true,
  });
  const [data] = positionals;
  if (!data || positionals.length > 1 || !/^(cpu|webgpu|webgl)$/.test(flags.device ?? 'cpu')) throw new Error(USAGE);
  if (!existsSync(join(data, 'train-images-idx3-ubyte.gz')))
    throw new Error(`${data} has no train-images-idx3-ubyte.gz`);
  if (!existsSync(fromRoot('dist/index.js'))) throw new Error('the package is not built: run ./dev build web');

  const server = await (flags.port
    ? servePage(data, Number(flags.port))
    : servePage(data, DEFAULT_PORT).catch(() => servePage(data)));
  const query = flags.device ? `?device=${flags.device}` : '';
  if (!flags.headless) return console.log(`Open ${server.url}${query} to train. Ctrl-C stops the server.`);

  const browser = await launchChromium(
    flags['software-gpu'] ? SOFTWARE_GPU : ['--enable-gpu', '--enable-unsafe-webgpu'],
  );
  try {
    const page = await browser.newPage({ viewport: { width: 1080, height: 860 } });
    const { device, speed, time, accuracy } = await trainInPage(page, server.url, flags.headless, flags.device);
    console.log(`${device}: ${speed} images/s, ${time}\ntest accuracy: ${accuracy}`);
    if (flags.screenshot) await page.screenshot({ path: flags.screenshot, fullPage: true });
  } finally {
    await browser.close();
    server.close();
  }
}

main().catch((error) => {
  console.error(error.message);
  process.exit(1);
});
