// Calls into the C ABI. Arguments are written as tagged values into a scratch stack in C++'s memory, and the result
// is read back from it. C++ chooses the overload and validates the arguments.
import { ERROR_KINDS, EverygradError, fail } from './error.js';
import { HANDLE, Handle, keep, newestSerial, scopes, Tag, tensorsIn } from './handle.js';
import { type Hooks, type Memory, type Range, runtime, SCRATCH_SIZE } from './runtime.js';

const VALUE_SIZE = 16;
const MAX_NESTING = 32;
const WORD = 2 ** 32;

/** Set by the first call, as are the scratch stack's bounds. */
let memory: Memory;
let top = 0;
let limit = 0;
/** How many calls are in progress. */
let callsInProgress = 0;
/** What the calls in progress must free: blocks too large for the scratch stack, and callbacks. */
const cleanups: (() => void)[] = [];

/** Allocates memory that lasts until the current call ends. */
function reserve(size: number): number {
  if (top + size <= limit) {
    const start = top;
    top += (size + 7) & ~7;
    return start;
  }
  if (size >= WORD) throw new EverygradError('out_of_memory', `an argument has ${size} bytes, and the most is 4 GiB`);
  const pointer = memory.allocate(size);
  if (pointer === 0) throw new EverygradError('out_of_memory', `out of memory: cannot copy ${size} bytes`);
  cleanups.push(() => runtime().exports._free(pointer));
  return pointer;
}

/** Writes a value at the address `at`. Its `payload` is an integer or an address. */
function put(range: Range, at: number, tag: number, size: number, payload: number): void {
  const view = range.view(at + VALUE_SIZE);
  const offset = at - range.origin;
  view.setUint32(offset, tag, true);
  view.setUint32(offset + 4, size, true);
  view.setUint32(offset + 8, payload, true);
  view.setInt32(offset + 12, Math.floor(payload / WORD), true);
}

function putNumber(range: Range, at: number, value: number | bigint): void {
  if (Number.isSafeInteger(value) && !Object.is(value, -0)) {
    put(range, at, Tag.int, 0, value as number);
    return;
  }
  put(range, at, typeof value === 'bigint' ? Tag.int : Tag.real, 0, 0);
  const view = range.view(at + VALUE_SIZE);
  if (typeof value === 'bigint') view.setBigInt64(at - range.origin + 8, value, true);
  else view.setFloat64(at - range.origin + 8, value, true);
}

function putBytes(range: Range, at: number, tag: number, bytes: Uint8Array): void {
  const start = reserve(bytes.length);
  memory.write(start, bytes);
  put(range, at, tag, bytes.length, start);
}

// Names and options are short and ASCII, and a loop copies them several times as fast as TextEncoder does.
function putString(range: Range, at: number, text: string): void {
  let bits = 0x80;
  const start = top;
  if (top + text.length <= limit) {
    const scratch = memory.range(reserve(text.length), text.length);
    const view = scratch.view(limit);
    bits = 0;
    for (let i = 0; i < text.length; i++) {
      bits |= text.charCodeAt(i);
      view.setUint8(start - scratch.origin + i, text.charCodeAt(i));
    }
  }
  if (bits < 0x80) put(range, at, Tag.string, text.length, start);
  else putBytes(range, at, Tag.string, new TextEncoder().encode(text));
}

/** Writes values one after another from the address `start`. */
function encodeItems(start: number, items: readonly unknown[], caller: string, depth: number): void {
  const range = memory.range(start, items.length * VALUE_SIZE);
  for (let i = 0; i < items.length; i++) encode(range, start + i * VALUE_SIZE, items[i], caller, depth);
  range.flush?.();
}

function putItems(
  range: Range,
  at: number,
  tag: number,
  items: readonly unknown[],
  caller: string,
  depth: number,
): void {
  if (depth > MAX_NESTING) fail(`${caller}: an argument is nested too deeply`);
  const start = reserve(items.length * VALUE_SIZE);
  encodeItems(start, items, caller, depth + 1);
  put(range, at, tag, items.length, start);
}

/** The members of a Folder, a Storage, a FileReader and a FolderWriter. The first of each tells it from the others. */
const INTERFACES = [
  ['read', 'name', 'files', 'open'],
  ['load', 'save'],
  ['readAt', 'size'],
  ['append', 'finish'],
] as const;

/** An object's entries, with its functions bound. One of the interfaces above may inherit its methods from a class. */
export function entriesOf(value: object): Iterable<[unknown, unknown]> {
  if (value instanceof Map) return value;
  const members = value as Record<string, unknown>;
  const has = (name: string) => typeof members[name] === 'function';
  const names: readonly string[] = INTERFACES.find(([method]) => has(method)) ?? Object.keys(value);
  return names.map((name) => [name, has(name) ? (members[name] as Callback).bind(value) : members[name]]);
}

