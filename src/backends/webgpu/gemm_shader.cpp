// The GEMM shader: a tiled matrix product, assembled from three parts.
//
//   global memory --OperandLoader--> workgroup tiles --InnerProduct--> accumulators --Epilogue--> global memory
//
// A workgroup computes one block of the result. It walks along k one tile at a time, and prefetches the next tile into
// registers while it multiplies the current one. On tensor cores, the first two parts are those of
// gemm_tensor_cores.h. This file chooses the parts, and writes the loop over k.
#include <utility>

#include "backends/webgpu/gemm_epilogue.h"
#include "backends/webgpu/gemm_inner_product.h"
#include "backends/webgpu/gemm_loader.h"
#include "backends/webgpu/gemm_tensor_cores.h"
#include "base/check.h"
#include "base/integers.h"

namespace everygrad::webgpu {
namespace {

using namespace backend;

/// One spare vec4 in each row of a tile avoids bank conflicts when threads store transposed fragments. It is left out
/// where workgroup memory has no room for it.
int tile_padding(const Tiling& tiling, uint32_t max_workgroup_bytes) {
  const int64_t padded_elements = int64_t{kTileDepth} * ((tiling.rows + 4) + (tiling.columns + 4));
  return 4 * padded_elements + kNf4TableBytes <= max_workgroup_bytes ? 1 : 0;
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

/// Returns the statements that compute the workgroup's block, and write it.
template <class Loader, class Product>
std::string compute_block(const Loader& left, const Loader& right, const Product& product, const Epilogue& epilogue,
                          int tile_depth) {
  // The right operand's share starts halfway through the workgroup. So where there are more threads than a tile needs,
  // different threads load the two operands.
  const int threads = product.threads();
  std::string text = concat(product.place_thread(), left.setup("local"));
  text += concat(right.setup(concat("(local + ", threads / 2, ") % ", threads)), product.declare_accumulators());
  // Each iteration prefetches one tile and multiplies the one before, so there is one iteration more than tiles.
  text += concat("for (var k = first_k; k < last_k + ", tile_depth, "; k += ", tile_depth, ") {\n");
  text += concat(left.prefetch(), right.prefetch());
  text += concat("if (k > first_k) {\n", product.accumulate(), "}\n");
  text += concat("workgroupBarrier();\n", left.store(), right.store(), "workgroupBarrier();\n}\n");
  return text + product.write_results(epilogue);
}

}  // namespace

Shader gemm_shader(const Step& step, const Tiling& tiling, const Features& features) {
  const Kernel& kernel = step.kernel;
  const bool on_tensor_cores = uses_tensor_cores(kernel, features);
  const GemmOperand left(kernel, 0, on_tensor_cores ? 8 : 4);
  const GemmOperand right(kernel, 1, on_tensor_cores ? 8 : 4);
  const Epilogue epilogue(kernel);

  Module module(step);
  std::string declarations = epilogue.function(module);
  std::string body = locate_block(module, kernel, tiling) + k_range(kernel.triangle);
  declarations += left.functions(module);
  declarations += right.functions(module);
  const auto finish = [&](const auto& left_loader, const auto& right_loader, const auto& product) {
    body += compute_block(left_loader, right_loader, product, epilogue, tiling.depth);
    return module.finish(epilogue.width(), declarations + product.declaration(), product.threads(), body,
                         gemm_workgroups(kernel, tiling));
  };

  if (on_tensor_cores) {
    module.use_subgroup_matrices();
    const MatrixProduct product(tiling, features, left.along_depth(), right.along_depth());
    return finish(HalfTileLoader(left, product.left(), product.threads()),
                  HalfTileLoader(right, product.right(), product.threads()), product);
  }
  const int padding = tile_padding(tiling, features.max_workgroup_bytes);
  const WorkgroupTile left_tile{left.name(), tiling.rows, padding};
  const WorkgroupTile right_tile{right.name(), tiling.columns, padding};
  const InnerProduct product(tiling, left_tile, right_tile);
  return finish(OperandLoader(left, left_tile, product.threads()), OperandLoader(right, right_tile, product.threads()),
                product);
}

}  // namespace everygrad::webgpu
