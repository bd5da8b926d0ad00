// The parts of the C ABI that take function pointers, bound to the functions of imports.js.
#include "backends/cpu/thread_pool.h"
#include "everygrad/c_api.h"

extern "C" {

void eg_js_complete(void* id, eg_status status, const eg_value* value);
eg_status eg_js_invoke(void* id, const eg_value* arguments, size_t count, eg_value* result);
void eg_js_forget(void* id);

void eg_js_then(eg_object* future, void* id) { eg_then(future, eg_js_complete, id); }

eg_object* eg_js_make_callback(void* id) { return eg_make_callback(eg_js_invoke, eg_js_forget, id); }

int eg_js_running_workers() { return everygrad::cpu::running_workers(); }
}
