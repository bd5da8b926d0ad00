// The page only draws. worker.js trains, so that nothing here waits for a step.

/** @import { Report } from './worker.js' */

const CLASSES = ['T-shirt', 'Trouser', 'Pullover', 'Dress', 'Coat', 'Sandal', 'Shirt', 'Sneaker', 'Bag', 'Boot'];
const CHART_HEIGHT = 280;
/** How many steps the bold line averages. */
const WINDOW = 30;

/** @param {string} id */
const element = (id) => /** @type {HTMLElement} */ (document.getElementById(id));
/** @type {(id: string, text: string) => void} */
const show = (id, text) => element(id).replaceChildren(text);
/** @param {string} name */
const colour = (name) => () => getComputedStyle(document.body).getPropertyValue(name);

const picker = /** @type {HTMLSelectElement} */ (element('picker'));

let totalSteps = 1;
/** @type {number[]} */
let labels = [];
/** @type {Worker | undefined} */
let worker;

/** @type {typeof import('uplot')} */
const Plot = Reflect.get(globalThis, 'uPlot');
const axis = { stroke: colour('--muted'), grid: { stroke: colour('--line'), width: 1 }, ticks: { show: false } };
const chart = new Plot(
  {
    width: element('chart').clientWidth,
    height: CHART_HEIGHT,
    legend: { show: false },
    cursor: { show: false },
    scales: { x: { time: false, range: () => [0, totalSteps] }, y: { range: (_, __, most) => [0, most || 1] } },
    axes: [
      { ...axis, size: 36 },
      { ...axis, size: 36 },
    ],
    series: [
      {},
      { stroke: colour('--faint'), points: { show: false } },
      { stroke: colour('--accent'), width: 2, points: { show: false } },
    ],
  },
  [[], [], []],
  element('chart'),
);
addEventListener('resize', () => chart.setSize({ width: element('chart').clientWidth, height: CHART_HEIGHT }));

/** @param {Extract<Report, { type: 'samples' }>} report */
function drawSamples({ pixels, shape: [count = 0, height = 0, width = 0] }) {
  const figures = Array.from({ length: count }, (_, sample) => {
    const image = new ImageData(width, height);
    for (let i = 0; i < width * height; i++) {
      image.data.set([255, 255, 255, pixels[sample * width * height + i] ?? 0], 4 * i);
    }
    const canvas = Object.assign(document.createElement('canvas'), { width, height });
    canvas.getContext('2d')?.putImageData(image, 0, 0);
    const figure = document.createElement('figure');
    figure.append(canvas, document.createElement('figcaption'));
    return figure;
  });
  element('samples').replaceChildren(...figures);
}

/** @param {Extract<Report, { type: 'progress' }>} report */
function drawProgress({ losses, steps, images, seconds, guesses }) {
  let sum = 0;
  const averages = losses.map((loss, i) => {
    sum += loss - (losses[i - WINDOW] ?? 0);
    return sum / Math.min(i + 1, WINDOW);
  });
  totalSteps = steps;
  chart.setData([losses.map((_, i) => i + 1), losses, averages]);
  element('progress').setAttribute('value', String(losses.length / steps));
  show('loss', averages.at(-1)?.toFixed(3) ?? '–');
  show('speed', Math.round(images / seconds).toLocaleString('en'));
  show('time', `${seconds.toFixed(1)} s`);
  const left = Math.ceil(seconds * (steps / losses.length - 1));
  show('status', losses.length < steps ? `Step ${losses.length} of ${steps}, ${left} s left` : 'Testing…');
  element('samples')
    .querySelectorAll('figcaption')
    .forEach((caption, i) => {
      caption.textContent = CLASSES[guesses[i] ?? 0] ?? '';
      caption.classList.toggle('wrong', guesses[i] !== labels[i]);
    });
}

/** @type {(status: string, failed?: boolean) => void} */
function stop(status, failed = false) {
  worker?.terminate();
  worker = undefined;
  show('status', status);
  show('toggle', 'Train again');
  element('status').classList.toggle('wrong', failed);
}

/** @param {MessageEvent<Report>} event */
function receive({ data: report }) {
  if (report.type === 'device') {
    show('device', report.name);
    show('reason', report.reason && `Why nothing faster: ${report.reason}`);
    show('status', 'Loading the images…');
  } else if (report.type === 'refused') {
    show('device', `${picker.selectedOptions[0]?.text} cannot be opened`);
    show('reason', report.reason);
    stop('No device', true);
  } else if (report.type === 'samples') {
    labels = report.labels;
    drawSamples(report);
  } else if (report.type === 'progress') {
    drawProgress(report);
  } else if (report.type === 'done') {
    const link = /** @type {HTMLAnchorElement} */ (element('download'));
    URL.revokeObjectURL(link.href);
    link.href = URL.createObjectURL(new Blob([report.weights]));
    link.hidden = false;
    show('accuracy', `${(100 * report.accuracy).toFixed(1)}%`);
    element('accuracy').dataset.predictions = report.predictions.join(' ');
    stop('Done');
  } else {
    stop(report.message, true);
  }
}

function start() {
  worker?.terminate();
  for (const id of ['loss', 'speed', 'time', 'accuracy']) show(id, '–');
  for (const id of ['reason', 'status', 'samples']) show(id, '');
  show('device', 'opening…');
  show('toggle', 'Stop');
  chart.setData([[], [], []]);
  element('progress').setAttribute('value', '0');
  element('status').classList.remove('wrong');
  element('download').hidden = true;
  worker = new Worker(new URL('worker.js', import.meta.url), { type: 'module' });
  worker.onmessage = receive;
  worker.onerror = (event) => stop(event.message ?? 'The worker could not start', true);
  worker.postMessage(picker.value || undefined);
}

element('toggle').addEventListener('click', () => (worker ? stop('Stopped') : start()));
picker.addEventListener('change', () => {
  history.replaceState(null, '', picker.value ? `?device=${picker.value}` : location.pathname);
  start();
});
picker.value = new URLSearchParams(location.search).get('device') ?? '';
picker.selectedIndex = Math.max(picker.selectedIndex, 0);
start();
