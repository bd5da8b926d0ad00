// The recipe for a classifier or a regressor that starts from a base, whatever its data. It first fits the new last
// layer to the base's features. Unless the base is frozen, it then fine-tunes everything gently from there. In that
// order (Kumar et al., 2022), a random last layer cannot distort good features, and the result is no worse than the
// first fit.
#pragma once

#include "tasks/job.h"

namespace everygrad::tasks {

struct TransferRecipe {
  bool freeze = false;
  /// False for a base that already has a last layer for these classes, and goes on from it.
  bool has_new_head = true;
  /// The rest is for fine-tuning, and is as in `make_loaders`.
  data::DataLoaderOptions loading;
  int64_t default_steps;
  std::pair<int64_t, int64_t> epoch_range;
  double lr;
};

/// Takes the last three steps of a recipe, for a job that has its pipeline, with the base's weights, and its data.
/// `data` is as in `make_trainer`.
void transfer(Job::Impl& job, const TransferRecipe& recipe, const std::string& data);

}  // namespace everygrad::tasks
