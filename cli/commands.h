// What the commands do, once main.cpp has parsed their arguments. Results go to standard output, and all else to
// standard error.
#pragma once

#include <string>
#include <vector>

#include "everygrad/tasks.h"
#include "ranks.h"
#include "report.h"
#include "tasks/task.h"

namespace everygrad::cli {

/// The data that a command was given, of which at most one is named. With none, it is Fashion-MNIST.
struct DataFlags {
  std::string table, images, text, audio, chat;
  io::TableOptions reading;

  bool is_named() const { return !(table + images + text + audio + chat).empty(); }
  /// As in `tasks::TaskData`.
  std::string_view kind() const {
    return !table.empty()   ? "table"
           : !text.empty()  ? "text"
           : !audio.empty() ? "audio"
           : !chat.empty()  ? "chat"
                            : "images";
  }
  /// Those that are files, and not folders.
  std::vector<std::string> files() const { return {table, text, chat}; }
};

/// What `predict` and `embed` read.
struct SampleFlags {
  std::vector<std::string> inputs;
  io::TableOptions reading;
  /// The column of a table that holds the texts.
  std::optional<std::string> column;
};

struct TrainFlags {
  DataFlags data;
  std::string target, from, out, save_lora, report;
  /// --describe: the path of a JSON file.
  std::string description;
  bool freeze = false;
  /// --context and --precision, if they were given.
  std::optional<int64_t> context;
  std::optional<DType> precision;
  std::optional<int64_t> image_size;
  int64_t sample = 200;
  bool resume = false, restart = false;
  tasks::JobOptions job;
  /// Its `task` is the word given to --task, whatever the kind of data.
  tasks::TableJobOptions table;
  tasks::ImageJobOptions images;
  tasks::TextJobOptions text;

  /// Whether there is only a description of the data, as for a federated run.
  bool is_only_described() const { return !description.empty() && !data.is_named() && !job.epsilon; }
};

struct GenerateFlags {
  std::string prompt;
  /// A chat is the system's message, then those of a JSON file, and then the user's.
  std::optional<std::string> system, message;
  std::string chat_file;
  std::optional<int64_t> bits;
  tasks::GenerateOptions options;
};

/// The task that --task names, or else the first in the registry that takes this kind of data.
const tasks::TaskType& choose_task(const TrainFlags& flags, std::string_view data_kind);
/// Reads the data, makes the job, and prints what it will train. `storage` may hold a checkpoint to resume from.
tasks::Job prepare_job(const TrainFlags& flags, const io::Storage& storage);
/// Prints a result with its report, and writes the report as a web page unless `file` is empty.
void show_report(Json result, const tasks::Report& report, const std::string& file);
/// Returns the signal that stopped the run, or 0.
int train_model(TrainFlags flags, const Ranks& ranks);
void evaluate(const tasks::Pipeline& model, const DataFlags& flags, const std::string& report_file);
void predict(const tasks::Pipeline& model, const SampleFlags& flags);
/// Prints the vectors, unless `out` names a .npy file for them.
void embed(const tasks::Pipeline& model, const SampleFlags& flags, const std::string& out);
/// Prints the prompt, and then the text that follows it.
void generate(const tasks::Pipeline& model, const std::string& prompt, tasks::GenerateOptions options);
/// Prints what follows the prompt, or else the reply to the chat.
void generate(const tasks::Pipeline& model, const GenerateFlags& flags);
/// Replies to each line of standard input, until that ends.
void chat(const tasks::Pipeline& model, const GenerateFlags& flags);
/// If `format` is empty, the extension of `out` names it. `gguf_type` is as in `pretrained::GgufOptions`.
void export_file(const std::string& source, DType precision, const std::string& out, std::string format,
                 const std::string& gguf_type);
void inspect(const std::string& path);
void list_devices();

}  // namespace everygrad::cli
