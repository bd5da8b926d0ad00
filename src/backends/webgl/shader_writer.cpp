#include "backends/webgl/shader_writer.h"

#include <algorithm>
#include <bit>

#include "backends/webgl/formats.h"
#include "base/check.h"
#include "base/integers.h"

namespace everygrad::webgl {
namespace {

using namespace backend;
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
)";

// Helpers for every shader. The uniform `w0` is zero, which the compiler cannot know. `w` is the logarithm of a
// texture's width.
//  - `place` gives the coordinates of a texel from its number, and `fragment` the number of the texel being drawn.
//  - `straddle` gives four elements that start at `lane` of the group `a`, and continue in the group `b`.
//  - `take` divides the flat index `rest` by a dimension's size, and returns the remainder.
constexpr const char* kPrelude = R"(
I opaque(I a) { return a ^ w0; }
B both(B a, B b) { return a && b; }
B either(B a, B b) { return a || b; }
R select(R a, R b, B c) { return c ? b : a; }
I select(I a, I b, B c) { return c ? b : a; }
I pick(ivec4 v, I lane) { ivec2 h = (lane & 2) == 0 ? v.xy : v.zw; return (lane & 1) == 0 ? h.x : h.y; }
ivec2 place(I texel, I w) { return ivec2(texel & ((1 << w) - 1), texel >> w); }
I fragment(I w) { return (I(gl_FragCoord.y) << w) + I(gl_FragCoord.x); }
ivec4 straddle(ivec4 a, ivec4 b, I lane) {
  return (lane & 1) == 0 ? ivec4(a.zw, b.xy) : (lane & 2) == 0 ? ivec4(a.yzw, b.x) : ivec4(a.w, b.xyz);
}
I take(inout I rest, I size) { I whole = rest; rest = I(U(whole) / U(size)); return whole - rest * size; }
)";

}  // namespace

const Affine& affine_of(const Instruction& load, size_t i) {
  return i == 0 ? load.address : load.bounds[i - 1].position;
}

bool is_contiguous(const Instruction& load, size_t dim) {
  const auto crosses = [&](const Bound& bound) { return bound.position.strides[dim] != 0; };
  return load.address.strides[dim] == 1 && std::ranges::none_of(load.bounds, crosses);
}

ShaderWriter::ShaderWriter(const Kernel& kernel, const Tiling* tiling) : kernel_(kernel), tiling_(tiling) {
  uniform(0);
  if (tiling != nullptr) reads_ = define_tile_reads();
}

std::vector<size_t> ShaderWriter::dims(Role role) const {
  std::vector<size_t> found;
  for (size_t d = kernel_.dims.size(); d-- > 0;) {
    if (kernel_.dims[d].role == role) found.push_back(d);
  }
  return found;
}

string ShaderWriter::uniform(int64_t value) {
  shader_.words.push_back(static_cast<uint32_t>(value));
  return concat("w", shader_.words.size() - 1);
}

string ShaderWriter::param(int number) {
  if (number != kNone) shader_.params.emplace_back(shader_.words.size(), number);
  return uniform(0);
}

string ShaderWriter::width(int buffer) {
  shader_.widths.emplace_back(shader_.words.size(), buffer);
  return uniform(0);
}

string ShaderWriter::declare(string& code, const string& value, const char* type) {
  string name = concat("a", names_++);
  code += concat(type, " ", name, " = ", value, ";\n");
  return name;
}

void ShaderWriter::unflatten(string& code, const std::vector<size_t>& dims, const string& at, bool with_part) {
  const string rest = declare(code, at);
  for (const size_t d : dims) {
    const bool takes_rest = d == dims.back() && !with_part;
    const string index = takes_rest ? rest : concat("take(", rest, ", ", uniform(kernel_.dims[d].size), ")");
    code += concat("I i", d, " = ", index, ";\n");
  }
  if (with_part) code += concat("I part = ", rest, ";\n");
}

