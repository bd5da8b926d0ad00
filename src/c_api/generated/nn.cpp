// Generated from the public headers by `npm run generate`. Do not edit.
// clang-format off
// NOLINTBEGIN
#include "c_api/generated/conversions.h"
#include "everygrad/autograd.h"
#include "everygrad/device.h"
#include "everygrad/models.h"
#include "everygrad/module.h"
#include "everygrad/nn/attention.h"
#include "everygrad/nn/init.h"
#include "everygrad/nn/layers.h"
#include "everygrad/nn/lora.h"
#include "everygrad/nn/losses.h"
#include "everygrad/nn/packed.h"
#include "everygrad/nn/quantize.h"
#include "everygrad/nn/recurrent.h"
#include "everygrad/nn/stateless.h"
#include "everygrad/nn/utils.h"
#include "everygrad/tensor.h"

namespace everygrad::c_api {

constexpr Parameter k_models_CNN_0[] = {parameter<int64_t>("in_channels", false), parameter<IntList>("image_size", false), parameter<int64_t>("num_classes", false)};
static eg_value call_models_CNN_0(const Arguments& a) { models::CNNOptions options; a.assign(0, options.in_channels); a.assign(1, options.image_size); a.assign(2, options.num_classes); return a.adopt<nn::Module>(new models::CNN(options)); }
extern constexpr Overload k_models_CNN[] = {{k_models_CNN_0, call_models_CNN_0}};
constexpr Parameter k_models_CNN_forward_0[] = {parameter<models::CNN>("self", true), parameter<Tensor>("input", true)};
static eg_value call_models_CNN_forward_0(const Arguments& a) { return to_value(a.get<models::CNN>(0).forward(a.get<Tensor>(1))); }
extern constexpr Overload k_models_CNN_forward[] = {{k_models_CNN_forward_0, call_models_CNN_forward_0}};
constexpr Parameter k_models_GPT_0[] = {parameter<int64_t>("block_size", false), parameter<int64_t>("vocab_size", false), parameter<int64_t>("n_layer", false), parameter<int64_t>("n_head", false), parameter<int64_t>("n_embd", false), parameter<double>("dropout", false), parameter<bool>("bias", false), parameter<bool>("tie_weights", false), parameter<bool>("lm_head_bias", false), parameter<std::string>("approximate", false), parameter<std::optional<double>>("attn_pdrop", false), parameter<std::optional<double>>("embd_pdrop", false)};
static eg_value call_models_GPT_0(const Arguments& a) { models::GPTOptions options; a.assign(0, options.block_size); a.assign(1, options.vocab_size); a.assign(2, options.n_layer); a.assign(3, options.n_head); a.assign(4, options.n_embd); a.assign(5, options.dropout); a.assign(6, options.bias); a.assign(7, options.tie_weights); a.assign(8, options.lm_head_bias); a.assign(9, options.approximate); a.assign(10, options.attn_pdrop); a.assign(11, options.embd_pdrop); return a.adopt<nn::Module>(new models::GPT(options)); }
extern constexpr Overload k_models_GPT[] = {{k_models_GPT_0, call_models_GPT_0}};
constexpr Parameter k_models_GPT_forward_0[] = {parameter<models::GPT>("self", true), parameter<Tensor>("input", true)};
static eg_value call_models_GPT_forward_0(const Arguments& a) { return to_value(a.get<models::GPT>(0).forward(a.get<Tensor>(1))); }
extern constexpr Overload k_models_GPT_forward[] = {{k_models_GPT_forward_0, call_models_GPT_forward_0}};
constexpr Parameter k_models_GPT_generate_0[] = {parameter<models::GPT>("self", true), parameter<Tensor>("input", true), parameter<int64_t>("max_new_tokens", true), parameter<double>("temperature", false), parameter<std::optional<int64_t>>("top_k", false), parameter<double>("top_p", false), parameter<std::optional<int64_t>>("eos_token_id", false), parameter<std::function<bool(const std::vector<int64_t>&)>>("on_tokens", false)};
static eg_value call_models_GPT_generate_0(const Arguments& a) { models::GenerateOptions options; a.assign(3, options.temperature); a.assign(4, options.top_k); a.assign(5, options.top_p); a.assign(6, options.eos_token_id); a.assign(7, options.on_tokens); return to_value(a.get<models::GPT>(0).generate(a.get<Tensor>(1), a.get<int64_t>(2), options), a.owner()); }
extern constexpr Overload k_models_GPT_generate[] = {{k_models_GPT_generate_0, call_models_GPT_generate_0}};
constexpr Parameter k_models_MLP_0[] = {parameter<int64_t>("in_features", false), parameter<IntList>("hidden_features", false), parameter<int64_t>("num_classes", false)};
static eg_value call_models_MLP_0(const Arguments& a) { models::MLPOptions options; a.assign(0, options.in_features); a.assign(1, options.hidden_features); a.assign(2, options.num_classes); return a.adopt<nn::Module>(new models::MLP(options)); }
extern constexpr Overload k_models_MLP[] = {{k_models_MLP_0, call_models_MLP_0}};
constexpr Parameter k_models_MLP_forward_0[] = {parameter<models::MLP>("self", true), parameter<Tensor>("input", true)};
static eg_value call_models_MLP_forward_0(const Arguments& a) { return to_value(a.get<models::MLP>(0).forward(a.get<Tensor>(1))); }
extern constexpr Overload k_models_MLP_forward[] = {{k_models_MLP_forward_0, call_models_MLP_forward_0}};
constexpr Parameter k_models_ResNet18_0[] = {parameter<int64_t>("num_classes", false), parameter<int64_t>("in_channels", false), parameter<bool>("small_images", false), parameter<int64_t>("width", false)};
static eg_value call_models_ResNet18_0(const Arguments& a) { models::ResNet18Options options; a.assign(0, options.num_classes); a.assign(1, options.in_channels); a.assign(2, options.small_images); a.assign(3, options.width); return a.adopt<nn::Module>(new models::ResNet18(options)); }
extern constexpr Overload k_models_ResNet18[] = {{k_models_ResNet18_0, call_models_ResNet18_0}};
constexpr Parameter k_models_ResNet18_forward_0[] = {parameter<models::ResNet18>("self", true), parameter<Tensor>("input", true)};
static eg_value call_models_ResNet18_forward_0(const Arguments& a) { return to_value(a.get<models::ResNet18>(0).forward(a.get<Tensor>(1))); }
extern constexpr Overload k_models_ResNet18_forward[] = {{k_models_ResNet18_forward_0, call_models_ResNet18_forward_0}};
constexpr Parameter k_nn_AdaptiveAvgPool1d_0[] = {parameter<SizesOrNone>("output_size", true)};
static eg_value call_nn_AdaptiveAvgPool1d_0(const Arguments& a) { return a.adopt<nn::Module>(new nn::AdaptiveAvgPool1d(a.get<OutputSize>(0))); }
extern constexpr Overload k_nn_AdaptiveAvgPool1d[] = {{k_nn_AdaptiveAvgPool1d_0, call_nn_AdaptiveAvgPool1d_0}};
static eg_value call_nn_AdaptiveAvgPool2d_0(const Arguments& a) { return a.adopt<nn::Module>(new nn::AdaptiveAvgPool2d(a.get<OutputSize>(0))); }
extern constexpr Overload k_nn_AdaptiveAvgPool2d[] = {{k_nn_AdaptiveAvgPool1d_0, call_nn_AdaptiveAvgPool2d_0}};
static eg_value call_nn_AdaptiveAvgPool3d_0(const Arguments& a) { return a.adopt<nn::Module>(new nn::AdaptiveAvgPool3d(a.get<OutputSize>(0))); }
extern constexpr Overload k_nn_AdaptiveAvgPool3d[] = {{k_nn_AdaptiveAvgPool1d_0, call_nn_AdaptiveAvgPool3d_0}};
constexpr Parameter k_nn_AdaptiveMaxPool1d_0[] = {parameter<SizesOrNone>("output_size", true), parameter<bool>("return_indices", false)};
static eg_value call_nn_AdaptiveMaxPool1d_0(const Arguments& a) { return a.adopt<nn::Module>(new nn::AdaptiveMaxPool1d(a.get<OutputSize>(0), a.get<bool>(1, false))); }
extern constexpr Overload k_nn_AdaptiveMaxPool1d[] = {{k_nn_AdaptiveMaxPool1d_0, call_nn_AdaptiveMaxPool1d_0}};
static eg_value call_nn_AdaptiveMaxPool2d_0(const Arguments& a) { return a.adopt<nn::Module>(new nn::AdaptiveMaxPool2d(a.get<OutputSize>(0), a.get<bool>(1, false))); }
extern constexpr Overload k_nn_AdaptiveMaxPool2d[] = {{k_nn_AdaptiveMaxPool1d_0, call_nn_AdaptiveMaxPool2d_0}};
constexpr Parameter k_nn_AvgPool1d_0[] = {parameter<IntList>("kernel_size", true), parameter<IntList>("stride", false), parameter<IntList>("padding", false), parameter<bool>("ceil_mode", false), parameter<bool>("count_include_pad", false), parameter<std::optional<int64_t>>("divisor_override", false)};
static eg_value call_nn_AvgPool1d_0(const Arguments& a) { AvgPoolOptions options; a.assign(1, options.stride); a.assign(2, options.padding); a.assign(3, options.ceil_mode); a.assign(4, options.count_include_pad); a.assign(5, options.divisor_override); return a.adopt<nn::Module>(new nn::AvgPool1d(a.get<IntList>(0), options)); }
extern constexpr Overload k_nn_AvgPool1d[] = {{k_nn_AvgPool1d_0, call_nn_AvgPool1d_0}};
static eg_value call_nn_AvgPool2d_0(const Arguments& a) { AvgPoolOptions options; a.assign(1, options.stride); a.assign(2, options.padding); a.assign(3, options.ceil_mode); a.assign(4, options.count_include_pad); a.assign(5, options.divisor_override); return a.adopt<nn::Module>(new nn::AvgPool2d(a.get<IntList>(0), options)); }
extern constexpr Overload k_nn_AvgPool2d[] = {{k_nn_AvgPool1d_0, call_nn_AvgPool2d_0}};
static eg_value call_nn_AvgPool3d_0(const Arguments& a) { AvgPoolOptions options; a.assign(1, options.stride); a.assign(2, options.padding); a.assign(3, options.ceil_mode); a.assign(4, options.count_include_pad); a.assign(5, options.divisor_override); return a.adopt<nn::Module>(new nn::AvgPool3d(a.get<IntList>(0), options)); }
extern constexpr Overload k_nn_AvgPool3d[] = {{k_nn_AvgPool1d_0, call_nn_AvgPool3d_0}};
constexpr Parameter k_nn_BCELoss_0[] = {parameter<std::optional<Tensor>>("weight", false), parameter<std::optional<bool>>("size_average", false), parameter<std::optional<bool>>("reduce", false), parameter<std::string>("reduction", false)};
static eg_value call_nn_BCELoss_0(const Arguments& a) { BinaryCrossEntropyOptions options; a.assign(0, options.weight); a.assign(1, options.size_average); a.assign(2, options.reduce); a.assign(3, options.reduction); return a.adopt<nn::Module>(new nn::BCELoss(options)); }
extern constexpr Overload k_nn_BCELoss[] = {{k_nn_BCELoss_0, call_nn_BCELoss_0}};
constexpr Parameter k_nn_BCEWithLogitsLoss_0[] = {parameter<std::optional<Tensor>>("weight", false), parameter<std::optional<bool>>("size_average", false), parameter<std::optional<bool>>("reduce", false), parameter<std::string>("reduction", false), parameter<std::optional<Tensor>>("pos_weight", false)};
static eg_value call_nn_BCEWithLogitsLoss_0(const Arguments& a) { BinaryCrossEntropyWithLogitsOptions options; a.assign(0, options.weight); a.assign(1, options.size_average); a.assign(2, options.reduce); a.assign(3, options.reduction); a.assign(4, options.pos_weight); return a.adopt<nn::Module>(new nn::BCEWithLogitsLoss(options)); }
extern constexpr Overload k_nn_BCEWithLogitsLoss[] = {{k_nn_BCEWithLogitsLoss_0, call_nn_BCEWithLogitsLoss_0}};
constexpr Parameter k_nn_BatchNorm1d_0[] = {parameter<int64_t>("num_features", true), parameter<double>("eps", false), parameter<std::optional<double>>("momentum", false), parameter<bool>("affine", false), parameter<bool>("track_running_stats", false), parameter<bool>("bias", false)};
static eg_value call_nn_BatchNorm1d_0(const Arguments& a) { nn::BatchNormOptions options; a.assign(1, options.eps); a.assign(2, options.momentum); a.assign(3, options.affine); a.assign(4, options.track_running_stats); a.assign(5, options.bias); return a.adopt<nn::Module>(new nn::BatchNorm1d(a.get<int64_t>(0), options)); }
extern constexpr Overload k_nn_BatchNorm1d[] = {{k_nn_BatchNorm1d_0, call_nn_BatchNorm1d_0}};
static eg_value call_nn_BatchNorm2d_0(const Arguments& a) { nn::BatchNormOptions options; a.assign(1, options.eps); a.assign(2, options.momentum); a.assign(3, options.affine); a.assign(4, options.track_running_stats); a.assign(5, options.bias); return a.adopt<nn::Module>(new nn::BatchNorm2d(a.get<int64_t>(0), options)); }
extern constexpr Overload k_nn_BatchNorm2d[] = {{k_nn_BatchNorm1d_0, call_nn_BatchNorm2d_0}};
static eg_value call_nn_BatchNorm3d_0(const Arguments& a) { nn::BatchNormOptions options; a.assign(1, options.eps); a.assign(2, options.momentum); a.assign(3, options.affine); a.assign(4, options.track_running_stats); a.assign(5, options.bias); return a.adopt<nn::Module>(new nn::BatchNorm3d(a.get<int64_t>(0), options)); }
extern constexpr Overload k_nn_BatchNorm3d[] = {{k_nn_BatchNorm1d_0, call_nn_BatchNorm3d_0}};
constexpr Parameter k_nn_Bilinear_0[] = {parameter<int64_t>("in1_features", true), parameter<int64_t>("in2_features", true), parameter<int64_t>("out_features", true), parameter<bool>("bias", false)};
static eg_value call_nn_Bilinear_0(const Arguments& a) { nn::LinearOptions options; a.assign(3, options.bias); return a.adopt<nn::Module>(new nn::Bilinear(a.get<int64_t>(0), a.get<int64_t>(1), a.get<int64_t>(2), options)); }
extern constexpr Overload k_nn_Bilinear[] = {{k_nn_Bilinear_0, call_nn_Bilinear_0}};
constexpr Parameter k_nn_Bilinear_forward_0[] = {parameter<nn::Bilinear>("self", true), parameter<Tensor>("input1", true), parameter<Tensor>("input2", true)};
static eg_value call_nn_Bilinear_forward_0(const Arguments& a) { return to_value(a.get<nn::Bilinear>(0).forward(a.get<Tensor>(1), a.get<Tensor>(2))); }
extern constexpr Overload k_nn_Bilinear_forward[] = {{k_nn_Bilinear_forward_0, call_nn_Bilinear_forward_0}};
constexpr Parameter k_nn_CELU_0[] = {parameter<double>("alpha", false), parameter<bool>("inplace", false)};
static eg_value call_nn_CELU_0(const Arguments& a) { return a.adopt<nn::Module>(new nn::CELU(a.get<double>(0, 1), a.get<bool>(1, false))); }
extern constexpr Overload k_nn_CELU[] = {{k_nn_CELU_0, call_nn_CELU_0}};
constexpr Parameter k_nn_CTCLoss_0[] = {parameter<int64_t>("blank", false), parameter<std::string>("reduction", false), parameter<bool>("zero_infinity", false)};
static eg_value call_nn_CTCLoss_0(const Arguments& a) { CTCLossOptions options; a.assign(0, options.blank); a.assign(1, options.reduction); a.assign(2, options.zero_infinity); return a.adopt<nn::Module>(new nn::CTCLoss(options)); }
extern constexpr Overload k_nn_CTCLoss[] = {{k_nn_CTCLoss_0, call_nn_CTCLoss_0}};
constexpr Parameter k_nn_CTCLoss_forward_0[] = {parameter<nn::CTCLoss>("self", true), parameter<Tensor>("log_probs", true), parameter<Tensor>("targets", true), parameter<Tensor>("input_lengths", true), parameter<Tensor>("target_lengths", true)};
static eg_value call_nn_CTCLoss_forward_0(const Arguments& a) { return to_value(a.get<nn::CTCLoss>(0).forward(a.get<Tensor>(1), a.get<Tensor>(2), a.get<Tensor>(3), a.get<Tensor>(4))); }
constexpr Parameter k_nn_CTCLoss_forward_1[] = {parameter<nn::CTCLoss>("self", true), parameter<Tensor>("log_probs", true), parameter<Tensor>("targets", true), parameter<IntList>("input_lengths", true), parameter<IntList>("target_lengths", true)};
static eg_value call_nn_CTCLoss_forward_1(const Arguments& a) { return to_value(a.get<nn::CTCLoss>(0).forward(a.get<Tensor>(1), a.get<Tensor>(2), a.get<IntList>(3), a.get<IntList>(4))); }
extern constexpr Overload k_nn_CTCLoss_forward[] = {{k_nn_CTCLoss_forward_0, call_nn_CTCLoss_forward_0}, {k_nn_CTCLoss_forward_1, call_nn_CTCLoss_forward_1}};
constexpr Parameter k_nn_ChannelShuffle_0[] = {parameter<int64_t>("groups", true)};
static eg_value call_nn_ChannelShuffle_0(const Arguments& a) { return a.adopt<nn::Module>(new nn::ChannelShuffle(a.get<int64_t>(0))); }
extern constexpr Overload k_nn_ChannelShuffle[] = {{k_nn_ChannelShuffle_0, call_nn_ChannelShuffle_0}};
constexpr Parameter k_nn_CircularPad1d_0[] = {parameter<IntList>("padding", true)};
static eg_value call_nn_CircularPad1d_0(const Arguments& a) { return a.adopt<nn::Module>(new nn::CircularPad1d(a.get<IntList>(0))); }
extern constexpr Overload k_nn_CircularPad1d[] = {{k_nn_CircularPad1d_0, call_nn_CircularPad1d_0}};
static eg_value call_nn_CircularPad2d_0(const Arguments& a) { return a.adopt<nn::Module>(new nn::CircularPad2d(a.get<IntList>(0))); }
extern constexpr Overload k_nn_CircularPad2d[] = {{k_nn_CircularPad1d_0, call_nn_CircularPad2d_0}};
constexpr Parameter k_nn_Comparison_forward_0[] = {parameter<nn::Comparison>("self", true), parameter<Tensor>("x1", true), parameter<Tensor>("x2", true)};
static eg_value call_nn_Comparison_forward_0(const Arguments& a) { return to_value(a.get<nn::Comparison>(0).forward(a.get<Tensor>(1), a.get<Tensor>(2))); }
extern constexpr Overload k_nn_Comparison_forward[] = {{k_nn_Comparison_forward_0, call_nn_Comparison_forward_0}};
constexpr Parameter k_nn_ConstantPad1d_0[] = {parameter<IntList>("padding", true), parameter<double>("value", true)};
static eg_value call_nn_ConstantPad1d_0(const Arguments& a) { return a.adopt<nn::Module>(new nn::ConstantPad1d(a.get<IntList>(0), a.get<double>(1))); }
extern constexpr Overload k_nn_ConstantPad1d[] = {{k_nn_ConstantPad1d_0, call_nn_ConstantPad1d_0}};
static eg_value call_nn_ConstantPad2d_0(const Arguments& a) { return a.adopt<nn::Module>(new nn::ConstantPad2d(a.get<IntList>(0), a.get<double>(1))); }
extern constexpr Overload k_nn_ConstantPad2d[] = {{k_nn_ConstantPad1d_0, call_nn_ConstantPad2d_0}};
constexpr Parameter k_nn_Conv1d_0[] = {parameter<int64_t>("in_channels", true), parameter<int64_t>("out_channels", true), parameter<IntList>("kernel_size", true), parameter<IntList>("stride", false), parameter<Padding>("padding", false), parameter<IntList>("dilation", false), parameter<int64_t>("groups", false), parameter<bool>("bias", false), parameter<std::string>("padding_mode", false)};
static eg_value call_nn_Conv1d_0(const Arguments& a) { nn::ConvOptions options; a.assign(3, options.stride); a.assign(4, options.padding); a.assign(5, options.dilation); a.assign(6, options.groups); a.assign(7, options.bias); a.assign(8, options.padding_mode); return a.adopt<nn::Module>(new nn::Conv1d(a.get<int64_t>(0), a.get<int64_t>(1), a.get<IntList>(2), options)); }
extern constexpr Overload k_nn_Conv1d[] = {{k_nn_Conv1d_0, call_nn_Conv1d_0}};
static eg_value call_nn_Conv2d_0(const Arguments& a) { nn::ConvOptions options; a.assign(3, options.stride); a.assign(4, options.padding); a.assign(5, options.dilation); a.assign(6, options.groups); a.assign(7, options.bias); a.assign(8, options.padding_mode); return a.adopt<nn::Module>(new nn::Conv2d(a.get<int64_t>(0), a.get<int64_t>(1), a.get<IntList>(2), options)); }
extern constexpr Overload k_nn_Conv2d[] = {{k_nn_Conv1d_0, call_nn_Conv2d_0}};
static eg_value call_nn_Conv3d_0(const Arguments& a) { nn::ConvOptions options; a.assign(3, options.stride); a.assign(4, options.padding); a.assign(5, options.dilation); a.assign(6, options.groups); a.assign(7, options.bias); a.assign(8, options.padding_mode); return a.adopt<nn::Module>(new nn::Conv3d(a.get<int64_t>(0), a.get<int64_t>(1), a.get<IntList>(2), options)); }
extern constexpr Overload k_nn_Conv3d[] = {{k_nn_Conv1d_0, call_nn_Conv3d_0}};
constexpr Parameter k_nn_ConvTranspose1d_0[] = {parameter<int64_t>("in_channels", true), parameter<int64_t>("out_channels", true), parameter<IntList>("kernel_size", true), parameter<IntList>("stride", false), parameter<IntList>("padding", false), parameter<IntList>("output_padding", false), parameter<int64_t>("groups", false), parameter<bool>("bias", false), parameter<IntList>("dilation", false), parameter<std::string>("padding_mode", false)};
static eg_value call_nn_ConvTranspose1d_0(const Arguments& a) { nn::ConvTransposeOptions options; a.assign(3, options.stride); a.assign(4, options.padding); a.assign(5, options.output_padding); a.assign(6, options.groups); a.assign(7, options.bias); a.assign(8, options.dilation); a.assign(9, options.padding_mode); return a.adopt<nn::Module>(new nn::ConvTranspose1d(a.get<int64_t>(0), a.get<int64_t>(1), a.get<IntList>(2), options)); }
extern constexpr Overload k_nn_ConvTranspose1d[] = {{k_nn_ConvTranspose1d_0, call_nn_ConvTranspose1d_0}};
static eg_value call_nn_ConvTranspose2d_0(const Arguments& a) { nn::ConvTransposeOptions options; a.assign(3, options.stride); a.assign(4, options.padding); a.assign(5, options.output_padding); a.assign(6, options.groups); a.assign(7, options.bias); a.assign(8, options.dilation); a.assign(9, options.padding_mode); return a.adopt<nn::Module>(new nn::ConvTranspose2d(a.get<int64_t>(0), a.get<int64_t>(1), a.get<IntList>(2), options)); }
extern constexpr Overload k_nn_ConvTranspose2d[] = {{k_nn_ConvTranspose1d_0, call_nn_ConvTranspose2d_0}};
static eg_value call_nn_ConvTranspose3d_0(const Arguments& a) { nn::ConvTransposeOptions options; a.assign(3, options.stride); a.assign(4, options.padding); a.assign(5, options.output_padding); a.assign(6, options.groups); a.assign(7, options.bias); a.assign(8, options.dilation); a.assign(9, options.padding_mode); return a.adopt<nn::Module>(new nn::ConvTranspose3d(a.get<int64_t>(0), a.get<int64_t>(1), a.get<IntList>(2), options)); }
extern constexpr Overload k_nn_ConvTranspose3d[] = {{k_nn_ConvTranspose1d_0, call_nn_ConvTranspose3d_0}};
constexpr Parameter k_nn_CosineEmbeddingLoss_0[] = {parameter<double>("margin", false), parameter<std::optional<bool>>("size_average", false), parameter<std::optional<bool>>("reduce", false), parameter<std::string>("reduction", false)};
static eg_value call_nn_CosineEmbeddingLoss_0(const Arguments& a) { MarginLossOptions options; a.assign(0, options.margin); a.assign(1, options.size_average); a.assign(2, options.reduce); a.assign(3, options.reduction); return a.adopt<nn::Module>(new nn::CosineEmbeddingLoss(options)); }
extern constexpr Overload k_nn_CosineEmbeddingLoss[] = {{k_nn_CosineEmbeddingLoss_0, call_nn_CosineEmbeddingLoss_0}};
constexpr Parameter k_nn_CosineEmbeddingLoss_forward_0[] = {parameter<nn::CosineEmbeddingLoss>("self", true), parameter<Tensor>("input1", true), parameter<Tensor>("input2", true), parameter<Tensor>("target", true)};
static eg_value call_nn_CosineEmbeddingLoss_forward_0(const Arguments& a) { return to_value(a.get<nn::CosineEmbeddingLoss>(0).forward(a.get<Tensor>(1), a.get<Tensor>(2), a.get<Tensor>(3))); }
extern constexpr Overload k_nn_CosineEmbeddingLoss_forward[] = {{k_nn_CosineEmbeddingLoss_forward_0, call_nn_CosineEmbeddingLoss_forward_0}};
constexpr Parameter k_nn_CosineSimilarity_0[] = {parameter<int64_t>("dim", false), parameter<double>("eps", false)};
static eg_value call_nn_CosineSimilarity_0(const Arguments& a) { return a.adopt<nn::Module>(new nn::CosineSimilarity(a.get<int64_t>(0, 1), a.get<double>(1, 1e-8))); }
extern constexpr Overload k_nn_CosineSimilarity[] = {{k_nn_CosineSimilarity_0, call_nn_CosineSimilarity_0}};
constexpr Parameter k_nn_CrossEntropyLoss_0[] = {parameter<std::optional<Tensor>>("weight", false), parameter<std::optional<bool>>("size_average", false), parameter<int64_t>("ignore_index", false), parameter<std::optional<bool>>("reduce", false), parameter<std::string>("reduction", false), parameter<double>("label_smoothing", false)};
static eg_value call_nn_CrossEntropyLoss_0(const Arguments& a) { CrossEntropyOptions options; a.assign(0, options.weight); a.assign(1, options.size_average); a.assign(2, options.ignore_index); a.assign(3, options.reduce); a.assign(4, options.reduction); a.assign(5, options.label_smoothing); return a.adopt<nn::Module>(new nn::CrossEntropyLoss(options)); }
extern constexpr Overload k_nn_CrossEntropyLoss[] = {{k_nn_CrossEntropyLoss_0, call_nn_CrossEntropyLoss_0}};
constexpr Parameter k_nn_Dropout_0[] = {parameter<double>("p", false), parameter<bool>("inplace", false)};
static eg_value call_nn_Dropout_0(const Arguments& a) { return a.adopt<nn::Module>(new nn::Dropout(a.get<double>(0, 0.5), a.get<bool>(1, false))); }
extern constexpr Overload k_nn_Dropout[] = {{k_nn_Dropout_0, call_nn_Dropout_0}};
static eg_value call_nn_Dropout1d_0(const Arguments& a) { return a.adopt<nn::Module>(new nn::Dropout1d(a.get<double>(0, 0.5), a.get<bool>(1, false))); }
extern constexpr Overload k_nn_Dropout1d[] = {{k_nn_Dropout_0, call_nn_Dropout1d_0}};
static eg_value call_nn_Dropout2d_0(const Arguments& a) { return a.adopt<nn::Module>(new nn::Dropout2d(a.get<double>(0, 0.5), a.get<bool>(1, false))); }
extern constexpr Overload k_nn_Dropout2d[] = {{k_nn_Dropout_0, call_nn_Dropout2d_0}};
static eg_value call_nn_Dropout3d_0(const Arguments& a) { return a.adopt<nn::Module>(new nn::Dropout3d(a.get<double>(0, 0.5), a.get<bool>(1, false))); }
extern constexpr Overload k_nn_Dropout3d[] = {{k_nn_Dropout_0, call_nn_Dropout3d_0}};
static eg_value call_nn_ELU_0(const Arguments& a) { return a.adopt<nn::Module>(new nn::ELU(a.get<double>(0, 1), a.get<bool>(1, false))); }
extern constexpr Overload k_nn_ELU[] = {{k_nn_CELU_0, call_nn_ELU_0}};
constexpr Parameter k_nn_Embedding_0[] = {parameter<int64_t>("num_embeddings", true), parameter<int64_t>("embedding_dim", true), parameter<std::optional<int64_t>>("padding_idx", false), parameter<std::optional<double>>("max_norm", false), parameter<double>("norm_type", false), parameter<bool>("scale_grad_by_freq", false), parameter<bool>("sparse", false)};
static eg_value call_nn_Embedding_0(const Arguments& a) { EmbeddingOptions options; a.assign(2, options.padding_idx); a.assign(3, options.max_norm); a.assign(4, options.norm_type); a.assign(5, options.scale_grad_by_freq); a.assign(6, options.sparse); return a.adopt<nn::Module>(new nn::Embedding(a.get<int64_t>(0), a.get<int64_t>(1), options)); }
extern constexpr Overload k_nn_Embedding[] = {{k_nn_Embedding_0, call_nn_Embedding_0}};
constexpr Parameter k_nn_EmbeddingBag_0[] = {parameter<int64_t>("num_embeddings", true), parameter<int64_t>("embedding_dim", true), parameter<std::optional<double>>("max_norm", false), parameter<double>("norm_type", false), parameter<bool>("scale_grad_by_freq", false), parameter<std::string>("mode", false), parameter<bool>("sparse", false), parameter<bool>("include_last_offset", false), parameter<std::optional<int64_t>>("padding_idx", false)};
static eg_value call_nn_EmbeddingBag_0(const Arguments& a) { nn::EmbeddingBagOptions options; a.assign(2, options.max_norm); a.assign(3, options.norm_type); a.assign(4, options.scale_grad_by_freq); a.assign(5, options.mode); a.assign(6, options.sparse); a.assign(7, options.include_last_offset); a.assign(8, options.padding_idx); return a.adopt<nn::Module>(new nn::EmbeddingBag(a.get<int64_t>(0), a.get<int64_t>(1), options)); }
extern constexpr Overload k_nn_EmbeddingBag[] = {{k_nn_EmbeddingBag_0, call_nn_EmbeddingBag_0}};
constexpr Parameter k_nn_EmbeddingBag_forward_0[] = {parameter<nn::EmbeddingBag>("self", true), parameter<Tensor>("input", true), parameter<std::optional<Tensor>>("offsets", false), parameter<std::optional<Tensor>>("per_sample_weights", false)};
static eg_value call_nn_EmbeddingBag_forward_0(const Arguments& a) { return to_value(a.get<nn::EmbeddingBag>(0).forward(a.get<Tensor>(1), a.get_or_empty<OptionalTensor>(2), a.get_or_empty<OptionalTensor>(3))); }
extern constexpr Overload k_nn_EmbeddingBag_forward[] = {{k_nn_EmbeddingBag_forward_0, call_nn_EmbeddingBag_forward_0}};
constexpr Parameter k_nn_Flatten_0[] = {parameter<int64_t>("start_dim", false), parameter<int64_t>("end_dim", false)};
static eg_value call_nn_Flatten_0(const Arguments& a) { return a.adopt<nn::Module>(new nn::Flatten(a.get<int64_t>(0, 1), a.get<int64_t>(1, -1))); }
extern constexpr Overload k_nn_Flatten[] = {{k_nn_Flatten_0, call_nn_Flatten_0}};
constexpr Parameter k_nn_Fold_0[] = {parameter<IntList>("output_size", true), parameter<IntList>("kernel_size", true), parameter<IntList>("dilation", false), parameter<IntList>("padding", false), parameter<IntList>("stride", false)};
static eg_value call_nn_Fold_0(const Arguments& a) { FoldOptions options; a.assign(2, options.dilation); a.assign(3, options.padding); a.assign(4, options.stride); return a.adopt<nn::Module>(new nn::Fold(a.get<IntList>(0), a.get<IntList>(1), options)); }
extern constexpr Overload k_nn_Fold[] = {{k_nn_Fold_0, call_nn_Fold_0}};
constexpr Parameter k_nn_GELU_0[] = {parameter<std::string_view>("approximate", false)};
static eg_value call_nn_GELU_0(const Arguments& a) { return a.adopt<nn::Module>(new nn::GELU(a.get<std::string_view>(0, "none"))); }
extern constexpr Overload k_nn_GELU[] = {{k_nn_GELU_0, call_nn_GELU_0}};
constexpr Parameter k_nn_GLU_0[] = {parameter<int64_t>("dim", false)};
static eg_value call_nn_GLU_0(const Arguments& a) { return a.adopt<nn::Module>(new nn::GLU(a.get<int64_t>(0, -1))); }
extern constexpr Overload k_nn_GLU[] = {{k_nn_GLU_0, call_nn_GLU_0}};
constexpr Parameter k_nn_GRU_0[] = {parameter<int64_t>("input_size", true), parameter<int64_t>("hidden_size", true), parameter<int64_t>("num_layers", false), parameter<bool>("bias", false), parameter<bool>("batch_first", false), parameter<double>("dropout", false), parameter<bool>("bidirectional", false)};
static eg_value call_nn_GRU_0(const Arguments& a) { nn::GRUOptions options; a.assign(2, options.num_layers); a.assign(3, options.bias); a.assign(4, options.batch_first); a.assign(5, options.dropout); a.assign(6, options.bidirectional); return a.adopt<nn::Module>(new nn::GRU(a.get<int64_t>(0), a.get<int64_t>(1), options)); }
extern constexpr Overload k_nn_GRU[] = {{k_nn_GRU_0, call_nn_GRU_0}};
constexpr Parameter k_nn_GRU_forward_0[] = {parameter<nn::GRU>("self", true), parameter<Tensor>("input", true), parameter<std::optional<Tensor>>("hx", false)};
static eg_value call_nn_GRU_forward_0(const Arguments& a) { return to_value(a.get<nn::GRU>(0).forward(a.get<Tensor>(1), a.get_or_empty<OptionalTensor>(2))); }
constexpr Parameter k_nn_GRU_forward_1[] = {parameter<nn::GRU>("self", true), parameter<nn::utils::rnn::PackedSequence>("input", true), parameter<std::optional<Tensor>>("hx", false)};
static eg_value call_nn_GRU_forward_1(const Arguments& a) { return to_value(a.get<nn::GRU>(0).forward(a.get<nn::utils::rnn::PackedSequence>(1), a.get_or_empty<OptionalTensor>(2))); }
extern constexpr Overload k_nn_GRU_forward[] = {{k_nn_GRU_forward_0, call_nn_GRU_forward_0}, {k_nn_GRU_forward_1, call_nn_GRU_forward_1}};
constexpr Parameter k_nn_GRUCell_0[] = {parameter<int64_t>("input_size", true), parameter<int64_t>("hidden_size", true), parameter<bool>("bias", false)};
static eg_value call_nn_GRUCell_0(const Arguments& a) { return a.adopt<nn::Module>(new nn::GRUCell(a.get<int64_t>(0), a.get<int64_t>(1), a.get<bool>(2, true))); }
extern constexpr Overload k_nn_GRUCell[] = {{k_nn_GRUCell_0, call_nn_GRUCell_0}};
constexpr Parameter k_nn_GRUCell_forward_0[] = {parameter<nn::GRUCell>("self", true), parameter<Tensor>("input", true), parameter<std::optional<Tensor>>("hx", false)};
static eg_value call_nn_GRUCell_forward_0(const Arguments& a) { return to_value(a.get<nn::GRUCell>(0).forward(a.get<Tensor>(1), a.get_or_empty<OptionalTensor>(2))); }
extern constexpr Overload k_nn_GRUCell_forward[] = {{k_nn_GRUCell_forward_0, call_nn_GRUCell_forward_0}};
constexpr Parameter k_nn_GaussianNLLLoss_0[] = {parameter<bool>("full", false), parameter<double>("eps", false), parameter<std::string>("reduction", false)};
static eg_value call_nn_GaussianNLLLoss_0(const Arguments& a) { GaussianNLLLossOptions options; a.assign(0, options.full); a.assign(1, options.eps); a.assign(2, options.reduction); return a.adopt<nn::Module>(new nn::GaussianNLLLoss(options)); }
extern constexpr Overload k_nn_GaussianNLLLoss[] = {{k_nn_GaussianNLLLoss_0, call_nn_GaussianNLLLoss_0}};
constexpr Parameter k_nn_GaussianNLLLoss_forward_0[] = {parameter<nn::GaussianNLLLoss>("self", true), parameter<Tensor>("input", true), parameter<Tensor>("target", true), parameter<Operand>("var", true)};
static eg_value call_nn_GaussianNLLLoss_forward_0(const Arguments& a) { return to_value(a.get<nn::GaussianNLLLoss>(0).forward(a.get<Tensor>(1), a.get<Tensor>(2), a.get<Operand>(3))); }
extern constexpr Overload k_nn_GaussianNLLLoss_forward[] = {{k_nn_GaussianNLLLoss_forward_0, call_nn_GaussianNLLLoss_forward_0}};
constexpr Parameter k_nn_GroupNorm_0[] = {parameter<int64_t>("num_groups", true), parameter<int64_t>("num_channels", true), parameter<double>("eps", false), parameter<bool>("affine", false), parameter<bool>("bias", false)};
static eg_value call_nn_GroupNorm_0(const Arguments& a) { nn::GroupNormOptions options; a.assign(2, options.eps); a.assign(3, options.affine); a.assign(4, options.bias); return a.adopt<nn::Module>(new nn::GroupNorm(a.get<int64_t>(0), a.get<int64_t>(1), options)); }
extern constexpr Overload k_nn_GroupNorm[] = {{k_nn_GroupNorm_0, call_nn_GroupNorm_0}};
constexpr Parameter k_nn_Hardshrink_0[] = {parameter<double>("lambd", false)};
static eg_value call_nn_Hardshrink_0(const Arguments& a) { return a.adopt<nn::Module>(new nn::Hardshrink(a.get<double>(0, 0.5))); }
extern constexpr Overload k_nn_Hardshrink[] = {{k_nn_Hardshrink_0, call_nn_Hardshrink_0}};
constexpr Parameter k_nn_Hardsigmoid_0[] = {parameter<bool>("inplace", false)};
static eg_value call_nn_Hardsigmoid_0(const Arguments& a) { return a.adopt<nn::Module>(new nn::Hardsigmoid(a.get<bool>(0, false))); }
extern constexpr Overload k_nn_Hardsigmoid[] = {{k_nn_Hardsigmoid_0, call_nn_Hardsigmoid_0}};
static eg_value call_nn_Hardswish_0(const Arguments& a) { return a.adopt<nn::Module>(new nn::Hardswish(a.get<bool>(0, false))); }
extern constexpr Overload k_nn_Hardswish[] = {{k_nn_Hardsigmoid_0, call_nn_Hardswish_0}};
constexpr Parameter k_nn_Hardtanh_0[] = {parameter<double>("min_val", false), parameter<double>("max_val", false), parameter<bool>("inplace", false)};
static eg_value call_nn_Hardtanh_0(const Arguments& a) { return a.adopt<nn::Module>(new nn::Hardtanh(a.get<double>(0, -1), a.get<double>(1, 1), a.get<bool>(2, false))); }
extern constexpr Overload k_nn_Hardtanh[] = {{k_nn_Hardtanh_0, call_nn_Hardtanh_0}};
static eg_value call_nn_HingeEmbeddingLoss_0(const Arguments& a) { HingeEmbeddingLossOptions options; a.assign(0, options.margin); a.assign(1, options.size_average); a.assign(2, options.reduce); a.assign(3, options.reduction); return a.adopt<nn::Module>(new nn::HingeEmbeddingLoss(options)); }
extern constexpr Overload k_nn_HingeEmbeddingLoss[] = {{k_nn_CosineEmbeddingLoss_0, call_nn_HingeEmbeddingLoss_0}};
constexpr Parameter k_nn_HuberLoss_0[] = {parameter<std::string>("reduction", false), parameter<double>("delta", false), parameter<std::optional<Tensor>>("weight", false)};
static eg_value call_nn_HuberLoss_0(const Arguments& a) { HuberLossOptions options; a.assign(0, options.reduction); a.assign(1, options.delta); a.assign(2, options.weight); return a.adopt<nn::Module>(new nn::HuberLoss(options)); }
extern constexpr Overload k_nn_HuberLoss[] = {{k_nn_HuberLoss_0, call_nn_HuberLoss_0}};
static eg_value call_nn_Identity_0(const Arguments& a) { return a.adopt<nn::Module>(new nn::Identity()); }
extern constexpr Overload k_nn_Identity[] = {{{}, call_nn_Identity_0}};
static eg_value call_nn_InstanceNorm1d_0(const Arguments& a) { nn::InstanceNormOptions options; a.assign(1, options.eps); a.assign(2, options.momentum); a.assign(3, options.affine); a.assign(4, options.track_running_stats); a.assign(5, options.bias); return a.adopt<nn::Module>(new nn::InstanceNorm1d(a.get<int64_t>(0), options)); }
extern constexpr Overload k_nn_InstanceNorm1d[] = {{k_nn_BatchNorm1d_0, call_nn_InstanceNorm1d_0}};
static eg_value call_nn_InstanceNorm2d_0(const Arguments& a) { nn::InstanceNormOptions options; a.assign(1, options.eps); a.assign(2, options.momentum); a.assign(3, options.affine); a.assign(4, options.track_running_stats); a.assign(5, options.bias); return a.adopt<nn::Module>(new nn::InstanceNorm2d(a.get<int64_t>(0), options)); }
extern constexpr Overload k_nn_InstanceNorm2d[] = {{k_nn_BatchNorm1d_0, call_nn_InstanceNorm2d_0}};
static eg_value call_nn_InstanceNorm3d_0(const Arguments& a) { nn::InstanceNormOptions options; a.assign(1, options.eps); a.assign(2, options.momentum); a.assign(3, options.affine); a.assign(4, options.track_running_stats); a.assign(5, options.bias); return a.adopt<nn::Module>(new nn::InstanceNorm3d(a.get<int64_t>(0), options)); }
extern constexpr Overload k_nn_InstanceNorm3d[] = {{k_nn_BatchNorm1d_0, call_nn_InstanceNorm3d_0}};
constexpr Parameter k_nn_KLDivLoss_0[] = {parameter<std::optional<bool>>("size_average", false), parameter<std::optional<bool>>("reduce", false), parameter<std::string>("reduction", false), parameter<bool>("log_target", false)};
static eg_value call_nn_KLDivLoss_0(const Arguments& a) { KLDivOptions options; a.assign(0, options.size_average); a.assign(1, options.reduce); a.assign(2, options.reduction); a.assign(3, options.log_target); return a.adopt<nn::Module>(new nn::KLDivLoss(options)); }
extern constexpr Overload k_nn_KLDivLoss[] = {{k_nn_KLDivLoss_0, call_nn_KLDivLoss_0}};
constexpr Parameter k_nn_L1Loss_0[] = {parameter<std::optional<bool>>("size_average", false), parameter<std::optional<bool>>("reduce", false), parameter<std::string>("reduction", false), parameter<std::optional<Tensor>>("weight", false)};
static eg_value call_nn_L1Loss_0(const Arguments& a) { ErrorLossOptions options; a.assign(0, options.size_average); a.assign(1, options.reduce); a.assign(2, options.reduction); a.assign(3, options.weight); return a.adopt<nn::Module>(new nn::L1Loss(options)); }
extern constexpr Overload k_nn_L1Loss[] = {{k_nn_L1Loss_0, call_nn_L1Loss_0}};
constexpr Parameter k_nn_LSTM_0[] = {parameter<int64_t>("input_size", true), parameter<int64_t>("hidden_size", true), parameter<int64_t>("num_layers", false), parameter<bool>("bias", false), parameter<bool>("batch_first", false), parameter<double>("dropout", false), parameter<bool>("bidirectional", false), parameter<int64_t>("proj_size", false)};
static eg_value call_nn_LSTM_0(const Arguments& a) { nn::LSTMOptions options; a.assign(2, options.num_layers); a.assign(3, options.bias); a.assign(4, options.batch_first); a.assign(5, options.dropout); a.assign(6, options.bidirectional); a.assign(7, options.proj_size); return a.adopt<nn::Module>(new nn::LSTM(a.get<int64_t>(0), a.get<int64_t>(1), options)); }
extern constexpr Overload k_nn_LSTM[] = {{k_nn_LSTM_0, call_nn_LSTM_0}};
constexpr Parameter k_nn_LSTM_forward_0[] = {parameter<nn::LSTM>("self", true), parameter<Tensor>("input", true), parameter<std::array<Tensor, 2>>("hx", false)};
static eg_value call_nn_LSTM_forward_0(const Arguments& a) { return to_value(a.get<nn::LSTM>(0).forward(a.get<Tensor>(1), a.get_or_empty<std::array<Tensor, 2>>(2))); }
constexpr Parameter k_nn_LSTM_forward_1[] = {parameter<nn::LSTM>("self", true), parameter<nn::utils::rnn::PackedSequence>("input", true), parameter<std::array<Tensor, 2>>("hx", false)};
static eg_value call_nn_LSTM_forward_1(const Arguments& a) { return to_value(a.get<nn::LSTM>(0).forward(a.get<nn::utils::rnn::PackedSequence>(1), a.get_or_empty<std::array<Tensor, 2>>(2))); }
extern constexpr Overload k_nn_LSTM_forward[] = {{k_nn_LSTM_forward_0, call_nn_LSTM_forward_0}, {k_nn_LSTM_forward_1, call_nn_LSTM_forward_1}};
static eg_value call_nn_LSTMCell_0(const Arguments& a) { return a.adopt<nn::Module>(new nn::LSTMCell(a.get<int64_t>(0), a.get<int64_t>(1), a.get<bool>(2, true))); }
extern constexpr Overload k_nn_LSTMCell[] = {{k_nn_GRUCell_0, call_nn_LSTMCell_0}};
constexpr Parameter k_nn_LSTMCell_forward_0[] = {parameter<nn::LSTMCell>("self", true), parameter<Tensor>("input", true), parameter<std::array<Tensor, 2>>("hx", false)};
static eg_value call_nn_LSTMCell_forward_0(const Arguments& a) { return to_value(a.get<nn::LSTMCell>(0).forward(a.get<Tensor>(1), a.get_or_empty<std::array<Tensor, 2>>(2))); }
extern constexpr Overload k_nn_LSTMCell_forward[] = {{k_nn_LSTMCell_forward_0, call_nn_LSTMCell_forward_0}};
constexpr Parameter k_nn_Layer_forward_0[] = {parameter<nn::Layer>("self", true), parameter<Tensor>("input", true)};
static eg_value call_nn_Layer_forward_0(const Arguments& a) { return to_value(a.get<nn::Layer>(0).forward(a.get<Tensor>(1))); }
extern constexpr Overload k_nn_Layer_forward[] = {{k_nn_Layer_forward_0, call_nn_Layer_forward_0}};
constexpr Parameter k_nn_LayerNorm_0[] = {parameter<IntList>("normalized_shape", true), parameter<double>("eps", false), parameter<bool>("elementwise_affine", false), parameter<bool>("bias", false)};
static eg_value call_nn_LayerNorm_0(const Arguments& a) { nn::LayerNormOptions options; a.assign(1, options.eps); a.assign(2, options.elementwise_affine); a.assign(3, options.bias); return a.adopt<nn::Module>(new nn::LayerNorm(a.get<IntList>(0), options)); }
extern constexpr Overload k_nn_LayerNorm[] = {{k_nn_LayerNorm_0, call_nn_LayerNorm_0}};
constexpr Parameter k_nn_LeakyReLU_0[] = {parameter<double>("negative_slope", false), parameter<bool>("inplace", false)};
static eg_value call_nn_LeakyReLU_0(const Arguments& a) { return a.adopt<nn::Module>(new nn::LeakyReLU(a.get<double>(0, 0.01), a.get<bool>(1, false))); }
extern constexpr Overload k_nn_LeakyReLU[] = {{k_nn_LeakyReLU_0, call_nn_LeakyReLU_0}};
constexpr Parameter k_nn_Linear_0[] = {parameter<int64_t>("in_features", true), parameter<int64_t>("out_features", true), parameter<bool>("bias", false)};
static eg_value call_nn_Linear_0(const Arguments& a) { nn::LinearOptions options; a.assign(2, options.bias); return a.adopt<nn::Module>(new nn::Linear(a.get<int64_t>(0), a.get<int64_t>(1), options)); }
extern constexpr Overload k_nn_Linear[] = {{k_nn_Linear_0, call_nn_Linear_0}};
constexpr Parameter k_nn_LoRA_0[] = {parameter<nn::Module>("model", true), parameter<int64_t>("r", false), parameter<double>("lora_alpha", false), parameter<double>("lora_dropout", false), parameter<std::vector<std::string>>("target_modules", false)};
static eg_value call_nn_LoRA_0(const Arguments& a) { nn::LoRAOptions options; a.assign(1, options.r); a.assign(2, options.lora_alpha); a.assign(3, options.lora_dropout); a.assign(4, options.target_modules); return a.adopt<nn::Module>(new nn::LoRA(a.get<nn::Module>(0), options)); }
constexpr Parameter k_nn_LoRA_1[] = {parameter<std::vector<std::string>>("names", true), parameter<std::vector<nn::Linear*>>("layers", true), parameter<int64_t>("r", false), parameter<double>("lora_alpha", false), parameter<double>("lora_dropout", false), parameter<std::vector<std::string>>("target_modules", false), parameter<std::vector<nn::Conv2d*>>("convolutions", false)};
static eg_value call_nn_LoRA_1(const Arguments& a) { nn::LoRAOptions options; a.assign(2, options.r); a.assign(3, options.lora_alpha); a.assign(4, options.lora_dropout); a.assign(5, options.target_modules); return a.adopt<nn::Module>(new nn::LoRA(a.get<std::vector<std::string>>(0), a.get<std::vector<nn::Linear*>>(1), options, a.get_or_empty<std::vector<nn::Conv2d*>>(6))); }
extern constexpr Overload k_nn_LoRA[] = {{k_nn_LoRA_0, call_nn_LoRA_0}, {k_nn_LoRA_1, call_nn_LoRA_1}};
constexpr Parameter k_nn_LoRA_adapter_state_dict_0[] = {parameter<nn::LoRA>("self", true)};
static eg_value call_nn_LoRA_adapter_state_dict_0(const Arguments& a) { return to_value(a.get<nn::LoRA>(0).adapter_state_dict()); }
extern constexpr Overload k_nn_LoRA_adapter_state_dict[] = {{k_nn_LoRA_adapter_state_dict_0, call_nn_LoRA_adapter_state_dict_0}};
constexpr Parameter k_nn_LoRA_load_adapter_state_dict_0[] = {parameter<nn::LoRA>("self", true), parameter<StateDict>("state_dict", true)};
static eg_value call_nn_LoRA_load_adapter_state_dict_0(const Arguments& a) { a.get<nn::LoRA>(0).load_adapter_state_dict(a.get<StateDict>(1)); return kNone; }
extern constexpr Overload k_nn_LoRA_load_adapter_state_dict[] = {{k_nn_LoRA_load_adapter_state_dict_0, call_nn_LoRA_load_adapter_state_dict_0}};
static eg_value call_nn_LoRA_merge_0(const Arguments& a) { a.get<nn::LoRA>(0).merge(); return kNone; }
extern constexpr Overload k_nn_LoRA_merge[] = {{k_nn_LoRA_adapter_state_dict_0, call_nn_LoRA_merge_0}};
static eg_value call_nn_LoRA_merged_weights_0(const Arguments& a) { return to_value(a.get<nn::LoRA>(0).merged_weights()); }
extern constexpr Overload k_nn_LoRA_merged_weights[] = {{k_nn_LoRA_adapter_state_dict_0, call_nn_LoRA_merged_weights_0}};
static eg_value call_nn_LoRA_unload_0(const Arguments& a) { a.get<nn::LoRA>(0).unload(); return kNone; }
extern constexpr Overload k_nn_LoRA_unload[] = {{k_nn_LoRA_adapter_state_dict_0, call_nn_LoRA_unload_0}};
constexpr Parameter k_nn_LocalResponseNorm_0[] = {parameter<int64_t>("size", true), parameter<double>("alpha", false), parameter<double>("beta", false), parameter<double>("k", false)};
static eg_value call_nn_LocalResponseNorm_0(const Arguments& a) { return a.adopt<nn::Module>(new nn::LocalResponseNorm(a.get<int64_t>(0), a.get<double>(1, 1e-4), a.get<double>(2, 0.75), a.get<double>(3, 1))); }
extern constexpr Overload k_nn_LocalResponseNorm[] = {{k_nn_LocalResponseNorm_0, call_nn_LocalResponseNorm_0}};
static eg_value call_nn_LogSigmoid_0(const Arguments& a) { return a.adopt<nn::Module>(new nn::LogSigmoid()); }
extern constexpr Overload k_nn_LogSigmoid[] = {{{}, call_nn_LogSigmoid_0}};
constexpr Parameter k_nn_LogSoftmax_0[] = {parameter<int64_t>("dim", true)};
static eg_value call_nn_LogSoftmax_0(const Arguments& a) { return a.adopt<nn::Module>(new nn::LogSoftmax(a.get<int64_t>(0))); }
extern constexpr Overload k_nn_LogSoftmax[] = {{k_nn_LogSoftmax_0, call_nn_LogSoftmax_0}};
constexpr Parameter k_nn_Loss_forward_0[] = {parameter<nn::Loss>("self", true), parameter<Tensor>("input", true), parameter<Tensor>("target", true)};
static eg_value call_nn_Loss_forward_0(const Arguments& a) { return to_value(a.get<nn::Loss>(0).forward(a.get<Tensor>(1), a.get<Tensor>(2))); }
extern constexpr Overload k_nn_Loss_forward[] = {{k_nn_Loss_forward_0, call_nn_Loss_forward_0}};
static eg_value call_nn_MSELoss_0(const Arguments& a) { ErrorLossOptions options; a.assign(0, options.size_average); a.assign(1, options.reduce); a.assign(2, options.reduction); a.assign(3, options.weight); return a.adopt<nn::Module>(new nn::MSELoss(options)); }
extern constexpr Overload k_nn_MSELoss[] = {{k_nn_L1Loss_0, call_nn_MSELoss_0}};
static eg_value call_nn_MarginRankingLoss_0(const Arguments& a) { MarginLossOptions options; a.assign(0, options.margin); a.assign(1, options.size_average); a.assign(2, options.reduce); a.assign(3, options.reduction); return a.adopt<nn::Module>(new nn::MarginRankingLoss(options)); }
extern constexpr Overload k_nn_MarginRankingLoss[] = {{k_nn_CosineEmbeddingLoss_0, call_nn_MarginRankingLoss_0}};
constexpr Parameter k_nn_MarginRankingLoss_forward_0[] = {parameter<nn::MarginRankingLoss>("self", true), parameter<Tensor>("input1", true), parameter<Tensor>("input2", true), parameter<Tensor>("target", true)};
static eg_value call_nn_MarginRankingLoss_forward_0(const Arguments& a) { return to_value(a.get<nn::MarginRankingLoss>(0).forward(a.get<Tensor>(1), a.get<Tensor>(2), a.get<Tensor>(3))); }
extern constexpr Overload k_nn_MarginRankingLoss_forward[] = {{k_nn_MarginRankingLoss_forward_0, call_nn_MarginRankingLoss_forward_0}};
constexpr Parameter k_nn_MaxPool_forward_with_indices_0[] = {parameter<nn::MaxPool>("self", true), parameter<Tensor>("input", true)};
static eg_value call_nn_MaxPool_forward_with_indices_0(const Arguments& a) { return to_value(a.get<nn::MaxPool>(0).forward_with_indices(a.get<Tensor>(1))); }
extern constexpr Overload k_nn_MaxPool_forward_with_indices[] = {{k_nn_MaxPool_forward_with_indices_0, call_nn_MaxPool_forward_with_indices_0}};
constexpr Parameter k_nn_MaxPool1d_0[] = {parameter<IntList>("kernel_size", true), parameter<IntList>("stride", false), parameter<IntList>("padding", false), parameter<IntList>("dilation", false), parameter<bool>("return_indices", false), parameter<bool>("ceil_mode", false)};
static eg_value call_nn_MaxPool1d_0(const Arguments& a) { nn::MaxPoolOptions options; a.assign(1, options.stride); a.assign(2, options.padding); a.assign(3, options.dilation); a.assign(4, options.return_indices); a.assign(5, options.ceil_mode); return a.adopt<nn::Module>(new nn::MaxPool1d(a.get<IntList>(0), options)); }
extern constexpr Overload k_nn_MaxPool1d[] = {{k_nn_MaxPool1d_0, call_nn_MaxPool1d_0}};
static eg_value call_nn_MaxPool2d_0(const Arguments& a) { nn::MaxPoolOptions options; a.assign(1, options.stride); a.assign(2, options.padding); a.assign(3, options.dilation); a.assign(4, options.return_indices); a.assign(5, options.ceil_mode); return a.adopt<nn::Module>(new nn::MaxPool2d(a.get<IntList>(0), options)); }
extern constexpr Overload k_nn_MaxPool2d[] = {{k_nn_MaxPool1d_0, call_nn_MaxPool2d_0}};
static eg_value call_nn_MaxPool3d_0(const Arguments& a) { nn::MaxPoolOptions options; a.assign(1, options.stride); a.assign(2, options.padding); a.assign(3, options.dilation); a.assign(4, options.return_indices); a.assign(5, options.ceil_mode); return a.adopt<nn::Module>(new nn::MaxPool3d(a.get<IntList>(0), options)); }
extern constexpr Overload k_nn_MaxPool3d[] = {{k_nn_MaxPool1d_0, call_nn_MaxPool3d_0}};
constexpr Parameter k_nn_MaxUnpool_forward_0[] = {parameter<nn::MaxUnpool>("self", true), parameter<Tensor>("input", true), parameter<Tensor>("indices", true), parameter<IntList>("output_size", false)};
static eg_value call_nn_MaxUnpool_forward_0(const Arguments& a) { return to_value(a.get<nn::MaxUnpool>(0).forward(a.get<Tensor>(1), a.get<Tensor>(2), a.get_or_empty<IntList>(3))); }
extern constexpr Overload k_nn_MaxUnpool_forward[] = {{k_nn_MaxUnpool_forward_0, call_nn_MaxUnpool_forward_0}};
constexpr Parameter k_nn_MaxUnpool1d_0[] = {parameter<IntList>("kernel_size", true), parameter<IntList>("stride", false), parameter<IntList>("padding", false)};
static eg_value call_nn_MaxUnpool1d_0(const Arguments& a) { return a.adopt<nn::Module>(new nn::MaxUnpool1d(a.get<IntList>(0), a.get_or_empty<IntList>(1), a.get<IntList>(2, 0))); }
extern constexpr Overload k_nn_MaxUnpool1d[] = {{k_nn_MaxUnpool1d_0, call_nn_MaxUnpool1d_0}};
static eg_value call_nn_MaxUnpool2d_0(const Arguments& a) { return a.adopt<nn::Module>(new nn::MaxUnpool2d(a.get<IntList>(0), a.get_or_empty<IntList>(1), a.get<IntList>(2, 0))); }
extern constexpr Overload k_nn_MaxUnpool2d[] = {{k_nn_MaxUnpool1d_0, call_nn_MaxUnpool2d_0}};
static eg_value call_nn_MaxUnpool3d_0(const Arguments& a) { return a.adopt<nn::Module>(new nn::MaxUnpool3d(a.get<IntList>(0), a.get_or_empty<IntList>(1), a.get<IntList>(2, 0))); }
extern constexpr Overload k_nn_MaxUnpool3d[] = {{k_nn_MaxUnpool1d_0, call_nn_MaxUnpool3d_0}};
static eg_value call_nn_Mish_0(const Arguments& a) { return a.adopt<nn::Module>(new nn::Mish(a.get<bool>(0, false))); }
extern constexpr Overload k_nn_Mish[] = {{k_nn_Hardsigmoid_0, call_nn_Mish_0}};
constexpr Parameter k_nn_Module_load_state_dict_0[] = {parameter<nn::Module>("self", true), parameter<StateDict>("state_dict", true), parameter<bool>("strict", false), parameter<std::function<std::string(const std::string&)>>("rename", false)};
static eg_value call_nn_Module_load_state_dict_0(const Arguments& a) { nn::LoadOptions options; a.assign(2, options.strict); a.assign(3, options.rename); return to_value(a.get<nn::Module>(0).load_state_dict(a.get<StateDict>(1), options)); }
extern constexpr Overload k_nn_Module_load_state_dict[] = {{k_nn_Module_load_state_dict_0, call_nn_Module_load_state_dict_0}};
constexpr Parameter k_nn_Module_train_0[] = {parameter<nn::Module>("self", true), parameter<bool>("mode", false)};
static eg_value call_nn_Module_train_0(const Arguments& a) { a.get<nn::Module>(0).train(a.get<bool>(1, true)); return kNone; }
extern constexpr Overload k_nn_Module_train[] = {{k_nn_Module_train_0, call_nn_Module_train_0}};
static eg_value call_nn_MultiLabelSoftMarginLoss_0(const Arguments& a) { BinaryCrossEntropyOptions options; a.assign(0, options.weight); a.assign(1, options.size_average); a.assign(2, options.reduce); a.assign(3, options.reduction); return a.adopt<nn::Module>(new nn::MultiLabelSoftMarginLoss(options)); }
extern constexpr Overload k_nn_MultiLabelSoftMarginLoss[] = {{k_nn_BCELoss_0, call_nn_MultiLabelSoftMarginLoss_0}};
constexpr Parameter k_nn_MultiMarginLoss_0[] = {parameter<int64_t>("p", false), parameter<double>("margin", false), parameter<std::optional<Tensor>>("weight", false), parameter<std::optional<bool>>("size_average", false), parameter<std::optional<bool>>("reduce", false), parameter<std::string>("reduction", false)};
static eg_value call_nn_MultiMarginLoss_0(const Arguments& a) { MultiMarginLossOptions options; a.assign(0, options.p); a.assign(1, options.margin); a.assign(2, options.weight); a.assign(3, options.size_average); a.assign(4, options.reduce); a.assign(5, options.reduction); return a.adopt<nn::Module>(new nn::MultiMarginLoss(options)); }
extern constexpr Overload k_nn_MultiMarginLoss[] = {{k_nn_MultiMarginLoss_0, call_nn_MultiMarginLoss_0}};
constexpr Parameter k_nn_MultiheadAttention_0[] = {parameter<int64_t>("embed_dim", true), parameter<int64_t>("num_heads", true), parameter<double>("dropout", false), parameter<bool>("bias", false), parameter<bool>("add_bias_kv", false), parameter<bool>("add_zero_attn", false), parameter<std::optional<int64_t>>("kdim", false), parameter<std::optional<int64_t>>("vdim", false), parameter<bool>("batch_first", false)};
static eg_value call_nn_MultiheadAttention_0(const Arguments& a) { nn::MultiheadAttentionOptions options; a.assign(2, options.dropout); a.assign(3, options.bias); a.assign(4, options.add_bias_kv); a.assign(5, options.add_zero_attn); a.assign(6, options.kdim); a.assign(7, options.vdim); a.assign(8, options.batch_first); return a.adopt<nn::Module>(new nn::MultiheadAttention(a.get<int64_t>(0), a.get<int64_t>(1), options)); }
extern constexpr Overload k_nn_MultiheadAttention[] = {{k_nn_MultiheadAttention_0, call_nn_MultiheadAttention_0}};
constexpr Parameter k_nn_MultiheadAttention_forward_0[] = {parameter<nn::MultiheadAttention>("self", true), parameter<Tensor>("query", true), parameter<Tensor>("key", true), parameter<Tensor>("value", true), parameter<std::optional<Tensor>>("key_padding_mask", false), parameter<bool>("need_weights", false), parameter<std::optional<Tensor>>("attn_mask", false), parameter<bool>("average_attn_weights", false), parameter<bool>("is_causal", false)};
static eg_value call_nn_MultiheadAttention_forward_0(const Arguments& a) { nn::AttentionForwardOptions options; a.assign(4, options.key_padding_mask); a.assign(5, options.need_weights); a.assign(6, options.attn_mask); a.assign(7, options.average_attn_weights); a.assign(8, options.is_causal); return to_value(a.get<nn::MultiheadAttention>(0).forward(a.get<Tensor>(1), a.get<Tensor>(2), a.get<Tensor>(3), options)); }
extern constexpr Overload k_nn_MultiheadAttention_forward[] = {{k_nn_MultiheadAttention_forward_0, call_nn_MultiheadAttention_forward_0}};
constexpr Parameter k_nn_NLLLoss_0[] = {parameter<std::optional<Tensor>>("weight", false), parameter<std::optional<bool>>("size_average", false), parameter<int64_t>("ignore_index", false), parameter<std::optional<bool>>("reduce", false), parameter<std::string>("reduction", false)};
static eg_value call_nn_NLLLoss_0(const Arguments& a) { NLLLossOptions options; a.assign(0, options.weight); a.assign(1, options.size_average); a.assign(2, options.ignore_index); a.assign(3, options.reduce); a.assign(4, options.reduction); return a.adopt<nn::Module>(new nn::NLLLoss(options)); }
extern constexpr Overload k_nn_NLLLoss[] = {{k_nn_NLLLoss_0, call_nn_NLLLoss_0}};
constexpr Parameter k_nn_PReLU_0[] = {parameter<int64_t>("num_parameters", false), parameter<double>("init", false)};
static eg_value call_nn_PReLU_0(const Arguments& a) { return a.adopt<nn::Module>(new nn::PReLU(a.get<int64_t>(0, 1), a.get<double>(1, 0.25))); }
extern constexpr Overload k_nn_PReLU[] = {{k_nn_PReLU_0, call_nn_PReLU_0}};
constexpr Parameter k_nn_PairwiseDistance_0[] = {parameter<double>("p", false), parameter<double>("eps", false), parameter<bool>("keepdim", false)};
static eg_value call_nn_PairwiseDistance_0(const Arguments& a) { return a.adopt<nn::Module>(new nn::PairwiseDistance(a.get<double>(0, 2), a.get<double>(1, 1e-6), a.get<bool>(2, false))); }
extern constexpr Overload k_nn_PairwiseDistance[] = {{k_nn_PairwiseDistance_0, call_nn_PairwiseDistance_0}};
constexpr Parameter k_nn_PixelShuffle_0[] = {parameter<int64_t>("upscale_factor", true)};
static eg_value call_nn_PixelShuffle_0(const Arguments& a) { return a.adopt<nn::Module>(new nn::PixelShuffle(a.get<int64_t>(0))); }
extern constexpr Overload k_nn_PixelShuffle[] = {{k_nn_PixelShuffle_0, call_nn_PixelShuffle_0}};
constexpr Parameter k_nn_PixelUnshuffle_0[] = {parameter<int64_t>("downscale_factor", true)};
static eg_value call_nn_PixelUnshuffle_0(const Arguments& a) { return a.adopt<nn::Module>(new nn::PixelUnshuffle(a.get<int64_t>(0))); }
extern constexpr Overload k_nn_PixelUnshuffle[] = {{k_nn_PixelUnshuffle_0, call_nn_PixelUnshuffle_0}};
constexpr Parameter k_nn_PoissonNLLLoss_0[] = {parameter<bool>("log_input", false), parameter<bool>("full", false), parameter<std::optional<bool>>("size_average", false), parameter<double>("eps", false), parameter<std::optional<bool>>("reduce", false), parameter<std::string>("reduction", false)};
static eg_value call_nn_PoissonNLLLoss_0(const Arguments& a) { PoissonNLLLossOptions options; a.assign(0, options.log_input); a.assign(1, options.full); a.assign(2, options.size_average); a.assign(3, options.eps); a.assign(4, options.reduce); a.assign(5, options.reduction); return a.adopt<nn::Module>(new nn::PoissonNLLLoss(options)); }
extern constexpr Overload k_nn_PoissonNLLLoss[] = {{k_nn_PoissonNLLLoss_0, call_nn_PoissonNLLLoss_0}};
constexpr Parameter k_nn_RMSNorm_0[] = {parameter<IntList>("normalized_shape", true), parameter<std::optional<double>>("eps", false), parameter<bool>("elementwise_affine", false)};
static eg_value call_nn_RMSNorm_0(const Arguments& a) { nn::RMSNormOptions options; a.assign(1, options.eps); a.assign(2, options.elementwise_affine); return a.adopt<nn::Module>(new nn::RMSNorm(a.get<IntList>(0), options)); }
extern constexpr Overload k_nn_RMSNorm[] = {{k_nn_RMSNorm_0, call_nn_RMSNorm_0}};
constexpr Parameter k_nn_RNN_0[] = {parameter<int64_t>("input_size", true), parameter<int64_t>("hidden_size", true), parameter<int64_t>("num_layers", false), parameter<std::string>("nonlinearity", false), parameter<bool>("bias", false), parameter<bool>("batch_first", false), parameter<double>("dropout", false), parameter<bool>("bidirectional", false)};
static eg_value call_nn_RNN_0(const Arguments& a) { nn::RNNOptions options; a.assign(2, options.num_layers); a.assign(3, options.nonlinearity); a.assign(4, options.bias); a.assign(5, options.batch_first); a.assign(6, options.dropout); a.assign(7, options.bidirectional); return a.adopt<nn::Module>(new nn::RNN(a.get<int64_t>(0), a.get<int64_t>(1), options)); }
extern constexpr Overload k_nn_RNN[] = {{k_nn_RNN_0, call_nn_RNN_0}};
constexpr Parameter k_nn_RNN_forward_0[] = {parameter<nn::RNN>("self", true), parameter<Tensor>("input", true), parameter<std::optional<Tensor>>("hx", false)};
static eg_value call_nn_RNN_forward_0(const Arguments& a) { return to_value(a.get<nn::RNN>(0).forward(a.get<Tensor>(1), a.get_or_empty<OptionalTensor>(2))); }
constexpr Parameter k_nn_RNN_forward_1[] = {parameter<nn::RNN>("self", true), parameter<nn::utils::rnn::PackedSequence>("input", true), parameter<std::optional<Tensor>>("hx", false)};
static eg_value call_nn_RNN_forward_1(const Arguments& a) { return to_value(a.get<nn::RNN>(0).forward(a.get<nn::utils::rnn::PackedSequence>(1), a.get_or_empty<OptionalTensor>(2))); }
extern constexpr Overload k_nn_RNN_forward[] = {{k_nn_RNN_forward_0, call_nn_RNN_forward_0}, {k_nn_RNN_forward_1, call_nn_RNN_forward_1}};
constexpr Parameter k_nn_RNNCell_0[] = {parameter<int64_t>("input_size", true), parameter<int64_t>("hidden_size", true), parameter<bool>("bias", false), parameter<std::string_view>("nonlinearity", false)};
static eg_value call_nn_RNNCell_0(const Arguments& a) { return a.adopt<nn::Module>(new nn::RNNCell(a.get<int64_t>(0), a.get<int64_t>(1), a.get<bool>(2, true), a.get<std::string_view>(3, "tanh"))); }
extern constexpr Overload k_nn_RNNCell[] = {{k_nn_RNNCell_0, call_nn_RNNCell_0}};
constexpr Parameter k_nn_RNNCell_forward_0[] = {parameter<nn::RNNCell>("self", true), parameter<Tensor>("input", true), parameter<std::optional<Tensor>>("hx", false)};
static eg_value call_nn_RNNCell_forward_0(const Arguments& a) { return to_value(a.get<nn::RNNCell>(0).forward(a.get<Tensor>(1), a.get_or_empty<OptionalTensor>(2))); }
extern constexpr Overload k_nn_RNNCell_forward[] = {{k_nn_RNNCell_forward_0, call_nn_RNNCell_forward_0}};
static eg_value call_nn_ReLU_0(const Arguments& a) { return a.adopt<nn::Module>(new nn::ReLU(a.get<bool>(0, false))); }
extern constexpr Overload k_nn_ReLU[] = {{k_nn_Hardsigmoid_0, call_nn_ReLU_0}};
static eg_value call_nn_ReLU6_0(const Arguments& a) { return a.adopt<nn::Module>(new nn::ReLU6(a.get<bool>(0, false))); }
extern constexpr Overload k_nn_ReLU6[] = {{k_nn_Hardsigmoid_0, call_nn_ReLU6_0}};
static eg_value call_nn_ReflectionPad1d_0(const Arguments& a) { return a.adopt<nn::Module>(new nn::ReflectionPad1d(a.get<IntList>(0))); }
extern constexpr Overload k_nn_ReflectionPad1d[] = {{k_nn_CircularPad1d_0, call_nn_ReflectionPad1d_0}};
static eg_value call_nn_ReflectionPad2d_0(const Arguments& a) { return a.adopt<nn::Module>(new nn::ReflectionPad2d(a.get<IntList>(0))); }
extern constexpr Overload k_nn_ReflectionPad2d[] = {{k_nn_CircularPad1d_0, call_nn_ReflectionPad2d_0}};
static eg_value call_nn_ReplicationPad1d_0(const Arguments& a) { return a.adopt<nn::Module>(new nn::ReplicationPad1d(a.get<IntList>(0))); }
extern constexpr Overload k_nn_ReplicationPad1d[] = {{k_nn_CircularPad1d_0, call_nn_ReplicationPad1d_0}};
static eg_value call_nn_ReplicationPad2d_0(const Arguments& a) { return a.adopt<nn::Module>(new nn::ReplicationPad2d(a.get<IntList>(0))); }
extern constexpr Overload k_nn_ReplicationPad2d[] = {{k_nn_CircularPad1d_0, call_nn_ReplicationPad2d_0}};
static eg_value call_nn_SELU_0(const Arguments& a) { return a.adopt<nn::Module>(new nn::SELU(a.get<bool>(0, false))); }
extern constexpr Overload k_nn_SELU[] = {{k_nn_Hardsigmoid_0, call_nn_SELU_0}};
static eg_value call_nn_SiLU_0(const Arguments& a) { return a.adopt<nn::Module>(new nn::SiLU(a.get<bool>(0, false))); }
extern constexpr Overload k_nn_SiLU[] = {{k_nn_Hardsigmoid_0, call_nn_SiLU_0}};
static eg_value call_nn_Sigmoid_0(const Arguments& a) { return a.adopt<nn::Module>(new nn::Sigmoid()); }
extern constexpr Overload k_nn_Sigmoid[] = {{{}, call_nn_Sigmoid_0}};
constexpr Parameter k_nn_SmoothL1Loss_0[] = {parameter<std::optional<bool>>("size_average", false), parameter<std::optional<bool>>("reduce", false), parameter<std::string>("reduction", false), parameter<double>("beta", false)};
static eg_value call_nn_SmoothL1Loss_0(const Arguments& a) { SmoothL1LossOptions options; a.assign(0, options.size_average); a.assign(1, options.reduce); a.assign(2, options.reduction); a.assign(3, options.beta); return a.adopt<nn::Module>(new nn::SmoothL1Loss(options)); }
extern constexpr Overload k_nn_SmoothL1Loss[] = {{k_nn_SmoothL1Loss_0, call_nn_SmoothL1Loss_0}};
constexpr Parameter k_nn_SoftMarginLoss_0[] = {parameter<std::optional<bool>>("size_average", false), parameter<std::optional<bool>>("reduce", false), parameter<std::string>("reduction", false)};
static eg_value call_nn_SoftMarginLoss_0(const Arguments& a) { SoftMarginLossOptions options; a.assign(0, options.size_average); a.assign(1, options.reduce); a.assign(2, options.reduction); return a.adopt<nn::Module>(new nn::SoftMarginLoss(options)); }
extern constexpr Overload k_nn_SoftMarginLoss[] = {{k_nn_SoftMarginLoss_0, call_nn_SoftMarginLoss_0}};
static eg_value call_nn_Softmax_0(const Arguments& a) { return a.adopt<nn::Module>(new nn::Softmax(a.get<int64_t>(0))); }
extern constexpr Overload k_nn_Softmax[] = {{k_nn_LogSoftmax_0, call_nn_Softmax_0}};
static eg_value call_nn_Softmin_0(const Arguments& a) { return a.adopt<nn::Module>(new nn::Softmin(a.get<int64_t>(0))); }
extern constexpr Overload k_nn_Softmin[] = {{k_nn_LogSoftmax_0, call_nn_Softmin_0}};
constexpr Parameter k_nn_Softplus_0[] = {parameter<double>("beta", false), parameter<double>("threshold", false)};
static eg_value call_nn_Softplus_0(const Arguments& a) { return a.adopt<nn::Module>(new nn::Softplus(a.get<double>(0, 1), a.get<double>(1, 20))); }
extern constexpr Overload k_nn_Softplus[] = {{k_nn_Softplus_0, call_nn_Softplus_0}};
static eg_value call_nn_Softshrink_0(const Arguments& a) { return a.adopt<nn::Module>(new nn::Softshrink(a.get<double>(0, 0.5))); }
extern constexpr Overload k_nn_Softshrink[] = {{k_nn_Hardshrink_0, call_nn_Softshrink_0}};
static eg_value call_nn_Softsign_0(const Arguments& a) { return a.adopt<nn::Module>(new nn::Softsign()); }
extern constexpr Overload k_nn_Softsign[] = {{{}, call_nn_Softsign_0}};
static eg_value call_nn_Tanh_0(const Arguments& a) { return a.adopt<nn::Module>(new nn::Tanh()); }
extern constexpr Overload k_nn_Tanh[] = {{{}, call_nn_Tanh_0}};
static eg_value call_nn_Tanhshrink_0(const Arguments& a) { return a.adopt<nn::Module>(new nn::Tanhshrink()); }
extern constexpr Overload k_nn_Tanhshrink[] = {{{}, call_nn_Tanhshrink_0}};
constexpr Parameter k_nn_Threshold_0[] = {parameter<double>("threshold", true), parameter<double>("value", true), parameter<bool>("inplace", false)};
static eg_value call_nn_Threshold_0(const Arguments& a) { return a.adopt<nn::Module>(new nn::Threshold(a.get<double>(0), a.get<double>(1), a.get<bool>(2, false))); }
extern constexpr Overload k_nn_Threshold[] = {{k_nn_Threshold_0, call_nn_Threshold_0}};
constexpr Parameter k_nn_Transformer_0[] = {parameter<int64_t>("d_model", false), parameter<int64_t>("nhead", false), parameter<int64_t>("num_encoder_layers", false), parameter<int64_t>("num_decoder_layers", false), parameter<int64_t>("dim_feedforward", false), parameter<double>("dropout", false), parameter<std::string>("activation", false), parameter<double>("layer_norm_eps", false), parameter<bool>("batch_first", false), parameter<bool>("norm_first", false), parameter<bool>("bias", false)};
static eg_value call_nn_Transformer_0(const Arguments& a) { nn::TransformerOptions options; a.assign(0, options.d_model); a.assign(1, options.nhead); a.assign(2, options.num_encoder_layers); a.assign(3, options.num_decoder_layers); a.assign(4, options.dim_feedforward); a.assign(5, options.dropout); a.assign(6, options.activation); a.assign(7, options.layer_norm_eps); a.assign(8, options.batch_first); a.assign(9, options.norm_first); a.assign(10, options.bias); return a.adopt<nn::Module>(new nn::Transformer(options)); }
extern constexpr Overload k_nn_Transformer[] = {{k_nn_Transformer_0, call_nn_Transformer_0}};
constexpr Parameter k_nn_Transformer_forward_0[] = {parameter<nn::Transformer>("self", true), parameter<Tensor>("src", true), parameter<Tensor>("tgt", true), parameter<std::optional<Tensor>>("src_mask", false), parameter<std::optional<Tensor>>("tgt_mask", false), parameter<std::optional<Tensor>>("memory_mask", false), parameter<std::optional<Tensor>>("src_key_padding_mask", false), parameter<std::optional<Tensor>>("tgt_key_padding_mask", false), parameter<std::optional<Tensor>>("memory_key_padding_mask", false), parameter<bool>("src_is_causal", false), parameter<bool>("tgt_is_causal", false), parameter<bool>("memory_is_causal", false)};
static eg_value call_nn_Transformer_forward_0(const Arguments& a) { nn::TransformerForwardOptions options; a.assign(3, options.src_mask); a.assign(4, options.tgt_mask); a.assign(5, options.memory_mask); a.assign(6, options.src_key_padding_mask); a.assign(7, options.tgt_key_padding_mask); a.assign(8, options.memory_key_padding_mask); a.assign(9, options.src_is_causal); a.assign(10, options.tgt_is_causal); a.assign(11, options.memory_is_causal); return to_value(a.get<nn::Transformer>(0).forward(a.get<Tensor>(1), a.get<Tensor>(2), options)); }
extern constexpr Overload k_nn_Transformer_forward[] = {{k_nn_Transformer_forward_0, call_nn_Transformer_forward_0}};
constexpr Parameter k_nn_TransformerDecoder_0[] = {parameter<nn::TransformerDecoderLayer>("decoder_layer", true), parameter<int64_t>("num_layers", true), parameter<nn::Layer*>("norm", false)};
static eg_value call_nn_TransformerDecoder_0(const Arguments& a) { return a.adopt<nn::Module>(new nn::TransformerDecoder(a.get<nn::TransformerDecoderLayer>(0), a.get<int64_t>(1), a.get<nn::Layer*>(2, nullptr))); }
extern constexpr Overload k_nn_TransformerDecoder[] = {{k_nn_TransformerDecoder_0, call_nn_TransformerDecoder_0}};
constexpr Parameter k_nn_TransformerDecoder_forward_0[] = {parameter<nn::TransformerDecoder>("self", true), parameter<Tensor>("tgt", true), parameter<Tensor>("memory", true), parameter<std::optional<Tensor>>("tgt_mask", false), parameter<std::optional<Tensor>>("memory_mask", false), parameter<std::optional<Tensor>>("tgt_key_padding_mask", false), parameter<std::optional<Tensor>>("memory_key_padding_mask", false), parameter<bool>("tgt_is_causal", false), parameter<bool>("memory_is_causal", false)};
static eg_value call_nn_TransformerDecoder_forward_0(const Arguments& a) { nn::DecoderForwardOptions options; a.assign(3, options.tgt_mask); a.assign(4, options.memory_mask); a.assign(5, options.tgt_key_padding_mask); a.assign(6, options.memory_key_padding_mask); a.assign(7, options.tgt_is_causal); a.assign(8, options.memory_is_causal); return to_value(a.get<nn::TransformerDecoder>(0).forward(a.get<Tensor>(1), a.get<Tensor>(2), options)); }
extern constexpr Overload k_nn_TransformerDecoder_forward[] = {{k_nn_TransformerDecoder_forward_0, call_nn_TransformerDecoder_forward_0}};
constexpr Parameter k_nn_TransformerDecoderLayer_0[] = {parameter<int64_t>("d_model", true), parameter<int64_t>("nhead", true), parameter<int64_t>("dim_feedforward", false), parameter<double>("dropout", false), parameter<std::string>("activation", false), parameter<double>("layer_norm_eps", false), parameter<bool>("batch_first", false), parameter<bool>("norm_first", false), parameter<bool>("bias", false)};
static eg_value call_nn_TransformerDecoderLayer_0(const Arguments& a) { nn::TransformerLayerOptions options; a.assign(2, options.dim_feedforward); a.assign(3, options.dropout); a.assign(4, options.activation); a.assign(5, options.layer_norm_eps); a.assign(6, options.batch_first); a.assign(7, options.norm_first); a.assign(8, options.bias); return a.adopt<nn::Module>(new nn::TransformerDecoderLayer(a.get<int64_t>(0), a.get<int64_t>(1), options)); }
extern constexpr Overload k_nn_TransformerDecoderLayer[] = {{k_nn_TransformerDecoderLayer_0, call_nn_TransformerDecoderLayer_0}};
constexpr Parameter k_nn_TransformerDecoderLayer_forward_0[] = {parameter<nn::TransformerDecoderLayer>("self", true), parameter<Tensor>("tgt", true), parameter<Tensor>("memory", true), parameter<std::optional<Tensor>>("tgt_mask", false), parameter<std::optional<Tensor>>("memory_mask", false), parameter<std::optional<Tensor>>("tgt_key_padding_mask", false), parameter<std::optional<Tensor>>("memory_key_padding_mask", false), parameter<bool>("tgt_is_causal", false), parameter<bool>("memory_is_causal", false)};
static eg_value call_nn_TransformerDecoderLayer_forward_0(const Arguments& a) { nn::DecoderForwardOptions options; a.assign(3, options.tgt_mask); a.assign(4, options.memory_mask); a.assign(5, options.tgt_key_padding_mask); a.assign(6, options.memory_key_padding_mask); a.assign(7, options.tgt_is_causal); a.assign(8, options.memory_is_causal); return to_value(a.get<nn::TransformerDecoderLayer>(0).forward(a.get<Tensor>(1), a.get<Tensor>(2), options)); }
extern constexpr Overload k_nn_TransformerDecoderLayer_forward[] = {{k_nn_TransformerDecoderLayer_forward_0, call_nn_TransformerDecoderLayer_forward_0}};
constexpr Parameter k_nn_TransformerEncoder_0[] = {parameter<nn::TransformerEncoderLayer>("encoder_layer", true), parameter<int64_t>("num_layers", true), parameter<nn::Layer*>("norm", false), parameter<bool>("enable_nested_tensor", false), parameter<bool>("mask_check", false)};
static eg_value call_nn_TransformerEncoder_0(const Arguments& a) { return a.adopt<nn::Module>(new nn::TransformerEncoder(a.get<nn::TransformerEncoderLayer>(0), a.get<int64_t>(1), a.get<nn::Layer*>(2, nullptr), a.get<bool>(3, true), a.get<bool>(4, true))); }
extern constexpr Overload k_nn_TransformerEncoder[] = {{k_nn_TransformerEncoder_0, call_nn_TransformerEncoder_0}};
constexpr Parameter k_nn_TransformerEncoder_forward_0[] = {parameter<nn::TransformerEncoder>("self", true), parameter<Tensor>("src", true), parameter<std::optional<Tensor>>("mask", false), parameter<std::optional<Tensor>>("src_key_padding_mask", false), parameter<std::optional<bool>>("is_causal", false)};
static eg_value call_nn_TransformerEncoder_forward_0(const Arguments& a) { return to_value(a.get<nn::TransformerEncoder>(0).forward(a.get<Tensor>(1), a.get_or_empty<OptionalTensor>(2), a.get_or_empty<OptionalTensor>(3), a.get_or_empty<std::optional<bool>>(4))); }
extern constexpr Overload k_nn_TransformerEncoder_forward[] = {{k_nn_TransformerEncoder_forward_0, call_nn_TransformerEncoder_forward_0}};
static eg_value call_nn_TransformerEncoderLayer_0(const Arguments& a) { nn::TransformerLayerOptions options; a.assign(2, options.dim_feedforward); a.assign(3, options.dropout); a.assign(4, options.activation); a.assign(5, options.layer_norm_eps); a.assign(6, options.batch_first); a.assign(7, options.norm_first); a.assign(8, options.bias); return a.adopt<nn::Module>(new nn::TransformerEncoderLayer(a.get<int64_t>(0), a.get<int64_t>(1), options)); }
extern constexpr Overload k_nn_TransformerEncoderLayer[] = {{k_nn_TransformerDecoderLayer_0, call_nn_TransformerEncoderLayer_0}};
constexpr Parameter k_nn_TransformerEncoderLayer_forward_0[] = {parameter<nn::TransformerEncoderLayer>("self", true), parameter<Tensor>("src", true), parameter<std::optional<Tensor>>("src_mask", false), parameter<std::optional<Tensor>>("src_key_padding_mask", false), parameter<bool>("is_causal", false)};
static eg_value call_nn_TransformerEncoderLayer_forward_0(const Arguments& a) { nn::EncoderForwardOptions options; a.assign(2, options.src_mask); a.assign(3, options.src_key_padding_mask); a.assign(4, options.is_causal); return to_value(a.get<nn::TransformerEncoderLayer>(0).forward(a.get<Tensor>(1), options)); }
extern constexpr Overload k_nn_TransformerEncoderLayer_forward[] = {{k_nn_TransformerEncoderLayer_forward_0, call_nn_TransformerEncoderLayer_forward_0}};
constexpr Parameter k_nn_TripletMarginLoss_0[] = {parameter<double>("margin", false), parameter<double>("p", false), parameter<double>("eps", false), parameter<bool>("swap", false), parameter<std::optional<bool>>("size_average", false), parameter<std::optional<bool>>("reduce", false), parameter<std::string>("reduction", false)};
static eg_value call_nn_TripletMarginLoss_0(const Arguments& a) { TripletMarginLossOptions options; a.assign(0, options.margin); a.assign(1, options.p); a.assign(2, options.eps); a.assign(3, options.swap); a.assign(4, options.size_average); a.assign(5, options.reduce); a.assign(6, options.reduction); return a.adopt<nn::Module>(new nn::TripletMarginLoss(options)); }
extern constexpr Overload k_nn_TripletMarginLoss[] = {{k_nn_TripletMarginLoss_0, call_nn_TripletMarginLoss_0}};
constexpr Parameter k_nn_TripletMarginLoss_forward_0[] = {parameter<nn::TripletMarginLoss>("self", true), parameter<Tensor>("anchor", true), parameter<Tensor>("positive", true), parameter<Tensor>("negative", true)};
static eg_value call_nn_TripletMarginLoss_forward_0(const Arguments& a) { return to_value(a.get<nn::TripletMarginLoss>(0).forward(a.get<Tensor>(1), a.get<Tensor>(2), a.get<Tensor>(3))); }
extern constexpr Overload k_nn_TripletMarginLoss_forward[] = {{k_nn_TripletMarginLoss_forward_0, call_nn_TripletMarginLoss_forward_0}};
constexpr Parameter k_nn_Unflatten_0[] = {parameter<int64_t>("dim", true), parameter<IntList>("unflattened_size", true)};
static eg_value call_nn_Unflatten_0(const Arguments& a) { return a.adopt<nn::Module>(new nn::Unflatten(a.get<int64_t>(0), a.get<IntList>(1))); }
extern constexpr Overload k_nn_Unflatten[] = {{k_nn_Unflatten_0, call_nn_Unflatten_0}};
constexpr Parameter k_nn_Unfold_0[] = {parameter<IntList>("kernel_size", true), parameter<IntList>("dilation", false), parameter<IntList>("padding", false), parameter<IntList>("stride", false)};
static eg_value call_nn_Unfold_0(const Arguments& a) { FoldOptions options; a.assign(1, options.dilation); a.assign(2, options.padding); a.assign(3, options.stride); return a.adopt<nn::Module>(new nn::Unfold(a.get<IntList>(0), options)); }
extern constexpr Overload k_nn_Unfold[] = {{k_nn_Unfold_0, call_nn_Unfold_0}};
constexpr Parameter k_nn_Upsample_0[] = {parameter<IntList>("size", false), parameter<std::vector<double>>("scale_factor", false), parameter<std::string>("mode", false), parameter<std::optional<bool>>("align_corners", false), parameter<std::optional<bool>>("recompute_scale_factor", false), parameter<bool>("antialias", false)};
static eg_value call_nn_Upsample_0(const Arguments& a) { InterpolateOptions options; a.assign(0, options.size); a.assign(1, options.scale_factor); a.assign(2, options.mode); a.assign(3, options.align_corners); a.assign(4, options.recompute_scale_factor); a.assign(5, options.antialias); return a.adopt<nn::Module>(new nn::Upsample(options)); }
extern constexpr Overload k_nn_Upsample[] = {{k_nn_Upsample_0, call_nn_Upsample_0}};
static eg_value call_nn_ZeroPad1d_0(const Arguments& a) { return a.adopt<nn::Module>(new nn::ZeroPad1d(a.get<IntList>(0))); }
extern constexpr Overload k_nn_ZeroPad1d[] = {{k_nn_CircularPad1d_0, call_nn_ZeroPad1d_0}};
static eg_value call_nn_ZeroPad2d_0(const Arguments& a) { return a.adopt<nn::Module>(new nn::ZeroPad2d(a.get<IntList>(0))); }
extern constexpr Overload k_nn_ZeroPad2d[] = {{k_nn_CircularPad1d_0, call_nn_ZeroPad2d_0}};
constexpr Parameter k_nn_dequantize_0[] = {parameter<nn::Module>("model", true)};
static eg_value call_nn_dequantize_0(const Arguments& a) { everygrad::nn::dequantize(a.get<nn::Module>(0)); return kNone; }
constexpr Parameter k_nn_dequantize_1[] = {parameter<StateDict>("weights", true)};
static eg_value call_nn_dequantize_1(const Arguments& a) { everygrad::nn::dequantize(a.get<StateDict>(0)); return kNone; }
extern constexpr Overload k_nn_dequantize[] = {{k_nn_dequantize_0, call_nn_dequantize_0}, {k_nn_dequantize_1, call_nn_dequantize_1}};
constexpr Parameter k_nn_generate_square_subsequent_mask_0[] = {parameter<int64_t>("sz", true), parameter<std::optional<DType>>("dtype", false), parameter<std::optional<Device>>("device", false), parameter<bool>("requires_grad", false)};
static eg_value call_nn_generate_square_subsequent_mask_0(const Arguments& a) { TensorOptions options; a.assign(1, options.dtype); a.assign(2, options.device); a.assign(3, options.requires_grad); return to_value(everygrad::nn::generate_square_subsequent_mask(a.get<int64_t>(0), options)); }
extern constexpr Overload k_nn_generate_square_subsequent_mask[] = {{k_nn_generate_square_subsequent_mask_0, call_nn_generate_square_subsequent_mask_0}};
constexpr Parameter k_nn_init_calculate_gain_0[] = {parameter<std::string_view>("nonlinearity", true), parameter<std::optional<double>>("param", false)};
static eg_value call_nn_init_calculate_gain_0(const Arguments& a) { return to_value(everygrad::nn::init::calculate_gain(a.get<std::string_view>(0), a.get_or_empty<std::optional<double>>(1))); }
extern constexpr Overload k_nn_init_calculate_gain[] = {{k_nn_init_calculate_gain_0, call_nn_init_calculate_gain_0}};
constexpr Parameter k_nn_init_constant_in_place_0[] = {parameter<Tensor>("tensor", true), parameter<Scalar>("val", true)};
static eg_value call_nn_init_constant_in_place_0(const Arguments& a) { return to_value(everygrad::nn::init::constant_(a.get<Tensor>(0), a.get<Scalar>(1))); }
extern constexpr Overload k_nn_init_constant_in_place[] = {{k_nn_init_constant_in_place_0, call_nn_init_constant_in_place_0}};
constexpr Parameter k_nn_init_dirac_in_place_0[] = {parameter<Tensor>("tensor", true), parameter<int64_t>("groups", false)};
static eg_value call_nn_init_dirac_in_place_0(const Arguments& a) { return to_value(everygrad::nn::init::dirac_(a.get<Tensor>(0), a.get<int64_t>(1, 1))); }
extern constexpr Overload k_nn_init_dirac_in_place[] = {{k_nn_init_dirac_in_place_0, call_nn_init_dirac_in_place_0}};
constexpr Parameter k_nn_init_eye_in_place_0[] = {parameter<Tensor>("tensor", true)};
static eg_value call_nn_init_eye_in_place_0(const Arguments& a) { return to_value(everygrad::nn::init::eye_(a.get<Tensor>(0))); }
extern constexpr Overload k_nn_init_eye_in_place[] = {{k_nn_init_eye_in_place_0, call_nn_init_eye_in_place_0}};
constexpr Parameter k_nn_init_kaiming_normal_in_place_0[] = {parameter<Tensor>("tensor", true), parameter<double>("a", false), parameter<std::string_view>("mode", false), parameter<std::string_view>("nonlinearity", false)};
static eg_value call_nn_init_kaiming_normal_in_place_0(const Arguments& a) { return to_value(everygrad::nn::init::kaiming_normal_(a.get<Tensor>(0), a.get<double>(1, 0), a.get<std::string_view>(2, "fan_in"), a.get<std::string_view>(3, "leaky_relu"))); }
extern constexpr Overload k_nn_init_kaiming_normal_in_place[] = {{k_nn_init_kaiming_normal_in_place_0, call_nn_init_kaiming_normal_in_place_0}};
static eg_value call_nn_init_kaiming_uniform_in_place_0(const Arguments& a) { return to_value(everygrad::nn::init::kaiming_uniform_(a.get<Tensor>(0), a.get<double>(1, 0), a.get<std::string_view>(2, "fan_in"), a.get<std::string_view>(3, "leaky_relu"))); }
extern constexpr Overload k_nn_init_kaiming_uniform_in_place[] = {{k_nn_init_kaiming_normal_in_place_0, call_nn_init_kaiming_uniform_in_place_0}};
constexpr Parameter k_nn_init_normal_in_place_0[] = {parameter<Tensor>("tensor", true), parameter<double>("mean", false), parameter<double>("std", false)};
static eg_value call_nn_init_normal_in_place_0(const Arguments& a) { return to_value(everygrad::nn::init::normal_(a.get<Tensor>(0), a.get<double>(1, 0), a.get<double>(2, 1))); }
extern constexpr Overload k_nn_init_normal_in_place[] = {{k_nn_init_normal_in_place_0, call_nn_init_normal_in_place_0}};
static eg_value call_nn_init_ones_in_place_0(const Arguments& a) { return to_value(everygrad::nn::init::ones_(a.get<Tensor>(0))); }
extern constexpr Overload k_nn_init_ones_in_place[] = {{k_nn_init_eye_in_place_0, call_nn_init_ones_in_place_0}};
constexpr Parameter k_nn_init_orthogonal_in_place_0[] = {parameter<Tensor>("tensor", true), parameter<double>("gain", false)};
static eg_value call_nn_init_orthogonal_in_place_0(const Arguments& a) { return to_value(everygrad::nn::init::orthogonal_(a.get<Tensor>(0), a.get<double>(1, 1))); }
extern constexpr Overload k_nn_init_orthogonal_in_place[] = {{k_nn_init_orthogonal_in_place_0, call_nn_init_orthogonal_in_place_0}};
constexpr Parameter k_nn_init_trunc_normal_in_place_0[] = {parameter<Tensor>("tensor", true), parameter<double>("mean", false), parameter<double>("std", false), parameter<double>("a", false), parameter<double>("b", false)};
static eg_value call_nn_init_trunc_normal_in_place_0(const Arguments& a) { return to_value(everygrad::nn::init::trunc_normal_(a.get<Tensor>(0), a.get<double>(1, 0), a.get<double>(2, 1), a.get<double>(3, -2), a.get<double>(4, 2))); }
extern constexpr Overload k_nn_init_trunc_normal_in_place[] = {{k_nn_init_trunc_normal_in_place_0, call_nn_init_trunc_normal_in_place_0}};
constexpr Parameter k_nn_init_uniform_in_place_0[] = {parameter<Tensor>("tensor", true), parameter<double>("a", false), parameter<double>("b", false)};
static eg_value call_nn_init_uniform_in_place_0(const Arguments& a) { return to_value(everygrad::nn::init::uniform_(a.get<Tensor>(0), a.get<double>(1, 0), a.get<double>(2, 1))); }
extern constexpr Overload k_nn_init_uniform_in_place[] = {{k_nn_init_uniform_in_place_0, call_nn_init_uniform_in_place_0}};
static eg_value call_nn_init_xavier_normal_in_place_0(const Arguments& a) { return to_value(everygrad::nn::init::xavier_normal_(a.get<Tensor>(0), a.get<double>(1, 1))); }
extern constexpr Overload k_nn_init_xavier_normal_in_place[] = {{k_nn_init_orthogonal_in_place_0, call_nn_init_xavier_normal_in_place_0}};
static eg_value call_nn_init_xavier_uniform_in_place_0(const Arguments& a) { return to_value(everygrad::nn::init::xavier_uniform_(a.get<Tensor>(0), a.get<double>(1, 1))); }
extern constexpr Overload k_nn_init_xavier_uniform_in_place[] = {{k_nn_init_orthogonal_in_place_0, call_nn_init_xavier_uniform_in_place_0}};
static eg_value call_nn_init_zeros_in_place_0(const Arguments& a) { return to_value(everygrad::nn::init::zeros_(a.get<Tensor>(0))); }
extern constexpr Overload k_nn_init_zeros_in_place[] = {{k_nn_init_eye_in_place_0, call_nn_init_zeros_in_place_0}};
constexpr Parameter k_nn_load_state_dict_0[] = {parameter<StateDict>("destination", true), parameter<StateDict>("source", true), parameter<bool>("strict", false), parameter<std::function<std::string(const std::string&)>>("rename", false)};
static eg_value call_nn_load_state_dict_0(const Arguments& a) { nn::LoadOptions options; a.assign(2, options.strict); a.assign(3, options.rename); return to_value(everygrad::nn::load_state_dict(a.get<StateDict>(0), a.get<StateDict>(1), options)); }
extern constexpr Overload k_nn_load_state_dict[] = {{k_nn_load_state_dict_0, call_nn_load_state_dict_0}};
constexpr Parameter k_nn_quantize_0[] = {parameter<nn::Module>("model", true), parameter<int64_t>("bits", false), parameter<std::vector<std::string>>("skip_modules", false)};
static eg_value call_nn_quantize_0(const Arguments& a) { nn::QuantizeOptions options; a.assign(1, options.bits); a.assign(2, options.skip_modules); everygrad::nn::quantize(a.get<nn::Module>(0), options); return kNone; }
constexpr Parameter k_nn_quantize_1[] = {parameter<StateDict>("weights", true), parameter<int64_t>("bits", false), parameter<std::vector<std::string>>("skip_modules", false)};
static eg_value call_nn_quantize_1(const Arguments& a) { nn::QuantizeOptions options; a.assign(1, options.bits); a.assign(2, options.skip_modules); everygrad::nn::quantize(a.get<StateDict>(0), options); return kNone; }
extern constexpr Overload k_nn_quantize[] = {{k_nn_quantize_0, call_nn_quantize_0}, {k_nn_quantize_1, call_nn_quantize_1}};
static eg_value call_nn_quantized_bits_0(const Arguments& a) { return to_value(everygrad::nn::quantized_bits(a.get<Tensor>(0))); }
extern constexpr Overload k_nn_quantized_bits[] = {{k_nn_init_eye_in_place_0, call_nn_quantized_bits_0}};
constexpr Parameter k_nn_utils_clip_grad_norm_in_place_0[] = {parameter<TensorList>("parameters", true), parameter<double>("max_norm", true), parameter<double>("norm_type", false), parameter<bool>("error_if_nonfinite", false)};
static eg_value call_nn_utils_clip_grad_norm_in_place_0(const Arguments& a) { return to_value(everygrad::nn::utils::clip_grad_norm_(a.get<TensorList>(0), a.get<double>(1), a.get<double>(2, 2), a.get<bool>(3, false))); }
extern constexpr Overload k_nn_utils_clip_grad_norm_in_place[] = {{k_nn_utils_clip_grad_norm_in_place_0, call_nn_utils_clip_grad_norm_in_place_0}};
constexpr Parameter k_nn_utils_clip_grad_value_in_place_0[] = {parameter<TensorList>("parameters", true), parameter<double>("clip_value", true)};
static eg_value call_nn_utils_clip_grad_value_in_place_0(const Arguments& a) { everygrad::nn::utils::clip_grad_value_(a.get<TensorList>(0), a.get<double>(1)); return kNone; }
extern constexpr Overload k_nn_utils_clip_grad_value_in_place[] = {{k_nn_utils_clip_grad_value_in_place_0, call_nn_utils_clip_grad_value_in_place_0}};
constexpr Parameter k_nn_utils_remove_spectral_norm_0[] = {parameter<nn::HookableLayer>("module", true), parameter<std::string>("name", false)};
static eg_value call_nn_utils_remove_spectral_norm_0(const Arguments& a) { everygrad::nn::utils::remove_spectral_norm(a.get<nn::HookableLayer>(0), a.get<std::string>(1, "weight")); return kNone; }
extern constexpr Overload k_nn_utils_remove_spectral_norm[] = {{k_nn_utils_remove_spectral_norm_0, call_nn_utils_remove_spectral_norm_0}};
static eg_value call_nn_utils_remove_weight_norm_0(const Arguments& a) { everygrad::nn::utils::remove_weight_norm(a.get<nn::HookableLayer>(0), a.get<std::string>(1, "weight")); return kNone; }
extern constexpr Overload k_nn_utils_remove_weight_norm[] = {{k_nn_utils_remove_spectral_norm_0, call_nn_utils_remove_weight_norm_0}};
constexpr Parameter k_nn_utils_rnn_pack_padded_sequence_0[] = {parameter<Tensor>("input", true), parameter<IntList>("lengths", true), parameter<bool>("batch_first", false), parameter<bool>("enforce_sorted", false)};
static eg_value call_nn_utils_rnn_pack_padded_sequence_0(const Arguments& a) { return to_value(everygrad::nn::utils::rnn::pack_padded_sequence(a.get<Tensor>(0), a.get<IntList>(1), a.get<bool>(2, false), a.get<bool>(3, true))); }
extern constexpr Overload k_nn_utils_rnn_pack_padded_sequence[] = {{k_nn_utils_rnn_pack_padded_sequence_0, call_nn_utils_rnn_pack_padded_sequence_0}};
constexpr Parameter k_nn_utils_rnn_pack_sequence_0[] = {parameter<std::vector<Tensor>>("sequences", true), parameter<bool>("enforce_sorted", false)};
static eg_value call_nn_utils_rnn_pack_sequence_0(const Arguments& a) { return to_value(everygrad::nn::utils::rnn::pack_sequence(a.get<std::vector<Tensor>>(0), a.get<bool>(1, true))); }
extern constexpr Overload k_nn_utils_rnn_pack_sequence[] = {{k_nn_utils_rnn_pack_sequence_0, call_nn_utils_rnn_pack_sequence_0}};
constexpr Parameter k_nn_utils_rnn_pad_packed_sequence_0[] = {parameter<nn::utils::rnn::PackedSequence>("sequence", true), parameter<bool>("batch_first", false), parameter<double>("padding_value", false), parameter<std::optional<int64_t>>("total_length", false)};
static eg_value call_nn_utils_rnn_pad_packed_sequence_0(const Arguments& a) { return to_value(everygrad::nn::utils::rnn::pad_packed_sequence(a.get<nn::utils::rnn::PackedSequence>(0), a.get<bool>(1, false), a.get<double>(2, 0), a.get_or_empty<std::optional<int64_t>>(3))); }
extern constexpr Overload k_nn_utils_rnn_pad_packed_sequence[] = {{k_nn_utils_rnn_pad_packed_sequence_0, call_nn_utils_rnn_pad_packed_sequence_0}};
constexpr Parameter k_nn_utils_rnn_pad_sequence_0[] = {parameter<std::vector<Tensor>>("sequences", true), parameter<bool>("batch_first", false), parameter<double>("padding_value", false), parameter<std::string_view>("padding_side", false)};
static eg_value call_nn_utils_rnn_pad_sequence_0(const Arguments& a) { return to_value(everygrad::nn::utils::rnn::pad_sequence(a.get<std::vector<Tensor>>(0), a.get<bool>(1, false), a.get<double>(2, 0), a.get<std::string_view>(3, "right"))); }
extern constexpr Overload k_nn_utils_rnn_pad_sequence[] = {{k_nn_utils_rnn_pad_sequence_0, call_nn_utils_rnn_pad_sequence_0}};
constexpr Parameter k_nn_utils_spectral_norm_0[] = {parameter<nn::HookableLayer>("module", true), parameter<std::string>("name", false), parameter<int64_t>("n_power_iterations", false), parameter<double>("eps", false), parameter<std::optional<int64_t>>("dim", false)};
static eg_value call_nn_utils_spectral_norm_0(const Arguments& a) { everygrad::nn::utils::spectral_norm(a.get<nn::HookableLayer>(0), a.get<std::string>(1, "weight"), a.get<int64_t>(2, 1), a.get<double>(3, 1e-12), a.get_or_empty<std::optional<int64_t>>(4)); return kNone; }
extern constexpr Overload k_nn_utils_spectral_norm[] = {{k_nn_utils_spectral_norm_0, call_nn_utils_spectral_norm_0}};
constexpr Parameter k_nn_utils_weight_norm_0[] = {parameter<nn::HookableLayer>("module", true), parameter<std::string>("name", false), parameter<std::optional<int64_t>>("dim", false)};
static eg_value call_nn_utils_weight_norm_0(const Arguments& a) { everygrad::nn::utils::weight_norm(a.get<nn::HookableLayer>(0), a.get<std::string>(1, "weight"), a.get<std::optional<int64_t>>(2, 0)); return kNone; }
extern constexpr Overload k_nn_utils_weight_norm[] = {{k_nn_utils_weight_norm_0, call_nn_utils_weight_norm_0}};

}  // namespace everygrad::c_api
// NOLINTEND
