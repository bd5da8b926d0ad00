// The interface between the WebGL2 backend and a context. The backend writes the shaders and the list of draws, and
// bindings/js/hosts/webgl.js only passes them on.
//
// Calls take effect in the order in which they are made, and futures become ready from the event loop. WebGL does not
// say which call caused an error. So after any error, as after the loss of the context, every future rejects.
#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <span>
#include <string>

#include "everygrad/device.h"
#include "everygrad/future.h"

namespace everygrad::webgl {

/// Names a texture or a program. An id is never 0.
using Id = uint32_t;

/// JavaScript writes this straight to memory, as 32-bit words.
struct Limits {
  /// The longest side of a texture that can be drawn into.
  uint32_t max_side;
  /// The significand bits of a fragment shader's `highp float`.
  uint32_t float_bits;
  /// The most outputs that a fragment shader can have.
  uint32_t max_outputs;
};

/// A rectangle of texels that starts at a texture's origin.
struct Area {
  Id texture;
  uint32_t width, height;
};

/// The number of texture units that WebGL2 guarantees.
inline constexpr size_t kMaxSources = 16;
/// Each draw's uniforms start at a multiple of this many words.
inline constexpr size_t kUniformAlignment = 64;

/// One draw call. JavaScript reads it straight from memory, as 32-bit words.
struct Draw {
  Id program;
  Area target;
  uint32_t uniforms_start, uniforms_count;
  /// Moves `target` down the texture by this many rows.
  uint32_t first_row;
  /// 1 to send the earlier draws to the GPU first, so that this one starts a new submit.
  uint32_t starts_submit;
  /// The layered texture to sample as `tiles`, or 0.
  Id tiles;
  /// The textures to sample. Unused entries are 0.
  Id sources[kMaxSources];
};

class Host {
 public:
  virtual ~Host() = default;

  /// Such as "ANGLE (Apple, ANGLE Metal Renderer: Apple M2, Unspecified Version)".
  std::string renderer;
  Limits limits{};

  virtual bool is_lost() = 0;

  /// A texture of four int32 a texel, or 0 when there is no memory for it.
  virtual Id create_texture(uint32_t width, uint32_t height) = 0;
  /// A texture with a layer for each output of a shader. Also 0 if the GPU cannot draw into so many at once.
  virtual Id create_layers(uint32_t width, uint32_t height, uint32_t layers) = 0;
  /// Starts compiling a fragment shader. It does not wait, so programs compile in parallel.
  virtual Id create_program(const std::string& source) = 0;
  /// Ready once `program` can draw. Rejects with the compiler's message if it did not compile.
  virtual Future<> link(Id program) = 0;
  virtual void destroy(Id id) = 0;

  /// Copies elements to the start of `area`. In the texture, an element of one byte takes four.
  virtual void write(const Area& area, std::span<const std::byte> elements, size_t element_size) = 0;
  /// The reverse of `write`. `elements` must stay valid until the future is ready.
  virtual Future<> read(const Area& area, std::span<std::byte> elements, size_t element_size) = 0;
  /// Ready once the GPU has finished.
  virtual Future<> draw(std::span<const Draw> draws, std::span<const uint32_t> uniforms) = 0;
};

/// Makes a context, or throws the reason why there is none.
std::shared_ptr<Host> open_host(PowerPreference preference);

}  // namespace everygrad::webgl
