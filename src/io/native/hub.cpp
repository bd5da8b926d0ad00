// Downloads from the hub. A file enters the cache only once it is whole.
#include "io/hub.h"

#include <unistd.h>

#include <filesystem>

#include "base/draft.h"
#include "base/process.h"
#include "base/text.h"
#include "base/user_cache.h"
#include "io/stored.h"

namespace everygrad::io {
namespace {

namespace fs = std::filesystem;

/// The last answer among those in curl's record of headers, from its status on; or nothing.
std::string last_answer(const std::string& path) {
  if (!fs::exists(path)) return "";
  const std::string headers = concat("\n", as_text(read_file(path)));
  const size_t line = headers.rfind("\nHTTP/");
  return line == std::string::npos ? "" : headers.substr(headers.find(' ', line) + 1);
}

Future<std::optional<Bytes>> fetch(std::string url, fs::path cached) {
  std::error_code error;
  if (is_regular_file(cached, error)) co_return read_file(cached.string());
  const fs::path folder = cached.parent_path();
  const bool is_kept = !folder.empty() && (create_directories(folder, error), access(folder.c_str(), W_OK) == 0);
  const Draft draft(is_kept ? folder : fs::path(environment("TMPDIR", "/tmp")));
  const char* progress = isatty(STDERR_FILENO) == 1 ? "--progress-bar" : "--silent";
  const bool succeeded =
      run_program({"curl", "--location", "--show-error", progress, "--retry", "3", "--connect-timeout", "20",
                   "--speed-time", "300", "--dump-header", "headers", "--output", "file", "--url", url},
                  draft.path);
  const std::string answer = last_answer(draft.path / "headers"), status = answer.substr(0, 3),
                    file = draft.path / "file";
  if (status == "404" && !mentions(answer, "\nx-error-code: RevisionNotFound")) co_return std::nullopt;
  if (status == "401" || status == "403") {
    fail(ErrorKind::io, "cannot download ", url, ": there is no such model, or it is not public (status ", status, ")");
  }
  if (!succeeded || status != "200") {
    fail(ErrorKind::io, "cannot download ", url, ": ",
         succeeded ? "the status is " + status : "curl failed, or is not installed");
  }
  // A network that wants a login answers with its own page.
  check_format(!mentions(answer, "\ncontent-type: text/html"), "cannot download ", url, ": the answer is a web page");
  Bytes bytes = read_file(file);
  if (is_kept) fs::rename(file, cached, error);
  co_return bytes;
}

}  // namespace

Folder open_hub(const std::string& path, const HubOptions& options) {
  const HubPlace place =
      hub_place(path, options.revision, options.endpoint.empty() ? environment("HF_ENDPOINT") : options.endpoint);
  const std::string cache = !options.cache.empty() || user_cache().empty() ? options.cache : user_cache() + "/hub";
  return {path, {}, [place, cache](const std::string& file) {
            check(file.find("..") == std::string::npos && !file.starts_with('/'), "not a file of a model: ", file);
            return fetch(place.url + percent_encoded(file, "/"),
                         cache.empty() ? fs::path() : fs::path(cache) / place.folder / file);
          }};
}

}  // namespace everygrad::io
