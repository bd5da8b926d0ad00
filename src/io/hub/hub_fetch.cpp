// The hub's protocol. A HEAD request tells a file's commit, size and hash. The file is then downloaded at that commit,
// checked, and only then put in the cache.
#include <algorithm>
#include <charconv>

#include "io/hub/hub.h"
#include "io/hub/hub_cache.h"
#include "io/json_fields.h"
#include "io/text/text_codecs.h"

namespace everygrad::io {
namespace {

constexpr int kMostRedirects = 10;
/// The number of consecutive failures after which a request is abandoned. A download that makes progress resets the
/// count.
constexpr int kMostFailures = 6;
/// In seconds. The first request uses the short timeout, because the cache may be able to answer instead.
constexpr double kShortTimeout = 10, kLongTimeout = 300;

std::string header(const HttpResponse& response, const char* name) {
  const auto found = response.headers.find(name);
  return found != response.headers.end() ? found->second : "";
}

/// Percent-encodes each segment of a path, and keeps the slashes between them.
std::string encode_path(std::string_view path) {
  std::string encoded;
  for (size_t slash = path.find('/'); slash != path.npos; slash = path.find('/')) {
    encoded += percent_encode(path.substr(0, slash));
    encoded += '/';
    path.remove_prefix(slash + 1);
  }
  return encoded + percent_encode(path);
}

std::optional<int64_t> whole_number(std::string_view text) {
  int64_t number = -1;
  const char* end = std::from_chars(text.data(), text.data() + text.size(), number).ptr;
  return number >= 0 && end == text.data() + text.size() ? std::optional(number) : std::nullopt;
}

/// Returns the hash in an ETag: git's SHA-1 for a small file, or SHA-256 for a large one. Returns "" for any other
/// ETag.
std::string hash_in(std::string etag) {
  if (etag.starts_with("W/")) etag.erase(0, 2);
  std::erase(etag, '"');
  const bool is_hexadecimal = etag.find_first_not_of("0123456789abcdef") == std::string::npos;
  return is_hexadecimal && (etag.size() == 40 || etag.size() == 64) ? etag : "";
}

/// Returns the headers that change when a plain web server's file changes, or "" if the server sends none.
std::string version_of(const HttpResponse& response) {
  return header(response, "etag") + header(response, "last-modified");
}

/// Detects a captive portal, which answers every request with its login page.
bool is_web_page(const HttpResponse& response) { return header(response, "content-type").starts_with("text/html"); }

/// True if the same request may succeed later.
bool is_transient(const HttpResponse& response) {
  return !response.failure.empty() || response.status == 408 || response.status == 429 || response.status >= 500;
}

/// Returns the seconds to wait after this many consecutive failures.
double delay_after(int failures, const HttpResponse& response) {
  constexpr int64_t kLongestDelay = 60;
  const int64_t asked = std::min(whole_number(header(response, "retry-after")).value_or(0), kLongestDelay);
  return std::max(static_cast<double>(asked), 0.125 * (1 << failures));
}

/// The server's metadata for a file.
struct FileMetadata {
  bool exists = true;
  /// Empty for a plain web server, which provides `version` instead.
  std::string commit = {};
  std::string version = {};
  std::string hash = {};
  std::optional<int64_t> size = {};
};

struct Request {
  std::string method;
  std::string url;
  std::optional<int64_t> offset = {};
  double delay = 0;
  double timeout = kLongTimeout;
};

/// Fetches one file. The object must outlive the future that `run` returns.
class Fetch {
 public:
  Fetch(HubPlace place, std::string file, HubHost host)
      : place_(std::move(place)), file_(std::move(file)), host_(std::move(host)) {}

  Future<HubFile> run() {
    if (!place_.commit.empty()) {
      const std::optional<bool> exists = co_await cache_.find(place_.commit);
      if (exists) co_return HubFile{*exists, place_.commit};
    }
    const Request head{.method = "HEAD", .url = url(), .timeout = kShortTimeout};
    HttpResponse response;
    if (!place_.is_offline) response = co_await send(head);
    if (header(response, "x-error-code") == "RevisionNotFound") give_up(response);
    if (!describes_file(response)) {
      const std::optional<HubFile> cached = co_await cache_.find_offline();
      if (cached) co_return *cached;
      if (place_.is_offline) give_up("it is not in the cache, and HF_HUB_OFFLINE is set");
      response = co_await retry(head, response);
      if (!describes_file(response)) give_up(response);
    }
    const FileMetadata description = co_await describe(response);
    const bool resolves_revision = place_.commit.empty() && !description.commit.empty();
    if (resolves_revision) place_.commit = description.commit;
    co_await obtain(description);
    if (resolves_revision) co_await cache_.record_commit(description.commit);
    co_return HubFile{description.exists, place_.commit};
  }

 private:
  std::string revision() const { return percent_encode(place_.commit.empty() ? place_.revision : place_.commit); }

