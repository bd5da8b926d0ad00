#include "tasks/text/text_classification.h"

#include <algorithm>

#include "io/tensors/stored.h"
#include "io/text/table_cells.h"
#include "tasks/processor.h"
#include "tasks/table/date_columns.h"
#include "tasks/table/text_columns.h"
#include "tasks/transfer/transfer.h"

namespace everygrad::tasks {
namespace {

constexpr std::string_view kName = "text-classification";

/// The columns that hold text: those of that stated kind, and those of several words. Failing both, it is the longest
/// that holds neither numbers nor dates.
std::vector<TextColumn> find_text_columns(const io::Table& table, const SchemaChoices& choices) {
  const io::Table::Cells& cells = table.cells();
  const std::vector<int64_t> rows = all_rows(table);
  std::vector<TextColumn> found, longest;
  size_t most_bytes = 0;
  for (size_t index = 0; index < cells.names.size(); ++index) {
    const std::string& name = cells.names[index];
    const std::string_view kind = choices.kind_of(name);
    const bool is_stated = kind == "text" || cells.names.size() == 1;
    if (choices.unseen.contains(name)) continue;
    if (!is_stated && (!kind.empty() || table.is_numeric(name) || holds_dates(cells, index))) continue;
    if (is_stated || has_phrases(cells, index, rows)) found.push_back({name});
    size_t bytes = 0;
    for (const int64_t row : rows) bytes += cells.at(row, index).size();
    if (bytes > most_bytes) longest = {{name}};
    most_bytes = std::max(most_bytes, bytes);
  }
  io::check_format(!found.empty() || !longest.empty(), "it has no column of text for the encoder to read");
  return found.empty() ? longest : found;
}

/// Reads each row's text: its columns, a line each.
struct RowTexts {
  RowTexts(io::Table given, const std::vector<TextColumn>& columns) : table(std::move(given)) {
    for (const TextColumn& column : columns) indices.push_back(table.cells().find(column.name));
  }

  std::string operator()(int64_t row) const {
    std::string text;
    for (const size_t index : indices) {
      const std::string_view cell = table.cells().at(row, index);
      text.append(text.empty() || cell.empty() ? "" : "\n").append(cell);
    }
    return text;
  }

  io::Table table;
  std::vector<size_t> indices;
};

/// A longer text loses its end, but not the special token that closes it.
std::vector<int32_t> encode_within(const Processor& processor, const std::string& text, int64_t context) {
  constexpr size_t kMostBytesPerToken = 32;
  std::vector<int32_t> tokens = encode_text(processor, io::shortened(text, kMostBytesPerToken * context));
  if (std::ssize(tokens) > context) tokens.erase(tokens.begin() + context - 1, tokens.end() - 1);
  // Attention needs something to attend to.
  if (tokens.empty()) tokens.push_back(0);
  return tokens;
}

/// Its schema has the target, and the names of the columns of text. A pretrained model names none, and takes any.
class TextClassification : public TableTask {
 public:
  Examples encode_rows(const io::Table& table, const Indices& rows, Fingerprint* fingerprint) const override {
    const RowTexts texts(table, schema.texts.empty() ? find_text_columns(table, {}) : schema.texts);
    Examples inputs =
        make_dataset(std::ssize(rows), [texts, rows, own = processor, most = context](const Indices& indices) {
          std::vector<std::vector<int32_t>> tokens;
          for (const int64_t index : indices) tokens.push_back(encode_within(own, texts(rows[index]), most));
          return ready(data::Batch{padded(tokens, -1, 8, most)});
        });
    for (const int64_t row : rows) {
      const std::string text = texts(row);
      inputs.lengths.push_back(std::ssize(text));
      if (fingerprint != nullptr) fingerprint->add(text);
    }
    return inputs;
  }

  Examples examples(const TaskData& data, Notes& notes) const override {
    check(!target().empty(), "the model does not say which column it predicts; train one from it");
    return TableTask::examples(data, notes);
  }

  int64_t batch_size(const ModelConfig& /*config*/) const override { return 32; }
  void adapt_to(const ModelConfig& config) override { context = config.context_length(); }
  Network build(const ModelConfig& config) const override { return wrap(config.build()); }
  Network wrap(Network network) const override { return in_target_units(with_cached_features(std::move(network))); }
  std::vector<std::string> shuffled_columns() const override { return {}; }

  void visit_fields(const FieldVisitor& field, int version) override {
    TableTask::visit_fields(field, version);
    field("context", context);
    io::check_format(context >= 2, "its context is too short");
  }

