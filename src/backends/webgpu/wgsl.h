// What all WGSL generators share: uniforms, buffer access, index arithmetic and the kernel's scalar program.
//
// A shader's "width" is 1 if each thread works on one element, and 4 if it works on four adjacent elements, its
// "lanes". The WGSL aliases `R` (float) and `I` (integer) are scalars or vec4s to match, so the same text serves both
// widths.
#pragma once

#include <span>
#include <string>
#include <vector>

#include "backends/webgpu/buffer_access.h"
#include "backends/webgpu/shaders.h"

namespace everygrad::webgpu {

/// Records which uniforms and buffers a shader's code uses. `finish` then declares those, and assembles the source.
class Module {
 public:
  explicit Module(const backend::Step& step);

  /// Adds a uniform that holds `value`, and returns an i32 expression for it.
  std::string uniform(int64_t value);
  /// An i32 expression for the bits of one of the step's parameters.
  std::string param(int number) const { return word(kFirstParam + number); }
  /// An expression for `affine`: each index `i0`, `i1`, ... times its stride, plus the offset.
  std::string position(const backend::Affine& affine);

  /// Accesses to one element, or to the four that start at `address`. That must be a multiple of four for `store_four`,
  /// and for `load_four` if `aligned` is true.
  std::string load(int buffer, const std::string& address) const;
  std::string load_four(int buffer, const std::string& address, bool aligned);
  /// Eight elements of a float16 or quantized buffer, as the bits of float16s in a vec4<u32>.
  std::string load_eight(int buffer, const std::string& address, bool aligned);
  std::string store(int buffer, const std::string& address, const std::string& value);
  std::string store_four(int buffer, const std::string& address, const std::string& value);

  /// As `shader::apply`, for an op that the kernel's program may lack.
  std::string apply(backend::ScalarOp op, std::string_view a, std::string_view b = {}, std::string_view c = {});
  /// Lets the shader call subgroup functions.
  void use_subgroups();
  /// Lets the shader use subgroup matrices too, and gives its body `subgroup`: the u32 index of the thread's subgroup.
  void use_subgroup_matrices();

  /// Assembles the shader. `functions` goes at module scope, and `body` into `main`. The body may use `group`, the
  /// workgroup's index, and `thread`, the index within the workgroup. Both are i32, and `local` is `thread` as a u32.
  Shader finish(int width, const std::string& functions, int threads, const std::string& body, int64_t workgroups);

 private:
  static std::string word(size_t index);

  const backend::Kernel& kernel_;
  std::vector<uint32_t> uniforms_;
  std::vector<BufferUsage> usages_;
  std::vector<backend::ScalarOp> further_ops_;
  std::string directives_, builtins_;
  /// The expressions that `position` has written, so that equal strides share their uniforms.
  std::vector<std::pair<IntList, std::string>> stride_sums_;
};

/// Writes the WGSL for a kernel's instructions and stores. A thread's lanes lie along the dimension `lane_dim`.
class ProgramWriter {
 public:
  ProgramWriter(Module& module, const backend::Kernel& kernel, int width, size_t lane_dim)
      : module_(module), kernel_(kernel), width_(width), lane_dim_(lane_dim) {}

  /// Declares the indices of the dimensions with `role`, from their flattened index `flat`. Adjacent dimensions that
  /// are contiguous in all of `affines` are treated as one, which saves a division.
  std::string unflatten(backend::Role role, const std::string& flat, std::span<const backend::Affine> affines) const;
  std::string unflatten(backend::Role role, const std::string& flat) const;

  /// An expression for a load or a gather.
  std::string load(const backend::Instruction& load) const;
  /// Declares `v<i>`, the value of instruction `i`, which must not be a reduction.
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

/// The WGSL name of an instruction's value, such as "v3".
std::string value_name(int instruction);
/// An expression for the value that a reduction starts from.
std::string identity(backend::Type type, backend::ScalarOp op);

}  // namespace everygrad::webgpu
