// The npm package leaves each pretrained architecture's code in a file of its own, which a page fetches when needed.
#pragma once

#include <functional>
#include <string>

#include "everygrad/future.h"

namespace everygrad::platform {

/// Loads the part of a given name. It is empty in every build that is not split.
inline std::function<Future<>(const std::string&)>& code_loader() {
  static std::function<Future<>(const std::string&)> loader;
  return loader;
}

/// The future is ready at once if the code is already there.
inline Future<> load_code(std::string part) {
  if (code_loader()) co_await code_loader()(part);
}

}  // namespace everygrad::platform
