// A kernel is a scalar program evaluated at every point of a box of indices, with reductions over some dimensions.
//
// That one description gives the meaning of Loop, Rows and Gemm. The forms differ only in what they promise about the
// program, which lets a backend run it faster.
#pragma once

#include <array>
#include <cstdint>
#include <memory>
#include <string>
#include <vector>

#include "backends/scalar_op.h"
#include "base/dtype.h"
#include "everygrad/shape.h"

namespace everygrad::backend {

/// No operand, buffer or parameter.
inline constexpr int kNone = -1;

/// The type that a kernel computes in, for elements of `dtype`. `Traits::storage_dtype` says how they are stored.
constexpr Type type_of(DType dtype) { return is_floating(compute_dtype(dtype)) ? Type::real : Type::integer; }

/// The dtype that stores an intermediate result of `type` without rounding it.
constexpr DType dtype_of(Type type) { return type == Type::real ? DType::float32 : DType::int32; }

enum class Form : uint8_t {
  /// Nothing that varies along a reduced dimension depends on a reduction. Every backend runs this form.
  loop,
  /// Reductions feed values that vary along the row, and further reductions: softmax, norms and their gradients.
  rows,
  /// One sum of a product of two loads, then an epilogue. The dimensions are ordered batch, row, column, reduced.
  /// The left factor does not vary along columns, nor the right along rows, and each has at most three bounds. The
  /// epilogue has no bounds or gathers, and its addresses are linear in the flattened row and column numbers.
  gemm,
  /// Over [outer, count, inner]: zeroes its one store's buffer, then adds instruction 0 at the store's address moved
  /// by instruction 1 (see `Lookup`). Both are plain loads. Every run must add in the same order. A patch neither
  /// zeroes nor adds: it writes, and the last of equal indices wins.
  scatter,
};

/// Loop and Rows have only `kept` dimensions, then `reduced` ones. A Gemm's `kept` dimensions are its batch.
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

/// The sum of each index times its stride, plus a parameter. It fits 32 bits, and strides may be negative.
struct Affine {
  IntList strides;
  int offset = kNone;
  bool operator==(const Affine&) const = default;
};

/// Holds where 0 <= position < limit.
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
    load,    ///< `buffer[address]` where all `bounds` hold; elsewhere the parameter `param`, or zero with none.
    gather,  ///< `buffer[address]`, moved by `lookup` of `args[0]`.
    scalar,  ///< `op` of `args`.
    reduce,  ///< `args[0]`, folded with `op` over all reduced dimensions.
  };

  Kind kind;
  Type type;
  ScalarOp op = ScalarOp::copy;
  /// Earlier instructions.
  std::array<int, 3> args = {kNone, kNone, kNone};
  int param = kNone;
  int buffer = kNone;
  Affine address = {};
  std::vector<Bound> bounds = {};
  Lookup lookup = {};

  bool operator==(const Instruction&) const = default;
};

/// Writes every element of `buffer` once: at each point, or at each row if the address has no reduced dimension.
struct Store {
  int value;
  int buffer;
  Affine address;
  Lookup lookup = {};
  /// Set for a patch, which writes only some elements. The others keep those of this array, whose buffer it takes
  /// over. Only a backend that updates in place gets one, and the number means nothing to it.
  int base = kNone;

  bool is_patch() const { return base != kNone; }
};

/// A buffer that is both loaded and stored is updated in place: its loads and its store then share one address.
struct Binding {
  DType dtype;
  int64_t size;
  bool stored;
};

/// A user's WGSL.
struct Shader {
  std::string name;
  std::string wgsl;
};

struct Kernel {
  Form form = Form::loop;
  Triangle triangle = Triangle::none;
  /// None is empty, and none has size 1, but for a Scatter's.
  std::vector<Dim> dims;
  std::vector<Instruction> program;
  std::vector<Store> stores;
  std::vector<Binding> buffers;
  /// With several parts, the backend divides each reduction's range between them as it likes, and each part stores
  /// its own result at the store's address plus `part * rows()`. A later kernel combines them.
  int64_t parts = 1;
  /// For WebGPU alone: runs in the program's place. The loads and then the stores only list its buffers, and the
  /// parameters are three counts of workgroups and then its uniforms.
  std::shared_ptr<const Shader> shader = nullptr;

  /// The product of the sizes of the dimensions with this role.
  int64_t extent(Role role) const;
  /// How many results each reduction has.
  int64_t rows() const { return extent(Role::kept) * extent(Role::row) * extent(Role::column); }
  bool reduces() const { return !dims.empty() && dims.back().role == Role::reduced; }
  /// Whether `affine` changes along a dimension with this role.
  bool varies(const Affine& affine, Role role) const;
  /// The stride of `affine` along the last dimension with this role, or 0 with none.
  int64_t last_stride(const Affine& affine, Role role) const;
  /// A Gemm's left (0) or right (1) factor.
  const Instruction& factor(int side) const;
};

/// When an instruction can be computed.
struct Placement {
  /// Whether its value changes along a row, which is to say along a reduced dimension.
  bool per_element = false;
  /// The longest chain of reductions behind it, itself included.
  int stage = 0;
};

std::vector<Placement> place(const Kernel& kernel);

/// Drops the instructions that no store needs, and all but the first of equal ones.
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

/// A Gemm's epilogue, as a Loop over [batch..., row, column]. Its `reduce` instruction has become a load from a new
/// last buffer, with strides of zero for the backend to replace.
Kernel epilogue_of(const Kernel& gemm);

}  // namespace everygrad::backend
