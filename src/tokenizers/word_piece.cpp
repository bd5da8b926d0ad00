#include "tokenizers/word_piece.h"

#include "io/text/unicode.h"

namespace everygrad::io::tokenizers {
namespace {

class WordPiece final : public Model {
 public:
  WordPiece(const Json& json, ReadContext& context)
      : prefix_(value_or<std::string>(json, "continuing_subword_prefix", "##")),
        max_characters_(value_or<int64_t>(json, "max_input_chars_per_word", 100)) {
    context.check_settings(json,
                           {"vocab", "unk_token", "continuing_subword_prefix", "max_input_chars_per_word", kOwnField});
    // The time for a word grows with the square of its length.
    check_supported(max_characters_ <= 1000, "a max_input_chars_per_word above 1000");
    for (const auto& [text, id] : json.at("vocab").get_ref<const Json::object_t&>()) {
      define(context.vocabulary, id.get<int64_t>(), text);
    }
    const auto unknown = value_or<std::string>(json, "unk_token", "[UNK]");
    check_format(find(unknown).has_value(), "the tokenizer has no token for \"", unknown, "\"");
    unknown_id_ = find(unknown).value_or(0);
  }

  void encode(std::string_view word, std::vector<int32_t>& ids) const override {
    const size_t start = ids.size();
    if (std::ssize(decode_utf8(word)) <= max_characters_ && append_pieces(word, ids)) return;
    ids.resize(start);
    ids.push_back(unknown_id_);
  }

 private:
  /// Returns false if some part of the word has no token.
  bool append_pieces(std::string_view word, std::vector<int32_t>& ids) const {
    for (size_t marked = 0; !word.empty(); marked = prefix_.size()) {
      const std::string rest = prefix_.substr(0, marked).append(word);
      std::string_view piece = rest;
      std::optional<int32_t> id = find(piece);
      while (!id) {
        take_last_character(piece);
        if (piece.size() <= marked) return false;
        id = find(piece);
      }
      ids.push_back(*id);
      word.remove_prefix(piece.size() - marked);
    }
    return true;
  }

  /// What a token begins with if it continues a word.
  std::string prefix_;
  /// A longer word is unknown.
  int64_t max_characters_;
  int32_t unknown_id_ = 0;
};

}  // namespace

std::unique_ptr<const Model> read_word_piece(const Json& json, ReadContext& context) {
  return std::make_unique<WordPiece>(json, context);
}

}  // namespace everygrad::io::tokenizers
