// The op table, part one: PyTorch's `torch.*` functions. functional.h has `torch.nn.functional`.
//
// Tensor's methods, the C ABI and the TypeScript API are generated from these declarations, so keep to their form:
// a `///` comment, then one declaration. A first parameter named `input` makes the function a method too, unless its
// name ends in `_like`. "Also in place" adds a function whose name ends in `_`, which gives `input` the result and
// returns it. An empty `dim` list means every dimension.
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
/// As `zeros`: no tensor is ever left unwritten.
Tensor empty(const IntList& size, const TensorOptions& options = {});
/// Zeros with the shape, dtype and device of `input`.
Tensor zeros_like(const Tensor& input, const TensorOptions& options = {});
/// Ones with the shape, dtype and device of `input`.
Tensor ones_like(const Tensor& input, const TensorOptions& options = {});
/// One number, with the shape, dtype and device of `input`.
Tensor full_like(const Tensor& input, Scalar fill_value, const TensorOptions& options = {});
/// As `zeros_like`.
Tensor empty_like(const Tensor& input, const TensorOptions& options = {});
/// Zeros with the dtype and device of `input`.
Tensor new_zeros(const Tensor& input, const IntList& size, const TensorOptions& options = {});
/// Ones with the dtype and device of `input`.
Tensor new_ones(const Tensor& input, const IntList& size, const TensorOptions& options = {});
/// One number, with the dtype and device of `input`.
Tensor new_full(const Tensor& input, const IntList& size, Scalar fill_value, const TensorOptions& options = {});
/// The numbers from 0 up to, but not including, `end`.
Tensor arange(Scalar end, const TensorOptions& options = {});
/// The numbers from `start` up to, but not including, `end`; int32 when all three arguments are integers.
Tensor arange(Scalar start, Scalar end, Scalar step = 1, const TensorOptions& options = {});
/// `steps` evenly spaced numbers, from `start` to `end` inclusive.
Tensor linspace(double start, double end, int64_t steps, const TensorOptions& options = {});
/// A matrix of `n` rows and `m` columns, with ones on its diagonal. It is square without `m`.
Tensor eye(int64_t n, std::optional<int64_t> m = {}, const TensorOptions& options = {});

// Random numbers

/// Uniform random numbers in [0, 1).
Tensor rand(const IntList& size, const TensorOptions& options = {});
/// Standard normal random numbers.
Tensor randn(const IntList& size, const TensorOptions& options = {});
/// Uniform random integers in [0, high).
Tensor randint(int64_t high, const IntList& size, const TensorOptions& options = {});
/// Uniform random integers in [low, high).
Tensor randint(int64_t low, int64_t high, const IntList& size, const TensorOptions& options = {});
/// As `rand`, with the shape and device of `input`.
Tensor rand_like(const Tensor& input, const TensorOptions& options = {});
/// As `randn`, with the shape and device of `input`.
Tensor randn_like(const Tensor& input, const TensorOptions& options = {});
/// As `randint`, with the shape, dtype and device of `input`.
Tensor randint_like(const Tensor& input, int64_t high, const TensorOptions& options = {});
/// As `randint`, with the shape, dtype and device of `input`.
Tensor randint_like(const Tensor& input, int64_t low, int64_t high, const TensorOptions& options = {});
/// Normal random numbers, one for each `mean` and `std`, which broadcast.
Tensor normal(const Operand& mean, const Operand& std = 1);
/// Normal random numbers.
Tensor normal(double mean, double std, const IntList& size, const TensorOptions& options = {});
/// The integers from 0 to `n` - 1 in a random order.
Tensor randperm(int64_t n, const TensorOptions& options = {});
/// 1 with the probability that `input` gives, and otherwise 0.
Tensor bernoulli(const Tensor& input);
/// For each row of weights, indices drawn in proportion to them.
Tensor multinomial(const Tensor& input, int64_t num_samples, bool replacement = false);
/// Draws every element of `input` uniformly from [from, to).
Tensor uniform_(const Tensor& input, double from = 0, double to = 1);
/// Draws every element of `input` from a normal distribution.
Tensor normal_(const Tensor& input, double mean = 0, double std = 1);
/// Sets every element of `input` to 1 with probability `p`, by default a half, and otherwise to 0.
Tensor bernoulli_(const Tensor& input, const Operand& p = {});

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
/// Converts to the dtype of `other`, and copies to its device.
Tensor type_as(const Tensor& input, const Tensor& other);
/// Gives `input` the values of `src`, broadcast, converted and moved to fit.
Tensor copy_(const Tensor& input, const Tensor& src);
/// Sets every element of `input` to `value`.
Tensor fill_(const Tensor& input, const Operand& value);
/// Sets every element of `input` to zero.
Tensor zero_(const Tensor& input);

