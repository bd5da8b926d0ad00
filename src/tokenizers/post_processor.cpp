#include "tokenizers/post_processor.h"

#include "tokenizers/stage_readers.h"

namespace everygrad::io::tokenizers {
namespace {

using Stage = std::unique_ptr<const PostProcessor>;
using Slots = std::vector<PostProcessor::Slot>;

constexpr int32_t kFirst = PostProcessor::kFirstText, kSecond = PostProcessor::kSecondText;

/// Adds no tokens. In Hugging Face's tokenizers it changes only the offsets.
Stage read_byte_level(const Json& json, ReadContext& context) {
  context.check_settings(json, {"add_prefix_space", "trim_offsets", "use_regex"});
  return std::make_unique<PostProcessor>();
}

/// Puts `cls` before the text and `sep` after it, as BERT and RoBERTa do.
Stage read_bert(const Json& json, ReadContext& context) {
  // The last two are RoBERTa's, and change only the offsets.
  context.check_settings(json, {"cls", "sep", "add_prefix_space", "trim_offsets"});
  const int32_t cls = context.vocabulary.checked(json.at("cls").at(1).get<int64_t>());
  const int32_t sep = context.vocabulary.checked(json.at("sep").at(1).get<int64_t>());
  const Slots pair = type_of(json) == "RobertaProcessing" ? Slots{{cls}, {kFirst}, {sep}, {sep}, {kSecond}, {sep}}
                                                          : Slots{{cls}, {kFirst}, {sep}, {kSecond, 1}, {sep, 1}};
  return std::make_unique<PostProcessor>(PostProcessor{{{cls}, {kFirst}, {sep}}, pair});
}

/// Reads a template for that many `texts`, which is a list of special tokens and of placeholders for the texts.
Slots read_slots(const Json& pieces, int texts, const Json& special_tokens, const Vocabulary& vocabulary) {
  constexpr size_t kMaxSlots = 256;
  Slots slots;
  int placeholders = 0;
  for (const Json& piece : pieces) {
    const bool is_text = piece.contains("Sequence");
    const Json& slot = piece.at(is_text ? "Sequence" : "SpecialToken");
    const auto type_id = static_cast<int32_t>(value_or<int64_t>(slot, "type_id", 0));
    if (is_text) {
      slots.push_back({texts == 2 && slot.at("id") == "B" ? kSecond : kFirst, type_id});
      ++placeholders;
      continue;
    }
    for (const Json& id : special_tokens.at(slot.at("id").get<std::string>()).at("ids")) {
      slots.push_back({vocabulary.checked(id.get<int64_t>()), type_id});
      check_supported(slots.size() <= kMaxSlots, "a post_processor that adds more than ", kMaxSlots, " tokens");
    }
  }
  check_supported(placeholders == texts, "a post_processor whose template holds the text ", placeholders, " times");
  return slots;
}

Stage read_template(const Json& json, ReadContext& context) {
  context.check_settings(json, {"single", "pair", "special_tokens"});
  const Json& special_tokens = field_of(json, "special_tokens");
  PostProcessor processor{.single = read_slots(json.at("single"), 1, special_tokens, context.vocabulary)};
  const Json& pair = field_of(json, "pair");
  if (!pair.empty()) processor.pair = read_slots(pair, 2, special_tokens, context.vocabulary);
  return std::make_unique<PostProcessor>(processor);
}

/// Reads several post-processors, of which at most one may add tokens.
Stage read_sequence(const Json& json, ReadContext& context) {
  context.check_settings(json, {"processors"});
  Stage chosen = std::make_unique<PostProcessor>();
  const auto adds_tokens = [](const Stage& stage) { return stage->single.size() + stage->pair.size() > 3; };
  for (const Json& step : json.at("processors")) {
    Stage next = read_post_processor(step, context);
    check_supported(!adds_tokens(chosen) || !adds_tokens(next), "more than one post_processor that adds tokens");
    if (adds_tokens(next)) chosen = std::move(next);
  }
  return chosen;
}

constexpr StageType<PostProcessor> kPostProcessors[] = {
    {"BertProcessing", read_bert}, {"ByteLevel", read_byte_level},        {"RobertaProcessing", read_bert},
    {"Sequence", read_sequence},   {"TemplateProcessing", read_template},
};

}  // namespace

std::unique_ptr<const PostProcessor> read_post_processor(const Json& json, ReadContext& context) {
  if (json.is_null()) return std::make_unique<PostProcessor>();
  return read_stage<PostProcessor>(kPostProcessors, "post_processor", json, context);
}

}  // namespace everygrad::io::tokenizers
