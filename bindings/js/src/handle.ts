// Handles to C++ objects, and the three things that free them: `dispose`, a scope, and the garbage collector.
/// <reference lib="esnext.disposable" preserve="true" />
import { fail } from './error.js';
import { runtime } from './runtime.js';

/** The C ABI's eg_tag. */
export const Tag = {
  absent: 0,
  none: 1,
  bool: 2,
  int: 3,
  real: 4,
  string: 5,
  bytes: 6,
  list: 7,
  map: 8,
  tuple: 9,
  tensor: 10,
  device: 11,
  instance: 12,
  future: 13,
  callback: 14,
} as const;

/** Setup code leaves a few tensors to the garbage collector. This many suggests a leak in a loop. */
const COLLECTED_BEFORE_WARNING = 100;
let collected = 0;
let liveTensors = 0;
let lastSerial = 0;

function release(pointer: number, isTensor: boolean): void {
  runtime().exports._eg_release(pointer);
  if (isTensor) liveTensors--;
}

/** What the finalizer needs. A tensor has leaked if a scope or `dispose` should have freed it. */
type FinalizerRecord = [pointer: number, isTensor: boolean, leaked: boolean];

const collector = new FinalizationRegistry<FinalizerRecord>(([pointer, isTensor, leaked]) => {
  release(pointer, isTensor);
  if (leaked && ++collected === COLLECTED_BEFORE_WARNING) {
    console.warn(
      'everygrad: tensors are being left to the garbage collector, which frees them late. ' +
        'Wrap each step in scope(), and dispose() what it returns.',
    );
  }
});

/** A counted reference to a C++ object: one count for its creator, and one for each module field that holds it. */
export class Handle {
  /** @internal */ pointer: number;
  /** @internal */ readonly tag: number;
  /** @internal Whether the creator still holds its count. */ owned = true;
  /** @internal */ holders = 0;
  /** @internal Whether it was passed to `keep`. */ kept = false;
  /** @internal Increases with each new handle. */ readonly serial = ++lastSerial;
  /** Set once the handle is registered with the garbage collector. */
  #watched: FinalizerRecord | undefined;

  /** @internal */
  constructor(pointer: number, tag: number) {
    this.pointer = pointer;
    this.tag = tag;
    if (tag === Tag.tensor) {
      liveTensors++;
      this.track();
    } else {
      this.watch();
    }
  }

  /** Releases this handle. Other handles, graphs, modules and pending reads stay valid. It may be called again. */
  dispose(): void {
    this.owned = false;
    if (this.holders > 0 || this.pointer === 0) return;
    if (this.#watched) collector.unregister(this);
    release(this.pointer, this.tag === Tag.tensor);
    this.pointer = 0;
  }

  [Symbol.dispose](): void {
    this.dispose();
  }

  /** @internal Adds it to the innermost scope. Only without one is it watched, since that costs as much as an op. */
  track(): void {
    if (scopes.length > 0) scopes.at(-1)?.push(this);
    else this.watch();
  }

  /** @internal Registers it with the garbage collector. */
  watch(): void {
    if (this.pointer === 0) return;
    if (!this.#watched) {
      const isTensor = this.tag === Tag.tensor;
      this.#watched = [this.pointer, isTensor, isTensor && this.holders === 0 && !this.isState];
      collector.register(this, this.#watched, this);
    }
    // A kept tensor, such as one from a file, has not leaked: no scope could have freed it.
    this.#watched[2] &&= !this.kept;
  }

  /** @internal Whether it is a parameter or a buffer, which nobody is expected to dispose. */
  get isState(): boolean {
    return false;
  }

  /** @internal Moves the C++ object to the caller. */
  $release(): number {
    const { pointer } = this;
    if (this.#watched) collector.unregister(this);
    liveTensors--;
    this.pointer = 0;
    return pointer;
  }
}

/** The tensors made in each open scope, the innermost last. */
export const scopes: Handle[][] = [];

/** How many tensor handles have not been freed. */
export const countTensors = (): number => liveTensors;

/** The serial of the newest handle. */
export const newestSerial = (): number => lastSerial;

/** The key under which an object that wraps a C++ one has its handle. */
export const HANDLE = Symbol('handle');

/** The base of optimizers, loaders and other objects that are not modules. No scope frees them. */
export class Resource {
  /** @internal */ readonly [HANDLE]: Handle;

  /** @internal */
  constructor(handle: Handle) {
    this[HANDLE] = handle;
  }

  /** Frees it, with its references to tensors. It may be called again. */
  dispose(): void {
    this[HANDLE].dispose();
  }

  [Symbol.dispose](): void {
    this.dispose();
  }
}

/** The base of the objects that a scope frees as it does a tensor, since they hold tensors of one step: distributions. */
export class ScopedResource extends Resource {
  /** @internal */
  constructor(handle: Handle) {
    super(handle);
    handle.track();
  }
}

/** The objects that hold their own references to the tensors in their fields: modules. */
export const holders = new WeakSet<object>();

/** The tensors in `value`, which may lie in arrays, objects, maps and sets at any depth, but not in modules. */
export function tensorsIn(value: unknown): Set<Handle> {
  const found = new Set<Handle>();
  const seen = new Set<unknown>([value]);
  for (const item of seen) {
    if (item instanceof Handle) {
      if (item.tag === Tag.tensor) found.add(item);
    } else if (item instanceof ScopedResource) {
      found.add(item[HANDLE]);
    } else if (typeof item === 'object' && item !== null && !ArrayBuffer.isView(item) && !holders.has(item)) {
      for (const child of item instanceof Map || item instanceof Set ? item.values() : Object.values(item)) {
        if (typeof child === 'object') seen.add(child);
      }
    }
  }
  return found;
}

/** Exempts the tensors in `value` from every scope, and from a loader's freeing of its batch. Returns `value`. */
export function keep<T>(value: T): T {
  for (const handle of tensorsIn(value)) {
    if (handle.pointer === 0) fail('keep: the tensor has been disposed');
    handle.kept = handle.owned = true;
    handle.watch();
  }
  return value;
}
