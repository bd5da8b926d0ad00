// Attention in float16 on tensor cores.
//
// Each subgroup owns a strip of the block's rows. It keeps the strip's features and results in subgroup matrices from
// start to end. A thread cannot read those, so each block of columns makes a round trip through workgroup memory:
//
//   tiles --subgroups--> dots, weight_grads --threads--> weights, score_grads --subgroups--> results
//
// Nor can a row of a result be rescaled, as the online softmax needs. So the forward pass walks the columns twice:
// first for each row's largest score, and then for the output.
#include <algorithm>
#include <string>
#include <vector>

#include "backends/webgpu/attention_loader.h"
#include "backends/webgpu/attention_tiling.h"
#include "backends/webgpu/subgroup_matrix.h"
#include "base/check.h"
#include "base/integers.h"

namespace everygrad::webgpu {
namespace {

using backend::ScalarOp;
using Input = AttentionPass::Input;
using Product = AttentionPass::Product;
using Result = AttentionPass::Result;

constexpr const char* kBarrier = "workgroupBarrier();\n";
constexpr int kMaxThreads = 256;

/// The shape of a workgroup and of its memory, in vectors of 16 bytes. Each line has a spare one, against bank
/// conflicts.
struct Layout {
  Layout(const AttentionPass& pass, const MatrixAttention& tiling)
      : rows(tiling.subgroups * tiling.features.matrix_size),
        columns(tiling.block_columns),
        threads(tiling.subgroups * tiling.features.max_subgroup_size),
        product_stride(columns / 4 + 1),
        coefficient_stride(columns / 8 + 1) {
    const backend::Attention& attention = *pass.kernel().attention;
    const int key_stride = tile_stride(attention.key_size), value_stride = tile_stride(attention.value_size);
    second_tile = columns * key_stride;
    tile_vectors = std::max(second_tile + columns * value_stride, rows * std::max(key_stride, value_stride));
  }

  static int padded(int features) { return static_cast<int>(round_up(features, 16)); }
  static int tile_stride(int features) { return padded(features) / 8 + 1; }

  int rows, columns, threads, product_stride, coefficient_stride;
  /// The array `tiles` holds the columns' keys or queries, and from `second_tile` on their other input. At the start,
  /// the rows' inputs pass through it.
  int second_tile, tile_vectors;
};

class MatrixWriter {
 public:
  MatrixWriter(AttentionPass& pass, const MatrixAttention& tiling)
      : pass_(pass), tiling_(tiling), layout_(pass, tiling), matrices_(tiling.features), size_(matrices_.size()) {}

  Shader shader() {
    pass_.module().use_subgroup_matrices();
    // Between the products, a thread works on every `parts`-th group of eight columns in one line.
    std::string body = concat("let strip = subgroup % ", tiling_.subgroups, " * ", size_, R"(;
let own_line = local % block_rows;
let part = local / block_rows;
let row = first_row + i32(own_line);
)");
    for (const Product& product : pass_.products()) body += load_rows(product.rows);
    for (const Result& result : pass_.results()) {
      for (int i = 0; i < matrices_across(result.columns); ++i) {
        body += concat("var ", result.name, i, " = ", matrices_.zeros(), ";\n");
      }
    }
    body += pass_.is_forward() ? forward() : gradients();
    for (const Result& result : pass_.results()) body += store(result);
    return pass_.finish(layout_.rows, layout_.columns, layout_.threads, declarations(), body);
  }

 private:
  int matrices_across(const Input& input) const { return Layout::padded(input.size) / size_; }

  std::string declarations() const {
    std::string text =
        concat("const parts = ", layout_.threads / layout_.rows, "u;\nconst product_stride = ", layout_.product_stride,
               "u;\nconst coefficient_stride = ", layout_.coefficient_stride, "u;\n");
    text += concat("var<workgroup> tiles: array<U, ", layout_.tile_vectors, ">;\n");
    for (const Product& product : pass_.products()) {
      text += concat("var<workgroup> ", product.name, ": array<R, block_rows * product_stride>;\n");
    }
    for (const Result& result : pass_.results()) {
      text += concat("var<workgroup> ", result.coefficients, ": array<U, block_rows * coefficient_stride>;\n");
    }
    if (pass_.is_forward()) text += "var<workgroup> partials: array<f32, block_rows * parts>;\n";
    if (pass_.rows_are_keys()) text += "var<workgroup> column_statistics: array<Statistics, block_columns / 4>;\n";
    return text;
  }

  /// A workgroup is sized for the largest subgroups. If the GPU chooses smaller ones, the extra subgroups idle.
  std::string in_subgroups(const std::string& statements) const {
    const bool has_extra = tiling_.features.min_subgroup_size != tiling_.features.max_subgroup_size;
    return concat(has_extra ? concat("if (subgroup < ", tiling_.subgroups, ") ") : "", "{\n", statements, "}\n");
  }

