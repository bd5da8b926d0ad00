// The worker's page. It joins as it opens; `?name=` and `?device=` fill in its settings.
import { byId, bytes, count, showFigures, showStatus } from './view.js';

/** @import { Report } from './lend.js' */

const NAME_KEY = 'everygrad-worker-name';

/** A run knows a site that returns by its name and its data, so the name that is drawn must outlast a reload. */
function lastingName() {
  const drawn = `${/Mobi/.test(navigator.userAgent) ? 'Phone' : 'Browser'} ${count(Math.random() * 999)}`;
  try {
    const kept = localStorage.getItem(NAME_KEY) ?? drawn;
    localStorage.setItem(NAME_KEY, kept);
    return kept;
  } catch {
    // The browser forbids storage.
    return 'Browser';
  }
}

const name = byId('name', HTMLInputElement);
const kind = byId('kind', HTMLSelectElement);
const query = new URLSearchParams(location.search);
name.value = query.get('name') ?? lastingName();
kind.value = query.get('device') ?? '';

/** After Stop and Start it is still the same worker, which a round counts once. */
const seed = Math.floor(Math.random() * 2 ** 53);
/** @type {Worker | undefined} */
let lender;
/** @type {Map<string, File>} */
let files = new Map();
/** @type {Promise<WakeLockSentinel | undefined> | undefined} */
let awake;

// A phone whose screen goes dark stops its pages. There is no wake lock on plain http, and a browser may refuse one.
function keepAwake() {
  awake?.then((lock) => lock?.release());
  const isWanted = lender !== undefined && !document.hidden;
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
  lender?.terminate();
  lender = undefined;
  byId('toggle').textContent = 'Start';
  showStatus(state, text);
  keepAwake();
}

/** @param {Report} report */
function hear(report) {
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
  lender?.terminate();
  lender = new Worker(new URL('./lend.js', import.meta.url), { type: 'module' });
  lender.onmessage = ({ data }) => hear(data);
  lender.onerror = () => stop('failed', 'This browser could not start the worker.');
  lender.postMessage({ link: location.href, name: name.value, seed, device: kind.value || undefined, files });
  byId('toggle').textContent = 'Stop';
  showStatus('waiting', 'Connecting…');
  keepAwake();
}

byId('settings').onsubmit = (event) => {
  event.preventDefault();
  if (lender) stop('stopped', 'Stopped. The run goes on without this device.');
  else start();
};
name.onchange = kind.onchange = () => lender && start();
for (const input of [byId('file', HTMLInputElement), byId('folder', HTMLInputElement)]) {
  input.onchange = () => {
    const pathOf = (/** @type {File} */ file) => file.webkitRelativePath.replace(/^[^/]*\//, '') || file.name;
    files = new Map([...(input.files ?? [])].map((file) => [pathOf(file), file]));
    start();
  };
}
document.addEventListener('visibilitychange', keepAwake);
// The worker's thread is frozen with the page, but is not told. Ending it closes its socket, so the run does not wait.
document.addEventListener('freeze', () => {
  if (!lender) return;
  stop('waiting', 'Frozen by the browser.');
  byId('frozen').hidden = false;
  document.addEventListener('resume', start, { once: true });
});
addEventListener('hashchange', start);
start();
