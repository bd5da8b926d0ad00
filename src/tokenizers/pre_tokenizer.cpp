#include "tokenizers/pre_tokenizer.h"

#include <algorithm>
#include <optional>

#include "tokenizers/byte_alphabet.h"
#include "tokenizers/metaspace.h"
#include "tokenizers/pattern.h"
#include "tokenizers/stage_readers.h"

namespace everygrad::io::tokenizers {
namespace {

/// Applies several pre-tokenizers, each to the words of the one before. The default is an empty sequence.
class PreTokenizerSequence final : public PreTokenizer {
 public:
  PreTokenizerSequence() = default;

  PreTokenizerSequence(const Json& json, ReadContext& context) {
    context.check_settings(json, {"pretokenizers"});
    for (const Json& step : json.at("pretokenizers")) steps_.push_back(read_pre_tokenizer(step, context));
  }

  void split(TextPiece piece, const OnWord& on_word) const override { split_from(0, piece, on_word); }

 private:
  void split_from(size_t step, TextPiece piece, const OnWord& on_word) const {
    if (step == steps_.size()) return on_word(piece);
    steps_[step]->split(piece, [&](TextPiece word) { split_from(step + 1, word, on_word); });
  }

  std::vector<std::unique_ptr<const PreTokenizer>> steps_;
};

/// Splits at delimiters. Most pre-tokenizers are this one, with a pattern of their own.
class Split final : public PreTokenizer {
 public:
  /// What becomes of a delimiter.
  enum class Behavior : uint8_t { removed, isolated, merged_with_previous, merged_with_next, contiguous };

  /// With `is_inverted`, the delimiters are the text between the pattern's matches.
  Split(Pattern pattern, Behavior behavior, bool is_inverted = false)
      : pattern_(std::move(pattern)), behavior_(behavior), is_inverted_(is_inverted) {}

  static Behavior read_behavior(const Json& json) {
    constexpr std::string_view kNames[] = {"Removed", "Isolated", "MergedWithPrevious", "MergedWithNext", "Contiguous"};
    const auto name = value_or<std::string>(json, "behavior", "Isolated");
    const auto* found = std::ranges::find(kNames, name);
    check_supported(found != std::end(kNames), "the behavior ", name);
    return static_cast<Behavior>(found - kNames);
  }

  void split(TextPiece piece, const OnWord& on_word) const override {
    std::string_view word;
    const auto emit = [&] {
      if (!word.empty()) on_word({word, piece.is_at_start && word.data() == piece.text.data()});
    };
    bool follows_delimiter = false;
    pattern_.for_each_piece(piece.text, [&](std::string_view next, bool is_match) {
      const bool is_delimiter = is_match != is_inverted_;
      if (!word.empty() && joins(follows_delimiter, is_delimiter)) {
        word = {word.data(), word.size() + next.size()};
      } else {
        emit();
        word = is_delimiter && behavior_ == Behavior::removed ? "" : next;
      }
      follows_delimiter = is_delimiter;
    });
    emit();
  }

 private:
  /// Whether two adjacent pieces belong to one word.
  bool joins(bool first_is_delimiter, bool second_is_delimiter) const {
    if (first_is_delimiter == second_is_delimiter) return behavior_ == Behavior::contiguous;
    return behavior_ == (first_is_delimiter ? Behavior::merged_with_next : Behavior::merged_with_previous);
  }

