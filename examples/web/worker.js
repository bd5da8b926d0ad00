// Trains, and reports progress to the page. Each Web Worker handles one run on one device.
import * as eg from '../../dist/index.js';
import { openRun } from './jobs.js';
import { describe, FIRST_ID, fromJson, joinFiles, openPatientStorage, toJson } from './saved.js';

/** @import { Preview, Run } from './jobs.js' */
/** @import { Progress } from './saved.js' */
/** @import { Source } from './sources.js' */
/**
 * @typedef {object} Choice A run to open.
 * @property {string} id
 * @property {Source} source
 * @property {'afresh' | Blob} [start] Starts from step 0 or from this checkpoint, instead of resuming.
 */
/**
 * @typedef {{ type: 'open', choice: Choice, device?: eg.DeviceKind, trains: boolean, shownStep: number }
 *   | { type: 'train' | 'stop' | 'save' }
 *   | { type: 'download', name: string }} Request
 */
/**
 * @typedef {{ type: 'device', name: string, reason: string }
 *   | { type: 'columns', columns: string[], target: string }
 *   | { type: 'opened', notes: string[], encoding?: string }
 *   | { type: 'saved', failure: string }
 *   | { type: 'progress', progress: Progress, summary: eg.train.Summary, isTraining: boolean }
 *   | { type: 'preview', preview: Preview }
 *   | { type: 'file', name: string, bytes: Uint8Array<ArrayBuffer> }
 *   | { type: 'error', message: string }} Report
 */

const REPORT_MS = 250;
const CHECKPOINT_SECONDS = 3;
/** The maximum fraction of the time to spend on previews. */
const PREVIEW_SHARE = 0.1;

const report = (/** @type {Report} */ message) => postMessage(message);

/** @type {Run} */
let run;
/** @type {eg.train.Trainer} */
let trainer;
/** @type {Awaited<ReturnType<typeof openPatientStorage>>} */
let storage;
/** @type {Progress} */
let progress = { losses: [], samples: 0, seconds: 0 };

const progressEntry = () => ({ progress: toJson({ ...progress, savedAt: Date.now() }) });
const reportTraining = () => report({ type: 'progress', progress, summary: trainer.summary(), isTraining: true });

/** Reports a stopped run. Downloads are offered now, so the metrics must describe the current weights. */
async function reportStopped() {
  const summary = trainer.summary();
  if (summary.status !== 'finished' && summary.metrics.step !== summary.step) {
    const measured = Object.entries(await run.measure());
    summary.metrics = Object.fromEntries(measured.map(([name, value]) => [`val_${name}`, value]));
  }
  report({ type: 'preview', preview: await run.preview() });
  report({ type: 'progress', progress, summary, isTraining: false });
}

/**
 * Trains until the run ends or `signal` stops it, and keeps `progress` up to date.
 * @param {AbortSignal} signal
 * @param {(step: number) => unknown} afterStep
 */
async function takeSteps(signal, afterStep) {
  let counted = performance.now();
  /** @param {eg.train.Event} event */
  const onEvent = async ({ type, step, name, metrics: { loss = 0, samples = 0 } }) => {
    if (name === 'last') await storage.saveAll(progressEntry());
    if (type !== 'step') return;
    const now = performance.now();
    progress.losses[step - 1] = loss;
    progress.samples += samples;
    progress.seconds += (now - counted) / 1000;
    counted = now;
    await afterStep(step);
  };
  await trainer.fit({ signal, onEvent });
}

async function train(/** @type {AbortSignal} */ signal) {
  let [reportAt, previewAt] = [0, 0];
  reportTraining();
  await takeSteps(signal, async () => {
    const now = performance.now();
    if (now < reportAt) return;
    reportAt = now + REPORT_MS;
    reportTraining();
    if (now < previewAt) return;
    report({ type: 'preview', preview: await run.preview() });
    previewAt = now + (performance.now() - now) / PREVIEW_SHARE;
  });
  await reportStopped();
}

