// The client of the Hugging Face hub. The protocol and the cache layout are written once, here. A host (libcurl, Node
// or a browser) provides the network, hashing and storage. The host also buffers the file being fetched, which is
// called the held file, so that its bytes never enter wasm memory.
#pragma once

#include <cstdint>

#include "everygrad/io/files.h"

namespace everygrad::io {

struct HttpResponse {
  /// 0 if no answer came.
  int64_t status = 0;
  /// The names are in lower case.
  Metadata headers = {};
  /// The absolute URL that a redirect points to.
  std::string location = {};
  /// True if the host followed redirects to another origin. A browser always follows them, and cannot see their
  /// headers.
  bool left_origin = false;
  /// The body, unless it was a download.
  std::string text = {};
  /// After a download, the size of the held file.
  int64_t held_size = 0;
  /// Why no answer came, or why the body was cut short.
  std::string failure = {};
};

/// The host's description of the held file.
struct HeldFile {
  /// Empty if the host holds no file.
  std::optional<int64_t> size = {};
  /// In hexadecimal, if it was asked for and the host can compute it.
  std::string hash = {};
};

/// The operations that a host provides for one read. It holds at most one file. Paths use "/" as their separator. No
/// function throws: a broken cache only causes another download.
struct HubHost {
  /// Sends a request. The arguments are the method, the URL, a bearer token or "", an offset, a delay and a timeout,
  /// both in seconds. The host waits for the delay, does not follow redirects if it can avoid that, and fails if the
  /// server is silent for the timeout. With an offset, the request downloads from that byte: a body with status 200
  /// replaces the held file, and one with status 206 is appended to it.
  std::function<Future<HttpResponse>(const std::string&, const std::string&, const std::string&, std::optional<int64_t>,
                                     double, double)>
      send;
  /// Hashes a prefix followed by the held file. The arguments are the algorithm, "SHA-1" or "SHA-256", and the prefix.
  /// With an empty algorithm, it returns only the size.
  std::function<Future<HeldFile>(const std::string&, const std::string&)> hash;
  /// Loads the cached file at a path as the held file.
  std::function<Future<HeldFile>(const std::string&)> hold;
  /// Saves the held file at a path, atomically. The result has no size if that failed.
  std::function<Future<HeldFile>(const std::string&)> keep;
  /// Makes the first path a link to the second, which is relative to the first's folder.
  std::function<Future<HeldFile>(const std::string&, const std::string&)> link;
  /// Returns the content of a small file, or nothing if it cannot be read.
  std::function<Future<std::optional<Bytes>>(const std::string&)> read_small;
  /// Replaces a small file atomically.
  std::function<Future<>(const std::string&, const Bytes&)> write_small;
};

/// The location of a model's files, on the hub and in the cache.
struct HubPlace {
  /// Such as "distilbert/distilgpt2".
  std::string name;
  /// It ends with a slash.
  std::string endpoint;
  std::string revision;
  /// The commit that every file comes from, once that is known.
  std::string commit = {};
  /// The model's folder in the cache, if there is a cache.
  std::string folder = {};
  std::string token = {};
  bool is_offline = false;
};

struct HubFile {
  /// Whether the model has the file. If so, the host holds it.
  bool exists = false;
  /// The value to store in the place's `commit` for all later reads.
  std::string commit = {};
};

/// Completes the options from the variables of the `environment`, as Hugging Face's own client does. Throws unless the
/// name and the revision are safe as parts of a URL and of a path.
Future<HubPlace> hub_place(const std::string& name, const Metadata& environment, const HubHost& host,
                           const HubOptions& options = {});

/// Loads one file of a model into the host, from the cache or from the hub. Until the place has a commit, each fetch
/// must finish before the next one starts.
Future<HubFile> hub_fetch(const HubPlace& place, const std::string& file, const HubHost& host);

/// Internal: the variables that `hub_place` reads.
inline constexpr const char* kHubVariables[] = {"HF_ENDPOINT",           "HF_HOME",
                                                "HF_HUB_CACHE",          "HF_HUB_DISABLE_IMPLICIT_TOKEN",
                                                "HF_HUB_OFFLINE",        "HF_TOKEN",
                                                "HF_TOKEN_PATH",         "HOME",
                                                "HUGGINGFACE_HUB_CACHE", "HUGGING_FACE_HUB_TOKEN",
                                                "TRANSFORMERS_OFFLINE",  "XDG_CACHE_HOME"};

/// Internal: true if `word` has only letters, digits and "-_.", and does not begin with "." or "-".
bool is_plain_word(std::string_view word);
/// Internal: true if `path` stays inside the folder that it is relative to, on every system.
bool is_relative_path(std::string_view path);

}  // namespace everygrad::io
