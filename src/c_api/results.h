// Converts C++ results to tagged values. The strings and lists that those point to are kept until the next call.
#pragma once

#include <array>
#include <concepts>
#include <exception>
#include <initializer_list>
#include <map>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "c_api/object.h"
#include "everygrad/state_dict.h"

namespace everygrad::c_api {

inline constexpr eg_value kNone = {.tag = EG_NONE};

/// Frees what earlier results point to.
void forget_results();
/// Returns an owner of the memory that the current results point to.
std::shared_ptr<void> hold_results();
/// Keeps such an owner until the next call.
void keep_results(std::shared_ptr<void> hold);
/// The status of the exception being handled. `message` becomes its text.
eg_status describe_exception(eg_value& message);

/// A list, map or tuple.
eg_value collection(eg_tag tag, std::vector<eg_value> items);
/// A struct's fields, as a map or a tuple.
eg_value record(eg_tag tag, std::initializer_list<std::pair<const char*, eg_value>> fields);
inline eg_value handle(eg_tag tag, eg_object* object) { return {.tag = tag, .as = {.object = object}}; }

inline eg_value to_value(const eg_value& value) { return value; }
inline eg_value to_value(double real) { return {.tag = EG_REAL, .as = {.real = real}}; }
template <std::integral T>
eg_value to_value(T integer) {
  return {.tag = std::same_as<T, bool> ? EG_BOOL : EG_INT, .as = {.integer = static_cast<int64_t>(integer)}};
}
eg_value to_value(std::string_view text);
eg_value to_value(DType dtype);
eg_value to_value(DeviceKind kind);
eg_value to_value(const IntList& list);
eg_value to_value(Tensor tensor);
eg_value to_value(const Device& device);
eg_value to_value(const StateDict& tensors);
eg_value to_value(std::vector<std::byte> bytes);

/// A handle to `object`, which `owner` keeps alive.
template <class Root>
eg_value instance(Root* object, std::shared_ptr<void> owner) {
  auto* boxed = new InstanceOf<Root>;
  boxed->owner = std::move(owner);
  boxed->pointer = object;
  return handle(EG_INSTANCE, boxed);
}

template <class T>
eg_value to_value(const std::shared_ptr<T>& object) {
  return instance<typename RootOf<T>::Type>(object.get(), object);
}

/// generated/conversions.h specialises it, with a function `convert`, for each type that is returned by value.
template <class T>
struct Result {};

template <class T>
  requires requires { &Result<T>::convert; }
eg_value to_value(const T& value) {
  return Result<T>::convert(value);
}

template <class T>
eg_value to_value(const std::optional<T>& value) {
  return value ? to_value(*value) : kNone;
}

template <class Entries>
eg_value map_to_value(const Entries& entries) {
  std::vector<eg_value> items;
  for (const auto& [key, value] : entries) items.insert(items.end(), {to_value(key), to_value(value)});
  return collection(EG_MAP, std::move(items));
}

template <class T>
eg_value to_value(const std::map<std::string, T, std::less<>>& entries) {
  return map_to_value(entries);
}

template <class T>
eg_value to_value(const std::vector<T>& list) {
  std::vector<eg_value> items;
  items.reserve(list.size());
  for (const T& item : list) items.push_back(to_value(item));
  return collection(EG_LIST, std::move(items));
}

inline eg_value to_value(const std::array<Tensor, 2>& pair) { return to_value(std::vector{pair[0], pair[1]}); }

template <class T>
struct FutureOf final : AnyFuture {
  explicit FutureOf(Future<T> wrapped) : future(std::move(wrapped)) {}

  bool ready() const override { return future.ready(); }
  void resume_when_ready(std::coroutine_handle<> waiter) override { future.await_suspend(waiter); }
  eg_value get() override {
    if constexpr (std::is_void_v<T>) {
      future.get();
      return kNone;
    } else {
      return to_value(future.get());
    }
  }

  Future<T> future;
};

/// A handle to `future`. `needed` owns the objects that its work refers to, and is kept until it is ready.
template <class T>
eg_value to_value(Future<T> future, const std::shared_ptr<void>& needed) {
  // Moving leaves the handle with the only copy of the future, so `get` need not copy a large value.
  auto* boxed = new FutureOf<T>(std::move(future));
  boxed->needed = needed;
  return handle(EG_FUTURE, boxed);
}

}  // namespace everygrad::c_api
