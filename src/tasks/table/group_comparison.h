// A statistical test of whether groups of rows differ in another variable, the response. Fitting a schema uses it where
// a column's cells alone do not show what kind of column it is.
#pragma once

#include <cstdint>
#include <functional>
#include <vector>

namespace everygrad::tasks {

/// A response variable: one number for each row.
using Response = std::vector<double>;
/// Returns the response variables of some rows of a table.
using ResponseSource = std::function<std::vector<Response>(const std::vector<int64_t>& rows)>;

/// Makes response variables of a column. Numbers give one, their ranks, so that an outlier has no extra weight. Classes
/// give a 0-or-1 indicator for each common class.
std::vector<Response> responses_of(const std::vector<double>& values, bool are_classes);

struct GroupComparison {
  /// How much more the groups differ than chance would make them, in standard deviations (Kruskal and Wallis's test).
  double significance = 0;
  /// How much neighbouring groups differ, as a share of how much any two do (von Neumann's ratio, halved). It is near 1
  /// if the groups' order means nothing, and near 0 if the response follows it. It is 0 if the response only rises or
  /// falls.
  double roughness = 0;
  /// The share of the response's variance that lies between the groups.
  double explained = 0;

  /// Whether chance would give this less than once in four thousand times.
  bool is_significant() const { return significance > 3.5; }
};

/// Compares groups of rows, and returns the result for the response in which they differ most. `groups` has the number
/// of each row's group. Those numbers also order the groups.
GroupComparison compare_groups(const std::vector<int64_t>& rows, const std::vector<double>& groups,
                               const ResponseSource& responses);

}  // namespace everygrad::tasks
