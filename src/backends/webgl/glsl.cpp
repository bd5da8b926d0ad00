#include "backends/webgl/glsl.h"

#include <algorithm>

#include "backends/shader/scalar_forms.h"
#include "base/check.h"
#include "base/integers.h"

namespace everygrad::webgl {
namespace {

using namespace backend;
using Kind = Instruction::Kind;
using std::string;

constexpr const char* kHeader = R"(#version 300 es
precision highp float;
precision highp int;
precision highp isampler2D;
#define R float
#define I int
#define U uint
#define B bool
#define bits floatBitsToInt
#define real intBitsToFloat
out ivec4 result;
)";

// Helpers for every shader. The uniform `w0` is zero, which the compiler cannot know. Addresses count elements, and `w`
// is the logarithm of the texture's width.
//  - `texel` reads the texel that holds an address, and `one` reads the element itself.
//  - `four` reads four consecutive elements from any address, aligned or not.
//  - `take` divides the flat index `rest` by a dimension's size, and returns the remainder.
constexpr const char* kPrelude = R"(
I opaque(I a) { return a ^ w0; }
B both(B a, B b) { return a && b; }
B either(B a, B b) { return a || b; }
R select(R a, R b, B c) { return c ? b : a; }
I select(I a, I b, B c) { return c ? b : a; }
I pick(ivec4 v, I lane) { ivec2 h = (lane & 2) == 0 ? v.xy : v.zw; return (lane & 1) == 0 ? h.x : h.y; }
ivec4 texel(isampler2D s, I w, I at) { return texelFetch(s, ivec2((at >> 2) & ((1 << w) - 1), at >> (w + 2)), 0); }
I one(isampler2D s, I w, I at) { return pick(texel(s, w, at), at); }
ivec4 four(isampler2D s, I w, I at) {
  ivec4 a = texel(s, w, at);
  if ((at & 3) != 0) {
    ivec4 b = texel(s, w, at + 3);
    a = (at & 1) == 0 ? ivec4(a.zw, b.xy) : (at & 2) == 0 ? ivec4(a.yzw, b.x) : ivec4(a.w, b.xyz);
  }
  return a;
}
I take(inout I rest, I size) { I whole = rest; rest = I(U(whole) / U(size)); return whole - rest * size; }
)";

/// Expressions for where a load reads: its address, then the position of each of its bounds.
using Location = std::vector<string>;

const Affine& affine_of(const Instruction& load, size_t i) {
  return i == 0 ? load.address : load.bounds[i - 1].position;
}

string convert(const string& value, Type from, Type to) {
  return from == to ? value : concat(to == Type::real ? "real(" : "bits(", value, ")");
}

/// A call of the constructor `type`, with the arguments `lane(0)` to `lane(3)`.
template <class Lane>
string from_lanes(const char* type, Lane lane) {
  string text = type;
  for (int n = 0; n < kLanes; ++n) text += (n == 0 ? "(" : ", ") + lane(n);
  return text + ")";
}

class Generator {
 public:
  explicit Generator(const Kernel& kernel) : kernel_(kernel), store_(kernel.stores[0]), placements_(place(kernel)) {
    shader_.words.resize(width_word(kernel.buffers.size()));
    for (size_t d = 0; d < kernel.dims.size(); ++d) {
      if (is_reduced(d)) {
        reduced_.insert(reduced_.begin(), d);
      } else {
        const auto stride = [&](size_t dim) { return store_.address.strides[dim]; };
        kept_.insert(std::ranges::upper_bound(kept_, stride(d), {}, stride), d);
      }
    }
  }

