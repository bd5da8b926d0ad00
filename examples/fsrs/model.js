// FSRS-6, the memory model that flash-card apps fit to each learner. It is a recurrence over a card's reviews. Each
// review has a grade from 1 to 4 and the days since the previous one. The state is the card's stability and difficulty.
// A grade of 0 is padding. The formulas and constants are those of Open Spaced Repetition's fsrs-rs.
import * as eg from '../../dist/index.js';

/** @typedef {eg.Tensor} Tensor */

// biome-ignore format: a row of seven
export const DEFAULTS = [
  0.212, 1.2931, 2.3065, 8.2956, 6.4133, 0.8334, 3.0194,
  0.001, 1.8722, 0.1666, 0.796, 1.4835, 0.0614, 0.2629,
  1.6483, 0.6014, 1.8729, 0.5425, 0.0912, 0.0658, 0.1542,
];

/** @type {(list: Tensor[]) => (index: number) => Tensor} */
const itemsOf = (list) => (index) => /** @type {Tensor} */ (list[index]);

/** Scales the days so that recall is 90% when they equal the stability. */
const scaled = (/** @type {Tensor} */ days, /** @type {Tensor} */ decay) =>
  days.mul(eg.div(-Math.log(0.9), decay).exp().sub(1));

/**
 * Returns the probability of recall.
 * @type {(days: Tensor, stability: Tensor, decay: Tensor) => Tensor}
 */
export const recall = (days, stability, decay) => scaled(days, decay).div(stability).add(1).pow(decay.neg());

/**
 * Returns the difficulty [reviews - 1, cards] before each review except the first. It does not depend on the stability.
 * @type {(w: (index: number) => Tensor, first: Tensor, grades: Tensor) => Tensor}
 */
function difficulties(w, first, grades) {
  const initial = (/** @type {Tensor | number} */ grade) =>
    w(4)
      .sub(w(5).mul(grade).sub(w(5)).exp())
      .add(1);
  const change = grades.sub(3).mul(w(6).div(9));
  const kept = eg.sub(1, w(7));
  const slopes = itemsOf(change.add(1).mul(kept).unbind());
  const offsets = itemsOf(
    change
      .mul(kept.mul(-10))
      .add(w(7).mul(initial(4)))
      .unbind(),
  );
  const all = [initial(first).clamp(1, 10)];
  for (let i = 0; all.length < grades.size(0); i++)
    all.push(itemsOf(all)(i).mul(slopes(i)).add(offsets(i)).clamp(1, 10));
  return eg.stack(all);
}

/**
 * Returns the final state of `state = step(state, row)` over the rows of `inputs`. `step` must be elementwise.
 * Recording a long loop of small ops costs more than running it, so the loop computes only the values. One batched step
 * over all rows then provides the gradient: each step's own gradient, times the derivatives of all later steps.
 * @template {Record<string, Tensor>} Row
 * @param {(state: Tensor, row: Row) => Tensor} step
 * @param {Tensor} first
 * @param {Row} inputs
 */
function recur(step, first, inputs) {
  const columns = eg.noGrad(() => Object.entries(inputs).map(([name, all]) => all.unbind().map((row) => [name, row])));
  const states = [first.detach()];
  for (const i of columns[0]?.keys() ?? []) {
    states.push(eg.noGrad(() => step(itemsOf(states)(i), Object.fromEntries(columns.map((rows) => rows[i] ?? [])))));
  }
  const last = /** @type {Tensor} */ (states.pop());
  if (!first.requiresGrad) return last;

  const before = eg.stack(states).requiresGrad_();
  const after = step(before, inputs);
  const slopes = itemsOf(eg.autograd.grad(after.sum(), before, { retainGraph: true }))(0);
  const reach = eg.F.pad(slopes.flip(0).cumprod(0).flip(0), [0, 0, 0, 1], 'constant', 1);
  const change = eg
    .cat([first.unsqueeze(0), after])
    .mul(reach)
    .sum(0);
  return last.add(change.sub(change.detach()));
}

/**
 * Returns the stability [cards] after the reviews [reviews, cards], which are padded at the end.
 * @type {(parameters: Tensor, allDays: Tensor, allGrades: Tensor) => Tensor}
 */
function stabilityAfter(parameters, allDays, allGrades) {
  const w = itemsOf(parameters.unbind());
  const first = allGrades.select(0, 0);
  const initial = parameters.indexSelect(0, first.sub(1).int()).clamp(0.001, 36500);
  if (allGrades.size(0) === 1) return initial;

  // Compute everything that does not depend on the stability for all reviews at once.
  const [days, grades] = [allDays.index(['1:']), allGrades.index(['1:'])];
  const difficulty = difficulties(w, first, grades);
  const reviews = {
    elapsed: scaled(days, w(20)),
    isSameDay: days.eq(0),
    isLapse: grades.eq(1).logicalAnd(days.gt(0)),
    gain: eg
      .sub(11, difficulty)
      .mul(w(8).exp())
      .mul(eg.where(grades.eq(2), w(15), eg.where(grades.eq(4), w(16), 1))),
    relearnt: difficulty.pow(w(12).neg()).mul(w(11)),
    // Padding acts as a same-day review with no effect: `least` raises its factor from 0 to 1.
    sameDay: eg.where(grades.eq(0), 0, grades.sub(3).add(w(18)).mul(w(17)).exp()),
    least: grades.ne(1).float(),
  };
  const [decay, saturation, damping, most] = [w(20).neg(), w(9).neg(), w(19).neg(), w(17).mul(w(18)).neg().exp()];

  /** @type {(stability: Tensor, review: typeof reviews) => Tensor} */
  const step = (stability, { elapsed, isSameDay, isLapse, gain, relearnt, sameDay, least }) => {
    const forgotten = eg.sub(1, elapsed.div(stability).add(1).pow(decay));
    const growth = stability
      .pow(saturation)
      .mul(gain)
      .mul(forgotten.mul(w(10)).exp().sub(1))
      .add(1);
    const afterLapse = stability
      .add(1)
      .pow(w(13))
      .sub(1)
      .mul(relearnt)
      .mul(forgotten.mul(w(14)).exp());
    const factor = eg.where(isSameDay, stability.pow(damping).mul(sameDay).maximum(least), growth);
    return eg.where(isLapse, afterLapse.minimum(stability.mul(most)), stability.mul(factor)).clamp(0.001, 36500);
  };
  return recur(step, initial, reviews);
}

/**
 * Returns the binary cross-entropy [cards] of predicting whether each card is recalled at its next review.
 * @type {(parameters: Tensor, batch: readonly [days: Tensor, grades: Tensor, asked: Tensor, labels: Tensor, ...Tensor[]]) => Tensor}
 */
export function losses(parameters, [days, grades, asked, labels]) {
  const probability = recall(asked, stabilityAfter(parameters, days, grades), parameters.select(0, 20));
  return eg.F.binaryCrossEntropy(probability, labels, { reduction: 'none' });
}
