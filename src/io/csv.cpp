#include "io/csv.h"

#include <algorithm>
#include <map>

#include "io/stored.h"
#include "io/written_number.h"

namespace everygrad::io {
namespace {

/// Takes a cell in quotes off the front, if one is there. Quotes that end before more text are only text.
std::optional<std::string> take_quoted(std::string_view& text, char delimiter, bool& is_unclosed) {
  const size_t start = text.find_first_not_of(' ');
  if (start == text.npos || text[start] != '"') return std::nullopt;
  std::string cell;
  size_t at = start + 1;
  for (;; at += 2) {
    const size_t quote = text.find('"', at);
    is_unclosed = quote == text.npos;
    if (is_unclosed) return std::nullopt;
    cell += text.substr(at, quote - at);
    at = quote;
    if (!text.substr(at).starts_with("\"\"")) break;
    cell += '"';
  }
  const size_t end = std::min(text.find_first_not_of(' ', at + 1), text.size());
  if (end < text.size() && text[end] != delimiter && text[end] != '\n') {
    is_unclosed = cell.find('\n') != cell.npos;
    return std::nullopt;
  }
  text.remove_prefix(end);
  return cell;
}

/// Up to `most` records. It stops before one whose quote is never closed, and names that row in `unclosed`.
std::vector<Record> split(std::string_view text, char delimiter, size_t most, int64_t& unclosed) {
  const char ends[] = {delimiter, '\n'};
  std::vector<Record> records;
  for (int64_t row = 1; !text.empty() && records.size() < most; ++row) {
    Record record{row, {}};
    for (bool goes_on = true; goes_on;) {
      bool is_unclosed = false;
      const std::optional<std::string> quoted = take_quoted(text, delimiter, is_unclosed);
      if (is_unclosed) {
        unclosed = row;
        return records;
      }
      const size_t end = std::min(text.find_first_of(std::string_view(ends, 2)), text.size());
      record.cells.emplace_back(trimmed(quoted ? *quoted : text.substr(0, end)));
      goes_on = end < text.size() && text[end] == delimiter;
      text.remove_prefix(std::min(end + 1, text.size()));
    }
    if (!std::ranges::all_of(record.cells, &std::string::empty)) records.push_back(std::move(record));
  }
  return records;
}

/// The comma comes last, since other delimiters are chosen to leave commas in the cells.
char likeliest_delimiter(std::string_view text) {
  constexpr size_t kSampled = 200;
  char best = ',';
  int best_count = 0;
  for (const char candidate : {'\t', ';', '|', ','}) {
    int64_t unclosed = 0;
    std::map<size_t, int> widths;
    for (const Record& record : split(text, candidate, kSampled, unclosed)) {
      if (record.cells.size() == 1 || ++widths[record.cells.size()] <= best_count) continue;
      best_count = widths[record.cells.size()];
      best = candidate;
    }
  }
  return best;
}

}  // namespace

Records split_records(std::string_view text, std::optional<char> delimiter) {
  // Excel's way of naming the delimiter. Its line still counts as a row.
  if (text.starts_with("sep=") && text.size() > 5 && text[5] == '\n') {
    delimiter = delimiter.value_or(text[4]);
    text.remove_prefix(5);
  }
  if (!delimiter) delimiter = likeliest_delimiter(text);
  int64_t unclosed = 0;
  Records result{*delimiter, split(text, *delimiter, SIZE_MAX, unclosed)};
  check_format(unclosed == 0, "row ", unclosed, " opens a quote that is not closed");
  return result;
}

}  // namespace everygrad::io
