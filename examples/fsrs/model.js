// FSRS-6, the model of memory that flash-card apps fit to each learner. It is a recurrence over a card's reviews, each a
// grade from 1 to 4 after some days, whose state is the card's stability and difficulty. A grade of 0 pads.
// The formulas and constants are those of Open Spaced Repetition's fsrs-rs.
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

/** The days, scaled so that recall has fallen to 90% when they equal the stability. */
const scaled = (/** @type {Tensor} */ days, /** @type {Tensor} */ decay) =>
  days.mul(eg.div(-Math.log(0.9), decay).exp().sub(1));

/**
 * The probability of recall.
 * @type {(days: Tensor, stability: Tensor, decay: Tensor) => Tensor}
 */
export const recall = (days, stability, decay) => scaled(days, decay).div(stability).add(1).log().mul(decay.neg()).exp();

/**
 * The difficulty [reviews - 1, cards] before each review but the first. It does not depend on the stability.
 * @type {(w: (index: number) => Tensor, first: Tensor, grades: Tensor) => Tensor}
 */
function difficulties(w, first, grades) {
  const initial = (/** @type {Tensor | number} */ grade) => w(4).sub(w(5).mul(grade).sub(w(5)).exp()).add(1);
  const change = grades.sub(3).mul(w(6).div(9));
  const kept = eg.sub(1, w(7));
  const slopes = itemsOf(change.add(1).mul(kept).unbind());
  const offsets = itemsOf(change.mul(kept.mul(-10)).add(w(7).mul(initial(4))).unbind());
  const all = [initial(first).clamp(1, 10)];
  for (let i = 0; all.length < grades.size(0); i++) all.push(itemsOf(all)(i).mul(slopes(i)).add(offsets(i)).clamp(1, 10));
  return eg.stack(all);
}

/**
 * The stability [cards] after the reviews [reviews, cards], of which the padding comes last. All that does not depend on
 * the stability is computed for every review at once, which leaves the loop short.
 * @type {(parameters: Tensor, allDays: Tensor, allGrades: Tensor) => Tensor}
 */
function stabilityAfter(parameters, allDays, allGrades) {
  const w = itemsOf(parameters.unbind());
  const first = allGrades.select(0, 0);
  let stability = parameters.indexSelect(0, first.sub(1).int()).clamp(0.001, 36500);
  if (allGrades.size(0) === 1) return stability;

  const [days, grades] = [allDays.index(['1:']), allGrades.index(['1:'])];
  const difficulty = difficulties(w, first, grades);
  const bonus = eg.where(grades.eq(2), w(15), eg.where(grades.eq(4), w(16), 1));
  const rows = (/** @type {Tensor} */ all) => itemsOf(all.unbind());
  const gain = rows(eg.sub(11, difficulty).mul(w(8).exp()).mul(bonus));
  const relearnt = rows(difficulty.log().mul(w(12).neg()).exp().mul(w(11)));
  // A padding is a review on the same day that changes nothing: its factor is raised to 1.
  const sameDay = rows(eg.where(grades.eq(0), 0, grades.sub(3).add(w(18)).mul(w(17)).exp()));
  const least = rows(grades.ne(1).float());
  const [elapsed, isSameDay, isLapse] = [rows(scaled(days, w(20))), rows(days.eq(0)), rows(grades.eq(1))];
  const [decay, saturation, damping, most] = [w(20).neg(), w(9).neg(), w(19).neg(), w(17).mul(w(18)).neg().exp()];

  for (let i = 0; i < grades.size(0); i++) {
    const log = stability.log();
    const forgotten = eg.sub(1, elapsed(i).div(stability).add(1).log().mul(decay).exp());
    const growth = log.mul(saturation).exp().mul(gain(i)).mul(forgotten.mul(w(10)).exp().sub(1)).add(1);
    const afterLapse = stability.add(1).log().mul(w(13)).exp().sub(1).mul(relearnt(i)).mul(forgotten.mul(w(14)).exp());
    const factor = eg.where(isSameDay(i), log.mul(damping).exp().mul(sameDay(i)).maximum(least(i)), growth);
    const lapses = isLapse(i).logicalAnd(isSameDay(i).logicalNot());
    stability = eg.where(lapses, afterLapse.minimum(stability.mul(most)), stability.mul(factor)).clamp(0.001, 36500);
  }
  return stability;
}

/**
 * The binary cross-entropy [cards] of recalling each card when it is asked for, after its reviews.
 * @type {(parameters: Tensor, batch: readonly [days: Tensor, grades: Tensor, asked: Tensor, labels: Tensor, ...Tensor[]]) => Tensor}
 */
export function losses(parameters, [days, grades, asked, labels]) {
  const probability = recall(asked, stabilityAfter(parameters, days, grades), parameters.select(0, 20));
  return eg.F.binaryCrossEntropy(probability, labels, { reduction: 'none' });
}
