// PyTorch's `torch.nn.functional`, called `F` in TypeScript. Declarations follow the conventions in ops.h.
//
// An options struct holds PyTorch's remaining arguments, in the same order. A size given as one number applies to every
// spatial dimension. With `inplace`, a function writes its result to `input`.
#pragma once

#include <string>

#include "everygrad/tensor.h"

namespace everygrad {

/// A convolution's padding: explicit sizes, "valid" for no padding, or "same" for an output of the input's size.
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

/// The output size of an adaptive pool. An entry of `kInputSize` (Python's `None`) keeps the input's size.
using OutputSize = IntList;
inline constexpr int64_t kInputSize = INT64_MIN;

// Activations

/// Returns `input` where it is positive, and negative_slope * input elsewhere.
Tensor leaky_relu(const Tensor& input, double negative_slope = 0.01, bool inplace = false);
/// Like `leaky_relu`, with a learned slope. `weight` holds one slope for all channels, or one per channel.
Tensor prelu(const Tensor& input, const Tensor& weight);
/// Clamps the values to [0, 6].
Tensor relu6(const Tensor& input, bool inplace = false);
/// Returns `input` where it is positive, and alpha * (exp(input) - 1) elsewhere.
Tensor elu(const Tensor& input, double alpha = 1, bool inplace = false);
/// Applies the scaled `elu`, whose constants preserve a mean of 0 and a variance of 1.
Tensor selu(const Tensor& input, bool inplace = false);
/// Applies the Gaussian error linear unit. `approximate` is "none" or "tanh".
Tensor gelu(const Tensor& input, std::string_view approximate = "none");
/// Returns input * sigmoid(input).
Tensor silu(const Tensor& input, bool inplace = false);
/// Returns input * tanh(softplus(input)).
Tensor mish(const Tensor& input, bool inplace = false);
/// Splits `input` along `dim` into halves a and b, and returns a * sigmoid(b).
Tensor glu(const Tensor& input, int64_t dim = -1);
/// Returns log(1 + exp(beta * input)) / beta, or `input` where beta * input exceeds `threshold`.
Tensor softplus(const Tensor& input, double beta = 1, double threshold = 20);
/// Returns input / (1 + |input|).
Tensor softsign(const Tensor& input);
/// Returns log(sigmoid(input)), computed stably.
Tensor logsigmoid(const Tensor& input);
/// Clamps the values to [min_val, max_val]. The gradient is zero at the bounds.
Tensor hardtanh(const Tensor& input, Scalar min_val = -1, Scalar max_val = 1, bool inplace = false);
/// Returns relu6(input + 3) / 6.
Tensor hardsigmoid(const Tensor& input, bool inplace = false);
/// Returns input * hardsigmoid(input).
Tensor hardswish(const Tensor& input, bool inplace = false);
/// Returns `input` where it is positive, and alpha * (exp(input / alpha) - 1) elsewhere.
Tensor celu(const Tensor& input, double alpha = 1, bool inplace = false);
/// Returns `input` where it is above `threshold`, and `value` elsewhere.
Tensor threshold(const Tensor& input, Scalar threshold, Scalar value, bool inplace = false);
/// Returns 0 where |input| is at most `lambd`, and `input` elsewhere.
Tensor hardshrink(const Tensor& input, double lambd = 0.5);
/// Moves each value towards zero by at most `lambd`.
Tensor softshrink(const Tensor& input, double lambd = 0.5);
/// Returns input - tanh(input).
Tensor tanhshrink(const Tensor& input);
/// Returns softmax(-input).
Tensor softmin(const Tensor& input, int64_t dim, std::optional<DType> dtype = {});
/// Draws a differentiable sample of a class from `logits`, at the temperature `tau`. With `hard` it is one-hot, and has
/// the gradient of the soft sample. `eps` has no effect.
Tensor gumbel_softmax(const Tensor& logits, double tau = 1, bool hard = false, double eps = 1e-10, int64_t dim = -1);

// Layers

struct EmbeddingOptions {
  /// The index of a row that receives no gradient.
  std::optional<int64_t> padding_idx = {};
  /// If set, each row that is looked up is first rescaled in place to at most this norm.
  std::optional<double> max_norm = {};
  double norm_type = 2;
  /// Whether a row's gradient is divided by the number of times that it was looked up.
  bool scale_grad_by_freq = false;
  /// Has no effect: gradients are dense.
  bool sparse = false;
};

struct EmbeddingBagOptions {
  /// For a 1-D input: where each bag starts. Each row of a 2-D input is a bag.
  OptionalTensor offsets = {};
  /// This and the next two are as in `embedding`.
  std::optional<double> max_norm = {};
  double norm_type = 2;
  bool scale_grad_by_freq = false;
  /// "sum", "mean" or "max".
  std::string mode = "mean";
  /// Has no effect: gradients are dense.
  bool sparse = false;
  /// For "sum": a factor for each index.
  OptionalTensor per_sample_weights = {};
  /// Whether the last offset is where the last bag ends.
  bool include_last_offset = false;
  /// An index that is left out of its bag.
  std::optional<int64_t> padding_idx = {};
};

struct AttentionOptions {
  /// A bool mask that is true where a query may attend to a key, or a float mask that is added to the scores.
  OptionalTensor attn_mask = {};
  double dropout_p = 0;
  bool is_causal = false;
  /// Defaults to 1 / sqrt(E), where E is the query's last dimension.
  std::optional<double> scale = {};
  /// Enables grouped-query attention, in which several query heads share one key and value head.
  bool enable_gqa = false;
  /// A sliding window: query i sees only the keys from i - window_size[0] to i + window_size[1]. -1 means no limit.
  /// One number stands for both.
  IntList window_size = -1;
};

/// Returns input @ weight.T + bias.
Tensor linear(const Tensor& input, const Tensor& weight, const OptionalTensor& bias = {});
/// Returns input1 @ weight[k] @ input2 + bias[k] for each output k, over the inputs' last dimension.
Tensor bilinear(const Tensor& input1, const Tensor& input2, const Tensor& weight, const OptionalTensor& bias = {});
/// Looks up the rows of `weight` at the indices in `input`.
Tensor embedding(const Tensor& input, const Tensor& weight, const EmbeddingOptions& options = {});
/// Looks up the rows of `weight` for each bag of indices, and combines them. An empty bag gives zeros.
Tensor embedding_bag(const Tensor& input, const Tensor& weight, const EmbeddingBagOptions& options = {});
/// One-hot encodes indices along a new last dimension. A `num_classes` of -1 means the largest index plus 1, and works
/// only if `input` was created from host data.
Tensor one_hot(const Tensor& input, int64_t num_classes = -1);
/// During training, zeroes each element with probability `p` and scales the rest by 1 / (1 - p).
Tensor dropout(const Tensor& input, double p = 0.5, bool training = true, bool inplace = false);
/// Like `dropout`, but zeroes whole channels of an input [N, C, L] or [C, L].
Tensor dropout1d(const Tensor& input, double p = 0.5, bool training = true, bool inplace = false);
/// Like `dropout`, but zeroes whole channels of an input [N, C, ...].
Tensor dropout2d(const Tensor& input, double p = 0.5, bool training = true, bool inplace = false);
/// Like `dropout`, but zeroes whole channels of an input [N, C, D, H, W] or [C, D, H, W].
Tensor dropout3d(const Tensor& input, double p = 0.5, bool training = true, bool inplace = false);
/// Returns softmax(query @ key.T * scale + mask) @ value. A query with every key masked out produces zeros.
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
  /// Extra size added to one side of the output. Must be smaller than the stride or the dilation.
  IntList output_padding = 0;
  int64_t groups = 1;
  IntList dilation = 1;
};

