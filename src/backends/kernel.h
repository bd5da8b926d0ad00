// A kernel is a scalar program that runs at every point of a box of indices, and may reduce some of its dimensions. A
// row is the set of points that one result of a reduction covers.
//
// That definition gives the meaning of the forms Loop, Rows and Gemm. They differ only in what they guarantee about the
// program, and a backend uses the guarantees to run it faster.
#pragma once

#include <array>
#include <cstdint>
#include <memory>
#include <string>
#include <vector>

#include "backends/attention.h"
#include "backends/quantization.h"
#include "backends/scalar_op.h"
#include "base/dtype.h"
#include "everygrad/shape.h"

namespace everygrad::backend {

/// Marks an absent operand, buffer or parameter.
inline constexpr int kNone = -1;

/// The type that a kernel computes in, for elements of `dtype`. `Traits::storage_dtype` says how they are stored.
constexpr Type type_of(DType dtype) { return is_floating(compute_dtype(dtype)) ? Type::real : Type::integer; }

/// The dtype that stores an intermediate result of `type` without rounding it.
constexpr DType dtype_of(Type type) { return type == Type::real ? DType::float32 : DType::int32; }

enum class Form : uint8_t {
  /// No value that varies along a row depends on a reduction. Every backend runs this form.
  loop,
  /// The result of a reduction feeds values that vary along the row, or further reductions. Softmax, the norms and
  /// their gradients have this form.
  rows,
  /// A matrix product: one sum over the product of two loads (the factors), then an elementwise epilogue. The
  /// dimensions are ordered batch, row, column, reduced. The left factor does not vary along columns, nor the right one
  /// along rows. Each factor has at most three bounds, and may have any floating-point dtype or be quantized. The
  /// epilogue has no bounds or gathers, and its addresses are
  /// linear in the flattened row and column numbers.
  gemm,
  /// Runs over [outer, count, inner], and has one store. Instruction 0 loads an update and instruction 1 an index; both
  /// are plain loads. The kernel zeroes its buffer, then adds each update at the store's address, moved by the index
  /// (see `Lookup`). Every run must add in the same order. If the store is a patch, the kernel neither zeroes nor adds:
  /// it overwrites, and the last of equal indices wins. No buffer is quantized, and only a patch has 16-bit floats.
  scatter,
  /// One pass of fused attention; see attention.h.
  attention,
};

/// The role of a dimension. Loop and Rows have only `kept` dimensions followed by `reduced` ones. The `kept` dimensions
/// of a Gemm are its batch.
enum class Role : uint8_t { kept, row, column, reduced };

/// Work that a Gemm may skip. A backend is free to ignore it.
enum class Triangle : uint8_t {
  none,
  lower_result,  ///< Sums whose column is past their row may be given as zero.
  lower_left,    ///< The left factor is zero wherever k is past the row.
  upper_left,    ///< The left factor is zero wherever k is before the row.
};

struct Dim {
  int64_t size;
  Role role;
  bool operator==(const Dim&) const = default;
};

/// The sum of each index times its stride, plus the parameter `offset`. The sum fits 32 bits. Strides may be negative.
struct Affine {
  IntList strides;
  int offset = kNone;
  bool operator==(const Affine&) const = default;
};

/// A condition that is true where 0 <= position < limit.
struct Bound {
  Affine position;
  int64_t limit;
  bool operator==(const Bound&) const = default;
};

/// Moves an address by `stride` times a computed index, which is first clamped to [0, limit).
struct Lookup {
  int64_t stride = 0;
  int64_t limit = 0;
  bool operator==(const Lookup&) const = default;
};

struct Instruction {
  enum class Kind : uint8_t {
    param,   ///< The parameter `param`.
    index,   ///< The value of `address` itself.
    load,    ///< `buffer[address]` where all `bounds` hold. Elsewhere the parameter `param`, or zero if it has none.
    gather,  ///< `buffer[address]`, moved by `lookup` of `args[0]`.
    scalar,  ///< `op` of `args`.
    reduce,  ///< `args[0]`, reduced with `op` over the row.
  };

