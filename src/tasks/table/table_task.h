// Predicting one column of a table from the others, as a class or as a number.
#pragma once

#include "tasks/table/schema.h"
#include "tasks/task.h"

namespace everygrad::tasks {

/// Another task on tables can derive from this. It centres and scales numeric targets by `schema.target`; set that
/// centre to 0 and that scale to 1 to keep them as they are. `exported_graph` does not call `scores`, so override both.
class TableTask : public Task {
 public:
  static constexpr std::string_view kName = "tabular";

  std::shared_ptr<data::Dataset> examples(const TaskData& data, Notes& notes) const override;
  Tensor inputs(const TaskData& data) const override;
  int64_t batch_size(const ModelConfig& config) const override;

  /// The network takes cells [N, columns], as `read_cells` gives them. It returns logits, or numbers [N] from which
  /// `target_origin` has been subtracted.
  Network build(const ModelConfig& config) const override;
  train::StepOutput compute_loss(const Network& network, const data::Batch& batch) const override;
  std::vector<std::string> metrics() const override;

  Tensor scores(const Tensor& output) const override;
  Prediction to_prediction(std::span<const double> scores) const override;
  std::vector<std::string> columns() const override;
  std::string target() const override { return schema.target.name; }
  int significant_digits() const override;

  void visit_fields(const FieldVisitor& field, int version) override;
  void write_checkpoint_fields(const FieldVisitor& field, int version) override;
  int file_version() const override { return schema.is_version_1 ? 1 : 2; }
  void validate(const ModelConfig& config) const override;
  ExportedGraph exported_graph(const Network& network, const ModelConfig& config) const override;

  Schema schema;

 private:
  bool is_regression() const { return classes.empty(); }
};

}  // namespace everygrad::tasks