// Arithmetic

/// input + alpha * other. Also in place.
Tensor add(const Operand& input, const Operand& other, Scalar alpha = 1);
/// input - alpha * other. Also in place.
Tensor sub(const Operand& input, const Operand& other, Scalar alpha = 1);
/// input * other. Also in place.
Tensor mul(const Operand& input, const Operand& other);
/// input / other; `rounding_mode` is "trunc" or "floor" to round the quotient. Also in place.
Tensor div(const Operand& input, const Operand& other, std::optional<std::string_view> rounding_mode = {});
/// input / other, rounded down. Also in place.
Tensor floor_divide(const Operand& input, const Operand& other);
/// The remainder that has the sign of `other`, as in Python. Also in place.
Tensor remainder(const Operand& input, const Operand& other);
/// The remainder that has the sign of `input`, as in C. Also in place.
Tensor fmod(const Tensor& input, const Operand& other);
/// `input` to the power `exponent`. Also in place.
Tensor pow(const Operand& input, const Operand& exponent);
/// The larger of each pair. NaN wins.
Tensor maximum(const Tensor& input, const Operand& other);
/// The smaller of each pair. NaN wins.
Tensor minimum(const Tensor& input, const Operand& other);
/// Limits the values to [min, max]; one bound may be left out. Also in place.
Tensor clamp(const Tensor& input, const Operand& min = {}, const Operand& max = {});
/// input + weight * (end - input). Also in place.
Tensor lerp(const Tensor& input, const Tensor& end, const Operand& weight);
/// input + value * tensor1 * tensor2. Also in place.
Tensor addcmul(const Tensor& input, const Tensor& tensor1, const Tensor& tensor2, Scalar value = 1);
/// input + value * tensor1 / tensor2. Also in place.
Tensor addcdiv(const Tensor& input, const Tensor& tensor1, const Tensor& tensor2, Scalar value = 1);
/// -input. Also in place.
Tensor neg(const Tensor& input);
/// The absolute value. Also in place.
Tensor abs(const Tensor& input);
/// -1, 0 or 1. Also in place.
Tensor sign(const Tensor& input);
/// input * input. Also in place.
Tensor square(const Tensor& input);
/// 1 / input. Also in place.
Tensor reciprocal(const Tensor& input);
/// The square root. Also in place.
Tensor sqrt(const Tensor& input);
/// 1 / sqrt(input). Also in place.
Tensor rsqrt(const Tensor& input);

// Rounding

/// Rounds down. Also in place.
Tensor floor(const Tensor& input);
/// Rounds up. Also in place.
Tensor ceil(const Tensor& input);
/// Rounds towards zero. Also in place.
Tensor trunc(const Tensor& input);
/// Rounds to `decimals` places, and a half to the even neighbour. Also in place.
Tensor round(const Tensor& input, int64_t decimals = 0);
/// input - trunc(input). Also in place.
Tensor frac(const Tensor& input);

// Exponentials and logarithms

/// e to the power `input`. Also in place.
Tensor exp(const Tensor& input);
/// 2 to the power `input`. Also in place.
Tensor exp2(const Tensor& input);
/// exp(input) - 1, accurate near zero. Also in place.
Tensor expm1(const Tensor& input);
/// The natural logarithm. Also in place.
Tensor log(const Tensor& input);
/// The logarithm to base 2. Also in place.
Tensor log2(const Tensor& input);
/// The logarithm to base 10. Also in place.
Tensor log10(const Tensor& input);
/// log(1 + input), accurate near zero. Also in place.
Tensor log1p(const Tensor& input);
/// log(exp(input) + exp(other)), computed stably.
Tensor logaddexp(const Tensor& input, const Tensor& other);
/// input * log(other), and 0 where `input` is. Also in place.
Tensor xlogy(const Operand& input, const Operand& other);
/// 1 / (1 + exp(-input)). Also in F. Also in place.
Tensor sigmoid(const Tensor& input);
/// The inverse of `sigmoid`, after limiting the input to [eps, 1 - eps]. Also in place.
Tensor logit(const Tensor& input, std::optional<double> eps = {});
/// The error function. Also in place.
Tensor erf(const Tensor& input);
/// The inverse of the error function. Also in place.
Tensor erfinv(const Tensor& input);
/// max(input, 0). Also in F. Also in place.
Tensor relu(const Tensor& input, bool inplace = false);
/// exp(input), scaled to sum to 1 along `dim`. Also in F.
Tensor softmax(const Tensor& input, int64_t dim, std::optional<DType> dtype = {});
/// log(softmax(input)), computed stably. Also in F.
Tensor log_softmax(const Tensor& input, int64_t dim, std::optional<DType> dtype = {});

