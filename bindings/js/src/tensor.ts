// The tensor handle: its properties and reads. The methods that are ops come from the generated base class.
import { bind, bindInPlace, wrap } from './call.js';
import { type Device, deviceOf } from './device.js';
import { fail } from './error.js';
import { TensorOps } from './generated/methods.js';
import { type Handle, Tag } from './handle.js';
import { type RemovableHandle, removable } from './hooks.js';
import { yieldToHost } from './yield.js';

/** The type of a tensor's elements. Where PyTorch says int64, read int32. */
export type DType = 'float32' | 'int32' | 'uint8' | 'bool' | 'float16' | 'bfloat16';

/** A value, or arrays of them to any depth. */
export type Nested<T> = T | Nested<T>[];

/**
 * One entry between Python's square brackets: a position, a slice or an ellipsis as Python writes it (':', '1:-1',
 * '::2', '...'), null for a new dimension, or positions in an array or an int32 tensor.
 */
export type Index = number | `${string}:${string}` | '...' | null | readonly number[] | Tensor;

const INTEGER_ARRAYS: Partial<Record<DType, Int32ArrayConstructor | Uint8ArrayConstructor>> = {
  int32: Int32Array,
  uint8: Uint8Array,
  bool: Uint8Array,
};

const native = {
  shape: bind<number[]>('Tensor.shape'),
  size: bind<number>('Tensor.size'),
  dtype: bind<DType>('Tensor.dtype'),
  device: bind<Handle>('Tensor.device'),
  requiresGrad: bind<boolean>('Tensor.requires_grad'),
  setRequiresGrad: bindInPlace('Tensor.requires_grad_'),
  isLeaf: bind<boolean>('Tensor.is_leaf'),
  grad: bind<Tensor | null>('Tensor.grad'),
  setGrad: bind('Tensor.set_grad'),
  backward: bind('Tensor.backward'),
  retainGrad: bind('Tensor.retain_grad'),
  registerHook: bind<Handle>('host.register_hook'),
  where: bind<Tensor>('Tensor.where'),
  format: bind<Promise<string>>('Tensor.format'),
  read: bind<Promise<Uint8Array<ArrayBuffer>>>('host.read_elements'),
};

/** @internal */
export const tensorOrNull = (value: unknown): Tensor | null => (value instanceof Tensor ? value : null);

interface BackwardOptions {
  /** Whether to keep the graph for another backward pass. The default is `createGraph`. */
  retainGraph?: boolean | null;
  /** Whether the gradients can be differentiated in turn. */
  createGraph?: boolean;
}

/** A reference-counted handle to a tensor. Handles to one tensor all see its in-place changes. Make one with `tensor`, or with a factory. */
export class Tensor extends TensorOps {
  #shape: readonly number[] | undefined;

  /** @internal */
  constructor(pointer: number) {
    if (typeof pointer !== 'number') fail('Tensor: make one with tensor(data), and not with new');
    super(pointer, Tag.tensor);
  }

  get shape(): readonly number[] {
    this.#shape ??= Object.freeze(native.shape(this));
    return this.#shape;
  }

  /** The number of dimensions. */
  get ndim(): number {
    return this.shape.length;
  }

  get dtype(): DType {
    return native.dtype(this);
  }

  get device(): Device {
    return deviceOf(native.device(this));
  }

  /** The number of dimensions. */
  dim(): number {
    return this.ndim;
  }

  /** The shape, or the size of one dimension; negative ones count from the end. */
  size(): readonly number[];
  size(dim: number): number;
  size(dim?: number): readonly number[] | number {
    return dim === undefined ? this.shape : native.size(this, dim);
  }

  /** The number of elements. */
  numel(): number {
    return this.shape.reduce((product, size) => product * size, 1);
  }

  /** Whether `backward` gives it a gradient. */
  get requiresGrad(): boolean {
    return native.requiresGrad(this);
  }

  set requiresGrad(requiresGrad: boolean) {
    this.requiresGrad_(requiresGrad);
  }

  /** Sets whether `backward` accumulates a gradient for this leaf. */
  requiresGrad_(requiresGrad = true): this {
    return native.setRequiresGrad(this, requiresGrad);
  }

  /** Whether no recorded op made it. */
  get isLeaf(): boolean {
    return native.isLeaf(this);
  }

