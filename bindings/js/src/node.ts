// The package's Node entry point. It differs from the browser's in how it loads the core, starts threads and finds WebGPU.
import { readFile } from 'node:fs/promises';
import { availableParallelism } from 'node:os';
import { setImmediate } from 'node:timers/promises';
import { Worker } from 'node:worker_threads';
import { type Device, type InitOptions, initOn } from './device.js';
import { useFiles, useHubPlatform } from './files.js';
import { loadFastest } from './node_addon.js';
import { decodePicture, decodeSound, files } from './node_files.js';
import { importOptional } from './node_host.js';
import { nodeHub } from './node_hub.js';
import { webgpu } from './node_webgpu.js';
import type { Platform } from './platform.js';

export * from './index.js';

const node: Platform = {
  cores: availableParallelism,
  readFile: async (url) => new Uint8Array(await readFile(url)),
  whyNoThreads: () => undefined,
  nextTask: () => setImmediate(),
  webgpu,
  decodePicture,
  decodeSound,
  pinnedSockets: async (...options) => {
    const { href } = new URL('./node_socket.js', import.meta.url);
    return (await importOptional<typeof import('./node_socket.js')>(href)).pinnedSockets(...options);
  },

  // Emscripten's glue expects a browser's Worker. The parent's flags, such as --input-type, would break the worker
  // script. Next.js adds fields to `workerData`, so it must be an object.
  startWorker(build) {
    const worker = new Worker(new URL('./node_worker.js', import.meta.url), { workerData: { build }, execArgv: [] });
    const facade = {
      onmessage: (_event: { data: unknown }) => {},
      postMessage: (data: unknown) => worker.postMessage(data),
      terminate: () => worker.terminate(),
    };
    // If a thread fails to start, the others do its work, and `init` reports that.
    worker.on('error', (error) => console.warn(`everygrad: a thread has failed: ${error.message}`));
    worker.on('message', (data) => facade.onmessage({ data })).unref();
    return facade;
  },
};

useFiles(files);
useHubPlatform(nodeHub);

/** Opens a device, and makes it the default for new tensors. Equal options return the same device. */
export const init = (options: InitOptions = {}): Promise<Device> => initOn(node, loadFastest, options);
