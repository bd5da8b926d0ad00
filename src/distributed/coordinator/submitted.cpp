// The tasks that the application submits to a coordinator. Their results are reported as events.
#include <algorithm>

#include "distributed/coordinator/run.h"
#include "nn/numbers.h"

namespace everygrad::distributed {

int64_t Coordinator::Run::submit(const std::string& name, const Payload& payload, const TaskOptions& task_options) {
  check(!name.starts_with("everygrad.") || name == kWeightsTask || name == kTrainTask || name == kEvaluateTask,
        "there is no built-in task \"", name, "\"");
  check(!task_options.send_weights || !tensors.empty(), "send_weights needs a model");
  const int64_t task = ++last_submitted_;
  std::vector<TensorInfo> sent;
  for (const auto& [key, tensor] : payload.tensors) sent.push_back(TensorInfo::of(key, tensor));

  const auto on_result = [this, task, name, sent](Peer& peer, const Packet& result) {
    if (name == kTrainTask || name == kWeightsTask) check_values(result, Layout(result).parameters);
    // Trainable weights can be passed from one worker to another only if both have the same frozen weights.
    const bool took_weights = (name == kTrainTask || name == kEvaluateTask) && !sent.empty();
    if (took_weights) check_frozen(peer);
    if ((took_weights || name == kWeightsTask) && frozen_.empty()) frozen_ = peer.frozen;
    if (name == kTrainTask) {
      const auto is_returned = [&](const TensorInfo& info) {
        const auto same = std::ranges::find(result.arrays, info.name, &TensorInfo::name);
        return same != result.arrays.end() && same->shape == info.shape;
      };
      check_format(sent.empty() || (sent.size() == result.arrays.size() && std::ranges::all_of(sent, is_returned)),
                   "its weights do not have the names and shapes that it was sent");
      peer.info.samples += std::min<int64_t>(nn::count_at(result.numbers, "samples"), INT32_MAX);
    }
    emit({.type = "result",
          .worker = peer.info.worker,
          .task = task,
          .name = name,
          .payload = result.to_payload(device_)});
    ++peer.info.updates;
  };
  const auto on_failure = [this, task, name](int64_t worker, const std::string& reason) {
    emit({.type = "failed", .worker = worker, .task = task, .name = name, .reason = reason});
  };
  submitted_.push_back(std::make_shared<WorkItem>(WorkItem{
      .request = {pack(name, payload).get(), static_cast<uint64_t>(options.max_bytes), on_result,
                  [on_failure](Peer& peer, const std::string& reason) { on_failure(peer.info.worker, reason); }},
      .needs_weights = task_options.send_weights,
      .worker = task_options.worker,
      .on_lost = [on_failure, worker = task_options.worker.value_or(0)] {
        on_failure(worker, "the worker has left");
      }}));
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
