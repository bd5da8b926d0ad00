// Runs a program, step by step. Only a read from the device can suspend it.
#include <algorithm>
#include <cmath>

#include "everygrad/autocast.h"
#include "everygrad/autograd.h"
#include "graph/export_tracer.h"
#include "io/named.h"
#include "io/onnx/import/program.h"

namespace everygrad::io::onnx {
namespace {

/// A loop whose end never comes must not hang the program.
constexpr int64_t kMostIterations = 100'000;

/// Keeps work on the host's copies out of autograd, autocast and an export.
class FoldingGuard {
 public:
  FoldingGuard() = default;
  FoldingGuard(const FoldingGuard&) = delete;
  FoldingGuard& operator=(const FoldingGuard&) = delete;
  ~FoldingGuard() { graph::ExportTracer::active = tracer_; }

 private:
  NoGradGuard no_grad_;
  AutocastGuard no_autocast_{std::nullopt};
  graph::ExportTracer* tracer_ = std::exchange(graph::ExportTracer::active, nullptr);
};

std::string label_of(const Step& step) {
  return concat(step.op->name, step.name.empty() ? "" : concat(" \"", step.name, "\""));
}

const Graph& graph_of(const Step& step, std::string_view name) {
  check_format(step.graphs.contains(name), "it has no ", name);
  return *step.graphs.at(name);
}

/// Stacks what each iteration of a loop gave.
Tensor stacked(const std::vector<Tensor>& slices, int64_t dim) {
  check(!slices.empty(), "it ran no iteration, so the shape of its output is unknown");
  return stack(slices, dim);
}

class Interpreter {
 public:
  Interpreter(const Program& program, const Device& device, bool is_training, bool may_read)
      : slots_(program.slots), device_(device), is_training_(is_training), may_read_(may_read) {
    for (const Constant& constant : program.constants) {
      Value& value = slots_[constant.slot] = constant.value;
      if (constant.member != nullptr) value.tensor = *constant.member;
      if (constant.member == nullptr && value.known != nullptr) value.tensor = value.known->on(device);
    }
  }

  Future<Values> run(const Graph& graph, Values inputs) {
    check_format(inputs.size() == graph.inputs.size(), "a graph of ", graph.inputs.size(), " inputs is given ",
                 inputs.size());
    store(graph.inputs, std::move(inputs));
    for (const Step& step : graph.steps) {
      Future<Values> running = named_later(label_of(step), run_step(step));
      store(step.outputs, co_await running);
      for (const int slot : step.last_uses) slots_[slot] = {};
    }
    co_return load(graph.outputs);
  }

 private:
  Values load(const std::vector<int>& slots) const {
    Values values;
    for (const int slot : slots) values.push_back(slot == kAbsent ? Value() : slots_[slot]);
    return values;
  }

  void store(const std::vector<int>& slots, Values values) {
    for (size_t i = 0; i < slots.size(); ++i) {
      if (slots[i] != kAbsent) slots_[slots[i]] = std::move(values[i]);
    }
  }

  /// Returns the value, known to the host.
  Future<Value> read(Value value) const {
    if (value.known != nullptr || !value.tensor.defined()) co_return value;
    check(may_read_, "it depends on the data, so the model needs `run` and not `forward`");
    std::vector<double> numbers = co_await value.tensor.read<double>();
    value.known = std::make_shared<Known>(value.tensor.shape(), value.tensor.dtype(), std::move(numbers));
    co_return value;
  }

  Future<double> read_number(Value value) const {
    check_format(value.tensor.defined() && value.tensor.numel() == 1, "a condition or a count must be one number");
    const Value known = co_await read(std::move(value));
    co_return known.known->numbers()[0];
  }

  Future<Values> run_step(const Step& step) {
    Values inputs = load(step.inputs), outputs;
    for (size_t i = 0; i < inputs.size(); ++i) {
      const char kind = step.op->kind_of(i);
      check(!inputs[i].is_saturated || kind == 'p' || kind == 'b' || kind == 'B',
            "its input holds an integer beyond int32");
      check(!inputs[i].is_int8 || kind == 'p' || kind == 'q', "it is not implemented for int8");
      if (kind == 'h' || kind == 'B') inputs[i] = co_await read(inputs[i]);
    }
    if (step.op->run != nullptr) {
      outputs = apply(step, inputs);
    } else {
      Future<Values> running = step.op->name == "If"     ? run_if(step, inputs)
                               : step.op->name == "Loop" ? run_loop(step, inputs)
                                                         : run_scan(step, inputs);
      outputs = co_await running;
    }
    for (size_t i = outputs.size(); i < step.outputs.size(); ++i)
      check_format(step.outputs[i] == kAbsent, "its output ", i, " is not implemented");
    co_return outputs;
  }

