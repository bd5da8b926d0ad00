// Whisper. An encoder reads the log-mel features of 30 seconds of sound, and a decoder writes the text while it attends
// to the encoder's output. Both are pre-norm transformers with stored positions.
#include <cmath>

#include "everygrad/autograd.h"
#include "io/tensors/stored.h"
#include "pretrained/architecture.h"
#include "pretrained/speech_task.h"
#include "pretrained/transformer.h"

namespace everygrad::pretrained {
namespace {

constexpr double kNormEps = 1e-5;
constexpr int64_t kIgnored = -100;

/// The settings of the encoder or of the decoder.
struct Config {
  Config(const HubConfig& config, const std::string& side)
      : width(config.size("d_model", 384)),
        layers(config.layer_count((side + "_layers").c_str(), 4)),
        heads(config.head_count((side + "_attention_heads").c_str(), 6, width)),
        hidden(config.size((side + "_ffn_dim").c_str(), 1536)),
        activation(read_activation(config, "activation_function", "gelu")),
        dropout(config.rate("dropout", 0)),
        attention_dropout(config.rate("attention_dropout", 0)),
        activation_dropout(config.rate("activation_dropout", 0)) {
    config.require(config.rate((side + "_layerdrop").c_str(), 0) == 0, (side + "_layerdrop").c_str());
  }

  int64_t width, layers, heads, hidden;
  Activation activation;
  double dropout, attention_dropout, activation_dropout;
};

/// The layers of one attention sublayer.
struct Attention {
  Attention(Block& layer, const std::string& path, int64_t width)
      : key(layer.linear(path + ".k_proj", width, width, false)),
        value(layer.linear(path + ".v_proj", width, width)),
        query(layer.linear(path + ".q_proj", width, width)),
        output(layer.linear(path + ".out_proj", width, width)),
        norm(layer.layer_norm(path + "_layer_norm", width, kNormEps)) {}

  nn::Linear &key, &value, &query, &output;
  nn::LayerNorm& norm;
};

/// The keys and values that one decoder layer makes of the encoder's output, each [N, frames / 2, width].
using Memory = std::pair<Tensor, Tensor>;

class Layer : public Block {
 public:
  Layer(const Config& config, bool is_decoder) : c_(config) {
    if (is_decoder) cross_.emplace(*this, "encoder_attn", c_.width);
  }

  /// `x` is [N, frames / 2, width].
  Tensor encode(const Tensor& x) {
    const Tensor normed = self_.norm.forward(x);
    return mlp(x + attention(self_, normed, {self_.key.forward(normed), self_.value.forward(normed)}));
  }

  Memory remember(const Tensor& sound) const {
    return {cross_.value().key.forward(sound), cross_.value().value.forward(sound)};
  }

  /// `x` is [N, T, width].
  Tensor decode(Tensor x, const Memory& memory, const models::DecoderInput& input, size_t index) {
    const Tensor normed = self_.norm.forward(x);
    const auto heads = [&](nn::Linear& projection) { return split_heads(projection.forward(normed), c_.heads); };
    const Tensor attended = causal_attention(heads(self_.query), heads(self_.key), heads(self_.value), input, index,
                                             {.dropout_p = if_training(c_.attention_dropout)});
    x = x + drop(self_.output.forward(merge_heads(attended)), c_.dropout);
    return mlp(x + attention(cross_.value(), cross_.value().norm.forward(x), memory));
  }

 private:
  Tensor attention(const Attention& layers, const Tensor& normed, const Memory& memory) const {
    const AttentionOptions options{.dropout_p = if_training(c_.attention_dropout)};
    return drop(
        layers.output.forward(attend(layers.query.forward(normed), memory.first, memory.second, c_.heads, options)),
        c_.dropout);
  }

  Tensor mlp(const Tensor& x) {
    const Tensor hidden = drop(c_.activation(up_.forward(mlp_norm_.forward(x))), c_.activation_dropout);
    return x + drop(down_.forward(hidden), c_.dropout);
  }

