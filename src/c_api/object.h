// What the C ABI's handles point to. A value's tag says which of these its object is.
#pragma once

#include <functional>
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

/// A Tensor, a Device, a Completer or a HostFunction.
template <class T>
struct Box final : eg_object {
  explicit Box(T boxed) : value(std::move(boxed)) {}
  T value;
};

template <class T>
T& unbox(eg_object* object) {
  return static_cast<Box<T>*>(object)->value;
}

/// A future of any type: calling it does the work of `eg_then`.
using Completer = std::function<void(eg_completion, void*)>;

/// A callback, and its context, which is released with the last copy.
struct HostFunction {
  eg_callback callback;
  std::shared_ptr<void> context;
};

/// An object of a C++ class. `owner` keeps it alive, with all that it refers to.
struct Instance : eg_object {
  std::shared_ptr<void> owner;
};

/// An instance of a class that derives from Root.
template <class Root>
struct InstanceOf final : Instance {
  Root* pointer = nullptr;
};

/// The base class by which a handle knows T. The generated table specialises it for each derived class.
template <class T>
struct RootOf {
  using Type = T;
};

}  // namespace everygrad::c_api
