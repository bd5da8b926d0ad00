// The worker page. It joins the run when it opens. `?name=` and `?device=` preset its settings.
import { byId, bytes, count, showFigures, showStatus } from './view.js';

/** @import { Report } from './lend.js' */

const NAME_KEY = 'everygrad-worker-name';

/** Returns a random name that survives a reload, because a run recognises a returning worker by its name and data. */
function persistentName() {
  const drawn = `${/Mobi/.test(navigator.userAgent) ? 'Phone' : 'Browser'} ${count(Math.random() * 999)}`;
  try {
    const kept = localStorage.getItem(NAME_KEY) ?? drawn;
    localStorage.setItem(NAME_KEY, kept);
    return kept;
  } catch {
    // The browser blocks storage.
    return 'Browser';
  }
}

const name = byId('name', HTMLInputElement);
const kind = byId('kind', HTMLSelectElement);
const query = new URLSearchParams(location.search);
name.value = query.get('name') ?? persistentName();
kind.value = query.get('device') ?? '';

/** Keeps the worker's identity across Stop and Start, so that a round counts it only once. */
const seed = Math.floor(Math.random() * 2 ** 53);
/** @type {Worker | undefined} */
let webWorker;
/** @type {Map<string, File>} */
let files = new Map();
/** @type {Promise<WakeLockSentinel | undefined> | undefined} */
let awake;

// Phones suspend pages when the screen turns off. Wake locks are unavailable on plain http, and may be denied.
function keepAwake() {
  awake?.then((lock) => lock?.release());
  const isWanted = webWorker !== undefined && !document.hidden;
  const asked = isWanted ? Promise.resolve(navigator.wakeLock?.request('screen')).catch(() => undefined) : undefined;
  awake = asked;
  byId('sleep').hidden = true;
  const warn = () => {
    if (awake === asked) byId('sleep').hidden = false;
  };
  asked?.then((lock) => (lock ? lock.addEventListener('release', warn) : warn()));
}

/** @type {(state: string, text: string) => void} */
function stop(state, text) {
  webWorker?.terminate();
  webWorker = undefined;
  byId('toggle').textContent = 'Start';
  showStatus(state, text);
  keepAwake();
}

/** @param {Report} report */
function handleReport(report) {
  if (report.type === 'device') {
    byId('device').textContent = report.name;
    byId('notes').replaceChildren();
  }
  if (report.type === 'finished') stop('finished', 'The run has finished. Thank you!');
  if (report.type === 'failed') {
    const lacksData = report.message.endsWith('their own data');
    if (lacksData) byId('data').hidden = false;
    stop(lacksData ? 'waiting' : 'failed', lacksData ? 'Choose the data to learn from.' : report.message);
  }
  if (report.type !== 'event') return;
  const { type, reason, metrics } = report.event;
  if (type === 'note') byId('notes').append(Object.assign(document.createElement('li'), { textContent: reason }));
  if (type === 'joined') showStatus('waiting', 'Joined, and waiting for work.');
  if (type === 'left') showStatus('waiting', `Trying again: ${reason}.`);
  if (type !== 'update') return;
  const { samples, bytesSent, bytesReceived } = report.summary;
  showStatus('running', 'Training.');
  showFigures({
    Samples: count(samples),
    Loss: metrics.loss?.toFixed(3) ?? '–',
    Sent: bytes(bytesSent),
    Received: bytes(bytesReceived),
  });
}

function start() {
  webWorker?.terminate();
  webWorker = new Worker(new URL('./lend.js', import.meta.url), { type: 'module' });
  webWorker.onmessage = ({ data }) => handleReport(data);
  webWorker.onerror = () => stop('failed', 'This browser could not start the worker.');
  webWorker.postMessage({ link: location.href, name: name.value, seed, device: kind.value || undefined, files });
  byId('toggle').textContent = 'Stop';
  showStatus('waiting', 'Connecting…');
  keepAwake();
}

byId('settings').onsubmit = (event) => {
  event.preventDefault();
  if (webWorker) stop('stopped', 'Stopped. The run goes on without this device.');
  else start();
};
name.onchange = kind.onchange = () => webWorker && start();
for (const input of [byId('file', HTMLInputElement), byId('folder', HTMLInputElement)]) {
  input.onchange = () => {
    const pathOf = (/** @type {File} */ file) => file.webkitRelativePath.replace(/^[^/]*\//, '') || file.name;
    files = new Map([...(input.files ?? [])].map((file) => [pathOf(file), file]));
    start();
  };
}
document.addEventListener('visibilitychange', keepAwake);
// A Web Worker is frozen with its page, but gets no event. Terminating it closes its socket, so the run does not wait.
document.addEventListener('freeze', () => {
  if (!webWorker) return;
  stop('waiting', 'Frozen by the browser.');
  byId('frozen').hidden = false;
  document.addEventListener('resume', start, { once: true });
});
addEventListener('hashchange', start);
start();
