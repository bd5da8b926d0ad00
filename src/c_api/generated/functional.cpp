// Generated from the public headers by `npm run generate`. Do not edit.
// clang-format off
// NOLINTBEGIN
#include "c_api/generated/conversions.h"
#include "everygrad/functional.h"
#include "everygrad/tensor.h"

namespace everygrad::c_api {

constexpr Parameter k_F_adaptive_avg_pool1d_0[] = {parameter<Tensor>("input", true), parameter<SizesOrNone>("output_size", true)};
static eg_value call_F_adaptive_avg_pool1d_0(const Arguments& a) { return to_value(everygrad::adaptive_avg_pool1d(a.get<Tensor>(0), a.get<OutputSize>(1))); }
extern constexpr Overload k_F_adaptive_avg_pool1d[] = {{k_F_adaptive_avg_pool1d_0, call_F_adaptive_avg_pool1d_0}};
static eg_value call_F_adaptive_avg_pool2d_0(const Arguments& a) { return to_value(everygrad::adaptive_avg_pool2d(a.get<Tensor>(0), a.get<OutputSize>(1))); }
extern constexpr Overload k_F_adaptive_avg_pool2d[] = {{k_F_adaptive_avg_pool1d_0, call_F_adaptive_avg_pool2d_0}};
static eg_value call_F_adaptive_avg_pool3d_0(const Arguments& a) { return to_value(everygrad::adaptive_avg_pool3d(a.get<Tensor>(0), a.get<OutputSize>(1))); }
extern constexpr Overload k_F_adaptive_avg_pool3d[] = {{k_F_adaptive_avg_pool1d_0, call_F_adaptive_avg_pool3d_0}};
constexpr Parameter k_F_adaptive_max_pool1d_0[] = {parameter<Tensor>("input", true), parameter<SizesOrNone>("output_size", true), parameter<std::false_type>("return_indices", false)};
static eg_value call_F_adaptive_max_pool1d_0(const Arguments& a) { return to_value(everygrad::adaptive_max_pool1d(a.get<Tensor>(0), a.get<OutputSize>(1))); }
constexpr Parameter k_F_adaptive_max_pool1d_1[] = {parameter<Tensor>("input", true), parameter<SizesOrNone>("output_size", true), parameter<std::true_type>("return_indices", true)};
static eg_value call_F_adaptive_max_pool1d_1(const Arguments& a) { return to_value(everygrad::adaptive_max_pool1d_with_indices(a.get<Tensor>(0), a.get<OutputSize>(1))); }
extern constexpr Overload k_F_adaptive_max_pool1d[] = {{k_F_adaptive_max_pool1d_0, call_F_adaptive_max_pool1d_0}, {k_F_adaptive_max_pool1d_1, call_F_adaptive_max_pool1d_1}};
static eg_value call_F_adaptive_max_pool2d_0(const Arguments& a) { return to_value(everygrad::adaptive_max_pool2d(a.get<Tensor>(0), a.get<OutputSize>(1))); }
static eg_value call_F_adaptive_max_pool2d_1(const Arguments& a) { return to_value(everygrad::adaptive_max_pool2d_with_indices(a.get<Tensor>(0), a.get<OutputSize>(1))); }
extern constexpr Overload k_F_adaptive_max_pool2d[] = {{k_F_adaptive_max_pool1d_0, call_F_adaptive_max_pool2d_0}, {k_F_adaptive_max_pool1d_1, call_F_adaptive_max_pool2d_1}};
constexpr Parameter k_F_affine_grid_0[] = {parameter<Tensor>("theta", true), parameter<IntList>("size", true), parameter<bool>("align_corners", false)};
static eg_value call_F_affine_grid_0(const Arguments& a) { return to_value(everygrad::affine_grid(a.get<Tensor>(0), a.get<IntList>(1), a.get<bool>(2, false))); }
extern constexpr Overload k_F_affine_grid[] = {{k_F_affine_grid_0, call_F_affine_grid_0}};
constexpr Parameter k_F_avg_pool1d_0[] = {parameter<Tensor>("input", true), parameter<IntList>("kernel_size", true), parameter<IntList>("stride", false), parameter<IntList>("padding", false), parameter<bool>("ceil_mode", false), parameter<bool>("count_include_pad", false), parameter<std::optional<int64_t>>("divisor_override", false)};
static eg_value call_F_avg_pool1d_0(const Arguments& a) { AvgPoolOptions options; a.assign(2, options.stride); a.assign(3, options.padding); a.assign(4, options.ceil_mode); a.assign(5, options.count_include_pad); a.assign(6, options.divisor_override); return to_value(everygrad::avg_pool1d(a.get<Tensor>(0), a.get<IntList>(1), options)); }
extern constexpr Overload k_F_avg_pool1d[] = {{k_F_avg_pool1d_0, call_F_avg_pool1d_0}};
static eg_value call_F_avg_pool2d_0(const Arguments& a) { AvgPoolOptions options; a.assign(2, options.stride); a.assign(3, options.padding); a.assign(4, options.ceil_mode); a.assign(5, options.count_include_pad); a.assign(6, options.divisor_override); return to_value(everygrad::avg_pool2d(a.get<Tensor>(0), a.get<IntList>(1), options)); }
extern constexpr Overload k_F_avg_pool2d[] = {{k_F_avg_pool1d_0, call_F_avg_pool2d_0}};
static eg_value call_F_avg_pool3d_0(const Arguments& a) { AvgPoolOptions options; a.assign(2, options.stride); a.assign(3, options.padding); a.assign(4, options.ceil_mode); a.assign(5, options.count_include_pad); a.assign(6, options.divisor_override); return to_value(everygrad::avg_pool3d(a.get<Tensor>(0), a.get<IntList>(1), options)); }
extern constexpr Overload k_F_avg_pool3d[] = {{k_F_avg_pool1d_0, call_F_avg_pool3d_0}};
constexpr Parameter k_F_batch_norm_0[] = {parameter<Tensor>("input", true), parameter<std::optional<Tensor>>("running_mean", true), parameter<std::optional<Tensor>>("running_var", true), parameter<std::optional<Tensor>>("weight", false), parameter<std::optional<Tensor>>("bias", false), parameter<bool>("training", false), parameter<double>("momentum", false), parameter<double>("eps", false)};
static eg_value call_F_batch_norm_0(const Arguments& a) { BatchNormOptions options; a.assign(3, options.weight); a.assign(4, options.bias); a.assign(5, options.training); a.assign(6, options.momentum); a.assign(7, options.eps); return to_value(everygrad::batch_norm(a.get<Tensor>(0), a.get<OptionalTensor>(1), a.get<OptionalTensor>(2), options)); }
extern constexpr Overload k_F_batch_norm[] = {{k_F_batch_norm_0, call_F_batch_norm_0}};
constexpr Parameter k_F_bilinear_0[] = {parameter<Tensor>("input1", true), parameter<Tensor>("input2", true), parameter<Tensor>("weight", true), parameter<std::optional<Tensor>>("bias", false)};
static eg_value call_F_bilinear_0(const Arguments& a) { return to_value(everygrad::bilinear(a.get<Tensor>(0), a.get<Tensor>(1), a.get<Tensor>(2), a.get_or_empty<OptionalTensor>(3))); }
extern constexpr Overload k_F_bilinear[] = {{k_F_bilinear_0, call_F_bilinear_0}};
constexpr Parameter k_F_binary_cross_entropy_0[] = {parameter<Tensor>("input", true), parameter<Tensor>("target", true), parameter<std::optional<Tensor>>("weight", false), parameter<std::optional<bool>>("size_average", false), parameter<std::optional<bool>>("reduce", false), parameter<std::string>("reduction", false)};
static eg_value call_F_binary_cross_entropy_0(const Arguments& a) { BinaryCrossEntropyOptions options; a.assign(2, options.weight); a.assign(3, options.size_average); a.assign(4, options.reduce); a.assign(5, options.reduction); return to_value(everygrad::binary_cross_entropy(a.get<Tensor>(0), a.get<Tensor>(1), options)); }
extern constexpr Overload k_F_binary_cross_entropy[] = {{k_F_binary_cross_entropy_0, call_F_binary_cross_entropy_0}};
constexpr Parameter k_F_binary_cross_entropy_with_logits_0[] = {parameter<Tensor>("input", true), parameter<Tensor>("target", true), parameter<std::optional<Tensor>>("weight", false), parameter<std::optional<bool>>("size_average", false), parameter<std::optional<bool>>("reduce", false), parameter<std::string>("reduction", false), parameter<std::optional<Tensor>>("pos_weight", false)};
static eg_value call_F_binary_cross_entropy_with_logits_0(const Arguments& a) { BinaryCrossEntropyWithLogitsOptions options; a.assign(2, options.weight); a.assign(3, options.size_average); a.assign(4, options.reduce); a.assign(5, options.reduction); a.assign(6, options.pos_weight); return to_value(everygrad::binary_cross_entropy_with_logits(a.get<Tensor>(0), a.get<Tensor>(1), options)); }
extern constexpr Overload k_F_binary_cross_entropy_with_logits[] = {{k_F_binary_cross_entropy_with_logits_0, call_F_binary_cross_entropy_with_logits_0}};
constexpr Parameter k_F_celu_0[] = {parameter<Tensor>("input", true), parameter<double>("alpha", false), parameter<bool>("inplace", false)};
static eg_value call_F_celu_0(const Arguments& a) { return to_value(everygrad::celu(a.get<Tensor>(0), a.get<double>(1, 1), a.get<bool>(2, false))); }
extern constexpr Overload k_F_celu[] = {{k_F_celu_0, call_F_celu_0}};
constexpr Parameter k_F_channel_shuffle_0[] = {parameter<Tensor>("input", true), parameter<int64_t>("groups", true)};
static eg_value call_F_channel_shuffle_0(const Arguments& a) { return to_value(everygrad::channel_shuffle(a.get<Tensor>(0), a.get<int64_t>(1))); }
extern constexpr Overload k_F_channel_shuffle[] = {{k_F_channel_shuffle_0, call_F_channel_shuffle_0}};
constexpr Parameter k_F_conv1d_0[] = {parameter<Tensor>("input", true), parameter<Tensor>("weight", true), parameter<std::optional<Tensor>>("bias", false), parameter<IntList>("stride", false), parameter<Padding>("padding", false), parameter<IntList>("dilation", false), parameter<int64_t>("groups", false)};
static eg_value call_F_conv1d_0(const Arguments& a) { ConvOptions options; a.assign(3, options.stride); a.assign(4, options.padding); a.assign(5, options.dilation); a.assign(6, options.groups); return to_value(everygrad::conv1d(a.get<Tensor>(0), a.get<Tensor>(1), a.get_or_empty<OptionalTensor>(2), options)); }
extern constexpr Overload k_F_conv1d[] = {{k_F_conv1d_0, call_F_conv1d_0}};
static eg_value call_F_conv2d_0(const Arguments& a) { ConvOptions options; a.assign(3, options.stride); a.assign(4, options.padding); a.assign(5, options.dilation); a.assign(6, options.groups); return to_value(everygrad::conv2d(a.get<Tensor>(0), a.get<Tensor>(1), a.get_or_empty<OptionalTensor>(2), options)); }
extern constexpr Overload k_F_conv2d[] = {{k_F_conv1d_0, call_F_conv2d_0}};
static eg_value call_F_conv3d_0(const Arguments& a) { ConvOptions options; a.assign(3, options.stride); a.assign(4, options.padding); a.assign(5, options.dilation); a.assign(6, options.groups); return to_value(everygrad::conv3d(a.get<Tensor>(0), a.get<Tensor>(1), a.get_or_empty<OptionalTensor>(2), options)); }
extern constexpr Overload k_F_conv3d[] = {{k_F_conv1d_0, call_F_conv3d_0}};
constexpr Parameter k_F_conv_transpose1d_0[] = {parameter<Tensor>("input", true), parameter<Tensor>("weight", true), parameter<std::optional<Tensor>>("bias", false), parameter<IntList>("stride", false), parameter<IntList>("padding", false), parameter<IntList>("output_padding", false), parameter<int64_t>("groups", false), parameter<IntList>("dilation", false)};
static eg_value call_F_conv_transpose1d_0(const Arguments& a) { ConvTransposeOptions options; a.assign(3, options.stride); a.assign(4, options.padding); a.assign(5, options.output_padding); a.assign(6, options.groups); a.assign(7, options.dilation); return to_value(everygrad::conv_transpose1d(a.get<Tensor>(0), a.get<Tensor>(1), a.get_or_empty<OptionalTensor>(2), options)); }
extern constexpr Overload k_F_conv_transpose1d[] = {{k_F_conv_transpose1d_0, call_F_conv_transpose1d_0}};
static eg_value call_F_conv_transpose2d_0(const Arguments& a) { ConvTransposeOptions options; a.assign(3, options.stride); a.assign(4, options.padding); a.assign(5, options.output_padding); a.assign(6, options.groups); a.assign(7, options.dilation); return to_value(everygrad::conv_transpose2d(a.get<Tensor>(0), a.get<Tensor>(1), a.get_or_empty<OptionalTensor>(2), options)); }
extern constexpr Overload k_F_conv_transpose2d[] = {{k_F_conv_transpose1d_0, call_F_conv_transpose2d_0}};
static eg_value call_F_conv_transpose3d_0(const Arguments& a) { ConvTransposeOptions options; a.assign(3, options.stride); a.assign(4, options.padding); a.assign(5, options.output_padding); a.assign(6, options.groups); a.assign(7, options.dilation); return to_value(everygrad::conv_transpose3d(a.get<Tensor>(0), a.get<Tensor>(1), a.get_or_empty<OptionalTensor>(2), options)); }
extern constexpr Overload k_F_conv_transpose3d[] = {{k_F_conv_transpose1d_0, call_F_conv_transpose3d_0}};
constexpr Parameter k_F_cosine_embedding_loss_0[] = {parameter<Tensor>("input1", true), parameter<Tensor>("input2", true), parameter<Tensor>("target", true), parameter<double>("margin", false), parameter<std::optional<bool>>("size_average", false), parameter<std::optional<bool>>("reduce", false), parameter<std::string>("reduction", false)};
static eg_value call_F_cosine_embedding_loss_0(const Arguments& a) { MarginLossOptions options; a.assign(3, options.margin); a.assign(4, options.size_average); a.assign(5, options.reduce); a.assign(6, options.reduction); return to_value(everygrad::cosine_embedding_loss(a.get<Tensor>(0), a.get<Tensor>(1), a.get<Tensor>(2), options)); }
extern constexpr Overload k_F_cosine_embedding_loss[] = {{k_F_cosine_embedding_loss_0, call_F_cosine_embedding_loss_0}};
constexpr Parameter k_F_cosine_similarity_0[] = {parameter<Tensor>("x1", true), parameter<Tensor>("x2", true), parameter<int64_t>("dim", false), parameter<double>("eps", false)};
static eg_value call_F_cosine_similarity_0(const Arguments& a) { return to_value(everygrad::cosine_similarity(a.get<Tensor>(0), a.get<Tensor>(1), a.get<int64_t>(2, 1), a.get<double>(3, 1e-8))); }
extern constexpr Overload k_F_cosine_similarity[] = {{k_F_cosine_similarity_0, call_F_cosine_similarity_0}};
constexpr Parameter k_F_cross_entropy_0[] = {parameter<Tensor>("input", true), parameter<Tensor>("target", true), parameter<std::optional<Tensor>>("weight", false), parameter<std::optional<bool>>("size_average", false), parameter<int64_t>("ignore_index", false), parameter<std::optional<bool>>("reduce", false), parameter<std::string>("reduction", false), parameter<double>("label_smoothing", false)};
static eg_value call_F_cross_entropy_0(const Arguments& a) { CrossEntropyOptions options; a.assign(2, options.weight); a.assign(3, options.size_average); a.assign(4, options.ignore_index); a.assign(5, options.reduce); a.assign(6, options.reduction); a.assign(7, options.label_smoothing); return to_value(everygrad::cross_entropy(a.get<Tensor>(0), a.get<Tensor>(1), options)); }
extern constexpr Overload k_F_cross_entropy[] = {{k_F_cross_entropy_0, call_F_cross_entropy_0}};
constexpr Parameter k_F_ctc_loss_0[] = {parameter<Tensor>("log_probs", true), parameter<Tensor>("targets", true), parameter<Tensor>("input_lengths", true), parameter<Tensor>("target_lengths", true), parameter<int64_t>("blank", false), parameter<std::string>("reduction", false), parameter<bool>("zero_infinity", false)};
static eg_value call_F_ctc_loss_0(const Arguments& a) { CTCLossOptions options; a.assign(4, options.blank); a.assign(5, options.reduction); a.assign(6, options.zero_infinity); return to_value(everygrad::ctc_loss(a.get<Tensor>(0), a.get<Tensor>(1), a.get<Tensor>(2), a.get<Tensor>(3), options)); }
constexpr Parameter k_F_ctc_loss_1[] = {parameter<Tensor>("log_probs", true), parameter<Tensor>("targets", true), parameter<IntList>("input_lengths", true), parameter<IntList>("target_lengths", true), parameter<int64_t>("blank", false), parameter<std::string>("reduction", false), parameter<bool>("zero_infinity", false)};
static eg_value call_F_ctc_loss_1(const Arguments& a) { CTCLossOptions options; a.assign(4, options.blank); a.assign(5, options.reduction); a.assign(6, options.zero_infinity); return to_value(everygrad::ctc_loss(a.get<Tensor>(0), a.get<Tensor>(1), a.get<IntList>(2), a.get<IntList>(3), options)); }
extern constexpr Overload k_F_ctc_loss[] = {{k_F_ctc_loss_0, call_F_ctc_loss_0}, {k_F_ctc_loss_1, call_F_ctc_loss_1}};
constexpr Parameter k_F_dropout_0[] = {parameter<Tensor>("input", true), parameter<double>("p", false), parameter<bool>("training", false), parameter<bool>("inplace", false)};
static eg_value call_F_dropout_0(const Arguments& a) { return to_value(everygrad::dropout(a.get<Tensor>(0), a.get<double>(1, 0.5), a.get<bool>(2, true), a.get<bool>(3, false))); }
extern constexpr Overload k_F_dropout[] = {{k_F_dropout_0, call_F_dropout_0}};
static eg_value call_F_dropout1d_0(const Arguments& a) { return to_value(everygrad::dropout1d(a.get<Tensor>(0), a.get<double>(1, 0.5), a.get<bool>(2, true), a.get<bool>(3, false))); }
extern constexpr Overload k_F_dropout1d[] = {{k_F_dropout_0, call_F_dropout1d_0}};
static eg_value call_F_dropout2d_0(const Arguments& a) { return to_value(everygrad::dropout2d(a.get<Tensor>(0), a.get<double>(1, 0.5), a.get<bool>(2, true), a.get<bool>(3, false))); }
extern constexpr Overload k_F_dropout2d[] = {{k_F_dropout_0, call_F_dropout2d_0}};
static eg_value call_F_dropout3d_0(const Arguments& a) { return to_value(everygrad::dropout3d(a.get<Tensor>(0), a.get<double>(1, 0.5), a.get<bool>(2, true), a.get<bool>(3, false))); }
extern constexpr Overload k_F_dropout3d[] = {{k_F_dropout_0, call_F_dropout3d_0}};
static eg_value call_F_elu_0(const Arguments& a) { return to_value(everygrad::elu(a.get<Tensor>(0), a.get<double>(1, 1), a.get<bool>(2, false))); }
extern constexpr Overload k_F_elu[] = {{k_F_celu_0, call_F_elu_0}};
constexpr Parameter k_F_embedding_0[] = {parameter<Tensor>("input", true), parameter<Tensor>("weight", true), parameter<std::optional<int64_t>>("padding_idx", false), parameter<std::optional<double>>("max_norm", false), parameter<double>("norm_type", false), parameter<bool>("scale_grad_by_freq", false), parameter<bool>("sparse", false)};
static eg_value call_F_embedding_0(const Arguments& a) { EmbeddingOptions options; a.assign(2, options.padding_idx); a.assign(3, options.max_norm); a.assign(4, options.norm_type); a.assign(5, options.scale_grad_by_freq); a.assign(6, options.sparse); return to_value(everygrad::embedding(a.get<Tensor>(0), a.get<Tensor>(1), options)); }
extern constexpr Overload k_F_embedding[] = {{k_F_embedding_0, call_F_embedding_0}};
constexpr Parameter k_F_embedding_bag_0[] = {parameter<Tensor>("input", true), parameter<Tensor>("weight", true), parameter<std::optional<Tensor>>("offsets", false), parameter<std::optional<double>>("max_norm", false), parameter<double>("norm_type", false), parameter<bool>("scale_grad_by_freq", false), parameter<std::string>("mode", false), parameter<bool>("sparse", false), parameter<std::optional<Tensor>>("per_sample_weights", false), parameter<bool>("include_last_offset", false), parameter<std::optional<int64_t>>("padding_idx", false)};
static eg_value call_F_embedding_bag_0(const Arguments& a) { EmbeddingBagOptions options; a.assign(2, options.offsets); a.assign(3, options.max_norm); a.assign(4, options.norm_type); a.assign(5, options.scale_grad_by_freq); a.assign(6, options.mode); a.assign(7, options.sparse); a.assign(8, options.per_sample_weights); a.assign(9, options.include_last_offset); a.assign(10, options.padding_idx); return to_value(everygrad::embedding_bag(a.get<Tensor>(0), a.get<Tensor>(1), options)); }
extern constexpr Overload k_F_embedding_bag[] = {{k_F_embedding_bag_0, call_F_embedding_bag_0}};
constexpr Parameter k_F_fold_0[] = {parameter<Tensor>("input", true), parameter<IntList>("output_size", true), parameter<IntList>("kernel_size", true), parameter<IntList>("dilation", false), parameter<IntList>("padding", false), parameter<IntList>("stride", false)};
static eg_value call_F_fold_0(const Arguments& a) { FoldOptions options; a.assign(3, options.dilation); a.assign(4, options.padding); a.assign(5, options.stride); return to_value(everygrad::fold(a.get<Tensor>(0), a.get<IntList>(1), a.get<IntList>(2), options)); }
extern constexpr Overload k_F_fold[] = {{k_F_fold_0, call_F_fold_0}};
constexpr Parameter k_F_gaussian_nll_loss_0[] = {parameter<Tensor>("input", true), parameter<Tensor>("target", true), parameter<Operand>("var", true), parameter<bool>("full", false), parameter<double>("eps", false), parameter<std::string>("reduction", false)};
static eg_value call_F_gaussian_nll_loss_0(const Arguments& a) { GaussianNLLLossOptions options; a.assign(3, options.full); a.assign(4, options.eps); a.assign(5, options.reduction); return to_value(everygrad::gaussian_nll_loss(a.get<Tensor>(0), a.get<Tensor>(1), a.get<Operand>(2), options)); }
extern constexpr Overload k_F_gaussian_nll_loss[] = {{k_F_gaussian_nll_loss_0, call_F_gaussian_nll_loss_0}};
constexpr Parameter k_F_gelu_0[] = {parameter<Tensor>("input", true), parameter<std::string_view>("approximate", false)};
static eg_value call_F_gelu_0(const Arguments& a) { return to_value(everygrad::gelu(a.get<Tensor>(0), a.get<std::string_view>(1, "none"))); }
extern constexpr Overload k_F_gelu[] = {{k_F_gelu_0, call_F_gelu_0}};
constexpr Parameter k_F_glu_0[] = {parameter<Tensor>("input", true), parameter<int64_t>("dim", false)};
static eg_value call_F_glu_0(const Arguments& a) { return to_value(everygrad::glu(a.get<Tensor>(0), a.get<int64_t>(1, -1))); }
extern constexpr Overload k_F_glu[] = {{k_F_glu_0, call_F_glu_0}};
constexpr Parameter k_F_grid_sample_0[] = {parameter<Tensor>("input", true), parameter<Tensor>("grid", true), parameter<std::string>("mode", false), parameter<std::string>("padding_mode", false), parameter<bool>("align_corners", false)};
static eg_value call_F_grid_sample_0(const Arguments& a) { GridSampleOptions options; a.assign(2, options.mode); a.assign(3, options.padding_mode); a.assign(4, options.align_corners); return to_value(everygrad::grid_sample(a.get<Tensor>(0), a.get<Tensor>(1), options)); }
extern constexpr Overload k_F_grid_sample[] = {{k_F_grid_sample_0, call_F_grid_sample_0}};
constexpr Parameter k_F_group_norm_0[] = {parameter<Tensor>("input", true), parameter<int64_t>("num_groups", true), parameter<std::optional<Tensor>>("weight", false), parameter<std::optional<Tensor>>("bias", false), parameter<double>("eps", false)};
static eg_value call_F_group_norm_0(const Arguments& a) { NormOptions options; a.assign(2, options.weight); a.assign(3, options.bias); a.assign(4, options.eps); return to_value(everygrad::group_norm(a.get<Tensor>(0), a.get<int64_t>(1), options)); }
extern constexpr Overload k_F_group_norm[] = {{k_F_group_norm_0, call_F_group_norm_0}};
constexpr Parameter k_F_gumbel_softmax_0[] = {parameter<Tensor>("logits", true), parameter<double>("tau", false), parameter<bool>("hard", false), parameter<double>("eps", false), parameter<int64_t>("dim", false)};
static eg_value call_F_gumbel_softmax_0(const Arguments& a) { return to_value(everygrad::gumbel_softmax(a.get<Tensor>(0), a.get<double>(1, 1), a.get<bool>(2, false), a.get<double>(3, 1e-10), a.get<int64_t>(4, -1))); }
extern constexpr Overload k_F_gumbel_softmax[] = {{k_F_gumbel_softmax_0, call_F_gumbel_softmax_0}};
constexpr Parameter k_F_hardshrink_0[] = {parameter<Tensor>("input", true), parameter<double>("lambd", false)};
static eg_value call_F_hardshrink_0(const Arguments& a) { return to_value(everygrad::hardshrink(a.get<Tensor>(0), a.get<double>(1, 0.5))); }
extern constexpr Overload k_F_hardshrink[] = {{k_F_hardshrink_0, call_F_hardshrink_0}};
constexpr Parameter k_F_hardsigmoid_0[] = {parameter<Tensor>("input", true), parameter<bool>("inplace", false)};
static eg_value call_F_hardsigmoid_0(const Arguments& a) { return to_value(everygrad::hardsigmoid(a.get<Tensor>(0), a.get<bool>(1, false))); }
extern constexpr Overload k_F_hardsigmoid[] = {{k_F_hardsigmoid_0, call_F_hardsigmoid_0}};
static eg_value call_F_hardswish_0(const Arguments& a) { return to_value(everygrad::hardswish(a.get<Tensor>(0), a.get<bool>(1, false))); }
extern constexpr Overload k_F_hardswish[] = {{k_F_hardsigmoid_0, call_F_hardswish_0}};
constexpr Parameter k_F_hardtanh_0[] = {parameter<Tensor>("input", true), parameter<Scalar>("min_val", false), parameter<Scalar>("max_val", false), parameter<bool>("inplace", false)};
static eg_value call_F_hardtanh_0(const Arguments& a) { return to_value(everygrad::hardtanh(a.get<Tensor>(0), a.get<Scalar>(1, -1), a.get<Scalar>(2, 1), a.get<bool>(3, false))); }
extern constexpr Overload k_F_hardtanh[] = {{k_F_hardtanh_0, call_F_hardtanh_0}};
constexpr Parameter k_F_hinge_embedding_loss_0[] = {parameter<Tensor>("input", true), parameter<Tensor>("target", true), parameter<double>("margin", false), parameter<std::optional<bool>>("size_average", false), parameter<std::optional<bool>>("reduce", false), parameter<std::string>("reduction", false)};
static eg_value call_F_hinge_embedding_loss_0(const Arguments& a) { HingeEmbeddingLossOptions options; a.assign(2, options.margin); a.assign(3, options.size_average); a.assign(4, options.reduce); a.assign(5, options.reduction); return to_value(everygrad::hinge_embedding_loss(a.get<Tensor>(0), a.get<Tensor>(1), options)); }
extern constexpr Overload k_F_hinge_embedding_loss[] = {{k_F_hinge_embedding_loss_0, call_F_hinge_embedding_loss_0}};
constexpr Parameter k_F_huber_loss_0[] = {parameter<Tensor>("input", true), parameter<Tensor>("target", true), parameter<std::string>("reduction", false), parameter<double>("delta", false), parameter<std::optional<Tensor>>("weight", false)};
static eg_value call_F_huber_loss_0(const Arguments& a) { HuberLossOptions options; a.assign(2, options.reduction); a.assign(3, options.delta); a.assign(4, options.weight); return to_value(everygrad::huber_loss(a.get<Tensor>(0), a.get<Tensor>(1), options)); }
extern constexpr Overload k_F_huber_loss[] = {{k_F_huber_loss_0, call_F_huber_loss_0}};
constexpr Parameter k_F_instance_norm_0[] = {parameter<Tensor>("input", true), parameter<std::optional<Tensor>>("running_mean", false), parameter<std::optional<Tensor>>("running_var", false), parameter<std::optional<Tensor>>("weight", false), parameter<std::optional<Tensor>>("bias", false), parameter<bool>("use_input_stats", false), parameter<double>("momentum", false), parameter<double>("eps", false)};
static eg_value call_F_instance_norm_0(const Arguments& a) { InstanceNormOptions options; a.assign(1, options.running_mean); a.assign(2, options.running_var); a.assign(3, options.weight); a.assign(4, options.bias); a.assign(5, options.use_input_stats); a.assign(6, options.momentum); a.assign(7, options.eps); return to_value(everygrad::instance_norm(a.get<Tensor>(0), options)); }
extern constexpr Overload k_F_instance_norm[] = {{k_F_instance_norm_0, call_F_instance_norm_0}};
constexpr Parameter k_F_interpolate_0[] = {parameter<Tensor>("input", true), parameter<IntList>("size", false), parameter<std::vector<double>>("scale_factor", false), parameter<std::string>("mode", false), parameter<std::optional<bool>>("align_corners", false), parameter<std::optional<bool>>("recompute_scale_factor", false), parameter<bool>("antialias", false)};
static eg_value call_F_interpolate_0(const Arguments& a) { InterpolateOptions options; a.assign(1, options.size); a.assign(2, options.scale_factor); a.assign(3, options.mode); a.assign(4, options.align_corners); a.assign(5, options.recompute_scale_factor); a.assign(6, options.antialias); return to_value(everygrad::interpolate(a.get<Tensor>(0), options)); }
extern constexpr Overload k_F_interpolate[] = {{k_F_interpolate_0, call_F_interpolate_0}};
constexpr Parameter k_F_kl_div_0[] = {parameter<Tensor>("input", true), parameter<Tensor>("target", true), parameter<std::optional<bool>>("size_average", false), parameter<std::optional<bool>>("reduce", false), parameter<std::string>("reduction", false), parameter<bool>("log_target", false)};
static eg_value call_F_kl_div_0(const Arguments& a) { KLDivOptions options; a.assign(2, options.size_average); a.assign(3, options.reduce); a.assign(4, options.reduction); a.assign(5, options.log_target); return to_value(everygrad::kl_div(a.get<Tensor>(0), a.get<Tensor>(1), options)); }
extern constexpr Overload k_F_kl_div[] = {{k_F_kl_div_0, call_F_kl_div_0}};
constexpr Parameter k_F_l1_loss_0[] = {parameter<Tensor>("input", true), parameter<Tensor>("target", true), parameter<std::optional<bool>>("size_average", false), parameter<std::optional<bool>>("reduce", false), parameter<std::string>("reduction", false), parameter<std::optional<Tensor>>("weight", false)};
static eg_value call_F_l1_loss_0(const Arguments& a) { ErrorLossOptions options; a.assign(2, options.size_average); a.assign(3, options.reduce); a.assign(4, options.reduction); a.assign(5, options.weight); return to_value(everygrad::l1_loss(a.get<Tensor>(0), a.get<Tensor>(1), options)); }
extern constexpr Overload k_F_l1_loss[] = {{k_F_l1_loss_0, call_F_l1_loss_0}};
constexpr Parameter k_F_layer_norm_0[] = {parameter<Tensor>("input", true), parameter<IntList>("normalized_shape", true), parameter<std::optional<Tensor>>("weight", false), parameter<std::optional<Tensor>>("bias", false), parameter<double>("eps", false)};
static eg_value call_F_layer_norm_0(const Arguments& a) { NormOptions options; a.assign(2, options.weight); a.assign(3, options.bias); a.assign(4, options.eps); return to_value(everygrad::layer_norm(a.get<Tensor>(0), a.get<IntList>(1), options)); }
extern constexpr Overload k_F_layer_norm[] = {{k_F_layer_norm_0, call_F_layer_norm_0}};
constexpr Parameter k_F_leaky_relu_0[] = {parameter<Tensor>("input", true), parameter<double>("negative_slope", false), parameter<bool>("inplace", false)};
static eg_value call_F_leaky_relu_0(const Arguments& a) { return to_value(everygrad::leaky_relu(a.get<Tensor>(0), a.get<double>(1, 0.01), a.get<bool>(2, false))); }
extern constexpr Overload k_F_leaky_relu[] = {{k_F_leaky_relu_0, call_F_leaky_relu_0}};
constexpr Parameter k_F_linear_0[] = {parameter<Tensor>("input", true), parameter<Tensor>("weight", true), parameter<std::optional<Tensor>>("bias", false)};
static eg_value call_F_linear_0(const Arguments& a) { return to_value(everygrad::linear(a.get<Tensor>(0), a.get<Tensor>(1), a.get_or_empty<OptionalTensor>(2))); }
extern constexpr Overload k_F_linear[] = {{k_F_linear_0, call_F_linear_0}};
constexpr Parameter k_F_linear_cross_entropy_0[] = {parameter<Tensor>("input", true), parameter<Tensor>("linear_weight", true), parameter<Tensor>("target", true), parameter<std::optional<Tensor>>("linear_bias", false), parameter<std::optional<Tensor>>("weight", false), parameter<std::string>("reduction", false), parameter<int64_t>("ignore_index", false), parameter<double>("label_smoothing", false)};
static eg_value call_F_linear_cross_entropy_0(const Arguments& a) { LinearCrossEntropyOptions options; a.assign(3, options.linear_bias); a.assign(4, options.weight); a.assign(5, options.reduction); a.assign(6, options.ignore_index); a.assign(7, options.label_smoothing); return to_value(everygrad::linear_cross_entropy(a.get<Tensor>(0), a.get<Tensor>(1), a.get<Tensor>(2), options)); }
extern constexpr Overload k_F_linear_cross_entropy[] = {{k_F_linear_cross_entropy_0, call_F_linear_cross_entropy_0}};
constexpr Parameter k_F_local_response_norm_0[] = {parameter<Tensor>("input", true), parameter<int64_t>("size", true), parameter<double>("alpha", false), parameter<double>("beta", false), parameter<double>("k", false)};
static eg_value call_F_local_response_norm_0(const Arguments& a) { return to_value(everygrad::local_response_norm(a.get<Tensor>(0), a.get<int64_t>(1), a.get<double>(2, 1e-4), a.get<double>(3, 0.75), a.get<double>(4, 1))); }
extern constexpr Overload k_F_local_response_norm[] = {{k_F_local_response_norm_0, call_F_local_response_norm_0}};
constexpr Parameter k_F_logsigmoid_0[] = {parameter<Tensor>("input", true)};
static eg_value call_F_logsigmoid_0(const Arguments& a) { return to_value(everygrad::logsigmoid(a.get<Tensor>(0))); }
extern constexpr Overload k_F_logsigmoid[] = {{k_F_logsigmoid_0, call_F_logsigmoid_0}};
static eg_value call_F_margin_ranking_loss_0(const Arguments& a) { MarginLossOptions options; a.assign(3, options.margin); a.assign(4, options.size_average); a.assign(5, options.reduce); a.assign(6, options.reduction); return to_value(everygrad::margin_ranking_loss(a.get<Tensor>(0), a.get<Tensor>(1), a.get<Tensor>(2), options)); }
extern constexpr Overload k_F_margin_ranking_loss[] = {{k_F_cosine_embedding_loss_0, call_F_margin_ranking_loss_0}};
constexpr Parameter k_F_max_pool1d_0[] = {parameter<Tensor>("input", true), parameter<IntList>("kernel_size", true), parameter<IntList>("stride", false), parameter<IntList>("padding", false), parameter<IntList>("dilation", false), parameter<bool>("ceil_mode", false), parameter<std::false_type>("return_indices", false)};
static eg_value call_F_max_pool1d_0(const Arguments& a) { MaxPoolOptions options; a.assign(2, options.stride); a.assign(3, options.padding); a.assign(4, options.dilation); a.assign(5, options.ceil_mode); return to_value(everygrad::max_pool1d(a.get<Tensor>(0), a.get<IntList>(1), options)); }
constexpr Parameter k_F_max_pool1d_1[] = {parameter<Tensor>("input", true), parameter<IntList>("kernel_size", true), parameter<IntList>("stride", false), parameter<IntList>("padding", false), parameter<IntList>("dilation", false), parameter<bool>("ceil_mode", false), parameter<std::true_type>("return_indices", true)};
static eg_value call_F_max_pool1d_1(const Arguments& a) { MaxPoolOptions options; a.assign(2, options.stride); a.assign(3, options.padding); a.assign(4, options.dilation); a.assign(5, options.ceil_mode); return to_value(everygrad::max_pool1d_with_indices(a.get<Tensor>(0), a.get<IntList>(1), options)); }
extern constexpr Overload k_F_max_pool1d[] = {{k_F_max_pool1d_0, call_F_max_pool1d_0}, {k_F_max_pool1d_1, call_F_max_pool1d_1}};
static eg_value call_F_max_pool2d_0(const Arguments& a) { MaxPoolOptions options; a.assign(2, options.stride); a.assign(3, options.padding); a.assign(4, options.dilation); a.assign(5, options.ceil_mode); return to_value(everygrad::max_pool2d(a.get<Tensor>(0), a.get<IntList>(1), options)); }
static eg_value call_F_max_pool2d_1(const Arguments& a) { MaxPoolOptions options; a.assign(2, options.stride); a.assign(3, options.padding); a.assign(4, options.dilation); a.assign(5, options.ceil_mode); return to_value(everygrad::max_pool2d_with_indices(a.get<Tensor>(0), a.get<IntList>(1), options)); }
extern constexpr Overload k_F_max_pool2d[] = {{k_F_max_pool1d_0, call_F_max_pool2d_0}, {k_F_max_pool1d_1, call_F_max_pool2d_1}};
static eg_value call_F_max_pool3d_0(const Arguments& a) { MaxPoolOptions options; a.assign(2, options.stride); a.assign(3, options.padding); a.assign(4, options.dilation); a.assign(5, options.ceil_mode); return to_value(everygrad::max_pool3d(a.get<Tensor>(0), a.get<IntList>(1), options)); }
static eg_value call_F_max_pool3d_1(const Arguments& a) { MaxPoolOptions options; a.assign(2, options.stride); a.assign(3, options.padding); a.assign(4, options.dilation); a.assign(5, options.ceil_mode); return to_value(everygrad::max_pool3d_with_indices(a.get<Tensor>(0), a.get<IntList>(1), options)); }
extern constexpr Overload k_F_max_pool3d[] = {{k_F_max_pool1d_0, call_F_max_pool3d_0}, {k_F_max_pool1d_1, call_F_max_pool3d_1}};
constexpr Parameter k_F_max_unpool1d_0[] = {parameter<Tensor>("input", true), parameter<Tensor>("indices", true), parameter<IntList>("kernel_size", true), parameter<IntList>("stride", false), parameter<IntList>("padding", false), parameter<IntList>("output_size", false)};
static eg_value call_F_max_unpool1d_0(const Arguments& a) { MaxUnpoolOptions options; a.assign(3, options.stride); a.assign(4, options.padding); a.assign(5, options.output_size); return to_value(everygrad::max_unpool1d(a.get<Tensor>(0), a.get<Tensor>(1), a.get<IntList>(2), options)); }
extern constexpr Overload k_F_max_unpool1d[] = {{k_F_max_unpool1d_0, call_F_max_unpool1d_0}};
static eg_value call_F_max_unpool2d_0(const Arguments& a) { MaxUnpoolOptions options; a.assign(3, options.stride); a.assign(4, options.padding); a.assign(5, options.output_size); return to_value(everygrad::max_unpool2d(a.get<Tensor>(0), a.get<Tensor>(1), a.get<IntList>(2), options)); }
extern constexpr Overload k_F_max_unpool2d[] = {{k_F_max_unpool1d_0, call_F_max_unpool2d_0}};
static eg_value call_F_max_unpool3d_0(const Arguments& a) { MaxUnpoolOptions options; a.assign(3, options.stride); a.assign(4, options.padding); a.assign(5, options.output_size); return to_value(everygrad::max_unpool3d(a.get<Tensor>(0), a.get<Tensor>(1), a.get<IntList>(2), options)); }
extern constexpr Overload k_F_max_unpool3d[] = {{k_F_max_unpool1d_0, call_F_max_unpool3d_0}};
static eg_value call_F_mish_0(const Arguments& a) { return to_value(everygrad::mish(a.get<Tensor>(0), a.get<bool>(1, false))); }
extern constexpr Overload k_F_mish[] = {{k_F_hardsigmoid_0, call_F_mish_0}};
static eg_value call_F_mse_loss_0(const Arguments& a) { ErrorLossOptions options; a.assign(2, options.size_average); a.assign(3, options.reduce); a.assign(4, options.reduction); a.assign(5, options.weight); return to_value(everygrad::mse_loss(a.get<Tensor>(0), a.get<Tensor>(1), options)); }
extern constexpr Overload k_F_mse_loss[] = {{k_F_l1_loss_0, call_F_mse_loss_0}};
constexpr Parameter k_F_multi_margin_loss_0[] = {parameter<Tensor>("input", true), parameter<Tensor>("target", true), parameter<int64_t>("p", false), parameter<double>("margin", false), parameter<std::optional<Tensor>>("weight", false), parameter<std::optional<bool>>("size_average", false), parameter<std::optional<bool>>("reduce", false), parameter<std::string>("reduction", false)};
static eg_value call_F_multi_margin_loss_0(const Arguments& a) { MultiMarginLossOptions options; a.assign(2, options.p); a.assign(3, options.margin); a.assign(4, options.weight); a.assign(5, options.size_average); a.assign(6, options.reduce); a.assign(7, options.reduction); return to_value(everygrad::multi_margin_loss(a.get<Tensor>(0), a.get<Tensor>(1), options)); }
extern constexpr Overload k_F_multi_margin_loss[] = {{k_F_multi_margin_loss_0, call_F_multi_margin_loss_0}};
static eg_value call_F_multilabel_soft_margin_loss_0(const Arguments& a) { BinaryCrossEntropyOptions options; a.assign(2, options.weight); a.assign(3, options.size_average); a.assign(4, options.reduce); a.assign(5, options.reduction); return to_value(everygrad::multilabel_soft_margin_loss(a.get<Tensor>(0), a.get<Tensor>(1), options)); }
extern constexpr Overload k_F_multilabel_soft_margin_loss[] = {{k_F_binary_cross_entropy_0, call_F_multilabel_soft_margin_loss_0}};
constexpr Parameter k_F_nll_loss_0[] = {parameter<Tensor>("input", true), parameter<Tensor>("target", true), parameter<std::optional<Tensor>>("weight", false), parameter<std::optional<bool>>("size_average", false), parameter<int64_t>("ignore_index", false), parameter<std::optional<bool>>("reduce", false), parameter<std::string>("reduction", false)};
static eg_value call_F_nll_loss_0(const Arguments& a) { NLLLossOptions options; a.assign(2, options.weight); a.assign(3, options.size_average); a.assign(4, options.ignore_index); a.assign(5, options.reduce); a.assign(6, options.reduction); return to_value(everygrad::nll_loss(a.get<Tensor>(0), a.get<Tensor>(1), options)); }
extern constexpr Overload k_F_nll_loss[] = {{k_F_nll_loss_0, call_F_nll_loss_0}};
constexpr Parameter k_F_normalize_0[] = {parameter<Tensor>("input", true), parameter<double>("p", false), parameter<IntList>("dim", false), parameter<double>("eps", false)};
static eg_value call_F_normalize_0(const Arguments& a) { return to_value(everygrad::normalize(a.get<Tensor>(0), a.get<double>(1, 2), a.get<IntList>(2, 1), a.get<double>(3, 1e-12))); }
extern constexpr Overload k_F_normalize[] = {{k_F_normalize_0, call_F_normalize_0}};
constexpr Parameter k_F_one_hot_0[] = {parameter<Tensor>("input", true), parameter<int64_t>("num_classes", false)};
static eg_value call_F_one_hot_0(const Arguments& a) { return to_value(everygrad::one_hot(a.get<Tensor>(0), a.get<int64_t>(1, -1))); }
extern constexpr Overload k_F_one_hot[] = {{k_F_one_hot_0, call_F_one_hot_0}};
constexpr Parameter k_F_pad_0[] = {parameter<Tensor>("input", true), parameter<IntList>("pad", true), parameter<std::string_view>("mode", false), parameter<Scalar>("value", false)};
static eg_value call_F_pad_0(const Arguments& a) { return to_value(everygrad::pad(a.get<Tensor>(0), a.get<IntList>(1), a.get<std::string_view>(2, "constant"), a.get<Scalar>(3, 0))); }
extern constexpr Overload k_F_pad[] = {{k_F_pad_0, call_F_pad_0}};
constexpr Parameter k_F_pairwise_distance_0[] = {parameter<Tensor>("x1", true), parameter<Tensor>("x2", true), parameter<double>("p", false), parameter<double>("eps", false), parameter<bool>("keepdim", false)};
static eg_value call_F_pairwise_distance_0(const Arguments& a) { return to_value(everygrad::pairwise_distance(a.get<Tensor>(0), a.get<Tensor>(1), a.get<double>(2, 2), a.get<double>(3, 1e-6), a.get<bool>(4, false))); }
extern constexpr Overload k_F_pairwise_distance[] = {{k_F_pairwise_distance_0, call_F_pairwise_distance_0}};
constexpr Parameter k_F_pixel_shuffle_0[] = {parameter<Tensor>("input", true), parameter<int64_t>("upscale_factor", true)};
static eg_value call_F_pixel_shuffle_0(const Arguments& a) { return to_value(everygrad::pixel_shuffle(a.get<Tensor>(0), a.get<int64_t>(1))); }
extern constexpr Overload k_F_pixel_shuffle[] = {{k_F_pixel_shuffle_0, call_F_pixel_shuffle_0}};
constexpr Parameter k_F_pixel_unshuffle_0[] = {parameter<Tensor>("input", true), parameter<int64_t>("downscale_factor", true)};
static eg_value call_F_pixel_unshuffle_0(const Arguments& a) { return to_value(everygrad::pixel_unshuffle(a.get<Tensor>(0), a.get<int64_t>(1))); }
extern constexpr Overload k_F_pixel_unshuffle[] = {{k_F_pixel_unshuffle_0, call_F_pixel_unshuffle_0}};
constexpr Parameter k_F_poisson_nll_loss_0[] = {parameter<Tensor>("input", true), parameter<Tensor>("target", true), parameter<bool>("log_input", false), parameter<bool>("full", false), parameter<std::optional<bool>>("size_average", false), parameter<double>("eps", false), parameter<std::optional<bool>>("reduce", false), parameter<std::string>("reduction", false)};
static eg_value call_F_poisson_nll_loss_0(const Arguments& a) { PoissonNLLLossOptions options; a.assign(2, options.log_input); a.assign(3, options.full); a.assign(4, options.size_average); a.assign(5, options.eps); a.assign(6, options.reduce); a.assign(7, options.reduction); return to_value(everygrad::poisson_nll_loss(a.get<Tensor>(0), a.get<Tensor>(1), options)); }
extern constexpr Overload k_F_poisson_nll_loss[] = {{k_F_poisson_nll_loss_0, call_F_poisson_nll_loss_0}};
constexpr Parameter k_F_prelu_0[] = {parameter<Tensor>("input", true), parameter<Tensor>("weight", true)};
static eg_value call_F_prelu_0(const Arguments& a) { return to_value(everygrad::prelu(a.get<Tensor>(0), a.get<Tensor>(1))); }
extern constexpr Overload k_F_prelu[] = {{k_F_prelu_0, call_F_prelu_0}};
static eg_value call_F_relu6_0(const Arguments& a) { return to_value(everygrad::relu6(a.get<Tensor>(0), a.get<bool>(1, false))); }
extern constexpr Overload k_F_relu6[] = {{k_F_hardsigmoid_0, call_F_relu6_0}};
constexpr Parameter k_F_rms_norm_0[] = {parameter<Tensor>("input", true), parameter<IntList>("normalized_shape", true), parameter<std::optional<Tensor>>("weight", false), parameter<std::optional<double>>("eps", false)};
static eg_value call_F_rms_norm_0(const Arguments& a) { return to_value(everygrad::rms_norm(a.get<Tensor>(0), a.get<IntList>(1), a.get_or_empty<OptionalTensor>(2), a.get_or_empty<std::optional<double>>(3))); }
extern constexpr Overload k_F_rms_norm[] = {{k_F_rms_norm_0, call_F_rms_norm_0}};
constexpr Parameter k_F_scaled_dot_product_attention_0[] = {parameter<Tensor>("query", true), parameter<Tensor>("key", true), parameter<Tensor>("value", true), parameter<std::optional<Tensor>>("attn_mask", false), parameter<double>("dropout_p", false), parameter<bool>("is_causal", false), parameter<std::optional<double>>("scale", false), parameter<bool>("enable_gqa", false), parameter<IntList>("window_size", false)};
static eg_value call_F_scaled_dot_product_attention_0(const Arguments& a) { AttentionOptions options; a.assign(3, options.attn_mask); a.assign(4, options.dropout_p); a.assign(5, options.is_causal); a.assign(6, options.scale); a.assign(7, options.enable_gqa); a.assign(8, options.window_size); return to_value(everygrad::scaled_dot_product_attention(a.get<Tensor>(0), a.get<Tensor>(1), a.get<Tensor>(2), options)); }
extern constexpr Overload k_F_scaled_dot_product_attention[] = {{k_F_scaled_dot_product_attention_0, call_F_scaled_dot_product_attention_0}};
static eg_value call_F_selu_0(const Arguments& a) { return to_value(everygrad::selu(a.get<Tensor>(0), a.get<bool>(1, false))); }
extern constexpr Overload k_F_selu[] = {{k_F_hardsigmoid_0, call_F_selu_0}};
static eg_value call_F_silu_0(const Arguments& a) { return to_value(everygrad::silu(a.get<Tensor>(0), a.get<bool>(1, false))); }
extern constexpr Overload k_F_silu[] = {{k_F_hardsigmoid_0, call_F_silu_0}};
constexpr Parameter k_F_smooth_l1_loss_0[] = {parameter<Tensor>("input", true), parameter<Tensor>("target", true), parameter<std::optional<bool>>("size_average", false), parameter<std::optional<bool>>("reduce", false), parameter<std::string>("reduction", false), parameter<double>("beta", false)};
static eg_value call_F_smooth_l1_loss_0(const Arguments& a) { SmoothL1LossOptions options; a.assign(2, options.size_average); a.assign(3, options.reduce); a.assign(4, options.reduction); a.assign(5, options.beta); return to_value(everygrad::smooth_l1_loss(a.get<Tensor>(0), a.get<Tensor>(1), options)); }
extern constexpr Overload k_F_smooth_l1_loss[] = {{k_F_smooth_l1_loss_0, call_F_smooth_l1_loss_0}};
constexpr Parameter k_F_soft_margin_loss_0[] = {parameter<Tensor>("input", true), parameter<Tensor>("target", true), parameter<std::optional<bool>>("size_average", false), parameter<std::optional<bool>>("reduce", false), parameter<std::string>("reduction", false)};
static eg_value call_F_soft_margin_loss_0(const Arguments& a) { SoftMarginLossOptions options; a.assign(2, options.size_average); a.assign(3, options.reduce); a.assign(4, options.reduction); return to_value(everygrad::soft_margin_loss(a.get<Tensor>(0), a.get<Tensor>(1), options)); }
extern constexpr Overload k_F_soft_margin_loss[] = {{k_F_soft_margin_loss_0, call_F_soft_margin_loss_0}};
constexpr Parameter k_F_softmin_0[] = {parameter<Tensor>("input", true), parameter<int64_t>("dim", true), parameter<std::optional<DType>>("dtype", false)};
static eg_value call_F_softmin_0(const Arguments& a) { return to_value(everygrad::softmin(a.get<Tensor>(0), a.get<int64_t>(1), a.get_or_empty<std::optional<DType>>(2))); }
extern constexpr Overload k_F_softmin[] = {{k_F_softmin_0, call_F_softmin_0}};
constexpr Parameter k_F_softplus_0[] = {parameter<Tensor>("input", true), parameter<double>("beta", false), parameter<double>("threshold", false)};
static eg_value call_F_softplus_0(const Arguments& a) { return to_value(everygrad::softplus(a.get<Tensor>(0), a.get<double>(1, 1), a.get<double>(2, 20))); }
extern constexpr Overload k_F_softplus[] = {{k_F_softplus_0, call_F_softplus_0}};
static eg_value call_F_softshrink_0(const Arguments& a) { return to_value(everygrad::softshrink(a.get<Tensor>(0), a.get<double>(1, 0.5))); }
extern constexpr Overload k_F_softshrink[] = {{k_F_hardshrink_0, call_F_softshrink_0}};
static eg_value call_F_softsign_0(const Arguments& a) { return to_value(everygrad::softsign(a.get<Tensor>(0))); }
extern constexpr Overload k_F_softsign[] = {{k_F_logsigmoid_0, call_F_softsign_0}};
static eg_value call_F_tanhshrink_0(const Arguments& a) { return to_value(everygrad::tanhshrink(a.get<Tensor>(0))); }
extern constexpr Overload k_F_tanhshrink[] = {{k_F_logsigmoid_0, call_F_tanhshrink_0}};
constexpr Parameter k_F_threshold_0[] = {parameter<Tensor>("input", true), parameter<Scalar>("threshold", true), parameter<Scalar>("value", true), parameter<bool>("inplace", false)};
static eg_value call_F_threshold_0(const Arguments& a) { return to_value(everygrad::threshold(a.get<Tensor>(0), a.get<Scalar>(1), a.get<Scalar>(2), a.get<bool>(3, false))); }
extern constexpr Overload k_F_threshold[] = {{k_F_threshold_0, call_F_threshold_0}};
constexpr Parameter k_F_triplet_margin_loss_0[] = {parameter<Tensor>("anchor", true), parameter<Tensor>("positive", true), parameter<Tensor>("negative", true), parameter<double>("margin", false), parameter<double>("p", false), parameter<double>("eps", false), parameter<bool>("swap", false), parameter<std::optional<bool>>("size_average", false), parameter<std::optional<bool>>("reduce", false), parameter<std::string>("reduction", false)};
static eg_value call_F_triplet_margin_loss_0(const Arguments& a) { TripletMarginLossOptions options; a.assign(3, options.margin); a.assign(4, options.p); a.assign(5, options.eps); a.assign(6, options.swap); a.assign(7, options.size_average); a.assign(8, options.reduce); a.assign(9, options.reduction); return to_value(everygrad::triplet_margin_loss(a.get<Tensor>(0), a.get<Tensor>(1), a.get<Tensor>(2), options)); }
extern constexpr Overload k_F_triplet_margin_loss[] = {{k_F_triplet_margin_loss_0, call_F_triplet_margin_loss_0}};
constexpr Parameter k_F_unfold_0[] = {parameter<Tensor>("input", true), parameter<IntList>("kernel_size", true), parameter<IntList>("dilation", false), parameter<IntList>("padding", false), parameter<IntList>("stride", false)};
static eg_value call_F_unfold_0(const Arguments& a) { FoldOptions options; a.assign(2, options.dilation); a.assign(3, options.padding); a.assign(4, options.stride); return to_value(everygrad::unfold(a.get<Tensor>(0), a.get<IntList>(1), options)); }
extern constexpr Overload k_F_unfold[] = {{k_F_unfold_0, call_F_unfold_0}};

}  // namespace everygrad::c_api
// NOLINTEND
