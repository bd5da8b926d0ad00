// What the C ABI's handles point to. A value's tag says which of these its object is.
#pragma once

#include <coroutine>
#include <memory>
#include <utility>

#include "everygrad/c_api.h"

struct eg_object {  // NOLINT(readability-identifier-naming): declared in C.
  eg_object() = default;
  eg_object(const eg_object&) = delete;
  eg_object& operator=(const eg_object&) = delete;
  virtual ~eg_object() = default;
};

namespace everygrad::c_api {

/// A Tensor, a Device or a HostFunction.
template <class T>
struct Box final : eg_object {
  explicit Box(T boxed) : value(std::move(boxed)) {}
  T value;
};

template <class T>
T& unbox(eg_object* object) {
  return static_cast<Box<T>*>(object)->value;
}

/// A future of any type. Only these three functions are compiled for each type of result.
struct AnyFuture : eg_object {
  virtual bool ready() const = 0;
  virtual void resume_when_ready(std::coroutine_handle<> waiter) = 0;
  /// Converts the result, or throws its error.
  virtual eg_value get() = 0;

  /// Owns the objects that the future's work refers to.
  std::shared_ptr<void> needed;
};

/// A callback, and its context, which is released with the last copy.
struct HostFunction {
  eg_callback callback;
  std::shared_ptr<void> context;
};

/// An object of a C++ class. `owner` keeps it alive, and everything that it refers to.
struct Instance : eg_object {
  std::shared_ptr<void> owner;
};

/// An instance of a class that derives from Root.
template <class Root>
struct InstanceOf final : Instance {
  Root* pointer = nullptr;
};

/// The root of T's class hierarchy, which is the type that a handle stores. generated/conversions.h specialises it.
template <class T>
struct RootOf {
  using Type = T;
};

}  // namespace everygrad::c_api
