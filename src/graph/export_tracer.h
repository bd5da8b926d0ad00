// The hook through which an export sees a forward pass. Primitives and views note what they were given and what they
// gave; so do the ops that have a standard operator, which cannot be recovered from primitives. Only the outermost
// note counts, so an op that has none is seen as its parts.
#pragma once

#include <concepts>
#include <span>

#include "graph/value.h"

namespace everygrad::graph {

/// What was done. The arguments are those of the function of the same name, in their order.
enum class TracedOp : uint8_t {
  parts,  ///< Notes nothing, so that the parts of the op are noted.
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
};

/// Whoever watches a forward pass.
class ExportTracer {
 public:
  /// Values, integers, one number, or for an optional value nothing.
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

  /// Null while nobody watches, and inside a step that is being noted.
  static inline ExportTracer* active = nullptr;

  virtual void begin(TracedOp step) = 0;
  virtual void take(const Argument& argument) = 0;
  virtual void end(const Value& result) = 0;

 protected:
  ~ExportTracer() = default;
};

/// Notes one step on the active tracer, if there is one.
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
  /// Adds an argument, to a note that is being taken.
  template <class T>
  [[gnu::noinline]] void take(const T& argument) const {
    tracer_->take(argument);
  }
  /// Ends the step.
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
