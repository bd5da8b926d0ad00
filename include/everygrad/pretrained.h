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

/// How to choose each next token. What is left out comes from generation_config.json, or else is greedy decoding.
struct SamplingOptions {
  int64_t max_new_tokens = 100;
  /// Divides the logits; 0 always takes the likeliest token.
  std::optional<double> temperature = {};
  /// Samples among only this many of the likeliest tokens; 0 means all.
  std::optional<int64_t> top_k = {};
  /// Samples among only the fewest of the likeliest tokens whose probabilities add up to this.
  std::optional<double> top_p = {};
  /// Above 1, makes the tokens that are already in the text less likely.
  std::optional<double> repetition_penalty = {};
  /// A row ends with any of these tokens, and then repeats it until all rows have ended.
  std::optional<std::vector<int64_t>> eos_token_ids = {};
};

struct GenerateOptions {
  /// For prompts of several lengths: 1 for each real token, and 0 for padding on either side.
  OptionalTensor attention_mask = {};
  /// Is called at each step with the new token of every row. Generation ends if it returns false.
  std::function<bool(const std::vector<int64_t>&)> on_tokens = {};
  /// For Whisper: the spoken language, such as "en". Defaults to that of generation_config.json, or else is detected.
  std::optional<std::string> language = {};
  /// For Whisper: "transcribe", or "translate" into English. Defaults to that of the same file, or else the first.
  std::optional<std::string> task = {};
};

struct GenerateTextOptions {
  /// A text ends before the first of these that it would contain.
  std::vector<std::string> stop = {};
  /// Is called with each new piece of a text, and the index of its prompt. Generation ends if it returns false.
  std::function<bool(const std::string&, int64_t)> on_text = {};
};

/// A model of any family that `load` reads. Its parameters have the checkpoint's keys.
class Model : public nn::Module {
 public:
  /// Returns transformers' first output: the logits, or for a model with no head its last hidden state.
  Tensor forward(const Tensor& input, const ModelInputs& inputs = {});
  /// Returns the mean loss that transformers gives for `labels`, of which any that is -100 is ignored. For a decoder
  /// they are the tokens themselves, unshifted, and the whole logits are never held.
  Tensor loss(const Tensor& input, const Tensor& labels, const ModelInputs& inputs = {});
  /// Returns one vector for each text, pooled as the files of sentence-transformers say, or else the mean of its
  /// tokens.
  Tensor embed(const Tensor& input, const ModelInputs& inputs = {});
  /// Returns the input of a model of pictures or of speech. It takes uint8 pictures [C, H, W] or [N, C, H, W] of any
  /// size, or sound [samples] or [N, samples] at 16 kHz.
  Tensor preprocess(const Tensor& data) const;

  /// Returns each row of tokens [N, T], followed by the new ones, until the model's context is full at the latest.
  /// Whisper takes its features, and makes its own prompt.
  Future<Tensor> generate(const Tensor& input, const SamplingOptions& sampling = {},
                          const GenerateOptions& options = {});
  /// Returns the text that follows each prompt. One that `apply_chat_template` made has its special tokens already.
  Future<std::vector<std::string>> generate_text(const io::Tokenizer& tokenizer,
                                                 const std::vector<std::string>& prompts,
                                                 const SamplingOptions& sampling = {},
                                                 const GenerateTextOptions& options = {},
                                                 bool add_special_tokens = true);
  /// Returns the assistant's next message. `variables` are for the chat template, such as "tools" or "enable_thinking".
  Future<std::string> chat(const io::Tokenizer& tokenizer, const std::vector<io::ChatMessage>& messages,
                           const SamplingOptions& sampling = {}, const GenerateTextOptions& options = {},
                           const io::JsonObject& variables = {});

  /// Makes each layer keep only its input while training, and run again in `backward`.
  void gradient_checkpointing_enable(bool enabled = true);
  /// Returns the names of a classifier's outputs.
  std::vector<std::string> labels() const;
  /// Returns the text of its config.json.
  std::string config() const;

  /// Internal.
  explicit Model(std::shared_ptr<Architecture> architecture);
  /// Internal.
  Architecture& architecture() const { return *architecture_; }
  /// Internal.
  void train(bool mode = true) override;

 private:
  std::shared_ptr<Architecture> architecture_;
};

struct LoadModelOptions {
  /// The dtype of the weights. Defaults to float32.
  DType dtype = DType::float32;
  /// Holds the token embeddings and the Linear weights outside a classifier in 8 or 4 bits, frozen, as `nn::quantize`
  /// does. By default they are not quantized.
  std::optional<int64_t> bits = {};
  /// Gives an encoder a new classifier with this many outputs, or with 0 none. Defaults to the checkpoint's own head.
  std::optional<int64_t> num_labels = {};
  /// Whether that new classifier labels each token, and not the whole text.
  bool token_classification = false;
};

/// Loads the model that config.json names, one tensor at a time.
Future<std::shared_ptr<Model>> load(const io::Folder& folder, const LoadModelOptions& options = {});

struct SaveOptions {
  /// A tokenizer to save beside the model.
  std::optional<io::Tokenizer> tokenizer = {};
  /// The dtype of the saved weights. Defaults to the model's.
  std::optional<DType> dtype = {};
};

/// Writes the files that transformers and `load` read, one tensor at a time. Adapters are merged into the saved
/// weights, and quantized weights are unpacked. Do not change the model until it is done.
Future<> save(Model& model, const io::FolderWriter& folder, const SaveOptions& options = {});

struct GgufOptions {
  /// "F16", "Q8_0" or "Q4_0".
  std::string type = "Q8_0";
  std::string file_name = "model.gguf";
};

/// Writes a decoder as a GGUF file, which llama.cpp runs. Adapters are merged, as by `save`.
Future<> save_gguf(Model& model, const io::Tokenizer& tokenizer, const io::FolderWriter& folder,
                   const GgufOptions& options = {});

/// A ResNet-18 of timm, such as "timm/resnet18.a1_in1k". With `num_classes`, it gets a new last layer of that size.
Future<std::shared_ptr<models::ResNet18>> resnet18(const io::Folder& folder, std::optional<int64_t> num_classes = {},
                                                   DType dtype = DType::float32);
/// A GPT-2, such as "distilbert/distilgpt2". A `dropout` replaces all three rates that it was trained with.
Future<std::shared_ptr<models::GPT>> gpt2(const io::Folder& folder, std::optional<double> dropout = {},
                                          DType dtype = DType::float32);
/// A model's tokenizer, from tokenizer.json, or else from vocab.json and merges.txt, or vocab.txt. It has the model's
/// `eos_token_id` and chat template.
Future<io::Tokenizer> tokenizer(const io::Folder& folder);

}  // namespace everygrad::pretrained
