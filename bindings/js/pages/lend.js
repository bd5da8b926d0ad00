// The Web Worker that computes for the worker page, so that a long step never freezes the page.
import * as eg from 'everygrad';

/** @typedef {{ link: string, name: string, seed: number, device?: eg.DeviceKind, files: Map<string, File> }} Request */
/**
 * @typedef {{ type: 'device', name: string }
 *   | { type: 'event', event: Omit<eg.distributed.Event, 'payload'>, summary: eg.distributed.WorkerSummary }
 *   | { type: 'finished' }
 *   | { type: 'failed', message: string }} Report
 */

const report = (/** @type {Report} */ message) => postMessage(message);

/** @type {(files: Map<string, File>) => Promise<eg.distributed.JoinOptions>} */
async function ownData(files) {
  const [first] = files.values();
  if (!first) return {};
  if (files.size > 1) return { images: await eg.io.openFolder(files) };
  if (/\.[ct]sv$/i.test(first.name)) return { table: await eg.io.readTable(first) };
  return { text: (await eg.io.readText(first)).text };
}

self.onmessage = async (/** @type {MessageEvent<Request>} */ { data: { link, name, seed, device, files } }) => {
  try {
    report({ type: 'device', name: (await eg.init({ device, cache: 'everygrad' })).name });
    await eg.distributed.join(link, {
      name,
      seed,
      ...(await ownData(files)),
      onEvent: ({ payload, ...event }, worker) => report({ type: 'event', event, summary: worker.summary() }),
    });
    report({ type: 'finished' });
  } catch (error) {
    report({ type: 'failed', message: /** @type {Error} */ (error).message });
  }
};