string ShaderWriter::reduction_loop(const string& body, int64_t parts, int depth) {
  const std::vector<size_t> reduced = dims(Role::reduced);
  const int64_t total = kernel_.extent(Role::reduced);
  const string share = uniform(round_up(ceil_div(total, parts), depth));
  string code = concat("I k = part * ", share, ", end = min(k + ", share, ", ", uniform(total), ");\n");
  unflatten(code, reduced, "k");
  code += concat("for (; k < end; k += ", depth, ") {\n", body, "i", reduced[0], " += ", depth, ";\n");
  for (size_t i = 1; i < reduced.size(); ++i) {
    const size_t d = reduced[i - 1];
    code += concat("if (i", d, " == ", uniform(kernel_.dims[d].size), ") { i", d, " = 0; ++i", reduced[i], "; }\n");
  }
  return code + "}\n";
}

// An address counts the sums as if they were an array of [batch, line, across], padded to whole tiles.
string ShaderWriter::define_tile_reads() {
  const Tiling& tiling = *tiling_;
  const string across = uniform(tiling.tiles_across);
  const string end = uniform(tiling.fragments());
  const string step = uniform(tiling.tiles());
  const string log_width = uniform(log_width_for(tiling.fragments()));
  const int layer_bits = std::countr_zero(static_cast<unsigned>(tiling.layers));
  string code = "uniform highp isampler2DArray tiles;\nivec4 group_sums(I at) {\nI line = at >> 2;\n";
  code += concat("I tile = take(line, ", across, ");\ntile += (line >> ", layer_bits, ") * ", across, ";\n");
  code += concat("vec4 sums = vec4(0.0);\nfor (; tile < ", end, "; tile += ", step, ") {\n");
  code += concat("sums += real(texelFetch(tiles, ivec3(place(tile, ", log_width, "), line & ", tiling.layers - 1);
  return code + "), 0));\n}\nreturn bits(sums);\n}\nI one_sums(I at) { return pick(group_sums(at), at); }\n";
}

string ShaderWriter::open(int buffer) {
  if (tiling_ != nullptr && buffer + 1 == std::ssize(kernel_.buffers)) return "_sums";
  std::vector<int>& sampled = shader_.sampled;
  const auto unit = static_cast<size_t>(std::ranges::find(sampled, buffer) - sampled.begin());
  if (unit == sampled.size()) {
    sampled.push_back(buffer);
    const Binding& binding = kernel_.buffers[buffer];
    const string log_width = width(buffer);
    const string scales = binding.is_quantized() ? uniform(first_scale(binding.quantization, binding.size)) : "";
    reads_ += define_reads(binding, unit, log_width, scales);
  }
  return concat(unit);
}

string ShaderWriter::fetch_one(int buffer, const string& address) {
  return concat("one", open(buffer), "(", address, ")");
}

string ShaderWriter::fetch_four(int buffer, const string& address, bool is_aligned) {
  return concat(is_aligned ? "group" : "four", open(buffer), "(", address, ")");
}

string ShaderWriter::within_bounds(const Instruction& load, const Location& location, const string& value,
                                   const char* type) {
  if (load.bounds.empty()) return value;
  string within;
  for (size_t i = 0; i < load.bounds.size(); ++i) {
    within += concat(i > 0 ? " && U(" : "U(", location[i + 1], ") < U(", uniform(load.bounds[i].limit), ")");
  }
  return concat("(", within, " ? ", value, " : ", type, "(", param(load.param), "))");
}

string ShaderWriter::read_one(const Instruction& load, const Location& location) {
  return within_bounds(load, location, fetch_one(load.buffer, location[0]), "I");
}

string ShaderWriter::read_four(const Instruction& load, const Location& location) {
  // The stride of 1 is the only one that may misalign the address.
  const auto misaligns = [](int64_t stride) { return stride % kLanes != 0; };
  const bool is_aligned = load.address.offset == kNone && std::ranges::count_if(load.address.strides, misaligns) == 1;
  return within_bounds(load, location, fetch_four(load.buffer, location[0], is_aligned), "ivec4");
}

Shader ShaderWriter::finish(const string& code) {
  string& source = shader_.source;
  source = concat(kHeader, "layout(std140) uniform Words { I w0");
  for (size_t i = 1; i < shader_.words.size(); ++i) source += concat(", w", i);
  source += "; };\n";
  if (!shader_.sampled.empty()) source += concat("uniform isampler2D t[", shader_.sampled.size(), "];");
  source += concat(kPrelude, reads_, code);
  return std::move(shader_);
}

}  // namespace everygrad::webgl
