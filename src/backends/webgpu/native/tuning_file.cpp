#include "backends/webgpu/native/tuning_file.h"

#include <algorithm>
#include <cctype>
#include <filesystem>
#include <utility>

#include "everygrad/error.h"
#include "platform/files.h"

namespace everygrad::webgpu {
namespace {

namespace fs = std::filesystem;

/// A larger file is ignored. Real ones are far smaller.
constexpr uintmax_t kMaxBytes = 16 << 20;

}  // namespace

TuningFile::TuningFile(const std::string& folder, const std::string& adapter) {
  std::string name = "tuning-";
  for (const unsigned char c : adapter + " ") {
    if (std::isalnum(c) != 0) {
      name += static_cast<char>(std::tolower(c));
    } else if (name.back() != '-') {
      name += '-';
    }
  }
  name.pop_back();
  if (!folder.empty()) path_ = (fs::path(folder) / name).string();
}

std::string TuningFile::load() const {
  // `file_size` returns the largest integer for a path that is missing or is not a regular file.
  std::error_code error;
  if (fs::file_size(path_, error) > kMaxBytes) return "";
  try {
    const std::vector<std::byte> bytes = platform::read_whole_file(path_);
    return {reinterpret_cast<const char*>(bytes.data()), bytes.size()};
  } catch (const Error&) {
    return "";
  }
}

void TuningFile::save(const std::string& text) {
  if (path_.empty()) return;
  const std::lock_guard lock(latest_mutex_);
  const bool is_write_queued = latest_.has_value();
  latest_ = text;
  if (!is_write_queued) writer_.post([this] { write_latest(); });
}

void TuningFile::write_latest() {
  const std::lock_guard file_lock(file_mutex_);
  std::unique_lock lock(latest_mutex_);
  const std::string text = std::exchange(latest_, std::nullopt).value_or("");
  lock.unlock();
  std::error_code error;
  fs::create_directories(fs::path(path_).parent_path(), error);
  if (fs::is_other(path_, error)) return;
  try {
    platform::replace_file(path_, std::as_bytes(std::span(text)));
  } catch (const Error&) {
    return;
  }
}

}  // namespace everygrad::webgpu
