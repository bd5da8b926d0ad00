// C++ takes a sampler as a function that returns an epoch's indices. This file makes one of whatever stands for it.
import { bind } from './call.js';
import { fail } from './error.js';
import { type Handle, Resource } from './handle.js';

/** One of `data`'s samplers, a function that returns an epoch's items, or anything that can be iterated again for each epoch. */
export type Sampler<Item = number> =
  Iterable<Item> | (() => Iterable<Item>) | (Item extends number ? { indices(): number[] } : BatchSampler);

/** @internal */
export function epochFunction(sampler: unknown, name: string): () => unknown[] {
  if (typeof sampler === 'function') return () => [...sampler()];
  if (sampler instanceof BatchSampler) return () => sampler.batches();
  const source = Object(sampler);
  if (Symbol.iterator in source)
    return 'next' in source
      ? fail(`${name} can be iterated only once; pass a function that makes it`)
      : () => [...source];
  return typeof source.indices === 'function' ? () => source.indices() : fail(`${name} is no sampler`);
}

const native = { create: bind<Handle>('data.BatchSampler'), batches: bind<number[][]>('data.BatchSampler.batches') };

/** Cuts another sampler's indices into batches. */
export class BatchSampler extends Resource {
  constructor(sampler: Sampler, batchSize: number, dropLast: boolean | { dropLast?: boolean } = false) {
    super(native.create(epochFunction(sampler, 'BatchSampler: sampler'), batchSize, dropLast));
  }

  /** Draws one epoch's batches. */
  batches(): number[][] {
    return native.batches(this);
  }
}