  Kind kind;
  Type type;
  ScalarOp op = ScalarOp::copy;
  /// The positions of earlier instructions in the program.
  std::array<int, 3> args = {kNone, kNone, kNone};
  int param = kNone;
  int buffer = kNone;
  Affine address = {};
  std::vector<Bound> bounds = {};
  Lookup lookup = {};

  bool operator==(const Instruction&) const = default;
};

/// Writes the instruction `value` to every element of `buffer` once. It writes at each point or, if the address does
/// not vary along the row, once for each row.
struct Store {
  int value;
  int buffer;
  Affine address;
  Lookup lookup = {};
  /// Set for a patch, which is a store that writes only some elements. The patch takes over the buffer of the array
  /// `base`, and the other elements keep their values. Only a backend that updates in place gets a patch, and it has no
  /// use for this number.
  int base = kNone;

  bool is_patch() const { return base != kNone; }
};

/// One buffer of a kernel. A buffer that is both loaded and stored is updated in place, and its loads and its store
/// then have the same address.
struct Binding {
  DType dtype;
  int64_t size;
  bool stored;
  /// A quantized buffer is only loaded. `size` counts its elements, and they are not rounded to `dtype`.
  Quantization quantization = Quantization::none;

  bool is_quantized() const { return quantization != Quantization::none; }
};

/// The WGSL source of a user's custom kernel.
struct Shader {
  std::string name;
  std::string wgsl;
};

struct Kernel {
  Form form = Form::loop;
  Triangle triangle = Triangle::none;
  /// No dimension has size 0. Only a Scatter has dimensions of size 1.
  std::vector<Dim> dims;
  std::vector<Instruction> program;
  std::vector<Store> stores;
  std::vector<Binding> buffers;
  /// With more than one part, the backend divides each row between the parts as it likes. Each part stores its own
  /// result at the store's address plus `part * rows()`, and a later kernel combines the results.
  int64_t parts = 1;
  /// A custom shader, which runs instead of the program. Only WebGPU gets one. The loads and then the stores only list
  /// the shader's buffers. The parameters are three counts of workgroups, then the shader's uniforms.
  std::shared_ptr<const Shader> shader = nullptr;
  /// Set for `Form::attention`.
  std::shared_ptr<const Attention> attention = nullptr;

  /// The product of the sizes of the dimensions with this role.
  int64_t extent(Role role) const;
  /// How many results each reduction has.
  int64_t rows() const { return extent(Role::kept) * extent(Role::row) * extent(Role::column); }
  bool reduces() const { return !dims.empty() && dims.back().role == Role::reduced; }
  /// Whether `affine` changes along a dimension with this role.
  bool varies(const Affine& affine, Role role) const;
  /// The stride of `affine` along the last dimension with this role, or 0 if there is no such dimension.
  int64_t last_stride(const Affine& affine, Role role) const;
  /// A Gemm's left (0) or right (1) factor.
  const Instruction& factor(int side) const;
  /// Whether the program only lists the operands of hand-written code, as for a custom shader and for attention.
  bool is_opaque() const { return shader != nullptr || attention != nullptr; }
};

/// Where an instruction is evaluated within a kernel.
struct Placement {
  /// Whether the instruction's value varies along a row.
  bool per_element = false;
  /// The length of the longest chain of reductions that the instruction depends on, counting itself.
  int stage = 0;
};

/// Returns the placement of each instruction.
std::vector<Placement> place(const Kernel& kernel);

/// Removes the instructions that no store needs, and merges equal instructions.
void prune(Kernel& kernel);

/// Calls `visit` with every address and bound of `kernel`.
template <class K, class Visit>
void for_each_affine(K& kernel, Visit visit) {
  using Kind = Instruction::Kind;
  for (auto& instruction : kernel.program) {
    if (instruction.kind != Kind::index && instruction.buffer == kNone) continue;
    visit(instruction.address);
    for (auto& bound : instruction.bounds) visit(bound.position);
  }
  for (auto& store : kernel.stores) visit(store.address);
}

/// Returns a Gemm's epilogue as a Loop over [batch..., row, column]. The `reduce` instruction becomes a load from a new
/// last buffer. That load has strides of zero, which the backend replaces.
Kernel epilogue_of(const Kernel& gemm);

}  // namespace everygrad::backend
