#include "distributed/worker/privacy_guard.h"

#include <algorithm>
#include <bit>
#include <cmath>

#include "base/dtype.h"
#include "everygrad/privacy.h"
#include "nn/numbers.h"
#include "privacy/noise.h"

namespace everygrad::distributed {
namespace {

privacy::Members members_in(const Packet& task) {
  const std::span<const std::byte> bytes = task.values("members", DType::int32);
  const std::span members(reinterpret_cast<const int32_t*>(bytes.data()), bytes.size() / 4);
  return {members.begin(), members.end()};
}

/// Returns the update's values for the tensors `first` to `end` of the layout, with 0 for those that it omits.
std::vector<float> flattened(const Packet& update, const Layout& layout, size_t first, size_t end) {
  std::vector<float> values;
  for (const TensorInfo& info : std::span(layout.tensors).subspan(first, end - first)) {
    values.resize(values.size() + info.count());
    const auto found = std::ranges::find(update.arrays, info.name, &TensorInfo::name);
    if (found != update.arrays.end())
      std::ranges::copy(floats(found->bytes), std::span(values).last(info.count()).begin());
  }
  return values;
}

void check_buffers_unchanged(const Packet& update, const Layout& layout) {
  for (const size_t index : layout.indices_of(update.arrays)) {
    const TensorInfo& info = layout.tensors[index];
    check(index < layout.parameters || !is_floating(info.dtype), "training changes the buffer ", info.describe(),
          ", and differential privacy covers only parameters; in place of a batch norm, use a group norm");
  }
}

/// The parameters' part of an update, with none of its numbers but the round.
Body parameters_alone(const Packet& update, const Layout& layout) {
  const Numbers numbers{{"round", update.number("round")}, {"samples", 1}, {"loss", 0}};
  PacketWriter bare("", numbers, {}, layout.max_packet_bytes());
  for (const Array& array : std::span(update.arrays).first(layout.parameters)) bare.add(array, array.bytes);
  return bare.finish();
}

Words measurement_as_words(const Packet& measurement) {
  Words words;
  for (const char* metric : kMeasured) {
    append_wide(words, measurement.number(metric));
    append_wide(words, measurement.number(weight_key(metric)));
  }
  return words;
}

}  // namespace

PrivacyGuard::PrivacyGuard(const WorkerOptions& options) : required_{options.secure, options.epsilon, options.delta} {
  check(options.epsilon.value_or(1) > 0 && options.delta > 0, "epsilon and delta must be positive");
}

void PrivacyGuard::accept(const Policy& policy) {
  check(policy.secure || !required_.secure, "this worker needs secure aggregation, and the run has none");
  check(
      !required_.epsilon || (policy.epsilon && policy.epsilon <= required_.epsilon && policy.delta <= required_.delta),
      "this worker needs differential privacy with an epsilon of at most ", required_.epsilon.value_or(0),
      " and a delta of at most ", required_.delta, ", and the run has ",
      policy.epsilon ? concat(*policy.epsilon, " and ", policy.delta) : "none");
  check(!policy.secure || privacy::has_crypto(),
        "secure aggregation needs OpenSSL, or in a browser a page on https or localhost");
  required_ = policy_ = policy;
  member_ = nullptr;
}

void PrivacyGuard::accept_columns(const std::vector<std::string>& columns) {
  if (!columns_) columns_ = columns;
  for (const std::string& name : columns)
    check(std::ranges::count(*columns_, name) > 0, "the run has changed, and would now also read the column \"", name,
          "\"");
}

void PrivacyGuard::censor_ready(Numbers& ready) const {
  if (!policy_.is_private()) return;
  std::erase_if(ready, [](const auto& entry) { return entry.first.starts_with("data."); });
  // A hash would let the coordinator test a guess at the data. A restarted worker is then known by its name alone.
  ready["fingerprint"] = 1;
  double& samples = ready["samples"];
  if (samples > 0) samples = policy_.epsilon ? 1 : static_cast<double>(std::bit_ceil(static_cast<uint64_t>(samples)));
}

void PrivacyGuard::begin(Packet& task) {
  if (policy_.is_private()) {
    const bool is_allowed = task.name == kStepsTask || (task.name == kMeasureTask && !policy_.epsilon) ||
                            (task.name == kWeightsTask && !has_trained_);
    check(is_allowed && task.arrays.empty(), "in a private run, the task \"", task.name, "\" would give data away");
    if (policy_.secure && policy_.epsilon && task.name == kStepsTask) check_budget();
    // A lossy encoding would carry one round's errors into the next, past its clipping.
    task.numbers["encoding"] = static_cast<double>(Encoding::raw);
  }
  task_name_ = task.name;
  task_ = task.numbers;
  has_trained_ = has_trained_ || task.name != kWeightsTask;
}

Future<Body> PrivacyGuard::protect(Body result, const Layout& layout) {
  if (!policy_.is_private() || task_name_ == kWeightsTask) co_return result;
  const Packet plain(std::move(result));
  if (policy_.epsilon) check_buffers_unchanged(plain, layout);
  if (!policy_.secure) co_return parameters_alone(plain, layout);

  const int64_t threshold = nn::count_at(task_, "threshold");
  check_format(threshold >= 2, "a threshold of ", threshold, " would not hide an update");
  Words words = task_name_ == kMeasureTask ? measurement_as_words(plain) : update_as_words(plain, layout);
  // The last word counts the members, which shows the coordinator that the masks have cancelled.
  words.push_back(1);
  const auto member = std::make_shared<privacy::SumMember>(std::move(words), nn::count_at(task_, "round"),
                                                           nn::count_at(task_, "invited"), threshold);
  member_ = member;
  const io::Bytes keys = co_await member->advertise();
  co_return PacketWriter("").add_list("keys", DType::uint8, keys).finish();
}

Words PrivacyGuard::update_as_words(const Packet& update, const Layout& layout) const {
  const double samples = policy_.epsilon ? 1 : update.number("samples");
  const double total = nn::number_at(task_, "total_samples"), range = nn::number_at(task_, "range");
  check_format(total >= samples && range > 0 && std::isfinite(range), "a secure sum's total or range is invalid");
  std::vector<float> change = flattened(update, layout, 0, layout.parameters);
  if (policy_.max_update_norm) privacy::clip(change, *policy_.max_update_norm);
  if (policy_.epsilon) {
    // The sum has at least `threshold` members, and the noise of all but one of them is enough.
    const double others = task_.at("threshold") - 1;
    privacy::add_noise(change, policy_.noise_multiplier * policy_.max_update_norm.value() / std::sqrt(others));
  }
  Words words;
  append_narrow(words, change, samples / total, range);
  if (policy_.epsilon) return words;
  for (const float value : flattened(update, layout, layout.parameters, layout.tensors.size()))
    append_wide(words, samples * value);
  append_wide(words, samples);
  append_wide(words, samples * update.number("loss"));
  return words;
}

bool PrivacyGuard::continues_sum(std::string_view task) {
  return task == kShareTask || task == kUploadTask || task == kRevealTask;
}

Future<Body> PrivacyGuard::continue_sum(Packet task) {
  const std::shared_ptr<privacy::SumMember> member = member_;
  check_format(member != nullptr, "no secure sum has begun");
  if (task.name == kShareTask) {
    const io::Bytes shares = co_await member->share(task.values("keys", DType::uint8));
    co_return PacketWriter("").add_list("shares", DType::uint8, shares).finish();
  }
  const privacy::Members members = members_in(task);
  if (task.name == kRevealTask)
    co_return PacketWriter("").add_list("shares", DType::uint8, member->reveal(members)).finish();
  if (policy_.epsilon) spent_ += std::pow(policy_.noise_multiplier, -2);
  const Words masked = co_await member->upload(members, task.values("shares", DType::uint8));
  co_return PacketWriter("").add_list("words", DType::int32, std::as_bytes(std::span(masked))).finish();
}

void PrivacyGuard::check_budget() const {
  // Gaussian mechanisms add up to one, whose precision is the sum of theirs.
  const double noise = 1 / std::sqrt(spent_ + std::pow(policy_.noise_multiplier, -2));
  check(privacy::epsilon(noise, 1, 1, policy_.delta) <= policy_.epsilon.value() * (1 + 1e-9),
        "this worker has spent its budget of privacy");
}

}  // namespace everygrad::distributed
