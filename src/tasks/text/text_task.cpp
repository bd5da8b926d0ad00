#include "tasks/text/text_task.h"

#include <algorithm>

#include "base/check.h"
#include "everygrad/ops.h"
#include "io/tensors/stored.h"
#include "io/text/chats.h"
#include "pretrained/text_generation.h"
#include "tasks/chat/chat_examples.h"
#include "tasks/processor.h"
#include "tokenizers/tokenizer.h"

namespace everygrad::tasks {
namespace {

class TextGeneration : public Task {
 public:
  Examples examples(const TaskData& data, Notes& notes) const override {
    if (data.chats != nullptr) return chat_examples(*processor.tokenizer, data, notes).examples;
    check_not_chats(data.text);
    const std::vector<int32_t> tokens = encode_text(processor, data.text);
    check(tokens.size() >= 2, "the text has fewer than two tokens");
    const int64_t window = std::min<int64_t>(*data.context, std::ssize(tokens) - 1);
    return std::make_shared<data::TokenDataset>(tensor(tokens, tokens.size()), window);
  }

  int64_t batch_size(const ModelConfig& config) const override {
    constexpr int64_t kTokensPerBatch = 1024;
    return std::max<int64_t>(kTokensPerBatch / config.evaluation_length(), 1);
  }

  Network build(const ModelConfig& config) const override {
    Network network = config.build();
    check(network.decoder && config.context_length() > 0, "the family \"", config.family().name,
          "\" is a decoder, so it needs a `decoder` and a `context_length`");
    return network;
  }

  train::StepOutput compute_loss(const Network& network, const data::Batch& batch) const override {
    if (batch[0].dim() == 3) return preference_loss(network, batch);
    if (network.loss) return {network.loss(batch[0], batch[1]), {}, batch[1]};
    return Task::compute_loss(network, batch);
  }

  std::vector<std::string> metrics() const override { return {"perplexity"}; }

  Future<std::string> generate(const Network& network, const std::string& prompt, bool is_chat,
                               const GenerateOptions& options) const override {
    const io::Tokenizer& tokenizer = *processor.tokenizer;
    const models::GenerationSettings settings{
        options.max_new_tokens,
        {options.temperature, options.top_k, options.top_p, options.repetition_penalty},
        tokenizer.eos_token_ids()};
    pretrained::GenerateTextOptions text{options.stop};
    if (options.on_text)
      text.on_text = [on_text = options.on_text](const std::string& piece, int64_t /*row*/) { return on_text(piece); };
    const std::vector<int32_t> tokens =
        is_chat ? io::encode_int32(tokenizer, prompt, false) : encode_text(processor, prompt);
    Future<std::vector<std::string>> generating = pretrained::continue_texts(
        network.decoder.value(), tokenizer, {tokens}, network.module->parameters()[0].device(), settings, text);
    co_return (co_await generating)[0];
  }

  /// The outputs are tokens, and not classes.
  void validate(const ModelConfig& /*config*/) const override {}

  ExportedGraph exported_graph(const Network& network, const ModelConfig& config) const override {
    constexpr int64_t kLongestContext = 128;
    return {{1, std::min(config.context_length(), kLongestContext)}, DType::int32, network.forward};
  }
};

Job make_job(const JobRequest& request) {
  TextJobOptions options = request.text;
  options.base = request.base;
  return text_job(request.data.text, options, request.options);
}

}  // namespace

void check_not_chats(std::string_view text) {
  io::check_format(!io::is_chats(text),
                   "it holds chats, and not a plain text; give it as --chat, or read it with `read_chats`");
}

TaskType text_generation_task() {
  return {.name = kTextGeneration,
          .input = "text",
          .networks = {NetworkKind::decoder},
          .sample_name = "sequences",
          .extra_flags = {"--from"},
          .generates_text = true,
          .is_implied = true,
          .make_task = make_task<TextGeneration>,
          .make_job = make_job,
          .read_description = described_text};
}

}  // namespace everygrad::tasks
