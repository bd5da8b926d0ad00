// The worker page. It joins the run when it opens, or in a federated run once data is chosen.
// `?name=` and `?device=` preset its settings.
import { shareWebAudio } from '../src/web_audio.js';
import { ask, byId, bytes, count, showFigures, showStatus } from './view.js';

/** @import { Report, Terms } from './lend.js' */

const NAME_KEY = 'everygrad-worker-name';
const RETRY_MS = 2000;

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
/** @type {Terms | null} The terms that are shown. */
let terms = null;
/** Counts the starts and stops, so that a start can tell that it has been overtaken. */
let turn = 0;
let isOn = false;
/** The settings of the latest start. */
let settings = '';
const chosenSettings = () => `${kind.value} ${name.value}`;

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
  turn++;
  isOn = false;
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
  if (report.type === 'failed') explain(report.message);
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

/** A failure may only mean that the run has new terms, or that the coordinator, which serves this code, is down. */
async function explain(/** @type {string} */ failure) {
  const own = turn;
  const startsAgain = await ask('terms').then(
    (given) => JSON.stringify(given) !== JSON.stringify(terms),
    ({ cause }) => cause === 'silence' && !failure.startsWith('gave up'),
  );
  if (own !== turn) return;
  if (startsAgain) start();
  else stop('failed', failure);
}

/** Shows a run's terms. Data that was chosen under other terms is forgotten. */
function showTerms(/** @type {Terms | null} */ given) {
  if (JSON.stringify(given) !== JSON.stringify(terms)) files = new Map();
  terms = given;
  byId('data').hidden = !terms;
  byId('bring').textContent = terms?.data ?? '';
  byId('sent').textContent = terms?.sent ?? '';
  byId('privacy').textContent = terms?.privacy ?? '';
  byId('chosen').textContent = files.size > 1 ? `${count(files.size)} files` : [...files.keys()].join();
  const wantsFolder = /images|audio/.test(`${terms?.input}`);
  byId('file').parentElement?.toggleAttribute('hidden', wantsFolder);
  byId('folder').parentElement?.toggleAttribute('hidden', !wantsFolder);
}

async function start() {
  stop('waiting', 'Connecting…');
  const own = turn;
  isOn = true;
  settings = chosenSettings();
  byId('toggle').textContent = 'Stop';
  for (let answer; answer === undefined; ) {
    answer = await ask('terms').catch(async ({ message, cause }) => {
      if (own !== turn) return;
      if (cause !== 'silence') return stop('failed', message);
      showStatus('waiting', `${message} Trying again.`);
      await new Promise((resolve) => setTimeout(resolve, RETRY_MS));
    });
    if (own !== turn) return;
    if (answer !== undefined) showTerms(answer);
  }
  if (terms && !terms.input) return stop('failed', 'This run needs workers that bring their own model.');
  if (terms && files.size === 0) return stop('waiting', 'Read the terms below, and choose your data to join.');

  showStatus('waiting', 'Connecting…');
  webWorker = new Worker(new URL('./lend.js', import.meta.url), { type: 'module' });
  webWorker.onmessage = ({ data }) => handleReport(data);
  webWorker.onerror = () => explain('This browser could not start the worker.');
  const [device, audio] = [kind.value || undefined, shareWebAudio()];
  webWorker.postMessage({ link: location.href, name: name.value, seed, device, terms, files, audio }, [audio]);
  keepAwake();
}

const applySettings = () => isOn && settings !== chosenSettings() && start();
name.onchange = kind.onchange = applySettings;
// Enter would otherwise press the button.
name.onkeydown = (/** @type {KeyboardEvent} */ event) => {
  if (event.key !== 'Enter' || !isOn) return;
  event.preventDefault();
  applySettings();
};
byId('settings').onsubmit = (event) => {
  event.preventDefault();
  if (isOn) stop('stopped', 'Stopped. The run goes on without this device.');
  else start();
};
for (const input of [byId('file', HTMLInputElement), byId('folder', HTMLInputElement)]) {
  input.onchange = () => {
    const pathOf = (/** @type {File} */ file) => file.webkitRelativePath.replace(/^[^/]*\//, '') || file.name;
    files = new Map([...(input.files ?? [])].map((file) => [pathOf(file), file]));
    // A browser reports no change when the same file is chosen again, even after it has been corrected.
    input.value = '';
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
