#include "support/graph_builder.h"

#include <algorithm>
#include <cmath>
#include <set>

#include "autograd/views.h"

namespace everygrad::testing {
namespace {

const std::set<std::string> kRounding = {
    "avg_pool2d",  "batch_norm", "cos",     "cross_entropy", "div",
    "erf",         "exp",        "gelu",    "layer_norm",    "log",
    "log_softmax", "logsumexp",  "mean",    "rsqrt",         "scaled_dot_product_attention",
    "sigmoid",     "sin",        "softmax", "tanh",          "var"};
const std::set<std::string> kOwningTheirResult = {"add",  "add_", "clone", "matmul", "mul",
                                                  "mul_", "relu", "sub",   "tanh"};
const std::set<std::string> kSharingTheirInput = {"contiguous", "detach", "to"};

/// Selects `variant` of each varying argument, and maps each tensor id through `renumber`.
Json resolve(Json json, size_t variant, const std::function<size_t(size_t)>& renumber) {
  if (json.contains("varying")) return json["varying"][variant];
  if (json.contains("tensor")) return {{"tensor", renumber(json["tensor"])}};
  if (json.is_structured()) {
    for (Json& item : json) item = resolve(item, variant, renumber);
  }
  return json;
}

}  // namespace

void to_json(Json& json, const Node& node) { json = {{"tensor", node.id}}; }

int64_t GraphBuilder::between(int64_t low, int64_t high) {
  return low + static_cast<int64_t>(uniform(seed_, draws_++) * static_cast<double>(high - low + 1));
}

Node GraphBuilder::floats(const Sizes& shape, bool exact) {
  const bool whole = exact || chance(0.6);
  Json input = {{"shape", shape}, {"dtype", "float32"}, {"low", -2}, {"high", whole ? 3 : 2}, {"whole", whole}};
  input["requires_grad"] = chance(0.7);
  return add_input(input, whole);
}

Node GraphBuilder::integers(const Sizes& shape, int64_t high, const char* dtype) {
  return add_input({{"shape", shape}, {"dtype", dtype}, {"low", 0}, {"high", high}, {"whole", true}}, true);
}

Node GraphBuilder::add_input(Json input, bool exact) {
  input["seed"] = varying(2 * tensors_.size() + 1, 2 * tensors_.size() + 2);
  tensors_.push_back(make_input(resolve(input, 0, {})));
  add_facts({.exact = exact, .writable = !input.value("requires_grad", true), .input = input});
  return {tensors_.size() - 1};
}

void GraphBuilder::add_facts(Facts facts) {
  const Tensor& tensor = tensors_[facts_.size()];
  for (double value : tensor.to_vector<double>()) facts.magnitude = std::max(facts.magnitude, std::abs(value));
  facts_.push_back(std::move(facts));
}

Node GraphBuilder::call(const std::string& op, std::initializer_list<Json> args, const Json& named) {
  Json call = {{"op", op}, {"args", std::vector<Json>(args)}};
  if (!named.is_null()) call["named"] = named;
  calls_.push_back(call);
  bool exact = !kRounding.contains(op) && std::ranges::none_of(args, &Json::is_number_float);
  const Json first_variant = resolve(call, 0, [&](size_t id) {
    facts_[id].used = true;
    if (kSharingTheirInput.contains(op)) facts_[id].writable = false;
    exact = exact && facts_[id].exact;
    return id;
  });
  if (op.ends_with('_')) facts_[call["args"][0]["tensor"]].overwritten = true;
  const Node result = {tensors_.size()};
  apply_call(first_variant, tensors_);
  if (result.id < tensors_.size() && autograd::is_view(tensors_[result.id])) {
    resolve(call, 0, [&](size_t id) {
      facts_[id].has_views = true;
      return id;
    });
  }
  while (facts_.size() < tensors_.size()) add_facts({.exact = exact, .writable = kOwningTheirResult.contains(op)});
  return result;
}

Node GraphBuilder::without_views(Node node) {
  if (!facts_[node.id].has_views) return node;
  facts_[node.id].overwritten = true;
  return call("clone", {node});
}

std::optional<Node> GraphBuilder::find(const std::function<bool(Node)>& suits) {
  std::vector<Node> found;
  for (size_t id = 0; id < facts_.size(); ++id) {
    const bool usable = tensors_[id].dtype() == DType::float32 && !facts_[id].overwritten;
    if (usable && facts_[id].magnitude <= kMaxMagnitude && suits({id})) found.push_back({id});
  }
  if (found.empty()) return {};
  return chance(0.5) ? found.back() : found[between(0, std::ssize(found) - 1)];
}

std::array<Json, 2> GraphBuilder::finish() {
  Json graph = {{"inputs", Json::array()}, {"calls", calls_}, {"outputs", Json::array()}, {"grads", Json::array()}};
  std::vector<size_t> numbers(facts_.size());
  for (size_t id = 0; id < facts_.size(); ++id) {
    if (facts_[id].input.is_null()) continue;
    numbers[id] = graph["inputs"].size();
    graph["inputs"].push_back(facts_[id].input);
    if (facts_[id].input.value("requires_grad", false)) graph["grads"].push_back(Node{id});
  }
  const double kept_share = one_of({0.0, 0.0, 0.1, 0.4});
  size_t next = graph["inputs"].size();
  for (size_t id = 0; id < facts_.size(); ++id) {
    if (!facts_[id].input.is_null()) continue;
    numbers[id] = next++;
    if (next == facts_.size() || chance(facts_[id].used ? kept_share : 0.9)) graph["outputs"].push_back(Node{id});
  }
  const auto renumber = [&](size_t id) { return numbers[id]; };
  return {resolve(graph, 0, renumber), resolve(graph, 1, renumber)};
}

}  // namespace everygrad::testing
