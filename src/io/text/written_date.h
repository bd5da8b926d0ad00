// Dates and times as people write them: "2021-03-04T09:30:00Z", "4/3/21 9:30 AM", "Thu, 4 Mar 2021", "09:30".
#pragma once

#include <array>
#include <optional>
#include <string>
#include <string_view>

namespace everygrad::io {

/// The ways to read a date such as "03/04/05". An order is an index into this list.
inline constexpr std::array<std::string_view, 3> kDateOrders = {"day-first", "month-first", "year-first"};

struct WrittenDate {
  /// For each order: the days since 1970 began, or NaN if the text is no date in that order. The fraction is the time
  /// of day on the writer's clock, so a time zone is ignored. For a text that leaves no doubt, all three are equal.
  std::array<double, kDateOrders.size()> days;
  /// False for a time of day alone, whose `days` are below 1.
  bool has_day;
};

std::optional<WrittenDate> read_date(std::string_view text);

struct CalendarDay {
  /// All count from 1, and the week begins on Monday.
  int year, month, day, weekday, day_of_year;
};

CalendarDay calendar_day(double days);
/// Returns a text such as "2021-03-04 09:30:00".
std::string iso_date(double days);

}  // namespace everygrad::io
