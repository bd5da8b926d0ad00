// The client of the Hugging Face hub. The protocol and the layout of the cache are here, once. A host (libcurl, Node or
// a browser) supplies the network, the hashes and the storage, and holds the file, so that its bytes never enter wasm.
#pragma once

#include <cstdint>

#include "everygrad/io/files.h"

namespace everygrad::io {

struct HttpResponse {
  /// 0 if no answer came.
  int64_t status = 0;
  /// Under names in lower case.
  Metadata headers = {};
  /// The whole URL that a redirect points to.
  std::string location = {};
  /// Whether the host followed redirects to another origin. A browser must, and cannot see their headers.
  bool left_origin = false;
  /// The body, unless it was a download.
  std::string text = {};
  /// After a download, the size of the held file.
  int64_t held_size = 0;
  /// Why no answer came, or why the body was cut short.
  std::string failure = {};
};

/// What a host says of the file that it holds.
struct HeldFile {
  /// None if it holds none.
  std::optional<int64_t> size = {};
  /// In hexadecimal, if it was asked for and the host can compute it.
  std::string hash = {};
};

/// What a host does for one read. It holds at most one file. Paths have "/" between their parts. No function fails: a
/// cache that does not work only costs another download.
struct HubHost {
  /// Takes a method, a URL, a bearer token or "", an offset, a delay and a timeout. It sends the request after the
  /// delay, follows no redirect if it can help it, and gives up after that many seconds of silence. With an offset the
  /// request is a download from there: a body of status 200 replaces the held file, and one of 206 is appended to it.
  std::function<Future<HttpResponse>(const std::string&, const std::string&, const std::string&, std::optional<int64_t>,
                                     double, double)>
      send;
  /// Takes "SHA-1" or "SHA-256", and a prefix. It hashes the prefix followed by the held file. With no
  /// algorithm it gives only the size.
  std::function<Future<HeldFile>(const std::string&, const std::string&)> hash;
  /// Holds the file of the cache that is at a path.
  std::function<Future<HeldFile>(const std::string&)> hold;
  /// Saves the held file at a path, atomically. The answer has no size if that failed.
  std::function<Future<HeldFile>(const std::string&)> keep;
  /// Makes the first path a link to the second, which is relative to the first's folder.
  std::function<Future<HeldFile>(const std::string&, const std::string&)> link;
  /// The content of a small file, or none.
  std::function<Future<std::optional<Bytes>>(const std::string&)> read_small;
  /// Replaces a small file atomically.
  std::function<Future<>(const std::string&, const Bytes&)> write_small;
};

/// Where a model's files are.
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
  /// The place's `commit` for all later reads.
  std::string commit = {};
};

/// Completes the options from the variables of the `environment`, as Hugging Face's own client does. Throws unless the
/// name and the revision are safe as parts of a URL and of a path.
Future<HubPlace> hub_place(const std::string& name, const Metadata& environment, const HubHost& host,
                           const HubOptions& options = {});

/// Has the host hold a file of a model, from the cache or from the hub. While the place has no commit, one fetch must
/// end before the next begins.
Future<HubFile> hub_fetch(const HubPlace& place, const std::string& file, const HubHost& host);

/// Internal: the variables that `hub_place` reads.
inline constexpr const char* kHubVariables[] = {"HF_ENDPOINT",           "HF_HOME",
                                                "HF_HUB_CACHE",          "HF_HUB_DISABLE_IMPLICIT_TOKEN",
                                                "HF_HUB_OFFLINE",        "HF_TOKEN",
                                                "HF_TOKEN_PATH",         "HOME",
                                                "HUGGINGFACE_HUB_CACHE", "HUGGING_FACE_HUB_TOKEN",
                                                "TRANSFORMERS_OFFLINE",  "XDG_CACHE_HOME"};

/// Internal: `text` for a URL. Letters, digits, "-_." and those of `kept` stay as they are.
std::string percent_encoded(std::string_view text, std::string_view kept = {});
/// Internal: whether it is made of letters, digits and "-_.", and begins as a name does.
bool is_plain_word(std::string_view word);
/// Internal: whether it names a file below a folder, on every system.
bool is_relative_path(std::string_view path);

}  // namespace everygrad::io
