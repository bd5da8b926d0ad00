#pragma once

#include "backends/backend.h"
#include "backends/webgpu/host.h"

namespace everygrad::webgpu {

std::unique_ptr<backend::Backend> make_backend(std::unique_ptr<Host> host, bool autotune);

}  // namespace everygrad::webgpu
