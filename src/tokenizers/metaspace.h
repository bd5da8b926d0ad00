// The settings that the pre-tokenizer and the decoder named Metaspace share.
#pragma once

#include "io/text/unicode.h"
#include "tokenizers/stage_readers.h"

namespace everygrad::io::tokenizers {

struct Metaspace {
  Metaspace(const Json& json, ReadContext& context)
      : mark(json.at("replacement").get<std::string>()),
        // Older files have add_prefix_space in place of a scheme.
        prepend_scheme(value_or(json, "add_prefix_space", true)
                           ? value_or<std::string>(json, "prepend_scheme", "always")
                           : "never"),
        splits(value_or(json, "split", true)) {
    context.check_settings(json, {"replacement", "str_rep", "add_prefix_space", "prepend_scheme", "split"});
    context.allow_growth(mark.size());
    check_supported(decode_utf8(mark).size() == 1, "the replacement \"", mark, "\"");
    check_supported(prepend_scheme == "always" || prepend_scheme == "first" || prepend_scheme == "never",
                    "the prepend_scheme ", prepend_scheme);
  }

  /// The character that stands for a space.
  std::string mark;
  /// Which pieces of text get a mark in front: "always", "first" or "never".
  std::string prepend_scheme;
  bool splits;
};

}  // namespace everygrad::io::tokenizers
