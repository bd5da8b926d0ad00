// Fits a schema as version 1 of the recipe did. A checkpoint does not hold its schema, so a checkpoint of that version
// can be resumed only while this file's results stay exactly the same.
#include <algorithm>
#include <cmath>
#include <map>

#include "everygrad/operators.h"
#include "everygrad/ops.h"
#include "io/tensors/stored.h"
#include "io/text/written_number.h"
#include "tasks/table/schema.h"

namespace everygrad::tasks {
namespace {

Column number_column(const io::Table& table, const std::string& name) {
  std::vector<double> numbers = table.numbers(name);
  const size_t missing = std::erase_if(numbers, [](double number) { return std::isnan(number); });
  Column column{.name = name, .has_gaps = missing > 0};
  const auto count = static_cast<double>(numbers.size());
  double variance = 0;
  for (const double number : numbers) column.centre += number / count;
  for (const double number : numbers) variance += (number - column.centre) * (number - column.centre) / count;
  if (variance > 1e-14 * column.centre * column.centre + 1e-60) column.scale = std::sqrt(variance);
  return column;
}

/// The commonest texts that occur at least twice, in the order of their first rows. None if most occur only once.
std::vector<std::string> categories_of(const std::vector<std::string>& cells) {
  constexpr size_t kMaxCategories = 100;
  std::map<std::string_view, int64_t> counts;
  std::vector<std::string> distinct;
  for (const std::string& cell : cells) {
    if (++counts[cell] == 1) distinct.push_back(cell);
  }
  if (distinct.size() < 2 || 2 * distinct.size() > cells.size()) return {};
  std::erase_if(distinct, [&](const std::string& text) { return counts[text] < 2; });
  if (distinct.size() > kMaxCategories) {
    std::ranges::stable_sort(distinct, std::greater(), [&](const std::string& text) { return counts[text]; });
    distinct.resize(kMaxCategories);
  }
  return distinct;
}

bool counts_rows(const io::Table& table, const std::string& name) {
  if (name != "column 1" && name != "id" && name != "Id" && name != "ID" && name != "index") return false;
  const std::vector<double> numbers = table.numbers(name);
  return (numbers[0] == 0 || numbers[0] == 1) &&
         std::ranges::adjacent_find(numbers, [](double a, double b) { return b != a + 1; }) == numbers.end();
}

}  // namespace

std::vector<std::string> choose_version_1_classes(const io::Table& table, const std::string& target,
                                                  const std::optional<std::string>& task) {
  if (task == "regression") return {};
  std::vector<std::string> names = table.text(target);
  const auto is_word = [](const std::string& cell) { return !io::is_missing(cell) && !io::is_number(cell); };
  const bool is_numeric = table.is_numeric(target);
  if (is_numeric && std::ranges::none_of(names, is_word)) {
    std::ranges::transform(table.numbers(target), names.begin(),
                           [](double number) { return std::isnan(number) ? "" : concat(number); });
  }
  std::set<std::string> distinct(names.begin(), names.end());
  distinct.erase("");
  const auto has_fraction = [](double number) { return std::abs(number - std::floor(number)) > 0; };
  if (!task && is_numeric &&
      (distinct.size() > kMaxWholeClasses || std::ranges::any_of(table.numbers(target), has_fraction))) {
    return {};
  }
  return {distinct.begin(), distinct.end()};
}

Schema fit_version_1_schema(const io::Table& table, const SchemaChoices& choices) {
  Schema schema{.target = choices.has_classes ? Column{choices.target} : number_column(table, choices.target),
                .is_version_1 = true};
  for (const std::string& name : table.columns()) {
    if (choices.unseen.contains(name)) continue;
    if (!table.is_numeric(name)) {
      std::vector<std::string> categories = categories_of(table.text(name));
      if (!categories.empty()) schema.columns.push_back({name, std::move(categories)});
    } else if (!counts_rows(table, name)) {
      schema.columns.push_back(number_column(table, name));
    }
  }
  check(!schema.columns.empty(), "it is of another run, on other columns");
  return schema;
}

int64_t one_hot_width(const Schema& schema) {
  int64_t width = 0;
  for (const Column& column : schema.columns)
    width += std::max<int64_t>(std::ssize(column.categories), column.has_gaps ? 2 : 1);
  return width;
}

std::function<Tensor(const Tensor&)> one_hot_encoder(const Schema& schema) {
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
    if (column.categories.empty()) add(kNumber, column.centre);
    if (column.categories.empty() && column.has_gaps) add(kMissing, 0);
  }
  const size_t width = sources.size();
  return [source = tensor(sources, width), kind = tensor(kinds, width), centre = tensor(centres, width),
          factor = tensor(factors, width)](const Tensor& cells) {
    const Device device = cells.device();
    const Tensor x = cells.index_select(1, source.to(device));
    const Tensor is_missing = x.isnan();
    const Tensor offset = x - centre.to(device);
    const Tensor flag = where(kind.to(device).eq(int{kMissing}), is_missing, offset.eq(0));
    return where(kind.to(device).eq(int{kNumber}), where(is_missing, 0, offset * factor.to(device)), flag);
  };
}

}  // namespace everygrad::tasks
