// Small training loops, for tests that inspect the engine's behaviour.
#pragma once

#include <functional>
#include <memory>
#include <string_view>

#include "everygrad/everygrad.h"
#include "support/fixtures.h"

namespace everygrad::testing {

/// A model with AdamW, on the default device and from a fixed seed.
class Trainer {
 public:
  /// `model` is "MLP", "CNN", "ResNet18" or "GPT".
  explicit Trainer(std::string_view model) {
    manual_seed(1);
    input_ = {{"dtype", "float32"}, {"low", -2}, {"high", 2}};
    target_ = {{"dtype", "int32"}, {"low", 0}, {"high", 10}, {"whole", true}};
    if (model == "MLP") adopt(new models::MLP, {784});
    if (model == "CNN") adopt(new models::CNN, {1, 28, 28});
    if (model == "ResNet18") adopt(new models::ResNet18({.num_classes = 10}), {3, 20, 20});
    if (model == "GPT") {
      input_ = target_;
      adopt(new models::GPT(
                {.block_size = 67, .vocab_size = 65, .n_layer = 2, .n_head = 2, .n_embd = 64, .dropout = 0.1}),
            {67});
    }
    optimizer_ = std::make_unique<optim::AdamW>(model_->parameters());
  }

  nn::Module& model() { return *model_; }
  optim::Optimizer& optimizer() { return *optimizer_; }

  /// Returns the loss on a new batch.
  Tensor loss(int64_t batch_size) {
    Shape shape = example_;
    shape.insert(0, batch_size);
    input_.update({{"shape", shape}, {"seed", ++batches_}});
    const Tensor logits = forward_(make_input(input_)).flatten(0, -2);
    target_.update({{"shape", Shape(logits.size(0))}, {"seed", ++batches_}});
    return cross_entropy(logits, make_input(target_));
  }

  /// Trains on a new batch, and returns its loss.
  Tensor step(int64_t batch_size) {
    optimizer_->zero_grad();
    Tensor value = loss(batch_size);
    value.backward();
    optimizer_->step();
    return value;
  }

  /// Returns the bytes of every parameter and buffer.
  std::vector<std::vector<std::byte>> state() const {
    std::vector<std::vector<std::byte>> bytes;
    for (const Tensor& tensor : model_->state_dict().values()) bytes.push_back(tensor.read_bytes().get());
    return bytes;
  }

 private:
  template <class Model>
  void adopt(Model* model, const Shape& example) {
    model_.reset(model);
    forward_ = [model](const Tensor& input) { return model->forward(input); };
    example_ = example;
  }

  std::shared_ptr<nn::Module> model_;
  std::function<Tensor(const Tensor&)> forward_;
  std::unique_ptr<optim::Optimizer> optimizer_;
  Shape example_;
  Json input_, target_;
  uint32_t batches_ = 0;
};

}  // namespace everygrad::testing
