// A browser does not always report that a GPU is emulated in software, so the renderer's name is checked too.
#pragma once

#include <algorithm>
#include <initializer_list>

#include "base/text.h"

namespace everygrad::backend {

inline bool names_software(std::string_view renderer) {
  const auto names = {"SwiftShader", "llvmpipe", "softpipe", "Software", "Basic Render"};
  return std::ranges::any_of(names, [&](const char* name) { return mentions(renderer, name); });
}

}  // namespace everygrad::backend
