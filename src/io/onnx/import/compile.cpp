// Turns a model's messages into a program, and refuses what the table of operators does not implement.
#include <algorithm>
#include <ranges>
#include <set>

#include "io/onnx/import/program.h"

namespace everygrad::io::onnx {
namespace {

/// Earlier opsets had other rules for broadcasting, but only under attributes that no entry accepts. These operators
/// differ in more than that.
constexpr std::string_view kChangedInOpset7 = " BatchNormalization Dropout GRU LSTM PRelu RNN Tile Upsample ";
constexpr int64_t kMostSteps = 1'000'000;
constexpr int kDeepestCall = 32;

/// Whether `spec`, such as "axis mode=a|b", allows an attribute. Otherwise returns how to name it.
std::optional<std::string> refusal_of(std::string_view spec, const AttributeProto& attribute) {
  const std::string words = concat(" ", spec, " ");
  const bool is_word =
      !attribute.is_unreadable && !attribute.name.empty() && attribute.name.find_first_of(" =") == std::string::npos;
  if (is_word && words.find(concat(" ", attribute.name, " ")) != words.npos) return std::nullopt;
  const size_t at = words.find(concat(" ", attribute.name, "="));
  if (!is_word || at == words.npos) return std::string(attribute.name);
  const size_t first = words.find('=', at) + 1;
  const std::string choices = concat("|", words.substr(first, words.find(' ', first) - first), "|");
  std::vector<std::string> given(attribute.texts.begin(), attribute.texts.end());
  for (const int64_t number : attribute.integers) given.push_back(concat(number));
  for (const std::string& word : given) {
    if (word.find('|') != word.npos || choices.find(concat("|", word, "|")) == choices.npos)
      return concat(attribute.name, "=", word);
  }
  return std::nullopt;
}

/// The names that a graph or a function's body can see.
struct Scope {
  const Scope* outer = nullptr;
  const Opsets* opsets;
  /// In a function: the attributes of the call, and then the defaults.
  const std::vector<AttributeProto>* arguments = nullptr;
  std::map<std::string_view, int> slots = {};

  int find(std::string_view name) const {
    if (name.empty()) return kAbsent;
    if (const auto found = slots.find(name); found != slots.end()) return found->second;
    check_format(outer != nullptr, "the value \"", name, "\" is used before it is made");
    return outer->find(name);
  }
};

/// Returns the value of a Constant node as a tensor.
std::shared_ptr<TensorProto> tensor_in(const AttributeProto& attribute) {
  if (attribute.tensor != nullptr) return attribute.tensor;
  Bytes bytes;
  for (const double real : attribute.reals) append_number(bytes, std::bit_cast<uint32_t>(static_cast<float>(real)), 4);
  for (const int64_t integer : attribute.integers) append_number(bytes, static_cast<uint64_t>(integer), 8);
  const bool are_reals = attribute.name.starts_with("value_float");
  const auto buffer = std::make_shared<Bytes>(std::move(bytes));
  const Shape shape = attribute.name.ends_with('s') ? Shape(buffer->size() / (are_reals ? 4 : 8)) : Shape();
  return std::make_shared<TensorProto>(TensorProto{attribute.name, are_reals ? kFloat : kLong, shape, *buffer, buffer});
}

class Compiler {
 public:
  explicit Compiler(const ModelProto& model) : model_(model) {
    for (const FunctionProto& function : model.functions)
      functions_[{function.domain, function.name, function.overload}] = &function;
  }

  Program compile() && {
    program_.graph = graph(model_.graph, {.opsets = &model_.opsets}, &program_.inputs);
    program_.outputs = model_.graph.outputs;
    program_.metadata = model_.metadata;
    for (const auto* infos : {&program_.inputs, &program_.outputs}) {
      for (const ValueInfo& info : *infos) {
        if (info.type == 0 && infos == &program_.inputs) missing_.insert(concat("an input that is no tensor"));
        if (info.type != 0) note_type(info.type);
      }
    }
    std::string list;
    for (const std::string& item : missing_) list += concat(list.empty() ? "" : ", ", item);
    check_format(missing_.empty(), "it uses what is not implemented: ", list);
    return std::move(program_);
  }

 private:
  void note_type(int64_t type) {
    if (!dtype_for(type)) missing_.insert(concat("the element type ", type_name(type)));
  }

  int define(Scope& scope, std::string_view name) {
    return name.empty() ? kAbsent : scope.slots[name] = program_.slots++;
  }

