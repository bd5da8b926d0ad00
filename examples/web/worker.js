// Trains, and reports progress to the page. Each Web Worker handles one run on one device.
import * as eg from '../../dist/index.js';
import { kindOf, readData } from './data.js';
import { openRun } from './jobs.js';
import { describe, FIRST_ID, fromJson, joinFiles, openPatientStorage, toJson } from './saved.js';

/** @import { Preview, Run, Sample } from './jobs.js' */
/** @import { DataKind } from './models.js' */
/** @import { Progress } from './saved.js' */
/** @import { Source } from './sources.js' */
/**
 * @typedef {object} Choice A run to open.
 * @property {string} id
 * @property {Source} source
 * @property {'afresh' | Blob} [start] Starts from step 0 or from this checkpoint, instead of resuming.
 */
/**
 * @typedef {{ type: 'open', choice: Choice, device?: eg.DeviceKind, trains: boolean, shownStep: number, audio: MessagePort }
 *   | { type: 'try', sample: Sample }
 *   | { type: 'train' | 'stop' | 'save' }
 *   | { type: 'download', name: string }} Request
 */
/** @typedef {Record<string, number>} Numbers */
/** @typedef {{ kinds: Record<string, string>, task: string, decimal: string }} Guesses */
/**
 * @typedef {{ type: 'device', name: string, reason: string }
 *   | { type: 'kind', kind: DataKind }
 *   | { type: 'columns', columns: string[], target: string }
 *   | { type: 'needs-base', chats: number }
 *   | { type: 'opened', notes: string[], encoding?: string, columns: string[], row?: string[], guesses?: Guesses }
 *   | { type: 'saved', failure: string }
 *   | { type: 'stage', name: string, done: number, secondsLeft: number, isTraining: boolean }
 *   | { type: 'progress', progress: Progress, summary: eg.train.Summary, metrics: Numbers, baseline?: Numbers,
 *       isTraining: boolean }
 *   | { type: 'preview', preview?: Preview, wasFitted: boolean }
 *   | { type: 'report', html: string }
 *   | { type: 'answer' | 'notice', text: string, isWrong: boolean }
 *   | { type: 'file', name: string, bytes: Uint8Array<ArrayBuffer> }
 *   | { type: 'error', message: string }} Report
 */

const REPORT_MS = 250;
const CHECKPOINT_SECONDS = 3;
/** The maximum fraction of the time to spend on previews. */
const PREVIEW_SHARE = 0.1;

const report = (/** @type {Report} */ message) => postMessage(message);

/** @type {DataKind} */
let kind;
/** @type {Run} */
let run;
/** @type {eg.train.Trainer} */
let trainer;
/** @type {Awaited<ReturnType<typeof openPatientStorage>>} */
let storage;
/** @type {Progress} */
let progress = { losses: [], samples: 0, seconds: 0 };

const progressEntry = () => ({ progress: toJson({ ...progress, savedAt: Date.now() }) });

/** @type {(metrics: Numbers) => Numbers} */
const heldOut = (metrics) =>
  Object.fromEntries(
    Object.entries(metrics).flatMap(([name, value]) => (name.startsWith('val_') ? [[name.slice(4), value]] : [])),
  );

function reportTraining() {
  const summary = trainer.summary();
  report({ type: 'progress', progress, summary, metrics: heldOut(summary.metrics), isTraining: true });
}

let stage = { name: '', beganAt: 0, beganWith: 0, reportedAt: 0 };

/** @type {(name: string, done: number, isTraining: boolean) => void} */
function reportStage(name, done, isTraining) {
  const now = performance.now();
  if (name !== stage.name || done < stage.beganWith)
    stage = { name, beganAt: now, beganWith: done, reportedAt: -REPORT_MS };
  if (now - stage.reportedAt < REPORT_MS) return;
  stage.reportedAt = now;
  const secondsLeft = (((now - stage.beganAt) / 1000) * (1 - done)) / (done - stage.beganWith);
  report({ type: 'stage', name, done, secondsLeft, isTraining });
}

