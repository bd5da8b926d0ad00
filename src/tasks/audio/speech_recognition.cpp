// Transcribing with Whisper. It hears 30 seconds at once, so a longer sound is cut where it is quiet.
#include <algorithm>
#include <cmath>

#include "base/check.h"
#include "everygrad/ops.h"
#include "io/audio/audio.h"
#include "io/text/written_number.h"
#include "tasks/audio/audio_task.h"
#include "tasks/pipeline.h"

namespace everygrad::tasks {
namespace {

class SpeechRecognition : public Task {
 public:
  Examples examples(const TaskData& /*data*/, Notes& /*notes*/) const override {
    fail(ErrorKind::invalid_argument, "Whisper transcribes, and has no classes; train a classifier from it");
  }

  std::string target() const override { return "text"; }
};

/// The length of the next piece: all of `rest` if that fits, and otherwise up to a pause in the last quarter of `most`.
size_t piece_length(std::span<const float> rest, size_t most) {
  if (rest.size() <= most) return rest.size();
  const size_t searched = most / 4, pause = std::min<size_t>(io::kSampleRate / 5, searched);
  return most - searched + find_window(rest.subspan(most - searched, searched), pause, true) + pause / 2;
}

Future<std::string> transcribe(const Pipeline::Impl& pipeline, std::span<const float> piece) {
  // Whisper invents words for a silence.
  constexpr float kSilence = 1e-4F;
  if (std::ranges::all_of(piece, [](float sample) { return std::abs(sample) < kSilence; })) co_return "";
  pretrained::Model& model = *pipeline.network.pretrained;
  Future<Tensor> generating = [&] {
    const AutocastGuard autocast(pipeline.half_dtype());
    return model.generate(model.preprocess(tensor(piece, piece.size())), {.max_new_tokens = 448});
  }();
  const Tensor generated = co_await generating;
  const std::vector<int64_t> tokens = co_await generated.read<int64_t>();
  co_return pipeline.task().processor.tokenizer.value().decode(tokens, true);
}

}  // namespace

Future<> transcribe_each(Pipeline owner, Tensor sounds, std::function<void(Prediction)> on_transcript) {
  const auto most = static_cast<size_t>(owner.impl().spec.config->context_length());
  for (int64_t row = 0; row < sounds.size(0); ++row) {
    Future<std::vector<float>> reading = sounds[row].read<float>();
    const std::vector<float> samples = co_await reading;
    std::string text;
    for (std::span<const float> rest = samples; !rest.empty();) {
      const size_t length = piece_length(rest, most);
      text += co_await transcribe(owner.impl(), rest.first(length));
      rest = rest.subspan(length);
    }
    on_transcript({std::string(io::trimmed(text))});
  }
}

TaskType speech_recognition_task() {
  return {.name = "speech-recognition",
          .input = "audio",
          .networks = {NetworkKind::speech_recognizer},
          .make_task = make_task<SpeechRecognition>,
          .make_job = nullptr};
}

}  // namespace everygrad::tasks
