#include "autograd/state.h"

#include <cmath>
#include <string>

#include "autograd/checkpoint.h"
#include "autograd/variable.h"
#include "autograd/views.h"
#include "base/check.h"
#include "base/overflow.h"
#include "graph/engine.h"
#include "graph/primitives.h"
#include "graph/quantized.h"

namespace everygrad::autograd {
namespace {

int open_scopes = 0;
/// The `undo` function of each step that has ended but has not yet run.
std::vector<std::function<void()>> ended_steps;

void run_ended_steps() {
  const std::vector<std::function<void()>> undos = std::exchange(ended_steps, {});
  try {
    for (const std::shared_ptr<graph::Engine>& engine : graph::Engine::all()) engine->flush();
  } catch (const Error& error) {
    if (error.kind() == ErrorKind::out_of_memory) {
      for (size_t i = undos.size(); i-- > 0;) undos[i]();
    }
    throw;
  }
}

}  // namespace

void update_state(const Tensor& state, const Tensor& next) {
  if (is_view(state) || is_recomputing()) return assign(state, value_of(next));
  const graph::Value old = value_of(state);
  assign(state, value_of(next));
  graph::Node& node = *value_of(state).node;
  if (node.pending && &node != old.node.get() && graph::is_dense(old, graph::memory_order(old))) {
    node.replaces = old.node->serial;
  }
}

void move_to(const Tensor& tensor, const Device& device) {
  if (tensor.device() != device) {
    unlink_view(tensor);
    *tensor.variable().cell = {graph::transfer(value_of(tensor), device.engine())};
  }
  if (tensor.grad().defined()) move_to(tensor.grad(), device);
}

Tensor convert_weight(const Tensor& weight, DType dtype, std::string_view name) {
  using graph::ScalarOp;
  const graph::Value& value = value_of(weight);
  const graph::Value converted = graph::cast(value, dtype);
  if (dtype != DType::float16 || value.dtype() == dtype || !is_floating(value.dtype())) return wrap(converted);
  // This check comes after the conversion, and reads each element once. So if the weight is still pending, one kernel
  // computes, converts and checks it, and the float32 values are never stored.
  const graph::Value was_finite = graph::map(ScalarOp::lt, {graph::map(ScalarOp::abs, {value}), INFINITY});
  const graph::Value is_infinite = graph::map(ScalarOp::eq, {graph::map(ScalarOp::abs, {converted}), INFINITY});
  const graph::Value overflows = graph::map(ScalarOp::iand, {was_finite, is_infinite}, DType::int32);
  const graph::Value count = graph::reduce(ScalarOp::iadd, overflows, graph::row_major_order(value.rank()));
  const auto validate = [name = std::string(name)](int32_t overflowed) {
    if (overflowed == 0) return;
    throw Error(ErrorKind::invalid_argument, concat("\"", name, "\" overflows in ", overflowed,
                                                    overflowed == 1 ? " element; " : " elements; ", kFloat16Remedy));
  };
  if (!value.node->is_quantized()) return wrap(graph::with_validation(converted, count, validate));
  // A quantized weight stays packed, so the check goes on its words.
  const graph::Value words = graph::with_validation(graph::quantized_words_of(value), count, validate);
  graph::Value checked = value;
  checked.node = graph::from_quantized_words(words, value.node->quantization, dtype, value.node->size).node;
  return wrap(checked);
}

void convert_to(const Tensor& tensor, DType dtype, std::string_view name) {
  if (is_floating(tensor.dtype()) && tensor.dtype() != dtype) {
    unlink_view(tensor);
    *tensor.variable().cell = {value_of(convert_weight(tensor, dtype, name))};
  }
  // A gradient needs no check, since an optimizer skips a step with one that has overflowed.
  if (const Tensor grad = tensor.grad(); grad.defined() && grad.dtype() != dtype) {
    unlink_view(grad);
    *grad.variable().cell = {graph::cast(value_of(grad), dtype)};
  }
}

void end_step(std::function<void()> undo) {
  ended_steps.push_back(std::move(undo));
  if (open_scopes == 0) run_ended_steps();
}

void enter_scope() { ++open_scopes; }

void leave_scope() {
  if (--open_scopes == 0 && !ended_steps.empty()) run_ended_steps();
}

}  // namespace everygrad::autograd
