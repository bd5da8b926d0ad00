// Makes a table's schema of its description, in place of fitting one to its rows.
#include <cmath>

#include "io/json_fields.h"
#include "io/text/table_cells.h"
#include "io/text/written_date.h"
#include "tasks/described/description.h"
#include "tasks/table/date_columns.h"
#include "tasks/table/table_steps.h"
#include "tasks/text/text_classification.h"

namespace everygrad::tasks {
namespace {

using io::check_format;
using io::Json;

/// A range is scaled to this distance from 0, and cut into equal bins.
constexpr double kReach = 2;
constexpr int kBins = 8;

Column number_within(const std::string& name, double least, double most) {
  check_format(least < most && std::isfinite(most - least), "the description's column ", io::in_quotes(name),
               " needs a min below its max");
  Column column{name, {}, (least + most) / 2, (most - least) / (2 * kReach), true, -kReach, kReach};
  for (int i = 0; i <= kBins; ++i) column.knots.push_back(kReach * (2.0 * i / kBins - 1));
  return column;
}

double day_of(const Json& text) {
  const std::optional<io::WrittenDate> date = io::read_date(text.get<std::string>());
  check_format(date && date->has_day && date->days[0] == date->days[1], "the description has ", io::dump(text),
               " in place of a number, or a date such as 2021-03-04");
  return date->days[0];
}

std::vector<Column> parts_of_dates(const std::string& name, const Json& about) {
  const std::pair<double, double> ranges[] = {
      {day_of(about.at("min")), day_of(about.at("max"))}, {1, 366}, {1, 31}, {1, 7}, {0, 24}};
  const auto order = io::value_or<std::string>(about, "order", "");
  check_format(order.empty() || std::ranges::count(io::kDateOrders, order) > 0,
               "the description's order must be day-first, month-first or year-first");
  std::vector<Column> parts;
  for (size_t i = 0; i < kDateParts.size(); ++i) {
    parts.push_back(number_within(name, ranges[i].first, ranges[i].second));
    parts.back().date_part = kDateParts[i];
    parts.back().date_order = order;
  }
  return parts;
}

std::vector<Column> columns_for(const std::string& name, const Json& about) {
  check_keys(about, {"categories", "min", "max", "order"});
  if (about.contains("categories")) return {{name, described_names(about["categories"])}};
  if (about.at("min").is_string()) return parts_of_dates(name, about);
  return {number_within(name, about.at("min").get<double>(), about.at("max").get<double>())};
}

}  // namespace

Spec described_table(const Json& description, const std::optional<Pipeline>& base) {
  constexpr size_t kMostColumns = 4096;
  check_keys(description, {"data", "target", "columns"});
  const Json& columns = description.at("columns");
  const auto target = description.at("target").get<std::string>();
  check_format(columns.is_object() && columns.contains(target) && columns.size() > 1 && columns.size() <= kMostColumns,
               "the description's columns must be an object of the target and others, ", kMostColumns, " at most");
  Schema schema{.target = columns_for(target, columns[target])[0]};
  const std::vector<std::string> classes = std::exchange(schema.target.categories, {});
  check_format(!schema.target.date_part && classes.size() <= kMaxClasses,
               "the description's target must be a number, or at most ", kMaxClasses, " categories");
  for (const auto& entry : columns.items()) {
    if (entry.key() == target) continue;
    if (entry.value() == "text") {
      schema.texts.push_back({entry.key()});
    } else {
      std::ranges::copy(columns_for(entry.key(), entry.value()), std::back_inserter(schema.columns));
    }
  }
  if (base && base->impl().spec.config->family().kind == NetworkKind::text_encoder) {
    check_format(schema.columns.empty(), "an encoder reads only text, so describe no other column but the target");
    return text_classification_spec(base->impl(), schema, classes);
  }
  check(!base, "a table's base must be a pretrained encoder of text");
  check_format(schema.texts.empty(),
               "the terms of a column of text would have to come from the data, so start from a "
               "pretrained encoder, or leave that column out");
  const auto task = create_task<TableTask>(TableTask::kName);
  task->schema = std::move(schema);
  task->classes = classes;
  return table_spec(task, 0);
}

}  // namespace everygrad::tasks
