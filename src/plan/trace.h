// A trace is the planner's input: a list of flat arrays, each with the primitive operation that computes it. There are
// no views here. Each operand has its own strides, which say how it reads its array.
#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <vector>

#include "backends/kernel.h"
#include "base/check.h"
#include "base/small_vector.h"

namespace everygrad::plan {

/// A list with one element for each input of an operation. Recording a node is hot, so the usual three inputs or
/// fewer need no allocation.
template <class T>
using InputList = SmallVector<T, 3>;

enum class Primitive : uint8_t {
  /// The address that operand 0 would read. That operand has strides, but no array.
  iota,
  /// Applies `op` to the operands.
  map,
  /// Operand 0 where its bounds hold, and the number in operand 1 elsewhere.
  window,
  /// Reduces operand 0 with `op`.
  reduce,
  /// The sum of the product of two operands. Each is zero outside its bounds.
  contract,
  /// Reads operand 0 at the indices in operand 1, as `lookup` describes.
  gather,
  /// Runs over [outer, count, inner]. Starts from zeros [outer, lookup.limit, inner], and adds operand 0 at the indices
  /// in operand 1. With a third operand it starts from that array, and overwrites instead of adding.
  scatter,
  /// The array of operand 1, with operand 0 written to the elements that operand 1 addresses.
  patch,
  /// Runs a user's shader, which reads the whole array of each operand and writes any number of outputs.
  custom,
  /// One pass of fused attention. The operands and outputs are those of `backend::Attention`.
  attention,
};

/// One call of a user's shader.
struct ShaderLaunch {
  backend::Shader shader;
  /// The counts of workgroups along three axes, then the shader's uniforms.
  std::vector<uint32_t> words;
};

struct Operand {
  IntList strides;
  /// The offset into the operand's array or, for an operand with no array, the bits of a number. It is a parameter of
  /// the plan, so a new value needs no new plan.
  uint32_t word = 0;
};

/// Limits one operand to the points where 0 <= position < limit.
struct OperandBound {
  int operand;
  Operand position;
  int64_t limit;
};

/// One primitive, evaluated at every point of `dims`. The result is row-major over the dimensions that are not reduced.
struct Operation {
  Primitive primitive = Primitive::map;
  backend::ScalarOp op = backend::ScalarOp::copy;
  backend::Triangle triangle = backend::Triangle::none;
  IntList dims;
  /// A `backend::Role` for each dimension, two bits each.
  uint64_t roles = 0;
  InputList<Operand> operands;
  std::vector<OperandBound> bounds;
  backend::Lookup lookup;
  /// Set only for `Primitive::custom`.
  std::shared_ptr<const ShaderLaunch> launch;
  /// Set only for `Primitive::attention`.
  std::shared_ptr<const backend::Attention> attention;

  int arity() const { return static_cast<int>(operands.size()); }
  backend::Role role(size_t dim) const { return static_cast<backend::Role>((roles >> (2 * dim)) & 3); }
  /// Whether an operand's offset is a parameter of the plan. An offset of zero is compiled in, which lets the load
  /// fuse. The loads of a window or a patch never fuse, so their offsets are always parameters.
  bool has_offset(int operand) const {
    return operands[operand].word != 0 || primitive == Primitive::window || primitive == Primitive::patch;
  }
  void add_dim(int64_t size, backend::Role role) {
    roles |= static_cast<uint64_t>(role) << (2 * dims.size());
    dims.push_back(size);
  }
};

/// One array of a trace. The outputs of an operation are consecutive entries, and the first of them holds the
/// operation's inputs and parameters.
struct Entry {
  /// Null for an input of the trace.
  const Operation* operation;
  /// Which output of the operation this array is.
  int output_index;
  /// For each operand, the earlier entry that it reads, or `kNone` for a number. Any further entries only have to be
  /// computed first.
  InputList<int> inputs;
  DType dtype;
  int64_t size;
  /// The operation that computes a quantized array is a copy of its buffer's words, as int32.
  backend::Quantization quantization;
  /// Whether the array is needed after the run. An input that is not live may be overwritten.
  bool live;
  /// Whether the array is the next value of some training state, such as a parameter.
  bool state;
  /// The position of the operation's parameters in `Trace::params`: one for each operand, then one for each bound,
  /// then the words of its launch.
  int first_param;
  /// The public op that recorded the operation. Only the profiler uses it.
  Caller caller;

  bool starts_operation() const { return operation != nullptr && output_index == 0; }
  bool is_quantized() const { return quantization != backend::Quantization::none; }
};

struct Trace {
  /// The trace's inputs come first, and every entry comes after those that it reads.
  std::vector<Entry> entries;
  /// The host numbers of this run. They are not part of the plan cache's key.
  std::vector<uint32_t> params;

  /// Appends an entry, and the parameters of the operation that it starts.
  void add(Entry entry);
  /// The number of outputs of the operation that starts at `entry`.
  int output_count(int entry) const;
  /// Writes everything that a plan depends on, so that traces with equal keys can share a plan. Of the host numbers,
  /// only which offsets are zero matters.
  void write_key(std::vector<uint32_t>& key) const;
};

}  // namespace everygrad::plan
