// Generated from the public headers by `npm run generate`. Do not edit.
// clang-format off
// NOLINTBEGIN
#include "c_api/generated/conversions.h"
#include "everygrad/device.h"
#include "everygrad/ops.h"
#include "everygrad/tensor.h"

namespace everygrad::c_api {

constexpr Parameter k_F_log_softmax_0[] = {parameter<Tensor>("input", true), parameter<int64_t>("dim", true), parameter<std::optional<DType>>("dtype", false)};
static eg_value call_F_log_softmax_0(const Arguments& a) { return to_value(everygrad::log_softmax(a.get<Tensor>(0), a.get<int64_t>(1), a.get_or_empty<std::optional<DType>>(2))); }
extern constexpr Overload k_F_log_softmax[] = {{k_F_log_softmax_0, call_F_log_softmax_0}};
constexpr Parameter k_F_relu_0[] = {parameter<Tensor>("input", true), parameter<bool>("inplace", false)};
static eg_value call_F_relu_0(const Arguments& a) { return to_value(everygrad::relu(a.get<Tensor>(0), a.get<bool>(1, false))); }
extern constexpr Overload k_F_relu[] = {{k_F_relu_0, call_F_relu_0}};
constexpr Parameter k_F_sigmoid_0[] = {parameter<Tensor>("input", true)};
static eg_value call_F_sigmoid_0(const Arguments& a) { return to_value(everygrad::sigmoid(a.get<Tensor>(0))); }
extern constexpr Overload k_F_sigmoid[] = {{k_F_sigmoid_0, call_F_sigmoid_0}};
static eg_value call_F_softmax_0(const Arguments& a) { return to_value(everygrad::softmax(a.get<Tensor>(0), a.get<int64_t>(1), a.get_or_empty<std::optional<DType>>(2))); }
extern constexpr Overload k_F_softmax[] = {{k_F_log_softmax_0, call_F_softmax_0}};
static eg_value call_F_tanh_0(const Arguments& a) { return to_value(everygrad::tanh(a.get<Tensor>(0))); }
extern constexpr Overload k_F_tanh[] = {{k_F_sigmoid_0, call_F_tanh_0}};
static eg_value call_abs_0(const Arguments& a) { return to_value(everygrad::abs(a.get<Tensor>(0))); }
extern constexpr Overload k_abs[] = {{k_F_sigmoid_0, call_abs_0}};
static eg_value call_abs_in_place_0(const Arguments& a) { return to_value(everygrad::abs_(a.get<Tensor>(0))); }
extern constexpr Overload k_abs_in_place[] = {{k_F_sigmoid_0, call_abs_in_place_0}};
static eg_value call_acos_0(const Arguments& a) { return to_value(everygrad::acos(a.get<Tensor>(0))); }
extern constexpr Overload k_acos[] = {{k_F_sigmoid_0, call_acos_0}};
static eg_value call_acos_in_place_0(const Arguments& a) { return to_value(everygrad::acos_(a.get<Tensor>(0))); }
extern constexpr Overload k_acos_in_place[] = {{k_F_sigmoid_0, call_acos_in_place_0}};
static eg_value call_acosh_0(const Arguments& a) { return to_value(everygrad::acosh(a.get<Tensor>(0))); }
extern constexpr Overload k_acosh[] = {{k_F_sigmoid_0, call_acosh_0}};
static eg_value call_acosh_in_place_0(const Arguments& a) { return to_value(everygrad::acosh_(a.get<Tensor>(0))); }
extern constexpr Overload k_acosh_in_place[] = {{k_F_sigmoid_0, call_acosh_in_place_0}};
constexpr Parameter k_add_0[] = {parameter<Operand>("input", true), parameter<Operand>("other", true), parameter<Scalar>("alpha", false)};
static eg_value call_add_0(const Arguments& a) { return to_value(everygrad::add(a.get<Operand>(0), a.get<Operand>(1), a.get<Scalar>(2, 1))); }
extern constexpr Overload k_add[] = {{k_add_0, call_add_0}};
constexpr Parameter k_add_in_place_0[] = {parameter<Tensor>("input", true), parameter<Operand>("other", true), parameter<Scalar>("alpha", false)};
static eg_value call_add_in_place_0(const Arguments& a) { return to_value(everygrad::add_(a.get<Tensor>(0), a.get<Operand>(1), a.get<Scalar>(2, 1))); }
extern constexpr Overload k_add_in_place[] = {{k_add_in_place_0, call_add_in_place_0}};
constexpr Parameter k_addbmm_0[] = {parameter<Tensor>("input", true), parameter<Tensor>("batch1", true), parameter<Tensor>("batch2", true), parameter<Scalar>("beta", false), parameter<Scalar>("alpha", false)};
static eg_value call_addbmm_0(const Arguments& a) { return to_value(everygrad::addbmm(a.get<Tensor>(0), a.get<Tensor>(1), a.get<Tensor>(2), a.get<Scalar>(3, 1), a.get<Scalar>(4, 1))); }
extern constexpr Overload k_addbmm[] = {{k_addbmm_0, call_addbmm_0}};
constexpr Parameter k_addcdiv_0[] = {parameter<Tensor>("input", true), parameter<Tensor>("tensor1", true), parameter<Tensor>("tensor2", true), parameter<Scalar>("value", false)};
static eg_value call_addcdiv_0(const Arguments& a) { return to_value(everygrad::addcdiv(a.get<Tensor>(0), a.get<Tensor>(1), a.get<Tensor>(2), a.get<Scalar>(3, 1))); }
extern constexpr Overload k_addcdiv[] = {{k_addcdiv_0, call_addcdiv_0}};
static eg_value call_addcdiv_in_place_0(const Arguments& a) { return to_value(everygrad::addcdiv_(a.get<Tensor>(0), a.get<Tensor>(1), a.get<Tensor>(2), a.get<Scalar>(3, 1))); }
extern constexpr Overload k_addcdiv_in_place[] = {{k_addcdiv_0, call_addcdiv_in_place_0}};
static eg_value call_addcmul_0(const Arguments& a) { return to_value(everygrad::addcmul(a.get<Tensor>(0), a.get<Tensor>(1), a.get<Tensor>(2), a.get<Scalar>(3, 1))); }
extern constexpr Overload k_addcmul[] = {{k_addcdiv_0, call_addcmul_0}};
static eg_value call_addcmul_in_place_0(const Arguments& a) { return to_value(everygrad::addcmul_(a.get<Tensor>(0), a.get<Tensor>(1), a.get<Tensor>(2), a.get<Scalar>(3, 1))); }
extern constexpr Overload k_addcmul_in_place[] = {{k_addcdiv_0, call_addcmul_in_place_0}};
constexpr Parameter k_addmm_0[] = {parameter<Tensor>("input", true), parameter<Tensor>("mat1", true), parameter<Tensor>("mat2", true), parameter<Scalar>("beta", false), parameter<Scalar>("alpha", false)};
static eg_value call_addmm_0(const Arguments& a) { return to_value(everygrad::addmm(a.get<Tensor>(0), a.get<Tensor>(1), a.get<Tensor>(2), a.get<Scalar>(3, 1), a.get<Scalar>(4, 1))); }
extern constexpr Overload k_addmm[] = {{k_addmm_0, call_addmm_0}};
static eg_value call_addmm_in_place_0(const Arguments& a) { return to_value(everygrad::addmm_(a.get<Tensor>(0), a.get<Tensor>(1), a.get<Tensor>(2), a.get<Scalar>(3, 1), a.get<Scalar>(4, 1))); }
extern constexpr Overload k_addmm_in_place[] = {{k_addmm_0, call_addmm_in_place_0}};
constexpr Parameter k_addmv_0[] = {parameter<Tensor>("input", true), parameter<Tensor>("mat", true), parameter<Tensor>("vec", true), parameter<Scalar>("beta", false), parameter<Scalar>("alpha", false)};
static eg_value call_addmv_0(const Arguments& a) { return to_value(everygrad::addmv(a.get<Tensor>(0), a.get<Tensor>(1), a.get<Tensor>(2), a.get<Scalar>(3, 1), a.get<Scalar>(4, 1))); }
extern constexpr Overload k_addmv[] = {{k_addmv_0, call_addmv_0}};
constexpr Parameter k_addr_0[] = {parameter<Tensor>("input", true), parameter<Tensor>("vec1", true), parameter<Tensor>("vec2", true), parameter<Scalar>("beta", false), parameter<Scalar>("alpha", false)};
static eg_value call_addr_0(const Arguments& a) { return to_value(everygrad::addr(a.get<Tensor>(0), a.get<Tensor>(1), a.get<Tensor>(2), a.get<Scalar>(3, 1), a.get<Scalar>(4, 1))); }
extern constexpr Overload k_addr[] = {{k_addr_0, call_addr_0}};
constexpr Parameter k_all_0[] = {parameter<Tensor>("input", true), parameter<std::optional<IntList>>("dim", false), parameter<bool>("keepdim", false)};
static eg_value call_all_0(const Arguments& a) { return to_value(everygrad::all(a.get<Tensor>(0), a.get_or_empty<std::optional<IntList>>(1), a.get<bool>(2, false))); }
extern constexpr Overload k_all[] = {{k_all_0, call_all_0}};
constexpr Parameter k_allclose_0[] = {parameter<Tensor>("input", true), parameter<Tensor>("other", true), parameter<double>("rtol", false), parameter<double>("atol", false), parameter<bool>("equal_nan", false)};
static eg_value call_allclose_0(const Arguments& a) { return to_value(everygrad::allclose(a.get<Tensor>(0), a.get<Tensor>(1), a.get<double>(2, 1e-5), a.get<double>(3, 1e-8), a.get<bool>(4, false)), a.owner()); }
extern constexpr Overload k_allclose[] = {{k_allclose_0, call_allclose_0}};
constexpr Parameter k_amax_0[] = {parameter<Tensor>("input", true), parameter<IntList>("dim", false), parameter<bool>("keepdim", false)};
static eg_value call_amax_0(const Arguments& a) { return to_value(everygrad::amax(a.get<Tensor>(0), a.get_or_empty<IntList>(1), a.get<bool>(2, false))); }
extern constexpr Overload k_amax[] = {{k_amax_0, call_amax_0}};
static eg_value call_amin_0(const Arguments& a) { return to_value(everygrad::amin(a.get<Tensor>(0), a.get_or_empty<IntList>(1), a.get<bool>(2, false))); }
extern constexpr Overload k_amin[] = {{k_amax_0, call_amin_0}};
static eg_value call_aminmax_0(const Arguments& a) { return to_value(everygrad::aminmax(a.get<Tensor>(0), a.get_or_empty<IntList>(1), a.get<bool>(2, false))); }
extern constexpr Overload k_aminmax[] = {{k_amax_0, call_aminmax_0}};
static eg_value call_any_0(const Arguments& a) { return to_value(everygrad::any(a.get<Tensor>(0), a.get_or_empty<std::optional<IntList>>(1), a.get<bool>(2, false))); }
extern constexpr Overload k_any[] = {{k_all_0, call_any_0}};
constexpr Parameter k_arange_0[] = {parameter<Scalar>("end", true), parameter<std::optional<DType>>("dtype", false), parameter<std::optional<Device>>("device", false), parameter<bool>("requires_grad", false)};
static eg_value call_arange_0(const Arguments& a) { TensorOptions options; a.assign(1, options.dtype); a.assign(2, options.device); a.assign(3, options.requires_grad); return to_value(everygrad::arange(a.get<Scalar>(0), options)); }
constexpr Parameter k_arange_1[] = {parameter<Scalar>("start", true), parameter<Scalar>("end", true), parameter<Scalar>("step", false), parameter<std::optional<DType>>("dtype", false), parameter<std::optional<Device>>("device", false), parameter<bool>("requires_grad", false)};
static eg_value call_arange_1(const Arguments& a) { TensorOptions options; a.assign(3, options.dtype); a.assign(4, options.device); a.assign(5, options.requires_grad); return to_value(everygrad::arange(a.get<Scalar>(0), a.get<Scalar>(1), a.get<Scalar>(2, 1), options)); }
extern constexpr Overload k_arange[] = {{k_arange_0, call_arange_0}, {k_arange_1, call_arange_1}};
constexpr Parameter k_argmax_0[] = {parameter<Tensor>("input", true), parameter<std::optional<int64_t>>("dim", false), parameter<bool>("keepdim", false)};
static eg_value call_argmax_0(const Arguments& a) { return to_value(everygrad::argmax(a.get<Tensor>(0), a.get_or_empty<std::optional<int64_t>>(1), a.get<bool>(2, false))); }
extern constexpr Overload k_argmax[] = {{k_argmax_0, call_argmax_0}};
static eg_value call_argmin_0(const Arguments& a) { return to_value(everygrad::argmin(a.get<Tensor>(0), a.get_or_empty<std::optional<int64_t>>(1), a.get<bool>(2, false))); }
extern constexpr Overload k_argmin[] = {{k_argmax_0, call_argmin_0}};
constexpr Parameter k_argsort_0[] = {parameter<Tensor>("input", true), parameter<int64_t>("dim", false), parameter<bool>("descending", false), parameter<bool>("stable", false)};
static eg_value call_argsort_0(const Arguments& a) { return to_value(everygrad::argsort(a.get<Tensor>(0), a.get<int64_t>(1, -1), a.get<bool>(2, false), a.get<bool>(3, false))); }
extern constexpr Overload k_argsort[] = {{k_argsort_0, call_argsort_0}};
static eg_value call_asin_0(const Arguments& a) { return to_value(everygrad::asin(a.get<Tensor>(0))); }
extern constexpr Overload k_asin[] = {{k_F_sigmoid_0, call_asin_0}};
static eg_value call_asin_in_place_0(const Arguments& a) { return to_value(everygrad::asin_(a.get<Tensor>(0))); }
extern constexpr Overload k_asin_in_place[] = {{k_F_sigmoid_0, call_asin_in_place_0}};
static eg_value call_asinh_0(const Arguments& a) { return to_value(everygrad::asinh(a.get<Tensor>(0))); }
extern constexpr Overload k_asinh[] = {{k_F_sigmoid_0, call_asinh_0}};
static eg_value call_asinh_in_place_0(const Arguments& a) { return to_value(everygrad::asinh_(a.get<Tensor>(0))); }
extern constexpr Overload k_asinh_in_place[] = {{k_F_sigmoid_0, call_asinh_in_place_0}};
static eg_value call_atan_0(const Arguments& a) { return to_value(everygrad::atan(a.get<Tensor>(0))); }
extern constexpr Overload k_atan[] = {{k_F_sigmoid_0, call_atan_0}};
constexpr Parameter k_atan2_0[] = {parameter<Tensor>("input", true), parameter<Tensor>("other", true)};
static eg_value call_atan2_0(const Arguments& a) { return to_value(everygrad::atan2(a.get<Tensor>(0), a.get<Tensor>(1))); }
extern constexpr Overload k_atan2[] = {{k_atan2_0, call_atan2_0}};
static eg_value call_atan2_in_place_0(const Arguments& a) { return to_value(everygrad::atan2_(a.get<Tensor>(0), a.get<Tensor>(1))); }
extern constexpr Overload k_atan2_in_place[] = {{k_atan2_0, call_atan2_in_place_0}};
static eg_value call_atan_in_place_0(const Arguments& a) { return to_value(everygrad::atan_(a.get<Tensor>(0))); }
extern constexpr Overload k_atan_in_place[] = {{k_F_sigmoid_0, call_atan_in_place_0}};
static eg_value call_atanh_0(const Arguments& a) { return to_value(everygrad::atanh(a.get<Tensor>(0))); }
extern constexpr Overload k_atanh[] = {{k_F_sigmoid_0, call_atanh_0}};
static eg_value call_atanh_in_place_0(const Arguments& a) { return to_value(everygrad::atanh_(a.get<Tensor>(0))); }
extern constexpr Overload k_atanh_in_place[] = {{k_F_sigmoid_0, call_atanh_in_place_0}};
constexpr Parameter k_atleast_1d_0[] = {parameter<Tensor>("tensor", true)};
static eg_value call_atleast_1d_0(const Arguments& a) { return to_value(everygrad::atleast_1d(a.get<Tensor>(0))); }
constexpr Parameter k_atleast_1d_1[] = {parameter<std::vector<Tensor>>("tensors", true)};
static eg_value call_atleast_1d_1(const Arguments& a) { return to_value(everygrad::atleast_1d(a.get<std::vector<Tensor>>(0))); }
extern constexpr Overload k_atleast_1d[] = {{k_atleast_1d_0, call_atleast_1d_0}, {k_atleast_1d_1, call_atleast_1d_1}};
static eg_value call_atleast_2d_0(const Arguments& a) { return to_value(everygrad::atleast_2d(a.get<Tensor>(0))); }
static eg_value call_atleast_2d_1(const Arguments& a) { return to_value(everygrad::atleast_2d(a.get<std::vector<Tensor>>(0))); }
extern constexpr Overload k_atleast_2d[] = {{k_atleast_1d_0, call_atleast_2d_0}, {k_atleast_1d_1, call_atleast_2d_1}};
static eg_value call_atleast_3d_0(const Arguments& a) { return to_value(everygrad::atleast_3d(a.get<Tensor>(0))); }
static eg_value call_atleast_3d_1(const Arguments& a) { return to_value(everygrad::atleast_3d(a.get<std::vector<Tensor>>(0))); }
extern constexpr Overload k_atleast_3d[] = {{k_atleast_1d_0, call_atleast_3d_0}, {k_atleast_1d_1, call_atleast_3d_1}};
static eg_value call_baddbmm_0(const Arguments& a) { return to_value(everygrad::baddbmm(a.get<Tensor>(0), a.get<Tensor>(1), a.get<Tensor>(2), a.get<Scalar>(3, 1), a.get<Scalar>(4, 1))); }
extern constexpr Overload k_baddbmm[] = {{k_addbmm_0, call_baddbmm_0}};
static eg_value call_baddbmm_in_place_0(const Arguments& a) { return to_value(everygrad::baddbmm_(a.get<Tensor>(0), a.get<Tensor>(1), a.get<Tensor>(2), a.get<Scalar>(3, 1), a.get<Scalar>(4, 1))); }
extern constexpr Overload k_baddbmm_in_place[] = {{k_addbmm_0, call_baddbmm_in_place_0}};
static eg_value call_bernoulli_0(const Arguments& a) { return to_value(everygrad::bernoulli(a.get<Tensor>(0))); }
extern constexpr Overload k_bernoulli[] = {{k_F_sigmoid_0, call_bernoulli_0}};
constexpr Parameter k_bernoulli_in_place_0[] = {parameter<Tensor>("input", true), parameter<Operand>("p", false)};
static eg_value call_bernoulli_in_place_0(const Arguments& a) { return to_value(everygrad::bernoulli_(a.get<Tensor>(0), a.get_or_empty<Operand>(1))); }
extern constexpr Overload k_bernoulli_in_place[] = {{k_bernoulli_in_place_0, call_bernoulli_in_place_0}};
constexpr Parameter k_bitwise_and_0[] = {parameter<Tensor>("input", true), parameter<Operand>("other", true)};
static eg_value call_bitwise_and_0(const Arguments& a) { return to_value(everygrad::bitwise_and(a.get<Tensor>(0), a.get<Operand>(1))); }
extern constexpr Overload k_bitwise_and[] = {{k_bitwise_and_0, call_bitwise_and_0}};
static eg_value call_bitwise_and_in_place_0(const Arguments& a) { return to_value(everygrad::bitwise_and_(a.get<Tensor>(0), a.get<Operand>(1))); }
extern constexpr Overload k_bitwise_and_in_place[] = {{k_bitwise_and_0, call_bitwise_and_in_place_0}};
static eg_value call_bitwise_left_shift_0(const Arguments& a) { return to_value(everygrad::bitwise_left_shift(a.get<Tensor>(0), a.get<Operand>(1))); }
extern constexpr Overload k_bitwise_left_shift[] = {{k_bitwise_and_0, call_bitwise_left_shift_0}};
static eg_value call_bitwise_not_0(const Arguments& a) { return to_value(everygrad::bitwise_not(a.get<Tensor>(0))); }
extern constexpr Overload k_bitwise_not[] = {{k_F_sigmoid_0, call_bitwise_not_0}};
static eg_value call_bitwise_not_in_place_0(const Arguments& a) { return to_value(everygrad::bitwise_not_(a.get<Tensor>(0))); }
extern constexpr Overload k_bitwise_not_in_place[] = {{k_F_sigmoid_0, call_bitwise_not_in_place_0}};
static eg_value call_bitwise_or_0(const Arguments& a) { return to_value(everygrad::bitwise_or(a.get<Tensor>(0), a.get<Operand>(1))); }
extern constexpr Overload k_bitwise_or[] = {{k_bitwise_and_0, call_bitwise_or_0}};
static eg_value call_bitwise_or_in_place_0(const Arguments& a) { return to_value(everygrad::bitwise_or_(a.get<Tensor>(0), a.get<Operand>(1))); }
extern constexpr Overload k_bitwise_or_in_place[] = {{k_bitwise_and_0, call_bitwise_or_in_place_0}};
static eg_value call_bitwise_right_shift_0(const Arguments& a) { return to_value(everygrad::bitwise_right_shift(a.get<Tensor>(0), a.get<Operand>(1))); }
extern constexpr Overload k_bitwise_right_shift[] = {{k_bitwise_and_0, call_bitwise_right_shift_0}};
static eg_value call_bitwise_xor_0(const Arguments& a) { return to_value(everygrad::bitwise_xor(a.get<Tensor>(0), a.get<Operand>(1))); }
extern constexpr Overload k_bitwise_xor[] = {{k_bitwise_and_0, call_bitwise_xor_0}};
static eg_value call_bitwise_xor_in_place_0(const Arguments& a) { return to_value(everygrad::bitwise_xor_(a.get<Tensor>(0), a.get<Operand>(1))); }
extern constexpr Overload k_bitwise_xor_in_place[] = {{k_bitwise_and_0, call_bitwise_xor_in_place_0}};
constexpr Parameter k_blackman_window_0[] = {parameter<int64_t>("window_length", true), parameter<bool>("periodic", false), parameter<std::optional<DType>>("dtype", false), parameter<std::optional<Device>>("device", false), parameter<bool>("requires_grad", false)};
static eg_value call_blackman_window_0(const Arguments& a) { TensorOptions options; a.assign(2, options.dtype); a.assign(3, options.device); a.assign(4, options.requires_grad); return to_value(everygrad::blackman_window(a.get<int64_t>(0), a.get<bool>(1, true), options)); }
extern constexpr Overload k_blackman_window[] = {{k_blackman_window_0, call_blackman_window_0}};
constexpr Parameter k_block_diag_0[] = {parameter<std::vector<Tensor>>("tensors", true, true)};
static eg_value call_block_diag_0(const Arguments& a) { return to_value(everygrad::block_diag(a.get<std::vector<Tensor>>(0))); }
extern constexpr Overload k_block_diag[] = {{k_block_diag_0, call_block_diag_0}};
constexpr Parameter k_bmm_0[] = {parameter<Tensor>("input", true), parameter<Tensor>("mat2", true)};
static eg_value call_bmm_0(const Arguments& a) { return to_value(everygrad::bmm(a.get<Tensor>(0), a.get<Tensor>(1))); }
extern constexpr Overload k_bmm[] = {{k_bmm_0, call_bmm_0}};
static eg_value call_broadcast_tensors_0(const Arguments& a) { return to_value(everygrad::broadcast_tensors(a.get<std::vector<Tensor>>(0))); }
extern constexpr Overload k_broadcast_tensors[] = {{k_block_diag_0, call_broadcast_tensors_0}};
constexpr Parameter k_broadcast_to_0[] = {parameter<Tensor>("input", true), parameter<IntList>("size", true)};
static eg_value call_broadcast_to_0(const Arguments& a) { return to_value(everygrad::broadcast_to(a.get<Tensor>(0), a.get<IntList>(1))); }
extern constexpr Overload k_broadcast_to[] = {{k_broadcast_to_0, call_broadcast_to_0}};
constexpr Parameter k_bucketize_0[] = {parameter<Operand>("values", true), parameter<Tensor>("boundaries", true), parameter<bool>("out_int32", false), parameter<bool>("right", false)};
static eg_value call_bucketize_0(const Arguments& a) { return to_value(everygrad::bucketize(a.get<Operand>(0), a.get<Tensor>(1), a.get<bool>(2, false), a.get<bool>(3, false))); }
extern constexpr Overload k_bucketize[] = {{k_bucketize_0, call_bucketize_0}};
constexpr Parameter k_cat_0[] = {parameter<std::vector<Tensor>>("tensors", true), parameter<int64_t>("dim", false)};
static eg_value call_cat_0(const Arguments& a) { return to_value(everygrad::cat(a.get<std::vector<Tensor>>(0), a.get<int64_t>(1, 0))); }
extern constexpr Overload k_cat[] = {{k_cat_0, call_cat_0}};
constexpr Parameter k_cdist_0[] = {parameter<Tensor>("x1", true), parameter<Tensor>("x2", true), parameter<double>("p", false), parameter<std::string_view>("compute_mode", false)};
static eg_value call_cdist_0(const Arguments& a) { return to_value(everygrad::cdist(a.get<Tensor>(0), a.get<Tensor>(1), a.get<double>(2, 2), a.get<std::string_view>(3, "use_mm_for_euclid_dist_if_necessary"))); }
extern constexpr Overload k_cdist[] = {{k_cdist_0, call_cdist_0}};
static eg_value call_ceil_0(const Arguments& a) { return to_value(everygrad::ceil(a.get<Tensor>(0))); }
extern constexpr Overload k_ceil[] = {{k_F_sigmoid_0, call_ceil_0}};
static eg_value call_ceil_in_place_0(const Arguments& a) { return to_value(everygrad::ceil_(a.get<Tensor>(0))); }
extern constexpr Overload k_ceil_in_place[] = {{k_F_sigmoid_0, call_ceil_in_place_0}};
constexpr Parameter k_chunk_0[] = {parameter<Tensor>("input", true), parameter<int64_t>("chunks", true), parameter<int64_t>("dim", false)};
static eg_value call_chunk_0(const Arguments& a) { return to_value(everygrad::chunk(a.get<Tensor>(0), a.get<int64_t>(1), a.get<int64_t>(2, 0))); }
extern constexpr Overload k_chunk[] = {{k_chunk_0, call_chunk_0}};
constexpr Parameter k_clamp_0[] = {parameter<Tensor>("input", true), parameter<Operand>("min", false), parameter<Operand>("max", false)};
static eg_value call_clamp_0(const Arguments& a) { return to_value(everygrad::clamp(a.get<Tensor>(0), a.get_or_empty<Operand>(1), a.get_or_empty<Operand>(2))); }
extern constexpr Overload k_clamp[] = {{k_clamp_0, call_clamp_0}};
static eg_value call_clamp_in_place_0(const Arguments& a) { return to_value(everygrad::clamp_(a.get<Tensor>(0), a.get_or_empty<Operand>(1), a.get_or_empty<Operand>(2))); }
extern constexpr Overload k_clamp_in_place[] = {{k_clamp_0, call_clamp_in_place_0}};
constexpr Parameter k_clamp_max_0[] = {parameter<Tensor>("input", true), parameter<Operand>("max", true)};
static eg_value call_clamp_max_0(const Arguments& a) { return to_value(everygrad::clamp_max(a.get<Tensor>(0), a.get<Operand>(1))); }
extern constexpr Overload k_clamp_max[] = {{k_clamp_max_0, call_clamp_max_0}};
static eg_value call_clamp_max_in_place_0(const Arguments& a) { return to_value(everygrad::clamp_max_(a.get<Tensor>(0), a.get<Operand>(1))); }
extern constexpr Overload k_clamp_max_in_place[] = {{k_clamp_max_0, call_clamp_max_in_place_0}};
constexpr Parameter k_clamp_min_0[] = {parameter<Tensor>("input", true), parameter<Operand>("min", true)};
static eg_value call_clamp_min_0(const Arguments& a) { return to_value(everygrad::clamp_min(a.get<Tensor>(0), a.get<Operand>(1))); }
extern constexpr Overload k_clamp_min[] = {{k_clamp_min_0, call_clamp_min_0}};
static eg_value call_clamp_min_in_place_0(const Arguments& a) { return to_value(everygrad::clamp_min_(a.get<Tensor>(0), a.get<Operand>(1))); }
extern constexpr Overload k_clamp_min_in_place[] = {{k_clamp_min_0, call_clamp_min_in_place_0}};
static eg_value call_clone_0(const Arguments& a) { return to_value(everygrad::clone(a.get<Tensor>(0))); }
extern constexpr Overload k_clone[] = {{k_F_sigmoid_0, call_clone_0}};
static eg_value call_column_stack_0(const Arguments& a) { return to_value(everygrad::column_stack(a.get<std::vector<Tensor>>(0))); }
extern constexpr Overload k_column_stack[] = {{k_atleast_1d_1, call_column_stack_0}};
static eg_value call_contiguous_0(const Arguments& a) { return to_value(everygrad::contiguous(a.get<Tensor>(0))); }
extern constexpr Overload k_contiguous[] = {{k_F_sigmoid_0, call_contiguous_0}};
constexpr Parameter k_copy_in_place_0[] = {parameter<Tensor>("input", true), parameter<Tensor>("src", true)};
static eg_value call_copy_in_place_0(const Arguments& a) { return to_value(everygrad::copy_(a.get<Tensor>(0), a.get<Tensor>(1))); }
extern constexpr Overload k_copy_in_place[] = {{k_copy_in_place_0, call_copy_in_place_0}};
static eg_value call_copysign_0(const Arguments& a) { return to_value(everygrad::copysign(a.get<Tensor>(0), a.get<Operand>(1))); }
extern constexpr Overload k_copysign[] = {{k_bitwise_and_0, call_copysign_0}};
static eg_value call_corrcoef_0(const Arguments& a) { return to_value(everygrad::corrcoef(a.get<Tensor>(0))); }
extern constexpr Overload k_corrcoef[] = {{k_F_sigmoid_0, call_corrcoef_0}};
static eg_value call_cos_0(const Arguments& a) { return to_value(everygrad::cos(a.get<Tensor>(0))); }
extern constexpr Overload k_cos[] = {{k_F_sigmoid_0, call_cos_0}};
static eg_value call_cos_in_place_0(const Arguments& a) { return to_value(everygrad::cos_(a.get<Tensor>(0))); }
extern constexpr Overload k_cos_in_place[] = {{k_F_sigmoid_0, call_cos_in_place_0}};
static eg_value call_cosh_0(const Arguments& a) { return to_value(everygrad::cosh(a.get<Tensor>(0))); }
extern constexpr Overload k_cosh[] = {{k_F_sigmoid_0, call_cosh_0}};
static eg_value call_cosh_in_place_0(const Arguments& a) { return to_value(everygrad::cosh_(a.get<Tensor>(0))); }
extern constexpr Overload k_cosh_in_place[] = {{k_F_sigmoid_0, call_cosh_in_place_0}};
constexpr Parameter k_count_nonzero_0[] = {parameter<Tensor>("input", true), parameter<IntList>("dim", false)};
static eg_value call_count_nonzero_0(const Arguments& a) { return to_value(everygrad::count_nonzero(a.get<Tensor>(0), a.get_or_empty<IntList>(1))); }
extern constexpr Overload k_count_nonzero[] = {{k_count_nonzero_0, call_count_nonzero_0}};
constexpr Parameter k_cov_0[] = {parameter<Tensor>("input", true), parameter<int64_t>("correction", false), parameter<std::optional<Tensor>>("fweights", false), parameter<std::optional<Tensor>>("aweights", false)};
static eg_value call_cov_0(const Arguments& a) { return to_value(everygrad::cov(a.get<Tensor>(0), a.get<int64_t>(1, 1), a.get_or_empty<OptionalTensor>(2), a.get_or_empty<OptionalTensor>(3))); }
extern constexpr Overload k_cov[] = {{k_cov_0, call_cov_0}};
constexpr Parameter k_cummax_0[] = {parameter<Tensor>("input", true), parameter<int64_t>("dim", true)};
static eg_value call_cummax_0(const Arguments& a) { return to_value(everygrad::cummax(a.get<Tensor>(0), a.get<int64_t>(1))); }
extern constexpr Overload k_cummax[] = {{k_cummax_0, call_cummax_0}};
static eg_value call_cummin_0(const Arguments& a) { return to_value(everygrad::cummin(a.get<Tensor>(0), a.get<int64_t>(1))); }
extern constexpr Overload k_cummin[] = {{k_cummax_0, call_cummin_0}};
static eg_value call_cumprod_0(const Arguments& a) { return to_value(everygrad::cumprod(a.get<Tensor>(0), a.get<int64_t>(1), a.get_or_empty<std::optional<DType>>(2))); }
extern constexpr Overload k_cumprod[] = {{k_F_log_softmax_0, call_cumprod_0}};
static eg_value call_cumprod_in_place_0(const Arguments& a) { return to_value(everygrad::cumprod_(a.get<Tensor>(0), a.get<int64_t>(1), a.get_or_empty<std::optional<DType>>(2))); }
extern constexpr Overload k_cumprod_in_place[] = {{k_F_log_softmax_0, call_cumprod_in_place_0}};
static eg_value call_cumsum_0(const Arguments& a) { return to_value(everygrad::cumsum(a.get<Tensor>(0), a.get<int64_t>(1), a.get_or_empty<std::optional<DType>>(2))); }
extern constexpr Overload k_cumsum[] = {{k_F_log_softmax_0, call_cumsum_0}};
static eg_value call_cumsum_in_place_0(const Arguments& a) { return to_value(everygrad::cumsum_(a.get<Tensor>(0), a.get<int64_t>(1), a.get_or_empty<std::optional<DType>>(2))); }
extern constexpr Overload k_cumsum_in_place[] = {{k_F_log_softmax_0, call_cumsum_in_place_0}};
static eg_value call_deg2rad_0(const Arguments& a) { return to_value(everygrad::deg2rad(a.get<Tensor>(0))); }
extern constexpr Overload k_deg2rad[] = {{k_F_sigmoid_0, call_deg2rad_0}};
static eg_value call_detach_0(const Arguments& a) { return to_value(everygrad::detach(a.get<Tensor>(0))); }
extern constexpr Overload k_detach[] = {{k_F_sigmoid_0, call_detach_0}};
constexpr Parameter k_diag_0[] = {parameter<Tensor>("input", true), parameter<int64_t>("diagonal", false)};
static eg_value call_diag_0(const Arguments& a) { return to_value(everygrad::diag(a.get<Tensor>(0), a.get<int64_t>(1, 0))); }
extern constexpr Overload k_diag[] = {{k_diag_0, call_diag_0}};
constexpr Parameter k_diag_embed_0[] = {parameter<Tensor>("input", true), parameter<int64_t>("offset", false), parameter<int64_t>("dim1", false), parameter<int64_t>("dim2", false)};
static eg_value call_diag_embed_0(const Arguments& a) { return to_value(everygrad::diag_embed(a.get<Tensor>(0), a.get<int64_t>(1, 0), a.get<int64_t>(2, -2), a.get<int64_t>(3, -1))); }
extern constexpr Overload k_diag_embed[] = {{k_diag_embed_0, call_diag_embed_0}};
static eg_value call_diagonal_0(const Arguments& a) { return to_value(everygrad::diagonal(a.get<Tensor>(0), a.get<int64_t>(1, 0), a.get<int64_t>(2, 0), a.get<int64_t>(3, 1))); }
extern constexpr Overload k_diagonal[] = {{k_diag_embed_0, call_diagonal_0}};
constexpr Parameter k_diff_0[] = {parameter<Tensor>("input", true), parameter<int64_t>("n", false), parameter<int64_t>("dim", false), parameter<std::optional<Tensor>>("prepend", false), parameter<std::optional<Tensor>>("append", false)};
static eg_value call_diff_0(const Arguments& a) { return to_value(everygrad::diff(a.get<Tensor>(0), a.get<int64_t>(1, 1), a.get<int64_t>(2, -1), a.get_or_empty<OptionalTensor>(3), a.get_or_empty<OptionalTensor>(4))); }
extern constexpr Overload k_diff[] = {{k_diff_0, call_diff_0}};
static eg_value call_digamma_0(const Arguments& a) { return to_value(everygrad::digamma(a.get<Tensor>(0))); }
extern constexpr Overload k_digamma[] = {{k_F_sigmoid_0, call_digamma_0}};
constexpr Parameter k_dist_0[] = {parameter<Tensor>("input", true), parameter<Tensor>("other", true), parameter<double>("p", false)};
static eg_value call_dist_0(const Arguments& a) { return to_value(everygrad::dist(a.get<Tensor>(0), a.get<Tensor>(1), a.get<double>(2, 2))); }
extern constexpr Overload k_dist[] = {{k_dist_0, call_dist_0}};
constexpr Parameter k_div_0[] = {parameter<Operand>("input", true), parameter<Operand>("other", true), parameter<std::optional<std::string_view>>("rounding_mode", false)};
static eg_value call_div_0(const Arguments& a) { return to_value(everygrad::div(a.get<Operand>(0), a.get<Operand>(1), a.get_or_empty<std::optional<std::string_view>>(2))); }
extern constexpr Overload k_div[] = {{k_div_0, call_div_0}};
constexpr Parameter k_div_in_place_0[] = {parameter<Tensor>("input", true), parameter<Operand>("other", true), parameter<std::optional<std::string_view>>("rounding_mode", false)};
static eg_value call_div_in_place_0(const Arguments& a) { return to_value(everygrad::div_(a.get<Tensor>(0), a.get<Operand>(1), a.get_or_empty<std::optional<std::string_view>>(2))); }
extern constexpr Overload k_div_in_place[] = {{k_div_in_place_0, call_div_in_place_0}};
constexpr Parameter k_dot_0[] = {parameter<Tensor>("input", true), parameter<Tensor>("tensor", true)};
static eg_value call_dot_0(const Arguments& a) { return to_value(everygrad::dot(a.get<Tensor>(0), a.get<Tensor>(1))); }
extern constexpr Overload k_dot[] = {{k_dot_0, call_dot_0}};
static eg_value call_dstack_0(const Arguments& a) { return to_value(everygrad::dstack(a.get<std::vector<Tensor>>(0))); }
extern constexpr Overload k_dstack[] = {{k_atleast_1d_1, call_dstack_0}};
constexpr Parameter k_einsum_0[] = {parameter<std::string_view>("equation", true), parameter<std::vector<Tensor>>("operands", true, true)};
static eg_value call_einsum_0(const Arguments& a) { return to_value(everygrad::einsum(a.get<std::string_view>(0), a.get<std::vector<Tensor>>(1))); }
extern constexpr Overload k_einsum[] = {{k_einsum_0, call_einsum_0}};
constexpr Parameter k_empty_0[] = {parameter<IntList>("size", true, true), parameter<std::optional<DType>>("dtype", false), parameter<std::optional<Device>>("device", false), parameter<bool>("requires_grad", false)};
static eg_value call_empty_0(const Arguments& a) { TensorOptions options; a.assign(1, options.dtype); a.assign(2, options.device); a.assign(3, options.requires_grad); return to_value(everygrad::empty(a.get<IntList>(0), options)); }
extern constexpr Overload k_empty[] = {{k_empty_0, call_empty_0}};
constexpr Parameter k_empty_like_0[] = {parameter<Tensor>("input", true), parameter<std::optional<DType>>("dtype", false), parameter<std::optional<Device>>("device", false), parameter<bool>("requires_grad", false)};
static eg_value call_empty_like_0(const Arguments& a) { TensorOptions options; a.assign(1, options.dtype); a.assign(2, options.device); a.assign(3, options.requires_grad); return to_value(everygrad::empty_like(a.get<Tensor>(0), options)); }
extern constexpr Overload k_empty_like[] = {{k_empty_like_0, call_empty_like_0}};
static eg_value call_eq_0(const Arguments& a) { return to_value(everygrad::eq(a.get<Tensor>(0), a.get<Operand>(1))); }
extern constexpr Overload k_eq[] = {{k_bitwise_and_0, call_eq_0}};
static eg_value call_eq_in_place_0(const Arguments& a) { return to_value(everygrad::eq_(a.get<Tensor>(0), a.get<Operand>(1))); }
extern constexpr Overload k_eq_in_place[] = {{k_bitwise_and_0, call_eq_in_place_0}};
static eg_value call_equal_0(const Arguments& a) { return to_value(everygrad::equal(a.get<Tensor>(0), a.get<Tensor>(1)), a.owner()); }
extern constexpr Overload k_equal[] = {{k_atan2_0, call_equal_0}};
static eg_value call_erf_0(const Arguments& a) { return to_value(everygrad::erf(a.get<Tensor>(0))); }
extern constexpr Overload k_erf[] = {{k_F_sigmoid_0, call_erf_0}};
static eg_value call_erf_in_place_0(const Arguments& a) { return to_value(everygrad::erf_(a.get<Tensor>(0))); }
extern constexpr Overload k_erf_in_place[] = {{k_F_sigmoid_0, call_erf_in_place_0}};
static eg_value call_erfc_0(const Arguments& a) { return to_value(everygrad::erfc(a.get<Tensor>(0))); }
extern constexpr Overload k_erfc[] = {{k_F_sigmoid_0, call_erfc_0}};
static eg_value call_erfinv_0(const Arguments& a) { return to_value(everygrad::erfinv(a.get<Tensor>(0))); }
extern constexpr Overload k_erfinv[] = {{k_F_sigmoid_0, call_erfinv_0}};
static eg_value call_erfinv_in_place_0(const Arguments& a) { return to_value(everygrad::erfinv_(a.get<Tensor>(0))); }
extern constexpr Overload k_erfinv_in_place[] = {{k_F_sigmoid_0, call_erfinv_in_place_0}};
static eg_value call_exp_0(const Arguments& a) { return to_value(everygrad::exp(a.get<Tensor>(0))); }
extern constexpr Overload k_exp[] = {{k_F_sigmoid_0, call_exp_0}};
static eg_value call_exp2_0(const Arguments& a) { return to_value(everygrad::exp2(a.get<Tensor>(0))); }
extern constexpr Overload k_exp2[] = {{k_F_sigmoid_0, call_exp2_0}};
static eg_value call_exp2_in_place_0(const Arguments& a) { return to_value(everygrad::exp2_(a.get<Tensor>(0))); }
extern constexpr Overload k_exp2_in_place[] = {{k_F_sigmoid_0, call_exp2_in_place_0}};
static eg_value call_exp_in_place_0(const Arguments& a) { return to_value(everygrad::exp_(a.get<Tensor>(0))); }
extern constexpr Overload k_exp_in_place[] = {{k_F_sigmoid_0, call_exp_in_place_0}};
constexpr Parameter k_expand_0[] = {parameter<Tensor>("input", true), parameter<IntList>("size", true, true)};
static eg_value call_expand_0(const Arguments& a) { return to_value(everygrad::expand(a.get<Tensor>(0), a.get<IntList>(1))); }
extern constexpr Overload k_expand[] = {{k_expand_0, call_expand_0}};
static eg_value call_expand_as_0(const Arguments& a) { return to_value(everygrad::expand_as(a.get<Tensor>(0), a.get<Tensor>(1))); }
extern constexpr Overload k_expand_as[] = {{k_atan2_0, call_expand_as_0}};
static eg_value call_expm1_0(const Arguments& a) { return to_value(everygrad::expm1(a.get<Tensor>(0))); }
extern constexpr Overload k_expm1[] = {{k_F_sigmoid_0, call_expm1_0}};
static eg_value call_expm1_in_place_0(const Arguments& a) { return to_value(everygrad::expm1_(a.get<Tensor>(0))); }
extern constexpr Overload k_expm1_in_place[] = {{k_F_sigmoid_0, call_expm1_in_place_0}};
constexpr Parameter k_eye_0[] = {parameter<int64_t>("n", true), parameter<std::optional<int64_t>>("m", false), parameter<std::optional<DType>>("dtype", false), parameter<std::optional<Device>>("device", false), parameter<bool>("requires_grad", false)};
static eg_value call_eye_0(const Arguments& a) { TensorOptions options; a.assign(2, options.dtype); a.assign(3, options.device); a.assign(4, options.requires_grad); return to_value(everygrad::eye(a.get<int64_t>(0), a.get_or_empty<std::optional<int64_t>>(1), options)); }
extern constexpr Overload k_eye[] = {{k_eye_0, call_eye_0}};
constexpr Parameter k_fill_in_place_0[] = {parameter<Tensor>("input", true), parameter<Operand>("value", true)};
static eg_value call_fill_in_place_0(const Arguments& a) { return to_value(everygrad::fill_(a.get<Tensor>(0), a.get<Operand>(1))); }
extern constexpr Overload k_fill_in_place[] = {{k_fill_in_place_0, call_fill_in_place_0}};
constexpr Parameter k_flatten_0[] = {parameter<Tensor>("input", true), parameter<int64_t>("start_dim", false), parameter<int64_t>("end_dim", false)};
static eg_value call_flatten_0(const Arguments& a) { return to_value(everygrad::flatten(a.get<Tensor>(0), a.get<int64_t>(1, 0), a.get<int64_t>(2, -1))); }
extern constexpr Overload k_flatten[] = {{k_flatten_0, call_flatten_0}};
constexpr Parameter k_flip_0[] = {parameter<Tensor>("input", true), parameter<IntList>("dims", true, true)};
static eg_value call_flip_0(const Arguments& a) { return to_value(everygrad::flip(a.get<Tensor>(0), a.get<IntList>(1))); }
extern constexpr Overload k_flip[] = {{k_flip_0, call_flip_0}};
static eg_value call_fliplr_0(const Arguments& a) { return to_value(everygrad::fliplr(a.get<Tensor>(0))); }
extern constexpr Overload k_fliplr[] = {{k_F_sigmoid_0, call_fliplr_0}};
static eg_value call_flipud_0(const Arguments& a) { return to_value(everygrad::flipud(a.get<Tensor>(0))); }
extern constexpr Overload k_flipud[] = {{k_F_sigmoid_0, call_flipud_0}};
static eg_value call_floor_0(const Arguments& a) { return to_value(everygrad::floor(a.get<Tensor>(0))); }
extern constexpr Overload k_floor[] = {{k_F_sigmoid_0, call_floor_0}};
static eg_value call_floor_in_place_0(const Arguments& a) { return to_value(everygrad::floor_(a.get<Tensor>(0))); }
extern constexpr Overload k_floor_in_place[] = {{k_F_sigmoid_0, call_floor_in_place_0}};
constexpr Parameter k_floor_divide_0[] = {parameter<Operand>("input", true), parameter<Operand>("other", true)};
static eg_value call_floor_divide_0(const Arguments& a) { return to_value(everygrad::floor_divide(a.get<Operand>(0), a.get<Operand>(1))); }
extern constexpr Overload k_floor_divide[] = {{k_floor_divide_0, call_floor_divide_0}};
static eg_value call_floor_divide_in_place_0(const Arguments& a) { return to_value(everygrad::floor_divide_(a.get<Tensor>(0), a.get<Operand>(1))); }
extern constexpr Overload k_floor_divide_in_place[] = {{k_bitwise_and_0, call_floor_divide_in_place_0}};
static eg_value call_fmax_0(const Arguments& a) { return to_value(everygrad::fmax(a.get<Tensor>(0), a.get<Tensor>(1))); }
extern constexpr Overload k_fmax[] = {{k_atan2_0, call_fmax_0}};
static eg_value call_fmin_0(const Arguments& a) { return to_value(everygrad::fmin(a.get<Tensor>(0), a.get<Tensor>(1))); }
extern constexpr Overload k_fmin[] = {{k_atan2_0, call_fmin_0}};
static eg_value call_fmod_0(const Arguments& a) { return to_value(everygrad::fmod(a.get<Tensor>(0), a.get<Operand>(1))); }
extern constexpr Overload k_fmod[] = {{k_bitwise_and_0, call_fmod_0}};
static eg_value call_fmod_in_place_0(const Arguments& a) { return to_value(everygrad::fmod_(a.get<Tensor>(0), a.get<Operand>(1))); }
extern constexpr Overload k_fmod_in_place[] = {{k_bitwise_and_0, call_fmod_in_place_0}};
static eg_value call_frac_0(const Arguments& a) { return to_value(everygrad::frac(a.get<Tensor>(0))); }
extern constexpr Overload k_frac[] = {{k_F_sigmoid_0, call_frac_0}};
static eg_value call_frac_in_place_0(const Arguments& a) { return to_value(everygrad::frac_(a.get<Tensor>(0))); }
extern constexpr Overload k_frac_in_place[] = {{k_F_sigmoid_0, call_frac_in_place_0}};
constexpr Parameter k_full_0[] = {parameter<IntList>("size", true), parameter<Scalar>("fill_value", true), parameter<std::optional<DType>>("dtype", false), parameter<std::optional<Device>>("device", false), parameter<bool>("requires_grad", false)};
static eg_value call_full_0(const Arguments& a) { TensorOptions options; a.assign(2, options.dtype); a.assign(3, options.device); a.assign(4, options.requires_grad); return to_value(everygrad::full(a.get<IntList>(0), a.get<Scalar>(1), options)); }
extern constexpr Overload k_full[] = {{k_full_0, call_full_0}};
constexpr Parameter k_full_like_0[] = {parameter<Tensor>("input", true), parameter<Scalar>("fill_value", true), parameter<std::optional<DType>>("dtype", false), parameter<std::optional<Device>>("device", false), parameter<bool>("requires_grad", false)};
static eg_value call_full_like_0(const Arguments& a) { TensorOptions options; a.assign(2, options.dtype); a.assign(3, options.device); a.assign(4, options.requires_grad); return to_value(everygrad::full_like(a.get<Tensor>(0), a.get<Scalar>(1), options)); }
extern constexpr Overload k_full_like[] = {{k_full_like_0, call_full_like_0}};
constexpr Parameter k_gather_0[] = {parameter<Tensor>("input", true), parameter<int64_t>("dim", true), parameter<Tensor>("index", true)};
static eg_value call_gather_0(const Arguments& a) { return to_value(everygrad::gather(a.get<Tensor>(0), a.get<int64_t>(1), a.get<Tensor>(2))); }
extern constexpr Overload k_gather[] = {{k_gather_0, call_gather_0}};
static eg_value call_ge_0(const Arguments& a) { return to_value(everygrad::ge(a.get<Tensor>(0), a.get<Operand>(1))); }
extern constexpr Overload k_ge[] = {{k_bitwise_and_0, call_ge_0}};
static eg_value call_ge_in_place_0(const Arguments& a) { return to_value(everygrad::ge_(a.get<Tensor>(0), a.get<Operand>(1))); }
extern constexpr Overload k_ge_in_place[] = {{k_bitwise_and_0, call_ge_in_place_0}};
static eg_value call_gt_0(const Arguments& a) { return to_value(everygrad::gt(a.get<Tensor>(0), a.get<Operand>(1))); }
extern constexpr Overload k_gt[] = {{k_bitwise_and_0, call_gt_0}};
static eg_value call_gt_in_place_0(const Arguments& a) { return to_value(everygrad::gt_(a.get<Tensor>(0), a.get<Operand>(1))); }
extern constexpr Overload k_gt_in_place[] = {{k_bitwise_and_0, call_gt_in_place_0}};
constexpr Parameter k_hamming_window_0[] = {parameter<int64_t>("window_length", true), parameter<bool>("periodic", false), parameter<double>("alpha", false), parameter<double>("beta", false), parameter<std::optional<DType>>("dtype", false), parameter<std::optional<Device>>("device", false), parameter<bool>("requires_grad", false)};
static eg_value call_hamming_window_0(const Arguments& a) { TensorOptions options; a.assign(4, options.dtype); a.assign(5, options.device); a.assign(6, options.requires_grad); return to_value(everygrad::hamming_window(a.get<int64_t>(0), a.get<bool>(1, true), a.get<double>(2, 0.54), a.get<double>(3, 0.46), options)); }
extern constexpr Overload k_hamming_window[] = {{k_hamming_window_0, call_hamming_window_0}};
static eg_value call_hann_window_0(const Arguments& a) { TensorOptions options; a.assign(2, options.dtype); a.assign(3, options.device); a.assign(4, options.requires_grad); return to_value(everygrad::hann_window(a.get<int64_t>(0), a.get<bool>(1, true), options)); }
extern constexpr Overload k_hann_window[] = {{k_blackman_window_0, call_hann_window_0}};
constexpr Parameter k_heaviside_0[] = {parameter<Tensor>("input", true), parameter<Tensor>("values", true)};
static eg_value call_heaviside_0(const Arguments& a) { return to_value(everygrad::heaviside(a.get<Tensor>(0), a.get<Tensor>(1))); }
extern constexpr Overload k_heaviside[] = {{k_heaviside_0, call_heaviside_0}};
constexpr Parameter k_histc_0[] = {parameter<Tensor>("input", true), parameter<int64_t>("bins", false), parameter<double>("min", false), parameter<double>("max", false)};
static eg_value call_histc_0(const Arguments& a) { return to_value(everygrad::histc(a.get<Tensor>(0), a.get<int64_t>(1, 100), a.get<double>(2, 0), a.get<double>(3, 0))); }
extern constexpr Overload k_histc[] = {{k_histc_0, call_histc_0}};
static eg_value call_hstack_0(const Arguments& a) { return to_value(everygrad::hstack(a.get<std::vector<Tensor>>(0))); }
extern constexpr Overload k_hstack[] = {{k_atleast_1d_1, call_hstack_0}};
static eg_value call_hypot_0(const Arguments& a) { return to_value(everygrad::hypot(a.get<Tensor>(0), a.get<Tensor>(1))); }
extern constexpr Overload k_hypot[] = {{k_atan2_0, call_hypot_0}};
constexpr Parameter k_index_0[] = {parameter<Tensor>("input", true), parameter<std::vector<Index>>("indices", true, true)};
static eg_value call_index_0(const Arguments& a) { return to_value(everygrad::index(a.get<Tensor>(0), a.get<std::vector<Index>>(1))); }
extern constexpr Overload k_index[] = {{k_index_0, call_index_0}};
constexpr Parameter k_index_add_0[] = {parameter<Tensor>("input", true), parameter<int64_t>("dim", true), parameter<Tensor>("index", true), parameter<Tensor>("source", true), parameter<Scalar>("alpha", false)};
static eg_value call_index_add_0(const Arguments& a) { return to_value(everygrad::index_add(a.get<Tensor>(0), a.get<int64_t>(1), a.get<Tensor>(2), a.get<Tensor>(3), a.get<Scalar>(4, 1))); }
extern constexpr Overload k_index_add[] = {{k_index_add_0, call_index_add_0}};
static eg_value call_index_add_in_place_0(const Arguments& a) { return to_value(everygrad::index_add_(a.get<Tensor>(0), a.get<int64_t>(1), a.get<Tensor>(2), a.get<Tensor>(3), a.get<Scalar>(4, 1))); }
extern constexpr Overload k_index_add_in_place[] = {{k_index_add_0, call_index_add_in_place_0}};
constexpr Parameter k_index_copy_0[] = {parameter<Tensor>("input", true), parameter<int64_t>("dim", true), parameter<Tensor>("index", true), parameter<Tensor>("source", true)};
static eg_value call_index_copy_0(const Arguments& a) { return to_value(everygrad::index_copy(a.get<Tensor>(0), a.get<int64_t>(1), a.get<Tensor>(2), a.get<Tensor>(3))); }
extern constexpr Overload k_index_copy[] = {{k_index_copy_0, call_index_copy_0}};
static eg_value call_index_copy_in_place_0(const Arguments& a) { return to_value(everygrad::index_copy_(a.get<Tensor>(0), a.get<int64_t>(1), a.get<Tensor>(2), a.get<Tensor>(3))); }
extern constexpr Overload k_index_copy_in_place[] = {{k_index_copy_0, call_index_copy_in_place_0}};
constexpr Parameter k_index_fill_0[] = {parameter<Tensor>("input", true), parameter<int64_t>("dim", true), parameter<Tensor>("index", true), parameter<Operand>("value", true)};
static eg_value call_index_fill_0(const Arguments& a) { return to_value(everygrad::index_fill(a.get<Tensor>(0), a.get<int64_t>(1), a.get<Tensor>(2), a.get<Operand>(3))); }
extern constexpr Overload k_index_fill[] = {{k_index_fill_0, call_index_fill_0}};
static eg_value call_index_fill_in_place_0(const Arguments& a) { return to_value(everygrad::index_fill_(a.get<Tensor>(0), a.get<int64_t>(1), a.get<Tensor>(2), a.get<Operand>(3))); }
extern constexpr Overload k_index_fill_in_place[] = {{k_index_fill_0, call_index_fill_in_place_0}};
constexpr Parameter k_index_put_0[] = {parameter<Tensor>("input", true), parameter<std::vector<Index>>("indices", true), parameter<Operand>("values", true), parameter<bool>("accumulate", false)};
static eg_value call_index_put_0(const Arguments& a) { return to_value(everygrad::index_put(a.get<Tensor>(0), a.get<std::vector<Index>>(1), a.get<Operand>(2), a.get<bool>(3, false))); }
extern constexpr Overload k_index_put[] = {{k_index_put_0, call_index_put_0}};
static eg_value call_index_put_in_place_0(const Arguments& a) { return to_value(everygrad::index_put_(a.get<Tensor>(0), a.get<std::vector<Index>>(1), a.get<Operand>(2), a.get<bool>(3, false))); }
extern constexpr Overload k_index_put_in_place[] = {{k_index_put_0, call_index_put_in_place_0}};
static eg_value call_index_select_0(const Arguments& a) { return to_value(everygrad::index_select(a.get<Tensor>(0), a.get<int64_t>(1), a.get<Tensor>(2))); }
extern constexpr Overload k_index_select[] = {{k_gather_0, call_index_select_0}};
static eg_value call_inner_0(const Arguments& a) { return to_value(everygrad::inner(a.get<Tensor>(0), a.get<Tensor>(1))); }
extern constexpr Overload k_inner[] = {{k_atan2_0, call_inner_0}};
static eg_value call_isclose_0(const Arguments& a) { return to_value(everygrad::isclose(a.get<Tensor>(0), a.get<Tensor>(1), a.get<double>(2, 1e-5), a.get<double>(3, 1e-8), a.get<bool>(4, false))); }
extern constexpr Overload k_isclose[] = {{k_allclose_0, call_isclose_0}};
static eg_value call_isfinite_0(const Arguments& a) { return to_value(everygrad::isfinite(a.get<Tensor>(0))); }
extern constexpr Overload k_isfinite[] = {{k_F_sigmoid_0, call_isfinite_0}};
constexpr Parameter k_isin_0[] = {parameter<Operand>("elements", true), parameter<Operand>("test_elements", true), parameter<bool>("assume_unique", false), parameter<bool>("invert", false)};
static eg_value call_isin_0(const Arguments& a) { return to_value(everygrad::isin(a.get<Operand>(0), a.get<Operand>(1), a.get<bool>(2, false), a.get<bool>(3, false))); }
extern constexpr Overload k_isin[] = {{k_isin_0, call_isin_0}};
static eg_value call_isinf_0(const Arguments& a) { return to_value(everygrad::isinf(a.get<Tensor>(0))); }
extern constexpr Overload k_isinf[] = {{k_F_sigmoid_0, call_isinf_0}};
static eg_value call_isnan_0(const Arguments& a) { return to_value(everygrad::isnan(a.get<Tensor>(0))); }
extern constexpr Overload k_isnan[] = {{k_F_sigmoid_0, call_isnan_0}};
static eg_value call_kron_0(const Arguments& a) { return to_value(everygrad::kron(a.get<Tensor>(0), a.get<Tensor>(1))); }
extern constexpr Overload k_kron[] = {{k_atan2_0, call_kron_0}};
constexpr Parameter k_kthvalue_0[] = {parameter<Tensor>("input", true), parameter<int64_t>("k", true), parameter<int64_t>("dim", false), parameter<bool>("keepdim", false)};
static eg_value call_kthvalue_0(const Arguments& a) { return to_value(everygrad::kthvalue(a.get<Tensor>(0), a.get<int64_t>(1), a.get<int64_t>(2, -1), a.get<bool>(3, false))); }
extern constexpr Overload k_kthvalue[] = {{k_kthvalue_0, call_kthvalue_0}};
static eg_value call_le_0(const Arguments& a) { return to_value(everygrad::le(a.get<Tensor>(0), a.get<Operand>(1))); }
extern constexpr Overload k_le[] = {{k_bitwise_and_0, call_le_0}};
static eg_value call_le_in_place_0(const Arguments& a) { return to_value(everygrad::le_(a.get<Tensor>(0), a.get<Operand>(1))); }
extern constexpr Overload k_le_in_place[] = {{k_bitwise_and_0, call_le_in_place_0}};
constexpr Parameter k_lerp_0[] = {parameter<Tensor>("input", true), parameter<Tensor>("end", true), parameter<Operand>("weight", true)};
static eg_value call_lerp_0(const Arguments& a) { return to_value(everygrad::lerp(a.get<Tensor>(0), a.get<Tensor>(1), a.get<Operand>(2))); }
extern constexpr Overload k_lerp[] = {{k_lerp_0, call_lerp_0}};
static eg_value call_lerp_in_place_0(const Arguments& a) { return to_value(everygrad::lerp_(a.get<Tensor>(0), a.get<Tensor>(1), a.get<Operand>(2))); }
extern constexpr Overload k_lerp_in_place[] = {{k_lerp_0, call_lerp_in_place_0}};
static eg_value call_lgamma_0(const Arguments& a) { return to_value(everygrad::lgamma(a.get<Tensor>(0))); }
extern constexpr Overload k_lgamma[] = {{k_F_sigmoid_0, call_lgamma_0}};
constexpr Parameter k_linalg_vector_norm_0[] = {parameter<Tensor>("x", true), parameter<double>("ord", false), parameter<IntList>("dim", false), parameter<bool>("keepdim", false), parameter<std::optional<DType>>("dtype", false)};
static eg_value call_linalg_vector_norm_0(const Arguments& a) { return to_value(everygrad::linalg::vector_norm(a.get<Tensor>(0), a.get<double>(1, 2), a.get_or_empty<IntList>(2), a.get<bool>(3, false), a.get_or_empty<std::optional<DType>>(4))); }
extern constexpr Overload k_linalg_vector_norm[] = {{k_linalg_vector_norm_0, call_linalg_vector_norm_0}};
constexpr Parameter k_linspace_0[] = {parameter<double>("start", true), parameter<double>("end", true), parameter<int64_t>("steps", true), parameter<std::optional<DType>>("dtype", false), parameter<std::optional<Device>>("device", false), parameter<bool>("requires_grad", false)};
static eg_value call_linspace_0(const Arguments& a) { TensorOptions options; a.assign(3, options.dtype); a.assign(4, options.device); a.assign(5, options.requires_grad); return to_value(everygrad::linspace(a.get<double>(0), a.get<double>(1), a.get<int64_t>(2), options)); }
extern constexpr Overload k_linspace[] = {{k_linspace_0, call_linspace_0}};
static eg_value call_log_0(const Arguments& a) { return to_value(everygrad::log(a.get<Tensor>(0))); }
extern constexpr Overload k_log[] = {{k_F_sigmoid_0, call_log_0}};
static eg_value call_log10_0(const Arguments& a) { return to_value(everygrad::log10(a.get<Tensor>(0))); }
extern constexpr Overload k_log10[] = {{k_F_sigmoid_0, call_log10_0}};
static eg_value call_log10_in_place_0(const Arguments& a) { return to_value(everygrad::log10_(a.get<Tensor>(0))); }
extern constexpr Overload k_log10_in_place[] = {{k_F_sigmoid_0, call_log10_in_place_0}};
static eg_value call_log1p_0(const Arguments& a) { return to_value(everygrad::log1p(a.get<Tensor>(0))); }
extern constexpr Overload k_log1p[] = {{k_F_sigmoid_0, call_log1p_0}};
static eg_value call_log1p_in_place_0(const Arguments& a) { return to_value(everygrad::log1p_(a.get<Tensor>(0))); }
extern constexpr Overload k_log1p_in_place[] = {{k_F_sigmoid_0, call_log1p_in_place_0}};
static eg_value call_log2_0(const Arguments& a) { return to_value(everygrad::log2(a.get<Tensor>(0))); }
extern constexpr Overload k_log2[] = {{k_F_sigmoid_0, call_log2_0}};
static eg_value call_log2_in_place_0(const Arguments& a) { return to_value(everygrad::log2_(a.get<Tensor>(0))); }
extern constexpr Overload k_log2_in_place[] = {{k_F_sigmoid_0, call_log2_in_place_0}};
static eg_value call_log_in_place_0(const Arguments& a) { return to_value(everygrad::log_(a.get<Tensor>(0))); }
extern constexpr Overload k_log_in_place[] = {{k_F_sigmoid_0, call_log_in_place_0}};
static eg_value call_logaddexp_0(const Arguments& a) { return to_value(everygrad::logaddexp(a.get<Tensor>(0), a.get<Tensor>(1))); }
extern constexpr Overload k_logaddexp[] = {{k_atan2_0, call_logaddexp_0}};
static eg_value call_logcumsumexp_0(const Arguments& a) { return to_value(everygrad::logcumsumexp(a.get<Tensor>(0), a.get<int64_t>(1))); }
extern constexpr Overload k_logcumsumexp[] = {{k_cummax_0, call_logcumsumexp_0}};
static eg_value call_logdet_0(const Arguments& a) { return to_value(everygrad::logdet(a.get<Tensor>(0))); }
extern constexpr Overload k_logdet[] = {{k_F_sigmoid_0, call_logdet_0}};
static eg_value call_logical_and_0(const Arguments& a) { return to_value(everygrad::logical_and(a.get<Tensor>(0), a.get<Tensor>(1))); }
extern constexpr Overload k_logical_and[] = {{k_atan2_0, call_logical_and_0}};
static eg_value call_logical_and_in_place_0(const Arguments& a) { return to_value(everygrad::logical_and_(a.get<Tensor>(0), a.get<Tensor>(1))); }
extern constexpr Overload k_logical_and_in_place[] = {{k_atan2_0, call_logical_and_in_place_0}};
static eg_value call_logical_not_0(const Arguments& a) { return to_value(everygrad::logical_not(a.get<Tensor>(0))); }
extern constexpr Overload k_logical_not[] = {{k_F_sigmoid_0, call_logical_not_0}};
static eg_value call_logical_not_in_place_0(const Arguments& a) { return to_value(everygrad::logical_not_(a.get<Tensor>(0))); }
extern constexpr Overload k_logical_not_in_place[] = {{k_F_sigmoid_0, call_logical_not_in_place_0}};
static eg_value call_logical_or_0(const Arguments& a) { return to_value(everygrad::logical_or(a.get<Tensor>(0), a.get<Tensor>(1))); }
extern constexpr Overload k_logical_or[] = {{k_atan2_0, call_logical_or_0}};
static eg_value call_logical_or_in_place_0(const Arguments& a) { return to_value(everygrad::logical_or_(a.get<Tensor>(0), a.get<Tensor>(1))); }
extern constexpr Overload k_logical_or_in_place[] = {{k_atan2_0, call_logical_or_in_place_0}};
static eg_value call_logical_xor_0(const Arguments& a) { return to_value(everygrad::logical_xor(a.get<Tensor>(0), a.get<Tensor>(1))); }
extern constexpr Overload k_logical_xor[] = {{k_atan2_0, call_logical_xor_0}};
static eg_value call_logical_xor_in_place_0(const Arguments& a) { return to_value(everygrad::logical_xor_(a.get<Tensor>(0), a.get<Tensor>(1))); }
extern constexpr Overload k_logical_xor_in_place[] = {{k_atan2_0, call_logical_xor_in_place_0}};
constexpr Parameter k_logit_0[] = {parameter<Tensor>("input", true), parameter<std::optional<double>>("eps", false)};
static eg_value call_logit_0(const Arguments& a) { return to_value(everygrad::logit(a.get<Tensor>(0), a.get_or_empty<std::optional<double>>(1))); }
extern constexpr Overload k_logit[] = {{k_logit_0, call_logit_0}};
static eg_value call_logit_in_place_0(const Arguments& a) { return to_value(everygrad::logit_(a.get<Tensor>(0), a.get_or_empty<std::optional<double>>(1))); }
extern constexpr Overload k_logit_in_place[] = {{k_logit_0, call_logit_in_place_0}};
constexpr Parameter k_logsumexp_0[] = {parameter<Tensor>("input", true), parameter<IntList>("dim", true), parameter<bool>("keepdim", false)};
static eg_value call_logsumexp_0(const Arguments& a) { return to_value(everygrad::logsumexp(a.get<Tensor>(0), a.get<IntList>(1), a.get<bool>(2, false))); }
extern constexpr Overload k_logsumexp[] = {{k_logsumexp_0, call_logsumexp_0}};
static eg_value call_lt_0(const Arguments& a) { return to_value(everygrad::lt(a.get<Tensor>(0), a.get<Operand>(1))); }
extern constexpr Overload k_lt[] = {{k_bitwise_and_0, call_lt_0}};
static eg_value call_lt_in_place_0(const Arguments& a) { return to_value(everygrad::lt_(a.get<Tensor>(0), a.get<Operand>(1))); }
extern constexpr Overload k_lt_in_place[] = {{k_bitwise_and_0, call_lt_in_place_0}};
constexpr Parameter k_masked_fill_0[] = {parameter<Tensor>("input", true), parameter<Tensor>("mask", true), parameter<Operand>("value", true)};
static eg_value call_masked_fill_0(const Arguments& a) { return to_value(everygrad::masked_fill(a.get<Tensor>(0), a.get<Tensor>(1), a.get<Operand>(2))); }
extern constexpr Overload k_masked_fill[] = {{k_masked_fill_0, call_masked_fill_0}};
static eg_value call_masked_fill_in_place_0(const Arguments& a) { return to_value(everygrad::masked_fill_(a.get<Tensor>(0), a.get<Tensor>(1), a.get<Operand>(2))); }
extern constexpr Overload k_masked_fill_in_place[] = {{k_masked_fill_0, call_masked_fill_in_place_0}};
constexpr Parameter k_masked_scatter_0[] = {parameter<Tensor>("input", true), parameter<Tensor>("mask", true), parameter<Tensor>("source", true)};
static eg_value call_masked_scatter_0(const Arguments& a) { return to_value(everygrad::masked_scatter(a.get<Tensor>(0), a.get<Tensor>(1), a.get<Tensor>(2))); }
extern constexpr Overload k_masked_scatter[] = {{k_masked_scatter_0, call_masked_scatter_0}};
static eg_value call_masked_scatter_in_place_0(const Arguments& a) { return to_value(everygrad::masked_scatter_(a.get<Tensor>(0), a.get<Tensor>(1), a.get<Tensor>(2))); }
extern constexpr Overload k_masked_scatter_in_place[] = {{k_masked_scatter_0, call_masked_scatter_in_place_0}};
constexpr Parameter k_masked_select_0[] = {parameter<Tensor>("input", true), parameter<Tensor>("mask", true)};
static eg_value call_masked_select_0(const Arguments& a) { return to_value(everygrad::masked_select(a.get<Tensor>(0), a.get<Tensor>(1)), a.owner()); }
extern constexpr Overload k_masked_select[] = {{k_masked_select_0, call_masked_select_0}};
static eg_value call_matmul_0(const Arguments& a) { return to_value(everygrad::matmul(a.get<Tensor>(0), a.get<Tensor>(1))); }
extern constexpr Overload k_matmul[] = {{k_atan2_0, call_matmul_0}};
static eg_value call_max_0(const Arguments& a) { return to_value(everygrad::max(a.get<Tensor>(0))); }
constexpr Parameter k_max_1[] = {parameter<Tensor>("input", true), parameter<int64_t>("dim", true), parameter<bool>("keepdim", false)};
static eg_value call_max_1(const Arguments& a) { return to_value(everygrad::max(a.get<Tensor>(0), a.get<int64_t>(1), a.get<bool>(2, false))); }
static eg_value call_max_2(const Arguments& a) { return to_value(everygrad::max(a.get<Tensor>(0), a.get<Tensor>(1))); }
extern constexpr Overload k_max[] = {{k_F_sigmoid_0, call_max_0}, {k_max_1, call_max_1}, {k_atan2_0, call_max_2}};
static eg_value call_maximum_0(const Arguments& a) { return to_value(everygrad::maximum(a.get<Tensor>(0), a.get<Operand>(1))); }
extern constexpr Overload k_maximum[] = {{k_bitwise_and_0, call_maximum_0}};
constexpr Parameter k_mean_0[] = {parameter<Tensor>("input", true), parameter<IntList>("dim", false), parameter<bool>("keepdim", false), parameter<std::optional<DType>>("dtype", false)};
static eg_value call_mean_0(const Arguments& a) { return to_value(everygrad::mean(a.get<Tensor>(0), a.get_or_empty<IntList>(1), a.get<bool>(2, false), a.get_or_empty<std::optional<DType>>(3))); }
extern constexpr Overload k_mean[] = {{k_mean_0, call_mean_0}};
static eg_value call_median_0(const Arguments& a) { return to_value(everygrad::median(a.get<Tensor>(0))); }
static eg_value call_median_1(const Arguments& a) { return to_value(everygrad::median(a.get<Tensor>(0), a.get<int64_t>(1), a.get<bool>(2, false))); }
extern constexpr Overload k_median[] = {{k_F_sigmoid_0, call_median_0}, {k_max_1, call_median_1}};
constexpr Parameter k_meshgrid_0[] = {parameter<std::vector<Tensor>>("tensors", true, true), parameter<std::string_view>("indexing", false)};
static eg_value call_meshgrid_0(const Arguments& a) { return to_value(everygrad::meshgrid(a.get<std::vector<Tensor>>(0), a.get<std::string_view>(1, "ij"))); }
extern constexpr Overload k_meshgrid[] = {{k_meshgrid_0, call_meshgrid_0}};
static eg_value call_min_0(const Arguments& a) { return to_value(everygrad::min(a.get<Tensor>(0))); }
static eg_value call_min_1(const Arguments& a) { return to_value(everygrad::min(a.get<Tensor>(0), a.get<int64_t>(1), a.get<bool>(2, false))); }
static eg_value call_min_2(const Arguments& a) { return to_value(everygrad::min(a.get<Tensor>(0), a.get<Tensor>(1))); }
extern constexpr Overload k_min[] = {{k_F_sigmoid_0, call_min_0}, {k_max_1, call_min_1}, {k_atan2_0, call_min_2}};
static eg_value call_minimum_0(const Arguments& a) { return to_value(everygrad::minimum(a.get<Tensor>(0), a.get<Operand>(1))); }
extern constexpr Overload k_minimum[] = {{k_bitwise_and_0, call_minimum_0}};
static eg_value call_mm_0(const Arguments& a) { return to_value(everygrad::mm(a.get<Tensor>(0), a.get<Tensor>(1))); }
extern constexpr Overload k_mm[] = {{k_bmm_0, call_mm_0}};
constexpr Parameter k_movedim_0[] = {parameter<Tensor>("input", true), parameter<IntList>("source", true), parameter<IntList>("destination", true)};
static eg_value call_movedim_0(const Arguments& a) { return to_value(everygrad::movedim(a.get<Tensor>(0), a.get<IntList>(1), a.get<IntList>(2))); }
extern constexpr Overload k_movedim[] = {{k_movedim_0, call_movedim_0}};
static eg_value call_mul_0(const Arguments& a) { return to_value(everygrad::mul(a.get<Operand>(0), a.get<Operand>(1))); }
extern constexpr Overload k_mul[] = {{k_floor_divide_0, call_mul_0}};
static eg_value call_mul_in_place_0(const Arguments& a) { return to_value(everygrad::mul_(a.get<Tensor>(0), a.get<Operand>(1))); }
extern constexpr Overload k_mul_in_place[] = {{k_bitwise_and_0, call_mul_in_place_0}};
constexpr Parameter k_multinomial_0[] = {parameter<Tensor>("input", true), parameter<int64_t>("num_samples", true), parameter<bool>("replacement", false)};
static eg_value call_multinomial_0(const Arguments& a) { return to_value(everygrad::multinomial(a.get<Tensor>(0), a.get<int64_t>(1), a.get<bool>(2, false))); }
extern constexpr Overload k_multinomial[] = {{k_multinomial_0, call_multinomial_0}};
constexpr Parameter k_mv_0[] = {parameter<Tensor>("input", true), parameter<Tensor>("vec", true)};
static eg_value call_mv_0(const Arguments& a) { return to_value(everygrad::mv(a.get<Tensor>(0), a.get<Tensor>(1))); }
extern constexpr Overload k_mv[] = {{k_mv_0, call_mv_0}};
constexpr Parameter k_nan_to_num_0[] = {parameter<Tensor>("input", true), parameter<double>("nan", false), parameter<std::optional<double>>("posinf", false), parameter<std::optional<double>>("neginf", false)};
static eg_value call_nan_to_num_0(const Arguments& a) { return to_value(everygrad::nan_to_num(a.get<Tensor>(0), a.get<double>(1, 0), a.get_or_empty<std::optional<double>>(2), a.get_or_empty<std::optional<double>>(3))); }
extern constexpr Overload k_nan_to_num[] = {{k_nan_to_num_0, call_nan_to_num_0}};
static eg_value call_nan_to_num_in_place_0(const Arguments& a) { return to_value(everygrad::nan_to_num_(a.get<Tensor>(0), a.get<double>(1, 0), a.get_or_empty<std::optional<double>>(2), a.get_or_empty<std::optional<double>>(3))); }
extern constexpr Overload k_nan_to_num_in_place[] = {{k_nan_to_num_0, call_nan_to_num_in_place_0}};
static eg_value call_nanmean_0(const Arguments& a) { return to_value(everygrad::nanmean(a.get<Tensor>(0), a.get_or_empty<IntList>(1), a.get<bool>(2, false), a.get_or_empty<std::optional<DType>>(3))); }
extern constexpr Overload k_nanmean[] = {{k_mean_0, call_nanmean_0}};
static eg_value call_nansum_0(const Arguments& a) { return to_value(everygrad::nansum(a.get<Tensor>(0), a.get_or_empty<IntList>(1), a.get<bool>(2, false), a.get_or_empty<std::optional<DType>>(3))); }
extern constexpr Overload k_nansum[] = {{k_mean_0, call_nansum_0}};
constexpr Parameter k_narrow_0[] = {parameter<Tensor>("input", true), parameter<int64_t>("dim", true), parameter<int64_t>("start", true), parameter<int64_t>("length", true)};
static eg_value call_narrow_0(const Arguments& a) { return to_value(everygrad::narrow(a.get<Tensor>(0), a.get<int64_t>(1), a.get<int64_t>(2), a.get<int64_t>(3))); }
extern constexpr Overload k_narrow[] = {{k_narrow_0, call_narrow_0}};
static eg_value call_ne_0(const Arguments& a) { return to_value(everygrad::ne(a.get<Tensor>(0), a.get<Operand>(1))); }
extern constexpr Overload k_ne[] = {{k_bitwise_and_0, call_ne_0}};
static eg_value call_ne_in_place_0(const Arguments& a) { return to_value(everygrad::ne_(a.get<Tensor>(0), a.get<Operand>(1))); }
extern constexpr Overload k_ne_in_place[] = {{k_bitwise_and_0, call_ne_in_place_0}};
static eg_value call_neg_0(const Arguments& a) { return to_value(everygrad::neg(a.get<Tensor>(0))); }
extern constexpr Overload k_neg[] = {{k_F_sigmoid_0, call_neg_0}};
static eg_value call_neg_in_place_0(const Arguments& a) { return to_value(everygrad::neg_(a.get<Tensor>(0))); }
extern constexpr Overload k_neg_in_place[] = {{k_F_sigmoid_0, call_neg_in_place_0}};
constexpr Parameter k_new_full_0[] = {parameter<Tensor>("input", true), parameter<IntList>("size", true), parameter<Scalar>("fill_value", true), parameter<std::optional<DType>>("dtype", false), parameter<std::optional<Device>>("device", false), parameter<bool>("requires_grad", false)};
static eg_value call_new_full_0(const Arguments& a) { TensorOptions options; a.assign(3, options.dtype); a.assign(4, options.device); a.assign(5, options.requires_grad); return to_value(everygrad::new_full(a.get<Tensor>(0), a.get<IntList>(1), a.get<Scalar>(2), options)); }
extern constexpr Overload k_new_full[] = {{k_new_full_0, call_new_full_0}};
constexpr Parameter k_new_ones_0[] = {parameter<Tensor>("input", true), parameter<IntList>("size", true, true), parameter<std::optional<DType>>("dtype", false), parameter<std::optional<Device>>("device", false), parameter<bool>("requires_grad", false)};
static eg_value call_new_ones_0(const Arguments& a) { TensorOptions options; a.assign(2, options.dtype); a.assign(3, options.device); a.assign(4, options.requires_grad); return to_value(everygrad::new_ones(a.get<Tensor>(0), a.get<IntList>(1), options)); }
extern constexpr Overload k_new_ones[] = {{k_new_ones_0, call_new_ones_0}};
static eg_value call_new_zeros_0(const Arguments& a) { TensorOptions options; a.assign(2, options.dtype); a.assign(3, options.device); a.assign(4, options.requires_grad); return to_value(everygrad::new_zeros(a.get<Tensor>(0), a.get<IntList>(1), options)); }
extern constexpr Overload k_new_zeros[] = {{k_new_ones_0, call_new_zeros_0}};
constexpr Parameter k_nonzero_0[] = {parameter<Tensor>("input", true), parameter<std::false_type>("as_tuple", false)};
static eg_value call_nonzero_0(const Arguments& a) { return to_value(everygrad::nonzero(a.get<Tensor>(0)), a.owner()); }
constexpr Parameter k_nonzero_1[] = {parameter<Tensor>("input", true), parameter<std::true_type>("as_tuple", true)};
static eg_value call_nonzero_1(const Arguments& a) { return to_value(everygrad::nonzero_as_tuple(a.get<Tensor>(0)), a.owner()); }
extern constexpr Overload k_nonzero[] = {{k_nonzero_0, call_nonzero_0}, {k_nonzero_1, call_nonzero_1}};
constexpr Parameter k_norm_0[] = {parameter<Tensor>("input", true), parameter<double>("p", false), parameter<IntList>("dim", false), parameter<bool>("keepdim", false), parameter<std::optional<DType>>("dtype", false)};
static eg_value call_norm_0(const Arguments& a) { return to_value(everygrad::norm(a.get<Tensor>(0), a.get<double>(1, 2), a.get_or_empty<IntList>(2), a.get<bool>(3, false), a.get_or_empty<std::optional<DType>>(4))); }
extern constexpr Overload k_norm[] = {{k_norm_0, call_norm_0}};
constexpr Parameter k_normal_0[] = {parameter<Operand>("mean", true), parameter<Operand>("std", false)};
static eg_value call_normal_0(const Arguments& a) { return to_value(everygrad::normal(a.get<Operand>(0), a.get<Operand>(1, 1))); }
constexpr Parameter k_normal_1[] = {parameter<double>("mean", true), parameter<double>("std", true), parameter<IntList>("size", true), parameter<std::optional<DType>>("dtype", false), parameter<std::optional<Device>>("device", false), parameter<bool>("requires_grad", false)};
static eg_value call_normal_1(const Arguments& a) { TensorOptions options; a.assign(3, options.dtype); a.assign(4, options.device); a.assign(5, options.requires_grad); return to_value(everygrad::normal(a.get<double>(0), a.get<double>(1), a.get<IntList>(2), options)); }
extern constexpr Overload k_normal[] = {{k_normal_0, call_normal_0}, {k_normal_1, call_normal_1}};
constexpr Parameter k_normal_in_place_0[] = {parameter<Tensor>("input", true), parameter<double>("mean", false), parameter<double>("std", false)};
static eg_value call_normal_in_place_0(const Arguments& a) { return to_value(everygrad::normal_(a.get<Tensor>(0), a.get<double>(1, 0), a.get<double>(2, 1))); }
extern constexpr Overload k_normal_in_place[] = {{k_normal_in_place_0, call_normal_in_place_0}};
static eg_value call_ones_0(const Arguments& a) { TensorOptions options; a.assign(1, options.dtype); a.assign(2, options.device); a.assign(3, options.requires_grad); return to_value(everygrad::ones(a.get<IntList>(0), options)); }
extern constexpr Overload k_ones[] = {{k_empty_0, call_ones_0}};
static eg_value call_ones_like_0(const Arguments& a) { TensorOptions options; a.assign(1, options.dtype); a.assign(2, options.device); a.assign(3, options.requires_grad); return to_value(everygrad::ones_like(a.get<Tensor>(0), options)); }
extern constexpr Overload k_ones_like[] = {{k_empty_like_0, call_ones_like_0}};
constexpr Parameter k_outer_0[] = {parameter<Tensor>("input", true), parameter<Tensor>("vec2", true)};
static eg_value call_outer_0(const Arguments& a) { return to_value(everygrad::outer(a.get<Tensor>(0), a.get<Tensor>(1))); }
extern constexpr Overload k_outer[] = {{k_outer_0, call_outer_0}};
static eg_value call_permute_0(const Arguments& a) { return to_value(everygrad::permute(a.get<Tensor>(0), a.get<IntList>(1))); }
extern constexpr Overload k_permute[] = {{k_flip_0, call_permute_0}};
constexpr Parameter k_pow_0[] = {parameter<Operand>("input", true), parameter<Operand>("exponent", true)};
static eg_value call_pow_0(const Arguments& a) { return to_value(everygrad::pow(a.get<Operand>(0), a.get<Operand>(1))); }
extern constexpr Overload k_pow[] = {{k_pow_0, call_pow_0}};
constexpr Parameter k_pow_in_place_0[] = {parameter<Tensor>("input", true), parameter<Operand>("exponent", true)};
static eg_value call_pow_in_place_0(const Arguments& a) { return to_value(everygrad::pow_(a.get<Tensor>(0), a.get<Operand>(1))); }
extern constexpr Overload k_pow_in_place[] = {{k_pow_in_place_0, call_pow_in_place_0}};
constexpr Parameter k_prod_0[] = {parameter<Tensor>("input", true), parameter<std::optional<int64_t>>("dim", false), parameter<bool>("keepdim", false), parameter<std::optional<DType>>("dtype", false)};
static eg_value call_prod_0(const Arguments& a) { return to_value(everygrad::prod(a.get<Tensor>(0), a.get_or_empty<std::optional<int64_t>>(1), a.get<bool>(2, false), a.get_or_empty<std::optional<DType>>(3))); }
extern constexpr Overload k_prod[] = {{k_prod_0, call_prod_0}};
constexpr Parameter k_quantile_0[] = {parameter<Tensor>("input", true), parameter<Operand>("q", true), parameter<std::optional<int64_t>>("dim", false), parameter<bool>("keepdim", false), parameter<std::string_view>("interpolation", false)};
static eg_value call_quantile_0(const Arguments& a) { return to_value(everygrad::quantile(a.get<Tensor>(0), a.get<Operand>(1), a.get_or_empty<std::optional<int64_t>>(2), a.get<bool>(3, false), a.get<std::string_view>(4, "linear"))); }
extern constexpr Overload k_quantile[] = {{k_quantile_0, call_quantile_0}};
static eg_value call_rad2deg_0(const Arguments& a) { return to_value(everygrad::rad2deg(a.get<Tensor>(0))); }
extern constexpr Overload k_rad2deg[] = {{k_F_sigmoid_0, call_rad2deg_0}};
static eg_value call_rand_0(const Arguments& a) { TensorOptions options; a.assign(1, options.dtype); a.assign(2, options.device); a.assign(3, options.requires_grad); return to_value(everygrad::rand(a.get<IntList>(0), options)); }
extern constexpr Overload k_rand[] = {{k_empty_0, call_rand_0}};
static eg_value call_rand_like_0(const Arguments& a) { TensorOptions options; a.assign(1, options.dtype); a.assign(2, options.device); a.assign(3, options.requires_grad); return to_value(everygrad::rand_like(a.get<Tensor>(0), options)); }
extern constexpr Overload k_rand_like[] = {{k_empty_like_0, call_rand_like_0}};
constexpr Parameter k_randint_0[] = {parameter<int64_t>("high", true), parameter<IntList>("size", true), parameter<std::optional<DType>>("dtype", false), parameter<std::optional<Device>>("device", false), parameter<bool>("requires_grad", false)};
static eg_value call_randint_0(const Arguments& a) { TensorOptions options; a.assign(2, options.dtype); a.assign(3, options.device); a.assign(4, options.requires_grad); return to_value(everygrad::randint(a.get<int64_t>(0), a.get<IntList>(1), options)); }
constexpr Parameter k_randint_1[] = {parameter<int64_t>("low", true), parameter<int64_t>("high", true), parameter<IntList>("size", true), parameter<std::optional<DType>>("dtype", false), parameter<std::optional<Device>>("device", false), parameter<bool>("requires_grad", false)};
static eg_value call_randint_1(const Arguments& a) { TensorOptions options; a.assign(3, options.dtype); a.assign(4, options.device); a.assign(5, options.requires_grad); return to_value(everygrad::randint(a.get<int64_t>(0), a.get<int64_t>(1), a.get<IntList>(2), options)); }
extern constexpr Overload k_randint[] = {{k_randint_0, call_randint_0}, {k_randint_1, call_randint_1}};
constexpr Parameter k_randint_like_0[] = {parameter<Tensor>("input", true), parameter<int64_t>("high", true), parameter<std::optional<DType>>("dtype", false), parameter<std::optional<Device>>("device", false), parameter<bool>("requires_grad", false)};
static eg_value call_randint_like_0(const Arguments& a) { TensorOptions options; a.assign(2, options.dtype); a.assign(3, options.device); a.assign(4, options.requires_grad); return to_value(everygrad::randint_like(a.get<Tensor>(0), a.get<int64_t>(1), options)); }
constexpr Parameter k_randint_like_1[] = {parameter<Tensor>("input", true), parameter<int64_t>("low", true), parameter<int64_t>("high", true), parameter<std::optional<DType>>("dtype", false), parameter<std::optional<Device>>("device", false), parameter<bool>("requires_grad", false)};
static eg_value call_randint_like_1(const Arguments& a) { TensorOptions options; a.assign(3, options.dtype); a.assign(4, options.device); a.assign(5, options.requires_grad); return to_value(everygrad::randint_like(a.get<Tensor>(0), a.get<int64_t>(1), a.get<int64_t>(2), options)); }
extern constexpr Overload k_randint_like[] = {{k_randint_like_0, call_randint_like_0}, {k_randint_like_1, call_randint_like_1}};
static eg_value call_randn_0(const Arguments& a) { TensorOptions options; a.assign(1, options.dtype); a.assign(2, options.device); a.assign(3, options.requires_grad); return to_value(everygrad::randn(a.get<IntList>(0), options)); }
extern constexpr Overload k_randn[] = {{k_empty_0, call_randn_0}};
static eg_value call_randn_like_0(const Arguments& a) { TensorOptions options; a.assign(1, options.dtype); a.assign(2, options.device); a.assign(3, options.requires_grad); return to_value(everygrad::randn_like(a.get<Tensor>(0), options)); }
extern constexpr Overload k_randn_like[] = {{k_empty_like_0, call_randn_like_0}};
constexpr Parameter k_randperm_0[] = {parameter<int64_t>("n", true), parameter<std::optional<DType>>("dtype", false), parameter<std::optional<Device>>("device", false), parameter<bool>("requires_grad", false)};
static eg_value call_randperm_0(const Arguments& a) { TensorOptions options; a.assign(1, options.dtype); a.assign(2, options.device); a.assign(3, options.requires_grad); return to_value(everygrad::randperm(a.get<int64_t>(0), options)); }
extern constexpr Overload k_randperm[] = {{k_randperm_0, call_randperm_0}};
static eg_value call_reciprocal_0(const Arguments& a) { return to_value(everygrad::reciprocal(a.get<Tensor>(0))); }
extern constexpr Overload k_reciprocal[] = {{k_F_sigmoid_0, call_reciprocal_0}};
static eg_value call_reciprocal_in_place_0(const Arguments& a) { return to_value(everygrad::reciprocal_(a.get<Tensor>(0))); }
extern constexpr Overload k_reciprocal_in_place[] = {{k_F_sigmoid_0, call_reciprocal_in_place_0}};
static eg_value call_relu_in_place_0(const Arguments& a) { return to_value(everygrad::relu_(a.get<Tensor>(0))); }
extern constexpr Overload k_relu_in_place[] = {{k_F_sigmoid_0, call_relu_in_place_0}};
static eg_value call_remainder_0(const Arguments& a) { return to_value(everygrad::remainder(a.get<Operand>(0), a.get<Operand>(1))); }
extern constexpr Overload k_remainder[] = {{k_floor_divide_0, call_remainder_0}};
static eg_value call_remainder_in_place_0(const Arguments& a) { return to_value(everygrad::remainder_(a.get<Tensor>(0), a.get<Operand>(1))); }
extern constexpr Overload k_remainder_in_place[] = {{k_bitwise_and_0, call_remainder_in_place_0}};
constexpr Parameter k_renorm_0[] = {parameter<Tensor>("input", true), parameter<double>("p", true), parameter<int64_t>("dim", true), parameter<double>("maxnorm", true)};
static eg_value call_renorm_0(const Arguments& a) { return to_value(everygrad::renorm(a.get<Tensor>(0), a.get<double>(1), a.get<int64_t>(2), a.get<double>(3))); }
extern constexpr Overload k_renorm[] = {{k_renorm_0, call_renorm_0}};
constexpr Parameter k_repeat_0[] = {parameter<Tensor>("input", true), parameter<IntList>("repeats", true, true)};
static eg_value call_repeat_0(const Arguments& a) { return to_value(everygrad::repeat(a.get<Tensor>(0), a.get<IntList>(1))); }
extern constexpr Overload k_repeat[] = {{k_repeat_0, call_repeat_0}};
constexpr Parameter k_repeat_interleave_0[] = {parameter<Tensor>("input", true), parameter<int64_t>("repeats", true), parameter<std::optional<int64_t>>("dim", false), parameter<std::optional<int64_t>>("output_size", false)};
static eg_value call_repeat_interleave_0(const Arguments& a) { return to_value(everygrad::repeat_interleave(a.get<Tensor>(0), a.get<int64_t>(1), a.get_or_empty<std::optional<int64_t>>(2), a.get_or_empty<std::optional<int64_t>>(3))); }
constexpr Parameter k_repeat_interleave_1[] = {parameter<Tensor>("input", true), parameter<Tensor>("repeats", true), parameter<std::optional<int64_t>>("dim", false), parameter<std::optional<int64_t>>("output_size", false)};
static eg_value call_repeat_interleave_1(const Arguments& a) { return to_value(everygrad::repeat_interleave(a.get<Tensor>(0), a.get<Tensor>(1), a.get_or_empty<std::optional<int64_t>>(2), a.get_or_empty<std::optional<int64_t>>(3))); }
extern constexpr Overload k_repeat_interleave[] = {{k_repeat_interleave_0, call_repeat_interleave_0}, {k_repeat_interleave_1, call_repeat_interleave_1}};
constexpr Parameter k_reshape_0[] = {parameter<Tensor>("input", true), parameter<IntList>("shape", true, true)};
static eg_value call_reshape_0(const Arguments& a) { return to_value(everygrad::reshape(a.get<Tensor>(0), a.get<IntList>(1))); }
extern constexpr Overload k_reshape[] = {{k_reshape_0, call_reshape_0}};
static eg_value call_reshape_as_0(const Arguments& a) { return to_value(everygrad::reshape_as(a.get<Tensor>(0), a.get<Tensor>(1))); }
extern constexpr Overload k_reshape_as[] = {{k_atan2_0, call_reshape_as_0}};
constexpr Parameter k_roll_0[] = {parameter<Tensor>("input", true), parameter<IntList>("shifts", true), parameter<IntList>("dims", false)};
static eg_value call_roll_0(const Arguments& a) { return to_value(everygrad::roll(a.get<Tensor>(0), a.get<IntList>(1), a.get_or_empty<IntList>(2))); }
extern constexpr Overload k_roll[] = {{k_roll_0, call_roll_0}};
constexpr Parameter k_rot90_0[] = {parameter<Tensor>("input", true), parameter<int64_t>("k", false), parameter<IntList>("dims", false)};
static eg_value call_rot90_0(const Arguments& a) { return to_value(everygrad::rot90(a.get<Tensor>(0), a.get<int64_t>(1, 1), a.get<IntList>(2, IntList({0, 1})))); }
extern constexpr Overload k_rot90[] = {{k_rot90_0, call_rot90_0}};
constexpr Parameter k_round_0[] = {parameter<Tensor>("input", true), parameter<int64_t>("decimals", false)};
static eg_value call_round_0(const Arguments& a) { return to_value(everygrad::round(a.get<Tensor>(0), a.get<int64_t>(1, 0))); }
extern constexpr Overload k_round[] = {{k_round_0, call_round_0}};
static eg_value call_round_in_place_0(const Arguments& a) { return to_value(everygrad::round_(a.get<Tensor>(0), a.get<int64_t>(1, 0))); }
extern constexpr Overload k_round_in_place[] = {{k_round_0, call_round_in_place_0}};
static eg_value call_rsqrt_0(const Arguments& a) { return to_value(everygrad::rsqrt(a.get<Tensor>(0))); }
extern constexpr Overload k_rsqrt[] = {{k_F_sigmoid_0, call_rsqrt_0}};
static eg_value call_rsqrt_in_place_0(const Arguments& a) { return to_value(everygrad::rsqrt_(a.get<Tensor>(0))); }
extern constexpr Overload k_rsqrt_in_place[] = {{k_F_sigmoid_0, call_rsqrt_in_place_0}};
constexpr Parameter k_scatter_0[] = {parameter<Tensor>("input", true), parameter<int64_t>("dim", true), parameter<Tensor>("index", true), parameter<Tensor>("src", true), parameter<std::optional<std::string_view>>("reduce", false)};
static eg_value call_scatter_0(const Arguments& a) { return to_value(everygrad::scatter(a.get<Tensor>(0), a.get<int64_t>(1), a.get<Tensor>(2), a.get<Tensor>(3), a.get_or_empty<std::optional<std::string_view>>(4))); }
constexpr Parameter k_scatter_1[] = {parameter<Tensor>("input", true), parameter<int64_t>("dim", true), parameter<Tensor>("index", true), parameter<Scalar>("value", true), parameter<std::optional<std::string_view>>("reduce", false)};
static eg_value call_scatter_1(const Arguments& a) { return to_value(everygrad::scatter(a.get<Tensor>(0), a.get<int64_t>(1), a.get<Tensor>(2), a.get<Scalar>(3), a.get_or_empty<std::optional<std::string_view>>(4))); }
extern constexpr Overload k_scatter[] = {{k_scatter_0, call_scatter_0}, {k_scatter_1, call_scatter_1}};
static eg_value call_scatter_in_place_0(const Arguments& a) { return to_value(everygrad::scatter_(a.get<Tensor>(0), a.get<int64_t>(1), a.get<Tensor>(2), a.get<Tensor>(3), a.get_or_empty<std::optional<std::string_view>>(4))); }
static eg_value call_scatter_in_place_1(const Arguments& a) { return to_value(everygrad::scatter_(a.get<Tensor>(0), a.get<int64_t>(1), a.get<Tensor>(2), a.get<Scalar>(3), a.get_or_empty<std::optional<std::string_view>>(4))); }
extern constexpr Overload k_scatter_in_place[] = {{k_scatter_0, call_scatter_in_place_0}, {k_scatter_1, call_scatter_in_place_1}};
constexpr Parameter k_scatter_add_0[] = {parameter<Tensor>("input", true), parameter<int64_t>("dim", true), parameter<Tensor>("index", true), parameter<Tensor>("src", true)};
static eg_value call_scatter_add_0(const Arguments& a) { return to_value(everygrad::scatter_add(a.get<Tensor>(0), a.get<int64_t>(1), a.get<Tensor>(2), a.get<Tensor>(3))); }
extern constexpr Overload k_scatter_add[] = {{k_scatter_add_0, call_scatter_add_0}};
static eg_value call_scatter_add_in_place_0(const Arguments& a) { return to_value(everygrad::scatter_add_(a.get<Tensor>(0), a.get<int64_t>(1), a.get<Tensor>(2), a.get<Tensor>(3))); }
extern constexpr Overload k_scatter_add_in_place[] = {{k_scatter_add_0, call_scatter_add_in_place_0}};
constexpr Parameter k_scatter_reduce_0[] = {parameter<Tensor>("input", true), parameter<int64_t>("dim", true), parameter<Tensor>("index", true), parameter<Tensor>("src", true), parameter<std::string_view>("reduce", true), parameter<bool>("include_self", false)};
static eg_value call_scatter_reduce_0(const Arguments& a) { return to_value(everygrad::scatter_reduce(a.get<Tensor>(0), a.get<int64_t>(1), a.get<Tensor>(2), a.get<Tensor>(3), a.get<std::string_view>(4), a.get<bool>(5, true))); }
extern constexpr Overload k_scatter_reduce[] = {{k_scatter_reduce_0, call_scatter_reduce_0}};
static eg_value call_scatter_reduce_in_place_0(const Arguments& a) { return to_value(everygrad::scatter_reduce_(a.get<Tensor>(0), a.get<int64_t>(1), a.get<Tensor>(2), a.get<Tensor>(3), a.get<std::string_view>(4), a.get<bool>(5, true))); }
extern constexpr Overload k_scatter_reduce_in_place[] = {{k_scatter_reduce_0, call_scatter_reduce_in_place_0}};
constexpr Parameter k_searchsorted_0[] = {parameter<Tensor>("sorted_sequence", true), parameter<Operand>("values", true), parameter<bool>("out_int32", false), parameter<bool>("right", false), parameter<std::optional<std::string_view>>("side", false), parameter<std::optional<Tensor>>("sorter", false)};
static eg_value call_searchsorted_0(const Arguments& a) { return to_value(everygrad::searchsorted(a.get<Tensor>(0), a.get<Operand>(1), a.get<bool>(2, false), a.get<bool>(3, false), a.get_or_empty<std::optional<std::string_view>>(4), a.get_or_empty<OptionalTensor>(5))); }
extern constexpr Overload k_searchsorted[] = {{k_searchsorted_0, call_searchsorted_0}};
constexpr Parameter k_select_0[] = {parameter<Tensor>("input", true), parameter<int64_t>("dim", true), parameter<int64_t>("index", true)};
static eg_value call_select_0(const Arguments& a) { return to_value(everygrad::select(a.get<Tensor>(0), a.get<int64_t>(1), a.get<int64_t>(2))); }
extern constexpr Overload k_select[] = {{k_select_0, call_select_0}};
static eg_value call_sigmoid_in_place_0(const Arguments& a) { return to_value(everygrad::sigmoid_(a.get<Tensor>(0))); }
extern constexpr Overload k_sigmoid_in_place[] = {{k_F_sigmoid_0, call_sigmoid_in_place_0}};
static eg_value call_sign_0(const Arguments& a) { return to_value(everygrad::sign(a.get<Tensor>(0))); }
extern constexpr Overload k_sign[] = {{k_F_sigmoid_0, call_sign_0}};
static eg_value call_sign_in_place_0(const Arguments& a) { return to_value(everygrad::sign_(a.get<Tensor>(0))); }
extern constexpr Overload k_sign_in_place[] = {{k_F_sigmoid_0, call_sign_in_place_0}};
static eg_value call_signbit_0(const Arguments& a) { return to_value(everygrad::signbit(a.get<Tensor>(0))); }
extern constexpr Overload k_signbit[] = {{k_F_sigmoid_0, call_signbit_0}};
static eg_value call_sin_0(const Arguments& a) { return to_value(everygrad::sin(a.get<Tensor>(0))); }
extern constexpr Overload k_sin[] = {{k_F_sigmoid_0, call_sin_0}};
static eg_value call_sin_in_place_0(const Arguments& a) { return to_value(everygrad::sin_(a.get<Tensor>(0))); }
extern constexpr Overload k_sin_in_place[] = {{k_F_sigmoid_0, call_sin_in_place_0}};
static eg_value call_sinc_0(const Arguments& a) { return to_value(everygrad::sinc(a.get<Tensor>(0))); }
extern constexpr Overload k_sinc[] = {{k_F_sigmoid_0, call_sinc_0}};
static eg_value call_sinh_0(const Arguments& a) { return to_value(everygrad::sinh(a.get<Tensor>(0))); }
extern constexpr Overload k_sinh[] = {{k_F_sigmoid_0, call_sinh_0}};
static eg_value call_sinh_in_place_0(const Arguments& a) { return to_value(everygrad::sinh_(a.get<Tensor>(0))); }
extern constexpr Overload k_sinh_in_place[] = {{k_F_sigmoid_0, call_sinh_in_place_0}};
static eg_value call_sort_0(const Arguments& a) { return to_value(everygrad::sort(a.get<Tensor>(0), a.get<int64_t>(1, -1), a.get<bool>(2, false), a.get<bool>(3, false))); }
extern constexpr Overload k_sort[] = {{k_argsort_0, call_sort_0}};
static eg_value call_special_xlogy_0(const Arguments& a) { return to_value(everygrad::xlogy(a.get<Operand>(0), a.get<Operand>(1))); }
extern constexpr Overload k_special_xlogy[] = {{k_floor_divide_0, call_special_xlogy_0}};
constexpr Parameter k_split_0[] = {parameter<Tensor>("input", true), parameter<int64_t>("split_size", true), parameter<int64_t>("dim", false)};
static eg_value call_split_0(const Arguments& a) { return to_value(everygrad::split(a.get<Tensor>(0), a.get<int64_t>(1), a.get<int64_t>(2, 0))); }
constexpr Parameter k_split_1[] = {parameter<Tensor>("input", true), parameter<IntList>("split_size", true), parameter<int64_t>("dim", false)};
static eg_value call_split_1(const Arguments& a) { return to_value(everygrad::split(a.get<Tensor>(0), a.get<IntList>(1), a.get<int64_t>(2, 0))); }
extern constexpr Overload k_split[] = {{k_split_0, call_split_0}, {k_split_1, call_split_1}};
static eg_value call_sqrt_0(const Arguments& a) { return to_value(everygrad::sqrt(a.get<Tensor>(0))); }
extern constexpr Overload k_sqrt[] = {{k_F_sigmoid_0, call_sqrt_0}};
static eg_value call_sqrt_in_place_0(const Arguments& a) { return to_value(everygrad::sqrt_(a.get<Tensor>(0))); }
extern constexpr Overload k_sqrt_in_place[] = {{k_F_sigmoid_0, call_sqrt_in_place_0}};
static eg_value call_square_0(const Arguments& a) { return to_value(everygrad::square(a.get<Tensor>(0))); }
extern constexpr Overload k_square[] = {{k_F_sigmoid_0, call_square_0}};
static eg_value call_square_in_place_0(const Arguments& a) { return to_value(everygrad::square_(a.get<Tensor>(0))); }
extern constexpr Overload k_square_in_place[] = {{k_F_sigmoid_0, call_square_in_place_0}};
static eg_value call_squeeze_0(const Arguments& a) { return to_value(everygrad::squeeze(a.get<Tensor>(0))); }
constexpr Parameter k_squeeze_1[] = {parameter<Tensor>("input", true), parameter<IntList>("dim", true)};
static eg_value call_squeeze_1(const Arguments& a) { return to_value(everygrad::squeeze(a.get<Tensor>(0), a.get<IntList>(1))); }
extern constexpr Overload k_squeeze[] = {{k_F_sigmoid_0, call_squeeze_0}, {k_squeeze_1, call_squeeze_1}};
static eg_value call_stack_0(const Arguments& a) { return to_value(everygrad::stack(a.get<std::vector<Tensor>>(0), a.get<int64_t>(1, 0))); }
extern constexpr Overload k_stack[] = {{k_cat_0, call_stack_0}};
constexpr Parameter k_std_0[] = {parameter<Tensor>("input", true), parameter<IntList>("dim", false), parameter<Scalar>("correction", false), parameter<bool>("keepdim", false), parameter<std::optional<bool>>("unbiased", false)};
static eg_value call_std_0(const Arguments& a) { return to_value(everygrad::std(a.get<Tensor>(0), a.get_or_empty<IntList>(1), a.get<Scalar>(2, 1), a.get<bool>(3, false), a.get_or_empty<std::optional<bool>>(4))); }
extern constexpr Overload k_std[] = {{k_std_0, call_std_0}};
constexpr Parameter k_std_mean_0[] = {parameter<Tensor>("x", true), parameter<IntList>("dim", false), parameter<Scalar>("correction", false), parameter<bool>("keepdim", false), parameter<std::optional<bool>>("unbiased", false)};
static eg_value call_std_mean_0(const Arguments& a) { return to_value(everygrad::std_mean(a.get<Tensor>(0), a.get_or_empty<IntList>(1), a.get<Scalar>(2, 1), a.get<bool>(3, false), a.get_or_empty<std::optional<bool>>(4))); }
extern constexpr Overload k_std_mean[] = {{k_std_mean_0, call_std_mean_0}};
constexpr Parameter k_stft_0[] = {parameter<Tensor>("input", true), parameter<int64_t>("n_fft", true), parameter<std::optional<int64_t>>("hop_length", false), parameter<std::optional<int64_t>>("win_length", false), parameter<std::optional<Tensor>>("window", false), parameter<bool>("center", false), parameter<std::string_view>("pad_mode", false), parameter<bool>("normalized", false), parameter<bool>("onesided", false), parameter<bool>("return_complex", false)};
static eg_value call_stft_0(const Arguments& a) { return to_value(everygrad::stft(a.get<Tensor>(0), a.get<int64_t>(1), a.get_or_empty<std::optional<int64_t>>(2), a.get_or_empty<std::optional<int64_t>>(3), a.get_or_empty<OptionalTensor>(4), a.get<bool>(5, true), a.get<std::string_view>(6, "reflect"), a.get<bool>(7, false), a.get<bool>(8, true), a.get<bool>(9, false))); }
extern constexpr Overload k_stft[] = {{k_stft_0, call_stft_0}};
static eg_value call_sub_0(const Arguments& a) { return to_value(everygrad::sub(a.get<Operand>(0), a.get<Operand>(1), a.get<Scalar>(2, 1))); }
extern constexpr Overload k_sub[] = {{k_add_0, call_sub_0}};
static eg_value call_sub_in_place_0(const Arguments& a) { return to_value(everygrad::sub_(a.get<Tensor>(0), a.get<Operand>(1), a.get<Scalar>(2, 1))); }
extern constexpr Overload k_sub_in_place[] = {{k_add_in_place_0, call_sub_in_place_0}};
static eg_value call_sum_0(const Arguments& a) { return to_value(everygrad::sum(a.get<Tensor>(0), a.get_or_empty<IntList>(1), a.get<bool>(2, false), a.get_or_empty<std::optional<DType>>(3))); }
extern constexpr Overload k_sum[] = {{k_mean_0, call_sum_0}};
static eg_value call_t_0(const Arguments& a) { return to_value(everygrad::t(a.get<Tensor>(0))); }
extern constexpr Overload k_t[] = {{k_F_sigmoid_0, call_t_0}};
constexpr Parameter k_take_0[] = {parameter<Tensor>("input", true), parameter<Tensor>("index", true)};
static eg_value call_take_0(const Arguments& a) { return to_value(everygrad::take(a.get<Tensor>(0), a.get<Tensor>(1))); }
extern constexpr Overload k_take[] = {{k_take_0, call_take_0}};
constexpr Parameter k_take_along_dim_0[] = {parameter<Tensor>("input", true), parameter<Tensor>("indices", true), parameter<std::optional<int64_t>>("dim", false)};
static eg_value call_take_along_dim_0(const Arguments& a) { return to_value(everygrad::take_along_dim(a.get<Tensor>(0), a.get<Tensor>(1), a.get_or_empty<std::optional<int64_t>>(2))); }
extern constexpr Overload k_take_along_dim[] = {{k_take_along_dim_0, call_take_along_dim_0}};
static eg_value call_tan_0(const Arguments& a) { return to_value(everygrad::tan(a.get<Tensor>(0))); }
extern constexpr Overload k_tan[] = {{k_F_sigmoid_0, call_tan_0}};
static eg_value call_tan_in_place_0(const Arguments& a) { return to_value(everygrad::tan_(a.get<Tensor>(0))); }
extern constexpr Overload k_tan_in_place[] = {{k_F_sigmoid_0, call_tan_in_place_0}};
static eg_value call_tanh_in_place_0(const Arguments& a) { return to_value(everygrad::tanh_(a.get<Tensor>(0))); }
extern constexpr Overload k_tanh_in_place[] = {{k_F_sigmoid_0, call_tanh_in_place_0}};
constexpr Parameter k_tensor_split_0[] = {parameter<Tensor>("input", true), parameter<int64_t>("sections", true), parameter<int64_t>("dim", false)};
static eg_value call_tensor_split_0(const Arguments& a) { return to_value(everygrad::tensor_split(a.get<Tensor>(0), a.get<int64_t>(1), a.get<int64_t>(2, 0))); }
constexpr Parameter k_tensor_split_1[] = {parameter<Tensor>("input", true), parameter<IntList>("indices", true), parameter<int64_t>("dim", false)};
static eg_value call_tensor_split_1(const Arguments& a) { return to_value(everygrad::tensor_split(a.get<Tensor>(0), a.get<IntList>(1), a.get<int64_t>(2, 0))); }
extern constexpr Overload k_tensor_split[] = {{k_tensor_split_0, call_tensor_split_0}, {k_tensor_split_1, call_tensor_split_1}};
constexpr Parameter k_tensordot_0[] = {parameter<Tensor>("a", true), parameter<Tensor>("b", true), parameter<int64_t>("dims", false)};
static eg_value call_tensordot_0(const Arguments& a) { return to_value(everygrad::tensordot(a.get<Tensor>(0), a.get<Tensor>(1), a.get<int64_t>(2, 2))); }
constexpr Parameter k_tensordot_1[] = {parameter<Tensor>("a", true), parameter<Tensor>("b", true), parameter<std::vector<IntList>>("dims", true)};
static eg_value call_tensordot_1(const Arguments& a) { return to_value(everygrad::tensordot(a.get<Tensor>(0), a.get<Tensor>(1), a.get<std::vector<IntList>>(2))); }
extern constexpr Overload k_tensordot[] = {{k_tensordot_0, call_tensordot_0}, {k_tensordot_1, call_tensordot_1}};
static eg_value call_tile_0(const Arguments& a) { return to_value(everygrad::tile(a.get<Tensor>(0), a.get<IntList>(1))); }
extern constexpr Overload k_tile[] = {{k_flip_0, call_tile_0}};
constexpr Parameter k_to_0[] = {parameter<Tensor>("input", true), parameter<DType>("dtype", true)};
static eg_value call_to_0(const Arguments& a) { return to_value(everygrad::to(a.get<Tensor>(0), a.get<DType>(1))); }
constexpr Parameter k_to_1[] = {parameter<Tensor>("input", true), parameter<Device>("device", true)};
static eg_value call_to_1(const Arguments& a) { return to_value(everygrad::to(a.get<Tensor>(0), a.get<Device>(1))); }
extern constexpr Overload k_to[] = {{k_to_0, call_to_0}, {k_to_1, call_to_1}};
constexpr Parameter k_topk_0[] = {parameter<Tensor>("input", true), parameter<int64_t>("k", true), parameter<int64_t>("dim", false), parameter<bool>("largest", false), parameter<bool>("sorted", false)};
static eg_value call_topk_0(const Arguments& a) { return to_value(everygrad::topk(a.get<Tensor>(0), a.get<int64_t>(1), a.get<int64_t>(2, -1), a.get<bool>(3, true), a.get<bool>(4, true))); }
extern constexpr Overload k_topk[] = {{k_topk_0, call_topk_0}};
static eg_value call_trace_0(const Arguments& a) { return to_value(everygrad::trace(a.get<Tensor>(0))); }
extern constexpr Overload k_trace[] = {{k_F_sigmoid_0, call_trace_0}};
constexpr Parameter k_transpose_0[] = {parameter<Tensor>("input", true), parameter<int64_t>("dim0", true), parameter<int64_t>("dim1", true)};
static eg_value call_transpose_0(const Arguments& a) { return to_value(everygrad::transpose(a.get<Tensor>(0), a.get<int64_t>(1), a.get<int64_t>(2))); }
extern constexpr Overload k_transpose[] = {{k_transpose_0, call_transpose_0}};
constexpr Parameter k_trapezoid_0[] = {parameter<Tensor>("y", true), parameter<std::optional<Tensor>>("x", false), parameter<double>("dx", false), parameter<int64_t>("dim", false)};
static eg_value call_trapezoid_0(const Arguments& a) { return to_value(everygrad::trapezoid(a.get<Tensor>(0), a.get_or_empty<OptionalTensor>(1), a.get<double>(2, 1), a.get<int64_t>(3, -1))); }
extern constexpr Overload k_trapezoid[] = {{k_trapezoid_0, call_trapezoid_0}};
static eg_value call_tril_0(const Arguments& a) { return to_value(everygrad::tril(a.get<Tensor>(0), a.get<int64_t>(1, 0))); }
extern constexpr Overload k_tril[] = {{k_diag_0, call_tril_0}};
static eg_value call_tril_in_place_0(const Arguments& a) { return to_value(everygrad::tril_(a.get<Tensor>(0), a.get<int64_t>(1, 0))); }
extern constexpr Overload k_tril_in_place[] = {{k_diag_0, call_tril_in_place_0}};
static eg_value call_triu_0(const Arguments& a) { return to_value(everygrad::triu(a.get<Tensor>(0), a.get<int64_t>(1, 0))); }
extern constexpr Overload k_triu[] = {{k_diag_0, call_triu_0}};
static eg_value call_triu_in_place_0(const Arguments& a) { return to_value(everygrad::triu_(a.get<Tensor>(0), a.get<int64_t>(1, 0))); }
extern constexpr Overload k_triu_in_place[] = {{k_diag_0, call_triu_in_place_0}};
static eg_value call_trunc_0(const Arguments& a) { return to_value(everygrad::trunc(a.get<Tensor>(0))); }
extern constexpr Overload k_trunc[] = {{k_F_sigmoid_0, call_trunc_0}};
static eg_value call_trunc_in_place_0(const Arguments& a) { return to_value(everygrad::trunc_(a.get<Tensor>(0))); }
extern constexpr Overload k_trunc_in_place[] = {{k_F_sigmoid_0, call_trunc_in_place_0}};
static eg_value call_type_as_0(const Arguments& a) { return to_value(everygrad::type_as(a.get<Tensor>(0), a.get<Tensor>(1))); }
extern constexpr Overload k_type_as[] = {{k_atan2_0, call_type_as_0}};
constexpr Parameter k_unbind_0[] = {parameter<Tensor>("input", true), parameter<int64_t>("dim", false)};
static eg_value call_unbind_0(const Arguments& a) { return to_value(everygrad::unbind(a.get<Tensor>(0), a.get<int64_t>(1, 0))); }
extern constexpr Overload k_unbind[] = {{k_unbind_0, call_unbind_0}};
constexpr Parameter k_unflatten_0[] = {parameter<Tensor>("input", true), parameter<int64_t>("dim", true), parameter<IntList>("sizes", true)};
static eg_value call_unflatten_0(const Arguments& a) { return to_value(everygrad::unflatten(a.get<Tensor>(0), a.get<int64_t>(1), a.get<IntList>(2))); }
extern constexpr Overload k_unflatten[] = {{k_unflatten_0, call_unflatten_0}};
constexpr Parameter k_unfold_0[] = {parameter<Tensor>("input", true), parameter<int64_t>("dimension", true), parameter<int64_t>("size", true), parameter<int64_t>("step", true)};
static eg_value call_unfold_0(const Arguments& a) { return to_value(everygrad::unfold(a.get<Tensor>(0), a.get<int64_t>(1), a.get<int64_t>(2), a.get<int64_t>(3))); }
extern constexpr Overload k_unfold[] = {{k_unfold_0, call_unfold_0}};
constexpr Parameter k_uniform_in_place_0[] = {parameter<Tensor>("input", true), parameter<double>("from", false), parameter<double>("to", false)};
static eg_value call_uniform_in_place_0(const Arguments& a) { return to_value(everygrad::uniform_(a.get<Tensor>(0), a.get<double>(1, 0), a.get<double>(2, 1))); }
extern constexpr Overload k_uniform_in_place[] = {{k_uniform_in_place_0, call_uniform_in_place_0}};
static eg_value call_unsqueeze_0(const Arguments& a) { return to_value(everygrad::unsqueeze(a.get<Tensor>(0), a.get<int64_t>(1))); }
extern constexpr Overload k_unsqueeze[] = {{k_cummax_0, call_unsqueeze_0}};
static eg_value call_var_0(const Arguments& a) { return to_value(everygrad::var(a.get<Tensor>(0), a.get_or_empty<IntList>(1), a.get<Scalar>(2, 1), a.get<bool>(3, false), a.get_or_empty<std::optional<bool>>(4))); }
extern constexpr Overload k_var[] = {{k_std_0, call_var_0}};
static eg_value call_var_mean_0(const Arguments& a) { return to_value(everygrad::var_mean(a.get<Tensor>(0), a.get_or_empty<IntList>(1), a.get<Scalar>(2, 1), a.get<bool>(3, false), a.get_or_empty<std::optional<bool>>(4))); }
extern constexpr Overload k_var_mean[] = {{k_std_mean_0, call_var_mean_0}};
static eg_value call_view_0(const Arguments& a) { return to_value(everygrad::view(a.get<Tensor>(0), a.get<IntList>(1))); }
extern constexpr Overload k_view[] = {{k_reshape_0, call_view_0}};
static eg_value call_view_as_0(const Arguments& a) { return to_value(everygrad::view_as(a.get<Tensor>(0), a.get<Tensor>(1))); }
extern constexpr Overload k_view_as[] = {{k_atan2_0, call_view_as_0}};
static eg_value call_vstack_0(const Arguments& a) { return to_value(everygrad::vstack(a.get<std::vector<Tensor>>(0))); }
extern constexpr Overload k_vstack[] = {{k_atleast_1d_1, call_vstack_0}};
constexpr Parameter k_where_0[] = {parameter<Tensor>("condition", true), parameter<Operand>("input", true), parameter<Operand>("other", true)};
static eg_value call_where_0(const Arguments& a) { return to_value(everygrad::where(a.get<Tensor>(0), a.get<Operand>(1), a.get<Operand>(2))); }
extern constexpr Overload k_where[] = {{k_where_0, call_where_0}};
static eg_value call_xlogy_in_place_0(const Arguments& a) { return to_value(everygrad::xlogy_(a.get<Tensor>(0), a.get<Operand>(1))); }
extern constexpr Overload k_xlogy_in_place[] = {{k_bitwise_and_0, call_xlogy_in_place_0}};
static eg_value call_zero_in_place_0(const Arguments& a) { return to_value(everygrad::zero_(a.get<Tensor>(0))); }
extern constexpr Overload k_zero_in_place[] = {{k_F_sigmoid_0, call_zero_in_place_0}};
static eg_value call_zeros_0(const Arguments& a) { TensorOptions options; a.assign(1, options.dtype); a.assign(2, options.device); a.assign(3, options.requires_grad); return to_value(everygrad::zeros(a.get<IntList>(0), options)); }
extern constexpr Overload k_zeros[] = {{k_empty_0, call_zeros_0}};
static eg_value call_zeros_like_0(const Arguments& a) { TensorOptions options; a.assign(1, options.dtype); a.assign(2, options.device); a.assign(3, options.requires_grad); return to_value(everygrad::zeros_like(a.get<Tensor>(0), options)); }
extern constexpr Overload k_zeros_like[] = {{k_empty_like_0, call_zeros_like_0}};

}  // namespace everygrad::c_api
// NOLINTEND
