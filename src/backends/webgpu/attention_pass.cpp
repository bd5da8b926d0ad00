#include "backends/webgpu/attention_pass.h"

#include <algorithm>
#include <utility>

#include "base/check.h"
#include "base/integers.h"

namespace everygrad::webgpu {
namespace {

using namespace backend;

/// Heads are taken in bands of about this many workgroups, so that the inputs in use stay in the GPU's cache.
constexpr int64_t kBandWorkgroups = 1024;

/// WGSL may assume that values are finite, so a masked score is not -infinity. It is the lowest float, and has a flag.
constexpr const char* kCommon = R"(
var<private> batch: i32;
var<private> head: i32;
var<private> key_head: i32;
const lanes = vec4(0, 1, 2, 3);
const lowest = -0x1.fffffep+127f;
struct Scores { values: R, seen: B }
fn largest_lane(a: R) -> f32 { return max(max(a.x, a.y), max(a.z, a.w)); }
fn lane_sum(a: R) -> f32 { return (a.x + a.y) + (a.z + a.w); }
fn pack_eight(a: R, b: R) -> U {
return U(pack2x16float(a.xy), pack2x16float(a.zw), pack2x16float(b.xy), pack2x16float(b.zw));
}
)";

}  // namespace

AttentionPass::AttentionPass(const Step& step, bool is_software)
    : kernel_(step.kernel), attention_(*step.kernel.attention), is_software_(is_software), module_(step) {
  const Input query{"query", Attention::query, attention_.key_size};
  const Input key{"key", Attention::key, attention_.key_size};
  const Input value{"value", Attention::value, attention_.value_size};
  const Input output_grad{"output_grad", Attention::output_grad, attention_.value_size};
  inputs_ = {query, key, value};
  if (is_forward()) {
    products_ = {{"dots", query, key}};
    results_ = {{"output", "weights", value}};
    return;
  }
  inputs_.push_back(output_grad);
  if (rows_are_keys()) {
    products_ = {{"weight_grads", value, output_grad}, {"dots", key, query}};
    results_ = {{"key_grad", "score_grads", query}, {"value_grad", "weights", output_grad}};
  } else {
    products_ = {{"weight_grads", output_grad, value}, {"dots", query, key}};
    results_ = {{"query_grad", "score_grads", key}};
  }
}

// Lavapipe unrolls a loop with a constant count, and then takes ten times as long to compile. So on a software adapter,
// the count has the first uniform added to it, which is zero.
std::string AttentionPass::loop(const char* index, const std::string& count, const std::string& statements) const {
  return concat("for (var ", index, " = 0u; ", index, " < ", count, is_software_ ? " + u32(u[0].x)" : "", "; ", index,
                "++) {\n", statements, "}\n");
}

/// An i32 expression for the bits of a parameter.
std::string AttentionPass::param(Attention::Operand operand) const {
  return module_.param(kernel_.program[operand].param);
}

/// An expression for the address of the first feature at `head` and `position`, in the workgroup's batch.
std::string AttentionPass::line_address(const Affine& affine, const char* head, const char* position) {
  std::string text = concat("batch * ", module_.uniform(affine.strides[0]));
  text += concat(" + ", head, " * ", module_.uniform(affine.strides[1]));
  if (affine.offset != kNone) text += " + " + module_.param(affine.offset);
  return concat(text, " + ", position, " * ", module_.uniform(affine.strides[2]));
}

/// An expression for the elements of `operand` at the four addresses in the variable `addresses`.
std::string AttentionPass::load_four(Attention::Operand operand, const std::string& addresses) const {
  std::string text = "vec4(";
  for (const char* lane : {".x", ".y", ".z", ".w"}) {
    text += module_.load(kernel_.program[operand].buffer, addresses + lane) + ", ";
  }
  return text + ")";
}

// A position past the end reads the last one again. Its scores are masked, or its results are not stored.
std::string AttentionPass::input_functions(const Input& input) {
  const bool has_keys = input.operand == Attention::key || input.operand == Attention::value;
  const std::string last = module_.uniform((has_keys ? attention_.keys : attention_.queries) - 1);
  const std::string line = line_address(kernel_.program[input.operand].address, has_keys ? "key_head" : "head", "at");
  std::string text = concat("fn ", input.name, "_line(position: i32) -> i32 {\n");
  text += concat("let at = min(position, ", last, ");\nreturn ", line, ";\n}\n");
  text += concat("fn ", input.name, "_gather(position: i32, feature: i32) -> R {\n");
  text += concat("let size = I(", module_.uniform(input.size), ");\n");
  text += concat("let at = ", input.name, "_line(position) + min(feature + lanes, size - 1);\n");
  return concat(text, "return select(R(), ", load_four(input.operand, "at"), ", feature + lanes < size);\n}\n");
}

