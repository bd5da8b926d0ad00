// Converts tagged values to C++ arguments. Type<T> has three functions: `name` describes a T for error messages,
// `accepts` tests a value, and `read` converts a value that was accepted. Structs get a generated specialisation. Any
// other new type of parameter needs one here, and a line in typescript.mjs and in kotlin_types.mjs of tools/generate.
#pragma once

#include <algorithm>
#include <array>
#include <functional>
#include <optional>

#include "c_api/results.h"
#include "everygrad/autograd.h"
#include "everygrad/functional.h"
#include "everygrad/optim.h"

namespace everygrad::io {
struct ChatMessage;
struct JsonObject;
}  // namespace everygrad::io

namespace everygrad::c_api {

inline std::span<const eg_value> items(const eg_value& value) { return {value.as.items, value.size}; }
/// A list's items, or any other value as a list of one.
inline std::span<const eg_value> one_or_list(const eg_value& value) {
  return value.tag == EG_LIST ? items(value) : std::span(&value, 1);
}
inline std::string_view text(const eg_value& value) { return {value.as.text, value.size}; }
/// Looks up a field in a map by its C++ name. A missing field gives EG_ABSENT.
eg_value field(const eg_value& map, std::string_view name);
/// Calls a host's function, and throws if it fails.
eg_value call_host(const HostFunction& function, std::initializer_list<eg_value> arguments);
[[noreturn]] void fail_callback(std::string_view message);
[[noreturn]] void refuse_host_result(const std::string& expected);

/// By default, T is a class whose objects the host holds as handles.
template <class T>
struct Type {
  static std::string name() { return "an object of the right class"; }
  static T* find(const eg_value& value) {
    auto* instance = dynamic_cast<InstanceOf<typename RootOf<T>::Type>*>(value.as.object);
    return instance != nullptr ? dynamic_cast<T*>(instance->pointer) : nullptr;
  }
  static bool accepts(const eg_value& value) { return value.tag == EG_INSTANCE && find(value) != nullptr; }
  static T& read(const eg_value& value) { return *find(value); }
};

template <class T>
struct Type<T*> : Type<T> {
  static T* read(const eg_value& value) { return Type<T>::find(value); }
};

/// Shares the ownership of the object with the host's handle.
template <class T>
struct Type<std::shared_ptr<T>> : Type<T> {
  static std::shared_ptr<T> read(const eg_value& value) {
    return {static_cast<Instance*>(value.as.object)->owner, Type<T>::find(value)};
  }
};

// Declares a specialisation whose `read` returns `Result`. Those below are defined in types.cpp and chat_types.cpp.
#define EVERYGRAD_DECLARE_TYPE(Result, ...)     \
  template <>                                   \
  struct Type<__VA_ARGS__> {                    \
    using Self = __VA_ARGS__;                   \
    static std::string name();                  \
    static bool accepts(const eg_value& value); \
    static Result read(const eg_value& value);  \
  }
EVERYGRAD_DECLARE_TYPE(Self, eg_value);
EVERYGRAD_DECLARE_TYPE(Self, bool);
EVERYGRAD_DECLARE_TYPE(Self, int64_t);
EVERYGRAD_DECLARE_TYPE(Self, uint64_t);
EVERYGRAD_DECLARE_TYPE(Self, double);
EVERYGRAD_DECLARE_TYPE(Self, Scalar);
EVERYGRAD_DECLARE_TYPE(Self, std::string_view);
EVERYGRAD_DECLARE_TYPE(Self, std::span<const std::byte>);
EVERYGRAD_DECLARE_TYPE(Self, std::vector<std::byte>);
EVERYGRAD_DECLARE_TYPE(Self, DType);
EVERYGRAD_DECLARE_TYPE(Self, IntList);
EVERYGRAD_DECLARE_TYPE(Self, std::vector<double>);
EVERYGRAD_DECLARE_TYPE(Self, Padding);
EVERYGRAD_DECLARE_TYPE(Self, Index);
EVERYGRAD_DECLARE_TYPE(const Self&, Tensor);
EVERYGRAD_DECLARE_TYPE(Self, TensorList);
EVERYGRAD_DECLARE_TYPE(Self, Operand);
EVERYGRAD_DECLARE_TYPE(const Self&, Device);
EVERYGRAD_DECLARE_TYPE(Self, StateDict);
EVERYGRAD_DECLARE_TYPE(Self, optim::ParamGroup);
EVERYGRAD_DECLARE_TYPE(Self, io::JsonObject);
EVERYGRAD_DECLARE_TYPE(Self, io::ChatMessage);

/// What an OutputSize accepts. It is read as an IntList.
struct SizesOrNone;
template <>
struct Type<SizesOrNone> {
  static std::string name();
  static bool accepts(const eg_value& value);
};

/// A flag that chooses an overload.
template <bool kValue>
struct Type<std::bool_constant<kValue>> : Type<bool> {
  static bool accepts(const eg_value& value) { return Type<bool>::accepts(value) && read(value) == kValue; }
};

template <>
struct Type<std::string> : Type<std::string_view> {
  static std::string read(const eg_value& value) { return std::string(text(value)); }
};

template <class T>
struct Type<std::optional<T>> {
  static std::string name() { return Type<T>::name() + ", or null"; }
  static bool accepts(const eg_value& value) { return value.tag == EG_NONE || Type<T>::accepts(value); }
  static std::optional<T> read(const eg_value& value) {
    return value.tag == EG_NONE ? std::optional<T>() : Type<T>::read(value);
  }
};

template <class T>
struct Type<std::vector<T>> {
  static std::string name() { return "a list, each item " + Type<T>::name(); }
  static bool accepts(const eg_value& value) {
    return value.tag == EG_LIST && std::ranges::all_of(items(value), Type<T>::accepts);
  }
  static std::vector<T> read(const eg_value& value) {
    std::vector<T> list;
    list.reserve(value.size);
    for (const eg_value& item : items(value)) list.push_back(Type<T>::read(item));
    return list;
  }
};

template <class T, size_t kCount>
struct Type<std::array<T, kCount>> {
  static std::string name() { return "a list of " + std::to_string(kCount) + ", each item " + Type<T>::name(); }
  static bool accepts(const eg_value& value) {
    return value.tag == EG_LIST && value.size == kCount && std::ranges::all_of(items(value), Type<T>::accepts);
  }
  static std::array<T, kCount> read(const eg_value& value) {
    std::array<T, kCount> list{};
    std::ranges::transform(items(value), list.begin(), Type<T>::read);
    return list;
  }
};

template <class T>
struct Type<std::map<std::string, T, std::less<>>> {
  static std::string name() { return "a map, each value " + Type<T>::name(); }
  static bool accepts(const eg_value& value) {
    bool accepted = value.tag == EG_MAP;
    for (size_t i = 1; accepted && i < value.size; i += 2) accepted = Type<T>::accepts(items(value)[i]);
    return accepted;
  }
  static auto read(const eg_value& value) {
    std::map<std::string, T, std::less<>> entries;
    for (size_t i = 1; i < value.size; i += 2)
      entries.emplace(text(items(value)[i - 1]), Type<T>::read(items(value)[i]));
    return entries;
  }
};

/// Whether a map has an acceptable value for a struct's field, or omits a field that is optional.
template <class T>
bool fits_field(const eg_value& map, const char* name, bool required) {
  const eg_value value = field(map, name);
  return value.tag == EG_ABSENT || value.tag == EG_NONE ? !required : Type<T>::accepts(value);
}

template <class T>
void read_field(const eg_value& map, const char* name, T& target) {
  const eg_value value = field(map, name);
  if (value.tag != EG_ABSENT && value.tag != EG_NONE) target = Type<T>::read(value);
}

/// Reads a struct of functions from a handle to a `Held`, such as "io.open_storage" returns.
/// Returns none for any other value, such as a map of callbacks.
template <class T, class Held = T>
std::optional<T> from_instance(const eg_value& value) {
  const auto* held = value.tag == EG_INSTANCE ? dynamic_cast<InstanceOf<Held>*>(value.as.object) : nullptr;
  if (held != nullptr) return T(*held->pointer);
  return {};
}

/// Converts a callback's result to T, or throws. A callback that returns "continue?" may return nothing for true.
template <class T>
T host_result(const eg_value& value) {
  if constexpr (std::is_same_v<T, bool>) {
    return !Type<bool>::accepts(value) || Type<bool>::read(value);
  } else if constexpr (!std::is_void_v<T>) {
    if (!Type<T>::accepts(value)) refuse_host_result(Type<T>::name());
    return Type<T>::read(value);
  }
}

/// A callback's result that is not ready yet. The host settles it with "host.resolve" or "host.reject".
struct Pending {
  /// Each is called with the result, or with null and an error message.
  std::vector<std::function<void(const eg_value*, std::string_view)>> waiters;
};

template <class T>
struct Type<Future<T>> {
  static std::string name() { return "an answer"; }
  static bool accepts(const eg_value& /*value*/) { return true; }
  static Future<T> read(const eg_value& value) {
    const Promise<T> promise;
    const auto settle = [promise](const eg_value* answer, std::string_view failure) {
      try {
        if (answer == nullptr) fail_callback(failure);
        if constexpr (std::is_void_v<T>) {
          promise.resolve();
        } else {
          promise.resolve(host_result<T>(*answer));
        }
      } catch (...) {
        promise.reject(std::current_exception());
      }
    };
    if (Type<Pending>::accepts(value)) {
      Type<Pending>::read(value).waiters.emplace_back(settle);
    } else {
      settle(&value, "");
    }
    return promise.future();
  }
};

template <class Result, class... Parameters>
struct Type<std::function<Result(Parameters...)>> {
  static std::string name() { return "a function"; }
  static bool accepts(const eg_value& value) { return value.tag == EG_CALLBACK; }
  static std::function<Result(Parameters...)> read(const eg_value& value) {
    return [function = unbox<HostFunction>(value.as.object)](const Parameters&... arguments) -> Result {
      return host_result<Result>(call_host(function, {to_value(arguments)...}));
    };
  }
};

}  // namespace everygrad::c_api
