// Gemm. A workgroup owns a block of the result, and brings both factors through workgroup memory a stretch of k at a
// time, fetching the next stretch while it multiplies this one. Each thread keeps its sums in registers.
//
// A thread fetches a square of four by four from each factor, and transposes it in its registers if need be.
// So workgroup memory always has a line of vectors for each k.
#include <algorithm>
#include <bit>

#include "backends/webgpu/operand_shader.h"
#include "base/check.h"
#include "base/integers.h"

namespace everygrad::webgpu {
namespace {

using namespace backend;

/// Fewer workgroups than this leave part of a large GPU idle.
constexpr int64_t kEnoughWorkgroups = 256;

/// The k that pass through workgroup memory at a time.
constexpr int kDepth = 16;

/// One factor's stretch in workgroup memory: four quads of k, each of four lines. Browsers clamp every index that is
/// not a constant, so the array is nested, and only the quad changes from turn to turn.
struct Stage {
  OperandWriter factor;
  int breadth, per_thread;
  /// The vectors of a line.
  int line;

  int vectors() const { return per_thread / 4; }
  /// The threads along this axis. A thread's vectors are this far apart, so that its neighbours read adjacent ones.
  int threads() const { return breadth / per_thread; }

  /// Gives `mover`, a number for each thread, its square. There are as many squares as the block is broad.
  std::string declare(const std::string& mover) const {
    const char* name = factor.name;
    const bool along_depth = factor.runs_along_depth();
    std::string text = concat("let ", name, "_mover = ", mover, ";\n");
    text += concat("let ", name, "_quad = ", name, "_mover", along_depth ? "" : concat(" / ", breadth / 4), " % 4;\n");
    text += concat("let ", name, "_vector = ", name, "_mover", along_depth ? " / 4" : "", " % ", breadth / 4, ";\n");
    return text + factor.declare(concat(name, "_first + 4 * i32(", name, "_vector)"));
  }

  std::string by_movers(int all_threads, const std::string& statements) const {
    return concat(all_threads > breadth ? concat("if (", factor.name, "_mover < ", breadth, ") ") : "", "{\n",
                  statements, "}\n");
  }

  std::string keep() const {
    const char* name = factor.name;
    std::string text;
    for (int k = 0; k < 4; ++k) {
      text += concat(name, "_stage[", name, "_quad][", k, "][", name, "_vector] = ", factor.fetched(k), ";\n");
    }
    return text;
  }

  /// Reads a thread's vectors from line `k` of the quad `q`.
  std::string read(int k) const {
    const char* name = factor.name;
    std::string text;
    for (int i = 0; i < vectors(); ++i) {
      text += concat("let ", name, i, " = ", name, "_stage[q][", k, "][", name, "_place + ", i * threads(), "];\n");
    }
    return text;
  }
};

/// `fn finish(batch, part, row, column, sum)`: the epilogue, for one element or four along a row.
std::string epilogue_function(Module& module, const Kernel& gemm, int width) {
  Kernel epilogue = epilogue_of(gemm);
  const size_t column = epilogue.dims.size() - 1;
  epilogue.dims[column - 1].role = Role::row;
  epilogue.dims[column].role = Role::column;
  const ProgramWriter writer(module, epilogue, width, column);
  std::string text = concat("fn finish(batch: i32, part: i32, i", column - 1, ": i32, i", column, ": i32, sum: R) {\n",
                            writer.unflatten(Role::kept, "batch"));
  for (size_t i = 0; i < epilogue.program.size(); ++i) {
    const bool is_sum = epilogue.program[i].buffer == static_cast<int>(gemm.buffers.size());
    text += is_sum ? concat("let v", i, " = sum;\n") : writer.define(i);
  }
  const std::string offset = "part * " + module.uniform(gemm.rows());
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
                                    {"share", round_up(ceil_div(depth, kernel.parts), kDepth)}}) {
    text += concat("let ", name, " = ", module.uniform(value), ";\n");
  }
  text += concat("const block_rows = ", tiling.rows, ";\nconst block_columns = ", tiling.columns, R"(;
let across = over(columns - 1, block_columns) + 1;
let down = over(rows - 1, block_rows) + 1;
let band = over(group, across);
let matrix = over(band, down);
let batch = over(matrix, parts);
let part = matrix - batch * parts;
let left_first = (band - matrix * down) * block_rows;
let right_first = (group - band * across) * block_columns;
if (batch >= batches) { return; }
)");
  std::string first = "part * share", last = "min((part + 1) * share, depth)";
  if (kernel.triangle == Triangle::upper_left) first = concat("max(", first, ", left_first)");
  if (kernel.triangle == Triangle::lower_left) last = concat("min(", last, ", left_first + block_rows)");
  if (kernel.triangle == Triangle::lower_result)
    last = concat("select(0, ", last, ", right_first < left_first + block_rows)");
  return concat(text, "let first_k = ", first, ";\nlet last_k = ", last, ";\n");
}

