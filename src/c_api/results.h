// From C++ values to tagged ones. What they point to is kept here until the next call.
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
/// Keeps what the results so far point to, for as long as it lives.
std::shared_ptr<void> hold_results();
/// Keeps such a hold until the next call.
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

/// The generated table specialises it, with a function `convert`, for each struct or class that is given by value.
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

/// A handle to `future`. What its work refers to, `needed` keeps alive until it is ready.
template <class T>
eg_value to_value(Future<T> future, const std::shared_ptr<void>& needed) {
  // The handle is used once, so it gives its future up, and a large value is not copied.
  const Completer completer = [future, needed](eg_completion completion, void* context) mutable {
    const auto complete = [needed, completion, context](Future<T> ready) {
      eg_value value = kNone;
      eg_status status = EG_OK;
      try {
        if constexpr (std::is_void_v<T>) {
          ready.get();
        } else {
          value = to_value(ready.get());
        }
      } catch (...) {
        status = describe_exception(value);
      }
      completion(context, status, &value);
    };
    if (future.ready()) {
      complete(std::move(future));
    } else {
      future.then(complete);
    }
  };
  return handle(EG_FUTURE, new Box(completer));
}

}  // namespace everygrad::c_api
