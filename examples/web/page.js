// The page only draws and forwards the user's actions. worker.js does the training, so nothing here waits for a step.
import { io } from '../../dist/index.js';
import { keepAwake, SLEEP_WARNING } from './awake.js';
import { drawLosses } from './chart.js';
import { element, show } from './dom.js';
import { drawPreview } from './preview.js';
import { deleteRun, FIRST_ID, findRun, listRuns, newId, sourceOf } from './saved.js';
import { droppedFiles, ownSource } from './sources.js';
import { forgetStep, latestRun, lockRun, noteStep, shownStep } from './tab.js';

/** @import { SavedRun } from './saved.js' */
/** @import { Source } from './sources.js' */
/** @import { Choice, Report, Request } from './worker.js' */

const select = (/** @type {string} */ id) => /** @type {HTMLSelectElement} */ (element(id));
const buttons = (/** @type {string} */ name) =>
  /** @type {HTMLElement[]} */ ([...document.querySelectorAll(`[data-${name}]`)]);
const query = new URLSearchParams(location.search);

/** @type {Choice} */
let choice = { id: newId(), source: { name: 'fashion', example: 'fashion' }, start: 'afresh' };
/** @type {Source | undefined} The latest readable source. A dropped checkpoint is assumed to belong to it. */
let readSource;
/** @type {{ id: string, release(): void } | undefined} */
let lock;
/** @type {Worker | undefined} */
let worker;
/** @type {'opening' | 'training' | 'stopped' | 'done' | 'failed'} */
let state = 'opening';
/** The reason that this run is not being saved, or empty if it is. */
let unsaved = '';
let hasModel = false;

const ask = (/** @type {Request} */ request) => worker?.postMessage(request);
/** Lists the saved runs. If the browser blocks IndexedDB, the list is empty and the first save reports the cause. */
const savedRuns = () => listRuns().catch(() => []);

/** @type {(next: typeof state, status: string) => void} */
function enter(next, status) {
  state = next;
  document.body.dataset.state = next;
  show('status', status, next === 'failed');
  show('toggle', next === 'stopped' ? 'Resume' : next === 'failed' ? 'Try again' : 'Stop');
  element('toggle').toggleAttribute('disabled', next === 'done');
  element('downloads').toggleAttribute('disabled', !hasModel || next === 'training');
  keepAwake(next === 'opening' || next === 'training');
}

function fail(/** @type {string} */ message) {
  // After a failure, the current weights have not been evaluated.
  if (state === 'training') show('score', '–');
  enter('failed', message);
}

/** Lists every saved run except the open one. */
async function drawSavedRuns() {
  const options = (await savedRuns())
    .filter(({ id }) => id !== choice.id)
    .map(({ id, description: { name, target, encoding }, steps }) => {
      const label = [name, target, encoding, `${steps} steps`].filter(Boolean).join(' · ');
      return Object.assign(new Option('', id), { label });
    });
  select('runs').replaceChildren(...options);
  element('saved').hidden = options.length === 0;
}

function drawSaving(/** @type {string} */ failure) {
  unsaved = failure;
  const remedy = 'Until then a reload would lose it, so download its checkpoint.';
  show('saving', failure && `This run is not being saved: ${failure}. ${remedy}`, true);
}

/** @param {Record<string, number>} metrics */
function drawScore({ val_accuracy, val_mae, val_perplexity }) {
  const [name, text] =
    val_accuracy !== undefined
      ? ['accuracy', `${(100 * val_accuracy).toFixed(1)}%`]
      : val_mae !== undefined
        ? ['error', `±${Number(val_mae.toPrecision(3)).toLocaleString('en', { maximumSignificantDigits: 3 })}`]
        : val_perplexity !== undefined
          ? ['perplexity', val_perplexity.toFixed(1)]
          : ['score', '–'];
  show('score-name', `Held-out ${name}`);
  show('score', text);
}

