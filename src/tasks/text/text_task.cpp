#include "tasks/text/text_task.h"

#include <algorithm>

#include "base/check.h"
#include "everygrad/ops.h"
#include "tasks/processor.h"

namespace everygrad::tasks {
namespace {

/// The token that stands in for an empty prompt: the end of a text, or else a line break.
int64_t start_token(const io::Tokenizer& tokenizer) {
  if (tokenizer.eos_token_id()) return *tokenizer.eos_token_id();
  for (int64_t token = 0; token < tokenizer.vocab_size(); ++token) {
    if (tokenizer.decode({token}) == "\n") return token;
  }
  return 0;
}

class TextGeneration : public Task {
 public:
  std::shared_ptr<data::Dataset> examples(const TaskData& data, Notes& /*notes*/) const override {
    const std::vector<int32_t> tokens = encode_text(processor, data.text);
    check(tokens.size() >= 2, "the text has fewer than two tokens");
    const int64_t window = std::min<int64_t>(*data.context, std::ssize(tokens) - 1);
    return std::make_shared<data::TokenDataset>(tensor(tokens, tokens.size()), window);
  }

  int64_t batch_size(const ModelConfig& config) const override {
    constexpr int64_t kTokensPerBatch = 1024;
    return std::max<int64_t>(kTokensPerBatch / config.context_length(), 1);
  }

  Network build(const ModelConfig& config) const override {
    Network network = config.build();
    check(network.generate && config.context_length() > 0, "the family \"", config.family().name,
          "\" is a decoder, so it needs a `generate` and a `context_length`");
    return network;
  }

  std::vector<std::string> metrics() const override { return {"perplexity"}; }

  Future<std::string> generate(const Network& network, const std::string& prompt,
                               const GenerateOptions& options) const override {
    // The argument may be destroyed during the first co_await.
    const std::function<bool(const std::string&)> on_text = options.on_text;
    const io::Tokenizer& tokenizer = *processor.tokenizer;
    const std::vector<int64_t> end_tokens = tokenizer.eos_token_ids();
    std::vector<int32_t> tokens = encode_text(processor, prompt);
    if (tokens.empty()) tokens.push_back(static_cast<int32_t>(start_token(tokenizer)));

    std::string text;
    std::vector<int64_t> undecoded;
    const auto on_tokens = [&](const std::vector<int64_t>& next) {
      if (std::ranges::count(end_tokens, next[0]) > 0 || next[0] >= tokenizer.vocab_size()) return false;
      undecoded.push_back(next[0]);
      // A character may take up to four tokens. Until it is whole, it decodes as U+FFFD.
      const std::string piece = tokenizer.decode(undecoded);
      if (piece.ends_with("\ufffd") && undecoded.size() < 4) return true;
      undecoded.clear();
      text += piece;
      return !on_text || on_text(piece);
    };
    const Device device = network.module->parameters()[0].device();
    const Tensor input = tensor(tokens, {1, std::ssize(tokens)}, {.device = device});
    const models::GenerateOptions sampling{options.temperature, options.top_k, options.top_p, {}, on_tokens};
    Future<Tensor> generating = network.generate(input, options.max_new_tokens, sampling);
    co_await generating;
    co_return text;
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

TaskType text_generation_task() {
  return {.name = kTextGeneration,
          .input = "text",
          .networks = {NetworkKind::decoder},
          .sample_name = "windows",
          .extra_flags = {"--from"},
          .generates_text = true,
          .is_implied = true,
          .make_task = make_task<TextGeneration>,
          .make_job = make_job};
}

}  // namespace everygrad::tasks
