// Runs the stages of a tokenizer (stages.h).
#include "tokenizers/tokenizer.h"

#include <algorithm>

#include "base/check.h"
#include "io/text/unicode.h"
#include "tokenizers/stages.h"

namespace everygrad::io {
namespace {

using tokenizers::AddedTokens;

/// Appends the ids of the added tokens in `text`, in order, and calls `encode_gap` for the text before each one.
/// Returns the text after the last one.
template <class EncodeGap>
std::string_view split_at(const AddedTokens& tokens, std::string_view text, std::vector<int32_t>& ids,
                          const EncodeGap& encode_gap) {
  AddedTokens::Match previous;
  while (const std::optional<AddedTokens::Match> match = tokens.next(text, previous)) {
    encode_gap(text.substr(previous.end, match->begin - previous.end));
    ids.push_back(match->id);
    previous = *match;
  }
  return text.substr(previous.end);
}

/// Encodes one text, and collects its ids.
class Encoder {
 public:
  explicit Encoder(const Tokenizer::Stages& stages) : stages_(stages) {}

  /// Encodes raw text that has no matches of the sets of added tokens before `first_set`.
  void encode_raw(std::string_view text, size_t first_set) {
    for (size_t set = first_set; set < stages_.raw_added_tokens.size(); ++set) {
      text =
          split_at(stages_.raw_added_tokens[set], text, ids, [&](std::string_view gap) { encode_raw(gap, set + 1); });
    }
    std::string buffer;
    encode_normalized(stages_.normalizer->normalize(text, buffer));
  }

  std::vector<int32_t> ids;

 private:
  void encode_normalized(std::string_view text) {
    text = split_at(stages_.normalized_added_tokens, text, ids, [&](std::string_view gap) { encode_words(gap); });
    encode_words(text);
  }

  void encode_words(std::string_view text) {
    if (text.empty()) return;
    stages_.pre_tokenizer->split(text, [&](std::string_view word) { stages_.model->encode(word, ids); });
  }

  const Tokenizer::Stages& stages_;
};

}  // namespace

std::vector<int32_t> encode_int32(const Tokenizer& tokenizer, std::string_view text) {
  // Every stage relies on this check.
  for (std::string_view rest = text; !rest.empty();) {
    check(take_character(rest) != kInvalid, "encode: the text is not UTF-8");
  }
  Encoder encoder(tokenizer.stages());
  encoder.encode_raw(text, 0);
  tokenizer.stages().post_processor->process(encoder.ids);
  return std::move(encoder.ids);
}

std::vector<int64_t> Tokenizer::encode(std::string_view text) const {
  const std::vector<int32_t> ids = encode_int32(*this, text);
  return {ids.begin(), ids.end()};
}

std::string Tokenizer::decode(const std::vector<int64_t>& tokens) const {
  std::vector<tokenizers::Token> pieces;
  pieces.reserve(tokens.size());
  for (const int64_t id : tokens) {
    if (!stages_->vocabulary.contains(id)) {
      fail(ErrorKind::out_of_range, "decode: there is no token ", id, " among ", vocab_size());
    }
    pieces.push_back(stages_->vocabulary[id]);
  }
  stages_->decoder->decode(pieces);
  std::string bytes;
  for (const tokenizers::Token& piece : pieces) bytes += piece.text;
  std::u32string text = decode_utf8(bytes);
  std::ranges::replace(text, kInvalid, U'\ufffd');
  return to_utf8(text);
}

int64_t Tokenizer::vocab_size() const { return stages_->vocabulary.size(); }
std::string Tokenizer::to_json() const { return stages_->source; }
std::vector<int64_t> Tokenizer::eos_token_ids() const { return stages_->eos_token_ids; }

std::optional<int64_t> Tokenizer::eos_token_id() const {
  if (stages_->eos_token_ids.empty()) return std::nullopt;
  return stages_->eos_token_ids.front();
}

}  // namespace everygrad::io
