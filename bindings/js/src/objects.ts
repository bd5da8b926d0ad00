// What the generated bindings need beyond `bind`: functions whose code comes later, and results that are objects.
import { bind, entriesOf } from './call.js';
import { EverygradError } from './error.js';
import { type Handle, keep, Resource } from './handle.js';
import { runtime } from './runtime.js';
import { Tensor } from './tensor.js';

type Call<Result> = (...values: unknown[]) => Result;

/** For each class that a function may give, what makes its object from a handle. */
export const makers = new Map<string, (handle: Handle) => unknown>();

/** Declares such a class. */
export function adoptAs(name: string, type: { prototype: Resource }): void {
  makers.set(name, (handle) => Reflect.construct(Resource, [handle], type as typeof Resource));
}

/** A call that gives a handle, now or later, as one that gives an object of that class. */
export function givingObjects(call: Call<unknown>, className: string): Call<never> {
  const make = (handle: unknown) => makers.get(className)?.(handle as Handle);
  return (...values) => {
    const result = call(...values);
    return (result instanceof Promise ? result.then(make) : make(result)) as never;
  };
}

/** `value`, with each tensor in it replaced by its present values, which are added to `copies`. */
function snapshot(value: unknown, copies: Tensor[]): unknown {
  if (value instanceof Tensor) {
    const detached = value.detach();
    copies.push(keep(detached.clone()));
    detached.dispose();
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

/**
 * Makes a call once the formats' code has come, and each Blob has been read. Its tensors may be changed or freed
 * meanwhile, so it gets copies of them.
 */
export async function callLater<Result>(call: Call<Result>, values: unknown[]): Promise<Awaited<Result>> {
  const loading = runtime().load('io');
  if (!loading && !values.some((value) => value instanceof Blob)) return await keep(call(...values));
  const copies: Tensor[] = [];
  try {
    const held = values.map((value) => (value instanceof Blob ? readBlob(value) : snapshot(value, copies)));
    const [, ...ready] = await Promise.all([loading, ...held]);
    return await keep(call(...ready));
  } finally {
    for (const copy of copies) copy.dispose();
  }
}

/** As `bind`, for a function in that code. */
export function bindLazy<Result>(name: string): Call<Result> {
  const call = bind(name);
  return (...values) => callLater(call, values) as Result;
}
