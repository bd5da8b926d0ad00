// Columns of dates and times. Each becomes several columns of numbers, its parts.
#pragma once

#include <array>

#include "io/text/table_cells.h"
#include "tasks/table/schema.h"

namespace everygrad::tasks {

/// "time" is the days since 1970, and "time of day" is in hours. The others count from 1, and a week begins on Monday.
inline constexpr std::array<std::string_view, 5> kDateParts = {"time", "day of year", "day", "weekday", "time of day"};

/// Whether at least four fifths of a column's filled cells are dates or times.
bool holds_dates(const io::Table::Cells& cells, size_t index);

/// Returns how a column's dates are read: its `date_order`, and as `words` its texts that are not dates. `kind` is what
/// the user has stated, if anything.
Column fit_dates(const io::Table::Cells& cells, size_t index, std::string_view kind);

/// Returns the days since 1970 of every row, or NaN where there is no date. Throws if the order of day and month is
/// settled neither by `column` nor by the cells, or if a cell is no date and not one of its `words`.
std::vector<double> read_dates(const io::Table::Cells& cells, size_t index, const Column& column);

double date_part(double days, std::string_view part);

}  // namespace everygrad::tasks
