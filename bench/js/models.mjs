// The four models that every library runs, written once in terms of a few layers that each library supplies. Each library picks its image
// layout.

/**
 * @template T
 * @typedef {(x: T) => T} Layer
 */
/**
 * @template T The library's tensor.
 * @typedef {object} Layers
 * @property {(inputs: number, outputs: number) => Layer<T>} linear
 * @property {(inputs: number, outputs: number, kernel: number, stride: number, bias: boolean) => Layer<T>} conv
 * @property {(channels: number) => Layer<T>} batchNorm
 * @property {(width: number) => Layer<T>} layerNorm
 * @property {(vocab: number, context: number, width: number) => Layer<T>} embedding Token plus position.
 * @property {(heads: number) => Layer<T>} attention Causal attention over concatenated queries, keys and values.
 * @property {(branch: Layer<T>, shortcut: Layer<T>) => Layer<T>} sum
 * @property {Layer<T>} relu
 * @property {Layer<T>} gelu
 * @property {Layer<T>} maxPool Halves the height and width.
 * @property {Layer<T>} meanPool Global average pooling.
 * @property {Layer<T>} flatten
 * @property {(batch: number, channels: number, side: number) => number[]} imageShape
 */
/** @typedef {'size' | 'batch' | 'width' | 'hidden' | 'side' | 'steps' | 'inputs' | 'context' | 'layers' | 'heads' | 'kv_heads' | 'vocab'} Size */
/** @typedef {{ name: string } & Record<Size, number>} Workload */
/** @typedef {{ shape: number[], rows: number, classes: number, takesTokens?: boolean }} BatchSizes The input's shape, and the labels' count and range. */

/** @type {<T>(...layers: Layer<T>[]) => Layer<T>} */
const chain =
  (...layers) =>
  (x) =>
    layers.reduce((value, layer) => layer(value), x);

/**
 * @template T
 * @param {Layers<T>} l
 * @param {Workload} workload
 * @returns {{ forward: Layer<T> } & BatchSizes}
 */
export function build(l, { name, batch, width, side, context, layers, heads, vocab }) {
  const classifier = { rows: batch, classes: 10 };
  if (name === 'mlp') {
    const forward = chain(l.linear(784, width), l.relu, l.linear(width, width), l.relu, l.linear(width, 10));
    return { ...classifier, forward, shape: [batch, 784] };
  }
  if (name === 'cnn') {
    const features = [l.conv(1, 32, 3, 1, true), l.relu, l.maxPool, l.conv(32, 64, 3, 1, true), l.relu, l.maxPool];
    const forward = chain(...features, l.flatten, l.linear(64 * 7 * 7, 128), l.relu, l.linear(128, 10));
    return { ...classifier, forward, shape: l.imageShape(batch, 1, 28) };
  }
  if (name === 'resnet18') {
    /** @type {(inputs: number, outputs: number, kernel: number, stride: number) => Layer<T>} */
    const normed = (inputs, outputs, kernel, stride) =>
      chain(l.conv(inputs, outputs, kernel, stride, false), l.batchNorm(outputs));
    const stack = [normed(3, 64, 3, 1), l.relu];
    let channels = 64;
    for (const stride of [1, 1, 2, 1, 2, 1, 2, 1]) {
      const inputs = channels;
      channels *= stride;
      const branch = chain(normed(inputs, channels, 3, stride), l.relu, normed(channels, channels, 3, 1));
      stack.push(l.sum(branch, stride > 1 ? normed(inputs, channels, 1, stride) : chain()), l.relu);
    }
    const forward = chain(...stack, l.meanPool, l.linear(channels, 10));
    return { ...classifier, forward, shape: l.imageShape(batch, 3, side) };
  }
  if (name !== 'gpt') throw new Error(`the benchmark has no ${name} for this library`);
  const stack = [l.embedding(vocab, context, width)];
  for (let i = 0; i < layers; i++) {
    const attend = chain(l.layerNorm(width), l.linear(width, 3 * width), l.attention(heads), l.linear(width, width));
    const widen = chain(l.layerNorm(width), l.linear(width, 4 * width), l.gelu, l.linear(4 * width, width));
    stack.push(l.sum(attend, chain()), l.sum(widen, chain()));
  }
  const forward = chain(...stack, l.layerNorm(width), l.linear(width, vocab));
  return { forward, shape: [batch, context], rows: batch * context, classes: vocab, takesTokens: true };
}

/** Returns enough random values in [-bound, bound) to fill `shape`. */
export function uniform(/** @type {number[]} */ shape, bound = 1) {
  return new Float32Array(shape.reduce((a, b) => a * b)).map(() => bound * (2 * Math.random() - 1));
}

/** Returns a random batch, as typed arrays. */
export function batchFor(/** @type {BatchSizes} */ { shape, rows, classes, takesTokens }) {
  const draw = () => new Int32Array(rows).map(() => Math.floor(classes * Math.random()));
  return { inputs: takesTokens ? draw() : uniform(shape), labels: draw() };
}
