// The C++ loader as an async iterable. Between batches it waits for the device and yields to the event loop.
import { bind } from './call.js';
import { type Dataset, type IterableDataset, sourceOf } from './datasets.js';
import type { Device } from './device.js';
import { fail } from './error.js';
import { type Handle, Resource } from './handle.js';
import type { Numbers } from './optimizer.js';
import { epochFunction, type Sampler } from './samplers.js';
import { scope } from './scope.js';
import type { Tensor } from './tensor.js';
import { yieldToHost } from './yield.js';

/** As many tensors as the data set has. */
export type Batch<Tensors> = { -readonly [I in keyof Tensors]: Tensor };

/** What a DataLoader takes. */
export interface DataLoaderOptions<Tensors extends readonly Tensor[] = Tensor[]> {
  batchSize?: number;
  shuffle?: boolean;
  /** Whether to leave out an epoch's last batch when it is smaller than the rest. */
  dropLast?: boolean;
  /** Fixes the order of every epoch, and the random numbers of `transform`. By default it is drawn at random. */
  seed?: number | null;
  /** Joins samples into a batch, in place of `defaultCollate`. It runs as if in a `scope`. */
  collateFn?(samples: Tensor[][]): readonly Tensor[];
  /** Changes each batch, on its device. It runs as if in a `scope`. */
  transform?(batch: Batch<Tensors>): readonly Tensor[];
  /** Where batches go. By default they stay on the data set's device. */
  device?: Device | null;
  /** How many batches to request in advance from an asynchronous data set. The default is 2. */
  prefetch?: number;
  /** The length of each sample. With `shuffle`, a batch then holds samples of similar length, which need little padding. */
  lengths?: readonly number[];
  /** Gives the indices of each epoch's samples, in place of `shuffle`. */
  sampler?: Sampler | null;
  /** Gives the indices of each batch, in place of `batchSize`, `shuffle`, `sampler` and `dropLast`. */
  batchSampler?: Sampler<readonly number[]> | null;
}

const native = {
  pace: bind<Promise<void>>('data.pace'),
  create: bind<Handle>('data.DataLoader'),
  size: bind<number>('data.DataLoader.size'),
  beginEpoch: bind('data.DataLoader.begin_epoch'),
  next: bind<Promise<Tensor[]>>('data.DataLoader.next'),
  stateDict: bind<Numbers>('data.DataLoader.state_dict'),
  loadStateDict: bind('data.DataLoader.load_state_dict'),
};

/**
 * Resolves once every device has at most one unfinished step, and periodically yields to the event loop. A DataLoader
 * does this before each batch. A loop that has no DataLoader and reads no value should call it once a step.
 */
export async function pace(): Promise<void> {
  await native.pace();
  await yieldToHost();
}

type Source<Tensors extends readonly Tensor[]> = Dataset<Tensors> | IterableDataset<Tensors>;
type Shuffle<Tensors extends readonly Tensor[]> = boolean | Omit<DataLoaderOptions<Tensors>, 'batchSize'>;

/** Cuts a data set into batches. One pass of a `for await` loop is an epoch. */
export class DataLoader<const Tensors extends readonly Tensor[] = Tensor[]> extends Resource {
  // In a union with the other sources, `[x, y]` would be inferred as an array of any length.
  constructor(tensors: Tensors, options?: DataLoaderOptions<NoInfer<Tensors>>);
  constructor(tensors: Tensors, batchSize: number, options?: Shuffle<NoInfer<Tensors>>);
  constructor(dataset: Source<Tensors>, options?: DataLoaderOptions<NoInfer<Tensors>>);
  constructor(dataset: Source<Tensors>, batchSize: number, options?: Shuffle<NoInfer<Tensors>>);
  constructor(dataset: unknown, ...values: unknown[]) {
    const last = values.at(-1) as DataLoaderOptions | undefined;
    for (const name of ['collateFn', 'transform'] as const) {
      const body = last?.[name];
      if (body === undefined) continue;
      if (typeof body !== 'function') fail(`DataLoader: ${name} must be a function`);
      values.push({ ...(values.pop() as object), [name]: (given: never) => scope(() => body(given)) });
    }
    for (const name of ['sampler', 'batchSampler'] as const) {
      if (last?.[name])
        values.push({ ...(values.pop() as object), [name]: epochFunction(last[name], `DataLoader: ${name}`) });
    }
    super(sourceOf(dataset, (source) => native.create(source, ...values)));
  }

  /** The number of batches in an epoch. */
  get length(): number {
    return native.size(this);
  }

  /** Each batch is freed when the next is taken or the loop ends, unless it was passed to `keep`. */
  async *[Symbol.asyncIterator](): AsyncGenerator<Batch<Tensors>, void> {
    native.beginEpoch(this);
    for (;;) {
      await pace();
      const batch = await native.next(this);
      if (batch.length === 0) return;
      for (const tensor of batch) tensor.kept = false;
      try {
        yield [...batch] as Batch<Tensors>;
      } finally {
        for (const tensor of batch) if (!tensor.kept) tensor.dispose();
      }
    }
  }

  /** The position: "seed", "epoch" and "batch". */
  stateDict(): Numbers {
    return native.stateDict(this);
  }

  /** Restores a saved position. */
  loadStateDict(stateDict: Numbers): void {
    native.loadStateDict(this, stateDict);
  }
}
