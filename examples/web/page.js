// The page only draws and forwards the user's actions. worker.js does the training, so nothing here waits for a step.
import { io } from '../../dist/index.js';
import { keepAwake, SLEEP_WARNING } from './awake.js';
import { element, select, show } from './dom.js';
import { drawBar, drawFigures, drawScore, timeLeft } from './figures.js';
import { drawPreview } from './preview.js';
import { deleteRun, FIRST_ID, findRun, listRuns, newId, sourceOf } from './saved.js';
import { drawColumns, drawGuesses, drawSettings, withSettings } from './settings.js';
import { snippetFor } from './snippet.js';
import { droppedFiles, ownSource } from './sources.js';
import { forgetStep, latestRun, lockRun, noteStep, shownStep } from './tab.js';
import { drawTry, onTry } from './try.js';

/** @import { SavedRun } from './saved.js' */
/** @import { Source } from './sources.js' */
/** @import { Choice, Report, Request } from './worker.js' */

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
/** @type {'opening' | 'choosing' | 'training' | 'stopped' | 'done' | 'failed'} */
let state = 'opening';
/** The reason that this run is not being saved, or empty if it is. */
let unsaved = '';
let hasModel = false;
/** @type {import('./models.js').DataKind | undefined} */
let kind;
let reportHtml = '';
/** @type {Source | undefined} The source whose settings are shown. */
let shownSource;

const ask = (/** @type {Request} */ request) =>
  worker?.postMessage(request, request.type === 'open' ? [request.audio] : []);
const sentence = (/** @type {string} */ text) => `${text[0]?.toUpperCase()}${text.slice(1)}`;
/** Lists the saved runs. If the browser blocks IndexedDB, the list is empty and the first save reports the cause. */
const savedRuns = () => listRuns().catch(() => []);

/** @type {(next: typeof state, status: string) => void} */
function enter(next, status) {
  state = next;
  document.body.dataset.state = next;
  show('status', status, next === 'failed');
  show('toggle', next === 'stopped' ? 'Resume' : next === 'failed' ? 'Try again' : 'Stop');
  // A button that is `disabled` would lose the focus.
  element('toggle').ariaDisabled = `${next === 'done' || next === 'choosing'}`;
  const isUsable = hasModel && next !== 'training';
  for (const id of ['downloads', 'try-controls']) element(id).toggleAttribute('disabled', !isUsable);
  keepAwake(next === 'opening' || next === 'training');
}

function fail(/** @type {string} */ message) {
  // After a failure, the current weights have not been evaluated.
  if (state === 'training') drawScore({});
  enter('failed', message);
}

/** Lists every saved run except the open one. */
async function drawSavedRuns() {
  const options = (await savedRuns())
    .filter(({ id }) => id !== choice.id)
    .map(({ id, description: { name, target, encoding, base, tuning }, steps }) => {
      const label = [name, target, encoding, base?.split('/')[1], tuning, `${steps} steps`].filter(Boolean).join(' · ');
      return Object.assign(new Option('', id), { label });
    });
  select('runs').replaceChildren(...options);
  if (options.length === 0 && element('saved').contains(document.activeElement)) element('toggle').focus();
  element('saved').hidden = options.length === 0;
}

function drawSaving(/** @type {string} */ failure) {
  unsaved = failure;
  const remedy = 'Until then a reload would lose it, so download its checkpoint.';
  show('saving', failure && `This run is not being saved: ${failure}. ${remedy}`, true);
}

/** @param {Extract<Report, { type: 'progress' }>} report */
function drawProgress(report) {
  const { step, totalSteps: total, status } = report.summary;
  drawFigures(report);
  hasModel = total !== 0 || status === 'finished';
  if (!unsaved) noteStep(choice.id, step);
  const left = timeLeft((report.progress.seconds / step) * ((total ?? 0) - step));
  if (report.isTraining) enter('training', total ? `Step ${step} of ${total}${step > 1 ? left : ''}` : 'Starting…');
  else if (status === 'finished') enter('done', 'Done');
  else enter('stopped', `Stopped${total ? ` at step ${step} of ${total}` : ''}${unsaved ? '' : ', and saved'}`);
}

function drawReport(/** @type {string} */ html) {
  reportHtml = html;
  element('report').hidden = element('download-report').hidden = !html;
  element('report-page').setAttribute('srcdoc', html);
}

/** @param {Extract<Report, { type: 'opened' }>} report */
function drawOpened({ notes, encoding, columns, row, guesses }) {
  show('notes', notes.map((note) => `${sentence(note)}.`).join(' '));
  readSource = choice.source = { ...choice.source, encoding };
  select('encoding').value = encoding ?? '';
  if (guesses) drawGuesses(guesses);
  drawTry(kind, columns, row);
  show('snippet', snippetFor(kind ?? 'table'));
  element('use').hidden = false;
  element('download-adapters').hidden = kind !== 'chat';
}

