#include "platform/http.h"

#include "base/check.h"

#ifdef EVERYGRAD_HAS_CURL
#include <curl/curl.h>

#include <algorithm>
#include <cctype>
#include <chrono>
#include <cstdio>
#include <exception>
#include <memory>
#include <new>
#include <span>
#include <string_view>
#include <thread>

#include "platform/environment.h"
#include "platform/network.h"
#include "platform/terminal.h"
#endif

namespace everygrad::platform {

using Bytes = std::vector<std::byte>;

#ifdef EVERYGRAD_HAS_CURL
namespace {

/// The file of trusted certificates, or "" to use libcurl's default.
std::string certificate_bundle() {
  const std::string chosen = environment("CURL_CA_BUNDLE", environment("SSL_CERT_FILE"));
  return chosen.empty() ? system_certificates() : chosen;
}

/// Collects the body of one response, and shows its progress.
class BodyReceiver {
 public:
  BodyReceiver(CURL* curl, const HttpRequest& request, BodySink& body)
      : curl_(curl), on_progress_(request.on_progress), body_(body) {
    const std::string_view path = std::string_view(request.url).substr(0, request.url.find('?'));
    file_name_ = path.substr(path.rfind('/') + 1, 40);
  }

  /// libcurl's write callback. An exception must not pass through libcurl, so it is stored for `finish`.
  static size_t on_data(char* data, size_t /*one*/, size_t size, void* self) {
    auto& receiver = *static_cast<BodyReceiver*>(self);
    try {
      receiver.append(std::as_bytes(std::span(data, size)));
      return size;
    } catch (...) {
      receiver.error_ = std::current_exception();
      return 0;
    }
  }

  /// Call after the transfer. Erases the progress line, and rethrows any exception from `on_data`.
  void finish() {
    if (shown_percent_ >= 0) std::fputs("\r\033[K", stderr);
    if (error_) std::rethrow_exception(error_);
    // libcurl does not call `on_data` for an empty body.
    if (!has_begun_) begin();
  }

 private:
  /// Decides from the response's status what to do with its body.
  void begin() {
    has_begun_ = true;
    long status = 0;
    curl_off_t length = 0;
    curl_easy_getinfo(curl_, CURLINFO_RESPONSE_CODE, &status);
    curl_easy_getinfo(curl_, CURLINFO_CONTENT_LENGTH_DOWNLOAD_T, &length);
    keeps_body_ = status == 200 || status == 206;
    if (status == 200) body_.clear();
    expected_size_ = length > 0 ? body_.size() + length : 0;
  }

  void append(std::span<const std::byte> data) {
    if (!has_begun_) begin();
    if (!keeps_body_) return;
    body_.append(data);
    if (on_progress_) return on_progress_(body_.size(), expected_size_);
    show_progress();
  }

  void show_progress() {
    constexpr int64_t kSmallestShown = int64_t{4} << 20;
    if (!is_terminal_ || expected_size_ < kSmallestShown) return;
    const auto percent = static_cast<int>(100 * body_.size() / expected_size_);
    if (percent <= shown_percent_) return;
    shown_percent_ = percent;
    const std::string line = concat("\rdownloading ", file_name_, ": ", percent, "% of ", format_bytes(expected_size_));
    std::fputs(line.c_str(), stderr);
  }

