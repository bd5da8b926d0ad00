// What call.ts needs beside the C ABI. JavaScript has no function pointers, so it names each of its functions by an id.
#pragma once

#include "everygrad/c_api.h"

extern "C" {
void eg_js_then(eg_object* future, void* id);
eg_object* eg_js_make_callback(void* id);
/// How many of the CPU's threads have started.
int eg_js_running_workers();
}
