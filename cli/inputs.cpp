#include "inputs.h"

#include <filesystem>
#include <set>
#include "everygrad/nn/quantize.h"

#include "fashion_mnist.h"
#include "io/image/images.h"
#include "io/named.h"
#include "platform/files.h"

namespace everygrad::cli {

namespace fs = std::filesystem;

tasks::Pipeline open_model(const std::string& name, DType dtype, std::optional<int64_t> bits) {
  std::error_code error;
  if (fs::is_directory(name, error)) return tasks::from_pretrained(io::open_folder(name), dtype, bits).get();
  // A path that is mistyped must not be sent to the hub.
  const fs::path path(name);
  const bool is_path = exists(path, error) || exists(path.parent_path(), error) || path.extension() == ".safetensors" ||
                       std::distance(path.begin(), path.end()) != 2;
  if (!is_path) return tasks::from_pretrained(io::open_hub(name), dtype, bits).get();
  const platform::MappedFile file(name);
  tasks::Pipeline model = io::named(name, [&] { return tasks::load_pipeline(file.bytes(), dtype); });
  if (bits) nn::quantize(*model.model(), {.bits = *bits});
  return model;
}

namespace {

/// The content of a file that may be gzipped.
io::Bytes read_unpacked(const std::string& path) {
  const io::Bytes bytes = io::read_file(path);
  return io::named(path, [&] { return io::gunzip(bytes).get(); });
}

}  // namespace

io::Table read_table(const std::string& path, const io::TableOptions& options) {
  const io::Bytes bytes = read_unpacked(path);
  return io::named(path, [&] { return io::read_table(bytes, options); });
}

std::string read_text(const std::string& path, const std::optional<std::string>& encoding) {
  const io::Bytes bytes = read_unpacked(path);
  return io::named(path, [&] { return io::read_text(bytes, {encoding}).text; });
}

io::LabelledImages read_images(const std::string& folder, io::ImageOptions options) {
  options.device = io::host_device();
  io::LabelledImages set =
      io::read_images(io::open_folder(folder.empty() ? obtain_fashion_mnist() : folder), options).get();
  if (folder.empty() && set.classes.size() == 10) {
    set.classes = {"T-shirt", "Trouser", "Pullover", "Dress", "Coat", "Sandal", "Shirt", "Sneaker", "Bag", "Boot"};
  }
  return set;
}

const char* source_folder() { return EVERYGRAD_SOURCE_DIR; }

std::string read_own_text() {
  const fs::path root = source_folder();
  std::set<fs::path> paths;
  for (const char* folder : {"docs", "include", "src"}) {
    std::error_code absent;
    for (const auto& entry : fs::recursive_directory_iterator(root / folder, absent)) {
      const fs::path extension = entry.path().extension();
      if (extension == ".md" || extension == ".h" || extension == ".cpp") paths.insert(entry.path());
    }
  }
  if (paths.empty()) fail(ErrorKind::io, "everygrad's own text is no longer in ", root.string(), "; give --text FILE");
  std::string text;
  for (const fs::path& path : paths) text += read_text(path);
  return text;
}

}  // namespace everygrad::cli
