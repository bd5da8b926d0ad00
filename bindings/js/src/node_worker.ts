// A thread of the pool in Node. It dresses its own global scope as a browser worker's, and then runs the glue.
import { parentPort, workerData } from 'node:worker_threads';

const scope = Object.assign(globalThis, {
  self: globalThis,
  name: 'em-pthread',
  WorkerGlobalScope: Object,
  postMessage: (data: unknown) => parentPort?.postMessage(data),
}) as unknown as { onmessage(event: { data: unknown }): void };

await import(`./wasm/${workerData.build}.js`);
parentPort?.on('message', (data) => scope.onmessage({ data }));