std::string sum_name(int row, int vector) { return concat("sum", row, "_", vector); }

/// Adds the product for the quad `q`.
std::string multiply(const Stage& left, const Stage& right) {
  std::string text;
  for (int k = 0; k < 4; ++k) {
    text += "{\n" + left.read(k) + right.read(k);
    for (int row = 0; row < left.per_thread; ++row) {
      for (int vector = 0; vector < right.vectors(); ++vector)
        text += concat(sum_name(row, vector), " += left", row / 4, "[", row % 4, "] * right", vector, ";\n");
    }
    text += "}\n";
  }
  return text;
}

/// Passes each of a thread's sums to the epilogue: in a loop, so that a long epilogue is compiled only once or twice.
/// The rows move up in turn. Kept in an array and indexed, they would slow the whole shader by a sixth.
std::string finish_sums(const Stage& left, const Stage& right, int width) {
  std::string text =
      concat("for (var r = 0u; r < ", left.per_thread,
             "; r++) {\nlet row = left_first + i32(4 * (left_place + r / 4 * ", left.threads(), ") + r % 4);\n");
  for (int vector = 0; vector < right.vectors(); ++vector) {
    text += concat(width == 4 ? "{\nlet c = 0u;\n" : "for (var c = 0u; c < 4; c++) {\n",
                   "let column = right_first + i32(4 * (right_place + ", vector * right.threads(),
                   ") + c);\nif (row < rows && column < columns) { finish(batch, part, row, column, ",
                   sum_name(0, vector), width == 4 ? "" : "[c]", "); }\n}\n");
    for (int row = 1; row < left.per_thread; ++row)
      text += concat(sum_name(row - 1, vector), " = ", sum_name(row, vector), ";\n");
  }
  return text + "}\n";
}

int64_t workgroups(const Kernel& kernel, const Tiling& tiling) {
  return kernel.extent(Role::kept) * kernel.parts * ceil_div(kernel.extent(Role::row), tiling.rows) *
         ceil_div(kernel.extent(Role::column), tiling.columns);
}

/// The first few are defaults, largest first: they fit the registers of any GPU. The others must win a trial.
constexpr Tiling kTilings[] = {{64, 64, 8, 8}, {128, 32, 8, 4},      {32, 128, 4, 8},   {64, 64, 4, 4},
                               {32, 32, 4, 4}, {64, 64, 8, 8, true}, {128, 128, 16, 8}, {128, 64, 8, 8}};
constexpr int kDefaults = 5;

/// Whether no more than a third of the blocks is padding, or the blocks are as small as they come.
bool fits(const Kernel& kernel, const Tiling& tiling) {
  const auto fills = [](int64_t size, int block) { return block == 32 || 2 * round_up(size, block) <= 3 * size; };
  return fills(kernel.extent(Role::row), tiling.rows) && fills(kernel.extent(Role::column), tiling.columns);
}

}  // namespace

