// A linear probe is a last layer that is fitted to fixed features: logistic regression for classes, and ridge
// regression for numbers. Both are convex, so L-BFGS finds the one best layer. Each function is a part of a stage.
#pragma once

#include "everygrad/nn/layers.h"
#include "train/stage.h"

namespace everygrad::tasks {

struct ProbeData {
  /// Float32 [N, features].
  Tensor features;
  /// Int32 classes [N], or numbers [N] whose variance is about 1.
  Tensor targets;
  int64_t outputs;
};

/// Chooses the strength of the L2 penalty, by cross-validation.
Future<double> choose_penalty(ProbeData data, train::Pause pause);

/// Sets the weights of `head`, in one go at the end. The layer must outlive the future.
Future<> fit_head(nn::Linear& head, ProbeData data, double penalty, train::Pause pause);

}  // namespace everygrad::tasks
