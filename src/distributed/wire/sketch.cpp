#include "distributed/wire/sketch.h"

#include <algorithm>
#include <bit>
#include <cmath>
#include <numeric>

#include "base/check.h"
#include "base/random_guard.h"
#include "distributed/wire/encoding.h"
#include "io/tensors/checkpoint.h"

namespace everygrad::distributed {
namespace {

/// The tolerances, as fractions of a tensor's norm. Hosts decode a JPEG to pixels that differ by a level or two.
constexpr double kRounding = 1e-5, kPictureRounding = 0.05;
constexpr int64_t kProbedSamples = 32, kProbedBatches = 256, kElementsAtOnce = 1 << 22;

/// The dot product of a tensor's values with fixed random weights. Two tensors' projections differ by about the norm of
/// their difference.
class Projection {
 public:
  void add(std::span<const float> values) {
    for (const float given : values) {
      // A mask may hold infinities, which would hide all other values.
      const double value = std::isfinite(given) ? given : given < 0 ? -1 : 1;
      sum_ += value * next_weight();
      squares_ += value * value;
    }
  }

  void write(Sketch& sketch, const std::string& name, double rounding) const {
    sketch["projection." + name] = sum_;
    sketch["tolerance." + name] = rounding * std::sqrt(squares_);
  }

  bool operator==(const Projection&) const = default;

 private:
  /// From 1 to 2, with either sign. Its product with a float32 is exact in a double, so all hosts get the same sum.
  double next_weight() {
    state_ = state_ * 6364136223846793005 + 1442695040888963407;
    const auto bits = static_cast<uint32_t>(state_ >> 32);
    return std::bit_cast<float>((bits & 0x807fffff) | 0x3f800000);
  }

  uint64_t state_ = 0;
  double sum_ = 0, squares_ = 0;
};

Future<io::Bytes> read_floats(const Tensor& tensor) { return tensor.detach().to(DType::float32).read_bytes(); }

/// Reads samples with a generator of its own, so that the program's random numbers stay as they would be.
Future<data::Batch> read_samples(data::Dataset& dataset, const std::vector<int64_t>& indices, Generator& random) {
  const RandomGuard own(random);
  return dataset.get_batch(indices);
}

/// Adds each tensor of a batch to its own projection.
Future<> project(data::Batch batch, std::vector<Projection>& projections) {
  projections.resize(batch.size());
  for (size_t i = 0; i < batch.size(); ++i) {
    io::Bytes values = co_await read_floats(batch[i]);
    projections[i].add(floats(values));
  }
}

double rounding_of(const Tensor& samples) { return samples.dim() == 4 ? kPictureRounding : kRounding; }

/// Writes the projections that two readings of the same samples agree on. `batch` is one of those that were read.
void write_repeatable(Sketch& sketch, const std::vector<Projection>& first, const std::vector<Projection>& again,
                      const data::Batch& batch) {
  for (size_t i = 0; i < std::min(first.size(), again.size()); ++i) {
    if (first[i] == again[i]) first[i].write(sketch, concat("some.", i), rounding_of(batch.at(i)));
  }
}

/// Whether the tensor of that name, which both sketches have, is the same in both.
bool agrees(const Sketch& reference, const Sketch& other, const std::string& name) {
  const auto tolerance = reference.find("tolerance." + name);
  const double gap = std::abs(reference.at("projection." + name) - other.at("projection." + name));
  return tolerance != reference.end() && gap <= tolerance->second;
}

}  // namespace

Future<Sketch> sketch_frozen(const train::Model& model) {
  const StateDict parameters = model.parameters;
  Sketch sketch{{"count", 0}};
  for (const auto& entry : parameters) {
    if (entry.second.requires_grad()) continue;
    io::Bytes values = co_await read_floats(entry.second);
    Projection projection;
    projection.add(floats(values));
    projection.write(sketch, entry.first, kRounding);
    ++sketch["count"];
  }
  co_return sketch;
}

Future<Sketch> sketch_data(data::Dataset& dataset) {
  const int64_t size = dataset.size(), probed = std::min(size, kProbedSamples);
  Sketch sketch{{"count", static_cast<double>(size)}};
  if (size == 0) co_return sketch;

  Generator random;
  std::vector<int64_t> indices(probed);
  for (int64_t i = 0; i < probed; ++i) indices[i] = i * size / probed;
  data::Batch probe;
  try {
    probe = co_await read_samples(dataset, indices, random);
  } catch (const Error& error) {
    // Samples of different shapes cannot be stacked, but can still be trained on one at a time.
    if (error.kind() != ErrorKind::invalid_argument) throw;
    co_return sketch;
  }
  std::vector<Projection> first, again;
  co_await project(probe, first);
  co_await project(co_await read_samples(dataset, indices, random), again);
  write_repeatable(sketch, first, again, probe);

  const bool is_in_memory =
      dynamic_cast<data::TensorDataset*>(&dataset) != nullptr || dynamic_cast<data::TokenDataset*>(&dataset) != nullptr;
  if (!is_in_memory) co_return sketch;
  std::vector<Projection> whole;
  int64_t elements = 1;
  for (const Tensor& tensor : probe) elements += tensor.numel() / probed;
  const int64_t at_once = std::max<int64_t>(kElementsAtOnce / elements, 1);
  for (int64_t start = 0; start < size; start += at_once) {
    indices.resize(std::min(at_once, size - start));
    std::iota(indices.begin(), indices.end(), start);
    co_await project(co_await read_samples(dataset, indices, random), whole);
  }
  for (size_t i = 0; i < whole.size(); ++i) whole[i].write(sketch, concat("all.", i), rounding_of(probe.at(i)));
  co_return sketch;
}

Future<Sketch> sketch_batches(data::DataLoader& loader) {
  const Numbers position = loader.state_dict(), start{{"seed", 0}, {"epoch", 0}, {"batch", 0}};
  std::vector<Projection> first, again;
  data::Batch batch;
  for (std::vector<Projection>* projections : {&first, &again}) {
    loader.load_state_dict(start);
    int64_t elements = 0;
    for (int64_t i = 0; i < std::min(loader.size(), kProbedBatches) && elements < kElementsAtOnce; ++i) {
      batch = co_await loader.next();
      for (const Tensor& tensor : batch) elements += tensor.numel();
      co_await project(batch, *projections);
    }
  }
  loader.load_state_dict(position);
  Sketch sketch{{"count", static_cast<double>(loader.size())}};
  write_repeatable(sketch, first, again, batch);
  co_return sketch;
}

std::optional<std::string> frozen_difference(const Sketch& reference, const Sketch& other) {
  if (reference.empty() || other.empty()) return std::nullopt;
  for (const Sketch* sketch : {&reference, &other}) {
    for (const auto& [name, projection] : io::part_of(*sketch, "projection.")) {
      const bool is_in_both = reference.contains("projection." + name) && other.contains("projection." + name);
      if (!is_in_both || !agrees(reference, other, name)) return name;
    }
  }
  return std::nullopt;
}

bool is_same_data(const Sketch& reference, const Sketch& other) {
  return std::ranges::all_of(io::part_of(reference, "projection."), [&](const auto& entry) {
    return !other.contains("projection." + entry.first) || agrees(reference, other, entry.first);
  });
}

int64_t fingerprint_of(const Sketch& sketch) {
  uint64_t hash = 0;
  for (const auto& [name, number] : sketch) hash = Generator{hash, std::bit_cast<uint64_t>(number)}.next();
  return static_cast<int64_t>(hash >> 11) + 1;
}

}  // namespace everygrad::distributed
