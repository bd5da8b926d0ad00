// A blocking HTTP client, on libcurl. In a build without libcurl every request fails with a message that says so.
#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <map>
#include <string>
#include <vector>

namespace everygrad::platform {

struct HttpRequest {
  std::string url;
  /// The method is HEAD if this is true, and GET otherwise.
  bool is_head = false;
  /// A bearer token, or "" for none.
  std::string token = {};
  /// The first byte to fetch. A positive offset is sent as a Range header.
  int64_t offset = 0;
  /// The seconds to wait before sending the request.
  double delay = 0;
  /// The request fails after this many seconds in which no data arrives.
  double timeout = 60;
  bool follows_redirects = false;
};

struct HttpResponse {
  /// 0 if no response arrived.
  int64_t status = 0;
  /// The names are in lower case.
  std::map<std::string, std::string, std::less<>> headers = {};
  /// The absolute URL of a redirect that was not followed.
  std::string location = {};
  /// Why no response arrived, or why its body is incomplete. Empty if the transfer succeeded.
  std::string failure = {};
};

/// Sends a request and waits for the response. With status 200 the response's body replaces `body`; with 206 (Partial
/// Content) it is appended to `body`; with any other status it is dropped. The progress of a large body is shown on
/// standard error, if that is a terminal.
HttpResponse send_request(const HttpRequest& request, std::vector<std::byte>& body);

/// Returns the file at an http or https URL, following redirects. Throws if the download fails.
std::vector<std::byte> download(const std::string& url);

}  // namespace everygrad::platform
