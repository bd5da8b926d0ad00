// An optimizer whose state takes a quarter of the memory, after those of bitsandbytes. Declarations follow optim.h.
#pragma once

#include <array>
#include <string_view>
#include <vector>

#include "everygrad/optim.h"

namespace everygrad::optim {

struct AdamW8bitOptions {
  double lr = 1e-3;
  std::array<double, 2> betas = {0.9, 0.999};
  double eps = 1e-8;
  double weight_decay = 1e-2;
};

/// AdamW that stores each of its two moments in one byte for each element. A parameter of fewer than 4,096 elements
/// keeps them in float32.
class AdamW8bit : public Optimizer {
 public:
  explicit AdamW8bit(const std::vector<Tensor>& params, const AdamW8bitOptions& options = {});
  explicit AdamW8bit(const std::vector<ParamGroup>& params, const AdamW8bitOptions& options = {});

 private:
  Tensor update(const Tensor& parameter, const Tensor& grad, const Numbers& options, State& state) override;
  std::vector<Operand> step_factors(const Numbers& options, const Operand& step) const override;
  Tensor empty_buffer(std::string_view name, const Tensor& parameter) const override;
};

}  // namespace everygrad::optim
