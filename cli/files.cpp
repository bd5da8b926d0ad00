// The commands that inspect and convert files of tensors.
#include <algorithm>
#include <filesystem>
#include <nlohmann/json.hpp>

#include "commands.h"
#include "inputs.h"
#include "io/named.h"
#include "outputs.h"
#include "platform/files.h"
#include "report.h"

namespace everygrad::cli {
namespace {

io::Bytes convert(const std::string& source, DType precision, const std::string& format) {
  if (format == "onnx") return open_model(source, precision).export_onnx().get();
  std::error_code error;
  const io::TensorFile file = std::filesystem::is_regular_file(source, error)
                                  ? io::load_file(source, {.dtype = precision})
                                  : io::load_safetensors(open_model(source).save().get(), {.dtype = precision});
  if (format == "safetensors") return io::save_safetensors(file.tensors, file.metadata).get();
  if (format == "npz") return io::save_npz(file.tensors).get();
  if (format == "distml") return io::save_distml(file.tensors).get();
  check(file.tensors.size() == 1, "a .npy file holds one tensor, and ", source, " has ", file.tensors.size(),
        "; use .npz");
  return io::save_npy(file.tensors.values()[0]).get();
}

/// Writes a file, or for transformers a folder, and returns its size.
uint64_t write_export(const std::string& source, DType precision, const std::filesystem::path& out,
                      const std::string& format, const std::string& gguf_type) {
  if (format != "transformers") platform::check_replaceable(out.string());
  if (format != "transformers" && format != "gguf") {
    const io::Bytes bytes = convert(source, precision, format);
    io::write_file(out.string(), bytes);
    return bytes.size();
  }
  const tasks::Pipeline model = open_model(source, precision);
  if (format == "transformers") {
    model.save_pretrained(io::create_folder(out.string())).get();
    return file_size(out / "model.safetensors");
  }
  pretrained::GgufOptions options{.file_name = out.filename().string()};
  if (!gguf_type.empty()) options.type = gguf_type;
  model.save_gguf(io::create_folder(absolute(out).parent_path().string()), options).get();
  return file_size(out);
}

}  // namespace

void export_file(const std::string& source, DType precision, const std::string& out, std::string format,
                 const std::string& gguf_type) {
  check(!is_same_file(source, out), "--out would overwrite ", source);
  check_not_in_model_folder("--out", out, source);
  for (const char* known : {"onnx", "safetensors", "gguf", "npz", "npy"}) {
    if (format.empty() && out.ends_with(concat(".", known))) format = known;
  }
  check(!format.empty(), out, " does not end in .onnx, .safetensors, .gguf, .npz or .npy, so --format must name one");
  check(gguf_type.empty() || format == "gguf", "--type is only for GGUF");
  check(format != "transformers" || !is_same_file(source, out + "/model.safetensors"), "--out would overwrite ",
        source);
  const uint64_t size = write_export(source, precision, out, format, gguf_type);
  print({{"file", out}, {"format", format}, {"bytes", size}}, concat("wrote ", out, ", ", format_bytes(size), "\n"));
}

void inspect(const std::string& path) {
  constexpr size_t kLongestValue = 200, kWidestColumn = 60;
  const platform::MappedFile file(path);
  const io::FileInfo info = io::named(path, [&] { return io::inspect(file.bytes()).get(); });
  Json json{{"format", info.format}, {"tensors", Json::array()}, {"metadata", info.metadata}};
  size_t name_width = 0, shape_width = 0;
  for (const auto& [name, shape, dtype] : info.tensors) {
    name_width = std::clamp(name.size(), name_width, kWidestColumn);
    shape_width = std::max(shape_width, to_string(shape).size());
  }
  const auto padded = [](std::string text, size_t width) {
    return text.append(2 + width - std::min(width, text.size()), ' ');
  };
  std::string text;
  int64_t values = 0;
  for (const auto& [name, shape, dtype] : info.tensors) {
    json["tensors"].push_back(
        {{"name", name}, {"shape", std::vector<int64_t>(shape.begin(), shape.end())}, {"dtype", dtype}});
    text += concat(padded(name, name_width), padded(to_string(shape), shape_width), dtype, "\n");
    values += shape.product();
  }
  text += concat(info.format, ": ", info.tensors.size(), info.tensors.size() == 1 ? " tensor, " : " tensors, ", values,
                 " values\n");
  for (const auto& [key, value] : info.metadata) {
    text +=
        concat(key, ": ", value.size() <= kLongestValue ? value : concat(value.substr(0, kLongestValue), "…"), "\n");
  }
  print(json, text);
}

}  // namespace everygrad::cli
