#include "tasks/report/assess.h"

#include <algorithm>
#include <cmath>
#include <map>
#include <numeric>

#include "everygrad/operators.h"
#include "everygrad/ops.h"
#include "ops/factories.h"
#include "tasks/report/figures.h"
#include "train/steps.h"

namespace everygrad::tasks {
namespace {

constexpr const char* kMeasuring = "measuring the model";

/// What a model made of one sample: a class by its index, or a number. `error` ranks the mistakes.
struct Outcome {
  int64_t sample;
  double actual, predicted, error;
};

/// Returns [N, 3]: the `actual`, the `predicted` and the `error` of each sample. It is undefined for any task that
/// predicts neither one class nor one number.
Tensor outcomes_of(const Task& task, const train::StepOutput& result) {
  const Tensor &output = result.output, &target = result.target;
  if (task.type().generates_text || !output.defined() || !target.defined() || target.dim() != 1) return {};
  if (task.classes.empty()) return output.dim() == 1 ? stack({target, output, (output - target).abs()}, 1) : Tensor();
  const Tensor losses = cross_entropy(output.to(DType::float32), target, {.reduction = "none"});
  return stack({target.to(DType::float32), output.argmax(1).to(DType::float32), losses}, 1);
}

/// Adds a batch to the metrics, and returns the step's result.
train::StepOutput add_batch(const Pipeline::Impl& pipeline, const Network& network, const data::Batch& batch,
                            train::Metrics& metrics) {
  const InferenceMode mode(pipeline);
  const auto step = [&](const data::Batch& own) { return pipeline.task().compute_loss(network, own); };
  const auto [result, counted] = train::run_step(step, batch);
  train::measure(metrics, result, batch, counted);
  return result;
}

/// Runs the model on every example. It fills `outcomes`, unless that is null.
Future<Numbers> run_examples(const Pipeline::Impl& pipeline, const Examples& examples, const train::Pause& pause,
                             std::vector<Outcome>* outcomes) {
  train::Metrics metrics(pipeline.metrics_of(examples));
  const std::vector<Indices> batches = in_batches(examples.by_length(), pipeline.batch_size(examples));
  for (size_t i = 0; i < batches.size(); ++i) {
    co_await pause(kMeasuring, static_cast<double>(i) / static_cast<double>(batches.size()));
    const data::Batch batch = co_await pipeline.fetch(examples, batches[i]);
    const Tensor seen = [&] {
      const train::StepOutput result = add_batch(pipeline, pipeline.network, batch, metrics);
      return outcomes != nullptr ? outcomes_of(pipeline.task(), result) : Tensor();
    }();
    co_await pipeline.device().synchronize();
    if (!seen.defined()) continue;
    const std::vector<double> values = co_await seen.read<double>();
    for (size_t row = 0; row < batches[i].size(); ++row)
      outcomes->push_back({batches[i][row], values[3 * row], values[3 * row + 1], values[3 * row + 2]});
  }
  const train::MetricValues computed = co_await metrics.compute();
  if (computed.values.contains("loss")) pipeline.check_no_overflow(computed.values.at("loss"));
  co_return computed.values;
}

/// The metrics of the best constant output. It goes through the task's own loss, in place of the network's output.
Future<Numbers> constant_baseline(const Pipeline::Impl& pipeline, const std::vector<Outcome>& outcomes) {
  const size_t classes = pipeline.task().classes.size();
  std::vector<double> guess(std::max<size_t>(classes, 1)), targets;
  for (const Outcome& outcome : outcomes) {
    targets.push_back(outcome.actual);
    guess[classes > 0 ? static_cast<size_t>(outcome.actual) : 0] +=
        (classes > 0 ? 1 : outcome.actual) / static_cast<double>(outcomes.size());
  }
  const Tensor shares = tensor(guess, guess.size(), {DType::float32, pipeline.device()});
  const Network constant{nullptr, [&](const Tensor& input) {
                           return classes > 0 ? shares.clamp(1e-30).log().expand({input.size(0), -1})
                                              : shares.expand(input.shape());
                         }};
  train::Metrics metrics(pipeline.task().metrics());
  const Tensor all = tensor(targets, targets.size(), {classes > 0 ? DType::int32 : DType::float32, pipeline.device()});
  const std::vector<Tensor> batches = all.split(4096);
  for (const Tensor& batch : batches) {
    add_batch(pipeline, constant, {batch, batch}, metrics);
    co_await pipeline.device().synchronize();
  }
  const train::MetricValues computed = co_await metrics.compute();
  co_return computed.values;
}

/// The loss and the perplexity of a model that knows only how often each token occurs.
Future<Numbers> unigram_baseline(const Examples& examples) {
  std::map<int32_t, double> counts;
  double total = 0, entropy = 0;
  const std::vector<Indices> batches = in_batches(index_range(0, examples.size()), 256);
  for (const Indices& indices : batches) {
    const data::Batch batch = co_await examples.dataset->get_batch(indices);
    const std::vector<int32_t> tokens = co_await batch[1].read<int32_t>();
    for (const int32_t token : tokens) {
      if (token < 0) continue;
      ++counts[token];
      ++total;
    }
  }
  for (const auto& [token, count] : counts) entropy -= count / total * std::log(count / total);
  co_return Numbers{{"loss", entropy}, {"perplexity", std::exp(entropy)}};
}

void add_classes(Report& report, const std::vector<std::string>& names, const std::vector<Outcome>& outcomes) {
  std::map<size_t, int64_t> sizes;
  std::map<std::pair<size_t, size_t>, int64_t> counts;
  for (const Outcome& outcome : outcomes) {
    ++sizes[static_cast<size_t>(outcome.actual)];
    ++counts[{static_cast<size_t>(outcome.actual), static_cast<size_t>(outcome.predicted)}];
  }
  for (const auto& [pair, count] : counts) {
    if (pair.first != pair.second) report.confusions.push_back({names[pair.first], names[pair.second], count});
  }
  for (const auto& [label, size] : sizes)
    report.classes.push_back(
        {names[label], size, static_cast<double>(counts[{label, label}]) / static_cast<double>(size)});
  std::ranges::stable_sort(report.classes, {}, &ClassResult::recall);
  std::ranges::stable_sort(report.confusions, std::greater(), &Confusion::count);
}

Future<std::vector<Mistake>> worst_mistakes(const Task& task, const Examples& examples, std::vector<Outcome> outcomes) {
  constexpr size_t kShown = 12;
  const auto in_words = [&](double value) -> std::string {
    if (!task.classes.empty()) return task.classes[static_cast<size_t>(value)];
    return with_digits(task.significant_digits(), task.to_prediction({&value, 1}).value);
  };
  std::erase_if(outcomes, [](const Outcome& own) { return own.actual == own.predicted || std::isnan(own.error); });
  std::ranges::stable_sort(outcomes, std::greater(), &Outcome::error);
  std::vector<Mistake> mistakes;
  for (size_t i = 0; i < std::min(kShown, outcomes.size()); ++i) {
    Mistake mistake{concat("sample ", outcomes[i].sample + 1)};
    if (examples.describe) mistake = co_await examples.describe(outcomes[i].sample);
    mistake.actual = in_words(outcomes[i].actual);
    mistake.predicted = in_words(outcomes[i].predicted);
    mistakes.push_back(std::move(mistake));
  }
  co_return mistakes;
}

/// Permutation importance (Breiman, 2001), on a random sample of the rows.
Future<> add_columns(Report& report, const Pipeline::Impl& pipeline, const Examples& examples,
                     const train::Pause& pause) {
  constexpr int64_t kMostColumns = 500, kCells = 100'000, kMostRows = 2000;
  const std::vector<std::string> names = pipeline.task().shuffled_columns();
  if (names.size() < 2) co_return;
  if (std::ssize(names) > kMostColumns) co_return report.notes.push_back("there are too many columns to rank");
  const std::vector<int32_t> order = ops::shuffled(examples.size(), {.seed = 0});
  const Indices rows(order.begin(), order.begin() + std::min({examples.size(), kMostRows, kCells / std::ssize(names)}));
  // The last is for the rows as they are.
  std::vector<train::Metrics> losses(names.size() + 1);
  const std::vector<Indices> batches = in_batches(rows, pipeline.batch_size(examples));
  for (const Indices& indices : batches) {
    const data::Batch batch = co_await pipeline.fetch(examples, indices);
    for (size_t i = 0; i < losses.size(); ++i) {
      const Tensor input = i < names.size() ? pipeline.task().shuffle_column(batch[0], names[i]) : batch[0];
      add_batch(pipeline, pipeline.network, {input, batch[1]}, losses[i]);
      co_await pipeline.device().synchronize();
    }
    co_await pause(kMeasuring, 1);
  }
  const train::MetricValues plain = co_await losses.back().compute();
  for (size_t i = 0; i < names.size(); ++i) {
    const train::MetricValues shuffled = co_await losses[i].compute();
    report.columns.push_back({names[i], std::max(shuffled.values.at("loss") - plain.values.at("loss"), 0.0)});
  }
  std::ranges::stable_sort(report.columns, std::greater(), &ColumnImportance::importance);
}

}  // namespace

Future<Numbers> measure(Pipeline owner, Examples examples) {
  const train::Pause pause = train::never_pause;
  co_return co_await run_examples(owner.impl(), examples, pause, nullptr);
}

Future<Report> assess(Pipeline owner, Examples examples, std::string part, train::Pause pause, Numbers known) {
  const Pipeline::Impl& pipeline = owner.impl();
  const Task& task = pipeline.task();
  Report report{std::move(part), std::move(known)};
  std::vector<Outcome> outcomes;
  if (report.metrics.empty() || !task.type().generates_text)
    report.metrics = co_await run_examples(pipeline, examples, pause, &outcomes);

  if (report.metrics.contains(kPreferenceAccuracy)) {
    report.baseline = {{"loss", std::log(2)}, {kPreferenceAccuracy, 0.5}};
    report.notes.emplace_back("the baseline has no preference between two answers");
  } else if (task.type().generates_text) {
    report.baseline = co_await unigram_baseline(examples);
    report.notes.emplace_back("the baseline knows only how often each token occurs");
  }
  if (outcomes.empty()) co_return report;
  report.baseline = co_await constant_baseline(pipeline, outcomes);
  report.notes.push_back(concat("the baseline always guesses the ", task.classes.empty() ? "mean" : "commonest class"));
  if (!task.classes.empty()) add_classes(report, task.classes, outcomes);
  report.mistakes = co_await worst_mistakes(task, examples, std::move(outcomes));
  co_await add_columns(report, pipeline, examples, pause);
  co_return report;
}

}  // namespace everygrad::tasks
