// Reading what the flags name. Each error begins with the file that it is about.
#pragma once

#include "everygrad/tasks.h"

namespace everygrad::cli {

/// A model file, a folder of Hugging Face's files, or the name of a model on the hub. Its weights get that `dtype`, and
/// with `bits` are quantized.
tasks::Pipeline open_model(const std::string& name, DType dtype = DType::float32, std::optional<int64_t> bits = {});
io::Table read_table(const std::string& path, const io::TableOptions& options);
std::string read_text(const std::string& path, const std::optional<std::string>& encoding = {});
/// With no folder, Fashion-MNIST. The images stay on the CPU.
io::LabelledImages read_images(const std::string& folder, io::ImageOptions options);

/// The checkout that this program was built from, which may be gone.
const char* source_folder();
/// The documents and source there.
std::string read_own_text();

}  // namespace everygrad::cli
