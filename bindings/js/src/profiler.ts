// The C++ profiler.
import { bind } from './call.js';
import type { Device } from './device.js';
import { type Handle, Resource } from './handle.js';

/** One run of one kernel. */
export interface KernelEvent {
  /** The ops that were fused into it, by their C++ names, such as "conv2d + relu". A gradient is "conv2d.backward". */
  name: string;
  /** Its form and sizes, such as "gemm 128x256x784". This is for people to read, and may change. */
  kernel: string;
  /** Since the profiler started. A GPU gives only durations, so its kernels are laid end to end from their submit. */
  startMs: number;
  /** Null where the device has no timestamps. */
  ms: number | null;
  /** The operation count by its definition. A kernel that skips some, as Winograd's does, can seem to beat the peak. */
  flops: number;
  /** What it reads and writes, with each element counted once. */
  bytes: number;
}

const native = {
  create: bind<Handle>('Profiler'),
  stop: bind<Promise<void>>('Profiler.stop'),
  kernels: bind<KernelEvent[]>('Profiler.kernels'),
  table: bind<string>('Profiler.table'),
  chromeTrace: bind<string>('Profiler.chrome_trace'),
};

/** Records the kernels that one device runs from now until `stop`. A device has one profiler at a time. */
export class Profiler extends Resource {
  /** Profiles `device`, or the default device. Work that was recorded earlier is started first, and left out. */
  constructor(device?: Device | { device?: Device }) {
    super(native.create(device));
  }

  /** Computes every live tensor on the device, and ends the recording. Resolves once the times are known. */
  stop(): Promise<void> {
    return native.stop(this);
  }

  /** In the order in which they ran. This and the two below need `stop` to have finished. */
  kernels(): KernelEvent[] {
    return native.kernels(this);
  }

  /** A line for each name and kernel, the slowest first: time, share, calls, FLOP/s and bytes. By default, 30 lines. */
  table(rowLimit?: number | { rowLimit?: number }): string {
    return native.table(this, rowLimit);
  }

  /** JSON for chrome://tracing and Perfetto, with the kernels on one track and the host's planning on another. */
  chromeTrace(): string {
    return native.chromeTrace(this);
  }
}