/** @param {Extract<Report, { type: 'progress' }>} report */
function drawProgress({ progress: { losses, samples, seconds }, summary, isTraining }) {
  const { step, history, metrics, status } = summary;
  const total = summary.totalSteps ?? 1;
  show(
    'loss',
    drawLosses(
      Array.from(losses, (loss) => loss ?? Number.NaN),
      history,
      total,
    )?.toFixed(3) ?? '–',
  );
  show('speed', samples > 0 ? Math.round(samples / seconds).toLocaleString('en') : '–');
  show('time', `${seconds.toFixed(1)} s`);
  drawScore(metrics);
  element('progress').setAttribute('value', `${step / total}`);
  hasModel = true;
  if (!unsaved) noteStep(choice.id, step);
  if (isTraining) enter('training', `Step ${step} of ${total}`);
  else if (status === 'finished') enter('done', 'Done');
  else enter('stopped', `Stopped at step ${step} of ${total}${unsaved ? '' : ', and saved'}`);
}

/** @param {MessageEvent<Report>} event */
function receive({ data: report }) {
  if (report.type === 'device') {
    show('device', report.name);
    show('reason', report.reason && `Why nothing faster: ${report.reason}`);
  } else if (report.type === 'columns') {
    select('target').replaceChildren(
      ...report.columns.map((name) => new Option(name, name, false, name === report.target)),
    );
    element('target-label').hidden = false;
  } else if (report.type === 'opened') {
    show('notes', report.notes.map((note) => `${note[0]?.toUpperCase()}${note.slice(1)}.`).join(' '));
    readSource = choice.source = { ...choice.source, encoding: report.encoding };
    select('encoding').value = report.encoding ?? '';
  } else if (report.type === 'saved') {
    drawSaving(report.failure);
    // After its first save, the run reopens from its checkpoint.
    if (!report.failure) choice.start = undefined;
  } else if (report.type === 'progress') drawProgress(report);
  else if (report.type === 'preview') drawPreview(report.preview);
  else if (report.type === 'file') io.download(report.bytes, report.name);
  else fail(report.message);
}

function closeRun() {
  if (worker) worker.onmessage = null;
  worker?.terminate();
  worker = undefined;
  hasModel = false;
  enter('opening', 'Loading…');
  for (const id of ['loss', 'score', 'speed', 'time']) show(id, '–');
  for (const id of ['device', 'reason', 'notes']) show(id, '');
  drawSaving('');
  drawLosses([], [], 1);
  drawPreview();
  element('progress').setAttribute('value', '0');
  element('target-label').hidden = true;
}

/** Opens the chosen run on the chosen device. */
async function openRun(/** @type {boolean} */ trains) {
  const { id, source } = choice;
  for (const button of buttons('example')) button.ariaPressed = `${button.dataset.example === source.example}`;
  element('own').classList.toggle('chosen', !source.example);
  show('own-name', source.example ? 'Your own data' : source.name);
  element('encoding-label').hidden = source.files?.size !== 1;
  select('encoding').value = source.encoding ?? '';
  if (lock?.id !== id) {
    lock?.release();
    lock = undefined;
    lock = { id, release: await lockRun(id) };
  }

  worker = new Worker(new URL('worker.js', import.meta.url), { type: 'module' });
  worker.onmessage = receive;
  worker.onerror = (event) => fail(event.message ?? 'The worker could not start');
  const device = /** @type {import('../../dist/index.js').DeviceKind | ''} */ (select('picker').value);
  ask({ type: 'open', choice, device: device || undefined, trains, shownStep: shownStep(id) });
}

let switching = Promise.resolve();

/**
 * Closes the open run without saving again, and opens the one that `choose` returns. A new run starts training at once.
 * @type {(choose: (runs: SavedRun[]) => Choice | Promise<Choice>, trains?: boolean) => void}
 */
function switchRun(choose, trains = false) {
  if (unsaved && hasModel && !confirm('This run could not be saved. Leave it all the same?')) return;
  closeRun();
  switching = switching.then(async () => {
    try {
      // An earlier switch may have opened a run meanwhile.
      closeRun();
      choice = await choose(await savedRuns());
      await drawSavedRuns();
      await openRun(trains || choice.start === 'afresh');
    } catch (error) {
      fail(/** @type {Error} */ (error).message);
    }
  });
}

