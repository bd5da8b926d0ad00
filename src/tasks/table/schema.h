// How a table becomes a model's input and its targets. A schema is fitted once, is saved in the model file, and reads
// every later table.
#pragma once

#include <functional>
#include <set>

#include "everygrad/data.h"
#include "everygrad/io/table.h"
#include "tasks/notes.h"
#include "tasks/table/group_comparison.h"

namespace everygrad::tasks {

/// How a column is read. A column that holds both numbers and a few words has two Columns, one for each.
struct Column {
  std::string name;
  /// If there are any, a cell becomes the index of its text among these, or -1. Otherwise it becomes a number, or NaN.
  std::vector<std::string> categories = {};
  /// A number becomes (x - centre) / scale.
  double centre = 0, scale = 1;
  /// Whether the model gets a further feature, which says that the number is missing.
  bool has_gaps = false;
  /// The bounds that the scaled number is clamped to.
  double low = 0, high = 0;
  /// The texts that count as a missing number, beside the usual ones.
  std::vector<std::string> words = {};
  /// The decimal mark of the training file; empty if that did not show it.
  std::string decimal = {};
  /// Whether every cell says true or false. Such a column takes any spelling of those two.
  bool is_boolean = false;
};

struct Schema {
  std::vector<Column> columns = {};
  /// For a numeric target, the network predicts (y - centre) / scale.
  Column target = {};
  /// The training file's delimiter.
  std::string delimiter = ",";
  /// A schema from version 1 of the model file matches categories exactly, and its numbers are rounded to float32,
  /// scaled, and not bounded.
  bool is_version_1 = false;
};

/// Some rows of a table, by index, and the target of each: the index of its class, or its number.
struct Targets {
  std::vector<int64_t> rows;
  std::vector<double> values;
};

// Reading: columns.cpp and targets.cpp.

/// The index of every row.
std::vector<int64_t> all_rows(const io::Table& table);
/// The cells of those rows, row by row, as the encoder takes them.
std::vector<float> read_cells(const io::Table& table, const Schema& schema, const std::vector<int64_t>& rows);
/// Returns the encoder, which turns such cells [N, columns] into the network's features.
std::function<Tensor(const Tensor&)> table_encoder(const Schema& schema);
/// The number of those features.
int64_t encoded_width(const Schema& schema);
/// Scales raw float32 numbers as `read_cells` does, for an ONNX file. Throws if float32 cannot tell a column's numbers
/// apart.
Tensor cells_from_float32(const Tensor& numbers, const Schema& schema);
/// The rows that have a target, except a row of totals. With no `classes` the targets are numbers.
Targets read_targets(const io::Table& table, const Schema& schema, const std::vector<std::string>& classes,
                     Notes& notes);
/// The cells and the targets of some rows, as a model trains on them.
data::Batch make_examples(const std::vector<float>& cells, const Schema& schema, const Targets& targets,
                          bool are_classes);
/// The offset that is subtracted from a numeric target, in double precision, before the target becomes a float32.
inline double target_origin(const Schema& schema) { return schema.is_version_1 ? 0 : schema.target.centre; }

// Fitting: targets.cpp and schema_fitting.cpp.

/// The most classes that a target can have.
inline constexpr size_t kMaxClasses = 1000;
/// A target of at most this many distinct whole numbers is classes, unless the user asks for regression.
inline constexpr size_t kMaxWholeClasses = 10;

/// The classes of a target in the order of their names, or none if it is a number. `task` is that of TableJobOptions.
std::vector<std::string> choose_classes(const io::Table& table, const std::string& target,
                                        const std::optional<std::string>& task, Notes& notes);
/// Leaves out the rows whose number lies far beyond all the others, such as a code for "unknown" or a typing error.
void drop_outlier_targets(const io::Table& table, const std::string& target, Targets& targets, Notes& notes);

struct SchemaChoices {
  std::string target;
  bool has_classes = false;
  /// The columns that the model must not see, the target among them.
  std::set<std::string> unseen = {};
  /// "number" or "category", for the columns whose kind the user has stated.
  io::Metadata kinds = {};
};

/// Fits a schema to the `training` rows. The schema can also read the other rows of `all`.
Schema fit_schema(const io::Table& table, const SchemaChoices& choices, const Targets& training,
                  const std::vector<int64_t>& all, Notes& notes);

// Fitting as version 1 of the recipe did, in order to resume its checkpoints: schema_version_1.cpp.

std::vector<std::string> choose_version_1_classes(const io::Table& table, const std::string& target,
                                                  const std::optional<std::string>& task);
Schema fit_version_1_schema(const io::Table& table, const SchemaChoices& choices);

}  // namespace everygrad::tasks
