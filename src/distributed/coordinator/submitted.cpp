// The tasks that a coordinator's host submits, and the events that their results become.
#include <algorithm>

#include "distributed/coordinator/run.h"
#include "nn/numbers.h"

namespace everygrad::distributed {

int64_t Coordinator::Run::submit(const std::string& name, const Payload& payload, const TaskOptions& how) {
  check(!name.starts_with("everygrad.") || name == kWeightsTask || name == kTrainTask || name == kEvaluateTask,
        "there is no built-in task \"", name, "\"");
  check(!how.send_weights || !tensors.empty(), "send_weights needs a model");
  const int64_t task = ++last_submitted_;
  std::vector<Form> forms;
  for (const auto& [key, tensor] : payload.tensors) forms.push_back(Form::of(key, tensor));

  const auto on_result = [this, task, name, forms](Peer& peer, const Packet& result) {
    if (name == kTrainTask || name == kWeightsTask) check_values(result, Layout(result).parameters);
    // Weights that pass from one worker to another mean the same only over the same frozen weights.
    const bool took_weights = (name == kTrainTask || name == kEvaluateTask) && !forms.empty();
    if (took_weights) check_frozen(peer);
    if ((took_weights || name == kWeightsTask) && frozen_.empty()) frozen_ = peer.frozen;
    if (name == kTrainTask) {
      const auto is_returned = [&](const Form& form) {
        const auto same = std::ranges::find(result.arrays, form.name, &Form::name);
        return same != result.arrays.end() && same->shape == form.shape;
      };
      check_format(forms.empty() || (forms.size() == result.arrays.size() && std::ranges::all_of(forms, is_returned)),
                   "its weights are not of the names and shapes that it was sent");
      peer.info.samples += std::min<int64_t>(nn::count_at(result.numbers, "samples"), INT32_MAX);
    }
    tell({.type = "result",
          .worker = peer.info.worker,
          .task = task,
          .name = name,
          .payload = result.to_payload(device_)});
    ++peer.info.updates;
  };
  const auto on_failure = [this, task, name](int64_t worker, const std::string& reason) {
    tell({.type = "failed", .worker = worker, .task = task, .name = name, .reason = reason});
  };
  submitted_.push_back(std::make_shared<WorkItem>(WorkItem{
      .request = {pack(name, payload).get(), static_cast<uint64_t>(options.max_bytes), on_result,
                  [on_failure](Peer& peer, const std::string& reason) { on_failure(peer.info.worker, reason); }},
      .needs_weights = how.send_weights,
      .worker = how.worker,
      .on_lost = [on_failure, worker = how.worker.value_or(0)] { on_failure(worker, "the worker has left"); }}));
  submitted_.back()->number = task;
  sleep_seconds = 0;
  return task;
}

void Coordinator::Run::withdraw(int64_t task) {
  const auto found = std::ranges::find(submitted_, task, &WorkItem::number);
  if (found == submitted_.end()) return;
  dispatcher_.withdraw(**found);
  submitted_.erase(found);
}

}  // namespace everygrad::distributed