struct FoldOptions {
  IntList dilation = 1;
  IntList padding = 0;
  IntList stride = 1;
};

/// Applies a 1-D convolution (cross-correlation) to an input [N, C, L], with a weight [O, C / groups, K].
Tensor conv1d(const Tensor& input, const Tensor& weight, const OptionalTensor& bias = {},
              const ConvOptions& options = {});
/// Applies a 2-D convolution (cross-correlation) to an input [N, C, H, W], with a weight [O, C / groups, KH, KW].
Tensor conv2d(const Tensor& input, const Tensor& weight, const OptionalTensor& bias = {},
              const ConvOptions& options = {});
/// Applies a 3-D convolution to an input [N, C, D, H, W], with a weight [O, C / groups, KD, KH, KW].
Tensor conv3d(const Tensor& input, const Tensor& weight, const OptionalTensor& bias = {},
              const ConvOptions& options = {});
/// Applies a 1-D transposed convolution, with a weight [C, O / groups, K].
Tensor conv_transpose1d(const Tensor& input, const Tensor& weight, const OptionalTensor& bias = {},
                        const ConvTransposeOptions& options = {});
/// Applies a 2-D transposed convolution, with a weight [C, O / groups, KH, KW].
Tensor conv_transpose2d(const Tensor& input, const Tensor& weight, const OptionalTensor& bias = {},
                        const ConvTransposeOptions& options = {});
