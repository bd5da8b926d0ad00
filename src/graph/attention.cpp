#include "graph/attention.h"

#include <algorithm>
#include <bit>
#include <cmath>
#include <memory>
#include <utility>
#include <vector>

#include "backends/attention_sizes.h"
#include "graph/engine.h"
#include "graph/primitives.h"

namespace everygrad::graph {
namespace {

using backend::Attention;
using Pass = Attention::Pass;

/// Holds the operands that the passes of one call share, and records those passes.
class PassRecorder {
 public:
  explicit PassRecorder(const AttentionInputs& inputs) : engine_(inputs.query.engine()) {
    const AttentionSettings& settings = inputs.settings;
    const Shape &query = inputs.query.shape, &value = inputs.value.shape;
    const auto narrowed = [](int64_t size) { return static_cast<int32_t>(size); };
    sizes_ = {.batch = narrowed(query[0]),
              .heads = narrowed(query[1]),
              .key_heads = narrowed(value[1]),
              .queries = narrowed(query[2]),
              .keys = narrowed(value[2]),
              .key_size = narrowed(query[3]),
              .value_size = narrowed(value[3]),
              .before = narrowed(std::min(settings.before, query[2])),
              .after = narrowed(std::min(settings.after, value[2])),
              .has_mask = inputs.mask != nullptr,
              .has_dropout = settings.dropout_p > 0};

    for (int operand = 0; operand <= Attention::random_key1; ++operand) {
      operation_.operands.emplace_back();
      arrays_.emplace_back();
    }
    load_features(Attention::query, inputs.query);
    load_features(Attention::key, inputs.key);
    load_features(Attention::value, inputs.value);
    if (inputs.mask != nullptr) load(Attention::mask, *inputs.mask);

    // These are the numbers with which `dropout` draws.
    const double p = settings.dropout_p;
    set_float(Attention::scale, settings.scale);
    set_word(Attention::drop_threshold, static_cast<int64_t>(std::ldexp(p, 31)) - 1);
    set_float(Attention::keep_scale, p == 1 ? 0 : 1 / (1 - p));
    set_word(Attention::random_key0, settings.random_key);
    set_word(Attention::random_key1, settings.random_key >> 32);
  }

  /// Sets an operand to `value`, which is unpacked if it is quantized.
  void load(Attention::Operand operand, const Value& value) {
    if (value.node->is_quantized()) return load(operand, dense(value, row_major_order(4)));
    IntList strides = value.strides;
    for (size_t d = 0; d < strides.size(); ++d) {
      if (value.shape[d] == 1) strides[d] = 0;
    }
    operation_.operands[operand] = {strides, static_cast<uint32_t>(value.offset)};
    arrays_[operand] = value.node;
  }

  /// As `load`, and copies `value` unless its features are adjacent.
  void load_features(Attention::Operand operand, const Value& value) {
    const bool is_adjacent = value.shape[3] == 1 || value.strides[3] == 1;
    load(operand, is_adjacent ? value : copy(value, value.dtype(), row_major_order(4)));
    operation_.operands[operand].strides[3] = 1;
  }

  /// Records a pass that has a store of each of `dtypes`, and returns what it stores.
  std::vector<Value> record(Pass pass, std::initializer_list<DType> dtypes) {
    sizes_.pass = pass;
    operation_.attention = std::make_shared<Attention>(sizes_);
    std::vector<Value> results;
    std::vector<NodeRef> nodes;
    for (const DType dtype : dtypes) {
      const backend::AttentionLayout layout = layout_of_store(sizes_, results.size());
      check_shape(layout.shape);
      nodes.push_back(engine_.make(dtype, layout.shape.product()));
      results.push_back({nodes.back(), layout.shape, layout.strides});
    }
    engine_.record(operation_, arrays_, nodes);
    return results;
  }

 private:
  void set_word(Attention::Operand operand, uint64_t word) {
    operation_.operands[operand].word = static_cast<uint32_t>(word);
  }
  void set_float(Attention::Operand operand, double number) {
    set_word(operand, std::bit_cast<uint32_t>(static_cast<float>(number)));
  }

  Engine& engine_;
  Attention sizes_;
  plan::Operation operation_{.primitive = plan::Primitive::attention};
  plan::InputList<NodeRef> arrays_;
};

/// Returns the operand `Attention::statistics`.
Value statistics_of(const AttentionResult& result, const Value& output_grad) {
  const Value products = map(ScalarOp::mul, {result.output, output_grad}, DType::float32);
  const Value delta = reduce(ScalarOp::add, products, 3);
  const Value is_delta = iota_along(delta.engine(), {1, 1, 1, 2}, 3);
  return dense(map(ScalarOp::select, {is_delta, delta, result.logsumexp}), row_major_order(4));
}

/// Sums `grad`, which has all of the query's heads, over those that share a head of `input`.
Value sum_over_groups(const Value& grad, const Value& input) {
  Shape grouped = input.shape;
  grouped.insert(2, grad.shape[1] / input.shape[1]);
  return cast(reshape(reduce(ScalarOp::add, reshape(grad, grouped), 2), input.shape), input.dtype());
}

}  // namespace

AttentionResult attention(const AttentionInputs& inputs) {
  std::vector<Value> stored = PassRecorder(inputs).record(Pass::forward, {inputs.query.dtype(), DType::float32});
  return {std::move(stored[0]), std::move(stored[1])};
}

AttentionGradients attention_gradients(const AttentionInputs& inputs, const AttentionResult& result,
                                       const Value& output_grad, bool needs_query, bool needs_key_or_value) {
  const DType dtype = inputs.query.dtype();
  PassRecorder recorder(inputs);
  recorder.load_features(Attention::output_grad, cast(output_grad, dtype));
  recorder.load(Attention::statistics, statistics_of(result, output_grad));

  // A CPU gives all three gradients in one pass, which takes five matrix products instead of seven.
  const bool is_one_pass =
      needs_query && needs_key_or_value && inputs.query.engine().backend().kind() == DeviceKind::cpu;
  AttentionGradients grads;
  if (needs_query && !is_one_pass) grads.query = recorder.record(Pass::query_gradient, {dtype})[0];
  if (!needs_key_or_value) return grads;

  const bool is_grouped = inputs.key.shape[1] != inputs.query.shape[1];
  const DType unsummed = is_grouped ? DType::float32 : dtype;
  const std::vector<Value> stored = is_one_pass ? recorder.record(Pass::key_value_gradient, {unsummed, unsummed, dtype})
                                                : recorder.record(Pass::key_value_gradient, {unsummed, unsummed});
  grads.key = sum_over_groups(stored[0], inputs.key);
  grads.value = sum_over_groups(stored[1], inputs.value);
  if (is_one_pass) grads.query = stored[2];
  return grads;
}

}  // namespace everygrad::graph
