// Converts values to Python's text and to JSON, and JSON to values.
#include <algorithm>

#include "io/json.h"
#include "io/text/unicode.h"
#include "tokenizers/jinja/value.h"

namespace everygrad::io::jinja {
namespace {

using Kind = Value::Kind;

std::string escape_code(const char* prefix, char32_t code, int digits) {
  std::string text = prefix;
  for (int i = digits - 1; i >= 0; --i) text += "0123456789abcdef"[code >> (4 * i) & 15];
  return text;
}

/// Writes a value as JSON, or as Python's `repr` does.
class Printer {
 public:
  Printer(JsonStyle style, bool is_python) : style_(std::move(style)), is_python_(is_python) {}

  void print(const Value& value, int64_t level) {
    switch (value.kind()) {
      case Kind::none: text += is_python_ ? "None" : "null"; break;
      case Kind::boolean:
        text += value.is_true() ? (is_python_ ? "True" : "true") : (is_python_ ? "False" : "false");
        break;
      case Kind::integer: text += concat(value.integer()); break;
      case Kind::real: text += dump(value.real()); break;
      case Kind::text: quote(value.text()); break;
      case Kind::list:
        return print_items("[]", value.list(), level, [&](const Value& item) { print(item, level + 1); });
      case Kind::dict: return print_dict(value.dict(), level);
      default: value.refuse_as("a value that can be printed");
    }
  }

  std::string text;

 private:
  template <class Items, class PrintItem>
  void print_items(const char* brackets, const Items& items, int64_t level, const PrintItem& print_item) {
    text += brackets[0];
    for (size_t i = 0; i < items.size(); ++i) {
      if (i > 0) text += style_.item_separator;
      break_line(level + 1);
      print_item(items[i]);
    }
    if (!items.empty()) break_line(level);
    text += brackets[1];
  }

  void print_dict(Dict entries, int64_t level) {
    if (style_.sorts_keys) std::ranges::sort(entries, {}, &Dict::value_type::first);
    print_items("{}", entries, level, [&](const Dict::value_type& entry) {
      quote(entry.first);
      text += style_.key_separator;
      print(entry.second, level + 1);
    });
  }

  void break_line(int64_t level) {
    const auto spaces =
        static_cast<double>(std::max<int64_t>(style_.indent.value_or(0), 0)) * static_cast<double>(level);
    check_size(static_cast<double>(text.size()) + spaces);
    if (style_.indent) text.append("\n").append(static_cast<size_t>(spaces), ' ');
  }

  void quote(std::string_view content) {
    const bool has_only_single_quotes = content.find('\'') != content.npos && content.find('"') == content.npos;
    const char mark = is_python_ && !has_only_single_quotes ? '\'' : '"';
    const std::string_view named = is_python_ ? "\n\r\t" : "\n\r\t\b\f";
    text += mark;
    for (const char32_t code : decode_utf8(content)) {
      const size_t name = code < 0x20 ? named.find(static_cast<char>(code)) : named.npos;
      if (code == static_cast<char32_t>(mark) || code == '\\') {
        text += {'\\', static_cast<char>(code)};
      } else if (name != named.npos) {
        text += {'\\', "nrtbf"[name]};
      } else if (is_python_ && (is_unprintable(code) || code == 0xa0)) {
        text += escape_code("\\x", code, 2);
      } else if (style_.is_ascii && code > 0xffff) {
        text += escape_code("\\u", 0xd7c0 + (code >> 10), 4) + escape_code("\\u", 0xdc00 + (code & 0x3ff), 4);
      } else {
        text += code < 0x20 || (style_.is_ascii && code > 0x7e) ? escape_code("\\u", code, 4) : to_utf8({&code, 1});
      }
    }
    text += mark;
  }

  JsonStyle style_;
  bool is_python_;
};

/// Builds a Value from the events of nlohmann/json's parser, whose own objects sort their keys.
class ValueBuilder {
 public:
  bool null() { return add(nullptr); }
  bool boolean(bool flag) { return add(flag); }
  bool number_integer(int64_t number) { return add(number); }
  bool number_unsigned(uint64_t number) {
    return number <= INT64_MAX ? add(static_cast<int64_t>(number)) : add(static_cast<double>(number));
  }
  bool number_float(double number, const std::string& /*text*/) { return add(number); }
  bool string(std::string& text) { return add(std::move(text)); }
  bool key(std::string& text) { return add(std::move(text)); }
  bool start_array(size_t /*size*/) { return open_.emplace_back().empty(); }
  bool start_object(size_t size) { return start_array(size); }
  bool end_array() { return add(close()); }

  bool end_object() {
    const List keys_and_values = close();
    Dict dict;
    for (size_t i = 0; i < keys_and_values.size(); i += 2)
      assign(dict, keys_and_values[i].text(), keys_and_values[i + 1]);
    return add(std::move(dict));
  }

  static bool binary(Json::binary_t& /*bytes*/) { return false; }
  static bool parse_error(size_t /*position*/, const std::string& /*token*/, const Json::exception& /*error*/) {
    return false;
  }

  Value result() const { return open_[0][0]; }

 private:
  bool add(Value value) {
    open_.back().push_back(std::move(value));
    return true;
  }

  List close() {
    List items = std::move(open_.back());
    open_.pop_back();
    return items;
  }

  /// The items so far of each array and object that has begun. The first holds the result.
  std::vector<List> open_{1};
};

}  // namespace

std::string to_text(const Value& value) {
  if (value.is(Kind::text)) return value.text();
  Printer printer({}, true);
  if (!value.is(Kind::undefined)) printer.print(value, 0);
  return std::move(printer.text);
}

std::string to_json(const Value& value, const JsonStyle& style) {
  Printer printer(style, false);
  printer.print(value, 0);
  return std::move(printer.text);
}

Value from_json(std::string_view what, std::string_view text) {
  check_nesting(what, text);
  ValueBuilder builder;
  check_format(Json::sax_parse(text.begin(), text.end(), &builder), what, " is not valid JSON");
  return builder.result();
}

}  // namespace everygrad::io::jinja
