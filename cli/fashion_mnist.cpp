// Fashion-MNIST comes from the first of these sources that has it:
// 1. Debian's package, if it is installed.
// 2. The user's cache.
// 3. Debian's package, downloaded and unpacked without root.
// 4. The authors' repository.
// A download is moved into the cache only after all of its files have arrived.
#include "fashion_mnist.h"

#include <algorithm>
#include <filesystem>
#include <optional>

#include "base/check.h"
#include "everygrad/io/files.h"
#include "io/tensors/zip.h"
#include "platform/environment.h"
#include "platform/files.h"
#include "platform/http.h"
#include "platform/process.h"
#include "platform/temp_dir.h"
#include "report.h"

namespace everygrad::cli {
namespace {

namespace fs = std::filesystem;

constexpr const char* kPackage = "dataset-fashion-mnist";
constexpr const char* kUrl = "https://raw.githubusercontent.com/zalandoresearch/fashion-mnist/master/data/fashion/";

/// A file of the data set, with the size and CRC-32 of its uncompressed content. The compressed bytes differ between
/// Debian's copy and the authors'.
struct DataFile {
  const char* name;
  size_t size;
  uint32_t crc;
};
constexpr DataFile kFiles[] = {
    {"t10k-images-idx3-ubyte.gz", 7840016, 0x678fe0b1},
    {"t10k-labels-idx1-ubyte.gz", 10008, 0x80142c1f},
    {"train-images-idx3-ubyte.gz", 47040016, 0xb4f29f28},
    {"train-labels-idx1-ubyte.gz", 60008, 0x741a4657},
};

bool is_complete(const fs::path& folder) {
  std::error_code error;
  return std::ranges::all_of(kFiles, [&](const DataFile& file) { return is_regular_file(folder / file.name, error); });
}

/// The data set's folder in the user's cache, or a new temporary folder if the user has no writable cache.
fs::path cache_folder() {
  const std::string base = platform::user_cache();
  if (!base.empty()) {
    fs::path folder = fs::absolute(base) / "fashion-mnist";
    std::error_code error;
    create_directories(folder, error);
    if (is_complete(folder) || !platform::write_access_error(folder)) return folder;
  }
  const std::optional<fs::path> folder = platform::create_unique_folder(platform::system_temp_folder(), "everygrad-");
  if (!folder) fail(ErrorKind::io, "Fashion-MNIST is not installed, and no cache is writable");
  return *folder;
}

/// Downloads Debian's package into `scratch` and unpacks it. apt verifies the package against its signed index. Returns
/// the folder that holds the files if this succeeded.
fs::path unpack_package(const fs::path& scratch) {
  const auto apt = [&](std::vector<std::string> arguments) {
    arguments.insert(arguments.begin(), {"apt-get", "-qq", "-o", "Acquire::http::Timeout=20"});
    return platform::run_program(arguments, scratch.string());
  };
  if (!apt({"download", kPackage})) {
    // The system's package index may be missing or stale, and only root can update it, so build a private one.
    create_directories(scratch / "lists" / "partial");
    const std::string lists = concat("-oDir::State::Lists=", (scratch / "lists").string());
    const std::string cache = concat("-oDir::Cache=", scratch.string());
    if (apt({lists, cache, "update"})) apt({lists, cache, "download", kPackage});
  }
  const auto package = std::find_if(fs::directory_iterator(scratch), {}, [](const fs::directory_entry& entry) {
    return entry.path().extension() == ".deb";
  });
  const bool unpacked =
      package != fs::directory_iterator() &&
      platform::run_program({"dpkg-deb", "-x", package->path().string(), "package"}, scratch.string());
  return unpacked ? scratch / "package/usr/share/datasets/fashion-mnist" : scratch;
}

void download_from_authors(const fs::path& scratch) {
  const std::string folder = platform::environment("EVERYGRAD_FASHION_MNIST_URL", kUrl);
  for (const DataFile& file : kFiles) {
    const std::string url = concat(folder, folder.ends_with('/') ? "" : "/", file.name);
    const io::Bytes compressed = platform::download(url);
    const io::Bytes content = io::gunzip(compressed).get();
    if (content.size() != file.size || io::crc32(content) != file.crc) {
      fail(ErrorKind::format, "the checksum of ", url, " is wrong");
    }
    io::write_file((scratch / file.name).string(), compressed);
  }
}

}  // namespace

std::string obtain_fashion_mnist() {
  for (const fs::path& base : platform::system_data_folders()) {
    const fs::path installed = base / "datasets" / "fashion-mnist";
    if (is_complete(installed)) return absolute(installed).string();
  }
  // Static, so that every call uses the same folder even if it is a temporary one.
  static const fs::path cache = cache_folder();
  if (is_complete(cache)) return cache.string();

  note(concat("fetching Fashion-MNIST (30 MB) into ", cache.string()));
  const platform::TempDir scratch(cache);
  fs::path fetched = unpack_package(scratch.path());
  if (!is_complete(fetched)) {
    note(concat("Debian's ", kPackage, " is not available, so trying the official URL"));
    fetched = scratch.path();
    download_from_authors(fetched);
  }
  for (const DataFile& file : kFiles) rename(fetched / file.name, cache / file.name);
  return cache.string();
}

}  // namespace everygrad::cli
