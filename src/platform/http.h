// HTTP requests with libcurl, and hashes with OpenSSL. In a build without them every request fails, and says so.
#pragma once

#include <span>
#include <string_view>

#include "io/hub/hub.h"

namespace everygrad::io {

struct HttpRequest {
  std::string url;
  bool is_head = false;
  /// A bearer token, if any.
  std::string token = {};
  /// The first byte that is wanted.
  int64_t offset = 0;
  /// The seconds to wait before it is sent.
  double delay = 0;
  /// The seconds of silence after which it fails.
  double timeout = 60;
  bool follows_redirects = false;
};

/// A body of status 200 replaces `body`, and one of 206 is appended to it. A terminal is shown a long one's progress.
HttpResponse send_request(const HttpRequest& request, Bytes& body);

/// The file at a URL. Throws if it cannot be had.
Bytes download(const std::string& url);

/// The "SHA-1" or "SHA-256" of `prefix` followed by `bytes`, in hexadecimal; or "" in a build without OpenSSL.
std::string hash_of(const std::string& algorithm, std::string_view prefix, std::span<const std::byte> bytes);

}  // namespace everygrad::io