std::string AttentionPass::store_function(size_t number) {
  const Result& result = results_[number];
  const Store& store = kernel_.stores[number];
  const IntList& strides = store.address.strides;
  // The scale is applied last. A `score_grad` that is rounded to float16 would underflow sooner with it.
  const bool is_scaled = !is_forward() && number == 0;
  std::string value = is_scaled ? concat("sums * bitcast<f32>(", param(Attention::scale), ")") : "sums";
  const DType dtype = kernel_.buffers[store.buffer].dtype;
  if (dtype == DType::float16) value = module_.apply(ScalarOp::round_float16, value);
  if (dtype == DType::bfloat16) value = module_.apply(ScalarOp::round_bfloat16, value);

  std::string text = concat("fn store_", result.name, "(row: i32, feature: i32, sums: R) {\n");
  text += concat("let size = ", module_.uniform(result.columns.size), ";\n");
  text += "if (row >= row_count() || feature >= size) { return; }\n";
  text += concat("let line = ", line_address(store.address, "head", "row"), ";\nlet values = ", value, ";\n");
  if (strides[3] == 1 && (strides[0] | strides[1] | strides[2] | result.columns.size) % 4 == 0) {
    return concat(text, module_.store_four(store.buffer, "line + feature", "values"), "}\n");
  }
  const std::string address = concat("line + (feature + i) * ", module_.uniform(strides[3]));
  text += "for (var i = 0; i < min(4, size - feature); i++) {\n";
  return concat(text, module_.store(store.buffer, address, "values[i]"), "}\n}\n");
}

/// Declares the `queries` and `keys` of four scores, from `row` and `column`.
std::string AttentionPass::positions() const {
  return concat("let ", rows_are_keys() ? "keys" : "queries", " = I(min(row, row_count() - 1));\nlet ",
                rows_are_keys() ? "queries" : "keys", " = min(column + lanes, I(column_count() - 1));\n");
}

std::string AttentionPass::scores_function() {
  std::string text = R"(fn scores_of(dots: R, row: i32, column: i32) -> Scores {
let columns = column + lanes;
var seen = (columns >= I(row - reach_back())) & (columns <= I(min(row + reach_ahead(), column_count() - 1)));
)";
  text += concat("var values = dots * bitcast<f32>(", param(Attention::scale), ");\n");
  if (attention_.has_mask) {
    const Instruction& mask = kernel_.program[Attention::mask];
    text += concat(positions(), "let at = ", line_address(mask.address, "head", "queries"));
    text += concat(" + keys * ", module_.uniform(mask.address.strides[3]), ";\n");
    text += concat("let mask = ", load_four(Attention::mask, "at"), ";\n");
    // -0x800000 has the bits of -infinity.
    text += mask.type == Type::real
                ? "seen = seen & (bits(mask) != I(-0x800000));\nvalues += select(R(), mask, seen);\n"
                : "seen = seen & (mask != I());\n";
  }
  text += "return Scores(select(R(lowest), values, seen), seen);\n}\n";
  return concat(text, "fn weights_of(scores: Scores, shift: R) -> R { return select(R(), ",
                module_.apply(ScalarOp::exp, "scores.values - shift"), ", scores.seen); }\n");
}

std::string AttentionPass::dropout_function() {
  std::string text = "fn kept_of(row: i32, column: i32) -> R {\n";
  if (!attention_.has_dropout) return text + "return R(1.0);\n}\n";
  text += concat(positions(), "let matrix = batch * ", module_.uniform(attention_.heads), " + head;\n");
  text += concat("let line = matrix * ", module_.uniform(attention_.queries), " + queries;\n");
  text += concat("let position = line * ", module_.uniform(attention_.keys), " + keys;\n");
  const std::string random =
      module_.apply(ScalarOp::random, "position", concat("I(", param(Attention::random_key0), ")"),
                    concat("I(", param(Attention::random_key1), ")"));
  text += concat("let keeps = ", random, " > I(", param(Attention::drop_threshold), ");\n");
  return concat(text, "return select(R(), real(I(", param(Attention::keep_scale), ")), keeps);\n}\n");
}