Shader gemm_shader(const Step& step, const Tiling& tiling, uint32_t max_workgroup_bytes) {
  const Kernel& kernel = step.kernel;
  // A spare vector on each line spreads transposed squares over the memory's banks, where there is room for it.
  const int spare =
      4 * kDepth * (tiling.rows + tiling.columns + 8) <= static_cast<int64_t>(max_workgroup_bytes) ? 1 : 0;
  const Stage left{{kernel, 0}, tiling.rows, tiling.thread_rows, tiling.rows / 4 + spare};
  const Stage right{{kernel, 1}, tiling.columns, tiling.thread_columns, tiling.columns / 4 + spare};
  const int threads = left.threads() * right.threads(), width = kernel.extent(Role::column) % 4 == 0 ? 4 : 1;

  Module module(step);
  std::string functions = epilogue_function(module, kernel, width), body = find_block(module, kernel, tiling), keep;
  // Threads go in rows of eight, so that those which run in step read few different vectors.
  body += concat("let left_place = local / 8 % ", left.threads(), ";\nlet right_place = local / ", 8 * left.threads(),
                 " % ", right.threads() / 8, " * 8 + local % 8;\n", left.declare("local"),
                 right.declare(concat("(local + ", threads / 2, ") % ", threads)));
  std::string fetch;
  for (const Stage* stage : {&left, &right}) {
    const char* name = stage->factor.name;
    functions += concat("var<workgroup> ", name, "_stage: array<array<array<vec4<f32>, ", stage->line, ">, 4>, 4>;\n",
                        stage->factor.functions(module));
    fetch += stage->by_movers(threads, stage->factor.fetch(concat("k + 4 * i32(", name, "_quad)")));
    keep += stage->by_movers(threads, stage->keep());
  }
  for (int row = 0; row < tiling.thread_rows; ++row) {
    for (int vector = 0; vector < right.vectors(); ++vector)
      body += concat("var ", sum_name(row, vector), " = vec4<f32>();\n");
  }
  std::string product;
  for (int q = 0; q < (tiling.is_unrolled ? 4 : 1); ++q) {
    product += tiling.is_unrolled ? concat("{\nconst q = ", q, ";\n") : "for (var q = 0u; q < 4; q++) {\n";
    product += multiply(left, right) + "}\n";
  }
  // Each turn fetches one stretch and multiplies the one before, so there is a turn more than there are stretches.
  body +=
      concat("for (var k = first_k; k < last_k + ", kDepth, "; k += ", kDepth, ") {\n", fetch, "if (k > first_k) {\n",
             product, "}\nworkgroupBarrier();\n", keep, "workgroupBarrier();\n}\n", finish_sums(left, right, width));
  return module.finish(width, functions, threads, body, workgroups(kernel, tiling));
}

// A small result with a long k, as in a weight's gradient, is split until large blocks can fill a large GPU.
int64_t gemm_parts(const Kernel& kernel) {
  const int64_t depth = kernel.extent(Role::reduced), blocks = workgroups(kernel, kTilings[0]);
  return std::max({int64_t{1}, std::min({6 * kEnoughWorkgroups / blocks, depth / 256, int64_t{256}}),
                   ceil_div(depth, kMaxGemmDepth)});
}

// The default is the largest that still fills the GPU.
std::vector<Tiling> tilings_for(const Kernel& kernel) {
  std::vector<Tiling> tilings;
  const auto suits = [&](const Tiling& tiling) { return fits(kernel, tiling); };
  std::ranges::copy_if(kTilings, std::back_inserter(tilings), suits);
  const auto fills = [&](const Tiling& tiling) { return workgroups(kernel, tiling) >= kEnoughWorkgroups; };
  const auto smallest = tilings.begin() + std::count_if(kTilings, kTilings + kDefaults, suits) - 1;
  std::iter_swap(tilings.begin(), std::find_if(tilings.begin(), smallest, fills));
  return tilings;
}

std::string shape_class(const Kernel& kernel) {
  std::string name;
  for (const int64_t size : {kernel.extent(Role::kept) * kernel.parts, kernel.extent(Role::row),
                             kernel.extent(Role::column), kernel.extent(Role::reduced) / kernel.parts}) {
    name += concat(std::bit_ceil(static_cast<uint64_t>(size)), "x");
  }
  for (const int side : {0, 1}) {
    const OperandWriter factor(kernel, side);
    name += concat(factor.runs_along_depth() ? "k" : "o", factor.is_masked() ? "w" : "");
  }
  return concat(name, static_cast<int>(kernel.triangle));
}

}  // namespace everygrad::webgpu
