// What the WebGPU and WebGL2 hosts share. src/backends/js_call.h is the other side.
addToLibrary({
  /** What C++ holds, by id; and its function that settles a promise. */
  $gpuState: '={ objects: new Map(), lastId: 0 }',

  $gpuHold__deps: ['$gpuState'],
  $gpuHold(object) {
    gpuState.objects.set(++gpuState.lastId, object);
    return gpuState.lastId;
  },
  $gpuHeld: (id) => gpuState.objects.get(id),
  $gpuDrop(id) {
    gpuHeld(id)?.release?.();
    gpuState.objects.delete(id);
  },

  $gpuBytes: (start, count) => new Uint8Array(wasmMemory.buffer, start >>> 0, count >>> 0),
  $gpuWords: (start, count) => new Uint32Array(wasmMemory.buffer, start >>> 0, count),

  /** Settles a C++ promise as `work` does. */
  $gpuSettle__deps: ['$stringToNewUTF8'],
  $gpuSettle(promise, work) {
    work.then(
      () => gpuState.settle(promise, 0, false),
      (error) => gpuState.settle(promise, stringToNewUTF8(`${error?.message ?? error}`), Boolean(error?.outOfMemory)),
    );
  },
});