  Values apply(const Step& step, const Values& inputs) const {
    // A read lets other code run, which may have left other modes.
    const GradModeGuard recording(records_gradients_);
    const AutocastGuard autocast(autocast_);
    Values outputs = step.op->run({step, inputs, device_, is_training_});
    for (size_t i = 0; i < inputs.size(); ++i) {
      for (Value& output : outputs) {
        const bool passes = step.op->kind_of(i) == 'p' && output.tensor.defined();
        output.is_saturated = output.is_saturated || (passes && inputs[i].is_saturated);
        output.is_int8 = output.is_int8 || (passes && inputs[i].is_int8 && !step.op->name.starts_with("Cast"));
        check(!output.is_saturated || output.tensor.dtype() == DType::int32, "its input holds an integer beyond int32");
      }
    }
    fold(step, inputs, outputs);
    return outputs;
  }

  /// Gives small outputs of known inputs their host copies.
  void fold(const Step& step, const Values& inputs, Values& outputs) const {
    if (step.layer != nullptr || step.op->name.starts_with("Random") || step.op->name == "Dropout") return;
    const bool reads_only_shapes = step.op->name == "Shape" || step.op->name == "Size";
    std::vector<std::shared_ptr<Known>> given;
    for (const Value& input : inputs) {
      // The second input of CastLike gives only its type.
      const bool is_ignored = reads_only_shapes || (step.op->name == "CastLike" && !given.empty());
      if (input.is_present() && input.known == nullptr && !is_ignored) return;
      given.push_back(input.known);
    }
    if (!std::ranges::all_of(
            outputs, [](const Value& own) { return own.tensor.defined() && own.tensor.numel() <= kLargestKnown; }))
      return;
    const auto is_as_before = [&](const Value& output, const std::shared_ptr<Known>& before) {
      return output.tensor.dtype() == before->dtype &&
             (output.known == nullptr ||
              (output.known->shape == before->shape && output.known->numbers() == before->numbers()));
    };
    if (given != step.folded_inputs || !std::ranges::equal(outputs, step.folded_outputs, is_as_before)) {
      step.folded_outputs = host_outputs(step, inputs, outputs);
      step.folded_inputs = given;
    }
    for (size_t i = 0; i < outputs.size(); ++i) {
      Value& output = outputs[i];
      output.known = step.folded_outputs[i];
      // The device then computes nothing of what led to one number.
      if (output.tensor.numel() == 1 && !output.tensor.requires_grad()) output.tensor = output.known->on(device_);
    }
  }

  static std::vector<std::shared_ptr<Known>> host_outputs(const Step& step, Values inputs, Values outputs) {
    if (!std::ranges::all_of(outputs, [](const Value& own) { return own.known != nullptr; })) {
      const FoldingGuard guard;
      for (Value& input : inputs) {
        if (input.known != nullptr) input.tensor = input.known->tensor();
      }
      outputs = step.op->run({step, inputs, folding_device(), false});
    }
    std::vector<std::shared_ptr<Known>> known;
    for (const Value& output : outputs)
      known.push_back(output.known != nullptr ? output.known : std::make_shared<Known>(output.tensor));
    return known;
  }

  Future<Values> run_if(const Step& step, Values inputs) {
    inputs.resize(1);
    const double condition = co_await read_number(inputs[0]);
    co_return co_await run(graph_of(step, condition != 0 ? "then_branch" : "else_branch"), {});
  }

  /// Runs one iteration of a loop. The first outputs replace `state`, and the others are added to `scans`.
  Future<> iterate(const Graph& body, Values inputs, Values& state, std::vector<std::vector<Tensor>>& scans) {
    check(++iterations_ <= kMostIterations, "its loops take more than ", kMostIterations, " iterations");
    const Values results = co_await run(body, std::move(inputs));
    std::copy_n(results.begin(), state.size(), state.begin());
    for (size_t i = 0; i < scans.size(); ++i) scans[i].push_back(results[state.size() + i].tensor);
  }

  static std::vector<std::vector<Tensor>> empty_scans(const Graph& body, const Values& state) {
    check_format(body.outputs.size() >= state.size(), "its body has too few outputs");
    return std::vector<std::vector<Tensor>>(body.outputs.size() - state.size());
  }

