// The workloads on TensorFlow.js, whose images are channels-last.
import { batchFor, build, uniform } from './models.mjs';
import { measure } from './timing.mjs';

/**
 * @param {any} tf
 * @param {boolean} hasGatherGradient False on the wasm backend, where embeddings use a one-hot matmul instead.
 * @returns {import('./models.mjs').Layers<any>}
 */
function layersOf(tf, hasGatherGradient) {
  /** @type {(shape: number[], fanIn: number) => any} */
  const drawn = (shape, fanIn) => tf.variable(tf.tensor(uniform(shape, 1 / Math.sqrt(fanIn)), shape));
  /** @type {(size: number, axes: number[]) => (x: any) => any} */
  const norm = (size, axes) => {
    const [scale, shift] = [tf.variable(tf.ones([size])), tf.variable(tf.zeros([size]))];
    return (x) => {
      const { mean, variance } = tf.moments(x, axes, true);
      return tf.add(tf.mul(tf.mul(tf.sub(x, mean), tf.rsqrt(tf.add(variance, 1e-5))), scale), shift);
    };
  };
  return {
    linear(inputs, outputs) {
      const [weight, bias] = [drawn([inputs, outputs], inputs), drawn([outputs], inputs)];
      return (x) => tf.reshape(tf.add(tf.matMul(tf.reshape(x, [-1, inputs]), weight), bias), x.shape.with(-1, outputs));
    },
    conv(inputs, outputs, kernel, stride, hasBias) {
      const filters = drawn([kernel, kernel, inputs, outputs], inputs * kernel ** 2);
      const bias = hasBias && drawn([outputs], inputs * kernel ** 2);
      return (x) => {
        const y = tf.conv2d(x, filters, stride, 'same');
        return bias ? tf.add(y, bias) : y;
      };
    },
    batchNorm: (channels) => norm(channels, [0, 1, 2]),
    layerNorm: (width) => norm(width, [2]),
    embedding(vocab, context, width) {
      const [tokens, positions] = [drawn([vocab, width], 1), drawn([context, width], 1)];
      return (x) => {
        const ids = tf.reshape(x, [-1]);
        const rows = hasGatherGradient
          ? tf.gather(tokens, ids)
          : tf.matMul(tf.oneHot(ids, vocab, 1, 0, 'float32'), tokens);
        return tf.add(tf.reshape(rows, [-1, context, width]), positions);
      };
    },
    attention(heads) {
      /** @type {any} */
      let mask;
      return (x) => {
        const [batch, length] = x.shape;
        const byHead = (/** @type {any} */ part) =>
          tf.transpose(tf.reshape(part, [batch, length, heads, -1]), [0, 2, 1, 3]);
        const [query, key, value] = tf.split(x, 3, 2).map(byHead);
        const places = tf.range(0, length);
        mask ??= tf.keep(tf.mul(tf.cast(tf.less(tf.expandDims(places, 1), places), 'float32'), -1e9));
        const scores = tf.add(tf.mul(tf.matMul(query, key, false, true), 1 / Math.sqrt(query.shape[3])), mask);
        return tf.reshape(tf.transpose(tf.matMul(tf.softmax(scores), value), [0, 2, 1, 3]), [batch, length, -1]);
      };
    },
    sum: (branch, shortcut) => (x) => tf.add(branch(x), shortcut(x)),
    relu: (x) => tf.relu(x),
    gelu: (x) => tf.mul(x, tf.sigmoid(tf.mul(x, tf.add(tf.mul(tf.square(x), 0.0713548), 1.5957691)))),
    maxPool: (x) => tf.maxPool(x, 2, 2, 'valid'),
    meanPool: (x) => tf.mean(x, [1, 2]),
    flatten: (x) => tf.reshape(x, [x.shape[0], -1]),
    imageShape: (batch, channels, side) => [batch, side, side, channels],
  };
}

/** @type {(job: import('./timing.mjs').Job, packages: any) => Promise<import('./timing.mjs').Timing>} */
export async function run({ workload, device, threads, seconds }, { tf, wasm }) {
  if (device === 'cpu' && globalThis.location) {
    wasm.setWasmPaths('/tfjs/');
    wasm.setThreadsCount(threads || navigator.hardwareConcurrency);
  }
  if (!(await tf.setBackend(device === 'cpu' ? 'wasm' : device))) throw new Error(`it cannot open ${device}`);
  const firstOf = async (/** @type {any} */ tensor) => {
    const values = await tensor.data();
    tensor.dispose();
    return values[0];
  };
  if (workload.name === 'matmul') {
    const shape = [workload.size, workload.size];
    const [left, right] = [tf.tensor(uniform(shape), shape), tf.tensor(uniform(shape), shape)];
    return measure(() => firstOf(tf.tidy(() => tf.slice(tf.matMul(left, right), [0, 0], [1, 1]))), seconds);
  }
  const model = build(layersOf(tf, device !== 'cpu'), workload);
  const { inputs, labels } = batchFor(model);
  const adam = tf.train.adam(1e-3);
  const loss = () => {
    const logits = tf.reshape(model.forward(tf.tensor(inputs, model.shape)), [model.rows, -1]);
    return tf.losses.softmaxCrossEntropy(tf.oneHot(tf.tensor(labels), model.classes), logits);
  };
  return measure(() => firstOf(adam.minimize(loss, true)), seconds);
}
