// One round of training: divide the work, sum the updates, and step the optimizer. The coordinators of a group draw the
// same batches and take the same step. They all-reduce at fixed points, so each sees what the others have done.
#include <algorithm>
#include <cmath>
#include <numeric>

#include "distributed/coordinator/run.h"
#include "distributed/wire/policy.h"
#include "everygrad/autograd.h"
#include "everygrad/nn/utils.h"
#include "everygrad/random.h"
#include "train/steps.h"

namespace everygrad::distributed {
namespace {

constexpr int64_t kLocalSteps = 50;
constexpr size_t kBatchesAtOnce = 32;
/// A batch norm cannot learn from one sample.
constexpr int64_t kMinSamples = 2;
/// How long a run whose workers have all diverged waits for a healthy worker, which may be about to connect.
constexpr double kHeartbeatsAfterDivergence = 5;

}  // namespace

/// The batches of one round. In sync mode there is one batch, which is split: each of its samples is a unit of work.
/// Otherwise each batch is a unit.
struct Coordinator::Run::Work {
  struct Values {
    TensorInfo info;
    io::Bytes bytes;
  };

  int64_t samples_in(int64_t batch) const { return batches[batch][0].info.shape[0]; }
  int64_t units() const { return is_split ? samples_in(0) : std::ssize(batches); }

  /// Adds the tensors of the given units to a task, named "BATCH.TENSOR". Returns the number of samples.
  int64_t write(std::span<const int64_t> chosen, PacketWriter& task) const {
    int64_t samples = 0;
    for (size_t batch = 0; batch < (is_split ? 1 : chosen.size()); ++batch) {
      const int64_t source = is_split ? 0 : chosen[batch];
      samples += is_split ? std::ssize(chosen) : samples_in(source);
      for (const auto& [whole, bytes] : batches[source]) {
        TensorInfo info{concat(batch, ".", whole.name), whole.dtype, whole.shape};
        if (!is_split) {
          task.add(info, bytes);
          continue;
        }
        const size_t row = bytes.size() / whole.shape[0];
        info.shape[0] = std::ssize(chosen);
        auto out = task.add(info, Encoding::raw).begin();
        for (const int64_t sample : chosen)
          out = std::ranges::copy(std::span(bytes).subspan(sample * row, row), out).out;
      }
    }
    return samples;
  }

