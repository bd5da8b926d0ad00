// hosts/memory.js, for the addon. Node-API cannot always lend C++'s memory to JavaScript, so this copies it.
addToLibrary({
  /** Reused, since allocating an array takes longer than filling it. */
  $gpuCopy: '=new Uint8Array(1 << 24)',

  $gpuBytes(start, count) {
    const bytes = count <= gpuCopy.length ? gpuCopy.subarray(0, count) : new Uint8Array(count);
    addon.read(start, bytes);
    return bytes;
  },
  $gpuStore: (start, { buffer, byteOffset, byteLength }) =>
    addon.write(start, new Uint8Array(buffer, byteOffset, byteLength)),
  $gpuText: (start) => addon.text(start),
  $gpuSettleAt: () => addon.settle,

  eg_js_complete: (...values) => Module.hooks.complete(...values),
  eg_js_invoke: (...values) => Module.hooks.invoke(...values),
  eg_js_forget: (id) => Module.hooks.forget(id),
});
