// User code that the backward pass calls: a custom function's backward, and a checkpoint's recomputation.
import { bind } from './call.js';
import { fail } from './error.js';
import { rememberModes } from './module.js';
import { refuseAsync, scope } from './scope.js';
import { Tensor } from './tensor.js';

const native = { apply: bind<Tensor[]>('host.apply'), checkpoint: bind<Tensor[]>('checkpoint') };

type Tensors = Tensor | readonly Tensor[];

/** Replaces each argument that is not a tensor with null. */
const tensorsOf = (values: readonly unknown[]): (Tensor | null)[] =>
  values.map((value) => (value instanceof Tensor ? value : null));

/** Checks what a user's function returned, and converts it to a list. */
function checked(name: string, result: unknown): (Tensor | null)[] {
  const list = [result].flat().map((item) => item ?? null);
  const isTensors = list.every((item) => item === null || item instanceof Tensor);
  return isTensors ? list : fail(`${name} must return a tensor, or a flat array of them`);
}

/** Passes data from a function's forward to its backward. Store anything but tensors in fields of your own. */
export interface FunctionContext {
  /** Keeps tensors for the backward, as `savedTensors`. */
  saveForBackward(...tensors: (Tensor | null)[]): void;
  /** Marks outputs that get no gradient. */
  markNonDifferentiable(...outputs: Tensor[]): void;
  /** For the backward: what was saved, with the values that it had when the forward ended. */
  savedTensors: Tensor[];
  /** For each argument, whether a gradient is wanted. */
  needsInputGrad: boolean[];
  [field: string]: unknown;
}

interface Definition<Arguments extends unknown[], Result extends Tensors> {
  name: string;
  forward(context: FunctionContext, ...values: Arguments): Result;
  backward?(context: FunctionContext, ...grads: Tensor[]): Tensor | readonly (Tensor | null)[] | null;
}

/**
 * The base of functions with a custom backward. A subclass has a static `forward(context, ...arguments)`, in
 * which nothing is recorded, and a static `backward(context, ...grads)`, which returns a gradient or null for each
 * argument. Both run as if in a `scope`.
 */
// biome-ignore lint/complexity/noStaticOnlyClass: it is there to be extended, as in PyTorch.
abstract class CustomFunction {
  /** Calls the function. */
  static apply<Arguments extends unknown[], Result extends Tensors>(
    this: Definition<Arguments, Result>,
    ...values: Arguments
  ): Result {
    // biome-ignore lint/complexity/noThisInStatic: it is the subclass.
    return applyFunction(this, values);
  }
}

export { CustomFunction as Function };

function applyFunction<Arguments extends unknown[], Result extends Tensors>(
  definition: Definition<Arguments, Result>,
  values: Arguments,
): Result {
  refuseAsync(`${definition.name}.forward`, definition.forward);
  const context = { savedTensors: [] } as unknown as FunctionContext;
  let isList = false;
  const forward = (needs: number[]) => {
    let [saved, constant]: (Tensor | null)[][] = [[], []];
    context.needsInputGrad = needs.map(Boolean);
    context.saveForBackward = (...tensors) => {
      saved = tensors;
    };
    context.markNonDifferentiable = (...outputs) => {
      constant = outputs;
    };
    const result = definition.forward(context, ...values);
    isList = Array.isArray(result);
    return [checked(`${definition.name}.forward`, result), saved, constant];
  };
  const count = values.length;
  const backward = (saved: Tensor[], grads: Tensor[]) => {
    const result = definition.backward?.(Object.assign(context, { savedTensors: saved }), ...grads);
    const list = checked(`${definition.name}.backward`, result);
    // As in PyTorch, further nulls may follow, for arguments that were left out.
    return list.filter((grad, i) => i < count || grad !== null);
  };
  const outputs = native.apply(definition.name, tensorsOf(values), forward, definition.backward && backward);
  return (isList ? outputs : outputs[0]) as unknown as Result;
}

/**
 * Returns `body(...values)` without saving its activations. `backward` calls `body` again, with the same random numbers,
 * values and modes. Each tensor that `body` uses must be one of `values`, or stay alive until then, as a module's do.
 */
export function checkpoint<Arguments extends unknown[], Result extends Tensors>(
  body: (...values: Arguments) => Result,
  ...values: Arguments
): Result {
  refuseAsync('checkpoint', body);
  const others = values.map((value) => (value instanceof Tensor ? undefined : value));
  let isList = false;
  const withModes = rememberModes();
  const run = (tensors: (Tensor | null)[]) => {
    const given = others.map((other, i) => tensors[i] ?? other) as Arguments;
    const result = withModes(() => scope(() => body(...given)));
    isList = Array.isArray(result);
    return checked('checkpoint: the function', result);
  };
  const outputs = native.checkpoint(run, tensorsOf(values));
  return (isList ? outputs : outputs[0]) as unknown as Result;
}
