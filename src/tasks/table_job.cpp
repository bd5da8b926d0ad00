// A table's recipe: which columns are of use, what the target is, and an MLP.
#include <algorithm>
#include <cmath>
#include <map>
#include <set>

#include "io/stored.h"
#include "tasks/job.h"

namespace everygrad::tasks {
namespace {

using io::check_format;

constexpr size_t kMostWholeClasses = 10, kMostClasses = 1000, kMostCategories = 100;

Column number_column(const io::Table& table, const std::string& name) {
  std::vector<double> numbers = table.numbers(name);
  Column column{.name = name, .has_gaps = std::erase_if(numbers, [](double number) { return std::isnan(number); }) > 0};
  const auto count = static_cast<double>(numbers.size());
  double variance = 0;
  for (const double number : numbers) column.mean += number / count;
  for (const double number : numbers) variance += (number - column.mean) * (number - column.mean) / count;
  // Below this, float32 tells the numbers apart no more.
  if (variance > 1e-14 * column.mean * column.mean + 1e-60) column.std = std::sqrt(variance);
  return column;
}

/// The commonest texts that occur twice at least, in the order of their first rows. None if most occur only once.
std::vector<std::string> categories_of(const std::vector<std::string>& cells) {
  std::map<std::string_view, int64_t> counts;
  std::vector<std::string> distinct;
  for (const std::string& cell : cells) {
    if (++counts[cell] == 1) distinct.push_back(cell);
  }
  if (distinct.size() < 2 || 2 * distinct.size() > cells.size()) return {};
  std::erase_if(distinct, [&](const std::string& text) { return counts[text] < 2; });
  if (distinct.size() > kMostCategories) {
    std::ranges::stable_sort(distinct, std::greater(), [&](const std::string& text) { return counts[text]; });
    distinct.resize(kMostCategories);
  }
  return distinct;
}

/// Whether a column only counts its rows.
bool counts_rows(const std::vector<double>& numbers) {
  return (numbers[0] == 0 || numbers[0] == 1) &&
         std::ranges::adjacent_find(numbers, [](double a, double b) { return b != a + 1; }) == numbers.end();
}

std::vector<Column> choose_columns(const io::Table& table, std::set<std::string> unseen,
                                   std::vector<std::string>& notes) {
  std::vector<Column> columns;
  const auto leave_out = [&](const std::string& name, const char* why) {
    notes.push_back(concat("left out \"", name, "\": ", why));
  };
  for (const std::string& name : table.columns()) {
    if (!unseen.insert(name).second) continue;
    const bool is_unnamed_or_id = name == "column 1" || name == "id" || name == "Id" || name == "ID" || name == "index";
    if (!table.is_numeric(name)) {
      std::vector<std::string> categories = categories_of(table.text(name));
      if (categories.empty()) leave_out(name, "it is text that is all alike, or that seldom repeats");
      if (!categories.empty()) columns.push_back({name, std::move(categories)});
    } else if (is_unnamed_or_id && counts_rows(table.numbers(name))) {
      leave_out(name, "it only counts the rows");
    } else {
      columns.push_back(number_column(table, name));
    }
  }
  check_format(!columns.empty(), "it has no column of numbers or categories to learn from");
  return columns;
}

/// The classes, in order; or none if the target is a number to predict.
std::vector<std::string> choose_classes(const io::Table& table, const std::string& target,
                                        const std::optional<std::string>& task, std::vector<std::string>& notes) {
  check(!task || task == "classification" || task == "regression",
        R"(the task must be "classification" or "regression", not ")", task.value_or(""), "\"");
  if (task == "regression") return {};
  const std::vector<std::string> cells = class_names(table, target);
  std::set<std::string> distinct(cells.begin(), cells.end());
  distinct.erase("");
  if (!task && table.is_numeric(target)) {
    const auto has_fraction = [](double number) { return std::abs(number - std::floor(number)) > 0; };
    if (std::ranges::any_of(table.numbers(target), has_fraction) || distinct.size() > kMostWholeClasses) return {};
    notes.push_back(concat("\"", target, "\" holds ", distinct.size(),
                           " whole numbers, which are taken for classes unless the task is regression"));
  }
  check_format(distinct.size() >= 2, "the column \"", target, "\" has fewer than two different values");
  check_format(distinct.size() <= kMostClasses && distinct.size() < cells.size(), "the column \"", target, "\" has ",
               distinct.size(), " different values in ", cells.size(), " rows, which is too many for classes");
  return {distinct.begin(), distinct.end()};
}

}  // namespace

Job table_job(const io::Table& table, std::string_view target, const TableJobOptions& options, const JobOptions& job) {
  const auto parts = std::make_shared<Job::Parts>(job);
  const RandomGuard seeded(parts->random);
  const std::string name = table.column_name(target);
  std::set<std::string> unseen{name};
  for (const std::string& ignored : options.ignore) unseen.insert(table.column_name(ignored));
  Spec spec{.classes = choose_classes(table, name, options.task, parts->notes)};
  spec.columns = choose_columns(table, unseen, parts->notes);
  spec.target = spec.classes.empty() ? number_column(table, name) : Column{name};
  spec.architecture =
      models::MLPOptions{encoded_width(spec.columns), {64, 64}, std::max<int64_t>(std::ssize(spec.classes), 1)};
  parts->pipeline = std::make_shared<Pipeline::Parts>(spec);

  const auto [examples, rows] = read_examples(table, spec);
  if (const int64_t without = table.size() - std::ssize(rows); without > 0) {
    parts->notes.push_back(
        concat("left out ", without, without == 1 ? " row that has" : " rows that have", " nothing in \"", name, "\""));
  }
  parts->split(std::make_shared<data::TensorDataset>(examples), 0.2);
  for (int64_t& index : parts->held_out) index = rows[index];
  parts->load({.batch_size = rows.size() < 5000 ? 32 : 256}, 2000, std::pair{5, 100});
  parts->optimizer = std::make_unique<optim::AdamW>(parts->pipeline->model->parameters());
  parts->schedule = std::make_unique<optim::lr_scheduler::OneCycleLR>(
      *parts->optimizer, job.lr.value_or(5e-3), optim::lr_scheduler::OneCycleLROptions{parts->total_steps});
  parts->finish({.restore_best = true}, concat(parts->training_set->size(), " rows of ", spec.columns.size(),
                                               " columns, to predict \"", name, "\""));
  return Job(parts);
}

}  // namespace everygrad::tasks