/// Applies a 3-D transposed convolution, with a weight [C, O / groups, KD, KH, KW].
Tensor conv_transpose3d(const Tensor& input, const Tensor& weight, const OptionalTensor& bias = {},
                        const ConvTransposeOptions& options = {});
/// Extracts the sliding windows of an input [N, C, H, W] as columns [N, C * KH * KW, windows].
Tensor unfold(const Tensor& input, const IntList& kernel_size, const FoldOptions& options = {});
/// Combines the columns that `unfold` produces into images of `output_size`. Overlapping windows are summed.
Tensor fold(const Tensor& input, const IntList& output_size, const IntList& kernel_size,
            const FoldOptions& options = {});

// Pools

struct MaxPoolOptions {
  /// Defaults to `kernel_size`.
  IntList stride = {};
  IntList padding = 0;
  IntList dilation = 1;
  bool ceil_mode = false;
};

struct AvgPoolOptions {
  /// Defaults to `kernel_size`.
  IntList stride = {};
  IntList padding = 0;
  bool ceil_mode = false;
  bool count_include_pad = true;
  std::optional<int64_t> divisor_override = {};
};

struct MaxUnpoolOptions {
  /// Defaults to `kernel_size`.
  IntList stride = {};
  IntList padding = 0;
  /// The pool's input size, with or without its first two dimensions. Defaults to the smallest that is possible.
  IntList output_size = {};
};

/// Applies max pooling to an input [N, C, L]. In a tie, the first maximum receives the gradient.
Tensor max_pool1d(const Tensor& input, const IntList& kernel_size, const MaxPoolOptions& options = {});
/// Like `max_pool1d`, but also returns the index of each maximum.
ValuesIndices max_pool1d_with_indices(const Tensor& input, const IntList& kernel_size,
                                      const MaxPoolOptions& options = {});
/// Applies max pooling to an input [N, C, H, W]. In a tie, the first maximum receives the gradient.
Tensor max_pool2d(const Tensor& input, const IntList& kernel_size, const MaxPoolOptions& options = {});
/// Like `max_pool2d`, but also returns the index of each maximum in its flattened H * W plane.
ValuesIndices max_pool2d_with_indices(const Tensor& input, const IntList& kernel_size,
                                      const MaxPoolOptions& options = {});
/// Applies max pooling to an input [N, C, D, H, W]. In a tie, the first maximum receives the gradient.
Tensor max_pool3d(const Tensor& input, const IntList& kernel_size, const MaxPoolOptions& options = {});
/// Like `max_pool3d`, but also returns the index of each maximum in its flattened D * H * W volume.
ValuesIndices max_pool3d_with_indices(const Tensor& input, const IntList& kernel_size,
                                      const MaxPoolOptions& options = {});
/// Puts the maxima of `max_pool1d` back at their `indices`, among zeros.
Tensor max_unpool1d(const Tensor& input, const Tensor& indices, const IntList& kernel_size,
                    const MaxUnpoolOptions& options = {});
/// Puts the maxima of `max_pool2d` back at their `indices`, among zeros.
Tensor max_unpool2d(const Tensor& input, const Tensor& indices, const IntList& kernel_size,
                    const MaxUnpoolOptions& options = {});
/// Puts the maxima of `max_pool3d` back at their `indices`, among zeros.
Tensor max_unpool3d(const Tensor& input, const Tensor& indices, const IntList& kernel_size,
                    const MaxUnpoolOptions& options = {});
