// Drives the page in a Chromium with no window.
import { existsSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import { chromium } from 'playwright-core';

/** The flags that give Chromium WebGPU and WebGL2 on a machine with no GPU. */
export const SOFTWARE_GPU = [
  '--enable-unsafe-webgpu',
  '--use-webgpu-adapter=swiftshader',
  '--enable-unsafe-swiftshader',
  '--use-angle=swiftshader',
  // Dawn then clears workgroup memory in a loop. SwiftShader unrolls it, and compiles three times as long.
  '--disable-dawn-features=use_vulkan_zero_initialize_workgroup_memory_extension',
];

/** Starts the Chromium that CHROME_PATH names, or the one on PATH. */
export function launchChromium(/** @type {string[]} */ args = []) {
  const folders = (process.env.PATH ?? '').split(delimiter);
  const paths = ['chromium', 'chromium-browser', 'google-chrome'].flatMap((name) => folders.map((f) => join(f, name)));
  const executablePath = process.env.CHROME_PATH || paths.find((path) => existsSync(path));
  if (!executablePath) throw new Error('Chromium is not on PATH, and CHROME_PATH is not set');
  return chromium.launch({ executablePath, args });
}

/**
 * Opens the page at `url`, waits until it has trained, and downloads the weights. Gives what the page then shows.
 * @param {import('playwright-core').Page} page
 * @param {string} url
 * @param {string} weights
 * @param {string} [device] "cpu", "webgpu" or "webgl"; with none, the page chooses.
 */
export async function trainInPage(page, url, weights, device) {
  await page.goto(device ? `${url}?device=${encodeURIComponent(device)}` : url);
  await page.getByText('Train again').waitFor({ timeout: 0 });
  const text = (/** @type {string} */ id) => page.innerText(`#${id}`);
  const status = await text('status');
  if (status !== 'Done') throw new Error(status === 'No device' ? await text('reason') : status);
  const [download] = await Promise.all([page.waitForEvent('download'), page.click('#download')]);
  await download.saveAs(weights);
  return {
    device: await text('device'),
    speed: await text('speed'),
    time: await text('time'),
    accuracy: await text('accuracy'),
    predictions: `${await page.getAttribute('#accuracy', 'data-predictions')}`.split(' '),
  };
}
