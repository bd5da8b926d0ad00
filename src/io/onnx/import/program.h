// An ONNX graph, made ready to run. Functions are inlined, and every value has a numbered slot.
#pragma once

#include "io/onnx/import/operator.h"

namespace everygrad::io::onnx {

/// The slot of an optional value that is left out.
inline constexpr int kAbsent = -1;

struct Graph;

/// One node.
struct Step {
  const Operator* op;
  std::string name;
  int64_t opset;
  std::vector<AttributeProto> attributes;
  /// An output that nothing uses is absent.
  std::vector<int> inputs, outputs;
  /// The graphs among its attributes, by their names.
  std::map<std::string_view, std::shared_ptr<Graph>> graphs = {};
  /// The slots that no later step reads.
  std::vector<int> last_uses = {};
  nn::Layer* layer = nullptr;
  /// What the host knew of the inputs and of the outputs last time. The same inputs need no second folding.
  mutable std::vector<std::shared_ptr<Known>> folded_inputs = {}, folded_outputs = {};
};

struct Graph {
  std::vector<Step> steps;
  std::vector<int> inputs, outputs;
};

/// An initializer, or the value of a Constant node.
struct Constant {
  int slot;
  std::string name;
  /// It is null once the tensor has been made.
  std::shared_ptr<TensorProto> proto;
  bool is_initializer;
  /// Its `tensor` is undefined.
  Value value = {};
  /// The module's parameter or buffer. With none, it is known, or else a layer has taken it.
  const Tensor* member = nullptr;
};

struct Program {
  Graph graph;
  std::vector<Constant> constants;
  int slots = 0;
  std::vector<ValueInfo> inputs, outputs;
  Metadata metadata;
  /// The file, without the values of the large initializers that the module's state dict holds. Names and
  /// attributes point into it.
  Bytes file;
};

/// Throws an error that lists every operator, attribute and type of the model that is not implemented. The program
/// points into the model's file.
Program compile(const ModelProto& model);
/// Drops the steps that no output needs, and finds each slot's last use.
void prune(Program& program);

/// Calls `visit` with each step of a graph and of the graphs inside it.
void for_each_step(Graph& graph, const std::function<void(Step&)>& visit);

/// Runs a program. With `may_read`, it reads from the device what an operator must know; otherwise it throws for that,
/// and the future is ready at once. The program must outlive the future.
Future<std::vector<Tensor>> run_program(const Program& program, std::vector<Tensor> inputs, bool is_training,
                                        bool may_read);

}  // namespace everygrad::io::onnx
