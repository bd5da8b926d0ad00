// Attention in plain float32 arithmetic.
//
// Every product goes through two tiles of workgroup memory. `left` has a line for each row, and `right` one for each
// column. A line of either has `block_columns` floats: that many features, called a chunk, or in `left` a row's
// coefficients. So the memory does not depend on the size of a head. A thread keeps a few rows by four columns of each
// product in registers, and the same rows by four features of each chunk of each result.
//
// The forward pass walks the columns once. It keeps each row's largest score so far, and shrinks the row's sums
// whenever that grows (the online softmax).
#include <string>

#include "backends/webgpu/attention_loader.h"
#include "backends/webgpu/attention_tiling.h"
#include "base/check.h"
#include "base/integers.h"

namespace everygrad::webgpu {
namespace {

using Input = AttentionPass::Input;
using Product = AttentionPass::Product;
using Result = AttentionPass::Result;

constexpr const char* kBarrier = "workgroupBarrier();\n";

/// The vec4s from one line of a tile to the next. The spare one avoids bank conflicts.
int line_stride(const RegisterAttention& tiling) { return tiling.block_columns / 4 + 1; }

class RegisterWriter {
 public:
  RegisterWriter(AttentionPass& pass, const RegisterAttention& tiling)
      : pass_(pass),
        tiling_(tiling),
        threads_down_(tiling.block_rows / tiling.thread_rows),
        threads_across_(tiling.block_columns / 4),
        quads_(tiling.thread_rows / 4) {}

  Shader shader() {
    std::string body = start();
    body += R"(for (var block = first_column; block < end_column; block += block_columns) {
let column = block + 4 * i32(across);
)";
    for (const Product& product : pass_.products()) body += multiply_features(product);
    body += pass_.is_forward() ? online_softmax() : gradients();
    for (const Result& result : pass_.results()) body += accumulate(result);
    body += "}\n";
    if (pass_.is_forward()) body += normalize();
    for (const Result& result : pass_.results()) body += store(result);
    return pass_.finish(tiling_.block_rows, tiling_.block_columns, threads(), declarations(), body);
  }

 private:
  int threads() const { return threads_down_ * threads_across_; }
  int chunks(const Input& input) const { return static_cast<int>(ceil_div(input.size, tiling_.block_columns)); }

  /// Repeats `text` for each of the thread's rows. In it, `#` is the row's number, `@` the number of its quad (a group
  /// of four adjacent rows), and `$` its lane in a vec4 that has a value for each row of the quad.
  std::string each_row(const std::string& text) const {
    std::string all;
    for (int row = 0; row < tiling_.thread_rows; ++row) all += for_row(text, row);
    return all;
  }

  std::string each_quad(const std::string& text) const {
    std::string all;
    for (int quad = 0; quad < quads_; ++quad) all += for_row(text, 4 * quad);
    return all;
  }

  static std::string for_row(const std::string& text, int row) {
    std::string result;
    for (const char letter : text) {
      if (letter == '#' || letter == '@') {
        result += concat(letter == '#' ? row : row / 4);
      } else {
        result += letter == '$' ? "xyzw"[row % 4] : letter;
      }
    }
    return result;
  }

  /// The name of a row's sums for one chunk of a result.
  static std::string sums(const Result& result, int chunk) { return concat(result.name, chunk, "_#"); }

  // `right` stores the columns 0, 4, 8, ... first, then 1, 5, 9, ... and so on. So adjacent threads, which are four
  // columns apart, read adjacent lines.
  std::string declarations() const {
    std::string text =
        concat("const stride = ", line_stride(tiling_), "u;\nconst threads_across = ", threads_across_, R"(u;
var<workgroup> left: array<R, block_rows * stride>;
var<workgroup> right: array<R, block_columns * stride>;
fn multiply_add(a: R, b: mat4x4<f32>, sums: R) -> R { return sums + a.x * b[0] + a.y * b[1] + a.z * b[2] + a.w * b[3]; }
)");
    // The threads that share a quad of rows combine their maxima and totals through this.
    if (pass_.is_forward()) text += "var<workgroup> partials: array<R, block_rows / 4 * stride>;\n";
    return text;
  }

  // Threads are laid out in pairs down the rows, so that each shares one tile's reads with a neighbour, and the other's
  // with the next but one. NVIDIA's GPUs serve such reads in half the time.
  std::string start() const {
    std::string text =
        "let down = local / (2 * threads_across) * 2 + local % 2;\nlet across = local / 2 % threads_across;\n";
    text += each_quad(concat("let quad@ = down + @ * ", threads_down_, ";\n"));
    text += each_row("let line# = 4 * quad@ + # % 4;\nlet row# = first_row + i32(line#);\n");
    for (const Result& result : pass_.results()) {
      for (int chunk = 0; chunk < chunks(result.columns); ++chunk)
        text += each_row(concat("var ", sums(result, chunk), " = R();\n"));
    }
    if (pass_.is_forward()) text += each_quad("var maxima@ = R(lowest);\nvar totals@ = R();\n");
    return text;
  }

  AttentionLoader row_loader(const Input& input) const {
    return {pass_, input, {tiling_.block_rows, threads_across_, 4, "left[line * stride + vector]"}, threads()};
  }

  AttentionLoader column_loader(const Input& input) const {
    const char* element = "right[(line % 4 * threads_across + line / 4) * stride + vector]";
    return {pass_, input, {tiling_.block_columns, threads_across_, 4, element}, threads()};
  }

