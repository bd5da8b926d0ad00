// Records a test case while running it, so that a generator can choose each call from the shapes and values so far.
//
// Rounding differs between backends, so a non-smooth op (relu, max, a comparison) is safe only on whole numbers, which
// every backend computes exactly. The builder tracks which tensors are exact, and offers only tensors with small
// values.
#pragma once

#include <array>
#include <functional>
#include <optional>

#include "support/replay.h"

namespace everygrad::testing {

/// The id of a tensor in the case.
struct Node {
  size_t id;
};
void to_json(Json& json, const Node& node);

using Sizes = std::vector<int64_t>;

class GraphBuilder {
 public:
  explicit GraphBuilder(uint32_t seed) : seed_(seed) {}

  /// Returns a random integer in [low, high].
  int64_t between(int64_t low, int64_t high);
  bool chance(double probability) { return uniform(seed_, draws_++) < probability; }
  template <class T>
  T one_of(std::initializer_list<T> choices) {
    return choices.begin()[between(0, std::ssize(choices) - 1)];
  }

  /// Returns an argument that differs between the case's two variants.
  static Json varying(const Json& first, const Json& second) { return {{"varying", Json::array({first, second})}}; }

  /// Adds a float input. Its values may be whole numbers, and always are if `exact` is set.
  Node floats(const Sizes& shape, bool exact);
  /// Adds an input of int32, uint8 or bool values below `high`.
  Node integers(const Sizes& shape, int64_t high, const char* dtype = "int32");
  /// Runs and records a call, and returns its first result.
  Node call(const std::string& op, std::initializer_list<Json> args, const Json& named = {});
  /// Returns `node`, or a clone that replaces it if it has views. Writing to it would invalidate their `Facts`.
  Node without_views(Node node);
  /// Marks the last call's result to be read immediately, which splits the graph there.
  void read_now() { calls_.back()["read"] = true; }

  /// Picks a float tensor for which `suits` is true, favouring the most recent.
  std::optional<Node> find(const std::function<bool(Node)>& suits);
  Sizes shape(Node node) const { return {tensors_[node.id].shape().begin(), tensors_[node.id].shape().end()}; }
  int64_t numel(Node node) const { return tensors_[node.id].numel(); }
  bool is_exact(Node node) const { return facts_[node.id].exact; }
  /// Returns true if an in-place op may change the tensor.
  bool is_writable(Node node) const { return facts_[node.id].writable; }
  /// Returns the largest absolute value in the tensor.
  double magnitude(Node node) const { return facts_[node.id].magnitude; }

  /// Returns two variants of the case, which differ only in input values and `varying` arguments. The outputs are most
  /// of the unused tensors, and some of the used ones.
  std::array<Json, 2> finish();

  /// `find` skips tensors with larger values.
  static constexpr double kMaxMagnitude = 16;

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
