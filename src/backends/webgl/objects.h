// Owners of the textures and programs that live in a WebGL2 context.
#pragma once

#include <algorithm>
#include <memory>
#include <utility>

#include "backends/backend.h"
#include "backends/webgl/glsl.h"
#include "backends/webgl/host.h"
#include "base/integers.h"

namespace everygrad::webgl {

/// Owns a texture or a program, and keeps its context open.
struct Object {
  Object(std::shared_ptr<Host> host, Id id) : host(std::move(host)), id(id) {}
  ~Object() { host->destroy(id); }
  Object(const Object&) = delete;
  Object& operator=(const Object&) = delete;

  const std::shared_ptr<Host> host;
  const Id id;
};

struct Program : Object {
  using Object::Object;
  bool linked = false;
};

/// The number of texels that hold `count` elements of `dtype`.
inline int64_t texels_for(DType dtype, int64_t count) { return ceil_div(count, is_half(dtype) ? 2 * kLanes : kLanes); }

struct Texture : backend::Buffer, Object {
  Texture(std::shared_ptr<Host> host, Id id, int log_width) : Object(std::move(host), id), log_width(log_width) {}

  /// The rectangle that covers the first `texels`.
  Area area(int64_t texels) const {
    const int64_t width = int64_t{1} << log_width;
    return {id, static_cast<uint32_t>(std::min(texels, width)), static_cast<uint32_t>(ceil_div(texels, width))};
  }

  /// The base-2 logarithm of the width in texels.
  const int log_width;
};

/// Working memory for the tiles of Gemms. Gemms of similar sizes share one, and a larger Gemm replaces its texture.
struct TileStore {
  std::unique_ptr<Texture> texture;
  /// The texels in each layer.
  int64_t capacity = 0;
};

}  // namespace everygrad::webgl