/** Reports a stopped run. Downloads are offered now, so the metrics must describe the current weights. */
async function reportStopped() {
  const summary = trainer.summary();
  const isFinished = summary.status === 'finished';
  // A report on chats takes too long to keep Stop waiting, and a frozen base has no last layer until it has finished.
  const canReport = isFinished || (kind !== 'chat' && summary.totalSteps !== 0);
  if (isFinished) {
    progress.isFinished = true;
    await storage.saveAll(progressEntry());
    reportStage('measuring the model', 1, true);
  }
  const judged = canReport ? await run.job.report() : undefined;
  report({ type: 'report', html: judged ? await eg.tasks.reportHtml(judged) : '' });
  const [answer] = judged?.answers ?? [];
  const text = answer && `${answer.prompt}\n\nBefore:\n${answer.before}\n\nAfter:\n${answer.after}`;
  const preview = text ? /** @type {const} */ ({ kind: 'text', text }) : canReport ? await run.preview?.() : undefined;
  report({ type: 'preview', preview, wasFitted: judged?.isBeforeRefit ?? false });
  const metrics = judged && judged.part !== 'training' ? judged.metrics : {};
  report({ type: 'progress', progress, summary, metrics, baseline: judged?.baseline, isTraining: false });
}

/**
 * Trains until the run ends or `signal` stops it, and keeps `progress` up to date.
 * @param {AbortSignal} signal
 * @param {(step: number) => unknown} afterStep
 */
