// The types of the generated table. Each overload has a list of parameters, and a thunk: a function that converts the
// arguments and makes the C++ call.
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

/// The value of each parameter of one overload. Null means that the parameter takes its default.
struct Arguments {
  static constexpr size_t kCapacity = 48;
  std::array<const eg_value*, kCapacity> values = {};
  /// The list made from the separate arguments of a variadic parameter.
  eg_value gathered = {};

  // These are never inlined, which keeps the table small.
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

  /// Returns an owner of `object` and of every instance among the arguments. `object` is destroyed first, since it may
  /// refer to them.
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
/// The table's name for a module's class, such as "nn.Linear". It is empty if the class is not bound.
std::string_view class_name(const std::type_info& type);

}  // namespace everygrad::c_api
