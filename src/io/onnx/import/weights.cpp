#include "io/onnx/import/weights.h"

#include <algorithm>
#include <ranges>

#include "everygrad/nn/layers.h"

namespace everygrad::io::onnx {
namespace {

using Role = nn::Module::Role;

/// The letters of `Operator::inputs` under which a slot is read, and the steps that read it.
struct Uses {
  std::string kinds;
  std::vector<Step*> steps;

  bool has_any(std::string_view wanted) const { return kinds.find_first_of(wanted) != kinds.npos; }
  void add(std::string_view others) {
    for (const char kind : others) kinds += kinds.find(kind) == kinds.npos ? std::string(1, kind) : "";
  }
};

std::vector<Uses> find_uses(Program& program) {
  std::vector<Step*> steps;
  std::vector<Uses> uses(program.slots);
  const auto note_outputs = [&](const Graph& graph) {
    for (const int slot : graph.outputs) {
      if (slot != kAbsent) uses[slot].steps.push_back(nullptr);
    }
  };
  note_outputs(program.graph);
  for_each_step(program.graph, [&](Step& step) {
    steps.push_back(&step);
    for (const auto& [name, body] : step.graphs) note_outputs(*body);
  });
  for (Step* at : std::views::reverse(steps)) {
    Step& step = *at;
    for (size_t i = 0; i < step.inputs.size(); ++i) {
      if (step.inputs[i] == kAbsent) continue;
      Uses& own = uses[step.inputs[i]];
      own.steps.push_back(&step);
      if (step.op->name == "Shape" || step.op->name == "Size") continue;
      own.add(std::string(1, step.op->kind_of(i)));
      // What is looked up by the data is an embedding.
      if (step.op->name == "Gather" && i == 0) own.add("a");
      for (const int output : step.outputs) {
        if (output != kAbsent && step.op->kind_of(i) == 'p') own.add(uses[output].kinds);
      }
    }
  }
  return uses;
}

/// Whether an addend or a factor is rather a scale, a mask or a table that the exporter has computed.
bool looks_constant(const Constant& constant) {
  constexpr uint64_t kHugeExponent = 127 + 13;
  const TensorProto& tensor = *constant.proto;
  const std::string& name = constant.name;
  if (tensor.shape.empty() || name.starts_with("val_") || name.find("Constant") != name.npos ||
      name.find("const_") != name.npos)
    return true;
  for (size_t at = 0; tensor.type == kFloat && at + 4 <= tensor.bytes.size(); at += 4) {
    if ((read_unsigned(tensor.bytes.subspan(at, 4), std::endian::little) >> 23 & 255) >= kHugeExponent) return true;
  }
  return false;
}

/// Returns the path that a node's name gives its layer: "/block/block.0/fc/Gemm" gives "block.0.fc".
std::string path_in(std::string_view name) {
  std::string path, last;
  for (size_t slash = name.find('/'); slash != name.npos; slash = name.find('/')) {
    const std::string_view part = name.substr(0, slash);
    if (!last.empty() && !part.starts_with(last + ".")) path += last + ".";
    last = part;
    name.remove_prefix(slash + 1);
  }
  return path + last;
}

class WeightBuilder {
 public:
  WeightBuilder(Program& program, nn::ModuleTree& tree, bool allows_empty)
      : program_(program),
        tree_(tree),
        allows_empty_(allows_empty),
        uses_(find_uses(program)),
        constants_(program.slots) {
    // Some exporters write their weights as Constant nodes, and no initializer.
    has_initializers_ = std::ranges::any_of(program.constants, &Constant::is_initializer);
    for (Constant& constant : program.constants) {
      constants_[constant.slot] = &constant;
      if (!is_stub(*constant.proto)) constant.proto->stored().check_size();
      constant.proto->stored().needed_bytes();
      constant.proto->stored().check_count();
    }
  }

  void build() {
    for_each_step(program_.graph, [&](Step& step) {
      if (step.op->name == "Gemm" || step.op->name == "MatMul") lift_linear(step);
      if (step.op->name == "Conv") lift_convolution(step);
    });
    for (Constant& constant : program_.constants) {
      if (constant.proto != nullptr) add_constant(constant);
    }
  }

 private:
  bool is_stub(const TensorProto& tensor) const { return allows_empty_ && tensor.bytes.empty(); }

  bool trains(const Constant& constant) const {
    const Uses& uses = uses_[constant.slot];
    if (!is_floating(*dtype_for(constant.proto->type)) || (has_initializers_ && !constant.is_initializer) ||
        uses.has_any("shbBq"))
      return false;
    return constant.proto->shape.product() > 0 &&
           (uses.has_any("w") || (uses.has_any("a") && !looks_constant(constant)));
  }

  Tensor take_tensor(Constant& constant) const {
    const std::shared_ptr<TensorProto> proto = std::move(constant.proto);
    const DType dtype = *dtype_for(proto->type);
    return is_stub(*proto) ? zeros(proto->shape, {dtype})
                           : proto->stored().decode({}, is_floating(dtype) ? dtype : DType::float32);
  }

  /// Returns the parameter that is a step's input, if no other step uses it and it has `rank` dimensions.
  Constant* own_parameter(const Step& step, size_t input, size_t rank) const {
    Constant* constant =
        input < step.inputs.size() && step.inputs[input] != kAbsent ? constants_[step.inputs[input]] : nullptr;
    const bool is_own = constant != nullptr && constant->proto != nullptr && uses_[constant->slot].steps.size() == 1;
    return is_own && constant->proto->shape.size() == rank && trains(*constant) ? constant : nullptr;
  }

