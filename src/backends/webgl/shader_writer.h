// What the WebGL2 shaders share: their uniforms, the functions that read buffers, and the loop of a reduction.
#pragma once

#include <string>
#include <vector>

#include "backends/webgl/glsl.h"

namespace everygrad::webgl {

/// A call of the constructor `type`, with the arguments `lane(0)` to `lane(3)`.
template <class Lane>
std::string from_lanes(const char* type, Lane lane) {
  std::string text = type;
  for (int n = 0; n < kLanes; ++n) text += (n == 0 ? "(" : ", ") + lane(n);
  return text + ")";
}

/// Expressions for where a load reads: its address, then the position of each of its bounds.
using Location = std::vector<std::string>;

/// The affine function for element `i` of a load's `Location`.
const backend::Affine& affine_of(const backend::Instruction& load, size_t i);

/// Whether four steps along `dim` read adjacent elements that are either all inside the bounds or all outside.
bool is_contiguous(const backend::Instruction& load, size_t dim);

/// Collects one shader. In its code, `I` is an int and `R` a float, and the index along dimension 2 is `i2`.
class ShaderWriter {
 public:
  /// With `tiling`, the kernel's last buffer stands for the sums in a Gemm's tiles.
  explicit ShaderWriter(const backend::Kernel& kernel, const Tiling* tiling = nullptr);

  /// The kernel's dimensions with this role, innermost first.
  std::vector<size_t> dims(backend::Role role) const;

  /// Adds a uniform that holds `value`, and returns its name.
  std::string uniform(int64_t value);
  /// Adds a uniform for one of the kernel's parameters, or a zero for `kNone`, and returns its name.
  std::string param(int number);
  /// Adds a uniform for the base-2 logarithm of the width of a buffer's texture, and returns its name.
  std::string width(int buffer);

  /// Appends a declaration to `code`, and returns the new variable's name.
  std::string declare(std::string& code, const std::string& value, const char* type = "I");
  /// Declares the index of each of `dims`, innermost first, from the flat index `at`. With `with_part`, what remains of
  /// the flat index is declared as `part`.
  void unflatten(std::string& code, const std::vector<size_t>& dims, const std::string& at, bool with_part = false);
  /// Returns a loop that runs `body` over the range of the reduction that belongs to `part`, which is one of `parts`.
  /// Each iteration covers `depth` elements, which must divide the innermost reduced dimension.
  std::string reduction_loop(const std::string& body, int64_t parts, int depth);

  /// An `I` for the element at `address`. Like the two below, it gives the bits of a float32 or an int32, however the
  /// buffer stores them.
  std::string fetch_one(int buffer, const std::string& address);
  /// An `ivec4` for the four elements that start at `address`. It is faster if that is known to be a multiple of 4.
  std::string fetch_four(int buffer, const std::string& address, bool is_aligned);
  /// The element of `load` at `location`, or its fill value outside its bounds.
  std::string read_one(const backend::Instruction& load, const Location& location);
  /// Likewise four elements, of a load that is contiguous along a dimension whose index is a multiple of 4.
  std::string read_four(const backend::Instruction& load, const Location& location);

  /// Returns the shader, which ends with `code`.
  Shader finish(const std::string& code);

 private:
  /// Defines the functions that read `buffer`, unless that is done. Returns the suffix of their names.
  std::string open(int buffer);
  std::string define_tile_reads();
  std::string within_bounds(const backend::Instruction& load, const Location& location, const std::string& value,
                            const char* type);

  const backend::Kernel& kernel_;
  const Tiling* tiling_;
  /// The functions that read buffers.
  std::string reads_;
  int names_ = 0;
  Shader shader_;
};

}  // namespace everygrad::webgl
