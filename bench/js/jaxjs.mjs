// The workloads on jax-js, with the whole step under one `jit`. Its ops consume their operands, so reuse needs `ref`.
import { batchFor, build, uniform } from './models.mjs';
import { measure } from './timing.mjs';

/**
 * @param {any} jax
 * @param {{ values: any[] }} weights Layers append their weights, and read the current values on each call.
 * @returns {import('./models.mjs').Layers<any>}
 */
function layersOf({ numpy: np, nn, lax }, weights) {
  /** @type {(values: Float32Array, shape: number[]) => () => any} */
  const weight = (values, shape) => {
    const at = weights.values.push(np.array(values, { shape })) - 1;
    return () => weights.values[at].ref;
  };
  /** @type {(shape: number[], fanIn: number) => () => any} */
  const drawn = (shape, fanIn) => weight(uniform(shape, 1 / Math.sqrt(fanIn)), shape);
  /** @type {(shape: number[], axes: number[]) => (x: any) => any} */
  const norm = (shape, axes) => {
    const [scale, shift] = [weight(uniform(shape).fill(1), shape), weight(uniform(shape).fill(0), shape)];
    return (x) => nn.standardize(x, axes).mul(scale()).add(shift());
  };
  return {
    linear(inputs, outputs) {
      const [matrix, bias] = [drawn([inputs, outputs], inputs), drawn([outputs], inputs)];
      return (x) => {
        const shape = x.shape.with(-1, outputs);
        return np
          .matmul(x.reshape([-1, inputs]), matrix())
          .add(bias())
          .reshape(shape);
      };
    },
    conv(inputs, outputs, kernel, stride, hasBias) {
      const filters = drawn([outputs, inputs, kernel, kernel], inputs * kernel ** 2);
      const bias = hasBias && drawn([outputs, 1, 1], inputs * kernel ** 2);
      const margin = [kernel >> 1, kernel >> 1];
      return (x) => {
        const y = lax.convWithGeneralPadding(x, filters(), [stride, stride], [margin, margin]);
        return bias ? y.add(bias()) : y;
      };
    },
    batchNorm: (channels) => norm([channels, 1, 1], [0, 2, 3]),
    layerNorm: (width) => norm([width], [2]),
    embedding(vocab, context, width) {
      const [tokens, positions] = [drawn([vocab, width], 1), drawn([context, width], 1)];
      return (x) =>
        np
          .matmul(nn.oneHot(x.reshape([-1]), vocab), tokens())
          .reshape([-1, context, width])
          .add(positions());
    },
    attention: (heads) => (x) => {
      const [batch, length] = x.shape;
      const parts = np.split(x, 3, 2).map((/** @type {any} */ part) => part.reshape([batch, length, heads, -1]));
      return nn.dotProductAttention(...parts, { isCausal: true }).reshape([batch, length, -1]);
    },
    sum: (branch, shortcut) => (x) => branch(x.ref).add(shortcut(x)),
    relu: (x) => nn.relu(x),
    gelu: (x) => nn.gelu(x),
    maxPool: (x) => lax.reduceWindow(x, np.max, [2, 2], [2, 2]),
    meanPool: (x) => x.mean([2, 3]),
    flatten: (x) => x.reshape([x.shape[0], -1]),
    imageShape: (batch, channels, side) => [batch, channels, side, side],
  };
}

/** @type {(job: import('./timing.mjs').Job, packages: any) => Promise<import('./timing.mjs').Timing>} */
export async function run({ workload, device, seconds }, { jax }) {
  const { numpy: np, nn } = jax;
  const backend = device === 'cpu' ? 'wasm' : device;
  if (!(await jax.init(backend)).includes(backend)) throw new Error(`it cannot open ${device}`);
  jax.defaultDevice(backend);
  if (workload.name === 'matmul') {
    const shape = [workload.size, workload.size];
    const [left, right] = [np.array(uniform(shape), { shape }), np.array(uniform(shape), { shape })];
    const step = async () => (await (await jax.blockUntilReady(np.matmul(left.ref, right.ref))).slice(0, 0).data())[0];
    return measure(step, seconds);
  }
  /** @type {{ values: any[] }} */
  const weights = { values: [] };
  const model = build(layersOf(jax, weights), workload);
  const { inputs, labels } = batchFor(model);
  let state = weights.values.map((w) => [
    w,
    ...[0, 0].map(() => np.array(uniform(w.shape).fill(0), { shape: w.shape })),
  ]);

  /** @type {(values: any[], x: any, y: any) => any} */
  const lossOf = (values, x, y) => {
    weights.values = values;
    const logs = nn.logSoftmax(model.forward(x).reshape([model.rows, -1]), 1);
    for (const value of values) value.dispose();
    return logs
      .mul(nn.oneHot(y, model.classes))
      .sum()
      .mul(-1 / model.rows);
  };
  /** @type {(before: any[][], rate: any, x: any, y: any) => [any, any[][]]} */
  const adam = (before, rate, x, y) => {
    const [loss, grads] = jax.valueAndGrad(lossOf)(
      before.map(([w]) => w.ref),
      x,
      y,
    );
    const after = before.map(([w, oldMean, oldSquare], i) => {
      const mean = oldMean.mul(0.9).add(grads[i].ref.mul(0.1));
      const square = oldSquare.mul(0.999).add(np.square(grads[i]).mul(0.001));
      return [w.sub(mean.ref.mul(rate.ref).div(np.sqrt(square.ref).add(1e-8))), mean, square];
    });
    rate.dispose();
    return [loss, after];
  };
  const compiled = jax.jit(adam);
  let steps = 0;
  return measure(async () => {
    steps++;
    const rate = np.array(Float32Array.of((1e-3 * Math.sqrt(1 - 0.999 ** steps)) / (1 - 0.9 ** steps)), { shape: [] });
    const [loss, after] = compiled(state, rate, np.array(inputs, { shape: model.shape }), np.array(labels));
    state = await jax.blockUntilReady(after);
    return (await loss.data())[0];
  }, seconds);
}
