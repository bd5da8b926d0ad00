// A thread of the pool in Node. It imitates a browser worker's global scope, and then runs Emscripten's glue script.
import { parentPort, workerData } from 'node:worker_threads';

const scope = Object.assign(globalThis, {
  self: globalThis,
  name: 'em-pthread',
  WorkerGlobalScope: Object,
  postMessage: (data: unknown) => parentPort?.postMessage(data),
}) as unknown as { onmessage(event: { data: unknown }): void };

await import(`./wasm/${workerData.build}.js`);
parentPort?.on('message', (data) => scope.onmessage({ data }));
