// The WebGL2 backend, which is the only way to a GPU in many browsers. Buffers are textures, and kernels are fragment
// shaders (glsl.h).
#pragma once

#include "backends/backend.h"

namespace everygrad::webgl {

/// Opens a context. Rejects with the reason if there is none that is fit for training.
Future<std::unique_ptr<backend::Backend>> open(DeviceOptions options, bool allow_software);

}  // namespace everygrad::webgl
