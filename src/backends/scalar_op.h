// The scalar ops that every backend implements. Each backend switches over them without a default case, so the build
// fails until every backend handles a new op.
#pragma once

#include <cstddef>
#include <cstdint>

namespace everygrad::backend {

/// The types that a kernel computes in: `real` is float32, and `integer` is int32. A load widens a narrower dtype to
/// one of them. A store narrows it again, exactly, since the program has already rounded the value.
enum class Type : uint8_t { real, integer };

/// Ops on floats follow IEEE 754 for infinities and NaN. Comparisons give the integer 0 or 1. Integers wrap around.
enum class ScalarOp : uint8_t {
  // On either type.
  copy,
  select,  ///< a != 0 ? b : c, for an integer a.

  // On floats.
  neg,
  abs,
  floor,
  sqrt,
  exp,
  log,
  sin,
  cos,
  tanh,
  erf,
  round_float16,   ///< The nearest float16, with ties to even. It is infinite beyond that range.
  round_bfloat16,  ///< The same for bfloat16.
  to_integer,      ///< Rounds towards zero.
  to_bits,         ///< The same 32 bits, as an integer.
  add,
  sub,
  mul,
  div,
  max,   ///< NaN if either is.
  min,   ///< NaN if either is.
  pow,   ///< As C's pow.
  fmod,  ///< As C's fmod, which is exact.
  eq,
  ne,
  lt,
  le,

  // On integers.
  to_real,
  iadd,
  isub,
  imul,
  idiv,  ///< Rounds towards zero; a / 0 is 0.
  imax,
  imin,
  iand,
  ior,
  ixor,
  ieq,
  ine,
  ilt,
  ile,
  random,  ///< 31 random bits for the counter a and the key (b, c): see `random_bits`.
};

inline constexpr size_t kScalarOps = static_cast<size_t>(ScalarOp::random) + 1;

/// The type of an op's operands. It does not apply to `copy` and `select`, which take either type.
constexpr Type operand_type(ScalarOp op) { return op >= ScalarOp::to_real ? Type::integer : Type::real; }

constexpr bool is_comparison(ScalarOp op) {
  return (op >= ScalarOp::eq && op <= ScalarOp::le) || (op >= ScalarOp::ieq && op <= ScalarOp::ile);
}

/// Whether the result is always one of the operands, but for its sign.
constexpr bool picks_an_operand(ScalarOp op) {
  return op <= ScalarOp::abs || op == ScalarOp::max || op == ScalarOp::min;
}

/// The multipliers of a mixing round, from MurmurHash3's finalizer.
inline constexpr uint32_t kMix1 = 0x85ebca6b, kMix2 = 0xc2b2ae35;

constexpr uint32_t mix_bits(uint32_t x) {
  x = (x ^ (x >> 16)) * kMix1;
  x = (x ^ (x >> 13)) * kMix2;
  return x ^ (x >> 16);
}

/// Computes `ScalarOp::random`. It uses only 32-bit arithmetic, since shaders have nothing wider.
constexpr uint32_t random_bits(uint32_t counter, uint32_t key0, uint32_t key1) {
  return mix_bits(mix_bits(counter + key0) ^ key1) >> 1;
}

/// The bits of the value that a reduction with `op` starts from. Reductions use add, mul, max, min and their integer
/// forms.
constexpr uint32_t identity_bits(ScalarOp op) {
  switch (op) {
    case ScalarOp::mul: return 0x3f800000;
    case ScalarOp::max: return 0xff800000;
    case ScalarOp::min: return 0x7f800000;
    case ScalarOp::imul: return 1;
    case ScalarOp::imax: return 0x80000000;
    case ScalarOp::imin: return 0x7fffffff;
    default: return 0;
  }
}

}  // namespace everygrad::backend