  ExportedGraph exported_graph(const Network& network, const ModelConfig& /*config*/) const override {
    return {{1, std::min<int64_t>(context, 128)}, DType::int32, with_target_origin(network)};
  }

  /// The most tokens of a text that are read.
  int64_t context = 0;
};

void note_what_is_read(Job::Impl& job, const io::Table& table, const TableRows& rows, const TextClassification& task) {
  const std::vector<std::string> read = task.columns();
  std::string others;
  for (const std::string& name : table.columns()) {
    if (!rows.choices.unseen.contains(name) && std::ranges::count(read, name) == 0)
      others += concat(others.empty() ? "" : ", ", io::in_quotes(name));
  }
  if (!others.empty())
    job.notes.push_back(concat("an encoder reads only text, so it leaves out ", io::shortened(others, 500),
                               "; state a column's kind as text to have it read"));
  const RowTexts texts(table, task.schema.texts);
  const auto is_cut = [&](int64_t row) {
    const std::string text = texts(row);
    return std::ssize(text) > task.context &&
           std::ssize(encode_within(task.processor, text, task.context + 1)) > task.context;
  };
  if (const auto cut = std::ranges::find_if(rows.targets.rows, is_cut); cut != rows.targets.rows.end())
    job.notes.push_back(concat("the encoder reads the first ", task.context, " tokens of a longer text, as in row ",
                               table.file_row(*cut)));
}

}  // namespace

Spec text_classification_spec(const Pipeline::Impl& base, const Schema& schema,
                              const std::vector<std::string>& classes) {
  const auto task = create_task<TextClassification>(kName);
  task->schema = schema;
  task->classes = classes;
  task->processor = base.task().processor;
  task->adapt_to(*base.spec.config);
  return {base.spec.config->with_new_head(std::max<int64_t>(std::ssize(classes), 1)), task, base.spec.base_model};
}

Job text_classification_job(const TableRequest& request, const TableJobOptions& options, const JobOptions& job) {
  const Pipeline::Impl& base = options.base.value().impl();
  check(base.spec.config->family().kind == NetworkKind::text_encoder,
        "a table's base must be a pretrained encoder of text, such as sentence-transformers/all-MiniLM-L6-v2, and not ",
        base.spec.config->family().title);
  const int64_t rank = options.lora_rank.value_or(0);
  check(!options.freeze || rank == 0, "a frozen base cannot have adapters");
  return build_job(job, [&](Job::Impl& made) {
    TableTask labels;
    const TableRows rows = choose_rows(made, request, labels);
    Schema schema = fit_target(request.table, rows.choices, rows.training());
    schema.texts = find_text_columns(request.table, rows.choices);
    const Spec spec = text_classification_spec(base, schema, labels.classes);
    const auto task = std::static_pointer_cast<TextClassification>(spec.task);
    task->class_weights = labels.class_weights;
    note_what_is_read(made, request.table, rows, *task);

    made.set_pipeline(Pipeline::Impl(spec));
    made.pipeline->load_base(base, options.freeze);
    if (rank != 0) made.pipeline->add_adapters(rank);
    made.fingerprints["base"] = base.fingerprint;
    set_table_data(made, request.table, rows.targets, rows.split);
    transfer(made,
             {.freeze = options.freeze,
              .loading = {.batch_size = 32},
              .default_steps = 150,
              .epoch_range = {2, 10},
              .lr = rank != 0 ? 3e-4 : 3e-5},
             concat(made.training_set.size(), " texts, to predict ", io::in_quotes(task->target())));
  });
}

io::Table table_of_texts(const Pipeline& pipeline, const std::vector<std::string>& texts) {
  std::vector<std::string> names = pipeline.columns();
  if (names.empty()) names = {"text"};
  const auto cells = std::make_shared<io::Table::Cells>();
  for (const std::string& name : names) cells->add_column(name, cells->names.size());
  // A blank row would be dropped, so each has a last cell that no column reads.
  std::vector<std::string> row(names.size() + 1);
  row.back() = "x";
  for (const std::string& text : texts) {
    row[0] = text;
    cells->records.add(static_cast<uint32_t>(cells->size() + 1), row);
  }
  return io::Table(cells);
}

TaskType text_classification_task() {
  return {.name = kName,
          .input = "table",
          .networks = {NetworkKind::text_encoder},
          .sample_name = "texts",
          .make_task = make_task<TextClassification>,
          .make_job = nullptr};
}

}  // namespace everygrad::tasks
