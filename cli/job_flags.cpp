#include "job_flags.h"

#include <algorithm>

#include "base/dtype.h"
#include "flags.h"
#include "tasks/table/schema.h"

namespace everygrad::cli {
namespace {

/// The words that --task takes.
std::vector<std::string> task_words() {
  std::vector<std::string> words;
  for (const tasks::TaskType& type : tasks::task_types()) {
    if (!type.is_implied && type.make_job != nullptr) words.emplace_back(type.name);
    words.insert(words.end(), type.aliases.begin(), type.aliases.end());
  }
  return words;
}

void check_groups_except(const CLI::App& command, const DataFlags& data, const std::vector<std::string>& allowed) {
  for (const CLI::Option* option : command.get_options()) {
    if (option->count() == 0 || std::ranges::count(allowed, option->get_name()) > 0) continue;
    const std::string group = CLI::detail::to_lower(option->get_group());
    if (group != data.kind() && (group == "table" || group == "text" || group == "images")) {
      throw CLI::RequiresError(option->get_name(), "--" + group);
    }
  }
}

}  // namespace

void add_reading_flags(CLI::App& command, io::TableOptions& reading) {
  const Flags flags{command, "Table"};
  flags.add("--delimiter", reading.delimiter, "CHAR", "Between cells, where it cannot be guessed; or \"tab\"")
      ->transform([](const std::string& given) { return given == "tab" || given == "\\t" ? "\t" : given; });
  flags.add("--decimal", reading.decimal, "MARK", "The decimal mark, where the numbers do not show it")
      ->check(CLI::IsMember({".", ","}));
  flags.flag("!--no-header", reading.header, "No row names the columns, which are then \"column 1\" and so on");
  flags.flag("--quoting,!--no-quoting", reading.quoting, "Whether quote marks enclose cells, where that is unclear");
  flags.add("--sheet", reading.sheet, "NAME", "The sheet of a workbook; by default the first");
  Flags{command}.add("--text-encoding", reading.encoding, "NAME",
                     "Of a table or a text that is not UTF-8, such as windows-1252");
}

void add_data_flags(CLI::App& command, DataFlags& data, const char* heading) {
  const Flags flags{command, heading};
  const std::vector<CLI::Option*> kinds = {
      flags.path("--table", data.table, false, "A CSV, TSV, JSON Lines or .xlsx file"),
      flags.path("--images", data.images, true, "A folder of pictures for each class; or MNIST's or CIFAR's files"),
      flags.path("--text", data.text, false, "A text"),
      flags.path("--audio", data.audio, true, "A folder of recordings for each class"),
      flags.path("--chat", data.chat, false, "JSON Lines of chats, or of chosen and rejected answers")};
  for (size_t i = 0; i < kinds.size(); ++i) {
    for (size_t j = 0; j < i; ++j) kinds[i]->excludes(kinds[j]);
  }
  add_reading_flags(command, data.reading);
}

void add_report_flag(CLI::App& command, std::string& file) {
  Flags{command}.add("--report", file, "FILE.html", "Draw the curves, the confusion matrix and the worst mistakes");
}

void add_precision_flag(CLI::App& command, std::optional<DType>& precision, const char* help) {
  const auto set = [&precision](const std::string& name) { precision = find_dtype(&DTypeInfo::name, name); };
  command.add_option_function<std::string>("--precision", set, help)
      ->type_name("DTYPE")
      ->check(CLI::IsMember({"float32", "float16", "bfloat16"}));
}

void add_job_flags(CLI::App& command, TrainFlags& train) {
  tasks::JobOptions& job = train.job;
  add_data_flags(command, train.data);
  const Flags run{command};
  run.add("--from", train.from, "MODEL", "Start from a model file, a folder, or a name on the Hugging Face hub");
  command.get_option("--chat")->needs("--from");
  run.flag("--freeze", train.freeze, "Fit only a new last layer, to features that are computed once")->needs("--from");
  run.add("--task", train.table.task, "NAME", "The kind of problem. By default it is inferred from the data")
      ->check(CLI::IsMember(task_words()));
  run.add("--out", train.out, "FILE", "Where to save the model: model.safetensors");
  add_report_flag(command, train.report);
  CLI::Option* resume = run.flag("--resume", train.resume, "Go on with a run that was stopped");
  run.flag("--restart", train.restart, "Give up a run that was stopped, and begin again")->excludes(resume);
  run.add("--seed", job.seed, "N", "Fixes the first weights, the split and the order of the data");
  CLI::Option* epochs = run.count("--epochs", job.epochs, "Passes over the data");
  run.count("--steps", job.steps, "Steps of the optimizer")->excludes(epochs);
  run.count("--batch-size", job.batch_size, "Samples in a batch");
  run.add("--lr", job.lr, "X", "The highest learning rate")->check(between(0, 1e9));
  run.add("--validation-split", job.validation_split, "X", "The share of the data to hold out")
      ->check(between(0, 0.99));

  Flags{command, "Privacy"}.path("--describe", train.description, false,
                                 "JSON that gives the columns or the classes, so that they do not come from the data");

  const Flags table{command, "Table"};
  command.get_option("--table")->needs(table.add("--target", train.target, "COLUMN", "The column to predict"));
  table.add("--ignore", train.table.ignore, "COLUMN", "Columns that the model must not see");
  const auto state_kinds = [&train](const std::vector<std::string>& given) {
    for (const std::string& pair : given) {
      const size_t equals = pair.rfind('=');
      if (equals == pair.npos || !tasks::is_column_kind(pair.substr(equals + 1)))
        throw CLI::ValidationError("--kind", concat(pair, " is not COLUMN=KIND, with a kind of ", tasks::kColumnKinds));
      train.table.kinds[pair.substr(0, equals)] = pair.substr(equals + 1);
    }
  };
  command
      .add_option_function<std::vector<std::string>>("--kind", state_kinds,
                                                     concat("That a column is a ", tasks::kColumnKinds))
      ->type_name("COLUMN=KIND")
      ->group("Table");
  table.add("--split-by", train.table.split_by, "COLUMN", "Hold out the latest rows by this column, or whole groups");

  const Flags images{command, "Images"};
  images.add("--architecture", train.images.architecture, "NAME", "Of a new model")
      ->check(CLI::IsMember(pretrained::family_names(pretrained::NetworkKind::image_classifier)))
      ->excludes("--from");
  images.count("--image-size", train.image_size, "The height and width that pictures get", 4);
  images.flag("--augment,!--no-augment", train.images.augment,
              "Shift and mirror images at random, which suits most photos");

  const Flags text{command, "Text"};
  text.count("--context", train.context, "Tokens that the model sees at once: 64, or 1024 for chats");
  for (CLI::Option* option :
       {text.count("--layers", train.text.layers, "Transformer blocks"),
        text.count("--heads", train.text.heads, "Attention heads, which divide the width"),
        text.count("--width", train.text.width, "The size of an embedding"),
        text.add("--dropout", train.text.dropout, "P", "The dropout probability")->check(between(0, 1))}) {
    option->excludes("--from");
  }
  text.count("--lora", train.text.lora_rank,
             "The adapters' rank: 8 for a pretrained language model; 0 trains all of it", 0)
      ->needs("--from");
  text.add("--bits", train.text.bits, "N", "Hold the frozen base in 8 or 4 bits while its adapters train")
      ->check(CLI::IsMember({8, 4}))
      ->needs("--from");
  text.add("--save-lora", train.save_lora, "DIR", "Save the adapters for PEFT too")->needs("--from");
}

void add_train_flags(CLI::App& command, TrainFlags& train) {
  add_job_flags(command, train);
  Flags{command}.count("--accumulate", train.job.accumulate, "Batches in a step");
  Flags{command}.flag("--refit,!--no-refit", train.job.refit,
                      "End by fitting on the held-out samples too; by default if few");
  add_precision_flag(command, train.precision, "Train in mixed precision, and hold a frozen base in this dtype");
  Flags{command}.count("--patience", train.job.patience, "Stop after this many evaluations that are no better");
  const Flags privacy{command, "Privacy"};
  privacy.epsilon(train.job.epsilon, "Differential privacy for each sample, against whoever sees the model");
  privacy.delta(train.job.delta, "Its delta: 1e-5, or less from 100,000 samples on");
  privacy
      .add("--max-sample-norm", train.job.max_sample_norm, "X", "The norm that each sample's gradient is clipped to")
      ->check(between(1e-30, 1e30))
      ->capture_default_str()
      ->needs("--epsilon");
  command.get_option("--describe")->needs("--epsilon");
  Flags{command, "Text"}.count("--sample", train.sample, "Tokens to generate at the end", 0);
}

void check_groups(const CLI::App& command, const DataFlags& data) { check_groups_except(command, data, {}); }

void check_task_flags(const CLI::App& command, const TrainFlags& train) {
  if (train.is_only_described()) {
    for (const char* flag : {"--task", "--target", "--ignore", "--kind", "--split-by", "--architecture", "--image-size",
                             "--augment", "--layers", "--heads", "--width", "--dropout"}) {
      if (command.count(flag) > 0) throw CLI::ExcludesError("--describe", flag);
    }
    return;
  }
  const tasks::TaskType& task = choose_task(train, train.data.kind());
  const std::string data_flag = concat("--", task.input);
  if (task.input != train.data.kind()) throw CLI::RequiresError("--task " + *train.table.task, data_flag);
  for (const char* flag : {"--from", "--freeze"}) {
    if (command.count(flag) > 0 && std::ranges::count(task.extra_flags, flag) == 0)
      throw CLI::ExcludesError(train.table.task ? "--task " + *train.table.task : data_flag, flag);
  }
  check_groups_except(command, train.data, task.extra_flags);
}

}  // namespace everygrad::cli
