// The package's entry in a browser. Importing it has no side effects: `init` loads the core.
import { bind } from './call.js';
import { type Device, type InitOptions, initOn } from './device.js';
import { browser } from './platform.js';
import { loadWasm } from './wasm.js';

export { checkpoint } from './autograd.js';
export type { CustomKernel, KernelContext, KernelLaunch, KernelOutput } from './custom_kernel.js';
export { runKernel } from './custom_kernel.js';
export type { Device, DeviceKind, GpuFeature, GraphicsApi, InitOptions, MemoryStats, WebGpuDevice } from './device.js';
export { memory, setDebugMode, synchronize } from './device.js';
export * as distributed from './distributed/index.js';
export { type ErrorKind, EverygradError } from './error.js';
export { type TensorData, type TensorOptions, tensor } from './from_data.js';
export * as func from './func.js';
export * from './generated/eg.js';
export { VERSION as version } from './generated/version.js';
export { keep } from './handle.js';
export type { RemovableHandle } from './hooks.js';
export { fromBuffer, type SharedBuffer, shareBuffer, type WebGpuBuffer, webgpuDevice } from './interop.js';
export type { StateDict } from './module.js';
export { type KernelEvent, Profiler } from './profiler.js';
export {
  type AutocastDType,
  autocast,
  enableGrad,
  getAutocastDtype,
  isGradEnabled,
  noGrad,
  scope,
  setGradEnabled,
} from './scope.js';
export { type DType, type Index, type Nested, Tensor } from './tensor.js';

/** Opens a device, and makes it the default for new tensors. Equal options give the same device. */
export const init = (options: InitOptions = {}): Promise<Device> => initOn(browser, loadWasm, options);

/** Restarts the default generator. One seed gives the same shuffles, masks and weights on every backend. */
export const manualSeed: (seed: number | bigint) => void = bind('manual_seed');