  /// Adds the product of the tiles to each row's `sums`. It sums over the features, or else over the columns.
  std::string multiply(const std::string& sums, bool over_features) const {
    std::string lines;
    for (int i = 0; i < 4; ++i) {
      lines += concat("right[(", i * threads_across_,
                      over_features ? " + across) * stride + k], " : " + k) * stride + across], ");
    }
    std::string text = concat("let factor = ", over_features ? "transpose" : "", "(mat4x4(", lines, "));\n");
    text += each_row(concat(sums, " = multiply_add(left[line# * stride + k], factor, ", sums, ");\n"));
    return pass_.loop("k", concat(threads_across_, "u"), text);
  }

  std::string multiply_features(const Product& product) const {
    std::string text = concat("let feature = i32(chunk) * block_columns;\n", kBarrier);
    text += row_loader(product.rows).copy("first_row", "feature");
    text += column_loader(product.columns).copy("block", "feature");
    text += concat(kBarrier, multiply(concat(product.name, "#"), true));
    return each_row(concat("var ", product.name, "# = R();\n")) +
           pass_.loop("chunk", concat(chunks(product.rows)), text);
  }

  std::string online_softmax() const {
    const Result& output = pass_.results()[0];
    std::string text = each_row("let scores# = scores_of(dots#, row#, column);\n");
    text += each_quad("var largest@: R;\nvar added@: R;\n");
    text += each_row("largest@.$ = largest_lane(scores#.values);\n");
    text += concat(each_quad("partials[quad@ * stride + across] = largest@;\n"), kBarrier);
    text += each_quad("let before@ = maxima@;\n");
    text += pass_.loop("i", "threads_across", each_quad("maxima@ = max(maxima@, partials[quad@ * stride + i]);\n"));
    text +=
        each_quad(concat("let shrink@ = ", pass_.module().apply(backend::ScalarOp::exp, "before@ - maxima@"), ";\n"));
    text += each_row(R"(let undropped# = weights_of(scores#, R(maxima@.$));
added@.$ = lane_sum(undropped#);
let weights# = undropped# * kept_of(row#, column);
)");
    text += each_quad("totals@ = totals@ * shrink@ + added@;\n");
    for (int chunk = 0; chunk < chunks(output.columns); ++chunk)
      text += each_row(sums(output, chunk) + " *= shrink@.$;\n");
    return text;
  }

  std::string gradients() const {
    // The statistics belong to the queries, so rows of keys share them.
    const bool are_shared = pass_.rows_are_keys();
    std::string text = are_shared ? "let statistics = statistics_of(0, column);\n" : "";
    text += each_row(concat("let gradients# = gradients_of(dots#, weight_grads#, ",
                            are_shared ? "statistics" : "statistics_of(row#, 0)", ", row#, column);\n"));
    return text + each_row("let weights# = gradients#.weights;\nlet score_grads# = gradients#.score_grads;\n");
  }

  // The chunks go from last to first, because `right` may still hold the last one from the `dots`.
  std::string accumulate(const Result& result) const {
    const bool reuses_tile = result.columns.operand == pass_.products().back().columns.operand;
    const int last = chunks(result.columns) - 1;
    std::string text;
    for (int chunk = last; chunk >= 0; --chunk) {
      // The softmax has just passed a barrier.
      if (chunk < last || !pass_.is_forward()) text += kBarrier;
      if (chunk == last) text += each_row(concat("left[line# * stride + across] = ", result.coefficients, "#;\n"));
      if (chunk < last || !reuses_tile)
        text += column_loader(result.columns).copy("block", concat(chunk * tiling_.block_columns));
      text += concat(kBarrier, multiply(sums(result, chunk), false));
    }
    return text;
  }

  /// Adds up each row's total, stores its logsumexp, and divides its output by the total.
  std::string normalize() const {
    const Result& output = pass_.results()[0];
    std::string text = concat(each_quad("partials[quad@ * stride + across] = totals@;\n"), kBarrier);
    text += each_quad("totals@ = R();\n");
    text += pass_.loop("i", "threads_across", each_quad("totals@ += partials[quad@ * stride + i];\n"));
    text += each_quad("if (across < 4) { store_logsumexp(row# + i32(across), maxima@[across], totals@[across]); }\n");
    for (int chunk = 0; chunk < chunks(output.columns); ++chunk) {
      text += each_row(sums(output, chunk) + " *= normalizer(totals@.$);\n");
    }
    return text;
  }

  std::string store(const Result& result) const {
    std::string text;
    for (int chunk = 0; chunk < chunks(result.columns); ++chunk) {
      text += each_row(concat("store_", result.name, "(row#, ", chunk * tiling_.block_columns, " + 4 * i32(across), ",
                              sums(result, chunk), ");\n"));
    }
    return text;
  }

  AttentionPass& pass_;
  const RegisterAttention& tiling_;
  int threads_down_, threads_across_, quads_;
};

}  // namespace

int64_t RegisterAttention::workgroup_bytes() const {
  return int64_t{16} * line_stride(*this) * (block_rows + block_columns + block_rows / 4);
}

Shader RegisterAttention::shader(AttentionPass& pass) const { return RegisterWriter(pass, *this).shader(); }

}  // namespace everygrad::webgpu
