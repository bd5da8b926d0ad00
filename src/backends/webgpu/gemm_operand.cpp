#include "backends/webgpu/gemm_operand.h"

#include <algorithm>
#include <bit>

#include "base/check.h"

namespace everygrad::webgpu {
namespace {

using namespace backend;

/// GPUs have no instruction for integer division. For dividends below this, multiplying by the divisor's float
/// reciprocal gives the exact quotient.
constexpr int64_t kMaxReciprocalDividend = int64_t{1} << 21;

/// Every convolution is padded to this many dimensions for each axis, and to this many bounds checks if it has any.
/// That costs a few instructions, but lets a network's convolutions share a few pipelines, each slow to compile.
constexpr size_t kWindowDims = 3, kWindowBounds = 2;

/// Whether the operand can be read in vectors of `width` along `axis`, which is one of `axes`. Each vector must be
/// contiguous, and every other stride must be a multiple of the width.
bool can_vectorize(const Axes& axes, const Axis& axis, int width) {
  if (run_length(axis) % width != 0) return false;
  for (const Axis* other : {&axes.batch, &axes.outer, &axes.depth}) {
    for (const AxisDim& dim : *other) {
      if (&dim != &axis.back() && dim.step.address % width != 0) return false;
    }
  }
  return true;
}

bool reads_along_depth(const Axes& axes) {
  if (axes.depth.back().step.address != 1) return false;
  return can_vectorize(axes, axes.depth, 4) || !can_vectorize(axes, axes.outer, 4);
}

int widest_read(const Axes& axes, const Axis& axis, int max_width) {
  if (can_vectorize(axes, axis, max_width)) return max_width;
  return can_vectorize(axes, axis, 4) ? 4 : 1;
}

}  // namespace

GemmOperand::GemmOperand(const Kernel& kernel, int side, int max_width)
    : name_(side == 0 ? "left" : "right"),
      load_(kernel.factor(side)),
      axes_(kernel, side),
      outer_size_(kernel.extent(side == 0 ? Role::row : Role::column)),
      depth_size_(kernel.extent(Role::reduced)),
      has_windows_(std::ranges::count(kernel.dims, Role::kept, &Dim::role) + 3 < std::ssize(kernel.dims)),
      along_depth_(reads_along_depth(axes_)),
      width_(widest_read(axes_, along_depth_ ? axes_.depth : axes_.outer, max_width)),
      bounds_(has_bounds() ? std::max(load_.bounds.size(), kWindowBounds) : 0) {}

std::string GemmOperand::point_type() const { return bounds_ > 0 ? concat("vec", bounds_ + 1, "<i32>") : "i32"; }

/// A block that splits `index` into the dimensions of `axis`, innermost first, and adds their steps to the point `p`.
std::string GemmOperand::add_axis_term(Module& module, Axis axis, const char* index, size_t min_dims,
                                       bool by_reciprocal) const {
  while (axis.size() < min_dims) axis.insert(axis.begin(), {1, {}});
  if (axis.empty()) return "";
  const auto step_of = [&](const AxisDim& dim) {
    std::string step = concat(point_type(), "(", module.uniform(dim.step.address));
    for (size_t b = 0; b < bounds_; ++b) step += ", " + module.uniform(dim.step.positions[b]);
    return step + ")";
  };
  std::string text = concat("{\nvar rest = ", index, ";\n");
  for (size_t d = axis.size() - 1; d > 0; --d) {
    const std::string step = step_of(axis[d]);
    const std::string size = module.uniform(axis[d].size);
    std::string quotient = concat("divide(rest, ", size, ")");
    if (by_reciprocal) {
      const auto reciprocal = std::bit_cast<int32_t>(1 / static_cast<float>(axis[d].size));
      quotient = concat("i32((f32(rest) + 0.5) * bitcast<f32>(", module.uniform(reciprocal), "))");
    }
    text += concat("{\nlet q = ", quotient, ";\np += (rest - q * ", size, ") * ", step, ";\nrest = q;\n}\n");
  }
  return concat(text, "p += rest * ", step_of(axis[0]), ";\n}\n");
}

std::string GemmOperand::outer_function(Module& module) const {
  const auto offset = [&](int param) { return param == kNone ? std::string("0") : module.param(param); };
  std::string text = concat("fn ", name_, "_outer(batch: i32, at: i32) -> ", point_type(), " {\n");
  text += concat("var p = ", point_type(), "(", offset(load_.address.offset));
  for (size_t b = 0; b < bounds_; ++b) {
    text += ", " + offset(b < load_.bounds.size() ? load_.bounds[b].position.offset : kNone);
  }
  text += ");\n";
  // Past the edge of the matrix, a thread reads the last rows or columns again. Their sums are never stored.
  const int elements_per_read = along_depth_ ? 1 : width_;
  text += concat("let outer = min(at, ", module.uniform(outer_size_ - elements_per_read), ");\n");
  text += add_axis_term(module, axes_.batch, "batch", 0, false);
  text += add_axis_term(module, axes_.outer, "outer", has_windows_ ? kWindowDims : 1, false);
  return text + "return p;\n}\n";
}

std::string GemmOperand::depth_function(Module& module) const {
  std::string text = concat("fn ", name_, "_depth(k: i32) -> ", point_type(), " {\n");
  text += concat("var p = ", point_type(), "();\n");
  text += add_axis_term(module, axes_.depth, "k", has_windows_ ? kWindowDims : 1, depth_size_ < kMaxReciprocalDividend);
  return text + "return p;\n}\n";
}

std::string GemmOperand::load_function(Module& module) const {
  std::string in_bounds = "(k < last_k)";
  for (size_t b = 0; b < bounds_; ++b) {
    const int64_t limit = b < load_.bounds.size() ? load_.bounds[b].limit : 1;
    in_bounds += concat(" & within(p[", b + 1, "], ", module.uniform(limit), ")");
  }
  const std::string address = bounds_ > 0 ? "p.x" : "p";
  const bool is_aligned = load_.address.offset == kNone;
  const std::string value = width_ == 8   ? module.load_eight(load_.buffer, address, is_aligned)
                            : width_ == 4 ? module.load_four(load_.buffer, address, is_aligned)
                                          : module.load(load_.buffer, address);
  const char* type = width_ == 8 ? "vec4<u32>" : width_ == 4 ? "vec4<f32>" : "f32";

  std::string text = concat("fn ", name_, "_load(p: ", point_type(), ", k: i32, last_k: i32) -> ", type, " {\n");
  text += concat("if (", in_bounds, ") { return ", value, "; }\n");
  return concat(text, "return ", type, "(0);\n}\n");
}

std::string GemmOperand::functions(Module& module) const {
  std::string text = outer_function(module);
  text += depth_function(module);
  text += load_function(module);
  return text;
}

}  // namespace everygrad::webgpu
