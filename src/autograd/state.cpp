#include "autograd/state.h"

#include "autograd/checkpoint.h"
#include "autograd/variable.h"
#include "autograd/views.h"
#include "graph/engine.h"
#include "graph/primitives.h"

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
      for (const std::function<void()>& undo : undos) undo();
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

void convert_to(const Tensor& tensor, DType dtype) {
  if (is_floating(tensor.dtype()) && tensor.dtype() != dtype) {
    unlink_view(tensor);
    *tensor.variable().cell = {graph::cast(value_of(tensor), dtype)};
  }
  if (tensor.grad().defined()) convert_to(tensor.grad(), dtype);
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
