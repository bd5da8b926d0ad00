// Trains on the main thread. The trainer yields often enough to keep the page responsive.
import * as eg from '../../dist/index.js';
import { keepAwake, SLEEP_WARNING } from '../web/awake.js';
import { element, show } from '../web/dom.js';
import { DEFAULTS } from './model.js';
import { readItems } from './reviews.js';
import { logLoss, train } from './train.js';

const log = /** @type {HTMLInputElement} */ (element('log'));
const hour = /** @type {HTMLInputElement} */ (element('hour'));

/** @param {File} file */
async function fitTo(file) {
  // The steps are too small to benefit from a GPU or from threads.
  await eg.init({ device: 'cpu', threads: 1 });
  const items = await readItems(file, { dayStartHour: Number(hour.value) });
  if (items.length === 0) throw new Error('no card has reviews on two days');
  show('items', items.length.toLocaleString('en'));
  const start = performance.now();
  const parameters = await train(items, (share) => element('progress').setAttribute('value', `${share}`));
  show('time', `${((performance.now() - start) / 1000).toFixed(1)} s`);
  show('parameters', parameters.map((value) => value.toFixed(4)).join(', '));
  show('before', (await logLoss(items, DEFAULTS)).toFixed(4));
  show('after', (await logLoss(items, parameters)).toFixed(4));
}

log.addEventListener('change', async () => {
  const [file] = log.files ?? [];
  if (!file) return;
  for (const id of ['items', 'before', 'after', 'time', 'parameters']) show(id, '–');
  show('status', `Training… ${SLEEP_WARNING}`.trim());
  keepAwake(true);
  log.disabled = true;
  const failure = await fitTo(file).catch((error) => `${file.name}: ${error.message}`);
  keepAwake(false);
  show('status', failure ?? 'Done', Boolean(failure));
  Object.assign(log, { disabled: false, value: '' });
});