/// Applies average pooling to an input [N, C, L].
Tensor avg_pool1d(const Tensor& input, const IntList& kernel_size, const AvgPoolOptions& options = {});
/// Applies average pooling to an input [N, C, H, W].
Tensor avg_pool2d(const Tensor& input, const IntList& kernel_size, const AvgPoolOptions& options = {});
/// Applies average pooling to an input [N, C, D, H, W].
Tensor avg_pool3d(const Tensor& input, const IntList& kernel_size, const AvgPoolOptions& options = {});
/// Applies 1-D max pooling, with windows chosen to produce `output_size`.
Tensor adaptive_max_pool1d(const Tensor& input, const OutputSize& output_size);
/// Like `adaptive_max_pool1d`, but also returns the index of each maximum.
ValuesIndices adaptive_max_pool1d_with_indices(const Tensor& input, const OutputSize& output_size);
/// Applies 2-D max pooling, with windows chosen to produce `output_size`.
Tensor adaptive_max_pool2d(const Tensor& input, const OutputSize& output_size);
/// Like `adaptive_max_pool2d`, but also returns the index of each maximum in its flattened H * W plane.
ValuesIndices adaptive_max_pool2d_with_indices(const Tensor& input, const OutputSize& output_size);
/// Applies 1-D average pooling, with windows chosen to produce `output_size`.
Tensor adaptive_avg_pool1d(const Tensor& input, const OutputSize& output_size);
/// Applies 2-D average pooling, with windows chosen to produce `output_size`.
Tensor adaptive_avg_pool2d(const Tensor& input, const OutputSize& output_size);
/// Applies 3-D average pooling, with windows chosen to produce `output_size`.
Tensor adaptive_avg_pool3d(const Tensor& input, const OutputSize& output_size);

// Padding and resizing

struct InterpolateOptions {
  /// The output size. Set either this or `scale_factor`.
  IntList size = {};
  std::vector<double> scale_factor = {};
  /// "nearest", "nearest-exact", "linear", "bilinear", "trilinear", "bicubic" or "area".
  std::string mode = "nearest";
  std::optional<bool> align_corners = {};
  std::optional<bool> recompute_scale_factor = {};
  /// Whether to filter out aliasing when downsampling. Only for "bilinear" and "bicubic".
  bool antialias = false;
};

struct GridSampleOptions {
  /// "bilinear", "nearest", or for images "bicubic".
  std::string mode = "bilinear";
  /// What lies outside the input: "zeros", "border" or "reflection".
  std::string padding_mode = "zeros";
  /// Whether -1 and 1 are the centres of the corner pixels, and not their outer edges.
  bool align_corners = false;
};

/// Pads `input`. `pad` holds (before, after) pairs, starting from the last dimension. Negative amounts crop. `mode` is
/// "constant", "reflect", "replicate" or "circular".
Tensor pad(const Tensor& input, const IntList& pad, std::string_view mode = "constant", Scalar value = 0);
/// Resizes an input [N, C, ...] that has one to three spatial dimensions.
Tensor interpolate(const Tensor& input, const InterpolateOptions& options = {});
/// Rearranges [..., C * r * r, H, W] as [..., C, H * r, W * r].
Tensor pixel_shuffle(const Tensor& input, int64_t upscale_factor);
/// Reverses `pixel_shuffle`.
Tensor pixel_unshuffle(const Tensor& input, int64_t downscale_factor);
/// Interleaves the channels of `groups` equal groups.
Tensor channel_shuffle(const Tensor& input, int64_t groups);
/// Samples images [N, C, H, W] at the points (x, y) of `grid` [N, OH, OW, 2], which run from -1 to 1. For volumes, the
/// points are (x, y, z).
Tensor grid_sample(const Tensor& input, const Tensor& grid, const GridSampleOptions& options = {});
/// Returns the grid for `grid_sample` that applies the affine maps `theta`, [N, 2, 3] or [N, 3, 4], to an output of
/// `size`.
Tensor affine_grid(const Tensor& theta, const IntList& size, bool align_corners = false);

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

/// Normalises each channel. In training, uses the batch statistics and updates the running statistics.
Tensor batch_norm(const Tensor& input, const OptionalTensor& running_mean, const OptionalTensor& running_var,
                  const BatchNormOptions& options = {});
/// Normalises each channel of each sample.
Tensor instance_norm(const Tensor& input, const InstanceNormOptions& options = {});
/// Normalises each group of channels of each sample.
Tensor group_norm(const Tensor& input, int64_t num_groups, const NormOptions& options = {});
/// Normalises over the last dimensions, which must match `normalized_shape`.
Tensor layer_norm(const Tensor& input, const IntList& normalized_shape, const NormOptions& options = {});
/// Divides by the root mean square over the last dimensions. `eps` defaults to float32's machine epsilon.
Tensor rms_norm(const Tensor& input, const IntList& normalized_shape, const OptionalTensor& weight = {},
                std::optional<double> eps = {});
