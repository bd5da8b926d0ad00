#include "io/onnx/import/import.h"

#include <algorithm>

#include "base/random_guard.h"
#include "io/named.h"
#include "io/onnx/import/weights.h"
#include "io/onnx/writer.h"

namespace everygrad::io {
namespace onnx {
namespace {

/// Returns an initializer's message, with its values only if they are few.
Message initializer_of(const TensorProto& tensor) {
  Message message;
  for (const int64_t size : tensor.shape) message.integer(1, size);
  message.integer(2, tensor.type).text(8, tensor.name);
  if (dtype_for(tensor.type) && tensor.stored().needed_bytes() > 0 && !is_large(tensor))
    message.text(9, as_text(tensor.bytes));
  return message;
}

/// Returns a model's file without the values of its graph's large initializers.
Bytes without_weights(std::span<const std::byte> file, const ModelProto& model) {
  Message whole;
  auto initializer = model.graph.initializers.begin();
  for (Cursor fields{file}; !fields.rest.empty();) {
    const Field field = read_field(fields);
    if (field.number != kModelGraph) {
      whole.bytes += as_text(field.encoded);
      continue;
    }
    Message graph;
    for (Cursor inner{*field.bytes}; !inner.rest.empty();) {
      const Field own = read_field(inner);
      graph.bytes += own.number == kGraphInitializer
                         ? Message().part(kGraphInitializer, initializer_of(**initializer++)).bytes
                         : as_text(own.encoded);
    }
    whole.part(kModelGraph, graph);
  }
  Bytes bytes;
  append(bytes, bytes_of(whole.bytes));
  return bytes;
}

const Step* step_that_makes(const Graph& graph, int slot) {
  const auto found = std::ranges::find_if(
      graph.steps, [&](const Step& step) { return !step.outputs.empty() && step.outputs[0] == slot; });
  return found != graph.steps.end() && slot != kAbsent && !found->inputs.empty() ? &*found : nullptr;
}

/// Returns the slot that a classifier's last layer reads, or else its output.
int features_slot(const Program& program) {
  constexpr std::string_view kAfterHead = " Softmax LogSoftmax Sigmoid Flatten Reshape Squeeze ";
  const auto is_constant = [&](int slot) { return std::ranges::count(program.constants, slot, &Constant::slot) > 0; };
  const int output = program.graph.outputs[0];
  for (const Step* step = step_that_makes(program.graph, output); step != nullptr;) {
    const std::string_view name = step->op->name;
    const bool has_constant =
        step->inputs.size() >= 2 && (is_constant(step->inputs[0]) || is_constant(step->inputs[1]));
    if (has_constant && (name == "Gemm" || name == "MatMul" || name == "Conv")) return step->inputs[0];
    if (kAfterHead.find(concat(" ", name, " ")) == std::string::npos && (name != "Add" || !has_constant)) break;
    step = step_that_makes(program.graph, step->inputs[name == "Add" && is_constant(step->inputs[0]) ? 1 : 0]);
  }
  return output;
}

}  // namespace

std::shared_ptr<OnnxModule> build(Bytes file, const ModelProto* source, bool as_features) {
  const auto module = std::make_shared<OnnxModule>();
  Program& program = module->impl().program;
  const ModelProto model = parse_model(file);
  // Both files have their tensors in one order.
  for (size_t i = 0; source != nullptr && i < model.tensors.size(); ++i) {
    const TensorProto& whole = *source->tensors.at(i);
    if (model.tensors[i]->bytes.empty())
      std::tie(model.tensors[i]->bytes, model.tensors[i]->buffer) = std::tie(whole.bytes, whole.buffer);
  }
  program = compile(model);
  program.file = std::move(file);
  if (as_features) {
    program.graph.outputs = {features_slot(program)};
    program.outputs = {{"features"}};
  }
  prune(program);
  // The layers' first weights are replaced, and drawing them must not change the user's random numbers.
  Generator unused;
  const RandomGuard guard(unused);
  add_weights(program, module->impl().tree, source == nullptr);
  prune(program);
  module->eval();
  return module;
}

Future<std::shared_ptr<OnnxModule>> build_from_file(std::span<const std::byte> bytes, std::optional<Folder> folder) {
  ModelProto model = parse_model(bytes);
  Bytes own;
  if (model.has_external_data()) {
    // What is not implemented is refused before any data is read. The caller's bytes may be freed during a read.
    compile(model);
    append(own, bytes);
    model = parse_model(bytes = own);
    co_await read_external_data(model, std::move(folder));
  }
  co_return build(without_weights(bytes, model), &model, false);
}

bool gives_probabilities(const Program& program) {
  const Step* last = step_that_makes(program.graph, program.graph.outputs[0]);
  while (last != nullptr && (last->op->name == "Reshape" || last->op->name == "Squeeze" || last->op->name == "Flatten"))
    last = step_that_makes(program.graph, last->inputs[0]);
  return last != nullptr && last->op->name == "Softmax";
}

}  // namespace onnx

OnnxModule::OnnxModule() : impl_(std::make_shared<Impl>(*this)) {}

Tensor OnnxModule::forward(const Tensor& input) {
  const onnx::Program& program = impl_->program;
  check(program.inputs.size() == 1, "forward: the model has ", program.inputs.size(), " inputs, so pass a list");
  return forward(std::vector{input})[0];
}

std::vector<Tensor> OnnxModule::forward(const std::vector<Tensor>& inputs) {
  return named_later("forward", onnx::run_program(impl_->program, inputs, training(), false)).get();
}

Future<std::vector<Tensor>> OnnxModule::run(const std::vector<Tensor>& inputs) {
  return named_later("run", onnx::run_program(impl_->program, inputs, training(), true));
}

namespace {

std::vector<std::string> names_in(const std::vector<onnx::ValueInfo>& infos) {
  std::vector<std::string> names;
  names.reserve(infos.size());
  for (const onnx::ValueInfo& info : infos) names.emplace_back(info.name);
  return names;
}

}  // namespace

std::vector<std::string> OnnxModule::input_names() const { return names_in(impl_->program.inputs); }
std::vector<std::string> OnnxModule::output_names() const { return names_in(impl_->program.outputs); }

}  // namespace everygrad::io
