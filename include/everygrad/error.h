#pragma once

#include <stdexcept>
#include <string>

namespace everygrad {

/// What went wrong, for callers that treat some failures differently.
enum class ErrorKind {
  invalid_argument,  ///< A wrong shape, dtype, device or option.
  out_of_range,      ///< An index tensor held a value outside its dimension.
  out_of_memory,     ///< The device could not reserve the memory.
  device,            ///< The device could not be opened, failed, or was lost.
  format,            ///< A file or message is damaged, or is not what it claims to be.
  io,                ///< The file system or the network failed.
};

/// The one exception that everygrad throws. The library stays usable after it.
class Error : public std::runtime_error {
 public:
  Error(ErrorKind kind, const std::string& message) : std::runtime_error(message), kind_(kind) {}
  ErrorKind kind() const noexcept { return kind_; }

 private:
  ErrorKind kind_;
};

}  // namespace everygrad
