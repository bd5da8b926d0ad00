// The dashboard. It polls the run's status twice a second, using the token after "#token=" in its URL.
import Plot from 'uplot';
import { encode } from 'uqr';
import { ask, byId, bytes, count, duration, node, showFigures, showStatus } from './view.js';

/**
 * @typedef {object} WorkerStatus
 * @property {number} worker
 * @property {string} name
 * @property {string} device
 * @property {boolean} is_busy
 * @property {number} busy_seconds
 * @property {number} silent_seconds
 * @property {number} updates
 * @property {number} samples
 * @property {number} samples_per_second
 */
/**
 * @typedef {object} Status
 * @property {string} url
 * @property {'waiting' | 'running' | 'cancelled' | 'finished'} status
 * @property {keyof typeof MODES} mode
 * @property {number} round
 * @property {number} step
 * @property {number | null} total_steps
 * @property {number} seconds
 * @property {number} samples
 * @property {number} bytes_sent
 * @property {number} bytes_received
 * @property {number} needed_workers
 * @property {number | null} epsilon
 * @property {string} guarantee
 * @property {WorkerStatus[]} workers
 * @property {{ step: number, loss: number }[]} losses
 * @property {{ step: number, metrics: Record<string, number | null> }[]} evaluations
 * @property {{ type: string, step: number, worker: number, name: string, reason: string }[]} log
 */

const MODES = { sync: 'Synchronous training', local: 'Local steps', federated: 'Federated averaging', tasks: 'Tasks' };
const STATES = { waiting: 'Waiting for workers', running: 'Running', cancelled: 'Stopped', finished: 'Finished' };
const POLL_MS = 500;
const CHART_HEIGHT = 280;
const MOST_ROWS = 50;
const MOST_NAMED = 3;
/** After this many seconds, a task or a silence is worth a mention. */
const LONG_SECONDS = 5;
const COLUMNS = [...document.querySelectorAll('th')].map((heading) => heading.textContent ?? '');
/** Throughput is averaged over at least this many seconds, and at least two rounds. */
const RATE_SECONDS = 5;

/** @type {(name: string) => () => string} */
const variable = (name) => () => getComputedStyle(document.documentElement).getPropertyValue(`--${name}`);
const axis = { stroke: variable('muted'), grid: { stroke: variable('line'), width: 1 }, ticks: { show: false } };
const chart = new Plot(
  {
    width: byId('chart').clientWidth,
    height: CHART_HEIGHT,
    legend: { show: false },
    cursor: { show: false },
    scales: { x: { time: false, range: (_, __, last) => [0, last || 1] }, y: { range: (_, __, top) => [0, top || 1] } },
    axes: [axis, axis],
    series: [
      {},
      { stroke: variable('accent'), width: 2, spanGaps: true },
      { stroke: variable('held'), spanGaps: true, points: { show: true, size: 7, fill: variable('held') } },
    ],
  },
  [[], [], []],
  byId('chart'),
);
new ResizeObserver(() => chart.setSize({ width: byId('chart').clientWidth, height: CHART_HEIGHT })).observe(
  byId('chart'),
);

/** @param {Status} status */
function drawLosses({ losses, evaluations }) {
  const series = [losses.map(({ step, loss }) => [step, loss]), evaluations.map((e) => [e.step, e.metrics.val_loss])];
  const columns = series.map((points) => [points.map(([step]) => step), points.map(([, loss]) => loss)]);
  chart.setData(Plot.join(/** @type {Plot.AlignedData[]} */ (columns)));
}

/** @param {string} link */
function invite(link) {
  const anchor = byId('link', HTMLAnchorElement);
  if (anchor.textContent === link) return;
  anchor.href = anchor.textContent = link;
  const isLocal = /^(localhost|127\.[\d.]+|\[::1\])$/.test(anchor.hostname);
  byId('reach').textContent = isLocal
    ? 'Only this machine can open it. To invite others, serve with --host 0.0.0.0.'
    : '';
  const { size, data } = encode(link, { border: 4, ecc: 'M' });
  const canvas = Object.assign(byId('code', HTMLCanvasElement), { width: size, height: size });
  const pixels = Uint32Array.from(data.flat(), (isDark) => (isDark ? 0xff000000 : 0xffffffff));
  canvas.getContext('2d')?.putImageData(new ImageData(new Uint8ClampedArray(pixels.buffer), size), 0, 0);
  byId('invitation').hidden = false;
}

/** @type {{ seconds: number, samples: number }[]} The times at which the sample count changed. */
let marks = [];

/** @param {Status} status */
function throughput({ status, seconds, samples }) {
  if (status === 'waiting' || samples < (marks.at(-1)?.samples ?? 0)) marks = [];
  if (samples !== marks.at(-1)?.samples) marks.push({ seconds, samples });
  while (marks.length > 2 && (marks[1]?.seconds ?? 0) < seconds - RATE_SECONDS) marks.shift();
  const [first, last] = [marks[0], marks.at(-1)];
  return first && last && first !== last ? count((last.samples - first.samples) / (last.seconds - first.seconds)) : '–';
}

