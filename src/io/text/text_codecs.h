// Text conversions that the host provides: iconv, utf8proc and libcurl natively, and JavaScript's own in wasm.
#pragma once

#include <string>
#include <string_view>

namespace everygrad::io {

struct DecodedText {
  enum class Status : int { whole, invalid_bytes, unknown_encoding };
  Status status;
  /// The text in UTF-8. If the input had invalid bytes, this is the part before them.
  std::string text = {};
};

/// Converts `bytes` from the named encoding to UTF-8.
DecodedText decode_text(std::string_view bytes, const std::string& encoding);

/// Unicode's normalization forms: NFC, NFKC, NFKC with case folding, NFD and NFKD. `lowercase` converts each character
/// on its own, so a sigma at the end of a word gets no form of its own.
enum class NormalForm : int { composed, compatible, caseless, decomposed, compatible_decomposed, lowercase };

/// Converts UTF-8 text to a normalization form. It returns the text unchanged unless `can_normalize_text`.
std::string normalize_text(std::string_view text, NormalForm form);
/// False in a native build without utf8proc.
bool can_normalize_text();

/// Escapes `text` for use as one component of a URL. Letters, digits and "-._~" stay as they are, and in wasm so do
/// "!'()*". A native build without libcurl sends no requests, and returns `text` unchanged.
std::string percent_encode(std::string_view text);

}  // namespace everygrad::io
