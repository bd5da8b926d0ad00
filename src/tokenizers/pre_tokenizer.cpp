#include "tokenizers/pre_tokenizer.h"

#include <optional>

#include "io/text/regex.h"
#include "tokenizers/byte_alphabet.h"
#include "tokenizers/stage_readers.h"

namespace everygrad::io::tokenizers {
namespace {

/// The default, which treats the whole text as one word.
class WholeText final : public PreTokenizer {
 public:
  void split(std::string_view text, const OnWord& on_word) const override { on_word(text); }
};

/// GPT-2's pre-tokenizer. It splits words by a regular expression, and spells their bytes in the byte-level alphabet.
class ByteLevelPreTokenizer final : public PreTokenizer {
 public:
  ByteLevelPreTokenizer(const Json& json, ReadContext& context) {
    // trim_offsets changes only the tokens' offsets, which are not computed.
    context.check_settings(json, {"add_prefix_space", "trim_offsets", "use_regex"});
    check_supported(!value_or(json, "add_prefix_space", false), "add_prefix_space");
    if (value_or(json, "use_regex", true)) word_pattern_.emplace(kWordPattern);
    context.is_byte_level = true;
  }

  void split(std::string_view text, const OnWord& on_word) const override {
    std::string spelling;
    const auto emit = [&](std::string_view word) {
      spell_bytes(word, spelling);
      on_word(spelling);
    };
    if (word_pattern_) {
      word_pattern_->for_each_match(text, emit);
    } else {
      emit(text);
    }
  }

 private:
  /// A word is an English contraction; a run of letters, of numbers or of other characters, after an optional space; or
  /// a run of white space, whose last character is left for the next word. Every character falls in some match.
  static constexpr const char* kWordPattern =
      R"('s|'t|'re|'ve|'m|'ll|'d| ?\p{L}+| ?\p{N}+| ?[^\s\p{L}\p{N}]+|\s+(?!\S)|\s+)";

  std::optional<Regex> word_pattern_;
};

constexpr StageType<PreTokenizer> kPreTokenizers[] = {
    {"ByteLevel", make_stage<ByteLevelPreTokenizer>},
};

}  // namespace

std::unique_ptr<const PreTokenizer> read_pre_tokenizer(const Json& json, ReadContext& context) {
  if (json.is_null()) return std::make_unique<WholeText>();
  return find_type<PreTokenizer>(kPreTokenizers, "pre_tokenizer", type_of(json)).read(json, context);
}

}  // namespace everygrad::io::tokenizers
