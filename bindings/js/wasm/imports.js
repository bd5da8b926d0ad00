// The JavaScript functions that wasm calls. Emscripten links them into its glue script; wasm.ts supplies `Module.hooks`.
addToLibrary({
  eg_js_complete: (id, status, value) => Module.hooks.complete(id, status, value >>> 0),
  eg_js_invoke: (id, values, count, result) => Module.hooks.invoke(id, values >>> 0, count, result >>> 0),
  eg_js_forget: (id) => Module.hooks.forget(id),
  // Node 20 has no `navigator`.
  emscripten_num_logical_cores: () => Module.cores,
});
