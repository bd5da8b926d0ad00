// Sharing a WebGPU device, and its buffers, with an application's renderer. Nothing is copied. A buffer holds a
// tensor's elements in row-major order, four bytes each: uint8 and bool take a whole u32.
import { bind } from './call.js';
import type { Device, WebGpuDevice } from './device.js';
import { fail, refuseUnknown } from './error.js';
import type { TensorOptions } from './from_data.js';
import { type Handle, Resource } from './handle.js';
import { runtime } from './runtime.js';
import type { Tensor } from './tensor.js';

/** A GPUBuffer: the program's own type for it if one is declared, as by @webgpu/types. */
export type WebGpuBuffer = typeof globalThis extends { GPUBuffer: { prototype: infer Declared } }
  ? Declared
  : { readonly size: number; readonly usage: number };

const native = {
  device: bind<number>('host.webgpu_device'),
  share: bind<Promise<{ buffer: number; bytes: number; hold: Handle }>>('host.share_buffer'),
  from: bind<Tensor>('host.from_buffer'),
};

const handles = () => runtime().exports.webgpuHandles;

/** The GPUDevice behind a WebGPU device. */
export function webgpuDevice(device: Device): WebGpuDevice {
  const handle = native.device(device);
  return handles().objectOf(handle) as WebGpuDevice;
}

/** A tensor's value in a buffer, which is neither reused nor updated until this is disposed or collected. */
export class SharedBuffer extends Resource {
  /** @internal */
  constructor(
    /** For storage, uniforms, vertices and copies. It must not be written or destroyed. */
    readonly buffer: WebGpuBuffer,
    /** How much of the buffer, from its start, the elements take. */
    readonly bytes: number,
    hold: Handle,
  ) {
    super(hold);
  }
}

/** Computes a tensor on a WebGPU device, and shares its buffer. It fails as a read would. */
export async function shareBuffer(tensor: Tensor): Promise<SharedBuffer> {
  const { buffer, bytes, hold } = await native.share(tensor);
  return new SharedBuffer(handles().objectOf(buffer) as WebGpuBuffer, bytes, hold);
}

/**
 * The start of an application's buffer as a tensor, by default float32. Its usage needs STORAGE and COPY_SRC.
 * everygrad never writes it. Ops run lazily, so the application may write it again only after a `synchronize`.
 */
export function fromBuffer(
  buffer: WebGpuBuffer,
  shape: readonly number[],
  options: Omit<TensorOptions, 'shape'> = {},
): Tensor {
  if (Object(buffer) !== buffer || !('mapAsync' in buffer)) fail('fromBuffer: it takes a GPUBuffer');
  const { dtype, device, requiresGrad, ...unknown } = options;
  refuseUnknown('fromBuffer', unknown);
  return native.from(handles().handleOf(buffer), shape, dtype, device, requiresGrad);
}