  std::string url() const {
    return concat(place_.endpoint, place_.name, "/resolve/", revision(), "/", encode_path(file_));
  }

  [[noreturn]] void give_up(const std::string& cause) const {
    fail(ErrorKind::io, "cannot download ", url(), ": ", cause);
  }

  [[noreturn]] void give_up(const HttpResponse& response) const {
    const std::string code = header(response, "x-error-code"), status = concat(" (status ", response.status, ")");
    const char* remedy = place_.token.empty() ? "; outside a browser, set HF_TOKEN to a token that may read it"
                                              : ", and the token in HF_TOKEN or $HF_HOME/token may not read it";
    if (!response.failure.empty()) give_up(response.failure);
    if (code == "RevisionNotFound") give_up(concat("the model has no such revision", status));
    if (code == "GatedRepo") give_up(concat("the model is open only to those who accept its terms", status, remedy));
    if (code == "RepoNotFound" || response.status == 401 || response.status == 403) {
      give_up(concat("there is no such model, or it is not public", status, remedy));
    }
    const bool is_success = response.status == 200 || response.status == 206;
    give_up(is_success && is_web_page(response) ? "the answer is a web page"
                                                : concat("the status is ", response.status));
  }

  static bool describes_file(const HttpResponse& response) {
    const std::string code = header(response, "x-error-code");
    if (!response.failure.empty()) return false;
    if (response.status == 404) return code.empty() || code == "EntryNotFound";
    if (!response.location.empty()) return true;
    return response.status == 200 && (!is_web_page(response) || !header(response, "x-repo-commit").empty());
  }

  /// Sends a request, and follows its redirects. Only the hub's own origin gets the token.
  Future<HttpResponse> send(Request request) const {
    const size_t origin_end = place_.endpoint.find('/', place_.endpoint.find("//") + 2);
    const std::string origin = place_.endpoint.substr(0, origin_end + 1);
    std::string commit;
    for (int redirects = 0; redirects <= kMostRedirects; ++redirects) {
      const std::string token = request.url.starts_with(origin) ? place_.token : "";
      HttpResponse response =
          co_await host_.send(request.method, request.url, token, request.offset, request.delay, request.timeout);
      // The ETag of a storage server may look like a hash, and is not the file's.
      if (response.left_origin && header(response, "x-linked-etag").empty()) response.headers.erase("x-repo-commit");
      if (!commit.empty() && header(response, "x-repo-commit").empty()) {
        response.headers["x-repo-commit"] = commit;
        response.headers.erase("etag");
      }
      // The hub describes a large file in its redirect to the storage server.
      const bool is_described = request.method == "HEAD" && !header(response, "x-linked-etag").empty();
      if (response.location.empty() || is_described) co_return response;
      commit = header(response, "x-repo-commit");
      request.url = response.location;
      request.delay = 0;
      if (!request.url.starts_with("https://") && !request.url.starts_with("http://")) {
        give_up("it is redirected to what is no web address");
      }
    }
    give_up("it is redirected again and again");
  }

  /// Repeats a request while its response is a transient failure.
  Future<HttpResponse> retry(Request request, HttpResponse response) const {
    request.timeout = kLongTimeout;
    for (int failures = 1; failures < kMostFailures && is_transient(response); ++failures) {
      request.delay = delay_after(failures, response);
      response = co_await send(request);
    }
    co_return response;
  }

  Future<FileMetadata> describe(HttpResponse response) const {
    FileMetadata description{.exists = response.status != 404, .commit = header(response, "x-repo-commit")};
    if (header(response, "x-error-code") == "EntryNotFound" && description.commit.empty()) {
      description.commit = place_.commit;
    }
    description.size = whole_number(header(response, "x-linked-size"));
    if (!description.size && response.location.empty() && header(response, "content-encoding").empty()) {
      description.size = whole_number(header(response, "content-length"));
    }
    const std::string linked = header(response, "x-linked-etag");
    if (!description.commit.empty()) {
      description.hash = hash_in(linked.empty() ? header(response, "etag") : linked);
    } else {
      description.version = version_of(response);
      if (response.left_origin && description.exists) description = co_await describe_by_listing(description);
    }
    if (!description.commit.empty() && !is_plain_word(description.commit)) give_up("its commit has no valid name");
    if (!description.commit.empty() && !place_.commit.empty() && description.commit != place_.commit) {
      give_up(concat("the hub answers with the commit ", description.commit));
    }
    co_return description;
  }

