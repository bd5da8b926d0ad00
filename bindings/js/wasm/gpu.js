// What the WebGPU and WebGL2 hosts share: the table of objects that C++ refers to by id, views of wasm memory, and a
// way to settle a C++ promise. src/backends/js_call.h is the C++ side.
addToLibrary({
  /** The objects by id. Opening a host adds `settle`, the C++ function that settles a promise. */
  $gpuState: '={ objects: new Map(), lastId: 0 }',

  $gpuAdd__deps: ['$gpuState'],
  $gpuAdd(object) {
    gpuState.objects.set(++gpuState.lastId, object);
    return gpuState.lastId;
  },
  $gpuGet: (id) => gpuState.objects.get(id),
  $gpuRemove(id) {
    gpuGet(id)?.release?.();
    gpuState.objects.delete(id);
  },

  $gpuBytes: (start, count) => new Uint8Array(wasmMemory.buffer, start >>> 0, count >>> 0),
  $gpuWords: (start, count) => new Uint32Array(wasmMemory.buffer, start >>> 0, count),

  /** Resolves or rejects a C++ promise when the JavaScript promise `work` does. */
  $gpuSettle__deps: ['$stringToNewUTF8'],
  $gpuSettle(promise, work) {
    work.then(
      () => gpuState.settle(promise, 0, false),
      (error) => gpuState.settle(promise, stringToNewUTF8(`${error?.message ?? error}`), Boolean(error?.outOfMemory)),
    );
  },
});
