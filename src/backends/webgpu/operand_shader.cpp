#include "backends/webgpu/operand_shader.h"

#include <algorithm>
#include <bit>

#include "base/check.h"

namespace everygrad::webgpu {
namespace {

using namespace backend;

/// A GPU has no integer division. Below this, multiplying by a float's reciprocal gives the exact quotient.
constexpr int64_t kQuickDividends = int64_t{1} << 21;
/// Every Gemm with windows is written as if it had this many dimensions an axis, and bounds in pairs. That costs a few
/// instructions, and lets a network's convolutions share a few pipelines, each of which is slow to compile.
constexpr size_t kWindowDims = 3, kWindowBounds = 2;

}  // namespace

OperandWriter::OperandWriter(const Kernel& kernel, int side)
    : name(side == 0 ? "left" : "right"),
      load_(kernel.factor(side)),
      axes_(kernel, side),
      outer_size_(kernel.extent(side == 0 ? Role::row : Role::column)),
      depth_size_(kernel.extent(Role::reduced)),
      bounds_(is_masked() ? std::max(load_.bounds.size(), kWindowBounds) : 0),
      has_windows_(std::ranges::count(kernel.dims, Role::kept, &Dim::role) + 3 < std::ssize(kernel.dims)),
      along_depth_(axes_.depth.back().step.address == 1 && (is_in_vectors(axes_.depth) || !is_in_vectors(axes_.outer))),
      takes_vectors_(is_in_vectors(along_depth_ ? axes_.depth : axes_.outer)) {}

// Each four elements must be adjacent, and a multiple of four from all the others.
bool OperandWriter::is_in_vectors(const Axis& axis) const {
  bool suits = run_length(axis) % 4 == 0;
  for (const Axis* other : {&axes_.batch, &axes_.outer, &axes_.depth}) {
    for (const AxisDim& dim : *other) suits &= &dim == &axis.back() || dim.step.address % 4 == 0;
  }
  return suits;
}

std::string OperandWriter::point_type() const { return bounds_ > 0 ? concat("vec", bounds_ + 1, "<i32>") : "i32"; }

/// Adds to `p` the point at `index` along `axis`.
std::string OperandWriter::add_axis(Module& module, Axis axis, const char* index, size_t least_dims,
                                    bool quickly) const {
  while (axis.size() < least_dims) axis.insert(axis.begin(), {1, {}});
  std::string text = concat("{\nvar rest = ", index, ";\n");
  for (size_t d = axis.size(); d-- > 0;) {
    std::string step = concat(point_type(), "(", module.uniform(axis[d].step.address));
    for (size_t b = 0; b < bounds_; ++b) step += ", " + module.uniform(axis[d].step.positions[b]);
    if (d == 0) return concat(text, "p += rest * ", step, ");\n}\n");
    const std::string size = module.uniform(axis[d].size);
    const auto reciprocal = std::bit_cast<int32_t>(1 / static_cast<float>(axis[d].size));
    const std::string quotient = quickly
                                     ? concat("i32((f32(rest) + 0.5) * bitcast<f32>(", module.uniform(reciprocal), "))")
                                     : concat("over(rest, ", size, ")");
    text += concat("{\nlet q = ", quotient, ";\np += (rest - q * ", size, ") * ", step, ");\nrest = q;\n}\n");
  }
  return "";
}

std::string OperandWriter::functions(Module& module) const {
  const size_t dims = has_windows_ ? kWindowDims : 1;
  const auto offset = [&](int param) { return param == kNone ? std::string("0") : module.param(param); };
  std::string text = concat("fn ", name, "_outer(batch: i32, at: i32) -> ", point_type(), " {\nvar p = ", point_type(),
                            "(", offset(load_.address.offset));
  for (size_t b = 0; b < bounds_; ++b)
    text += ", " + offset(b < load_.bounds.size() ? load_.bounds[b].position.offset : kNone);
  // Past the end a thread repeats the last rows or columns, whose sums are never stored.
  text += concat(");\nlet outer = min(at, ", module.uniform(outer_size_ - (takes_vectors_ && !along_depth_ ? 4 : 1)),
                 ");\n");
  text += add_axis(module, axes_.batch, "batch", 0, false);
  text += add_axis(module, axes_.outer, "outer", dims, false);
  text += concat("return p;\n}\nfn ", name, "_depth(k: i32) -> ", point_type(), " {\nvar p = ", point_type(), "();\n");
  text += add_axis(module, axes_.depth, "k", dims, depth_size_ < kQuickDividends);

  const std::string type = takes_vectors_ ? "vec4<f32>" : "f32", address = bounds_ > 0 ? "p.x" : "p";
  text += concat("return p;\n}\nfn ", name, "_load(p: ", point_type(), ", k: i32, last_k: i32) -> ", type,
                 " {\nif ((k < last_k)");
  for (size_t b = 0; b < bounds_; ++b) {
    text +=
        concat(" & within(p[", b + 1, "], ", module.uniform(b < load_.bounds.size() ? load_.bounds[b].limit : 1), ")");
  }
  return concat(text, ") { return ",
                takes_vectors_ ? module.load_four(load_.buffer, address, load_.address.offset == kNone)
                               : module.load(load_.buffer, address),
                "; }\nreturn ", type, "(0);\n}\n");
}

std::string OperandWriter::declare(const std::string& at) const {
  std::string text;
  for (int i = 0; i < 4; ++i) {
    text += concat("var ", name, "_next", i, " = vec4<f32>();\n");
    if (i > 0 && takes_vectors_ && !along_depth_) continue;
    text += concat("let ", name, "_point", i, " = ", name, "_outer(batch, ", at, " + ", i, ");\n");
  }
  return text;
}

std::string OperandWriter::fetch(const std::string& k) const {
  std::string text = concat("let from_k = ", k, ";\n");
  for (int i = 0; i < (takes_vectors_ && along_depth_ ? 1 : 4); ++i) {
    text += concat("let depth", i, " = ", name, "_depth(from_k + ", i, ");\n");
  }
  for (int vector = 0; vector < 4; ++vector) {
    text += concat(name, "_next", vector, " = vec4(");
    for (int lane = 0; lane < (takes_vectors_ ? 1 : 4); ++lane) {
      const int outer = along_depth_ ? vector : lane, depth = along_depth_ ? lane : vector;
      text += concat(name, "_load(", name, "_point", outer, " + depth", depth, ", from_k + ", depth, ", last_k), ");
    }
    text += ");\n";
  }
  return text;
}

std::string OperandWriter::fetched(int k) const {
  if (!along_depth_) return concat(name, "_next", k);
  std::string text = "vec4(";
  for (int outer = 0; outer < 4; ++outer) text += concat(name, "_next", outer, "[", k, "], ");
  return text + ")";
}

}  // namespace everygrad::webgpu
