// The hook through which autocast reaches an op. An op that is in the table of autocast.cpp makes an `AutocastCall` in
// place of its `Call`, and passes its tensors through it:
//
//     const AutocastCall call("linear");
//     if (call.is_active()) return linear(call(input), call(weight), call(bias));
//
// The inner `linear` is inside another op, so autocast leaves it alone.
#pragma once

#include <initializer_list>
#include <optional>

#include "autograd/autocast.h"
#include "base/check.h"

namespace everygrad::ops {

class AutocastCall {
 public:
  /// `name` is as for `Call`. An op that promotes also passes the `operands` whose widest dtype it takes.
  explicit AutocastCall(const char* name, std::initializer_list<Tensor> operands = {});

  /// Whether autocast applies to this call.
  bool is_active() const { return dtype_.has_value(); }
  /// Returns the dtype that autocast gives a tensor of `dtype`. It changes only floating-point dtypes.
  DType dtype_for(DType dtype) const;
  /// Converts a tensor to that dtype. An undefined tensor stays undefined.
  Tensor operator()(const Tensor& tensor) const;

 private:
  /// This comes before `call_`, so it is found at the caller's depth.
  std::optional<DType> dtype_;
  Call call_;
};

/// The `Call` of a layer that is built from ops, such as an LSTM. Errors name the layer, but autocast applies to its
/// ops as if the user had called them.
class LayerCall {
 public:
  explicit LayerCall(const char* name) : call_(name) {}

  /// Whether autocast applies to this call.
  bool is_active() const { return dtype_.has_value(); }
  /// Converts a floating-point tensor to the autocast dtype, if there is one. An undefined tensor stays undefined.
  Tensor operator()(const Tensor& tensor) const;

 private:
  std::optional<DType> dtype_ = autograd::active_autocast_dtype();
  Call call_;
  autograd::AutocastRegion region_{dtype_};
};

}  // namespace everygrad::ops
