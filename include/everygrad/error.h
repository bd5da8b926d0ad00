#pragma once

#include <stdexcept>
#include <string>

namespace everygrad {

/// The category of an error, for callers that handle some failures differently.
enum class ErrorKind {
  invalid_argument,  ///< A wrong shape, dtype, device or option.
  out_of_range,      ///< An index tensor held a value outside its dimension.
  out_of_memory,     ///< The device could not allocate the memory.
  device,            ///< The device could not be opened, failed, or was lost.
  format,            ///< A file or message is corrupt, or is in the wrong format.
  io,                ///< The file system or the network failed.
};

/// The only exception type that everygrad throws. The library remains usable afterwards.
class Error : public std::runtime_error {
 public:
  Error(ErrorKind kind, const std::string& message) : std::runtime_error(message), kind_(kind) {}
  ErrorKind kind() const noexcept { return kind_; }

 private:
  ErrorKind kind_;
};

}  // namespace everygrad
