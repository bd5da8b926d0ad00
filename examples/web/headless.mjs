// Drives the page in a Chromium with no window.
import { existsSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import { chromium } from 'playwright-core';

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
 */
export async function trainInPage(page, url, weights) {
  await page.goto(url);
  await page.getByText('Train again').waitFor({ timeout: 0 });
  const text = (/** @type {string} */ id) => page.innerText(`#${id}`);
  if ((await text('status')) !== 'Done') throw new Error(await text('status'));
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
