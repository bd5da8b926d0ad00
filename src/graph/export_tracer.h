// The hook through which an export observes a forward pass. Each primitive and view reports its arguments and its
// result. So does each op that has a standard ONNX operator, since that operator cannot be recovered from primitives.
// Only the outermost report counts, so an op that makes none is exported as the ops that it is composed of.
#pragma once

#include <concepts>
#include <span>

#include "graph/value.h"

namespace everygrad::graph {

/// The op that is reported. Its arguments are those of the function of the same name, in the same order.
enum class TracedOp : uint8_t {
  parts,  ///< Reports nothing, so that the ops inside this one are reported instead.
  full,
  iota,
  map,
  copy,
  reduce,
  permute,
  expand,
  narrow,
  every,
  flip,
  reshape,
  diagonal,
  pad,
  concatenate,
  gather,
  index_select,
  scatter_add,
  scatter_into,
  patch,
  running_sum,
  sorting_order,
  unfold,
  fold,
  matmul,
  linear,
  conv,
  conv_transpose,
  max_pool,
  avg_pool,
  batch_norm,
  layer_norm,
  softmax,
  log_softmax,
  relu,
  sigmoid,
  log2,
  sign_bit,
  recurrence,  ///< See `traced_layer` in nn/recurrence.cpp.
};

/// Receives the reports of a forward pass.
class ExportTracer {
 public:
  /// One argument of an op: some values, some integers, or one number. An absent optional value is empty.
  struct Argument {
    Argument(const Value& value) : values(&value, 1) {}
    Argument(const Value* value) : values(value, value != nullptr ? 1 : 0) {}
    Argument(const std::vector<Value>& list) : values(list) {}
    Argument(const IntList& list) : integers(list.begin(), list.size()) {}
    Argument(std::span<const int64_t> list) : integers(list) {}
    template <class T>
      requires std::is_arithmetic_v<T> || std::is_enum_v<T>
    Argument(T scalar) : number(static_cast<double>(scalar)), is_number(true) {}

    std::span<const Value> values;
    std::span<const int64_t> integers;
    double number = 0;
    bool is_number = false;
  };

  /// Null when no export is running, and inside an op that is being reported.
  static inline ExportTracer* active = nullptr;

  virtual void begin(TracedOp step) = 0;
  virtual void take(const Argument& argument) = 0;
  virtual void end(const Value& result) = 0;

 protected:
  ~ExportTracer() = default;
};

/// Reports one op to the active tracer. With no export under way, it costs one pointer test.
class TraceScope {
 public:
  template <class... Arguments>
  explicit TraceScope(TracedOp step, const Arguments&... arguments)
      : tracer_(step != TracedOp::parts ? ExportTracer::active : nullptr) {
    if (tracer_ != nullptr) [[unlikely]] {
      tracer_->begin(step);
      (take(arguments), ...);
      ExportTracer::active = nullptr;
    }
  }
  TraceScope(const TraceScope&) = delete;
  TraceScope& operator=(const TraceScope&) = delete;
  ~TraceScope() {
    if (tracer_ != nullptr) ExportTracer::active = tracer_;
  }

  explicit operator bool() const { return tracer_ != nullptr; }
  /// Adds an argument. Call it only if the scope converts to true.
  template <class T>
  [[gnu::noinline]] void take(const T& argument) const {
    tracer_->take(argument);
  }
  /// Reports the op's result.
  void gives(const Value& result) const {
    if (tracer_ != nullptr) tracer_->end(result);
  }
  /// As `gives`, and returns the result.
  Value operator()(Value result) const {
    gives(result);
    return result;
  }

 private:
  ExportTracer* tracer_;
};

}  // namespace everygrad::graph
