// Generated from ops.h by `npm run generate`. Do not edit.
// clang-format off
#include "everygrad/ops.h"

namespace everygrad {

const Operand& Tensor::no_operand() {
  static const Operand none;
  return none;
}

Tensor Tensor::zeros_like(const TensorOptions& options) const { return everygrad::zeros_like(*this, options); }
Tensor Tensor::ones_like(const TensorOptions& options) const { return everygrad::ones_like(*this, options); }
Tensor Tensor::full_like(Scalar fill_value, const TensorOptions& options) const { return everygrad::full_like(*this, fill_value, options); }
Tensor Tensor::clone() const { return everygrad::clone(*this); }
Tensor Tensor::contiguous() const { return everygrad::contiguous(*this); }
Tensor Tensor::detach() const { return everygrad::detach(*this); }
Tensor Tensor::to(DType dtype) const { return everygrad::to(*this, dtype); }
Tensor Tensor::to(const Device& device) const { return everygrad::to(*this, device); }
Tensor Tensor::add(const Operand& other, Scalar alpha) const { return everygrad::add(*this, other, alpha); }
Tensor Tensor::sub(const Operand& other, Scalar alpha) const { return everygrad::sub(*this, other, alpha); }
Tensor Tensor::mul(const Operand& other) const { return everygrad::mul(*this, other); }
Tensor Tensor::div(const Operand& other, std::optional<std::string_view> rounding_mode) const { return everygrad::div(*this, other, rounding_mode); }
Tensor Tensor::pow(const Operand& exponent) const { return everygrad::pow(*this, exponent); }
Tensor Tensor::maximum(const Operand& other) const { return everygrad::maximum(*this, other); }
Tensor Tensor::minimum(const Operand& other) const { return everygrad::minimum(*this, other); }
Tensor Tensor::clamp(const Operand& min, const Operand& max) const { return everygrad::clamp(*this, min, max); }
Tensor Tensor::lerp(const Tensor& end, const Operand& weight) const { return everygrad::lerp(*this, end, weight); }
Tensor Tensor::neg() const { return everygrad::neg(*this); }
Tensor Tensor::abs() const { return everygrad::abs(*this); }
Tensor Tensor::sign() const { return everygrad::sign(*this); }
Tensor Tensor::floor() const { return everygrad::floor(*this); }
Tensor Tensor::square() const { return everygrad::square(*this); }
Tensor Tensor::reciprocal() const { return everygrad::reciprocal(*this); }
Tensor Tensor::sqrt() const { return everygrad::sqrt(*this); }
Tensor Tensor::rsqrt() const { return everygrad::rsqrt(*this); }
Tensor Tensor::exp() const { return everygrad::exp(*this); }
Tensor Tensor::log() const { return everygrad::log(*this); }
Tensor Tensor::sin() const { return everygrad::sin(*this); }
Tensor Tensor::cos() const { return everygrad::cos(*this); }
Tensor Tensor::tanh() const { return everygrad::tanh(*this); }
Tensor Tensor::erf() const { return everygrad::erf(*this); }
Tensor Tensor::sigmoid() const { return everygrad::sigmoid(*this); }
Tensor Tensor::relu() const { return everygrad::relu(*this); }
Tensor Tensor::softmax(int64_t dim) const { return everygrad::softmax(*this, dim); }
Tensor Tensor::log_softmax(int64_t dim) const { return everygrad::log_softmax(*this, dim); }
Tensor Tensor::eq(const Operand& other) const { return everygrad::eq(*this, other); }
Tensor Tensor::ne(const Operand& other) const { return everygrad::ne(*this, other); }
Tensor Tensor::lt(const Operand& other) const { return everygrad::lt(*this, other); }
Tensor Tensor::le(const Operand& other) const { return everygrad::le(*this, other); }
Tensor Tensor::gt(const Operand& other) const { return everygrad::gt(*this, other); }
Tensor Tensor::ge(const Operand& other) const { return everygrad::ge(*this, other); }
Tensor Tensor::isnan() const { return everygrad::isnan(*this); }
Tensor Tensor::logical_not() const { return everygrad::logical_not(*this); }
Tensor Tensor::logical_and(const Tensor& other) const { return everygrad::logical_and(*this, other); }
Tensor Tensor::logical_or(const Tensor& other) const { return everygrad::logical_or(*this, other); }
Tensor Tensor::masked_fill(const Tensor& mask, const Operand& value) const { return everygrad::masked_fill(*this, mask, value); }
Tensor Tensor::tril(int64_t diagonal) const { return everygrad::tril(*this, diagonal); }
Tensor Tensor::triu(int64_t diagonal) const { return everygrad::triu(*this, diagonal); }
Tensor Tensor::sum(const IntList& dim, bool keepdim) const { return everygrad::sum(*this, dim, keepdim); }
Tensor Tensor::mean(const IntList& dim, bool keepdim) const { return everygrad::mean(*this, dim, keepdim); }
Tensor Tensor::prod(std::optional<int64_t> dim, bool keepdim) const { return everygrad::prod(*this, dim, keepdim); }
Tensor Tensor::var(const IntList& dim, double correction, bool keepdim) const { return everygrad::var(*this, dim, correction, keepdim); }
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
Tensor Tensor::cumsum(int64_t dim) const { return everygrad::cumsum(*this, dim); }
ValuesIndices Tensor::sort(int64_t dim, bool descending, bool stable) const { return everygrad::sort(*this, dim, descending, stable); }
Tensor Tensor::reshape(const IntList& shape) const { return everygrad::reshape(*this, shape); }
Tensor Tensor::view(const IntList& shape) const { return everygrad::view(*this, shape); }
Tensor Tensor::flatten(int64_t start_dim, int64_t end_dim) const { return everygrad::flatten(*this, start_dim, end_dim); }
Tensor Tensor::unflatten(int64_t dim, const IntList& sizes) const { return everygrad::unflatten(*this, dim, sizes); }
Tensor Tensor::squeeze() const { return everygrad::squeeze(*this); }
Tensor Tensor::squeeze(const IntList& dim) const { return everygrad::squeeze(*this, dim); }
Tensor Tensor::unsqueeze(int64_t dim) const { return everygrad::unsqueeze(*this, dim); }
Tensor Tensor::permute(const IntList& dims) const { return everygrad::permute(*this, dims); }
Tensor Tensor::transpose(int64_t dim0, int64_t dim1) const { return everygrad::transpose(*this, dim0, dim1); }
Tensor Tensor::t() const { return everygrad::t(*this); }
Tensor Tensor::expand(const IntList& size) const { return everygrad::expand(*this, size); }
Tensor Tensor::flip(const IntList& dims) const { return everygrad::flip(*this, dims); }
Tensor Tensor::narrow(int64_t dim, int64_t start, int64_t length) const { return everygrad::narrow(*this, dim, start, length); }
Tensor Tensor::select(int64_t dim, int64_t index) const { return everygrad::select(*this, dim, index); }
std::vector<Tensor> Tensor::split(int64_t split_size, int64_t dim) const { return everygrad::split(*this, split_size, dim); }
std::vector<Tensor> Tensor::split(const IntList& split_size, int64_t dim) const { return everygrad::split(*this, split_size, dim); }
std::vector<Tensor> Tensor::chunk(int64_t chunks, int64_t dim) const { return everygrad::chunk(*this, chunks, dim); }
std::vector<Tensor> Tensor::unbind(int64_t dim) const { return everygrad::unbind(*this, dim); }
Tensor Tensor::gather(int64_t dim, const Tensor& index) const { return everygrad::gather(*this, dim, index); }
Tensor Tensor::index_select(int64_t dim, const Tensor& index) const { return everygrad::index_select(*this, dim, index); }
Tensor Tensor::scatter_add(int64_t dim, const Tensor& index, const Tensor& src) const { return everygrad::scatter_add(*this, dim, index, src); }
Tensor Tensor::index_add(int64_t dim, const Tensor& index, const Tensor& source, Scalar alpha) const { return everygrad::index_add(*this, dim, index, source, alpha); }
Tensor Tensor::matmul(const Tensor& other) const { return everygrad::matmul(*this, other); }
Tensor Tensor::copy_(const Tensor& src) const { return everygrad::copy_(*this, src); }
Tensor Tensor::fill_(Scalar value) const { return everygrad::fill_(*this, value); }
Tensor Tensor::zero_() const { return everygrad::zero_(*this); }
Tensor Tensor::add_(const Operand& other, Scalar alpha) const { return everygrad::add_(*this, other, alpha); }
Tensor Tensor::sub_(const Operand& other, Scalar alpha) const { return everygrad::sub_(*this, other, alpha); }
Tensor Tensor::mul_(const Operand& other) const { return everygrad::mul_(*this, other); }
Tensor Tensor::div_(const Operand& other, std::optional<std::string_view> rounding_mode) const { return everygrad::div_(*this, other, rounding_mode); }
Tensor Tensor::uniform_(double from, double to) const { return everygrad::uniform_(*this, from, to); }
Tensor Tensor::normal_(double mean, double std) const { return everygrad::normal_(*this, mean, std); }

}  // namespace everygrad
