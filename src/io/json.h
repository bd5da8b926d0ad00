// Parses JSON from files that may be corrupt.
#pragma once

#define JSON_NO_IO
#include <cmath>
#include <nlohmann/json.hpp>

#include "io/json_fwd.h"
#include "io/tensors/stored.h"

namespace everygrad::io {

template <class T, class Enable = void>
struct JsonConversion : nlohmann::adl_serializer<T, Enable> {};

/// Rejects numbers that are not exact integers. By default nlohmann/json casts any number, even 1.5 or 1e37.
template <>
struct JsonConversion<int64_t> {
  template <class Value>
  static void to_json(Value& json, int64_t number) {
    nlohmann::to_json(json, number);
  }

  template <class Value>
  static void from_json(const Value& json, int64_t& number) {
    const double real = json.template get<double>();
    if (std::abs(real) > 0x1p53 || real != std::floor(real))
      throw Value::type_error::create(302, concat(real, " is not a whole number of at most 53 bits"), &json);
    number = static_cast<int64_t>(real);
  }
};

/// Throws if arrays and objects are nested too deeply. When parsed, each level takes 50 times the memory of its text.
inline void check_nesting(std::string_view what, std::string_view text) {
  constexpr int64_t kMaxDepth = 64;
  int64_t depth = 0;
  bool is_quoted = false;
  for (size_t i = 0; i < text.size(); ++i) {
    const char letter = text[i];
    if (letter == '\\') ++i;
    if (letter == '"') is_quoted = !is_quoted;
    if (!is_quoted) depth += int{letter == '[' || letter == '{'} - int{letter == ']' || letter == '}'};
    check_format(depth <= kMaxDepth, what, " is nested more than ", kMaxDepth, " deep");
  }
}

/// Throws a format Error in place of one that nlohmann/json threw for `text`.
[[noreturn]] inline void refuse_json(std::string_view what, const std::exception& error, std::string_view text) {
  const std::string_view cause = error.what();
  fail(ErrorKind::format, what, " is not as it should be:", cause.substr(cause.find(']') + 1, 200),
       likely_content(text));
}

/// Parses `text` and returns `read(json)`. A missing or mistyped field throws a format Error that names `what`.
template <class Read>
auto read_json(std::string_view what, std::string_view text, const Read& read) {
  check_nesting(what, text);
  try {
    return read(Json::parse(text.begin(), text.end()));
  } catch (const Json::exception& error) {
    refuse_json(what, error, text);
  }
}

inline std::string dump(const Json& json, int indent = -1) {
  return json.dump(indent, ' ', false, Json::error_handler_t::replace);
}

/// Throws unless `metadata` declares `format` and a version from 1 to `newest`. `what` describes the format in errors.
inline void check_version(const Metadata& metadata, std::string_view format, std::string_view what, int newest) {
  const auto kind = metadata.find("format"), version = metadata.find("version");
  check_format(kind != metadata.end() && kind->second == format && version != metadata.end(), "it is not ", what,
               kind != metadata.end() ? concat(", but has the format \"", kind->second, "\"") : ", but plain tensors");
  for (int known = 1; known <= newest; ++known) {
    if (version->second == concat(known)) return;
  }
  fail(ErrorKind::format, "it is of version ", version->second, ", and this everygrad reads up to ", newest);
}

}  // namespace everygrad::io
