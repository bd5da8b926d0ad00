// The Web Worker for bench/fsrs.mjs. Times only the fit, from parsed items to parameters.
import * as eg from '../../dist/index.js';
import { readItems } from '../../examples/fsrs/reviews.js';
import { logLoss, train } from '../../examples/fsrs/train.js';

/** @import { Item } from '../../examples/fsrs/reviews.js' */

/** Imported through a variable, because fsrs-browser is installed only for the benchmark. */
const PEER = '/build/bench/fsrs-browser/fsrs_browser.js';

/** @returns {Promise<(items: Item[]) => Promise<number[]>>} */
async function openPeer() {
  const peer = await import(`${PEER}`);
  await peer.default();
  await peer.initThreadPool(navigator.hardwareConcurrency);
  return async (items) => {
    const ratings = Uint32Array.from(items.flatMap(({ grades, recalled }) => [...grades, recalled ? 3 : 1]));
    const days = Uint32Array.from(items.flatMap(({ days, asked }) => [...days, asked]));
    const lengths = Uint32Array.from(items, ({ days }) => days.length + 1);
    return [...new peer.Fsrs().computeParameters(ratings, days, lengths, undefined, true)];
  };
}

/** @param {{ library: string, log: string }} job */
async function run({ library, log }) {
  await eg.init({ device: 'cpu', threads: 1 });
  const items = await readItems(new Blob([log]), { timeZone: 'UTC' });
  const fit = library === 'everygrad' ? train : await openPeer();
  const start = performance.now();
  const parameters = await fit(items);
  const seconds = (performance.now() - start) / 1000;
  return { seconds, loss: await logLoss(items, parameters), items: items.length };
}

self.onmessage = async ({ data }) => postMessage(await run(data).catch((error) => ({ error: `${error}` })));
