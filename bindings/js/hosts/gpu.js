// What the hosts share: the table of objects that C++ refers to by id, bytes that are given to C++, and a way to settle
// a C++ promise. src/backends/js_call.h is the C++ side.
//
// The files of this folder are Emscripten libraries, which the Node addon uses too. Each entry is copied into the glue
// code as text, so it can refer to other entries but to nothing else in its file. Emscripten 4.0.9 drops an entry that
// is an arrow function with braces among its parameters.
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

  /** As `gpuBytes`, for 32-bit words. */
  $gpuWords__deps: ['$gpuBytes'],
  $gpuWords(start, count) {
    const { buffer, byteOffset } = gpuBytes(start, 4 * count);
    return new Uint32Array(buffer, byteOffset, count);
  },
  $gpuStoreWords__deps: ['$gpuStore'],
  $gpuStoreWords: (start, words) => gpuStore(start, new Uint32Array(words)),

  /** Holds a typed array, or a string as UTF-8, until `js::take` fetches it. Returns its id. */
  $gpuGive__deps: ['$gpuAdd'],
  $gpuGive: (data) => gpuAdd(typeof data === 'string' ? new TextEncoder().encode(data) : data),
  eg_given_size__deps: ['$gpuState', '$gpuGet', '$gpuRemove', '$gpuStore'],
  eg_given_size: (id) => gpuGet(id).byteLength,
  eg_given_copy: (id, place) => gpuStore(place, gpuGet(id)),
  eg_given_drop: (id) => gpuRemove(id),

  /** Resolves or rejects a C++ promise when the JavaScript promise `work` does. */
  $gpuSettle__deps: ['$gpuGive', '$gpuSettleAt'],
  $gpuSettle(promise, work) {
    work.then(
      () => gpuState.settle(promise, 0, false),
      (error) => gpuState.settle(promise, gpuGive(`${error?.message ?? error}`), Boolean(error?.outOfMemory)),
    );
  },
});
