// Opening devices, waiting for them, and counting their memory.
import { bind, hooks } from './call.js';
import { fail, refuseUnknown } from './error.js';
import { countTensors, HANDLE, type Handle } from './handle.js';
import type { Platform } from './platform.js';
import { loadRuntime, pace, type Runtime } from './runtime.js';

/** The kinds of device. */
export type DeviceKind = 'cpu';

/** What `init` takes. */
export interface InitOptions {
  /** A named kind opens or throws. With none, the fastest that works is chosen. */
  device?: DeviceKind;
  /** CPU threads, the calling one included; 0 or none is one for each core. */
  threads?: number;
  /** The most bytes that tensors may take; 0 or none is whatever the device has. */
  memoryBudget?: number;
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
  open: bind<Handle>('host.open_device'),
  id: bind<number>('host.device_id'),
  kind: bind<DeviceKind>('Device.kind'),
  name: bind<string>('Device.name'),
  reason: bind<string>('Device.reason'),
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
  /** Why nothing faster was chosen; empty when it is all that was asked for. */
  readonly reason: string;

  /** @internal */
  constructor(handle: Handle, limitation?: string) {
    this[HANDLE] = handle;
    this.kind = native.kind(handle);
    this.name = native.name(handle);
    this.reason = [native.reason(handle), limitation].filter(Boolean).join('; ');
  }

  /** Computes every live tensor on the device, and resolves once it is idle. */
  async synchronize(): Promise<void> {
    await native.synchronize(this);
    await pace();
  }

  memory(): MemoryStats {
    return native.memory(this);
  }

  /** Returns the cached bytes to the system. */
  emptyCache(): void {
    native.emptyCache(this);
  }
}

let loading: Promise<Runtime> | undefined;
const devicesById = new Map<number, Device>();
/** The end of the queue in which devices open, so that each counts only its own workers. */
let opening: Promise<unknown> = Promise.resolve();

/** The one Device that stands for the device of `handle`, which it takes. */
export function deviceOf(handle: Handle, limitation?: string): Device {
  const id = native.id(handle);
  const device = devicesById.get(id) ?? new Device(handle, limitation);
  if (device[HANDLE] !== handle) handle.dispose();
  devicesById.set(id, device);
  return device;
}

async function open(loaded: Runtime, kind: DeviceKind | undefined, asked: number, budget: number): Promise<Device> {
  const { exports, platform, whyNoThreads } = loaded;
  const wanted = asked || platform.cores();
  const threads = whyNoThreads ? 1 : wanted;
  const expected = exports._eg_js_running_workers() + threads - 1;
  const handle = native.open(kind ?? null, threads, budget);
  const missing = () => (devicesById.has(native.id(handle)) ? 0 : expected - exports._eg_js_running_workers());
  for (const deadline = performance.now() + WORKER_WAIT_MS; missing() > 0 && performance.now() < deadline; ) {
    await new Promise((resolve) => setTimeout(resolve, 2));
  }
  if (missing() > 0) return deviceOf(handle, `${missing()} of its threads had not started after ${WORKER_WAIT_MS} ms`);
  return deviceOf(handle, threads < wanted ? `it has one thread, because ${whyNoThreads}` : undefined);
}

/** `init`, for one platform. */
export async function initOn(platform: Platform, options: InitOptions): Promise<Device> {
  if (typeof options !== 'object') fail("init: it takes an options object, such as { device: 'cpu' }");
  const { device: kind, threads = 0, memoryBudget = 0, ...unknown } = options;
  refuseUnknown('init', unknown);
  for (const [name, value] of Object.entries({ threads, memoryBudget })) {
    if (!Number.isSafeInteger(value) || value < 0) fail(`init: ${name} must be an integer from 0 up, not ${value}`);
  }

  loading ??= loadRuntime(platform, hooks).catch((error) => {
    loading = undefined;
    throw error;
  });
  const loaded = await loading;
  const opened = opening.then(() => open(loaded, kind, threads, memoryBudget));
  opening = opened.catch(() => {});
  const device = await opened;
  native.setDefault(device);
  return device;
}

/** Computes every live tensor, and resolves once every device is idle. */
export async function synchronize(): Promise<void> {
  await native.synchronizeAll();
  await pace();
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