  /// A browser cannot see the headers of a redirect, so this reads the same metadata from the hub's list of the model's
  /// files. A plain web server has no such list, and then `description` is returned unchanged.
  Future<FileMetadata> describe_by_listing(FileMetadata description) const {
    const Request request{"GET",
                          concat(place_.endpoint, "api/models/", place_.name, "/revision/", revision(), "?blobs=true")};
    HttpResponse response = co_await send(request);
    // A plain web server may reject this request in a way that looks like a network failure.
    if (response.status == 0 && place_.commit.empty()) co_return description;
    response = co_await retry(request, response);
    if (is_transient(response)) give_up(response);
    if (response.status != 200 || is_web_page(response)) co_return description;
    co_return read_json(request.url, response.text, [&](const Json& model) {
      FileMetadata listed{.commit = model.at("sha").get<std::string>()};
      for (const Json& entry : model.at("siblings")) {
        if (entry.at("rfilename") != file_) continue;
        const Json& large = field_of(entry, "lfs");
        listed.hash = hash_in(value_or(large, "sha256", value_or<std::string>(entry, "blobId", "")));
        if (!field_of(entry, "size").is_null()) listed.size = entry.at("size").get<int64_t>();
      }
      return listed;
    });
  }

  /// Loads the file into the host, from the cache or by download, and updates the cache.
  Future<> obtain(FileMetadata description) const {
    if (!description.exists) {
      co_await cache_.record_absence(description.commit);
    } else if (description.commit.empty()) {
      const bool is_cached = co_await cache_.find_unversioned(description.version);
      if (is_cached) co_return;
      co_await download_checked(description);
      co_await cache_.keep_unversioned(description.version);
    } else {
      const std::optional<bool> is_cached = co_await cache_.find(description.commit);
      if (is_cached.value_or(false)) co_return;
      const bool is_unchanged = co_await hold_from_other_commit(description);
      if (is_unchanged) {
        co_await cache_.link(description.commit, description.hash);
      } else {
        co_await download_checked(description);
        co_await cache_.keep(description.commit, description.hash);
      }
    }
  }

  Future<bool> hold_from_other_commit(FileMetadata description) const {
    if (description.hash.empty()) co_return false;
    const bool is_held = co_await cache_.find_blob(description.hash);
    if (!is_held) co_return false;
    const std::string fault = co_await verify_held(description);
    const bool is_intact = fault.empty();
    co_return is_intact;
  }

  /// Checks the held file's size and hash. Returns a description of the mismatch, or "".
  Future<std::string> verify_held(FileMetadata description) const {
    const std::string none;
    const int64_t size = (co_await host_.hash(none, none)).size.value_or(0);
    if (description.size && size != *description.size) {
      co_return concat("it has ", size, " bytes, where the server states ", *description.size);
    }
    if (description.hash.empty()) co_return "";
    const bool is_git_hash = description.hash.size() == 40;
    const std::string algorithm = is_git_hash ? "SHA-1" : "SHA-256";
    const std::string prefix = is_git_hash ? concat("blob ", size) + '\0' : "";
    const HeldFile held = co_await host_.hash(algorithm, prefix);
    if (held.hash.empty() || held.hash == description.hash) co_return "";
    co_return concat("its hash is ", held.hash, ", where the hub states ", description.hash);
  }

  /// Downloads and verifies the file. A corrupt download is retried once, from the start.
  Future<> download_checked(FileMetadata description) const {
    std::string fault;
    for (int attempt = 0; attempt < 2; ++attempt) {
      co_await download(description);
      fault = co_await verify_held(description);
      if (fault.empty()) co_return;
    }
    give_up(concat("the file came damaged, and is not kept: ", fault));
  }

  /// Downloads the file. After a transient failure, it resumes from the bytes that it has.
  Future<> download(FileMetadata description) const {
    Request request{.method = "GET", .url = url(), .offset = 0};
    int64_t furthest = 0;
    for (int failures = 1;; ++failures) {
      const HttpResponse response = co_await send(request);
      const bool has_body = response.status == 200 || response.status == 206;
      if (has_body && description.hash.empty() && is_web_page(response)) give_up(response);
      // A plain web server's file may have changed since its first bytes came.
      const bool has_changed = description.commit.empty() && version_of(response) != description.version;
      const bool must_restart = response.status == 416 || (response.status == 206 && has_changed);
      // If the body's end is marked only by the connection closing, only the size reveals an interruption.
      const bool has_grown = has_body && response.held_size > furthest;
      const bool is_truncated = has_grown && response.held_size < description.size.value_or(0);
      if (has_body && !must_restart && !is_truncated && response.failure.empty()) co_return;
      if (!has_body && !must_restart && !is_transient(response)) give_up(response);

      if (has_grown) {
        furthest = response.held_size;
        failures = 1;
      }
      if (failures == kMostFailures) give_up(response);
      if (has_body || must_restart) request.offset = must_restart ? 0 : response.held_size;
      request.delay = delay_after(failures, response);
    }
  }

  HubPlace place_;
  std::string file_;
  HubHost host_;
  HubCache cache_{place_, file_, host_};
};

}  // namespace

Future<HubFile> hub_fetch(const HubPlace& place, const std::string& file, const HubHost& host) {
  check(is_relative_path(file), "\"", file, "\" is not a file of a model");
  Fetch fetch(place, file, host);
  co_return co_await fetch.run();
}

}  // namespace everygrad::io
