// Generated from ops.h by `npm run generate`. Do not edit.
// clang-format off
/// Zeros with the shape, dtype and device of `input`.
Tensor zeros_like(const TensorOptions& options = {}) const;
/// Ones with the shape, dtype and device of `input`.
Tensor ones_like(const TensorOptions& options = {}) const;
/// One number, with the shape, dtype and device of `input`.
Tensor full_like(Scalar fill_value, const TensorOptions& options = {}) const;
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
/// input + alpha * other.
Tensor add(const Operand& other, Scalar alpha = 1) const;
/// input - alpha * other.
Tensor sub(const Operand& other, Scalar alpha = 1) const;
/// input * other.
Tensor mul(const Operand& other) const;
/// input / other; `rounding_mode` is "trunc" or "floor" to round the quotient.
Tensor div(const Operand& other, std::optional<std::string_view> rounding_mode = {}) const;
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
/// -input.
Tensor neg() const;
/// The absolute value.
Tensor abs() const;
/// -1, 0 or 1.
Tensor sign() const;
/// Rounds down.
Tensor floor() const;
/// input * input.
Tensor square() const;
/// 1 / input.
Tensor reciprocal() const;
/// The square root.
Tensor sqrt() const;
/// 1 / sqrt(input).
Tensor rsqrt() const;
/// e to the power `input`.
Tensor exp() const;
/// The natural logarithm.
Tensor log() const;
/// The sine.
Tensor sin() const;
/// The cosine.
Tensor cos() const;
/// The hyperbolic tangent.
Tensor tanh() const;
/// The error function.
Tensor erf() const;
/// 1 / (1 + exp(-input)).
Tensor sigmoid() const;
/// max(input, 0).
Tensor relu() const;
/// exp(input), scaled to sum to 1 along `dim`.
Tensor softmax(int64_t dim) const;
/// log(softmax(input)), computed stably.
Tensor log_softmax(int64_t dim) const;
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
/// Whether each value is zero.
Tensor logical_not() const;
/// Whether both values are nonzero.
Tensor logical_and(const Tensor& other) const;
/// Whether either value is nonzero.
Tensor logical_or(const Tensor& other) const;
/// `value` where `mask` holds, and `input` elsewhere.
Tensor masked_fill(const Tensor& mask, const Operand& value) const;
/// Zeroes each matrix above the given diagonal.
Tensor tril(int64_t diagonal = 0) const;
/// Zeroes each matrix below the given diagonal.
Tensor triu(int64_t diagonal = 0) const;
/// The sum.
Tensor sum(const IntList& dim = {}, bool keepdim = false) const;
/// The mean.
Tensor mean(const IntList& dim = {}, bool keepdim = false) const;
/// The product.
Tensor prod(std::optional<int64_t> dim = {}, bool keepdim = false) const;
/// The variance, divided by the count less `correction`.
Tensor var(const IntList& dim = {}, double correction = 1, bool keepdim = false) const;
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
Tensor cumsum(int64_t dim) const;
/// The values in order along `dim`, and where each came from. The order is always stable, with NaN largest.
ValuesIndices sort(int64_t dim = -1, bool descending = false, bool stable = false) const;
/// The same values in another shape; one size may be -1.
Tensor reshape(const IntList& shape) const;
/// As `reshape`.
Tensor view(const IntList& shape) const;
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
/// Swaps two dimensions.
Tensor transpose(int64_t dim0, int64_t dim1) const;
/// Transposes a matrix.
Tensor t() const;
/// Repeats dimensions of size 1 without copying; -1 keeps a size.
Tensor expand(const IntList& size) const;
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
/// For each place in `index`, the value at that index along `dim`.
Tensor gather(int64_t dim, const Tensor& index) const;
/// The entries along `dim` that the list `index` names.
Tensor index_select(int64_t dim, const Tensor& index) const;
/// `input`, with each value of `src` added at its `index` along `dim`.
Tensor scatter_add(int64_t dim, const Tensor& index, const Tensor& src) const;
/// `input`, with each entry of `alpha * source` along `dim` added to the entry that the list `index` names.
Tensor index_add(int64_t dim, const Tensor& index, const Tensor& source, Scalar alpha = 1) const;
/// The matrix product, broadcast over leading dimensions.
Tensor matmul(const Tensor& other) const;
/// Takes the values of `src`, broadcast, converted and moved to fit.
Tensor copy_(const Tensor& src) const;
/// Sets every element to `value`.
Tensor fill_(Scalar value) const;
/// Sets every element to zero.
Tensor zero_() const;
/// input += alpha * other.
Tensor add_(const Operand& other, Scalar alpha = 1) const;
/// input -= alpha * other.
Tensor sub_(const Operand& other, Scalar alpha = 1) const;
/// input *= other.
Tensor mul_(const Operand& other) const;
/// input /= other.
Tensor div_(const Operand& other, std::optional<std::string_view> rounding_mode = {}) const;
/// Draws every element uniformly from [from, to).
Tensor uniform_(double from = 0, double to = 1) const;
/// Draws every element from a normal distribution.
Tensor normal_(double mean = 0, double std = 1) const;

private:
static const Operand& no_operand();

public:
