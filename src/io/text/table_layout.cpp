// Builds a table from a file's records, by deciding which row is the header and which rows are data.
#include <algorithm>
#include <map>

#include "everygrad/io/text.h"
#include "io/tensors/stored.h"
#include "io/text/json_records.h"
#include "io/text/table_cells.h"
#include "io/text/workbook.h"
#include "io/text/written_number.h"

namespace everygrad::io {
namespace {

size_t count_filled(const Records& records, const Record& record) {
  size_t filled = 0;
  for (size_t i = 0; i < record.size; ++i) filled += records.cell(record, i).empty() ? 0 : 1;
  return filled;
}

size_t count_numbers(const Records& records, const Record& record) {
  size_t numbers = 0;
  for (size_t i = 0; i < record.size; ++i) numbers += is_number(records.cell(record, i)) ? 1 : 0;
  return numbers;
}

bool has_words(const Records& records, const Record& record) {
  return count_numbers(records, record) < count_filled(records, record);
}

/// Returns the number of cells, not counting empty ones at the end.
size_t used_width(const Records& records, const Record& record) {
  size_t end = record.size;
  while (end > 0 && records.cell(record, end - 1).empty()) --end;
  return end;
}

bool are_equal(const Records& records, const Record& a, const Record& b) {
  for (size_t i = 0; i < std::max(a.size, b.size); ++i) {
    if (records.cell(a, i) != records.cell(b, i)) return false;
  }
  return true;
}

/// Returns the index of the first record that has at least the usual number of non-empty cells.
size_t find_first_full(const Records& records) {
  const std::vector<Record>& list = records.list;
  std::map<size_t, size_t> counts;
  size_t usual = 0;
  for (const Record& record : list) {
    const size_t filled = count_filled(records, record);
    ++counts[filled];
    if (counts[filled] >= counts[usual]) usual = filled;
  }
  // pandas leaves its column of row numbers without a name.
  const auto is_full = [&](const Record& record) {
    const size_t filled = count_filled(records, record);
    return filled + (records.cell(record, 0).empty() && filled > 1 ? 1 : 0) >= usual;
  };
  size_t first = std::ranges::find_if(list, is_full) - list.begin();
  // If the data has many gaps, a title can look full. A longer row of names then follows it.
  while (first + 1 < list.size() && used_width(records, list[first + 1]) > used_width(records, list[first]) &&
         count_filled(records, list[first + 1]) > usual && count_numbers(records, list[first + 1]) == 0) {
    ++first;
  }
  return first;
}

/// Returns the index of the header, or of the first data row if there is no header. Earlier records are titles.
size_t find_start(const Records& records, bool has_header) {
  const std::vector<Record>& list = records.list;
  size_t start = find_first_full(records);
  if (has_header) {
    // A row of names directly above the first numbers is a header that is too short, not a title.
    const bool follows_names = start > 0 && count_filled(records, list[start - 1]) > 1 &&
                               list[start - 1].size < used_width(records, list[start]);
    return follows_names && !has_words(records, list[start]) ? start - 1 : start;
  }
  // A row with gaps is also data. A title has a single cell of text, or fewer cells than the data.
  const auto is_data = [&, width = used_width(records, list[start])](const Record& record) {
    return record.size >= width && (count_filled(records, record) > 1 || !has_words(records, record));
  };
  while (start > 0 && is_data(list[start - 1])) --start;
  return start;
}

/// Removes titles and headers from the table's list of records.
void keep_data_rows(Table::Cells& table, size_t start, bool has_header) {
  Records& records = table.records;
  const Record first = records.list[start];
  const size_t needed = used_width(records, first);
  size_t kept = 0, repeats = 0;
  for (const Record record : std::span(records.list).subspan(has_header ? start + 1 : start)) {
    // Concatenated files repeat their header.
    if (has_header && are_equal(records, record, first)) {
      ++repeats;
      continue;
    }
    check_format(used_width(records, record) <= first.size && record.size >= needed, "row ", record.row, " has ",
                 record.size, record.size == 1 ? " cell" : " cells", ", but row ", first.row, " has ", first.size,
                 record.size > first.size ? "; a cell that holds the delimiter needs quotes" : "");
    records.list[kept++] = record;
  }
  records.list.resize(kept);
  check_format(kept > 0, "it has no rows below its header");
  const auto rows = [](size_t count) { return concat("passed over ", count, count == 1 ? " row" : " rows"); };
  if (start > 0) table.notes.push_back(concat(rows(start), " above row ", first.row, ", as a title"));
  if (repeats > 0) table.notes.push_back(concat(rows(repeats), " with the header again"));
}

void name_columns(Table::Cells& table, const Record& header, bool has_header) {
  const Records& records = table.records;
  for (size_t i = 0; i < header.size; ++i) {
    const std::string_view given = has_header ? records.cell(header, i) : "";
    const auto is_blank = [&](const Record& record) { return records.cell(record, i).empty(); };
    if (given.empty() && std::ranges::all_of(records.list, is_blank)) continue;
    const std::string name = given.empty() ? concat("column ", i + 1) : std::string(given);
    check_format(!table.by_name.contains(name), "row ", header.row, " names two columns ", in_quotes(name));
    table.add_column(name, i);
  }
}

/// Finds the header and the data among the table's records.
void lay_out(Table::Cells& table, bool has_header, uint64_t bytes) {
  const Records& records = table.records;
  check_format(!records.list.empty(), "it has no rows");
  const size_t start = find_start(records, has_header);
  const Record header = records.list[start];
  check_format(!has_header || has_words(records, header), "row ", header.row,
               " should name the columns, but holds only numbers; add a header, or say that there is none");
  check_extent(header.size, records.list.size() - start, bytes);
  keep_data_rows(table, start, has_header);
  name_columns(table, header, has_header);
}

/// Checks the options, and returns a table that has no records yet.
std::shared_ptr<Table::Cells> empty_table(const TableOptions& options) {
  const std::string delimiter = options.delimiter.value_or(","), decimal = options.decimal.value_or(".");
  check(delimiter.size() == 1 && delimiter != "\"" && delimiter != "\n", "the delimiter must be one character, not ",
        in_quotes(delimiter));
  check(decimal == "." || decimal == ",", R"(the decimal mark must be "." or ",", not )", in_quotes(decimal));
  const auto table = std::make_shared<Table::Cells>();
  if (options.decimal) table->decimal = decimal[0];
  return table;
}

bool is_zip(std::span<const std::byte> bytes) { return as_text(bytes).starts_with("PK\x03\x04"); }

}  // namespace

Table read_table(std::span<const std::byte> bytes, const TableOptions& options) {
  const auto table = empty_table(options);
  check_format(!is_zip(bytes), "it is a zip archive; if it is an .xlsx spreadsheet, read it with open_table");
  check(!options.sheet, "only a workbook has sheets");
  const std::string text = read_text(bytes, {options.encoding}).text;
  if (!options.delimiter && is_json_records(text)) {
    read_json_table(text, *table);
    return Table(table);
  }
  table->records = split_records(text, options.delimiter ? std::optional(options.delimiter->front()) : std::nullopt,
                                 options.quoting);
  lay_out(*table, options.header, bytes.size());
  return Table(table);
}

Future<Table> open_table(std::span<const std::byte> bytes, const TableOptions& options) {
  if (!is_zip(bytes) && !as_text(bytes).starts_with("\x1f\x8b")) co_return read_table(bytes, options);
  // The argument may be destroyed during the first co_await.
  const TableOptions given = options;
  Bytes content = co_await gunzip(bytes);
  if (!is_zip(content)) co_return read_table(content, given);
  const auto table = empty_table(given);
  Future<Sheet> reading = read_sheet(std::move(content), given.sheet);
  Sheet sheet = co_await reading;
  table->records = std::move(sheet.records);
  table->notes = std::move(sheet.notes);
  lay_out(*table, given.header, table->records.bounds.size());
  co_return Table(table);
}

Table table_of_lines(const std::string& column, std::string_view text) {
  const auto table = std::make_shared<Table::Cells>();
  table->add_column(column, 0);
  for (uint32_t line = 1; !text.empty(); ++line) {
    const size_t end = std::min(text.find('\n'), text.size() - 1) + 1;
    table->records.add(line, {std::string(text.substr(0, end))});
    text.remove_prefix(end);
  }
  check_format(table->size() > 0, "it has no text");
  return Table(table);
}

}  // namespace everygrad::io
