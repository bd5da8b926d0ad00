// From a table's cells to numbers, and from those to what an MLP learns from. The second half is ops, so that it runs
// on the device, and goes into an ONNX file.
#include <algorithm>
#include <cfloat>
#include <cmath>
#include <map>

#include "everygrad/operators.h"
#include "everygrad/ops.h"
#include "io/stored.h"
#include "io/written_number.h"
#include "tasks/parts.h"

namespace everygrad::tasks {
namespace {

/// The place of each text among `known`, or -1.
std::vector<double> places_among(const std::vector<std::string>& known, const std::vector<std::string>& texts) {
  std::map<std::string_view, double> places;
  for (const std::string& text : known) places.emplace(text, places.size());
  std::vector<double> found;
  found.reserve(texts.size());
  for (const std::string& text : texts) found.push_back(places.contains(text) ? places[text] : -1);
  return found;
}

std::vector<double> read_numbers(const io::Table& table, const std::string& column) {
  std::vector<double> numbers = table.numbers(column);
  for (int64_t row = 0; row < table.size(); ++row) {
    if (std::abs(numbers[row]) > FLT_MAX) {
      fail(ErrorKind::format, "row ", table.file_row(row), ", column \"", column, "\": ", numbers[row],
           " is too large");
    }
  }
  return numbers;
}

}  // namespace

int64_t encoded_width(const std::vector<Column>& columns) {
  int64_t width = 0;
  for (const Column& column : columns)
    width += std::max<int64_t>(std::ssize(column.categories), column.has_gaps ? 2 : 1);
  return width;
}

std::function<Tensor(const Tensor&)> table_encoder(const std::vector<Column>& columns) {
  enum Kind : uint8_t { kNumber, kGap, kCategory };
  // Each feature looks at one column. It is a scaled number, whether that is missing, or whether it is one category.
  std::vector<int32_t> sources, kinds;
  std::vector<double> centres, scales;
  const auto add = [&](const Column& column, Kind kind, double centre) {
    sources.push_back(static_cast<int32_t>(&column - columns.data()));
    kinds.push_back(kind);
    centres.push_back(centre);
    scales.push_back(1 / column.std);
  };
  for (const Column& column : columns) {
    for (size_t i = 0; i < column.categories.size(); ++i) add(column, kCategory, static_cast<double>(i));
    if (column.categories.empty()) add(column, kNumber, column.mean);
    if (column.categories.empty() && column.has_gaps) add(column, kGap, 0);
  }
  const size_t width = sources.size();
  return [source = tensor(sources, width), kind = tensor(kinds, width), centre = tensor(centres, width),
          scale = tensor(scales, width)](const Tensor& cells) {
    const Device device = cells.device();
    const Tensor x = cells.index_select(1, source.to(device)), is_missing = x.isnan(), offset = x - centre.to(device);
    const Tensor flag = where(kind.to(device).eq(int{kGap}), is_missing, offset.eq(0));
    return where(kind.to(device).eq(int{kNumber}), where(is_missing, 0, offset * scale.to(device)), flag);
  };
}

Tensor read_cells(const io::Table& table, const std::vector<Column>& columns) {
  std::vector<float> cells(static_cast<size_t>(table.size()) * columns.size());
  for (size_t i = 0; i < columns.size(); ++i) {
    const Column& column = columns[i];
    const std::vector<double> values = column.categories.empty()
                                           ? read_numbers(table, column.name)
                                           : places_among(column.categories, table.text(column.name));
    for (size_t row = 0; row < values.size(); ++row) cells[row * columns.size() + i] = static_cast<float>(values[row]);
  }
  return tensor(cells, {table.size(), std::ssize(columns)});
}

std::vector<std::string> class_names(const io::Table& table, std::string_view column) {
  std::vector<std::string> names = table.text(column);
  const auto is_text = [](const std::string& cell) {
    return !io::is_missing(cell) && !io::read_number(cell, '.') && !io::read_number(cell, ',');
  };
  if (!table.is_numeric(column) || std::ranges::any_of(names, is_text)) return names;
  std::ranges::transform(table.numbers(column), names.begin(),
                         [](double number) { return std::isnan(number) ? "" : concat(number); });
  return names;
}

std::pair<data::Batch, std::vector<int64_t>> read_examples(const io::Table& table, const Spec& spec) {
  const std::string& name = spec.target.name;
  const bool has_classes = !spec.classes.empty();
  const std::vector<std::string> names = has_classes ? class_names(table, name) : std::vector<std::string>();
  const std::vector<double> values = has_classes ? places_among(spec.classes, names) : read_numbers(table, name);
  std::vector<int64_t> rows;
  std::vector<double> targets;
  for (int64_t row = 0; row < table.size(); ++row) {
    if (has_classes ? names[row].empty() : std::isnan(values[row])) continue;
    if (has_classes && values[row] < 0) {
      fail(ErrorKind::format, "row ", table.file_row(row), ": the model has no class \"", names[row], "\"");
    }
    rows.push_back(row);
    targets.push_back(values[row]);
  }
  io::check_format(!rows.empty(), "no row has anything in the column \"", name, "\"");
  const Tensor cells = read_cells(table, spec.columns).index_select(0, tensor(rows, rows.size()));
  return {{cells, tensor(targets, targets.size(), {has_classes ? DType::int32 : DType::float32})}, rows};
}

}  // namespace everygrad::tasks
