// A blocking HTTP client, on libcurl. In a build without libcurl every request fails with a message that says so.
#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <map>
#include <span>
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
  /// Is called with the bytes so far, and the body's size or 0. It may throw to cancel the request. Without it, the
  /// progress of a large body is shown on standard error, if that is a terminal.
  std::function<void(int64_t, int64_t)> on_progress = {};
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

/// Receives the body of a response.
class BodySink {
 public:
  virtual ~BodySink() = default;
  virtual int64_t size() const = 0;
  virtual void clear() = 0;
  virtual void append(std::span<const std::byte> bytes) = 0;
};

class BodyInMemory final : public BodySink {
 public:
  int64_t size() const override { return std::ssize(bytes); }
  void clear() override { bytes.clear(); }
  void append(std::span<const std::byte> more) override { bytes.insert(bytes.end(), more.begin(), more.end()); }

  std::vector<std::byte> bytes;
};

/// Sends a request and waits for the response. With status 200 the response's body replaces `body`; with 206 (Partial
/// Content) it is appended to `body`; with any other status it is dropped.
HttpResponse send_request(const HttpRequest& request, BodySink& body);

/// Returns the file at an http or https URL, following redirects. Throws if the download fails.
std::vector<std::byte> download(const std::string& url);

}  // namespace everygrad::platform
