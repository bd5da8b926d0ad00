#pragma once

#include <string>

namespace everygrad::cli {

/// The folder that holds Fashion-MNIST's four gzip files, which are downloaded if need be. Throws if they cannot be
/// had.
std::string obtain_fashion_mnist();

}  // namespace everygrad::cli
