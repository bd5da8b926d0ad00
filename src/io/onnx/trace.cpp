// Tensors have no symbolic sizes, but ops are lazy, so a forward pass is cheap. Three passes infer every size that is
// linear in the batch size: two fit the line, and the third checks it. Probes, which are further passes at sizes from 1
// to the largest that a tensor allows, then find the clamps and branches that those three did not reach.
#include "io/onnx/trace.h"

#include <algorithm>
#include <cmath>
#include <exception>
#include <functional>
#include <map>
#include <optional>
#include <set>

#include "graph/engine.h"
#include "io/onnx/agreement.h"
#include "ops/common.h"

namespace everygrad::io::onnx {
namespace {

using graph::Value;
using Kind = Entry::Kind;

/// These are primes, so that no other size in a model is likely to equal or divide them.
constexpr int64_t kBatches[] = {37, 41, 43};

/// The batch sizes to probe: the smallest ones, and those that programs often round to or compare with.
constexpr int64_t kProbes[] = {1, 2, 3, 4, 5, 8, 16, 32, 60, 64, 128, 256, 1000, 1024, 65536};
/// The limit on the elements of any tensor in a probe, if the passes really compute and do not only record.
constexpr double kMostComputed = 1 << 24;
constexpr const char* kRule =
    " in a way that ONNX cannot follow; name its dimension in batch_dims, or none to fix its size";

/// Returns a key that is the same for equal views of one node.
std::vector<int64_t> key_of(const Value& value) {
  std::vector<int64_t> key{reinterpret_cast<intptr_t>(&value.engine()), static_cast<int64_t>(value.node->serial),
                           value.offset};
  for (size_t d = 0; d < value.rank(); ++d) key.insert(key.end(), {value.shape[d], value.strides[d]});
  return key;
}

bool is_random(const Entry& entry) {
  return entry.step == graph::TracedOp::map &&
         entry.operands[0].numbers[0].is(static_cast<double>(graph::ScalarOp::random));
}

class Recorder final : public graph::ExportTracer {
 public:
  Recorder(const std::vector<Tensor>& inputs, const StateDict& names) {
    for (const std::shared_ptr<graph::Engine>& engine : graph::Engine::all()) {
      first_serials_[engine.get()] = engine->make(DType::float32, 0)->serial;
    }
    for (const auto& [name, tensor] : names) names_.emplace(key_of(ops::value_of(tensor)), name);
    for (const Tensor& input : inputs) add({Kind::input}, ops::value_of(input));
    check(active == nullptr, "export_onnx: another export is under way");
    active = this;
  }
  Recorder(const Recorder&) = delete;
  Recorder& operator=(const Recorder&) = delete;
  ~Recorder() { active = nullptr; }

  void begin(graph::TracedOp step) override { open_ = {.step = step, .caller = Call::current()}; }

  void take(const Argument& argument) override {
    Operand operand;
    for (const Value& value : argument.values) operand.entries.push_back(entry_of(value));
    for (const int64_t integer : argument.integers) operand.numbers.emplace_back(static_cast<double>(integer));
    if (argument.is_number) operand.numbers.emplace_back(argument.number);
    open_.operands.push_back(std::move(operand));
  }

  // A view that equals an already known value needs no entry.
  void end(const Value& result) override {
    if (!known_.contains(key_of(result))) add(std::move(open_), result);
  }

  /// Returns the trace of `outputs`, without the entries that they do not depend on.
  Trace finish(const TensorList& outputs) {
    Trace pruned;
    for (const Tensor& output : outputs) pruned.outputs.push_back(entry_of(ops::value_of(output)));
    std::vector<bool> needed(entries_.size());
    for (const size_t output : pruned.outputs) needed[output] = true;
    for (size_t i = entries_.size(); i-- > 0;) {
      for (const Operand& operand : entries_[i].operands) {
        for (const size_t source : operand.entries) needed[source] = needed[source] || needed[i];
      }
    }
    std::vector<size_t> new_indices(entries_.size());
    for (size_t i = 0; i < entries_.size(); ++i) {
      Entry& entry = entries_[i];
      if (!needed[i] && entry.kind != Kind::input) continue;
      const char* op = entry.caller != nullptr ? entry.caller : "an op";
      check(entry.kind != Kind::opaque, "export_onnx: ", op, " has no form in ONNX");
      check(!is_random(entry), "export_onnx: ", op,
            " draws random numbers, as dropout does in training mode, and so cannot be exported");
      for (Operand& operand : entry.operands) {
        for (size_t& source : operand.entries) source = new_indices[source];
      }
      new_indices[i] = pruned.entries.size();
      pruned.entries.push_back(std::move(entry));
    }
    for (size_t& output : pruned.outputs) output = new_indices[output];
    return pruned;
  }

