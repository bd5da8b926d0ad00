// The C++ loader as an async iterable, which is where a training loop waits for its device and gives way to the page.
import { bind } from './call.js';
import { giveWay } from './giving_way.js';
import { type Handle, Resource } from './handle.js';
import type { Numbers } from './optimizer.js';
import type { Tensor } from './tensor.js';

/** What a DataLoader takes. */
export interface DataLoaderOptions {
  batchSize?: number;
  shuffle?: boolean;
  /** Whether to leave out an epoch's last batch when it is smaller than the rest. */
  dropLast?: boolean;
  /** It fixes the order of every epoch, on every backend. None draws one from the default generator. */
  seed?: number | null;
}

const native = {
  pace: bind<Promise<void>>('data.pace'),
  create: bind<Handle>('data.DataLoader'),
  size: bind<number>('data.DataLoader.size'),
  beginEpoch: bind('data.DataLoader.begin_epoch'),
  next: bind<Tensor[]>('data.DataLoader.next'),
  stateDict: bind<Numbers>('data.DataLoader.state_dict'),
  loadStateDict: bind('data.DataLoader.load_state_dict'),
};

/**
 * Resolves once no device has two steps to finish, and gives way to other tasks now and then. A DataLoader does this
 * before each batch; a loop with neither one nor a read calls it once a step.
 */
export async function pace(): Promise<void> {
  await native.pace();
  await giveWay();
}

/** Cuts tensors into batches along their first dimension. One pass of a `for await` loop is an epoch. */
export class DataLoader<const Tensors extends readonly Tensor[] = Tensor[]> extends Resource {
  constructor(tensors: Tensors, options?: DataLoaderOptions);
  constructor(tensors: Tensors, batchSize: number, options?: boolean | Omit<DataLoaderOptions, 'batchSize'>);
  constructor(...values: unknown[]) {
    super(native.create(...values));
  }

  /** The number of batches in an epoch. */
  get length(): number {
    return native.size(this);
  }

  /** Each batch is freed when the next is taken or the loop ends, unless it was passed to `keep`. */
  async *[Symbol.asyncIterator](): AsyncGenerator<{ -readonly [I in keyof Tensors]: Tensor }, void> {
    native.beginEpoch(this);
    for (;;) {
      await pace();
      const batch = native.next(this);
      if (batch.length === 0) return;
      try {
        yield [...batch] as { -readonly [I in keyof Tensors]: Tensor };
      } finally {
        for (const tensor of batch) if (!tensor.kept) tensor.dispose();
      }
    }
  }

  /** The position: "seed", "epoch" and "batch". */
  stateDict(): Numbers {
    return native.stateDict(this);
  }

  /** Returns to a saved position. */
  loadStateDict(stateDict: Numbers): void {
    native.loadStateDict(this, stateDict);
  }
}
