// Makes one float of each cell, on the host. The network takes it from there, so the rest is exported to ONNX.
#include <algorithm>
#include <cfloat>
#include <cmath>
#include <map>
#include <numeric>

#include "everygrad/operators.h"
#include "everygrad/ops.h"
#include "io/tensors/stored.h"
#include "io/text/written_number.h"
#include "tasks/table/categories.h"
#include "tasks/table/date_columns.h"
#include "tasks/table/number_reader.h"
#include "tasks/table/schema.h"

namespace everygrad::tasks {
namespace {

/// The index in a table of each of the schema's columns.
std::vector<size_t> find_columns(const io::Table::Cells& cells, const Schema& schema) {
  std::vector<size_t> indices;
  std::map<size_t, std::string_view> taken;
  for (const Column& column : schema.columns) {
    indices.push_back(cells.find(column.name));
    const std::string_view first = taken.try_emplace(indices.back(), column.name).first->second;
    io::check_format(first == column.name, "the model needs both the columns ", io::in_quotes(first), " and ",
                     io::in_quotes(column.name), ", and there is only ", io::in_quotes(cells.names[indices.back()]));
  }
  return indices;
}

double scaled(double number, const Column& column) {
  return std::clamp((number - column.centre) / column.scale, column.low, column.high);
}

/// Returns a function from a row to the value of its cell in one column that holds no dates.
std::function<double(int64_t)> cell_reader(const io::Table::Cells& cells, size_t index, const Schema& schema,
                                           const Column& column) {
  if (!column.categories.empty()) {
    return [&, index,
            categories = NameIndex(column.categories, NameKind::categories, schema.is_version_1)](int64_t row) mutable {
      const int32_t found = categories.find(cells.at(row, index));
      if (found < 0 && column.is_boolean && !io::is_missing(cells.at(row, index)) && !truth_of(cells.at(row, index)))
        cells.refuse(row, index, "says neither true nor false, as this column did in training");
      return found;
    };
  }
  return [&, index, read = NumberReader(cells, index, schema, column)](int64_t row) mutable {
    const double number = read(row);
    if (!schema.is_version_1) return scaled(number, column);
    if (std::abs(number) > FLT_MAX) cells.refuse(row, index, "is too large");
    return number;
  };
}

/// A tensor that holds `field` of each column.
Tensor tensor_of(const std::vector<const Column*>& columns, const std::function<double(const Column&)>& field) {
  std::vector<double> values;
  values.reserve(columns.size());
  for (const Column* column : columns) values.push_back(field(*column));
  return tensor(values, values.size());
}

}  // namespace

std::vector<int64_t> all_rows(const io::Table& table) {
  std::vector<int64_t> rows(table.size());
  std::iota(rows.begin(), rows.end(), 0);
  return rows;
}

std::vector<float> read_cells(const io::Table& table, const Schema& schema, const std::vector<int64_t>& rows) {
  const size_t width = schema.columns.size();
  const std::vector<size_t> indices = find_columns(table.cells(), schema);
  std::vector<float> values(rows.size() * width);
  std::vector<double> days;
  for (size_t i = 0; i < width; ++i) {
    const Column& column = schema.columns[i];
    // The parts of a date follow one another, and share one reading of it.
    if (column.date_part && (i == 0 || indices[i] != indices[i - 1] || days.empty()))
      days = read_dates(table.cells(), indices[i], column);
    const auto read_part = [&](int64_t row) { return scaled(date_part(days[row], column.date_part.value()), column); };
    const auto read = column.date_part ? read_part : cell_reader(table.cells(), indices[i], schema, column);
    for (size_t j = 0; j < rows.size(); ++j) values[j * width + i] = static_cast<float>(read(rows[j]));
  }
  return values;
}

Tensor cells_from_float32(const Tensor& numbers, const Schema& schema) {
  if (schema.is_version_1) return numbers;
  std::vector<const Column*> columns;
  for (const Column& column : schema.columns) {
    columns.push_back(&column);
    check(std::abs(column.centre) * FLT_EPSILON <= column.scale / 50, "the numbers of the column ",
          io::in_quotes(column.name), " lie too close together for a float32 input; take ", column.centre,
          " from them, and train again");
  }
  const auto each = [&](const std::function<double(const Column&)>& field) {
    return tensor_of(columns, field).to(numbers.device());
  };
  const Tensor scaled = (numbers - each(&Column::centre)) / each(&Column::scale);
  const Tensor bounded = scaled.clamp(each(&Column::low), each(&Column::high));
  const Tensor is_category = each([](const Column& column) { return column.categories.empty() ? 0 : 1; }).eq(1);
  return where(is_category.logical_or(numbers.isnan()), numbers, bounded);
}

}  // namespace everygrad::tasks