  void add_constant(Scope& scope, std::string_view name, const std::shared_ptr<TensorProto>& tensor,
                    bool is_initializer) {
    note_type(tensor->type);
    if (!name.empty()) program_.constants.push_back({define(scope, name), std::string(name), tensor, is_initializer});
  }

  Graph graph(const GraphProto& proto, Scope scope, std::vector<ValueInfo>* inputs = nullptr) {
    Graph own;
    for (const std::shared_ptr<TensorProto>& tensor : proto.initializers)
      add_constant(scope, tensor->name, tensor, true);
    for (const ValueInfo& input : proto.inputs) {
      // An input that has an initializer is a weight.
      if (scope.slots.contains(input.name)) continue;
      own.inputs.push_back(define(scope, input.name));
      if (inputs != nullptr) inputs->push_back(input);
    }
    for (const NodeProto& node : proto.nodes) add_node(node, scope, own);
    for (const ValueInfo& output : proto.outputs) own.outputs.push_back(scope.find(output.name));
    return own;
  }

  /// Returns a node's attributes, with the arguments of its function in place of references.
  static std::vector<AttributeProto> attributes_of(const NodeProto& node, const Scope& scope) {
    std::vector<AttributeProto> attributes;
    for (const AttributeProto& attribute : node.attributes) {
      if (attribute.reference.empty()) attributes.push_back(attribute);
      if (attribute.reference.empty() || scope.arguments == nullptr) continue;
      const auto given = std::ranges::find(*scope.arguments, attribute.reference, &AttributeProto::name);
      if (given == scope.arguments->end()) continue;
      AttributeProto& own = attributes.emplace_back(*given);
      own.name = attribute.name;
      // Its names would be looked up in the wrong scope.
      own.is_unreadable = own.is_unreadable || own.graph != nullptr;
    }
    return attributes;
  }

  void inline_call(const FunctionProto& function, const NodeProto& call, Scope& scope, Graph& into) {
    std::vector<AttributeProto> arguments = attributes_of(call, scope);
    arguments.insert(arguments.end(), function.defaults.begin(), function.defaults.end());
    Scope inner{.opsets = &function.opsets, .arguments = &arguments};
    const GraphProto& body = function.body;
    check_format(call.inputs.size() <= body.inputs.size() && call.outputs.size() <= body.outputs.size(),
                 "a call does not fit the function ", function.name);
    for (size_t i = 0; i < body.inputs.size(); ++i)
      inner.slots[body.inputs[i].name] = i < call.inputs.size() ? scope.find(call.inputs[i]) : kAbsent;
    for (const NodeProto& node : body.nodes) add_node(node, inner, into);
    for (size_t i = 0; i < call.outputs.size(); ++i) scope.slots[call.outputs[i]] = inner.find(body.outputs[i].name);
  }

  /// Returns the table's entry for a node, or null. It notes whatever is not implemented.
  const Operator* entry_for(const NodeProto& node, const std::vector<AttributeProto>& attributes, int64_t opset) {
    check_format(!node.type.empty(), "a node names no operator");
    const Operator* op = node.domain.empty() ? find_operator(node.type) : nullptr;
    if (op == nullptr) {
      missing_.insert(concat(node.domain, node.domain.empty() ? "" : ".", node.type));
      return nullptr;
    }
    if (opset < 1 || opset > kNewestOpset) missing_.insert(concat("opset ", opset));
    if (opset < 7 && kChangedInOpset7.find(concat(" ", node.type, " ")) != std::string::npos)
      missing_.insert(concat(node.type, " of opset ", opset));
    if (!node.inputs.empty() && op->kind_of(node.inputs.size() - 1) == '\0')
      missing_.insert(concat(node.type, " with ", node.inputs.size(), " inputs"));
    for (const AttributeProto& attribute : attributes) {
      if (const std::optional<std::string> name = refusal_of(op->attributes, attribute))
        missing_.insert(concat(node.type, "'s ", *name));
      if (attribute.tensor != nullptr) note_type(attribute.tensor->type);
    }
    return op;
  }

  void add_node(const NodeProto& node, Scope& scope, Graph& into) {
    steps_ += 1 + std::ssize(node.inputs) / 8 + std::ssize(node.outputs) / 8 + std::ssize(node.attributes) / 8;
    check_format(steps_ <= kMostSteps, "it has more than ", kMostSteps, " nodes, with those of its functions");
    check_format(++depth_ <= kDeepestCall, "its functions and graphs are nested more than ", kDeepestCall, " deep");
    if (const auto function = functions_.find({node.domain, node.type, node.overload}); function != functions_.end()) {
      inline_call(*function->second, node, scope, into);
    } else {
      add_step(node, scope, into);
    }
    --depth_;
  }

