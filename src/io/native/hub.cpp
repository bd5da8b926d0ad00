// Downloads from the hub. A file enters the cache only once it is whole.
#include "io/hub.h"

#include <unistd.h>

#include <filesystem>

#include "base/process.h"
#include "base/user_cache.h"
#include "io/stored.h"

namespace everygrad::io {
namespace {

namespace fs = std::filesystem;

/// A folder to download into: below `parent` if that can be written, and otherwise a temporary one.
struct Draft {
  explicit Draft(const fs::path& parent) {
    std::error_code error;
    is_kept = !parent.empty() && (create_directories(parent, error), access(parent.c_str(), W_OK) == 0);
    path = (absolute(is_kept ? parent : fs::path(environment("TMPDIR", "/tmp"))) / ".partial-XXXXXX").string();
    if (mkdtemp(path.data()) == nullptr) fail(ErrorKind::io, "there is no folder to download into");
  }
  Draft(const Draft&) = delete;
  Draft& operator=(const Draft&) = delete;
  ~Draft() {
    std::error_code error;
    fs::remove_all(path, error);
  }

  std::string path;
  bool is_kept;
};

/// The status of the last answer among those in curl's record of headers, or nothing.
std::string last_status(const std::string& path) {
  if (!fs::exists(path)) return "";
  const std::string headers = concat("\n", as_text(read_file(path)));
  const size_t line = headers.rfind("\nHTTP/");
  return line == std::string::npos ? "" : headers.substr(headers.find(' ', line) + 1, 3);
}

Future<std::optional<Bytes>> fetch(std::string url, fs::path cached) {
  std::error_code error;
  if (is_regular_file(cached, error)) co_return read_file(cached.string());
  const Draft draft(cached.parent_path());
  const char* progress = isatty(STDERR_FILENO) == 1 ? "--progress-bar" : "--silent";
  const bool succeeded =
      run_program({"curl", "--location", "--show-error", progress, "--retry", "3", "--connect-timeout", "20",
                   "--speed-time", "300", "--dump-header", "headers", "--output", "file", "--url", url},
                  draft.path);
  const std::string status = last_status(draft.path + "/headers"), file = draft.path + "/file";
  if (status == "404") co_return std::nullopt;
  if (status == "401" || status == "403") {
    fail(ErrorKind::io, "cannot download ", url, ": there is no such model, or it is not public (status ", status, ")");
  }
  if (!succeeded || status != "200") {
    fail(ErrorKind::io, "cannot download ", url, ": ",
         succeeded ? "the status is " + status : "curl failed, or is not installed");
  }
  Bytes bytes = read_file(file);
  // A network that wants a login answers with its own page.
  check_format(!as_text(bytes).starts_with('<'), "cannot download ", url, ": the answer is a web page");
  if (draft.is_kept) fs::rename(file, cached, error);
  co_return bytes;
}

}  // namespace

Folder open_hub(const std::string& path, const HubOptions& options) {
  const HubPlace place =
      hub_place(path, options.revision, options.endpoint.empty() ? environment("HF_ENDPOINT") : options.endpoint);
  const std::string cache = !options.cache.empty() || user_cache().empty() ? options.cache : user_cache() + "/hub";
  return {path, {}, [place, cache](const std::string& file) {
            check(file.find("..") == std::string::npos && !file.starts_with('/'), "not a file of a model: ", file);
            return fetch(place.url + file, cache.empty() ? fs::path() : fs::path(cache) / place.folder / file);
          }};
}

}  // namespace everygrad::io
