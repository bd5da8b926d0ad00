#include "tokenizers/decoder.h"

#include <charconv>
#include <optional>
#include <utility>

#include "tokenizers/byte_alphabet.h"
#include "tokenizers/metaspace.h"
#include "tokenizers/pattern.h"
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

class DecoderSequence final : public Decoder {
 public:
  DecoderSequence(const Json& json, ReadContext& context) {
    context.check_settings(json, {"decoders"});
    for (const Json& step : json.at("decoders")) steps_.push_back(read_decoder(step, context));
  }

  void decode(std::vector<Token>& tokens) const override {
    for (const auto& step : steps_) step->decode(tokens);
  }

 private:
  std::vector<std::unique_ptr<const Decoder>> steps_;
};

class Replace final : public Decoder {
 public:
  Replace(const Json& json, ReadContext& context)
      : pattern_(Pattern::read(json.at("pattern"))), content_(json.at("content").get<std::string>()) {
    context.check_settings(json, {"pattern", "content"});
    context.allow_growth(content_.size());
    check_supported(!context.is_byte_level, "the decoder Replace with the pre_tokenizer ByteLevel");
  }

  void decode(std::vector<Token>& tokens) const override {
    for (Token& token : tokens) token.text = pattern_.replace_all(token.text, content_);
  }

 private:
  Pattern pattern_;
  std::string content_;
};

/// Turns each run of tokens such as "<0xC3>" into its bytes, or into a U+FFFD for each if they are not UTF-8.
class ByteFallback final : public Decoder {
 public:
  ByteFallback(const Json& json, ReadContext& context) { context.check_settings(json, {}); }

  void decode(std::vector<Token>& tokens) const override {
    std::vector<Token> decoded;
    std::string bytes;
    const auto end_run = [&] {
      if (is_utf8(bytes)) {
        if (!bytes.empty()) decoded.push_back({bytes});
      } else {
        decoded.insert(decoded.end(), bytes.size(), {"\ufffd"});
      }
      bytes.clear();
    };
    for (Token& token : tokens) {
      const std::string& text = token.text;
      uint8_t byte = 0;
      if (text.size() == 6 && text.starts_with("<0x") && text[5] == '>' &&
          std::from_chars(&text[3], &text[5], byte, 16).ptr == &text[5]) {
        bytes += static_cast<char>(byte);
      } else {
        end_run();
        decoded.push_back(std::move(token));
      }
    }
    end_run();
    tokens = std::move(decoded);
  }
};

/// Removes up to `start` copies of a character from the beginning of each token, and up to `stop` from its end.
class Strip final : public Decoder {
 public:
  Strip(const Json& json, ReadContext& context)
      : content_(json.at("content").get<std::string>()),
        start_(json.at("start").get<int64_t>()),
        stop_(json.at("stop").get<int64_t>()) {
    context.check_settings(json, {"content", "start", "stop"});
    check_supported(!content_.empty(), "a decoder Strip with no content");
  }

  void decode(std::vector<Token>& tokens) const override {
    for (Token& token : tokens) {
      std::string_view text = token.text;
      for (int64_t i = 0; i < start_ && text.starts_with(content_); ++i) text.remove_prefix(content_.size());
      for (int64_t i = 0; i < stop_ && text.ends_with(content_); ++i) text.remove_suffix(content_.size());
      token.text = std::string(text);
    }
  }

 private:
  std::string content_;
  int64_t start_, stop_;
};

/// Turns the marks back into spaces, except for the one that was put in front of the text.
class MetaspaceDecoder final : public Decoder {
 public:
  MetaspaceDecoder(const Json& json, ReadContext& context) {
    check_supported(!context.is_byte_level, "the decoder Metaspace with the pre_tokenizer ByteLevel");
    const Metaspace settings(json, context);
    mark_ = Pattern::text(settings.mark);
    drops_first_ = settings.prepend_scheme != "never";
  }

  void decode(std::vector<Token>& tokens) const override {
    for (Token& token : tokens)
      token.text = mark_.replace_all(token.text, drops_first_ && &token == tokens.data() ? "" : " ");
  }

 private:
  Pattern mark_ = Pattern::text("");
  bool drops_first_ = false;
};

/// Puts a space before each token that begins a word. With `cleanup`, punctuation and contractions get none.
class WordPieceDecoder final : public Decoder {
 public:
  WordPieceDecoder(const Json& json, ReadContext& context)
      : prefix_(value_or<std::string>(json, "prefix", "##")), cleans_up_(value_or(json, "cleanup", true)) {
    context.check_settings(json, {"prefix", "cleanup"});
  }

  void decode(std::vector<Token>& tokens) const override {
    constexpr std::string_view kAttached[] = {".", "?", "!", ",", "n't", "'m", "'s", "'ve", "'re"};
    for (size_t i = 1; i < tokens.size(); ++i) {
      std::string& text = tokens[i].text;
      if (text.starts_with(prefix_)) {
        text.erase(0, prefix_.size());
      } else if (!cleans_up_ ||
                 std::ranges::none_of(kAttached, [&](std::string_view start) { return text.starts_with(start); })) {
        text.insert(0, " ");
      }
    }
  }

 private:
  std::string prefix_;
  bool cleans_up_;
};

constexpr StageType<Decoder> kDecoders[] = {
    {"ByteFallback", make_stage<ByteFallback>},
    {"ByteLevel", make_stage<ByteLevelDecoder>},
    {"Fuse", make_stage<Fuse>},
    {"Metaspace", make_stage<MetaspaceDecoder>},
    {"Replace", make_stage<Replace>},
    {"Sequence", make_stage<DecoderSequence>},
    {"Strip", make_stage<Strip>},
    {"WordPiece", make_stage<WordPieceDecoder>},
};

}  // namespace

std::unique_ptr<const Decoder> read_decoder(const Json& json, ReadContext& context) {
  if (!json.is_null()) return read_stage<Decoder>(kDecoders, "decoder", json, context);
  // The default is the decoder that undoes the pre-tokenizer.
  if (context.is_byte_level) return std::make_unique<ByteLevelDecoder>();
  return std::make_unique<Fuse>();
}

}  // namespace everygrad::io::tokenizers
