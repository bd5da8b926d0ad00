// Fashion-MNIST comes from the first of these that has it: Debian's installed package, the user's cache, Debian's
// package unpacked without root, and its authors' repository. A download enters the cache only once it is whole.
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

/// A file, and the length and CRC-32 of its content. Debian compresses the same content to other bytes.
struct Part {
  const char* name;
  size_t size;
  uint32_t crc;
};
constexpr Part kParts[] = {
    {"t10k-images-idx3-ubyte.gz", 7840016, 0x678fe0b1},
    {"t10k-labels-idx1-ubyte.gz", 10008, 0x80142c1f},
    {"train-images-idx3-ubyte.gz", 47040016, 0xb4f29f28},
    {"train-labels-idx1-ubyte.gz", 60008, 0x741a4657},
};

bool is_complete(const fs::path& folder) {
  std::error_code error;
  return std::ranges::all_of(kParts, [&](const Part& part) { return is_regular_file(folder / part.name, error); });
}

/// The user's cache; or, with no home that can be written, a new temporary folder.
fs::path cache_folder() {
  if (const std::string base = platform::user_cache(); !base.empty()) {
    fs::path folder = fs::absolute(base) / "fashion-mnist";
    std::error_code error;
    create_directories(folder, error);
    if (is_complete(folder) || !platform::write_access_error(folder)) return folder;
  }
  const std::optional<fs::path> folder = platform::create_unique_folder(platform::system_temp_folder(), "everygrad-");
  if (!folder) fail(ErrorKind::io, "Fashion-MNIST is not installed, and no cache is writable");
  return *folder;
}

/// Unpacks Debian's package, which apt checks against its signed index, and returns where the files would be.
fs::path unpack_package(const fs::path& scratch) {
  const auto apt = [&](std::vector<std::string> arguments) {
    arguments.insert(arguments.begin(), {"apt-get", "-qq", "-o", "Acquire::http::Timeout=20"});
    return platform::run_program(std::move(arguments), scratch);
  };
  if (!apt({"download", kPackage})) {
    // The system's index may be absent or stale, and only root can renew it; so make one here.
    create_directories(scratch / "lists" / "partial");
    const std::string lists = concat("-oDir::State::Lists=", (scratch / "lists").string());
    const std::string cache = concat("-oDir::Cache=", scratch.string());
    if (apt({lists, cache, "update"})) apt({lists, cache, "download", kPackage});
  }
  const auto package = std::find_if(fs::directory_iterator(scratch), {}, [](const fs::directory_entry& entry) {
    return entry.path().extension() == ".deb";
  });
  const bool unpacked = package != fs::directory_iterator() &&
                        platform::run_program({"dpkg-deb", "-x", package->path().string(), "package"}, scratch);
  return unpacked ? scratch / "package/usr/share/datasets/fashion-mnist" : scratch;
}

void download(const fs::path& scratch) {
  const std::string folder = platform::environment("EVERYGRAD_FASHION_MNIST_URL", kUrl);
  for (const Part& part : kParts) {
    const std::string url = concat(folder, folder.ends_with('/') ? "" : "/", part.name);
    const io::Bytes compressed = platform::download(url);
    const io::Bytes content = io::gunzip(compressed).get();
    if (content.size() != part.size || io::crc32(content) != part.crc) {
      fail(ErrorKind::format, "the checksum of ", url, " is wrong");
    }
    io::write_file(scratch / part.name, compressed);
  }
}

}  // namespace

std::string obtain_fashion_mnist() {
  for (const fs::path& base : platform::system_data_folders()) {
    const fs::path installed = base / "datasets" / "fashion-mnist";
    if (is_complete(installed)) return absolute(installed);
  }
  // A temporary one must serve every call.
  static const fs::path cache = cache_folder();
  if (is_complete(cache)) return cache;

  note(concat("fetching Fashion-MNIST (30 MB) into ", cache.string()));
  const platform::TempDir scratch(cache);
  fs::path fetched = unpack_package(scratch.path());
  if (!is_complete(fetched)) {
    note(concat("Debian's ", kPackage, " cannot be had, so trying the official URL"));
    fetched = scratch.path();
    download(fetched);
  }
  for (const Part& part : kParts) rename(fetched / part.name, cache / part.name);
  return cache;
}

}  // namespace everygrad::cli
