#include "tokenizers/normalizer.h"

#include <vector>

#include "tokenizers/stage_readers.h"

namespace everygrad::io::tokenizers {
namespace {

/// Applies several normalizers in order. The default is an empty sequence.
class NormalizerSequence final : public Normalizer {
 public:
  NormalizerSequence() = default;

  NormalizerSequence(const Json& json, ReadContext& context) {
    context.check_settings(json, {"normalizers"});
    for (const Json& step : json.at("normalizers")) steps_.push_back(read_normalizer(step, context));
  }

  std::string_view normalize(std::string_view text, std::string& buffer) const override {
    for (const auto& step : steps_) text = step->normalize(text, buffer);
    return text;
  }

 private:
  std::vector<std::unique_ptr<const Normalizer>> steps_;
};

constexpr StageType<Normalizer> kNormalizers[] = {
    {"Sequence", make_stage<NormalizerSequence>},
};

}  // namespace

std::unique_ptr<const Normalizer> read_normalizer(const Json& json, ReadContext& context) {
  if (json.is_null()) return std::make_unique<NormalizerSequence>();
  return find_type<Normalizer>(kNormalizers, "normalizer", type_of(json)).read(json, context);
}

}  // namespace everygrad::io::tokenizers
