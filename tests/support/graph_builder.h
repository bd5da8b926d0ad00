// Records a case while it runs it, so that a generator can choose each call by the shapes and values so far.
//
// Rounding differs between backends, so a kink (relu, max, a comparison) is safe only on whole numbers, which every
// backend computes exactly. The builder tracks which tensors are such, and offers only those of a modest size.
#pragma once

#include <array>
#include <functional>
#include <optional>

#include "support/replay.h"

namespace everygrad::testing {

/// A tensor of the case.
struct Node {
  size_t id;
};
void to_json(Json& json, const Node& node);

using Sizes = std::vector<int64_t>;

class GraphBuilder {
 public:
  explicit GraphBuilder(uint32_t seed) : seed_(seed) {}

  /// A random integer from `low` to `high`, both included.
  int64_t between(int64_t low, int64_t high);
  bool chance(double probability) { return uniform(seed_, draws_++) < probability; }
  template <class T>
  T one_of(std::initializer_list<T> choices) {
    return choices.begin()[between(0, std::ssize(choices) - 1)];
  }

  /// An argument that differs between the case's two variants.
  static Json varying(const Json& first, const Json& second) { return {{"varying", Json::array({first, second})}}; }

  /// A new input of floats, which may be whole, or must be when `exact`.
  Node floats(const Sizes& shape, bool exact);
  /// A new input of int32, uint8 or bool values below `high`.
  Node integers(const Sizes& shape, int64_t high, const char* dtype = "int32");
  /// Makes a call, and gives its first result.
  Node call(const std::string& op, std::initializer_list<Json> args, const Json& named = {});
  /// The tensor, or a copy that takes its place. A write to it would change its views, and make their facts untrue.
  Node without_views(Node node);
  /// Has the last call's result read at once, which cuts the graph there.
  void read_now() { calls_.back()["read"] = true; }

  /// A float tensor that `suits`, recent ones being likelier.
  std::optional<Node> find(const std::function<bool(Node)>& suits);
  Sizes shape(Node node) const { return {tensors_[node.id].shape().begin(), tensors_[node.id].shape().end()}; }
  int64_t numel(Node node) const { return tensors_[node.id].numel(); }
  bool is_exact(Node node) const { return facts_[node.id].exact; }
  /// Whether an in-place op may change it.
  bool is_writable(Node node) const { return facts_[node.id].writable; }
  /// The largest absolute value.
  double magnitude(Node node) const { return facts_[node.id].magnitude; }

  /// Two variants that differ only in their inputs' values and `varying` arguments. Their outputs are most of the
  /// tensors that no call used, and some of the others.
  std::array<Json, 2> finish();

  /// `find` passes over tensors with larger values.
  static constexpr double kMostMagnitude = 16;

 private:
  struct Facts {
    bool exact = false;
    bool writable = false;
    bool overwritten = false;
    bool used = false;
    bool has_views = false;
    double magnitude = 0;
    /// Null for the result of a call.
    Json input = {};
  };

  Node add_input(Json input, bool exact);
  void add_facts(Facts facts);

  uint32_t seed_;
  size_t draws_ = 0;
  std::vector<Tensor> tensors_;
  std::vector<Facts> facts_;
  Json calls_ = Json::array();
};

}  // namespace everygrad::testing
