// What the commands do, once main.cpp has parsed their arguments. Results go to standard output, and all else to
// standard error.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

namespace everygrad::cli {

/// The flags of `train`. One that holds nothing takes the default of the model in hand.
struct TrainSettings {
  std::string data;
  std::string text;
  std::string out;
  std::optional<int64_t> batch_size;
  std::optional<double> lr;
  int64_t epochs = 2;

  int64_t steps = 2000;
  int64_t context = 64;
  int64_t layers = 4;
  int64_t heads = 4;
  int64_t width = 128;
  double dropout = 0;
  int64_t sample = 500;
};

struct EvaluateSettings {
  std::string weights;
  std::string data;
  std::string predictions;
};

/// Fits the CNN to the images in `folder`, prints its test accuracy, and saves it.
void train_classifier(const std::string& folder, const TrainSettings& settings);
/// Prints the test accuracy of a saved CNN on the images in `folder`.
void evaluate_classifier(const std::string& folder, const EvaluateSettings& settings);
/// Fits a GPT to the characters of `text`, prints its validation loss and a sample, and saves it.
void train_language_model(std::u32string_view text, const TrainSettings& settings);

}  // namespace everygrad::cli
