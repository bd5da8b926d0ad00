#include "tokenizers/normalizer.h"

#include <algorithm>
#include <vector>

#include "io/text/text_codecs.h"
#include "io/text/unicode.h"
#include "tokenizers/pattern.h"
#include "tokenizers/precompiled.h"
#include "tokenizers/stage_readers.h"

namespace everygrad::io::tokenizers {
namespace {

void check_can_normalize() {
  check_format(can_normalize_text(), "this everygrad was built without utf8proc, which this tokenizer needs");
}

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

/// As `normalize_text`. That sorts each run of combining marks in quadratic time, so their length is limited.
std::string normalize_within_limits(std::string_view text, NormalForm form) {
  constexpr size_t kMaxMarkBytes = 2048;
  if (form != NormalForm::lowercase && text.size() > kMaxMarkBytes) {
    static const auto* const marks = new Regex(R"(\p{M}+)");
    size_t longest = 0;
    marks->for_each_match(text, [&](std::string_view run) { longest = std::max(longest, run.size()); });
    check(longest <= kMaxMarkBytes, "the text has ", longest, " bytes of combining marks in a row, and the most is ",
          kMaxMarkBytes);
  }
  return normalize_text(text, form);
}

template <NormalForm kForm>
class UnicodeNormalizer final : public Normalizer {
 public:
  UnicodeNormalizer(const Json& json, ReadContext& context) {
    context.check_settings(json, {});
    check_can_normalize();
  }

  std::string_view normalize(std::string_view text, std::string& buffer) const override {
    return buffer = normalize_within_limits(text, kForm);
  }
};

class Replace : public Normalizer {
 public:
  Replace(const Json& json, ReadContext& context)
      : Replace(Pattern::read(json.at("pattern")), json.at("content").get<std::string>()) {
    context.check_settings(json, {"pattern", "content"});
    context.allow_growth(content_.size());
  }

  std::string_view normalize(std::string_view text, std::string& buffer) const override {
    return buffer = pattern_.replace_all(text, content_);
  }

 protected:
  Replace(Pattern pattern, std::string content) : pattern_(std::move(pattern)), content_(std::move(content)) {}

 private:
  Pattern pattern_;
  std::string content_;
};

/// Removes combining marks. It follows NFD or NFKD, which separate them from their letters.
class StripAccents final : public Replace {
 public:
  StripAccents(const Json& json, ReadContext& context) : Replace(Pattern::regex(R"(\p{M})"), "") {
    context.check_settings(json, {});
  }
};

/// Removes the white space at the ends.
class Strip final : public Normalizer {
 public:
  Strip(const Json& json, ReadContext& context)
      : strips_left_(json.at("strip_left").get<bool>()), strips_right_(json.at("strip_right").get<bool>()) {
    context.check_settings(json, {"strip_left", "strip_right"});
  }

  std::string_view normalize(std::string_view text, std::string& /*buffer*/) const override {
    for (std::string_view rest = text; strips_left_ && !rest.empty() && space_.matches(take_character(rest));)
      text = rest;
    for (std::string_view rest = text; strips_right_ && !rest.empty() && space_.matches(take_last_character(rest));)
      text = rest;
    return text;
  }

 private:
  bool strips_left_, strips_right_;
  Regex space_{R"(\s)"};
};

class Prepend final : public Normalizer {
 public:
  Prepend(const Json& json, ReadContext& context) : prefix_(json.at("prepend").get<std::string>()) {
    context.check_settings(json, {"prepend"});
    context.allow_growth(1 + prefix_.size());
  }

  std::string_view normalize(std::string_view text, std::string& buffer) const override {
    return text.empty() ? text : buffer = concat(prefix_, text);
  }

 private:
  std::string prefix_;
};

class BertNormalizer final : public Normalizer {
 public:
  BertNormalizer(const Json& json, ReadContext& context)
      : cleans_(value_or(json, "clean_text", true)),
        separates_ideographs_(value_or(json, "handle_chinese_chars", true)),
        lowers_(value_or(json, "lowercase", true)),
        strips_accents_(value_or(json, "strip_accents", lowers_)) {
    context.check_settings(json, {"clean_text", "handle_chinese_chars", "lowercase", "strip_accents"});
    context.allow_growth(2);
    if (lowers_ || strips_accents_) check_can_normalize();
  }

  std::string_view normalize(std::string_view text, std::string& buffer) const override {
    if (cleans_) text = buffer = space_.replace_all(control_.replace_all(text, ""), " ");
    if (separates_ideographs_) text = buffer = with_spaced_ideographs(text);
    if (strips_accents_) text = buffer = mark_.replace_all(normalize_within_limits(text, NormalForm::decomposed), "");
    if (lowers_) text = buffer = normalize_text(text, NormalForm::lowercase);
    return text;
  }

 private:
  /// Makes each Chinese character a word.
  static std::string with_spaced_ideographs(std::string_view text) {
    constexpr std::pair<char32_t, char32_t> kBlocks[] = {{0x3400, 0x4dbf},   {0x4e00, 0x9fff},   {0xf900, 0xfaff},
                                                         {0x20000, 0x2a6df}, {0x2a700, 0x2b81f}, {0x2b920, 0x2ceaf},
                                                         {0x2f800, 0x2fa1f}};
    std::string result;
    while (!text.empty()) {
      const std::string_view before = text;
      const char32_t code = take_character(text);
      const auto holds_code = [&](const auto& block) { return code >= block.first && code <= block.second; };
      const char* margin = std::ranges::any_of(kBlocks, holds_code) ? " " : "";
      result.append(margin).append(before.substr(0, before.size() - text.size())).append(margin);
    }
    return result;
  }

  bool cleans_, separates_ideographs_, lowers_, strips_accents_;
  Pattern control_ = Pattern::regex("(?![\\t\\n\\r])[\\p{Cc}\\p{Cf}\\p{Co}\ufffd]");
  Pattern space_ = Pattern::regex(R"((?! )\s)");
  Pattern mark_ = Pattern::regex(R"(\p{Mn})");
};

constexpr StageType<Normalizer> kNormalizers[] = {
    {"BertNormalizer", make_stage<BertNormalizer>},
    {"Lowercase", make_stage<UnicodeNormalizer<NormalForm::lowercase>>},
    {"NFC", make_stage<UnicodeNormalizer<NormalForm::composed>>},
    {"NFD", make_stage<UnicodeNormalizer<NormalForm::decomposed>>},
    {"NFKC", make_stage<UnicodeNormalizer<NormalForm::compatible>>},
    {"NFKD", make_stage<UnicodeNormalizer<NormalForm::compatible_decomposed>>},
    {"Precompiled", read_precompiled},
    {"Prepend", make_stage<Prepend>},
    {"Replace", make_stage<Replace>},
    {"Sequence", make_stage<NormalizerSequence>},
    {"Strip", make_stage<Strip>},
    {"StripAccents", make_stage<StripAccents>},
};

}  // namespace

std::unique_ptr<const Normalizer> read_normalizer(const Json& json, ReadContext& context) {
  if (json.is_null()) return std::make_unique<NormalizerSequence>();
  return read_stage<Normalizer>(kNormalizers, "normalizer", json, context);
}

}  // namespace everygrad::io::tokenizers
