// Indexing, iteration and the binary operators.
#include <algorithm>
#include <cmath>

#include "io/text/unicode.h"
#include "tokenizers/jinja/builtins.h"

namespace everygrad::io::jinja {
namespace {

using Kind = Value::Kind;

/// Returns a Python slice of a list or of a string of code points.
template <class Sequence>
Sequence sliced(const Sequence& items, const Value& start, const Value& stop, const Value& step_value) {
  const int64_t size = std::ssize(items);
  const int64_t step = step_value.is(Kind::none) ? 1 : std::clamp<int64_t>(step_value.integer(), -INT32_MAX, INT32_MAX);
  if (step == 0) refuse("a slice has a step of 0");
  const int64_t least = step > 0 ? 0 : -1, most = least + size;
  const auto bound = [&](const Value& given, int64_t fallback) {
    if (given.is(Kind::none)) return fallback;
    return std::clamp(given.integer() < 0 ? given.integer() + size : given.integer(), least, most);
  };
  Sequence result;
  const int64_t end = bound(stop, step > 0 ? most : least);
  for (int64_t i = bound(start, step > 0 ? least : most); step > 0 ? i < end : i > end; i += step) {
    result.push_back(items[i]);
  }
  return result;
}

bool contains(const Value& container, const Value& item, Budget& budget) {
  if (container.is(Kind::dict)) return item.is(Kind::text) && !item_at(container, item, budget).is(Kind::undefined);
  if (container.is(Kind::undefined)) return false;
  if (!container.is(Kind::text)) {
    budget.spend_bytes(container.size_in_bytes());
    return std::ranges::find(container.list(), item) != container.list().end();
  }
  // A search compares up to the item's length at each position.
  budget.spend_bytes(container.text().size() * std::min<size_t>(1 + item.text().size() / 32, 64));
  return container.text().find(item.text()) != std::string::npos;
}

template <class Sequence>
Value repeated(const Sequence& items, size_t bytes, int64_t times) {
  check_size(static_cast<double>(bytes) * static_cast<double>(times));
  Sequence result;
  for (int64_t i = 0; i < times; ++i) result.insert(result.end(), items.begin(), items.end());
  return result;
}

Value arithmetic(std::string_view name, const Value& a, const Value& b) {
  const double x = a.real(), y = b.real();
  if (y == 0 && (name[0] == '/' || name == "%")) refuse("it divides by zero");
  if (name == "/") return x / y;
  const double result = name == "+"    ? x + y
                        : name == "-"  ? x - y
                        : name == "*"  ? x * y
                        : name == "**" ? std::pow(x, y)
                        : name == "//" ? std::floor(x / y)
                                       : x - y * std::floor(x / y);
  if (a.is(Kind::real) || b.is(Kind::real) || (name == "**" && y < 0)) return result;
  if (std::max({std::abs(x), std::abs(y), std::abs(result)}) >= 0x1p53) refuse("it computes with too large an integer");
  return static_cast<int64_t>(result);
}

}  // namespace

List items_of(const Value& value, Budget& budget) {
  List items;
  if (value.is(Kind::text)) {
    budget.spend_bytes(4 * sizeof(Value) * value.text().size());
    for (const char32_t code : decode_utf8(value.text())) items.emplace_back(to_utf8({&code, 1}));
  } else if (value.is(Kind::dict)) {
    for (const auto& entry : value.dict()) {
      budget.spend_bytes(entry.first.size());
      items.emplace_back(entry.first);
    }
  } else if (!value.is(Kind::undefined)) {
    items = value.list();
  }
  budget.spend_bytes(sizeof(Value) * items.size());
  return items;
}

Value item_at(const Value& container, const Value& key, Budget& budget) {
  if (container.is(Kind::undefined)) refuse("it reads \"", to_text(key).substr(0, 100), "\" of an undefined value");
  if (container.is(Kind::dict) || container.is(Kind::name_space)) {
    budget.spend_bytes(container.dict().size() + key.size_in_bytes());
    const Value* found = find(container.dict(), to_text(key));
    return found != nullptr ? *found : Value();
  }
  if (!key.is(Kind::integer)) return {};
  const auto place = [&](int64_t size) { return key.integer() < 0 ? key.integer() + size : key.integer(); };
  if (container.is(Kind::text)) {
    budget.spend_bytes(container.size_in_bytes());
    const std::u32string text = decode_utf8(container.text());
    const int64_t at = place(std::ssize(text));
    return at >= 0 && at < std::ssize(text) ? Value(to_utf8({&text[at], 1})) : Value();
  }
  const int64_t size = container.is(Kind::list) ? std::ssize(container.list()) : 0;
  return place(size) >= 0 && place(size) < size ? container.list()[place(size)] : Value();
}

Value slice_of(const Value& container, const Value& start, const Value& stop, const Value& step, Budget& budget) {
  if (!container.is(Kind::text)) return sliced(container.list(), start, stop, step);
  budget.spend_bytes(container.size_in_bytes());
  return to_utf8(sliced(decode_utf8(container.text()), start, stop, step));
}

Value apply_operator(std::string_view name, const Value& a, const Value& b, Budget& budget) {
  if (name == "in") return contains(b, a, budget);
  budget.spend_bytes(std::min(a.size_in_bytes(), b.size_in_bytes()));
  if (name == "==" || name == "!=") return (a == b) == (name == "==");
  if (name == "<" || name == ">=") return (a < b) == (name == "<");
  if (name == ">" || name == "<=") return (b < a) == (name == ">");
  if (name == "~") return to_text(a) + to_text(b);
  if (name == "+" && a.is(Kind::text)) return a.text() + b.text();
  if (name == "+" && a.is(Kind::list)) {
    List both = a.list();
    both.insert(both.end(), b.list().begin(), b.list().end());
    return both;
  }
  if (name == "*" && a.is(Kind::text)) return repeated(a.text(), std::max<size_t>(a.text().size(), 1), b.integer());
  if (name == "*" && a.is(Kind::list)) return repeated(a.list(), sizeof(Value) * (a.list().size() + 1), b.integer());
  return arithmetic(name, a, b);
}

}  // namespace everygrad::io::jinja
