// The features that a network's body gives some examples. They are computed once, and stay on the device.
#pragma once

#include "tasks/pipeline.h"
#include "train/stage.h"

namespace everygrad::tasks {

class FeatureCache {
 public:
  /// Throws if there are too many features to hold. Each sample has `width` of them.
  FeatureCache(Examples examples, int64_t width);

  /// Computes those that it lacks. It is a part of a stage. This object and the pipeline must outlive the future.
  Future<> compute(const Pipeline::Impl& pipeline, const char* name, train::Pause pause);
  /// Once they are computed: {features [N, width], targets [N]}.
  const data::Batch& all() const { return all_; }

  /// What has been computed so far, under keys that begin with `prefix`.
  StateDict state(const std::string& prefix) const;
  void load_state(const StateDict& state, const std::string& prefix);

 private:
  /// Sets `all_`.
  void put_in_order();

  Examples examples_;
  int64_t width_;
  /// The order in which they are computed.
  Indices order_;
  /// The batches so far. Earlier ones are joined, so that there are never many.
  std::vector<data::Batch> parts_;
  int64_t done_ = 0;
  data::Batch all_;
};

/// Returns the same samples for a frozen base, with features in place of inputs. Each is computed on its first use.
Examples as_cached_features(const std::shared_ptr<const Pipeline::Impl>& pipeline, const Examples& examples);

}  // namespace everygrad::tasks
