// The loaded C++ core, which is a wasm instance (wasm.ts) or the Node addon (node_addon.ts).
import { fail } from './error.js';
import type { PART_URLS } from './generated/parts.js';
import type { Platform } from './platform.js';

/** The functions of c_api.h and hosts/exports.h. In wasm, addresses above 2 GiB come back negative. */
export interface Exports {
  _malloc(size: number): number;
  _free(pointer: number): void;
  _eg_find(name: number): number;
  _eg_call(id: number, values: number, count: number, result: number): number;
  _eg_release(object: number): void;
  _eg_use_camel_case(): void;
  _eg_js_then(future: number, id: number): void;
  _eg_js_make_callback(id: number): number;
  _eg_js_running_workers(): number;
  /** From hosts/webgpu.js: the numbers that stand for a GPUDevice and a GPUBuffer in C++. */
  webgpuHandles: { handleOf(object: object): number; objectOf(handle: number): unknown };
}

/** What hosts/exports.cpp calls. */
export interface Hooks {
  complete(id: number, status: number, value: number): void;
  invoke(id: number, values: number, count: number, result: number): number;
  forget(id: number): void;
}

/** What the files of hosts/ know as `Module`. */
export function hostSettings({ webgpu, decodePicture, decodeSound }: Platform, hooks: Hooks): object {
  return { hooks, webgpu, decodePicture, decodeSound };
}

/** Some of C++'s memory, or a copy of it. */
export interface Range {
  /** The address of the view's first byte. */
  readonly origin: number;
  /** A view that reaches at least to the address `end`. It is valid until C++ next runs. */
  view(end: number): DataView;
  /** Writes a copy back. */
  flush?(): void;
}

/** The size of the memory in which calls pass their arguments. */
export const SCRATCH_SIZE = 64 * 1024;

/** C++'s memory. */
export interface Memory {
  /** The address of SCRATCH_SIZE bytes, whose ranges are never copies. */
  scratch: number;
  /** An address from its two 32-bit words. In wasm the high one means nothing. */
  address(low: number, high: number): number;
  /** Returns 0 if there is no memory. */
  allocate(size: number): number;
  range(start: number, size: number): Range;
  /** Returns a copy. */
  read(start: number, size: number): Uint8Array<ArrayBuffer>;
  write(start: number, bytes: Uint8Array): void;
}

/**
 * The lazy parts: "gpu" has the GPU backends, "io" the file formats and all above them, "onnx" the importer, and
 * each other an architecture.
 */
export type Part = keyof (typeof PART_URLS)['simd-single'];

export interface Runtime {
  exports: Exports;
  memory: Memory;
  platform: Platform;
  /** Why the build has no threads, when it has none. */
  whyNoThreads?: string;
  /** Why wasm serves on a platform that has the addon. */
  whyNoAddon?: string;
  /** Loads a lazy part, or returns undefined if it is loaded. Until then, its functions must not be called. */
  load(part: Part): Promise<void> | undefined;
}

let loaded: Runtime | undefined;

export function useRuntime(chosen: Runtime): Runtime {
  chosen.exports._eg_use_camel_case();
  loaded = chosen;
  return chosen;
}

export const runtime = (): Runtime => loaded ?? fail('everygrad is not ready: call `await init()` first');
