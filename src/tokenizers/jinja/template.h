// The subset of Jinja that chat templates use, rendered as transformers does it: with `trim_blocks`, `lstrip_blocks`
// and loop controls, and with no escaping. Nothing of the kind is packaged for C++, so it is written here.
//
// A template comes from a model's files, and is not trusted. It can reach only its variables, and its time and memory
// are limited. Variables are data: their text is never parsed as a template.
#pragma once

#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "tokenizers/jinja/value.h"

namespace everygrad::io::jinja {

struct Rendering {
  std::string text;
  /// The range of bytes that each `{% generation %}` block wrote.
  std::vector<std::pair<size_t, size_t>> generated;
};

/// Throws a format Error for a template that is invalid, that uses what the subset lacks, or that passes a limit. A
/// template's own `raise_exception` throws an invalid_argument Error.
Rendering render(std::string_view source, Dict variables);

}  // namespace everygrad::io::jinja
