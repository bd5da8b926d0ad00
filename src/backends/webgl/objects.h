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

struct Texture : backend::Buffer, Object {
  Texture(std::shared_ptr<Host> host, Id id, int log_width) : Object(std::move(host), id), log_width(log_width) {}

  /// The texels that hold the first `count` elements.
  Area area(int64_t count) const {
    const int64_t texels = ceil_div(count, kLanes), width = int64_t{1} << log_width;
    return {id, static_cast<uint32_t>(std::min(texels, width)), static_cast<uint32_t>(ceil_div(texels, width))};
  }

  /// The base-2 logarithm of the width in texels.
  const int log_width;
};

}  // namespace everygrad::webgl