 private:
  size_t add(Entry entry, const Value& value) {
    entry.dtype = value.dtype();
    for (const int64_t size : value.shape) entry.shape.emplace_back(static_cast<double>(size));
    entries_.push_back(std::move(entry));
    const size_t index = entries_.size() - 1;
    known_[key_of(value)] = index;
    return index;
  }

  /// Returns the index of a value's entry. A value that no traced op returned is a constant, unless it was computed
  /// during the pass.
  size_t entry_of(const Value& value) {
    const std::vector<int64_t> key = key_of(value);
    if (const auto found = known_.find(key); found != known_.end()) return found->second;
    const char* caller = value.node->caller.name;
    if (caller != nullptr && value.node->serial > first_serials_[&value.engine()]) {
      return add({.kind = Kind::opaque, .caller = caller}, value);
    }
    return add({.kind = Kind::constant, .constant = ops::wrap(value), .name = names_[key]}, value);
  }

  std::map<const graph::Engine*, uint64_t> first_serials_;
  std::map<std::vector<int64_t>, std::string> names_;
  std::map<std::vector<int64_t>, size_t> known_;
  std::vector<Entry> entries_;
  Entry open_;
};

/// Traces the forward pass at any batch size.
class Tracer {
 public:
  Tracer(const OnnxFunction& forward, const TensorList& examples, const std::vector<std::optional<int64_t>>& batch_dims,
         const StateDict& names)
      : forward_(forward), examples_(examples), batch_dims_(batch_dims), names_(names) {}

  /// With `is_probe`, returns nothing if the model itself throws at this batch size.
  std::optional<Trace> at(int64_t batch, bool is_probe = false) {
    std::vector<Tensor> inputs;
    inputs.reserve(examples_.size());
    for (size_t i = 0; i < examples_.size(); ++i) inputs.push_back(input_at(i, batch));
    const Value first = ops::value_of(inputs[0]);
    Recorder recorder(inputs, names_);
    TensorList outputs;
    try {
      outputs = forward_(inputs);
    } catch (const std::exception&) {
      if (is_probe) return {};
      throw;
    }
    check(!outputs.empty(), "export_onnx: the function gave no tensor");
    has_computed_ = has_computed_ || (first.node->size > 0 && !first.node->pending);
    return recorder.finish(outputs);
  }

  /// Returns the batch sizes to probe. The largest comes first, so that any state the model keeps from its last call is
  /// small.
  std::set<int64_t, std::greater<>> probes(const Trace& fitted) const {
    const double most = has_computed_ ? kMostComputed : INT32_MAX;
    const auto fits = [&](int64_t batch) {
      return std::ranges::all_of(fitted.entries, [&](const Entry& entry) {
        return elements_at(entry, batch) <= std::max(most, elements_at(entry, kBatches[2]));
      });
    };
    std::set<int64_t, std::greater<>> sizes;
    for (const int64_t batch : kProbes) {
      if (fits(batch)) sizes.insert(batch);
    }
    int64_t largest = int64_t{1} << 24;
    while (largest > 1 && !fits(largest)) largest /= 2;
    sizes.insert(largest);
    for (size_t i = 0; i < examples_.size(); ++i) {
      if (batch_dims_[i]) sizes.insert(examples_[i].size(*batch_dims_[i]));
    }
    return sizes;
  }

 private:
  Tensor input_at(size_t i, int64_t batch) const {
    const Call call("export_onnx");
    Tensor input = examples_[i];
    if (const std::optional<int64_t> dim = batch_dims_[i]) {
      Shape shape = input.shape();
      shape[ops::wrap_dim(input, *dim)] = batch;
      input = input.narrow(*dim, 0, 1).expand(shape);
    }
    return ops::wrap(graph::copy(ops::value_of(input), input.dtype(), graph::row_major_order(input.dim())));
  }

