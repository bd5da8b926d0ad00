// Draws how far a run is, and how well it does.
import { drawLosses } from './chart.js';
import { element, show } from './dom.js';

/** @import { Report } from './worker.js' */

const percentage = (/** @type {number} */ share) => `${(100 * share).toFixed(1)}%`;
/** @type {[string, string, (value: number) => string][]} The metrics that can be the score, in order of preference. */
const SCORES = [
  ['accuracy', 'accuracy', percentage],
  ['preference_accuracy', 'preference', percentage],
  ['mae', 'error', (value) => `±${Number(value.toPrecision(3)).toLocaleString('en', { maximumSignificantDigits: 3 })}`],
  ['perplexity', 'perplexity', (value) => value.toFixed(1)],
];

/** @type {(metrics: Record<string, number>, baseline?: Record<string, number>) => void} */
export function drawScore(metrics, baseline = {}) {
  const [key = '', name = 'score', format] = SCORES.find(([own]) => own in metrics) ?? [];
  show('score-name', `Held-out ${name}`);
  show('score', format?.(metrics[key] ?? 0) ?? '–');
  show('baseline', format && key in baseline ? `Baseline ${format(baseline[key] ?? 0)}` : '');
}

export function timeLeft(/** @type {number} */ seconds) {
  if (!Number.isFinite(seconds)) return '';
  return seconds < 90 ? `, ${Math.ceil(seconds)} s left` : `, ${Math.round(seconds / 60)} min left`;
}

export const drawBar = (/** @type {number} */ share) => element('progress').setAttribute('value', `${share}`);

/** @param {Extract<Report, { type: 'progress' }>} [report] */
export function drawFigures(report) {
  const { losses = [], samples = 0, seconds = 0 } = report?.progress ?? {};
  const { step = 0, totalSteps = 1, history = [], status = '' } = report?.summary ?? {};
  const known = Array.from(losses, (loss) => loss ?? Number.NaN);
  show('loss', drawLosses(known, history, totalSteps || 1)?.toFixed(3) ?? '–');
  show('speed', samples > 0 ? Math.round(samples / seconds).toLocaleString('en') : '–');
  show('time', report ? `${seconds.toFixed(1)} s` : '–');
  drawScore(report?.metrics ?? {}, report?.baseline);
  drawBar(status === 'finished' ? 1 : step / (totalSteps || 1));
  // A frozen base is fitted in one go, and so has no curve.
  element('losses').classList.toggle('empty', totalSteps === 0);
}
