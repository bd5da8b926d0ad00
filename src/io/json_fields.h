// Fields of a configuration file, in which null means the same as absence.
#pragma once

#include <utility>

#include "io/json.h"

namespace everygrad::io {

/// A field of an object, or null if there is none.
inline const Json& field_of(const Json& object, const char* name) {
  static const Json none;
  return object.contains(name) ? object.at(name) : none;
}

/// A field of an object, or `fallback` if it is absent or null.
template <class T>
T value_or(const Json& object, const char* name, T fallback) {
  const Json& field = field_of(object, name);
  return field.is_null() ? std::move(fallback) : field.get<T>();
}

}  // namespace everygrad::io
