// Trains, and tells the page how it is going. A worker serves one source on one device.
import * as eg from '../../dist/index.js';
import { openRun } from './jobs.js';

/** @import { Preview, Run } from './jobs.js' */
/** @import { Source } from './sources.js' */
/**
 * @typedef {{ type: 'open', source: Source, device?: eg.DeviceKind, trains: boolean, saves: boolean }
 *   | { type: 'train' | 'stop' }
 *   | { type: 'download', name: string }
 *   | { type: 'upload', file: Blob }} Request
 */
/** @typedef {{ losses: (number | null)[], samples: number, seconds: number }} Progress */
/**
 * @typedef {{ type: 'device', name: string, reason: string }
 *   | { type: 'columns', columns: string[], target: string }
 *   | { type: 'notes', notes: string[] }
 *   | { type: 'progress', progress: Progress, summary: eg.train.Summary, isTraining: boolean }
 *   | { type: 'preview', preview: Preview }
 *   | { type: 'file', name: string, bytes: Uint8Array<ArrayBuffer> }
 *   | { type: 'error', message: string }} Report
 */

const REPORT_MS = 250;
/** Previews take at most this share of the time. */
const PREVIEW_SHARE = 0.1;

const report = (/** @type {Report} */ message) => postMessage(message);

/** @type {Run} */
let run;
/** @type {eg.train.Trainer} */
let trainer;
/** @type {eg.io.Storage | undefined} */
let storage;
/** @type {Progress} */
let progress = { losses: [], samples: 0, seconds: 0 };
let stop = new AbortController();

/** @param {boolean} isTraining */
const reportProgress = (isTraining) => report({ type: 'progress', progress, summary: trainer.summary(), isTraining });

async function reportRest() {
  progress.losses = Array.from({ length: trainer.summary().step }, (_, i) => progress.losses[i] ?? null);
  report({ type: 'preview', preview: await run.preview() });
  reportProgress(false);
}

async function train() {
  let [counted, reported, previewAt] = [performance.now(), 0, 0];
  /** @param {eg.train.Event} event */
  const onEvent = async ({ type, step, name, metrics: { loss = 0, samples = 0 } }) => {
    if (name === 'last') await storage?.save('progress', new TextEncoder().encode(JSON.stringify(progress)));
    if (type !== 'step') return;
    const now = performance.now();
    progress.losses[step - 1] = loss;
    progress.samples += samples;
    progress.seconds += (now - counted) / 1000;
    counted = now;
    if (now < reported + REPORT_MS) return;
    reported = now;
    reportProgress(true);
    if (now < previewAt) return;
    report({ type: 'preview', preview: await run.preview() });
    previewAt = now + (performance.now() - now) / PREVIEW_SHARE;
  };
  reportProgress(true);
  await trainer.fit({ signal: stop.signal, onEvent });
  await reportRest();
}

/** @param {Extract<Request, { type: 'open' }>} request */
async function open({ source, device, trains, saves }) {
  const { name, reason } = await eg.init({ device, cache: 'everygrad' });
  report({ type: 'device', name, reason });
  storage = saves ? await eg.io.openStorage('playground') : undefined;
  run = await openRun(source, { storage, checkpointSeconds: 3 }, (columns, target) =>
    report({ type: 'columns', columns, target }),
  );
  report({ type: 'notes', notes: run.job.notes() });
  trainer = run.job.trainer();
  // Its first piece of work is to find the last checkpoint.
  await trainer.advance();
  const saved = await storage?.load('progress');
  if (saved) progress = JSON.parse(new TextDecoder().decode(saved));
  progress.losses.length = trainer.summary().step;
  const { step, totalSteps } = trainer.summary();
  await (trains || step === totalSteps ? train() : reportRest());
}

/** @param {Request} request */
async function serve(request) {
  if (request.type === 'open') await open(request);
  if (request.type === 'train') await train();
  if (request.type === 'upload') {
    await trainer.loadCheckpoint(request.file);
    await storage?.save('last', await trainer.saveCheckpoint());
    progress = { losses: [], samples: 0, seconds: 0 };
    await reportRest();
  }
  if (request.type === 'download') {
    const { name } = request;
    const model = run.job.pipeline();
    const bytes = name.endsWith('.onnx')
      ? model.exportOnnx()
      : name.startsWith('model')
        ? model.save()
        : trainer.saveCheckpoint();
    report({ type: 'file', name, bytes: await bytes });
  }
}

// Requests take turns, and each but "train" first stops any training.
let queue = Promise.resolve();
self.onmessage = (/** @type {MessageEvent<Request>} */ { data: request }) => {
  if (request.type === 'train') stop = new AbortController();
  else if (request.type !== 'open') stop.abort();
  queue = queue.then(() => serve(request)).catch((error) => report({ type: 'error', message: error.message }));
};
