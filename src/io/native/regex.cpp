// Regex on PCRE2. Properties such as White_Space need version 10.40 or later.
#include "io/text/regex.h"

#include <new>

#include "base/check.h"
#include "io/text/unicode.h"

#ifdef EVERYGRAD_HAS_PCRE2
#define PCRE2_CODE_UNIT_WIDTH 8
#include <pcre2.h>
#endif

namespace everygrad::io {

#ifdef EVERYGRAD_HAS_PCRE2
namespace {

std::string error_message(int error) {
  PCRE2_UCHAR message[256] = {};
  pcre2_get_error_message(error, message, sizeof message);
  return reinterpret_cast<const char*>(message);
}

}  // namespace

struct Regex::Compiled {
  std::unique_ptr<pcre2_code, decltype(&pcre2_code_free)> code{nullptr, pcre2_code_free};
};

std::shared_ptr<const Regex::Compiled> Regex::compile(const std::string& pattern) {
  auto compiled = std::make_shared<Compiled>();
  int error = 0;
  PCRE2_SIZE error_offset = 0;
  compiled->code.reset(pcre2_compile(reinterpret_cast<PCRE2_SPTR>(pattern.data()), pattern.size(), PCRE2_UTF, &error,
                                     &error_offset, nullptr));
  if (!compiled->code) {
    fail(ErrorKind::format, "PCRE2 cannot compile the regular expression ", pattern, ": ", error_message(error));
  }
  // The result is ignored: where the system forbids generated code, pcre2_match interprets the pattern.
  pcre2_jit_compile(compiled->code.get(), PCRE2_JIT_COMPLETE);
  return compiled;
}

void Regex::for_each_match(std::string_view text, const OnMatch& on_match) const {
  const std::unique_ptr<pcre2_match_data, decltype(&pcre2_match_data_free)> match(pcre2_match_data_create(1, nullptr),
                                                                                  pcre2_match_data_free);
  if (!match) throw std::bad_alloc();
  const PCRE2_SIZE* bounds = pcre2_get_ovector_pointer(match.get());
  size_t start = 0;
  while (start < text.size()) {
    // Without PCRE2_NO_UTF_CHECK, every call would validate the rest of the text, which takes quadratic time.
    const int result = pcre2_match(compiled_->code.get(), reinterpret_cast<PCRE2_SPTR>(text.data()), text.size(), start,
                                   PCRE2_NO_UTF_CHECK, match.get(), nullptr);
    if (result == PCRE2_ERROR_NOMATCH) return;
    if (result < 0) fail(ErrorKind::invalid_argument, "PCRE2 cannot search the text: ", error_message(result));
    std::string_view rest = text.substr(bounds[1]);
    if (bounds[1] > bounds[0]) {
      on_match(text.substr(bounds[0], bounds[1] - bounds[0]));
    } else if (!rest.empty()) {
      take_character(rest);  // Step past an empty match, as JavaScript does.
    }
    start = text.size() - rest.size();
  }
}
#else
namespace {

[[noreturn]] void fail_without_pcre2() {
  fail(ErrorKind::format,
       "this everygrad was built without PCRE2, which tokenizers such as GPT-2's need to split text");
}

}  // namespace

std::shared_ptr<const Regex::Compiled> Regex::compile(const std::string& /*pattern*/) { fail_without_pcre2(); }
void Regex::for_each_match(std::string_view /*text*/, const OnMatch& /*on_match*/) const { fail_without_pcre2(); }
#endif

}  // namespace everygrad::io
