// Fits FSRS's 21 parameters to a learner's items.
import * as eg from '../../dist/index.js';
import { DEFAULTS, losses, recall } from './model.js';

/** @import { Item } from './reviews.js' */

const [EPOCHS, BATCH_SIZE] = [5, 512];
// biome-ignore format: a row of seven
const [SIGMAS, LOWEST, HIGHEST] = [
  [6.43, 9.66, 17.58, 27.85, 0.57, 0.28, 0.6,
   0.12, 0.39, 0.18, 0.33, 0.3, 0.09, 0.16,
   0.57, 0.25, 1.03, 0.31, 0.32, 0.14, 0.27],
  [0.001, 0.001, 0.001, 0.001, 1, 0.001, 0.001,
   0.001, 0, 0, 0.001, 0.001, 0.001, 0.001,
   0, 0, 1, 0, 0, 0.01, 0.1],
  [100, 100, 100, 100, 10, 4, 4,
   0.75, 4.5, 0.8, 3.5, 5, 0.25, 0.9,
   4, 1, 6, 2, 2, 0.8, 0.8],
];

/**
 * Returns batches of items of similar length: days and grades [reviews, items], and asked, labels and weights [items].
 * @param {Item[]} items
 */
function batchesOf(items) {
  const weighted = items.map((item, i) => ({
    ...item,
    weight: 0.25 + 0.75 * (i / Math.max(items.length - 1, 1)) ** 3,
  }));
  weighted.sort((a, b) => a.days.length - b.days.length);
  return Array.from({ length: Math.ceil(items.length / BATCH_SIZE) }, (_, number) => {
    const batch = weighted.slice(number * BATCH_SIZE, (number + 1) * BATCH_SIZE);
    const reviews = batch.at(-1)?.days.length ?? 0;
    const padded = (/** @type {'days' | 'grades'} */ field) => {
      const values = new Float32Array(reviews * batch.length);
      for (let i = 0; i < batch.length; i++) values.set(batch[i]?.[field] ?? [], i * reviews);
      return eg
        .tensor(values, { shape: [batch.length, reviews] })
        .t()
        .contiguous();
    };
    const column = (/** @type {'asked' | 'recalled' | 'weight'} */ field) =>
      eg.tensor(batch.map((item) => Number(item[field])));
    return /** @type {const} */ ([
      padded('days'),
      padded('grades'),
      column('asked'),
      column('recalled'),
      column('weight'),
    ]);
  });
}

/**
 * Estimates the initial stability for each grade from each card's first long interval. The result is non-decreasing.
 * @param {Item[]} items
 */
async function firstStabilities(items) {
  const firsts = items.filter(({ days }) => days.every((elapsed) => elapsed === 0));
  const counts = [1, 2, 3, 4].map((grade) => firsts.filter(({ grades }) => grades[0] === grade).length);
  const found = await eg.scope(() => {
    const column = (/** @type {(item: Item) => unknown} */ read) =>
      eg.tensor(firsts.map((item) => [Number(read(item))]));
    const candidates = eg.linspace(Math.log(0.001), Math.log(100), 256).exp();
    const probability = recall(
      column(({ asked }) => asked),
      candidates,
      eg.tensor(DEFAULTS).select(0, 20),
    );
    const loss = eg
      .where(column(({ recalled }) => recalled).bool(), probability, eg.sub(1, probability))
      .log()
      .neg();
    const ofGrade = column(({ grades }) => grades[0])
      .eq(eg.arange(1, 5))
      .float()
      .t();
    const distance = candidates.sub(eg.tensor(DEFAULTS.slice(0, 4)).unsqueeze(1)).abs();
    return candidates.indexSelect(0, ofGrade.matmul(loss).add(distance.div(16)).argmin(1)).data();
  });
  // If two estimates are out of order, keep the one that is based on more cards.
  const stabilities = [...found];
  for (const surer of [0, 1, 2, 3].sort((a, b) => (counts[b] ?? 0) - (counts[a] ?? 0))) {
    for (const [i, value] of stabilities.entries()) {
      stabilities[i] = (i < surer ? Math.min : Math.max)(value, stabilities[surer] ?? 0);
    }
  }
  return stabilities;
}

/**
 * Returns the parameters fitted to the items. With few items, fits only the first four parameters, or none.
 * @type {(items: Item[], onProgress?: (share: number) => void) => Promise<number[]>}
 */
export async function train(items, onProgress) {
  if (items.length < 8) return DEFAULTS;
  const start = [...(await firstStabilities(items)), ...DEFAULTS.slice(4)];
  if (items.length < 64) return start;

  const model = Object.assign(new eg.nn.Module(), { w: eg.scope(() => new eg.nn.Parameter(eg.tensor(start))) });
  const { w } = model;
  const adam = new eg.optim.Adam([w], { lr: 0.04 });
  const loader = eg.scope(
    () =>
      new eg.data.DataLoader(eg.keep(batchesOf(items)), { shuffle: true, seed: 0, collateFn: ([batch = []]) => batch }),
  );
  const steps = EPOCHS * loader.length;
  const scheduler = new eg.optim.lrScheduler.CosineAnnealingLR(adam, steps);
  const trainer = new eg.train.Trainer(
    model,
    adam,
    loader,
    (batch) => {
      const penalty = w.sub(eg.tensor(start)).div(eg.tensor(SIGMAS)).square().sum();
      return losses(w, batch)
        .mul(batch[4])
        .sum()
        .add(penalty.mul(batch[4].numel() / items.length));
    },
    { epochs: EPOCHS, scheduler, afterStep: () => w.clamp_(eg.tensor(LOWEST), eg.tensor(HIGHEST)) },
  );
  await trainer.fit({ onEvent: ({ step }) => onProgress?.(step / steps) });
  const fitted = [...(await w.data())];
  for (const part of [trainer, scheduler, loader, adam, model]) part.dispose();
  return fitted;
}

/**
 * Returns the mean binary cross-entropy of the items.
 * @type {(items: Item[], parameters: number[]) => Promise<number>}
 */
export function logLoss(items, parameters) {
  return eg.scope(() =>
    eg
      .cat(batchesOf(items).map((batch) => losses(eg.tensor(parameters), batch)))
      .mean()
      .item(),
  );
}
