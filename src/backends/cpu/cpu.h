#pragma once

#include "backends/backend.h"

namespace everygrad::cpu {

/// The CPU backend, native or wasm, on `threads` threads counting the caller's; 0 is one for each core.
std::unique_ptr<backend::Backend> open(int threads);

}  // namespace everygrad::cpu
