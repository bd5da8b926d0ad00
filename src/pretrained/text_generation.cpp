#include "pretrained/text_generation.h"

#include <algorithm>

#include "base/check.h"
#include "everygrad/ops.h"
#include "tokenizers/text_stream.h"

namespace everygrad::pretrained {
namespace {

/// The token that stands in for an empty prompt: the end of a text, or else a line break.
int32_t start_token(const io::Tokenizer& tokenizer) {
  if (const std::optional<int64_t> end = tokenizer.eos_token_id()) return static_cast<int32_t>(*end);
  for (int32_t token = 0; token < tokenizer.vocab_size(); ++token) {
    if (tokenizer.decode({token}) == "\n") return token;
  }
  return 0;
}

}  // namespace

Future<std::vector<std::string>> continue_texts(models::Decoder decoder, io::Tokenizer tokenizer,
                                                std::vector<std::vector<int32_t>> prompts, Device device,
                                                models::GenerationSettings settings, GenerateTextOptions options) {
  check(!prompts.empty(), "generate: there is no prompt");
  std::vector<io::TextStream> streams;
  size_t longest = 1;
  for (std::vector<int32_t>& prompt : prompts) {
    streams.emplace_back(tokenizer, prompt, settings.end_tokens, options.stop);
    if (prompt.empty()) prompt = {start_token(tokenizer)};
    longest = std::max(longest, prompt.size());
  }
  // -1 marks the padding.
  std::vector<int32_t> padded(prompts.size() * longest, -1);
  for (size_t i = 0; i < prompts.size(); ++i) std::ranges::copy(prompts[i], &padded[i * longest]);
  const Tensor tokens = tensor(padded, {std::ssize(prompts), static_cast<int64_t>(longest)}, {.device = device});
  settings.attention_mask = tokens.ge(0);

  bool is_wanted = true;
  const auto report = [&](const std::string& piece, size_t row) {
    if (is_wanted && options.on_text && !piece.empty()) is_wanted = options.on_text(piece, static_cast<int64_t>(row));
  };
  int64_t steps = 0;
  const int64_t limit = decoder.ends_at_context ? decoder.context_length : INT64_MAX;
  settings.on_tokens = [&](const std::vector<int64_t>& newest) {
    ++steps;
    for (size_t row = 0; row < streams.size(); ++row) {
      report(streams[row].push(newest[row]), row);
      if (std::ssize(prompts[row]) + steps >= limit) report(streams[row].finish(), row);
    }
    return is_wanted && !std::ranges::all_of(streams, &io::TextStream::has_ended);
  };
  Future<Tensor> generating = generate_tokens(std::move(decoder), tokens, std::move(settings));
  co_await generating;

  std::vector<std::string> texts;
  for (size_t row = 0; row < streams.size(); ++row) {
    if (is_wanted) report(streams[row].finish(), row);
    texts.push_back(streams[row].text());
  }
  co_return texts;
}

}  // namespace everygrad::pretrained
