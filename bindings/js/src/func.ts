// PyTorch's `torch.func`: functions that transform functions. C++ does the work once the result is called.
import { bind } from './call.js';
import { fail } from './error.js';
import { refuseAsync, scope } from './scope.js';
import { Tensor } from './tensor.js';

const native = {
  grad: bind<Tensor[]>('func.grad'),
  jacobian: bind<Tensor[]>('func.jacobian'),
  vmap: bind<Tensor[]>('func.vmap'),
  perSampleGrads: bind<Tensor[]>('func.per_sample_grads'),
};

type Body<Values extends unknown[], Result = Tensor> = (...values: Values) => Result;
type Argnums = number | readonly number[];
type Derivatives<Chosen extends Argnums> = Chosen extends number ? Tensor : Tensor[];

/** Returns the first two arguments of a C++ transform. It sees only the tensors among `values`, and the others pass by. */
function operands<Values extends unknown[]>(caller: string, body: Body<Values, unknown>, values: Values) {
  refuseAsync(caller, body);
  const run = (tensors: (Tensor | null)[]) =>
    scope(() => body(...(values.map((value, i) => tensors[i] ?? value) as Values)));
  return [run, values.map((value) => (value instanceof Tensor ? value : null))];
}

function differentiating(name: 'grad' | 'jacobian') {
  return <Values extends unknown[], const Chosen extends Argnums = 0>(
    body: Body<Values>,
    argnums = 0 as Chosen,
  ): Body<Values, Derivatives<Chosen>> =>
    (...values) => {
      const results = native[name](...operands(name, body, values), argnums);
      return (typeof argnums === 'number' ? results[0] : results) as Derivatives<Chosen>;
    };
}

/** Returns the function that gives the gradient of a scalar `body`, with respect to the arguments `argnums`. */
export const grad = differentiating('grad');

/** Returns the function that gives the Jacobian of `body`. It takes a backward pass for each element of the result. */
export const jacobian = differentiating('jacobian');

export { jacobian as jacrev };

/** Returns the function that gives the second derivatives of a scalar `body`, with respect to one argument. */
export const hessian = <Values extends unknown[]>(body: Body<Values>, argnum = 0): Body<Values> =>
  jacobian(grad(body, argnum), argnum);

/**
 * Returns the function that calls `body` on each slice of its tensors along `inDims`, and stacks the results. A tensor
 * whose entry is null is passed whole.
 */
export function vmap<Values extends unknown[], Result extends Tensor | readonly Tensor[]>(
  body: Body<Values, Result>,
  inDims: number | readonly (number | null)[] = 0,
): Body<Values, Result> {
  return (...values) => {
    refuseAsync('vmap', body);
    let isList = false;
    const noting = (...slices: Values) => {
      const result = body(...slices);
      isList = Array.isArray(result);
      return result;
    };
    const results = native.vmap(
      ...operands('vmap', noting, values),
      typeof inDims === 'number' ? values.map(() => inDims) : inDims,
    );
    return (isList ? results : results[0]) as unknown as Result;
  };
}

/** Returns, for each of `parameters`, the gradients [N, ...] of the N samples in `batch`. `loss` gets each as a batch of one. */
export function perSampleGrads<const Batch extends Tensor[]>(
  loss: Body<Batch>,
  batch: Batch,
  parameters: readonly Tensor[],
): Tensor[] {
  if (!Array.isArray(batch)) fail('perSampleGrads: the batch must be an array of tensors');
  return native.perSampleGrads(...operands('perSampleGrads', loss, batch), parameters);
}
