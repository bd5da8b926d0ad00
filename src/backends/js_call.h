// Lets the WebGPU and WebGL hosts await JavaScript. The JavaScript side is bindings/js/wasm/gpu.js.
#pragma once

#include <cstdlib>
#include <memory>
#include <string>

#include "everygrad/error.h"
#include "everygrad/future.h"

namespace everygrad::js {

/// Copies a string that JavaScript allocated with malloc, and frees it.
inline std::string take(char* text) { return std::unique_ptr<char, decltype(&std::free)>(text, std::free).get(); }

/// JavaScript calls this to end a wait. A null `message` means success. Takes ownership of the promise and the message.
inline void settle(Promise<>* promise, char* message, bool out_of_memory) {
  const std::unique_ptr<Promise<>> owned(promise);
  if (message == nullptr) return promise->resolve();
  const ErrorKind kind = out_of_memory ? ErrorKind::out_of_memory : ErrorKind::device;
  promise->reject(std::make_exception_ptr(Error(kind, take(message))));
}

using Settle = decltype(&settle);

/// Calls a JavaScript function with a new promise as its last argument. The function settles it in a later task.
template <class Function, class... Arguments>
Future<> start(Function function, Arguments... arguments) {
  auto* promise = new Promise<>;
  function(arguments..., promise);
  return promise->future();
}

}  // namespace everygrad::js