/// Divides by (k + alpha * the mean square of `size` neighbouring channels) ^ beta.
Tensor local_response_norm(const Tensor& input, int64_t size, double alpha = 1e-4, double beta = 0.75, double k = 1);
/// Divides by the `p`-norm along `dim`, or by `eps` if that is larger.
Tensor normalize(const Tensor& input, double p = 2, const IntList& dim = 1, double eps = 1e-12);
/// Returns the cosine similarity of `x1` and `x2` along `dim`.
Tensor cosine_similarity(const Tensor& x1, const Tensor& x2, int64_t dim = 1, double eps = 1e-8);
/// Returns the `p`-norm of x1 - x2 + eps along the last dimension.
Tensor pairwise_distance(const Tensor& x1, const Tensor& x2, double p = 2, double eps = 1e-6, bool keepdim = false);

// Losses

// `reduction` is "mean", "sum" or "none". PyTorch's older arguments `size_average` and `reduce` override it if set.

struct NLLLossOptions {
  /// One weight per class.
  OptionalTensor weight = {};
  std::optional<bool> size_average = {};
  int64_t ignore_index = -100;
  std::optional<bool> reduce = {};
  std::string reduction = "mean";
};

struct CrossEntropyOptions {
  /// One weight per class.
  OptionalTensor weight = {};
  std::optional<bool> size_average = {};
  int64_t ignore_index = -100;
  std::optional<bool> reduce = {};
  std::string reduction = "mean";
  double label_smoothing = 0;
};

struct LinearCrossEntropyOptions {
  /// One bias per class.
  OptionalTensor linear_bias = {};
  /// One weight per class.
  OptionalTensor weight = {};
  std::string reduction = "mean";
  int64_t ignore_index = -100;
  double label_smoothing = 0;
};

struct ErrorLossOptions {
  std::optional<bool> size_average = {};
  std::optional<bool> reduce = {};
  std::string reduction = "mean";
  /// One weight per element. The "mean" reduction divides by the sum of the weights.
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
  /// One weight per element.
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
  /// Also accepts "batchmean", which divides the sum by the batch size.
  std::string reduction = "mean";
  bool log_target = false;
};

struct SoftMarginLossOptions {
  std::optional<bool> size_average = {};
  std::optional<bool> reduce = {};
  std::string reduction = "mean";
};

struct MarginLossOptions {
  double margin = 0;
  std::optional<bool> size_average = {};
  std::optional<bool> reduce = {};
  std::string reduction = "mean";
};

struct HingeEmbeddingLossOptions {
  double margin = 1;
  std::optional<bool> size_average = {};
  std::optional<bool> reduce = {};
  std::string reduction = "mean";
};

struct MultiMarginLossOptions {
  /// 1 or 2.
  int64_t p = 1;
  double margin = 1;
  /// One weight per class.
  OptionalTensor weight = {};
  std::optional<bool> size_average = {};
  std::optional<bool> reduce = {};
  std::string reduction = "mean";
};

struct TripletMarginLossOptions {
  double margin = 1;
  double p = 2;
  double eps = 1e-6;
  /// Whether the negative's distance is the smaller of those to the anchor and to the positive.
  bool swap = false;
  std::optional<bool> size_average = {};
  std::optional<bool> reduce = {};
  std::string reduction = "mean";
};

struct GaussianNLLLossOptions {
  /// Whether to include the constant term.
  bool full = false;
  /// The least variance.
  double eps = 1e-6;
  std::string reduction = "mean";
};

struct PoissonNLLLossOptions {
  /// Whether the input is the logarithm of the rate.
  bool log_input = true;
  /// Whether to include Stirling's approximation of log(target!).
  bool full = false;
  std::optional<bool> size_average = {};
  double eps = 1e-8;
  std::optional<bool> reduce = {};
  std::string reduction = "mean";
};

struct CTCLossOptions {
  int64_t blank = 0;
  /// "mean" first divides each loss by its target's length.
  std::string reduction = "mean";
  /// Whether a target that cannot fit its input gives 0, and not infinity.
  bool zero_infinity = false;
};

