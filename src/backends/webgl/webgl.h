// The WebGL2 backend: the only way to a GPU in many browsers. Buffers are textures, and kernels are fragment shaders.
#pragma once

#include "backends/backend.h"

namespace everygrad::webgl {

/// Opens a context, or rejects with the reason why there is none that is fit to train on.
Future<std::unique_ptr<backend::Backend>> open(DeviceOptions options, bool allow_software);

}  // namespace everygrad::webgl
