#include "tasks/table/table_task.h"

#include <algorithm>
#include <cmath>

#include "everygrad/operators.h"
#include "everygrad/ops.h"
#include "io/tensors/stored.h"

namespace everygrad::tasks {
namespace {

void visit_column(const FieldVisitor& field, Column& column, int version) {
  field("name", column.name);
  field("categories", column.categories);
  field(version == 1 ? "mean" : "centre", column.centre);
  field(version == 1 ? "std" : "scale", column.scale);
  field("has_gaps", column.has_gaps);
  if (version == 1) return;
  field("low", column.low);
  field("high", column.high);
  field("words", column.words);
  field("decimal", column.decimal);
  field("is_boolean", column.is_boolean);
}

void visit_schema(const FieldVisitor& field, Schema& schema, int version) {
  schema.is_version_1 = version == 1;
  if (version > 1) field("delimiter", schema.delimiter);
  const std::vector<FieldVisitor> columns = field.objects("columns", schema.columns.size());
  schema.columns.resize(columns.size());
  for (size_t i = 0; i < columns.size(); ++i) visit_column(columns[i], schema.columns[i], version);
  visit_column(field.object("target"), schema.target, version);
}

Job make_job(const JobRequest& request) {
  return table_job(*request.data.table, request.target, request.table, request.options);
}

}  // namespace

TaskType table_task() {
  return {.name = TableTask::kName,
          .input = "table",
          .networks = {NetworkKind::tabular},
          .sample_name = "rows",
          .is_implied = true,
          .aliases = {"classification", "regression"},
          .make_task = make_task<TableTask>,
          .make_job = make_job};
}

std::shared_ptr<data::Dataset> TableTask::examples(const TaskData& data, Notes& notes) const {
  const Targets targets = read_targets(*data.table, schema, classes, notes);
  const std::vector<float> cells = read_cells(*data.table, schema, targets.rows);
  return std::make_shared<data::TensorDataset>(make_examples(cells, schema, targets, !is_regression()));
}

Tensor TableTask::inputs(const TaskData& data) const {
  const io::Table& table = *data.table;
  return tensor(read_cells(table, schema, all_rows(table)), {table.size(), std::ssize(schema.columns)});
}

int64_t TableTask::batch_size(const ModelConfig& /*config*/) const {
  constexpr int64_t kValuesPerBatch = 2'000'000;
  const int64_t values_per_row = std::max<int64_t>(encoded_width(schema) + std::ssize(classes), 1);
  return std::clamp<int64_t>(kValuesPerBatch / values_per_row, 8, 4096);
}

Network TableTask::build(const ModelConfig& config) const {
  Network network = config.build();
  network.forward = [forward = network.forward, encode = table_encoder(schema), is_number = is_regression(),
                     scale = schema.target.scale,
                     offset = schema.target.centre - target_origin(schema)](const Tensor& cells) {
    // In 16 bits, a target's own units could overflow, and would lose most of their digits.
    const Tensor output = forward(encode(cells)).to(DType::float32);
    return is_number ? output.squeeze(1) * scale + offset : output;
  };
  return network;
}

train::StepOutput TableTask::compute_loss(const Network& network, const data::Batch& batch) const {
  if (!is_regression()) return Task::compute_loss(network, batch);
  // The loss is the squared error up to this many standard deviations, and then linear, so that a few distant targets
  // cannot dominate training.
  constexpr double kHuberDelta = 3;
  const Tensor output = network.forward(batch[0]);
  const Tensor error = (output - batch[1]) / schema.target.scale;
  const Tensor loss =
      schema.is_version_1 ? error.square().mean() : 2 * huber_loss(error, zeros_like(error), {.delta = kHuberDelta});
  return {loss, output, batch[1]};
}

std::vector<std::string> TableTask::metrics() const {
  return is_regression() ? std::vector<std::string>{"mae"} : Task::metrics();
}

Tensor TableTask::scores(const Tensor& output) const { return is_regression() ? output : Task::scores(output); }

Prediction TableTask::to_prediction(std::span<const double> scores) const {
  return is_regression() ? Prediction{"", target_origin(schema) + scores[0]} : Task::to_prediction(scores);
}

std::vector<std::string> TableTask::columns() const {
  std::vector<std::string> names;
  for (const Column& column : schema.columns) {
    if (names.empty() || names.back() != column.name) names.push_back(column.name);
  }
  return names;
}

int TableTask::significant_digits() const {
  // A target that lies far from zero, compared with its spread, needs more digits to show its differences.
  const double distance = std::abs(schema.target.centre) / schema.target.scale;
  return Task::significant_digits() + static_cast<int>(std::log10(std::clamp(distance / 100, 1.0, 1e10)));
}

void TableTask::visit_fields(const FieldVisitor& field, int version) { visit_schema(field, schema, version); }

void TableTask::write_checkpoint_fields(const FieldVisitor& field, int version) {
  // The delimiter and the decimal marks change no example, so a run may resume from a file that has others.
  Schema comparable = schema;
  comparable.delimiter.clear();
  comparable.target.decimal.clear();
  for (Column& column : comparable.columns) column.decimal.clear();
  visit_schema(field, comparable, version);
}

void TableTask::validate(const ModelConfig& config) const {
  const bool has_one_number = is_regression() && config.num_outputs() == 1;
  if (!has_one_number) Task::validate(config);
  for (const Column& column : schema.columns) {
    io::check_format(column.scale > 0 && column.low <= column.high, "a column has an impossible scale");
  }
}

ExportedGraph TableTask::exported_graph(const Network& network, const ModelConfig& /*config*/) const {
  const auto forward = [this, &network](const Tensor& numbers) {
    const Tensor output = network.forward(cells_from_float32(numbers, schema));
    return is_regression() ? output + target_origin(schema) : output;
  };
  return {{1, std::ssize(schema.columns)}, DType::float32, forward};
}

}  // namespace everygrad::tasks
