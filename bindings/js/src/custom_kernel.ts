// A user-defined op: a WGSL shader for WebGPU, ordinary ops for other devices, and one backward for all devices.
import { bind } from './call.js';
import { fail, refuseUnknown } from './error.js';
import type { DType, Tensor } from './tensor.js';

/** An output that a kernel writes. */
export interface KernelOutput {
  shape: readonly number[];
  /** The default is float32. */
  dtype?: DType;
}

/** The arguments that may change between calls of a kernel. Changing `ints` or `floats` needs no new plan. */
export interface KernelLaunch {
  outputs: readonly KernelOutput[];
  /** How many workgroups run along x, and perhaps y and z: from 1 to 65,535 each. */
  workgroups: number | readonly number[];
  /** The shader's uniforms: these as i32, and then `floats` as f32. */
  ints?: readonly number[];
  floats?: readonly number[];
}

/** One call of a kernel, as its fallback and its backward see it. They run as if in a `scope`. */
export interface KernelContext<Inputs = Tensor[], Outputs = Tensor[]> {
  inputs: Inputs;
  ints: number[];
  floats: number[];
  /** Only for the backward: the outputs and their gradients. An unused output has a gradient of zeros. */
  outputs: Outputs;
  grads: Outputs;
}

/** What `runKernel` runs. The type arguments may be tuples, which then say how many tensors there are. */
export interface CustomKernel<Inputs extends Tensor[] = Tensor[], Outputs extends Tensor[] = Tensor[]> {
  /** The kernel's name in error messages. */
  name: string;
  /**
   * Its entry point is `main`. In group 0, binding 0 is the uniforms; then come the inputs, as `read` storage, and the
   * outputs, as `read_write`. Each is row-major, and may be longer than its tensor. It must write every output whole.
   */
  wgsl: string;
  /** The same outputs from ordinary ops: for other devices, and for empty tensors, which WebGPU cannot bind. */
  fallback(context: KernelContext<Inputs, []>): Outputs;
  /** A gradient for each input, or null for one that has none. It may run further kernels. */
  backward?(context: KernelContext<Inputs, Outputs>): (Tensor | null)[];
}

const run = bind<Tensor[]>('host.run_kernel');

/** Runs `kernel` on the device of its inputs, as lazily as any op. A shader that does not compile fails the next read. */
export function runKernel<Inputs extends Tensor[], Outputs extends Tensor[]>(
  kernel: CustomKernel<Inputs, Outputs>,
  inputs: Readonly<Inputs>,
  launch: KernelLaunch,
): Outputs {
  if (!kernel || !Array.isArray(launch?.outputs)) {
    fail('runKernel: it takes a kernel, its inputs, and { outputs, workgroups }');
  }
  const { outputs, workgroups, ints, floats, ...unknown } = launch;
  refuseUnknown('runKernel', unknown);
  for (const { shape: _, dtype: __, ...rest } of outputs) refuseUnknown('runKernel', rest);
  const adapt = (method: ((context: never) => unknown) | undefined) =>
    method &&
    ((inputs: Tensor[], ints: number[], floats: number[], outputs: Tensor[], grads: Tensor[]) =>
      method.call(kernel, { inputs, ints, floats, outputs, grads } as never));
  const shapes = outputs.map(({ shape }) => shape);
  const dtypes = outputs.map(({ dtype }) => dtype ?? 'float32');
  const [fallback, backward] = [adapt(kernel.fallback), adapt(kernel.backward)];
  return run(kernel.name, kernel.wgsl, inputs, shapes, dtypes, workgroups, ints, floats, fallback, backward) as Outputs;
}
