// One round: the work is dealt, the updates are added up, and the optimizer steps. Several coordinators draw the same
// batches and take the same step; they add up at fixed points, so each sees what all the others have done.
#include <algorithm>
#include <cmath>
#include <numeric>

#include "distributed/coordinator/run.h"
#include "everygrad/autograd.h"
#include "everygrad/nn/utils.h"
#include "everygrad/random.h"
#include "train/steps.h"

namespace everygrad::distributed {
namespace {

constexpr int64_t kLocalSteps = 50;
constexpr size_t kBatchesAtOnce = 32;
/// A batch norm cannot learn from one sample.
constexpr int64_t kFewestSamples = 2;
/// How long a run whose workers have diverged waits for a sound one, which may be just about to connect.
constexpr double kHeartbeatsAfterDivergence = 5;

}  // namespace

/// A round's batches. Its units are the samples of the only one, or else the batches.
struct Coordinator::Run::Work {
  struct Values {
    Form form;
    io::Bytes bytes;
  };

  int64_t samples_in(int64_t batch) const { return batches[batch][0].form.shape[0]; }
  int64_t units() const { return is_split ? samples_in(0) : std::ssize(batches); }

  /// Adds the tensors of some units to a task, named "BATCH.TENSOR", and gives their number of samples.
  int64_t write(std::span<const int64_t> some, PacketWriter& task) const {
    int64_t samples = 0;
    for (size_t batch = 0; batch < (is_split ? 1 : some.size()); ++batch) {
      const int64_t source = is_split ? 0 : some[batch];
      samples += is_split ? std::ssize(some) : samples_in(source);
      for (const auto& [whole, bytes] : batches[source]) {
        Form form{concat(batch, ".", whole.name), whole.dtype, whole.shape};
        if (!is_split) {
          task.add(form, bytes);
          continue;
        }
        const size_t row = bytes.size() / whole.shape[0];
        form.shape[0] = std::ssize(some);
        auto out = task.add(form, Encoding::raw).begin();
        for (const int64_t sample : some) out = std::ranges::copy(std::span(bytes).subspan(sample * row, row), out).out;
      }
    }
    return samples;
  }

