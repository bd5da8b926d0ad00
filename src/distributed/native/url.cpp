#include "distributed/native/url.h"

#include <algorithm>
#include <charconv>

#include "base/check.h"
#include "platform/network.h"

namespace everygrad::distributed {
std::string percent_decoded(std::string_view text) {
  std::string decoded;
  for (size_t i = 0; i < text.size(); ++i) {
    uint8_t code = 0;
    const bool is_escape = text[i] == '%' && i + 2 < text.size() &&
                           std::from_chars(&text[i + 1], &text[i + 1] + 2, code, 16).ptr == &text[i + 1] + 2;
    decoded += is_escape ? static_cast<char>(code) : text[i];
    i += is_escape ? 2 : 0;
  }
  return decoded;
}

Url::Url(const std::string& text) {
  constexpr std::string_view kToken = "#token=";
  const size_t hash = std::min(text.find('#'), text.size());
  // The token stays out of messages.
  const std::string shown = text.substr(0, hash), scheme = shown.substr(0, shown.find("://"));
  if (text.compare(hash, kToken.size(), kToken) == 0) token = percent_decoded(text.substr(hash + kToken.size()));
  is_secure = scheme == "https" || scheme == "wss";
  check((is_secure || scheme == "http" || scheme == "ws") && scheme != shown, "\"", shown,
        "\" is no link: it must begin with http://, https://, ws:// or wss://");
  check(std::ranges::all_of(shown, [](char letter) { return letter > ' ' && letter < 0x7f; }), "the link \"", shown,
        "\" has a space, or a character that is not ASCII");

  const std::string rest = shown.substr(0, shown.find('?')).substr(scheme.size() + 3);
  const size_t slash = std::min(rest.find('/'), rest.size());
  host = rest.substr(0, slash);
  folder = rest.substr(slash) + (rest.ends_with('/') ? "" : "/");
  port = is_secure ? "443" : "80";
  if (const size_t colon = host.rfind(':'); colon != host.npos && !host.ends_with(']')) {
    port = host.substr(colon + 1);
    host.resize(colon);
  }
  if (host.starts_with('[') && host.ends_with(']')) host = host.substr(1, host.size() - 2);
  for (char& letter : host) letter = static_cast<char>(std::tolower(letter));
  uint16_t number = 0;
  const auto [end, error] = std::from_chars(port.data(), port.data() + port.size(), number);
  check(!host.empty() && error == std::errc() && *end == 0, "the link \"", shown, "\" has no host, or a wrong port");
}

std::string Url::authority() const {
  return (host.find(':') != host.npos ? "[" + host + "]" : host) +
         (port == (is_secure ? "443" : "80") ? "" : ":" + port);
}

bool is_loopback(const std::string& host) {
  return host == "localhost" || host == "::1" || platform::is_ipv4_loopback(host);
}

}  // namespace everygrad::distributed
