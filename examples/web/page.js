// The page only draws, and passes on what the user wants. worker.js trains, so that nothing here waits for a step.
import { io } from '../../dist/index.js';
import { drawLosses } from './chart.js';
import { element, show } from './dom.js';
import { drawPreview } from './preview.js';
import { droppedFiles, ownSource, recall, remember } from './sources.js';

/** @import { Source } from './sources.js' */
/** @import { Report, Request } from './worker.js' */

const select = (/** @type {string} */ id) => /** @type {HTMLSelectElement} */ (element(id));
const buttons = (/** @type {string} */ name) =>
  /** @type {HTMLElement[]} */ ([...document.querySelectorAll(`[data-${name}]`)]);
const query = new URLSearchParams(location.search);

/** @type {Source} */
let source = { name: 'fashion', example: 'fashion' };
/** @type {Worker | undefined} */
let worker;
/** @type {'opening' | 'training' | 'stopped' | 'done' | 'failed'} */
let state = 'opening';
/** Why this run cannot be kept, if it cannot. */
let unsaved = '';
let hasModel = false;

const ask = (/** @type {Request} */ request) => worker?.postMessage(request);

/** @type {(next: typeof state, status: string) => void} */
function enter(next, status) {
  state = next;
  document.body.dataset.state = next;
  show('status', status, next === 'failed');
  show('toggle', next === 'stopped' ? 'Resume' : next === 'failed' ? 'Try again' : 'Stop');
  element('toggle').toggleAttribute('disabled', next === 'done');
  element('downloads').toggleAttribute('disabled', !hasModel || next === 'training');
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
  } else if (report.type === 'notes') {
    show(
      'notes',
      [...report.notes, unsaved]
        .filter(Boolean)
        .map((note) => `${note[0]?.toUpperCase()}${note.slice(1)}.`)
        .join(' '),
    );
  } else if (report.type === 'progress') drawProgress(report);
  else if (report.type === 'preview') drawPreview(report.preview);
  else if (report.type === 'file') io.download(report.bytes, report.name);
  else enter('failed', report.message);
}

/** Opens the source on the chosen device, at its last checkpoint. */
function open(/** @type {boolean} */ trains) {
  worker?.terminate();
  hasModel = false;
  enter('opening', 'Loading…');
  for (const id of ['loss', 'score', 'speed', 'time']) show(id, '–');
  for (const id of ['device', 'reason', 'notes']) show(id, '');
  drawLosses([], [], 1);
  drawPreview();
  element('progress').setAttribute('value', '0');
  element('target-label').hidden = true;
  for (const button of buttons('example')) button.ariaPressed = `${button.dataset.example === source.example}`;
  element('own').classList.toggle('chosen', !source.example);
  show('own-name', source.example ? 'Your own data' : source.name);

  worker = new Worker(new URL('worker.js', import.meta.url), { type: 'module' });
  worker.onmessage = receive;
  worker.onerror = (event) => enter('failed', event.message ?? 'The worker could not start');
  const device = /** @type {import('../../dist/index.js').DeviceKind | ''} */ (select('picker').value);
  ask({ type: 'open', source, device: device || undefined, trains, saves: !unsaved });
}

/** Gives up the run so far, for a new one. */
async function begin(/** @type {Source} */ chosen) {
  worker?.terminate();
  source = chosen;
  enter('opening', 'Loading…');
  unsaved = await remember(chosen).then(
    () => '',
    (error) => `this run cannot be resumed after a reload: ${error.message}`,
  );
  if (source === chosen) open(true);
}

/** @param {[string, File][]} files */
function take(files) {
  const [[path, file] = []] = files;
  if (!file) return;
  if (files.length > 1 || !path?.endsWith('.safetensors')) begin(ownSource(files));
  else if (hasModel) ask({ type: 'upload', file });
  else enter('failed', 'Choose the data that the checkpoint was trained on first');
}

for (const button of buttons('example')) {
  const { example = '' } = button.dataset;
  button.addEventListener('click', () => begin({ name: example, example }));
}
for (const button of buttons('download')) {
  button.addEventListener('click', () => ask({ type: 'download', name: button.dataset.download ?? '' }));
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
element('toggle').addEventListener('click', () =>
  state === 'failed' ? open(true) : ask({ type: state === 'stopped' ? 'train' : 'stop' }),
);
element('restart').addEventListener('click', () => begin({ ...source }));
element('target').addEventListener('change', () => begin({ ...source, target: select('target').value }));
element('picker').addEventListener('change', () => {
  const { value } = select('picker');
  history.replaceState(null, '', value ? `?device=${value}` : location.pathname);
  open(state !== 'stopped');
});

select('picker').value = query.get('device') ?? '';
select('picker').selectedIndex = Math.max(select('picker').selectedIndex, 0);
const earlier = await recall().catch(() => undefined);
if (earlier) {
  source = earlier;
  open(false);
} else {
  begin(source);
}