// A row that sees nothing has a total of zero. That is tested by its bits, so that a NaN never passes for it.
std::string AttentionPass::forward_functions() {
  const Store& store = kernel_.stores[1];
  std::string text = R"(fn normalizer(total: f32) -> f32 { return 1.0 / select(total, 1.0, bitcast<i32>(total) == 0); }
fn store_logsumexp(row: i32, shift: f32, total: f32) {
if (row >= row_count()) { return; }
)";
  text += concat("let finite = shift + ", module_.apply(ScalarOp::log, "R(total)"), ";\n");
  text += "let logsumexp = real(select(bits(finite), opaque(I(0x7f800000)), bitcast<i32>(total) == 0));\n";
  return concat(text, module_.store(store.buffer, line_address(store.address, "head", "row"), "logsumexp.x"), "}\n");
}

// A row whose `logsumexp` is infinite has only masked scores, so `weights_of` discards what it computes from that.
std::string AttentionPass::gradient_functions() {
  const Affine& address = kernel_.program[Attention::statistics].address;
  std::string text = R"(struct Statistics { logsumexp: R, delta: R }
struct Gradients { weights: R, score_grads: R }
fn gradients_of(dots: R, weight_grads: R, statistics: Statistics, row: i32, column: i32) -> Gradients {
let weights = weights_of(scores_of(dots, row, column), statistics.logsumexp);
let kept = kept_of(row, column);
return Gradients(weights * kept, weights * (kept * weight_grads - statistics.delta));
}
fn statistics_of(row: i32, column: i32) -> Statistics {
)";
  text += concat(positions(), "let at = ", line_address(address, "head", "queries"), ";\n");
  text += concat("let next = at + ", module_.uniform(address.strides[3]), ";\n");
  return concat(text, "return Statistics(", load_four(Attention::statistics, "at"), ", ",
                load_four(Attention::statistics, "next"), ");\n}\n");
}

Shader AttentionPass::finish(int block_rows, int block_columns, int threads, const std::string& declarations,
                             const std::string& body) {
  const bool by_keys = rows_are_keys();
  const int64_t rows = by_keys ? attention_.keys : attention_.queries;
  std::string functions =
      concat(kCommon, "const block_rows = ", block_rows, ";\nconst block_columns = ", block_columns, ";\n");
  // A row sees the columns from `row - reach_back()` to `row + reach_ahead()`.
  for (const auto& [name, value] : {std::pair<const char*, int64_t>("row_count", rows),
                                    {"column_count", by_keys ? attention_.queries : attention_.keys},
                                    {"reach_back", by_keys ? attention_.after : attention_.before},
                                    {"reach_ahead", by_keys ? attention_.before : attention_.after}}) {
    functions += concat("fn ", name, "() -> i32 { return ", module_.uniform(value), "; }\n");
  }
  for (const Input& input : inputs_) functions += input_functions(input);
  for (size_t i = 0; i < results_.size(); ++i) functions += store_function(i);
  functions += scores_function();
  functions += dropout_function();
  functions += is_forward() ? forward_functions() : gradient_functions();

  // A "matrix" is one head of one batch.
  const int64_t matrices = int64_t{attention_.batch} * attention_.heads;
  const int64_t blocks = ceil_div(rows, block_rows);
  const int64_t bands = std::min(matrices, ceil_div(matrices * blocks, kBandWorkgroups));
  const int64_t band_matrices = ceil_div(matrices, bands);
  std::string start;
  for (const auto& [name, value] : {std::pair("matrices", matrices),
                                    {"blocks", blocks},
                                    {"band_matrices", band_matrices},
                                    {"heads", attention_.heads},
                                    {"heads_per_key", attention_.heads / attention_.key_heads}}) {
    start += concat("let ", name, " = ", module_.uniform(value), ";\n");
  }
  start += R"(let turn = divide(group, band_matrices);
let band = divide(turn, blocks);
let rank = turn - band * blocks;
let matrix = band * band_matrices + group - turn * band_matrices;
if (matrix >= matrices) { return; }
batch = divide(matrix, heads);
head = matrix - batch * heads;
key_head = divide(head, heads_per_key);
)";
  // Under a causal mask, the last queries and the first keys have the most work. They start first, so that no long
  // workgroup is left to run alone at the end.
  start += concat("let first_row = ", by_keys ? "rank" : "(blocks - 1 - rank)", R"( * block_rows;
let first_column = max(first_row - reach_back(), 0);
let end_column = min(first_row + block_rows + reach_ahead(), column_count());
)");
  return module_.finish(4, functions + declarations, threads, start + body, bands * band_matrices * blocks);
}

}  // namespace everygrad::webgpu
