// Export to ONNX, of a module or of any function of tensors.
import { bind } from './call.js';
import { Module } from './module.js';
import { callLater } from './objects.js';
import { refuseAsync } from './scope.js';
import type { Nested, Tensor } from './tensor.js';

/** What `exportOnnx` takes. */
export interface OnnxOptions {
  /** With none: "input", or "input_0" and so on. */
  inputNames?: readonly string[];
  /** With none: "output", or "output_0" and so on. */
  outputNames?: readonly string[];
  /** For each input, the dimension that may have any size, or null. With none, the first of each. */
  batchDims?: readonly (number | null)[];
  metadata?: Record<string, string>;
}

type Forward = (...inputs: Tensor[]) => Nested<Tensor | null>;

const nativeExport = bind<Promise<Uint8Array<ArrayBuffer>>>('io.export_onnx');

/**
 * The bytes of an ONNX file that computes a module's `forward` in evaluation mode, or a function, for inputs like
 * `inputs` in all but the size of their batch. It calls that up to three times, and sees only the ops that it runs.
 */
export function exportOnnx(
  model: (Module & { forward(...inputs: never[]): unknown }) | Forward,
  inputs: Tensor | readonly Tensor[],
  options: OnnxOptions = {},
): Promise<Uint8Array<ArrayBuffer>> {
  const module = model instanceof Module ? model : undefined;
  const forward = (module?.forward ?? model) as Forward;
  const run = (tensors: Tensor[]) => [forward.apply(module, tensors) as unknown].flat(8).filter(Boolean);
  const call = (examples: unknown) => {
    refuseAsync('exportOnnx', forward);
    const modes = module?.modules().map((part) => [part, part.training] as const) ?? [];
    module?.eval();
    try {
      return nativeExport(run, examples, { ...options, stateDict: new Map(module?.$savedState()) });
    } finally {
      for (const [part, mode] of modes) part.train(mode);
    }
  };
  return callLater(call, [inputs]);
}
