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

/// UTF-8 text in Unicode's form NFKC, and with `fold_case` in one case.
std::string normalize_text(std::string_view text, bool fold_case);

}  // namespace everygrad::io