/** @param {MessageEvent<Report>} event */
function receive({ data: report }) {
  if (report.type === 'device') {
    show('device', report.name);
    show('reason', report.reason && `Why nothing faster: ${report.reason}`);
  } else if (report.type === 'kind') {
    kind = report.kind;
    drawSettings(choice.source, kind);
  } else if (report.type === 'needs-base') {
    enter('choosing', `Read ${report.chats} chats. Choose a model to start from, and press Train.`);
    element('settings').setAttribute('open', '');
    select('base').focus();
  } else if (report.type === 'saved') {
    drawSaving(report.failure);
    // After its first save, the run reopens from its checkpoint.
    if (!report.failure) choice.start = undefined;
  } else if (report.type === 'stage') {
    enter(report.isTraining ? 'training' : 'opening', sentence(report.name) + timeLeft(report.secondsLeft));
    drawBar(report.done);
  } else if (report.type === 'columns') drawColumns(choice.source, report.columns, report.target);
  else if (report.type === 'opened') drawOpened(report);
  else if (report.type === 'progress') drawProgress(report);
  else if (report.type === 'preview') drawPreview(report.preview, report.wasFitted);
  else if (report.type === 'report') drawReport(report.html);
  else if (report.type === 'file') io.download(report.bytes, report.name);
  else if (report.type === 'error') fail(report.message);
  else show(report.type, report.isWrong ? sentence(report.text) : report.text, report.isWrong);
}

function closeRun() {
  if (worker) worker.onmessage = null;
  worker?.terminate();
  worker = undefined;
  hasModel = false;
  enter('opening', 'Loading…');
  for (const id of ['device', 'reason', 'notes', 'notice']) show(id, '');
  drawSaving('');
  drawFigures();
  drawPreview();
  drawReport('');
  drawTry();
  element('use').hidden = true;
}

/** Opens the chosen run on the chosen device. */
async function openRun(/** @type {boolean} */ trains) {
  const { id, source } = choice;
  for (const button of buttons('example')) button.ariaPressed = `${button.dataset.example === source.example}`;
  element('own').classList.toggle('chosen', !source.example);
  show('own-name', source.example ? 'Your own data' : source.name);
  // The settings of the same data stay in view, since one of them has the focus.
  if (source.files !== shownSource?.files || source.example !== shownSource?.example) drawSettings(source);
  shownSource = source;
  if (lock?.id !== id) {
    lock?.release();
    lock = undefined;
    lock = { id, release: await lockRun(id) };
  }

  worker = new Worker(new URL('worker.js', import.meta.url), { type: 'module' });
  worker.onmessage = receive;
  worker.onerror = (event) => fail(event.message ?? 'The worker could not start');
  const device = /** @type {import('../../dist/index.js').DeviceKind | ''} */ (select('picker').value);
  ask({
    type: 'open',
    choice,
    device: device || undefined,
    trains,
    shownStep: shownStep(id),
    audio: io.shareWebAudio(),
  });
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
      await drawSavedRuns();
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
  button.addEventListener('click', ({ detail }) => detail > 1 || button.ariaDisabled === 'true' || act());
}

for (const button of buttons('example')) {
  const { example = '' } = button.dataset;
  onClick(button, () => chooseSource({ name: example, example }));
}
for (const button of buttons('download')) {
  const { download: name = '' } = button.dataset;
  const text = () => (name === 'report.html' ? reportHtml : name === 'use-model.mjs' && element('snippet').textContent);
  onClick(button, () =>
    text() ? io.download(new TextEncoder().encode(text() || ''), name) : ask({ type: 'download', name }),
  );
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
onTry((sample) => ask({ type: 'try', sample }));
element('settings-form').addEventListener('submit', (event) => {
  event.preventDefault();
  chooseSource(withSettings(choice.source, kind));
});
element('target').addEventListener('change', () => {
  const { kinds = {}, splitBy } = choice.source;
  const target = select('target').value;
  const others = Object.entries(kinds).filter(([column]) => column !== target);
  chooseSource({
    ...choice.source,
    target,
    task: undefined,
    kinds: others.length > 0 ? Object.fromEntries(others) : undefined,
    splitBy: splitBy === target ? undefined : splitBy,
  });
});
// Column names may change with the encoding, so the settings that name columns are reset.
element('encoding').addEventListener('change', () => {
  const encoding = select('encoding').value || undefined;
  chooseSource({ ...choice.source, target: undefined, kinds: undefined, splitBy: undefined, encoding });
});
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
