// Converts the bytes of a text file to UTF-8. The encoding is never guessed.
#include "everygrad/io/text.h"

#include <algorithm>

#include "io/tensors/stored.h"
#include "io/text/text_codecs.h"
#include "io/text/unicode.h"

namespace everygrad::io {
namespace {

using namespace std::string_view_literals;

/// UTF-32's little-endian mark begins with UTF-16's, and so comes first.
constexpr std::pair<std::string_view, const char*> kByteOrderMarks[] = {{"\xef\xbb\xbf", "UTF-8"},
                                                                        {"\xff\xfe\0\0"sv, "UTF-32LE"},
                                                                        {"\0\0\xfe\xff"sv, "UTF-32BE"},
                                                                        {"\xff\xfe", "UTF-16LE"},
                                                                        {"\xfe\xff", "UTF-16BE"}};

}  // namespace

Text read_text(std::span<const std::byte> bytes, const TextOptions& options) {
  const std::string_view file = as_text(bytes);
  // A PDF may be valid UTF-8 from end to end.
  check_format(!file.starts_with("%PDF-"), "it is not plain text", likely_content(file));
  std::string encoding = options.encoding.value_or("UTF-8");
  // iconv treats an empty name as the locale's encoding, and a suffix such as "//IGNORE" as permission to drop bytes.
  check(!encoding.empty() && encoding.find('/') == encoding.npos, "\"", encoding, "\" is not the name of an encoding");
  const auto* mark =
      std::ranges::find_if(kByteOrderMarks, [&](const auto& own) { return file.starts_with(own.first); });
  const bool has_mark = mark != std::end(kByteOrderMarks);
  if (has_mark) encoding = mark->second;

  auto [status, text] = decode_text(file.substr(has_mark ? mark->first.size() : 0), encoding);
  check_format(status != DecodedText::Status::unknown_encoding, "the encoding \"", encoding,
               "\" is not known here; save the file as UTF-8, or name another, such as windows-1252 or shift_jis");
  unify_line_ends(text);
  const bool has_zeros = text.find('\0') != text.npos;
  if (has_zeros || status == DecodedText::Status::invalid_bytes) {
    check_format(likely_content(file).empty() || file.starts_with('<'), "it is not plain text", likely_content(file));
    constexpr const char* kRemedy =
        "save it as UTF-8, or name its encoding with --text-encoding or the option `encoding`";
    check_format(!has_zeros, "it holds zero bytes; if it is text in an encoding such as UTF-16LE, ", kRemedy);
    fail(ErrorKind::format, "line ", std::ranges::count(text, '\n') + 1, " is not valid ", encoding, "; ", kRemedy);
  }
  check_format(!text.empty(), "it is empty");
  // An encoding that a byte order mark chose is reported without its byte order: "UTF-16" for "UTF-16LE".
  return {std::move(text), has_mark ? encoding.substr(0, 6) : encoding};
}

}  // namespace everygrad::io
