#include "backends/shader/scalar_forms.h"

#include <algorithm>
#include <vector>

#include "base/check.h"

namespace everygrad::shader {
namespace {

using backend::ScalarOp;

/// A shader function of the operands `a`, `b` and `c`. `signature` has one letter for the result's type, and then one
/// for each operand's: "BR" is a bool function of one float.
struct Function {
  std::string_view name, signature, body;
};

/// Helper functions. Each may call those before it.
constexpr Function kHelpers[] = {
    {"magnitude", "IR", "bits(a) & I(0x7fffffff)"},
    {"is_nan", "BR", "magnitude(a) > I(0x7f800000)"},
    {"is_inf", "BR", "magnitude(a) == I(0x7f800000)"},
    {"ordered", "BRR", "max(magnitude(a), magnitude(b)) <= I(0x7f800000)"},
    {"infinity", "R", "real(opaque(I(0x7f800000)))"},
    {"not_a_number", "R", "real(opaque(I(0x7fc00000)))"},
    {"keep_nan", "RRR", "select(b, a, is_nan(a))"},
    {"truth", "IB", "select(I(0), I(1), a)"},
    {"is_odd", "BR", "a - R(2.0) * floor(a * R(0.5)) == R(1.0)"},
    {"safe_exp", "RR", "keep_nan(a, select(select(exp(a), infinity(), a > R(88.7228)), R(0.0), a < R(-103.0)))"},
    // Near 1, a built-in logarithm has a small absolute error but a large relative one. There this uses log(a) = 2
    // atanh((a - 1) / (a + 1)).
    {"twice_atanh", "RR", "a * (R(2.0) + a * a * (R(0.66666667) + a * a * (R(0.4) + a * a * R(0.28571429))))"},
    {"finite_log", "RR", "select(log(a), twice_atanh((a - R(1.0)) / (a + R(1.0))), abs(a - R(1.0)) < R(0.25))"},
    {"safe_log", "RR",
     "select(select(select(finite_log(a), a, magnitude(a) >= I(0x7f800000)), not_a_number(), a < R(0.0)), -infinity(), "
     "magnitude(a) == I(0))"},
    // A built-in sine may be off by 2^-11, and has no promised accuracy beyond pi. `sine_near` computes sin(a - b pi)
    // by a Taylor series, with pi split into three floats (Cody-Waite reduction).
    {"sine_series", "RRR",
     "a + a * b * (R(-0.16666667) + b * (R(8.3333333e-3) + b * (R(-1.9841270e-4) + b * (R(2.7557319e-6) + b * "
     "(R(-2.5052108e-8) + b * R(1.6059044e-10))))))"},
    {"small_sine", "RR", "clamp(sine_series(a, a * a), R(-1.0), R(1.0))"},
    // `exactly` keeps the compiler from reassociating the arithmetic around it.
    {"exactly", "RR", "real(opaque(bits(a)))"},
    {"sine_near", "RRR",
     "select(small_sine(clamp(exactly(exactly(a - b * R(3.140625)) - b * R(9.6750259e-4)) - b * R(1.5099580e-7), "
     "R(-2.0), R(2.0))), not_a_number(), magnitude(a) >= I(0x7f800000))"},
    {"negate_if", "RRB", "select(a, -a, b)"},
    {"sine", "RRR", "negate_if(sine_near(a, b), is_odd(b))"},
    {"cosine", "RRR", "negate_if(sine_near(a, b + R(0.5)), !is_odd(b))"},
    // The same formulas as in the CPU backend. `b` is the square of `a`.
    {"tanh_of", "RRR",
     "select(R(1.0) - R(2.0) / (exp(clamp(a + a, R(-30.0), R(30.0))) + R(1.0)), a * (R(1.0) + b * (R(-0.33333333) + b "
     "* (R(0.13333333) + b * (R(-0.053968254) + b * R(0.021869489))))), b < R(0.09))"},
    {"erf_tail", "RR",
     "a * (R(0.254829592) + a * (R(-0.284496736) + a * (R(1.421413741) + a * (R(-1.453152027) + a * "
     "R(1.061405429)))))"},
    {"erf_of", "RRR",
     "select(sign(a) * (R(1.0) - erf_tail(R(1.0) / (R(1.0) + R(0.3275911) * abs(a))) * exp(-b)), R(1.12837917) * a * "
     "(R(1.0) + b * (R(-0.33333333) + b * (R(0.1) + b * (R(-0.023809524) + b * (R(4.6296296e-3) - b * "
     "R(7.5757576e-4)))))), b < R(0.25))"},
    {"small_erf", "RR", "erf_of(a, a * a)"},
    // `power` is |a| to the power b. `signed_power` adds the sign, or the NaN, that a negative a gives.
    {"power", "RRR", "select(safe_exp(b * safe_log(abs(a))), R(1.0), both(magnitude(a) == I(0x3f800000), !is_nan(b)))"},
    {"signed_power", "RRR",
     "select(negate_if(power(a, b), both(bits(a) < I(0), is_odd(b))), not_a_number(), both(both(a < R(0.0), "
     "!is_inf(a)), floor(b) != b))"},
    // For fmod. `less_product` is a - b c. It splits b and c into halves of 12 bits, whose products are exact.
    {"high", "RR", "real(bits(a) & I(-4096))"},
    {"less_product", "RRRR",
     "exactly(exactly(exactly(a - high(b) * high(c)) - high(b) * (c - high(c))) - (b - high(b)) * high(c)) - (b - "
     "high(b)) * (c - high(c))"},
    {"wrapped", "RRR", "select(select(a, a - b, a >= b), a + b, a < R(0.0))"},
    {"left_over", "RRR", "select(wrapped(less_product(a, b, floor(a / b)), b), a, a < b)"},
    // Floats in the binade of `b` are spaced as float16s are near `a`, so adding `b` rounds `a`.
    {"float16_rounder", "RR", "real(max(bits(a) & I(0x7f800000), I(0x38800000)) + I(13 << 23))"},
    {"rounded_by", "RRR", "exactly(a + b) - b"},
    {"float16_magnitude", "RR",
     "select(rounded_by(a, float16_rounder(a)), real(max(bits(a), I(0x7f800000))), bits(a) >= I(0x477ff000))"},
    {"quotient", "III", "I(U(abs(a)) / max(U(abs(b)), U(1u)))"},
    {"shift_in", "UUU", "a ^ (a >> b)"},
    {"mix_bits", "UU", "shift_in(shift_in(shift_in(a, U(16u)) * U(0x85ebca6bu), U(13u)) * U(0xc2b2ae35u), U(16u))"},
};

constexpr Function form_of(ScalarOp op) {
  switch (op) {
    case ScalarOp::copy:
    case ScalarOp::select: return {};
    case ScalarOp::neg: return {"op_neg", "RR", "-a"};
    case ScalarOp::abs: return {"op_abs", "RR", "real(magnitude(a))"};
    case ScalarOp::floor: return {"op_floor", "RR", "select(floor(a), a, magnitude(a) >= I(0x4b000000))"};
    case ScalarOp::sqrt:
      return {"op_sqrt", "RR", "select(select(sqrt(a), a, magnitude(a) >= I(0x7f800000)), not_a_number(), a < R(0.0))"};
    case ScalarOp::exp: return {"op_exp", "RR", "safe_exp(a)"};
    case ScalarOp::log: return {"op_log", "RR", "safe_log(a)"};
    case ScalarOp::sin: return {"op_sin", "RR", "sine(a, floor(a * R(0.31830989) + R(0.5)))"};
    case ScalarOp::cos: return {"op_cos", "RR", "cosine(a, floor(a * R(0.31830989)))"};
    case ScalarOp::tanh: return {"op_tanh", "RR", "keep_nan(a, tanh_of(a, a * a))"};
    case ScalarOp::erf: return {"op_erf", "RR", "keep_nan(a, small_erf(clamp(a, R(-6.0), R(6.0))))"};
    case ScalarOp::round_float16:
      return {"op_round_float16", "RR", "real(bits(float16_magnitude(real(magnitude(a)))) | (bits(a) ^ magnitude(a)))"};
    case ScalarOp::round_bfloat16:
      return {"op_round_bfloat16", "RR",
              "real(select(bits(a) + I(0x7fff) + ((bits(a) >> U(16u)) & I(1)), I(0x7fc00000), is_nan(a)) & I(-65536))"};
    case ScalarOp::to_integer:
      return {"op_to_integer", "IR",
              "select(select(I(clamp(a, R(-2147483648.0), R(2147483520.0))), I(0x7fffffff), a > R(2147483520.0)), "
              "I(0), is_nan(a))"};
    case ScalarOp::to_bits: return {"op_to_bits", "IR", "bits(a)"};
    case ScalarOp::add: return {"op_add", "RRR", "a + b"};
    case ScalarOp::sub: return {"op_sub", "RRR", "a - b"};
    case ScalarOp::mul: return {"op_mul", "RRR", "a * b"};
    case ScalarOp::div: return {"op_div", "RRR", "a / b"};
    case ScalarOp::max: return {"op_max", "RRR", "keep_nan(a, keep_nan(b, select(b, a, a > b)))"};
    case ScalarOp::min: return {"op_min", "RRR", "keep_nan(a, keep_nan(b, select(b, a, a < b)))"};
    case ScalarOp::pow:
      return {"op_pow", "RRR",
              "select(signed_power(a, b), R(1.0), either(magnitude(b) == I(0), bits(a) == I(0x3f800000)))"};
    case ScalarOp::fmod:
      return {"op_fmod", "RRR",
              "keep_nan(b, select(negate_if(left_over(abs(a), abs(b)), bits(a) < I(0)), not_a_number(), "
              "either(magnitude(b) == I(0), magnitude(a) >= I(0x7f800000))))"};
    case ScalarOp::eq: return {"op_eq", "IRR", "truth(both(a == b, ordered(a, b)))"};
    case ScalarOp::ne: return {"op_ne", "IRR", "truth(either(a != b, !ordered(a, b)))"};
    case ScalarOp::lt: return {"op_lt", "IRR", "truth(both(a < b, ordered(a, b)))"};
    case ScalarOp::le: return {"op_le", "IRR", "truth(both(a <= b, ordered(a, b)))"};
    case ScalarOp::to_real: return {"op_to_real", "RI", "R(a)"};
    case ScalarOp::iadd: return {"op_iadd", "III", "a + b"};
    case ScalarOp::isub: return {"op_isub", "III", "a - b"};
    case ScalarOp::imul: return {"op_imul", "III", "a * b"};
    case ScalarOp::idiv:
      return {"op_idiv", "III", "quotient(a, b) * select(select(I(1), I(-1), (a ^ b) < I(0)), I(0), b == I(0))"};
    case ScalarOp::imax: return {"op_imax", "III", "max(a, b)"};
    case ScalarOp::imin: return {"op_imin", "III", "min(a, b)"};
    case ScalarOp::iand: return {"op_iand", "III", "a & b"};
    case ScalarOp::ior: return {"op_ior", "III", "a | b"};
    case ScalarOp::ixor: return {"op_ixor", "III", "a ^ b"};
    case ScalarOp::ieq: return {"op_ieq", "III", "truth(a == b)"};
    case ScalarOp::ine: return {"op_ine", "III", "truth(a != b)"};
    case ScalarOp::ilt: return {"op_ilt", "III", "truth(a < b)"};
    case ScalarOp::ile: return {"op_ile", "III", "truth(a <= b)"};
    case ScalarOp::random: return {"op_random", "IIII", "I(mix_bits(mix_bits(U(a) + U(b)) ^ U(c)) >> U(1u))"};
  }
  return {};
}

std::string define(Language language, const Function& function) {
  const std::string_view result = function.signature.substr(0, 1);
  std::string operands;
  for (size_t i = 1; i < function.signature.size(); ++i) {
    const std::string_view name = std::string_view("abc").substr(i - 1, 1), type = function.signature.substr(i, 1);
    operands += i > 1 ? ", " : "";
    operands += language == Language::wgsl ? concat(name, ": ", type) : concat(type, " ", name);
  }
  const std::string head = language == Language::wgsl ? concat("fn ", function.name, "(", operands, ") -> ", result)
                                                      : concat(result, " ", function.name, "(", operands, ")");
  return concat(head, " { return ", function.body, "; }\n");
}

}  // namespace

std::string scalar_functions(Language language, const backend::Kernel& kernel, std::span<const ScalarOp> further) {
  std::vector<bool> used(backend::kScalarOps);
  for (const ScalarOp op : further) used[static_cast<size_t>(op)] = true;
  for (const backend::Instruction& instruction : kernel.program) used[static_cast<size_t>(instruction.op)] = true;
  std::string text;
  for (size_t op = 0; op < used.size(); ++op) {
    const Function function = form_of(static_cast<ScalarOp>(op));
    if (used[op] && !function.name.empty()) text += define(language, function);
  }
  // Prepend the helpers that the text calls. Going backwards also finds those that other helpers call.
  for (size_t i = std::size(kHelpers); i-- > 0;) {
    if (text.find(concat(kHelpers[i].name, "(")) != std::string::npos) text.insert(0, define(language, kHelpers[i]));
  }
  return text;
}

std::string apply(ScalarOp op, std::string_view a, std::string_view b, std::string_view c) {
  if (op == ScalarOp::copy) return std::string(a);
  if (op == ScalarOp::select) return concat("select(", c, ", ", b, ", ", a, " != I(0))");
  const Function function = form_of(op);
  const size_t operands = function.signature.size() - 1;
  return concat(function.name, "(", a, operands > 1 ? concat(", ", b) : "", operands > 2 ? concat(", ", c) : "", ")");
}

}  // namespace everygrad::shader
