#include "tokenizers/decoder.h"

#include <optional>
#include <utility>

#include "tokenizers/byte_alphabet.h"
#include "tokenizers/stage_readers.h"

namespace everygrad::io::tokenizers {
namespace {

/// Turns the byte-level alphabet back into bytes. Added tokens, and tokens with other characters, stay as they are.
class ByteLevelDecoder final : public Decoder {
 public:
  ByteLevelDecoder() = default;

  ByteLevelDecoder(const Json& json, ReadContext& context) {
    // These belong to the pre-tokenizer of the same name, and do not affect decoding.
    context.check_settings(json, {"add_prefix_space", "trim_offsets", "use_regex"});
    check_supported(context.is_byte_level, "the decoder ByteLevel without the pre_tokenizer ByteLevel");
  }

  void decode(std::vector<Token>& tokens) const override {
    for (Token& token : tokens) {
      if (token.is_added) continue;
      if (std::optional<std::string> bytes = bytes_spelled_by(token.text)) token.text = std::move(*bytes);
    }
  }
};

/// Joins all tokens into one.
class Fuse final : public Decoder {
 public:
  Fuse() = default;

  Fuse(const Json& json, ReadContext& context) {
    context.check_settings(json, {});
    check_supported(!context.is_byte_level, "the decoder Fuse with the pre_tokenizer ByteLevel");
  }

  void decode(std::vector<Token>& tokens) const override {
    Token joined;
    for (const Token& token : tokens) joined.text += token.text;
    tokens.clear();
    tokens.push_back(std::move(joined));
  }
};

constexpr StageType<Decoder> kDecoders[] = {
    {"ByteLevel", make_stage<ByteLevelDecoder>},
    {"Fuse", make_stage<Fuse>},
};

}  // namespace

std::unique_ptr<const Decoder> read_decoder(const Json& json, ReadContext& context) {
  if (!json.is_null()) return find_type<Decoder>(kDecoders, "decoder", type_of(json)).read(json, context);
  // The default is the decoder that undoes the pre-tokenizer.
  if (context.is_byte_level) return std::make_unique<ByteLevelDecoder>();
  return std::make_unique<Fuse>();
}

}  // namespace everygrad::io::tokenizers