  /** A new handle to the accumulated gradient, if there is one. */
  get grad(): Tensor | null {
    return native.grad(this);
  }

  set grad(grad: Tensor | null) {
    native.setGrad(this, grad);
  }

  /** Adds to each leaf's `grad` the gradient of this scalar, or of `this.mul(gradient).sum()`. */
  backward(options?: { gradient?: Tensor | null } & BackwardOptions): void;
  backward(gradient: Tensor | null, options: BackwardOptions): void;
  backward(gradient: Tensor | null, retainGraph?: boolean | null, createGraph?: boolean): void;
  backward(...values: unknown[]): void {
    native.backward(this, ...values);
  }

  /** Makes `backward` accumulate a gradient for this tensor too, though it is not a leaf. */
  retainGrad(): void {
    native.retainGrad(this);
  }

  /** Has `backward` call `hook` with this tensor's gradient, as if in a `scope`. A tensor that it returns replaces the gradient. */
  registerHook(hook: (grad: Tensor) => unknown): RemovableHandle {
    return removable(native.registerHook(this, (grad: Tensor) => tensorOrNull(hook(grad))));
  }

  /** With its dimensions in reverse order. */
  get T(): Tensor {
    return this.permute([...this.shape.keys()].reverse());
  }

  /** With its last two dimensions swapped. */
  get mT(): Tensor {
    return this.transpose(-2, -1);
  }

  /** As `to('float32')`. */
  float(): Tensor {
    return this.to('float32');
  }

  /** As `to('float16')`. */
  half(): Tensor {
    return this.to('float16');
  }

  /** As `to('bfloat16')`. */
  bfloat16(): Tensor {
    return this.to('bfloat16');
  }

  /** As `to('int32')`. */
  int(): Tensor {
    return this.to('int32');
  }

  /** As `to('int32')`, which replaces PyTorch's int64. */
  long(): Tensor {
    return this.to('int32');
  }

  /** As `to('uint8')`. */
  byte(): Tensor {
    return this.to('uint8');
  }

  /** As `to('bool')`. */
  bool(): Tensor {
    return this.to('bool');
  }

  /** This tensor where `condition` holds, and `other` elsewhere. */
  where(condition: Tensor, other: Tensor | number | boolean): Tensor {
    return native.where(this, condition, other);
  }

  /** The values as PyTorch prints them. Of more than 1,000, only those at the edges are read. */
  format(precision?: number | { precision?: number }): Promise<string> {
    return native.format(this, precision);
  }

  /** A copy of the values, in row-major order. A bool is 0 or 1, and 16-bit floats come as a Float32Array. */
  async data(): Promise<Float32Array | Int32Array | Uint8Array> {
    const type = INTEGER_ARRAYS[this.dtype] ?? Float32Array;
    const { buffer } = await native.read(this);
    await yieldToHost();
    return new type(buffer);
  }

  /** The value of a tensor with one element. A bool tensor gives a boolean. */
  async item<T extends number | boolean = number>(): Promise<T> {
    if (this.numel() !== 1) fail(`item: the tensor must have one element, but its shape is [${this.shape.join(', ')}]`);
    return (await readNested(this, [])) as T;
  }

  /** The values as nested arrays. A bool tensor gives booleans. */
  async tolist<T extends number | boolean = number>(): Promise<Nested<T>> {
    return (await readNested(this, this.shape)) as Nested<T>;
  }

  override toString(): string {
    return this.pointer === 0 ? 'Tensor(disposed)' : `Tensor([${this.shape.join(', ')}], ${this.dtype})`;
  }

  /** @internal What Node's console shows. */
  [Symbol.for('nodejs.util.inspect.custom')](): string {
    return this.toString();
  }

  [Symbol.toPrimitive](hint: string): string {
    return hint === 'string' ? this.toString() : fail('a tensor is not a number: read its value with `await t.item()`');
  }
}

async function readNested(source: Tensor, shape: readonly number[]): Promise<unknown> {
  const convert = source.dtype === 'bool' ? Boolean : Number;
  const values = await source.data();
  let next = 0;
  const nest = (depth: number): unknown =>
    depth === shape.length ? convert(values[next++]) : Array.from({ length: shape[depth] ?? 0 }, () => nest(depth + 1));
  return nest(0);
}

wrap.tensor = (pointer) => new Tensor(pointer);
