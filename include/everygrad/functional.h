// The op table, part two: PyTorch's `torch.nn.functional`, which TypeScript calls `F`. ops.h describes the form.
//
// An options struct stands for PyTorch's remaining arguments, in their order. A size given as one number serves
// every spatial dimension. With `inplace`, a function gives `input` its result.
#pragma once

#include <string>

#include "everygrad/tensor.h"

namespace everygrad {

/// A convolution's padding: sizes, "valid" for none, or "same" for an output as large as the input.
class Padding {
 public:
  Padding(const IntList& sizes) : sizes_(sizes) {}
  Padding(std::initializer_list<int64_t> sizes) : sizes_(sizes) {}
  template <std::integral T>
  Padding(T size) : sizes_(size) {}
  Padding(std::string_view name);
  template <size_t N>
  Padding(const char (&name)[N]) : Padding(std::string_view(name)) {}

  const IntList& sizes() const { return sizes_; }
  bool is_same() const { return is_same_; }

 private:
  IntList sizes_ = 0;
  bool is_same_ = false;
};

/// The size of an adaptive pool's output. An entry of `kInputSize`, which is Python's `None`, keeps the input's.
using OutputSize = IntList;
inline constexpr int64_t kInputSize = INT64_MIN;

// Activations

/// `input` where it is positive, and `negative_slope` times it elsewhere.
Tensor leaky_relu(const Tensor& input, double negative_slope = 0.01, bool inplace = false);
/// As `leaky_relu`, with a learnt slope: one for all channels, or one for each.
Tensor prelu(const Tensor& input, const Tensor& weight);
/// Limits the values to [0, 6].
Tensor relu6(const Tensor& input, bool inplace = false);
/// `input` where it is positive, and alpha * (exp(input) - 1) elsewhere.
Tensor elu(const Tensor& input, double alpha = 1, bool inplace = false);
/// The `elu` that is scaled to keep a mean of 0 and a variance of 1.
Tensor selu(const Tensor& input, bool inplace = false);
/// The Gaussian error linear unit; `approximate` is "none" or "tanh".
Tensor gelu(const Tensor& input, std::string_view approximate = "none");
/// input * sigmoid(input).
Tensor silu(const Tensor& input, bool inplace = false);
/// input * tanh(softplus(input)).
Tensor mish(const Tensor& input, bool inplace = false);
/// The first half along `dim`, times the sigmoid of the second.
Tensor glu(const Tensor& input, int64_t dim = -1);
/// log(1 + exp(beta * input)) / beta, and `input` itself where beta * input is above `threshold`.
Tensor softplus(const Tensor& input, double beta = 1, double threshold = 20);
/// input / (1 + |input|).
Tensor softsign(const Tensor& input);
/// log(sigmoid(input)), computed stably.
Tensor logsigmoid(const Tensor& input);
/// Limits the values to [min_val, max_val], with no gradient at the bounds.
Tensor hardtanh(const Tensor& input, Scalar min_val = -1, Scalar max_val = 1, bool inplace = false);
/// relu6(input + 3) / 6.
Tensor hardsigmoid(const Tensor& input, bool inplace = false);
/// input * hardsigmoid(input).
Tensor hardswish(const Tensor& input, bool inplace = false);

// Layers

struct EmbeddingOptions {
  /// A row that gets no gradient.
  std::optional<int64_t> padding_idx = {};
  /// Rows that are looked up are first scaled, in place, to at most this norm.
  std::optional<double> max_norm = {};
  double norm_type = 2;
  /// Whether a row's gradient is divided by the number of times that it was looked up.
  bool scale_grad_by_freq = false;
  /// Has no effect: gradients are dense.
  bool sparse = false;
};

struct AttentionOptions {
  /// True where a query may attend to a key, or floats to add to the scores.
  OptionalTensor attn_mask = {};
  double dropout_p = 0;
  bool is_causal = false;
  /// None is 1 / sqrt(the size of a query).
  std::optional<double> scale = {};
  /// Whether groups of the query's heads share a head of the key and the value.
  bool enable_gqa = false;
};

/// input @ weight.T + bias.
Tensor linear(const Tensor& input, const Tensor& weight, const OptionalTensor& bias = {});
/// The rows of `weight` that `input` names.
Tensor embedding(const Tensor& input, const Tensor& weight, const EmbeddingOptions& options = {});
/// A new last dimension, with 1 at each index. -1 classes are one more than the largest, if `input` came from the host.
Tensor one_hot(const Tensor& input, int64_t num_classes = -1);
/// While training, zeroes each element with probability `p`, and scales the rest by 1 / (1 - p).
Tensor dropout(const Tensor& input, double p = 0.5, bool training = true, bool inplace = false);
/// As `dropout`, for whole channels of images [N, C, ...].
Tensor dropout2d(const Tensor& input, double p = 0.5, bool training = true, bool inplace = false);
/// softmax(query @ key.T * scale + mask) @ value. A query that may attend to nothing gives zeros.
Tensor scaled_dot_product_attention(const Tensor& query, const Tensor& key, const Tensor& value,
                                    const AttentionOptions& options = {});

// Convolutions

struct ConvOptions {
  IntList stride = 1;
  Padding padding = 0;
  IntList dilation = 1;
  int64_t groups = 1;
};

struct ConvTransposeOptions {
  IntList stride = 1;
  IntList padding = 0;
  /// Added to one side of the output. It is below the stride or the dilation.
  IntList output_padding = 0;
  int64_t groups = 1;
  IntList dilation = 1;
};

struct FoldOptions {
  IntList dilation = 1;
  IntList padding = 0;
  IntList stride = 1;
};

/// The cross-correlation of signals [N, C, L] with filters [O, C / groups, K].
Tensor conv1d(const Tensor& input, const Tensor& weight, const OptionalTensor& bias = {},
              const ConvOptions& options = {});
/// The cross-correlation of images [N, C, H, W] with filters [O, C / groups, KH, KW].
Tensor conv2d(const Tensor& input, const Tensor& weight, const OptionalTensor& bias = {},
              const ConvOptions& options = {});
/// The transpose of `conv1d`, with filters [C, O / groups, K].
Tensor conv_transpose1d(const Tensor& input, const Tensor& weight, const OptionalTensor& bias = {},
                        const ConvTransposeOptions& options = {});
/// The transpose of `conv2d`, with filters [C, O / groups, KH, KW].
Tensor conv_transpose2d(const Tensor& input, const Tensor& weight, const OptionalTensor& bias = {},
                        const ConvTransposeOptions& options = {});
/// The windows of images [N, C, H, W], as columns [N, C * KH * KW, windows].
Tensor unfold(const Tensor& input, const IntList& kernel_size, const FoldOptions& options = {});
/// The transpose of `unfold`: images of `output_size`, in which overlapping windows add up.
Tensor fold(const Tensor& input, const IntList& output_size, const IntList& kernel_size,
            const FoldOptions& options = {});

// Pools

struct MaxPoolOptions {
  /// Empty is the kernel's size.
  IntList stride = {};
  IntList padding = 0;
  IntList dilation = 1;
  bool ceil_mode = false;
};

struct AvgPoolOptions {
  /// Empty is the kernel's size.
  IntList stride = {};
  IntList padding = 0;
  bool ceil_mode = false;
  bool count_include_pad = true;
  std::optional<int64_t> divisor_override = {};
};

/// The largest value in each window of signals [N, C, L]. The first of equals takes the gradient.
Tensor max_pool1d(const Tensor& input, const IntList& kernel_size, const MaxPoolOptions& options = {});
/// As `max_pool1d`, and the position of each value.
ValuesIndices max_pool1d_with_indices(const Tensor& input, const IntList& kernel_size,
                                      const MaxPoolOptions& options = {});
/// The largest value in each window of images [N, C, H, W]. The first of equals takes the gradient.
Tensor max_pool2d(const Tensor& input, const IntList& kernel_size, const MaxPoolOptions& options = {});
/// As `max_pool2d`, and the row-major position of each value in its image.
ValuesIndices max_pool2d_with_indices(const Tensor& input, const IntList& kernel_size,
                                      const MaxPoolOptions& options = {});
/// The mean of each window of signals.
Tensor avg_pool1d(const Tensor& input, const IntList& kernel_size, const AvgPoolOptions& options = {});
/// The mean of each window of images.
Tensor avg_pool2d(const Tensor& input, const IntList& kernel_size, const AvgPoolOptions& options = {});
/// The largest value in each of `output_size` cells laid over a signal.
Tensor adaptive_max_pool1d(const Tensor& input, const OutputSize& output_size);
/// As `adaptive_max_pool1d`, and the position of each value.
ValuesIndices adaptive_max_pool1d_with_indices(const Tensor& input, const OutputSize& output_size);
/// The largest value in each cell of a grid of `output_size` laid over an image.
Tensor adaptive_max_pool2d(const Tensor& input, const OutputSize& output_size);
/// As `adaptive_max_pool2d`, and the row-major position of each value in its image.
ValuesIndices adaptive_max_pool2d_with_indices(const Tensor& input, const OutputSize& output_size);
/// The mean of each of `output_size` cells laid over a signal.
Tensor adaptive_avg_pool1d(const Tensor& input, const OutputSize& output_size);
/// The mean of each cell of a grid of `output_size` laid over an image.
Tensor adaptive_avg_pool2d(const Tensor& input, const OutputSize& output_size);

// Padding and resizing

struct InterpolateOptions {
  /// Give either this or `scale_factor`.
  IntList size = {};
  std::vector<double> scale_factor = {};
  /// "nearest", "nearest-exact", "linear", "bilinear", "trilinear", "bicubic" or "area".
  std::string mode = "nearest";
  std::optional<bool> align_corners = {};
  std::optional<bool> recompute_scale_factor = {};
  /// For "bilinear" and "bicubic": whether shrinking widens the filter.
  bool antialias = false;
};

/// Pads the last dimensions, the last first, by pairs (before, after); negative amounts crop. `mode` is "constant",
/// "reflect", "replicate" or "circular".
Tensor pad(const Tensor& input, const IntList& pad, std::string_view mode = "constant", Scalar value = 0);
/// Resizes the one to three spatial dimensions of [N, C, ...].
Tensor interpolate(const Tensor& input, const InterpolateOptions& options = {});
/// Rearranges [..., C * r * r, H, W] as [..., C, H * r, W * r].
Tensor pixel_shuffle(const Tensor& input, int64_t upscale_factor);
/// The inverse of `pixel_shuffle`.
Tensor pixel_unshuffle(const Tensor& input, int64_t downscale_factor);

// Norms

struct BatchNormOptions {
  OptionalTensor weight = {};
  OptionalTensor bias = {};
  bool training = false;
  double momentum = 0.1;
  double eps = 1e-5;
};

struct InstanceNormOptions {
  OptionalTensor running_mean = {};
  OptionalTensor running_var = {};
  OptionalTensor weight = {};
  OptionalTensor bias = {};
  bool use_input_stats = true;
  double momentum = 0.1;
  double eps = 1e-5;
};

struct NormOptions {
  OptionalTensor weight = {};
  OptionalTensor bias = {};
  double eps = 1e-5;
};

/// Normalises each channel. Training uses the batch's statistics, and moves the running ones towards them.
Tensor batch_norm(const Tensor& input, const OptionalTensor& running_mean, const OptionalTensor& running_var,
                  const BatchNormOptions& options = {});
/// Normalises each channel of each sample.
Tensor instance_norm(const Tensor& input, const InstanceNormOptions& options = {});
/// Normalises each group of channels of each sample.
Tensor group_norm(const Tensor& input, int64_t num_groups, const NormOptions& options = {});
/// Normalises over the last dimensions, which have `normalized_shape`.
Tensor layer_norm(const Tensor& input, const IntList& normalized_shape, const NormOptions& options = {});
/// Divides by the root mean square over the last dimensions. An `eps` of none is float32's epsilon.
Tensor rms_norm(const Tensor& input, const IntList& normalized_shape, const OptionalTensor& weight = {},
                std::optional<double> eps = {});
/// Divides by the `p`-norm along `dim`, or by `eps` if that is larger.
Tensor normalize(const Tensor& input, double p = 2, const IntList& dim = 1, double eps = 1e-12);
/// The cosine of the angle between vectors along `dim`.
Tensor cosine_similarity(const Tensor& x1, const Tensor& x2, int64_t dim = 1, double eps = 1e-8);

// Losses

// `reduction` is "mean", "sum" or "none". `size_average` and `reduce` are its older spelling, and override it.

struct NLLLossOptions {
  /// One for each class.
  OptionalTensor weight = {};
  std::optional<bool> size_average = {};
  int64_t ignore_index = -100;
  std::optional<bool> reduce = {};
  std::string reduction = "mean";
};

struct CrossEntropyOptions {
  /// One for each class.
  OptionalTensor weight = {};
  std::optional<bool> size_average = {};
  int64_t ignore_index = -100;
  std::optional<bool> reduce = {};
  std::string reduction = "mean";
  double label_smoothing = 0;
};

struct ErrorLossOptions {
  std::optional<bool> size_average = {};
  std::optional<bool> reduce = {};
  std::string reduction = "mean";
  /// One for each element. A mean divides by their sum.
  OptionalTensor weight = {};
};

struct SmoothL1LossOptions {
  std::optional<bool> size_average = {};
  std::optional<bool> reduce = {};
  std::string reduction = "mean";
  double beta = 1;
};

struct HuberLossOptions {
  std::string reduction = "mean";
  double delta = 1;
  /// One for each element.
  OptionalTensor weight = {};
};

struct BinaryCrossEntropyOptions {
  OptionalTensor weight = {};
  std::optional<bool> size_average = {};
  std::optional<bool> reduce = {};
  std::string reduction = "mean";
};

struct BinaryCrossEntropyWithLogitsOptions {
  OptionalTensor weight = {};
  std::optional<bool> size_average = {};
  std::optional<bool> reduce = {};
  std::string reduction = "mean";
  /// The weight of positive examples.
  OptionalTensor pos_weight = {};
};

struct KLDivOptions {
  std::optional<bool> size_average = {};
  std::optional<bool> reduce = {};
  /// Also "batchmean", which divides the sum by the first size.
  std::string reduction = "mean";
  bool log_target = false;
};

/// The negative log likelihood of the classes in `target`, from log probabilities [N, C, ...].
Tensor nll_loss(const Tensor& input, const Tensor& target, const NLLLossOptions& options = {});
/// The cross-entropy of logits [N, C, ...] with `target`: class indices, or probabilities of the logits' shape.
Tensor cross_entropy(const Tensor& input, const Tensor& target, const CrossEntropyOptions& options = {});
/// The cross-entropy of probabilities with `target`. Logarithms stop at -100.
Tensor binary_cross_entropy(const Tensor& input, const Tensor& target, const BinaryCrossEntropyOptions& options = {});
/// As `binary_cross_entropy` of sigmoid(input), computed stably.
Tensor binary_cross_entropy_with_logits(const Tensor& input, const Tensor& target,
                                        const BinaryCrossEntropyWithLogitsOptions& options = {});
/// The Kullback-Leibler divergence of `target` from log probabilities.
Tensor kl_div(const Tensor& input, const Tensor& target, const KLDivOptions& options = {});
/// The squared error.
Tensor mse_loss(const Tensor& input, const Tensor& target, const ErrorLossOptions& options = {});
/// The absolute error.
Tensor l1_loss(const Tensor& input, const Tensor& target, const ErrorLossOptions& options = {});
/// Half the squared error up to `delta`, and a straight line beyond.
Tensor huber_loss(const Tensor& input, const Tensor& target, const HuberLossOptions& options = {});
/// `huber_loss` with a delta of `beta`, divided by `beta`.
Tensor smooth_l1_loss(const Tensor& input, const Tensor& target, const SmoothL1LossOptions& options = {});

}  // namespace everygrad
