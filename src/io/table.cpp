// From records to named columns, and from a column's cells to numbers. What is unclear is an error that names its row.
#include "everygrad/io/table.h"

#include <algorithm>
#include <cmath>
#include <map>
#include <set>

#include "base/text.h"
#include "everygrad/io/text.h"
#include "io/csv.h"
#include "io/stored.h"
#include "io/written_number.h"

namespace everygrad::io {
namespace {

bool is_number(std::string_view cell) { return read_number(cell, '.') || read_number(cell, ','); }
size_t count_filled(const Record& record) { return record.cells.size() - std::ranges::count(record.cells, ""); }

/// One more than the place of the last cell that holds anything.
size_t reach(const Record& record) {
  return record.cells.rend() -
         std::find_if_not(record.cells.rbegin(), record.cells.rend(), std::mem_fn(&std::string::empty));
}

/// The first record that is as full as a usual one. Those before it are titles.
size_t find_header(const std::vector<Record>& records) {
  std::map<size_t, size_t> counts;
  size_t usual = 0;
  for (const Record& record : records) {
    if (const size_t filled = count_filled(record); ++counts[filled] >= counts[usual]) usual = filled;
  }
  // pandas leaves its column of row numbers without a name.
  const auto is_full = [&](const Record& record) {
    return count_filled(record) + (record.cells[0].empty() && count_filled(record) > 1 ? 1 : 0) >= usual;
  };
  auto header = std::ranges::find_if(records, is_full);
  // Among rows with many gaps a title may pass for full, but then a row of more names follows it.
  while (header + 1 != records.end() && reach(header[1]) > reach(*header) && count_filled(header[1]) > usual &&
         std::ranges::none_of(header[1].cells, is_number)) {
    ++header;
  }
  return header - records.begin();
}

/// Short rows are filled up, so a small file could ask for a table of any size.
void check_extent(uint64_t columns, uint64_t rows, uint64_t bytes) {
  constexpr uint64_t kMostColumns = 1 << 16, kFewCells = 1 << 22;
  check_format(columns <= kMostColumns, "it has ", columns, " columns; the most is ", kMostColumns);
  check_format(columns * rows <= kFewCells + 4 * bytes, "its header has ", columns,
               " cells, and nearly all of its rows have far fewer");
}

std::string in_quotes(std::string_view cell) {
  constexpr size_t kShown = 60;
  size_t end = std::min(cell.size(), kShown);
  while (end < cell.size() && (cell[end] & 0xc0) == 0x80) ++end;
  return concat("\"", cell.substr(0, end), end < cell.size() ? "…\"" : "\"");
}

}  // namespace

struct Table::Cells {
  std::vector<std::string> names;
  std::vector<int64_t> rows;
  std::vector<std::vector<std::string>> columns;
  char delimiter = ',';
  std::optional<char> decimal;

  size_t find(std::string_view name) const {
    auto found = std::ranges::find(names, name);
    if (found == names.end()) {
      found =
          std::ranges::find_if(names, [&](const std::string& own) { return same_but_for_case(own, trimmed(name)); });
    }
    if (found != names.end()) return found - names.begin();
    constexpr size_t kShown = 20;
    std::string known;
    for (size_t i = 0; i < std::min(names.size(), kShown); ++i) known += concat(i > 0 ? ", " : "", in_quotes(names[i]));
    fail(ErrorKind::format, "there is no column ", in_quotes(name), ", only ", known,
         names.size() > kShown ? " and more" : "");
  }

  /// How many more cells of a column are numbers only with a decimal point than only with a decimal comma.
  int64_t leaning(size_t column) const {
    int64_t points = 0;
    for (const std::string& cell : columns[column]) {
      if (cell.find_first_of(".,") != cell.npos)
        points += int{read_number(cell, '.').has_value()} - int{read_number(cell, ',').has_value()};
    }
    return points;
  }

  /// The column's own cells decide, or else the table's. "1.234" and "1,234" leave it open.
  std::optional<char> decimal_of(size_t column) const {
    if (decimal) return decimal;
    int64_t points = leaning(column);
    if (points == 0 && !table_leaning) {
      table_leaning = 0;
      for (size_t other = 0; other < columns.size(); ++other) *table_leaning += leaning(other);
    }
    if (points == 0) points = *table_leaning;
    return points == 0 ? std::nullopt : std::optional(points > 0 ? '.' : ',');
  }

