// A fixture whose federated workers send known updates.
#pragma once

#include "support/distributed.h"

namespace everygrad::testing {

class Sites : public ::testing::Test {
 protected:
  static constexpr int64_t kWidth = 4000;

  /// Each step subtracts `change` from the weight, whatever the data.
  struct Site {
    Site(Tensor own, int64_t size) : change(std::move(own)), samples({zeros({size})}) {}

    Tensor change;
    data::TensorDataset samples;
    nn::Linear model{kWidth, 1, {.bias = false}};
    optim::SGD sgd{model.parameters(), {.lr = 1}};
    Simulation::Node* node = nullptr;
  };

  /// Starts a federated run of one step a round, from a weight of zeros.
  distributed::Coordinator& start(distributed::CoordinatorOptions options) {
    nn::init::zeros_(model_.weight);
    options.mode = "federated";
    options.model = model_;
    options.local_steps = options.local_steps.value_or(1);
    if (!options.rounds && !options.noise_multiplier) options.rounds = 1;
    return net_.start(options);
  }

  Site& add(const Tensor& change, int64_t size = 10, distributed::WorkerOptions options = {}) {
    Site& site = sites_.emplace_back(change, size);
    options.name = concat("site ", sites_.size());
    options.model = site.model;
    options.step = [&site](const data::Batch& /*batch*/) -> train::StepOutput {
      return {(site.model.weight * site.change).sum() + 5};
    };
    options.optimizer = &site.sgd;
    options.dataset = &site.samples;
    site.node = &net_.add(options);
    return site;
  }

  /// The sum of the steps that the coordinator has taken.
  Tensor moved() const { return -model_.weight.detach().flatten(); }
  static double gap(const Tensor& a, const Tensor& b) { return (a - b).abs().amax().item<double>(); }
  void wait(double seconds) {
    net_.run_until([] { return false; }, seconds);
  }

  nn::Linear model_{kWidth, 1, {.bias = false}};
  std::list<Site> sites_;
  io::Files files_;
  Simulation net_;
};

}  // namespace everygrad::testing
