// Generated from ops.h by `npm run generate`. Do not edit.
// clang-format off
/// Returns zeros with the dtype and device of `input`.
Tensor new_zeros(const IntList& size, const TensorOptions& options = {}) const;
/// Returns ones with the dtype and device of `input`.
Tensor new_ones(const IntList& size, const TensorOptions& options = {}) const;
/// Returns a tensor filled with `fill_value`, with the dtype and device of `input`.
Tensor new_full(const IntList& size, Scalar fill_value, const TensorOptions& options = {}) const;
/// Draws 0 or 1 for each element. `input` holds the probability of drawing 1.
Tensor bernoulli() const;
/// Samples `num_samples` indices from each row of `input`, with probability proportional to the row's weights.
Tensor multinomial(int64_t num_samples, bool replacement = false) const;
/// Fills `input` with uniform random numbers in [from, to).
Tensor uniform_(double from = 0, double to = 1) const;
/// Fills `input` with normal random numbers.
Tensor normal_(double mean = 0, double std = 1) const;
/// Sets each element of `input` to 1 with probability `p`, and to 0 otherwise. `p` defaults to 0.5.
Tensor bernoulli_(const Operand& p = no_operand()) const;
/// Returns a copy that does not share storage with `input`. Gradients flow back to `input`.
Tensor clone() const;
/// Returns the same values, stored in row-major order.
Tensor contiguous() const;
/// Returns a tensor that shares storage with `input`, but is detached from the autograd graph.
Tensor detach() const;
/// Converts to another dtype.
Tensor to(DType dtype) const;
/// Copies to another device.
Tensor to(const Device& device) const;
/// Converts to the dtype of `other`, and copies to its device.
Tensor type_as(const Tensor& other) const;
/// Copies `src` into `input`, broadcasting it and converting its dtype and device as needed.
Tensor copy_(const Tensor& src) const;
/// Sets every element of `input` to `value`.
Tensor fill_(const Operand& value) const;
/// Sets every element of `input` to zero.
Tensor zero_() const;
/// Returns input + alpha * other.
Tensor add(const Operand& other, Scalar alpha = 1) const;
/// Returns input - alpha * other.
Tensor sub(const Operand& other, Scalar alpha = 1) const;
/// Returns input * other.
Tensor mul(const Operand& other) const;
/// Returns input / other. Set `rounding_mode` to "trunc" or "floor" to round the quotient.
Tensor div(const Operand& other, std::optional<std::string_view> rounding_mode = {}) const;
/// Returns input / other, rounded down.
Tensor floor_divide(const Operand& other) const;
/// Returns the remainder of input / other. It has the sign of `other`, as in Python.
Tensor remainder(const Operand& other) const;
/// Returns the remainder of input / other. It has the sign of `input`, as in C.
Tensor fmod(const Operand& other) const;
/// Returns `input` to the power `exponent`.
Tensor pow(const Operand& exponent) const;
/// Returns the elementwise maximum. NaN propagates.
Tensor maximum(const Operand& other) const;
/// Returns the elementwise minimum. NaN propagates.
Tensor minimum(const Operand& other) const;
/// Like `maximum`, but a NaN loses to a number.
Tensor fmax(const Tensor& other) const;
/// Like `minimum`, but a NaN loses to a number.
Tensor fmin(const Tensor& other) const;
/// Clamps the values to [min, max]. One of the bounds may be omitted.
Tensor clamp(const Operand& min = no_operand(), const Operand& max = no_operand()) const;
/// Raises the values to at least `min`.
Tensor clamp_min(const Operand& min) const;
/// Lowers the values to at most `max`.
Tensor clamp_max(const Operand& max) const;
/// Returns input + weight * (end - input).
Tensor lerp(const Tensor& end, const Operand& weight) const;
/// Returns input + value * tensor1 * tensor2.
Tensor addcmul(const Tensor& tensor1, const Tensor& tensor2, Scalar value = 1) const;
/// Returns input + value * tensor1 / tensor2.
Tensor addcdiv(const Tensor& tensor1, const Tensor& tensor2, Scalar value = 1) const;
/// Returns -input.
Tensor neg() const;
/// Returns the absolute value.
Tensor abs() const;
/// Returns the sign of each element: -1, 0 or 1.
Tensor sign() const;
/// Returns the magnitude of `input` with the sign of `other`.
Tensor copysign(const Operand& other) const;
/// Returns 0 where `input` is negative, `values` where it is zero, and 1 where it is positive.
Tensor heaviside(const Tensor& values) const;
/// Returns sqrt(input ^ 2 + other ^ 2), without overflow on the way.
Tensor hypot(const Tensor& other) const;
/// Returns input * input.
Tensor square() const;
/// Returns 1 / input.
Tensor reciprocal() const;
/// Returns the square root.
Tensor sqrt() const;
/// Returns 1 / sqrt(input).
Tensor rsqrt() const;
/// Rounds down.
Tensor floor() const;
/// Rounds up.
Tensor ceil() const;
/// Rounds towards zero.
Tensor trunc() const;
/// Rounds to `decimals` decimal places, with ties to even.
Tensor round(int64_t decimals = 0) const;
/// Returns input - trunc(input).
Tensor frac() const;
/// Returns e to the power `input`.
Tensor exp() const;
/// Returns 2 to the power `input`.
Tensor exp2() const;
/// Returns exp(input) - 1, computed accurately near zero.
Tensor expm1() const;
/// Returns the natural logarithm.
Tensor log() const;
/// Returns the logarithm to base 2.
Tensor log2() const;
/// Returns the logarithm to base 10.
Tensor log10() const;
/// Returns log(1 + input), computed accurately near zero.
Tensor log1p() const;
/// Returns log(exp(input) + exp(other)), computed stably.
Tensor logaddexp(const Tensor& other) const;
/// Returns input * log(other), or 0 where `input` is 0.
Tensor xlogy(const Operand& other) const;
/// Returns 1 / (1 + exp(-input)).
Tensor sigmoid() const;
/// Returns the inverse of `sigmoid`. With `eps`, first clamps `input` to [eps, 1 - eps].
Tensor logit(std::optional<double> eps = {}) const;
/// Computes the error function.
Tensor erf() const;
/// Computes the inverse error function.
Tensor erfinv() const;
/// Returns 1 - erf(input), computed accurately for large inputs.
Tensor erfc() const;
/// Returns the logarithm of the magnitude of the gamma function.
Tensor lgamma() const;
/// Returns the derivative of `lgamma`.
Tensor digamma() const;
/// Returns max(input, 0).
Tensor relu(bool inplace = false) const;
/// Returns exp(input), scaled to sum to 1 along `dim`.
Tensor softmax(int64_t dim, std::optional<DType> dtype = {}) const;
/// Returns log(softmax(input)), computed stably.
Tensor log_softmax(int64_t dim, std::optional<DType> dtype = {}) const;
/// Returns the sine.
Tensor sin() const;
/// Returns the cosine.
Tensor cos() const;
/// Returns the tangent.
Tensor tan() const;
/// Returns the inverse sine.
Tensor asin() const;
/// Returns the inverse cosine.
Tensor acos() const;
/// Returns the inverse tangent.
Tensor atan() const;
/// Returns the angle of the point x = other, y = input, from -pi to pi.
Tensor atan2(const Tensor& other) const;
/// Returns the hyperbolic sine.
Tensor sinh() const;
/// Returns the hyperbolic cosine.
Tensor cosh() const;
/// Returns the hyperbolic tangent.
Tensor tanh() const;
/// Returns the inverse hyperbolic sine.
Tensor asinh() const;
/// Returns the inverse hyperbolic cosine.
Tensor acosh() const;
/// Returns the inverse hyperbolic tangent.
Tensor atanh() const;
/// Returns sin(pi * input) / (pi * input), or 1 at zero.
Tensor sinc() const;
/// Converts degrees to radians.
Tensor deg2rad() const;
/// Converts radians to degrees.
Tensor rad2deg() const;
/// Returns input == other.
Tensor eq(const Operand& other) const;
/// Returns input != other.
Tensor ne(const Operand& other) const;
/// Returns input < other.
Tensor lt(const Operand& other) const;
/// Returns input <= other.
Tensor le(const Operand& other) const;
/// Returns input > other.
Tensor gt(const Operand& other) const;
/// Returns input >= other.
Tensor ge(const Operand& other) const;
/// Tests whether each element is NaN.
Tensor isnan() const;
/// Tests whether each element is infinite.
Tensor isinf() const;
/// Tests whether each element is neither infinite nor NaN.
Tensor isfinite() const;
/// Tests whether each element is negative or -0.
Tensor signbit() const;
/// Tests whether |input - other| <= atol + rtol * |other| for each element.
Tensor isclose(const Tensor& other, double rtol = 1e-5, double atol = 1e-8, bool equal_nan = false) const;
/// Computes the elementwise logical NOT. Nonzero values count as true.
Tensor logical_not() const;
/// Computes the elementwise logical AND. Nonzero values count as true.
Tensor logical_and(const Tensor& other) const;
/// Computes the elementwise logical OR. Nonzero values count as true.
Tensor logical_or(const Tensor& other) const;
/// Computes the elementwise logical XOR. Nonzero values count as true.
Tensor logical_xor(const Tensor& other) const;
/// Flips every bit of integers or bools.
Tensor bitwise_not() const;
/// Returns input & other.
Tensor bitwise_and(const Operand& other) const;
/// Returns input | other.
Tensor bitwise_or(const Operand& other) const;
/// Returns input ^ other.
Tensor bitwise_xor(const Operand& other) const;
/// Returns input << other. A shift that is negative or too long gives 0.
Tensor bitwise_left_shift(const Operand& other) const;
/// Returns input >> other, which keeps the sign. A shift that is negative or too long leaves only the sign.
Tensor bitwise_right_shift(const Operand& other) const;
/// Returns `value` where `mask` is true, and `input` elsewhere.
Tensor masked_fill(const Tensor& mask, const Operand& value) const;
/// Replaces NaN and infinities. The infinities default to the largest and lowest finite values.
Tensor nan_to_num(double nan = 0, std::optional<double> posinf = {}, std::optional<double> neginf = {}) const;
/// Returns the lower triangle of each matrix, with zeros above the given diagonal.
Tensor tril(int64_t diagonal = 0) const;
/// Returns the upper triangle of each matrix, with zeros below the given diagonal.
Tensor triu(int64_t diagonal = 0) const;
/// Returns the sum over `dim`, which defaults to all dimensions.
Tensor sum(const IntList& dim = {}, bool keepdim = false, std::optional<DType> dtype = {}) const;
/// Returns the mean over `dim`, which defaults to all dimensions.
Tensor mean(const IntList& dim = {}, bool keepdim = false, std::optional<DType> dtype = {}) const;
/// Returns the product over `dim`, which defaults to all dimensions.
Tensor prod(std::optional<int64_t> dim = {}, bool keepdim = false, std::optional<DType> dtype = {}) const;
/// Returns the variance, with divisor N - correction. `unbiased` is the older way to ask for a correction of 1 or 0.
Tensor var(const IntList& dim = {}, Scalar correction = 1, bool keepdim = false, std::optional<bool> unbiased = {}) const;
/// Returns the standard deviation: the square root of `var`.
Tensor std(const IntList& dim = {}, Scalar correction = 1, bool keepdim = false, std::optional<bool> unbiased = {}) const;
/// Same as `linalg.vector_norm`.
Tensor norm(double p = 2, const IntList& dim = {}, bool keepdim = false, std::optional<DType> dtype = {}) const;
/// Tests whether all elements are nonzero. Unlike in other reductions, an empty `dim` list reduces nothing.
Tensor all(const std::optional<IntList>& dim = {}, bool keepdim = false) const;
/// Tests whether any element is nonzero. Unlike in other reductions, an empty `dim` list reduces nothing.
Tensor any(const std::optional<IntList>& dim = {}, bool keepdim = false) const;
/// Counts the nonzero elements.
Tensor count_nonzero(const IntList& dim = {}) const;
/// Returns the maximum over `dim`. Tied elements share the gradient evenly.
Tensor amax(const IntList& dim = {}, bool keepdim = false) const;
/// Returns the minimum over `dim`. Tied elements share the gradient evenly.
Tensor amin(const IntList& dim = {}, bool keepdim = false) const;
/// Returns the index of the maximum, or the first such index if there is a tie.
Tensor argmax(std::optional<int64_t> dim = {}, bool keepdim = false) const;
/// Returns the index of the minimum, or the first such index if there is a tie.
Tensor argmin(std::optional<int64_t> dim = {}, bool keepdim = false) const;
/// Returns the maximum of all elements.
Tensor max() const;
/// Returns the maximum along `dim` and its index, or the first such index if there is a tie.
ValuesIndices max(int64_t dim, bool keepdim = false) const;
/// Same as `maximum`.
Tensor max(const Tensor& other) const;
/// Returns the minimum of all elements.
Tensor min() const;
/// Returns the minimum along `dim` and its index, or the first such index if there is a tie.
ValuesIndices min(int64_t dim, bool keepdim = false) const;
/// Same as `minimum`.
Tensor min(const Tensor& other) const;
/// Returns log(sum(exp(input))), computed stably.
Tensor logsumexp(const IntList& dim, bool keepdim = false) const;
/// Like `sum`, but leaves out NaN.
Tensor nansum(const IntList& dim = {}, bool keepdim = false, std::optional<DType> dtype = {}) const;
/// Like `mean`, but leaves out NaN.
Tensor nanmean(const IntList& dim = {}, bool keepdim = false, std::optional<DType> dtype = {}) const;
/// Returns `amin` and `amax`.
MinMax aminmax(const IntList& dim = {}, bool keepdim = false) const;
/// Returns the median of all elements, which is the lower one of two. It is NaN if any element is.
Tensor median() const;
/// Returns the median along `dim`, and its index.
ValuesIndices median(int64_t dim, bool keepdim = false) const;
/// Returns the `k`th smallest value along `dim`, counting from 1, and its index.
ValuesIndices kthvalue(int64_t k, int64_t dim = -1, bool keepdim = false) const;
/// Returns the quantiles `q`, from 0 to 1. `interpolation` is "linear", "lower", "higher", "nearest" or "midpoint".
Tensor quantile(const Operand& q, std::optional<int64_t> dim = {}, bool keepdim = false, std::string_view interpolation = "linear") const;
/// Counts the elements in `bins` equal bins from `min` to `max`. If those are equal, the data's own range is used.
Tensor histc(int64_t bins = 100, double min = 0, double max = 0) const;
/// Returns the covariances of the rows. A column counts `fweights` times, and has the importance `aweights`.
Tensor cov(int64_t correction = 1, const OptionalTensor& fweights = {}, const OptionalTensor& aweights = {}) const;
/// Returns the Pearson correlations of the rows.
Tensor corrcoef() const;
/// Returns the `p`-norm of input - other.
Tensor dist(const Tensor& other, double p = 2) const;
/// Scales each slice along `dim` down to a `p`-norm of at most `maxnorm`.
Tensor renorm(double p, int64_t dim, double maxnorm) const;
/// Returns the cumulative sum along `dim`.
Tensor cumsum(int64_t dim, std::optional<DType> dtype = {}) const;
/// Returns the cumulative product along `dim`.
Tensor cumprod(int64_t dim, std::optional<DType> dtype = {}) const;
/// Returns the cumulative maximum along `dim`, and its index, or the last such index if there is a tie.
ValuesIndices cummax(int64_t dim) const;
/// Returns the cumulative minimum along `dim`, and its index, or the last such index if there is a tie.
ValuesIndices cummin(int64_t dim) const;
/// Returns log(cumsum(exp(input))), computed stably.
Tensor logcumsumexp(int64_t dim) const;
/// Takes the differences of neighbours along `dim`, `n` times, after joining `prepend` and `append` to the ends.
Tensor diff(int64_t n = 1, int64_t dim = -1, const OptionalTensor& prepend = {}, const OptionalTensor& append = {}) const;
/// Sorts along `dim`, and returns the values and their original indices. The sort is always stable. NaN is largest.
ValuesIndices sort(int64_t dim = -1, bool descending = false, bool stable = false) const;
/// Returns the indices that sort `input` along `dim`.
Tensor argsort(int64_t dim = -1, bool descending = false, bool stable = false) const;
/// Returns the `k` largest or smallest values along `dim`, and their indices. The result is always sorted.
ValuesIndices topk(int64_t k, int64_t dim = -1, bool largest = true, bool sorted = true) const;
/// Returns the same values with a new shape. One size may be -1, and is then inferred.
Tensor reshape(const IntList& shape) const;
/// Same as `reshape`.
Tensor view(const IntList& shape) const;
/// Reshapes `input` to the shape of `other`.
Tensor reshape_as(const Tensor& other) const;
/// Same as `reshape_as`.
Tensor view_as(const Tensor& other) const;
/// Merges the dimensions from `start_dim` to `end_dim` into one.
Tensor flatten(int64_t start_dim = 0, int64_t end_dim = -1) const;
/// Splits one dimension into several. One size may be -1, and is then inferred.
Tensor unflatten(int64_t dim, const IntList& sizes) const;
/// Removes every dimension of size 1.
Tensor squeeze() const;
/// Removes each dimension in `dim` that has size 1.
Tensor squeeze(const IntList& dim) const;
/// Inserts a dimension of size 1.
Tensor unsqueeze(int64_t dim) const;
/// Reorders the dimensions.
Tensor permute(const IntList& dims) const;
/// Moves the dimensions `source` to the positions `destination`. The other dimensions keep their order.
Tensor movedim(const IntList& source, const IntList& destination) const;
/// Swaps two dimensions.
Tensor transpose(int64_t dim0, int64_t dim1) const;
/// Transposes a matrix.
Tensor t() const;
/// Broadcasts dimensions of size 1 to `size` without copying. A size of -1 leaves that dimension unchanged.
Tensor expand(const IntList& size) const;
/// Expands `input` to the shape of `other`.
Tensor expand_as(const Tensor& other) const;
/// Same as `expand`.
Tensor broadcast_to(const IntList& size) const;
/// Returns the diagonal over `dim1` and `dim2`, as the last dimension of the result.
Tensor diagonal(int64_t offset = 0, int64_t dim1 = 0, int64_t dim2 = 1) const;
/// Given a matrix, returns its diagonal. Given a vector, returns a matrix with the vector on that diagonal.
Tensor diag(int64_t diagonal = 0) const;
/// Returns matrices over `dim1` and `dim2` that have the last dimension of `input` on a diagonal.
Tensor diag_embed(int64_t offset = 0, int64_t dim1 = -2, int64_t dim2 = -1) const;
/// Returns sliding windows of `size` elements along `dimension`, `step` apart. A new last dimension holds each window.
Tensor unfold(int64_t dimension, int64_t size, int64_t step) const;
/// Reverses the order of the elements along `dims`.
Tensor flip(const IntList& dims) const;
/// Flips dimension 1.
Tensor fliplr() const;
/// Flips dimension 0.
Tensor flipud() const;
/// Turns the plane of two `dims` by `k` quarters, from the first towards the second.
Tensor rot90(int64_t k = 1, const IntList& dims = IntList({0, 1})) const;
/// Returns the slice of `length` elements along `dim` that begins at `start`.
Tensor narrow(int64_t dim, int64_t start, int64_t length) const;
/// Returns the slice at `index` along `dim`, with that dimension removed.
Tensor select(int64_t dim, int64_t index) const;
/// Splits `input` along `dim` into pieces of size `split_size`. The last piece may be smaller.
std::vector<Tensor> split(int64_t split_size, int64_t dim = 0) const;
/// Splits `input` along `dim` into pieces of the given sizes.
std::vector<Tensor> split(const IntList& split_size, int64_t dim = 0) const;
/// Splits `input` along `dim` into at most `chunks` equal pieces. The last piece may be smaller.
std::vector<Tensor> chunk(int64_t chunks, int64_t dim = 0) const;
/// Splits `input` along `dim` into exactly `sections` pieces, whose sizes differ by at most 1.
std::vector<Tensor> tensor_split(int64_t sections, int64_t dim = 0) const;
/// Splits `input` along `dim` before each of `indices`.
std::vector<Tensor> tensor_split(const IntList& indices, int64_t dim = 0) const;
/// Returns all slices along `dim`, each with that dimension removed.
std::vector<Tensor> unbind(int64_t dim = 0) const;
/// Repeats the whole tensor `repeats` times along each dimension. Extra entries in `repeats` add leading dimensions.
Tensor repeat(const IntList& repeats) const;
/// Like `repeat`, but `dims` may omit leading dimensions, which are then not repeated.
Tensor tile(const IntList& dims) const;
/// Repeats each slice along `dim` `repeats` times. Without `dim`, flattens `input` first.
Tensor repeat_interleave(int64_t repeats, std::optional<int64_t> dim = {}, std::optional<int64_t> output_size = {}) const;
/// Repeats slice i `repeats[i]` times. `output_size` must be the sum of `repeats`, since ops never read values back.
Tensor repeat_interleave(const Tensor& repeats, std::optional<int64_t> dim = {}, std::optional<int64_t> output_size = {}) const;
/// Shifts elements by `shifts` along `dims`, wrapping around. Without `dims`, rolls the flattened tensor.
Tensor roll(const IntList& shifts, const IntList& dims = {}) const;
/// Returns `input[indices]`, as written in Python.
Tensor index(const std::vector<Index>& indices) const;
/// Returns a copy with `input[indices] = values`, or `+=` with `accumulate`. Among duplicate indices, the last assignment wins.
Tensor index_put(const std::vector<Index>& indices, const Operand& values, bool accumulate = false) const;
/// Gathers the values of `input` along `dim` at the positions in `index`.
Tensor gather(int64_t dim, const Tensor& index) const;
/// Like `gather`, but broadcasts the other dimensions. Without `dim`, flattens both tensors first.
Tensor take_along_dim(const Tensor& indices, std::optional<int64_t> dim = {}) const;
/// Selects the slices along `dim` that the 1-D tensor `index` lists.
Tensor index_select(int64_t dim, const Tensor& index) const;
/// Returns a copy with `src` written at `index` along `dim`. `reduce` may be "add" or "multiply".
Tensor scatter(int64_t dim, const Tensor& index, const Tensor& src, std::optional<std::string_view> reduce = {}) const;
/// Returns a copy with `value` written at `index` along `dim`.
Tensor scatter(int64_t dim, const Tensor& index, Scalar value, std::optional<std::string_view> reduce = {}) const;
/// Returns a copy with `src` added at `index` along `dim`.
Tensor scatter_add(int64_t dim, const Tensor& index, const Tensor& src) const;
/// Returns a copy in which slice i of `alpha * source` is added to slice `index[i]` along `dim`.
Tensor index_add(int64_t dim, const Tensor& index, const Tensor& source, Scalar alpha = 1) const;
/// Returns a copy in which `src` is combined with the values at `index` along `dim`, by "sum", "prod", "mean", "amax" or "amin". Without `include_self`, the old values there take no part.
Tensor scatter_reduce(int64_t dim, const Tensor& index, const Tensor& src, std::string_view reduce, bool include_self = true) const;
/// Returns a copy in which slice i of `source` replaces slice `index[i]` along `dim`.
Tensor index_copy(int64_t dim, const Tensor& index, const Tensor& source) const;
/// Returns a copy in which the slices that `index` lists along `dim` are `value`.
Tensor index_fill(int64_t dim, const Tensor& index, const Operand& value) const;
/// Returns a copy in which the elements of `source`, in order, stand where `mask` is true.
Tensor masked_scatter(const Tensor& mask, const Tensor& source) const;
/// Returns the elements at the row-major positions in `index`.
Tensor take(const Tensor& index) const;
/// Returns the matrix product, broadcast over leading dimensions.
Tensor matmul(const Tensor& other) const;
/// Returns the product of two matrices.
Tensor mm(const Tensor& mat2) const;
/// Returns the products of two batches of matrices.
Tensor bmm(const Tensor& mat2) const;
/// Returns the product of a matrix and a vector.
Tensor mv(const Tensor& vec) const;
/// Returns the inner product of two vectors.
Tensor dot(const Tensor& tensor) const;
/// Returns the outer product of two vectors.
Tensor outer(const Tensor& vec2) const;
/// Returns beta * input + alpha * mm(mat1, mat2).
Tensor addmm(const Tensor& mat1, const Tensor& mat2, Scalar beta = 1, Scalar alpha = 1) const;
/// Returns beta * input + alpha * bmm(batch1, batch2).
Tensor baddbmm(const Tensor& batch1, const Tensor& batch2, Scalar beta = 1, Scalar alpha = 1) const;
/// Returns beta * input + alpha * mv(mat, vec).
Tensor addmv(const Tensor& mat, const Tensor& vec, Scalar beta = 1, Scalar alpha = 1) const;
/// Returns beta * input + alpha * bmm(batch1, batch2).sum(0).
Tensor addbmm(const Tensor& batch1, const Tensor& batch2, Scalar beta = 1, Scalar alpha = 1) const;
/// Returns beta * input + alpha * outer(vec1, vec2).
Tensor addr(const Tensor& vec1, const Tensor& vec2, Scalar beta = 1, Scalar alpha = 1) const;
/// Sums the products over the last dimension of both. With a scalar, it multiplies.
Tensor inner(const Tensor& other) const;
/// Returns the Kronecker product.
Tensor kron(const Tensor& other) const;
/// Returns the sum of a matrix's diagonal.
Tensor trace() const;
/// Returns the logarithm of each matrix's determinant, which is NaN if that is negative.
Tensor logdet() const;
/// Returns the short-time Fourier transform of [L] or [N, L], as [..., frequencies, frames, 2] of real and imaginary parts. `hop_length` defaults to n_fft / 4, and `window` to ones. `return_complex` must be false.
Tensor stft(int64_t n_fft, std::optional<int64_t> hop_length = {}, std::optional<int64_t> win_length = {}, const OptionalTensor& window = {}, bool center = true, std::string_view pad_mode = "reflect", bool normalized = false, bool onesided = true, bool return_complex = false) const;
/// Returns the indices of the nonzero elements, with one row per element.
Future<Tensor> nonzero() const;
/// Returns the indices of the nonzero elements, with one tensor per dimension.
Future<std::vector<Tensor>> nonzero_as_tuple() const;
/// Returns the elements where `mask` is true, as a 1-D tensor. `input` and `mask` are broadcast together.
Future<Tensor> masked_select(const Tensor& mask) const;
/// Returns true if both tensors have the same shape and values.
Future<bool> equal(const Tensor& other) const;
/// Returns true if `isclose` is true for every element.
Future<bool> allclose(const Tensor& other, double rtol = 1e-5, double atol = 1e-8, bool equal_nan = false) const;
/// In-place version of `add`.
Tensor add_(const Operand& other, Scalar alpha = 1) const;
/// In-place version of `sub`.
Tensor sub_(const Operand& other, Scalar alpha = 1) const;
/// In-place version of `mul`.
Tensor mul_(const Operand& other) const;
/// In-place version of `div`.
Tensor div_(const Operand& other, std::optional<std::string_view> rounding_mode = {}) const;
/// In-place version of `floor_divide`.
Tensor floor_divide_(const Operand& other) const;
/// In-place version of `remainder`.
Tensor remainder_(const Operand& other) const;
/// In-place version of `fmod`.
Tensor fmod_(const Operand& other) const;
/// In-place version of `pow`.
Tensor pow_(const Operand& exponent) const;
/// In-place version of `clamp`.
Tensor clamp_(const Operand& min = no_operand(), const Operand& max = no_operand()) const;
/// In-place version of `clamp_min`.
Tensor clamp_min_(const Operand& min) const;
/// In-place version of `clamp_max`.
Tensor clamp_max_(const Operand& max) const;
/// In-place version of `lerp`.
Tensor lerp_(const Tensor& end, const Operand& weight) const;
/// In-place version of `addcmul`.
Tensor addcmul_(const Tensor& tensor1, const Tensor& tensor2, Scalar value = 1) const;
/// In-place version of `addcdiv`.
Tensor addcdiv_(const Tensor& tensor1, const Tensor& tensor2, Scalar value = 1) const;
/// In-place version of `neg`.
Tensor neg_() const;
/// In-place version of `abs`.
Tensor abs_() const;
/// In-place version of `sign`.
Tensor sign_() const;
/// In-place version of `square`.
Tensor square_() const;
/// In-place version of `reciprocal`.
Tensor reciprocal_() const;
/// In-place version of `sqrt`.
Tensor sqrt_() const;
/// In-place version of `rsqrt`.
Tensor rsqrt_() const;
/// In-place version of `floor`.
Tensor floor_() const;
/// In-place version of `ceil`.
Tensor ceil_() const;
/// In-place version of `trunc`.
Tensor trunc_() const;
/// In-place version of `round`.
Tensor round_(int64_t decimals = 0) const;
/// In-place version of `frac`.
Tensor frac_() const;
/// In-place version of `exp`.
Tensor exp_() const;
/// In-place version of `exp2`.
Tensor exp2_() const;
/// In-place version of `expm1`.
Tensor expm1_() const;
/// In-place version of `log`.
Tensor log_() const;
/// In-place version of `log2`.
Tensor log2_() const;
/// In-place version of `log10`.
Tensor log10_() const;
/// In-place version of `log1p`.
Tensor log1p_() const;
/// In-place version of `xlogy`.
Tensor xlogy_(const Operand& other) const;
/// In-place version of `sigmoid`.
Tensor sigmoid_() const;
/// In-place version of `logit`.
Tensor logit_(std::optional<double> eps = {}) const;
/// In-place version of `erf`.
Tensor erf_() const;
/// In-place version of `erfinv`.
Tensor erfinv_() const;
/// In-place version of `relu`.
Tensor relu_() const;
/// In-place version of `sin`.
Tensor sin_() const;
/// In-place version of `cos`.
Tensor cos_() const;
/// In-place version of `tan`.
Tensor tan_() const;
/// In-place version of `asin`.
Tensor asin_() const;
/// In-place version of `acos`.
Tensor acos_() const;
/// In-place version of `atan`.
Tensor atan_() const;
/// In-place version of `atan2`.
Tensor atan2_(const Tensor& other) const;
/// In-place version of `sinh`.
Tensor sinh_() const;
/// In-place version of `cosh`.
Tensor cosh_() const;
/// In-place version of `tanh`.
Tensor tanh_() const;
/// In-place version of `asinh`.
Tensor asinh_() const;
/// In-place version of `acosh`.
Tensor acosh_() const;
/// In-place version of `atanh`.
Tensor atanh_() const;
/// In-place version of `eq`.
Tensor eq_(const Operand& other) const;
/// In-place version of `ne`.
Tensor ne_(const Operand& other) const;
/// In-place version of `lt`.
Tensor lt_(const Operand& other) const;
/// In-place version of `le`.
Tensor le_(const Operand& other) const;
/// In-place version of `gt`.
Tensor gt_(const Operand& other) const;
/// In-place version of `ge`.
Tensor ge_(const Operand& other) const;
/// In-place version of `logical_not`.
Tensor logical_not_() const;
/// In-place version of `logical_and`.
Tensor logical_and_(const Tensor& other) const;
/// In-place version of `logical_or`.
Tensor logical_or_(const Tensor& other) const;
/// In-place version of `logical_xor`.
Tensor logical_xor_(const Tensor& other) const;
/// In-place version of `bitwise_not`.
Tensor bitwise_not_() const;
/// In-place version of `bitwise_and`.
Tensor bitwise_and_(const Operand& other) const;
/// In-place version of `bitwise_or`.
Tensor bitwise_or_(const Operand& other) const;
/// In-place version of `bitwise_xor`.
Tensor bitwise_xor_(const Operand& other) const;
/// In-place version of `masked_fill`.
Tensor masked_fill_(const Tensor& mask, const Operand& value) const;
/// In-place version of `nan_to_num`.
Tensor nan_to_num_(double nan = 0, std::optional<double> posinf = {}, std::optional<double> neginf = {}) const;
/// In-place version of `tril`.
Tensor tril_(int64_t diagonal = 0) const;
/// In-place version of `triu`.
Tensor triu_(int64_t diagonal = 0) const;
/// In-place version of `cumsum`.
Tensor cumsum_(int64_t dim, std::optional<DType> dtype = {}) const;
/// In-place version of `cumprod`.
Tensor cumprod_(int64_t dim, std::optional<DType> dtype = {}) const;
/// In-place version of `index_put`.
Tensor index_put_(const std::vector<Index>& indices, const Operand& values, bool accumulate = false) const;
/// In-place version of `scatter`.
Tensor scatter_(int64_t dim, const Tensor& index, const Tensor& src, std::optional<std::string_view> reduce = {}) const;
/// In-place version of `scatter`.
Tensor scatter_(int64_t dim, const Tensor& index, Scalar value, std::optional<std::string_view> reduce = {}) const;
/// In-place version of `scatter_add`.
Tensor scatter_add_(int64_t dim, const Tensor& index, const Tensor& src) const;
/// In-place version of `index_add`.
Tensor index_add_(int64_t dim, const Tensor& index, const Tensor& source, Scalar alpha = 1) const;
/// In-place version of `scatter_reduce`.
Tensor scatter_reduce_(int64_t dim, const Tensor& index, const Tensor& src, std::string_view reduce, bool include_self = true) const;
/// In-place version of `index_copy`.
Tensor index_copy_(int64_t dim, const Tensor& index, const Tensor& source) const;
/// In-place version of `index_fill`.
Tensor index_fill_(int64_t dim, const Tensor& index, const Operand& value) const;
/// In-place version of `masked_scatter`.
Tensor masked_scatter_(const Tensor& mask, const Tensor& source) const;
/// In-place version of `addmm`.
Tensor addmm_(const Tensor& mat1, const Tensor& mat2, Scalar beta = 1, Scalar alpha = 1) const;
/// In-place version of `baddbmm`.
Tensor baddbmm_(const Tensor& batch1, const Tensor& batch2, Scalar beta = 1, Scalar alpha = 1) const;

private:
static const Operand& no_operand();

public:
