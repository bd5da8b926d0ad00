// What the attention shaders share, however they multiply: blocks, masks, softmax, dropout and stores.
//
// The three passes of backends/attention.h have one shape. The scores form a matrix whose "rows" are the positions that
// the pass stores results for: the queries, or the keys in the key and value gradient. Its "columns" are the other
// positions. A workgroup owns a block of rows, and walks along the columns that those rows see. For each block, it:
//
//  1. multiplies the rows' features by the columns', which gives the `dots`, and for a gradient the `weight_grads` too;
//  2. turns those into `weights` and `score_grads`, element by element;
//  3. multiplies these by the columns' features, and adds the products to the rows' results.
//
// No two workgroups add to the same result, so every run adds in the same order.
#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "backends/webgpu/wgsl.h"

namespace everygrad::webgpu {

class AttentionPass {
 public:
  /// The query, the key, the value or the output's gradient. `size` counts its features.
  struct Input {
    const char* name;
    backend::Attention::Operand operand;
    int size;
  };
  /// A product of step 1.
  struct Product {
    const char* name;
    Input rows, columns;
  };
  /// A product of step 3. `coefficients` is "weights" or "score_grads".
  struct Result {
    const char* name;
    const char* coefficients;
    Input columns;
  };

  AttentionPass(const backend::Step& step, bool is_software);

  const backend::Kernel& kernel() const { return kernel_; }
  Module& module() { return module_; }
  bool is_forward() const { return attention_.pass == backend::Attention::Pass::forward; }
  bool rows_are_keys() const { return attention_.pass == backend::Attention::Pass::key_value_gradient; }
  /// The `dots` come last.
  const std::vector<Product>& products() const { return products_; }
  /// In the order of the kernel's stores.
  const std::vector<Result>& results() const { return results_; }

  /// A WGSL loop that runs `statements` with the u32 `index` from 0 up to `count`, which is a constant expression.
  std::string loop(const char* index, const std::string& count, const std::string& statements) const;

  /// Assembles the shader, for blocks of `block_rows` by `block_columns`. Those are WGSL constants too. `body` may use
  /// the i32s `first_row`, and `first_column` and `end_column`, which bound the columns that the block's rows see.
  ///
  /// It may also use the following. An `R` holds four adjacent columns or features, and `column` and `feature` are the
  /// first of them. Any row or column may be past the end.
  ///
  ///   INPUT_line(position) -> i32                       the address of a position's first feature
  ///   INPUT_gather(position, feature) -> R              four features at any alignment, or zeros past the last
  ///   store_RESULT(row, feature, R)
  ///   scores_of(dots, row, column) -> Scores            its `values` are `lowest` where they are masked
  ///   weights_of(Scores, shift: R) -> R                 exp(score - shift), or zero where it is masked
  ///   kept_of(row, column) -> R                         dropout's factors
  ///   largest_lane(R) -> f32, lane_sum(R) -> f32
  ///   pack_eight(R, R) -> U                             as float16s
  ///
  /// In the forward pass, where `total` is a row's sum of weights:
  ///
  ///   normalizer(total) -> f32
  ///   store_logsumexp(row, shift, total)
  ///
  /// In the gradient passes:
  ///
  ///   statistics_of(row, column) -> Statistics
  ///   gradients_of(dots, weight_grads, Statistics, row, column) -> Gradients, with `weights` and `score_grads`
  Shader finish(int block_rows, int block_columns, int threads, const std::string& declarations,
                const std::string& body);

 private:
  std::string param(backend::Attention::Operand operand) const;
  std::string line_address(const backend::Affine& affine, const char* head, const char* position);
  std::string load_four(backend::Attention::Operand operand, const std::string& addresses) const;
  std::string input_functions(const Input& input);
  std::string store_function(size_t number);
  std::string positions() const;
  std::string scores_function();
  std::string dropout_function();
  std::string forward_functions();
  std::string gradient_functions();

  const backend::Kernel& kernel_;
  const backend::Attention& attention_;
  bool is_software_;
  Module module_;
  std::vector<Input> inputs_;
  std::vector<Product> products_;
  std::vector<Result> results_;
};

}  // namespace everygrad::webgpu
