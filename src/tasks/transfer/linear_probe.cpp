#include "tasks/transfer/linear_probe.h"

#include <algorithm>
#include <cmath>
#include <deque>
#include <numeric>

#include "base/dtype.h"
#include "everygrad/autocast.h"
#include "everygrad/autograd.h"
#include "everygrad/functional.h"
#include "everygrad/operators.h"
#include "everygrad/ops.h"
#include "ops/factories.h"

namespace everygrad::tasks {
namespace {

/// A layer's weights [outputs, features + 1], of which the last column is the bias; or a direction among them.
using Vector = std::vector<double>;

double dot(const Vector& a, const Vector& b) { return std::inner_product(a.begin(), a.end(), b.begin(), 0.0); }

void add_to(Vector& sum, double factor, const Vector& other) {
  for (size_t i = 0; i < sum.size(); ++i) sum[i] += factor * other[i];
}

/// The features are centred and then scaled, all by one number, so that a row's mean squared length is 1. A penalty
/// then means the same for every encoder.
struct Standardized {
  explicit Standardized(const ProbeData& raw)
      : mean(raw.features.mean(0)),
        scale((raw.features - mean).square().sum(1).mean().sqrt().clamp(1e-12)),
        data{pad((raw.features - mean) / scale, {0, 1}, "constant", 1), raw.targets, raw.outputs} {}

