// What the planner is given: primitives over flat arrays. There are no views here, since each operand says with its
// own strides how it reads its array.
#pragma once

#include <array>
#include <vector>

#include "backends/kernel.h"
#include "base/check.h"

namespace everygrad::plan {

enum class Primitive : uint8_t {
  iota,      ///< The address of operand 0, which has no array.
  map,       ///< `op` of the operands.
  window,    ///< Operand 0 where its bounds hold, and the number in operand 1 elsewhere.
  reduce,    ///< Operand 0, folded with `op`.
  contract,  ///< The sum of the product of two operands, each zero outside its bounds.
  gather,    ///< Operand 0, moved by `lookup` of operand 1.
  scatter,   ///< Over [outer, count, inner]: zeros [outer, lookup.limit, inner], plus operand 0 at index operand 1.
             ///< With an operand 2: that array, with operand 0 written at index operand 1.
  patch,     ///< The array of operand 1, with operand 0 written where operand 1 would read.
  custom,    ///< The first output of a user's shader. Operand 0 is the chain of parts that holds its other arrays.
  part,      ///< Another such output; or a link, from an array in operand 0 to the link before it in operand 1.
};

/// One call of a user's shader.
struct Launch {
  backend::Shader shader;
  size_t outputs;
  /// Its parameters, which follow those of its operand.
  std::vector<uint32_t> words;
};

struct Operand {
  IntList strides;
  /// The offset into the array; with no array, the bits of a number. Host numbers do not change a plan.
  uint32_t word = 0;
};

/// Holds where 0 <= position < limit, for one operand.
struct OperandBound {
  int operand;
  Operand position;
  int64_t limit;
};

/// One primitive, evaluated over `dims`. The result is row-major over those that are not reduced.
struct Operation {
  Primitive primitive = Primitive::map;
  backend::ScalarOp op = backend::ScalarOp::copy;
  backend::Triangle triangle = backend::Triangle::none;
  int arity = 0;
  IntList dims;
  /// A `backend::Role` for each dimension, two bits each.
  uint64_t roles = 0;
  std::array<Operand, 3> operands;
  std::vector<OperandBound> bounds;
  backend::Lookup lookup;
  std::shared_ptr<const Launch> launch;

  backend::Role role(size_t dim) const { return static_cast<backend::Role>((roles >> (2 * dim)) & 3); }
  /// Whether an operand's offset is a parameter. Zero is not, so that its load can fuse, which a window's or a
  /// patch's never does.
  bool has_offset(int operand) const {
    return operands[operand].word != 0 || primitive == Primitive::window || primitive == Primitive::patch;
  }
  void add_dim(int64_t size, backend::Role role) {
    roles |= static_cast<uint64_t>(role) << (2 * dims.size());
    dims.push_back(size);
  }
};

/// One array of a trace.
struct Entry {
  /// Null for an input.
  const Operation* operation;
  /// For each operand an earlier entry, or none.
  std::array<int, 3> inputs;
  DType dtype;
  int64_t size;
  /// Whether it is needed after the run. An input that is not may be overwritten.
  bool live;
  /// Whether it is the next value of some training state.
  bool state;
  /// Where its parameters start: one for each operand, then one for each bound.
  int first_param;
  /// The op that recorded it, for the profiler alone.
  Caller caller;
};

/// Entries in an order in which they can be computed, inputs first.
struct Trace {
  std::vector<Entry> entries;
  std::vector<uint32_t> params;

  void add(Entry entry);
};

}  // namespace everygrad::plan
