#include "tasks/table/date_columns.h"

#include <algorithm>
#include <cmath>

#include "base/check.h"
#include "io/text/written_date.h"
#include "io/text/written_number.h"

namespace everygrad::tasks {
namespace {

using Cells = io::Table::Cells;
using io::kDateOrders;

/// The `date_order` of a column that has times of day alone.
constexpr std::string_view kNoDay = "no-day";

/// What a column's cells say about one order of day, month and year.
struct Evidence {
  /// The first row that is a date, but not in this order.
  std::optional<size_t> against;
  double earliest = INFINITY, latest = -INFINITY;
};

/// Returns the index of the column's order, or nothing if every order reads it alike.
std::optional<size_t> settle_order(const Cells& cells, size_t index, std::string_view known) {
  std::array<Evidence, kDateOrders.size()> orders;
  // The first row that two orders read as different dates, for each order that is left out.
  std::array<std::optional<size_t>, kDateOrders.size()> disputed;
  for (size_t row = 0; row < cells.size(); ++row) {
    const std::optional<io::WrittenDate> date = io::read_date(cells.at(row, index));
    for (size_t i = 0; date && i < orders.size(); ++i) {
      const double days = date->days[i];
      if (std::isnan(days) && !orders[i].against) orders[i].against = row;
      orders[i].earliest = std::fmin(orders[i].earliest, days);
      orders[i].latest = std::fmax(orders[i].latest, days);
      if (date->days[(i + 1) % 3] != date->days[(i + 2) % 3] && !disputed[i]) disputed[i] = row;
    }
  }
  const auto stated = static_cast<size_t>(std::ranges::find(kDateOrders, known) - kDateOrders.begin());
  if (stated < orders.size() && !orders[stated].against) return stated;

  std::vector<size_t> possible;
  for (size_t i = 0; i < orders.size(); ++i) {
    if (!orders[i].against) possible.push_back(i);
  }
  if (possible.empty()) {
    cells.refuse(*orders[0].against, index,
                 concat("has its day, month and year in another order than ",
                        io::in_quotes(cells.at(*orders[1].against, index))));
  }
  // Taking days or months for years spreads the dates over a decade or more.
  constexpr double kEightYears = 8 * 365;
  const auto span = [&](size_t i) { return orders[i].latest - orders[i].earliest; };
  if (possible.size() > 1 && possible.back() == 2 && span(2) > std::max(2 * span(possible[0]), kEightYears))
    possible.pop_back();
  if (possible.size() == 1) return possible[0];
  for (size_t left_out = 0; left_out < orders.size(); ++left_out) {
    if (!disputed[left_out] || (possible.size() == 2 && std::ranges::count(possible, left_out) > 0)) continue;
    cells.refuse(
        *disputed[left_out], index,
        "is ambiguous, and no date in the column shows whether the day or the month comes first; write the dates "
        "as 2021-03-04, or state the column's kind, as day-first, month-first or year-first, with --kind or the "
        "option `kinds` in training");
  }
  return std::nullopt;
}

}  // namespace

bool holds_dates(const Cells& cells, size_t index) {
  constexpr int64_t kEnoughToRefute = 100;
  int64_t dates = 0, others = 0;
  for (size_t row = 0; row < cells.size() && (dates > 0 || others < kEnoughToRefute); ++row) {
    const std::string_view cell = cells.at(row, index);
    if (io::is_missing(cell)) continue;
    const bool is_date = io::read_date(cell).has_value();
    // Some numbers look like 20210304 by chance, so all must.
    if (!is_date && cell.size() >= 8 && io::is_number(cell)) return false;
    ++(is_date ? dates : others);
  }
  return dates > 0 && dates >= 4 * others;
}

Column fit_dates(const Cells& cells, size_t index, std::string_view kind) {
  Column column{.name = cells.names[index]};
  int64_t with_day = 0;
  std::set<std::string_view> words;
  for (size_t row = 0; row < cells.size(); ++row) {
    const std::optional<io::WrittenDate> date = io::read_date(cells.at(row, index));
    if (date) with_day += date->has_day ? 1 : -1;
    if (!date && !io::is_missing(cells.at(row, index))) words.insert(cells.at(row, index));
    const auto stated = static_cast<size_t>(std::ranges::find(kDateOrders, kind) - kDateOrders.begin());
    if (date && stated < kDateOrders.size() && std::isnan(date->days[stated]))
      cells.refuse(row, index, concat("is not ", kind));
  }
  column.words.assign(words.begin(), words.end());
  const std::optional<size_t> order = settle_order(cells, index, kind);
  column.date_order = with_day < 0 ? kNoDay : order ? kDateOrders[*order] : "";
  return column;
}

std::vector<double> read_dates(const Cells& cells, size_t index, const Column& column) {
  const size_t order = settle_order(cells, index, column.date_order.value_or("")).value_or(0);
  const std::set<std::string_view> words(column.words.begin(), column.words.end());
  std::vector<double> days(cells.size(), NAN);
  for (size_t row = 0; row < days.size(); ++row) {
    const std::string_view cell = cells.at(row, index);
    if (io::is_missing(cell) || words.contains(cell)) continue;
    const std::optional<io::WrittenDate> date = io::read_date(cell);
    if (!date || (!date->has_day && column.date_order != kNoDay)) cells.refuse(row, index, "is not a date");
    days[row] = date->days[order];
  }
  return days;
}

double date_part(double days, std::string_view part) {
  if (std::isnan(days) || part == kDateParts[0]) return days;
  // The fraction has rounding errors that depend on the day.
  if (part == kDateParts[4]) return std::round((days - std::floor(days)) * 86'400) / 3600;
  const io::CalendarDay date = io::calendar_day(days);
  return part == kDateParts[1] ? date.day_of_year : part == kDateParts[2] ? date.day : date.weekday;
}

}  // namespace everygrad::tasks
