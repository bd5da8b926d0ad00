// Compares WebGL2's results with the CPU's, bit for bit.

/** @import { Api } from './fixtures.mjs' */
/** @typedef {ReturnType<Api['zeros']>} Tensor */
/** @typedef {Record<string, (draw: (...shape: number[]) => Tensor) => Tensor>} Cases */

/**
 * Runs each case on the CPU and then on WebGL2, and describes those that differ. A case makes its inputs with
 * `draw`, which gives integers from -4 to 3 in `dtype`.
 * @type {(eg: Api, dtype: 'float32' | 'float16' | 'bfloat16', cases: Cases) => Promise<string[]>}
 */
export async function differFromCpu(eg, dtype, cases) {
  const differences = [];
  for (const [name, compute] of Object.entries(cases)) {
    const resultOn = async (/** @type {'cpu' | 'webgl'} */ device) => {
      let state = 1;
      const next = () => {
        state = Math.imul(state, 1664525) + 1013904223;
        return state >> 29;
      };
      const draw = (/** @type {number[]} */ ...shape) =>
        eg.tensor(Float32Array.from({ length: shape.reduce((a, b) => a * b) }, next), { shape, dtype });
      await eg.init({ device, threads: 2, defaultLimits: true });
      return eg.scope(() => compute(draw).data());
    };
    const [expected, actual] = [await resultOn('cpu'), await resultOn('webgl')];
    const at = expected.findIndex((value, i) => value !== actual[i] && !Object.is(value, actual[i]));
    if (at >= 0) differences.push(`${name}: element ${at} is ${actual[at]}, not ${expected[at]}`);
  }
  return differences;
}

/** @type {(eg: Api) => Cases} */
export function productCases(eg) {
  /** @type {(side: 0 | 1, channels: number, options: { stride?: number, groups?: number }) => Cases[string]} */
  const convolutionGradient = (side, channels, options) => (x) => {
    const operands = /** @type {const} */ ([x(2, channels, 9, 9), x(24, channels / (options.groups ?? 1), 3, 3)]);
    operands[side].requiresGrad = true;
    const result = eg.F.conv2d(...operands, { padding: 1, ...options });
    result.backward(x(...result.shape));
    return /** @type {Tensor} */ (operands[side].grad);
  };
  return {
    'whole tiles, with an epilogue': (x) => eg.F.linear(x(32, 40), x(24, 40), x(24)).relu(),
    'no side a multiple of 4': (x) => x(37, 29).matmul(x(29, 35)),
    'transposed factors': (x) => x(44, 21).t().matmul(x(26, 44).t()),
    'a transposed result': (x) => x(21, 44).matmul(x(44, 28)).t().contiguous(),
    'slices at odd offsets': (x) =>
      x(24, 47)
        .narrow(1, 1, 44)
        .matmul(x(44, 31).narrow(1, 3, 28)),
    'a long sum in parts': (x) => x(5, 1004).matmul(x(1004, 6)),
    'batches with a broadcast factor': (x) => x(3, 2, 13, 20).matmul(x(3, 1, 20, 12)),
    'a convolution': (x) => eg.F.conv2d(x(2, 8, 9, 9), x(10, 8, 3, 3), { padding: 1 }),
    'a convolution of 3 channels': (x) => eg.F.conv2d(x(2, 3, 9, 9), x(8, 3, 3, 3), { padding: 1 }),
    "a strided convolution's gradient for its images": convolutionGradient(0, 16, { stride: 2 }),
    "a convolution's gradient for its filters": convolutionGradient(1, 8, {}),
    "a grouped convolution's gradient for its filters": convolutionGradient(1, 12, { groups: 2 }),
  };
}
