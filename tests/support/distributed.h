// A fixture that runs real workers and coordinators on a simulated network.
#pragma once

#include <gtest/gtest.h>

#include <algorithm>
#include <list>

#include "everygrad/everygrad.h"
#include "support/simulation.h"

namespace everygrad::testing {

inline constexpr int64_t kSamples = 240, kBatch = 32, kSteps = 20;

/// An MLP with its loss. Equal seeds give equal initial weights.
struct Net {
  explicit Net(uint64_t seed = 1, bool has_norm = false) {
    manual_seed(seed);
    first = &model.emplace<nn::Linear>(8, 64);
    if (has_norm) model.emplace<nn::BatchNorm1d>(64);
    model.emplace<nn::Tanh>();
    model.emplace<nn::Linear>(64, 3);
  }

  train::StepFunction step() {
    return [this](const data::Batch& batch) -> train::StepOutput {
      const Tensor output = model.forward(batch[0]);
      return {cross_entropy(output, batch[1]), output, batch[1]};
    };
  }

  nn::Sequential model;
  nn::Linear* first;
};

inline double distance(const StateDict& a, const StateDict& b) {
  EXPECT_EQ(a.size(), b.size());
  double most = 0;
  for (const auto& [name, tensor] : a) most = std::max(most, (tensor - b.at(name)).abs().amax().item<double>());
  return most;
}

inline io::Storage in_memory(io::Files& files) {
  return {[&files](const std::string& name, const io::Bytes& bytes) {
            files[name] = bytes;
            const Promise<> saved;
            saved.resolve();
            return saved.future();
          },
          [&files](const std::string& name) {
            const Promise<std::optional<io::Bytes>> loaded;
            loaded.resolve(files.contains(name) ? std::optional(files[name]) : std::nullopt);
            return loaded.future();
          }};
}

class Distributed : public ::testing::Test {
 protected:
  /// The model, optimizer, scheduler and loaders that a coordinator's options point to.
  struct Side {
    Side(data::Dataset& samples, bool has_norm)
        : net(1, has_norm),
          loader(samples, {.batch_size = kBatch, .shuffle = true, .seed = 5}),
          validation(samples, {kSamples}) {}

    distributed::CoordinatorOptions options() {
      return {.model = net.model,
              .optimizer = &adam,
              .scheduler = &schedule,
              .max_grad_norm = 1,
              .loader = &loader,
              .max_steps = kSteps};
    }

    Net net;
    optim::Adam adam{net.model.parameters(), {.lr = 0.01}};
    optim::lr_scheduler::ExponentialLR schedule{adam, 0.95};
    data::DataLoader loader, validation;
  };

  static data::Batch make_samples() {
    manual_seed(0);
    const Tensor inputs = randn({kSamples, 8});
    return {inputs, inputs.narrow(1, 0, 3).argmax(1)};
  }

  Side& side(bool has_norm = false) { return sides_.emplace_back(samples_, has_norm); }

  /// Adds a worker whose initial weights differ from the coordinator's.
  Simulation::Node& add_worker(size_t rank = 0, data::Dataset* own = nullptr, bool has_norm = false) {
    Net& net = nets_.emplace_back(100 + nets_.size(), has_norm);
    return net_.add({.model = net.model, .step = net.step(), .dataset = own}, rank);
  }

  /// Returns the weights after running the same steps in a single process.
  StateDict alone() {
    Side& own = side();
    train::Trainer(own.net.model, own.adam, own.loader, own.net.step(),
                   {.max_steps = kSteps, .max_grad_norm = 1, .scheduler = &own.schedule})
        .fit()
        .get();
    return own.net.model.state_dict();
  }

  /// Trains with two workers. Returns the summary, which includes the final accuracy.
  distributed::Summary train_with(const std::string& mode, const std::string& encoding) {
    Side& own = side();
    Simulation simulation;
    distributed::CoordinatorOptions options = own.options();
    if (mode == "local")
      options = {
          .mode = mode, .model = own.net.model, .loader = &own.loader, .local_steps = 20, .local_lr = [](int64_t) {
            return 0.01;
          }};
    options.max_steps = 160;
    options.scheduler = nullptr;
    options.encoding = encoding;
    options.validation = &own.validation;
    options.step = own.net.step();
    options.metrics = {"accuracy"};
    options.evaluate_every = 1000;
    simulation.start(options);
    for (int i = 0; i < 2; ++i) simulation.add({.model = nets_.emplace_back().model, .step = nets_.back().step()});
    EXPECT_TRUE(simulation.run());
    EXPECT_EQ(distance(nets_.back().model.state_dict(), own.net.model.state_dict()), 0);
    return simulation.coordinator().summary();
  }

  bool run_to(int64_t round) {
    return net_.run_until([&] { return net_.coordinator().summary().round >= round; });
  }

  data::TensorDataset samples_{make_samples()};
  std::list<Side> sides_;
  std::list<Net> nets_;
  Simulation net_;
};

}  // namespace everygrad::testing
