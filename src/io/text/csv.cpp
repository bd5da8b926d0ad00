#include "io/text/csv.h"

#include <algorithm>
#include <map>

#include "io/tensors/stored.h"
#include "io/text/written_number.h"

namespace everygrad::io {
namespace {

/// Records, with what their quote marks show about the file.
struct Parse {
  Records records;
  /// The row whose quote is never closed, before which the parse has stopped; or 0.
  uint32_t unclosed_row = 0;
  size_t quoted_cells = 0;
  /// Whether a cell in quotes holds a doubled quote mark, as only a writer that quotes would make.
  bool has_escapes = false;
  /// The places in `records.list` of those that have a line break within quotes.
  std::vector<size_t> broken = {};
};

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

/// Up to `most` records.
Parse split(std::string_view text, char delimiter, bool quoting, size_t most) {
  Parse parse{{delimiter}};
  Records& records = parse.records;
  if (most == SIZE_MAX) records.content.reserve(text.size());
  for (uint32_t row = 1; !text.empty() && records.list.size() < most; ++row) {
    Record record{row, static_cast<uint32_t>(records.bounds.size() - 1), 0};
    bool is_broken = false;
    for (bool goes_on = true; goes_on; ++record.size) {
      bool is_unclosed = false;
      const std::optional<std::string> quoted = quoting ? take_quoted(text, delimiter, is_unclosed) : std::nullopt;
      if (is_unclosed) {
        parse.unclosed_row = row;
        return parse;
      }
      parse.quoted_cells += quoted ? 1 : 0;
      parse.has_escapes = parse.has_escapes || (quoted && quoted->find('"') != text.npos);
      is_broken = is_broken || (quoted && quoted->find('\n') != text.npos);
      size_t end = 0;
      while (end < text.size() && text[end] != delimiter && text[end] != '\n') ++end;
      records.content += trimmed(quoted ? *quoted : text.substr(0, end));
      records.bounds.push_back(static_cast<uint32_t>(records.content.size()));
      goes_on = end < text.size() && text[end] == delimiter;
      text.remove_prefix(std::min(end + 1, text.size()));
    }
    if (records.bounds[record.first_cell] == records.content.size()) {
      records.bounds.resize(record.first_cell + 1);
      continue;
    }
    if (is_broken) parse.broken.push_back(records.list.size());
    records.list.push_back(record);
  }
  return parse;
}

/// The commonest number of cells above one, and how many records have it.
std::pair<size_t, int> usual_width(const Records& records) {
  std::map<size_t, int> counts;
  std::pair<size_t, int> usual{1, 0};
  for (const Record& record : records.list) {
    if (record.size > 1 && ++counts[record.size] > usual.second) usual = {record.size, counts[record.size]};
  }
  return usual;
}

/// The comma comes last, since other delimiters are chosen to leave commas in the cells.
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

/// The lines of a record, if each would be a row of `width` cells were its quote marks only text; otherwise 0.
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

/// The row where a stray quote mark seems to open a cell that a later one closes; or 0.
uint32_t row_of_stray_quote(const Parse& parse) {
  const size_t width = usual_width(parse.records).first;
  const bool has_other_quotes = parse.has_escapes || parse.quoted_cells > parse.broken.size();
  uint32_t first = 0;
  size_t suspects = 0;
  for (const size_t place : parse.broken) {
    const Record& record = parse.records.list[place];
    const size_t rows = whole_rows_in(parse.records, record, width);
    // A few lines of prose may well have one delimiter each, and any line is a row of one cell.
    const bool may_be_prose = (has_other_quotes || width == 1) && rows * (width - 1) <= 3;
    if (rows == 0 || may_be_prose) continue;
    if (suspects++ == 0) first = record.row;
  }
  // Where most such cells are nothing like rows, the file does have line breaks in its cells.
  return 2 * suspects >= parse.broken.size() ? first : 0;
}

}  // namespace

Records split_records(std::string_view text, std::optional<char> delimiter, std::optional<bool> quoting) {
  check_format(text.size() < UINT32_MAX - 1, "it has ", format_bytes(text.size()), " of text; the most is 4 GiB");
  // Excel's way of naming the delimiter. Its line still counts as a row.
  if (text.starts_with("sep=") && text.size() > 5 && text[5] == '\n') {
    delimiter = delimiter.value_or(text[4]);
    text.remove_prefix(5);
  }
  if (!delimiter) delimiter = likeliest_delimiter(text, quoting.value_or(true));
  Parse parse = split(text, *delimiter, quoting.value_or(true), SIZE_MAX);
  const uint32_t stray_row = quoting ? 0 : row_of_stray_quote(parse);
  if (parse.unclosed_row == 0 && stray_row == 0) return std::move(parse.records);

  // Many files of tabs have no quoting, since their cells hold no tabs.
  if (!quoting && delimiter == '\t' && 2 * parse.quoted_cells <= parse.records.list.size() + 1)
    return split(text, '\t', false, SIZE_MAX).records;
  check_format(stray_row == 0, "row ", stray_row, " opens a quote that would join the rows below into one cell; ",
               "say whether quote marks enclose cells, with --quoting or --no-quoting or the option `quoting`");
  fail(ErrorKind::format, "row ", parse.unclosed_row, " opens a quote that is not closed; ",
       "if quote marks are only text, say so with --no-quoting or the option `quoting`");
}

}  // namespace everygrad::io
