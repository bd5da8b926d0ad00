// The values of a template, which behave as Python's do. All but a namespace are immutable, so copies share their data.
#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <variant>
#include <vector>

#include "base/check.h"

namespace everygrad::io::jinja {

class Value;
struct Node;

/// A list or a tuple.
using List = std::vector<Value>;
/// A dictionary, in the order of insertion.
using Dict = std::vector<std::pair<std::string, Value>>;

/// Throws a format Error about the template.
template <class... Parts>
[[noreturn]] void refuse(const Parts&... parts) {
  fail(ErrorKind::format, parts...);
}

/// Throws if a value of this many bytes would be over the limit of 64 MiB.
void check_size(double bytes);

/// Limits the time and the memory of one rendering. A step is one node of the syntax tree, or 16 bytes of data.
class Budget {
 public:
  void spend_bytes(size_t bytes);
  void spend_step() { spend_bytes(0); }

 private:
  int64_t steps_ = 0;
};

class Value {
 public:
  enum class Kind : uint8_t { undefined, none, boolean, integer, real, text, list, dict, name_space, macro };

  Value() = default;
  Value(std::nullptr_t) : data_(nullptr) {}
  Value(bool flag) : data_(flag) {}
  Value(int64_t integer) : data_(integer) {}
  Value(double real) : data_(real) {}
  Value(std::string text);
  Value(std::string_view text) : Value(std::string(text)) {}
  Value(const char* text) : Value(std::string(text)) {}
  Value(List list);
  Value(Dict dict);
  /// A namespace, whose fields can be assigned. No other value may hold one, so values never form a cycle.
  explicit Value(std::shared_ptr<Dict> fields) : data_(std::move(fields)) {}
  explicit Value(const Node* macro) : data_(macro) {}

  Kind kind() const { return static_cast<Kind>(data_.index()); }
  bool is(Kind wanted) const { return kind() == wanted; }
  bool is_number() const { return kind() >= Kind::boolean && kind() <= Kind::real; }
  /// Python's `bool(value)`.
  bool is_true() const;
  /// About how many bytes it takes when it is printed.
  size_t size_in_bytes() const { return size_; }

  // Each of these throws for a value of another kind.
  int64_t integer() const;
  double real() const;
  const std::string& text() const;
  const List& list() const;
  /// The entries of a dictionary, or the fields of a namespace.
  const Dict& dict() const;
  Dict& fields() const;
  const Node& macro() const;

  /// Throws an error that says that this value is not `expected`, such as "a list".
  [[noreturn]] void refuse_as(const char* expected) const;

 private:
  void hold(const Value& item);

  std::variant<std::monostate, std::nullptr_t, bool, int64_t, double, std::shared_ptr<const std::string>,
               std::shared_ptr<const List>, std::shared_ptr<const Dict>, std::shared_ptr<Dict>, const Node*>
      data_;
  uint32_t size_ = 8;
  uint32_t depth_ = 0;
};

/// Returns the entry with this key, or null.
const Value* find(const Dict& dict, std::string_view key);
/// Replaces the entry with this key, or appends one.
void assign(Dict& dict, std::string_view key, Value value);

bool operator==(const Value& a, const Value& b);
/// Compares two numbers, or two texts.
bool operator<(const Value& a, const Value& b);

/// Python's `str(value)`. An undefined value gives "".
std::string to_text(const Value& value);

/// The arguments of Python's `json.dumps`.
struct JsonStyle {
  std::optional<int64_t> indent = {};
  std::string item_separator = ", ", key_separator = ": ";
  bool sorts_keys = false;
  bool is_ascii = false;
};

std::string to_json(const Value& value, const JsonStyle& style);
/// Parses JSON, and keeps the order of each object's keys. `what` names the text in errors.
Value from_json(std::string_view what, std::string_view text);

}  // namespace everygrad::io::jinja
