// Tensors from JavaScript's arrays. Each kind of array is converted to one of the few that C++ takes.
import { bind } from './call.js';
import type { Device } from './device.js';
import { fail, refuseUnknown } from './error.js';
import { runtime } from './runtime.js';
import type { DType, Tensor } from './tensor.js';

type TypedArray = ArrayBufferView & (ArrayLike<number> | ArrayLike<bigint>);

/** What a tensor can be made from: a value, a typed array, or nested arrays of these. */
export type TensorData = number | boolean | bigint | TypedArray | readonly TensorData[];

/** What `tensor` takes beside its data. */
export interface TensorOptions {
  /** The default is the shape of the nested arrays. */
  shape?: readonly number[] | null;
  /** By default it follows the data: plain numbers give float32. */
  dtype?: DType | null;
  device?: Device | null;
  requiresGrad?: boolean;
}

interface Flat {
  values: ArrayBufferView;
  /** The type of `values`, as "host.tensor" names it. */
  element: string;
  shape: number[];
  dtype: DType;
}

const MAX_RANK = 8;
/** An array of at least this size is copied by a callback, straight into its final buffer. */
const LARGE_BYTES = 2 ** 16;
const create = bind<Tensor>('host.tensor');
const fill = bind<Tensor>('host.fill_tensor');

const isTypedArray = (data: unknown): data is TypedArray => ArrayBuffer.isView(data) && 'length' in data;
const isList = (data: unknown): data is ArrayLike<unknown> => Array.isArray(data) || isTypedArray(data);

function fromTypedArray(data: TypedArray): Flat {
  const shape = [data.length];
  // The tag, unlike `instanceof`, also recognises the arrays of another realm.
  switch (Object.prototype.toString.call(data).slice('[object '.length, -'Array]'.length)) {
    case 'Float32':
      return { values: data, element: 'float32', shape, dtype: 'float32' };
    case 'Float64':
      return { values: data, element: 'float64', shape, dtype: 'float32' };
    case 'Int32':
      return { values: data, element: 'int32', shape, dtype: 'int32' };
    case 'Uint8':
    case 'Uint8Clamped':
      return { values: data, element: 'uint8', shape, dtype: 'uint8' };
    case 'Float16':
      // It gives float32 like the other floats, unless the options ask for float16.
      return { values: data, element: 'float16', shape, dtype: 'float32' };
    default:
      return { ...fromNested(data), dtype: 'int32' };
  }
}

function fromNested(data: unknown): Flat {
  const shape: number[] = [];
  for (let level = data; isList(level); level = level[0]) {
    if (shape.push(level.length) > MAX_RANK) fail(`tensor: a tensor has at most ${MAX_RANK} dimensions`);
  }
  const values = new Float64Array(shape.reduce((product, size) => product * size, 1));
  const seen = { number: false, bigint: false, boolean: false };
  let count = 0;
  const visit = (item: unknown, depth: number): void => {
    const type = typeof item;
    if (isList(item) ? item.length !== shape[depth] : depth < shape.length) {
      fail(`tensor: the arrays are ragged: they begin as [${shape.join(', ')}], and differ in dimension ${depth}`);
    } else if (isList(item)) {
      for (let i = 0; i < item.length; i++) visit(item[i], depth + 1);
    } else if (type === 'number' || type === 'bigint' || type === 'boolean') {
      seen[type] = true;
      values[count++] = Number(item);
    } else {
      fail(`tensor: the data must be numbers or booleans, not ${item === null ? 'null' : `of type ${type}`}`);
    }
  };
  visit(data, 0);
  const dtype = seen.number || count === 0 ? 'float32' : seen.bigint ? 'int32' : 'bool';
  return { values, element: 'float64', shape, dtype };
}

/** Copies nested arrays or a typed array. Other widths become float32, or int32 with a range check. */
export function tensor(data: TensorData, options: TensorOptions = {}): Tensor {
  if (typeof options !== 'object' || isList(options)) fail('tensor: after the data comes an object, such as { shape }');
  const { shape, dtype, device, requiresGrad, ...unknown } = options;
  refuseUnknown('tensor', unknown);
  const flat = isTypedArray(data) ? fromTypedArray(data) : fromNested(data);
  const { buffer, byteOffset, byteLength } = flat.values;
  const rest = [dtype ?? flat.dtype, device, requiresGrad];
  if (byteLength < LARGE_BYTES || flat.element === 'float64') {
    return create(flat.values, flat.element, shape ?? flat.shape, ...rest);
  }
  const copy = (start: number) => runtime().memory.write(start, new Uint8Array(buffer, byteOffset, byteLength));
  return fill(byteLength, flat.element, shape ?? flat.shape, copy, ...rest);
}
