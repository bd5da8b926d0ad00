// The loss chart: the loss of each step, its running mean, and the validation loss of each evaluation.
import { element } from './dom.js';

const HEIGHT = 300;
/** How many steps the bold line averages. */
const WINDOW = 30;

const colour = (/** @type {string} */ name) => () => getComputedStyle(document.body).getPropertyValue(name);
let totalSteps = 1;

/** @type {typeof import('uplot')} */
const Plot = Reflect.get(globalThis, 'uPlot');
const axis = {
  stroke: colour('--muted'),
  grid: { stroke: colour('--line'), width: 1 },
  ticks: { show: false },
  size: 36,
};
const held = colour('--held');
const chart = new Plot(
  {
    width: element('chart').clientWidth,
    height: HEIGHT,
    legend: { show: false },
    cursor: { show: false },
    scales: { x: { time: false, range: () => [0, totalSteps] }, y: { range: (_, __, most) => [0, most || 1] } },
    axes: [axis, axis],
    series: [
      {},
      { stroke: colour('--faint'), points: { show: false } },
      { stroke: colour('--accent'), width: 2, points: { show: false } },
      { stroke: held, width: 2, spanGaps: true, points: { show: true, size: 5, fill: held } },
    ],
  },
  [[], [], [], []],
  element('chart'),
);
addEventListener('resize', () => chart.setSize({ width: element('chart').clientWidth, height: HEIGHT }));

/**
 * Draws the chart, and returns the latest running mean. An unknown loss is NaN.
 * @type {(losses: number[], history: Record<string, number>[], steps: number) => number | undefined}
 */
export function drawLosses(losses, history, steps) {
  const known = losses.map((loss) => (Number.isNaN(loss) ? null : loss));
  let [sum, count] = [0, 0];
  const means = known.map((loss, i) => {
    const leaving = known[i - WINDOW] ?? null;
    sum += (loss ?? 0) - (leaving ?? 0);
    count += Number(loss !== null) - Number(leaving !== null);
    return loss === null ? null : sum / count;
  });
  const evaluations = new Map(history.map(({ step, val_loss }) => [step, val_loss]));
  totalSteps = steps;
  chart.setData([losses.map((_, i) => i + 1), known, means, losses.map((_, i) => evaluations.get(i + 1) ?? null)]);
  return means.at(-1) ?? undefined;
}