  void add_step(const NodeProto& node, Scope& scope, Graph& into) {
    Step step{.name = std::string(node.name),
              .opset = scope.opsets->contains("") ? scope.opsets->at("") : 0,
              .attributes = attributes_of(node, scope)};
    step.op = entry_for(node, step.attributes, step.opset);
    if (step.op != nullptr && node.type == "Constant") {
      check_format(step.attributes.size() == 1 && node.outputs.size() == 1,
                   "a Constant needs one value and one output");
      return add_constant(scope, node.outputs[0], tensor_in(step.attributes[0]), false);
    }
    for (const std::string_view name : node.inputs) step.inputs.push_back(scope.find(name));
    for (AttributeProto& attribute : step.attributes) {
      const std::shared_ptr<GraphProto> body = std::move(attribute.graph);
      if (body != nullptr && !attribute.is_unreadable)
        step.graphs[attribute.name] = std::make_shared<Graph>(graph(*body, {&scope, scope.opsets, scope.arguments}));
    }
    if (node.type == "Identity" && step.inputs.size() == 1 && node.outputs.size() == 1)
      return add_alias(scope, node.outputs[0], step.inputs[0]);
    for (const std::string_view name : node.outputs) step.outputs.push_back(define(scope, name));
    into.steps.push_back(std::move(step));
  }

  /// PyTorch writes equal weights once, and an Identity for each other one. If all their elements are equal too, as in
  /// a new norm, they are equal by chance and must train apart.
  void add_alias(Scope& scope, std::string_view name, int slot) {
    const auto source = std::ranges::lower_bound(program_.constants, slot, {}, &Constant::slot);
    if (source != program_.constants.end() && source->slot == slot && source->is_initializer &&
        dtype_for(source->proto->type)) {
      const std::shared_ptr<TensorProto> tensor = source->proto;
      const std::string_view bytes = as_text(tensor->bytes);
      const size_t size = tensor->stored().type.size;
      const bool is_small = bytes.size() >= size && bytes.size() <= size * kLargestKnown;
      if (is_small && bytes.starts_with(bytes.substr(size))) return add_constant(scope, name, tensor, true);
    }
    scope.slots[name] = slot;
  }

  const ModelProto& model_;
  std::map<std::array<std::string_view, 3>, const FunctionProto*> functions_;
  Program program_;
  std::set<std::string> missing_;
  int64_t steps_ = 0;
  int depth_ = 0;
};

/// Prunes a graph from its end. `is_read` marks the slots that later steps read.
void prune_graph(Graph& graph, std::vector<bool>& is_read, std::vector<int>& first_seen) {
  const auto note = [&](int slot, std::vector<int>& list) {
    if (slot != kAbsent && !is_read[slot]) list.push_back(slot);
    if (slot != kAbsent) is_read[slot] = true;
  };
  for (const int slot : graph.outputs) note(slot, first_seen);
  std::vector<Step> kept;
  for (Step& step : std::views::reverse(graph.steps)) {
    for (int& slot : step.outputs) slot = slot != kAbsent && is_read[slot] ? slot : kAbsent;
    if (std::ranges::count(step.outputs, kAbsent) == std::ssize(step.outputs)) continue;
    step.last_uses.clear();
    // A subgraph may run again, so what it reads is freed only after its whole step.
    for (const auto& [name, body] : step.graphs) {
      prune_graph(*body, is_read, step.last_uses);
      for (Step& inner : body->steps)
        std::ranges::copy(std::exchange(inner.last_uses, {}), std::back_inserter(step.last_uses));
    }
    for (const int slot : step.inputs) note(slot, step.last_uses);
    kept.push_back(std::move(step));
  }
  graph.steps.assign(std::make_move_iterator(kept.rbegin()), std::make_move_iterator(kept.rend()));
}

}  // namespace

Program compile(const ModelProto& model) { return Compiler(model).compile(); }

void prune(Program& program) {
  std::vector<bool> is_read(program.slots);
  std::vector<int> outputs;
  prune_graph(program.graph, is_read, outputs);
  std::erase_if(program.constants, [&](const Constant& constant) { return !is_read[constant.slot]; });
}

void for_each_step(Graph& graph, const std::function<void(Step&)>& visit) {
  for (Step& step : graph.steps) {
    for (const auto& [name, body] : step.graphs) for_each_step(*body, visit);
    visit(step);
  }
}

}  // namespace everygrad::io::onnx
