// PyTorch's `torch.*` functions. functional.h has `torch.nn.functional`, linalg.h `torch.linalg`, and
// special.h `torch.special`.
//
// Tensor's methods, the C ABI and the TypeScript API are generated from this file, so write each function as a `///`
// comment followed by one declaration. A function whose first parameter is named `input` also becomes a Tensor method,
// unless its name ends in `_like`. The words "Also in place" in a comment generate a variant whose name ends in `_`,
// which writes the result to `input` and returns it. An empty `dim` list means every dimension.
#pragma once

#include <array>

#include "everygrad/tensor.h"

namespace everygrad {

// Factories

/// Returns a tensor of zeros.
Tensor zeros(const IntList& size, const TensorOptions& options = {});
/// Returns a tensor of ones.
Tensor ones(const IntList& size, const TensorOptions& options = {});
/// Returns a tensor filled with `fill_value`. The dtype defaults to float32.
Tensor full(const IntList& size, Scalar fill_value, const TensorOptions& options = {});
/// Same as `zeros`: everygrad never leaves a tensor uninitialised.
Tensor empty(const IntList& size, const TensorOptions& options = {});
/// Returns zeros with the shape, dtype and device of `input`.
Tensor zeros_like(const Tensor& input, const TensorOptions& options = {});
/// Returns ones with the shape, dtype and device of `input`.
Tensor ones_like(const Tensor& input, const TensorOptions& options = {});
/// Returns a tensor filled with `fill_value`, with the shape, dtype and device of `input`.
Tensor full_like(const Tensor& input, Scalar fill_value, const TensorOptions& options = {});
/// Same as `zeros_like`.
Tensor empty_like(const Tensor& input, const TensorOptions& options = {});
/// Returns zeros with the dtype and device of `input`.
Tensor new_zeros(const Tensor& input, const IntList& size, const TensorOptions& options = {});
/// Returns ones with the dtype and device of `input`.
Tensor new_ones(const Tensor& input, const IntList& size, const TensorOptions& options = {});
/// Returns a tensor filled with `fill_value`, with the dtype and device of `input`.
Tensor new_full(const Tensor& input, const IntList& size, Scalar fill_value, const TensorOptions& options = {});
/// Returns the numbers from 0 up to, but not including, `end`.
Tensor arange(Scalar end, const TensorOptions& options = {});
/// Returns the numbers in [start, end), `step` apart. The dtype defaults to int32 if all three are integers.
Tensor arange(Scalar start, Scalar end, Scalar step = 1, const TensorOptions& options = {});
/// Returns `steps` evenly spaced numbers, from `start` to `end` inclusive.
Tensor linspace(double start, double end, int64_t steps, const TensorOptions& options = {});
/// Returns an `n` by `m` matrix with ones on the diagonal and zeros elsewhere. `m` defaults to `n`.
Tensor eye(int64_t n, std::optional<int64_t> m = {}, const TensorOptions& options = {});
/// Returns a Hann window. A `periodic` one, which suits `stft`, is a longer one without its last point.
Tensor hann_window(int64_t window_length, bool periodic = true, const TensorOptions& options = {});
/// Returns the window alpha - beta * cos(2 pi n / N). `periodic` is as in `hann_window`.
Tensor hamming_window(int64_t window_length, bool periodic = true, double alpha = 0.54, double beta = 0.46,
                      const TensorOptions& options = {});
/// Returns a Blackman window. `periodic` is as in `hann_window`.
Tensor blackman_window(int64_t window_length, bool periodic = true, const TensorOptions& options = {});

// Random numbers

/// Returns uniform random numbers in [0, 1).
Tensor rand(const IntList& size, const TensorOptions& options = {});
/// Returns standard normal random numbers.
Tensor randn(const IntList& size, const TensorOptions& options = {});
/// Returns uniform random integers in [0, high).
Tensor randint(int64_t high, const IntList& size, const TensorOptions& options = {});
/// Returns uniform random integers in [low, high).
Tensor randint(int64_t low, int64_t high, const IntList& size, const TensorOptions& options = {});
/// Like `rand`, with the shape and device of `input`.
Tensor rand_like(const Tensor& input, const TensorOptions& options = {});
/// Like `randn`, with the shape and device of `input`.
Tensor randn_like(const Tensor& input, const TensorOptions& options = {});
/// Like `randint`, with the shape, dtype and device of `input`.
Tensor randint_like(const Tensor& input, int64_t high, const TensorOptions& options = {});
/// Like `randint`, with the shape, dtype and device of `input`.
Tensor randint_like(const Tensor& input, int64_t low, int64_t high, const TensorOptions& options = {});
/// Draws one normal random number for each element of `mean` and `std`, which are broadcast together.
Tensor normal(const Operand& mean, const Operand& std = 1);
/// Returns normal random numbers with the given mean and standard deviation.
Tensor normal(double mean, double std, const IntList& size, const TensorOptions& options = {});
/// Returns the integers from 0 to `n` - 1 in a random order.
Tensor randperm(int64_t n, const TensorOptions& options = {});
/// Draws 0 or 1 for each element. `input` holds the probability of drawing 1.
Tensor bernoulli(const Tensor& input);
/// Samples `num_samples` indices from each row of `input`, with probability proportional to the row's weights.
Tensor multinomial(const Tensor& input, int64_t num_samples, bool replacement = false);
/// Fills `input` with uniform random numbers in [from, to).
Tensor uniform_(const Tensor& input, double from = 0, double to = 1);
/// Fills `input` with normal random numbers.
Tensor normal_(const Tensor& input, double mean = 0, double std = 1);
/// Sets each element of `input` to 1 with probability `p`, and to 0 otherwise. `p` defaults to 0.5.
Tensor bernoulli_(const Tensor& input, const Operand& p = {});

// Copies and conversions

/// Returns a copy that does not share storage with `input`. Gradients flow back to `input`.
Tensor clone(const Tensor& input);
/// Returns the same values, stored in row-major order.
Tensor contiguous(const Tensor& input);
/// Returns a tensor that shares storage with `input`, but is detached from the autograd graph.
Tensor detach(const Tensor& input);
/// Converts to another dtype.
Tensor to(const Tensor& input, DType dtype);
/// Copies to another device.
Tensor to(const Tensor& input, const Device& device);
/// Converts to the dtype of `other`, and copies to its device.
Tensor type_as(const Tensor& input, const Tensor& other);
/// Copies `src` into `input`, broadcasting it and converting its dtype and device as needed.
Tensor copy_(const Tensor& input, const Tensor& src);
/// Sets every element of `input` to `value`.
Tensor fill_(const Tensor& input, const Operand& value);
/// Sets every element of `input` to zero.
Tensor zero_(const Tensor& input);

// Arithmetic

/// Returns input + alpha * other. Also in place.
Tensor add(const Operand& input, const Operand& other, Scalar alpha = 1);
/// Returns input - alpha * other. Also in place.
Tensor sub(const Operand& input, const Operand& other, Scalar alpha = 1);
/// Returns input * other. Also in place.
Tensor mul(const Operand& input, const Operand& other);
/// Returns input / other. Set `rounding_mode` to "trunc" or "floor" to round the quotient. Also in place.
Tensor div(const Operand& input, const Operand& other, std::optional<std::string_view> rounding_mode = {});
/// Returns input / other, rounded down. Also in place.
Tensor floor_divide(const Operand& input, const Operand& other);
/// Returns the remainder of input / other. It has the sign of `other`, as in Python. Also in place.
Tensor remainder(const Operand& input, const Operand& other);
/// Returns the remainder of input / other. It has the sign of `input`, as in C. Also in place.
Tensor fmod(const Tensor& input, const Operand& other);
/// Returns `input` to the power `exponent`. Also in place.
Tensor pow(const Operand& input, const Operand& exponent);
/// Returns the elementwise maximum. NaN propagates.
Tensor maximum(const Tensor& input, const Operand& other);
/// Returns the elementwise minimum. NaN propagates.
Tensor minimum(const Tensor& input, const Operand& other);
/// Like `maximum`, but a NaN loses to a number.
Tensor fmax(const Tensor& input, const Tensor& other);
/// Like `minimum`, but a NaN loses to a number.
Tensor fmin(const Tensor& input, const Tensor& other);
/// Clamps the values to [min, max]. One of the bounds may be omitted. Also in place.
Tensor clamp(const Tensor& input, const Operand& min = {}, const Operand& max = {});
/// Raises the values to at least `min`. Also in place.
Tensor clamp_min(const Tensor& input, const Operand& min);
/// Lowers the values to at most `max`. Also in place.
Tensor clamp_max(const Tensor& input, const Operand& max);
/// Returns input + weight * (end - input). Also in place.
Tensor lerp(const Tensor& input, const Tensor& end, const Operand& weight);
/// Returns input + value * tensor1 * tensor2. Also in place.
Tensor addcmul(const Tensor& input, const Tensor& tensor1, const Tensor& tensor2, Scalar value = 1);
/// Returns input + value * tensor1 / tensor2. Also in place.
Tensor addcdiv(const Tensor& input, const Tensor& tensor1, const Tensor& tensor2, Scalar value = 1);
/// Returns -input. Also in place.
Tensor neg(const Tensor& input);
/// Returns the absolute value. Also in place.
Tensor abs(const Tensor& input);
/// Returns the sign of each element: -1, 0 or 1. Also in place.
Tensor sign(const Tensor& input);
/// Returns the magnitude of `input` with the sign of `other`.
Tensor copysign(const Tensor& input, const Operand& other);
/// Returns 0 where `input` is negative, `values` where it is zero, and 1 where it is positive.
Tensor heaviside(const Tensor& input, const Tensor& values);
/// Returns sqrt(input ^ 2 + other ^ 2), without overflow on the way.
Tensor hypot(const Tensor& input, const Tensor& other);
/// Returns input * input. Also in place.
Tensor square(const Tensor& input);
/// Returns 1 / input. Also in place.
Tensor reciprocal(const Tensor& input);
/// Returns the square root. Also in place.
Tensor sqrt(const Tensor& input);
/// Returns 1 / sqrt(input). Also in place.
Tensor rsqrt(const Tensor& input);

// Rounding

/// Rounds down. Also in place.
Tensor floor(const Tensor& input);
/// Rounds up. Also in place.
Tensor ceil(const Tensor& input);
/// Rounds towards zero. Also in place.
Tensor trunc(const Tensor& input);
/// Rounds to `decimals` decimal places, with ties to even. Also in place.
Tensor round(const Tensor& input, int64_t decimals = 0);
/// Returns input - trunc(input). Also in place.
Tensor frac(const Tensor& input);

// Exponentials and logarithms

/// Returns e to the power `input`. Also in place.
Tensor exp(const Tensor& input);
/// Returns 2 to the power `input`. Also in special. Also in place.
Tensor exp2(const Tensor& input);
/// Returns exp(input) - 1, computed accurately near zero. Also in special. Also in place.
Tensor expm1(const Tensor& input);
/// Returns the natural logarithm. Also in place.
Tensor log(const Tensor& input);
/// Returns the logarithm to base 2. Also in place.
Tensor log2(const Tensor& input);
/// Returns the logarithm to base 10. Also in place.
Tensor log10(const Tensor& input);
/// Returns log(1 + input), computed accurately near zero. Also in special. Also in place.
Tensor log1p(const Tensor& input);
/// Returns log(exp(input) + exp(other)), computed stably.
Tensor logaddexp(const Tensor& input, const Tensor& other);
/// Returns input * log(other), or 0 where `input` is 0. Also in special. Also in place.
Tensor xlogy(const Operand& input, const Operand& other);
/// Returns 1 / (1 + exp(-input)). Also in F. Also in place.
Tensor sigmoid(const Tensor& input);
/// Returns the inverse of `sigmoid`. With `eps`, first clamps `input` to [eps, 1 - eps]. Also in special. Also in
/// place.
Tensor logit(const Tensor& input, std::optional<double> eps = {});
/// Computes the error function. Also in special. Also in place.
Tensor erf(const Tensor& input);
/// Computes the inverse error function. Also in special. Also in place.
Tensor erfinv(const Tensor& input);
/// Returns 1 - erf(input), computed accurately for large inputs. Also in special.
Tensor erfc(const Tensor& input);
/// Returns the logarithm of the magnitude of the gamma function.
Tensor lgamma(const Tensor& input);
/// Returns the derivative of `lgamma`. Also in special.
Tensor digamma(const Tensor& input);
/// Returns max(input, 0). Also in F. Also in place.
Tensor relu(const Tensor& input, bool inplace = false);
/// Returns exp(input), scaled to sum to 1 along `dim`. Also in F.
Tensor softmax(const Tensor& input, int64_t dim, std::optional<DType> dtype = {});
/// Returns log(softmax(input)), computed stably. Also in F.
Tensor log_softmax(const Tensor& input, int64_t dim, std::optional<DType> dtype = {});

// Trigonometry

/// Returns the sine. Also in place.
Tensor sin(const Tensor& input);
/// Returns the cosine. Also in place.
Tensor cos(const Tensor& input);
/// Returns the tangent. Also in place.
Tensor tan(const Tensor& input);
/// Returns the inverse sine. Also in place.
Tensor asin(const Tensor& input);
/// Returns the inverse cosine. Also in place.
Tensor acos(const Tensor& input);
/// Returns the inverse tangent. Also in place.
Tensor atan(const Tensor& input);
/// Returns the angle of the point x = other, y = input, from -pi to pi. Also in place.
Tensor atan2(const Tensor& input, const Tensor& other);
/// Returns the hyperbolic sine. Also in place.
Tensor sinh(const Tensor& input);
/// Returns the hyperbolic cosine. Also in place.
Tensor cosh(const Tensor& input);
/// Returns the hyperbolic tangent. Also in F. Also in place.
Tensor tanh(const Tensor& input);
/// Returns the inverse hyperbolic sine. Also in place.
Tensor asinh(const Tensor& input);
/// Returns the inverse hyperbolic cosine. Also in place.
Tensor acosh(const Tensor& input);
/// Returns the inverse hyperbolic tangent. Also in place.
Tensor atanh(const Tensor& input);
/// Returns sin(pi * input) / (pi * input), or 1 at zero. Also in special.
Tensor sinc(const Tensor& input);
/// Converts degrees to radians.
Tensor deg2rad(const Tensor& input);
/// Converts radians to degrees.
Tensor rad2deg(const Tensor& input);

// Comparison and selection

/// Returns input == other. Also in place.
Tensor eq(const Tensor& input, const Operand& other);
/// Returns input != other. Also in place.
Tensor ne(const Tensor& input, const Operand& other);
/// Returns input < other. Also in place.
Tensor lt(const Tensor& input, const Operand& other);
/// Returns input <= other. Also in place.
Tensor le(const Tensor& input, const Operand& other);
/// Returns input > other. Also in place.
Tensor gt(const Tensor& input, const Operand& other);
/// Returns input >= other. Also in place.
Tensor ge(const Tensor& input, const Operand& other);
/// Tests whether each element is NaN.
Tensor isnan(const Tensor& input);
/// Tests whether each element is infinite.
Tensor isinf(const Tensor& input);
/// Tests whether each element is neither infinite nor NaN.
Tensor isfinite(const Tensor& input);
/// Tests whether each element is negative or -0.
Tensor signbit(const Tensor& input);
/// Tests whether each of `elements` is among `test_elements`. `assume_unique` has no effect.
Tensor isin(const Operand& elements, const Operand& test_elements, bool assume_unique = false, bool invert = false);
/// Tests whether |input - other| <= atol + rtol * |other| for each element.
Tensor isclose(const Tensor& input, const Tensor& other, double rtol = 1e-5, double atol = 1e-8,
               bool equal_nan = false);
/// Computes the elementwise logical NOT. Nonzero values count as true. Also in place.
Tensor logical_not(const Tensor& input);
/// Computes the elementwise logical AND. Nonzero values count as true. Also in place.
Tensor logical_and(const Tensor& input, const Tensor& other);
/// Computes the elementwise logical OR. Nonzero values count as true. Also in place.
Tensor logical_or(const Tensor& input, const Tensor& other);
/// Computes the elementwise logical XOR. Nonzero values count as true. Also in place.
Tensor logical_xor(const Tensor& input, const Tensor& other);
/// Flips every bit of integers or bools. Also in place.
Tensor bitwise_not(const Tensor& input);
/// Returns input & other. Also in place.
Tensor bitwise_and(const Tensor& input, const Operand& other);
/// Returns input | other. Also in place.
Tensor bitwise_or(const Tensor& input, const Operand& other);
/// Returns input ^ other. Also in place.
Tensor bitwise_xor(const Tensor& input, const Operand& other);
/// Returns input << other. A shift that is negative or too long gives 0.
Tensor bitwise_left_shift(const Tensor& input, const Operand& other);
/// Returns input >> other, which keeps the sign. A shift that is negative or too long leaves only the sign.
Tensor bitwise_right_shift(const Tensor& input, const Operand& other);
/// Returns `input` where `condition` is true, and `other` elsewhere.
Tensor where(const Tensor& condition, const Operand& input, const Operand& other);
/// Returns `value` where `mask` is true, and `input` elsewhere. Also in place.
Tensor masked_fill(const Tensor& input, const Tensor& mask, const Operand& value);
/// Replaces NaN and infinities. The infinities default to the largest and lowest finite values. Also in place.
Tensor nan_to_num(const Tensor& input, double nan = 0, std::optional<double> posinf = {},
                  std::optional<double> neginf = {});
/// Returns the lower triangle of each matrix, with zeros above the given diagonal. Also in place.
Tensor tril(const Tensor& input, int64_t diagonal = 0);
/// Returns the upper triangle of each matrix, with zeros below the given diagonal. Also in place.
Tensor triu(const Tensor& input, int64_t diagonal = 0);

// Reductions

/// Returns the sum over `dim`, which defaults to all dimensions.
Tensor sum(const Tensor& input, const IntList& dim = {}, bool keepdim = false, std::optional<DType> dtype = {});
/// Returns the mean over `dim`, which defaults to all dimensions.
Tensor mean(const Tensor& input, const IntList& dim = {}, bool keepdim = false, std::optional<DType> dtype = {});
/// Returns the product over `dim`, which defaults to all dimensions.
Tensor prod(const Tensor& input, std::optional<int64_t> dim = {}, bool keepdim = false,
            std::optional<DType> dtype = {});
/// Returns the variance, with divisor N - correction. `unbiased` is the older way to ask for a correction of 1 or 0.
Tensor var(const Tensor& input, const IntList& dim = {}, Scalar correction = 1, bool keepdim = false,
           std::optional<bool> unbiased = {});
/// Returns the standard deviation: the square root of `var`.
Tensor std(const Tensor& input, const IntList& dim = {}, Scalar correction = 1, bool keepdim = false,
           std::optional<bool> unbiased = {});
/// Same as `linalg.vector_norm`.
Tensor norm(const Tensor& input, double p = 2, const IntList& dim = {}, bool keepdim = false,
            std::optional<DType> dtype = {});
/// Tests whether all elements are nonzero. Unlike in other reductions, an empty `dim` list reduces nothing.
Tensor all(const Tensor& input, const std::optional<IntList>& dim = {}, bool keepdim = false);
/// Tests whether any element is nonzero. Unlike in other reductions, an empty `dim` list reduces nothing.
Tensor any(const Tensor& input, const std::optional<IntList>& dim = {}, bool keepdim = false);
/// Counts the nonzero elements.
Tensor count_nonzero(const Tensor& input, const IntList& dim = {});
/// Returns the maximum over `dim`. Tied elements share the gradient evenly.
Tensor amax(const Tensor& input, const IntList& dim = {}, bool keepdim = false);
/// Returns the minimum over `dim`. Tied elements share the gradient evenly.
Tensor amin(const Tensor& input, const IntList& dim = {}, bool keepdim = false);
/// Returns the index of the maximum, or the first such index if there is a tie.
Tensor argmax(const Tensor& input, std::optional<int64_t> dim = {}, bool keepdim = false);
/// Returns the index of the minimum, or the first such index if there is a tie.
Tensor argmin(const Tensor& input, std::optional<int64_t> dim = {}, bool keepdim = false);
/// Returns the maximum of all elements.
Tensor max(const Tensor& input);
/// Returns the maximum along `dim` and its index, or the first such index if there is a tie.
ValuesIndices max(const Tensor& input, int64_t dim, bool keepdim = false);
/// Same as `maximum`.
Tensor max(const Tensor& input, const Tensor& other);
/// Returns the minimum of all elements.
Tensor min(const Tensor& input);
/// Returns the minimum along `dim` and its index, or the first such index if there is a tie.
ValuesIndices min(const Tensor& input, int64_t dim, bool keepdim = false);
/// Same as `minimum`.
Tensor min(const Tensor& input, const Tensor& other);
/// Returns log(sum(exp(input))), computed stably.
Tensor logsumexp(const Tensor& input, const IntList& dim, bool keepdim = false);
/// Like `sum`, but leaves out NaN.
Tensor nansum(const Tensor& input, const IntList& dim = {}, bool keepdim = false, std::optional<DType> dtype = {});
/// Like `mean`, but leaves out NaN.
Tensor nanmean(const Tensor& input, const IntList& dim = {}, bool keepdim = false, std::optional<DType> dtype = {});
/// Returns `amin` and `amax`.
MinMax aminmax(const Tensor& input, const IntList& dim = {}, bool keepdim = false);

// Statistics

/// Returns `var` and `mean`.
std::array<Tensor, 2> var_mean(const Tensor& x, const IntList& dim = {}, Scalar correction = 1, bool keepdim = false,
                               std::optional<bool> unbiased = {});
/// Returns `std` and `mean`.
std::array<Tensor, 2> std_mean(const Tensor& x, const IntList& dim = {}, Scalar correction = 1, bool keepdim = false,
                               std::optional<bool> unbiased = {});
/// Returns the median of all elements, which is the lower one of two. It is NaN if any element is.
Tensor median(const Tensor& input);
/// Returns the median along `dim`, and its index.
ValuesIndices median(const Tensor& input, int64_t dim, bool keepdim = false);
/// Returns the `k`th smallest value along `dim`, counting from 1, and its index.
ValuesIndices kthvalue(const Tensor& input, int64_t k, int64_t dim = -1, bool keepdim = false);
/// Returns the quantiles `q`, from 0 to 1. `interpolation` is "linear", "lower", "higher", "nearest" or "midpoint".
Tensor quantile(const Tensor& input, const Operand& q, std::optional<int64_t> dim = {}, bool keepdim = false,
                std::string_view interpolation = "linear");
/// Counts the elements in `bins` equal bins from `min` to `max`. If those are equal, the data's own range is used.
Tensor histc(const Tensor& input, int64_t bins = 100, double min = 0, double max = 0);
/// Returns the covariances of the rows. A column counts `fweights` times, and has the importance `aweights`.
Tensor cov(const Tensor& input, int64_t correction = 1, const OptionalTensor& fweights = {},
           const OptionalTensor& aweights = {});
/// Returns the Pearson correlations of the rows.
Tensor corrcoef(const Tensor& input);
/// Returns the `p`-norm of input - other.
Tensor dist(const Tensor& input, const Tensor& other, double p = 2);
/// Returns the `p`-norm distance from each row of `x1` to each row of `x2`. `compute_mode` says when a matrix product,
/// which is faster and less exact, serves for a `p` of 2. By default it does above 25 rows.
Tensor cdist(const Tensor& x1, const Tensor& x2, double p = 2,
             std::string_view compute_mode = "use_mm_for_euclid_dist_if_necessary");
/// Scales each slice along `dim` down to a `p`-norm of at most `maxnorm`.
Tensor renorm(const Tensor& input, double p, int64_t dim, double maxnorm);

// Scans and sorting

/// Returns the cumulative sum along `dim`. Also in place.
Tensor cumsum(const Tensor& input, int64_t dim, std::optional<DType> dtype = {});
/// Returns the cumulative product along `dim`. Also in place.
Tensor cumprod(const Tensor& input, int64_t dim, std::optional<DType> dtype = {});
/// Returns the cumulative maximum along `dim`, and its index, or the last such index if there is a tie.
ValuesIndices cummax(const Tensor& input, int64_t dim);
/// Returns the cumulative minimum along `dim`, and its index, or the last such index if there is a tie.
ValuesIndices cummin(const Tensor& input, int64_t dim);
/// Returns log(cumsum(exp(input))), computed stably.
Tensor logcumsumexp(const Tensor& input, int64_t dim);
/// Takes the differences of neighbours along `dim`, `n` times, after joining `prepend` and `append` to the ends.
Tensor diff(const Tensor& input, int64_t n = 1, int64_t dim = -1, const OptionalTensor& prepend = {},
            const OptionalTensor& append = {});
/// Integrates `y` along `dim` by the trapezoidal rule. Its points are at `x`, or else `dx` apart.
Tensor trapezoid(const Tensor& y, const OptionalTensor& x = {}, double dx = 1, int64_t dim = -1);
/// Sorts along `dim`, and returns the values and their original indices. The sort is always stable. NaN is largest.
ValuesIndices sort(const Tensor& input, int64_t dim = -1, bool descending = false, bool stable = false);
/// Returns the indices that sort `input` along `dim`.
Tensor argsort(const Tensor& input, int64_t dim = -1, bool descending = false, bool stable = false);
/// Returns the `k` largest or smallest values along `dim`, and their indices. The result is always sorted.
ValuesIndices topk(const Tensor& input, int64_t k, int64_t dim = -1, bool largest = true, bool sorted = true);
/// Returns where each of `values` would be inserted in the last dimension of `sorted_sequence`: before equal entries,
/// or with `right` after them. `side` is "left" or "right". `sorter` gives the order of a sequence that is not sorted.
Tensor searchsorted(const Tensor& sorted_sequence, const Operand& values, bool out_int32 = false, bool right = false,
                    std::optional<std::string_view> side = {}, const OptionalTensor& sorter = {});
/// Same as `searchsorted(boundaries, values)`, for 1-D boundaries.
Tensor bucketize(const Operand& values, const Tensor& boundaries, bool out_int32 = false, bool right = false);

// Shapes

/// Returns the same values with a new shape. One size may be -1, and is then inferred.
Tensor reshape(const Tensor& input, const IntList& shape);
/// Same as `reshape`.
Tensor view(const Tensor& input, const IntList& shape);
/// Reshapes `input` to the shape of `other`.
Tensor reshape_as(const Tensor& input, const Tensor& other);
/// Same as `reshape_as`.
Tensor view_as(const Tensor& input, const Tensor& other);
/// Merges the dimensions from `start_dim` to `end_dim` into one.
Tensor flatten(const Tensor& input, int64_t start_dim = 0, int64_t end_dim = -1);
/// Splits one dimension into several. One size may be -1, and is then inferred.
Tensor unflatten(const Tensor& input, int64_t dim, const IntList& sizes);
/// Removes every dimension of size 1.
Tensor squeeze(const Tensor& input);
/// Removes each dimension in `dim` that has size 1.
Tensor squeeze(const Tensor& input, const IntList& dim);
/// Inserts a dimension of size 1.
Tensor unsqueeze(const Tensor& input, int64_t dim);
/// Reorders the dimensions.
Tensor permute(const Tensor& input, const IntList& dims);
/// Moves the dimensions `source` to the positions `destination`. The other dimensions keep their order.
Tensor movedim(const Tensor& input, const IntList& source, const IntList& destination);
/// Swaps two dimensions.
Tensor transpose(const Tensor& input, int64_t dim0, int64_t dim1);
/// Transposes a matrix.
Tensor t(const Tensor& input);
/// Broadcasts dimensions of size 1 to `size` without copying. A size of -1 leaves that dimension unchanged.
Tensor expand(const Tensor& input, const IntList& size);
/// Expands `input` to the shape of `other`.
Tensor expand_as(const Tensor& input, const Tensor& other);
/// Same as `expand`.
Tensor broadcast_to(const Tensor& input, const IntList& size);
/// Returns the diagonal over `dim1` and `dim2`, as the last dimension of the result.
Tensor diagonal(const Tensor& input, int64_t offset = 0, int64_t dim1 = 0, int64_t dim2 = 1);
/// Given a matrix, returns its diagonal. Given a vector, returns a matrix with the vector on that diagonal.
Tensor diag(const Tensor& input, int64_t diagonal = 0);
/// Returns matrices over `dim1` and `dim2` that have the last dimension of `input` on a diagonal.
Tensor diag_embed(const Tensor& input, int64_t offset = 0, int64_t dim1 = -2, int64_t dim2 = -1);
/// Returns sliding windows of `size` elements along `dimension`, `step` apart. A new last dimension holds each window.
Tensor unfold(const Tensor& input, int64_t dimension, int64_t size, int64_t step);
/// Reverses the order of the elements along `dims`.
Tensor flip(const Tensor& input, const IntList& dims);
/// Flips dimension 1.
Tensor fliplr(const Tensor& input);
/// Flips dimension 0.
Tensor flipud(const Tensor& input);
/// Turns the plane of two `dims` by `k` quarters, from the first towards the second.
Tensor rot90(const Tensor& input, int64_t k = 1, const IntList& dims = IntList({0, 1}));
/// Reshapes a scalar to [1].
Tensor atleast_1d(const Tensor& tensor);
/// Applies `atleast_1d` to each tensor.
std::vector<Tensor> atleast_1d(const std::vector<Tensor>& tensors);
/// Reshapes a scalar to [1, 1], and [N] to [1, N].
Tensor atleast_2d(const Tensor& tensor);
/// Applies `atleast_2d` to each tensor.
std::vector<Tensor> atleast_2d(const std::vector<Tensor>& tensors);
/// Applies `atleast_2d`, and then reshapes [M, N] to [M, N, 1].
Tensor atleast_3d(const Tensor& tensor);
/// Applies `atleast_3d` to each tensor.
std::vector<Tensor> atleast_3d(const std::vector<Tensor>& tensors);
/// Expands the tensors to their common shape.
std::vector<Tensor> broadcast_tensors(const std::vector<Tensor>& tensors);
/// Expands vectors to a grid, each along its own dimension. The `indexing` "xy" swaps the first two dimensions.
std::vector<Tensor> meshgrid(const std::vector<Tensor>& tensors, std::string_view indexing = "ij");
/// Returns the slice of `length` elements along `dim` that begins at `start`.
Tensor narrow(const Tensor& input, int64_t dim, int64_t start, int64_t length);
/// Returns the slice at `index` along `dim`, with that dimension removed.
Tensor select(const Tensor& input, int64_t dim, int64_t index);

// Splitting, joining and repeating

/// Splits `input` along `dim` into pieces of size `split_size`. The last piece may be smaller.
std::vector<Tensor> split(const Tensor& input, int64_t split_size, int64_t dim = 0);
/// Splits `input` along `dim` into pieces of the given sizes.
std::vector<Tensor> split(const Tensor& input, const IntList& split_size, int64_t dim = 0);
/// Splits `input` along `dim` into at most `chunks` equal pieces. The last piece may be smaller.
std::vector<Tensor> chunk(const Tensor& input, int64_t chunks, int64_t dim = 0);
/// Splits `input` along `dim` into exactly `sections` pieces, whose sizes differ by at most 1.
std::vector<Tensor> tensor_split(const Tensor& input, int64_t sections, int64_t dim = 0);
/// Splits `input` along `dim` before each of `indices`.
std::vector<Tensor> tensor_split(const Tensor& input, const IntList& indices, int64_t dim = 0);
/// Returns all slices along `dim`, each with that dimension removed.
std::vector<Tensor> unbind(const Tensor& input, int64_t dim = 0);
/// Concatenates tensors along an existing dimension.
Tensor cat(const std::vector<Tensor>& tensors, int64_t dim = 0);
/// Concatenates tensors along a new dimension.
Tensor stack(const std::vector<Tensor>& tensors, int64_t dim = 0);
/// Concatenates vectors, or else along dimension 1.
Tensor hstack(const std::vector<Tensor>& tensors);
/// Concatenates along dimension 0, after `atleast_2d`.
Tensor vstack(const std::vector<Tensor>& tensors);
/// Concatenates along dimension 2, after `atleast_3d`.
Tensor dstack(const std::vector<Tensor>& tensors);
/// Concatenates along dimension 1, with each vector as a column.
Tensor column_stack(const std::vector<Tensor>& tensors);
/// Returns a matrix with the given ones along its diagonal. A vector counts as a row.
Tensor block_diag(const std::vector<Tensor>& tensors);
/// Repeats the whole tensor `repeats` times along each dimension. Extra entries in `repeats` add leading dimensions.
Tensor repeat(const Tensor& input, const IntList& repeats);
/// Like `repeat`, but `dims` may omit leading dimensions, which are then not repeated.
Tensor tile(const Tensor& input, const IntList& dims);
/// Repeats each slice along `dim` `repeats` times. Without `dim`, flattens `input` first.
Tensor repeat_interleave(const Tensor& input, int64_t repeats, std::optional<int64_t> dim = {},
                         std::optional<int64_t> output_size = {});
/// Repeats slice i `repeats[i]` times. `output_size` must be the sum of `repeats`, since ops never read values back.
Tensor repeat_interleave(const Tensor& input, const Tensor& repeats, std::optional<int64_t> dim = {},
                         std::optional<int64_t> output_size = {});
/// Shifts elements by `shifts` along `dims`, wrapping around. Without `dims`, rolls the flattened tensor.
Tensor roll(const Tensor& input, const IntList& shifts, const IntList& dims = {});

// Indexing

/// Returns `input[indices]`, as written in Python.
Tensor index(const Tensor& input, const std::vector<Index>& indices);
/// Returns a copy with `input[indices] = values`, or `+=` with `accumulate`. Among duplicate indices, the last
/// assignment wins. Also in place.
Tensor index_put(const Tensor& input, const std::vector<Index>& indices, const Operand& values,
                 bool accumulate = false);
/// Gathers the values of `input` along `dim` at the positions in `index`.
Tensor gather(const Tensor& input, int64_t dim, const Tensor& index);
/// Like `gather`, but broadcasts the other dimensions. Without `dim`, flattens both tensors first.
Tensor take_along_dim(const Tensor& input, const Tensor& indices, std::optional<int64_t> dim = {});
/// Selects the slices along `dim` that the 1-D tensor `index` lists.
Tensor index_select(const Tensor& input, int64_t dim, const Tensor& index);
/// Returns a copy with `src` written at `index` along `dim`. `reduce` may be "add" or "multiply". Also in place.
Tensor scatter(const Tensor& input, int64_t dim, const Tensor& index, const Tensor& src,
               std::optional<std::string_view> reduce = {});
/// Returns a copy with `value` written at `index` along `dim`. Also in place.
Tensor scatter(const Tensor& input, int64_t dim, const Tensor& index, Scalar value,
               std::optional<std::string_view> reduce = {});
/// Returns a copy with `src` added at `index` along `dim`. Also in place.
Tensor scatter_add(const Tensor& input, int64_t dim, const Tensor& index, const Tensor& src);
/// Returns a copy in which slice i of `alpha * source` is added to slice `index[i]` along `dim`. Also in place.
Tensor index_add(const Tensor& input, int64_t dim, const Tensor& index, const Tensor& source, Scalar alpha = 1);
/// Returns a copy in which `src` is combined with the values at `index` along `dim`, by "sum", "prod", "mean", "amax"
/// or "amin". Without `include_self`, the old values there take no part. Also in place.
Tensor scatter_reduce(const Tensor& input, int64_t dim, const Tensor& index, const Tensor& src, std::string_view reduce,
                      bool include_self = true);
/// Returns a copy in which slice i of `source` replaces slice `index[i]` along `dim`. Also in place.
Tensor index_copy(const Tensor& input, int64_t dim, const Tensor& index, const Tensor& source);
/// Returns a copy in which the slices that `index` lists along `dim` are `value`. Also in place.
Tensor index_fill(const Tensor& input, int64_t dim, const Tensor& index, const Operand& value);
/// Returns a copy in which the elements of `source`, in order, stand where `mask` is true. Also in place.
Tensor masked_scatter(const Tensor& input, const Tensor& mask, const Tensor& source);
/// Returns the elements at the row-major positions in `index`.
Tensor take(const Tensor& input, const Tensor& index);

// Linear algebra

/// Returns the matrix product, broadcast over leading dimensions.
Tensor matmul(const Tensor& input, const Tensor& other);
/// Returns the product of two matrices.
Tensor mm(const Tensor& input, const Tensor& mat2);
/// Returns the products of two batches of matrices.
Tensor bmm(const Tensor& input, const Tensor& mat2);
/// Returns the product of a matrix and a vector.
Tensor mv(const Tensor& input, const Tensor& vec);
/// Returns the inner product of two vectors.
Tensor dot(const Tensor& input, const Tensor& tensor);
/// Returns the outer product of two vectors.
Tensor outer(const Tensor& input, const Tensor& vec2);
/// Returns beta * input + alpha * mm(mat1, mat2). Also in place.
Tensor addmm(const Tensor& input, const Tensor& mat1, const Tensor& mat2, Scalar beta = 1, Scalar alpha = 1);
/// Returns beta * input + alpha * bmm(batch1, batch2). Also in place.
Tensor baddbmm(const Tensor& input, const Tensor& batch1, const Tensor& batch2, Scalar beta = 1, Scalar alpha = 1);
/// Returns beta * input + alpha * mv(mat, vec).
Tensor addmv(const Tensor& input, const Tensor& mat, const Tensor& vec, Scalar beta = 1, Scalar alpha = 1);
/// Returns beta * input + alpha * bmm(batch1, batch2).sum(0).
Tensor addbmm(const Tensor& input, const Tensor& batch1, const Tensor& batch2, Scalar beta = 1, Scalar alpha = 1);
/// Returns beta * input + alpha * outer(vec1, vec2).
Tensor addr(const Tensor& input, const Tensor& vec1, const Tensor& vec2, Scalar beta = 1, Scalar alpha = 1);
/// Sums the products over the last dimension of both. With a scalar, it multiplies.
Tensor inner(const Tensor& input, const Tensor& other);
/// Sums the products over the last `dims` dimensions of `a` and the first of `b`.
Tensor tensordot(const Tensor& a, const Tensor& b, int64_t dims = 2);
/// Sums the products over the dimensions `dims[0]` of `a` and `dims[1]` of `b`.
Tensor tensordot(const Tensor& a, const Tensor& b, const std::vector<IntList>& dims);
/// Returns the Kronecker product.
Tensor kron(const Tensor& input, const Tensor& other);
/// Returns the sum of a matrix's diagonal.
Tensor trace(const Tensor& input);
/// Returns the logarithm of each matrix's determinant, which is NaN if that is negative.
Tensor logdet(const Tensor& input);
/// Computes an Einstein summation, such as "bij,bjk->bik". Operands are contracted from left to right.
Tensor einsum(std::string_view equation, const std::vector<Tensor>& operands);

namespace linalg {

/// Returns sum(|x| ^ ord) ^ (1 / ord). An `ord` of 0 counts nonzeros. +inf and -inf select the max and min of |x|.
Tensor vector_norm(const Tensor& x, double ord = 2, const IntList& dim = {}, bool keepdim = false,
                   std::optional<DType> dtype = {});

}  // namespace linalg

// Signals

/// Returns the short-time Fourier transform of [L] or [N, L], as [..., frequencies, frames, 2] of real and imaginary
/// parts. `hop_length` defaults to n_fft / 4, and `window` to ones. `return_complex` must be false.
Tensor stft(const Tensor& input, int64_t n_fft, std::optional<int64_t> hop_length = {},
            std::optional<int64_t> win_length = {}, const OptionalTensor& window = {}, bool center = true,
            std::string_view pad_mode = "reflect", bool normalized = false, bool onesided = true,
            bool return_complex = false);

// Asynchronous ops, which read values back

/// Returns the indices of the nonzero elements, with one row per element.
Future<Tensor> nonzero(const Tensor& input);
/// Returns the indices of the nonzero elements, with one tensor per dimension.
Future<std::vector<Tensor>> nonzero_as_tuple(const Tensor& input);
/// Returns the elements where `mask` is true, as a 1-D tensor. `input` and `mask` are broadcast together.
Future<Tensor> masked_select(const Tensor& input, const Tensor& mask);
/// Returns true if both tensors have the same shape and values.
Future<bool> equal(const Tensor& input, const Tensor& other);
/// Returns true if `isclose` is true for every element.
Future<bool> allclose(const Tensor& input, const Tensor& other, double rtol = 1e-5, double atol = 1e-8,
                      bool equal_nan = false);

#include "everygrad/generated/in_place.inc"

}  // namespace everygrad