  bool is_split;
  std::vector<std::vector<Values>> batches = {};
};

Future<bool> Coordinator::Run::play_round() {
  const Census census = co_await muster();
  if (census.stops) co_return false;
  const double start = registry.now();
  accumulator_->clear();
  int64_t steps = 1;
  bool has_ended = false;
  if (options.mode == "federated") {
    has_ended = co_await federate();
  } else {
    if (options.mode == "local") steps = options.local_steps.value_or(kLocalSteps) * census.idle;
    steps = std::min(steps, total_steps().value_or(INT64_MAX) - step_);
    const Work work = co_await draw(steps);
    steps = std::ssize(work.batches);
    has_ended = co_await share_out(work, census);
  }
  if (!has_ended) co_return false;
  co_await add_up(accumulator_->values());
  if (accumulator_->samples() > 0) apply_updates();
  if (options.scheduler != nullptr) options.scheduler->step();
  divergence_.end_round();
  ++round_;
  step_ += steps;
  if (loader_ != nullptr) position_ = loader_->state_dict();
  Numbers metrics{
      {"samples", accumulator_->samples()}, {"updates", accumulator_->updates()}, {"seconds", registry.now() - start}};
  if (accumulator_->samples() > 0) metrics["loss"] = accumulator_->loss();
  tell({.type = "round", .metrics = metrics});
  co_return true;
}

void Coordinator::Run::apply_updates() {
  const NoGradGuard no_grad;
  std::vector<Tensor> parameters = tensors.values();
  for (size_t i = 0; i < parameters.size(); ++i) {
    const Tensor &tensor = parameters[i], mean = accumulator_->mean(i, device_);
    if (i < layout_.parameters) {
      tensor.set_grad(mean);
    } else if (mean.defined()) {
      // Statistics and counters take their mean change, and pass no optimizer.
      tensor.copy_(train::changed_by(tensor, mean));
    }
  }
  parameters.resize(layout_.parameters);
  if (options.max_grad_norm && options.mode == "sync") nn::utils::clip_grad_norm_(parameters, *options.max_grad_norm);
  optimizer_->step();
  for (const Tensor& parameter : parameters) parameter.set_grad({});
  publisher_.publish(layout_, tensors, encoding_);
}

Future<> Coordinator::Run::add_up(std::span<float> values) {
  if (options.group.size == 1) co_return;
  const std::function<bool()> is_done = options.group.all_reduce(values);
  while (!is_done()) co_await turn(kShortestSleep);
}

bool Coordinator::Run::is_on_trial(const Peer& peer) {
  // One that was too slow for a share gets another chance, so seldom that waiting for it costs a twentieth at most.
  const double rest = std::max(20 * peer.speed.pace().seconds(kFewestSamples), options.heartbeat);
  return !peer.speed.is_settled() || registry.now() - peer.worked_at > rest;
}

Future<Coordinator::Run::Census> Coordinator::Run::take_census() {
  struct Entry {
    float cancels, finishes, sites, idle, unknown, on_trial, speed, overhead, diverged, well, waits;
  };
  std::vector<Entry> entries(options.group.size);
  Entry& own = entries[options.group.rank];
  own = {cancel_asked ? 1.0F : 0, finish_asked ? 1.0F : 0};
  own.sites = static_cast<float>(registry.count_sites());
  own.diverged = static_cast<float>(divergence_.diverged());
  own.well = divergence_.is_any_well() ? 1 : 0;
  const bool has_waited = divergence_.seconds(registry.now()) >= kHeartbeatsAfterDivergence * options.heartbeat;
  own.waits = own.diverged > 0 && !has_waited ? 1 : 0;
  for (const Peer* peer : registry.workers()) {
    if (!peer->is_idle()) continue;
    const Pace pace = peer->speed.pace();
    own.overhead = std::min<float>(++own.idle > 1 ? own.overhead : INFINITY, pace.overhead);
    own.unknown += peer->speed.empty() ? 1 : 0;
    own.on_trial += is_on_trial(*peer) ? 1 : 0;
    own.speed += peer->speed.empty() ? 0 : 1 / pace.each;
  }
  co_await add_up({&entries[0].cancels, entries.size() * sizeof(Entry) / sizeof(float)});

  Census census;
  float diverged = 0, well = 0, waits = 0;
  shares_.resize(entries.size());
  for (int64_t rank = 0; rank < std::ssize(entries); ++rank) {
    const Entry& entry = entries[rank];
    is_cancelled_ = is_cancelled_ || entry.cancels > 0;
    census.stops = census.stops || entry.cancels + entry.finishes > 0;
    diverged += entry.diverged;
    well += entry.well;
    waits += entry.waits;
    census.sites += std::lround(entry.sites);
    census.idle += std::lround(entry.idle);
    if (entry.idle == 0) continue;
    census.ranks.push_back(rank);
    const Pace pace{entry.unknown < entry.idle ? 1 / entry.speed : 0, entry.overhead};
    census.crews.push_back({pace, entry.on_trial > 0, shares_[rank]});
  }
  // One worker that fails where another has just done well is itself at fault.
  const bool has_diverged = census.sites == 0 && waits == 0 && diverged > (well > 0 ? 1 : 0);
  check(!has_diverged || census.stops, "all workers have diverged at step ", step_ + 1, ": ", divergence_.reason());
  co_return census;
}

Future<Coordinator::Run::Census> Coordinator::Run::muster() {
  while (true) {
    const Census census = co_await take_census();
    const bool is_starting = round_ == first_round_ && status == "waiting";
    const bool has_enough = census.sites >= (is_starting ? options.min_workers.value_or(1) : 1);
    status = has_enough ? "running" : "waiting";
    if (census.stops || (has_enough && census.idle > 0)) co_return census;
    co_await turn();
  }
}

Future<Coordinator::Run::Work> Coordinator::Run::draw(int64_t batches) {
  Work work{options.mode == "sync"};
  bool was_empty = false;
  // Each batch is held twice: here, and in its task.
  for (int64_t size = 0; std::ssize(work.batches) < batches && 2 * size <= options.max_bytes;) {
    if (work.batches.size() % kBatchesAtOnce == kBatchesAtOnce - 1) co_await turn(0);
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
      tensors_of_batch.push_back({Form::of(concat(i), batch[i]), std::move(bytes)});
    }
    work.batches.push_back(std::move(tensors_of_batch));
  }
  co_return work;
}

