#include "tasks/table/table_task.h"

#include <algorithm>
#include <cmath>

#include "everygrad/autograd.h"
#include "everygrad/ops.h"
#include "io/tensors/stored.h"
#include "tasks/table/date_columns.h"
#include "tasks/table/table_network.h"
#include "tasks/table/text_columns.h"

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
  field("knots", column.knots);
  field("date_part", column.date_part);
  field("date_order", column.date_order);
}

void visit_schema(const FieldVisitor& field, Schema& schema, int version) {
  schema.is_version_1 = version == 1;
  if (version > 1) field("delimiter", schema.delimiter);
  const std::vector<FieldVisitor> columns = field.objects("columns", schema.columns.size());
  schema.columns.resize(columns.size());
  for (size_t i = 0; i < columns.size(); ++i) visit_column(columns[i], schema.columns[i], version);
  visit_column(field.object("target"), schema.target, version);
  if (version == 1) return;
  const std::vector<FieldVisitor> texts = field.objects("texts", schema.texts.size());
  schema.texts.resize(texts.size());
  for (size_t i = 0; i < texts.size(); ++i) {
    texts[i]("name", schema.texts[i].name);
    texts[i]("terms", schema.texts[i].terms);
    texts[i]("weights", schema.texts[i].weights);
  }
  field("text_penalty", schema.text_penalty);
}

/// A row's number in the file, and the cells that a model reads.
Mistake describe_row(const io::Table& table, const std::vector<std::string>& columns, int64_t row) {
  constexpr size_t kMostBytes = 400;
  std::string text;
  for (size_t i = 0; i < columns.size() && text.size() < kMostBytes; ++i) {
    const std::string_view cell = table.cells().at(row, table.cells().find(columns[i]));
    text += columns.size() == 1 ? concat(cell) : concat(i > 0 ? "; " : "", columns[i], ": ", cell);
  }
  return {concat("row ", table.file_row(row)), io::shortened(text, kMostBytes)};
}

Job make_job(const JobRequest& request) {
  TableJobOptions options = request.table;
  options.base = request.base;
  options.freeze = request.freeze;
  options.lora_rank = request.text.lora_rank;
  return table_job(*request.data.table, request.target, options, request.options);
}

}  // namespace

TaskType table_task() {
  return {.name = TableTask::kName,
          .input = "table",
          .networks = {NetworkKind::tabular},
          .sample_name = "rows",
          .extra_flags = {"--from", "--freeze", "--lora"},
          .is_implied = true,
          .aliases = {"classification", "regression"},
          .make_task = make_task<TableTask>,
          .make_job = make_job,
          .read_description = described_table};
}

Examples TableTask::encode_rows(const io::Table& table, const Indices& rows, Fingerprint* fingerprint) const {
  const std::vector<float> cells = read_cells(table, schema, rows);
  if (fingerprint != nullptr) fingerprint->add(std::span(cells));
  const int64_t size = std::ssize(rows), width = std::ssize(schema.columns);
  if (schema.texts.empty()) return std::make_shared<data::TensorDataset>(data::Batch{tensor(cells, {size, width})});

  for (size_t i = 0; fingerprint != nullptr && i < schema.texts.size(); ++i) {
    const size_t index = table.cells().find(schema.texts[i].name);
    for (const int64_t row : rows) fingerprint->add(table.cells().at(row, index));
  }
  // The terms of all rows would take many times the memory of their text, so each batch finds its own.
  return make_dataset(size, [cells, rows, width, terms_of = TermReader(table, schema)](const Indices& indices) {
    std::vector<std::vector<float>> batch;
    for (const int64_t index : indices) {
      batch.push_back(terms_of(rows[index]));
      if (batch.back().empty()) batch.back().push_back(-1);
      batch.back().insert(batch.back().begin(), cells.begin() + index * width, cells.begin() + (index + 1) * width);
    }
    return ready(data::Batch{padded(batch, -1.0F, 64)});
  });
}

Examples TableTask::labelled_rows(const io::Table& table, const Targets& targets, Fingerprint* fingerprint) const {
  std::vector<double> values = targets.values;
  for (double& value : values) value -= is_regression() ? target_origin(schema) : 0;
  Examples all = with_targets(encode_rows(table, targets.rows, fingerprint),
                              tensor(values, values.size(), {is_regression() ? DType::float32 : DType::int32}));
  all.describe = [table, names = columns(), rows = std::make_shared<Indices>(targets.rows)](int64_t index) {
    return ready(describe_row(table, names, rows->at(index)));
  };
  return all;
}

Examples TableTask::examples(const TaskData& data, Notes& notes) const {
  return labelled_rows(*data.table, read_targets(*data.table, schema, classes, notes), nullptr);
}

Examples TableTask::inputs(const TaskData& data) const {
  return encode_rows(*data.table, all_rows(*data.table), nullptr);
}

int64_t TableTask::batch_size(const ModelConfig& /*config*/) const {
  constexpr int64_t kValuesPerBatch = 200'000;
  const int64_t values_per_row =
      (schema.is_version_1 ? one_hot_width(schema) : embedded_width(schema)) + std::ssize(classes);
  return std::clamp<int64_t>(kValuesPerBatch / std::max<int64_t>(values_per_row, 1), 8,
                             schema.texts.empty() ? 1024 : 128);
}

