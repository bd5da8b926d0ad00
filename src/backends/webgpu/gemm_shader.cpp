// Gemm. A workgroup owns a block of the result, and brings both factors through workgroup memory a stretch of k at a
// time, fetching the next stretch while it multiplies this one. Each thread keeps its sums in registers.
//
// A factor is fetched as vectors along whichever of its axes is adjacent in memory, and kept in squares of four by
// four. Whether a square is transposed then only changes which names the unrolled product uses.
#include <algorithm>
#include <bit>

#include "backends/webgpu/wgsl.h"
#include "base/check.h"
#include "base/integers.h"

namespace everygrad::webgpu {
namespace {

using namespace backend;

/// Fewer workgroups than this leave part of a large GPU idle.
constexpr int64_t kEnoughWorkgroups = 256;

/// One factor, as a matrix: its outer axis (the rows of the left, or the columns of the right) by k.
class Factor {
 public:
  Factor(const Kernel& kernel, int side)
      : kernel_(kernel), load_(kernel.factor(side)), outer_(side == 0 ? Role::row : Role::column) {
    affines_.push_back(load_.address);
    for (const Bound& bound : load_.bounds) affines_.push_back(bound.position);
  }

  bool runs_along_depth() const {
    return kernel_.last_stride(load_.address, Role::reduced) == 1 &&
           (is_in_fours(Role::reduced) || !is_in_fours(outer_));
  }
  bool is_masked() const { return !load_.bounds.empty(); }

  /// `fn name(batch, outer, k, last_k)`: four elements from there, with zeros past either end.
  std::string fetch(Module& module, const std::string& name) const {
    const Role along = runs_along_depth() ? Role::reduced : outer_;
    const bool at_once = is_in_fours(along);
    const Writer writer(module, kernel_, at_once ? 4 : 1, last_dim(along));
    const std::string type = at_once ? "vec4<f32>" : "f32", one = name + "_at";
    const auto head = [](const std::string& function, const std::string& result) {
      return concat("fn ", function, "(batch: i32, outer: i32, k: i32, last_k: i32) -> ", result, " {\n");
    };
    std::string text = head(at_once ? name : one, type);
    for (const auto& [role, flat] : {std::pair(Role::kept, "batch"), {outer_, "outer"}, {Role::reduced, "k"}}) {
      text += writer.unflatten(role, flat, affines_);
    }
    text +=
        concat("if (k >= last_k || outer >= ", module.uniform(kernel_.extent(outer_)), ") { return ", type, "(0); }\n");
    text += concat("return ", writer.load(load_), ";\n}\n");
    if (at_once) return text;
    text += head(name, "vec4<f32>") + "return vec4(";
    for (int lane = 0; lane < 4; ++lane) {
      text += concat(one, "(batch, outer", along == outer_ ? concat(" + ", lane, ", k") : concat(", k + ", lane),
                     ", last_k), ");
    }
    return text + ");\n}\n";
  }

 private:
  size_t last_dim(Role role) const {
    size_t d = kernel_.dims.size() - 1;
    while (kernel_.dims[d].role != role) --d;
    return d;
  }

  /// Whether each four elements along this axis lie within one run of its innermost dimension.
  bool is_in_fours(Role role) const {
    size_t d = last_dim(role);
    const size_t inner = d;
    int64_t run = kernel_.dims[d].size;
    const auto continues = [&](const Affine& affine) { return affine.strides[d - 1] == affine.strides[inner] * run; };
    while (d > 0 && kernel_.dims[d - 1].role == role && std::ranges::all_of(affines_, continues))
      run *= kernel_.dims[--d].size;
    return run % 4 == 0;
  }

  const Kernel& kernel_;
  const Instruction& load_;
  Role outer_;
  std::vector<Affine> affines_;
};

/// One factor's stretch in workgroup memory: `depth` lines of vectors. Lines 4q to 4q + 3 at place g hold the square
/// of k from 4q and the outer axis from 4g.
struct Stage {
  std::string name;
  bool transposed;
  int breadth, per_thread, line;