  const Config& c_;
  Attention self_{*this, "self_attn", c_.width};
  std::optional<Attention> cross_;
  nn::Linear& up_ = linear("fc1", c_.width, c_.hidden);
  nn::Linear& down_ = linear("fc2", c_.hidden, c_.width);
  nn::LayerNorm& mlp_norm_ = layer_norm("final_layer_norm", c_.width, kNormEps);
};

/// The encoder. With a `num_labels` of 0 it is the whole model, and also takes fewer frames than 30 seconds have.
class WhisperEncoder : public Architecture {
 public:
  explicit WhisperEncoder(const HubConfig& config)
      : Architecture(config, {"Whisper", "model", Modality::speech, {Head::language_model, Head::none}}),
        c_(config, "encoder"),
        conv1_(body().add<nn::Conv1d>("encoder.conv1", config.size("num_mel_bins", 80), width_, 3,
                                      nn::ConvOptions{.padding = 1})),
        positions_(body().embedding("encoder.embed_positions", config.size("max_source_positions", 1500), width_)) {
    config.require(!config.flag("apply_spec_augment", false), "apply_spec_augment");
  }

  Tensor forward(const Tensor& input, const ModelInputs& /*inputs*/) override { return encode(input); }

 protected:
  /// From features [N, mels, frames] to [N, frames / 2, width].
  Tensor encode(const Tensor& features) {
    const IntList whole{conv1_.weight.size(1), 2 * positions_.weight.size(0)};
    check(features.dim() == 3 && features.size(1) == whole[0] &&
              (head == Head::none ? features.size(2) <= whole[1] : features.size(2) == whole[1]),
          class_name, ": expected a batch of features ", whole, ", as `preprocess` gives them, not ", features.shape());
    Tensor x = gelu(conv2_.forward(gelu(conv1_.forward(features.to(conv1_.weight.dtype()))))).transpose(1, 2);
    x = drop(x + positions_.weight.narrow(0, 0, x.size(1)), c_.dropout);
    for (Layer* layer : layers_)
      x = run_layer([layer](const Tensor& in, const Tensor&) { return layer->encode(in); }, x);
    return norm_.forward(x);
  }

  Config c_;
  int64_t width_ = c_.width;

 private:
  nn::Conv1d& conv1_;
  nn::Conv1d& conv2_ =
      body().add<nn::Conv1d>("encoder.conv2", width_, width_, 3, nn::ConvOptions{.stride = 2, .padding = 1});
  nn::Embedding& positions_;
  std::vector<Layer*> layers_ = body().add_list<Layer>("encoder.layers", c_.layers, c_, false);
  nn::LayerNorm& norm_ = body().layer_norm("encoder.layer_norm", width_, kNormEps);
};

class Whisper : public WhisperEncoder {
 public:
  explicit Whisper(const HubConfig& config)
      : WhisperEncoder(config),
        decoder_(config, "decoder"),
        start_token_(config.integer("decoder_start_token_id", 50257)),
        padding_(config.integer("pad_token_id", 50256)),
        tokens_(*this, "model.decoder.embed_tokens", config.size("vocab_size", 51865), width_, config),
        text_positions_(embedding("model.decoder.embed_positions", config.size("max_target_positions", 448), width_)),
        output_(*this, "proj_out", tokens_.rows(), width_, config) {
    config.require(!config.flag("scale_embedding", false), "scale_embedding");
    config.require(head == Head::language_model, "architectures");
    class_name = "WhisperForConditionalGeneration";
    if (config.flag("tie_word_embeddings", true)) output_.tie_to(tokens_);
  }

  Tensor forward(const Tensor& input, const ModelInputs& inputs) override {
    check(inputs.decoder_input_ids.defined(), class_name, ": it needs decoder_input_ids");
    return output_.logits(hidden_states(input, inputs.decoder_input_ids));
  }

  Tensor loss(const Tensor& input, const Tensor& labels, const ModelInputs& inputs) override {
    models::check_tokens("loss", labels);
    // By default the decoder reads the start token, and then the labels.
    const Tensor& given = inputs.decoder_input_ids;
    const Tensor tokens =
        given.defined() ? given : pad(where(labels.eq(kIgnored), padding_, labels), {1, -1}, "constant", start_token_);
    return output_.cross_entropy(hidden_states(input, tokens), labels);
  }

