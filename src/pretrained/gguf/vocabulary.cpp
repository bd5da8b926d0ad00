#include "pretrained/gguf/vocabulary.h"

#include <algorithm>

#include "io/json_fields.h"
#include "tokenizers/bpe.h"
#include "tokenizers/stages.h"
#include "tokenizers/tokenizer.h"

namespace everygrad::pretrained::gguf {
namespace {

using io::field_of;
using io::Json;
using io::value_or;

/// llama.cpp's kinds of token.
constexpr int32_t kNormal = 1, kUnknown = 2, kControl = 3, kUserDefined = 4, kUnused = 5, kByte = 6;

/// Returns the steps of a stage, which may be absent or a sequence.
Json steps_of(const Json& stage, const char* list) {
  if (stage.is_null()) return Json::array();
  return stage.at("type") == "Sequence" ? stage.at(list) : Json::array({stage});
}

/// Returns llama.cpp's name for the pre-tokenizer of a byte-level BPE, or "".
std::string pre_tokenizer_name(const Json& file) {
  // Llama 3 and Qwen differ only in how many digits make a word.
  const auto pattern = [](const char* digits) {
    return concat(R"((?i:'s|'t|'re|'ve|'m|'ll|'d)|[^\r\n\p{L}\p{N}]?\p{L}+|)", digits,
                  R"(| ?[^\s\p{L}\p{N}]+[\r\n]*|\s*[\r\n]+|\s+(?!\S)|\s+)");
  };
  const Json steps = steps_of(field_of(file, "pre_tokenizer"), "pretokenizers");
  if (steps.empty() || steps.size() > 2 || steps.back().at("type") != "ByteLevel" ||
      value_or(steps.back(), "add_prefix_space", false))
    return "";
  const Json& first = steps.front();
  if (value_or(steps.back(), "use_regex", true))
    return steps.size() == 1 ? "gpt-2" : value_or(first, "individual_digits", false) ? "smollm" : "";
  const Json& regex = field_of(field_of(first, "pattern"), "Regex");
  return regex == pattern(R"(\p{N}{1,3})") ? "llama-bpe" : regex == pattern(R"(\p{N})") ? "qwen2" : "";
}

/// Whether a SentencePiece tokenizer puts a space before a text.
bool adds_space(const Json& file) {
  const auto prepends = [](const Json& step) {
    return step.at("type") == "Prepend" ||
           (step.at("type") == "Metaspace" && value_or<std::string>(step, "prepend_scheme", "always") != "never");
  };
  const Json normalizers = steps_of(field_of(file, "normalizer"), "normalizers"),
             splitters = steps_of(field_of(file, "pre_tokenizer"), "pretokenizers");
  return std::any_of(normalizers.begin(), normalizers.end(), prepends) ||
         std::any_of(splitters.begin(), splitters.end(), prepends);
}

void describe_merges(const Json& file, const io::Tokenizer& tokenizer, int64_t size, Metadata& metadata) {
  const Json& model = file.at("model");
  const bool is_sentencepiece = value_or(model, "byte_fallback", false);
  const std::string splitter = is_sentencepiece ? "default" : pre_tokenizer_name(file);
  check(model.contains("merges") && !splitter.empty(),
        "save_gguf: llama.cpp has no name for this tokenizer; it must be SentencePiece's BPE, or that of GPT-2, "
        "SmolLM, Llama 3 or Qwen");
  metadata.emplace_back("tokenizer.ggml.model", std::string(is_sentencepiece ? "llama" : "gpt2"));
  metadata.emplace_back("tokenizer.ggml.pre", splitter);
  // SentencePiece has no list of merges. It first makes the token that has the highest score.
  constexpr float kLowestScore = -1e9F;
  std::vector<float> scores(size, kLowestScore);
  std::vector<std::string> merges;
  for (const Json& entry : model.at("merges")) {
    const auto [left, right] = io::tokenizers::read_merge(entry);
    if (const std::optional<int64_t> made = tokenizer.token_to_id(left + right))
      scores[*made] = std::max(scores[*made], -static_cast<float>(merges.size()));
    merges.push_back(concat(left, " ", right));
  }
  if (is_sentencepiece) {
    metadata.emplace_back("tokenizer.ggml.scores", std::move(scores));
    metadata.emplace_back("tokenizer.ggml.add_space_prefix", adds_space(file));
  } else {
    metadata.emplace_back("tokenizer.ggml.merges", std::move(merges));
  }
}

void describe_tokens(const Json& file, const io::Tokenizer& tokenizer, int64_t size, Metadata& metadata) {
  const io::tokenizers::Vocabulary& vocabulary = tokenizer.stages().vocabulary;
  const bool is_sentencepiece = value_or(file.at("model"), "byte_fallback", false);
  std::vector<std::string> texts;
  std::vector<int32_t> kinds;
  for (int64_t id = 0; id < size; ++id) {
    const io::tokenizers::Token token = vocabulary.contains(id) ? vocabulary[id] : io::tokenizers::Token();
    std::string& text = texts.emplace_back(token.text.empty() ? concat("[PAD", id, "]") : token.text);
    int32_t& kind = kinds.emplace_back(token.text.empty() ? kUnused
                                       : token.is_special ? kControl
                                       : token.is_added   ? kUserDefined
                                                          : kNormal);
    if (!is_sentencepiece) continue;
    if (text.size() == 6 && text.starts_with("<0x") && text.ends_with('>')) kind = kByte;
    if (field_of(file.at("model"), "unk_token") == text) kind = kUnknown;
    // llama.cpp looks for an added token in the raw text, which has real spaces.
    constexpr std::string_view kSpace = "\u2581";
    for (size_t at = 0; kind == kUserDefined && (at = text.find(kSpace)) != text.npos;)
      text.replace(at, kSpace.size(), " ");
  }
  metadata.emplace_back("tokenizer.ggml.tokens", std::move(texts));
  metadata.emplace_back("tokenizer.ggml.token_type", std::move(kinds));
}

void describe_special_tokens(const io::Tokenizer& tokenizer, Metadata& metadata) {
  const auto add = [&](const char* name, std::optional<int64_t> id) {
    if (id) metadata.emplace_back(concat("tokenizer.ggml.", name, "_token_id"), *id);
  };
  const auto& slots = tokenizer.stages().post_processor->single;
  const bool adds_start = slots.front().id >= 0, adds_end = slots.back().id >= 0;
  add("bos", adds_start ? slots.front().id : io::special_token_id(tokenizer, "bos_token"));
  add("unknown", io::special_token_id(tokenizer, "unk_token"));
  add("padding", tokenizer.pad_token_id());
  // A file can name three tokens that end a text. The first is the one that a chat template refers to.
  std::vector<int64_t> ends = tokenizer.eos_token_ids();
  std::ranges::stable_partition(ends, [&](int64_t id) { return id == io::special_token_id(tokenizer, "eos_token"); });
  constexpr const char* kEndNames[] = {"eos", "eot", "eom"};
  for (size_t i = 0; i < std::min(ends.size(), std::size(kEndNames)); ++i) add(kEndNames[i], ends[i]);
  metadata.emplace_back("tokenizer.ggml.add_bos_token", adds_start);
  metadata.emplace_back("tokenizer.ggml.add_eos_token", adds_end);
}

}  // namespace

Metadata describe_tokenizer(const io::Tokenizer& tokenizer, int64_t size) {
  // Gemma's tokenizer has a token for pictures, which its text model lacks.
  const io::tokenizers::Vocabulary& vocabulary = tokenizer.stages().vocabulary;
  for (int64_t id = size; id < vocabulary.size(); ++id) {
    check(vocabulary[id].is_added, "save_gguf: the tokenizer has ", vocabulary.size(), " tokens, and the model only ",
          size);
  }
  Metadata metadata;
  io::read_json("the tokenizer", tokenizer.to_json(), [&](const Json& file) {
    describe_merges(file, tokenizer, size, metadata);
    describe_tokens(file, tokenizer, size, metadata);
  });
  describe_special_tokens(tokenizer, metadata);
  const io::Metadata& templates = tokenizer.stages().settings.chat_templates;
  if (templates.contains("default")) metadata.emplace_back("tokenizer.chat_template", templates.at("default"));
  return metadata;
}

}  // namespace everygrad::pretrained::gguf
