// What the generators of WGSL share: uniforms, buffers, index arithmetic and the scalar program.
//
// A thread works on one element, or on four adjacent ones as a vector. The types `R` and `I` are whichever it is, so
// the same text serves both.
#pragma once

#include <span>
#include <string>
#include <vector>

#include "backends/webgpu/shaders.h"

namespace everygrad::webgpu {

/// A shader's declarations, which are written last, from what its code turned out to use.
class Module {
 public:
  explicit Module(const backend::Step& step);

  /// An i32 expression for a number that is not part of the source.
  std::string uniform(int64_t value);
  std::string param(int number) const { return word(kFirstParam + number); }
  /// The sum of each index `i0`, `i1`, ... times its stride, plus the offset.
  std::string position(const backend::Affine& affine);

  /// One element, or the four from `address`. Without `aligned`, that may be anywhere.
  std::string load(int buffer, const std::string& address) const;
  std::string load_four(int buffer, const std::string& address, bool aligned);
  std::string store(int buffer, const std::string& address, const std::string& value);
  std::string store_four(int buffer, const std::string& address, const std::string& value);

  /// The whole shader. `functions` may use all of the above; `body` has `group` and `thread`, both i32.
  Shader finish(int width, const std::string& functions, int threads, const std::string& body, int64_t workgroups);

 private:
  struct Usage {
    bool vectors = false, misaligned = false, scalar_stores = false;
  };

  static std::string word(size_t index);
  std::string declare(size_t buffer) const;

  const backend::Kernel& kernel_;
  std::vector<uint32_t> uniforms_;
  std::vector<Usage> usages_;
  std::vector<std::pair<IntList, std::string>> stride_sums_;
};

/// Writes statements for a thread whose elements lie along the dimension `lane_dim` of `kernel`.
class ProgramWriter {
 public:
  ProgramWriter(Module& module, const backend::Kernel& kernel, int width, size_t lane_dim)
      : module_(module), kernel_(kernel), width_(width), lane_dim_(lane_dim) {}

  /// Declares the indices of the dimensions with `role`, from their flattened index `flat`. Neighbours that all of
  /// `affines` treat as one dimension are not divided.
  std::string unflatten(backend::Role role, const std::string& flat, std::span<const backend::Affine> affines) const;
  std::string unflatten(backend::Role role, const std::string& flat) const;

  /// The value of a load, as a scalar or a vector by the width.
  std::string load(const backend::Instruction& load) const;
  /// Declares `v<i>`, the value of an instruction that is no reduction.
  std::string define(size_t i) const;
  /// Writes `v<store.value>` at the store's address plus `offset`.
  std::string store(const backend::Store& store, const std::string& offset = {}) const;

 private:
  int64_t lane_stride(const backend::Affine& affine) const { return width_ == 1 ? 0 : affine.strides[lane_dim_]; }
  bool is_vector(const backend::Affine& affine) const;
  std::string position(const backend::Affine& affine, int lane) const;
  std::string load_lane(const backend::Instruction& load, int lane, bool four) const;
  template <class Lane>
  std::string lanes(backend::Type type, bool all_equal, Lane lane) const;

  Module& module_;
  const backend::Kernel& kernel_;
  int width_;
  size_t lane_dim_;
};

/// "v3".
std::string value_name(int instruction);
/// An expression for the value that a reduction starts from.
std::string identity(backend::Type type, backend::ScalarOp op);

}  // namespace everygrad::webgpu
