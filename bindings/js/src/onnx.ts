// Export to ONNX, of a module or of any function of tensors.
import { bind } from './call.js';
import { Module } from './module.js';
import { callLater } from './objects.js';
import { refuseAsync, scope } from './scope.js';
import { type Nested, Tensor } from './tensor.js';

/** What `exportOnnx` takes. */
export interface OnnxOptions {
  /** By default: "input", or "input_0" and so on. */
  inputNames?: readonly string[];
  /** By default: "output", or "output_0" and so on. */
  outputNames?: readonly string[];
  /** For each input, the dimension that may have any size, or null. By default, the first of each. */
  batchDims?: readonly (number | null)[];
  /** For each input, a second dimension that may have any size, such as a text's length, or null. All have one size. */
  lengthDims?: readonly (number | null)[];
  metadata?: Record<string, string>;
}

type Forward = (...inputs: Tensor[]) => Nested<Tensor | null>;

const nativeExport = bind<Promise<Uint8Array<ArrayBuffer>>>('io.export_onnx');

/**
 * The bytes of an ONNX file that computes a module's `forward` in evaluation mode, or a function, for inputs like
 * `inputs` in all but the size of their batch. It calls that at several sizes, and sees only the ops that it runs.
 */
export function exportOnnx(
  model: (Module & { forward(...inputs: never[]): unknown }) | Forward,
  inputs: Tensor | readonly Tensor[],
  options: OnnxOptions = {},
): Promise<Uint8Array<ArrayBuffer>> {
  const module = model instanceof Module ? model : undefined;
  const forward = (module?.forward ?? model) as Forward;
  // A traced pass is never computed, provided that its tensors are freed before too many pending ops accumulate.
  let previous: unknown[] = [];
  const run = (tensors: Tensor[]) => {
    for (const tensor of previous) if (tensor instanceof Tensor && !tensor.kept) tensor.dispose();
    previous = [...tensors];
    const outputs = scope(() => {
      const results = [forward.apply(module, tensors) as unknown].flat(8).filter(Boolean);
      return results.map((result) => (result instanceof Tensor ? result.detach() : result));
    });
    previous.push(...outputs);
    return outputs;
  };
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
