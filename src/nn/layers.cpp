// Each layer initialises its parameters as PyTorch does, and passes them to one function of functional.h.
#include "everygrad/nn/layers.h"

#include <algorithm>

#include "autograd/state.h"
#include "base/check.h"
#include "everygrad/autograd.h"
#include "everygrad/operators.h"
#include "everygrad/ops.h"
#include "nn/draw.h"

namespace everygrad::nn {
namespace {

void register_weight_and_bias(Module& layer, Tensor& weight, Tensor& bias) {
  layer.register_parameter("weight", weight);
  layer.register_parameter("bias", bias);
}

/// Creates and registers a norm's weight and bias, initialised to the identity transform.
void make_affine(Module& layer, Tensor& weight, Tensor& bias, const Shape& shape, bool affine, bool has_bias) {
  if (affine) weight = ones(shape);
  if (affine && has_bias) bias = zeros(shape);
  register_weight_and_bias(layer, weight, bias);
}

Tensor draw_table(int64_t rows, int64_t columns, std::optional<int64_t> padding_idx) {
  Tensor table = randn({rows, columns});
  if (!padding_idx) return table;
  check(-rows <= *padding_idx && *padding_idx < rows, "padding_idx ", *padding_idx, " is outside a table of ", rows,
        " rows");
  return table.index_put_({*padding_idx}, 0);
}

/// Expands `sizes` to one number for each of `rank` dimensions.
IntList for_each_dim(const IntList& sizes, size_t rank, const char* name) {
  check(sizes.size() == 1 || sizes.size() == rank, name, " must be one number",
        rank == 1 ? "" : ", or one for each dimension", ": ", sizes);
  return sizes.size() == 1 ? IntList::filled(rank, sizes[0]) : sizes;
}

/// Converts a convolution's padding to the (before, after) pairs that `pad` takes.
IntList padding_pairs(const Tensor& weight, const ConvOptions& options) {
  const size_t rank = weight.shape().size() - 2;
  const IntList sizes = for_each_dim(options.padding.sizes(), rank, "padding");
  const IntList dilation = for_each_dim(options.dilation, rank, "dilation");
  IntList pairs;
  for (size_t d = rank; d-- > 0;) {
    const int64_t both = options.padding.is_same() ? dilation[d] * (weight.shape()[2 + d] - 1) : 2 * sizes[d];
    pairs.push_back(both / 2);
    pairs.push_back(both - both / 2);
  }
  return pairs;
}

}  // namespace

Linear::Linear(int64_t in_features, int64_t out_features, const LinearOptions& options) {
  const Call call("Linear");
  weight = draw(zeros({out_features, in_features}), in_features);
  if (options.bias) bias = draw(zeros(out_features), in_features);
  register_weight_and_bias(*this, weight, bias);
}

Tensor Linear::compute(const Tensor& input) {
  Tensor output = linear(input, weight, bias);
  // An adapter's update may be float32 where the layer is not.
  return adapter_ ? (output + adapter_->forward(input)).to(output.dtype()) : output;
}

Embedding::Embedding(int64_t num_embeddings, int64_t embedding_dim, const EmbeddingOptions& options)
    : options_(options) {
  const Call call("Embedding");
  weight = draw_table(num_embeddings, embedding_dim, options.padding_idx);
  register_parameter("weight", weight);
}

Tensor Embedding::compute(const Tensor& input) { return embedding(input, weight, options_); }

EmbeddingBag::EmbeddingBag(int64_t num_embeddings, int64_t embedding_dim, const EmbeddingBagOptions& options)
    : options_(options) {
  const Call call("EmbeddingBag");
  weight = draw_table(num_embeddings, embedding_dim, options.padding_idx);
  register_parameter("weight", weight);
}

Tensor EmbeddingBag::forward(const Tensor& input, const OptionalTensor& offsets,
                             const OptionalTensor& per_sample_weights) {
  const auto& [max_norm, norm_type, by_frequency, mode, sparse, include_last, padding] = options_;
  return embedding_bag(
      input, weight,
      {offsets, max_norm, norm_type, by_frequency, mode, sparse, per_sample_weights, include_last, padding});
}

Bilinear::Bilinear(int64_t in1_features, int64_t in2_features, int64_t out_features, const LinearOptions& options) {
  const Call call("Bilinear");
  weight = draw(zeros({out_features, in1_features, in2_features}), in1_features);
  if (options.bias) bias = draw(zeros(out_features), in1_features);
  register_weight_and_bias(*this, weight, bias);
}

Tensor Bilinear::forward(const Tensor& input1, const Tensor& input2) { return bilinear(input1, input2, weight, bias); }

PReLU::PReLU(int64_t num_parameters, double init) {
  const Call call("PReLU");
  weight = full(num_parameters, init);
  register_parameter("weight", weight);
}

Tensor PReLU::compute(const Tensor& input) { return prelu(input, weight); }

// The weight is stored channels-last, the layout that kernels read. Its gradient and optimizer state use the same
// layout.
void Convolution::make_parameters(size_t rank, IntList channels, int64_t groups, const IntList& kernel_size,
                                  int64_t biases) {
  Shape stored = for_each_dim(kernel_size, rank, "kernel_size");
  check(std::ranges::min(stored) > 0, "kernel_size must be positive: ", kernel_size);
  check(groups > 0 && channels[0] % groups == 0 && channels[1] % groups == 0, "groups must divide both ", channels[1],
        " and ", channels[0], " channels: ", groups);
  groups_ = groups;
  stored.push_back(channels[1] / groups);
  const int64_t fan_in = stored.product();
  stored.insert(0, channels[0]);
  weight = draw(zeros(stored).movedim(-1, 1).clone(), fan_in);
  if (biases > 0) bias = draw(zeros(biases), fan_in);
  register_weight_and_bias(*this, weight, bias);
}

Convolution::Convolution(const char* name, size_t rank, int64_t in_channels, int64_t out_channels,
                         const IntList& kernel_size, const ConvOptions& options) {
  const Call call(name);
  const std::string& mode = options.padding_mode;
  check(mode == "zeros" || mode == "reflect" || mode == "replicate" || mode == "circular",
        R"(padding_mode must be "zeros", "reflect", "replicate" or "circular", not ")", mode, "\"");
  check(!options.padding.is_same() || std::ranges::count(options.stride, 1) == std::ssize(options.stride),
        R"(the padding "same" needs a stride of 1, not )", options.stride);
  make_parameters(rank, {out_channels, in_channels}, options.groups, kernel_size, options.bias ? out_channels : 0);
  convolve_ = [rank, options](const Tensor& input, const Tensor& filters, const Tensor& biases) {
    const bool pads_with_zeros = options.padding_mode == "zeros";
    return std::array{conv1d, conv2d, conv3d}[rank - 1](
        pads_with_zeros ? input : pad(input, padding_pairs(filters, options), options.padding_mode), filters, biases,
        {options.stride, pads_with_zeros ? options.padding : 0, options.dilation, options.groups});
  };
}

