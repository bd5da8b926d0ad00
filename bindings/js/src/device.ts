// Opening devices, waiting for them, and counting their memory.
import { bind, hooks } from './call.js';
import { EverygradError, fail, refuseUnknown } from './error.js';
import { countTensors, HANDLE, type Handle } from './handle.js';
import type { Platform } from './platform.js';
import { type Hooks, type Runtime, runtime, useRuntime } from './runtime.js';
import { yieldToHost } from './yield.js';

/** The kinds of device. */
export type DeviceKind = 'cpu' | 'webgpu' | 'webgl';

/** What WebGPU runs on, in Node. A browser makes this choice itself. */
export type GraphicsApi = 'vulkan' | 'metal' | 'd3d12' | 'opengl';

/** An optional feature of WebGPU. With 'subgroup-matrix', float16 products run on tensor cores. */
export type GpuFeature = 'shader-f16' | 'subgroups' | 'subgroup-matrix';

/** A GPUDevice: the program's own type for it if one is declared, as by @webgpu/types. */
export type WebGpuDevice = typeof globalThis extends { GPUDevice: { prototype: infer Declared } }
  ? Declared
  : { readonly queue: object; destroy(): void };

/** What `init` takes. */
export interface InitOptions {
  /**
   * A named kind opens or throws. By default: WebGPU on a real GPU, else WebGL2 on one, else the CPU. The application's
   * own GPUDevice is used as it is, and never destroyed.
   */
  device?: DeviceKind | WebGpuDevice;
  /** By default, any. */
  api?: GraphicsApi;
  /** Part of the name of the GPU to use, in any case. By default, the one that best suits `powerPreference`. */
  adapter?: string;
  powerPreference?: 'high-performance' | 'low-power';
  /** CPU threads, the calling one included; 0 or none is one for each core. */
  threads?: number;
  /** The most bytes that tensors may take; 0 or none is whatever the device has. */
  memoryBudget?: number;
  /** Uses WebGPU's default limits in place of this GPU's, to show what will run on every GPU. */
  defaultLimits?: boolean;
  /** Whether WebGPU times variants of its matrix kernels during training, and keeps the fastest. By default it does. */
  autotune?: boolean;
  /** Where to remember that tuning: the name of an IndexedDB database, or in Node a folder. By default it is not saved. */
  cache?: string;
  /** Optional GPU features not to use. */
  disabledFeatures?: readonly GpuFeature[];
}

/** A device's memory, and counters that show whether a training loop has reached its steady state. */
export interface MemoryStats {
  /** Held by computed tensors. */
  bytes: number;
  /** The most that tensors and running work have held at once. */
  peakBytes: number;
  /** Free, and kept for reuse. */
  cachedBytes: number;
  /** Buffers obtained from the system so far. */
  allocations: number;
  /** Graphs that had to be planned. */
  plansBuilt: number;
  /** Graphs found in the plan cache. */
  plansReused: number;
}

const WORKER_WAIT_MS = 3000;

const native = {
  open: bind<Promise<Handle>>('host.open_device'),
  id: bind<number>('host.device_id'),
  kind: bind<DeviceKind>('Device.kind'),
  name: bind<string>('Device.name'),
  features: bind<GpuFeature[]>('Device.features'),
  reason: bind<string>('Device.reason'),
  isLost: bind<boolean>('Device.is_lost'),
  memory: bind<MemoryStats>('Device.memory'),
  emptyCache: bind('Device.empty_cache'),
  synchronize: bind<Promise<void>>('Device.synchronize'),
  synchronizeAll: bind<Promise<void>>('synchronize'),
  setDefault: bind('set_default_device'),
  setDebugMode: bind('set_debug_mode'),
};

/** Where tensors live and work runs. `init` opens one, and it stays open. */
export class Device {
  /** @internal */ readonly [HANDLE]: Handle;
  readonly kind: DeviceKind;
  /** What it is, such as "CPU (relaxed SIMD, 8 threads)". */
  readonly name: string;
  /** The optional features that its kernels use. */
  readonly features: readonly GpuFeature[];
  /** Why nothing faster was chosen; empty when it is all that was asked for. */
  readonly reason: string;

  /** @internal */
  constructor(handle: Handle, limitation?: string) {
    this[HANDLE] = handle;
    this.kind = native.kind(handle);
    this.name = native.name(handle);
    this.features = native.features(handle);
    this.reason = [native.reason(handle), runtime().whyNoAddon, limitation].filter(Boolean).join('; ');
  }

  /** Whether the GPU is known to have gone away. Reads from it fail, and `init` then opens a new device. */
  get isLost(): boolean {
    return native.isLost(this);
  }

