// A model family that the library does not know, and that has no public class: a decoder of one attention layer.
#include "everygrad/operators.h"
#include "io/json.h"
#include "models/generation.h"
#include "pretrained/family.h"

namespace everygrad::pretrained {
namespace {

class ToyDecoder : public nn::Module {
 public:
  ToyDecoder(int64_t vocab_size, int64_t width)
      : embed_(vocab_size, width), qkv_(width, 3 * width), output_(width, vocab_size) {
    register_module("embed", embed_);
    register_module("qkv", qkv_);
    register_module("output", output_);
  }

  Tensor forward(const Tensor& tokens) { return logits({tokens}); }

  Tensor logits(const models::DecoderInput& input) {
    const Tensor hidden = embed_.forward(input.tokens);                             // [N, T, width]
    const std::vector<Tensor> qkv = qkv_.forward(hidden).unsqueeze(1).chunk(3, 3);  // [N, 1, T, width]
    const Tensor attended = models::causal_attention(qkv[0], qkv[1], qkv[2], input, 0);
    return output_.forward(hidden + attended.squeeze(1));
  }

 private:
  nn::Embedding embed_;
  nn::Linear qkv_;
  nn::Linear output_;
};

class ToyConfig : public ModelConfig {
 public:
  void visit_fields(const FieldVisitor& field) override {
    field("vocab_size", vocab_size_);
    field("width", width_);
  }

  Network build() const override {
    const auto model = std::make_shared<ToyDecoder>(vocab_size_, width_);
    const auto next_logits = [model](const models::DecoderInput& input) { return model->logits(input).select(1, -1); };
    Network network = network_of(model);
    network.decoder = {"Toy", context_length(), 1, next_logits};
    return network;
  }

  int64_t num_outputs() const override { return vocab_size_; }
  void set_num_outputs(int64_t count) override { vocab_size_ = count; }
  int64_t context_length() const override { return 8; }

  HubDetails read_hub_config(const io::Json& file) override {
    vocab_size_ = file.at("vocab_size").get<int64_t>();
    width_ = file.at("hidden_size").get<int64_t>();
    return {};
  }

  Future<StateDict> convert_hub_weights(StateDict weights) const override {
    constexpr std::string_view kPrefix = "model.";
    StateDict renamed;
    for (const auto& [key, tensor] : weights) {
      renamed.set(key.starts_with(kPrefix) ? key.substr(kPrefix.size()) : key, tensor);
    }
    co_return renamed;
  }

 private:
  int64_t vocab_size_ = 0, width_ = 0;
};

Family toy_family() {
  return {.name = "toy",
          .model_type = "toy_lm",
          .title = "a toy decoder",
          .kind = NetworkKind::decoder,
          .head = "output",
          .lora_targets = {"qkv"},
          .make_config = make_config<ToyConfig>};
}

// A family of the library has a line in pretrained/families/list.inc in place of this.
[[maybe_unused]] const Family& registered = families().emplace_back(toy_family());

}  // namespace
}  // namespace everygrad::pretrained