  /// The prompt is the start token, the language and the task if the model knows several, and a token for no
  /// timestamps.
  Prompted prompt(const Tensor& input, const GenerateOptions& options, const HubConfig& settings) override {
    check(!options.attention_mask.defined(), "generate: Whisper takes no attention_mask");
    const NoGradGuard no_grad;
    const nn::EvalGuard evaluating(*this);
    const Tensor sound = encode(input);
    std::vector<Memory> memories;
    memories.reserve(decoder_layers_.size());
    for (const Layer* layer : decoder_layers_) memories.push_back(layer->remember(sound));
    const auto logits = [this, memories](const models::DecoderInput& text) {
      return output_.logits(decode(text, {}, memories).select(1, -1));
    };

    const auto column = [&](int64_t token) { return full({input.size(0), 1}, token, {DType::int32, input.device()}); };
    std::vector<Tensor> columns{column(start_token_)};
    const SpeechTask task = choose_speech_task(settings, options);
    if (task.language) {
      columns.push_back(column(*task.language));
    } else if (task.task) {
      const Tensor first = logits({.tokens = columns[0], .positions = positions_of(columns[0])});
      const Tensor is_language = is_among(settings.object("lang_to_id").integer_fields(), input.device());
      columns.push_back(where(is_language, first, -INFINITY).argmax(1, true));
    }
    if (task.task) columns.push_back(column(*task.task));
    if (settings.has("no_timestamps_token_id"))
      columns.push_back(column(settings.integer("no_timestamps_token_id", 0)));

    const Tensor never = is_among(settings.integers("suppress_tokens"), input.device());
    const Tensor not_first = never.logical_or(is_among(settings.integers("begin_suppress_tokens"), input.device()));
    const auto next_logits = [=](const models::DecoderInput& text) {
      return logits(text).masked_fill(text.cached == 0 ? not_first : never, -INFINITY);
    };
    return {{class_name, text_positions_.weight.size(0), decoder_layers_.size(), next_logits, true}, cat(columns, 1)};
  }

 private:
  /// Returns a bool for each token of the vocabulary.
  Tensor is_among(const std::vector<int64_t>& tokens, const Device& device) const {
    std::vector<uint8_t> flags(tokens_.rows());
    for (const int64_t token : tokens) {
      if (token >= 0 && token < tokens_.rows()) flags[token] = 1;
    }
    return tensor(flags, flags.size(), {DType::boolean, device});
  }

  /// Takes either the encoder's output, or the `memories` of it that generation keeps.
  Tensor decode(const models::DecoderInput& text, const Tensor& sound, const std::vector<Memory>& memories) {
    Tensor x = drop(tokens_.look_up(text.tokens, padding_) + text_positions_.forward(text.positions), decoder_.dropout);
    for (size_t i = 0; i < decoder_layers_.size(); ++i) {
      Layer* layer = decoder_layers_[i];
      const auto run = [=](const Tensor& in, const Tensor& shared) {
        return layer->decode(in, layer->remember(shared), text, i);
      };
      x = memories.empty() ? run_layer(run, x, sound) : layer->decode(x, memories[i], text, i);
    }
    return decoder_norm_.forward(x);
  }

  Tensor hidden_states(const Tensor& features, const Tensor& tokens) {
    check_text(class_name, tokens, {}, text_positions_.weight.size(0));
    return decode({.tokens = tokens, .positions = positions_of(tokens)}, encode(features), {});
  }

  Config decoder_;
  int64_t start_token_, padding_;
  TokenTable tokens_;
  nn::Embedding& text_positions_;
  std::vector<Layer*> decoder_layers_ = add_list<Layer>("model.decoder.layers", decoder_.layers, decoder_, true);
  nn::LayerNorm& decoder_norm_ = layer_norm("model.decoder.layer_norm", width_, kNormEps);
  TokenTable output_;
};

}  // namespace

std::shared_ptr<Architecture> make_whisper(const HubConfig& config) {
  if (config.options.num_labels == 0) return std::make_shared<WhisperEncoder>(config);
  return std::make_shared<Whisper>(config);
}

}  // namespace everygrad::pretrained