  AttentionLoader loader(const Input& input, int lines, int start) const {
    const int stride = Layout::tile_stride(input.size);
    return {pass_,
            input,
            {lines, stride - 1, 8, concat("tiles[", start, " + line * ", stride, " + vector]")},
            layout_.threads};
  }

  int tile_start(const Input& columns) const {
    return columns.operand == pass_.products().back().columns.operand ? 0 : layout_.second_tile;
  }

  /// An expression for a matrix in the tile of `columns`: from the line `first`, and `across` matrices from the left.
  std::string column_factor(const Input& columns, int across, bool transposed) const {
    const int stride = Layout::tile_stride(columns.size);
    const std::string offset = concat("first * ", stride, " + ", tile_start(columns) + across * size_ / 8);
    return matrices_.load_right("tiles", offset, stride, transposed);
  }

  /// Declares the subgroup's strip of `input`, as the matrices `NAME_strip0`, `NAME_strip1`, ...
  std::string load_rows(const Input& input) const {
    const int stride = Layout::tile_stride(input.size);
    std::string text = concat(loader(input, layout_.rows, 0).copy("first_row"), kBarrier);
    for (int i = 0; i < matrices_across(input); ++i) {
      const std::string offset = concat("strip * ", stride, " + ", i * size_ / 8);
      text +=
          concat("let ", input.name, "_strip", i, " = ", matrices_.load_left("tiles", offset, stride, false), ";\n");
    }
    return text + kBarrier;
  }

  /// A statement that writes `sums` to the subgroup's strip of `array`, from the column `first` on.
  std::string store_sums(const char* array, const std::string& first, const std::string& sums) const {
    const std::string offset = concat("strip * product_stride + ", first, " / 4");
    return SubgroupMatrices::store(array, offset, layout_.product_stride, sums);
  }

  /// A loop that runs `statements` for each matrix across the block. `first` is the matrix's first column.
  std::string each_matrix(const std::string& statements) const {
    return pass_.loop("j", concat(layout_.columns / size_, "u"), concat("let first = j * ", size_, ";\n", statements));
  }

  std::string multiply_features(const Product& product) const {
    std::string text = concat("var sums = ", matrices_.zeros(), ";\n");
    for (int i = 0; i < matrices_across(product.rows); ++i) {
      const std::string left = concat(product.rows.name, "_strip", i);
      const std::string right = column_factor(product.columns, i, true);
      text += concat("sums = ", SubgroupMatrices::multiply_add(left, right, "sums"), ";\n");
    }
    return each_matrix(text + store_sums(product.name, "first", "sums"));
  }

  std::string accumulate(const Result& result) const {
    const char* offset = "strip * coefficient_stride + first / 8";
    std::string text = concat(
        "let left = ", matrices_.load_left(result.coefficients, offset, layout_.coefficient_stride, false), ";\n");
    for (int i = 0; i < matrices_across(result.columns); ++i) {
      const std::string sums = concat(result.name, i);
      const std::string right = column_factor(result.columns, i, false);
      text += concat(sums, " = ", SubgroupMatrices::multiply_add("left", right, sums), ";\n");
    }
    return each_matrix(text);
  }

  /// A loop over the blocks of columns. It fetches the next block's inputs while it works on this one's.
  ///
  /// For each of a thread's groups of eight columns it runs `statements`. There `column` is the group's first column,
  /// `at` is its place in the products, and `to` in the coefficients. With `accumulates`, the coefficients are then
  /// multiplied into the results.
  std::string walk_columns(const std::string& statements, bool accumulates) const {
    std::vector<Input> inputs = {pass_.products().back().columns};
    if (accumulates) inputs.push_back(pass_.is_forward() ? pass_.results()[0].columns : pass_.products()[0].columns);
    std::string declare, fetch, store;
    for (const Input& input : inputs) {
      const AttentionLoader tile = loader(input, layout_.columns, tile_start(input));
      declare += tile.declare();
      fetch += tile.fetch("next_block");
      store += tile.store("block");
    }
    if (pass_.rows_are_keys()) {
      declare += "var next_statistics: Statistics;\n";
      fetch += "if (local < block_columns / 4) { next_statistics = statistics_of(0, next_block + 4 * thread); }\n";
      store += "if (local < block_columns / 4) { column_statistics[local] = next_statistics; }\n";
    }
    std::string products, results;
    for (const Product& product : pass_.products()) products += multiply_features(product);
    for (const Result& result : pass_.results()) results += accumulate(result);

    std::string text = concat("{\n", declare, "var next_block = first_column;\n", fetch);
    text += concat("for (var block = first_column; block < end_column; block += block_columns) {\n", store, kBarrier);
    text += concat("next_block = block + block_columns;\n", fetch, in_subgroups(products), kBarrier);
    text += pass_.loop("n", "block_columns / 8 / parts", R"(let eight = n * parts + part;
let column = block + 8 * i32(eight);
let at = own_line * product_stride + 2 * eight;
let to = own_line * coefficient_stride + eight;
)" + statements);
    if (accumulates) text += concat(kBarrier, in_subgroups(results), kBarrier);
    return text + "}\n}\n";
  }

