#include "io/text/csv.h"

#include <algorithm>
#include <map>

#include "io/tensors/stored.h"
#include "io/text/written_number.h"

namespace everygrad::io {
namespace {

/// The parsed records, with statistics on quote marks that help to detect stray ones.
struct Parse {
  Records records;
  /// The row with a quote that is never closed, or 0. Parsing stops at that row.
  uint32_t unclosed_row = 0;
  size_t quoted_cells = 0;
  /// True if a quoted cell holds a doubled quote mark, which only a program that quotes its cells would write.
  bool has_escapes = false;
  /// The indices in `records.list` of the records that have a line break inside quotes.
  std::vector<size_t> multiline = {};
};

/// If `text` begins with a quoted cell, removes it and returns its content. If more text follows the closing quote, the
/// quote marks are ordinary text.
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

/// Parses at most `most` records.
Parse split(std::string_view text, char delimiter, bool quoting, size_t most) {
  Parse parse{{delimiter}};
  Records& records = parse.records;
  if (most == SIZE_MAX) records.content.reserve(text.size());
  for (uint32_t row = 1; !text.empty() && records.list.size() < most; ++row) {
    Record record{row, static_cast<uint32_t>(records.bounds.size() - 1), 0};
    bool is_multiline = false;
    for (bool has_more = true; has_more; ++record.size) {
      bool is_unclosed = false;
      const std::optional<std::string> quoted = quoting ? take_quoted(text, delimiter, is_unclosed) : std::nullopt;
      if (is_unclosed) {
        parse.unclosed_row = row;
        return parse;
      }
      parse.quoted_cells += quoted ? 1 : 0;
      parse.has_escapes = parse.has_escapes || (quoted && quoted->find('"') != text.npos);
      is_multiline = is_multiline || (quoted && quoted->find('\n') != text.npos);
      size_t end = 0;
      while (end < text.size() && text[end] != delimiter && text[end] != '\n') ++end;
      records.content += trimmed(quoted ? *quoted : text.substr(0, end));
      records.bounds.push_back(static_cast<uint32_t>(records.content.size()));
      has_more = end < text.size() && text[end] == delimiter;
      text.remove_prefix(std::min(end + 1, text.size()));
    }
    if (records.bounds[record.first_cell] == records.content.size()) {
      records.bounds.resize(record.first_cell + 1);
      continue;
    }
    if (is_multiline) parse.multiline.push_back(records.list.size());
    records.list.push_back(record);
  }
  return parse;
}

/// Returns the most common number of cells above one, and the number of records that have it.
std::pair<size_t, int> usual_width(const Records& records) {
  std::map<size_t, int> counts;
  std::pair<size_t, int> usual{1, 0};
  for (const Record& record : records.list) {
    if (record.size > 1 && ++counts[record.size] > usual.second) usual = {record.size, counts[record.size]};
  }
  return usual;
}

/// Picks the delimiter that gives the most records the same width. The comma loses ties, because files use other
/// delimiters in order to keep commas in their cells.
char likeliest_delimiter(std::string_view text, bool quoting) {
  constexpr size_t kSampled = 200;
  char best = ',';
  int best_count = 0;
  for (const char candidate : {'\t', ';', '|', ','}) {
    const int count = usual_width(split(text, candidate, quoting, kSampled).records).second;
    if (count <= best_count) continue;
    best_count = count;
    best = candidate;
  }
  return best;
}

/// Treats a record's quote marks as ordinary text. Returns its number of lines if it has several and each is then a row
/// of `width` cells, and otherwise 0.
size_t whole_rows_in(const Records& records, const Record& record, size_t width) {
  std::string joined;
  for (size_t i = 0; i < record.size; ++i) {
    if (i > 0) joined += records.delimiter;
    joined += records.cell(record, i);
  }
  const std::vector<Record> lines = split(joined, records.delimiter, false, SIZE_MAX).records.list;
  const bool are_whole = std::ranges::all_of(lines, [&](const Record& line) { return line.size == width; });
  return are_whole && lines.size() > 1 ? lines.size() : 0;
}

/// Returns the first row where a stray quote mark seems to open a cell that a later one closes, or 0.
uint32_t row_of_stray_quote(const Parse& parse) {
  const size_t width = usual_width(parse.records).first;
  const bool has_other_quotes = parse.has_escapes || parse.quoted_cells > parse.multiline.size();
  uint32_t first = 0;
  size_t suspects = 0;
  for (const size_t place : parse.multiline) {
    const Record& record = parse.records.list[place];
    const size_t rows = whole_rows_in(parse.records, record, width);
    // A few lines of prose can have one delimiter each by chance, and in a table of one column every line looks like a
    // row.
    const bool may_be_prose = (has_other_quotes || width == 1) && rows * (width - 1) <= 3;
    if (rows == 0 || may_be_prose) continue;
    if (suspects == 0) first = record.row;
    ++suspects;
  }
  // If most multiline cells do not look like rows, the file really has line breaks in its cells.
  return 2 * suspects >= parse.multiline.size() ? first : 0;
}

}  // namespace

void Records::add(uint32_t row, const std::vector<std::string>& cells) {
  if (std::ranges::all_of(cells, [](const std::string& cell) { return trimmed(cell).empty(); })) return;
  list.push_back({row, static_cast<uint32_t>(bounds.size() - 1), static_cast<uint32_t>(cells.size())});
  for (const std::string& cell : cells) {
    check_format(content.size() + cell.size() < UINT32_MAX / 2, "its cells have more than 2 GiB of text");
    content += trimmed(cell);
    bounds.push_back(static_cast<uint32_t>(content.size()));
  }
}

void Records::pad_to(size_t width) {
  std::vector<uint32_t> padded = {0};
  for (Record& record : list) {
    const auto first = static_cast<uint32_t>(padded.size() - 1);
    for (size_t i = 1; i <= width; ++i) padded.push_back(bounds[record.first_cell + std::min<size_t>(i, record.size)]);
    record = {record.row, first, static_cast<uint32_t>(width)};
  }
  bounds = std::move(padded);
}

Records split_records(std::string_view text, std::optional<char> delimiter, std::optional<bool> quoting) {
  check_format(text.size() < UINT32_MAX - 1, "it has ", format_bytes(text.size()), " of text; the most is 4 GiB");
  // Excel names the delimiter in a first line such as "sep=;". That line still counts in row numbers.
  if (text.starts_with("sep=") && text.size() > 5 && text[5] == '\n') {
    delimiter = delimiter.value_or(text[4]);
    text.remove_prefix(5);
  }
  if (!delimiter) delimiter = likeliest_delimiter(text, quoting.value_or(true));
  Parse parse = split(text, *delimiter, quoting.value_or(true), SIZE_MAX);
  const uint32_t stray_row = quoting ? 0 : row_of_stray_quote(parse);
  if (parse.unclosed_row == 0 && stray_row == 0) return std::move(parse.records);

  // Many tab-separated files use no quoting, because their cells hold no tabs.
  if (!quoting && delimiter == '\t' && 2 * parse.quoted_cells <= parse.records.list.size() + 1)
    return split(text, '\t', false, SIZE_MAX).records;
  check_format(stray_row == 0, "row ", stray_row, " opens a quote that would join the rows below into one cell; ",
               "say whether quote marks enclose cells, with --quoting or --no-quoting or the option `quoting`");
  fail(ErrorKind::format, "row ", parse.unclosed_row, " opens a quote that is not closed; ",
       "if quote marks are only text, say so with --no-quoting or the option `quoting`");
}

}  // namespace everygrad::io
