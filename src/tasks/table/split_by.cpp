#include "tasks/table/split_by.h"

#include <algorithm>
#include <cmath>
#include <map>

#include "base/text.h"
#include "io/tensors/stored.h"
#include "io/text/spelling.h"
#include "io/text/written_number.h"
#include "tasks/table/date_columns.h"
#include "tasks/table/identifiers.h"

namespace everygrad::tasks {
namespace {

using Groups = std::vector<std::vector<int64_t>>;

/// The time of every row, or none if the column holds groups. Numbers are times if they have the range of years or of
/// Unix times, are named like a time, or do not repeat.
std::vector<double> times_in(const io::Table& table, const std::string& column, std::string_view kind) {
  const io::Table::Cells& cells = table.cells();
  const size_t index = cells.find(column);
  if (kind == "category" || kind == "text") return {};
  if (kind != "number" && (!kind.empty() || holds_dates(cells, index)))
    return read_dates(cells, index, fit_dates(cells, index, kind));
  if (!table.is_numeric(column)) return {};
  std::vector<double> numbers = table.numbers(column);
  std::set<double> distinct;
  std::ranges::copy_if(numbers, std::inserter(distinct, distinct.end()), [](double own) { return !std::isnan(own); });
  constexpr std::string_view kWords[] = {"time", "date", "year", "month", "week", "day", "hour", "step", "period"};
  const bool are_ordered = kind == "number" || are_times(*distinct.begin(), *distinct.rbegin()) ||
                           distinct.size() == numbers.size() ||
                           std::ranges::any_of(kWords, [&](std::string_view word) { return mentions(column, word); });
  return are_ordered ? numbers : std::vector<double>();
}

template <class Map>
Groups values_of(Map& map) {
  Groups groups;
  for (auto& entry : map) groups.push_back(std::move(entry.second));
  return groups;
}

}  // namespace

Split split_by(const io::Table& table, const std::string& column, const std::vector<int64_t>& rows, int64_t count,
               SchemaChoices& choices, Notes& notes) {
  const std::vector<double> times = times_in(table, column, choices.kind_of(column));
  const size_t index = table.cells().find(column);
  std::map<double, std::vector<int64_t>, std::greater<>> by_time;
  std::map<std::string, std::vector<int64_t>> by_name;
  // A row that has no value always trains.
  Split split;
  for (int64_t i = 0; i < std::ssize(rows); ++i) {
    const std::string_view cell = table.cells().at(rows[i], index);
    if (times.empty() ? io::is_missing(cell) : std::isnan(times[rows[i]])) {
      split.training.push_back(i);
    } else {
      (times.empty() ? by_name[io::caseless_key(cell)] : by_time[times[rows[i]]]).push_back(i);
    }
  }
  const Groups groups = times.empty() ? values_of(by_name) : values_of(by_time);
  io::check_format(groups.size() >= 2, "the rows cannot be split by ", io::in_quotes(column),
                   ", which has only one value");
  const std::vector<int64_t> order =
      times.empty() ? data::split_indices(std::ssize(groups), {1})[0] : random_split(std::ssize(groups), 0).training;
  int64_t held_groups = 0;
  for (const int64_t group : order) {
    const bool is_held = std::ssize(split.held_out) < count && group != order.back();
    std::vector<int64_t>& part = is_held ? split.held_out : split.training;
    part.insert(part.end(), groups[group].begin(), groups[group].end());
    held_groups += is_held ? 1 : 0;
  }
  if (times.empty()) choices.unseen.insert(column);
  notes.push_back(times.empty()
                      ? concat("held out ", held_groups, " whole groups of ", io::in_quotes(column),
                               ", which the model does not see")
                      : concat("held out the ", split.held_out.size(), " latest rows, by ", io::in_quotes(column)));
  return split;
}

}  // namespace everygrad::tasks