Convolution::Convolution(const char* name, size_t rank, int64_t in_channels, int64_t out_channels,
                         const IntList& kernel_size, const ConvTransposeOptions& options)
    : is_transposed(true) {
  const Call call(name);
  check(options.padding_mode == "zeros", R"(padding_mode must be "zeros", not ")", options.padding_mode, "\"");
  make_parameters(rank, {in_channels, out_channels}, options.groups, kernel_size, options.bias ? out_channels : 0);
  convolve_ = [rank, options](const Tensor& input, const Tensor& filters, const Tensor& biases) {
    return std::array{conv_transpose1d, conv_transpose2d, conv_transpose3d}[rank - 1](
        input, filters, biases,
        {options.stride, options.padding, options.output_padding, options.groups, options.dilation});
  };
}

Tensor Convolution::compute(const Tensor& input) {
  Tensor output = convolve_(input, weight, bias);
  return adapter_ ? (output + adapter_->forward(input)).to(output.dtype()) : output;
}

Conv1d::Conv1d(int64_t in_channels, int64_t out_channels, const IntList& kernel_size, const ConvOptions& options)
    : Convolution("Conv1d", 1, in_channels, out_channels, kernel_size, options) {}

Conv2d::Conv2d(int64_t in_channels, int64_t out_channels, const IntList& kernel_size, const ConvOptions& options)
    : Convolution("Conv2d", 2, in_channels, out_channels, kernel_size, options) {}

Conv3d::Conv3d(int64_t in_channels, int64_t out_channels, const IntList& kernel_size, const ConvOptions& options)
    : Convolution("Conv3d", 3, in_channels, out_channels, kernel_size, options) {}

ConvTranspose1d::ConvTranspose1d(int64_t in_channels, int64_t out_channels, const IntList& kernel_size,
                                 const ConvTransposeOptions& options)
    : Convolution("ConvTranspose1d", 1, in_channels, out_channels, kernel_size, options) {}

ConvTranspose2d::ConvTranspose2d(int64_t in_channels, int64_t out_channels, const IntList& kernel_size,
                                 const ConvTransposeOptions& options)
    : Convolution("ConvTranspose2d", 2, in_channels, out_channels, kernel_size, options) {}

ConvTranspose3d::ConvTranspose3d(int64_t in_channels, int64_t out_channels, const IntList& kernel_size,
                                 const ConvTransposeOptions& options)
    : Convolution("ConvTranspose3d", 3, in_channels, out_channels, kernel_size, options) {}

