// The commands that use a trained model.
#include <algorithm>
#include <filesystem>
#include <nlohmann/json.hpp>

#include "commands.h"
#include "everygrad/ops.h"
#include "inputs.h"
#include "io/image/images.h"
#include "io/named.h"
#include "io/text/written_number.h"
#include "report.h"
#include "tasks/pipeline.h"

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

/// Prints predictions as CSV or JSON, each with the row, the image or the sample that it is for.
class PredictionPrinter {
 public:
  explicit PredictionPrinter(const tasks::Pipeline& model)
      : key_(model.input() == "table"    ? "row"
             : model.input() == "images" ? "image"
                                         : "sample"),
        has_classes_(!model.classes().empty()),
        digits_(model.impl().task().significant_digits()),
        header_(concat(key_, ",",
                       !model.target().empty() ? csv_cell(model.target())
                       : has_classes_          ? "class"
                                               : "value",
                       has_classes_ ? ",probability\n" : "\n")) {}

  void add(const Json& source, const tasks::Prediction& prediction) {
    Json json{{key_, source}};
    if (has_classes_ && wants_json)
      json.update({{"class", prediction.label},
                   {"probability", prediction.value},
                   {"probabilities", prediction.probabilities}});
    if (!has_classes_) json["value"] = prediction.value;
    char figure[32];
    std::snprintf(figure, sizeof figure, has_classes_ ? "%.*f" : "%.*g", has_classes_ ? 4 : digits_, prediction.value);
    print(json, concat(std::exchange(header_, ""), source.is_string() ? csv_cell(source) : source.dump(), ",",
                       has_classes_ ? csv_cell(prediction.label) + "," : "", static_cast<const char*>(figure), "\n"));
  }

 private:
  const char* key_;
  bool has_classes_;
  int digits_;
  std::string header_;
};

void predict_pictures(const tasks::Pipeline& model, std::span<const std::string> paths, PredictionPrinter& printer) {
  constexpr size_t kBatchSize = 64;
  io::ImageOptions options = model.image_options();
  options.device = io::host_device();
  while (!paths.empty()) {
    std::vector<Tensor> images;
    for (const std::string& path : paths.first(std::min(kBatchSize, paths.size()))) {
      const io::Bytes bytes = io::read_file(path);
      images.push_back(io::named(path, [&] { return io::decode_image(bytes, options).get(); }));
    }
    for (const tasks::Prediction& prediction : model.predict(stack(images)).get()) {
      printer.add(paths[0], prediction);
      paths = paths.subspan(1);
    }
  }
}

/// Predicts every picture below a folder. If it has none, predicts the test images of its MNIST or CIFAR files.
void predict_folder(const tasks::Pipeline& model, const std::string& folder, PredictionPrinter& printer) {
  std::vector<std::string> pictures;
  for (const std::string& file : io::open_folder(folder).files) {
    if (io::is_image_name(file)) pictures.push_back(std::filesystem::path(folder) / file);
  }
  if (!pictures.empty()) return predict_pictures(model, pictures, printer);
  const io::LabelledImages set = read_images(folder, model.image_options());
  int64_t number = 0;
  for (const tasks::Prediction& prediction :
       model.predict(set.test_images.defined() ? set.test_images : set.images).get()) {
    printer.add(number++, prediction);
  }
}

void predict_table(const tasks::Pipeline& model, const std::string& path, const io::TableOptions& reading,
                   PredictionPrinter& printer) {
  const io::Table table = read_table(path, reading);
  for (const std::string& line : table.notes()) note(concat(path, ": ", line));
  int64_t row = 0;
  const auto add = [&](const tasks::Prediction& prediction) { printer.add(table.file_row(row++), prediction); };
  io::named(path, [&] { tasks::predict_each(model, {.table = &table}, add).get(); });
}

/// The task divides the text into samples, which are numbered from 1.
void predict_text(const tasks::Pipeline& model, const std::string& path, const io::TableOptions& reading,
                  PredictionPrinter& printer) {
  const std::string text = read_text(path, reading.encoding);
  int64_t number = 0;
  const auto add = [&](const tasks::Prediction& prediction) { printer.add(++number, prediction); };
  io::named(path, [&] { tasks::predict_each(model, {.text = text}, add).get(); });
}

}  // namespace

void predict(const std::string& model_name, DType precision, const std::vector<std::string>& inputs,
             const io::TableOptions& reading) {
  const tasks::Pipeline model = open_model(model_name, precision);
  check(!model.impl().task().type().generates_text, model_name, " is a language model; use `everygrad generate`");
  PredictionPrinter printer(model);
  std::vector<std::string> pictures;
  for (const std::string& input : inputs) {
    if (model.input() == "table") {
      predict_table(model, input, reading, printer);
    } else if (model.input() == "text") {
      predict_text(model, input, reading, printer);
    } else if (std::filesystem::is_directory(input)) {
      predict_pictures(model, std::exchange(pictures, {}), printer);
      predict_folder(model, input, printer);
    } else {
      pictures.push_back(input);
    }
  }
  predict_pictures(model, pictures, printer);
}

void evaluate(const std::string& model_name, DType precision, const DataFlags& data) {
  const tasks::Pipeline model = open_model(model_name, precision);
  Numbers metrics;
  tasks::Notes notes;
  if (!data.table.empty()) {
    const io::Table table = read_table(data.table, data.reading);
    notes = table.notes();
    metrics = io::named(data.table, [&] { return tasks::evaluate(model, {.table = &table}, notes).get(); });
  } else if (!data.text.empty()) {
    const std::string text = read_text(data.text, data.reading.encoding);
    metrics = tasks::evaluate(model, {.text = text}, notes).get();
  } else {
    check(model.input() == "images", model_name, " needs --", model.input(), " FILE");
    metrics = model.evaluate(read_images(data.images, model.image_options())).get();
  }
  for (const std::string& line : notes) note(line);
  print({{"metrics", metrics}}, describe_metrics(metrics, "", "test "));
}

}  // namespace everygrad::cli
