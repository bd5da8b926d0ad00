// A checkpoint's function is recorded like any other code, so every kind of backward pass works through it. Only the
// values that its ops save are dropped. The first that is needed runs the function again, which saves the same values
// in the same order.
#include "autograd/checkpoint.h"

#include <algorithm>

#include "base/check.h"
#include "everygrad/autograd.h"
#include "everygrad/random.h"

namespace everygrad {
namespace {

using namespace autograd;

/// Sets a variable while it lives.
template <class T>
class Override {
 public:
  Override(T& variable, T value) : variable_(variable), previous_(std::exchange(variable, std::move(value))) {}
  ~Override() { variable_ = std::move(previous_); }
  Override(const Override&) = delete;
  Override& operator=(const Override&) = delete;

 private:
  T& variable_;
  T previous_;
};

Tensors snapshots(Tensors tensors) {
  std::ranges::transform(tensors, tensors.begin(), snapshot);
  return tensors;
}

class Checkpoint;
Checkpoint* innermost = nullptr;
bool recomputing = false;

class Checkpoint : public std::enable_shared_from_this<Checkpoint> {
 public:
  Checkpoint(CheckpointFunction body, const Tensors& inputs) : body_(std::move(body)), inputs_(snapshots(inputs)) {}

  Tensors run(const Tensors& inputs) {
    const Override active(innermost, this);
    return body_(inputs);
  }

  void take(Function::Saved& saved) {
    graph::Value& value = saved.tensor.variable().cell->value;
    if (collecting_) return values_.push_back(value);
    saved.recompute = [self = shared_from_this(), number = count_++, shape = value.shape] {
      return self->give(number, shape);
    };
    value = {};
  }

 private:
  /// Hands a value over, so that it lives no longer than its gradient needs it.
  graph::Value give(size_t number, const Shape& shape) {
    if (number >= values_.size() || !values_[number].node) {
      const GradModeGuard recording(true);
      const Override same_numbers(default_generator(), generator_);
      const Override collecting(collecting_, true), again(recomputing, true);
      values_.clear();
      run(snapshots(inputs_));
    }
    check(values_.size() >= count_ && values_[number].shape == shape,
          "the function of a checkpoint did other ops when it was called again");
    return std::exchange(values_[number], {});
  }

  CheckpointFunction body_;
  Tensors inputs_;
  Generator generator_ = default_generator();
  size_t count_ = 0;
  bool collecting_ = false;
  std::vector<graph::Value> values_;
};

}  // namespace

void autograd::offer_to_checkpoint(Function::Saved& saved) {
  if (innermost != nullptr) innermost->take(saved);
}

bool autograd::is_recomputing() { return recomputing; }
bool autograd::is_in_checkpoint() { return innermost != nullptr; }

Tensors checkpoint(const CheckpointFunction& function, const TensorList& inputs) {
  check(function != nullptr, "checkpoint: there is no function");
  return std::make_shared<Checkpoint>(function, inputs)->run(inputs);
}

}  // namespace everygrad
