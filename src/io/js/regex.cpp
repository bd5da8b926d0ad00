// Regex on RegExp, in a browser and in Node. It calls the JavaScript in bindings/js/hosts/text.js.
#include <cstdint>
#include <span>

#include "backends/js_call.h"
#include "base/check.h"
#include "io/text/regex.h"

namespace everygrad::io {
namespace {

/// The byte offsets of one match.
struct Bounds {
  uint32_t begin;
  uint32_t end;
};

EVERYGRAD_JS_IMPORT(eg_regex_begin, int(const char* pattern, size_t pattern_size, const char* text, size_t size));
EVERYGRAD_JS_IMPORT(eg_regex_next, int(int search, Bounds* bounds, int capacity));
EVERYGRAD_JS_IMPORT(eg_regex_end, void(int search) noexcept);

/// Owns the JavaScript object that holds the state of one search.
struct Search {
  Search(const std::string& pattern, std::string_view text)
      : id(eg_regex_begin(pattern.data(), pattern.size(), text.data(), text.size())) {}
  Search(const Search&) = delete;
  Search& operator=(const Search&) = delete;
  ~Search() { eg_regex_end(id); }

  /// 0 if the search could not begin.
  int id;
};

}  // namespace

/// Only the source is kept, because a RegExp belongs to one thread. JavaScript engines cache compiled patterns.
struct Regex::Compiled {
  std::string pattern;
};

std::shared_ptr<const Regex::Compiled> Regex::compile(const std::string& pattern) {
  if (Search(pattern, "").id == 0) fail(ErrorKind::format, "RegExp cannot compile the regular expression ", pattern);
  return std::make_shared<Compiled>(Compiled{pattern});
}

void Regex::for_each_match(std::string_view text, const OnMatch& on_match) const {
  const Search search(compiled_->pattern, text);
  check(search.id != 0, "a text of ", format_bytes(text.size()), " is too long for a JavaScript string");
  // Matches arrive in batches, so that the memory for them does not grow with the text.
  constexpr int kBatchSize = 256;
  Bounds batch[kBatchSize];
  for (int count = kBatchSize; count == kBatchSize;) {
    count = eg_regex_next(search.id, batch, kBatchSize);
    check(count >= 0, "RegExp cannot search the text: a word in it may be millions of characters long");
    for (const Bounds& match : std::span(batch, count)) {
      if (match.end > match.begin) on_match(text.substr(match.begin, match.end - match.begin));
    }
  }
}

}  // namespace everygrad::io
