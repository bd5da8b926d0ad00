// The Web Worker that computes for the worker page, so that a long step never freezes the page.
import * as eg from 'everygrad';

/** @typedef {eg.distributed.Terms} Terms */
/**
 * @typedef {object} Request
 * @property {string} link
 * @property {string} name
 * @property {number} seed
 * @property {eg.DeviceKind} [device]
 * @property {Terms | null} terms The terms that the volunteer was shown, to which the worker holds the run.
 * @property {Map<string, File>} files
 * @property {MessagePort} audio
 */
/**
 * @typedef {{ type: 'device', name: string }
 *   | { type: 'event', event: Omit<eg.distributed.Event, 'payload'>, summary: eg.distributed.WorkerSummary }
 *   | { type: 'finished' }
 *   | { type: 'failed', message: string }} Report
 */

const report = (/** @type {Report} */ message) => postMessage(message);

/** @type {(terms: Terms, files: Map<string, File>) => Promise<eg.distributed.JoinOptions>} */
async function ownData({ input }, files) {
  const [first = new Blob()] = files.values();
  if (input === 'table') return { table: await eg.io.openTable(first) };
  if (input === 'chat') return { chats: await eg.io.readChats(first) };
  if (input === 'text') return { text: (await eg.io.readText(first)).text };
  return { [input]: await eg.io.openFolder(files) };
}

self.onmessage = async (
  /** @type {MessageEvent<Request>} */ { data: { link, device, terms, files, audio, ...own } },
) => {
  try {
    report({ type: 'device', name: (await eg.init({ device, cache: 'everygrad' })).name });
    eg.io.useWebAudio(audio);
    await eg.distributed.join(link, {
      ...own,
      ...(terms && { secure: terms.secure, epsilon: terms.epsilon ?? undefined, delta: terms.delta }),
      ...(terms && (await ownData(terms, files))),
      cache: await eg.io.openStorage('everygrad bases'),
      onEvent: ({ payload, ...event }, worker) => report({ type: 'event', event, summary: worker.summary() }),
    });
    report({ type: 'finished' });
  } catch (error) {
    report({ type: 'failed', message: /** @type {Error} */ (error).message });
  }
};
