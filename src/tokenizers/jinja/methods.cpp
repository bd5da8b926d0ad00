// Python's methods of strings and dictionaries, and the template's global functions.
#include <algorithm>
#include <cctype>
#include <cmath>
#include <ctime>

#include "io/text/unicode.h"
#include "tokenizers/jinja/builtins.h"

namespace everygrad::io::jinja {
namespace {

using Kind = Value::Kind;

/// The characters for which Python's `str.isspace` is true.
constexpr std::u32string_view kSpaces =
    U" \t\n\v\f\r\x1c\x1d\x1e\x1f\x85\xa0\u1680\u2000\u2001\u2002\u2003\u2004\u2005\u2006\u2007\u2008\u2009\u200a\u2028"
    U"\u2029\u202f\u205f\u3000";

bool is_absent(const Value& argument) { return argument.is(Kind::undefined) || argument.is(Kind::none); }

std::string stripped(std::string_view name, const std::string& text, const Value& characters) {
  const std::u32string removed = is_absent(characters) ? std::u32string(kSpaces) : decode_utf8(characters.text());
  std::u32string codes = decode_utf8(text);
  if (name != "lstrip") codes.erase(codes.find_last_not_of(removed) + 1);
  if (name != "rstrip") codes.erase(0, codes.find_first_not_of(removed));
  return to_utf8(codes);
}

/// Splits `text` at most `limit` times, or wherever it can if `limit` is negative.
List split(const std::string& text, const Value& separator, int64_t limit, Budget& budget) {
  List parts;
  const auto add = [&](std::string part) {
    budget.spend_bytes(4 * sizeof(Value));
    parts.emplace_back(std::move(part));
  };
  if (is_absent(separator)) {
    const std::u32string codes = decode_utf8(text);
    for (size_t start = codes.find_first_not_of(kSpaces); start != codes.npos;) {
      const size_t end = std::ssize(parts) == limit ? codes.npos : codes.find_first_of(kSpaces, start);
      add(to_utf8(std::u32string_view(codes).substr(start, end - start)));
      start = codes.find_first_not_of(kSpaces, end);
    }
    return parts;
  }
  if (separator.text().empty()) refuse("it splits a text at an empty separator");
  for (size_t start = 0;;) {
    const size_t end = std::ssize(parts) == limit ? text.npos : text.find(separator.text(), start);
    add(text.substr(start, end - start));
    if (end == text.npos) return parts;
    start = end + separator.text().size();
  }
}

std::string join(const std::string& separator, const List& parts) {
  std::string text;
  for (size_t i = 0; i < parts.size(); ++i) {
    text.append(i > 0 ? separator : "").append(parts[i].text());
    check_size(static_cast<double>(text.size()));
  }
  return text;
}

/// Applies `upper`, `lower`, `title` or `capitalize`. Templates use these for roles and types, which are ASCII.
std::string with_case(std::string_view name, std::string text) {
  bool is_in_word = false;
  for (char& letter : text) {
    const auto code = static_cast<unsigned char>(letter);
    if (code >= 0x80) refuse("\"", name, "\" is supported only for ASCII text");
    const bool is_upper =
        name == "upper" || (name == "title" && !is_in_word) || (name == "capitalize" && &letter == text.data());
    is_in_word = std::isalpha(code) != 0;
    letter = static_cast<char>(is_upper ? std::toupper(code) : std::tolower(code));
  }
  return text;
}

Value call_text_method(std::string_view name, const std::string& text, const Arguments& arguments, Budget& budget) {
  const Value first = arguments.get(0, "sep");
  // A search compares up to the argument's length at each position.
  budget.spend_bytes(text.size() * std::min<size_t>(1 + first.size_in_bytes() / 32, 64));
  if (name != "join" && first.size_in_bytes() > 4096) refuse("an argument of \"", name, "\" is longer than 4 KiB");
  if (name == "strip" || name == "lstrip" || name == "rstrip") return stripped(name, text, first);
  if (name == "upper" || name == "lower" || name == "title" || name == "capitalize") return with_case(name, text);
  if (name == "split") return split(text, first, arguments.get(1, "maxsplit", int64_t{-1}).integer(), budget);
  if (name == "join") return join(text, items_of(first, budget));
  if (name == "replace") {
    const int64_t limit = arguments.get(2, "count", int64_t{-1}).integer();
    return join(arguments.get(1, "new").text(), split(text, first.text(), limit, budget));
  }
  if ((name == "startswith" || name == "endswith") && arguments.positional.size() == 1) {
    return std::ranges::any_of(first.is(Kind::list) ? first.list() : List{first}, [&](const Value& part) {
      return name == "startswith" ? text.starts_with(part.text()) : text.ends_with(part.text());
    });
  }
  refuse("the method \"", name, "\" of a text is not supported");
}

List range(const List& arguments) {
  if (arguments.empty() || arguments.size() > 3) refuse("range takes one to three numbers");
  const auto number = [&](size_t i) { return static_cast<double>(arguments[i].integer()); };
  const double start = arguments.size() > 1 ? number(0) : 0, stop = number(arguments.size() > 1 ? 1 : 0);
  const double step = arguments.size() > 2 ? number(2) : 1, count = std::ceil((stop - start) / step);
  // Jinja's sandbox has the same limit.
  if (!(count <= 100'000) || std::abs(start) + std::abs(stop) > 0x1p53) refuse("a range is too long");
  List numbers;
  while (static_cast<double>(numbers.size()) < count) {
    numbers.emplace_back(static_cast<int64_t>(start + step * static_cast<double>(numbers.size())));
  }
  return numbers;
}

std::string local_time(const std::string& format) {
  const std::time_t now = std::time(nullptr);
  char text[256];
  return {text, std::strftime(text, sizeof text, format.c_str(), std::localtime(&now))};
}

}  // namespace

Value Arguments::get(size_t position, std::string_view name, Value fallback) const {
  if (position < positional.size()) return positional[position];
  const Value* given = find(named, name);
  if (given != nullptr) return *given;
  return fallback;
}

Value call_method(std::string_view name, const Value& object, const Arguments& arguments, Budget& budget) {
  if (object.is(Kind::text)) return call_text_method(name, object.text(), arguments, budget);
  if (!object.is(Kind::dict)) object.refuse_as(concat("an object with the method \"", name, "\"").c_str());
  if (name == "get") {
    const Value found = item_at(object, arguments.get(0, "key"), budget);
    return found.is(Kind::undefined) ? arguments.get(1, "default", nullptr) : found;
  }
  List results = items_of(object, budget);
  if (name == "keys") return results;
  if (name != "values" && name != "items") refuse("the method \"", name, "\" of a dictionary is not supported");
  for (size_t i = 0; i < results.size(); ++i) {
    const Value& value = object.dict()[i].second;
    results[i] = name == "values" ? value : Value(List{results[i], value});
  }
  return results;
}

bool is_function(std::string_view name) {
  constexpr std::string_view kNames[] = {"range", "strftime_now", "raise_exception", "dict", "namespace"};
  return std::ranges::count(kNames, name) > 0;
}

Value call_function(std::string_view name, const Arguments& arguments) {
  if (name == "range") return range(arguments.positional);
  if (name == "strftime_now") return local_time(arguments.get(0, "format").text());
  if (name == "raise_exception") fail(ErrorKind::invalid_argument, to_text(arguments.get(0, "message")));
  if ((name == "dict" || name == "namespace") && arguments.positional.empty()) {
    const Value fields(arguments.named);
    return name == "dict" ? fields : Value(std::make_shared<Dict>(fields.dict()));
  }
  refuse("the function \"", name, "\" is not supported");
}

}  // namespace everygrad::io::jinja
