#include "inputs.h"

#include <filesystem>
#include <set>

#include "everygrad/nn/quantize.h"
#include "fashion_mnist.h"
#include "io/image/images.h"
#include "io/json_fields.h"
#include "io/onnx/proto.h"
#include "platform/files.h"
#include "report.h"
#include "tasks/images/image_task.h"
#include "tasks/pipeline.h"

namespace everygrad::cli {
namespace {

namespace fs = std::filesystem;

bool holds_adapters(const fs::path& folder) {
  std::error_code error;
  return exists(folder / "adapter_config.json", error) && !exists(folder / "config.json", error);
}

tasks::Pipeline load_model(const fs::path& path, std::span<const std::byte> bytes, DType dtype) {
  if (!io::onnx::looks_like_onnx(bytes)) return tasks::load_pipeline(bytes, dtype);
  std::optional<io::Folder> folder;
  if (io::onnx::parse_model(bytes).has_external_data()) folder = io::open_folder(absolute(path).parent_path().string());
  tasks::Pipeline model = tasks::load_onnx_pipeline(bytes, folder, dtype).get();
  if (model.input() == "images" && !model.impl().task().processor.mean.empty())
    note("an ONNX file does not say how its pictures are normalized, so they get ImageNet's means and deviations");
  return model;
}

/// `depth` counts the folders of adapters that have led here.
tasks::Pipeline open_base(const std::string& name, DType dtype, std::optional<int64_t> bits, int depth) {
  if (const std::optional<io::Folder> folder = pretrained_folder(name))
    return tasks::from_pretrained(*folder, dtype, bits).get();
  if (holds_adapters(name)) {
    const std::string path = (fs::path(name) / "adapter_config.json").string();
    const std::string base = io::read_json(path, read_text(path), [](const io::Json& config) {
      return io::value_or<std::string>(config, "base_model_name_or_path", "");
    });
    constexpr int kDeepest = 8;
    check(!base.empty() && depth < kDeepest, path,
          " names no base; give the base as the model, and the adapters with --lora");
    const tasks::Pipeline plain =
        io::named(concat("the base of ", name), [&] { return open_base(base, dtype, bits, depth + 1); });
    return plain.with_adapter(io::open_folder(name)).get();
  }
  const platform::MappedFile file(name);
  tasks::Pipeline model = io::named(name, [&] { return load_model(name, file.bytes(), dtype); });
  if (bits) nn::quantize(*model.model(), {.bits = *bits});
  model.impl().source = name;
  return model;
}

/// The content of a file that may be gzipped.
io::Bytes read_unpacked(const std::string& path) {
  const io::Bytes bytes = io::read_file(path);
  return io::named(path, [&] { return io::gunzip(bytes).get(); });
}

}  // namespace

std::optional<io::Folder> pretrained_folder(const std::string& name) {
  std::error_code error;
  if (fs::is_directory(name, error)) return holds_adapters(name) ? std::nullopt : std::optional(io::open_folder(name));
  // A path that is mistyped must not be sent to the hub.
  const fs::path path(name);
  const bool is_path = exists(path, error) || exists(path.parent_path(), error) || path.extension() == ".safetensors" ||
                       path.extension() == ".onnx" || std::distance(path.begin(), path.end()) != 2;
  return is_path ? std::nullopt : std::optional(io::open_hub(name));
}

tasks::Pipeline open_model(const std::string& name, DType dtype, std::optional<int64_t> bits) {
  return open_base(name, dtype, bits, 0);
}

io::Chats read_chats(const std::string& path, const std::optional<std::string>& encoding) {
  const io::Bytes bytes = read_unpacked(path);
  return io::named(path, [&] { return io::read_chats(bytes, {encoding}); });
}

io::Table read_table(const std::string& path, const io::TableOptions& options) {
  const io::Bytes bytes = io::read_file(path);
  return io::named(path, [&] { return io::open_table(bytes, options).get(); });
}

std::string read_text(const std::string& path, const std::optional<std::string>& encoding) {
  const io::Bytes bytes = read_unpacked(path);
  return io::named(path, [&] { return io::read_text(bytes, {encoding}).text; });
}

io::LabelledImages read_images(const std::string& folder, io::ImageOptions options) {
  options.device = io::host_device();
  options.max_bytes = tasks::kMostPixelsHeld;
  io::LabelledImages set =
      io::read_images(io::open_folder(folder.empty() ? obtain_fashion_mnist() : folder), options).get();
  if (folder.empty() && set.classes.size() == 10) {
    set.classes = {"T-shirt", "Trouser", "Pullover", "Dress", "Coat", "Sandal", "Shirt", "Sneaker", "Bag", "Boot"};
  }
  return set;
}

Data::Data(const DataFlags& flags, const io::ImageOptions& pictures) : file(flags.table + flags.chat) {
  const std::string_view kind = flags.kind();
  if (kind == "table") table = read_table(flags.table, flags.reading);
  if (kind == "text") text = read_text(flags.text, flags.reading.encoding);
  if (kind == "chat") chats = read_chats(flags.chat, flags.reading.encoding);
  if (kind == "audio") sounds = io::read_audio(io::open_folder(flags.audio)).get();
  if (kind == "images") images = read_images(flags.images, pictures);
}

tasks::TaskData Data::for_task() const {
  const auto address = [](const auto& part) { return part ? &*part : nullptr; };
  return {.table = address(table),
          .images = address(images),
          .text = text,
          .recordings = address(sounds),
          .chats = address(chats)};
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
  for (const fs::path& path : paths) text += read_text(path.string());
  return text;
}

}  // namespace everygrad::cli