  Shader generate() {
    const size_t target = kernel_.buffers.size() - 1;
    per_fragment_ = concat("I first = ((I(gl_FragCoord.y) << w", width_word(target), ") + I(gl_FragCoord.x)) * 4;\n",
                           "I lanes = min(4, ", uniform(kernel_.parts * kernel_.rows()),
                           " - first);\nresult = ivec4(0);\nif (lanes <= 0) return;\n");
    const bool by_vectors = kernel_.form == Form::gemm && kernel_.dims[kept_[0]].role != Role::kept &&
                            kernel_.dims[kept_[0]].size % kLanes == 0;
    if (by_vectors) emit_gemm_sums();
    const string lane = evaluate_lane(by_vectors);

    string& source = shader_.source;
    source = concat(kHeader, "layout(std140) uniform Words { I w0");
    for (size_t i = 1; i < shader_.words.size(); ++i) source += concat(", w", i);
    source += concat("; };\n", target > 0 ? concat("uniform isampler2D t[", target, "];") : "", kPrelude,
                     shader::scalar_functions(shader::Language::glsl, kernel_), "void main() {\n", per_fragment_,
                     "for (I lane = 0; lane < lanes; ++lane) {\n", lane, "}\n}\n");
    return std::move(shader_);
  }

 private:
  bool is_reduced(size_t dim) const { return kernel_.dims[dim].role == Role::reduced; }

  /// Adds a uniform that holds `value`, and returns its name.
  string uniform(int64_t value) {
    shader_.words.push_back(static_cast<uint32_t>(value));
    return concat("w", shader_.words.size() - 1);
  }

  /// Adds a uniform for one of the kernel's parameters, or a zero for `kNone`, and returns its name.
  string param(int number) {
    if (number != kNone) shader_.params.emplace_back(shader_.words.size(), number);
    return uniform(0);
  }

  /// Appends a declaration of a new integer to `code`, and gives its name.
  string declare(string& code, const string& value) {
    string name = concat("a", names_++);
    code += concat("I ", name, " = ", value, ";\n");
    return name;
  }

  /// Declares the index of each of `dims`, innermost first, from the flat index `at`. With `with_part`, what remains of
  /// the flat index is declared as `part`.
  void unflatten(string& code, const std::vector<size_t>& dims, const char* at, bool with_part) {
    const string rest = declare(code, at);
    for (const size_t d : dims) {
      const bool takes_rest = d == dims.back() && !with_part;
      code += concat("I i", d, " = ",
                     takes_rest ? rest : concat("take(", rest, ", ", uniform(kernel_.dims[d].size), ")"), ";\n");
    }
    if (with_part) code += concat("I part = ", rest, ";\n");
  }

  /// Declares the value of `affine`, and returns its name. Terms that are constant along the reduction are hoisted out
  /// of its loop.
  string position(const Affine& affine) {
    const auto sum = [&](string total, const std::vector<size_t>& dims) {
      for (const size_t d : dims) {
        // Most strides of a convolution are zero. Leaving those terms out is worth a separate source.
        if (affine.strides[d] != 0 || kernel_.form != Form::gemm)
          total += concat(" + i", d, " * ", uniform(affine.strides[d]));
      }
      return total;
    };
    string start = declare(before_loop_, sum(param(affine.offset), kept_));
    return kernel_.varies(affine, Role::reduced) ? declare(loop_body_, sum(start, reduced_)) : start;
  }

  Location locate(const Instruction& load) {
    Location location;
    for (size_t i = 0; i <= load.bounds.size(); ++i) location.push_back(position(affine_of(load, i)));
    return location;
  }

  /// `location`, moved by `steps` along `dim`.
  Location moved(const Instruction& load, Location location, size_t dim, int steps) {
    for (size_t i = 0; i < location.size(); ++i) {
      if (const int64_t distance = affine_of(load, i).strides[dim] * steps) location[i] += " + " + uniform(distance);
    }
    return location;
  }

  static string fetch(const char* function, int buffer, const string& address) {
    return concat(function, "(t[", buffer, "], w", width_word(buffer), ", ", address, ")");
  }

