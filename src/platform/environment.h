#pragma once

#include <cstdlib>
#include <string>
#include <utility>

namespace everygrad {

/// A variable of the environment, unless it is absent or empty.
inline std::string environment(const char* name, const std::string& fallback = "") {
  const char* value = std::getenv(name);
  return value != nullptr && *value != '\0' ? value : fallback;
}

/// Our folder in the user's cache, or nothing where there is no home.
inline std::string user_cache() {
  for (const auto& [variable, below] : {std::pair{"XDG_CACHE_HOME", "/everygrad"}, {"HOME", "/.cache/everygrad"}}) {
    if (const std::string base = environment(variable); !base.empty()) return base + below;
  }
  return "";
}

}  // namespace everygrad
