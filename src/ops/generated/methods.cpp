// Generated from ops.h by `npm run generate`. Do not edit.
// clang-format off
#include "everygrad/ops.h"

namespace everygrad {

const Operand& Tensor::no_operand() {
  static const Operand none;
  return none;
}

Tensor Tensor::new_zeros(const IntList& size, const TensorOptions& options) const { return everygrad::new_zeros(*this, size, options); }
Tensor Tensor::new_ones(const IntList& size, const TensorOptions& options) const { return everygrad::new_ones(*this, size, options); }
Tensor Tensor::new_full(const IntList& size, Scalar fill_value, const TensorOptions& options) const { return everygrad::new_full(*this, size, fill_value, options); }
Tensor Tensor::bernoulli() const { return everygrad::bernoulli(*this); }
Tensor Tensor::multinomial(int64_t num_samples, bool replacement) const { return everygrad::multinomial(*this, num_samples, replacement); }
Tensor Tensor::uniform_(double from, double to) const { return everygrad::uniform_(*this, from, to); }
Tensor Tensor::normal_(double mean, double std) const { return everygrad::normal_(*this, mean, std); }
Tensor Tensor::bernoulli_(const Operand& p) const { return everygrad::bernoulli_(*this, p); }
Tensor Tensor::clone() const { return everygrad::clone(*this); }
Tensor Tensor::contiguous() const { return everygrad::contiguous(*this); }
Tensor Tensor::detach() const { return everygrad::detach(*this); }
Tensor Tensor::to(DType dtype) const { return everygrad::to(*this, dtype); }
Tensor Tensor::to(const Device& device) const { return everygrad::to(*this, device); }
Tensor Tensor::type_as(const Tensor& other) const { return everygrad::type_as(*this, other); }
Tensor Tensor::copy_(const Tensor& src) const { return everygrad::copy_(*this, src); }
Tensor Tensor::fill_(const Operand& value) const { return everygrad::fill_(*this, value); }
Tensor Tensor::zero_() const { return everygrad::zero_(*this); }
Tensor Tensor::add(const Operand& other, Scalar alpha) const { return everygrad::add(*this, other, alpha); }
Tensor Tensor::sub(const Operand& other, Scalar alpha) const { return everygrad::sub(*this, other, alpha); }
Tensor Tensor::mul(const Operand& other) const { return everygrad::mul(*this, other); }
Tensor Tensor::div(const Operand& other, std::optional<std::string_view> rounding_mode) const { return everygrad::div(*this, other, rounding_mode); }
Tensor Tensor::floor_divide(const Operand& other) const { return everygrad::floor_divide(*this, other); }
Tensor Tensor::remainder(const Operand& other) const { return everygrad::remainder(*this, other); }
Tensor Tensor::fmod(const Operand& other) const { return everygrad::fmod(*this, other); }
Tensor Tensor::pow(const Operand& exponent) const { return everygrad::pow(*this, exponent); }
Tensor Tensor::maximum(const Operand& other) const { return everygrad::maximum(*this, other); }
Tensor Tensor::minimum(const Operand& other) const { return everygrad::minimum(*this, other); }
Tensor Tensor::fmax(const Tensor& other) const { return everygrad::fmax(*this, other); }
Tensor Tensor::fmin(const Tensor& other) const { return everygrad::fmin(*this, other); }
Tensor Tensor::clamp(const Operand& min, const Operand& max) const { return everygrad::clamp(*this, min, max); }
Tensor Tensor::clamp_min(const Operand& min) const { return everygrad::clamp_min(*this, min); }
Tensor Tensor::clamp_max(const Operand& max) const { return everygrad::clamp_max(*this, max); }
Tensor Tensor::lerp(const Tensor& end, const Operand& weight) const { return everygrad::lerp(*this, end, weight); }
Tensor Tensor::addcmul(const Tensor& tensor1, const Tensor& tensor2, Scalar value) const { return everygrad::addcmul(*this, tensor1, tensor2, value); }
Tensor Tensor::addcdiv(const Tensor& tensor1, const Tensor& tensor2, Scalar value) const { return everygrad::addcdiv(*this, tensor1, tensor2, value); }
Tensor Tensor::neg() const { return everygrad::neg(*this); }
Tensor Tensor::abs() const { return everygrad::abs(*this); }
Tensor Tensor::sign() const { return everygrad::sign(*this); }
Tensor Tensor::copysign(const Operand& other) const { return everygrad::copysign(*this, other); }
Tensor Tensor::heaviside(const Tensor& values) const { return everygrad::heaviside(*this, values); }
Tensor Tensor::hypot(const Tensor& other) const { return everygrad::hypot(*this, other); }
Tensor Tensor::square() const { return everygrad::square(*this); }
Tensor Tensor::reciprocal() const { return everygrad::reciprocal(*this); }
Tensor Tensor::sqrt() const { return everygrad::sqrt(*this); }
Tensor Tensor::rsqrt() const { return everygrad::rsqrt(*this); }
Tensor Tensor::floor() const { return everygrad::floor(*this); }
Tensor Tensor::ceil() const { return everygrad::ceil(*this); }
Tensor Tensor::trunc() const { return everygrad::trunc(*this); }
Tensor Tensor::round(int64_t decimals) const { return everygrad::round(*this, decimals); }
Tensor Tensor::frac() const { return everygrad::frac(*this); }
Tensor Tensor::exp() const { return everygrad::exp(*this); }
Tensor Tensor::exp2() const { return everygrad::exp2(*this); }
Tensor Tensor::expm1() const { return everygrad::expm1(*this); }
Tensor Tensor::log() const { return everygrad::log(*this); }
Tensor Tensor::log2() const { return everygrad::log2(*this); }
Tensor Tensor::log10() const { return everygrad::log10(*this); }
Tensor Tensor::log1p() const { return everygrad::log1p(*this); }
Tensor Tensor::logaddexp(const Tensor& other) const { return everygrad::logaddexp(*this, other); }
Tensor Tensor::xlogy(const Operand& other) const { return everygrad::xlogy(*this, other); }
Tensor Tensor::sigmoid() const { return everygrad::sigmoid(*this); }
Tensor Tensor::logit(std::optional<double> eps) const { return everygrad::logit(*this, eps); }
Tensor Tensor::erf() const { return everygrad::erf(*this); }
Tensor Tensor::erfinv() const { return everygrad::erfinv(*this); }
Tensor Tensor::erfc() const { return everygrad::erfc(*this); }
Tensor Tensor::lgamma() const { return everygrad::lgamma(*this); }
Tensor Tensor::digamma() const { return everygrad::digamma(*this); }
Tensor Tensor::relu(bool inplace) const { return everygrad::relu(*this, inplace); }
Tensor Tensor::softmax(int64_t dim, std::optional<DType> dtype) const { return everygrad::softmax(*this, dim, dtype); }
Tensor Tensor::log_softmax(int64_t dim, std::optional<DType> dtype) const { return everygrad::log_softmax(*this, dim, dtype); }
Tensor Tensor::sin() const { return everygrad::sin(*this); }
Tensor Tensor::cos() const { return everygrad::cos(*this); }
Tensor Tensor::tan() const { return everygrad::tan(*this); }
Tensor Tensor::asin() const { return everygrad::asin(*this); }
Tensor Tensor::acos() const { return everygrad::acos(*this); }
Tensor Tensor::atan() const { return everygrad::atan(*this); }
Tensor Tensor::atan2(const Tensor& other) const { return everygrad::atan2(*this, other); }
Tensor Tensor::sinh() const { return everygrad::sinh(*this); }
Tensor Tensor::cosh() const { return everygrad::cosh(*this); }
Tensor Tensor::tanh() const { return everygrad::tanh(*this); }
Tensor Tensor::asinh() const { return everygrad::asinh(*this); }
Tensor Tensor::acosh() const { return everygrad::acosh(*this); }
Tensor Tensor::atanh() const { return everygrad::atanh(*this); }
Tensor Tensor::sinc() const { return everygrad::sinc(*this); }
Tensor Tensor::deg2rad() const { return everygrad::deg2rad(*this); }
Tensor Tensor::rad2deg() const { return everygrad::rad2deg(*this); }
Tensor Tensor::eq(const Operand& other) const { return everygrad::eq(*this, other); }
Tensor Tensor::ne(const Operand& other) const { return everygrad::ne(*this, other); }
Tensor Tensor::lt(const Operand& other) const { return everygrad::lt(*this, other); }
Tensor Tensor::le(const Operand& other) const { return everygrad::le(*this, other); }
Tensor Tensor::gt(const Operand& other) const { return everygrad::gt(*this, other); }
Tensor Tensor::ge(const Operand& other) const { return everygrad::ge(*this, other); }
Tensor Tensor::isnan() const { return everygrad::isnan(*this); }
Tensor Tensor::isinf() const { return everygrad::isinf(*this); }
Tensor Tensor::isfinite() const { return everygrad::isfinite(*this); }
Tensor Tensor::signbit() const { return everygrad::signbit(*this); }
Tensor Tensor::isclose(const Tensor& other, double rtol, double atol, bool equal_nan) const { return everygrad::isclose(*this, other, rtol, atol, equal_nan); }
Tensor Tensor::logical_not() const { return everygrad::logical_not(*this); }
Tensor Tensor::logical_and(const Tensor& other) const { return everygrad::logical_and(*this, other); }
Tensor Tensor::logical_or(const Tensor& other) const { return everygrad::logical_or(*this, other); }
Tensor Tensor::logical_xor(const Tensor& other) const { return everygrad::logical_xor(*this, other); }
Tensor Tensor::bitwise_not() const { return everygrad::bitwise_not(*this); }
Tensor Tensor::bitwise_and(const Operand& other) const { return everygrad::bitwise_and(*this, other); }
Tensor Tensor::bitwise_or(const Operand& other) const { return everygrad::bitwise_or(*this, other); }
Tensor Tensor::bitwise_xor(const Operand& other) const { return everygrad::bitwise_xor(*this, other); }
Tensor Tensor::bitwise_left_shift(const Operand& other) const { return everygrad::bitwise_left_shift(*this, other); }
Tensor Tensor::bitwise_right_shift(const Operand& other) const { return everygrad::bitwise_right_shift(*this, other); }
Tensor Tensor::masked_fill(const Tensor& mask, const Operand& value) const { return everygrad::masked_fill(*this, mask, value); }
Tensor Tensor::nan_to_num(double nan, std::optional<double> posinf, std::optional<double> neginf) const { return everygrad::nan_to_num(*this, nan, posinf, neginf); }
Tensor Tensor::tril(int64_t diagonal) const { return everygrad::tril(*this, diagonal); }
Tensor Tensor::triu(int64_t diagonal) const { return everygrad::triu(*this, diagonal); }
Tensor Tensor::sum(const IntList& dim, bool keepdim, std::optional<DType> dtype) const { return everygrad::sum(*this, dim, keepdim, dtype); }
Tensor Tensor::mean(const IntList& dim, bool keepdim, std::optional<DType> dtype) const { return everygrad::mean(*this, dim, keepdim, dtype); }
Tensor Tensor::prod(std::optional<int64_t> dim, bool keepdim, std::optional<DType> dtype) const { return everygrad::prod(*this, dim, keepdim, dtype); }
Tensor Tensor::var(const IntList& dim, Scalar correction, bool keepdim, std::optional<bool> unbiased) const { return everygrad::var(*this, dim, correction, keepdim, unbiased); }
Tensor Tensor::std(const IntList& dim, Scalar correction, bool keepdim, std::optional<bool> unbiased) const { return everygrad::std(*this, dim, correction, keepdim, unbiased); }
Tensor Tensor::norm(double p, const IntList& dim, bool keepdim, std::optional<DType> dtype) const { return everygrad::norm(*this, p, dim, keepdim, dtype); }
Tensor Tensor::all(const std::optional<IntList>& dim, bool keepdim) const { return everygrad::all(*this, dim, keepdim); }
Tensor Tensor::any(const std::optional<IntList>& dim, bool keepdim) const { return everygrad::any(*this, dim, keepdim); }
Tensor Tensor::count_nonzero(const IntList& dim) const { return everygrad::count_nonzero(*this, dim); }
Tensor Tensor::amax(const IntList& dim, bool keepdim) const { return everygrad::amax(*this, dim, keepdim); }
Tensor Tensor::amin(const IntList& dim, bool keepdim) const { return everygrad::amin(*this, dim, keepdim); }
Tensor Tensor::argmax(std::optional<int64_t> dim, bool keepdim) const { return everygrad::argmax(*this, dim, keepdim); }
Tensor Tensor::argmin(std::optional<int64_t> dim, bool keepdim) const { return everygrad::argmin(*this, dim, keepdim); }
Tensor Tensor::max() const { return everygrad::max(*this); }
ValuesIndices Tensor::max(int64_t dim, bool keepdim) const { return everygrad::max(*this, dim, keepdim); }
Tensor Tensor::max(const Tensor& other) const { return everygrad::max(*this, other); }
Tensor Tensor::min() const { return everygrad::min(*this); }
ValuesIndices Tensor::min(int64_t dim, bool keepdim) const { return everygrad::min(*this, dim, keepdim); }
Tensor Tensor::min(const Tensor& other) const { return everygrad::min(*this, other); }
Tensor Tensor::logsumexp(const IntList& dim, bool keepdim) const { return everygrad::logsumexp(*this, dim, keepdim); }
Tensor Tensor::nansum(const IntList& dim, bool keepdim, std::optional<DType> dtype) const { return everygrad::nansum(*this, dim, keepdim, dtype); }
Tensor Tensor::nanmean(const IntList& dim, bool keepdim, std::optional<DType> dtype) const { return everygrad::nanmean(*this, dim, keepdim, dtype); }
MinMax Tensor::aminmax(const IntList& dim, bool keepdim) const { return everygrad::aminmax(*this, dim, keepdim); }
Tensor Tensor::median() const { return everygrad::median(*this); }
ValuesIndices Tensor::median(int64_t dim, bool keepdim) const { return everygrad::median(*this, dim, keepdim); }
ValuesIndices Tensor::kthvalue(int64_t k, int64_t dim, bool keepdim) const { return everygrad::kthvalue(*this, k, dim, keepdim); }
Tensor Tensor::quantile(const Operand& q, std::optional<int64_t> dim, bool keepdim, std::string_view interpolation) const { return everygrad::quantile(*this, q, dim, keepdim, interpolation); }
Tensor Tensor::histc(int64_t bins, double min, double max) const { return everygrad::histc(*this, bins, min, max); }
Tensor Tensor::cov(int64_t correction, const OptionalTensor& fweights, const OptionalTensor& aweights) const { return everygrad::cov(*this, correction, fweights, aweights); }
Tensor Tensor::corrcoef() const { return everygrad::corrcoef(*this); }
Tensor Tensor::dist(const Tensor& other, double p) const { return everygrad::dist(*this, other, p); }
Tensor Tensor::renorm(double p, int64_t dim, double maxnorm) const { return everygrad::renorm(*this, p, dim, maxnorm); }
Tensor Tensor::cumsum(int64_t dim, std::optional<DType> dtype) const { return everygrad::cumsum(*this, dim, dtype); }
Tensor Tensor::cumprod(int64_t dim, std::optional<DType> dtype) const { return everygrad::cumprod(*this, dim, dtype); }
ValuesIndices Tensor::cummax(int64_t dim) const { return everygrad::cummax(*this, dim); }
ValuesIndices Tensor::cummin(int64_t dim) const { return everygrad::cummin(*this, dim); }
Tensor Tensor::logcumsumexp(int64_t dim) const { return everygrad::logcumsumexp(*this, dim); }
Tensor Tensor::diff(int64_t n, int64_t dim, const OptionalTensor& prepend, const OptionalTensor& append) const { return everygrad::diff(*this, n, dim, prepend, append); }
ValuesIndices Tensor::sort(int64_t dim, bool descending, bool stable) const { return everygrad::sort(*this, dim, descending, stable); }
Tensor Tensor::argsort(int64_t dim, bool descending, bool stable) const { return everygrad::argsort(*this, dim, descending, stable); }
ValuesIndices Tensor::topk(int64_t k, int64_t dim, bool largest, bool sorted) const { return everygrad::topk(*this, k, dim, largest, sorted); }
Tensor Tensor::reshape(const IntList& shape) const { return everygrad::reshape(*this, shape); }
Tensor Tensor::view(const IntList& shape) const { return everygrad::view(*this, shape); }
Tensor Tensor::reshape_as(const Tensor& other) const { return everygrad::reshape_as(*this, other); }
Tensor Tensor::view_as(const Tensor& other) const { return everygrad::view_as(*this, other); }
Tensor Tensor::flatten(int64_t start_dim, int64_t end_dim) const { return everygrad::flatten(*this, start_dim, end_dim); }
Tensor Tensor::unflatten(int64_t dim, const IntList& sizes) const { return everygrad::unflatten(*this, dim, sizes); }
Tensor Tensor::squeeze() const { return everygrad::squeeze(*this); }
Tensor Tensor::squeeze(const IntList& dim) const { return everygrad::squeeze(*this, dim); }
Tensor Tensor::unsqueeze(int64_t dim) const { return everygrad::unsqueeze(*this, dim); }
Tensor Tensor::permute(const IntList& dims) const { return everygrad::permute(*this, dims); }
Tensor Tensor::movedim(const IntList& source, const IntList& destination) const { return everygrad::movedim(*this, source, destination); }
Tensor Tensor::transpose(int64_t dim0, int64_t dim1) const { return everygrad::transpose(*this, dim0, dim1); }
Tensor Tensor::t() const { return everygrad::t(*this); }
Tensor Tensor::expand(const IntList& size) const { return everygrad::expand(*this, size); }
Tensor Tensor::expand_as(const Tensor& other) const { return everygrad::expand_as(*this, other); }
Tensor Tensor::broadcast_to(const IntList& size) const { return everygrad::broadcast_to(*this, size); }
Tensor Tensor::diagonal(int64_t offset, int64_t dim1, int64_t dim2) const { return everygrad::diagonal(*this, offset, dim1, dim2); }
Tensor Tensor::diag(int64_t diagonal) const { return everygrad::diag(*this, diagonal); }
Tensor Tensor::diag_embed(int64_t offset, int64_t dim1, int64_t dim2) const { return everygrad::diag_embed(*this, offset, dim1, dim2); }
Tensor Tensor::unfold(int64_t dimension, int64_t size, int64_t step) const { return everygrad::unfold(*this, dimension, size, step); }
Tensor Tensor::flip(const IntList& dims) const { return everygrad::flip(*this, dims); }
Tensor Tensor::fliplr() const { return everygrad::fliplr(*this); }
Tensor Tensor::flipud() const { return everygrad::flipud(*this); }
Tensor Tensor::rot90(int64_t k, const IntList& dims) const { return everygrad::rot90(*this, k, dims); }
Tensor Tensor::narrow(int64_t dim, int64_t start, int64_t length) const { return everygrad::narrow(*this, dim, start, length); }
Tensor Tensor::select(int64_t dim, int64_t index) const { return everygrad::select(*this, dim, index); }
std::vector<Tensor> Tensor::split(int64_t split_size, int64_t dim) const { return everygrad::split(*this, split_size, dim); }
std::vector<Tensor> Tensor::split(const IntList& split_size, int64_t dim) const { return everygrad::split(*this, split_size, dim); }
std::vector<Tensor> Tensor::chunk(int64_t chunks, int64_t dim) const { return everygrad::chunk(*this, chunks, dim); }
std::vector<Tensor> Tensor::tensor_split(int64_t sections, int64_t dim) const { return everygrad::tensor_split(*this, sections, dim); }
std::vector<Tensor> Tensor::tensor_split(const IntList& indices, int64_t dim) const { return everygrad::tensor_split(*this, indices, dim); }
std::vector<Tensor> Tensor::unbind(int64_t dim) const { return everygrad::unbind(*this, dim); }
Tensor Tensor::repeat(const IntList& repeats) const { return everygrad::repeat(*this, repeats); }
Tensor Tensor::tile(const IntList& dims) const { return everygrad::tile(*this, dims); }
Tensor Tensor::repeat_interleave(int64_t repeats, std::optional<int64_t> dim, std::optional<int64_t> output_size) const { return everygrad::repeat_interleave(*this, repeats, dim, output_size); }
Tensor Tensor::repeat_interleave(const Tensor& repeats, std::optional<int64_t> dim, std::optional<int64_t> output_size) const { return everygrad::repeat_interleave(*this, repeats, dim, output_size); }
Tensor Tensor::roll(const IntList& shifts, const IntList& dims) const { return everygrad::roll(*this, shifts, dims); }
Tensor Tensor::index(const std::vector<Index>& indices) const { return everygrad::index(*this, indices); }
Tensor Tensor::index_put(const std::vector<Index>& indices, const Operand& values, bool accumulate) const { return everygrad::index_put(*this, indices, values, accumulate); }
Tensor Tensor::gather(int64_t dim, const Tensor& index) const { return everygrad::gather(*this, dim, index); }
Tensor Tensor::take_along_dim(const Tensor& indices, std::optional<int64_t> dim) const { return everygrad::take_along_dim(*this, indices, dim); }
Tensor Tensor::index_select(int64_t dim, const Tensor& index) const { return everygrad::index_select(*this, dim, index); }
Tensor Tensor::scatter(int64_t dim, const Tensor& index, const Tensor& src, std::optional<std::string_view> reduce) const { return everygrad::scatter(*this, dim, index, src, reduce); }
Tensor Tensor::scatter(int64_t dim, const Tensor& index, Scalar value, std::optional<std::string_view> reduce) const { return everygrad::scatter(*this, dim, index, value, reduce); }
Tensor Tensor::scatter_add(int64_t dim, const Tensor& index, const Tensor& src) const { return everygrad::scatter_add(*this, dim, index, src); }
Tensor Tensor::index_add(int64_t dim, const Tensor& index, const Tensor& source, Scalar alpha) const { return everygrad::index_add(*this, dim, index, source, alpha); }
Tensor Tensor::scatter_reduce(int64_t dim, const Tensor& index, const Tensor& src, std::string_view reduce, bool include_self) const { return everygrad::scatter_reduce(*this, dim, index, src, reduce, include_self); }
Tensor Tensor::index_copy(int64_t dim, const Tensor& index, const Tensor& source) const { return everygrad::index_copy(*this, dim, index, source); }
Tensor Tensor::index_fill(int64_t dim, const Tensor& index, const Operand& value) const { return everygrad::index_fill(*this, dim, index, value); }
Tensor Tensor::masked_scatter(const Tensor& mask, const Tensor& source) const { return everygrad::masked_scatter(*this, mask, source); }
Tensor Tensor::take(const Tensor& index) const { return everygrad::take(*this, index); }
Tensor Tensor::matmul(const Tensor& other) const { return everygrad::matmul(*this, other); }
Tensor Tensor::mm(const Tensor& mat2) const { return everygrad::mm(*this, mat2); }
Tensor Tensor::bmm(const Tensor& mat2) const { return everygrad::bmm(*this, mat2); }
Tensor Tensor::mv(const Tensor& vec) const { return everygrad::mv(*this, vec); }
Tensor Tensor::dot(const Tensor& tensor) const { return everygrad::dot(*this, tensor); }
Tensor Tensor::outer(const Tensor& vec2) const { return everygrad::outer(*this, vec2); }
Tensor Tensor::addmm(const Tensor& mat1, const Tensor& mat2, Scalar beta, Scalar alpha) const { return everygrad::addmm(*this, mat1, mat2, beta, alpha); }
Tensor Tensor::baddbmm(const Tensor& batch1, const Tensor& batch2, Scalar beta, Scalar alpha) const { return everygrad::baddbmm(*this, batch1, batch2, beta, alpha); }
Tensor Tensor::addmv(const Tensor& mat, const Tensor& vec, Scalar beta, Scalar alpha) const { return everygrad::addmv(*this, mat, vec, beta, alpha); }
Tensor Tensor::addbmm(const Tensor& batch1, const Tensor& batch2, Scalar beta, Scalar alpha) const { return everygrad::addbmm(*this, batch1, batch2, beta, alpha); }
Tensor Tensor::addr(const Tensor& vec1, const Tensor& vec2, Scalar beta, Scalar alpha) const { return everygrad::addr(*this, vec1, vec2, beta, alpha); }
Tensor Tensor::inner(const Tensor& other) const { return everygrad::inner(*this, other); }
Tensor Tensor::kron(const Tensor& other) const { return everygrad::kron(*this, other); }
Tensor Tensor::trace() const { return everygrad::trace(*this); }
Tensor Tensor::logdet() const { return everygrad::logdet(*this); }
Tensor Tensor::stft(int64_t n_fft, std::optional<int64_t> hop_length, std::optional<int64_t> win_length, const OptionalTensor& window, bool center, std::string_view pad_mode, bool normalized, bool onesided, bool return_complex) const { return everygrad::stft(*this, n_fft, hop_length, win_length, window, center, pad_mode, normalized, onesided, return_complex); }
Future<Tensor> Tensor::nonzero() const { return everygrad::nonzero(*this); }
Future<std::vector<Tensor>> Tensor::nonzero_as_tuple() const { return everygrad::nonzero_as_tuple(*this); }
Future<Tensor> Tensor::masked_select(const Tensor& mask) const { return everygrad::masked_select(*this, mask); }
Future<bool> Tensor::equal(const Tensor& other) const { return everygrad::equal(*this, other); }
Future<bool> Tensor::allclose(const Tensor& other, double rtol, double atol, bool equal_nan) const { return everygrad::allclose(*this, other, rtol, atol, equal_nan); }
Tensor Tensor::add_(const Operand& other, Scalar alpha) const { return everygrad::add_(*this, other, alpha); }
Tensor Tensor::sub_(const Operand& other, Scalar alpha) const { return everygrad::sub_(*this, other, alpha); }
Tensor Tensor::mul_(const Operand& other) const { return everygrad::mul_(*this, other); }
Tensor Tensor::div_(const Operand& other, std::optional<std::string_view> rounding_mode) const { return everygrad::div_(*this, other, rounding_mode); }
Tensor Tensor::floor_divide_(const Operand& other) const { return everygrad::floor_divide_(*this, other); }
Tensor Tensor::remainder_(const Operand& other) const { return everygrad::remainder_(*this, other); }
Tensor Tensor::fmod_(const Operand& other) const { return everygrad::fmod_(*this, other); }
Tensor Tensor::pow_(const Operand& exponent) const { return everygrad::pow_(*this, exponent); }
Tensor Tensor::clamp_(const Operand& min, const Operand& max) const { return everygrad::clamp_(*this, min, max); }
Tensor Tensor::clamp_min_(const Operand& min) const { return everygrad::clamp_min_(*this, min); }
Tensor Tensor::clamp_max_(const Operand& max) const { return everygrad::clamp_max_(*this, max); }
Tensor Tensor::lerp_(const Tensor& end, const Operand& weight) const { return everygrad::lerp_(*this, end, weight); }
Tensor Tensor::addcmul_(const Tensor& tensor1, const Tensor& tensor2, Scalar value) const { return everygrad::addcmul_(*this, tensor1, tensor2, value); }
Tensor Tensor::addcdiv_(const Tensor& tensor1, const Tensor& tensor2, Scalar value) const { return everygrad::addcdiv_(*this, tensor1, tensor2, value); }
Tensor Tensor::neg_() const { return everygrad::neg_(*this); }
Tensor Tensor::abs_() const { return everygrad::abs_(*this); }
Tensor Tensor::sign_() const { return everygrad::sign_(*this); }
Tensor Tensor::square_() const { return everygrad::square_(*this); }
Tensor Tensor::reciprocal_() const { return everygrad::reciprocal_(*this); }
Tensor Tensor::sqrt_() const { return everygrad::sqrt_(*this); }
Tensor Tensor::rsqrt_() const { return everygrad::rsqrt_(*this); }
Tensor Tensor::floor_() const { return everygrad::floor_(*this); }
Tensor Tensor::ceil_() const { return everygrad::ceil_(*this); }
Tensor Tensor::trunc_() const { return everygrad::trunc_(*this); }
Tensor Tensor::round_(int64_t decimals) const { return everygrad::round_(*this, decimals); }
Tensor Tensor::frac_() const { return everygrad::frac_(*this); }
Tensor Tensor::exp_() const { return everygrad::exp_(*this); }
Tensor Tensor::exp2_() const { return everygrad::exp2_(*this); }
Tensor Tensor::expm1_() const { return everygrad::expm1_(*this); }
Tensor Tensor::log_() const { return everygrad::log_(*this); }
Tensor Tensor::log2_() const { return everygrad::log2_(*this); }
Tensor Tensor::log10_() const { return everygrad::log10_(*this); }
Tensor Tensor::log1p_() const { return everygrad::log1p_(*this); }
Tensor Tensor::xlogy_(const Operand& other) const { return everygrad::xlogy_(*this, other); }
Tensor Tensor::sigmoid_() const { return everygrad::sigmoid_(*this); }
Tensor Tensor::logit_(std::optional<double> eps) const { return everygrad::logit_(*this, eps); }
Tensor Tensor::erf_() const { return everygrad::erf_(*this); }
Tensor Tensor::erfinv_() const { return everygrad::erfinv_(*this); }
Tensor Tensor::relu_() const { return everygrad::relu_(*this); }
Tensor Tensor::sin_() const { return everygrad::sin_(*this); }
Tensor Tensor::cos_() const { return everygrad::cos_(*this); }
Tensor Tensor::tan_() const { return everygrad::tan_(*this); }
Tensor Tensor::asin_() const { return everygrad::asin_(*this); }
Tensor Tensor::acos_() const { return everygrad::acos_(*this); }
Tensor Tensor::atan_() const { return everygrad::atan_(*this); }
Tensor Tensor::atan2_(const Tensor& other) const { return everygrad::atan2_(*this, other); }
Tensor Tensor::sinh_() const { return everygrad::sinh_(*this); }
Tensor Tensor::cosh_() const { return everygrad::cosh_(*this); }
Tensor Tensor::tanh_() const { return everygrad::tanh_(*this); }
Tensor Tensor::asinh_() const { return everygrad::asinh_(*this); }
Tensor Tensor::acosh_() const { return everygrad::acosh_(*this); }
Tensor Tensor::atanh_() const { return everygrad::atanh_(*this); }
Tensor Tensor::eq_(const Operand& other) const { return everygrad::eq_(*this, other); }
Tensor Tensor::ne_(const Operand& other) const { return everygrad::ne_(*this, other); }
Tensor Tensor::lt_(const Operand& other) const { return everygrad::lt_(*this, other); }
Tensor Tensor::le_(const Operand& other) const { return everygrad::le_(*this, other); }
Tensor Tensor::gt_(const Operand& other) const { return everygrad::gt_(*this, other); }
Tensor Tensor::ge_(const Operand& other) const { return everygrad::ge_(*this, other); }
Tensor Tensor::logical_not_() const { return everygrad::logical_not_(*this); }
Tensor Tensor::logical_and_(const Tensor& other) const { return everygrad::logical_and_(*this, other); }
Tensor Tensor::logical_or_(const Tensor& other) const { return everygrad::logical_or_(*this, other); }
Tensor Tensor::logical_xor_(const Tensor& other) const { return everygrad::logical_xor_(*this, other); }
Tensor Tensor::bitwise_not_() const { return everygrad::bitwise_not_(*this); }
Tensor Tensor::bitwise_and_(const Operand& other) const { return everygrad::bitwise_and_(*this, other); }
Tensor Tensor::bitwise_or_(const Operand& other) const { return everygrad::bitwise_or_(*this, other); }
Tensor Tensor::bitwise_xor_(const Operand& other) const { return everygrad::bitwise_xor_(*this, other); }
Tensor Tensor::masked_fill_(const Tensor& mask, const Operand& value) const { return everygrad::masked_fill_(*this, mask, value); }
Tensor Tensor::nan_to_num_(double nan, std::optional<double> posinf, std::optional<double> neginf) const { return everygrad::nan_to_num_(*this, nan, posinf, neginf); }
Tensor Tensor::tril_(int64_t diagonal) const { return everygrad::tril_(*this, diagonal); }
Tensor Tensor::triu_(int64_t diagonal) const { return everygrad::triu_(*this, diagonal); }
Tensor Tensor::cumsum_(int64_t dim, std::optional<DType> dtype) const { return everygrad::cumsum_(*this, dim, dtype); }
Tensor Tensor::cumprod_(int64_t dim, std::optional<DType> dtype) const { return everygrad::cumprod_(*this, dim, dtype); }
Tensor Tensor::index_put_(const std::vector<Index>& indices, const Operand& values, bool accumulate) const { return everygrad::index_put_(*this, indices, values, accumulate); }
Tensor Tensor::scatter_(int64_t dim, const Tensor& index, const Tensor& src, std::optional<std::string_view> reduce) const { return everygrad::scatter_(*this, dim, index, src, reduce); }
Tensor Tensor::scatter_(int64_t dim, const Tensor& index, Scalar value, std::optional<std::string_view> reduce) const { return everygrad::scatter_(*this, dim, index, value, reduce); }
Tensor Tensor::scatter_add_(int64_t dim, const Tensor& index, const Tensor& src) const { return everygrad::scatter_add_(*this, dim, index, src); }
Tensor Tensor::index_add_(int64_t dim, const Tensor& index, const Tensor& source, Scalar alpha) const { return everygrad::index_add_(*this, dim, index, source, alpha); }
Tensor Tensor::scatter_reduce_(int64_t dim, const Tensor& index, const Tensor& src, std::string_view reduce, bool include_self) const { return everygrad::scatter_reduce_(*this, dim, index, src, reduce, include_self); }
Tensor Tensor::index_copy_(int64_t dim, const Tensor& index, const Tensor& source) const { return everygrad::index_copy_(*this, dim, index, source); }
Tensor Tensor::index_fill_(int64_t dim, const Tensor& index, const Operand& value) const { return everygrad::index_fill_(*this, dim, index, value); }
Tensor Tensor::masked_scatter_(const Tensor& mask, const Tensor& source) const { return everygrad::masked_scatter_(*this, mask, source); }
Tensor Tensor::addmm_(const Tensor& mat1, const Tensor& mat2, Scalar beta, Scalar alpha) const { return everygrad::addmm_(*this, mat1, mat2, beta, alpha); }
Tensor Tensor::baddbmm_(const Tensor& batch1, const Tensor& batch2, Scalar beta, Scalar alpha) const { return everygrad::baddbmm_(*this, batch1, batch2, beta, alpha); }

}  // namespace everygrad
