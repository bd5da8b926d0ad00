#include "tokenizers/encoder.h"

#include "base/check.h"
#include "io/text/unicode.h"

namespace everygrad::io::tokenizers {
namespace {

class Encoder {
 public:
  explicit Encoder(const Tokenizer::Stages& stages) : stages_(stages) {}

  /// Encodes raw text that has no matches of the sets of added tokens before `first_set`.
  void encode_raw(TextPiece piece, size_t first_set) {
    for (size_t set = first_set; set < stages_.raw_added_tokens.size(); ++set) {
      piece =
          split_at(stages_.raw_added_tokens[set], piece, set == 0, [&](TextPiece gap) { encode_raw(gap, set + 1); });
    }
    if (piece.text.empty()) return;
    std::string buffer;
    piece.text = stages_.normalizer->normalize(piece.text, buffer);
    encode_words(split_at(stages_.normalized_added_tokens, piece, false, [&](TextPiece gap) { encode_words(gap); }));
  }

  Encoding encoding;

 private:
  /// Appends the ids of the added tokens in `piece`, in order, and calls `encode_gap` for the text before each one.
  /// Returns the text after the last one.
  template <class EncodeGap>
  TextPiece split_at(const AddedTokens& tokens, TextPiece piece, bool records_cuts, const EncodeGap& encode_gap) {
    AddedTokens::Match previous;
    while (const std::optional<AddedTokens::Match> match = tokens.next(piece.text, previous)) {
      encode_gap(
          {piece.text.substr(previous.end, match->begin - previous.end), piece.is_at_start && previous.end == 0});
      encoding.ids.push_back(match->id);
      if (records_cuts) encoding.cuts.push_back({match->end, encoding.ids.size()});
      previous = *match;
    }
    return {piece.text.substr(previous.end), piece.is_at_start && previous.end == 0};
  }

  void encode_words(TextPiece piece) {
    if (piece.text.empty()) return;
    stages_.pre_tokenizer->split(piece, [&](TextPiece word) { stages_.model->encode(word.text, encoding.ids); });
  }

  const Tokenizer::Stages& stages_;
};

}  // namespace

Encoding encode_piece(const Tokenizer::Stages& stages, TextPiece piece) {
  // Every stage relies on this check.
  check(is_utf8(piece.text), "encode: the text is not UTF-8");
  Encoder encoder(stages);
  encoder.encode_raw(piece, 0);
  return std::move(encoder.encoding);
}

}  // namespace everygrad::io::tokenizers