  Tensor mean, scale;
  ProbeData data;
};

ProbeData rows_of(const ProbeData& data, const std::vector<int32_t>& rows) {
  const Tensor indices = tensor(rows, rows.size(), {.device = data.features.device()});
  return {data.features.index_select(0, indices), data.targets.index_select(0, indices), data.outputs};
}

Tensor as_weights(const Vector& values, const ProbeData& data) {
  return tensor(values, {data.outputs, data.features.size(1)}, {DType::float32, data.features.device()});
}

struct Point {
  Vector weights, gradient = {};
  /// The sum of the samples' losses, and the penalty.
  double loss = 0;
};

Future<Point> point_at(Vector weights, const ProbeData& data, double penalty) {
  constexpr int64_t kLogitsAtOnce = int64_t{1} << 22;
  Point point{weights, Vector(weights.size()), penalty / 2 * dot(weights, weights)};
  add_to(point.gradient, penalty, weights);
  const int64_t rows = data.features.size(0), step = kLogitsAtOnce / data.outputs;
  for (int64_t first = 0; first < rows; first += step) {
    Future<Vector> reading = [&] {
      const GradModeGuard recording(true);
      const AutocastGuard no_autocast(std::nullopt);
      const Tensor layer = as_weights(weights, data).requires_grad_();
      const int64_t count = std::min(step, rows - first);
      const Tensor output = linear(data.features.narrow(0, first, count), layer);
      const Tensor target = data.targets.narrow(0, first, count);
      const Tensor loss = is_floating(target.dtype()) ? (output.squeeze(1) - target).square().sum() / 2
                                                      : cross_entropy(output, target, {.reduction = "sum"});
      loss.backward();
      return cat({layer.grad().flatten(), loss.detach().reshape({1})}).read<double>();
    }();
    const Vector part = co_await reading;
    add_to(point.gradient, 1, part);
    point.loss += part.back();
  }
  co_return point;
}

/// A recent step, and the change that it made to the gradient.
struct Curvature {
  Vector step, change;
};

/// L-BFGS's two loops (Nocedal, 1980): the gradient times an estimate of the inverse Hessian.
Vector descent_of(Vector gradient, const std::deque<Curvature>& recent) {
  std::vector<double> shares(recent.size());
  for (size_t i = recent.size(); i-- > 0;) {
    shares[i] = dot(recent[i].step, gradient) / dot(recent[i].step, recent[i].change);
    add_to(gradient, -shares[i], recent[i].change);
  }
  const double scale =
      recent.empty() ? 1 / std::sqrt(dot(gradient, gradient) + 1e-30)
                     : dot(recent.back().step, recent.back().change) / dot(recent.back().change, recent.back().change);
  for (double& value : gradient) value *= scale;
  for (size_t i = 0; i < recent.size(); ++i)
    add_to(gradient, shares[i] - dot(recent[i].change, gradient) / dot(recent[i].step, recent[i].change),
           recent[i].step);
  return gradient;
}

/// Descends until a step lowers the loss by less than the share `tolerance`. `pause` gets the share of the most steps.
Future<Vector> minimize(Vector start, const ProbeData& data, double penalty, double tolerance,
                        const std::function<Future<>(double)>& pause) {
  constexpr int kMostSteps = 500, kRemembered = 8, kMostHalvings = 12;
  Point point = co_await point_at(std::move(start), data, penalty);
  check(std::isfinite(point.loss), "the base gave features that are not finite");
  std::deque<Curvature> recent;
  for (int step = 0; step < kMostSteps; ++step) {
    if (step % 10 == 0) co_await pause(static_cast<double>(step) / kMostSteps);
    const Vector descent = descent_of(point.gradient, recent);
    Point next;
    for (int halvings = 0; halvings == 0 || !(next.loss < point.loss); ++halvings) {
      if (halvings == kMostHalvings) co_return point.weights;
      Vector weights = point.weights;
      add_to(weights, -std::ldexp(1, -halvings), descent);
      next = co_await point_at(std::move(weights), data, penalty);
    }
    Curvature latest{next.weights, next.gradient};
    add_to(latest.step, -1, point.weights);
    add_to(latest.change, -1, point.gradient);
    if (dot(latest.step, latest.change) > 0) recent.push_back(std::move(latest));
    if (recent.size() > kRemembered) recent.pop_front();
    const bool has_converged = step >= 2 && point.loss - next.loss < tolerance * next.loss;
    point = std::move(next);
    if (has_converged) break;
  }
  co_return point.weights;
}

}  // namespace

Future<double> choose_penalty(ProbeData data, train::Pause pause) {
  constexpr size_t kFolds = 5, kMostRows = 5000, kRowsForOneFold = 1000;
  constexpr double kPenalties[] = {30, 10, 3, 1, 0.3, 0.1, 0.03, 0.01, 0.003};
  std::vector<int32_t> order = ops::shuffled(data.features.size(0), {.seed = 0});
  if (order.size() < 2 * kFolds) co_return 0.1;
  order.resize(std::min(order.size(), kMostRows));
  const ProbeData all = Standardized(rows_of(data, order)).data;
  struct Fold {
    ProbeData training, held_out;
    Vector weights;
  };
  std::vector<Fold> folds;
  while (folds.size() < (order.size() < kRowsForOneFold ? kFolds : 1)) {
    std::vector<int32_t> training, held_out;
    for (int32_t row = 0; row < std::ssize(order); ++row)
      (row % kFolds == folds.size() ? held_out : training).push_back(row);
    folds.push_back({rows_of(all, training), rows_of(all, held_out), Vector(all.outputs * all.features.size(1))});
  }
  // Each fit starts from that of the stronger penalty before it.
  double best_loss = INFINITY;
  for (size_t i = 0; i < std::size(kPenalties); ++i) {
    const std::function<Future<>(double)> report = [&](double /*share*/) {
      return pause("choosing the last layer's penalty", static_cast<double>(i) / std::size(kPenalties));
    };
    double loss = 0;
    for (Fold& fold : folds) {
      fold.weights = co_await minimize(fold.weights, fold.training, kPenalties[i], 1e-4, report);
      const Point held_out = co_await point_at(fold.weights, fold.held_out, 0);
      loss += held_out.loss;
    }
    if (loss >= best_loss && i > 0) co_return kPenalties[i - 1];
    best_loss = loss;
  }
  co_return kPenalties[std::size(kPenalties) - 1];
}

Future<> fit_head(nn::Linear& head, ProbeData data, double penalty, train::Pause pause) {
  const Standardized scaled(data);
  const int64_t width = data.features.size(1);
  const std::function<Future<>(double)> report = [&](double share) { return pause("fitting the last layer", share); };
  Future<Vector> fitting = minimize(Vector(data.outputs * (width + 1)), scaled.data, penalty, 1e-6, report);
  const Tensor fitted = as_weights(co_await fitting, scaled.data);
  const NoGradGuard no_grad;
  const Tensor weight = fitted.narrow(1, 0, width) / scaled.scale;
  head.weight.copy_(weight);
  head.bias.copy_(fitted.select(1, width) - (weight * scaled.mean).sum(1));
}

}  // namespace everygrad::tasks
