#pragma once

#include <string>

namespace everygrad::cli {

/// Returns the folder that holds Fashion-MNIST's four gzip files, after downloading them if necessary. Throws if the
/// download fails.
std::string obtain_fashion_mnist();

}  // namespace everygrad::cli