/** Repeats the steps that the page showed after the last checkpoint, so that a reload loses no progress. */
async function catchUp(/** @type {number} */ shownStep) {
  const caughtUp = new AbortController();
  if (trainer.summary().step < shownStep)
    await takeSteps(caughtUp.signal, (step) => step >= shownStep && caughtUp.abort());
}

/**
 * Creates the job, and restores the checkpoint if there is one. Returns the source with the encoding that was used.
 * @type {(choice: Choice, checkpoint: Uint8Array<ArrayBuffer> | null) => Promise<Source>}
 */
async function openJob({ id, source }, checkpoint) {
  /** @type {eg.io.Storage} */
  const checkpoints = {
    save: (name, bytes) => storage.saveAll({ [name]: bytes }),
    load: async (name) => (name === 'last' ? checkpoint : storage.load(name)),
  };
  try {
    run = await openRun(
      source,
      checkpoint,
      { storage: checkpoints, checkpointSeconds: CHECKPOINT_SECONDS },
      (columns, target) => report({ type: 'columns', columns, target }),
    );
  } catch (error) {
    // The first release read a file that is not UTF-8 as Windows-1252, and did not store that choice.
    if (id !== FIRST_ID || source.encoding || !/encoding/.test(`${error}`)) throw error;
    return openJob({ id, source: { ...source, encoding: 'windows-1252' } }, checkpoint);
  }
  trainer = run.job.trainer();
  // The first `advance` loads "last", and rejects a checkpoint from another run.
  await trainer.advance();
  return source;
}

/** @type {(request: Extract<Request, { type: 'open' }>, signal: AbortSignal) => Promise<void>} */
async function open({ choice, device, trains, shownStep }, signal) {
  const { name, reason } = await eg.init({ device, cache: 'everygrad' });
  report({ type: 'device', name, reason });
  storage = await openPatientStorage(choice.id, (failure) => report({ type: 'saved', failure }));
  const { start } = choice;
  const given = start instanceof Blob ? new Uint8Array(await start.arrayBuffer()) : null;
  const source = await openJob(choice, start ? given : await storage.load('last'));
  report({ type: 'opened', notes: run.job.notes(), encoding: source.encoding });

  if (!start) progress = fromJson(await storage.load('progress')) ?? progress;
  progress.losses = Array.from({ length: trainer.summary().step }, (_, i) => progress.losses[i] ?? null);
  if (start) {
    // Nothing is stored before this point, so rejected data or a rejected checkpoint leaves nothing behind.
    await storage.saveAll({
      source: toJson(describe(source)),
      ...(source.files && { files: await joinFiles(source.files) }),
      ...run.entries,
      last: await trainer.saveCheckpoint(),
      ...progressEntry(),
    });
  } else {
    await catchUp(shownStep);
  }
  const { step, totalSteps } = trainer.summary();
  await (trains || step === totalSteps ? train(signal) : reportStopped());
}

async function download(/** @type {string} */ name) {
  const model = run.job.pipeline();
  const bytes = name.endsWith('.onnx')
    ? model.exportOnnx()
    : name.startsWith('model')
      ? model.save()
      : trainer.saveCheckpoint();
  report({ type: 'file', name, bytes: await bytes });
}

/** @type {(request: Request, signal: AbortSignal) => Promise<void>} */
async function serve(request, signal) {
  if (request.type === 'open') await open(request, signal);
  if (request.type === 'train') await train(signal);
  if (request.type === 'save') await storage.saveAll({});
  if (request.type === 'download') await download(request.name);
}

// Requests run one at a time. "stop" and "download" first abort all training that was requested before them.
let queue = Promise.resolve();
let stop = new AbortController();
self.onmessage = (/** @type {MessageEvent<Request>} */ { data: request }) => {
  if (request.type === 'stop' || request.type === 'download') {
    stop.abort();
    stop = new AbortController();
  }
  const { signal } = stop;
  // Skip a training request that was aborted while it was queued.
  const isNeeded = () => request.type !== 'train' || !signal.aborted;
  queue = queue
    .then(() => (isNeeded() ? serve(request, signal) : undefined))
    .catch((error) => report({ type: 'error', message: error.message }));
};
