#include "train/identity.h"

#include <set>
#include <string>

#include "base/check.h"
#include "train/sketch.h"

namespace everygrad::train {
namespace {

constexpr const char* kRemedy = "; go back to that, or start a new run in another storage or with resume off";

template <class Number>
std::string text_of(const std::optional<Number>& number) {
  return number ? concat(*number) : "not set";
}

}  // namespace

io::Metadata identity_of(const TrainerOptions& options, const data::DataLoader& loader) {
  const data::DataLoaderOptions& loading = loader.options();
  std::string metrics = "loss";
  for (const std::string& name : std::set(options.metrics.begin(), options.metrics.end())) {
    if (name != "loss") metrics += concat(" ", name);
  }
  io::Metadata identity{{"accumulate", concat(options.accumulate)},
                        {"max_grad_norm", text_of(options.max_grad_norm)},
                        {"scheduler_interval", options.scheduler_interval},
                        {"evaluate_every", text_of(options.evaluate_every)},
                        {"list of metrics", metrics},
                        {"monitor", options.monitor},
                        {"min_delta", concat(options.min_delta)},
                        {"batch_size", concat(loading.batch_size)},
                        {"shuffle", loading.shuffle ? "on" : "off"},
                        {"drop_last", loading.drop_last ? "on" : "off"},
                        {"transform", loading.transform ? "set" : "not set"}};
  if (loading.sampler || loading.batch_sampler)
    identity["shuffle"] = loading.sampler ? "by a sampler" : "by a batch sampler";
  if (loading.seed) identity["loader's seed"] = concat(*loading.seed);
  if (loader.has_size()) identity["number of samples"] = concat(loader.dataset()->size());
  if (options.validation != nullptr && options.validation->has_size()) {
    identity["number of validation samples"] = concat(options.validation->dataset()->size());
  }
  return identity;
}

void check_same_run(const io::Checkpoint& saved, const io::Checkpoint& own) {
  for (const auto& [name, value] : own.identity) {
    const auto found = saved.identity.find(name);
    if (found == saved.identity.end()) continue;
    check(found->second == value, "it is of another run: its ", name, " is ", found->second, ", and this one's ", value,
          kRemedy);
  }
  for (const auto& [name, value] : io::part_of(own.numbers, "start.")) {
    const auto first = saved.numbers.find("start." + name), latest = saved.numbers.find("optimizer." + name);
    // Also accept the checkpoint's latest value, since a second trainer may reuse the first one's optimizer.
    if (first == saved.numbers.end() || (latest != saved.numbers.end() && latest->second == value)) continue;
    check(first->second == value, "it is of another run: its ", name, " began as ", first->second,
          ", and this one's is ", value, kRemedy);
  }
  const std::optional<std::string> changed =
      sketch::first_changed(io::part_of(saved.numbers, "sketch."), io::part_of(own.numbers, "sketch."));
  check(!changed, "it is of another run: its ", changed.value_or(""), " had other values", kRemedy);
}

}  // namespace everygrad::train
