// Trains the CNN by the recipe of `everygrad train`, and tells the page how it is going.
import * as eg from '../../dist/index.js';

/**
 * @typedef {{ type: 'device', name: string, reason: string }
 *   | { type: 'refused', reason: string }
 *   | { type: 'samples', pixels: ArrayLike<number>, shape: readonly number[], labels: number[] }
 *   | { type: 'progress', losses: number[], steps: number, images: number, seconds: number, guesses: number[] }
 *   | { type: 'done', accuracy: number, predictions: number[], weights: Uint8Array<ArrayBuffer> }
 *   | { type: 'error', message: string }} Report
 */

const EPOCHS = 2;
const BATCH_SIZE = 64;
const MAX_LR = 4e-3;
const SAMPLES = 12;
const REPORT_MS = 250;

/** @param {Report} message */
const report = (message) => postMessage(message);

/** @param {string} name */
async function fetchIdx(name) {
  const response = await fetch(`data/${name}-ubyte.gz`);
  if (!response.ok || !response.body) throw new Error(`cannot load ${response.url}: status ${response.status}`);
  const unzipped = new Response(response.body.pipeThrough(new DecompressionStream('gzip')));
  return eg.data.readIdx(await unzipped.arrayBuffer());
}

/** @param {string} split */
async function fetchSplit(split) {
  const [images, labels] = await Promise.all([fetchIdx(`${split}-images-idx3`), fetchIdx(`${split}-labels-idx1`)]);
  return { images, labels: labels.to('int32') };
}

/** Bytes [N, H, W] as the model sees them: one channel, from 0 to 1. */
const toInput = (/** @type {eg.Tensor} */ images) => images.unsqueeze(1).to('float32').div(255);

/** @type {(model: eg.models.CNN, images: eg.Tensor) => Promise<number[]>} */
async function classify(model, images) {
  return [...(await eg.scope(() => eg.noGrad(() => model.forward(toInput(images)).argmax(1).data())))];
}

/** @param {eg.Device} device */
async function main({ name, reason }) {
  report({ type: 'device', name, reason });
  const [train, test] = await Promise.all([fetchSplit('train'), fetchSplit('t10k')]);
  const labels = [...(await test.labels.data())];
  const samples = test.images.narrow(0, 0, Math.min(SAMPLES, labels.length));
  report({ type: 'samples', pixels: await samples.data(), shape: samples.shape, labels: labels.slice(0, SAMPLES) });

  const model = new eg.models.CNN({ imageSize: train.images.shape.slice(1) });
  const loader = new eg.data.DataLoader([train.images, train.labels], { batchSize: BATCH_SIZE, shuffle: true });
  const steps = EPOCHS * loader.length;
  const adam = new eg.optim.Adam(model.parameters());
  const schedule = new eg.optim.lrScheduler.OneCycleLR(adam, MAX_LR, { totalSteps: steps });

  /** @type {Promise<number>[]} */
  const reads = [];
  const start = performance.now();
  let images = 0;
  let reported = start;
  for (let epoch = 0; epoch < EPOCHS; epoch++) {
    for await (const [x, y] of loader) {
      const loss = eg.scope(() => {
        adam.zeroGrad();
        const loss = eg.F.crossEntropy(model.forward(toInput(x)), y);
        loss.backward();
        adam.step();
        return loss;
      });
      schedule.step();
      // Awaiting each loss would leave a GPU idle while the next step is recorded.
      reads.push(loss.item());
      loss.dispose();
      images += x.size(0);

      if (performance.now() - reported < REPORT_MS && reads.length < steps) continue;
      const [losses, guesses] = await Promise.all([Promise.all(reads), classify(model, samples)]);
      reported = performance.now();
      report({ type: 'progress', losses, steps, images, seconds: (reported - start) / 1000, guesses });
    }
  }

  model.eval();
  const predictions = [];
  for await (const [x] of new eg.data.DataLoader([test.images], { batchSize: 250 })) {
    predictions.push(...(await classify(model, x)));
  }
  const accuracy = predictions.filter((guess, i) => guess === labels[i]).length / labels.length;
  const weights = await eg.scope(() => eg.io.saveSafetensors(model.stateDict(), { model: 'cnn' }));
  report({ type: 'done', accuracy, predictions, weights });
}

// The page sends the kind of device, or nothing for the fastest.
self.onmessage = ({ data: device }) =>
  eg
    .init({ device, cache: 'everygrad' })
    .then(main, (error) => report({ type: 'refused', reason: error.message }))
    .catch((error) => report({ type: 'error', message: error.message }));
