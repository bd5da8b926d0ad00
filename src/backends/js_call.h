// Calls to JavaScript, from wasm and from the Node addon. The JavaScript side is in bindings/js/hosts.
//
// Arguments and results are numbers. An address has 32 bits in wasm and 64 in the addon, so JavaScript never writes one
// to memory: it keeps the bytes that it returns, and C++ fetches them by an id.
#pragma once

#include <cstdint>
#include <initializer_list>
#include <memory>
#include <string>
#include <type_traits>

#include "everygrad/error.h"
#include "everygrad/future.h"

namespace everygrad::js {

template <class T>
double to_number(T value) {
  if constexpr (std::is_pointer_v<T>) {
    return static_cast<double>(reinterpret_cast<uintptr_t>(value));
  } else {
    return static_cast<double>(value);
  }
}

template <class T>
T from_number(double number) {
  if constexpr (std::is_pointer_v<T>) {
    return reinterpret_cast<T>(static_cast<uintptr_t>(number));  // NOLINT(performance-no-int-to-ptr)
  } else {
    return static_cast<T>(number);
  }
}

#ifdef __EMSCRIPTEN__
/// Declares a JavaScript function, by its name and its type. One that a destructor calls must be `noexcept`.
#define EVERYGRAD_JS_IMPORT(name, ...) extern "C" std::type_identity_t<__VA_ARGS__> name
#else
#define EVERYGRAD_JS_IMPORT(name, ...) inline constexpr ::everygrad::js::Import<__VA_ARGS__> name(#name)

/// Calls a JavaScript function, and returns 0 if it fails and this may not throw. The addon defines it.
double call_import(const char* name, std::initializer_list<double> arguments, bool may_throw);

template <class Type>
class Import;

template <class Result, class... Arguments, bool kNoexcept>
class Import<Result(Arguments...) noexcept(kNoexcept)> {
 public:
  explicit constexpr Import(const char* name) : name_(name) {}
  Result operator()(Arguments... arguments) const noexcept(kNoexcept) {
    return from_number<Result>(call_import(name_, {to_number(arguments)...}, !kNoexcept));
  }

 private:
  const char* name_;
};
#endif

/// Stands for bytes that JavaScript holds until C++ takes them. It is never 0.
using Given = uint32_t;

EVERYGRAD_JS_IMPORT(eg_given_size, double(Given given));
EVERYGRAD_JS_IMPORT(eg_given_copy, void(Given given, void* place));
EVERYGRAD_JS_IMPORT(eg_given_drop, void(Given given) noexcept);

/// Copies what JavaScript has given into a string or a vector. JavaScript then drops it.
template <class Container = std::string>
Container take(Given given) {
  const std::unique_ptr<Given, void (*)(Given*)> held(&given, [](Given* id) { eg_given_drop(*id); });
  using Element = typename Container::value_type;
  Container taken(static_cast<size_t>(eg_given_size(given)) / sizeof(Element), Element{});
  eg_given_copy(given, taken.data());
  return taken;
}

/// JavaScript calls this to end a wait. A `message` of 0 means success. Takes ownership of the promise.
inline void settle(Promise<>* promise, Given message, bool out_of_memory) {
  const std::unique_ptr<Promise<>> owned(promise);
  if (message == 0) return promise->resolve();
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
