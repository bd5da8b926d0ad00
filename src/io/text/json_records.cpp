#include "io/text/json_records.h"

#include <algorithm>

#include "io/json.h"
#include "io/named.h"

namespace everygrad::io {
namespace {

std::string_view after(std::string_view text, const char* skipped) {
  return text.substr(std::min(text.find_first_not_of(skipped), text.size()));
}

/// The length of the object that `text` begins with. If it is not closed, the parser will say what is wrong.
size_t object_length(std::string_view text) {
  int64_t depth = 0;
  bool is_quoted = false;
  for (size_t i = 0; i < text.size(); ++i) {
    const char letter = text[i];
    if (letter == '\\') ++i;
    if (letter == '"') is_quoted = !is_quoted;
    if (!is_quoted) depth += int{letter == '{'} - int{letter == '}'};
    if (depth == 0 || (is_quoted && letter == '\n')) return i + 1;
  }
  return text.size();
}

}  // namespace

bool is_json_records(std::string_view text) {
  text = after(text, " \t\n");
  if (text.starts_with('[')) text = after(text.substr(1), " \t\n");
  return text.starts_with('{') && after(text.substr(1), " \t\n").starts_with('"');
}

void for_each_record(std::string_view text, const std::function<void(JsonRecord&, uint32_t)>& on_record) {
  check_format(text.size() < UINT32_MAX, "it has ", format_bytes(text.size()), " of text; the most is 4 GiB");
  const bool is_list = after(text, " \t\n").starts_with('[');
  if (is_list) {
    const size_t end = text.find_last_not_of(" \t\n");
    check_format(text[end] == ']', "it begins as a JSON list, and does not end as one; it may be cut short");
    text = text.substr(0, end).substr(text.find('[') + 1);
  }
  for (uint32_t line = 1, count = 1;; ++count) {
    const std::string_view rest = after(text, " \t\n,");
    if (rest.empty()) return;
    const std::string_view object = rest.substr(0, object_length(rest));
    line += std::ranges::count(text.substr(0, text.size() - rest.size()), '\n');
    const uint32_t number = is_list ? count : line;
    named(concat(is_list ? "item " : "line ", number), [&] {
      check_format(object.starts_with('{'), "it is not a JSON object");
      check_nesting("it", object);
      try {
        JsonRecord record = JsonRecord::parse(object.begin(), object.end());
        on_record(record, number);
      } catch (const JsonRecord::exception& error) {
        refuse_json("it", error, object);
      }
    });
    line += std::ranges::count(object, '\n');
    text = rest.substr(object.size());
  }
}

}  // namespace everygrad::io