/// Computes the negative log likelihood of the class indices in `target`, given log probabilities [N, C, ...].
Tensor nll_loss(const Tensor& input, const Tensor& target, const NLLLossOptions& options = {});
/// Computes the cross-entropy of logits [N, C, ...]. `target` holds class indices, or probabilities shaped like
/// `input`.
Tensor cross_entropy(const Tensor& input, const Tensor& target, const CrossEntropyOptions& options = {});
/// Computes `cross_entropy(linear(input, linear_weight), target)` in chunks, so that it never holds all the logits.
Tensor linear_cross_entropy(const Tensor& input, const Tensor& linear_weight, const Tensor& target,
                            const LinearCrossEntropyOptions& options = {});
/// Computes the binary cross-entropy between probabilities and `target`. Logarithms are clamped to at least -100.
Tensor binary_cross_entropy(const Tensor& input, const Tensor& target, const BinaryCrossEntropyOptions& options = {});
/// Computes `binary_cross_entropy` of sigmoid(input) in a numerically stable way.
Tensor binary_cross_entropy_with_logits(const Tensor& input, const Tensor& target,
                                        const BinaryCrossEntropyWithLogitsOptions& options = {});
/// Computes the Kullback-Leibler divergence KL(target || input). `input` holds log probabilities.
Tensor kl_div(const Tensor& input, const Tensor& target, const KLDivOptions& options = {});
/// Computes the squared error, averaged by default.
Tensor mse_loss(const Tensor& input, const Tensor& target, const ErrorLossOptions& options = {});
/// Computes the absolute error, averaged by default.
Tensor l1_loss(const Tensor& input, const Tensor& target, const ErrorLossOptions& options = {});
/// Computes the Huber loss: half the squared error for errors up to `delta`, and linear beyond that.
Tensor huber_loss(const Tensor& input, const Tensor& target, const HuberLossOptions& options = {});
/// Computes `huber_loss` with delta = `beta`, divided by `beta`.
Tensor smooth_l1_loss(const Tensor& input, const Tensor& target, const SmoothL1LossOptions& options = {});
/// Computes log(1 + exp(-target * input)), for targets of 1 or -1.
Tensor soft_margin_loss(const Tensor& input, const Tensor& target, const SoftMarginLossOptions& options = {});
/// Computes the mean of `binary_cross_entropy_with_logits` over the last dimension, for each sample.
Tensor multilabel_soft_margin_loss(const Tensor& input, const Tensor& target,
                                   const BinaryCrossEntropyOptions& options = {});
/// Computes max(0, margin - target * (input1 - input2)). A target of 1 ranks `input1` higher, and -1 `input2`.
Tensor margin_ranking_loss(const Tensor& input1, const Tensor& input2, const Tensor& target,
                           const MarginLossOptions& options = {});
/// Computes 1 - cos(input1, input2) where the target is 1, and max(0, cos - margin) where it is -1.
Tensor cosine_embedding_loss(const Tensor& input1, const Tensor& input2, const Tensor& target,
                             const MarginLossOptions& options = {});
/// Computes the distance `input` where the target is 1, and max(0, margin - input) where it is -1.
Tensor hinge_embedding_loss(const Tensor& input, const Tensor& target, const HingeEmbeddingLossOptions& options = {});
/// Computes the hinge loss of scores [N, C] against class indices.
Tensor multi_margin_loss(const Tensor& input, const Tensor& target, const MultiMarginLossOptions& options = {});
/// Computes max(0, margin + distance(anchor, positive) - distance(anchor, negative)).
Tensor triplet_margin_loss(const Tensor& anchor, const Tensor& positive, const Tensor& negative,
                           const TripletMarginLossOptions& options = {});
/// Computes the negative log likelihood of `target` under a normal distribution of mean `input` and variance `var`.
Tensor gaussian_nll_loss(const Tensor& input, const Tensor& target, const Operand& var,
                         const GaussianNLLLossOptions& options = {});
/// Computes the negative log likelihood of the counts `target` under a Poisson distribution.
Tensor poisson_nll_loss(const Tensor& input, const Tensor& target, const PoissonNLLLossOptions& options = {});
/// Computes the connectionist temporal classification loss of log probabilities [T, N, C]. `targets` is padded to
/// [N, S], or holds all targets one after another.
Tensor ctc_loss(const Tensor& log_probs, const Tensor& targets, const Tensor& input_lengths,
                const Tensor& target_lengths, const CTCLossOptions& options = {});
/// The same, for lengths that the host knows.
Tensor ctc_loss(const Tensor& log_probs, const Tensor& targets, const IntList& input_lengths,
                const IntList& target_lengths, const CTCLossOptions& options = {});

}  // namespace everygrad
