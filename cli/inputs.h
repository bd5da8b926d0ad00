// Reading what the flags name. Each error begins with the file that it is about.
#pragma once

#include "commands.h"
#include "io/named.h"

namespace everygrad::cli {

/// The files of a model that is a folder, or a name on the hub. A model file and a folder of adapters give nothing.
std::optional<io::Folder> pretrained_folder(const std::string& name);
/// A model file, a folder of Hugging Face's files, the name of a model on the hub, or a folder of adapters that names
/// its base. Its weights get that `dtype`, and with `bits` are quantized.
tasks::Pipeline open_model(const std::string& name, DType dtype = DType::float32, std::optional<int64_t> bits = {});
io::Chats read_chats(const std::string& path, const std::optional<std::string>& encoding);
io::Table read_table(const std::string& path, const io::TableOptions& options);
std::string read_text(const std::string& path, const std::optional<std::string>& encoding = {});
/// With no folder, Fashion-MNIST. The images stay on the CPU.
io::LabelledImages read_images(const std::string& folder, io::ImageOptions options);

/// The data that the flags name.
struct Data {
  Data() = default;
  /// `pictures` says how to read images.
  Data(const DataFlags& flags, const io::ImageOptions& pictures);

  tasks::TaskData for_task() const;
  /// Returns `work()`. An error begins with the data's file, if it is one.
  template <class Work>
  auto named(const Work& work) const {
    return file.empty() ? work() : io::named(file, work);
  }

  std::string file, text;
  std::optional<io::Table> table;
  std::optional<io::LabelledImages> images;
  std::optional<io::LabelledAudio> sounds;
  std::optional<io::Chats> chats;
};

/// The checkout that this program was built from, which may be gone.
const char* source_folder();
/// The documents and source there.
std::string read_own_text();

}  // namespace everygrad::cli
