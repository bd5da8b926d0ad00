// Encodings with iconv, and normalization with utf8proc, where the build has them.
#include "io/text/text_codecs.h"

#include <algorithm>
#include <cstdint>
#include <cstdlib>
#include <memory>
#include <type_traits>

#include "base/check.h"
#include "base/text.h"
#include "io/text/unicode.h"

#ifdef EVERYGRAD_HAS_ICONV
#include <iconv.h>
#endif
#ifdef EVERYGRAD_HAS_UTF8PROC
#include <utf8proc.h>
#endif

namespace everygrad::io {

using Status = DecodedText::Status;

#ifdef EVERYGRAD_HAS_ICONV
DecodedText decode_text(std::string_view bytes, const std::string& encoding) {
  iconv_t opened = iconv_open("UTF-8", encoding.c_str());
  if (reinterpret_cast<intptr_t>(opened) == -1) return {Status::unknown_encoding};
  const std::unique_ptr<std::remove_pointer_t<iconv_t>, decltype(&iconv_close)> converter(opened, iconv_close);
  std::string text;
  text.reserve(bytes.size());
  char* input = const_cast<char*>(bytes.data());
  size_t input_left = bytes.size();
  // Converts one part of the input. A null `from` flushes any letter that iconv held back in case an accent followed.
  const auto convert = [&](char** from) {
    char part[16384];
    char* output = part;
    size_t output_left = sizeof part;
    // A part that is nearly full stops iconv too. errno would tell, but a DLL may set that of another C runtime.
    const bool is_valid =
        iconv(opened, from, &input_left, &output, &output_left) != SIZE_MAX || output_left < sizeof part / 2;
    text.append(part, output);
    return is_valid;
  };
  while (input_left > 0) {
    if (!convert(&input)) return {Status::invalid_bytes, std::move(text)};
  }
  convert(nullptr);
  return {Status::whole, std::move(text)};
}
#else
DecodedText decode_text(std::string_view bytes, const std::string& encoding) {
  if (!same_but_for_case(encoding, "UTF-8"))
    fail(ErrorKind::format, "this everygrad was built without iconv, so it reads UTF-8 and not ", encoding);
  const std::u32string characters = decode_utf8(bytes);
  const size_t invalid = characters.find(kInvalid);
  return {invalid == characters.npos ? Status::whole : Status::invalid_bytes,
          to_utf8(std::u32string_view(characters).substr(0, invalid))};
}
#endif

#ifdef EVERYGRAD_HAS_UTF8PROC
namespace {

std::string to_lowercase(std::string_view text) {
  std::u32string lower;
  for (const char32_t code : decode_utf8(text)) {
    lower += static_cast<char32_t>(utf8proc_tolower(static_cast<utf8proc_int32_t>(code)));
    // The only character whose lower case is two: a capital I keeps its dot.
    if (code == U'\u0130') lower += U'\u0307';
  }
  return to_utf8(lower);
}

}  // namespace

bool can_normalize_text() { return true; }

std::string normalize_text(std::string_view text, NormalForm form) {
  using enum NormalForm;
  if (form == lowercase) return to_lowercase(text);
  const int options = UTF8PROC_STABLE | (form >= decomposed ? UTF8PROC_DECOMPOSE : UTF8PROC_COMPOSE) |
                      (form != composed && form != decomposed ? UTF8PROC_COMPAT : 0) |
                      (form == caseless ? UTF8PROC_CASEFOLD : 0);
  utf8proc_uint8_t* result = nullptr;
  const utf8proc_ssize_t size = utf8proc_map(reinterpret_cast<const utf8proc_uint8_t*>(text.data()), std::ssize(text),
                                             &result, static_cast<utf8proc_option_t>(options));
  const std::unique_ptr<utf8proc_uint8_t, decltype(&std::free)> owned(result, std::free);
  // Invalid UTF-8 is returned unchanged, because a file name can hold any bytes.
  return size < 0 ? std::string(text) : std::string(result, result + size);
}
#else
bool can_normalize_text() { return false; }
std::string normalize_text(std::string_view text, NormalForm /*form*/) { return std::string(text); }
#endif

}  // namespace everygrad::io
