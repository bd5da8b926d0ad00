#include "backends/webgpu/gemm_loader.h"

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

/// Whether the operand can be read as vec4s along `axis`, which is one of `axes`. Each four elements must be
/// contiguous, and every other stride must be a multiple of four.
bool can_vectorize(const Axes& axes, const Axis& axis) {
  if (run_length(axis) % 4 != 0) return false;
  for (const Axis* other : {&axes.batch, &axes.outer, &axes.depth}) {
    for (const AxisDim& dim : *other) {
      if (&dim != &axis.back() && dim.step.address % 4 != 0) return false;
    }
  }
  return true;
}

bool reads_along_depth(const Axes& axes) {
  if (axes.depth.back().step.address != 1) return false;
  return can_vectorize(axes, axes.depth) || !can_vectorize(axes, axes.outer);
}

}  // namespace

OperandLayout::OperandLayout(const Kernel& kernel, int side)
    : load(kernel.factor(side)),
      axes(kernel, side),
      outer_size(kernel.extent(side == 0 ? Role::row : Role::column)),
      depth_size(kernel.extent(Role::reduced)),
      has_windows(std::ranges::count(kernel.dims, Role::kept, &Dim::role) + 3 < std::ssize(kernel.dims)),
      along_depth(reads_along_depth(axes)),
      is_vectorized(can_vectorize(axes, along_depth ? axes.depth : axes.outer)) {}

OperandLoader::OperandLoader(const Kernel& kernel, int side, const WorkgroupTile& tile, int threads)
    : layout_(kernel, side),
      tile_(tile),
      threads_(threads),
      bounds_(layout_.has_bounds() ? std::max(layout_.load.bounds.size(), kWindowBounds) : 0) {}

std::string OperandLoader::point_type() const { return bounds_ > 0 ? concat("vec", bounds_ + 1, "<i32>") : "i32"; }