  Future<Values> run_loop(const Step& step, Values inputs) {
    const Graph& body = graph_of(step, "body");
    inputs.resize(std::max<size_t>(inputs.size(), 2));
    const bool has_condition = inputs[1].is_present();
    double trips = INFINITY;
    if (inputs[0].is_present()) trips = co_await read_number(inputs[0]);
    // The condition is the first of the values that one iteration gives the next.
    Values state(inputs.begin() + 1, inputs.end());
    if (!has_condition) state[0] = known_number(1, DType::boolean, device_);
    std::vector<std::vector<Tensor>> scans = empty_scans(body, state);
    for (int64_t trip = 0; static_cast<double>(trip) < trips; ++trip) {
      if (has_condition) {
        state[0] = co_await read(state[0]);
        if (co_await read_number(state[0]) == 0) break;
      }
      Values given = state;
      given.insert(given.begin(), known_number(static_cast<double>(trip), DType::int32, device_));
      co_await iterate(body, std::move(given), state, scans);
    }
    state.erase(state.begin());
    for (const std::vector<Tensor>& slices : scans) state.emplace_back(stacked(slices, 0));
    co_return state;
  }

  Future<Values> run_scan(const Step& step, Values inputs) {
    const Graph& body = graph_of(step, "body");
    const Node node(step, inputs, device_, is_training_);
    const int64_t count = node.integer("num_scan_inputs");
    check_format(step.opset > 8 && count > 0 && count <= std::ssize(inputs),
                 "it needs opset 9 or later, and an input to scan");
    const auto entry = [&](const char* name, size_t i) { return i < node.list(name).size() ? node.list(name)[i] : 0; };
    Values state(inputs.begin(), inputs.end() - count);
    std::vector<std::vector<Tensor>> slices, scans = empty_scans(body, state);
    for (int64_t i = 0; i < count; ++i) {
      const GradModeGuard recording(records_gradients_);
      slices.push_back(unbind(node[state.size() + i], entry("scan_input_axes", i)));
      if (entry("scan_input_directions", i) != 0) std::ranges::reverse(slices.back());
      check(slices.back().size() == slices[0].size(), "its inputs differ in length");
    }
    for (size_t time = 0; time < slices[0].size(); ++time) {
      Values given = state;
      for (const std::vector<Tensor>& own : slices) given.emplace_back(own[time]);
      co_await iterate(body, std::move(given), state, scans);
    }
    for (size_t i = 0; i < scans.size(); ++i) {
      if (entry("scan_output_directions", i) != 0) std::ranges::reverse(scans[i]);
      state.emplace_back(stacked(scans[i], entry("scan_output_axes", i)));
    }
    co_return state;
  }

  Values slots_;
  Device device_;
  bool is_training_, may_read_;
  bool records_gradients_ = is_grad_enabled();
  std::optional<DType> autocast_ = get_autocast_dtype();
  int64_t iterations_ = 0;
};

/// Checks an input against its declaration, and returns it with the dtype that the graph expects.
Value as_input(const Tensor& given, const ValueInfo& info) {
  const DType dtype = dtype_for(info.type).value_or(DType::float32);
  const bool is_same_kind = is_floating(dtype) ? is_floating(given.dtype()) : given.dtype() == dtype;
  check(is_same_kind, "the input \"", info.name, "\" must be ", dtype, ", not ", given.dtype());
  const auto fits = [](int64_t size, int64_t declared) { return declared < 0 || size == declared; };
  check(!info.shape || std::ranges::equal(given.shape(), *info.shape, fits), "the input \"", info.name, "\" must be ",
        info.shape.value_or(Shape()), ", where -1 is any size, not ", given.shape());
  Value value(is_half(dtype) ? to(given, dtype) : given);
  value.is_int8 = info.type == kInt8;
  return value;
}

}  // namespace

Future<std::vector<Tensor>> run_program(const Program& program, std::vector<Tensor> inputs, bool is_training,
                                        bool may_read) {
  check(inputs.size() == program.inputs.size(), "the model takes ", program.inputs.size(), " inputs, not ",
        inputs.size());
  Values given;
  for (size_t i = 0; i < inputs.size(); ++i) given.push_back(as_input(inputs[i], program.inputs[i]));
  Interpreter interpreter(program, inputs.empty() ? default_device() : inputs[0].device(), is_training, may_read);
  const Values results = co_await interpreter.run(program.graph, std::move(given));
  std::vector<Tensor> outputs;
  for (const Value& result : results) {
    check(result.tensor.defined() && !result.is_saturated, "an output is no tensor, or holds an integer beyond int32");
    // It may be a view of an input or of a constant, which a write to it must not change.
    outputs.push_back(clone(result.tensor));
  }
  co_return outputs;
}

}  // namespace everygrad::io::onnx
