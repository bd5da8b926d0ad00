// A small classifier of sounds: three convolutions over the log-mel spectrogram, and then the mean and the peak of each
// channel and band over time.
#include "everygrad/nn.h"
#include "everygrad/ops.h"
#include "pretrained/family.h"
#include "pretrained/preprocessing.h"

namespace everygrad::pretrained {
namespace {

constexpr int64_t kMels = 40;
constexpr int64_t kChannels[] = {32, 64, 96};

class AudioCNN : public nn::Module {
 public:
  explicit AudioCNN(int64_t classes) : head(2 * kChannels[2] * kMels / 8, classes) {
    blocks_.emplace<nn::BatchNorm2d>(1);
    int64_t width = 1;
    for (const int64_t channels : kChannels) {
      blocks_.emplace<nn::Conv2d>(std::exchange(width, channels), channels, 3,
                                  nn::ConvOptions{.padding = 1, .bias = false});
      blocks_.emplace<nn::MaxPool2d>(2);
      blocks_.emplace<nn::BatchNorm2d>(channels);
      blocks_.emplace<nn::ReLU>();
    }
    register_module("blocks", blocks_);
    register_module("head", head);
  }

  /// `sounds` is [N, samples].
  Tensor features(const Tensor& sounds) {
    // Decoders and resamplers differ in what lies more than 60 dB below the peak.
    constexpr double kDecades = 6;
    const Tensor maps = blocks_.forward(log_mel(sounds, kMels, kDecades).unsqueeze(1));  // [N, channels, bands, time]
    return cat({maps.mean(3), maps.amax(3)}, 1).flatten(1);
  }

  Tensor forward(const Tensor& sounds) { return head.forward(dropout(features(sounds), 0.3, training())); }

  nn::Linear head;

 private:
  nn::Sequential blocks_;
};

class AudioCnnConfig : public ModelConfig {
 public:
  void visit_fields(const FieldVisitor& field) override { field("num_classes", classes_); }
  Network build() const override { return network_with_head(std::make_shared<AudioCNN>(classes_), &AudioCNN::head); }
  int64_t num_outputs() const override { return classes_; }
  void set_num_outputs(int64_t count) override { classes_ = count; }
  void set_sizes(const ModelSizes& sizes) override { classes_ = sizes.num_outputs; }

 private:
  int64_t classes_ = 0;
};

}  // namespace

Family audio_cnn_family() {
  return {.name = "audio-cnn",
          .title = "a CNN on spectrograms",
          .kind = NetworkKind::audio_classifier,
          .head = "head",
          .make_config = make_config<AudioCnnConfig>};
}

}  // namespace everygrad::pretrained
