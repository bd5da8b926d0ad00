// Windows's own headers, and the conversions that its calls need. They take UTF-16, and everygrad's strings are UTF-8.
#pragma once

// Winsock must come first, or windows.h would include its first version.
// clang-format off
#include <winsock2.h>
#include <windows.h>
// clang-format on

#include <string>
#include <string_view>

namespace everygrad::platform {

inline std::wstring to_utf16(std::string_view text) {
  std::wstring wide(text.size(), L'\0');
  const auto size = static_cast<int>(text.size());
  wide.resize(MultiByteToWideChar(CP_UTF8, 0, text.data(), size, wide.data(), size));
  return wide;
}

inline std::string to_utf8(std::wstring_view wide) {
  std::string text(wide.size() * 3, '\0');
  text.resize(WideCharToMultiByte(CP_UTF8, 0, wide.data(), static_cast<int>(wide.size()), text.data(),
                                  static_cast<int>(text.size()), nullptr, nullptr));
  return text;
}

/// The text that `fill(buffer, capacity)` writes and returns the length of. No path or variable is longer than this.
template <class Fill>
std::wstring filled_by(const Fill& fill) {
  constexpr DWORD kCapacity = 32768;
  std::wstring text(kCapacity, L'\0');
  const DWORD length = fill(text.data(), kCapacity);
  return text.substr(0, length < kCapacity ? length : 0);
}

}  // namespace everygrad::platform