/** @type {(worker: { worker: number, name: string }) => string} */
const nameOf = ({ worker, name }) => name || `Worker ${worker}`;

/** @param {WorkerStatus} worker */
function stateOf({ is_busy: isBusy, busy_seconds: busy, silent_seconds: silent }) {
  if (silent >= LONG_SECONDS) return `silent for ${duration(silent)}`;
  return isBusy ? `working${busy >= LONG_SECONDS ? ` for ${duration(busy)}` : ''}` : 'idle';
}

/** When this page first saw the run waiting, by the coordinator's clock. */
let waitingSince = Number.POSITIVE_INFINITY;

/** @type {(status: Status) => [state: string, text: string]} */
function headline({ status, seconds, workers, needed_workers: needed }) {
  waitingSince = status === 'waiting' ? Math.min(waitingSince, seconds) : Number.POSITIVE_INFINITY;
  if (status === 'waiting') {
    const waited = duration(seconds - waitingSince);
    return [status, `${STATES.waiting}, with ${count(workers.length)} of ${count(needed)}, for ${waited}`];
  }
  const late = workers.filter((worker) => worker.is_busy && worker.busy_seconds >= LONG_SECONDS);
  const isSilent = late.some((worker) => worker.silent_seconds >= LONG_SECONDS);
  const isHeldUp = late.length > 0 && late.length < workers.length;
  if (status !== 'running' || !(isSilent || isHeldUp)) return [status, STATES[status]];
  late.sort((a, b) => b.silent_seconds - a.silent_seconds);
  const named = late.slice(0, MOST_NAMED).map((worker) => `${nameOf(worker)} (${stateOf(worker)})`);
  const rest = late.length > MOST_NAMED ? ` and ${count(late.length - MOST_NAMED)} more` : '';
  return [isSilent ? 'waiting' : status, `Waiting for ${named.join(', ')}${rest}`];
}

/** @param {Status} status */
function show(status) {
  const { step, total_steps: total, workers, epsilon } = status;
  byId('mode').textContent = MODES[status.mode];
  const place = `${status.mode === 'federated' ? 'round' : 'step'} ${count(step)}${total ? ` of ${count(total)}` : ''}`;
  const round = status.mode === 'local' ? `, round ${count(status.round)}` : '';
  const [state, text] = headline(status);
  showStatus(state, text + (status.mode === 'tasks' ? '' : ` · ${place}${round}`));
  byId('privacy').textContent =
    epsilon === null
      ? ''
      : `Each site has spent an epsilon of ${epsilon.toPrecision(3)}. It holds ${status.guarantee}.`;
  byId('progress', HTMLProgressElement).value = total ? step / total : 0;
  const accuracy = status.evaluations.at(-1)?.metrics.val_accuracy;
  showFigures({
    Workers: count(workers.length),
    'Samples a second, in all': throughput(status),
    Loss: status.losses.at(-1)?.loss.toFixed(3) ?? (epsilon === null ? '–' : 'withheld'),
    ...(typeof accuracy === 'number' && { Accuracy: `${(100 * accuracy).toFixed(1)}%` }),
    Sent: bytes(status.bytes_sent),
    Received: bytes(status.bytes_received),
  });
  drawLosses(status);
  invite(status.url + location.hash);

  byId('workers-title').textContent =
    workers.length > MOST_ROWS ? `The ${MOST_ROWS} workers that have done most` : 'Workers';
  const shown =
    workers.length > MOST_ROWS ? workers.sort((a, b) => b.samples - a.samples).slice(0, MOST_ROWS) : workers;
  const rows = shown.map((worker) => {
    // A private run does not learn a worker's samples.
    const [speed, samples] = [worker.samples_per_second, worker.samples].map((number) => number && count(number));
    const now = /finished|cancelled/.test(status.status) ? 'done' : stateOf(worker);
    const cells = [nameOf(worker), worker.device, now, speed && `${speed} samples/s`, count(worker.updates), samples];
    const row = node('tr', ...cells.map((cell) => node('td', cell || '–')));
    for (const [i, cell] of [...row.children].entries()) cell.setAttribute('data-label', COLUMNS[i] ?? '');
    return row;
  });
  byId('workers').replaceChildren(...rows);
  const lines = status.log.map(({ type, reason, ...entry }) =>
    node(
      'li',
      `Step ${count(entry.step)}: `,
      type === 'abandoned' ? 'The round' : node('bdi', nameOf(entry)),
      ` ${/refused|abandoned/.test(type) ? 'was ' : ''}${type}`,
      reason && `: ${reason}`,
    ),
  );
  byId('log').replaceChildren(...lines.reverse());
}

let heardAt = performance.now();

async function poll() {
  try {
    show(await ask('status'));
    heardAt = performance.now();
  } catch (error) {
    const { message, cause } = /** @type {Error} */ (error);
    const silence = `The coordinator has not answered for ${duration((performance.now() - heardAt) / 1000)}.`;
    if (document.body.dataset.state !== 'cancelled') showStatus('failed', cause === 'silence' ? silence : message);
  }
  if (document.body.dataset.state !== 'finished') setTimeout(poll, POLL_MS);
}
poll();
