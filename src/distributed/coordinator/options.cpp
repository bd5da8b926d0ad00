#include "distributed/coordinator/options.h"

#include "distributed/wire/recipe.h"
#include "train/steps.h"

namespace everygrad::distributed {
namespace {

constexpr int64_t kFederatedRounds = 10;

void check_counts(const CoordinatorOptions& options) {
  const std::pair<const char*, std::optional<int64_t>> counts[] = {
      {"batch_size", options.batch_size},   {"epochs", options.epochs},
      {"max_steps", options.max_steps},     {"rounds", options.rounds},
      {"local_steps", options.local_steps}, {"min_workers", options.min_workers},
      {"quorum", options.quorum},           {"evaluate_every", options.evaluate_every},
      {"max_uploads", options.max_uploads}, {"checkpoint_every", options.checkpoint_every},
      {"max_bytes", options.max_bytes},
  };
  for (const auto& [name, count] : counts) {
    check(count.value_or(1) > 0 && count.value_or(1) <= INT32_MAX, name, " must be from 1 to ", INT32_MAX);
  }
  const std::pair<const char*, std::optional<double>> amounts[] = {
      {"deadline", options.deadline},
      {"heartbeat", options.heartbeat},
      {"max_grad_norm", options.max_grad_norm},
      {"max_update_norm", options.max_update_norm},
      {"checkpoint_seconds", options.checkpoint_seconds},
  };
  for (const auto& [name, amount] : amounts) check(amount.value_or(1) > 0, name, " must be positive");
}

}  // namespace

CoordinatorOptions with_defaults(CoordinatorOptions options) {
  const std::string& mode = options.mode;
  check(mode == "sync" || mode == "local" || mode == "federated" || mode == "tasks",
        R"(the mode must be "sync", "local", "federated" or "tasks", not ")", mode, "\"");
  const bool sends_batches = mode == "sync" || mode == "local";
  check(sends_batches || (options.loader == nullptr && !options.epochs), "the mode \"", mode,
        "\" takes no loader and no epochs, since the data is the workers' own");
  check(mode != "sync" || !options.local_steps, "local_steps needs the mode \"local\" or \"federated\"");
  if (options.job) follow_recipe(options);
  check_counts(options);
  check(options.model || (options.optimizer == nullptr && options.validation == nullptr),
        "an optimizer and a validation need a model; without one, give make_optimizer");
  check(options.optimizer == nullptr || !options.make_optimizer, "give optimizer or make_optimizer, not both");
  check(mode != "sync" || options.optimizer != nullptr || options.make_optimizer,
        "the mode \"sync\" needs an optimizer");
  check(options.validation == nullptr || options.step, "a validation needs a step");
  train::check_group(options.group);
  check(options.group.size == 1 || (options.model && mode != "tasks" && (options.loader != nullptr || !sends_batches)),
        "each of several coordinators needs the model and any data, and cannot run tasks alone");
  if (!options.epochs && !options.max_steps && !options.rounds) {
    if (sends_batches) options.epochs = 1;
    if (!sends_batches) options.rounds = kFederatedRounds;
  }
  check(!options.epochs || options.loader == nullptr || options.loader->has_size(),
        "a loader with no size needs max_steps or rounds, instead of epochs");
  check(options.loader == nullptr || !options.loader->has_size() || options.loader->size() > 0,
        "the loader gives no batch");
  // The constructor throws for an unknown name.
  const train::Metrics known(options.metrics);
  return options;
}

bool shares_data(const CoordinatorOptions& options) {
  return (options.mode == "sync" || options.mode == "local") && options.loader == nullptr;
}

int64_t quorum_of(const CoordinatorOptions& options) {
  // Without `min_workers`, a quorum of 1 would let the first worker finish every round before a second one had joined.
  return options.quorum.value_or(options.min_workers ? 1 : 2);
}

}  // namespace everygrad::distributed
