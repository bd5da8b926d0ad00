// What the generated bindings need beyond `bind`: calls into the lazy part "io", and results that are objects.
import { bind, entriesOf } from './call.js';
import { EverygradError } from './error.js';
import { type Handle, keep, Resource } from './handle.js';
import { type Part, runtime } from './runtime.js';
import { Tensor } from './tensor.js';

type Call<Result> = (...values: unknown[]) => Result;

/** For each class that a function may return, the function that wraps a handle in an object of that class. */
export const makers = new Map<string, (handle: Handle) => unknown>();

/** Registers such a class. */
export function adoptAs(name: string, type: { prototype: Resource }): void {
  makers.set(name, (handle) => Reflect.construct(Resource, [handle], type as typeof Resource));
}

/** Wraps a call that returns a handle, or a promise of one, so that it returns an object of that class. */
export function givingObjects(call: Call<unknown>, className: string): Call<never> {
  const make = (handle: unknown) => makers.get(className)?.(handle as Handle);
  return (...values) => {
    const result = call(...values);
    return (result instanceof Promise ? result.then(make) : make(result)) as never;
  };
}

/** Unlike `clone`, this keeps a quantized tensor packed. */
const newLeaf = bind<Tensor>('host.new_leaf');

/** Returns `value` with each tensor replaced by a copy. The copies are also added to `copies`. */
function snapshot(value: unknown, copies: Tensor[]): unknown {
  if (value instanceof Tensor) {
    copies.push(keep(newLeaf(value, false)));
    return copies.at(-1);
  }
  if (Array.isArray(value)) return value.map((item) => snapshot(item, copies));
  if (!(value instanceof Map) && (value as object | null)?.constructor !== Object) return value;
  return new Map([...entriesOf(value as object)].map(([key, item]) => [key, snapshot(item, copies)]));
}

/** Reads a Blob. One that WebAssembly's memory could not hold is refused before any of it is read. */
export async function readBlob(blob: Blob): Promise<ArrayBuffer> {
  if (blob.size < 2 ** 31) return blob.arrayBuffer();
  throw new EverygradError('format', `the file has ${blob.size} bytes, and must have less than 2 GiB`);
}

const setCodeLoader = bind('host.set_code_loader');
let hasCodeLoader = false;
/** The download of an architecture's code that the latest call has begun. */
let requested: Promise<void> | undefined;

/** Makes a call. One that cannot wait for an architecture's code throws, and is made again once the code is there. */
function callWithCode<Result>(call: Call<Result>, values: unknown[]): Result | Promise<Awaited<Result>> {
  if (!hasCodeLoader) {
    setCodeLoader((part: Part) => {
      requested = runtime().load(part);
      return requested;
    });
    hasCodeLoader = true;
  }
  requested = undefined;
  try {
    return keep(call(...values));
  } catch (error) {
    if (!requested) throw error;
    return (requested as Promise<void>).then(async (): Promise<Awaited<Result>> => await keep(call(...values)));
  }
}

/**
 * Loads the lazy part "io", reads each Blob, and then makes the call. The caller may change or free its tensors in the
 * meantime, so the call gets copies.
 */
export async function callLater<Result>(call: Call<Result>, values: unknown[]): Promise<Awaited<Result>> {
  const loading = runtime().load('io');
  if (!loading && !values.some((value) => value instanceof Blob)) return await callWithCode(call, values);
  const copies: Tensor[] = [];
  try {
    const held = values.map((value) => (value instanceof Blob ? readBlob(value) : snapshot(value, copies)));
    const [, ...ready] = await Promise.all([loading, ...held]);
    return await callWithCode(call, ready);
  } finally {
    for (const copy of copies) copy.dispose();
  }
}

/** As `bind`, for a function in the lazy part "io". */
export function bindLazy<Result>(name: string): Call<Result> {
  const call = bind(name);
  return (...values) => callLater(call, values) as Result;
}
