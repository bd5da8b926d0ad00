// How a trainer learns from a step's loss which targets counted. While the step runs, each loss function reports what
// it gave; so do the sums and quotients with which a step reduces a loss by itself.
#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "autograd/variable.h"

namespace everygrad::ops {

/// The targets that a loss function was given, and what tells those that it passed over.
struct LossTargets {
  Tensor target;
  /// For class indices: the one that is ignored.
  std::optional<int64_t> ignore_index = {};
  /// For class indices, one for each class. Otherwise it broadcasts to the losses. A weight of zero does not count.
  Tensor weight = {};

  /// Which of `targets` count: bools of their shape, or no tensor for all. They are `target` in any shape.
  Tensor counted_among(const Tensor& targets) const;
};

/// A loss, in one of its reductions.
struct LossTerm {
  /// From the form that says least about how batches combine to the one that says most.
  enum class Form : uint8_t { each, sum, mean };

  Form form;
  graph::NodeRef result;
  /// What a mean was divided by, and what the other forms would be.
  Operand divisor;
  LossTargets targets;
};

/// Whether two tensors show the same elements, in whatever shape.
bool is_same_elements(const Tensor& a, const Tensor& b);

/// Collects the terms that are reported while it lives.
class LossWatch {
 public:
  LossWatch();
  LossWatch(const LossWatch&) = delete;
  LossWatch& operator=(const LossWatch&) = delete;
  ~LossWatch();

  /// Null while nobody watches.
  static inline LossWatch* active = nullptr;

  void add(LossTerm term) { terms_.push_back(std::move(term)); }
  /// Adds a term if `total` is the whole sum of something that was made from unreduced losses.
  void note_sum(const Tensor& total);
  /// Adds a term if `dividend` is a sum of losses.
  void note_quotient(const Tensor& quotient, const Tensor& dividend, const Operand& divisor);

  /// Of the terms that `loss` was made from, the one with the most targets, in its most reduced form; or null.
  const LossTerm* main_term(const Tensor& loss) const;
  /// The term that was given `target`, or null.
  const LossTerm* term_with(const Tensor& target) const;

 private:
  LossWatch* previous_;
  std::vector<LossTerm> terms_;
};

}  // namespace everygrad::ops
