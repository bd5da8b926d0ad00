#include "outputs.h"

#include <filesystem>
#include <vector>

#include "base/check.h"
#include "io/tensors/stored.h"
#include "platform/files.h"

namespace everygrad::cli {
namespace {

namespace fs = std::filesystem;

/// Whether a file is one that `train` or `export` wrote. No reader of a folder takes such a file as input.
bool is_earlier_output(const fs::path& path) {
  const fs::path extension = path.extension();
  if (extension == ".onnx" || extension == ".npz" || extension == ".npy") return true;
  try {
    const platform::MappedFile file(path.string());
    return io::parse_safetensors(file.bytes()).metadata["format"] == "everygrad-model";
  } catch (const Error&) {
    return false;
  }
}

/// The folder of `output`, and the folder of the file that it links to. Empty if `output` cannot be an input file.
std::vector<fs::path> folders_at_risk(const std::string& output) {
  std::error_code error;
  if (!fs::is_regular_file(output, error) || is_earlier_output(output)) return {};
  return {platform::real_path(fs::absolute(output).parent_path()), platform::real_path(output).parent_path()};
}

[[noreturn]] void refuse(const char* flag, const std::string& output, const std::string& folder) {
  fail(ErrorKind::invalid_argument, "saving would overwrite ", output, ", which is part of the input ", folder,
       "; name another place with ", flag);
}

}  // namespace

void check_not_in_model_folder(const char* flag, const std::string& output, const std::string& folder) {
  std::error_code error;
  if (!fs::is_directory(folder, error)) return;
  for (const fs::path& parent : folders_at_risk(output)) {
    if (is_same_file(parent, folder)) refuse(flag, output, folder);
  }
}

void check_not_in_data_folder(const char* flag, const std::string& output, const std::string& folder) {
  std::error_code error;
  if (!fs::is_directory(folder, error) || output.ends_with(".safetensors")) return;
  for (fs::path parent : folders_at_risk(output)) {
    for (; parent.has_relative_path(); parent = parent.parent_path()) {
      if (is_same_file(parent, folder)) refuse(flag, output, folder);
    }
  }
}

void check_report_file(const std::string& report, const std::vector<std::string>& others) {
  if (report.empty()) return;
  check(report.ends_with(".html"), "--report must name an .html file, and not ", report);
  for (const std::string& other : others)
    check(other != report && !is_same_file(report, other), "--report would overwrite ", other);
  platform::check_replaceable(report);
}

}  // namespace everygrad::cli
