// Loads pretrained models from the files that the Hugging Face hub keeps of them. A model is returned in evaluation
// mode, on the default device, and with weights of the given `dtype`. nn.h describes the form that declarations keep
// to.
#pragma once

#include "everygrad/io/files.h"
#include "everygrad/io/text.h"
#include "everygrad/models.h"

namespace everygrad::pretrained {

class Architecture;

/// What a model takes beside its main input, under transformers' names.
struct ModelInputs {
  /// For tokens [N, T]: 1 for each real one, and 0 for padding. Defaults to all ones.
  OptionalTensor attention_mask = {};
  /// For BERT and its kin: the segment of each token. Defaults to zeros.
  OptionalTensor token_type_ids = {};
  /// For Whisper: the tokens [N, T] of the text so far.
  OptionalTensor decoder_input_ids = {};
};

/// A model of any family that `load` reads. Its parameters have the checkpoint's keys.
class Model : public nn::Module {
 public:
  /// Returns transformers' first output: the logits, or for a model with no head its last hidden state.
  Tensor forward(const Tensor& input, const ModelInputs& inputs = {});
  /// Makes each layer keep only its input while training, and run again in `backward`.
  void gradient_checkpointing_enable(bool enabled = true);
  /// Returns the text of its config.json.
  std::string config() const { return config_; }

  /// Internal.
  Model(std::shared_ptr<Architecture> architecture, std::string config);
  /// Internal.
  Architecture& architecture() const { return *architecture_; }
  /// Internal.
  void train(bool mode = true) override;

 private:
  std::shared_ptr<Architecture> architecture_;
  std::string config_;
};

struct LoadModelOptions {
  /// The dtype of the weights. Defaults to float32.
  DType dtype = DType::float32;
  /// Holds the Linear and Embedding weights in 8 or 4 bits, frozen, as `nn::quantize` does. By default they are not.
  std::optional<int64_t> bits = {};
};

/// Loads the model that config.json names.
Future<std::shared_ptr<Model>> load(const io::Folder& folder, const LoadModelOptions& options = {});

/// A ResNet-18 of timm, such as "timm/resnet18.a1_in1k". With `num_classes`, it gets a new last layer of that size.
Future<std::shared_ptr<models::ResNet18>> resnet18(const io::Folder& folder, std::optional<int64_t> num_classes = {},
                                                   DType dtype = DType::float32);
/// A GPT-2, such as "distilbert/distilgpt2". A `dropout` replaces all three rates that it was trained with.
Future<std::shared_ptr<models::GPT>> gpt2(const io::Folder& folder, std::optional<double> dropout = {},
                                          DType dtype = DType::float32);
/// A GPT-2's tokenizer, from tokenizer.json, or else from vocab.json and merges.txt. It has the model's `eos_token_id`.
Future<io::Tokenizer> tokenizer(const io::Folder& folder);

}  // namespace everygrad::pretrained