function putObject(range: Range, at: number, value: object, caller: string, depth: number): void {
  if (value instanceof Handle) {
    if (value.pointer === 0) {
      fail(
        value.tag === Tag.tensor
          ? `${caller}: a tensor has been disposed; to use one after its scope, return it or keep() it`
          : `${caller}: the object has been disposed`,
      );
    }
    put(range, at, value.tag, 0, value.pointer);
  } else if (Array.isArray(value)) {
    putItems(range, at, Tag.list, value, caller, depth);
  } else if (HANDLE in value) {
    encode(range, at, value[HANDLE], caller, depth);
  } else if (ArrayBuffer.isView(value)) {
    putBytes(range, at, Tag.bytes, new Uint8Array(value.buffer, value.byteOffset, value.byteLength));
  } else if (value instanceof ArrayBuffer) {
    putBytes(range, at, Tag.bytes, new Uint8Array(value));
  } else if (value instanceof Promise) {
    fail(`${caller}: an argument is a promise; await it first`);
  } else {
    const items: unknown[] = [];
    for (const entry of entriesOf(value)) items.push(String(entry[0]), entry[1]);
    putItems(range, at, Tag.map, items, caller, depth);
  }
}

function encode(range: Range, at: number, value: unknown, caller: string, depth: number): void {
  if (value === null) put(range, at, Tag.none, 0, 0);
  else if (typeof value === 'object') putObject(range, at, value, caller, depth);
  else if (typeof value === 'number') putNumber(range, at, value);
  else if (value === undefined) put(range, at, Tag.absent, 0, 0);
  else if (typeof value === 'boolean') put(range, at, Tag.bool, 0, Number(value));
  else if (typeof value === 'string') putString(range, at, value);
  else if (typeof value === 'function') putCallback(range, at, value as Callback);
  else if (typeof value === 'bigint' && BigInt.asIntN(64, value) === value) putNumber(range, at, value);
  else fail(`${caller}: cannot take ${String(value)} as an argument`);
}

/** Makes the tensor of a result. tensor.ts sets it, since that file imports this one. */
export const wrap = { tensor: (pointer: number): Handle => new Handle(pointer, Tag.tensor) };

function decodeItems(start: number, count: number): unknown[] {
  const range = memory.range(start, count * VALUE_SIZE);
  return Array.from({ length: count }, (_, i) => decode(start + i * VALUE_SIZE, range));
}

function decodeEntries(start: number, count: number): Record<string, unknown> {
  const items = decodeItems(start, count);
  return Object.fromEntries(Array.from({ length: count / 2 }, (_, i) => items.slice(2 * i, 2 * i + 2)));
}

function decode(at: number, range = memory.range(at, VALUE_SIZE)): unknown {
  const view = range.view(at + VALUE_SIZE);
  const offset = at - range.origin;
  const tag = view.getUint32(offset, true);
  const size = view.getUint32(offset + 4, true);
  const low = view.getUint32(offset + 8, true);
  const high = view.getInt32(offset + 12, true);
  const pointer = memory.address(low, high);
  switch (tag) {
    case Tag.tensor:
      return wrap.tensor(pointer);
    case Tag.none:
      return null;
    case Tag.bool:
      return low !== 0;
    case Tag.int:
      return high * WORD + low;
    case Tag.real:
      return view.getFloat64(offset + 8, true);
    case Tag.string:
      // `ignoreBOM` keeps a leading U+FEFF.
      return new TextDecoder('utf-8', { ignoreBOM: true }).decode(memory.read(pointer, size));
    case Tag.bytes:
      return memory.read(pointer, size);
    case Tag.list:
      return decodeItems(pointer, size);
    case Tag.map:
      return decodeEntries(pointer, size);
    case Tag.tuple: {
      const fields = decodeEntries(pointer, size);
      return Object.assign(Object.values(fields), fields);
    }
    case Tag.future:
      return new Promise((resolve, reject) => {
        futures.set(++lastId, { resolve, reject });
        runtime().exports._eg_js_then(pointer, lastId);
      });
    default:
      return new Handle(pointer, tag);
  }
}

type Callback = (...values: unknown[]) => unknown;

let lastId = 0;
const futures = new Map<number, { resolve(value: unknown): void; reject(error: unknown): void }>();
const callbacks = new Map<number, Callback>();
/** The last error that a callback threw. It is matched by its text, and rethrown once C++ has unwound. */
let thrown: { error: unknown; text: string } | undefined;

function recordThrown(error: unknown): string {
  thrown = { error, text: error instanceof Error ? error.message : String(error) };
  return thrown.text;
}

