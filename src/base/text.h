#pragma once

#include <algorithm>
#include <cctype>
#include <string_view>

namespace everygrad {

/// Returns true if `text` contains `part`, ignoring ASCII case.
inline bool mentions(std::string_view text, std::string_view part) {
  const auto same = [](unsigned char a, unsigned char b) { return std::tolower(a) == std::tolower(b); };
  return part.empty() || !std::ranges::search(text, part, same).empty();
}

inline bool same_but_for_case(std::string_view a, std::string_view b) { return a.size() == b.size() && mentions(a, b); }

}  // namespace everygrad
