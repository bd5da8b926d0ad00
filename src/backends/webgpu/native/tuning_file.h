// The file that holds one adapter's tuning cache. It is only a cache, so failures to read or write it are ignored.
#pragma once

#include <mutex>
#include <optional>
#include <string>

#include "backends/webgpu/native/background_threads.h"

namespace everygrad::webgpu {

class TuningFile {
 public:
  /// With no folder, nothing is kept.
  TuningFile(const std::string& folder, const std::string& adapter);

  std::string load() const;
  /// Replaces the file atomically, on another thread.
  void save(const std::string& text);

 private:
  void write_latest();

  std::string path_;
  std::mutex file_mutex_, latest_mutex_;
  /// The text that waits to be written. A newer `save` replaces it.
  std::optional<std::string> latest_;
  BackgroundThreads writer_;
};

}  // namespace everygrad::webgpu
