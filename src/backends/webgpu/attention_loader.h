// Copies a tile of an attention input to workgroup memory. A tile has a line for each of some adjacent positions, and a
// line holds vectors of adjacent features, padded with zeros.
//
// The copy has two steps, so that a shader can multiply while it waits: `fetch` reads into registers, and `store`
// writes those to workgroup memory. An input that is not aligned to vectors is read element by element, in `store`.
#pragma once

#include <string>

#include "backends/webgpu/attention_pass.h"

namespace everygrad::webgpu {

class AttentionLoader {
 public:
  struct Tile {
    int lines, vectors;
    /// The features in a vector: 4 for a vec4<f32>, or 8 for float16s in a vec4<u32>.
    int width;
    /// The WGSL of a vector's place in workgroup memory, in terms of the u32s `line` and `vector`.
    std::string element;
  };

  AttentionLoader(AttentionPass& pass, const AttentionPass::Input& input, Tile tile, int threads);

  /// Declares the registers.
  std::string declare() const;
  /// These take i32 expressions for the tile's first position and first feature.
  std::string fetch(const std::string& position, const std::string& feature = "0") const;
  std::string store(const std::string& position, const std::string& feature = "0") const;
  /// All of the above, one after the other.
  std::string copy(const std::string& position, const std::string& feature = "0") const;

 private:
  int vectors_per_thread() const;
  std::string for_vector(const std::string& number, const std::string& statements) const;

  AttentionPass& pass_;
  Module& module_;
  AttentionPass::Input input_;
  const backend::Instruction& load_;
  Tile tile_;
  int threads_;
  /// Whether the strides and the size are multiples of the width. The offset is known only when the shader runs.
  bool may_be_aligned_;
  /// WGSL expressions for whether the offset is such a multiple too, and for the input's size.
  std::string is_aligned_, size_;
};

}  // namespace everygrad::webgpu
