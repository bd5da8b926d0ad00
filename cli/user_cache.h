#pragma once

#include <cstdlib>
#include <string>
#include <utility>

namespace everygrad::cli {

/// Our folder in the user's cache, or nothing where there is no home.
inline std::string user_cache() {
  for (const auto& [variable, below] : {std::pair{"XDG_CACHE_HOME", "/everygrad"}, {"HOME", "/.cache/everygrad"}}) {
    if (const char* base = std::getenv(variable); base != nullptr && *base != '\0') return std::string(base) + below;
  }
  return "";
}

}  // namespace everygrad::cli
