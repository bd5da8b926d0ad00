#include "support/private_run.h"

#include <list>

#include "everygrad/everygrad.h"
#include "io/tensors/stored.h"

namespace everygrad::testing {

std::pair<bool, Transcript> run_privately(int kind, const Transcript& edits) {
  constexpr int kTurns = 60;
  const auto clock = [] { return 0.0; };
  const bool has_job = (kind & 4) != 0;
  distributed::CoordinatorOptions options{.mode = "federated", .rounds = 1, .clock = clock, .secure = (kind & 1) != 0};
  options.proximal_mu = 0.1;
  ((kind & 2) != 0 ? options.epsilon : options.validation_split) = 0.5;
  options.min_workers = 2;
  if (has_job)
    options.job = tasks::described_job({R"({"data":"table","target":"y","columns":{"x":{"min":0,"max":4},
                                                      "y":{"categories":["a","b"]}}})"});
  distributed::Coordinator coordinator(options);

  data::TensorDataset samples({ones({4, 2}), zeros({4, 1})});
  std::list<nn::Linear> models;
  std::map<int64_t, distributed::Worker> workers;
  for (int i = 0; i < 2; ++i) {
    distributed::WorkerOptions own{.seed = i, .clock = clock};
    if (has_job) {
      own.table = io::read_table(io::bytes_of("x,y\n1,a\n2,a\n3,b\n4,b\n"));
    } else {
      nn::Linear& model = models.emplace_back(2, 1);
      own.model = model;
      own.step = [&model](const data::Batch& batch) -> train::StepOutput {
        return {mse_loss(model.forward(batch[0]), batch[1])};
      };
      own.dataset = &samples;
    }
    workers.try_emplace(coordinator.connect(), own).first->second.connect();
  }

  Transcript sent;
  const auto edited = [&](bool is_from_worker, io::Bytes message) {
    sent.push_back({is_from_worker, message});
    if (sent.size() > edits.size()) return message;
    const auto& [replaces, edit] = edits[sent.size() - 1];
    for (size_t i = 0; i < std::min(edit.size(), message.size()); ++i) message[i] ^= edit[i];
    return replaces ? edit : message;
  };
  for (int turn = 0; turn < kTurns && !coordinator.done(); ++turn) {
    coordinator.advance();
    for (auto& [connection, worker] : workers) {
      while (auto message = coordinator.next_message(connection)) worker.receive(edited(false, *message));
      if (worker.has_work()) worker.advance().get();
      while (auto message = worker.next_message()) coordinator.receive(connection, edited(true, *message));
    }
  }
  return {coordinator.summary().round == 1, sent};
}

}  // namespace everygrad::testing