  bool is_split;
  std::vector<std::vector<Values>> batches = {};
};

Future<bool> Coordinator::Run::run_round() {
  const GroupStatus group_status = co_await wait_for_workers();
  if (group_status.stops) co_return false;
  const double start = registry.now();
  registry.keeps_old_workers_waiting = false;
  aggregator_.emplace(options, layout_, *accumulator_);
  int64_t steps = 1;
  bool is_round_complete = false;
  if (options.secure) {
    is_round_complete = co_await run_secure_round();
  } else if (options.mode == "federated") {
    is_round_complete = co_await run_federated_round();
  } else {
    if (options.mode == "local") steps = options.local_steps.value_or(kLocalSteps) * group_status.idle;
    steps = std::min(steps, total_steps().value_or(INT64_MAX) - step_);
    const Work work = co_await draw_batches(steps);
    steps = std::ssize(work.batches);
    is_round_complete = co_await distribute(work, group_status);
  }
  if (!is_round_complete) co_return false;
  const int64_t limited = aggregator_->finish();
  aggregator_.reset();
  co_await all_reduce(accumulator_->values());
  if (accumulator_->samples() > 0) apply_updates();
  if (options.scheduler != nullptr) options.scheduler->step();
  divergence_.end_round();
  ++round_;
  step_ += steps;
  if (loader_ != nullptr) loader_state_ = loader_->state_dict();
  Event event{.type = "round", .metrics = {{"updates", accumulator_->updates()}, {"seconds", registry.now() - start}}};
  if (limited > 0) event.metrics["limited"] = static_cast<double>(limited);
  if (options.epsilon) {
    lost_releases_ = releases_ - step_;
    event.metrics["epsilon"] = spent_epsilon();
    event.reason = Policy::of(options).guarantee();
  } else {
    event.metrics["samples"] = accumulator_->samples();
    samples_seen_ += std::llround(accumulator_->samples());
    if (accumulator_->samples() > 0) history.add_round(step_, event.metrics["loss"] = accumulator_->loss());
  }
  emit(event);
  co_return true;
}

void Coordinator::Run::apply_updates() {
  const NoGradGuard no_grad;
  std::vector<Tensor> parameters = tensors.values();
  for (size_t i = 0; i < parameters.size(); ++i) {
    const Tensor& tensor = parameters[i];
    const Tensor mean = accumulator_->mean(i, device_);
    if (i < layout_.parameters) {
      tensor.set_grad(mean);
    } else if (mean.defined()) {
      // Buffers, such as running statistics and counters, take their mean change directly, without the optimizer.
      tensor.copy_(train::changed_by(tensor, mean));
    }
  }
  parameters.resize(layout_.parameters);
  if (options.max_grad_norm && options.mode == "sync") nn::utils::clip_grad_norm_(parameters, *options.max_grad_norm);
  optimizer_->step();
  for (const Tensor& parameter : parameters) parameter.set_grad({});
  publisher_.publish(layout_, tensors, encoding_);
}

Future<> Coordinator::Run::all_reduce(std::span<float> values) {
  if (options.group.size == 1) co_return;
  const std::function<bool()> is_done = options.group.all_reduce(values);
  while (!is_done()) co_await next_advance(kShortestSleep);
}

bool Coordinator::Run::needs_measurement(const Peer& peer) {
  // A worker that was too slow for a share is measured again from time to time: rarely enough that waiting for it costs
  // at most 5% of the time.
  const double rest = std::max(20 * peer.speed.timing().seconds(kMinSamples), options.heartbeat);
  return !peer.speed.is_reliable() || registry.now() - peer.last_task_at > rest;
}

Future<Coordinator::Run::GroupStatus> Coordinator::Run::gather_status() {
  // Each coordinator fills in its own entry and leaves the others 0, so the all-reduce gathers all entries.
  struct Entry {
    float cancels, finishes, sites, idle, unknown, to_measure, speed, overhead, diverged, finite, waits;
  };
  std::vector<Entry> entries(options.group.size);
  Entry& own = entries[options.group.rank];
  own = {cancel_requested ? 1.0F : 0, finish_requested ? 1.0F : 0};
  own.sites = static_cast<float>(registry.count_sites());
  own.diverged = static_cast<float>(divergence_.diverged());
  own.finite = divergence_.has_healthy_worker() ? 1 : 0;
  const bool has_waited = divergence_.seconds(registry.now()) >= kHeartbeatsAfterDivergence * options.heartbeat;
  own.waits = own.diverged > 0 && !has_waited ? 1 : 0;
  for (const Peer* peer : registry.workers()) {
    if (!peer->is_idle()) continue;
    const Timing timing = peer->speed.timing();
    own.overhead = std::min<float>(own.idle > 0 ? own.overhead : INFINITY, timing.overhead);
    own.idle += 1;
    own.unknown += peer->speed.empty() ? 1 : 0;
    own.to_measure += needs_measurement(*peer) ? 1 : 0;
    own.speed += peer->speed.empty() ? 0 : 1 / timing.seconds_per_unit;
  }
  co_await all_reduce({&entries[0].cancels, entries.size() * sizeof(Entry) / sizeof(float)});

  GroupStatus group_status;
  float diverged = 0, finite = 0, waits = 0;
  shares_.resize(entries.size());
  for (int64_t rank = 0; rank < std::ssize(entries); ++rank) {
    const Entry& entry = entries[rank];
    is_cancelled_ = is_cancelled_ || entry.cancels > 0;
    group_status.stops = group_status.stops || entry.cancels + entry.finishes > 0;
    diverged += entry.diverged;
    finite += entry.finite;
    waits += entry.waits;
    group_status.sites += std::lround(entry.sites);
    group_status.idle += std::lround(entry.idle);
    if (entry.idle == 0) continue;
    group_status.ranks.push_back(rank);
    const Timing timing{entry.unknown < entry.idle ? 1 / entry.speed : 0, entry.overhead};
    group_status.candidates.push_back({timing, entry.to_measure > 0, shares_[rank]});
  }
  // If only one worker diverges just after another succeeded, that worker is faulty and the run has not diverged.
  const bool has_diverged = group_status.sites == 0 && waits == 0 && diverged > (finite > 0 ? 1 : 0);
  check(!has_diverged || group_status.stops, "all workers have diverged at step ", step_ + 1, ": ",
        divergence_.reason());
  co_return group_status;
}

Future<Coordinator::Run::GroupStatus> Coordinator::Run::wait_for_workers() {
  while (true) {
    if (registry.has_old_worker_waiting()) co_await use_first_recipe();
    const GroupStatus group_status = co_await gather_status();
    const bool is_starting = round_ == first_round_ && status == "waiting";
    const bool has_enough = group_status.sites >= (is_starting ? options.min_workers.value_or(1) : 1);
    status = has_enough ? "running" : "waiting";
    if (group_status.stops || (has_enough && group_status.idle > 0)) co_return group_status;
    co_await next_advance();
  }
}

Future<Coordinator::Run::Work> Coordinator::Run::draw_batches(int64_t batches) {
  Work work{options.mode == "sync"};
  bool was_empty = false;
  // The limit counts each batch twice, since it is held both here and in its task.
  for (int64_t size = 0; std::ssize(work.batches) < batches && 2 * size <= options.max_bytes;) {
    if (work.batches.size() % kBatchesAtOnce == kBatchesAtOnce - 1) co_await next_advance(0);
    const data::Batch batch = co_await wait_for(loader_->next());
    check(!batch.empty() || !was_empty, "Coordinator: the loader gives no batch");
    was_empty = batch.empty();
    if (was_empty) continue;
    std::vector<Work::Values> tensors_of_batch;
    for (size_t i = 0; i < batch.size(); ++i) {
      check(batch[i].dim() > 0 && batch[i].size(0) > 0 && batch[i].size(0) == batch[0].size(0),
            "Coordinator: each tensor of a batch must have a row for each sample, but one is ", batch[i].shape());
      io::Bytes bytes = co_await wait_for(batch[i].read_bytes());
      size += std::ssize(bytes);
      tensors_of_batch.push_back({TensorInfo::of(concat(i), batch[i]), std::move(bytes)});
    }
    work.batches.push_back(std::move(tensors_of_batch));
  }
  co_return work;
}

Future<bool> Coordinator::Run::distribute(const Work& work, GroupStatus group_status) {
  std::vector<int64_t> remaining(work.units());
  std::iota(remaining.begin(), remaining.end(), 0);
  // A further pass reassigns the units that a coordinator could not finish because all of its workers left or were
  // late.
  for (int pass = 0;; ++pass) {
    assign_shares(group_status.candidates, std::ssize(remaining), work.is_split ? kMinSamples : 1);
    std::vector<int64_t> own;
    auto next = remaining.begin();
    for (size_t i = 0; i < group_status.ranks.size(); ++i) {
      const int64_t share = group_status.candidates[i].share;
      shares_[group_status.ranks[i]] = share;
      if (group_status.ranks[i] == options.group.rank) own.assign(next, next + share);
      next += share;
    }
    std::vector<float> done(work.units());
    if (!own.empty()) co_await run_own_units(work, own, done, pass);
    co_await all_reduce(done);
    std::erase_if(remaining, [&](int64_t unit) { return done[unit] > 0; });
    if (remaining.empty()) co_return true;
    group_status = co_await wait_for_workers();
    if (group_status.stops) co_return false;
  }
}

Future<> Coordinator::Run::run_own_units(const Work& work, const std::vector<int64_t>& units, std::vector<float>& done,
                                         int pass) {
  std::vector<Peer*> idle = registry.workers();
  std::erase_if(idle, [](const Peer* peer) { return !peer->is_idle(); });
  // The workers may have left since `gather_status`.
  if (idle.empty()) co_return;
  std::vector<Candidate> candidates;
  candidates.reserve(idle.size());
  for (const Peer* peer : idle) candidates.push_back({peer->speed.timing(), needs_measurement(*peer), peer->share});
  assign_shares(candidates, std::ssize(units), work.is_split ? kMinSamples : 1);

  WorkQueue queue;
  std::span<const int64_t> rest = units;
  for (size_t i = 0; i < idle.size(); ++i) {
    idle[i]->share = candidates[i].share;
    const std::span<const int64_t> share = rest.first(candidates[i].share);
    rest = rest.subspan(share.size());
    if (share.empty()) continue;
    Numbers numbers = task_numbers(std::ssize(work.batches), share[0]);
    numbers["numbered"] = index_loader_ ? 1 : 0;
    PacketWriter task(work.is_split ? kGradientTask : kStepsTask, numbers);
    const int64_t samples = work.write(share, task);
    TaskRequest request = request_update(task.finish(), samples, [share, &done](const Peer& /*peer*/) {
      for (const int64_t unit : share) done[unit] = 1;
    });
    request.units = std::ssize(share);
    queue.push_back(std::make_shared<WorkItem>(WorkItem{.request = std::move(request), .needs_weights = true}));
    dispatcher_.assign(queue.back(), *idle[i]);
  }
  // Late work is returned to the group. Each pass waits longer first, in case the work really takes that long.
  const double held_until =
      options.group.size == 1 ? INFINITY : registry.now() + (std::ldexp(1, pass) - 1) * options.deadline / 2;
  const auto is_late = [this](const std::shared_ptr<WorkItem>& item) { return dispatcher_.is_late(*item); };
  while (!queue.empty() && !registry.workers().empty() && !is_stopping()) {
    if (registry.now() >= held_until && std::ranges::all_of(queue, is_late)) break;
    co_await next_advance();
    dispatcher_.dispatch(queue);
  }
  for (const std::shared_ptr<WorkItem>& item : queue) dispatcher_.withdraw(*item);
}

Numbers Coordinator::Run::task_numbers(int64_t steps, int64_t salt) const {
  const uint64_t round_seed = Generator{static_cast<uint64_t>(options.seed), static_cast<uint64_t>(round_)}.next();
  Numbers numbers{{"round", static_cast<double>(round_)},
                  {"step", static_cast<double>(step_)},
                  {"seed", static_cast<double>(Generator{round_seed, static_cast<uint64_t>(salt)}.next() >> 11)},
                  {"encoding", static_cast<double>(encoding_)}};
  if (options.mode == "sync") return numbers;
  if (options.proximal_mu > 0) numbers["proximal_mu"] = options.proximal_mu;
  if (options.max_grad_norm) numbers["max_grad_norm"] = *options.max_grad_norm;
  if (options.local_lr)
    numbers.insert({{"lr", options.local_lr(step_)}, {"last_lr", options.local_lr(step_ + steps - 1)}});
  return numbers;
}

void Coordinator::Run::check_buffers(const Update& update) const {
  for (size_t i = 0; i < update.indices.size(); ++i) {
    const Array& array = update.packet.arrays[i];
    const Update::Part part = part_of(layout_, update.indices[i]);
    check_format(part == Update::kParameters || !options.epsilon, "with differential privacy, no buffer may change");
    if (part != Update::kStatistics || !array.name.ends_with("running_var")) continue;
    io::Bytes after = tensors.at(array.name).read_bytes().get();
    add_decoded(array.encoding, array.bytes, 1, floats(after));
    check_format(std::ranges::all_of(floats(after), [](float variance) { return variance >= 0; }), "its update makes ",
                 array.describe(), " negative");
  }
}

TaskRequest Coordinator::Run::request_update(Body task, std::optional<int64_t> samples,
                                             std::function<void(const Peer&)> on_added) {
  const auto on_result = [this, samples, on_added = std::move(on_added)](Peer& peer, const Packet& update) {
    const double round = update.number("round", -1);
    const double claimed = update.number("samples");
    const double seconds = update.number("seconds");
    check_format(round == static_cast<double>(round_), "its update is of round ", round, ", and not of ", round_);
    check_format(samples ? claimed == static_cast<double>(*samples) : claimed <= static_cast<double>(peer.samples),
                 "its update is of ", claimed, " samples, and it had ", samples.value_or(peer.samples));
    try {
      Update checked(layout_, update);
      check_buffers(checked);
      aggregator_->add(std::move(checked));
    } catch (const NotFinite& error) {
      divergence_.record_not_finite(*peer.site, error.what(), registry.now());
      throw;
    }
    divergence_.record_finite(*peer.site);
    ++peer.info.updates;
    if (!options.epsilon) peer.info.samples += static_cast<int64_t>(claimed);
    // A running mean over about the last five updates.
    double& rate = peer.info.samples_per_second;
    if (seconds > 1e-6)
      rate += (claimed / seconds - rate) / static_cast<double>(std::min<int64_t>(peer.info.updates, 5));
    on_added(peer);
  };
  return {.packet = std::move(task), .max_result_bytes = layout_.max_packet_bytes(), .on_result = on_result};
}

}  // namespace everygrad::distributed
