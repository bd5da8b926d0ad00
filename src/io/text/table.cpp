// Looks up a table's columns and parses their cells as numbers. An ambiguous cell is an error that names its row.
#include "everygrad/io/table.h"

#include <algorithm>
#include <cmath>

#include "io/tensors/stored.h"
#include "io/text/spelling.h"
#include "io/text/table_cells.h"
#include "io/text/written_number.h"

namespace everygrad::io {
namespace {

bool has_mark(std::string_view cell) {
  return std::ranges::any_of(cell, [](char letter) { return letter == '.' || letter == ','; });
}

}  // namespace

std::string shortened(std::string_view text, size_t size) {
  size_t end = std::min(text.size(), size);
  while (end < text.size() && (text[end] & 0xc0) == 0x80) ++end;
  return concat(text.substr(0, end), end < text.size() ? "…" : "");
}

std::string in_quotes(std::string_view text) { return concat("\"", shortened(text, 60), "\""); }

void check_extent(uint64_t columns, uint64_t rows, uint64_t bytes) {
  constexpr uint64_t kMostColumns = 1 << 16, kFewCells = 1 << 22;
  check_format(columns <= kMostColumns, "it has ", columns, " columns; the most is ", kMostColumns);
  check_format(columns * rows <= kFewCells + 4 * bytes, "it has ", columns,
               " columns, and nearly all of its rows have far fewer cells");
}

void Table::Cells::add_column(const std::string& name, size_t source) {
  by_name.emplace(name, names.size());
  by_key.emplace(caseless_key(name), names.size());
  names.push_back(name);
  sources.push_back(source);
}

size_t Table::Cells::find(std::string_view name) const {
  if (const auto exact = by_name.find(std::string(name)); exact != by_name.end()) return exact->second;
  if (const auto alike = by_key.find(caseless_key(name)); alike != by_key.end()) return alike->second;
  constexpr size_t kShown = 20;
  std::string known;
  for (size_t i = 0; i < std::min(names.size(), kShown); ++i) known += concat(i > 0 ? ", " : "", in_quotes(names[i]));
  fail(ErrorKind::format, "there is no column ", in_quotes(name), ", only ", known,
       names.size() > kShown ? " and more" : "");
}

void Table::Cells::refuse(size_t row, size_t column, std::string_view cause) const {
  fail(ErrorKind::format, "row ", records.list[row].row, ", column ", in_quotes(names[column]), ": ",
       in_quotes(at(row, column)), " ", cause);
}

/// Returns the number of cells in a column that are numbers only with a decimal point, minus those that are numbers
/// only with a decimal comma.
int64_t Table::Cells::decimal_votes(size_t column) const {
  column_votes_.resize(names.size());
  if (column_votes_[column]) return *column_votes_[column];
  int64_t points = 0;
  for (size_t row = 0; row < size(); ++row) {
    const std::string_view cell = at(row, column);
    if (has_mark(cell)) points += int{read_number(cell, '.').has_value()} - int{read_number(cell, ',').has_value()};
  }
  return column_votes_[column].emplace(points);
}

char Table::Cells::shown_decimal(std::optional<size_t> column) const {
  if (decimal != 0) return decimal;
  int64_t points = column ? decimal_votes(*column) : 0;
  if (points == 0 && !table_votes_) {
    table_votes_ = 0;
    for (size_t other = 0; other < names.size(); ++other) *table_votes_ += decimal_votes(other);
  }
  if (points == 0) points = *table_votes_;
  return points == 0 ? char{0} : points > 0 ? '.' : ',';
}

double Table::Cells::number(size_t row, size_t column, const NumberFormat& earlier) const {
  const std::string_view cell = at(row, column);
  if (is_missing(cell)) return NAN;
  char mark = '.';
  if (has_mark(cell)) {
    // A file with the same delimiter as the earlier one probably has the same source, and so the same decimal mark.
    // Only the user's option or the column's own cells override that.
    const bool follows_earlier =
        decimal == 0 && decimal_votes(column) == 0 && earlier.decimal != 0 && earlier.delimiter == records.delimiter;
    const char shown = shown_decimal(column);
    mark = follows_earlier && shown == 0 ? earlier.decimal : shown;
    // If the delimiter is a comma, a tab or a bar, a point is a decimal point unless there is evidence against it.
    const bool is_plain = records.delimiter != ';' && earlier.decimal != ',' && cell.find(',') == cell.npos;
    if (mark == 0 && is_plain) mark = '.';
    const bool is_contested = follows_earlier && mark != earlier.decimal;
    if ((mark == 0 || is_contested) && is_number(cell)) {
      refuse(row, column,
             "may have a decimal mark or one of thousands; say whether the decimal mark is \".\" or \",\", with "
             "--decimal or the option `decimal`");
    }
  }
  if (const std::optional<double> value = read_number(cell, mark == ',' ? ',' : '.')) return *value;
  if (!is_number(cell)) refuse(row, column, "is not a number");
  refuse(row, column, concat("is not a number with the decimal ", mark == ',' ? "comma" : "point", " of the others"));
}

std::vector<std::string> Table::columns() const { return cells_->names; }
int64_t Table::size() const { return static_cast<int64_t>(cells_->size()); }
std::string Table::column_name(std::string_view column) const { return cells_->names[cells_->find(column)]; }
std::vector<std::string> Table::notes() const { return cells_->notes; }

std::string Table::decimal() const {
  const char mark = cells_->shown_decimal(std::nullopt);
  return mark != 0 ? std::string{mark} : "";
}

std::vector<std::string> Table::text(std::string_view column) const {
  const size_t place = cells_->find(column);
  std::vector<std::string> texts(cells_->size());
  for (size_t row = 0; row < texts.size(); ++row) texts[row] = cells_->at(row, place);
  return texts;
}

int64_t Table::file_row(int64_t index) const {
  if (index < 0 || index >= size()) fail(ErrorKind::out_of_range, "there is no row ", index, " among ", size());
  return cells_->records.list[index].row;
}

bool Table::is_numeric(std::string_view column) const {
  const size_t place = cells_->find(column);
  int64_t present = 0, numbers = 0;
  for (size_t row = 0; row < cells_->size(); ++row) {
    present += is_missing(cells_->at(row, place)) ? 0 : 1;
    numbers += is_number(cells_->at(row, place)) ? 1 : 0;
  }
  return numbers > 0 && 5 * numbers >= 4 * present;
}

std::vector<double> Table::numbers(std::string_view column) const {
  const size_t place = cells_->find(column);
  std::vector<double> values(cells_->size());
  for (size_t row = 0; row < values.size(); ++row) values[row] = cells_->number(row, place);
  return values;
}

}  // namespace everygrad::io
