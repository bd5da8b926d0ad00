// The commands that use a trained model.
#include <algorithm>
#include <nlohmann/json.hpp>

#include "commands.h"
#include "everygrad/ops.h"
#include "inputs.h"
#include "io/text/written_number.h"
#include "outputs.h"
#include "platform/files.h"
#include "report.h"
#include "samples.h"
#include "tasks/pipeline.h"
#include "tasks/report/assess.h"
#include "tasks/report/figures.h"

namespace everygrad::cli {
namespace {

/// Formats a text as a cell of a CSV file. A text that a spreadsheet would run as a formula gets an apostrophe in
/// front.
std::string csv_cell(const std::string& given) {
  const bool is_formula = given.size() > 1 && given.find_first_of("=+-@") == 0 && !io::is_number(given) &&
                          given.find_first_not_of("+-") != given.npos;
  std::string text = is_formula ? "'" + given : given;
  if (text.find_first_of(",\"\n") == text.npos) return text;
  std::string quoted = "\"";
  for (const char letter : text) quoted.append(letter == '"' ? 2 : 1, letter);
  return quoted + "\"";
}

std::string csv_source(const Json& source) { return source.is_string() ? csv_cell(source) : source.dump(); }

/// The heading of the column that says which sample a line is for.
const char* source_key(const tasks::Pipeline& model) {
  const std::string input = model.input();
  return input == "table" ? "row" : input == "images" ? "image" : input == "audio" ? "file" : "sample";
}

/// Prints predictions as CSV or JSON, each with the row, the file or the sample that it is for.
class PredictionPrinter {
 public:
  explicit PredictionPrinter(const tasks::Pipeline& model)
      : key_(source_key(model)),
        has_classes_(!model.classes().empty()),
        transcribes_(model.impl().spec.config->family().kind == pretrained::NetworkKind::speech_recognizer),
        digits_(model.impl().task().significant_digits()),
        header_(concat(key_, ",",
                       !model.target().empty() ? csv_cell(model.target())
                       : has_classes_          ? "class"
                                               : "value",
                       has_classes_ ? ",probability\n" : "\n")) {}

  void add(const Json& source, const tasks::Prediction& prediction) {
    Json json{{key_, source}};
    std::string cells;
    if (transcribes_) {
      json["text"] = prediction.label;
      cells = csv_cell(prediction.label);
    } else if (has_classes_) {
      if (wants_json) {
        json.update({{"class", prediction.label},
                     {"probability", prediction.value},
                     {"probabilities", prediction.probabilities}});
      }
      cells = csv_cell(prediction.label) + tasks::formatted(",%.4f", prediction.value);
    } else {
      json["value"] = prediction.value;
      cells = tasks::with_digits(digits_, prediction.value);
    }
    print(json, concat(std::exchange(header_, ""), csv_source(source), ",", cells, "\n"));
  }

 private:
  const char* key_;
  bool has_classes_, transcribes_;
  int digits_;
  std::string header_;
};

}  // namespace

void predict(const tasks::Pipeline& model, const SampleFlags& flags) {
  check(!model.impl().task().type().generates_text, "it is a language model; use `everygrad generate`");
  PredictionPrinter printer(model);
  read_samples(model, flags, [&](const tasks::TaskData& data, const SourceOf& source_of) {
    int64_t index = 0;
    tasks::predict_each(model, data, [&](const tasks::Prediction& own) { printer.add(source_of(index++), own); }).get();
  });
}

void embed(const tasks::Pipeline& model, const SampleFlags& flags, const std::string& out) {
  check(out.empty() || out.ends_with(".npy"), "--out must name a .npy file; without it, the vectors are printed");
  if (!out.empty()) platform::check_replaceable(out);
  std::vector<float> all;
  int64_t count = 0;
  const auto add = [&](const Json& source, std::span<const double> vector) {
    std::string text = count++ == 0 ? source_key(model) : "";
    if (!out.empty()) return static_cast<void>(all.insert(all.end(), vector.begin(), vector.end()));
    for (size_t i = 0; count == 1 && i < vector.size(); ++i) text += concat(",", i, i + 1 == vector.size() ? "\n" : "");
    text += csv_source(source);
    for (const double value : vector) text += tasks::formatted(",%.7g", value);
    print({{source_key(model), source}, {"embedding", std::vector(vector.begin(), vector.end())}}, text + "\n");
  };
  read_samples(model, flags, [&](const tasks::TaskData& data, const SourceOf& source_of) {
    int64_t index = 0;
    tasks::embed_each(model, data, [&](std::span<const double> vector) { add(source_of(index++), vector); }).get();
  });
  if (out.empty()) return;
  const Shape shape{count, std::ssize(all) / count};
  io::write_file(out, io::save_npy(tensor(all, shape)).get());
  print({{"file", out}, {"shape", {shape[0], shape[1]}}}, concat("wrote ", out, ", ", shape, "\n"));
}

void evaluate(const tasks::Pipeline& model, const DataFlags& flags, const std::string& report_file) {
  check_report_file(report_file, flags.files());
  check(flags.is_named() || model.input() == "images", "the model needs --", model.input());
  model.impl().expect_input(flags.kind());
  const Data data(flags, model.image_options());
  tasks::Notes notes = data.table ? data.table->notes() : tasks::Notes();
  const tasks::Examples examples = data.named([&] { return tasks::test_examples(model, data.for_task(), notes); });
  for (const std::string& line : notes) note(line);
  const tasks::Report report = tasks::assess(model, examples, "test").get();
  show_report({{"metrics", report.metrics}}, report, report_file);
}

}  // namespace everygrad::cli
