#include "tokenizers/post_processor.h"

#include "tokenizers/stage_readers.h"

namespace everygrad::io::tokenizers {
namespace {

/// Puts fixed tokens before and after the text. The default has none.
class Surround : public PostProcessor {
 public:
  void process(std::vector<int32_t>& ids) const override {
    ids.insert(ids.begin(), prefix_.begin(), prefix_.end());
    ids.insert(ids.end(), suffix_.begin(), suffix_.end());
  }

 protected:
  std::vector<int32_t> prefix_;
  std::vector<int32_t> suffix_;
};

/// Adds no tokens. In Hugging Face's tokenizers it changes only the offsets.
class ByteLevelProcessing final : public Surround {
 public:
  ByteLevelProcessing(const Json& json, ReadContext& context) {
    context.check_settings(json, {"add_prefix_space", "trim_offsets", "use_regex"});
  }
};

/// Puts `cls` before the text and `sep` after it, as BERT and RoBERTa do.
class BertProcessing final : public Surround {
 public:
  BertProcessing(const Json& json, ReadContext& context) {
    // The last two are RoBERTa's, and change only the offsets.
    context.check_settings(json, {"cls", "sep", "add_prefix_space", "trim_offsets"});
    prefix_ = {context.vocabulary.checked(json.at("cls").at(1).get<int64_t>())};
    suffix_ = {context.vocabulary.checked(json.at("sep").at(1).get<int64_t>())};
  }
};

/// Follows the template `single`, a list of special tokens and one placeholder for the text.
class TemplateProcessing final : public Surround {
 public:
  TemplateProcessing(const Json& json, ReadContext& context) {
    // `pair` is the template for two texts, which `encode` never takes.
    context.check_settings(json, {"single", "pair", "special_tokens"});
    int placeholders = 0;
    for (const Json& piece : json.at("single")) {
      if (piece.contains("Sequence")) {
        ++placeholders;
        continue;
      }
      const auto name = piece.at("SpecialToken").at("id").get<std::string>();
      std::vector<int32_t>& side = placeholders == 0 ? prefix_ : suffix_;
      for (const Json& id : json.at("special_tokens").at(name).at("ids")) {
        side.push_back(context.vocabulary.checked(id.get<int64_t>()));
      }
    }
    check_supported(placeholders == 1, "a post_processor whose template holds the text ", placeholders, " times");
  }
};

/// Applies several post-processors in order. At most one of them may add tokens.
class PostProcessorSequence final : public PostProcessor {
 public:
  PostProcessorSequence(const Json& json, ReadContext& context) {
    context.check_settings(json, {"processors"});
    int steps_that_add = 0;
    for (const Json& step : json.at("processors")) {
      steps_.push_back(read_post_processor(step, context));
      std::vector<int32_t> added;
      steps_.back()->process(added);
      if (!added.empty()) ++steps_that_add;
    }
    check_supported(steps_that_add <= 1, "more than one post_processor that adds tokens");
  }

  void process(std::vector<int32_t>& ids) const override {
    for (const auto& step : steps_) step->process(ids);
  }

 private:
  std::vector<std::unique_ptr<const PostProcessor>> steps_;
};

constexpr StageType<PostProcessor> kPostProcessors[] = {
    {"BertProcessing", make_stage<BertProcessing>},         {"ByteLevel", make_stage<ByteLevelProcessing>},
    {"RobertaProcessing", make_stage<BertProcessing>},      {"Sequence", make_stage<PostProcessorSequence>},
    {"TemplateProcessing", make_stage<TemplateProcessing>},
};

}  // namespace

std::unique_ptr<const PostProcessor> read_post_processor(const Json& json, ReadContext& context) {
  if (json.is_null()) return std::make_unique<Surround>();
  return find_type<PostProcessor>(kPostProcessors, "post_processor", type_of(json)).read(json, context);
}

}  // namespace everygrad::io::tokenizers
