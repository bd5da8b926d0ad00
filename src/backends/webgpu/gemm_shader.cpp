// The GEMM shader: a tiled matrix product, assembled from three parts.
//
//   global memory --OperandLoader--> workgroup tiles --InnerProduct--> accumulators --Epilogue--> global memory
//
// A workgroup computes one block of the result. It walks along k one tile at a time, and prefetches the next tile into
// registers while it multiplies the current one. This file chooses the element types, and writes the loop over k.
#include <utility>

#include "backends/webgpu/gemm_epilogue.h"
#include "backends/webgpu/gemm_inner_product.h"
#include "backends/webgpu/gemm_loader.h"
#include "base/check.h"
#include "base/integers.h"

namespace everygrad::webgpu {
namespace {

using namespace backend;

/// The WGSL types of a tile's elements and of the sums. The three parts take them from here.
constexpr const char* kTileElement = "f32";
constexpr const char* kAccumulator = "f32";
constexpr int64_t kTileElementBytes = 4;

/// One spare vec4 in each row of a tile avoids bank conflicts when threads store transposed fragments. It is left out
/// where workgroup memory has no room for it.
int tile_padding(const Tiling& tiling, uint32_t max_workgroup_bytes) {
  const int64_t padded_elements = int64_t{kTileDepth} * ((tiling.rows + 4) + (tiling.columns + 4));
  return padded_elements * kTileElementBytes <= max_workgroup_bytes ? 1 : 0;
}

/// Declares the result's `rows` and `columns`, the workgroup's `batch` and `part`, and its block's first row and column
/// as `left_first` and `right_first`.
std::string locate_block(Module& module, const Kernel& kernel, const Tiling& tiling) {
  const int64_t depth = kernel.extent(Role::reduced);
  std::string text;
  for (const auto& [name, value] : {std::pair("batches", kernel.extent(Role::kept)),
                                    {"parts", kernel.parts},
                                    {"rows", kernel.extent(Role::row)},
                                    {"columns", kernel.extent(Role::column)},
                                    {"depth", depth},
                                    {"part_depth", round_up(ceil_div(depth, kernel.parts), kTileDepth)}}) {
    text += concat("let ", name, " = ", module.uniform(value), ";\n");
  }
  return concat(text, "const block_rows = ", tiling.rows, ";\nconst block_columns = ", tiling.columns, R"(;
let blocks_across = divide(columns - 1, block_columns) + 1;
let blocks_down = divide(rows - 1, block_rows) + 1;
let block_row = divide(group, blocks_across);
let matrix = divide(block_row, blocks_down);
let batch = divide(matrix, parts);
let part = matrix - batch * parts;
let left_first = (block_row - matrix * blocks_down) * block_rows;
let right_first = (group - block_row * blocks_across) * block_columns;
if (batch >= batches) { return; }
)");
}

/// Declares the workgroup's range of k, from `first_k` up to but not including `last_k`. It is the part's share of k,
/// less what a triangular (causal) product lets the block skip.
std::string k_range(Triangle triangle) {
  std::string first = "part * part_depth";
  std::string last = "min((part + 1) * part_depth, depth)";
  if (triangle == Triangle::upper_left) {
    first = concat("max(", first, ", left_first)");
  } else if (triangle == Triangle::lower_left) {
    last = concat("min(", last, ", left_first + block_rows)");
  } else if (triangle == Triangle::lower_result) {
    last = concat("select(0, ", last, ", right_first < left_first + block_rows)");
  }
  return concat("let first_k = ", first, ";\nlet last_k = ", last, ";\n");
}

/// Each iteration prefetches one tile and multiplies the one before, so there is one iteration more than tiles.
std::string main_loop(const OperandLoader& left, const OperandLoader& right, const InnerProduct& product) {
  std::string text = concat("for (var k = first_k; k < last_k + ", kTileDepth, "; k += ", kTileDepth, ") {\n");
  text += concat(left.prefetch(), right.prefetch());
  text += concat("if (k > first_k) {\n", product.accumulate(), "}\n");
  text += concat("workgroupBarrier();\n", left.store(), right.store(), "workgroupBarrier();\n");
  return text + "}\n";
}

}  // namespace

Shader gemm_shader(const Step& step, const Tiling& tiling, uint32_t max_workgroup_bytes) {
  const Kernel& kernel = step.kernel;
  const int padding = tile_padding(tiling, max_workgroup_bytes - kNf4TableBytes);
  const WorkgroupTile left_tile{"left", kTileElement, tiling.rows, padding};
  const WorkgroupTile right_tile{"right", kTileElement, tiling.columns, padding};
  const InnerProduct product(tiling, left_tile, right_tile, kAccumulator);
  const int threads = product.threads();
  const OperandLoader left(kernel, 0, left_tile, threads);
  const OperandLoader right(kernel, 1, right_tile, threads);
  const Epilogue epilogue(kernel);

  Module module(step);
  std::string declarations = epilogue.function(module);
  std::string body = locate_block(module, kernel, tiling);
  declarations += concat(left_tile.declaration(), left.functions(module));
  declarations += concat(right_tile.declaration(), right.functions(module));

  body += k_range(kernel.triangle);
  body += product.place_thread();
  // The right operand's fragments start halfway through the workgroup. So where there are more threads than fragments,
  // different threads load the two operands.
  body += left.setup("local");
  body += right.setup(concat("(local + ", threads / 2, ") % ", threads));
  body += product.declare_accumulators();
  body += main_loop(left, right, product);
  body += product.write_results(epilogue);
  return module.finish(epilogue.width(), declarations, threads, body, gemm_workgroups(kernel, tiling));
}

}  // namespace everygrad::webgpu
