// A pretrained model's ways to generate. The defaults come from its generation_config.json.
#include "io/json.h"
#include "io/named.h"
#include "pretrained/architecture.h"
#include "pretrained/text_generation.h"
#include "tokenizers/tokenizer.h"

namespace everygrad::pretrained {
namespace {

constexpr const char* kFile = "generation_config.json";

/// Returns generation_config.json, with what it lacks of config.json's end tokens.
io::Json read_generation_config(const Architecture& architecture) {
  io::Json settings = architecture.json(kFile);
  const io::Json config = architecture.json("config.json");
  if (!HubConfig(settings).has("eos_token_id") && config.contains("eos_token_id"))
    settings["eos_token_id"] = config.at("eos_token_id");
  return settings;
}

/// Refuses each setting that would change the tokens in transformers.
void check_implemented(const HubConfig& config, Modality modality) {
  for (const char* name :
       {"num_beams", "typical_p", "encoder_repetition_penalty", "guidance_scale", "num_return_sequences"})
    config.require(config.number(name, 1) == 1, name);
  for (const char* name : {"no_repeat_ngram_size", "encoder_no_repeat_ngram_size", "min_p", "min_length",
                           "min_new_tokens", "epsilon_cutoff", "eta_cutoff", "penalty_alpha"}) {
    config.require(config.number(name, 0) == 0, name);
  }
  const auto is_unset = [&](const char* name) { return !config.has(name) || config.json().at(name).empty(); };
  for (const char* name : {"bad_words_ids", "sequence_bias", "forced_bos_token_id", "forced_eos_token_id",
                           "exponential_decay_length_penalty", "stop_strings", "top_h", "watermarking_config"}) {
    config.require(is_unset(name), name);
  }
  // Whisper obeys these.
  for (const char* name : {"suppress_tokens", "begin_suppress_tokens"})
    config.require(modality == Modality::speech || is_unset(name), name);
}

models::GenerationSettings settings_for(const HubConfig& config, Modality modality, const SamplingOptions& options) {
  return io::named(kFile, [&] {
    check_implemented(config, modality);
    const bool file_samples = config.flag("do_sample", false);
    const bool samples = file_samples || options.top_k || options.top_p;
    // transformers limits a sample to the 50 likeliest tokens by default.
    const int64_t top_k = options.top_k.value_or(config.integer("top_k", file_samples ? 50 : 0));
    return models::GenerationSettings{
        .max_new_tokens = options.max_new_tokens,
        .sampling = {.temperature = options.temperature.value_or(samples ? config.number("temperature", 1) : 0),
                     .top_k = top_k != 0 ? std::optional(top_k) : std::nullopt,
                     .top_p = options.top_p.value_or(config.number("top_p", 1)),
                     .repetition_penalty = options.repetition_penalty.value_or(config.number("repetition_penalty", 1))},
        .end_tokens = options.eos_token_ids.value_or(config.integers("eos_token_id"))};
  });
}

/// Makes a decoder keep its model alive, and run it in evaluation mode.
models::Decoder evaluating(models::Decoder decoder, const std::shared_ptr<Architecture>& architecture) {
  decoder.next_logits = [architecture,
                         next_logits = std::move(decoder.next_logits)](const models::DecoderInput& input) {
    std::optional<nn::EvalGuard> mode;
    if (architecture->training()) mode.emplace(*architecture);
    return next_logits(input);
  };
  return decoder;
}

Future<std::string> first_of(Future<std::vector<std::string>> texts) { co_return (co_await texts)[0]; }

}  // namespace

Future<Tensor> Model::generate(const Tensor& input, const SamplingOptions& sampling, const GenerateOptions& options) {
  const io::Json file = read_generation_config(*architecture_);
  models::GenerationSettings settings = settings_for(HubConfig(file), architecture_->modality, sampling);
  settings.attention_mask = options.attention_mask;
  settings.on_tokens = options.on_tokens;
  const Prompted prompted = architecture_->prompt(input, options, HubConfig(file));
  return generate_tokens(evaluating(prompted.decoder, architecture_), prompted.prompt, std::move(settings));
}

Future<std::vector<std::string>> Model::generate_text(const io::Tokenizer& tokenizer,
                                                      const std::vector<std::string>& prompts,
                                                      const SamplingOptions& sampling,
                                                      const GenerateTextOptions& options, bool add_special_tokens) {
  const io::Json file = read_generation_config(*architecture_);
  std::vector<std::vector<int32_t>> tokens;
  tokens.reserve(prompts.size());
  for (const std::string& prompt : prompts) tokens.push_back(io::encode_int32(tokenizer, prompt, add_special_tokens));
  return continue_texts(evaluating(architecture_->text_decoder(), architecture_), tokenizer, std::move(tokens),
                        parameters()[0].device(), settings_for(HubConfig(file), architecture_->modality, sampling),
                        options);
}

Future<std::string> Model::chat(const io::Tokenizer& tokenizer, const std::vector<io::ChatMessage>& messages,
                                const SamplingOptions& sampling, const GenerateTextOptions& options,
                                const io::JsonObject& variables) {
  const std::string prompt = tokenizer.apply_chat_template(messages, {true, variables});
  return first_of(generate_text(tokenizer, {prompt}, sampling, options, false));
}

}  // namespace everygrad::pretrained