// Trigonometry

/// The sine. Also in place.
Tensor sin(const Tensor& input);
/// The cosine. Also in place.
Tensor cos(const Tensor& input);
/// The tangent. Also in place.
Tensor tan(const Tensor& input);
/// The inverse sine. Also in place.
Tensor asin(const Tensor& input);
/// The inverse cosine. Also in place.
Tensor acos(const Tensor& input);
/// The inverse tangent. Also in place.
Tensor atan(const Tensor& input);
/// The angle of the point (other, input), from -pi to pi. Also in place.
Tensor atan2(const Tensor& input, const Tensor& other);
/// The hyperbolic sine. Also in place.
Tensor sinh(const Tensor& input);
/// The hyperbolic cosine. Also in place.
Tensor cosh(const Tensor& input);
/// The hyperbolic tangent. Also in F. Also in place.
Tensor tanh(const Tensor& input);
/// The inverse hyperbolic sine. Also in place.
Tensor asinh(const Tensor& input);
/// The inverse hyperbolic cosine. Also in place.
Tensor acosh(const Tensor& input);
/// The inverse hyperbolic tangent. Also in place.
Tensor atanh(const Tensor& input);

// Comparison and selection

/// input == other. Also in place.
Tensor eq(const Tensor& input, const Operand& other);
/// input != other. Also in place.
Tensor ne(const Tensor& input, const Operand& other);
/// input < other. Also in place.
Tensor lt(const Tensor& input, const Operand& other);
/// input <= other. Also in place.
Tensor le(const Tensor& input, const Operand& other);
/// input > other. Also in place.
Tensor gt(const Tensor& input, const Operand& other);
/// input >= other. Also in place.
Tensor ge(const Tensor& input, const Operand& other);
/// Whether each value is NaN.
Tensor isnan(const Tensor& input);
/// Whether each value is infinite.
Tensor isinf(const Tensor& input);
/// Whether each value is neither infinite nor NaN.
Tensor isfinite(const Tensor& input);
/// Whether |input - other| <= atol + rtol * |other|.
Tensor isclose(const Tensor& input, const Tensor& other, double rtol = 1e-5, double atol = 1e-8,
               bool equal_nan = false);
/// Whether each value is zero. Also in place.
Tensor logical_not(const Tensor& input);
/// Whether both values are nonzero. Also in place.
Tensor logical_and(const Tensor& input, const Tensor& other);
/// Whether either value is nonzero. Also in place.
Tensor logical_or(const Tensor& input, const Tensor& other);
/// Whether just one of the values is nonzero. Also in place.
Tensor logical_xor(const Tensor& input, const Tensor& other);
/// Flips every bit of integers or bools. Also in place.
Tensor bitwise_not(const Tensor& input);
/// input & other. Also in place.
Tensor bitwise_and(const Tensor& input, const Operand& other);
/// input | other. Also in place.
Tensor bitwise_or(const Tensor& input, const Operand& other);
/// input ^ other. Also in place.
Tensor bitwise_xor(const Tensor& input, const Operand& other);
/// `input` where `condition` holds, and `other` elsewhere.
Tensor where(const Tensor& condition, const Operand& input, const Operand& other);
/// `value` where `mask` holds, and `input` elsewhere. Also in place.
Tensor masked_fill(const Tensor& input, const Tensor& mask, const Operand& value);
/// Replaces NaN and the infinities, by default with 0 and the largest finite numbers. Also in place.
Tensor nan_to_num(const Tensor& input, double nan = 0, std::optional<double> posinf = {},
                  std::optional<double> neginf = {});
/// Zeroes each matrix above the given diagonal. Also in place.
Tensor tril(const Tensor& input, int64_t diagonal = 0);
/// Zeroes each matrix below the given diagonal. Also in place.
Tensor triu(const Tensor& input, int64_t diagonal = 0);

// Reductions

/// The sum.
Tensor sum(const Tensor& input, const IntList& dim = {}, bool keepdim = false, std::optional<DType> dtype = {});
/// The mean.
Tensor mean(const Tensor& input, const IntList& dim = {}, bool keepdim = false, std::optional<DType> dtype = {});
/// The product.
Tensor prod(const Tensor& input, std::optional<int64_t> dim = {}, bool keepdim = false,
            std::optional<DType> dtype = {});