  mutable std::optional<int64_t> table_leaning;
};

std::vector<std::string> Table::columns() const { return cells_->names; }
int64_t Table::size() const { return std::ssize(cells_->rows); }
std::string Table::column_name(std::string_view column) const { return cells_->names[cells_->find(column)]; }
std::vector<std::string> Table::text(std::string_view column) const { return cells_->columns[cells_->find(column)]; }

int64_t Table::file_row(int64_t index) const {
  if (index < 0 || index >= size()) fail(ErrorKind::out_of_range, "there is no row ", index, " among ", size());
  return cells_->rows[index];
}

bool Table::is_numeric(std::string_view column) const {
  int64_t present = 0, numbers = 0;
  for (const std::string& cell : cells_->columns[cells_->find(column)]) {
    present += is_missing(cell) ? 0 : 1;
    numbers += is_number(cell) ? 1 : 0;
  }
  return numbers > 0 && 5 * numbers >= 4 * present;
}

std::vector<double> Table::numbers(std::string_view column) const {
  const size_t place = cells_->find(column);
  const std::optional<char> decimal = cells_->decimal_of(place);
  std::vector<double> values;
  for (const std::string& cell : cells_->columns[place]) {
    const auto refuse = [&](const std::string& cause) {
      fail(ErrorKind::format, "row ", cells_->rows[values.size()], ", column ", in_quotes(cells_->names[place]), ": ",
           in_quotes(cell), " ", cause);
    };
    const std::optional<double> value = is_missing(cell) ? NAN : read_number(cell, decimal.value_or('.'));
    if (!value) {
      refuse(is_number(cell)
                 ? concat("is not a number with the decimal ", decimal == ',' ? "comma" : "point", " of the others")
                 : "is not a number");
    }
    // Where commas, tabs or bars divide the cells, a point is a decimal point unless something shows otherwise.
    if (!decimal && !is_missing(cell) && cell.find_first_of(cells_->delimiter == ';' ? ".," : ",") != cell.npos) {
      refuse("may have a decimal mark or one of thousands; say whether the decimal mark is \".\" or \",\"");
    }
    values.push_back(*value);
  }
  return values;
}

Table read_table(std::span<const std::byte> bytes, const TableOptions& options) {
  const std::string delimiter = options.delimiter.value_or(","), decimal = options.decimal.value_or(".");
  check(delimiter.size() == 1 && delimiter != "\"" && delimiter != "\n", "the delimiter must be one character, not ",
        in_quotes(delimiter));
  check(decimal == "." || decimal == ",", R"(the decimal mark must be "." or ",", not )", in_quotes(decimal));
  auto [found_delimiter, records] =
      split_records(read_text(bytes).text, options.delimiter ? std::optional(delimiter[0]) : std::nullopt);
  check_format(!records.empty(), "it has no rows");
  size_t first = find_header(records);
  const auto has_names = [](const Record& record) {
    return static_cast<size_t>(std::ranges::count_if(record.cells, is_number)) < count_filled(record);
  };
  // Names just above the first numbers are no title, but a header that is too short.
  if (options.header && !has_names(records[first]) && first > 0 && count_filled(records[first - 1]) > 1 &&
      records[first - 1].cells.size() < reach(records[first])) {
    --first;
  }
  Record header = records[first];
  if (!options.header) std::ranges::fill(header.cells, "");
  check_format(!options.header || has_names(header), "row ", header.row,
               " should name the columns, but holds only numbers; add a header, or say that there is none");

  const auto table = std::make_shared<Table::Cells>();
  table->delimiter = found_delimiter;
  if (options.decimal) table->decimal = decimal[0];
  const size_t width = header.cells.size(), needed = reach(records[first]);
  check_extent(width, records.size() - first, bytes.size());
  std::vector<std::vector<std::string>> columns(width);
  for (Record& record : std::span(records).subspan(first)) {
    // Files that were joined repeat their header.
    if (options.header && record.cells == header.cells) continue;
    check_format(reach(record) <= width && record.cells.size() >= needed, "row ", record.row, " has ",
                 record.cells.size(), record.cells.size() == 1 ? " cell" : " cells", ", but row ", header.row, " has ",
                 width, record.cells.size() > width ? "; a cell that holds the delimiter needs quotes" : "");
    record.cells.resize(width);
    for (size_t i = 0; i < width; ++i) columns[i].push_back(std::move(record.cells[i]));
    table->rows.push_back(record.row);
  }
  check_format(!table->rows.empty(), "it has no rows below its header");

  std::set<std::string_view> names;
  for (size_t i = 0; i < width; ++i) {
    const std::string& name = header.cells[i];
    if (name.empty() && std::ranges::all_of(columns[i], &std::string::empty)) continue;
    check_format(name.empty() || names.insert(name).second, "row ", header.row, " names two columns ", in_quotes(name));
    table->names.push_back(name.empty() ? concat("column ", i + 1) : name);
    table->columns.push_back(std::move(columns[i]));
  }
  return Table(table);
}

}  // namespace everygrad::io
