#pragma once

#include <string>

namespace everygrad::distributed {

/// A link to join by.
struct Url {
  /// From one that begins with http, https, ws or wss.
  explicit Url(const std::string& text);

  /// The host, and the port unless it is the scheme's own.
  std::string authority() const;
  /// As a browser would give it for a page there.
  std::string origin() const { return (is_secure ? "https://" : "http://") + authority(); }

  bool is_secure = false;
  /// In lower case. An IPv6 address has no brackets.
  std::string host;
  std::string port;
  /// It ends with "/".
  std::string folder;
  std::string token;
};

/// A token, from the form that it has in a link and in a header.
std::string percent_decoded(std::string_view text);
/// Whether a name or an address can only mean this machine.
bool is_loopback(const std::string& host);

}  // namespace everygrad::distributed