  /// An expression of `type` for the bits that `function` fetches at `location`. Outside the load's bounds, it gives
  /// the bits of the fill value.
  string read(const Instruction& load, const Location& location, const char* function = "one", const char* type = "I") {
    string value = fetch(function, load.buffer, location[0]), within;
    if (load.bounds.empty()) return value;
    for (size_t i = 1; i < location.size(); ++i) {
      within += concat(i > 1 ? " && U(" : "U(", location[i], ") < U(", uniform(load.bounds[i - 1].limit), ")");
    }
    return concat("(", within, " ? ", value, " : ", type, "(", param(load.param), "))");
  }

  /// Whether four steps along `dim` read adjacent elements that are either all inside the bounds or all outside.
  static bool is_contiguous(const Instruction& load, size_t dim) {
    const auto crosses = [&](const Bound& bound) { return bound.position.strides[dim] != 0; };
    return load.address.strides[dim] == 1 && std::ranges::none_of(load.bounds, crosses);
  }

  /// A vec4 of the four elements along `dim` that start at `location`.
  string read_four(const Instruction& load, const Location& location, size_t dim) {
    if (!is_contiguous(load, dim)) {
      return "real(" + from_lanes("ivec4", [&](int n) { return read(load, moved(load, location, dim, n)); }) + ")";
    }
    const auto misaligns = [](int64_t stride) { return stride % kLanes != 0; };
    const bool aligned = load.address.offset == kNone && std::ranges::count_if(load.address.strides, misaligns) == 1;
    return "real(" + read(load, location, aligned ? "texel" : "four", "ivec4") + ")";
  }

  /// Appends the reduction's loop to `before_loop_`. It runs `loop_body_` over this part's range of the reduction,
  /// `depth` elements in each iteration.
  void emit_reduction_loop(int depth) {
    const int64_t total = kernel_.extent(Role::reduced);
    const string share = uniform(round_up(ceil_div(total, kernel_.parts), depth));
    before_loop_ += concat("I k = part * ", share, ", end = min(k + ", share, ", ", uniform(total), ");\n");
    unflatten(before_loop_, reduced_, "k", false);
    before_loop_ += concat("for (; k < end; k += ", depth, ") {\n", std::exchange(loop_body_, {}), "i", reduced_[0],
                           " += ", depth, ";\n");
    for (size_t i = 1; i < reduced_.size(); ++i) {
      const size_t d = reduced_[i - 1];
      before_loop_ +=
          concat("if (i", d, " == ", uniform(kernel_.dims[d].size), ") { i", d, " = 0; ++i", reduced_[i], "; }\n");
    }
    before_loop_ += "}\n";
  }

  /// Computes a Gemm's four `sums` for one texel together. They lie along one dimension, so one operand is the same for
  /// all four, and the other varies.
  void emit_gemm_sums() {
    const size_t across = kept_[0], along = reduced_[0];
    const int side = kernel_.dims[across].role == Role::column ? 1 : 0;
    const Instruction &varying = kernel_.factor(side), &shared = kernel_.factor(1 - side);
    unflatten(before_loop_, kept_, "first", true);
    const Location varying_at = locate(varying), shared_at = locate(shared);
    const bool by_rows = is_contiguous(varying, across);
    const bool by_blocks = kernel_.dims[along].size % kLanes == 0 && (by_rows || is_contiguous(varying, along));
    string product;
    if (by_blocks) {
      const string vector = read_four(shared, shared_at, along),
                   block = from_lanes("mat4", [&](int n) {
                     return read_four(varying, moved(varying, varying_at, by_rows ? along : across, n),
                                      by_rows ? across : along);
                   });
      product = by_rows ? block + " * " + vector : vector + " * " + block;
    } else {
      product = read_four(varying, varying_at, across);
      product += " * real(" + read(shared, shared_at) + ")";
    }
    loop_body_ += "sums += " + product + ";\n";
    emit_reduction_loop(by_blocks ? kLanes : 1);
    per_fragment_ += concat("vec4 sums = vec4(0.0);\n{\n", std::exchange(before_loop_, {}), "}\n");
  }