/// The variance, divided by the count less `correction`. `unbiased` is the older name for a correction of 1 or 0.
Tensor var(const Tensor& input, const IntList& dim = {}, Scalar correction = 1, bool keepdim = false,
           std::optional<bool> unbiased = {});
/// The square root of `var`.
Tensor std(const Tensor& input, const IntList& dim = {}, Scalar correction = 1, bool keepdim = false,
           std::optional<bool> unbiased = {});
/// As `linalg.vector_norm`.
Tensor norm(const Tensor& input, double p = 2, const IntList& dim = {}, bool keepdim = false,
            std::optional<DType> dtype = {});
/// Whether every value is nonzero. Here an empty list of dimensions reduces none.
Tensor all(const Tensor& input, const std::optional<IntList>& dim = {}, bool keepdim = false);
/// Whether some value is nonzero. Here an empty list of dimensions reduces none.
Tensor any(const Tensor& input, const std::optional<IntList>& dim = {}, bool keepdim = false);
/// How many values are nonzero.
Tensor count_nonzero(const Tensor& input, const IntList& dim = {});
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

// Scans and sorting

/// The running sum along `dim`. Also in place.
Tensor cumsum(const Tensor& input, int64_t dim, std::optional<DType> dtype = {});
/// The running product along `dim`. Also in place.
Tensor cumprod(const Tensor& input, int64_t dim, std::optional<DType> dtype = {});
/// The values in order along `dim`, and where each came from. The order is always stable, with NaN largest.
ValuesIndices sort(const Tensor& input, int64_t dim = -1, bool descending = false, bool stable = false);
/// The indices that `sort` gives.
Tensor argsort(const Tensor& input, int64_t dim = -1, bool descending = false, bool stable = false);
/// The `k` largest or smallest values along `dim`, and where each came from. They are always sorted.
ValuesIndices topk(const Tensor& input, int64_t k, int64_t dim = -1, bool largest = true, bool sorted = true);

// Shapes

/// The same values in another shape; one size may be -1.
Tensor reshape(const Tensor& input, const IntList& shape);
/// As `reshape`.
Tensor view(const Tensor& input, const IntList& shape);
/// As `reshape`, to the shape of `other`.
Tensor reshape_as(const Tensor& input, const Tensor& other);
/// As `reshape_as`.
Tensor view_as(const Tensor& input, const Tensor& other);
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
/// Moves the dimensions `source` to the places `destination`. The others keep their order.
Tensor movedim(const Tensor& input, const IntList& source, const IntList& destination);
/// Swaps two dimensions.
Tensor transpose(const Tensor& input, int64_t dim0, int64_t dim1);
/// Transposes a matrix.
Tensor t(const Tensor& input);
/// Repeats dimensions of size 1 without copying; -1 keeps a size.
Tensor expand(const Tensor& input, const IntList& size);
/// As `expand`, to the shape of `other`.
Tensor expand_as(const Tensor& input, const Tensor& other);
/// As `expand`.
Tensor broadcast_to(const Tensor& input, const IntList& size);
/// The diagonal of `dim1` and `dim2`, as the last dimension.
Tensor diagonal(const Tensor& input, int64_t offset = 0, int64_t dim1 = 0, int64_t dim2 = 1);
/// The diagonal of a matrix; or of a vector, the matrix that has it as that diagonal.
Tensor diag(const Tensor& input, int64_t diagonal = 0);
/// Windows of `size` entries along `dimension`, `step` apart, with a new last dimension that runs along each.
Tensor unfold(const Tensor& input, int64_t dimension, int64_t size, int64_t step);
/// Reverses the order along `dims`.
Tensor flip(const Tensor& input, const IntList& dims);
/// `length` entries along `dim`, from `start`.
Tensor narrow(const Tensor& input, int64_t dim, int64_t start, int64_t length);
/// One entry along `dim`, without that dimension.
Tensor select(const Tensor& input, int64_t dim, int64_t index);

// Splitting, joining and repeating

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
/// Copies the whole tensor `repeats` times along each dimension. Further leading dimensions are new.
Tensor repeat(const Tensor& input, const IntList& repeats);
/// As `repeat`, but `dims` may leave out leading dimensions.
Tensor tile(const Tensor& input, const IntList& dims);
/// Repeats each entry along `dim`, or without one each element.
Tensor repeat_interleave(const Tensor& input, int64_t repeats, std::optional<int64_t> dim = {},
                         std::optional<int64_t> output_size = {});
