#include "train/sketch.h"

#include <algorithm>
#include <bit>
#include <cmath>
#include <cstring>
#include <numeric>

#include "base/check.h"
#include "base/dtype.h"
#include "base/random_guard.h"
#include "everygrad/autograd.h"
#include "io/tensors/checkpoint.h"
#include "nn/quantized_state.h"

namespace everygrad::sketch {
namespace {

constexpr int64_t kProbedSamples = 32, kProbedBatches = 256, kElementsAtOnce = 1 << 22;

/// How two copies of a tensor may differ and still count as the same.
struct Allowance {
  /// As a fraction of the tensor's norm.
  double rounding;
  /// Whether values are compared by their logarithms, so that large numbers cannot hide a change in small ones.
  bool is_logarithmic;
};

/// A GPU's normal random numbers are within 1e-4 of the CPU's. Hosts decode a JPEG to pixels a level or two apart.
constexpr Allowance kIntegers{0, false}, kFloats{1e-4, true}, kPictures{0.05, false};

Allowance allowance_for(const Tensor& tensor) { return is_floating(tensor.dtype()) ? kFloats : kIntegers; }
Allowance allowance_for_samples(const Tensor& batch) { return batch.dim() == 4 ? kPictures : allowance_for(batch); }

/// About log2(1 + |value|), with the sign of `value`. It is read from the float's bits, so every host agrees exactly.
float signed_logarithm(float value) {
  const int32_t steps = std::bit_cast<int32_t>(1 + std::abs(value)) - std::bit_cast<int32_t>(1.0F);
  const float magnitude = std::abs(value) < 1 ? std::abs(value) : static_cast<float>(steps) * 0x1p-23F;
  return std::copysign(magnitude, value);
}

/// The dot product of a tensor's values with fixed random weights. The projections of two tensors differ by about the
/// norm of their difference.
class Projection {
 public:
  /// Adds the elements of a tensor. They are read a part at a time, so a large tensor is never copied whole.
  Future<> add(Tensor tensor, Allowance allowance) {
    rounding_ = allowance.rounding;
    // A snapshot keeps the present values, whatever is written to the tensor during a wait.
    const Tensor flat = nn::snapshot(tensor).reshape({tensor.numel()});
    for (int64_t start = 0; start < flat.numel(); start += kElementsAtOnce) {
      const Tensor part = flat.narrow(0, start, std::min(kElementsAtOnce, flat.numel() - start));
      const io::Bytes bytes = co_await part.to(DType::float32).read_bytes();
      for (size_t at = 0; at < bytes.size(); at += sizeof(float)) {
        float value = 0;
        std::memcpy(&value, &bytes[at], sizeof value);
        // A mask may hold infinities, which would hide all other values.
        if (!std::isfinite(value)) value = value < 0 ? -1 : 1;
        add_element(allowance.is_logarithmic ? signed_logarithm(value) : value);
      }
    }
  }

  void write(Sketch& sketch, const std::string& name) const {
    sketch["projection." + name] = sum_;
    sketch["tolerance." + name] = rounding_ * std::sqrt(squares_);
  }

  bool operator==(const Projection&) const = default;

 private:
  void add_element(double value) {
    sum_ += value * next_weight();
    squares_ += value * value;
  }

  /// From 1 to 2, with either sign. Its product with a float32 is exact in a double, so all hosts get the same sum.
  double next_weight() {
    state_ = state_ * 6364136223846793005 + 1442695040888963407;
    const auto bits = static_cast<uint32_t>(state_ >> 32);
    return std::bit_cast<float>((bits & 0x807fffff) | 0x3f800000);
  }

