// What differs between a browser and Node. This file implements it for browsers, and node.ts for Node.
import { decodeSound } from './web_audio.js';

/** Where hosts/webgpu.js finds WebGPU and its tuning cache. Browsers need none. Errors of the cache are ignored. */
export interface WebGpuPlatform {
  /** Returns a `navigator.gpu` for the named graphics API, or for any. Rejects with the reason if there is none. */
  find(api: string): Promise<unknown>;
  loadTuning(cache: string, adapter: string): Promise<string>;
  saveTuning(cache: string, adapter: string, text: string): Promise<void>;
}

/** What the runtime needs from its host. */
export interface Platform {
  cores(): number;
  readFile(url: URL): Promise<Uint8Array<ArrayBuffer>>;
  /** Why the script at `url` cannot run in a worker that shares memory, or nothing when it can. */
  whyNoThreads(url: URL): string | undefined;
  /** A `Worker` that runs the glue of a threaded build. */
  startWorker(build: string): unknown;
  /** Resolves in a later task. */
  nextTask(): Promise<void>;
  webgpu?: WebGpuPlatform;
  /** Returns a function that opens a WebSocket, and closes it before it sends if the certificate has another SHA-256. */
  pinnedSockets?(fingerprint: string, onMismatch: () => void): Promise<(address: URL) => WebSocket>;
  /** Replaces `createImageBitmap`. Returns upright RGBA pixels, and refuses more than `limit` of them. */
  decodePicture?(file: Uint8Array, limit: number): Promise<{ data: Uint8Array; width: number; height: number }>;
  /** Returns each channel's samples. A decoder that must resample gives the wanted `rate`. */
  decodeSound(file: Uint8Array, rate: number): Promise<{ channels: Float32Array[]; rate: number }>;
}

/** Creating a channel costs more than a small training step, so one is reused. It listens only while a task waits. */
let channel: MessageChannel | undefined;
const waiting: (() => void)[] = [];

export const browser: Platform = {
  cores: () => globalThis.navigator?.hardwareConcurrency ?? 1,
  decodeSound,

  async readFile(url) {
    const response = await fetch(url);
    if (!response.ok) throw new Error(`the server answered with status ${response.status}`);
    return new Uint8Array(await response.arrayBuffer());
  },

  whyNoThreads(url) {
    if (!globalThis.crossOriginIsolated) return 'the page is not cross-origin isolated (COOP and COEP headers)';
    // WebKitGTK isolates a page, and still has no SharedArrayBuffer.
    if (!globalThis.Worker || !globalThis.SharedArrayBuffer) return 'workers that share memory cannot be started here';
    // Next.js puts a relative address in place of a URL, which a request resolves.
    return new Request(url).url.startsWith(`${origin}/`) ? undefined : 'the package is served from another origin';
  },

  // Bundlers need each call written out. The glue recognises a thread by its name's prefix; webpack needs distinct names.
  startWorker: (build) =>
    build === 'simd-threads'
      ? new Worker(new URL('./wasm/simd-threads.js', import.meta.url), { type: 'module', name: 'em-pthread-s' })
      : new Worker(new URL('./wasm/relaxed-threads.js', import.meta.url), { type: 'module', name: 'em-pthread-r' }),

  // A hidden tab slows its timers to one a minute, but not its messages.
  nextTask: () =>
    new Promise((resolve) => {
      channel ??= new MessageChannel();
      const { port1, port2 } = channel;
      waiting.push(resolve);
      port1.onmessage = () => {
        waiting.shift()?.();
        if (waiting.length === 0) port1.onmessage = null;
      };
      port2.postMessage(null);
    }),
};
