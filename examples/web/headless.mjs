// Drives the page in headless Chromium.
import { existsSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import { chromium } from 'playwright-core';

/** The flags that give Chromium WebGPU and WebGL2 on a machine with no GPU. */
export const SOFTWARE_GPU = [
  '--enable-unsafe-webgpu',
  '--use-webgpu-adapter=swiftshader',
  '--enable-unsafe-swiftshader',
  '--use-angle=swiftshader',
  // Makes Dawn clear workgroup memory in a loop. SwiftShader's own clearing is unrolled, and triples the compile time.
  '--disable-dawn-features=use_vulkan_zero_initialize_workgroup_memory_extension',
  // Makes ANGLE compile each program only once, at its first draw.
  '--disable-angle-features=warmUpPipelineCacheAtLink,supportsGraphicsPipelineLibrary',
];

/** Starts the Chromium that CHROME_PATH names, or the one on PATH. */
export function launchChromium(/** @type {string[]} */ args = []) {
  const folders = (process.env.PATH ?? '').split(delimiter);
  const paths = ['chromium', 'chromium-browser', 'google-chrome'].flatMap((name) => folders.map((f) => join(f, name)));
  const executablePath = process.env.CHROME_PATH || paths.find((path) => existsSync(path));
  if (!executablePath) throw new Error('Chromium is not on PATH, and CHROME_PATH is not set');
  return chromium.launch({ executablePath, args });
}

/** @import { Page } from 'playwright-core' */

/** Waits until the playground has finished or stopped. If it failed, throws its error message. */
export async function rest(/** @type {Page} */ page) {
  await page.locator('body:is([data-state=done], [data-state=stopped], [data-state=failed])').waitFor({ timeout: 0 });
  if ((await page.getAttribute('body', 'data-state')) === 'failed') throw new Error(await page.innerText('#status'));
}

/** @type {(page: Page, name: string, path: string) => Promise<void>} */
export async function download(page, name, path) {
  const [file] = await Promise.all([page.waitForEvent('download'), page.click(`[data-download="${name}"]`)]);
  await file.saveAs(path);
}

/**
 * Opens the playground at `url`, waits for training to end, and downloads the model. Returns the results on the page.
 * @param {Page} page
 * @param {string} url
 * @param {string} model
 * @param {string} [device] "cpu", "webgpu" or "webgl". By default the page chooses.
 */
export async function trainInPage(page, url, model, device) {
  await page.goto(device ? `${url}?device=${encodeURIComponent(device)}` : url);
  await rest(page);
  await download(page, 'model.safetensors', model);
  const text = (/** @type {string} */ id) => page.innerText(`#${id}`);
  return {
    device: await text('device'),
    speed: await text('speed'),
    time: await text('time'),
    accuracy: await text('score'),
  };
}
