// Trains, and tells the page how it is going. A worker serves one run on one device.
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
 * @property {'afresh' | Blob} [start] Where it begins, if not where it was saved: at step 0, or at this checkpoint.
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
/** Previews take at most this share of the time. */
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

/** The downloads are offered while the run rests, so the metrics that it reports are those of its present weights. */
async function reportRest() {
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
  await reportRest();
}

/** Takes again the steps that the page had shown after the last checkpoint, so that a reload loses none. */
async function catchUp(/** @type {number} */ shownStep) {
  const caughtUp = new AbortController();
  if (trainer.summary().step < shownStep)
    await takeSteps(caughtUp.signal, (step) => step >= shownStep && caughtUp.abort());
}

/**
 * Makes the job, and returns it to the checkpoint, if there is one. Gives the source as it was read.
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
  // Its first piece of work is to load "last". It refuses a checkpoint of another run.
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
    // Nothing is stored before this point, so data or a checkpoint that is refused leaves no trace.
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
  await (trains || step === totalSteps ? train(signal) : reportRest());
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

// Requests take turns. "stop" and "download" first stop all training that was asked for before them.
let queue = Promise.resolve();
let stop = new AbortController();
self.onmessage = (/** @type {MessageEvent<Request>} */ { data: request }) => {
  if (request.type === 'stop' || request.type === 'download') {
    stop.abort();
    stop = new AbortController();
  }
  const { signal } = stop;
  // Training that was stopped before its turn came has nothing to do.
  const isNeeded = () => request.type !== 'train' || !signal.aborted;
  queue = queue
    .then(() => (isNeeded() ? serve(request, signal) : undefined))
    .catch((error) => report({ type: 'error', message: error.message }));
};
