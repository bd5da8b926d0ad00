// text_codecs.h in a browser and in Node. It calls the JavaScript in bindings/js/hosts/text.js.
#include <new>

#include "backends/js_call.h"
#include "io/text/text_codecs.h"

namespace everygrad::io {
namespace {

// Each returns UTF-8, or 0 if the text is longer than a JavaScript string can be.
EVERYGRAD_JS_IMPORT(eg_decode_text,
                    js::Given(const char* bytes, size_t size, const char* encoding, DecodedText::Status* status));
EVERYGRAD_JS_IMPORT(eg_normalize_text, js::Given(const char* text, size_t size, NormalForm form));
EVERYGRAD_JS_IMPORT(eg_percent_encode, js::Given(const char* text, size_t size));

std::string take_text(js::Given text) {
  if (text == 0) throw std::bad_alloc();
  return js::take(text);
}

}  // namespace

DecodedText decode_text(std::string_view bytes, const std::string& encoding) {
  DecodedText::Status status{};
  const js::Given text = eg_decode_text(bytes.data(), bytes.size(), encoding.c_str(), &status);
  return {status, take_text(text)};
}

std::string normalize_text(std::string_view text, NormalForm form) {
  return take_text(eg_normalize_text(text.data(), text.size(), form));
}

bool can_normalize_text() { return true; }

std::string percent_encode(std::string_view text) { return take_text(eg_percent_encode(text.data(), text.size())); }

}  // namespace everygrad::io
