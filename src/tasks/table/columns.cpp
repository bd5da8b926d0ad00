// Turns a table into a network's input, in two steps. `read_cells` makes one float of each cell, on the host.
// `table_encoder` makes features of those floats with tensor ops, so it runs on the device and is exported to ONNX.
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
#include "tasks/table/number_reader.h"
#include "tasks/table/schema.h"

namespace everygrad::tasks {
namespace {

/// A scaled number is passed on as it is up to this magnitude. Beyond it, the feature grows only logarithmically.
constexpr double kLinearRange = 4;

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

/// Returns a function from a row to the value of its cell in one column.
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
    if (!schema.is_version_1) return std::clamp((number - column.centre) / column.scale, column.low, column.high);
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
  for (size_t i = 0; i < width; ++i) {
    const auto read = cell_reader(table.cells(), indices[i], schema, schema.columns[i]);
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

int64_t encoded_width(const Schema& schema) {
  int64_t width = 0;
  for (const Column& column : schema.columns)
    width += std::max<int64_t>(std::ssize(column.categories), column.has_gaps ? 2 : 1);
  return width;
}

std::function<Tensor(const Tensor&)> table_encoder(const Schema& schema) {
  enum Kind : uint8_t { kNumber, kMissing, kCategory };
  // Each feature comes from one column. It is the column's number, a flag for a missing number, or the one-hot flag of
  // a category.
  std::vector<int32_t> sources, kinds;
  std::vector<double> centres, factors;
  for (const Column& column : schema.columns) {
    const auto add = [&](Kind kind, double centre) {
      sources.push_back(static_cast<int32_t>(&column - schema.columns.data()));
      kinds.push_back(kind);
      centres.push_back(centre);
      factors.push_back(1 / column.scale);
    };
    for (size_t i = 0; i < column.categories.size(); ++i) add(kCategory, static_cast<double>(i));
    if (column.categories.empty()) add(kNumber, schema.is_version_1 ? column.centre : 0);
    if (column.categories.empty() && column.has_gaps) add(kMissing, 0);
  }
  const size_t width = sources.size();
  return [source = tensor(sources, width), kind = tensor(kinds, width), centre = tensor(centres, width),
          factor = schema.is_version_1 ? tensor(factors, width) : Tensor()](const Tensor& cells) {
    const Device device = cells.device();
    const Tensor x = cells.index_select(1, source.to(device));
    const Tensor is_missing = x.isnan();
    const Tensor offset = x - centre.to(device);
    const Tensor flag = where(kind.to(device).eq(int{kMissing}), is_missing, offset.eq(0));
    const Tensor linear = x.clamp(-kLinearRange, kLinearRange);
    const Tensor number =
        factor.defined() ? offset * factor.to(device) : linear + x.sign() * (x - linear).abs().log1p();
    return where(kind.to(device).eq(int{kNumber}), where(is_missing, 0, number), flag);
  };
}

data::Batch make_examples(const std::vector<float>& cells, const Schema& schema, const Targets& targets,
                          bool are_classes) {
  std::vector<double> values = targets.values;
  if (!are_classes) {
    for (double& value : values) value -= target_origin(schema);
  }
  return {tensor(cells, {std::ssize(values), std::ssize(schema.columns)}),
          tensor(values, values.size(), {are_classes ? DType::int32 : DType::float32})};
}

}  // namespace everygrad::tasks