/// Repeats each entry by a count of its own. No op reads values back, so `output_size` must give their sum.
Tensor repeat_interleave(const Tensor& input, const Tensor& repeats, std::optional<int64_t> dim = {},
                         std::optional<int64_t> output_size = {});
/// Moves entries `shifts` places along `dims`, around the end. Without `dims`, it rolls the flattened tensor.
Tensor roll(const Tensor& input, const IntList& shifts, const IntList& dims = {});

// Indexing

/// Python's `input[indices]`.
Tensor index(const Tensor& input, const std::vector<Index>& indices);
/// `input`, after `input[indices] = values`, or `+=` with `accumulate`. The last of equal indices wins. Also in place.
Tensor index_put(const Tensor& input, const std::vector<Index>& indices, const Operand& values,
                 bool accumulate = false);
/// For each place in `index`, the value at that index along `dim`.
Tensor gather(const Tensor& input, int64_t dim, const Tensor& index);
/// As `gather`, but the other dimensions broadcast. Without `dim`, both are flattened.
Tensor take_along_dim(const Tensor& input, const Tensor& indices, std::optional<int64_t> dim = {});
/// The entries along `dim` that the list `index` names.
Tensor index_select(const Tensor& input, int64_t dim, const Tensor& index);
/// `input`, with each value of `src` at its `index` along `dim`. `reduce` is "add" or "multiply". Also in place.
Tensor scatter(const Tensor& input, int64_t dim, const Tensor& index, const Tensor& src,
               std::optional<std::string_view> reduce = {});
/// `input`, with `value` at each `index` along `dim`. Also in place.
Tensor scatter(const Tensor& input, int64_t dim, const Tensor& index, Scalar value,
               std::optional<std::string_view> reduce = {});
/// `input`, with each value of `src` added at its `index` along `dim`. Also in place.
Tensor scatter_add(const Tensor& input, int64_t dim, const Tensor& index, const Tensor& src);
/// `input`, with each entry of `alpha * source` along `dim` added to the one that `index` names. Also in place.
Tensor index_add(const Tensor& input, int64_t dim, const Tensor& index, const Tensor& source, Scalar alpha = 1);

// Linear algebra

/// The matrix product, broadcast over leading dimensions.
Tensor matmul(const Tensor& input, const Tensor& other);
/// The product of two matrices.
Tensor mm(const Tensor& input, const Tensor& mat2);
/// The products of two batches of matrices.
Tensor bmm(const Tensor& input, const Tensor& mat2);
/// The product of a matrix and a vector.
Tensor mv(const Tensor& input, const Tensor& vec);
/// The inner product of two vectors.
Tensor dot(const Tensor& input, const Tensor& tensor);
/// The outer product of two vectors.
Tensor outer(const Tensor& input, const Tensor& vec2);
/// beta * input + alpha * mm(mat1, mat2). Also in place.
Tensor addmm(const Tensor& input, const Tensor& mat1, const Tensor& mat2, Scalar beta = 1, Scalar alpha = 1);
/// beta * input + alpha * bmm(batch1, batch2). Also in place.
Tensor baddbmm(const Tensor& input, const Tensor& batch1, const Tensor& batch2, Scalar beta = 1, Scalar alpha = 1);
/// Sums of products in Einstein's notation, such as "bij,bjk->bik". It multiplies from left to right.
Tensor einsum(std::string_view equation, const std::vector<Tensor>& operands);

namespace linalg {

/// sum(|x| ^ ord) ^ (1 / ord). An `ord` of 0 counts nonzero values, and an infinite one gives the extreme.
Tensor vector_norm(const Tensor& x, double ord = 2, const IntList& dim = {}, bool keepdim = false,
                   std::optional<DType> dtype = {});

}  // namespace linalg

// Ops that read values, and so are asynchronous

/// The indices of the nonzero elements, one a row.
Future<Tensor> nonzero(const Tensor& input);
/// The indices of the nonzero elements, a list for each dimension.
Future<std::vector<Tensor>> nonzero_as_tuple(const Tensor& input);
/// The elements where `mask` holds, as a list. The two broadcast.
Future<Tensor> masked_select(const Tensor& input, const Tensor& mask);
/// Whether both have the same shape and the same values.
Future<bool> equal(const Tensor& input, const Tensor& other);
/// Whether `isclose` holds everywhere.
Future<bool> allclose(const Tensor& input, const Tensor& other, double rtol = 1e-5, double atol = 1e-8,
                      bool equal_nan = false);

#include "everygrad/generated/in_place.inc"

}  // namespace everygrad
