// libcurl parses links. conda-forge's Boost.URL is a shared library that needs a newer libstdc++ than Debian 12 has.
#include "distributed/native/url.h"

#include <curl/curl.h>

#include <algorithm>
#include <cctype>
#include <memory>
#include <new>
#include <string_view>

#include "base/check.h"
#include "platform/network.h"

namespace everygrad::distributed {
namespace {

using CurlString = std::unique_ptr<char, decltype(&curl_free)>;

/// Returns one part of a parsed URL, or "" if the URL has no such part.
std::string part_of(CURLU* url, CURLUPart part) {
  char* text = nullptr;
  curl_url_get(url, part, &text, 0);
  const CurlString owned(text, curl_free);
  return text != nullptr ? text : "";
}

std::string lower_case(std::string text) {
  for (char& letter : text) letter = static_cast<char>(std::tolower(static_cast<unsigned char>(letter)));
  return text;
}

const char* default_port(bool is_secure) { return is_secure ? "443" : "80"; }

}  // namespace

std::string percent_decode(const std::string& text) {
  int size = 0;
  const CurlString decoded(curl_easy_unescape(nullptr, text.c_str(), 0, &size), curl_free);
  if (!decoded) throw std::bad_alloc();
  return {decoded.get(), static_cast<size_t>(size)};
}

Url::Url(const std::string& text) {
  // The token is split off first, so that no error message shows it.
  constexpr std::string_view kTokenPrefix = "#token=";
  const std::string address = text.substr(0, text.find('#'));
  const std::string fragment = text.substr(address.size());
  if (fragment.starts_with(kTokenPrefix)) token = percent_decode(fragment.substr(kTokenPrefix.size()));
  check(std::ranges::all_of(address, [](char letter) { return letter > ' ' && letter < 0x7f; }), "the link \"", address,
        "\" has a space, or a character that is not ASCII");

  const std::unique_ptr<CURLU, decltype(&curl_url_cleanup)> url(curl_url(), curl_url_cleanup);
  if (!url) throw std::bad_alloc();
  // Not every build of libcurl knows the schemes ws and wss.
  const CURLUcode result =
      curl_url_set(url.get(), CURLUPART_URL, address.c_str(), CURLU_NON_SUPPORT_SCHEME | CURLU_DISALLOW_USER);
  const std::string scheme = part_of(url.get(), CURLUPART_SCHEME);
  is_secure = scheme == "https" || scheme == "wss";
  check(result == CURLUE_OK && (is_secure || scheme == "http" || scheme == "ws"), "\"", address,
        "\" is no link: it must begin with http://, https://, ws:// or wss://, and a host",
        result == CURLUE_OK ? "" : concat(" (", curl_url_strerror(result), ")"));

  host = part_of(url.get(), CURLUPART_HOST);
  if (host.starts_with('[')) host = host.substr(1, host.size() - 2);
  host = lower_case(host);
  const std::string ipv6_zone = part_of(url.get(), CURLUPART_ZONEID);
  if (!ipv6_zone.empty()) host += "%" + ipv6_zone;
  port = part_of(url.get(), CURLUPART_PORT);
  if (port.empty()) port = default_port(is_secure);
  folder = part_of(url.get(), CURLUPART_PATH);
  if (!folder.ends_with('/')) folder += '/';

  constexpr std::string_view kKey = "&fingerprint=";
  const std::string query = "&" + part_of(url.get(), CURLUPART_QUERY);
  const size_t start = query.find(kKey);
  if (start == query.npos) return;
  fingerprint = lower_case(query.substr(start + kKey.size(), query.find('&', start + 1) - start - kKey.size()));
  check(is_secure && fingerprint.size() == 64 && fingerprint.find_first_not_of("0123456789abcdef") == fingerprint.npos,
        "a link with a fingerprint must begin with https://, and the fingerprint has 64 hexadecimal digits");
}

std::string Url::authority() const {
  const bool is_ipv6 = host.find(':') != host.npos;
  const std::string name = is_ipv6 ? "[" + host + "]" : host;
  return port == default_port(is_secure) ? name : name + ":" + port;
}

bool is_loopback(const std::string& host) {
  return host == "localhost" || host == "::1" || platform::is_ipv4_loopback(host);
}

}  // namespace everygrad::distributed
