// From a file's records to a table: which row is the header, and which rows are data.
#include <algorithm>
#include <map>

#include "everygrad/io/text.h"
#include "io/tensors/stored.h"
#include "io/text/spelling.h"
#include "io/text/table_cells.h"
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

/// One more than the place of the last cell that holds anything.
size_t reach(const Records& records, const Record& record) {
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

/// The place of the first record that is as full as a usual one.
size_t find_first_full(const Records& records) {
  const std::vector<Record>& list = records.list;
  std::map<size_t, size_t> counts;
  size_t usual = 0;
  for (const Record& record : list) {
    if (const size_t filled = count_filled(records, record); ++counts[filled] >= counts[usual]) usual = filled;
  }
  // pandas leaves its column of row numbers without a name.
  const auto is_full = [&](const Record& record) {
    const size_t filled = count_filled(records, record);
    return filled + (records.cell(record, 0).empty() && filled > 1 ? 1 : 0) >= usual;
  };
  size_t first = std::ranges::find_if(list, is_full) - list.begin();
  // Among rows with many gaps a title may pass for full, but then a row of more names follows it.
  while (first + 1 < list.size() && reach(records, list[first + 1]) > reach(records, list[first]) &&
         count_filled(records, list[first + 1]) > usual && count_numbers(records, list[first + 1]) == 0) {
    ++first;
  }
  return first;
}

/// The place of the header, or with none of the first row of data. The records before it are titles.
size_t find_start(const Records& records, bool has_header) {
  const std::vector<Record>& list = records.list;
  size_t start = find_first_full(records);
  if (has_header) {
    // Names just above the first numbers are no title, but a header that is too short.
    const bool follows_names =
        start > 0 && count_filled(records, list[start - 1]) > 1 && list[start - 1].size < reach(records, list[start]);
    return follows_names && !has_words(records, list[start]) ? start - 1 : start;
  }
  // A row with gaps is data too. A title is one text, or has fewer cells.
  const auto is_data = [&, width = reach(records, list[start])](const Record& record) {
    return record.size >= width && (count_filled(records, record) > 1 || !has_words(records, record));
  };
  while (start > 0 && is_data(list[start - 1])) --start;
  return start;
}

/// Short rows count as filled up, so a small file could ask for a table of any size.
void check_extent(uint64_t columns, uint64_t rows, uint64_t bytes) {
  constexpr uint64_t kMostColumns = 1 << 16, kFewCells = 1 << 22;
  check_format(columns <= kMostColumns, "it has ", columns, " columns; the most is ", kMostColumns);
  check_format(columns * rows <= kFewCells + 4 * bytes, "its header has ", columns,
               " cells, and nearly all of its rows have far fewer");
}

/// Leaves only the rows of data in the table's list.
void keep_data_rows(Table::Cells& table, size_t start, bool has_header) {
  Records& records = table.records;
  const Record first = records.list[start];
  const size_t needed = reach(records, first);
  size_t kept = 0, repeats = 0;
  for (const Record record : std::span(records.list).subspan(has_header ? start + 1 : start)) {
    // Files that were joined repeat their header.
    if (has_header && are_equal(records, record, first)) {
      ++repeats;
      continue;
    }
    check_format(reach(records, record) <= first.size && record.size >= needed, "row ", record.row, " has ",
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
    const bool is_new = table.by_name.emplace(name, table.names.size()).second;
    check_format(is_new, "row ", header.row, " names two columns ", in_quotes(name));
    table.by_key.emplace(caseless_key(name), table.names.size());
    table.names.push_back(name);
    table.sources.push_back(i);
  }
}

}  // namespace

Table read_table(std::span<const std::byte> bytes, const TableOptions& options) {
  const std::string delimiter = options.delimiter.value_or(","), decimal = options.decimal.value_or(".");
  check(delimiter.size() == 1 && delimiter != "\"" && delimiter != "\n", "the delimiter must be one character, not ",
        in_quotes(delimiter));
  check(decimal == "." || decimal == ",", R"(the decimal mark must be "." or ",", not )", in_quotes(decimal));
  const auto table = std::make_shared<Table::Cells>();
  if (options.decimal) table->decimal = decimal[0];
  table->records = split_records(read_text(bytes, {options.encoding}).text,
                                 options.delimiter ? std::optional(delimiter[0]) : std::nullopt, options.quoting);
  const Records& records = table->records;
  check_format(!records.list.empty(), "it has no rows");
  const size_t start = find_start(records, options.header);
  const Record header = records.list[start];
  check_format(!options.header || has_words(records, header), "row ", header.row,
               " should name the columns, but holds only numbers; add a header, or say that there is none");
  check_extent(header.size, records.list.size() - start, bytes.size());
  keep_data_rows(*table, start, options.header);
  name_columns(*table, header, options.header);
  return Table(table);
}

}  // namespace everygrad::io
