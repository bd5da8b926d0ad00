// What the WebGL2 backend needs of a context. C++ writes the shaders and the list of draws; bindings/js/wasm/webgl.js
// only passes them on.
//
// Calls take effect in their order, and futures become ready from the event loop. WebGL does not say which call an
// error belongs to, so after one, as after the loss of the context, every future rejects.
#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <span>
#include <string>

#include "everygrad/device.h"
#include "everygrad/future.h"

namespace everygrad::webgl {

/// A texture or program. Never 0.
using Id = uint32_t;

/// Words, which JavaScript writes straight to memory.
struct Limits {
  /// Of a texture that can be drawn into.
  uint32_t max_side;
  /// The bits of a fragment shader's best significand.
  uint32_t float_bits;
};

/// The texels of a texture, from its corner on, that a call concerns.
struct Area {
  Id texture;
  uint32_t width, height;
};

/// The fewest texture units that WebGL2 has.
inline constexpr size_t kMaxSources = 16;
/// Each draw's uniforms start at a multiple of this many words.
inline constexpr size_t kUniformAlignment = 64;

/// Words, which JavaScript reads straight from memory.
struct Draw {
  Id program;
  Area target;
  uint32_t uniforms_start, uniforms_count;
  /// How many rows of the texture lie before those of `target`.
  uint32_t first_row;
  /// 1 to send the earlier draws to the GPU first, so that this one starts a new submit.
  uint32_t starts_submit;
  /// Zeros follow the last.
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
  /// Starts compiling a fragment shader, and does not wait: programs compile side by side.
  virtual Id create_program(const std::string& source) = 0;
  /// Ready once `program` can draw, or with the compiler's message.
  virtual Future<> link(Id program) = 0;
  virtual void destroy(Id id) = 0;

  /// Copies elements of one or four bytes to the start of `area`, where each takes four.
  virtual void write(const Area& area, std::span<const std::byte> elements, size_t element_size) = 0;
  /// The reverse. `elements` must last until the future is ready.
  virtual Future<> read(const Area& area, std::span<std::byte> elements, size_t element_size) = 0;
  /// Ready once the GPU has finished.
  virtual Future<> draw(std::span<const Draw> draws, std::span<const uint32_t> uniforms) = 0;
};

/// Makes a context, or throws the reason why there is none.
std::shared_ptr<Host> open_host(PowerPreference preference);

}  // namespace everygrad::webgl