  CURL* curl_;
  std::function<void(int64_t, int64_t)> on_progress_;
  BodySink& body_;
  std::string file_name_;
  bool has_begun_ = false;
  bool keeps_body_ = false;
  bool is_terminal_ = stderr_is_terminal();
  int64_t expected_size_ = 0;
  int shown_percent_ = -1;
  std::exception_ptr error_;
};

/// Copies the headers of the last response.
void read_headers(CURL* curl, HttpResponse& response) {
  curl_header* header = curl_easy_nextheader(curl, CURLH_HEADER, -1, nullptr);
  while (header != nullptr) {
    std::string name = header->name;
    for (char& letter : name) letter = static_cast<char>(std::tolower(static_cast<unsigned char>(letter)));
    response.headers[name] = header->value;
    header = curl_easy_nextheader(curl, CURLH_HEADER, -1, header);
  }
}

}  // namespace

HttpResponse send_request(const HttpRequest& request, BodySink& body) {
  std::this_thread::sleep_for(std::chrono::duration<double>(request.delay));
  const std::unique_ptr<CURL, decltype(&curl_easy_cleanup)> handle(curl_easy_init(), curl_easy_cleanup);
  const std::unique_ptr<curl_slist, decltype(&curl_slist_free_all)> headers(
      curl_slist_append(nullptr, "Accept-Encoding: identity"), curl_slist_free_all);
  if (!handle || !headers) throw std::bad_alloc();
  CURL* curl = handle.get();
  BodyReceiver receiver(curl, request, body);
  char message[CURL_ERROR_SIZE] = "";
  const auto timeout = static_cast<long>(request.timeout);
  const std::string certificates = certificate_bundle();

  curl_easy_setopt(curl, CURLOPT_URL, request.url.c_str());
  curl_easy_setopt(curl, CURLOPT_PROTOCOLS_STR, "http,https");
  curl_easy_setopt(curl, CURLOPT_NOBODY, long{request.is_head});
  curl_easy_setopt(curl, CURLOPT_FOLLOWLOCATION, long{request.follows_redirects});
  curl_easy_setopt(curl, CURLOPT_MAXREDIRS, 10L);
  curl_easy_setopt(curl, CURLOPT_USERAGENT, "everygrad");
  curl_easy_setopt(curl, CURLOPT_HTTPHEADER, headers.get());
  curl_easy_setopt(curl, CURLOPT_CONNECTTIMEOUT, std::min(timeout, 20L));
  curl_easy_setopt(curl, CURLOPT_LOW_SPEED_LIMIT, 1L);
  curl_easy_setopt(curl, CURLOPT_LOW_SPEED_TIME, timeout);
  curl_easy_setopt(curl, CURLOPT_NOSIGNAL, 1L);
  curl_easy_setopt(curl, CURLOPT_ERRORBUFFER, message);
  curl_easy_setopt(curl, CURLOPT_WRITEFUNCTION, BodyReceiver::on_data);
  curl_easy_setopt(curl, CURLOPT_WRITEDATA, &receiver);
  if (!certificates.empty()) curl_easy_setopt(curl, CURLOPT_CAINFO, certificates.c_str());
  if (request.offset > 0) curl_easy_setopt(curl, CURLOPT_RANGE, concat(request.offset, "-").c_str());
  if (!request.token.empty()) {
    curl_easy_setopt(curl, CURLOPT_HTTPAUTH, CURLAUTH_BEARER);
    curl_easy_setopt(curl, CURLOPT_XOAUTH2_BEARER, request.token.c_str());
  }
  const CURLcode result = curl_easy_perform(curl);
  receiver.finish();

  long status = 0;
  const char* location = nullptr;
  curl_easy_getinfo(curl, CURLINFO_RESPONSE_CODE, &status);
  curl_easy_getinfo(curl, CURLINFO_REDIRECT_URL, &location);
  HttpResponse response{.status = status};
  read_headers(curl, response);
  if (location != nullptr) response.location = location;
  if (result != CURLE_OK) response.failure = message[0] != '\0' ? message : curl_easy_strerror(result);
  return response;
}
#else
HttpResponse send_request(const HttpRequest& /*request*/, BodySink& /*body*/) {
  return {.failure = "this everygrad was built without libcurl and OpenSSL"};
}
#endif

Bytes download(const std::string& url) {
  if (!url.starts_with("https://") && !url.starts_with("http://")) {
    fail(ErrorKind::io, "cannot download ", url, ": it is no web address");
  }
  BodyInMemory body;
  const HttpResponse response = send_request({.url = url, .follows_redirects = true}, body);
  if (!response.failure.empty()) fail(ErrorKind::io, "cannot download ", url, ": ", response.failure);
  if (response.status != 200) fail(ErrorKind::io, "cannot download ", url, ": the status is ", response.status);
  return std::move(body.bytes);
}

}  // namespace everygrad::platform
