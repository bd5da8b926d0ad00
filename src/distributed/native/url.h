// The links that workers join by. libcurl parses them.
#pragma once

#include <string>

namespace everygrad::distributed {

/// A coordinator's link, such as "https://host:8790/path/?fingerprint=HEX#token=secret".
struct Url {
  /// Throws unless `text` is a URL with the scheme http, https, ws or wss.
  explicit Url(const std::string& text);

  /// "host:port", or only the host if the port is the scheme's default.
  std::string authority() const;
  /// The Origin header that a browser sends from a page at this link.
  std::string origin() const { return (is_secure ? "https://" : "http://") + authority(); }

  bool is_secure = false;
  /// In lower case. An IPv6 address has no brackets.
  std::string host;
  std::string port;
  /// The path, which always ends with "/".
  std::string folder;
  /// Already percent-decoded.
  std::string token;
  /// The SHA-256 of the only certificate to trust, in lower-case hex; or "".
  std::string fingerprint;
};

/// Decodes a token from a link or an Authorization header. A "%" that begins no escape is kept.
std::string percent_decode(const std::string& text);
/// True if a host name or an address can refer only to this machine.
bool is_loopback(const std::string& host);

}  // namespace everygrad::distributed
