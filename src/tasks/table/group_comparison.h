// Whether groups of rows differ in some other quantity. A schema rests on this where a column's cells alone do not say
// what it is.
#pragma once

#include <cstdint>
#include <functional>
#include <vector>

namespace everygrad::tasks {

/// One number for each row, in which groups are compared.
using Signal = std::vector<double>;
/// Gives the signals of some rows of a table.
using Signals = std::function<std::vector<Signal>(const std::vector<int64_t>& rows)>;

/// The ranks of numbers, so that a wild one counts for no more than any other; or a flag for each common class.
std::vector<Signal> signals_of(const std::vector<double>& values, bool are_classes);

struct Contrast {
  /// How much more the groups differ than chance would make them, in standard deviations (Kruskal and Wallis's test).
  double significance = 0;
  /// How much neighbouring groups differ, as a share of how much any two do (von Neumann's ratio, halved). It is near 1
  /// if the groups' order means nothing, and near 0 if the signal follows it. It is 0 if the signal only rises or
  /// falls.
  double roughness = 0;
  /// The share of the signal's variance that lies between the groups.
  double explained = 0;

  /// Whether chance would give this less than once in four thousand times.
  bool is_significant() const { return significance > 3.5; }
};

/// Compares the rows by their `groups`, whose order is that of their numbers, in the signal where they differ most.
Contrast compare_groups(const std::vector<int64_t>& rows, const std::vector<double>& groups, const Signals& signals);

}  // namespace everygrad::tasks
