// Four complete models. Each `forward` returns logits. nn.h describes the form that declarations keep to.
#pragma once

#include <functional>
#include <memory>
#include <optional>
#include <string>

#include "everygrad/future.h"
#include "everygrad/nn.h"

namespace everygrad::models {

struct Decoder;

struct MLPOptions {
  int64_t in_features = 784;
  /// The width of each hidden layer.
  IntList hidden_features = {256, 256};
  int64_t num_classes = 10;
};

struct CNNOptions {
  int64_t in_channels = 1;
  /// The images' height and width.
  IntList image_size = 28;
  int64_t num_classes = 10;
};

struct ResNet18Options {
  int64_t num_classes = 1000;
  int64_t in_channels = 3;
  /// Starts with one 3x3 convolution, as suits 32x32 images, and not with the 7x7 one and the pool that shrink by four.
  bool small_images = false;
  /// The channels of the first stage; each later stage doubles them. Halving this takes about a quarter of the work.
  int64_t width = 64;
};

/// The names are nanoGPT's, and the sizes default to GPT-2's.
struct GPTOptions {
  /// The most tokens that the model can see at once.
  int64_t block_size = 1024;
  int64_t vocab_size = 50257;
  int64_t n_layer = 12;
  int64_t n_head = 12;
  int64_t n_embd = 768;
  double dropout = 0;
  /// Whether the blocks' linear layers, and the norms, have biases.
  bool bias = true;
  /// Whether the output layer's weight is the token embedding.
  bool tie_weights = true;
  /// Whether the output layer has a bias.
  bool lm_head_bias = false;
  /// The form of GELU: "none", or "tanh" as in GPT-2.
  std::string approximate = "none";
  /// The dropout of the attention weights. With none: `dropout`.
  std::optional<double> attn_pdrop = {};
  /// The dropout of the embeddings. With none: `dropout`.
  std::optional<double> embd_pdrop = {};
};

struct GenerateOptions {
  /// Divides the logits; 0 always takes the likeliest token.
  double temperature = 1;
  /// Samples among only this many of the likeliest tokens.
  std::optional<int64_t> top_k = {};
  /// Samples among only the fewest of the likeliest tokens whose probabilities add up to this.
  double top_p = 1;
  /// A row that has generated this token only repeats it. Generation ends once every row has.
  std::optional<int64_t> eos_token_id = {};
  /// Is called at each step with the new token of every row. Generation ends if it returns false.
  std::function<bool(const std::vector<int64_t>&)> on_tokens = {};
};

/// Linear layers with ReLU between them, over inputs [N, ...], which it flattens. Keys begin "layers.0".
class MLP : public nn::Module {
 public:
  explicit MLP(const MLPOptions& options = {});
  Tensor forward(const Tensor& input);

  nn::ModuleList<nn::Linear> layers;
};

/// Two 3x3 convolutions, of 32 and 64 channels, each with ReLU and a 2x2 max pool; then a hidden layer of 128.
class CNN : public nn::Module {
 public:
  explicit CNN(const CNNOptions& options = {});
  Tensor forward(const Tensor& input);
  /// Internal: what the last layer takes.
  Tensor features(const Tensor& input);

  nn::Conv2d conv1;
  nn::Conv2d conv2;
  nn::Linear fc1;
  nn::Linear fc2;
};

/// ResNet-18, with the state-dict keys of torchvision and timm.
class ResNet18 : public nn::Module {
 public:
  explicit ResNet18(const ResNet18Options& options = {});
  Tensor forward(const Tensor& input);
  /// Internal: what the last layer takes.
  Tensor features(const Tensor& input);

  nn::Conv2d conv1;
  nn::BatchNorm2d bn1;
  nn::Sequential layer1;
  nn::Sequential layer2;
  nn::Sequential layer3;
  nn::Sequential layer4;
  nn::Linear fc;

 private:
  bool small_images_;
};

/// A decoder-only transformer, with the state-dict keys and initialisation of nanoGPT.
class GPT : public nn::Module {
 public:
  explicit GPT(const GPTOptions& options = {});
  /// The logits [N, T, vocab_size] of the token that follows each of `input` [N, T].
  Tensor forward(const Tensor& input);
  /// Each row of `input` [N, T], followed by sampled tokens. Call `eval` first. The model must outlive the future.
  Future<Tensor> generate(const Tensor& input, int64_t max_new_tokens, const GenerateOptions& options = {});

  /// Internal: what generation needs. It refers to this model.
  Decoder decoder();

 private:
  // Holds "wte", "wpe", the blocks "h" and "ln_f".
  class Transformer;
  std::shared_ptr<Transformer> transformer_;
  nn::Linear lm_head_;
  int64_t block_size_;
};

}  // namespace everygrad::models