function putCallback(range: Range, at: number, callback: Callback): void {
  const { exports } = runtime();
  callbacks.set(++lastId, callback);
  const object = exports._eg_js_make_callback(lastId);
  if (object === 0) throw new EverygradError('out_of_memory', 'out of memory: cannot make a callback');
  cleanups.push(() => exports._eg_release(object));
  put(range, at, Tag.callback, 0, object);
}

function errorOf(status: number, message: number): unknown {
  const text = decode(message) as string;
  if (thrown && text.endsWith(`a callback failed: ${thrown.text}`)) return thrown.error;
  return new EverygradError(ERROR_KINDS[status - 1] ?? 'device', text);
}

const pending = { make: bind<Handle>('host.pending'), resolve: bind('host.resolve'), reject: bind('host.reject') };

function disposeUnkept(handles: Handle[]): void {
  for (const handle of handles) if (!handle.kept) handle.dispose();
}

/**
 * Wraps a callback's promise in a handle that C++ can wait for. When the promise settles, this frees the tensors `made`
 * before the callback's first await, and the result's tensors that are newer than `serial`.
 */
function pendingResult(promise: Promise<unknown>, made: Handle[], serial: number): Handle {
  const answer = pending.make();
  promise
    .then((value) => {
      pending.resolve(answer, value ?? null);
      for (const tensor of tensorsIn(value)) if (tensor.serial > serial) made.push(tensor);
    })
    .catch((error) => pending.reject(answer, recordThrown(error)))
    .finally(() => disposeUnkept([answer, ...made]));
  return answer;
}

/** Frees what was reserved after the scratch stack and the cleanups had these sizes. */
function unwind(oldTop: number, oldCleanups: number): void {
  top = oldTop;
  while (cleanups.length > oldCleanups) cleanups.pop()?.();
}

/** The functions that C++ calls. They must not throw. */
export const hooks: Hooks = {
  complete(id, status, value) {
    const future = futures.get(id);
    futures.delete(id);
    try {
      // Keep the value: any scope that is open now will have closed before the promise's callbacks run.
      if (status === 0) future?.resolve(keep(decode(value)));
      else future?.reject(errorOf(status, value));
    } catch (error) {
      future?.reject(error);
    }
  },
  invoke(id, values, count, result) {
    // C++ reads the callback's tensors after it returns, so they and its arguments live until the enclosing call ends.
    // If a device's event triggered the callback, there is no enclosing call, and a microtask frees them.
    const made: Handle[] = [];
    const oldTop = top;
    if (callsInProgress === 0 && cleanups.length === 0) queueMicrotask(() => unwind(oldTop, 0));
    cleanups.push(() => disposeUnkept(made));
    scopes.push(made);
    try {
      const serial = newestSerial();
      const value = callbacks.get(id)?.(...decodeItems(values, count));
      const answer = value instanceof Promise ? pendingResult(value, made.splice(0), serial) : value;
      encodeItems(result, [answer], 'callback', 0);
      return 0;
    } catch (error) {
      encodeItems(result, [recordThrown(error)], 'callback', 0);
      return 1;
    } finally {
      scopes.pop();
    }
  },
  forget: (id) => callbacks.delete(id),
};

/** "max_pool2d" becomes "maxPool2d". */
export function camelCase(name: string): string {
  return name.replace(/_([a-z])/g, (_, letter) => letter.toUpperCase());
}

function beginScratch(): void {
  ({ memory } = runtime());
  top = memory.scratch;
  limit = top + SCRATCH_SIZE;
}

function find(name: string): number {
  const text = new TextEncoder().encode(`${name}\0`);
  const pointer = reserve(text.length);
  memory.write(pointer, text);
  return runtime().exports._eg_find(pointer);
}

/** The C ABI's function of that name. It is looked up at its first call, so that importing has no side effects. */
export function bind<Result = void>(name: string): (...values: unknown[]) => Result {
  const caller = camelCase(name.replace(/^host\./, ''));
  let id = -1;
  return (...values) => {
    if (!memory) beginScratch();
    const oldTop = top;
    const oldCleanups = cleanups.length;
    callsInProgress++;
    try {
      if (id < 0) id = find(name);
      const result = reserve((values.length + 1) * VALUE_SIZE);
      encodeItems(result + VALUE_SIZE, values, caller, 0);
      const status = runtime().exports._eg_call(id, result + VALUE_SIZE, values.length, result);
      if (status !== 0) throw errorOf(status, result);
      return decode(result) as Result;
    } finally {
      callsInProgress--;
      unwind(oldTop, oldCleanups);
    }
  };
}

/** As `bind`, for an op that returns its receiver: the same handle, and not a new one. */
export function bindInPlace(name: string): <Receiver>(receiver: Receiver, ...values: unknown[]) => Receiver {
  const op = bind<Handle>(name);
  return (receiver, ...values) => {
    op(receiver, ...values).dispose();
    return receiver;
  };
}