  int squares() const { return per_thread / 4; }

  /// Calls `visit` with each vector that a thread moves: its name, its outer index and k, and its place.
  template <class Visit>
  std::string for_each_vector(int depth, int threads, Visit visit) const {
    std::string text;
    const int per_run = (transposed ? depth : breadth) / 4;
    for (int i = 0; i < breadth * depth / 4 / threads; ++i) {
      const std::string run = concat("((thread + ", i * threads, ") / ", per_run, ")"),
                        vector = concat("((thread + ", i * threads, ") % ", per_run, ")");
      const std::string place = transposed ? concat("(4 * ", vector, " + ", run, " % 4) * ", line, " + ", run, " / 4")
                                           : concat(run, " * ", line, " + ", vector);
      text += visit(concat(name, "_next", i), transposed ? run : "4 * " + vector, transposed ? "4 * " + vector : run,
                    place);
    }
    return text;
  }

  /// Reads a thread's squares for the k from 4q. They are spread out, so that adjacent threads read adjacent vectors.
  std::string read_squares() const {
    std::string text;
    for (int square = 0; square < squares(); ++square) {
      for (int i = 0; i < 4; ++i) {
        text += concat("let ", name, square, "_", i, " = ", name, "_stage[(4 * q + ", i, ") * ", line, " + ", name,
                       "_place + ", square * breadth / per_thread, "];\n");
      }
    }
    return text;
  }

