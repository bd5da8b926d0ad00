#include "io/text/json_records.h"

#include <algorithm>

#include "io/json.h"
#include "io/named.h"

namespace everygrad::io {
namespace {

std::string_view after(std::string_view text, const char* skipped) {
  return text.substr(std::min(text.find_first_not_of(skipped), text.size()));
}

/// Removes the object that `text` begins with, and returns it with null for each NaN, which Python writes. If it is not
/// closed, the parser will say what is wrong.
std::string take_object(std::string_view& text) {
  // The parser takes quadratic time in the fields of one object.
  constexpr int64_t kMostFields = 1 << 14;
  std::string object;
  std::vector<int64_t> open_fields;
  bool is_quoted = false;
  do {
    const char letter = text[0];
    const bool is_nan = !is_quoted && text.starts_with("NaN");
    const std::string_view piece = text.substr(0, is_nan ? 3 : letter == '\\' ? 2 : 1);
    object += is_nan ? "null" : piece;
    text.remove_prefix(piece.size());
    if (letter == '"') is_quoted = !is_quoted;
    if (is_quoted && letter == '\n') break;
    if (is_quoted) continue;
    if (letter == '{') open_fields.push_back(0);
    if (letter == '}') open_fields.pop_back();
    check_format(letter != ':' || ++open_fields.back() <= kMostFields, "an object has over ", kMostFields,
                 R"( fields; each row needs an object of its own, as pandas writes with orient="records")");
  } while (!text.empty() && !open_fields.empty());
  return object;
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
    line += std::ranges::count(text.substr(0, text.size() - rest.size()), '\n');
    text = rest;
    const uint32_t number = is_list ? count : line;
    named(concat(is_list ? "item " : "line ", number), [&] {
      check_format(text.starts_with('{'), "it is not a JSON object");
      const std::string object = take_object(text);
      line += std::ranges::count(object, '\n');
      check_nesting("it", object);
      try {
        JsonRecord record = JsonRecord::parse(object);
        on_record(record, number);
      } catch (const JsonRecord::exception& error) {
        refuse_json("it", error, object);
      }
    });
  }
}

}  // namespace everygrad::io
