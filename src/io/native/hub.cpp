// The native host of the hub's client: libcurl, and a cache of files.
#include "io/hub/hub.h"

#include <filesystem>
#include <memory>

#include "everygrad/error.h"
#include "io/native/file_reader.h"
#include "io/native/hash.h"
#include "io/tensors/stored.h"
#include "platform/environment.h"
#include "platform/files.h"
#include "platform/http.h"

namespace everygrad::io {
namespace {

namespace fs = std::filesystem;

template <class T>
Future<T> ready(T value) {
  co_return value;
}

/// Returns false if `work` fails to read or write a file. A broken cache only causes another download.
template <class Work>
bool succeeds(const Work& work) {
  try {
    work();
    return true;
  } catch (const Error& failure) {
    if (failure.kind() != ErrorKind::io) throw;
    return false;
  }
}

void create_parent(const std::string& path) {
  std::error_code error;
  create_directories(fs::path(path).parent_path(), error);
}

std::optional<FileReader> open_if_possible(const std::string& path) {
  std::optional<FileReader> file;
  std::error_code error;
  if (fs::is_regular_file(path, error)) succeeds([&] { file = open_file(path); });
  return file;
}

Future<std::optional<Bytes>> read_whole(std::optional<FileReader> file) {
  if (!file) co_return std::nullopt;
  co_return co_await file->read_at(0, file->size);
}

Future<> write_small(const std::string& path, const Bytes& bytes) {
  create_parent(path);
  succeeds([&] { write_file(path, bytes); });
  co_return;
}

/// The file that the host holds: one of the cache, or a download in a temporary file.
class HeldOnDisk final : public platform::BodySink {
 public:
  /// Downloads go to the model's `folder` in the cache, or to the system's temporary folder if that cannot be written.
  explicit HeldOnDisk(std::string folder) : folder_(std::move(folder)) {}

  int64_t size() const override { return download_ ? downloaded_ : cached_ ? cached_->size : 0; }

  void clear() override {
    cached_.reset();
    download_.reset();
    downloaded_ = 0;
    const std::string in_cache = folder_ + "/download";
    if (!folder_.empty()) create_parent(in_cache);
    if (!folder_.empty() && succeeds([&] { download_.emplace(in_cache); })) return;
    download_.emplace((fs::temp_directory_path() / "everygrad-download").string());
  }

  void append(std::span<const std::byte> bytes) override {
    if (!download_) clear();
    download_->append(bytes);  // NOLINT(bugprone-unchecked-optional-access): `clear` has made it.
    downloaded_ += std::ssize(bytes);
  }

  FileReader reader() const { return download_ ? open_file(download_->temporary_path()) : cached_.value(); }

  HeldFile hold(const std::string& path) {
    std::optional<FileReader> file = open_if_possible(path);
    if (!file) return {};
    download_.reset();
    cached_ = std::move(file);
    return {size()};
  }

  HeldFile keep(const std::string& path) {
    create_parent(path);
    return succeeds([&] { download_ ? download_->commit(path) : copy_to(path); }) ? hold(path) : HeldFile{};
  }

  HeldFile link(const std::string& path, const std::string& target) {
    std::error_code error;
    create_parent(path);
    if (!fs::exists(path, error)) fs::remove(path, error);
    fs::create_symlink(target, path, error);
    // Some file systems have no links.
    return error && error != std::errc::file_exists ? keep(path) : HeldFile{size()};
  }

 private:
  void copy_to(const std::string& path) const {
    constexpr int64_t kPieceBytes = int64_t{1} << 22;
    const FileReader source = reader();
    const platform::PendingFile copy(path);
    for (int64_t offset = 0; offset < source.size; offset += kPieceBytes) {
      copy.append(source.read_at(offset, std::min(kPieceBytes, source.size - offset)).get());
    }
    copy.commit(path);
  }

  std::string folder_;
  std::optional<FileReader> cached_;
  std::optional<platform::PendingFile> download_;
  int64_t downloaded_ = 0;
};

/// Returns a host whose functions block, so that every future that they return is ready.
HubHost native_host(HeldOnDisk& held, const std::function<void(int64_t, int64_t)>& on_progress) {
  HubHost host;
  host.send = [&held, on_progress](const std::string& method, const std::string& url, const std::string& token,
                                   std::optional<int64_t> offset, double delay, double timeout) {
    platform::BodyInMemory text;
    if (offset == 0) held.clear();
    platform::BodySink& body = offset ? static_cast<platform::BodySink&>(held) : text;
    const platform::HttpResponse response = platform::send_request(
        {url, method == "HEAD", token, offset.value_or(0), delay, timeout, false, offset ? on_progress : nullptr},
        body);
    return ready(HttpResponse{.status = response.status,
                              .headers = response.headers,
                              .location = response.location,
                              .text = std::string(as_text(text.bytes)),
                              .held_size = body.size(),
                              .failure = response.failure});
  };
  host.hash = [&held](const std::string& algorithm, const std::string& prefix) {
    return ready(HeldFile{held.size(), algorithm.empty() ? "" : hash_of(algorithm, prefix, held.reader())});
  };
  host.hold = [&held](const std::string& path) { return ready(held.hold(path)); };
  host.keep = [&held](const std::string& path) { return ready(held.keep(path)); };
  host.link = [&held](const std::string& path, const std::string& target) { return ready(held.link(path, target)); };
  host.read_small = [](const std::string& path) { return read_whole(open_if_possible(path)); };
  host.write_small = write_small;
  return host;
}

Future<std::optional<FileReader>> open_from_hub(HubPlace& place, const std::string& file, const HubOptions& options) {
  std::function<void(int64_t, int64_t)> on_progress;
  if (options.on_progress) {
    on_progress = [&](int64_t received, int64_t size) {
      if (!options.on_progress(file, received, size)) fail(ErrorKind::io, "the download of ", file, " was cancelled");
    };
  }
  HeldOnDisk held(place.folder);
  const HubFile fetched = hub_fetch(place, file, native_host(held, on_progress)).get();
  place.commit = fetched.commit;
  if (!fetched.exists) co_return std::nullopt;
  co_return held.reader();
}

Future<std::optional<Bytes>> read_from_hub(HubPlace& place, const std::string& file, const HubOptions& options) {
  co_return read_whole(open_from_hub(place, file, options).get()).get();
}

}  // namespace

Folder open_hub(const std::string& path, const HubOptions& options) {
  Metadata variables;
  for (const char* name : kHubVariables) variables[name] = platform::environment(name);
  variables["HOME"] = platform::home_folder();
  HeldOnDisk unused("");
  const auto place =
      std::make_shared<HubPlace>(hub_place(path, variables, native_host(unused, nullptr), options).get());
  return {path,
          {},
          [place, options](const std::string& file) { return read_from_hub(*place, file, options); },
          [place, options](const std::string& file) { return open_from_hub(*place, file, options); }};
}

}  // namespace everygrad::io