  std::string forward() const {
    const std::string scores =
        "let x = scores_of(dots[at], row, column);\nlet y = scores_of(dots[at + 1], row, column + 4);\n";
    std::string text = "var maximum = lowest;\n";
    text += walk_columns(scores + "maximum = max(maximum, largest_lane(max(x.values, y.values)));\n", false);
    text += R"(partials[local] = maximum;
workgroupBarrier();
for (var i = 0u; i < parts; i++) { maximum = max(maximum, partials[i * block_rows + own_line]); }
workgroupBarrier();
var total = 0.0;
)";
    text += walk_columns(scores + R"(let a = weights_of(x, R(maximum));
let b = weights_of(y, R(maximum));
total += lane_sum(a + b);
weights[to] = pack_eight(a * kept_of(row, column), b * kept_of(row, column + 4));
)",
                         true);
    // This leaves each line's normalizer in `partials`.
    return text + R"(partials[local] = total;
workgroupBarrier();
if (part == 0) {
for (var i = 1u; i < parts; i++) { total += partials[i * block_rows + own_line]; }
store_logsumexp(row, maximum, total);
partials[own_line] = normalizer(total);
}
)";
  }

  std::string gradients() const {
    const bool by_keys = pass_.rows_are_keys();
    std::string statements;
    for (int half = 0; half < 2; ++half) {
      const std::string statistics = by_keys ? concat("column_statistics[2 * eight + ", half, "]") : "row_statistics";
      statements += concat("let ", half == 0 ? "x" : "y", " = gradients_of(dots[at + ", half, "], weight_grads[at + ",
                           half, "], ", statistics, ", row, column + ", 4 * half, ");\n");
    }
    // Packing need not turn a value that is too large into infinity, so these are rounded first.
    Module& module = pass_.module();
    statements += concat("score_grads[to] = pack_eight(", module.apply(ScalarOp::round_float16, "x.score_grads"), ", ",
                         module.apply(ScalarOp::round_float16, "y.score_grads"), ");\n");
    if (by_keys) statements += "weights[to] = pack_eight(x.weights, y.weights);\n";
    return concat(by_keys ? "" : "let row_statistics = statistics_of(row, 0);\n", walk_columns(statements, true));
  }

  /// Stores a result. It passes through `dots`, `block_columns` features at a time.
  std::string store(const Result& result) const {
    const int count = matrices_across(result.columns), at_once = layout_.columns / size_;
    std::string text;
    for (int first = 0; first < count; first += at_once) {
      std::string stores;
      for (int i = first; i < std::min(first + at_once, count); ++i)
        stores += store_sums("dots", concat((i - first) * size_), concat(result.name, i));
      std::string copy = R"(let index = n * block_rows * parts + local;
let line = index / (block_columns / 4);
let vector = index % (block_columns / 4);
)";
      copy += concat("store_", result.name, "(first_row + i32(line), ", first * size_,
                     " + 4 * i32(vector), dots[line * product_stride + vector]",
                     pass_.is_forward() ? " * partials[line]" : "", ");\n");
      text += concat(in_subgroups(stores), kBarrier, pass_.loop("n", "block_columns / 4 / parts", copy), kBarrier);
    }
    return text;
  }

  AttentionPass& pass_;
  const MatrixAttention& tiling_;
  Layout layout_;
  SubgroupMatrices matrices_;
  int size_;
};

}  // namespace

bool MatrixAttention::fits(const AttentionPass& pass) const {
  const Layout layout(pass, *this);
  const int parts = layout.threads / layout.rows;
  if (layout.threads > kMaxThreads || parts == 0 || parts > block_columns / 8) return false;
  int64_t vectors = layout.tile_vectors;
  vectors += std::ssize(pass.products()) * layout.rows * layout.product_stride;
  vectors += std::ssize(pass.results()) * layout.rows * layout.coefficient_stride;
  if (pass.is_forward()) vectors += layout.threads / 4;
  if (pass.rows_are_keys()) vectors += block_columns / 2;
  return 16 * vectors <= features.max_workgroup_bytes;
}

Shader MatrixAttention::shader(AttentionPass& pass) const { return MatrixWriter(pass, *this).shader(); }

}  // namespace everygrad::webgpu