/** @type {(runs: SavedRun[], source: Source) => Promise<Choice>} */
async function savedOrNew(runs, source) {
  const id = await findRun(runs, source);
  return id ? { id, source } : { id: newId(), source, start: 'afresh' };
}

const chooseSource = (/** @type {Source} */ source) => switchRun((runs) => savedOrNew(runs, source));

/** @type {(run: SavedRun) => Promise<Choice>} */
const savedChoice = async (run) => ({ id: run.id, source: await sourceOf(run) });

/** @param {[string, File][]} files */
function take(files) {
  const [[path, file] = []] = files;
  const source = readSource;
  if (!file) return;
  if (files.length > 1 || !path?.endsWith('.safetensors')) chooseSource(ownSource(files));
  // A dropped checkpoint starts a separate run, so that it cannot overwrite later progress.
  else if (source) switchRun(() => ({ id: newId(), source, start: file }));
  else fail('Choose the data that the checkpoint was trained on first');
}

async function deleteSelectedRun() {
  const id = select('runs').value;
  const release = await lockRun(id);
  await deleteRun(id).finally(release);
  forgetStep(id);
  await drawSavedRuns();
  if (unsaved) ask({ type: 'save' });
}

/** Ignores the second click of a double click, which would undo the first or act on another run. */
function onClick(/** @type {HTMLElement} */ button, /** @type {() => void} */ act) {
  button.addEventListener('click', ({ detail }) => detail > 1 || act());
}

for (const button of buttons('example')) {
  const { example = '' } = button.dataset;
  onClick(button, () => chooseSource({ name: example, example }));
}
for (const button of buttons('download')) {
  onClick(button, () => ask({ type: 'download', name: button.dataset.download ?? '' }));
}
for (const input of /** @type {HTMLInputElement[]} */ ([element('file'), element('folder')])) {
  input.addEventListener('change', () => {
    take([...(input.files ?? [])].map((file) => [file.webkitRelativePath || file.name, file]));
    input.value = '';
  });
}
addEventListener('dragover', (event) => event.preventDefault());
addEventListener('drop', async (event) => {
  event.preventDefault();
  if (event.dataTransfer) take(await droppedFiles(event.dataTransfer));
});
onClick(element('toggle'), () =>
  state === 'failed' ? switchRun(() => choice, true) : ask({ type: state === 'stopped' ? 'train' : 'stop' }),
);
onClick(element('restart'), () => switchRun(() => ({ ...choice, start: 'afresh' })));
onClick(element('open-run'), () => {
  const { value } = select('runs');
  switchRun((runs) => {
    const run = runs.find(({ id }) => id === value);
    if (!run) throw new Error('That run has been deleted');
    return savedChoice(run);
  });
});
onClick(element('delete-run'), () => deleteSelectedRun().catch((error) => show('saving', error.message, true)));
element('target').addEventListener('change', () => chooseSource({ ...choice.source, target: select('target').value }));
// Column names may change with the encoding, so reset the target.
element('encoding').addEventListener('change', () =>
  chooseSource({ ...choice.source, target: undefined, encoding: select('encoding').value || undefined }),
);
element('picker').addEventListener('change', () => {
  const { value } = select('picker');
  history.replaceState(null, '', value ? `?device=${value}` : location.pathname);
  switchRun(() => choice, state !== 'stopped');
});

select('picker').value = query.get('device') ?? '';
select('picker').selectedIndex = Math.max(select('picker').selectedIndex, 0);
switchRun((runs) => {
  const run = runs.find(({ id }) => id === latestRun()) ?? runs[0];
  return run ? savedChoice(run) : choice;
});

show('sleep', SLEEP_WARNING);
const isPersistent = await (await io.openStorage(FIRST_ID)).persist();
show(
  'persistence',
  isPersistent
    ? 'The browser will keep saved runs until you delete them.'
    : 'The browser may delete saved runs when its disk is short of space, so download what you want to keep.',
);
