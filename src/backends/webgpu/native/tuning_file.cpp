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

/// Far more than any tuning takes.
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
  // What is missing, or is not a regular file, has the largest size there is.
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
  const std::lock_guard lock(handing_over_);
  if (!std::exchange(latest_, text)) writer_.post([this] { write_latest(); });
}

void TuningFile::write_latest() {
  const std::lock_guard one_at_a_time(writing_);
  std::unique_lock lock(handing_over_);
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
