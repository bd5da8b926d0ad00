// Reads fields of a configuration file, treating null as absent.
#pragma once

#include <utility>

#include "io/json.h"

namespace everygrad::io {

/// Returns a field of an object, or null if it is absent.
inline const Json& field_of(const Json& object, const char* name) {
  static const Json none;
  return object.contains(name) ? object.at(name) : none;
}

/// Returns a field of an object, or `fallback` if it is absent or null.
template <class T>
T value_or(const Json& object, const char* name, T fallback) {
  const Json& field = field_of(object, name);
  return field.is_null() ? std::move(fallback) : field.get<T>();
}

}  // namespace everygrad::io
