// Jinja's filters and tests.
#include <algorithm>
#include <bit>
#include <cctype>
#include <cmath>

#include "io/text/unicode.h"
#include "tokenizers/jinja/builtins.h"

namespace everygrad::io::jinja {
namespace {

using Kind = Value::Kind;

/// Returns the arguments from `first` on.
Arguments rest_of(const Arguments& arguments, size_t first) {
  const List& given = arguments.positional;
  return {List(given.begin() + static_cast<ptrdiff_t>(std::min(first, given.size())), given.end()), {}};
}

/// Returns an item's attribute, whose name may be a dotted path.
Value attribute_of(Value item, const Value& path, Budget& budget) {
  if (!path.is(Kind::text)) return item_at(item, path, budget);
  const Value names = call_method("split", path, {{"."}, {}}, budget);
  for (const Value& name : names.list()) item = item_at(item, name, budget);
  return item;
}

/// transformers' `tojson`, which escapes nothing for HTML.
std::string json_filter(const Value& value, const Arguments& arguments) {
  JsonStyle style{.sorts_keys = arguments.get(3, "sort_keys").is_true(),
                  .is_ascii = arguments.get(0, "ensure_ascii").is_true()};
  if (const Value indent = arguments.get(1, "indent", nullptr); !indent.is(Kind::none)) {
    style.indent = indent.integer();
    style.item_separator = ",";
  }
  if (const Value separators = arguments.get(2, "separators"); separators.is_true()) {
    if (separators.list().size() != 2 || separators.size_in_bytes() > 64) refuse("tojson takes two short separators");
    style.item_separator = separators.list()[0].text();
    style.key_separator = separators.list()[1].text();
  }
  return to_json(value, style);
}

std::string indented(const std::string& text, const Arguments& arguments, Budget& budget) {
  const Value width = arguments.get(0, "width", int64_t{4});
  const std::string margin = (width.is(Kind::text) ? width : apply_operator("*", " ", width, budget)).text();
  const bool indents_blank_lines = arguments.get(2, "blank").is_true();
  std::string result = arguments.get(1, "first").is_true() ? margin : "";
  for (size_t i = 0; i < text.size(); ++i) {
    result += text[i];
    if (text[i] == '\n' && (indents_blank_lines || (i + 1 < text.size() && text[i + 1] != '\n'))) result += margin;
    check_size(static_cast<double>(result.size()));
  }
  return result;
}

/// Sorts by each item's `attribute`, or by the item if that is none. As in Jinja, it ignores case.
List sorted(const List& items, const Value& attribute, Budget& budget) {
  std::vector<std::pair<Value, Value>> keyed;
  for (const Value& item : items) {
    const Value key = attribute.is(Kind::none) ? item : attribute_of(item, attribute, budget);
    budget.spend_bytes(key.size_in_bytes() * std::bit_width(items.size()));
    std::string lower = key.is(Kind::text) ? key.text() : "";
    for (char& letter : lower) letter = static_cast<char>(std::tolower(static_cast<unsigned char>(letter)));
    keyed.emplace_back(key.is(Kind::text) ? Value(lower) : key, item);
  }
  std::ranges::stable_sort(keyed, [](const auto& a, const auto& b) { return a.first < b.first; });
  List result;
  for (auto& entry : keyed) result.push_back(std::move(entry.second));
  return result;
}

/// Applies `select`, `reject`, `selectattr` or `rejectattr`.
List selected(std::string_view name, List items, const Arguments& arguments, Budget& budget) {
  const size_t test = name.ends_with("attr") ? 1 : 0;
  std::erase_if(items, [&](const Value& item) {
    const Value tested = test == 1 ? attribute_of(item, arguments.get(0, ""), budget) : item;
    const bool passes = test < arguments.positional.size() ? apply_test(arguments.positional[test].text(), tested,
                                                                        rest_of(arguments, test + 1), budget)
                                                           : tested.is_true();
    return passes == name.starts_with("reject");
  });
  return items;
}

List mapped(List items, const Arguments& arguments, Budget& budget) {
  const Value *attribute = find(arguments.named, "attribute"), *fallback = find(arguments.named, "default");
  if (attribute == nullptr && arguments.get(0, "").text() == "map") refuse("it maps a map");
  for (Value& item : items) {
    item = attribute != nullptr ? attribute_of(item, *attribute, budget)
                                : apply_filter(arguments.positional[0].text(), item, rest_of(arguments, 1), budget);
    if (fallback != nullptr && item.is(Kind::undefined)) item = *fallback;
    budget.spend_bytes(attribute != nullptr ? 0 : item.size_in_bytes());
  }
  return items;
}

Value apply_list_filter(std::string_view name, const Value& value, const Arguments& arguments, Budget& budget) {
  constexpr std::string_view kNames[] = {"list", "first",  "last",   "reverse", "map",        "join",
                                         "sort", "unique", "select", "reject",  "selectattr", "rejectattr"};
  if (std::ranges::count(kNames, name) == 0) refuse("the filter \"", name, "\" is not supported");
  const bool is_selection = name.starts_with("select") || name.starts_with("reject");
  List items = (is_selection || name == "map") && !value.is_true() ? List() : items_of(value, budget);
  if (is_selection) return selected(name, std::move(items), arguments, budget);
  if (name == "first" || name == "last")
    return items.empty() ? Value() : name == "first" ? items.front() : items.back();
  if (name == "map") return mapped(std::move(items), arguments, budget);
  if (name == "sort") items = sorted(items, arguments.get(2, "attribute", nullptr), budget);
  if (name == "reverse" || (name == "sort" && arguments.get(0, "reverse").is_true())) std::ranges::reverse(items);
  if (name == "unique") {
    List distinct;
    for (const Value& item : items) {
      budget.spend_bytes(distinct.size() * item.size_in_bytes());
      if (std::ranges::find(distinct, item) == distinct.end()) distinct.push_back(item);
    }
    return distinct;
  }
  if (name != "join" && !(name == "reverse" && value.is(Kind::text))) return items;
  const Value attribute = arguments.get(1, "attribute", nullptr);
  for (Value& item : items) item = to_text(attribute.is(Kind::none) ? item : attribute_of(item, attribute, budget));
  return call_method("join", arguments.get(0, "d", ""), {{std::move(items)}, {}}, budget);
}

}  // namespace

Value apply_filter(std::string_view name, const Value& value, const Arguments& arguments, Budget& budget) {
  if (value.is(Kind::text)) budget.spend_bytes(value.size_in_bytes());
  if (name == "tojson") return json_filter(value, arguments);
  if (name == "string" || name == "safe") return to_text(value);
  if (name == "indent") return indented(value.text(), arguments, budget);
  if (name == "trim") return call_method("strip", to_text(value), arguments, budget);
  if (name == "upper" || name == "lower" || name == "title" || name == "capitalize" || name == "replace") {
    return call_method(name, to_text(value), arguments, budget);
  }
  if (name == "default" || name == "d") {
    const bool is_missing = value.is(Kind::undefined) || (arguments.get(1, "boolean").is_true() && !value.is_true());
    return is_missing ? arguments.get(0, "default_value", "") : value;
  }
  if (name == "length" || name == "count") {
    if (value.is(Kind::text)) return int64_t{std::ssize(decode_utf8(value.text()))};
    return int64_t{value.is(Kind::undefined) ? 0
                   : value.is(Kind::dict)    ? std::ssize(value.dict())
                                             : std::ssize(value.list())};
  }
  if (name == "items") return value.is(Kind::undefined) ? Value(List()) : call_method(name, value, {}, budget);
  if (name == "dictsort") return sorted(call_method("items", value, {}, budget).list(), int64_t{0}, budget);
  if (name == "float") return value.real();
  if (name == "int" && std::abs(value.real()) < 0x1p53) return static_cast<int64_t>(value.real());
  return apply_list_filter(name, value, arguments, budget);
}

bool apply_test(std::string_view name, const Value& value, const Arguments& arguments, Budget& budget) {
  constexpr std::pair<std::string_view, Kind> kKinds[] = {
      {"undefined", Kind::undefined}, {"none", Kind::none},   {"boolean", Kind::boolean}, {"integer", Kind::integer},
      {"float", Kind::real},          {"string", Kind::text}, {"mapping", Kind::dict}};
  constexpr std::pair<std::string_view, std::string_view> kOperators[] = {{"equalto", "=="}, {"eq", "=="}, {"ne", "!="},
                                                                          {"lt", "<"},       {"le", "<="}, {"gt", ">"},
                                                                          {"ge", ">="},      {"in", "in"}};
  for (const auto& [test, kind] : kKinds) {
    if (name == test) return value.is(kind);
  }
  for (const auto& [test, symbol] : kOperators) {
    if (name == test || name == symbol)
      return apply_operator(symbol, value, arguments.get(0, "other"), budget).is_true();
  }
  if (name == "defined") return !value.is(Kind::undefined);
  if (name == "number") return value.is_number();
  if (name == "true" || name == "false") return value.is(Kind::boolean) && value.is_true() == (name == "true");
  if (name == "odd" || name == "even") return (value.integer() % 2 == 0) == (name == "even");
  if (name == "divisibleby") return !apply_operator("%", value, arguments.get(0, "num"), budget).is_true();
  if (name == "iterable" || name == "sequence") {
    return value.is(Kind::text) || value.is(Kind::list) || value.is(Kind::dict) || value.is(Kind::undefined);
  }
  refuse("the test \"", name, "\" is not supported");
}

}  // namespace everygrad::io::jinja
