// What a test's body can use inside its host.
export { replayModel, replayOps } from './fixtures.mjs';

/** What `body` throws or rejects with, as "kind: message". */
export async function failure(/** @type {() => unknown} */ body) {
  try {
    await body();
    return 'nothing was thrown';
  } catch (error) {
    return error instanceof Error ? `${Reflect.get(error, 'kind') ?? error.name}: ${error.message}` : 'not an Error';
  }
}

/** Collects garbage until `done`, or until it has tried for long enough. */
export async function collectGarbage(/** @type {() => boolean} */ done) {
  for (let round = 0; round < 100 && !done(); round++) {
    globalThis.gc?.();
    await new Promise((resolve) => setTimeout(resolve, 10));
  }
}

/** Makes the host look like one without relaxed SIMD. Call it before `init`. */
export function hideRelaxedSimd() {
  WebAssembly.validate = () => false;
}

/** Makes the host refuse some memories, as iOS does. Call it before `init`. */
export function refuseMemory(/** @type {(limits: WebAssembly.MemoryDescriptor) => unknown} */ refuses) {
  WebAssembly.Memory = new Proxy(WebAssembly.Memory, {
    construct(Memory, [limits]) {
      if (refuses(limits)) throw new RangeError('out of memory');
      return new Memory(limits);
    },
  });
}
