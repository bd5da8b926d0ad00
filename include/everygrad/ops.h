// The op table, part one: PyTorch's `torch.*` functions. functional.h has `torch.nn.functional`.
//
// Tensor's methods, the C ABI and the TypeScript API are generated from these declarations, so keep to their form:
// a `///` comment, then one declaration. A first parameter named `input` makes the function a method too. An empty
// `dim` list means every dimension.
#pragma once

#include "everygrad/tensor.h"

namespace everygrad {

// Factories

/// A tensor of zeros.
Tensor zeros(const IntList& size, const TensorOptions& options = {});
/// A tensor of ones.
Tensor ones(const IntList& size, const TensorOptions& options = {});
/// A tensor filled with one number, float32 unless a dtype is named.
Tensor full(const IntList& size, Scalar fill_value, const TensorOptions& options = {});
/// Zeros with the shape, dtype and device of `input`.
Tensor zeros_like(const Tensor& input, const TensorOptions& options = {});
/// Ones with the shape, dtype and device of `input`.
Tensor ones_like(const Tensor& input, const TensorOptions& options = {});
/// One number, with the shape, dtype and device of `input`.
Tensor full_like(const Tensor& input, Scalar fill_value, const TensorOptions& options = {});
/// The numbers from 0 up to, but not including, `end`.
Tensor arange(Scalar end, const TensorOptions& options = {});
/// The numbers from `start` up to, but not including, `end`; int32 when all three arguments are integers.
Tensor arange(Scalar start, Scalar end, Scalar step = 1, const TensorOptions& options = {});
/// Uniform random numbers in [0, 1).
Tensor rand(const IntList& size, const TensorOptions& options = {});
/// Standard normal random numbers.
Tensor randn(const IntList& size, const TensorOptions& options = {});
/// Uniform random integers in [0, high).
Tensor randint(int64_t high, const IntList& size, const TensorOptions& options = {});
/// Uniform random integers in [low, high).
Tensor randint(int64_t low, int64_t high, const IntList& size, const TensorOptions& options = {});

// Copies and conversions

/// The same values in a cell of their own. Gradients flow through.
Tensor clone(const Tensor& input);
/// The same values, stored in row-major order.
Tensor contiguous(const Tensor& input);
/// The same cell, cut off from the gradient.
Tensor detach(const Tensor& input);
/// Converts to another dtype.
Tensor to(const Tensor& input, DType dtype);
/// Copies to another device.
Tensor to(const Tensor& input, const Device& device);

// Arithmetic

/// input + alpha * other.
Tensor add(const Tensor& input, const Operand& other, Scalar alpha = 1);
/// input - alpha * other.
Tensor sub(const Tensor& input, const Operand& other, Scalar alpha = 1);
/// input * other.
Tensor mul(const Tensor& input, const Operand& other);
/// input / other; `rounding_mode` is "trunc" or "floor" to round the quotient.
Tensor div(const Tensor& input, const Operand& other, std::optional<std::string_view> rounding_mode = {});
/// `input` to the power `exponent`.
Tensor pow(const Tensor& input, const Operand& exponent);
/// The larger of each pair. NaN wins.
Tensor maximum(const Tensor& input, const Operand& other);
/// The smaller of each pair. NaN wins.
Tensor minimum(const Tensor& input, const Operand& other);
/// Limits the values to [min, max]; one bound may be left out.
Tensor clamp(const Tensor& input, const Operand& min = {}, const Operand& max = {});
/// input + weight * (end - input).
Tensor lerp(const Tensor& input, const Tensor& end, const Operand& weight);
/// -input.
Tensor neg(const Tensor& input);
/// The absolute value.
Tensor abs(const Tensor& input);
/// -1, 0 or 1.
Tensor sign(const Tensor& input);
/// Rounds down.
Tensor floor(const Tensor& input);
/// input * input.
Tensor square(const Tensor& input);
/// 1 / input.
Tensor reciprocal(const Tensor& input);
/// The square root.
Tensor sqrt(const Tensor& input);
/// 1 / sqrt(input).
Tensor rsqrt(const Tensor& input);
/// e to the power `input`.
Tensor exp(const Tensor& input);
/// The natural logarithm.
Tensor log(const Tensor& input);
/// The sine.
Tensor sin(const Tensor& input);
/// The cosine.
Tensor cos(const Tensor& input);
/// The hyperbolic tangent. Also in F.
Tensor tanh(const Tensor& input);
/// The error function.
Tensor erf(const Tensor& input);
/// 1 / (1 + exp(-input)). Also in F.
Tensor sigmoid(const Tensor& input);
/// max(input, 0). Also in F.
Tensor relu(const Tensor& input);
/// exp(input), scaled to sum to 1 along `dim`. Also in F.
Tensor softmax(const Tensor& input, int64_t dim);
/// log(softmax(input)), computed stably. Also in F.
Tensor log_softmax(const Tensor& input, int64_t dim);

// Comparison and selection

/// input == other.
Tensor eq(const Tensor& input, const Operand& other);
/// input != other.
Tensor ne(const Tensor& input, const Operand& other);
/// input < other.
Tensor lt(const Tensor& input, const Operand& other);
/// input <= other.
Tensor le(const Tensor& input, const Operand& other);
/// input > other.
Tensor gt(const Tensor& input, const Operand& other);
/// input >= other.
Tensor ge(const Tensor& input, const Operand& other);
/// Whether each value is NaN.
Tensor isnan(const Tensor& input);
/// Whether each value is zero.
Tensor logical_not(const Tensor& input);
/// Whether both values are nonzero.
Tensor logical_and(const Tensor& input, const Tensor& other);
/// Whether either value is nonzero.
Tensor logical_or(const Tensor& input, const Tensor& other);
/// `input` where `condition` holds, and `other` elsewhere.
Tensor where(const Tensor& condition, const Operand& input, const Operand& other);
/// `value` where `mask` holds, and `input` elsewhere.
Tensor masked_fill(const Tensor& input, const Tensor& mask, const Operand& value);
/// Zeroes each matrix above the given diagonal.
Tensor tril(const Tensor& input, int64_t diagonal = 0);
/// Zeroes each matrix below the given diagonal.
Tensor triu(const Tensor& input, int64_t diagonal = 0);

// Reductions

/// The sum.
Tensor sum(const Tensor& input, const IntList& dim = {}, bool keepdim = false);
/// The mean.
Tensor mean(const Tensor& input, const IntList& dim = {}, bool keepdim = false);
/// The product.
Tensor prod(const Tensor& input, std::optional<int64_t> dim = {}, bool keepdim = false);
/// The variance, divided by the count less `correction`.
Tensor var(const Tensor& input, const IntList& dim = {}, double correction = 1, bool keepdim = false);
/// The largest value. Ties share the gradient.
Tensor amax(const Tensor& input, const IntList& dim = {}, bool keepdim = false);
/// The smallest value. Ties share the gradient.
Tensor amin(const Tensor& input, const IntList& dim = {}, bool keepdim = false);
/// The index of the first largest value.
Tensor argmax(const Tensor& input, std::optional<int64_t> dim = {}, bool keepdim = false);
/// The index of the first smallest value.
Tensor argmin(const Tensor& input, std::optional<int64_t> dim = {}, bool keepdim = false);
/// The largest of all values.
Tensor max(const Tensor& input);
/// The first largest value along `dim`, and its index.
ValuesIndices max(const Tensor& input, int64_t dim, bool keepdim = false);
/// As `maximum`.
Tensor max(const Tensor& input, const Tensor& other);
/// The smallest of all values.
Tensor min(const Tensor& input);
/// The first smallest value along `dim`, and its index.
ValuesIndices min(const Tensor& input, int64_t dim, bool keepdim = false);
/// As `minimum`.
Tensor min(const Tensor& input, const Tensor& other);
/// log(sum(exp(input))), computed stably.
Tensor logsumexp(const Tensor& input, const IntList& dim, bool keepdim = false);
/// The running sum along `dim`.
Tensor cumsum(const Tensor& input, int64_t dim);
/// The values in order along `dim`, and where each came from. The order is always stable, with NaN largest.
ValuesIndices sort(const Tensor& input, int64_t dim = -1, bool descending = false, bool stable = false);

// Shapes

/// The same values in another shape; one size may be -1.
Tensor reshape(const Tensor& input, const IntList& shape);
/// As `reshape`.
Tensor view(const Tensor& input, const IntList& shape);
/// Joins the dimensions from `start_dim` to `end_dim` into one.
Tensor flatten(const Tensor& input, int64_t start_dim = 0, int64_t end_dim = -1);
/// Splits one dimension into several; one size may be -1.
Tensor unflatten(const Tensor& input, int64_t dim, const IntList& sizes);
/// Drops every dimension of size 1.
Tensor squeeze(const Tensor& input);
/// Drops those of the dimensions in `dim` that have size 1.
Tensor squeeze(const Tensor& input, const IntList& dim);
/// Inserts a dimension of size 1.
Tensor unsqueeze(const Tensor& input, int64_t dim);
/// Reorders the dimensions.
Tensor permute(const Tensor& input, const IntList& dims);
/// Swaps two dimensions.
Tensor transpose(const Tensor& input, int64_t dim0, int64_t dim1);
/// Transposes a matrix.
Tensor t(const Tensor& input);
/// Repeats dimensions of size 1 without copying; -1 keeps a size.
Tensor expand(const Tensor& input, const IntList& size);
/// Reverses the order along `dims`.
Tensor flip(const Tensor& input, const IntList& dims);
/// `length` entries along `dim`, from `start`.
Tensor narrow(const Tensor& input, int64_t dim, int64_t start, int64_t length);
/// One entry along `dim`, without that dimension.
Tensor select(const Tensor& input, int64_t dim, int64_t index);
/// Pieces of `split_size` entries along `dim`; the last may be smaller.
std::vector<Tensor> split(const Tensor& input, int64_t split_size, int64_t dim = 0);
/// Pieces of the given sizes along `dim`.
std::vector<Tensor> split(const Tensor& input, const IntList& split_size, int64_t dim = 0);
/// At most `chunks` pieces of equal size along `dim`; the last may be smaller.
std::vector<Tensor> chunk(const Tensor& input, int64_t chunks, int64_t dim = 0);
/// Every entry along `dim`, without that dimension.
std::vector<Tensor> unbind(const Tensor& input, int64_t dim = 0);
/// Joins tensors along a dimension that they have.
Tensor cat(const std::vector<Tensor>& tensors, int64_t dim = 0);
/// Joins tensors along a new dimension.
Tensor stack(const std::vector<Tensor>& tensors, int64_t dim = 0);

// Indexing

/// For each place in `index`, the value at that index along `dim`.
Tensor gather(const Tensor& input, int64_t dim, const Tensor& index);
/// The entries along `dim` that the list `index` names.
Tensor index_select(const Tensor& input, int64_t dim, const Tensor& index);
/// `input`, with each value of `src` added at its `index` along `dim`.
Tensor scatter_add(const Tensor& input, int64_t dim, const Tensor& index, const Tensor& src);
/// `input`, with each entry of `alpha * source` along `dim` added to the entry that the list `index` names.
Tensor index_add(const Tensor& input, int64_t dim, const Tensor& index, const Tensor& source, Scalar alpha = 1);

// Linear algebra

/// The matrix product, broadcast over leading dimensions.
Tensor matmul(const Tensor& input, const Tensor& other);

// In place: each rebinds the cell of `input`, and returns `input`.

/// Takes the values of `src`, broadcast, converted and moved to fit.
Tensor copy_(const Tensor& input, const Tensor& src);
/// Sets every element to `value`.
Tensor fill_(const Tensor& input, Scalar value);
/// Sets every element to zero.
Tensor zero_(const Tensor& input);
/// input += alpha * other.
Tensor add_(const Tensor& input, const Operand& other, Scalar alpha = 1);
/// input -= alpha * other.
Tensor sub_(const Tensor& input, const Operand& other, Scalar alpha = 1);
/// input *= other.
Tensor mul_(const Tensor& input, const Operand& other);
/// input /= other.
Tensor div_(const Tensor& input, const Operand& other, std::optional<std::string_view> rounding_mode = {});
/// Draws every element uniformly from [from, to).
Tensor uniform_(const Tensor& input, double from = 0, double to = 1);
/// Draws every element from a normal distribution.
Tensor normal_(const Tensor& input, double mean = 0, double std = 1);

}  // namespace everygrad