async function takeSteps(signal, afterStep) {
  let counted = performance.now();
  /** @param {eg.train.Event} event */
  const onEvent = async ({ type, step, name, metrics: { loss = 0, samples = 0, progress: done = 0 } }) => {
    if (type === 'checkpoint' && name === 'last') await storage.saveAll(progressEntry());
    if (type !== 'step' && type !== 'stage') return;
    const now = performance.now();
    progress.seconds += (now - counted) / 1000;
    counted = now;
    if (type === 'stage') return reportStage(name, done, true);
    progress.losses[step - 1] = loss;
    progress.samples += samples;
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
    report({ type: 'preview', preview: await run.preview?.(), wasFitted: false });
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
 * Reads the data. Returns it with its source, which has the encoding that was used.
 * @type {(choice: Choice, isResumed: boolean) => Promise<[import('./data.js').Data, Source]>}
 */
async function openData({ id, source }, isResumed) {
  try {
    return [await readData(source, kind, isResumed ? await storage.load('text') : null), source];
  } catch (error) {
    // The first release read a file that is not UTF-8 as Windows-1252, and did not store that choice.
    if (id !== FIRST_ID || source.encoding || !/encoding/.test(`${error}`)) throw error;
    return openData({ id, source: { ...source, encoding: 'windows-1252' } }, isResumed);
  }
}

/**
 * Creates the job, and restores the checkpoint if there is one.
 * @type {(data: import('./data.js').Data, source: Source, checkpoint: Uint8Array<ArrayBuffer> | null) => Promise<void>}
 */
async function openJob(data, source, checkpoint) {
  const columns = data.kind === 'table' ? data.table.columns() : [];
  const target = source.target ?? columns.at(-1) ?? '';
  if (data.kind === 'table') report({ type: 'columns', columns, target });
  /** @type {eg.io.Storage} */
  const checkpoints = {
    save: (name, bytes) => storage.saveAll({ [name]: bytes }),
    load: async (name) => (name === 'last' ? checkpoint : storage.load(name)),
  };
  /** @type {(file: string, loaded: number, total: number) => void} */
  const onProgress = (file, loaded, total) => reportStage(`downloading ${file}`, total && loaded / total, false);
  const hub = source.base ? await eg.io.openHub(source.base, { onProgress }) : undefined;
  // A pretrained model's checkpoints may be large, and take seconds to store.
  const checkpointSeconds = hub ? 10 * CHECKPOINT_SECONDS : CHECKPOINT_SECONDS;
  run = await openRun(data, target, { source, hub, saving: { storage: checkpoints, checkpointSeconds } });
  trainer = run.job.trainer();
  // The first `advance` loads "last", and rejects a checkpoint from another run.
  await trainer.advance();

  const model = run.job.pipeline();
  const task = model.classes().length > 0 ? 'classes' : 'a number';
  const guesses =
    data.kind === 'table' ? { kinds: model.columnKinds(), task, decimal: data.table.decimal() } : undefined;
  const { encoding } = source;
  report({ type: 'opened', notes: run.job.notes(), encoding, columns: model.columns(), row: run.row, guesses });
}

/** @type {(request: Extract<Request, { type: 'open' }>, signal: AbortSignal) => Promise<void>} */
async function open({ choice, device, trains, shownStep, audio }, signal) {
  const { name, reason } = await eg.init({ device, cache: 'everygrad' });
  report({ type: 'device', name, reason });
  eg.io.useWebAudio(audio);
  storage = await openPatientStorage(choice.id, (failure) => report({ type: 'saved', failure }));
  const { start } = choice;
  const given = start instanceof Blob ? new Uint8Array(await start.arrayBuffer()) : null;
  const checkpoint = start ? given : await storage.load('last');
  /** @type {(error: Error) => never} */
  const nameFile = (error) => {
    throw choice.source.example ? error : new Error(`${choice.source.name}: ${error.message}`);
  };
  kind = await kindOf(choice.source).catch(nameFile);
  report({ type: 'kind', kind });
  const [data, source] = await openData(choice, !start && Boolean(checkpoint)).catch(nameFile);
  // A download of hundreds of megabytes waits for the user's choice.
  if (data.kind === 'chat' && !source.base) return report({ type: 'needs-base', chats: data.chats.size() });
  await openJob(data, source, checkpoint);

  if (!start) progress = fromJson(await storage.load('progress')) ?? progress;
  progress.losses = Array.from({ length: trainer.summary().step }, (_, i) => progress.losses[i] ?? null);
  if (start) {
    const files = source.files && (await joinFiles(source.files));
    // Nothing is stored before this point, so rejected data or a rejected checkpoint leaves nothing behind.
    await storage.saveAll({
      source: toJson(describe(source)),
      ...(files && { files }),
      ...(data.kind === 'text' && data.stored && { text: data.stored }),
      last: await trainer.saveCheckpoint(),
      ...progressEntry(),
    });
  } else {
    await catchUp(shownStep);
  }
  const { step, totalSteps } = trainer.summary();
  await (trains || (totalSteps ? step === totalSteps : progress.isFinished) ? train(signal) : reportStopped());
}

async function download(/** @type {string} */ name) {
  const model = run.job.pipeline();
  const files =
    name === 'adapters'
      ? await model.saveAdapter()
      : {
          [name]: await (name.endsWith('.onnx')
            ? model.exportOnnx()
            : name.startsWith('model')
              ? model.save()
              : trainer.saveCheckpoint()),
        };
  for (const [own, bytes] of Object.entries(files)) report({ type: 'file', name: own, bytes });
}

/** A sample or a download that fails leaves the run as it is. @type {(type: 'answer' | 'notice') => (error: Error) => void} */
const reportFailure = (type) => (error) => report({ type, text: error.message, isWrong: true });

/** @type {(request: Request, signal: AbortSignal) => Promise<void>} */
async function serve(request, signal) {
  if (request.type === 'open') await open(request, signal);
  if (request.type === 'train') await train(signal);
  if (request.type === 'save') await storage.saveAll({});
  if (request.type === 'download') await download(request.name).catch(reportFailure('notice'));
  if (request.type === 'try') {
    await run
      .answer(request.sample)
      .then((text) => report({ type: 'answer', text, isWrong: false }), reportFailure('answer'));
  }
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
