// The coordinator's side of secure aggregation. It relays the steps that privacy/secure_sum.h describes, as tasks.
#include <algorithm>
#include <cmath>

#include "distributed/coordinator/run.h"
#include "everygrad/ops.h"
#include "privacy/shamir.h"

namespace everygrad::distributed {
namespace {

using privacy::Members;
using privacy::View;
using Requests = std::map<int64_t, TaskRequest>;

/// A task whose result is one list of exactly `size` bytes.
TaskRequest request_list(Body task, const char* name, DType dtype, size_t size, const std::function<void(View)>& take) {
  constexpr size_t kHeaders = 256;
  return {std::move(task), size + kHeaders, [=](Peer& /*peer*/, const Packet& result) {
            const View list = result.values(name, dtype);
            check_format(list.size() == size, "its ", name, " take ", list.size(), " bytes, and not ", size);
            take(list);
          }};
}

PacketWriter task_with(std::string_view name, const Members& members) {
  PacketWriter task(name);
  task.add_list("members", DType::int32, std::as_bytes(std::span(members)));
  return task;
}

/// At most 255 workers can share a secret, so a larger crowd takes turns.
std::vector<int64_t> take_turn(std::vector<int64_t> workers, int64_t round) {
  if (std::ssize(workers) <= privacy::kMostShares) return workers;
  std::ranges::rotate(workers, workers.begin() + round * privacy::kMostShares % std::ssize(workers));
  workers.resize(privacy::kMostShares);
  return workers;
}

}  // namespace

/// One attempt at a secure sum. Each step returns false if too few workers took it, or if the run was stopped.
struct Coordinator::Run::SecureSum {
  SecureSum(Run& own, std::vector<int64_t> sites)
      : run(own), invited(take_turn(std::move(sites), run.round_)), transcript{run.round_, 0} {
    const auto majority = static_cast<int64_t>(run.options.threshold * static_cast<double>(invited.size())) + 1;
    transcript.threshold = std::max({majority, quorum_of(run.options), int64_t{2}});
  }

  /// Gives each invited worker its task, and returns the sum of the results, each of `size` words. Otherwise sets
  /// `failure`.
  Future<std::optional<Words>> compute(std::function<Body(const Peer&, Numbers)> task_for, size_t size) {
    transcript.masked_sum.resize(size + 1);
    bool goes_on = std::ssize(invited) >= transcript.threshold;
    if (goes_on) goes_on = co_await advertise(task_for);
    if (goes_on) goes_on = co_await share();
    // From here on a worker counts the round against its budget, whether or not the sum is completed.
    if (goes_on && run.options.epsilon) co_await run.spend_privacy();
    if (goes_on) goes_on = co_await upload();
    if (goes_on) goes_on = co_await reveal();
    failure = concat("fewer than ", transcript.threshold, " of its ", invited.size(), " workers stayed");
    if (!goes_on) co_return std::nullopt;

    failure = "the sum makes no sense, so a worker has sent wrong values";
    Words sum;
    try {
      sum = co_await run.wait_for(privacy::unmask(transcript));
    } catch (const Error& error) {
      if (error.kind() != ErrorKind::format) throw;
    }
    if (sum.empty() || sum.back() != transcript.uploaders.size()) co_return std::nullopt;
    co_return sum;
  }

  Future<bool> advertise(const std::function<Body(const Peer&, Numbers)>& task_for) {
    const Numbers numbers{{"invited", static_cast<double>(invited.size())},
                          {"threshold", static_cast<double>(transcript.threshold)}};
    Requests requests;
    for (const int64_t worker : invited) {
      requests[worker] = request_list(task_for(*run.registry.find(worker), numbers), "keys", DType::uint8,
                                      privacy::kAdvertisedBytes, [this, worker](View keys) {
                                        workers.push_back(worker);
                                        io::append(transcript.all_keys, keys);
                                      });
    }
    return run.ask_each(requests, transcript.threshold);
  }

  Future<bool> share() {
    const Body task = PacketWriter(kShareTask).add_list("keys", DType::uint8, transcript.all_keys).finish();
    Requests requests;
    for (int32_t member = 0; member < std::ssize(workers); ++member) {
      requests[workers[member]] = request_list(task, "shares", DType::uint8, workers.size() * privacy::kSharesBytes,
                                               [this, member](View list) { io::append(shares[member], list); });
    }
    return run.ask_each(requests, transcript.threshold);
  }

  Future<bool> upload() {
    for (const auto& entry : shares) transcript.sharers.push_back(entry.first);
    Requests requests;
    for (const int32_t member : transcript.sharers) {
      io::Bytes own;
      for (const auto& [sender, list] : shares)
        io::append(own, View(list).subspan(member * privacy::kSharesBytes, privacy::kSharesBytes));
      const Body task = task_with(kUploadTask, transcript.sharers).add_list("shares", DType::uint8, own).finish();
      Words& sum = transcript.masked_sum;
      requests[workers[member]] =
          request_list(task, "words", DType::int32, 4 * sum.size(), [this, member, &sum](View list) {
            const auto* words = reinterpret_cast<const uint32_t*>(list.data());
            for (size_t i = 0; i < sum.size(); ++i) sum[i] += words[i];
            transcript.uploaders.push_back(member);
          });
    }
    return run.ask_each(requests, transcript.threshold);
  }