  template <class Layer>
  void adopt(Step& step, const std::shared_ptr<Layer>& layer, Constant& weight, Constant* bias,
             Tensor (*arrange)(const Tensor&)) {
    const std::string &first = weight.name, &second = bias != nullptr ? bias->name : first, scope = path_in(step.name);
    const std::string path = first.ends_with(".weight")  ? first.substr(0, first.rfind('.'))
                             : second.ends_with(".bias") ? second.substr(0, second.rfind('.'))
                             : scope.empty()             ? first
                                                         : scope;
    layer->weight = arrange(take_tensor(weight)).clone().requires_grad_();
    if (bias != nullptr) layer->bias = take_tensor(*bias).requires_grad_();
    tree_.add(tree_.free_path(path), layer);
    step.layer = layer.get();
  }

  void lift_linear(Step& step) {
    Constant* weight = own_parameter(step, 1, 2);
    const Values none;
    const Node node(step, none, folding_device(), false);
    if (weight == nullptr || node.real("alpha", 1) != 1 || node.real("beta", 1) != 1) return;
    const bool is_transposed = node.flag("transB");
    const int64_t outputs = weight->proto->shape[is_transposed ? 0 : 1],
                  inputs = weight->proto->shape[is_transposed ? 1 : 0];
    // A MatMul's bias is in the Add that follows it.
    const std::vector<Step*>& next = uses_[step.outputs[0] == kAbsent ? weight->slot : step.outputs[0]].steps;
    const bool has_add = step.op->name == "MatMul" && next.size() == 1 && next[0] != nullptr &&
                         next[0]->op->name == "Add" && next[0]->inputs.size() == 2;
    Constant* bias =
        has_add ? own_parameter(*next[0], next[0]->inputs[0] == step.outputs[0] ? 1 : 0, 1) : own_parameter(step, 2, 1);
    if (bias != nullptr && (bias->proto->shape[0] != outputs || bias->proto->type != weight->proto->type))
      bias = nullptr;
    if (bias != nullptr && has_add)
      *next[0] = {find_operator("Identity"), next[0]->name, step.opset, {}, {step.outputs[0]}, next[0]->outputs};
    const auto as_stored = [](const Tensor& x) { return x; };
    const auto transposed = [](const Tensor& x) { return x.t().contiguous(); };
    adopt(step, std::make_shared<nn::Linear>(inputs, outputs, nn::LinearOptions{bias != nullptr}), *weight, bias,
          is_transposed ? +as_stored : +transposed);
  }

  void lift_convolution(Step& step) {
    Constant *weight = own_parameter(step, 1, 4), *bias = own_parameter(step, 2, 1);
    if (weight == nullptr) return;
    const Values none;
    const Node node(step, none, folding_device(), false);
    const Shape shape = weight->proto->shape;
    const auto or_ones = [&](const char* name) { return node.has(name) ? node.list(name) : 1; };
    const IntList pads = node.list("pads");
    const bool is_symmetric =
        pads.size() == 4 && pads.slice(0, 2) == pads.slice(2, 4) && node.text("auto_pad", "NOTSET") == "NOTSET";
    const int64_t groups = node.integer("group", 1);
    const nn::ConvOptions options{or_ones("strides"), is_symmetric ? pads.slice(0, 2) : 0, or_ones("dilations"), groups,
                                  bias != nullptr};
    // The operator pads whatever the layer does not, and needs the kernel's size for that.
    if (is_symmetric) std::erase_if(step.attributes, [](const AttributeProto& own) { return own.name == "pads"; });
    if (!node.has("kernel_shape"))
      step.attributes.push_back({.name = "kernel_shape", .integers = {shape[2], shape[3]}});
    const auto channels_last = [](const Tensor& x) { return x.movedim(1, -1).contiguous().movedim(-1, 1); };
    adopt(step, std::make_shared<nn::Conv2d>(shape[1] * groups, shape[0], shape.slice(2, 4), options), *weight, bias,
          +channels_last);
  }

  void add_constant(Constant& constant) {
    const TensorProto& proto = *constant.proto;
    const Role role = trains(constant)                                       ? Role::parameter
                      : is_large(proto) || uses_[constant.slot].has_any("s") ? Role::buffer
                                                                             : Role::transient_buffer;
    constant.value.is_int8 = proto.type == kInt8;
    Tensor tensor;
    if (role == Role::transient_buffer) {
      const auto known = constant.value.known =
          std::make_shared<Known>(proto.shape, *dtype_for(proto.type), proto.numbers());
      constant.value.is_saturated = proto.type == kLong && std::ranges::any_of(known->numbers(), [](double x) {
                                      return x < INT32_MIN || x > INT32_MAX;
                                    });
      constant.proto = nullptr;
      if (!constant.is_initializer) return;
      tensor = known->on(default_device()).clone();
    } else {
      tensor = take_tensor(constant).requires_grad_(role == Role::parameter);
    }
    constant.member = &tree_.add(tree_.free_path(constant.name), tensor, role);
  }

  Program& program_;
  nn::ModuleTree& tree_;
  bool allows_empty_, has_initializers_;
  std::vector<Uses> uses_;
  /// By their slots.
  std::vector<Constant*> constants_;
};

}  // namespace

void add_weights(Program& program, nn::ModuleTree& tree, bool allows_empty) {
  WeightBuilder(program, tree, allows_empty).build();
}

}  // namespace everygrad::io::onnx
