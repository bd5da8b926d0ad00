// Reading and writing a JSON object with one list of its fields, so that the reader and the writer cannot disagree.
#pragma once

#include <optional>
#include <vector>

#include "io/json_fwd.h"

namespace everygrad::pretrained {

/// Copies variables to the fields of a JSON object, or the fields to the variables. The object must outlive it.
/// Read inside `io::read_json`, which turns a missing field, or one of the wrong type, into a format Error.
class FieldVisitor {
 public:
  static FieldVisitor reader(const io::Json& object) { return {&object, nullptr}; }
  static FieldVisitor writer(io::Json& object) { return {nullptr, &object}; }

  bool is_reading() const { return source_ != nullptr; }

  /// A field that must be present. T is bool, int64_t, double, std::string, IntList, or a std::vector of one of the
  /// middle three.
  template <class T>
  void operator()(const char* name, T& value) const;

  /// A field that is absent when the variable holds nothing.
  template <class T>
  void operator()(const char* name, std::optional<T>& value) const {
    if (is_reading()) value = contains(name) ? std::optional<T>(T()) : std::nullopt;
    if (value) (*this)(name, *value);
  }

  /// A visitor for a field that is an object.
  FieldVisitor object(const char* name) const;
  /// A visitor for each element of a field that is a list of objects. A writer makes `count` of them.
  std::vector<FieldVisitor> objects(const char* name, size_t count) const;

 private:
  FieldVisitor(const io::Json* source, io::Json* destination) : source_(source), destination_(destination) {}
  bool contains(const char* name) const;

  const io::Json* source_;
  io::Json* destination_;
};

}  // namespace everygrad::pretrained