  string value(int number, Type type) const {
    return number == kNone ? "" : convert(concat("v", number), kernel_.program[number].type, type);
  }

  /// The bits of a parameter, an index, a gather or a load.
  string read_bits(const Instruction& instruction) {
    if (instruction.kind == Kind::param) return param(instruction.param);
    if (instruction.kind == Kind::index) return position(instruction.address);
    if (instruction.kind == Kind::gather) {
      string address = position(instruction.address);
      address += concat(" + clamp(", value(instruction.args[0], Type::integer), ", 0, ",
                        uniform(instruction.lookup.limit - 1));
      return fetch("one", instruction.buffer, address + ") * " + uniform(instruction.lookup.stride));
    }
    if (instruction.address != store_.address || !instruction.bounds.empty() || kernel_.parts > 1) {
      return read(instruction, locate(instruction));
    }
    // This load has the same layout as the result, so one texel serves all four lanes.
    per_fragment_ += concat("ivec4 q", names_, " = ", fetch("texel", instruction.buffer, "first"), ";\n");
    return concat("pick(q", names_++, ", lane)");
  }

  string evaluate(const Instruction& instruction) {
    if (instruction.kind != Kind::scalar) return convert(read_bits(instruction), Type::integer, instruction.type);
    const bool selects = instruction.op == ScalarOp::select;
    const Type type = selects || instruction.op == ScalarOp::copy ? instruction.type : operand_type(instruction.op);
    const auto [a, b, c] = instruction.args;
    return shader::apply(instruction.op, value(a, selects ? Type::integer : type), value(b, type), value(c, type));
  }

  /// The statements that compute one lane of the result. With `has_sums`, `emit_gemm_sums` has already done the
  /// reduction.
  string evaluate_lane(bool has_sums) {
    unflatten(before_loop_, kept_, "first + lane", kernel_.reduces());
    string after;
    for (size_t i = 0; i < kernel_.program.size(); ++i) {
      const Instruction& instruction = kernel_.program[i];
      const auto [per_element, stage] = placements_[i];
      if (has_sums && per_element) continue;
      const string name = concat("v", i);
      string start;
      if (instruction.kind != Kind::reduce) {
        start = evaluate(instruction);
      } else if (has_sums) {
        start = "real(pick(bits(sums), lane))";
      } else {
        start = convert(uniform(identity_bits(instruction.op)), Type::integer, instruction.type);
        loop_body_ += concat(name, " = ",
                             shader::apply(instruction.op, name, value(instruction.args[0], instruction.type)), ";\n");
      }
      const bool needs_reduction = stage > 0 && instruction.kind != Kind::reduce;
      string& outside_loop = needs_reduction ? after : before_loop_;
      string& code = per_element ? loop_body_ : outside_loop;
      code += concat(instruction.type == Type::real ? "R " : "I ", name, " = ", start, ";\n");
    }
    if (kernel_.reduces() && !has_sums) emit_reduction_loop(1);
    const string mask = uniform(element_size(kernel_.buffers.back().dtype) == 1 ? 0xff : -1);
    return concat(before_loop_, after, "result |= -ivec4(equal(ivec4(lane), ivec4(0, 1, 2, 3))) & (",
                  value(store_.value, Type::integer), " & ", mask, ");\n");
  }

  const Kernel& kernel_;
  const Store& store_;
  const std::vector<Placement> placements_;
  /// The kept and the reduced dimensions, innermost first. The kept ones are ordered by their strides in the store.
  std::vector<size_t> kept_, reduced_;
  /// Statements that run once for each fragment, before a reduction's loop, and inside that loop.
  string per_fragment_, before_loop_, loop_body_;
  int names_ = 0;
  Shader shader_;
};

}  // namespace

Shader generate(const Kernel& kernel) { return Generator(kernel).generate(); }

}  // namespace everygrad::webgl