Network TableTask::build(const ModelConfig& config) const {
  if (schema.is_version_1) {
    Network network = config.build();
    network.forward = [forward = network.forward, encode = one_hot_encoder(schema)](const Tensor& cells) {
      return forward(encode(cells));
    };
    return in_target_units(std::move(network));
  }
  const auto module = std::make_shared<TableNetwork>(schema, config);
  return in_target_units({module, [module, are_classes = !is_regression()](const Tensor& cells) {
                            return combine_members(module->forward(cells), are_classes);
                          }});
}

Network TableTask::in_target_units(Network network) const {
  network.forward = [forward = network.forward, is_number = is_regression(), scale = schema.target.scale,
                     offset = schema.target.centre - target_origin(schema)](const Tensor& input) {
    // In 16 bits, a target's own units could overflow, and would lose most of their digits.
    const Tensor output = forward(input).to(DType::float32);
    return is_number ? output.squeeze(1) * scale + offset : output;
  };
  return network;
}

std::function<Tensor(const Tensor&)> TableTask::with_target_origin(const Network& network) const {
  return [this, &network](const Tensor& input) {
    return is_regression() ? network.forward(input) + target_origin(schema) : network.forward(input);
  };
}

Tensor TableTask::loss_of(const Tensor& output, const Tensor& target) const {
  if (!is_regression())
    return cross_entropy(output.flatten(0, -2), target.expand(output.shape().slice(0, output.dim() - 1)).flatten());
  // The loss is the squared error up to this many standard deviations, and then linear, so that a few distant targets
  // cannot dominate training.
  constexpr double kHuberDelta = 3;
  const Tensor error = (output - target) / schema.target.scale;
  return schema.is_version_1 ? error.square().mean() : 2 * huber_loss(error, zeros_like(error), {.delta = kHuberDelta});
}

train::StepOutput TableTask::compute_loss(const Network& network, const data::Batch& batch) const {
  const auto* ensemble = dynamic_cast<const TableNetwork*>(network.module.get());
  if (ensemble == nullptr || !ensemble->training()) {
    const Tensor output = network.forward(batch[0]);
    return {loss_of(output, batch[1]), weighted(output), batch[1]};
  }
  // Each member learns from its own error, which keeps the members different.
  Tensor members = ensemble->forward(batch[0]);
  if (is_regression()) members = members.squeeze(2) * schema.target.scale;
  Tensor loss = loss_of(members, batch[1]);
  // The penalty has a gradient, and is left out of the loss's value.
  if (const Tensor penalty = ensemble->penalty(); penalty.defined()) loss = loss + (penalty - penalty.detach());
  return {loss, weighted(combine_members(members.detach(), !is_regression())), batch[1]};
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
  for (const TextColumn& column : schema.texts) {
    if (std::ranges::count(names, column.name) == 0) names.push_back(column.name);
  }
  return names;
}

io::Metadata TableTask::column_kinds() const {
  io::Metadata kinds;
  for (const TextColumn& column : schema.texts) kinds.emplace(column.name, "text");
  for (const Column& column : schema.columns)
    kinds.emplace(column.name, column.date_part ? "date" : column.categories.empty() ? "number" : "category");
  return kinds;
}

Tensor TableTask::shuffle_column(const Tensor& input, const std::string& column) const {
  // The rows are in a random order, so taking each one's cells from the row before shuffles them.
  const Tensor others = input.roll(1, 0);
  std::vector<int32_t> is_moved(input.size(1));
  for (size_t i = 0; i < schema.columns.size(); ++i) is_moved[i] = schema.columns[i].name == column ? 1 : 0;
  Tensor shuffled = where(tensor(is_moved, is_moved.size(), {.device = input.device()}).eq(1), others, input);
  const int64_t width = std::ssize(schema.columns);
  int64_t first = 0;
  for (const TextColumn& text : schema.texts) {
    const int64_t end = first + std::ssize(text.terms);
    const auto terms = [&](const Tensor& cells, bool of_column) {
      const Tensor all = cells.narrow(1, width, cells.size(1) - width);
      return where(all.ge(first).logical_and(all.lt(end)).eq(of_column), all, -1);
    };
    if (text.name == column) return cat({shuffled.narrow(1, 0, width), terms(input, false), terms(others, true)}, 1);
    first = end;
  }
  return shuffled;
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
    io::check_format(std::ranges::adjacent_find(column.knots, std::greater_equal()) == column.knots.end() &&
                         (!column.date_part || std::ranges::count(kDateParts, *column.date_part) > 0),
                     "a column has impossible bins, or an unknown part of a date");
  }
  for (const TextColumn& column : schema.texts)
    io::check_format(column.terms.size() == column.weights.size(), "a column's terms do not match their weights");
  const NetworkKind kind = config.family().kind;
  io::check_format(
      kind != NetworkKind::tabular || (!columns().empty() && schema.is_version_1 == (config.family().name == "mlp")),
      "its columns do not suit its network");
}

ExportedGraph TableTask::exported_graph(const Network& network, const ModelConfig& /*config*/) const {
  check(schema.texts.empty(), "a model that reads free text cannot be exported to ONNX; train it without ",
        schema.texts.empty() ? "" : io::in_quotes(schema.texts[0].name));
  const auto forward = [this, predict = with_target_origin(network)](const Tensor& numbers) {
    return predict(cells_from_float32(numbers, schema));
  };
  return {{1, std::ssize(schema.columns)}, DType::float32, forward};
}

}  // namespace everygrad::tasks
