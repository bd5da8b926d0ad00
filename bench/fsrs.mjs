// usage: ./dev bench fsrs REVIEW_LOG.csv [ROUNDS]
// Fits FSRS to a review log in Chromium, alternating between our example and fsrs-browser. Each round uses a new page,
// so the time includes compiling and planning, as it would for a user. Both libraries get the same items and loss.
import { cpSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { launchChromium } from '../examples/web/headless.mjs';
import { fromRoot, ISOLATION, serve } from '../examples/web/server.mjs';

const [path = '', rounds = '5'] = process.argv.slice(2);
const log = readFileSync(path, 'utf8');

// fsrs-browser's threads import the package by folder, which needs a bundler. Patch a copy to import the file instead.
const peer = fromRoot('build/bench/fsrs-browser');
cpSync(fromRoot('bench/node_modules/fsrs-browser'), peer, { recursive: true });
for (const name of readdirSync(`${peer}/snippets`)) {
  const script = `${peer}/snippets/${name}/src/workerHelpers.js`;
  writeFileSync(
    script,
    readFileSync(script, 'utf8').replace("import('../../..')", "import('../../../fsrs_browser.js')"),
  );
}

const folders = Object.fromEntries(
  ['bench/js', 'build/bench', 'dist', 'examples'].map((name) => [`/${name}/`, fromRoot(name)]),
);
const server = await serve(folders, ISOLATION);
const browser = await launchChromium();

/** @type {Record<string, { seconds: number, loss: number, items: number }[]>} */
const results = { everygrad: [], 'fsrs-browser': [] };
try {
  for (let round = 0; round < Number(rounds); round++) {
    for (const [library, runs] of Object.entries(results)) {
      const page = await browser.newPage();
      await page.goto(`${server.url}bench/js/`);
      // fsrs-browser blocks while it waits for its threads, which is allowed only in a Web Worker.
      const run = (/** @type {object} */ job) =>
        new Promise((resolve, reject) => {
          const worker = new Worker('fsrs.mjs', { type: 'module' });
          worker.onmessage = ({ data }) => (data.error ? reject(new Error(data.error)) : resolve(data));
          worker.postMessage(job);
        });
      runs.push(await page.evaluate(run, { library, log }));
      await page.close();
    }
  }
} finally {
  await browser.close();
  server.close();
}

for (const [library, runs] of Object.entries(results)) {
  const times = runs.map(({ seconds }) => seconds).sort((a, b) => a - b);
  const [least, median, most] = [0, times.length >> 1, -1].map((place) => times.at(place)?.toFixed(2));
  console.log(
    `${library.padEnd(14)}${median} s (${least} to ${most}), log loss ${runs[0]?.loss.toFixed(5)} on ${runs[0]?.items} items`,
  );
}
