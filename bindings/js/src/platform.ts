// What differs between a browser and Node. This is the browser's side; node.ts has the other.

/** Where wasm/webgpu.js finds WebGPU and its tuning cache. It has a browser's itself. A failed cache is ignored. */
export interface WebGpuPlatform {
  /** Gives a `navigator.gpu` on the graphics API named, or on any; or rejects with the reason why there is none. */
  find(api: string): Promise<unknown>;
  loadTuning(cache: string, adapter: string): Promise<string>;
  saveTuning(cache: string, adapter: string, text: string): Promise<void>;
}

/** What loading the core needs of its surroundings. */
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
  /** Replaces `createImageBitmap`. It gives RGBA, upright, and refuses more than `limit` pixels. */
  decodePicture?(file: Uint8Array, limit: number): Promise<{ data: Uint8Array; width: number; height: number }>;
}

/** Making a channel costs more than a small step, so one serves every turn. It listens only while someone waits. */
let channel: MessageChannel | undefined;
const waiting: (() => void)[] = [];

export const browser: Platform = {
  cores: () => globalThis.navigator?.hardwareConcurrency ?? 1,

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

  // Bundlers need each call written out. The glue knows a thread by its name's start; webpack wants the names to differ.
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
