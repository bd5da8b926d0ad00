// How the hosts of both GPU backends wait for JavaScript. bindings/js/wasm/gpu.js is the other side.
#pragma once

#include <cstdlib>
#include <memory>
#include <string>

#include "everygrad/error.h"
#include "everygrad/future.h"

namespace everygrad::js {

/// Takes a string that JavaScript has allocated.
inline std::string take(char* text) { return std::unique_ptr<char, decltype(&std::free)>(text, std::free).get(); }

/// What JavaScript calls to end a wait. It takes the promise and the message; with no message, all went well.
inline void settle(Promise<>* promise, char* message, bool out_of_memory) {
  const std::unique_ptr<Promise<>> owned(promise);
  if (message == nullptr) return promise->resolve();
  const ErrorKind kind = out_of_memory ? ErrorKind::out_of_memory : ErrorKind::device;
  promise->reject(std::make_exception_ptr(Error(kind, take(message))));
}

using Settle = decltype(&settle);

/// Calls a function that settles its last argument, in a later task.
template <class Function, class... Arguments>
Future<> start(Function function, Arguments... arguments) {
  auto* promise = new Promise<>;
  function(arguments..., promise);
  return promise->future();
}

}  // namespace everygrad::js
