// A module that makes its own layers, under the names that a checkpoint gives them.
#pragma once

#include <deque>
#include <map>
#include <memory>
#include <string>
#include <string_view>
#include <utility>

#include "everygrad/nn/layers.h"

namespace everygrad::pretrained {

/// Each function adds something at a dotted `path`, such as "attention.self.query", and makes the modules on the way.
/// The new parameters have a shape, but take no memory until they are loaded.
class Block : public nn::Module {
 public:
  template <class M, class... Arguments>
  M& add(std::string_view path, Arguments&&... arguments) {
    return static_cast<M&>(adopt(path, std::make_unique<M>(std::forward<Arguments>(arguments)...)));
  }

  /// Adds `count` modules with the same arguments, named `path`.0 and so on.
  template <class M, class... Arguments>
  std::vector<M*> add_list(std::string_view path, int64_t count, const Arguments&... arguments) {
    std::vector<M*> list(count);
    for (int64_t i = 0; i < count; ++i) list[i] = &block(path).add<M>(std::to_string(i), arguments...);
    return list;
  }

  /// Returns the plain block at `path`, which is made if there is none. An empty path gives this block.
  Block& block(std::string_view path);
  nn::Linear& linear(std::string_view path, int64_t in, int64_t out, bool bias = true);
  nn::Embedding& embedding(std::string_view path, int64_t rows, int64_t width);
  nn::LayerNorm& layer_norm(std::string_view path, int64_t width, double eps, bool bias = true);
  nn::RMSNorm& rms_norm(std::string_view path, int64_t width, double eps);
  Tensor& parameter(std::string_view path, const Shape& shape);

  /// Applies dropout if the block is in training mode.
  Tensor drop(const Tensor& input, double rate) const;
  /// Returns `rate` in training mode, and otherwise 0.
  double if_training(double rate) const { return training() ? rate : 0; }

 private:
  nn::Module& adopt(std::string_view path, std::unique_ptr<nn::Module> module);

  std::map<std::string, Block*, std::less<>> plain_blocks_;
  std::vector<std::unique_ptr<nn::Module>> modules_;
  std::deque<Tensor> parameters_;
};

/// Gives a parameter or a buffer the value of `source`, without copying. It keeps its cell, and so its ties.
void set_value(const Tensor& target, const Tensor& source);

}  // namespace everygrad::pretrained
