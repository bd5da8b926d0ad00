// Encodings and Unicode's tables, which are the host's: iconv and utf8proc natively, and JavaScript's own in wasm.
#pragma once

#include <string>
#include <string_view>

namespace everygrad::io {

struct DecodedText {
  enum class Status : int { whole, invalid_bytes, unknown_encoding };
  Status status;
  /// UTF-8. After invalid bytes, it is what came before them.
  std::string text = {};
};

/// Decodes bytes in the encoding of that name.
DecodedText decode_text(std::string_view bytes, const std::string& encoding);

/// Unicode's forms NFC and NFKC, and the second in one case.
enum class NormalForm : int { composed, compatible, caseless };

/// UTF-8 text in that form.
std::string normalize_text(std::string_view text, NormalForm form);

}  // namespace everygrad::io
