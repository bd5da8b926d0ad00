// Predicting one column of a table from the others, as a class or as a number.
#pragma once

#include "base/fingerprint.h"
#include "everygrad/operators.h"
#include "tasks/spec.h"
#include "tasks/table/schema.h"

namespace everygrad::tasks {

/// Another task on tables can derive from this. It centres and scales numeric targets by `schema.target`; set that
/// centre to 0 and that scale to 1 to keep them as they are. `exported_graph` does not call `scores`, so override both.
class TableTask : public Task {
 public:
  static constexpr std::string_view kName = "tabular";

  /// The inputs for some rows. It adds the values that it reads to `fingerprint`, unless that is null.
  virtual Examples encode_rows(const io::Table& table, const Indices& rows, Fingerprint* fingerprint) const;
  /// The same, with their targets.
  Examples labelled_rows(const io::Table& table, const Targets& targets, Fingerprint* fingerprint) const;
  Examples examples(const TaskData& data, Notes& notes) const override;
  Examples inputs(const TaskData& data) const override;
  int64_t batch_size(const ModelConfig& config) const override;

  /// The network takes cells as `TableNetwork` does. It returns logits, or numbers [N] from which
  /// `target_origin` has been subtracted.
  Network build(const ModelConfig& config) const override;
  train::StepOutput compute_loss(const Network& network, const data::Batch& batch) const override;
  std::vector<std::string> metrics() const override;
  Tensor head_targets(const Tensor& targets) const override {
    return is_regression() ? targets / schema.target.scale : targets;
  }

  Tensor scores(const Tensor& output) const override;
  Prediction to_prediction(std::span<const double> scores) const override;
  std::vector<std::string> columns() const override;
  io::Metadata column_kinds() const override;
  std::string target() const override { return schema.target.name; }
  std::vector<std::string> shuffled_columns() const override { return columns(); }
  Tensor shuffle_column(const Tensor& input, const std::string& column) const override;
  int significant_digits() const override;

  void visit_fields(const FieldVisitor& field, int version) override;
  void write_checkpoint_fields(const FieldVisitor& field, int version) override;
  int file_version() const override { return schema.is_version_1 ? 1 : 2; }
  void validate(const ModelConfig& config) const override;
  ExportedGraph exported_graph(const Network& network, const ModelConfig& config) const override;

  Schema schema;

 protected:
  /// Returns the network with its outputs [N, 1] turned into numbers [N] as `build` describes, if it predicts numbers.
  Network in_target_units(Network network) const;
  /// Returns a `forward` that gives such numbers whole. It refers to the network.
  std::function<Tensor(const Tensor&)> with_target_origin(const Network& network) const;

 private:
  bool is_regression() const { return classes.empty(); }
  /// The loss of outputs that may have a first dimension of members.
  Tensor loss_of(const Tensor& output, const Tensor& target) const;
};

/// As `TaskType::read_description`.
Spec described_table(const io::Json& description, const std::optional<Pipeline>& base);

}  // namespace everygrad::tasks