  uint64_t state_ = 0;
  double sum_ = 0, squares_ = 0, rounding_ = 0;
};

/// Reads samples with a generator of its own, so that the program's random numbers stay as they would be.
Future<data::Batch> read_samples(data::Dataset& dataset, const std::vector<int64_t>& indices, Generator& random) {
  const RandomGuard own(random);
  return dataset.get_batch(indices);
}

/// Adds each tensor of a batch to its own projection.
Future<> project(data::Batch batch, std::vector<Projection>& projections) {
  projections.resize(batch.size());
  for (size_t i = 0; i < batch.size(); ++i) co_await projections[i].add(batch[i], allowance_for_samples(batch[i]));
}

/// Writes the projections on which two readings of the same samples agree.
void write_repeatable(Sketch& sketch, const std::vector<Projection>& first, const std::vector<Projection>& again) {
  for (size_t i = 0; i < std::min(first.size(), again.size()); ++i) {
    if (first[i] == again[i]) first[i].write(sketch, concat("some.", i));
  }
}

}  // namespace

Future<Sketch> of_tensors(StateDict tensors) {
  Sketch sketch{{"count", static_cast<double>(tensors.size())}};
  for (const auto& entry : tensors) {
    Projection projection;
    co_await projection.add(entry.second, allowance_for(entry.second));
    projection.write(sketch, entry.first);
  }
  co_return sketch;
}

Future<Sketch> of_frozen(const train::Model& model) {
  StateDict frozen;
  for (const auto& [name, parameter] : model.parameters) {
    if (!parameter.requires_grad()) frozen.set(name, parameter);
  }
  return of_tensors(std::move(frozen));
}

Future<Sketch> of_samples(data::Dataset& dataset) {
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
  write_repeatable(sketch, first, again);

  if (dataset.contents().empty()) co_return sketch;
  std::vector<Projection> whole;
  int64_t elements = 1;
  for (const Tensor& tensor : probe) elements += tensor.numel() / probed;
  const int64_t at_once = std::max<int64_t>(kElementsAtOnce / elements, 1);
  for (int64_t start = 0; start < size; start += at_once) {
    indices.resize(std::min(at_once, size - start));
    std::iota(indices.begin(), indices.end(), start);
    co_await project(co_await read_samples(dataset, indices, random), whole);
  }
  for (size_t i = 0; i < whole.size(); ++i) whole[i].write(sketch, concat("all.", i));
  co_return sketch;
}

Future<Sketch> of_batches(data::DataLoader& loader) {
  const Numbers position = loader.state_dict(), start{{"seed", 0}, {"epoch", 0}, {"batch", 0}};
  std::vector<Projection> first, again;
  for (std::vector<Projection>* projections : {&first, &again}) {
    loader.load_state_dict(start);
    int64_t elements = 0;
    for (int64_t i = 0; i < std::min(loader.size(), kProbedBatches) && elements < kElementsAtOnce; ++i) {
      const data::Batch batch = co_await loader.next();
      for (const Tensor& tensor : batch) elements += tensor.numel();
      co_await project(batch, *projections);
    }
  }
  loader.load_state_dict(position);
  Sketch sketch{{"count", static_cast<double>(loader.size())}};
  write_repeatable(sketch, first, again);
  co_return sketch;
}

Future<Sketch> of_run(const train::TrainerOptions& options, const data::DataLoader& loader, const train::Model& model) {
  StateDict tensors;
  std::vector<std::pair<std::string, data::Dataset*>> probed;
  const auto add = [&](const char* role, const data::DataLoader* source) {
    if (source == nullptr || !source->has_size()) return;
    const std::vector<Tensor> contents = source->dataset()->contents();
    for (size_t i = 0; i < contents.size(); ++i) tensors.set(concat(role, " data (tensor ", i, ")"), contents[i]);
    if (contents.empty() && options.storage.load)
      probed.emplace_back(role, const_cast<data::Dataset*>(source->dataset()));
  };
  add("training", &loader);
  add("validation", options.validation);
  for (const auto& [name, parameter] : model.parameters) {
    if (!options.save_frozen && !parameter.requires_grad()) tensors.set(concat("frozen weight ", name), parameter);
  }

  Sketch sketch = co_await of_tensors(std::move(tensors));
  for (const auto& entry : probed) {
    const Sketch samples = co_await of_samples(*entry.second);
    for (const char* kind : {"projection.", "tolerance."}) {
      for (const auto& [place, number] : io::part_of(samples, concat(kind, "some.")))
        sketch[concat(kind, entry.first, " samples (tensor ", place, ")")] = number;
    }
  }
  co_return sketch;
}

std::optional<std::string> first_changed(const Sketch& reference, const Sketch& other) {
  for (const auto& [name, projection] : io::part_of(reference, "projection.")) {
    const auto theirs = other.find("projection." + name), tolerance = reference.find("tolerance." + name);
    if (theirs == other.end()) continue;
    const bool agrees = tolerance != reference.end() && std::abs(projection - theirs->second) <= tolerance->second;
    if (!agrees) return name;
  }
  return std::nullopt;
}

std::optional<std::string> first_changed_or_missing(const Sketch& reference, const Sketch& other) {
  if (reference.empty() || other.empty()) return std::nullopt;
  for (const Sketch* sketch : {&reference, &other}) {
    for (const auto& [name, projection] : io::part_of(*sketch, "projection.")) {
      if (!reference.contains("projection." + name) || !other.contains("projection." + name)) return name;
    }
  }
  return first_changed(reference, other);
}

int64_t hash_of(const Sketch& sketch) {
  uint64_t hash = 0;
  for (const auto& [name, number] : sketch) hash = Generator{hash, std::bit_cast<uint64_t>(number)}.next();
  return static_cast<int64_t>(hash >> 11) + 1;
}

}  // namespace everygrad::sketch