  Future<bool> reveal() {
    std::ranges::sort(transcript.uploaders);
    const Body task = task_with(kRevealTask, transcript.uploaders).finish();
    Requests requests;
    for (const int32_t member : transcript.uploaders) {
      requests[workers[member]] =
          request_list(task, "shares", DType::uint8, transcript.sharers.size() * privacy::kKeyBytes,
                       [this, member](View list) { io::append(transcript.revealed[member], list); });
    }
    return run.ask_each(requests, transcript.threshold);
  }

  Run& run;
  /// The connections that were invited, and those of the members, by their indices.
  std::vector<int64_t> invited, workers = {};
  privacy::SumTranscript transcript;
  /// By sender: its encrypted shares for every member.
  std::map<int32_t, io::Bytes> shares = {};
  std::string failure = {};
};

double Coordinator::Run::secure_range() const {
  // Gaussian noise exceeds ten deviations once in 10^23 draws.
  constexpr double kDeviations = 10, kLeastRange = 64;
  if (options.max_update_norm)
    return *options.max_update_norm * (1 + kDeviations * options.noise_multiplier.value_or(0));
  double range = kLeastRange;
  for (const TensorInfo& info : std::span(layout_.tensors).first(layout_.parameters)) {
    if (info.count() > 0) range = std::max(range, 2 * tensors.at(info.name).detach().abs().amax().item<double>());
  }
  return range;
}

Future<std::vector<int64_t>> Coordinator::Run::wait_for_secure_sites() {
  // A worker whose task was cancelled needs a moment to confirm that.
  const double settled_at = registry.now() + options.heartbeat;
  while (true) {
    const GroupStatus group_status = co_await gather_status();
    if (group_status.stops) co_return std::vector<int64_t>();
    const std::vector<int64_t> sites = idle_sites();
    const bool has_enough = std::ssize(sites) >= quorum_of(options);
    status = has_enough || group_status.sites >= quorum_of(options) ? "running" : "waiting";
    if (has_enough && (std::ssize(sites) >= group_status.sites || registry.now() >= settled_at)) co_return sites;
    co_await next_advance();
  }
}

Future<bool> Coordinator::Run::run_secure_round() {
  size_t size = options.epsilon ? 0 : 2 * kWideWords;
  for (size_t i = 0; i < layout_.tensors.size(); ++i)
    size += layout_.tensors[i].count() * (i < layout_.parameters ? 1 : options.epsilon ? 0 : kWideWords);
  const double range = secure_range();

  for (failures_ = 0; !options.epsilon || releases_ < most_releases_; ++failures_) {
    const std::vector<int64_t> sites = co_await wait_for_secure_sites();
    if (sites.empty()) break;
    SecureSum secure(*this, sites);
    double total = 0;
    for (const int64_t worker : secure.invited) total += static_cast<double>(registry.find(worker)->samples);
    const auto task_for = [&](const Peer& peer, Numbers numbers) {
      numbers.merge(federated_task_numbers(peer));
      numbers.insert({{"total_samples", total}, {"range", range}});
      return PacketWriter(kStepsTask, numbers).finish();
    };
    const std::optional<Words> sum = co_await secure.compute(task_for, size);
    if (sum) take_secure_sum(*sum, range * total);
    if (!sum || (!options.epsilon && !(accumulator_->samples() >= 1 && accumulator_->samples() <= 2 * total))) {
      if (!is_stopping()) emit({.type = "abandoned", .reason = secure.failure});
      continue;
    }
    for (const int32_t member : secure.transcript.uploaders) {
      if (Peer* peer = registry.find(secure.workers[member])) ++peer->info.updates;
    }
    co_return true;
  }
  co_return false;
}

void Coordinator::Run::take_secure_sum(const Words& sum, double range) {
  WordReader reader{sum};
  for (size_t i = 0; i < (options.epsilon ? layout_.parameters : layout_.tensors.size()); ++i) {
    for (float& value : accumulator_->sum_of(i))
      value = static_cast<float>(i < layout_.parameters ? reader.narrow(range) : reader.wide());
  }
  if (options.epsilon) return accumulator_->set_totals(sum.back(), private_divisor(options, sum.back()), 0);
  const double samples = reader.wide();
  accumulator_->set_totals(sum.back(), samples, reader.wide() / samples);
}

Future<Numbers> Coordinator::Run::measure_securely(const std::vector<int64_t>& sites, const Numbers& numbers,
                                                   const io::Metadata& text) {
  const auto task_for = [&](const Peer& /*peer*/, Numbers own) {
    own.insert(numbers.begin(), numbers.end());
    return PacketWriter(kMeasureTask, own, text).finish();
  };
  SecureSum secure(*this, sites);
  const std::optional<Words> sum = co_await secure.compute(task_for, 2 * kWideWords * std::size(kMeasured));
  Numbers sums;
  if (!sum) co_return sums;
  WordReader reader{*sum};
  for (const char* metric : kMeasured) {
    sums[metric] = reader.wide();
    sums[weight_key(metric)] = reader.wide();
  }
  co_return sums;
}

}  // namespace everygrad::distributed