  std::string element(int square, int outer, int k) const {
    return concat(name, square, "_", transposed ? outer : k, "[", transposed ? k : outer, "]");
  }
};

/// `fn finish(batch, part, row, column, sum)`: the epilogue, for one element or four along a row.
std::string epilogue_function(Module& module, const Kernel& gemm, int width) {
  Kernel epilogue = epilogue_of(gemm);
  const size_t column = epilogue.dims.size() - 1;
  epilogue.dims[column - 1].role = Role::row;
  epilogue.dims[column].role = Role::column;
  const Writer writer(module, epilogue, width, column);
  std::string text = concat("fn finish(batch: i32, part: i32, i", column - 1, ": i32, i", column, ": i32, sum: R) {\n",
                            writer.unflatten(Role::kept, "batch"));
  for (size_t i = 0; i < epilogue.program.size(); ++i) {
    const bool is_sum = epilogue.program[i].buffer == static_cast<int>(gemm.buffers.size());
    text += is_sum ? concat("let v", i, " = sum;\n") : writer.define(i);
  }
  const std::string offset = gemm.parts > 1 ? "part * " + module.uniform(gemm.rows()) : "";
  for (const Store& store : epilogue.stores) text += writer.store(store, offset);
  return text + "}\n";
}

/// Declares the workgroup's `batch`, `part`, first row and column, and range of k.
std::string find_block(Module& module, const Kernel& kernel, const Tiling& tiling) {
  const int64_t depth = kernel.extent(Role::reduced);
  std::string text;
  for (const auto& [name, value] : {std::pair("batches", kernel.extent(Role::kept)),
                                    {"parts", kernel.parts},
                                    {"rows", kernel.extent(Role::row)},
                                    {"columns", kernel.extent(Role::column)},
                                    {"depth", depth},
                                    {"share", round_up(ceil_div(depth, kernel.parts), 16)}}) {
    text += concat("let ", name, " = ", module.uniform(value), ";\n");
  }
  text += concat("const block_rows = ", tiling.rows, ";\nconst block_columns = ", tiling.columns, R"(;
let across = (columns - 1) / block_columns + 1;
let down = (rows - 1) / block_rows + 1;
let left_first = group / across % down * block_rows;
let right_first = group % across * block_columns;
let part = group / across / down % parts;
let batch = group / across / down / parts;
if (batch >= batches) { return; }
)");
  std::string first = "part * share", last = "min((part + 1) * share, depth)";
  if (kernel.triangle == Triangle::upper_left) first = concat("max(", first, ", left_first)");
  if (kernel.triangle == Triangle::lower_left) last = concat("min(", last, ", left_first + block_rows)");
  if (kernel.triangle == Triangle::lower_result)
    last = concat("select(0, ", last, ", right_first < left_first + block_rows)");
  return concat(text, "let first_k = ", first, ";\nlet last_k = ", last, ";\n");
}

std::string sum_name(int row, int square) { return concat("sum", row, "_", square); }

/// Multiplies the squares of four k.
std::string multiply(const Stage& left, const Stage& right) {
  std::string text = left.read_squares() + right.read_squares();
  for (int k = 0; k < 4; ++k) {
    for (int square = 0; square < right.squares(); ++square) {
      text += "{\nlet b = vec4(";
      for (int column = 0; column < 4; ++column) text += right.element(square, column, k) + ", ";
      text += ");\n";
      for (int row = 0; row < left.per_thread; ++row)
        text += concat(sum_name(row, square), " += ", left.element(row / 4, row % 4, k), " * b;\n");
      text += "}\n";
    }
  }
  return text;
}

/// Passes each of a thread's sums to the epilogue: in a loop, so that a long epilogue is compiled only once.
std::string finish_sums(const Stage& left, const Stage& right, int width) {
  std::string text = "var sums = array(";
  for (int row = 0; row < left.per_thread; ++row) {
    for (int square = 0; square < right.squares(); ++square) text += sum_name(row, square) + ", ";
  }
  const int per_row = right.per_thread / width, per_square = 4 / width;
  return concat(text, ");\nfor (var i = 0; i < ", left.per_thread * per_row, "; i++) {\nlet r = i / ", per_row,
                ";\nlet c = i % ", per_row, " * ", width, ";\nlet row = left_first + 4 * (left_place + r / 4 * ",
                left.breadth / left.per_thread, ") + r % 4;\nlet column = right_first + 4 * (right_place + c / 4 * ",
                right.breadth / right.per_thread,
                ") + c % 4;\nif (row < rows && column < columns) { finish(batch, part, row, column, sums[i / ",
                per_square, "]", width == 1 ? "[c % 4]" : "", "); }\n}\n");
}

int64_t workgroups(const Kernel& kernel, const Tiling& tiling) {
  return kernel.extent(Role::kept) * kernel.parts * ceil_div(kernel.extent(Role::row), tiling.rows) *
         ceil_div(kernel.extent(Role::column), tiling.columns);
}

constexpr Tiling kTilings[] = {{128, 128, 8, 8, 16}, {128, 128, 8, 8, 8}, {128, 64, 8, 8, 16}, {128, 64, 8, 4, 16},
                               {64, 128, 8, 8, 16},  {64, 128, 4, 8, 16}, {64, 64, 8, 4, 16},  {64, 64, 4, 4, 16},
                               {128, 32, 8, 4, 16},  {32, 128, 4, 8, 16}, {32, 32, 4, 4, 16}};

/// Whether no more than a third of the blocks is padding, or the blocks are as small as they come.
bool fits(const Kernel& kernel, const Tiling& tiling) {
  const auto fills = [](int64_t size, int block) { return block == 32 || 2 * round_up(size, block) <= 3 * size; };
  return fills(kernel.extent(Role::row), tiling.rows) && fills(kernel.extent(Role::column), tiling.columns);
}

}  // namespace

Shader gemm_shader(const Step& step, const Tiling& tiling, uint32_t max_workgroup_bytes) {
  const Kernel& kernel = step.kernel;
  const Factor factors[] = {{kernel, 0}, {kernel, 1}};
  const int across = tiling.columns / tiling.thread_columns, threads = tiling.rows / tiling.thread_rows * across;
  // A spare vector on each line spreads transposed squares over the memory's banks, where there is room for it.
  const int spare =
      4 * tiling.depth * (tiling.rows + tiling.columns + 8) <= static_cast<int64_t>(max_workgroup_bytes) ? 1 : 0;
  const Stage stages[] = {
      {"left", factors[0].runs_along_depth(), tiling.rows, tiling.thread_rows, tiling.rows / 4 + spare},
      {"right", factors[1].runs_along_depth(), tiling.columns, tiling.thread_columns, tiling.columns / 4 + spare}};
  const int width = kernel.extent(Role::column) % 4 == 0 ? 4 : 1;

  Module module(step);
  std::string functions = epilogue_function(module, kernel, width), body = find_block(module, kernel, tiling), fetch,
              keep;
  body += concat("let left_place = thread / ", across, ";\nlet right_place = thread % ", across, ";\n");
  for (size_t side = 0; side < 2; ++side) {
    const Stage& stage = stages[side];
    functions += concat("var<workgroup> ", stage.name, "_stage: array<vec4<f32>, ", tiling.depth * stage.line, ">;\n",
                        factors[side].fetch(module, "fetch_" + stage.name));
    using Text = const std::string&;
    const auto each = [&](auto visit) { return stage.for_each_vector(tiling.depth, threads, visit); };
    const auto fetched = [&](Text outer, Text from, Text k) {
      return concat(" = fetch_", stage.name, "(batch, ", stage.name, "_first + ", outer, ", ", from, " + ", k,
                    ", last_k);\n");
    };
    body += each([&](Text name, Text outer, Text k, Text) { return "var " + name + fetched(outer, "first_k", k); });
    fetch += each(
        [&](Text name, Text outer, Text k, Text) { return name + fetched(outer, concat("k + ", tiling.depth), k); });
    keep += each(
        [&](Text name, Text, Text, Text place) { return concat(stage.name, "_stage[", place, "] = ", name, ";\n"); });
  }
  for (int row = 0; row < tiling.thread_rows; ++row) {
    for (int square = 0; square < stages[1].squares(); ++square)
      body += concat("var ", sum_name(row, square), " = vec4<f32>();\n");
  }
  body += concat("for (var k = first_k; k < last_k; k += ", tiling.depth, ") {\n", keep, "workgroupBarrier();\n", fetch,
                 "for (var q = 0; q < ", tiling.depth / 4, "; q++) {\n", multiply(stages[0], stages[1]),
                 "}\nworkgroupBarrier();\n}\n", finish_sums(stages[0], stages[1], width));
  return module.finish(width, functions, threads, body, workgroups(kernel, tiling));
}

// A small result with a long k, as in a weight's gradient, is split until large blocks can fill a large GPU.
int64_t gemm_parts(const Kernel& kernel) {
  const int64_t depth = kernel.extent(Role::reduced), blocks = workgroups(kernel, kTilings[0]);
  return std::max({int64_t{1}, std::min({2 * kEnoughWorkgroups / (blocks + blocks / 2), depth / 256, int64_t{256}}),
                   ceil_div(depth, 16384)});
}

// The default is the largest that still fills the GPU.
std::vector<Tiling> tilings_for(const Kernel& kernel) {
  std::vector<Tiling> tilings;
  std::ranges::copy_if(kTilings, std::back_inserter(tilings),
                       [&](const Tiling& tiling) { return fits(kernel, tiling); });
  const auto fills = [&](const Tiling& tiling) { return workgroups(kernel, tiling) >= kEnoughWorkgroups / 2; };
  std::iter_swap(tilings.begin(), std::find_if(tilings.begin(), tilings.end() - 1, fills));
  return tilings;
}

std::string shape_class(const Kernel& kernel) {
  std::string name;
  for (const int64_t size : {kernel.extent(Role::kept) * kernel.parts, kernel.extent(Role::row),
                             kernel.extent(Role::column), kernel.extent(Role::reduced) / kernel.parts}) {
    name += concat(std::bit_ceil(static_cast<uint64_t>(size)), "x");
  }
  for (const int side : {0, 1}) {
    const Factor factor(kernel, side);
    name += concat(factor.runs_along_depth() ? "k" : "o", factor.is_masked() ? "w" : "");
  }
  return concat(name, static_cast<int>(kernel.triangle));
}

}  // namespace everygrad::webgpu
