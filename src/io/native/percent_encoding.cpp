// `percent_encode` on libcurl. It has its own file because libcurl's include folder may also hold a second iconv.h.
#include <memory>
#include <new>
#include <string>

#include "io/text/text_codecs.h"

#ifdef EVERYGRAD_HAS_CURL
#include <curl/curl.h>
#endif

namespace everygrad::io {

#ifdef EVERYGRAD_HAS_CURL
std::string percent_encode(std::string_view text) {
  // Given a length of 0, libcurl reads up to a null byte, which a view may lack.
  const std::string terminated(text);
  const std::unique_ptr<char, decltype(&curl_free)> encoded(
      curl_easy_escape(nullptr, terminated.c_str(), static_cast<int>(terminated.size())), curl_free);
  if (!encoded) throw std::bad_alloc();
  return encoded.get();
}
#else
std::string percent_encode(std::string_view text) { return std::string(text); }
#endif

}  // namespace everygrad::io