  Pattern pattern_;
  Behavior behavior_;
  bool is_inverted_;
};

using Stage = std::unique_ptr<const PreTokenizer>;

/// The inside of a character class: ASCII's punctuation and symbols, and Unicode's punctuation.
constexpr const char* kPunctuation = R"(\x21-\x2f\x3a-\x40\x5b-\x60\x7b-\x7e\p{P})";

Stage read_split(const Json& json, ReadContext& context) {
  context.check_settings(json, {"pattern", "behavior", "invert"});
  return std::make_unique<Split>(Pattern::read(json.at("pattern")), Split::read_behavior(json),
                                 value_or(json, "invert", false));
}

Stage read_digits(const Json& json, ReadContext& context) {
  context.check_settings(json, {"individual_digits"});
  const char* digits = value_or(json, "individual_digits", false) ? R"(\p{N})" : R"(\p{N}+)";
  return std::make_unique<Split>(Pattern::regex(digits), Split::Behavior::isolated);
}

Stage read_punctuation(const Json& json, ReadContext& context) {
  context.check_settings(json, {"behavior"});
  return std::make_unique<Split>(Pattern::regex(concat("[", kPunctuation, "]")), Split::read_behavior(json));
}

/// Reads a pre-tokenizer that keeps only the matches of `word`.
Stage read_words(const Json& json, ReadContext& context, std::string_view word) {
  context.check_settings(json, {});
  return std::make_unique<Split>(Pattern::regex(word), Split::Behavior::removed, true);
}

Stage read_whitespace(const Json& json, ReadContext& context) { return read_words(json, context, R"(\w+|[^\w\s]+)"); }
Stage read_whitespace_split(const Json& json, ReadContext& context) { return read_words(json, context, R"(\S+)"); }

Stage read_bert(const Json& json, ReadContext& context) {
  return read_words(json, context, concat("[", kPunctuation, R"(]|[^\s)", kPunctuation, "]+"));
}

/// SentencePiece's pre-tokenizer. It spells a space as a visible mark, with which each word begins.
class MetaspacePreTokenizer final : public PreTokenizer {
 public:
  MetaspacePreTokenizer(const Json& json, ReadContext& context)
      : settings_(json, context), words_(Pattern::text(settings_.mark), Split::Behavior::merged_with_next) {}

  void split(TextPiece piece, const OnWord& on_word) const override {
    std::string marked = space_.replace_all(piece.text, settings_.mark);
    const bool prepends =
        settings_.prepend_scheme == "always" || (settings_.prepend_scheme == "first" && piece.is_at_start);
    if (prepends && !marked.starts_with(settings_.mark)) marked.insert(0, settings_.mark);
    if (!settings_.splits) return on_word({marked, piece.is_at_start});
    words_.split({marked, piece.is_at_start}, on_word);
  }

 private:
  Metaspace settings_;
  Split words_;
  Pattern space_ = Pattern::text(" ");
};

/// GPT-2's pre-tokenizer. It splits words by a regular expression, and spells their bytes in the byte-level alphabet.
class ByteLevelPreTokenizer final : public PreTokenizer {
 public:
  ByteLevelPreTokenizer(const Json& json, ReadContext& context)
      : adds_space_(value_or(json, "add_prefix_space", false)) {
    // trim_offsets changes only the tokens' offsets, which are not computed.
    context.check_settings(json, {"add_prefix_space", "trim_offsets", "use_regex"});
    context.allow_growth(3);
    if (value_or(json, "use_regex", true)) word_pattern_.emplace(kWordPattern);
    context.is_byte_level = true;
  }

  void split(TextPiece piece, const OnWord& on_word) const override {
    std::string spaced, spelling;
    if (adds_space_ && !piece.text.starts_with(' ')) piece.text = spaced = concat(" ", piece.text);
    const auto emit = [&](std::string_view word) {
      spell_bytes(word, spelling);
      on_word({spelling, piece.is_at_start && word.data() == piece.text.data()});
    };
    if (word_pattern_) {
      word_pattern_->for_each_match(piece.text, emit);
    } else {
      emit(piece.text);
    }
  }

 private:
  /// A word is an English contraction; a run of letters, of numbers or of other characters, after an optional space; or
  /// a run of white space, whose last character is left for the next word. Every character falls in some match.
  static constexpr const char* kWordPattern =
      R"('s|'t|'re|'ve|'m|'ll|'d| ?\p{L}+| ?\p{N}+| ?[^\s\p{L}\p{N}]+|\s+(?!\S)|\s+)";

  bool adds_space_;
  std::optional<Regex> word_pattern_;
};

constexpr StageType<PreTokenizer> kPreTokenizers[] = {
    {"BertPreTokenizer", read_bert},
    {"ByteLevel", make_stage<ByteLevelPreTokenizer>},
    {"Digits", read_digits},
    {"Metaspace", make_stage<MetaspacePreTokenizer>},
    {"Punctuation", read_punctuation},
    {"Sequence", make_stage<PreTokenizerSequence>},
    {"Split", read_split},
    {"Whitespace", read_whitespace},
    {"WhitespaceSplit", read_whitespace_split},
};

}  // namespace

std::unique_ptr<const PreTokenizer> read_pre_tokenizer(const Json& json, ReadContext& context) {
  if (json.is_null()) return std::make_unique<PreTokenizerSequence>();
  return read_stage<PreTokenizer>(kPreTokenizers, "pre_tokenizer", json, context);
}

}  // namespace everygrad::io::tokenizers
