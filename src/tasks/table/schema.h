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

/// How a column is read. A column that holds both numbers and a few words has two Columns, one for each, and a column
/// of dates has one for each of their parts.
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
  /// The edges of the bins of the scaled number, in rising order.
  std::vector<double> knots = {};
  /// For a date: which of `kDateParts` the number is, and which of `io::kDateOrders` the training file showed, if any.
  std::optional<std::string> date_part = {}, date_order = {};
};

/// A column of free text; see text_columns.h.
struct TextColumn {
  std::string name;
  /// The hashes of the terms that the model knows, and the weight of each.
  std::vector<int64_t> terms = {};
  std::vector<double> weights = {};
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
  std::vector<TextColumn> texts = {};
  /// The strength of the L2 penalty on the terms' effects.
  double text_penalty = 0;
};

/// Some rows of a table, by index, and the target of each: the index of its class, or its number.
struct Targets {
  std::vector<int64_t> rows;
  std::vector<double> values;
};

// Reading: columns.cpp and targets.cpp.

/// The index of every row.
std::vector<int64_t> all_rows(const io::Table& table);
/// The cells of those rows, row by row, with one float for each of the schema's columns.
std::vector<float> read_cells(const io::Table& table, const Schema& schema, const std::vector<int64_t>& rows);
/// Scales raw float32 numbers as `read_cells` does, for an ONNX file. Throws if float32 cannot tell a column's numbers
/// apart.
Tensor cells_from_float32(const Tensor& numbers, const Schema& schema);
/// The rows that have a target, except a row of totals. With no `classes` the targets are numbers.
Targets read_targets(const io::Table& table, const Schema& schema, const std::vector<std::string>& classes,
                     Notes& notes);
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

/// What a user may state a column to be.
inline constexpr const char* kColumnKinds = "number, category, text, date, day-first, month-first or year-first";
bool is_column_kind(std::string_view kind);

struct SchemaChoices {
  /// The kind that the user has stated for a column, or "".
  std::string_view kind_of(std::string_view column) const {
    const auto stated = kinds.find(column);
    return stated != kinds.end() ? stated->second : std::string_view();
  }

  std::string target;
  bool has_classes = false;
  /// The number of classes, or 1.
  int64_t outputs = 1;
  /// The columns that the model must not see, the target among them.
  std::set<std::string> unseen = {};
  io::Metadata kinds = {};
};

/// Returns a schema that has only its target, fitted to the `training` rows.
Schema fit_target(const io::Table& table, const SchemaChoices& choices, const Targets& training);
/// Fits a schema to the `training` rows. The schema can also read the other rows of `all`.
Schema fit_schema(const io::Table& table, const SchemaChoices& choices, const Targets& training,
                  const std::vector<int64_t>& all, Notes& notes);

// Version 1, whose models still predict and whose checkpoints still resume: schema_version_1.cpp.

/// Returns a function from cells [N, columns] to the features of that version's MLP: numbers, and one-hot flags.
std::function<Tensor(const Tensor&)> one_hot_encoder(const Schema& schema);
/// The number of those features.
int64_t one_hot_width(const Schema& schema);
std::vector<std::string> choose_version_1_classes(const io::Table& table, const std::string& target,
                                                  const std::optional<std::string>& task);
Schema fit_version_1_schema(const io::Table& table, const SchemaChoices& choices);

}  // namespace everygrad::tasks