/// A block that splits `index` into the dimensions of `axis`, innermost first, and adds their steps to the point `p`.
std::string OperandLoader::add_axis_term(Module& module, Axis axis, const char* index, size_t min_dims,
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

/// `NAME_outer(batch, at)`: the term of a point that does not depend on k.
std::string OperandLoader::outer_function(Module& module) const {
  const Instruction& load = layout_.load;
  const auto offset = [&](int param) { return param == kNone ? std::string("0") : module.param(param); };
  std::string text = concat("fn ", tile_.name, "_outer(batch: i32, at: i32) -> ", point_type(), " {\n");
  text += concat("var p = ", point_type(), "(", offset(load.address.offset));
  for (size_t b = 0; b < bounds_; ++b) {
    text += ", " + offset(b < load.bounds.size() ? load.bounds[b].position.offset : kNone);
  }
  text += ");\n";
  // Past the edge of the matrix, a thread reads the last rows or columns again. Their sums are never stored.
  const int elements_per_read = layout_.is_vectorized && !layout_.along_depth ? 4 : 1;
  text += concat("let outer = min(at, ", module.uniform(layout_.outer_size - elements_per_read), ");\n");
  text += add_axis_term(module, layout_.axes.batch, "batch", 0, false);
  text += add_axis_term(module, layout_.axes.outer, "outer", layout_.has_windows ? kWindowDims : 1, false);
  return text + "return p;\n}\n";
}

/// `NAME_depth(k)`: the term of a point that depends on k.
std::string OperandLoader::depth_function(Module& module) const {
  std::string text = concat("fn ", tile_.name, "_depth(k: i32) -> ", point_type(), " {\n");
  text += concat("var p = ", point_type(), "();\n");
  text += add_axis_term(module, layout_.axes.depth, "k", layout_.has_windows ? kWindowDims : 1,
                        layout_.depth_size < kMaxReciprocalDividend);
  return text + "return p;\n}\n";
}

/// `NAME_load(p, k, last_k)`: the element or vec4 at a point, or zero outside the bounds. This is the only code of the
/// shader that reads the operand's buffer.
std::string OperandLoader::load_function(Module& module) const {
  const Instruction& load = layout_.load;
  std::string in_bounds = "(k < last_k)";
  for (size_t b = 0; b < bounds_; ++b) {
    const int64_t limit = b < load.bounds.size() ? load.bounds[b].limit : 1;
    in_bounds += concat(" & within(p[", b + 1, "], ", module.uniform(limit), ")");
  }
  const std::string address = bounds_ > 0 ? "p.x" : "p";
  const bool is_aligned = load.address.offset == kNone;
  const std::string value =
      layout_.is_vectorized ? module.load_four(load.buffer, address, is_aligned) : module.load(load.buffer, address);
  const std::string type = layout_.is_vectorized ? concat("vec4<", tile_.element, ">") : tile_.element;

  std::string text = concat("fn ", tile_.name, "_load(p: ", point_type(), ", k: i32, last_k: i32) -> ", type, " {\n");
  text += concat("if (", in_bounds, ") { return ", value, "; }\n");
  return concat(text, "return ", type, "(0);\n}\n");
}

std::string OperandLoader::functions(Module& module) const {
  std::string text = outer_function(module);
  text += depth_function(module);
  text += load_function(module);
  return text;
}

// A tile has 4 groups of k by `extent / 4` vectors, which makes `extent` fragments. Adjacent threads take fragments
// that are adjacent in memory.
std::string OperandLoader::setup(const std::string& index) const {
  const char* name = tile_.name;
  const int vectors = tile_.extent / 4;
  const std::string fragment = concat(name, "_fragment");
  const std::string k_group = layout_.along_depth ? fragment : concat(fragment, " / ", vectors);
  const std::string vector = layout_.along_depth ? concat(fragment, " / 4") : fragment;
  std::string text = concat("let ", fragment, " = ", index, ";\n");
  text += concat("let ", name, "_k_group = ", k_group, " % 4;\n");
  text += concat("let ", name, "_vector = ", vector, " % ", vectors, ";\n");

  const std::string first = concat(name, "_first + 4 * i32(", name, "_vector)");
  const int outer_terms = layout_.is_vectorized && !layout_.along_depth ? 1 : 4;
  for (int i = 0; i < 4; ++i) {
    text += concat("var ", name, "_next", i, " = vec4<", tile_.element, ">();\n");
    if (i < outer_terms)
      text += concat("let ", name, "_point", i, " = ", name, "_outer(batch, ", first, " + ", i, ");\n");
  }
  return text;
}

/// Wraps `statements` in a block that is skipped by the threads that have no fragment.
std::string OperandLoader::if_has_fragment(const std::string& statements) const {
  if (threads_ <= tile_.extent) return concat("{\n", statements, "}\n");
  return concat("if (", tile_.name, "_fragment < ", tile_.extent, ") {\n", statements, "}\n");
}

std::string OperandLoader::prefetch() const {
  const char* name = tile_.name;
  std::string text = concat("let from_k = k + 4 * i32(", name, "_k_group);\n");
  const int depth_terms = layout_.is_vectorized && layout_.along_depth ? 1 : 4;
  for (int i = 0; i < depth_terms; ++i) text += concat("let depth", i, " = ", name, "_depth(from_k + ", i, ");\n");

  const int reads_per_vector = layout_.is_vectorized ? 1 : 4;
  for (int vector = 0; vector < 4; ++vector) {
    text += concat(name, "_next", vector, " = vec4(");
    for (int lane = 0; lane < reads_per_vector; ++lane) {
      const int outer = layout_.along_depth ? vector : lane;
      const int depth = layout_.along_depth ? lane : vector;
      text += concat(name, "_load(", name, "_point", outer, " + depth", depth, ", from_k + ", depth, ", last_k), ");
    }
    text += ");\n";
  }
  return if_has_fragment(text);
}

std::string OperandLoader::store() const {
  const char* name = tile_.name;
  std::string text;
  for (int k = 0; k < 4; ++k) {
    std::string value = concat(name, "_next", k);
    if (layout_.along_depth) {
      // Transpose: take lane k of each of the four vectors.
      value = "vec4(";
      for (int outer = 0; outer < 4; ++outer) value += concat(name, "_next", outer, "[", k, "], ");
      value += ")";
    }
    text += concat(tile_.at(concat(name, "_k_group"), k, concat(name, "_vector")), " = ", value, ";\n");
  }
  return if_has_fragment(text);
}

}  // namespace everygrad::webgpu
