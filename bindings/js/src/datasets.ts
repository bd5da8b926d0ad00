// Wraps the C++ data sets, and passes user-defined data sets to C++.
import { bind } from './call.js';
import { fail } from './error.js';
import { type Handle, Resource } from './handle.js';
import { Tensor } from './tensor.js';

/** Samples by index. The tensors that its functions make are freed after their use, unless they are passed to `keep`. */
export interface Dataset<Tensors extends readonly Tensor[] = Tensor[]> {
  readonly length: number;
  get(index: number): Tensors | Promise<Tensors>;
  /** Several samples, stacked, where that is faster than asking for each. */
  getBatch?(indices: number[]): Tensors | Promise<Tensors>;
}

type Samples<Tensors> = Iterable<Tensors> | AsyncIterable<Tensors>;

/** A stream of samples: an iterable, or a generator function that takes the epoch, counted from 0. */
export type IterableDataset<Tensors extends readonly Tensor[] = Tensor[]> =
  Samples<Tensors> | ((epoch: number) => Samples<Tensors>);

const native = {
  dataset: bind<Handle>('host.dataset'),
  stream: bind<Handle>('host.stream'),
  size: bind<number>('data.Dataset.size'),
  get: bind<Promise<never>>('data.Dataset.get'),
  getBatch: bind<Promise<never>>('data.Dataset.get_batch'),
  tensors: bind<Handle>('data.TensorDataset'),
  tokens: bind<Handle>('data.TokenDataset'),
  subset: bind<Handle>('data.Subset'),
  split: bind<number[][]>('data.split_indices'),
};

function streamOf(source: IterableDataset<readonly Tensor[]>): Handle {
  let iterator: Iterator<readonly Tensor[]> | AsyncIterator<readonly Tensor[]> | undefined;
  const restart = (epoch: number) => {
    iterator?.return?.();
    const samples = typeof source === 'function' ? source(epoch) : source;
    iterator = Symbol.asyncIterator in samples ? samples[Symbol.asyncIterator]() : samples[Symbol.iterator]();
  };
  const sampleOf = (result?: IteratorResult<readonly Tensor[]>) => (result?.done ? [] : result?.value);
  return native.stream(restart, () => {
    const result = iterator?.next();
    return result instanceof Promise ? result.then(sampleOf) : sampleOf(result);
  });
}

/** Converts a data set to the form that C++ takes, and calls `use` with it. */
export function sourceOf<Result>(source: unknown, use: (source: unknown) => Result): Result {
  if (source instanceof Resource || (Array.isArray(source) && !Array.isArray(source[0]))) return use(source);
  const given = Object(source);
  const isStream = typeof source === 'function' || Symbol.iterator in given || Symbol.asyncIterator in given;
  if (source instanceof Tensor || (!given.get && !isStream)) {
    fail('a data set is an array of tensors, an object with length and get(), or something that gives samples in turn');
  }
  // An array of samples can be shuffled, like any data set that has a length.
  const get = Array.isArray(source) ? (index: number) => source[index] : given.get?.bind(given);
  const handle = get ? native.dataset(given.length, get, given.getBatch?.bind(given)) : streamOf(given);
  try {
    return use(handle);
  } finally {
    handle.dispose();
  }
}

abstract class BuiltInDataset<Tensors extends readonly Tensor[]> extends Resource implements Dataset<Tensors> {
  get length(): number {
    return native.size(this);
  }

  get(index: number): Promise<Tensors> {
    return native.get(this, index);
  }

  getBatch(indices: readonly number[]): Promise<Tensors> {
    return native.getBatch(this, indices);
  }
}

/** The entries of tensors along their first dimension. It copies nothing. */
export class TensorDataset<const Tensors extends readonly Tensor[] = Tensor[]> extends BuiltInDataset<Tensors> {
  constructor(...tensors: Tensors) {
    super(native.tensors(tensors));
  }
}

/** Windows of `blockSize` tokens, `stride` apart or else end to end, each paired with its next-token targets. */
export class TokenDataset extends BuiltInDataset<[Tensor, Tensor]> {
  constructor(tokens: Tensor, blockSize: number, stride?: number | { stride?: number }) {
    super(native.tokens(tokens, blockSize, stride));
  }
}

/** Some samples of a data set. */
export class Subset<Tensors extends readonly Tensor[] = Tensor[]> extends BuiltInDataset<Tensors> {
  constructor(dataset: Dataset<Tensors>, indices: readonly number[]) {
    super(sourceOf(dataset, (source) => native.subset(source, indices)));
  }
}

/** Splits the samples at random. `lengths` are counts that add up to the data set's length, or fractions that add up to 1. */
export function randomSplit<Tensors extends readonly Tensor[], const Lengths extends readonly number[]>(
  dataset: Dataset<Tensors>,
  lengths: Lengths,
  seed?: number | { seed?: number },
): { -readonly [I in keyof Lengths]: Subset<Tensors> } {
  return native.split(dataset.length, lengths, seed).map((indices) => new Subset(dataset, indices)) as never;
}
