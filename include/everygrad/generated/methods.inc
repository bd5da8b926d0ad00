// Generated from ops.h by `npm run generate`. Do not edit.
// clang-format off
/// Zeros with the dtype and device of `input`.
Tensor new_zeros(const IntList& size, const TensorOptions& options = {}) const;
/// Ones with the dtype and device of `input`.
Tensor new_ones(const IntList& size, const TensorOptions& options = {}) const;
/// One number, with the dtype and device of `input`.
Tensor new_full(const IntList& size, Scalar fill_value, const TensorOptions& options = {}) const;
/// 1 with the probability that `input` gives, and otherwise 0.
Tensor bernoulli() const;
/// For each row of weights, indices drawn in proportion to them.
Tensor multinomial(int64_t num_samples, bool replacement = false) const;
/// Draws every element of `input` uniformly from [from, to).
Tensor uniform_(double from = 0, double to = 1) const;
/// Draws every element of `input` from a normal distribution.
Tensor normal_(double mean = 0, double std = 1) const;
/// Sets every element of `input` to 1 with probability `p`, by default a half, and otherwise to 0.
Tensor bernoulli_(const Operand& p = no_operand()) const;
/// The same values in a cell of their own. Gradients flow through.
Tensor clone() const;
/// The same values, stored in row-major order.
Tensor contiguous() const;
/// The same cell, cut off from the gradient.
Tensor detach() const;
/// Converts to another dtype.
Tensor to(DType dtype) const;
/// Copies to another device.
Tensor to(const Device& device) const;
/// Converts to the dtype of `other`, and copies to its device.
Tensor type_as(const Tensor& other) const;
/// Gives `input` the values of `src`, broadcast, converted and moved to fit.
Tensor copy_(const Tensor& src) const;
/// Sets every element of `input` to `value`.
Tensor fill_(const Operand& value) const;
/// Sets every element of `input` to zero.
Tensor zero_() const;
/// input + alpha * other.
Tensor add(const Operand& other, Scalar alpha = 1) const;
/// input - alpha * other.
Tensor sub(const Operand& other, Scalar alpha = 1) const;
/// input * other.
Tensor mul(const Operand& other) const;
/// input / other; `rounding_mode` is "trunc" or "floor" to round the quotient.
Tensor div(const Operand& other, std::optional<std::string_view> rounding_mode = {}) const;
/// input / other, rounded down.
Tensor floor_divide(const Operand& other) const;
/// The remainder that has the sign of `other`, as in Python.
Tensor remainder(const Operand& other) const;
/// The remainder that has the sign of `input`, as in C.
Tensor fmod(const Operand& other) const;
/// `input` to the power `exponent`.
Tensor pow(const Operand& exponent) const;
/// The larger of each pair. NaN wins.
Tensor maximum(const Operand& other) const;
/// The smaller of each pair. NaN wins.
Tensor minimum(const Operand& other) const;
/// Limits the values to [min, max]; one bound may be left out.
Tensor clamp(const Operand& min = no_operand(), const Operand& max = no_operand()) const;
/// input + weight * (end - input).
Tensor lerp(const Tensor& end, const Operand& weight) const;
/// input + value * tensor1 * tensor2.
Tensor addcmul(const Tensor& tensor1, const Tensor& tensor2, Scalar value = 1) const;
/// input + value * tensor1 / tensor2.
Tensor addcdiv(const Tensor& tensor1, const Tensor& tensor2, Scalar value = 1) const;
/// -input.
Tensor neg() const;
/// The absolute value.
Tensor abs() const;
/// -1, 0 or 1.
Tensor sign() const;
/// input * input.
Tensor square() const;
/// 1 / input.
Tensor reciprocal() const;
/// The square root.
Tensor sqrt() const;
/// 1 / sqrt(input).
Tensor rsqrt() const;
/// Rounds down.
Tensor floor() const;
/// Rounds up.
Tensor ceil() const;
/// Rounds towards zero.
Tensor trunc() const;
/// Rounds to `decimals` places, and a half to the even neighbour.
Tensor round(int64_t decimals = 0) const;
/// input - trunc(input).
Tensor frac() const;
/// e to the power `input`.
Tensor exp() const;
/// 2 to the power `input`.
Tensor exp2() const;
/// exp(input) - 1, accurate near zero.
Tensor expm1() const;
/// The natural logarithm.
Tensor log() const;
/// The logarithm to base 2.
Tensor log2() const;
/// The logarithm to base 10.
Tensor log10() const;
/// log(1 + input), accurate near zero.
Tensor log1p() const;
/// log(exp(input) + exp(other)), computed stably.
Tensor logaddexp(const Tensor& other) const;
/// input * log(other), and 0 where `input` is.
Tensor xlogy(const Operand& other) const;
/// 1 / (1 + exp(-input)).
Tensor sigmoid() const;
/// The inverse of `sigmoid`, after limiting the input to [eps, 1 - eps].
Tensor logit(std::optional<double> eps = {}) const;
/// The error function.
Tensor erf() const;
/// The inverse of the error function.
Tensor erfinv() const;
/// max(input, 0).
Tensor relu(bool inplace = false) const;
/// exp(input), scaled to sum to 1 along `dim`.
Tensor softmax(int64_t dim, std::optional<DType> dtype = {}) const;
/// log(softmax(input)), computed stably.
Tensor log_softmax(int64_t dim, std::optional<DType> dtype = {}) const;
/// The sine.
Tensor sin() const;
/// The cosine.
Tensor cos() const;
/// The tangent.
Tensor tan() const;
/// The inverse sine.
Tensor asin() const;
/// The inverse cosine.
Tensor acos() const;
/// The inverse tangent.
Tensor atan() const;
/// The angle of the point (other, input), from -pi to pi.
Tensor atan2(const Tensor& other) const;
/// The hyperbolic sine.
Tensor sinh() const;
/// The hyperbolic cosine.
Tensor cosh() const;
/// The hyperbolic tangent.
Tensor tanh() const;
/// The inverse hyperbolic sine.
Tensor asinh() const;
/// The inverse hyperbolic cosine.
Tensor acosh() const;
/// The inverse hyperbolic tangent.
Tensor atanh() const;
/// input == other.
Tensor eq(const Operand& other) const;
/// input != other.
Tensor ne(const Operand& other) const;
/// input < other.
Tensor lt(const Operand& other) const;
/// input <= other.
Tensor le(const Operand& other) const;
/// input > other.
Tensor gt(const Operand& other) const;
/// input >= other.
Tensor ge(const Operand& other) const;
/// Whether each value is NaN.
Tensor isnan() const;
/// Whether each value is infinite.
Tensor isinf() const;
/// Whether each value is neither infinite nor NaN.
Tensor isfinite() const;
/// Whether |input - other| <= atol + rtol * |other|.
Tensor isclose(const Tensor& other, double rtol = 1e-5, double atol = 1e-8, bool equal_nan = false) const;
/// Whether each value is zero.
Tensor logical_not() const;
/// Whether both values are nonzero.
Tensor logical_and(const Tensor& other) const;
/// Whether either value is nonzero.
Tensor logical_or(const Tensor& other) const;
/// Whether just one of the values is nonzero.
Tensor logical_xor(const Tensor& other) const;
/// Flips every bit of integers or bools.
Tensor bitwise_not() const;
/// input & other.
Tensor bitwise_and(const Operand& other) const;
/// input | other.
Tensor bitwise_or(const Operand& other) const;
/// input ^ other.
Tensor bitwise_xor(const Operand& other) const;
/// `value` where `mask` holds, and `input` elsewhere.
Tensor masked_fill(const Tensor& mask, const Operand& value) const;
/// Replaces NaN and the infinities, by default with 0 and the largest finite numbers.
Tensor nan_to_num(double nan = 0, std::optional<double> posinf = {}, std::optional<double> neginf = {}) const;
/// Zeroes each matrix above the given diagonal.
Tensor tril(int64_t diagonal = 0) const;
/// Zeroes each matrix below the given diagonal.
Tensor triu(int64_t diagonal = 0) const;
/// The sum.
Tensor sum(const IntList& dim = {}, bool keepdim = false, std::optional<DType> dtype = {}) const;
/// The mean.
Tensor mean(const IntList& dim = {}, bool keepdim = false, std::optional<DType> dtype = {}) const;
/// The product.
Tensor prod(std::optional<int64_t> dim = {}, bool keepdim = false, std::optional<DType> dtype = {}) const;
/// The variance, divided by the count less `correction`. `unbiased` is the older name for a correction of 1 or 0.
Tensor var(const IntList& dim = {}, Scalar correction = 1, bool keepdim = false, std::optional<bool> unbiased = {}) const;
/// The square root of `var`.
Tensor std(const IntList& dim = {}, Scalar correction = 1, bool keepdim = false, std::optional<bool> unbiased = {}) const;
/// As `linalg.vector_norm`.
Tensor norm(double p = 2, const IntList& dim = {}, bool keepdim = false, std::optional<DType> dtype = {}) const;
/// Whether every value is nonzero. Here an empty list of dimensions reduces none.
Tensor all(const std::optional<IntList>& dim = {}, bool keepdim = false) const;
/// Whether some value is nonzero. Here an empty list of dimensions reduces none.
Tensor any(const std::optional<IntList>& dim = {}, bool keepdim = false) const;
/// How many values are nonzero.
Tensor count_nonzero(const IntList& dim = {}) const;
/// The largest value. Ties share the gradient.
Tensor amax(const IntList& dim = {}, bool keepdim = false) const;
/// The smallest value. Ties share the gradient.
Tensor amin(const IntList& dim = {}, bool keepdim = false) const;
/// The index of the first largest value.
Tensor argmax(std::optional<int64_t> dim = {}, bool keepdim = false) const;
/// The index of the first smallest value.
Tensor argmin(std::optional<int64_t> dim = {}, bool keepdim = false) const;
/// The largest of all values.
Tensor max() const;
/// The first largest value along `dim`, and its index.
ValuesIndices max(int64_t dim, bool keepdim = false) const;
/// As `maximum`.
Tensor max(const Tensor& other) const;
/// The smallest of all values.
Tensor min() const;
/// The first smallest value along `dim`, and its index.
ValuesIndices min(int64_t dim, bool keepdim = false) const;
/// As `minimum`.
Tensor min(const Tensor& other) const;
/// log(sum(exp(input))), computed stably.
Tensor logsumexp(const IntList& dim, bool keepdim = false) const;
/// The running sum along `dim`.
Tensor cumsum(int64_t dim, std::optional<DType> dtype = {}) const;
/// The running product along `dim`.
Tensor cumprod(int64_t dim, std::optional<DType> dtype = {}) const;
/// The values in order along `dim`, and where each came from. The order is always stable, with NaN largest.
ValuesIndices sort(int64_t dim = -1, bool descending = false, bool stable = false) const;
/// The indices that `sort` gives.
Tensor argsort(int64_t dim = -1, bool descending = false, bool stable = false) const;
/// The `k` largest or smallest values along `dim`, and where each came from. They are always sorted.
ValuesIndices topk(int64_t k, int64_t dim = -1, bool largest = true, bool sorted = true) const;
/// The same values in another shape; one size may be -1.
Tensor reshape(const IntList& shape) const;
/// As `reshape`.
Tensor view(const IntList& shape) const;
/// As `reshape`, to the shape of `other`.
Tensor reshape_as(const Tensor& other) const;
/// As `reshape_as`.
Tensor view_as(const Tensor& other) const;
/// Joins the dimensions from `start_dim` to `end_dim` into one.
Tensor flatten(int64_t start_dim = 0, int64_t end_dim = -1) const;
/// Splits one dimension into several; one size may be -1.
Tensor unflatten(int64_t dim, const IntList& sizes) const;
/// Drops every dimension of size 1.
Tensor squeeze() const;
/// Drops those of the dimensions in `dim` that have size 1.
Tensor squeeze(const IntList& dim) const;
/// Inserts a dimension of size 1.
Tensor unsqueeze(int64_t dim) const;
/// Reorders the dimensions.
Tensor permute(const IntList& dims) const;
/// Moves the dimensions `source` to the places `destination`. The others keep their order.
Tensor movedim(const IntList& source, const IntList& destination) const;
/// Swaps two dimensions.
Tensor transpose(int64_t dim0, int64_t dim1) const;
/// Transposes a matrix.
Tensor t() const;
/// Repeats dimensions of size 1 without copying; -1 keeps a size.
Tensor expand(const IntList& size) const;
/// As `expand`, to the shape of `other`.
Tensor expand_as(const Tensor& other) const;
/// As `expand`.
Tensor broadcast_to(const IntList& size) const;
/// The diagonal of `dim1` and `dim2`, as the last dimension.
Tensor diagonal(int64_t offset = 0, int64_t dim1 = 0, int64_t dim2 = 1) const;
/// The diagonal of a matrix; or of a vector, the matrix that has it as that diagonal.
Tensor diag(int64_t diagonal = 0) const;
/// Windows of `size` entries along `dimension`, `step` apart, with a new last dimension that runs along each.
Tensor unfold(int64_t dimension, int64_t size, int64_t step) const;
/// Reverses the order along `dims`.
Tensor flip(const IntList& dims) const;
/// `length` entries along `dim`, from `start`.
Tensor narrow(int64_t dim, int64_t start, int64_t length) const;
/// One entry along `dim`, without that dimension.
Tensor select(int64_t dim, int64_t index) const;
/// Pieces of `split_size` entries along `dim`; the last may be smaller.
std::vector<Tensor> split(int64_t split_size, int64_t dim = 0) const;
/// Pieces of the given sizes along `dim`.
std::vector<Tensor> split(const IntList& split_size, int64_t dim = 0) const;
/// At most `chunks` pieces of equal size along `dim`; the last may be smaller.
std::vector<Tensor> chunk(int64_t chunks, int64_t dim = 0) const;
/// Every entry along `dim`, without that dimension.
std::vector<Tensor> unbind(int64_t dim = 0) const;
/// Copies the whole tensor `repeats` times along each dimension. Further leading dimensions are new.
Tensor repeat(const IntList& repeats) const;
/// As `repeat`, but `dims` may leave out leading dimensions.
Tensor tile(const IntList& dims) const;
/// Repeats each entry along `dim`, or without one each element.
Tensor repeat_interleave(int64_t repeats, std::optional<int64_t> dim = {}, std::optional<int64_t> output_size = {}) const;
/// Repeats each entry by a count of its own. No op reads values back, so `output_size` must give their sum.
Tensor repeat_interleave(const Tensor& repeats, std::optional<int64_t> dim = {}, std::optional<int64_t> output_size = {}) const;
/// Moves entries `shifts` places along `dims`, around the end. Without `dims`, it rolls the flattened tensor.
Tensor roll(const IntList& shifts, const IntList& dims = {}) const;
/// Python's `input[indices]`.
Tensor index(const std::vector<Index>& indices) const;
/// `input`, after `input[indices] = values`, or `+=` with `accumulate`. The last of equal indices wins.
Tensor index_put(const std::vector<Index>& indices, const Operand& values, bool accumulate = false) const;
/// For each place in `index`, the value at that index along `dim`.
Tensor gather(int64_t dim, const Tensor& index) const;
/// As `gather`, but the other dimensions broadcast. Without `dim`, both are flattened.
Tensor take_along_dim(const Tensor& indices, std::optional<int64_t> dim = {}) const;
/// The entries along `dim` that the list `index` names.
Tensor index_select(int64_t dim, const Tensor& index) const;
/// `input`, with each value of `src` at its `index` along `dim`. `reduce` is "add" or "multiply".
Tensor scatter(int64_t dim, const Tensor& index, const Tensor& src, std::optional<std::string_view> reduce = {}) const;
/// `input`, with `value` at each `index` along `dim`.
Tensor scatter(int64_t dim, const Tensor& index, Scalar value, std::optional<std::string_view> reduce = {}) const;
/// `input`, with each value of `src` added at its `index` along `dim`.
Tensor scatter_add(int64_t dim, const Tensor& index, const Tensor& src) const;
/// `input`, with each entry of `alpha * source` along `dim` added to the one that `index` names.
Tensor index_add(int64_t dim, const Tensor& index, const Tensor& source, Scalar alpha = 1) const;
/// The matrix product, broadcast over leading dimensions.
Tensor matmul(const Tensor& other) const;
/// The product of two matrices.
Tensor mm(const Tensor& mat2) const;
/// The products of two batches of matrices.
Tensor bmm(const Tensor& mat2) const;
/// The product of a matrix and a vector.
Tensor mv(const Tensor& vec) const;
/// The inner product of two vectors.
Tensor dot(const Tensor& tensor) const;
/// The outer product of two vectors.
Tensor outer(const Tensor& vec2) const;
/// beta * input + alpha * mm(mat1, mat2).
Tensor addmm(const Tensor& mat1, const Tensor& mat2, Scalar beta = 1, Scalar alpha = 1) const;
/// beta * input + alpha * bmm(batch1, batch2).
Tensor baddbmm(const Tensor& batch1, const Tensor& batch2, Scalar beta = 1, Scalar alpha = 1) const;
/// The indices of the nonzero elements, one a row.
Future<Tensor> nonzero() const;
/// The indices of the nonzero elements, a list for each dimension.
Future<std::vector<Tensor>> nonzero_as_tuple() const;
/// The elements where `mask` holds, as a list. The two broadcast.
Future<Tensor> masked_select(const Tensor& mask) const;
/// Whether both have the same shape and the same values.
Future<bool> equal(const Tensor& other) const;
/// Whether `isclose` holds everywhere.
Future<bool> allclose(const Tensor& other, double rtol = 1e-5, double atol = 1e-8, bool equal_nan = false) const;
/// As `add`, but gives `input` the result.
Tensor add_(const Operand& other, Scalar alpha = 1) const;
/// As `sub`, but gives `input` the result.
Tensor sub_(const Operand& other, Scalar alpha = 1) const;
/// As `mul`, but gives `input` the result.
Tensor mul_(const Operand& other) const;
/// As `div`, but gives `input` the result.
Tensor div_(const Operand& other, std::optional<std::string_view> rounding_mode = {}) const;
/// As `floor_divide`, but gives `input` the result.
Tensor floor_divide_(const Operand& other) const;
/// As `remainder`, but gives `input` the result.
Tensor remainder_(const Operand& other) const;
/// As `fmod`, but gives `input` the result.
Tensor fmod_(const Operand& other) const;
/// As `pow`, but gives `input` the result.
Tensor pow_(const Operand& exponent) const;
/// As `clamp`, but gives `input` the result.
Tensor clamp_(const Operand& min = no_operand(), const Operand& max = no_operand()) const;
/// As `lerp`, but gives `input` the result.
Tensor lerp_(const Tensor& end, const Operand& weight) const;
/// As `addcmul`, but gives `input` the result.
Tensor addcmul_(const Tensor& tensor1, const Tensor& tensor2, Scalar value = 1) const;
/// As `addcdiv`, but gives `input` the result.
Tensor addcdiv_(const Tensor& tensor1, const Tensor& tensor2, Scalar value = 1) const;
/// As `neg`, but gives `input` the result.
Tensor neg_() const;
/// As `abs`, but gives `input` the result.
Tensor abs_() const;
/// As `sign`, but gives `input` the result.
Tensor sign_() const;
/// As `square`, but gives `input` the result.
Tensor square_() const;
/// As `reciprocal`, but gives `input` the result.
Tensor reciprocal_() const;
/// As `sqrt`, but gives `input` the result.
Tensor sqrt_() const;
/// As `rsqrt`, but gives `input` the result.
Tensor rsqrt_() const;
/// As `floor`, but gives `input` the result.
Tensor floor_() const;
/// As `ceil`, but gives `input` the result.
Tensor ceil_() const;
/// As `trunc`, but gives `input` the result.
Tensor trunc_() const;
/// As `round`, but gives `input` the result.
Tensor round_(int64_t decimals = 0) const;
/// As `frac`, but gives `input` the result.
Tensor frac_() const;
/// As `exp`, but gives `input` the result.
Tensor exp_() const;
/// As `exp2`, but gives `input` the result.
Tensor exp2_() const;
/// As `expm1`, but gives `input` the result.
Tensor expm1_() const;
/// As `log`, but gives `input` the result.
Tensor log_() const;
/// As `log2`, but gives `input` the result.
Tensor log2_() const;
/// As `log10`, but gives `input` the result.
Tensor log10_() const;
/// As `log1p`, but gives `input` the result.
Tensor log1p_() const;
/// As `xlogy`, but gives `input` the result.
Tensor xlogy_(const Operand& other) const;
/// As `sigmoid`, but gives `input` the result.
Tensor sigmoid_() const;
/// As `logit`, but gives `input` the result.
Tensor logit_(std::optional<double> eps = {}) const;
/// As `erf`, but gives `input` the result.
Tensor erf_() const;
/// As `erfinv`, but gives `input` the result.
Tensor erfinv_() const;
/// As `relu`, but gives `input` the result.
Tensor relu_() const;
/// As `sin`, but gives `input` the result.
Tensor sin_() const;
/// As `cos`, but gives `input` the result.
Tensor cos_() const;
/// As `tan`, but gives `input` the result.
Tensor tan_() const;
/// As `asin`, but gives `input` the result.
Tensor asin_() const;
/// As `acos`, but gives `input` the result.
Tensor acos_() const;
/// As `atan`, but gives `input` the result.
Tensor atan_() const;
/// As `atan2`, but gives `input` the result.
Tensor atan2_(const Tensor& other) const;
/// As `sinh`, but gives `input` the result.
Tensor sinh_() const;
/// As `cosh`, but gives `input` the result.
Tensor cosh_() const;
/// As `tanh`, but gives `input` the result.
Tensor tanh_() const;
/// As `asinh`, but gives `input` the result.
Tensor asinh_() const;
/// As `acosh`, but gives `input` the result.
Tensor acosh_() const;
/// As `atanh`, but gives `input` the result.
Tensor atanh_() const;
/// As `eq`, but gives `input` the result.
Tensor eq_(const Operand& other) const;
/// As `ne`, but gives `input` the result.
Tensor ne_(const Operand& other) const;
/// As `lt`, but gives `input` the result.
Tensor lt_(const Operand& other) const;
/// As `le`, but gives `input` the result.
Tensor le_(const Operand& other) const;
/// As `gt`, but gives `input` the result.
Tensor gt_(const Operand& other) const;
/// As `ge`, but gives `input` the result.
Tensor ge_(const Operand& other) const;
/// As `logical_not`, but gives `input` the result.
Tensor logical_not_() const;
/// As `logical_and`, but gives `input` the result.
Tensor logical_and_(const Tensor& other) const;
/// As `logical_or`, but gives `input` the result.
Tensor logical_or_(const Tensor& other) const;
/// As `logical_xor`, but gives `input` the result.
Tensor logical_xor_(const Tensor& other) const;
/// As `bitwise_not`, but gives `input` the result.
Tensor bitwise_not_() const;
/// As `bitwise_and`, but gives `input` the result.
Tensor bitwise_and_(const Operand& other) const;
/// As `bitwise_or`, but gives `input` the result.
Tensor bitwise_or_(const Operand& other) const;
/// As `bitwise_xor`, but gives `input` the result.
Tensor bitwise_xor_(const Operand& other) const;
/// As `masked_fill`, but gives `input` the result.
Tensor masked_fill_(const Tensor& mask, const Operand& value) const;
/// As `nan_to_num`, but gives `input` the result.
Tensor nan_to_num_(double nan = 0, std::optional<double> posinf = {}, std::optional<double> neginf = {}) const;
/// As `tril`, but gives `input` the result.
Tensor tril_(int64_t diagonal = 0) const;
/// As `triu`, but gives `input` the result.
Tensor triu_(int64_t diagonal = 0) const;
/// As `cumsum`, but gives `input` the result.
Tensor cumsum_(int64_t dim, std::optional<DType> dtype = {}) const;
/// As `cumprod`, but gives `input` the result.
Tensor cumprod_(int64_t dim, std::optional<DType> dtype = {}) const;
/// As `index_put`, but gives `input` the result.
Tensor index_put_(const std::vector<Index>& indices, const Operand& values, bool accumulate = false) const;
/// As `scatter`, but gives `input` the result.
Tensor scatter_(int64_t dim, const Tensor& index, const Tensor& src, std::optional<std::string_view> reduce = {}) const;
/// As `scatter`, but gives `input` the result.
Tensor scatter_(int64_t dim, const Tensor& index, Scalar value, std::optional<std::string_view> reduce = {}) const;
/// As `scatter_add`, but gives `input` the result.
Tensor scatter_add_(int64_t dim, const Tensor& index, const Tensor& src) const;
/// As `index_add`, but gives `input` the result.
Tensor index_add_(int64_t dim, const Tensor& index, const Tensor& source, Scalar alpha = 1) const;
/// As `addmm`, but gives `input` the result.
Tensor addmm_(const Tensor& mat1, const Tensor& mat2, Scalar beta = 1, Scalar alpha = 1) const;
/// As `baddbmm`, but gives `input` the result.
Tensor baddbmm_(const Tensor& batch1, const Tensor& batch2, Scalar beta = 1, Scalar alpha = 1) const;

private:
static const Operand& no_operand();

public:
