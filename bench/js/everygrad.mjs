// The workloads on everygrad, through its public API.
import { batchFor, build, uniform } from './models.mjs';
import { measure } from './timing.mjs';

/** @import { Tensor, nn } from '../../dist/index.js' */
/** @typedef {typeof import('../../dist/index.js')} Everygrad */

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

/** @type {(eg: Everygrad, workload: import('./models.mjs').Workload) => () => Promise<number>} */
function stepOf(eg, workload) {
  if (workload.name === 'matmul') {
    const shape = [workload.size, workload.size];
    const [left, right] = [eg.tensor(uniform(shape), { shape }), eg.tensor(uniform(shape), { shape })];
    return async () => {
      const product = left.matmul(right);
      const corner = await eg.scope(() => product.select(0, 0).select(0, 0).item());
      product.dispose();
      return Number(corner);
    };
  }
  /** @type {Tensor[]} */
  const parameters = [];
  const model = build(layersOf(eg, parameters), workload);
  const { inputs, labels } = batchFor(model);
  const adam = new eg.optim.Adam(parameters, { lr: 1e-3 });
  return async () => {
    const loss = eg.scope(() => {
      adam.zeroGrad();
      const logits = model.forward(eg.tensor(inputs, { shape: model.shape }));
      const loss = eg.F.crossEntropy(logits.flatten(0, -2), eg.tensor(labels));
      loss.backward();
      adam.step();
      return loss;
    });
    const [value] = await Promise.all([loss.item(), eg.synchronize()]);
    loss.dispose();
    return Number(value);
  };
}

/** @type {(job: import('./timing.mjs').Job, eg: Everygrad) => Promise<import('./timing.mjs').Timing>} */
export async function run({ workload, device, threads, seconds, profile }, eg) {
  const opened = await eg.init({ device: device === 'cpu' ? 'cpu' : 'webgpu', threads });
  const step = stepOf(eg, workload);
  const timing = { ...(await measure(step, seconds)), device: opened.name, peak_bytes: opened.memory().peakBytes };
  if (profile === 0) return timing;
  const profiler = new eg.Profiler();
  for (let i = 0; i < PROFILED_STEPS; i++) await step();
  await profiler.stop();
  return { ...timing, profile: profiler.table(profile) };
}
