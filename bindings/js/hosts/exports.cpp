#include "exports.h"

#include "backends/cpu/thread_pool.h"
#include "backends/js_call.h"

// The hooks of call.ts.
EVERYGRAD_JS_IMPORT(eg_js_complete, void(void* id, eg_status status, const eg_value* value));
EVERYGRAD_JS_IMPORT(eg_js_invoke, eg_status(void* id, const eg_value* arguments, size_t count, eg_value* result));
EVERYGRAD_JS_IMPORT(eg_js_forget, void(void* id) noexcept);

void eg_js_then(eg_object* future, void* id) {
  const auto complete = [](auto... arguments) { eg_js_complete(arguments...); };
  eg_then(future, complete, id);
}

eg_object* eg_js_make_callback(void* id) {
  const auto invoke = [](auto... arguments) { return eg_js_invoke(arguments...); };
  const auto forget = [](void* context) { eg_js_forget(context); };
  return eg_make_callback(invoke, forget, id);
}

int eg_js_running_workers() { return everygrad::cpu::running_workers(); }