ChannelNorm::ChannelNorm(const char* name, const IntList& ranks, int64_t num_features, const BatchNormOptions& options)
    : name_(name), ranks_(ranks), options_(options) {
  const Call call(name);
  make_affine(*this, weight, bias, num_features, options.affine, options.bias);
  if (options.track_running_stats) {
    running_mean = zeros(num_features);
    running_var = ones(num_features);
    num_batches_tracked = zeros({}, {.dtype = DType::int32});
  }
  register_buffer("running_mean", running_mean);
  register_buffer("running_var", running_var);
  register_buffer("num_batches_tracked", num_batches_tracked);
}

ChannelNorm::ChannelNorm(const char* name, const IntList& ranks, int64_t num_features,
                         const InstanceNormOptions& options)
    : ChannelNorm(
          name, ranks, num_features,
          BatchNormOptions{options.eps, options.momentum, options.affine, options.track_running_stats, options.bias}) {
  per_sample_ = true;
}

Tensor ChannelNorm::compute(const Tensor& input) {
  check(std::ranges::count(ranks_, input.dim()) > 0, name_, ": expected ", ranks_[0],
        ranks_.size() > 1 ? concat(" or ", ranks_[1]) : "", " dimensions: ", input.shape());
  if (!per_sample_) return normalize_batch(input);
  if (input.dim() == ranks_[0]) return compute(input.unsqueeze(0)).squeeze(0).clone();
  return instance_norm(input, {running_mean, running_var, weight, bias, training() || !running_mean.defined(),
                               options_.momentum.value_or(0), options_.eps});
}

Tensor ChannelNorm::normalize_batch(const Tensor& input) {
  const bool updates_stats = training() && running_mean.defined(), is_cumulative = updates_stats && !options_.momentum;
  // For a cumulative average, run with a momentum of 1 on copies, so that they receive this batch's statistics.
  const Tensor means = is_cumulative ? running_mean.clone() : running_mean;
  const Tensor variances = is_cumulative ? running_var.clone() : running_var;
  Tensor output =
      batch_norm(input, means, variances,
                 {weight, bias, training() || !running_mean.defined(), options_.momentum.value_or(1), options_.eps});
  if (updates_stats && num_batches_tracked.defined())
    autograd::update_state(num_batches_tracked, num_batches_tracked + 1);
  if (is_cumulative) {
    autograd::update_state(running_mean, lerp(running_mean, means, 1 / num_batches_tracked));
    autograd::update_state(running_var, lerp(running_var, variances, 1 / num_batches_tracked));
  }
  return output;
}

BatchNorm1d::BatchNorm1d(int64_t num_features, const BatchNormOptions& options)
    : ChannelNorm("BatchNorm1d", {2, 3}, num_features, options) {}

BatchNorm2d::BatchNorm2d(int64_t num_features, const BatchNormOptions& options)
    : ChannelNorm("BatchNorm2d", 4, num_features, options) {}

BatchNorm3d::BatchNorm3d(int64_t num_features, const BatchNormOptions& options)
    : ChannelNorm("BatchNorm3d", 5, num_features, options) {}

InstanceNorm1d::InstanceNorm1d(int64_t num_features, const InstanceNormOptions& options)
    : ChannelNorm("InstanceNorm1d", {2, 3}, num_features, options) {}

InstanceNorm2d::InstanceNorm2d(int64_t num_features, const InstanceNormOptions& options)
    : ChannelNorm("InstanceNorm2d", {3, 4}, num_features, options) {}

InstanceNorm3d::InstanceNorm3d(int64_t num_features, const InstanceNormOptions& options)
    : ChannelNorm("InstanceNorm3d", {4, 5}, num_features, options) {}

GroupNorm::GroupNorm(int64_t num_groups, int64_t num_channels, const GroupNormOptions& options)
    : num_groups_(num_groups), eps_(options.eps) {
  const Call call("GroupNorm");
  check(num_groups > 0 && num_channels % num_groups == 0, num_groups, " groups do not divide ", num_channels,
        " channels");
  make_affine(*this, weight, bias, num_channels, options.affine, options.bias);
}

Tensor GroupNorm::compute(const Tensor& input) { return group_norm(input, num_groups_, {weight, bias, eps_}); }

LayerNorm::LayerNorm(const IntList& normalized_shape, const LayerNormOptions& options)
    : normalized_shape_(normalized_shape), eps_(options.eps) {
  const Call call("LayerNorm");
  make_affine(*this, weight, bias, normalized_shape, options.elementwise_affine, options.bias);
}

Tensor LayerNorm::compute(const Tensor& input) { return layer_norm(input, normalized_shape_, {weight, bias, eps_}); }

RMSNorm::RMSNorm(const IntList& normalized_shape, const RMSNormOptions& options)
    : normalized_shape_(normalized_shape), eps_(options.eps) {
  const Call call("RMSNorm");
  if (options.elementwise_affine) weight = ones(normalized_shape);
  register_parameter("weight", weight);
}

Tensor RMSNorm::compute(const Tensor& input) { return rms_norm(input, normalized_shape_, weight, eps_); }

}  // namespace everygrad::nn
