// Reads the fields of a hub's config.json. An absent or null field takes the family's default.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "io/json_fwd.h"

namespace everygrad::pretrained {

/// What the caller asks of a model, beside its configuration.
struct BuildOptions {
  /// As in `LoadModelOptions`.
  std::optional<int64_t> num_labels = {};
  bool token_classification = false;
  /// A table of token vectors with more elements than this is split; see `TokenTable`.
  int64_t max_table_size = INT32_MAX;
};

/// A view of a JSON object, which must outlive it. A field of the wrong type is a format Error that names the field.
class HubConfig {
 public:
  explicit HubConfig(const io::Json& object, BuildOptions build = {}) : options(build), object_(&object) {}

  /// Whether the field is present, even as null.
  bool mentions(const char* name) const;
  /// Whether the field is present, and not null.
  bool has(const char* name) const;

  /// A size or a count, which must be from 1 to 2^31 - 1.
  int64_t size(const char* name, int64_t fallback) const;
  /// A number of layers, which is limited so that a damaged file is refused quickly.
  int64_t layer_count(const char* name, int64_t fallback) const;
  /// A number of attention heads, which must divide `width`.
  int64_t head_count(const char* name, int64_t fallback, int64_t width) const;
  std::optional<int64_t> optional_integer(const char* name, std::optional<int64_t> if_absent) const;
  /// A dropout rate, from 0 to 1.
  double rate(const char* name, double fallback) const;
  int64_t integer(const char* name, int64_t fallback) const;
  double number(const char* name, double fallback) const;
  bool flag(const char* name, bool fallback) const;
  std::string text(const char* name, std::string_view fallback) const;
  std::vector<std::string> texts(const char* name) const;
  /// A single number counts as a list.
  std::vector<double> numbers(const char* name, std::vector<double> fallback) const;
  /// A list of integers. A single one counts as a list.
  std::vector<int64_t> integers(const char* name) const;
  /// The values of all fields, which must be integers.
  std::vector<int64_t> integer_fields() const;
  /// A field that is an object. If there is none, the result has no fields.
  HubConfig object(const char* name) const;

  /// The class of transformers that the model was saved from, such as "BertModel", or "".
  std::string class_name() const;
  /// Throws an error that names the field and its value, unless `is_implemented`.
  void require(bool is_implemented, const char* name) const;

  const io::Json& json() const { return *object_; }

  BuildOptions options;

 private:
  template <class T>
  T get(const char* name, T fallback) const;

  const io::Json* object_;
};

}  // namespace everygrad::pretrained