  const OnnxFunction& forward_;
  const TensorList& examples_;
  const std::vector<std::optional<int64_t>>& batch_dims_;
  const StateDict& names_;
  /// True once a pass has made a device compute, which happens if the pass is very long or reads a value.
  bool has_computed_ = false;
};

/// Fits each number in `first` as a linear function of the batch size, from its values in the three passes. Returns
/// false if one is not linear.
bool fit_line(Numbers& first, const Numbers& second, const Numbers& third) {
  if (second.size() != first.size() || third.size() != first.size()) return false;
  for (size_t i = 0; i < first.size(); ++i) {
    const double a = first[i].base, b = second[i].base, c = third[i].base;
    if ((a == b && b == c) || (std::isnan(a) && std::isnan(b) && std::isnan(c))) continue;
    const double slope = (b - a) / (kBatches[1] - kBatches[0]);
    if (!(std::abs(a + slope * (kBatches[2] - kBatches[0]) - c) <= 1e-9 * std::abs(c))) return false;
    first[i] = {a - slope * kBatches[0], slope};
  }
  return true;
}

bool fit_entry(Entry& first, const Entry& second, const Entry& third) {
  for (const Entry* other : {&second, &third}) {
    if (other->kind != first.kind || other->step != first.step || other->operands.size() != first.operands.size())
      return false;
    if (first.kind == Kind::constant && !have_same_values(first.constant, other->constant)) return false;
  }
  for (size_t i = 0; i < first.operands.size(); ++i) {
    Operand& own = first.operands[i];
    if (own.entries != second.operands[i].entries || own.entries != third.operands[i].entries ||
        !fit_line(own.numbers, second.operands[i].numbers, third.operands[i].numbers)) {
      return false;
    }
  }
  return fit_line(first.shape, second.shape, third.shape);
}

}  // namespace

bool have_same_values(const Tensor& a, const Tensor& b) {
  if (key_of(ops::value_of(a)) == key_of(ops::value_of(b))) return true;
  Future<Bytes> first = a.read_bytes(), second = b.read_bytes();
  // A browser's GPU cannot answer synchronously, so there the values are assumed to be equal.
  return a.shape() == b.shape() && (!first.ready() || !second.ready() || first.get() == second.get());
}

Trace trace(const OnnxFunction& forward, const TensorList& inputs,
            const std::vector<std::optional<int64_t>>& batch_dims, const StateDict& names) {
  const NoGradGuard no_grad;
  // Run pending work first. Otherwise it could trigger a flush that also computes the traced passes.
  for (const std::shared_ptr<graph::Engine>& engine : graph::Engine::all()) engine->flush();
  Tracer tracer(forward, inputs, batch_dims, names);
  Trace first = tracer.at(kBatches[0]).value();
  if (std::ranges::none_of(batch_dims, [](const auto& dim) { return dim.has_value(); })) return first;
  const Trace second = tracer.at(kBatches[1]).value(), third = tracer.at(kBatches[2]).value();
  for (size_t i = 0; i < std::min({first.entries.size(), second.entries.size(), third.entries.size()}); ++i) {
    Entry& entry = first.entries[i];
    check(fit_entry(entry, second.entries[i], third.entries[i]),
          "export_onnx: ", entry.caller != nullptr ? entry.caller : "a tensor from the host",
          " depends on the size of the batch", kRule);
  }
  check(first.outputs == second.outputs && first.outputs == third.outputs,
        "export_onnx: the model depends on the size of the batch", kRule);
  for (const int64_t batch : tracer.probes(first)) {
    const std::optional<Trace> probe = tracer.at(batch, true);
    const char* culprit = probe ? first_disagreement(first, *probe, batch) : nullptr;
    if (culprit == nullptr) continue;
    fail(ErrorKind::invalid_argument, "export_onnx: at a batch of ", batch, ", ", culprit,
         " depends on the size of the batch", kRule);
  }
  return first;
}

}  // namespace everygrad::io::onnx