Future<bool> Coordinator::Run::share_out(const Work& work, Census census) {
  std::vector<int64_t> left(work.units());
  std::iota(left.begin(), left.end(), 0);
  // A second pass is for what a coordinator could not do, its workers being all lost or late.
  for (int pass = 0;; ++pass) {
    deal(census.crews, std::ssize(left), work.is_split ? kFewestSamples : 1);
    std::vector<int64_t> own;
    auto next = left.begin();
    for (size_t i = 0; i < census.ranks.size(); ++i) {
      const int64_t share = shares_[census.ranks[i]] = census.crews[i].share;
      if (census.ranks[i] == options.group.rank) own.assign(next, next + share);
      next += share;
    }
    std::vector<float> done(work.units());
    if (!own.empty()) co_await do_part(work, own, done, pass);
    co_await add_up(done);
    std::erase_if(left, [&](int64_t unit) { return done[unit] > 0; });
    if (left.empty()) co_return true;
    census = co_await muster();
    if (census.stops) co_return false;
  }
}

Future<> Coordinator::Run::do_part(const Work& work, const std::vector<int64_t>& units, std::vector<float>& done,
                                   int pass) {
  std::vector<Peer*> idle = registry.workers();
  std::erase_if(idle, [](const Peer* peer) { return !peer->is_idle(); });
  // They may have left since the census.
  if (idle.empty()) co_return;
  std::vector<Candidate> candidates;
  candidates.reserve(idle.size());
  for (const Peer* peer : idle) candidates.push_back({peer->speed.pace(), is_on_trial(*peer), peer->share});
  deal(candidates, std::ssize(units), work.is_split ? kFewestSamples : 1);

  WorkQueue items;
  std::span<const int64_t> rest = units;
  for (size_t i = 0; i < idle.size(); ++i) {
    const std::span<const int64_t> share = rest.first(idle[i]->share = candidates[i].share);
    rest = rest.subspan(share.size());
    if (share.empty()) continue;
    Numbers numbers = instructions(std::ssize(work.batches), share[0]);
    numbers["numbered"] = own_loader_ ? 1 : 0;
    PacketWriter task(work.is_split ? kGradientTask : kStepsTask, numbers);
    const int64_t samples = work.write(share, task);
    TaskRequest request = request_update(task.finish(), samples, [share, &done](const Peer& /*peer*/) {
      for (const int64_t unit : share) done[unit] = 1;
    });
    request.units = std::ssize(share);
    items.push_back(std::make_shared<WorkItem>(WorkItem{std::move(request), true}));
    dispatcher_.give(items.back(), *idle[i]);
  }
  // Late work goes back to the group. Each pass waits longer for it, in case it simply takes that long.
  const double held_until =
      options.group.size == 1 ? INFINITY : registry.now() + (std::ldexp(1, pass) - 1) * options.deadline / 2;
  const auto is_late = [this](const std::shared_ptr<WorkItem>& item) { return dispatcher_.is_late(*item); };
  while (!items.empty() && !registry.workers().empty() && !cancel_asked && !finish_asked) {
    if (registry.now() >= held_until && std::ranges::all_of(items, is_late)) break;
    co_await turn();
    dispatcher_.tend(items);
  }
  for (const std::shared_ptr<WorkItem>& item : items) dispatcher_.withdraw(*item);
}

