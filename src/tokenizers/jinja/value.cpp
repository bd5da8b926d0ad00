#include "tokenizers/jinja/value.h"

#include <algorithm>

namespace everygrad::io::jinja {
namespace {

constexpr size_t kMaxBytes = size_t{64} << 20;
constexpr int64_t kMaxSteps = int64_t{1} << 24;
constexpr uint32_t kMaxDepth = 64;

}  // namespace

void check_size(double bytes) {
  if (bytes > kMaxBytes) refuse("it makes a value of more than ", format_bytes(kMaxBytes));
}

void Budget::spend_bytes(size_t bytes) {
  steps_ += 1 + static_cast<int64_t>(bytes / 16);
  if (steps_ > kMaxSteps) refuse("it takes more than ", kMaxSteps, " steps");
}

Value::Value(std::string text) {
  check_size(static_cast<double>(text.size()));
  size_ += text.size();
  data_ = std::make_shared<const std::string>(std::move(text));
}

Value::Value(List list) {
  for (const Value& item : list) hold(item);
  data_ = std::make_shared<const List>(std::move(list));
}

Value::Value(Dict dict) {
  for (const auto& [key, item] : dict) {
    size_ += std::min(key.size(), kMaxBytes);
    hold(item);
  }
  data_ = std::make_shared<const Dict>(std::move(dict));
}

void Value::hold(const Value& item) {
  if (item.is(Kind::name_space)) refuse("it puts a namespace into another value");
  size_ += item.size_;
  check_size(size_);
  depth_ = std::max(depth_, item.depth_ + 1);
  if (depth_ > kMaxDepth) refuse("it nests values more than ", kMaxDepth, " deep");
}

void Value::refuse_as(const char* expected) const {
  constexpr const char* kNames[] = {
      "an undefined value", "none",        "a bool", "an integer", "a float", "a text", "a list",
      "a dictionary",       "a namespace", "a macro"};
  refuse("it has ", kNames[data_.index()], " where it needs ", expected);
}

bool Value::is_true() const {
  if (is_number()) return real() != 0;
  if (is(Kind::text)) return !text().empty();
  if (is(Kind::list)) return !list().empty();
  if (is(Kind::dict)) return !dict().empty();
  return !is(Kind::undefined) && !is(Kind::none);
}

int64_t Value::integer() const {
  if (is(Kind::boolean)) return std::get<bool>(data_) ? 1 : 0;
  if (!is(Kind::integer)) refuse_as("an integer");
  return std::get<int64_t>(data_);
}

double Value::real() const {
  if (!is_number()) refuse_as("a number");
  return is(Kind::real) ? std::get<double>(data_) : static_cast<double>(integer());
}

const std::string& Value::text() const {
  if (!is(Kind::text)) refuse_as("a text");
  return *std::get<std::shared_ptr<const std::string>>(data_);
}

const List& Value::list() const {
  if (!is(Kind::list)) refuse_as("a list");
  return *std::get<std::shared_ptr<const List>>(data_);
}

const Dict& Value::dict() const {
  if (is(Kind::name_space)) return fields();
  if (!is(Kind::dict)) refuse_as("a dictionary");
  return *std::get<std::shared_ptr<const Dict>>(data_);
}

Dict& Value::fields() const {
  if (!is(Kind::name_space)) refuse_as("a namespace");
  return *std::get<std::shared_ptr<Dict>>(data_);
}

const Node& Value::macro() const {
  if (!is(Kind::macro)) refuse_as("a macro");
  return *std::get<const Node*>(data_);
}

const Value* find(const Dict& dict, std::string_view key) {
  const auto found = std::ranges::find(dict, key, &Dict::value_type::first);
  return found != dict.end() ? &found->second : nullptr;
}

void assign(Dict& dict, std::string_view key, Value value) {
  constexpr size_t kMaxEntries = 1024;
  const auto found = std::ranges::find(dict, key, &Dict::value_type::first);
  if (found != dict.end()) {
    found->second = std::move(value);
    return;
  }
  // Keys are searched one by one.
  if (dict.size() >= kMaxEntries) refuse("it has a dictionary or a scope with more than ", kMaxEntries, " entries");
  dict.emplace_back(key, std::move(value));
}

bool operator==(const Value& a, const Value& b) {
  using enum Value::Kind;
  if (a.is_number() && b.is_number()) return a.real() == b.real();
  if (a.kind() != b.kind()) return false;
  switch (a.kind()) {
    case text: return a.text() == b.text();
    case list: return a.list() == b.list();
    case name_space: return &a.fields() == &b.fields();
    case macro: return &a.macro() == &b.macro();
    case dict:
      return a.dict().size() == b.dict().size() && std::ranges::all_of(a.dict(), [&](const auto& entry) {
               const Value* other = find(b.dict(), entry.first);
               return other != nullptr && *other == entry.second;
             });
    default: return true;
  }
}

bool operator<(const Value& a, const Value& b) {
  return a.is(Value::Kind::text) ? a.text() < b.text() : a.real() < b.real();
}

}  // namespace everygrad::io::jinja
