// How the hosts reach C++'s memory and functions in wasm. The addon has its own of these, in addon/memory.js.
addToLibrary({
  /** A range of memory to read. It is valid until the next call of this, or of C++. */
  $gpuBytes: (start, count) => new Uint8Array(wasmMemory.buffer, start >>> 0, count >>> 0),

  /** Copies a typed array into memory. */
  $gpuStore__deps: ['$gpuBytes'],
  $gpuStore(start, { buffer, byteOffset, byteLength }) {
    gpuBytes(start, byteLength).set(new Uint8Array(buffer, byteOffset, byteLength));
  },

  /** Reads a string that ends with a zero. */
  $gpuText__deps: ['$UTF8ToString'],
  $gpuText: (start) => UTF8ToString(start),

  /** The C++ function `js::settle`, from its address. */
  $gpuSettleAt__deps: ['$wasmTable'],
  $gpuSettleAt: (address) => wasmTable.get(address),
});
