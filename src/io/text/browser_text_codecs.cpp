// text_codecs.h in a browser and in Node. It calls the JavaScript in bindings/js/wasm/text.js.
#ifdef __EMSCRIPTEN__
#include <new>

#include "backends/js_call.h"
#include "io/text/text_codecs.h"

namespace everygrad::io {
namespace {

// Each function returns UTF-8 in memory from `malloc`, or null if that memory could not be allocated.
extern "C" char* eg_decode_text(const char* bytes, size_t size, const char* encoding, size_t encoding_size,
                                DecodedText::Status* status, size_t* text_size);
extern "C" char* eg_normalize_text(const char* text, size_t size, NormalForm form, size_t* result_size);
extern "C" char* eg_percent_encode(const char* text, size_t size, size_t* result_size);

std::string take(char* text, size_t size) {
  const std::unique_ptr<char, decltype(&std::free)> owned(text, std::free);
  if (text == nullptr) throw std::bad_alloc();
  return {text, size};
}

}  // namespace

DecodedText decode_text(std::string_view bytes, const std::string& encoding) {
  DecodedText::Status status{};
  size_t size = 0;
  char* text = eg_decode_text(bytes.data(), bytes.size(), encoding.data(), encoding.size(), &status, &size);
  return {status, take(text, size)};
}

std::string normalize_text(std::string_view text, NormalForm form) {
  size_t size = 0;
  char* result = eg_normalize_text(text.data(), text.size(), form, &size);
  return take(result, size);
}

bool can_normalize_text() { return true; }

std::string percent_encode(std::string_view text) {
  size_t size = 0;
  char* result = eg_percent_encode(text.data(), text.size(), &size);
  return take(result, size);
}

}  // namespace everygrad::io
#endif
