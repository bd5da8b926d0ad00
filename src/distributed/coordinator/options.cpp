#include "distributed/coordinator/options.h"

#include <algorithm>
#include <cmath>
#include <ranges>

#include "distributed/wire/recipe.h"
#include "everygrad/privacy.h"
#include "privacy/shamir.h"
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
      {"max_bytes", options.max_bytes},     {"max_samples", options.max_samples},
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
      {"epsilon", options.epsilon},
  };
  for (const auto& [name, amount] : amounts) check(amount.value_or(1) > 0, name, " must be positive");
}

void check_federated(const CoordinatorOptions& options) {
  const std::string& method = options.aggregate;
  const bool is_robust = method == "median" || method == "trimmed-mean", is_private = options.secure || options.epsilon;
  check(is_robust || method == "mean" || method == "bounded-mean",
        R"(aggregate must be "bounded-mean", "mean", "median" or "trimmed-mean", not ")", method, "\"");
  const double share = options.validation_split.value_or(0);
  const bool needs_sites = is_private || is_robust || share > 0;
  check(options.mode == "federated" || !(needs_sites || options.max_samples),
        "secure, epsilon, aggregate, max_samples and validation_split need the mode \"federated\"");
  check(options.group.size == 1 || !needs_sites,
        "secure, epsilon, aggregate and validation_split need a single coordinator");
  check(!is_private || (!is_robust && !options.max_samples),
        "with secure or epsilon the updates are summed, so there is no choice of aggregate, and no max_samples");
  check(
      options.proximal_mu == 0 || (options.proximal_mu > 0 && (options.mode == "federated" || options.mode == "local")),
      "proximal_mu must be positive, and needs the mode \"local\" or \"federated\"");
  check(options.threshold >= 0.5 && options.threshold < 1, "the threshold must be at least 0.5, and below 1");
  check(!options.secure || privacy::has_crypto(), "secure aggregation needs OpenSSL, or WebCrypto");
  check(!options.secure || options.quorum.value_or(2) <= privacy::kMostShares, "a secure round has at most ",
        privacy::kMostShares, " workers, so its quorum cannot be more");
  check(options.epsilon || !options.noise_multiplier, "noise_multiplier needs an epsilon");

  check(share >= 0 && share < 1, "validation_split must be at least 0, and below 1");
  if (share == 0) return;
  check(!options.epsilon, "a measurement of the workers' samples would escape the epsilon, so they hold none out");
  check(options.validation == nullptr, "give a validation or a validation_split, not both");
  for (const std::string& name : options.metrics) {
    check(options.job || name == "loss" || name == "perplexity" || name == "accuracy" || name == "mae",
          "workers measure only loss, perplexity, accuracy and mae, and not ", name);
  }
}

/// Chooses the noise for the run's length, or the length for its noise.
void plan_privacy(CoordinatorOptions& options, bool has_length) {
  if (!options.max_update_norm) options.max_update_norm = 1;
  const int64_t rounds = std::min(options.rounds.value_or(INT32_MAX), options.max_steps.value_or(INT32_MAX));
  const bool has_noise = options.noise_multiplier.has_value();
  if (!has_noise)
    options.noise_multiplier = privacy::noise_multiplier(options.epsilon.value(), 1, rounds, options.delta);
  check(most_releases(options) > 0, "with so little noise, one round would spend more than the epsilon");
  if (has_noise && !has_length) options.rounds.reset();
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
  check_federated(options);
  check(options.model || (options.optimizer == nullptr && options.validation == nullptr),
        "an optimizer and a validation need a model; without one, give make_optimizer");
  check(options.optimizer == nullptr || !options.make_optimizer, "give optimizer or make_optimizer, not both");
  check(mode != "sync" || options.optimizer != nullptr || options.make_optimizer,
        "the mode \"sync\" needs an optimizer");
  check(options.validation == nullptr || options.step, "a validation needs a step");
  train::check_group(options.group);
  check(options.group.size == 1 || (options.model && mode != "tasks" && (options.loader != nullptr || !sends_batches)),
        "each of several coordinators needs the model and any data, and cannot run tasks alone");
  const bool has_length = options.epochs || options.max_steps || options.rounds;
  if (!has_length) {
    if (sends_batches) options.epochs = 1;
    if (!sends_batches) options.rounds = kFederatedRounds;
  }
  if (options.epsilon) plan_privacy(options, has_length);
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
  return std::max<int64_t>(options.quorum.value_or(options.min_workers ? 1 : 2), options.secure ? 2 : 1);
}

int64_t most_releases(const CoordinatorOptions& options) {
  const auto fits = [&](int32_t releases) {
    return privacy::epsilon(options.noise_multiplier.value(), 1, releases, options.delta) <= options.epsilon.value();
  };
  return *std::ranges::partition_point(std::views::iota(1, INT32_MAX), fits) - 1;
}

double private_divisor(const CoordinatorOptions& options, int64_t updates) {
  // Who takes part is no secret. So if more do than were expected, their number can keep the step from overshooting.
  return static_cast<double>(std::max(options.min_workers.value_or(quorum_of(options)), updates));
}

}  // namespace everygrad::distributed
