#include "platform/http.h"

#include "io/tensors/stored.h"

#ifdef EVERYGRAD_HAS_CURL
#include <curl/curl.h>
#include <openssl/evp.h>
#include <unistd.h>

#include <algorithm>
#include <cctype>
#include <chrono>
#include <cstdio>
#include <exception>
#include <memory>
#include <thread>

#include "platform/network.h"
#include "platform/environment.h"
#endif

namespace everygrad::io {

#ifdef EVERYGRAD_HAS_CURL
namespace {

/// The file of trusted certificates, or "" for libcurl's own.
std::string certificate_bundle() {
  const std::string chosen = environment("CURL_CA_BUNDLE", environment("SSL_CERT_FILE"));
  return chosen.empty() ? system_certificates() : chosen;
}

/// Receives the body of one response.
class Receiver {
 public:
  Receiver(CURL* curl, const std::string& url, Bytes& body) : curl_(curl), body_(body) {
    const std::string_view path = std::string_view(url).substr(0, url.find('?'));
    name_ = path.substr(path.rfind('/') + 1, 40);
  }

  static size_t on_data(char* data, size_t /*one*/, size_t size, void* self) {
    auto& receiver = *static_cast<Receiver*>(self);
    try {
      receiver.take({data, size});
      return size;
    } catch (...) {
      receiver.error_ = std::current_exception();
      return 0;
    }
  }

  /// Throws what could not be thrown through libcurl.
  void finish() {
    if (shown_percent_ >= 0) std::fputs("\r\033[K", stderr);
    if (error_) std::rethrow_exception(error_);
    if (!has_begun_) begin();
  }

 private:
  void begin() {
    has_begun_ = true;
    long status = 0;
    curl_off_t length = 0;
    curl_easy_getinfo(curl_, CURLINFO_RESPONSE_CODE, &status);
    curl_easy_getinfo(curl_, CURLINFO_CONTENT_LENGTH_DOWNLOAD_T, &length);
    is_wanted_ = status == 200 || status == 206;
    if (status == 200) body_.clear();
    total_ = body_.size() + std::max<curl_off_t>(length, 0);
  }

  void take(std::string_view data) {
    if (!has_begun_) begin();
    if (!is_wanted_) return;
    body_.reserve(std::min(total_, body_.max_size()));
    append(body_, bytes_of(data));
    constexpr size_t kLeastShown = size_t{4} << 20;
    const auto percent = total_ < kLeastShown ? -1 : static_cast<int>(100 * body_.size() / total_);
    if (percent <= shown_percent_ || !is_watched_) return;
    shown_percent_ = percent;
    std::fputs(concat("\rdownloading ", name_, ": ", percent, "% of ", format_bytes(total_)).c_str(), stderr);
  }

  CURL* curl_;
  Bytes& body_;
  std::string name_;
  bool has_begun_ = false;
  bool is_wanted_ = false;
  bool is_watched_ = isatty(STDERR_FILENO) == 1;
  size_t total_ = 0;
  int shown_percent_ = -1;
  std::exception_ptr error_;
};

Metadata headers_of(CURL* curl) {
  Metadata headers;
  for (curl_header* header = nullptr; (header = curl_easy_nextheader(curl, CURLH_HEADER, -1, header)) != nullptr;) {
    std::string name = header->name;
    for (char& letter : name) letter = static_cast<char>(std::tolower(static_cast<unsigned char>(letter)));
    headers[name] = header->value;
  }
  return headers;
}

}  // namespace

HttpResponse send_request(const HttpRequest& request, Bytes& body) {
  std::this_thread::sleep_for(std::chrono::duration<double>(request.delay));
  const std::unique_ptr<CURL, decltype(&curl_easy_cleanup)> handle(curl_easy_init(), curl_easy_cleanup);
  const std::unique_ptr<curl_slist, decltype(&curl_slist_free_all)> headers(
      curl_slist_append(nullptr, "Accept-Encoding: identity"), curl_slist_free_all);
  if (!handle || !headers) throw std::bad_alloc();
  CURL* curl = handle.get();
  Receiver receiver(curl, request.url, body);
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
  curl_easy_setopt(curl, CURLOPT_WRITEFUNCTION, Receiver::on_data);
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
  HttpResponse response{.status = status, .headers = headers_of(curl), .held_size = std::ssize(body)};
  if (location != nullptr) response.location = location;
  if (result != CURLE_OK) response.failure = message[0] != '\0' ? message : curl_easy_strerror(result);
  return response;
}

std::string hash_of(const std::string& algorithm, std::string_view prefix, std::span<const std::byte> bytes) {
  const std::unique_ptr<EVP_MD_CTX, decltype(&EVP_MD_CTX_free)> context(EVP_MD_CTX_new(), EVP_MD_CTX_free);
  unsigned char hash[EVP_MAX_MD_SIZE];
  unsigned size = 0;
  const bool succeeded =
      context && EVP_DigestInit_ex(context.get(), algorithm == "SHA-1" ? EVP_sha1() : EVP_sha256(), nullptr) == 1 &&
      EVP_DigestUpdate(context.get(), prefix.data(), prefix.size()) == 1 &&
      EVP_DigestUpdate(context.get(), bytes.data(), bytes.size()) == 1 &&
      EVP_DigestFinal_ex(context.get(), hash, &size) == 1;
  if (!succeeded) fail(ErrorKind::io, "OpenSSL cannot compute a ", algorithm);
  constexpr std::string_view kDigits = "0123456789abcdef";
  std::string digits;
  for (const unsigned char byte : std::span(hash, size)) digits += {kDigits[byte >> 4], kDigits[byte & 15]};
  return digits;
}
#else
HttpResponse send_request(const HttpRequest& /*request*/, Bytes& /*body*/) {
  return {.failure = "this everygrad was built without libcurl and OpenSSL"};
}

std::string hash_of(const std::string& /*algorithm*/, std::string_view /*prefix*/,
                    std::span<const std::byte> /*bytes*/) {
  return "";
}
#endif

Bytes download(const std::string& url) {
  if (!url.starts_with("https://") && !url.starts_with("http://")) {
    fail(ErrorKind::io, "cannot download ", url, ": it is no web address");
  }
  Bytes body;
  const HttpResponse response = send_request({.url = url, .follows_redirects = true}, body);
  if (!response.failure.empty()) fail(ErrorKind::io, "cannot download ", url, ": ", response.failure);
  if (response.status != 200) fail(ErrorKind::io, "cannot download ", url, ": the status is ", response.status);
  return body;
}

}  // namespace everygrad::io
