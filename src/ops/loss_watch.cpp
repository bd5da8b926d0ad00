#include "ops/loss_watch.h"

#include <algorithm>
#include <utility>

#include "ops/common.h"

namespace everygrad::ops {
namespace {

/// Whether `result` was computed from `source`. A node that has run no longer knows its inputs, so it is assumed to be.
bool is_made_from(const graph::Node& result, const graph::Node& source) {
  if (result.engine != source.engine) return true;
  // A heap, with the latest node on top, so that each node is visited once.
  const auto is_earlier = [](const graph::Node* a, const graph::Node* b) { return a->serial < b->serial; };
  std::vector<const graph::Node*> waiting{&result};
  const graph::Node* visited = nullptr;
  while (!waiting.empty() && waiting.front()->serial >= source.serial) {
    std::ranges::pop_heap(waiting, is_earlier);
    const graph::Node* node = waiting.back();
    waiting.pop_back();
    if (node == &source || (!node->pending && !source.pending)) return true;
    if (std::exchange(visited, node) == node) continue;
    for (const graph::NodeRef& input : node->inputs) {
      if (!input) continue;
      waiting.push_back(input.get());
      std::ranges::push_heap(waiting, is_earlier);
    }
  }
  return false;
}

}  // namespace

Tensor LossTargets::counted_among(const Tensor& targets) const {
  if (targets.numel() != target.numel() || targets.device() != target.device()) return {};
  if (!ignore_index) {
    if (!weight.defined() || !broadcasts_to(weight.shape(), target.shape())) return {};
    return reshape(expand(ne(weight, 0), target.shape()), targets.shape());
  }
  const Tensor labels = to(targets, DType::int32);
  Tensor is_kept = ne(labels, *ignore_index);
  if (!weight.defined()) return is_kept;
  const Tensor weights = index_select(weight, 0, flatten(clamp(labels, 0, weight.numel() - 1)));
  return logical_and(is_kept, ne(reshape(weights, labels.shape()), 0));
}

LossWatch::LossWatch() : previous_(std::exchange(active, this)) {}
LossWatch::~LossWatch() { active = previous_; }

void LossWatch::note_sum(const Tensor& total) {
  if (total.numel() != 1 || !is_floating(total.dtype())) return;
  const LossTerm* term = main_term(total);
  if (term != nullptr && term->form == LossTerm::Form::each) {
    add({LossTerm::Form::sum, value_of(total).node, term->divisor, term->targets});
  }
}

void LossWatch::note_quotient(const Tensor& quotient, const Tensor& dividend, const Operand& divisor) {
  if (!dividend.defined() || quotient.numel() != 1) return;
  for (const LossTerm& term : terms_) {
    if (term.form != LossTerm::Form::sum || term.result.get() != value_of(dividend).node.get()) continue;
    const Operand kept = divisor.scalar() ? divisor : Operand(wrap(value_of(divisor.tensor())));
    return add({LossTerm::Form::mean, value_of(quotient).node, kept, term.targets});
  }
}

const LossTerm* LossWatch::main_term(const Tensor& loss) const {
  const auto rank = [](const LossTerm& term) { return std::pair(term.targets.target.numel(), term.form); };
  const LossTerm* main = nullptr;
  for (const LossTerm& term : terms_) {
    if (main != nullptr && rank(term) <= rank(*main)) continue;
    if (is_made_from(*value_of(loss).node, *term.result)) main = &term;
  }
  return main;
}

const LossTerm* LossWatch::term_with(const Tensor& target) const {
  for (const LossTerm& term : terms_) {
    if (is_same_elements(term.targets.target, target)) return &term;
  }
  return nullptr;
}

bool is_same_elements(const Tensor& a, const Tensor& b) {
  const graph::Value &first = value_of(a), &second = value_of(b);
  return first.node.get() == second.node.get() && first.offset == second.offset && a.numel() == b.numel();
}

}  // namespace everygrad::ops
