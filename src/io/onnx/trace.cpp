// Tensors have no symbolic sizes, but ops are lazy, so a forward pass is cheap. A few passes infer how every size
// depends on the batch size and the length (see fitting.h). Probes, which are further passes at sizes from 1 to the
// largest that a tensor allows, then find the clamps and branches that those did not reach.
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
#include "io/onnx/fitting.h"
#include "ops/common.h"

namespace everygrad::io::onnx {
namespace {

using graph::Value;
using Kind = Entry::Kind;

/// The sizes to probe: the smallest ones, and those that programs often round to or compare with.
constexpr int64_t kProbes[] = {1, 2, 3, 4, 5, 8, 16, 32, 60, 64, 128, 256, 1000, 1024, 65536};
/// The limit on the elements of any tensor in a probe, if the passes really compute and do not only record.
constexpr double kMostComputed = 1 << 24;
/// A recurrent layer records ops for each step, so longer probes would be slow.
constexpr int64_t kLongestProbe = 1024;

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

bool has_any(const std::vector<std::optional<int64_t>>& dims) {
  return std::ranges::any_of(dims, [](const auto& dim) { return dim.has_value(); });
}

/// Traces the forward pass at any sizes.
class Tracer {
 public:
  Tracer(const OnnxFunction& forward, const TensorList& examples, const DynamicDims& dims, const StateDict& names)
      : forward_(forward), examples_(examples), dims_(dims), names_(names) {}

  /// Returns a trace that holds for every batch size, at one length.
  Trace at_length(int64_t length) {
    if (!has_any(dims_.batch)) return at({1, length}).value();
    std::vector<Trace> traces;
    for (const int64_t batch : kBatch.samples) traces.push_back(at({batch, length}).value());
    return fit(std::move(traces), kBatch);
  }

  /// Throws if `fitted` is wrong at some value of the `variable`.
  void probe(const Trace& fitted, const Variable& variable) {
    const bool is_batch = &variable == &kBatch;
    const auto sizes_at = [&](int64_t size) { return is_batch ? Sizes{size, kLengths[0]} : Sizes{2, size}; };
    const double most = has_computed_ ? kMostComputed : INT32_MAX;
    const auto fits = [&](int64_t size) {
      return (is_batch || size <= kLongestProbe) && std::ranges::all_of(fitted.entries, [&](const Entry& entry) {
               return elements_at(entry, sizes_at(size)) <=
                      std::max(most, elements_at(entry, sizes_at(variable.samples.back())));
             });
    };
    // The largest comes first, so that any state the model keeps from its last call is small.
    std::set<int64_t, std::greater<>> sizes;
    std::ranges::copy_if(kProbes, std::inserter(sizes, sizes.end()), fits);
    int64_t largest = int64_t{1} << 24;
    while (largest > 1 && !fits(largest)) largest /= 2;
    sizes.insert(largest);
    for (size_t i = 0; i < examples_.size(); ++i) {
      if (const std::optional<int64_t> dim = (is_batch ? dims_.batch : dims_.length)[i])
        sizes.insert(examples_[i].size(*dim));
    }
    for (const int64_t size : sizes) {
      const std::optional<Trace> probed = at(sizes_at(size), true);
      const char* culprit = probed ? first_disagreement(fitted, *probed, sizes_at(size)) : nullptr;
      if (culprit != nullptr)
        variable.refuse(concat("at a ", is_batch ? "batch" : "length", " of ", size, ", ", culprit));
    }
  }

 private:
  /// With `is_probe`, returns nothing if the model itself throws at these sizes.
  std::optional<Trace> at(const Sizes& sizes, bool is_probe = false) {
    std::vector<Tensor> inputs;
    inputs.reserve(examples_.size());
    for (size_t i = 0; i < examples_.size(); ++i) inputs.push_back(input_at(i, sizes));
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

  Tensor input_at(size_t i, const Sizes& sizes) const {
    const Call call("export_onnx");
    Tensor input = examples_[i];
    check(!dims_.batch[i] || !dims_.length[i] ||
              ops::wrap_dim(input, *dims_.batch[i]) != ops::wrap_dim(input, *dims_.length[i]),
          "input ", i, " has one dimension for both its batch and its length");
    for (const auto& [dim, size] : {std::pair(dims_.batch[i], sizes.batch), {dims_.length[i], sizes.length}}) {
      if (!dim) continue;
      Shape shape = input.shape();
      shape[ops::wrap_dim(input, *dim)] = size;
      input = input.narrow(*dim, 0, 1).expand(shape);
    }
    return ops::wrap(graph::copy(ops::value_of(input), input.dtype(), graph::row_major_order(input.dim())));
  }

  const OnnxFunction& forward_;
  const TensorList& examples_;
  const DynamicDims& dims_;
  const StateDict& names_;
  /// True once a pass has made a device compute, which happens if the pass is very long or reads a value.
  bool has_computed_ = false;
};

}  // namespace

bool have_same_values(const Tensor& a, const Tensor& b) {
  if (key_of(ops::value_of(a)) == key_of(ops::value_of(b))) return true;
  Future<Bytes> first = a.read_bytes(), second = b.read_bytes();
  // A browser's GPU cannot answer synchronously, so there the values are assumed to be equal.
  return a.shape() == b.shape() && (!first.ready() || !second.ready() || first.get() == second.get());
}

Trace trace(const OnnxFunction& forward, const TensorList& inputs, const DynamicDims& dims, const StateDict& names) {
  const NoGradGuard no_grad;
  // Run pending work first. Otherwise it could trigger a flush that also computes the traced passes.
  for (const std::shared_ptr<graph::Engine>& engine : graph::Engine::all()) engine->flush();
  Tracer tracer(forward, inputs, dims, names);
  std::vector<Trace> traces;
  for (const int64_t length : kLength.samples.first(has_any(dims.length) ? kLength.samples.size() : 1))
    traces.push_back(tracer.at_length(length));
  Trace fitted = traces.size() > 1 ? fit(std::move(traces), kLength) : std::move(traces[0]);
  if (has_any(dims.batch)) tracer.probe(fitted, kBatch);
  if (has_any(dims.length)) tracer.probe(fitted, kLength);
  return fitted;
}

}  // namespace everygrad::io::onnx
