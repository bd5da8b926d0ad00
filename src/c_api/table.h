// The form of the generated table: each overload's parameters as data, and a thunk that makes the C++ call.
#pragma once

#include <typeinfo>

#include "c_api/types.h"

namespace everygrad::c_api {

struct Parameter {
  const char* name;
  bool required;
  /// Whether it is a list whose items may be given as separate arguments.
  bool variadic;
  bool (*accepts)(const eg_value&);
  std::string (*expected)();
};

template <class T>
constexpr Parameter parameter(const char* name, bool required, bool variadic = false) {
  return {name, required, variadic, Type<T>::accepts, Type<T>::name};
}

/// The accepted value of each parameter of one overload. Null stands for the default.
struct Arguments {
  static constexpr size_t kCapacity = 32;
  std::array<const eg_value*, kCapacity> values = {};
  /// The list that separate arguments make.
  eg_value gathered = {};

  // None is inlined, which keeps the table small.
  template <class T>
  [[gnu::noinline]] decltype(auto) get(size_t index) const {
    return Type<T>::read(*values[index]);
  }
  template <class T>
  [[gnu::noinline]] T get(size_t index, const T& fallback) const {
    return values[index] != nullptr ? get<T>(index) : fallback;
  }
  template <class T>
  [[gnu::noinline]] T get_or_empty(size_t index) const {
    return values[index] != nullptr ? get<T>(index) : T{};
  }
  /// Leaves `field` as it is when the argument was not given.
  template <class T>
  [[gnu::noinline]] void assign(size_t index, T& field) const {
    if (values[index] != nullptr) field = get<T>(index);
  }

  /// Keeps alive every instance among the arguments, and `object`, which may refer to them and so goes first.
  std::shared_ptr<void> owner(const std::shared_ptr<void>& object = nullptr) const;
  /// A handle that owns a new object.
  template <class Root>
  [[gnu::noinline]] eg_value adopt(Root* object) const {
    return instance(object, owner(std::shared_ptr<Root>(object)));
  }
};

struct Overload {
  std::span<const Parameter> parameters;
  eg_value (*thunk)(const Arguments&);
};

struct Function {
  const char* name;
  std::span<const Overload> overloads;
};

/// Every function, in the order of their names.
std::span<const Function> functions();
/// The name of a class's constructor, or an empty one where the table has none.
std::string_view class_name(const std::type_info& type);

}  // namespace everygrad::c_api
