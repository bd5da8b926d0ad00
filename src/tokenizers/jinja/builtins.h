// What a template can do with values: operators, filters, tests, methods and functions. A name that is not known is an
// error.
#pragma once

#include "tokenizers/jinja/value.h"

namespace everygrad::io::jinja {

struct Arguments {
  /// Returns the argument at `position` or with the `name`, or else `fallback`.
  Value get(size_t position, std::string_view name, Value fallback = {}) const;

  List positional;
  Dict named;
};

/// Returns what a loop over `value` visits: a list's items, a dictionary's keys, or a text's characters.
List items_of(const Value& value, Budget& budget);
/// `container[key]`, which is undefined if there is no such item.
Value item_at(const Value& container, const Value& key, Budget& budget);
/// `container[start:stop:step]`. Each of the three may be none.
Value slice_of(const Value& container, const Value& start, const Value& stop, const Value& step, Budget& budget);
/// Applies a binary operator other than `and` and `or`.
Value apply_operator(std::string_view name, const Value& a, const Value& b, Budget& budget);

Value apply_filter(std::string_view name, const Value& value, const Arguments& arguments, Budget& budget);
bool apply_test(std::string_view name, const Value& value, const Arguments& arguments, Budget& budget);
Value call_function(std::string_view name, const Arguments& arguments);
/// Whether `call_function` knows this name.
bool is_function(std::string_view name);
/// Calls a method of Python's `str` or `dict`.
Value call_method(std::string_view name, const Value& object, const Arguments& arguments, Budget& budget);

}  // namespace everygrad::io::jinja