  /** Computes every live tensor on the device, and resolves once it is idle. */
  async synchronize(): Promise<void> {
    await native.synchronize(this);
    await yieldToHost();
  }

  memory(): MemoryStats {
    return native.memory(this);
  }

  /** Returns the cached bytes to the system. */
  emptyCache(): void {
    native.emptyCache(this);
  }
}

const isGpuDevice = (value: unknown): value is WebGpuDevice =>
  typeof value === 'object' && value !== null && 'createComputePipelineAsync' in value;

let loading: Promise<Runtime> | undefined;
const devicesById = new Map<number, Device>();
/** The latest request to open a device. Devices open one at a time, so that each counts only its own workers. */
let opening: Promise<unknown> = Promise.resolve();

/** Returns the unique Device for a C++ device, and takes ownership of `handle`. */
export function deviceOf(handle: Handle, limitation?: string): Device {
  const id = native.id(handle);
  const device = devicesById.get(id) ?? new Device(handle, limitation);
  if (device[HANDLE] !== handle) handle.dispose();
  devicesById.set(id, device);
  return device;
}

/** Opens the device in C++. Errors are renamed to begin with "init". */
async function openNative(options: InitOptions, loaded: Runtime): Promise<Handle> {
  const { device, ...rest } = options;
  const choice = isGpuDevice(device) ? { adopted: loaded.exports.webgpuHandles.handleOf(device) } : { device };
  try {
    return await native.open({ ...choice, ...rest });
  } catch (error) {
    if (!(error instanceof EverygradError)) throw error;
    throw new EverygradError(error.kind, error.message.replace(/^[\w.]+: /, 'init: '));
  }
}

async function open(options: InitOptions, loaded: Runtime): Promise<Device> {
  const { exports, platform, whyNoThreads } = loaded;
  if (options.device !== 'cpu') await loaded.load('gpu');
  const wanted = options.threads || platform.cores();
  const threads = whyNoThreads ? 1 : wanted;
  const expected = exports._eg_js_running_workers() + threads - 1;
  const handle = await openNative({ ...options, threads }, loaded);
  if (native.kind(handle) !== 'cpu' || devicesById.has(native.id(handle))) return deviceOf(handle);

  const missing = () => expected - exports._eg_js_running_workers();
  for (const deadline = performance.now() + WORKER_WAIT_MS; missing() > 0 && performance.now() < deadline; ) {
    // A hidden tab would hold a timer back for up to a minute.
    await platform.nextTask();
  }
  if (missing() > 0) return deviceOf(handle, `${missing()} of its threads had not started after ${WORKER_WAIT_MS} ms`);
  return deviceOf(handle, threads < wanted ? `it has one thread, because ${whyNoThreads}` : undefined);
}

type Loader = (platform: Platform, hooks: Hooks) => Promise<Runtime>;

/** `init`, for one platform. */
export async function initOn(platform: Platform, load: Loader, options: InitOptions): Promise<Device> {
  if (typeof options !== 'object' || isGpuDevice(options)) {
    fail("init: it takes an options object, such as { device: 'cpu' }");
  }
  const { device: _, api, adapter, powerPreference, defaultLimits, autotune, cache, ...rest } = options;
  const { threads = 0, memoryBudget = 0, disabledFeatures, ...unknown } = rest;
  refuseUnknown('init', unknown);
  for (const [name, value] of Object.entries({ threads, memoryBudget })) {
    if (!Number.isSafeInteger(value) || value < 0) fail(`init: ${name} must be an integer from 0 up, not ${value}`);
  }
  const asked = { ...options };

  loading ??= load(platform, hooks).then(useRuntime, (error) => {
    loading = undefined;
    throw error;
  });
  const loaded = await loading;
  const opened = opening.then(() => open(asked, loaded));
  opening = opened.catch(() => {});
  const device = await opened;
  native.setDefault(device);
  return device;
}

/** Computes every live tensor, and resolves once every device is idle. */
export async function synchronize(): Promise<void> {
  await native.synchronizeAll();
  await yieldToHost();
}

/** The number of live tensor handles, and the sum of every device's `memory()`. */
export function memory(): MemoryStats & { tensors: number } {
  const total = { bytes: 0, peakBytes: 0, cachedBytes: 0, allocations: 0, plansBuilt: 0, plansReused: 0 };
  for (const device of devicesById.values()) {
    for (const [name, count] of Object.entries(device.memory())) total[name as keyof MemoryStats] += count;
  }
  return { tensors: countTensors(), ...total };
}

/** While on, each op runs at once and unfused, and the first one to produce a NaN throws an error that names it. */
export function setDebugMode(enabled: boolean): void {
  native.setDebugMode(enabled);
}
