// The workloads on everygrad, through its public API.
import { llama } from './llama.mjs';
import { batchFor, build, uniform } from './models.mjs';
import { measure } from './timing.mjs';

/** @import { Tensor, nn } from '../../dist/index.js' */
/** @typedef {typeof import('../../dist/index.js')} Everygrad */
/** @import { Job } from './timing.mjs' */
/**
 * A model as a training step sees it.
 * @typedef {import('./models.mjs').BatchSizes & { parameters: Tensor[], loss: (input: Tensor, labels: Tensor) => Tensor }} Training
 */

const PROFILED_STEPS = 10;

/**
 * @param {Everygrad} eg
 * @param {Tensor[]} parameters Receives the parameters of each layer.
 * @returns {import('./models.mjs').Layers<Tensor>}
 */
function layersOf({ nn, F, randn }, parameters) {
  const use = (/** @type {nn.Layer} */ layer) => {
    parameters.push(...layer.parameters());
    return (/** @type {Tensor} */ x) => layer.forward(x);
  };
  return {
    linear: (inputs, outputs) => use(new nn.Linear(inputs, outputs)),
    conv: (inputs, outputs, kernel, stride, bias) =>
      use(new nn.Conv2d(inputs, outputs, kernel, { stride, padding: kernel >> 1, bias })),
    batchNorm: (channels) => use(new nn.BatchNorm2d(channels)),
    layerNorm: (width) => use(new nn.LayerNorm(width)),
    embedding(vocab, context, width) {
      const [tokens, positions] = [use(new nn.Embedding(vocab, width)), new nn.Parameter(randn([context, width]))];
      parameters.push(positions);
      return (x) => tokens(x).add(positions);
    },
    attention: (heads) => (x) => {
      const parts = x.chunk(3, 2).map((part) => part.unflatten(2, [heads, -1]).transpose(1, 2));
      const [query, key, value] = /** @type {[Tensor, Tensor, Tensor]} */ (parts);
      return F.scaledDotProductAttention(query, key, value, { isCausal: true }).transpose(1, 2).flatten(2);
    },
    sum: (branch, shortcut) => (x) => branch(x).add(shortcut(x)),
    relu: (x) => x.relu(),
    gelu: (x) => F.gelu(x, 'tanh'),
    maxPool: (x) => F.maxPool2d(x, 2),
    meanPool: (x) => x.mean([2, 3]),
    flatten: (x) => x.flatten(1),
    imageShape: (batch, channels, side) => [batch, channels, side, side],
  };
}

/** @type {(eg: Everygrad, job: Job) => Training} */
function gru({ nn, F }, { workload: { batch, steps, inputs, hidden } }) {
  const [recurrent, head] = [new nn.GRU(inputs, hidden), new nn.Linear(hidden, 10)];
  return {
    shape: [steps, batch, inputs],
    rows: batch,
    classes: 10,
    parameters: [...recurrent.parameters(), ...head.parameters()],
    loss: (input, labels) => F.crossEntropy(head.forward(recurrent.forward(input)[1].select(0, 0)), labels),
  };
}

/** @type {(eg: Everygrad, job: Job) => Training} */
function trainingOf(eg, job) {
  if (job.workload.name === 'llama') return llama(eg, job);
  if (job.workload.name === 'gru') return gru(eg, job);
  /** @type {Tensor[]} */
  const parameters = [];
  const { forward, ...sizes } = build(layersOf(eg, parameters), job.workload);
  return { ...sizes, parameters, loss: (input, labels) => eg.F.crossEntropy(forward(input).flatten(0, -2), labels) };
}

/** @type {(eg: Everygrad, job: Job) => () => Promise<number>} */
function stepOf(eg, job) {
  const { workload, precision } = job;
  if (workload.name === 'matmul') {
    const shape = [workload.size, workload.size];
    const draw = () => eg.tensor(uniform(shape), { shape, dtype: precision ?? 'float32' });
    const [left, right] = [draw(), draw()];
    return async () => {
      const product = left.matmul(right);
      const corner = await eg.scope(() => product.select(0, 0).select(0, 0).item());
      product.dispose();
      return Number(corner);
    };
  }
  const training = trainingOf(eg, job);
  const { inputs, labels } = batchFor(training);
  const adam = new eg.optim.Adam(training.parameters, { lr: 1e-3 });
  const scaler = new eg.amp.GradScaler({ initScale: 1024, enabled: precision === 'float16' });
  const forward = () => training.loss(eg.tensor(inputs, { shape: training.shape }), eg.tensor(labels));
  return async () => {
    const loss = eg.scope(() => {
      adam.zeroGrad();
      const loss = precision ? eg.autocast(precision, forward) : forward();
      scaler.scale(loss).backward();
      scaler.step(adam);
      scaler.update();
      return loss;
    });
    const [value] = await Promise.all([loss.item(), eg.synchronize()]);
    loss.dispose();
    return Number(value);
  };
}

/** @type {(job: Job, eg: Everygrad) => Promise<import('./timing.mjs').Timing>} */
export async function run(job, eg) {
  const { device, threads, seconds, profile } = job;
  const opened = await eg.init({ device, threads });
  const step = stepOf(eg, job);
  const timing = { ...(await measure(step, seconds)), device: opened.name, peak_bytes: opened.memory().peakBytes };
  if (profile === 0) return timing;
  const profiler = new eg.Profiler();
  for (let i = 0; i < PROFILED_STEPS; i++) await step();
  await profiler.stop();
  return { ...timing, profile: profiler.table(profile) };
}
