// The commands that use a trained model.
#include <algorithm>
#include <cmath>
#include <filesystem>
#include <nlohmann/json.hpp>

#include "commands.h"
#include "everygrad/ops.h"
#include "inputs.h"
#include "io/image/images.h"
#include "io/named.h"
#include "io/text/written_number.h"
#include "report.h"
#include "tasks/parts.h"

namespace everygrad::cli {
namespace {

/// As a cell of a CSV file. A text that a spreadsheet would run as a formula gets an apostrophe in front.
std::string cell(const std::string& given) {
  const bool is_formula = given.size() > 1 && given.find_first_of("=+-@") == 0 && !io::is_number(given) &&
                          given.find_first_not_of("+-") != given.npos;
  std::string text = is_formula ? "'" + given : given;
  if (text.find_first_of(",\"\n") == text.npos) return text;
  std::string quoted = "\"";
  for (const char letter : text) quoted.append(letter == '"' ? 2 : 1, letter);
  return quoted + "\"";
}

/// The digits that show a predicted number: those of a float32, and more for a target that lies far from zero.
int digits_for(const tasks::Column& target) {
  return 7 + static_cast<int>(std::log10(std::clamp(std::abs(target.centre) / target.scale / 100, 1.0, 1e10)));
}

/// Prints predictions as CSV: where each is from, and what it is.
class Answers {
 public:
  explicit Answers(const tasks::Pipeline& model)
      : key_(model.input() == "table" ? "row" : "image"),
        has_classes_(!model.classes().empty()),
        digits_(digits_for(model.parts().spec.table.target)),
        header_(concat(key_, ",", model.target().empty() ? "class" : cell(model.target()),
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
    print(json, concat(std::exchange(header_, ""), source.is_string() ? cell(source) : source.dump(), ",",
                       has_classes_ ? cell(prediction.label) + "," : "", static_cast<const char*>(figure), "\n"));
  }

 private:
  const char* key_;
  bool has_classes_;
  int digits_;
  std::string header_;
};

void predict_pictures(const tasks::Pipeline& model, std::span<const std::string> paths, Answers& answers) {
  constexpr size_t kAtOnce = 64;
  io::ImageOptions options = model.image_options();
  options.device = io::host_device();
  while (!paths.empty()) {
    std::vector<Tensor> images;
    for (const std::string& path : paths.first(std::min(kAtOnce, paths.size()))) {
      const io::Bytes bytes = io::read_file(path);
      images.push_back(io::named(path, [&] { return io::decode_image(bytes, options).get(); }));
    }
    for (const tasks::Prediction& prediction : model.predict(stack(images)).get()) {
      answers.add(paths[0], prediction);
      paths = paths.subspan(1);
    }
  }
}

/// Every picture below a folder; or with none, the test images of MNIST's or CIFAR's files, by number.
void predict_folder(const tasks::Pipeline& model, const std::string& folder, Answers& answers) {
  std::vector<std::string> pictures;
  for (const std::string& file : io::open_folder(folder).files) {
    if (io::is_image_name(file)) pictures.push_back(std::filesystem::path(folder) / file);
  }
  if (!pictures.empty()) return predict_pictures(model, pictures, answers);
  const io::LabelledImages set = read_images(folder, model.image_options());
  int64_t number = 0;
  for (const tasks::Prediction& prediction :
       model.predict(set.test_images.defined() ? set.test_images : set.images).get()) {
    answers.add(number++, prediction);
  }
}

}  // namespace

void predict(const std::string& model_name, const std::vector<std::string>& inputs, const io::TableOptions& reading) {
  const tasks::Pipeline model = open_model(model_name);
  check(model.input() != "text", model_name, " is a language model; use `everygrad generate`");
  Answers answers(model);
  std::vector<std::string> pictures;
  for (const std::string& input : inputs) {
    if (model.input() == "table") {
      const io::Table table = read_table(input, reading);
      for (const std::string& line : table.notes()) note(concat(input, ": ", line));
      int64_t row = 0;
      const auto answer = [&](const tasks::Prediction& prediction) { answers.add(table.file_row(row++), prediction); };
      io::named(input, [&] { tasks::predict_rows(model, table, answer).get(); });
    } else if (std::filesystem::is_directory(input)) {
      predict_pictures(model, std::exchange(pictures, {}), answers);
      predict_folder(model, input, answers);
    } else {
      pictures.push_back(input);
    }
  }
  predict_pictures(model, pictures, answers);
}

void evaluate(const std::string& model_name, const DataFlags& data) {
  const tasks::Pipeline model = open_model(model_name);
  Numbers metrics;
  if (!data.table.empty()) {
    const io::Table table = read_table(data.table, data.reading);
    metrics = io::named(data.table, [&] { return model.evaluate(table).get(); });
    tasks::Notes notes = table.notes();
    tasks::read_targets(table, model.parts().spec.table, model.classes(), notes);
    for (const std::string& line : notes) note(line);
  } else if (!data.text.empty()) {
    metrics = model.evaluate(read_text(data.text, data.reading.encoding)).get();
  } else {
    check(model.input() == "images", model_name, " needs --", model.input(), " FILE");
    metrics = model.evaluate(read_images(data.images, model.image_options())).get();
  }
  print({{"metrics", metrics}}, describe_metrics(metrics, "", "test "));
}

void generate(const tasks::Pipeline& model, const std::string& prompt, tasks::GenerateOptions options) {
  std::string unshown = prompt;
  options.on_text = [&](const std::string& piece) {
    if (!wants_json) print({}, std::exchange(unshown, "") + piece);
    return true;
  };
  const std::string text = model.generate(prompt, options).get();
  print({{"prompt", prompt}, {"text", text}}, unshown + "\n");
}

}  // namespace everygrad::cli
