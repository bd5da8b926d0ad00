// Encodes and decodes one text.
#include "tokenizers/tokenizer.h"

#include <algorithm>

#include "base/check.h"
#include "io/text/unicode.h"
#include "tokenizers/encoder.h"

namespace everygrad::io {

std::vector<int32_t> encode_int32(const Tokenizer& tokenizer, std::string_view text, bool add_special_tokens) {
  std::vector<int32_t> ids = tokenizers::encode_piece(tokenizer.stages(), {text, true}).ids;
  if (!add_special_tokens) return ids;
  // The special tokens are added in place, since the text may be very long.
  std::vector<int32_t> prefix;
  std::vector<int32_t>* side = &prefix;
  for (const tokenizers::PostProcessor::Slot& slot : tokenizer.stages().post_processor->single) {
    if (slot.id == tokenizers::PostProcessor::kFirstText) {
      side = &ids;
    } else {
      side->push_back(slot.id);
    }
  }
  ids.insert(ids.begin(), prefix.begin(), prefix.end());
  return ids;
}

std::vector<int64_t> Tokenizer::encode(std::string_view text, bool add_special_tokens) const {
  const std::vector<int32_t> ids = encode_int32(*this, text, add_special_tokens);
  return {ids.begin(), ids.end()};
}

std::string Tokenizer::decode(const std::vector<int64_t>& tokens, bool skip_special_tokens) const {
  std::vector<tokenizers::Token> pieces;
  pieces.reserve(tokens.size());
  for (const int64_t id : tokens) {
    if (!stages_->vocabulary.contains(id)) {
      fail(ErrorKind::out_of_range, "decode: there is no token ", id, " among ", vocab_size());
    }
    const tokenizers::Token& token = stages_->vocabulary[id];
    if (!skip_special_tokens || !token.is_special) pieces.push_back(token);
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
std::optional<int64_t> Tokenizer::model_max_length() const { return stages_->settings.model_max_length; }

std::optional<int64_t> Tokenizer::eos_token_id() const {
  if (stages_->eos_token_ids.empty()) return std::nullopt;
  return stages_->eos_token_ids.front();
}

std::optional<int64_t> Tokenizer::token_to_id(std::string_view token) const {
  const auto added = stages_->added_token_ids.find(token);
  return added != stages_->added_token_ids.end() ? added->second : stages_->model->find(token);
}

std::optional<int64_t> special_token_id(const Tokenizer& tokenizer, std::string_view name) {
  const Metadata& named = tokenizer.stages().settings.special_tokens;
  const auto found = named.find(name);
  return found != named.end() ? tokenizer.token_to_id(found->second) : std::nullopt;
}

std::optional<int64_t> Tokenizer::pad_token_id() const {
  // Older files leave the token to the tokenizer's class, which has one of these.
  for (const std::optional<int64_t>& id :
       {special_token_id(*this, "pad_token"), token_to_id("[PAD]"), token_to_id("<pad>")}) {
    if (id) return id;
  }
  return std::nullopt;
}

}  // namespace everygrad::io