Future<bool> Coordinator::Run::federate() {
  const double deadline = registry.now() + options.deadline;
  std::set<int64_t> present;
  for (const Peer* peer : registry.workers()) present.insert(peer->info.worker);
  std::vector<const Site*> counted;
  const auto is_counted = [&](const Peer& peer) {
    return std::ranges::any_of(counted, [&](const Site* site) { return peer.site->may_be(*site); });
  };
  WorkQueue items;
  // Those that were there at the start are invited as they become idle, and later ones only for the quorum.
  const auto invite = [&](bool is_short) {
    for (Peer* peer : registry.workers()) {
      const bool is_wanted = is_short || present.contains(peer->info.worker);
      if (!is_wanted || !peer->is_idle() || is_counted(*peer)) continue;
      present.erase(peer->info.worker);
      Numbers numbers = instructions(1, peer->info.worker);
      if (options.local_steps) numbers["steps"] = static_cast<double>(*options.local_steps);
      numbers["batch_size"] = static_cast<double>(options.batch_size);
      const TaskRequest request = request_update(PacketWriter(kStepsTask, numbers).finish(), {},
                                                 [&](const Peer& sender) { counted.push_back(sender.site); });
      items.push_back(std::make_shared<WorkItem>(WorkItem{request, true, peer->info.worker}));
      dispatcher_.give(items.back(), *peer);
    }
  };

  Census census;
  for (bool is_short = false;;) {
    do {
      invite(is_short);
      co_await turn();
      dispatcher_.tend(items);
    } while (!is_short && !items.empty() && registry.now() < deadline && !cancel_asked && !finish_asked);
    // The updates, and the workers that are still worth waiting for.
    float counts[] = {static_cast<float>(accumulator_->updates()),
                      registry.now() < deadline && !items.empty() ? 1.0F : 0};
    co_await add_up(counts);
    census = co_await take_census();
    is_short = counts[0] < static_cast<float>(quorum_of(options));
    status = is_short && census.sites < quorum_of(options) ? "waiting" : "running";
    if (census.stops || (!is_short && counts[1] == 0)) break;
  }
  for (const std::shared_ptr<WorkItem>& item : items) dispatcher_.withdraw(*item);
  co_return !census.stops;
}

Numbers Coordinator::Run::instructions(int64_t steps, int64_t salt) const {
  const uint64_t of_round = Generator{static_cast<uint64_t>(options.seed), static_cast<uint64_t>(round_)}.next();
  Numbers numbers{{"round", static_cast<double>(round_)},
                  {"step", static_cast<double>(step_)},
                  {"seed", static_cast<double>(Generator{of_round, static_cast<uint64_t>(salt)}.next() >> 11)},
                  {"encoding", static_cast<double>(encoding_)}};
  if (options.mode == "sync") return numbers;
  if (options.max_grad_norm) numbers["max_grad_norm"] = *options.max_grad_norm;
  if (options.local_lr)
    numbers.insert({{"lr", options.local_lr(step_)}, {"last_lr", options.local_lr(step_ + steps - 1)}});
  return numbers;
}

TaskRequest Coordinator::Run::request_update(Body task, std::optional<int64_t> samples,
                                             std::function<void(const Peer&)> on_taken) {
  const auto take = [this, samples, on_taken = std::move(on_taken)](Peer& peer, const Packet& update) {
    const double round = update.number("round", -1), claimed = update.number("samples"),
                 seconds = update.number("seconds");
    check_format(round == static_cast<double>(round_), "its update is of round ", round, ", and not of ", round_);
    check_format(samples ? claimed == static_cast<double>(*samples) : claimed <= static_cast<double>(peer.samples),
                 "its update is of ", claimed, " samples, and it had ", samples.value_or(peer.samples));
    try {
      accumulator_->add(update, options.max_update_norm);
    } catch (const NotFinite& error) {
      divergence_.note_not_finite(*peer.site, error.what(), registry.now());
      throw;
    }
    divergence_.note_finite(*peer.site);
    ++peer.info.updates;
    peer.info.samples += static_cast<int64_t>(claimed);
    double& rate = peer.info.samples_per_second;
    if (seconds > 1e-6)
      rate += (claimed / seconds - rate) / static_cast<double>(std::min<int64_t>(peer.info.updates, 5));
    on_taken(peer);
  };
  return {std::move(task), layout_.most_bytes(), take};
}

}  // namespace everygrad::distributed
