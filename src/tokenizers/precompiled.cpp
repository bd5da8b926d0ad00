// The table is in base64. It holds the byte size of a trie, the trie, and then the replacements, each of which ends
// with a zero. The trie is a double array of darts-clone, in 32-bit units.
#include "tokenizers/precompiled.h"

#include "io/base64.h"
#include "io/text/unicode.h"
#include "tokenizers/pattern.h"

namespace everygrad::io::tokenizers {
namespace {

class Precompiled final : public Normalizer {
 public:
  Precompiled(const Json& json, ReadContext& context) {
    context.check_settings(json, {"precompiled_charsmap"});
    const Bytes table =
        from_base64(json.at("precompiled_charsmap").get<std::string>(), "the tokenizer's precompiled_charsmap");
    Cursor cursor{table, "the tokenizer's precompiled_charsmap"};
    for (uint64_t count = cursor.number(4) / 4; count > 0; --count)
      units_.push_back(static_cast<uint32_t>(cursor.number(4)));
    replacements_ = as_text(cursor.rest);
    size_t longest = 0;
    for (size_t start = 0; start < replacements_.size(); start += replacement_at(start).size() + 1) {
      longest = std::max(longest, replacement_at(start).size());
    }
    context.allow_growth(longest);
  }

  // Like Hugging Face's tokenizers, this first tries each short grapheme whole, and then its characters one by one.
  std::string_view normalize(std::string_view text, std::string& buffer) const override {
    constexpr size_t kLongestGrapheme = 5;
    std::string result;
    grapheme_.for_each_piece(text, [&](std::string_view piece, bool is_grapheme) {
      if (is_grapheme && piece.size() <= kLongestGrapheme && append_replacement(piece, result)) return;
      while (!piece.empty()) {
        std::string_view character = piece;
        take_character(piece);
        character.remove_suffix(piece.size());
        if (!append_replacement(character, result)) result += character;
      }
    });
    return buffer = std::move(result);
  }

 private:
  uint32_t unit_at(size_t position) const { return position < units_.size() ? units_[position] : 0; }
  static uint32_t offset_of(uint32_t unit) { return unit >> 10 << ((unit & 1U << 9) >> 6); }

  std::string_view replacement_at(size_t start) const {
    const std::string_view rest = std::string_view(replacements_).substr(std::min(start, replacements_.size()));
    return rest.substr(0, rest.find('\0'));
  }

  /// Appends the replacement for the shortest prefix of `text` that has one. Returns false if none has.
  bool append_replacement(std::string_view text, std::string& result) const {
    constexpr uint32_t kLeafBit = 1U << 31, kHasLeafBit = 1U << 8;
    size_t position = offset_of(unit_at(0));
    for (const char letter : text) {
      const auto byte = static_cast<uint8_t>(letter);
      position ^= byte;
      const uint32_t unit = unit_at(position);
      if (byte == 0 || (unit & (kLeafBit | 0xff)) != byte) return false;
      position ^= offset_of(unit);
      if ((unit & kHasLeafBit) == 0) continue;
      const std::string_view replacement = replacement_at(unit_at(position) & ~kLeafBit);
      check_format(is_utf8(replacement), "the tokenizer's precompiled_charsmap is damaged");
      result += replacement;
      return true;
    }
    return false;
  }

  std::vector<uint32_t> units_;
  std::string replacements_;
  /// The graphemes of several characters that can be that short: a line ending, or a character with marks.
  Pattern grapheme_ =
      Pattern::regex("\\r\\n|[^\\p{Cc}\\p{Cf}\\p{Zl}\\p{Zp}][\\p{Grapheme_Extend}\\p{Mc}\\p{Emoji_Modifier}\u200d]+");
};

}  // namespace

std::unique_ptr<const Normalizer> read_precompiled(const Json& json, ReadContext& context) {
  return std::make_unique<Precompiled>(json, context);
}

}  // namespace everygrad::io::tokenizers
