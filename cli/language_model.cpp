// A GPT whose tokens are characters. The defaults are nanoGPT's recipe for a CPU.
#include <algorithm>
#include <cmath>
#include <cstdio>
#include <numbers>
#include <set>

#include "base/check.h"
#include "commands.h"
#include "everygrad/everygrad.h"
#include "report.h"
#include "text.h"

namespace everygrad::cli {
namespace {

using Tokens = std::span<const int32_t>;

/// The loss of predicting each token of the windows that begin at `starts`, from the tokens before it in its window.
Tensor window_loss(models::GPT& model, Tokens tokens, const std::vector<int64_t>& starts, int64_t length) {
  std::vector<int32_t> inputs;
  std::vector<int32_t> targets;
  for (const int64_t start : starts) {
    std::ranges::copy(tokens.subspan(start, length), std::back_inserter(inputs));
    std::ranges::copy(tokens.subspan(start + 1, length), std::back_inserter(targets));
  }
  const Tensor logits = model.forward(tensor(inputs, {std::ssize(starts), length}));
  return cross_entropy(logits.flatten(0, 1), tensor(targets, targets.size()));
}

/// The mean loss over every token but the first, in windows that do not overlap.
double whole_loss(models::GPT& model, Tokens tokens, int64_t context, int64_t batch_size) {
  const NoGradGuard no_grad;
  const int64_t count = std::ssize(tokens) - 1;
  double total = 0;
  for (int64_t done = 0; done < count;) {
    const int64_t length = std::min(context, count - done);
    std::vector<int64_t> starts;
    for (; std::ssize(starts) < batch_size && done + length <= count; done += length) starts.push_back(done);
    total += window_loss(model, tokens, starts, length).item<double>() * static_cast<double>(length * starts.size());
  }
  return total / static_cast<double>(count);
}

/// Rises over the first twentieth of the steps, then falls along a cosine to a tenth.
double lr_factor(int64_t step, int64_t steps) {
  const int64_t warm_up = steps / 20;
  if (step < warm_up) return static_cast<double>(step + 1) / static_cast<double>(warm_up + 1);
  const double progress = static_cast<double>(step - warm_up) / static_cast<double>(steps - warm_up);
  return std::lerp(0.1, 1.0, (1 + std::cos(std::numbers::pi * progress)) / 2);
}

void fit(models::GPT& model, Tokens tokens, const TrainSettings& settings, int64_t batch_size) {
  const std::vector<Tensor> parameters = model.parameters();
  std::vector<optim::ParamGroup> groups = {{.options = {{"weight_decay", 0.1}}}, {.options = {{"weight_decay", 0}}}};
  for (const Tensor& parameter : parameters) groups[parameter.dim() == 2 ? 0 : 1].params.push_back(parameter);
  optim::AdamW adam(groups, {.lr = settings.lr.value_or(1e-3), .betas = {0.9, 0.99}});
  optim::lr_scheduler::LambdaLR schedule(adam, [&](int64_t step) { return lr_factor(step, settings.steps); });

  Generator random{.seed = default_generator().next()};
  std::vector<int64_t> starts(batch_size);
  Progress progress(settings.steps, "characters");
  for (int64_t step = 0; step < settings.steps; ++step) {
    for (int64_t& start : starts) start = static_cast<int64_t>(random.next() % (tokens.size() - settings.context));
    adam.zero_grad();
    const Tensor loss = window_loss(model, tokens, starts, settings.context);
    loss.backward();
    nn::utils::clip_grad_norm_(parameters, 1);
    adam.step();
    schedule.step();
    progress.step(loss, batch_size * settings.context);
  }
}

}  // namespace

void train_language_model(std::u32string_view text, const TrainSettings& settings) {
  const WeightsFile weights(settings.out, "gpt.safetensors");
  // A tenth is held out. Training needs one whole window and its next character, and validation two characters.
  const int64_t needed = std::max<int64_t>(((settings.context + 1) * 10 + 8) / 9, 11);
  check(std::ssize(text) >= needed, "the text has ", text.size(), " characters, and a --context of ", settings.context,
        " needs at least ", needed);

  const std::set<char32_t> distinct(text.begin(), text.end());
  const std::u32string vocabulary(distinct.begin(), distinct.end());
  std::vector<int32_t> tokens(text.size());
  std::ranges::transform(text, tokens.begin(), [&](char32_t character) {
    return static_cast<int32_t>(std::ranges::lower_bound(vocabulary, character) - vocabulary.begin());
  });
  const size_t split = tokens.size() * 9 / 10;

  models::GPT model({.block_size = settings.context,
                     .vocab_size = std::ssize(vocabulary),
                     .n_layer = settings.layers,
                     .n_head = settings.heads,
                     .n_embd = settings.width,
                     .dropout = settings.dropout,
                     .bias = false});
  announce("GPT", model, concat(split, " characters, of ", vocabulary.size(), " kinds"));
  const int64_t batch_size = settings.batch_size.value_or(12);
  fit(model, Tokens(tokens).first(split), settings, batch_size);
  weights.save(model, {{"model", "gpt"}, {"n_head", concat(settings.heads)}, {"vocabulary", to_utf8(vocabulary)}});

  model.eval();
  std::printf("validation loss: %.4f\n",
              whole_loss(model, Tokens(tokens).subspan(split), settings.context, batch_size));
  if (settings.sample == 0) return;

  // The sample continues from the end of a line, if the text has one.
  const size_t newline = vocabulary.find(U'\n');
  const Tensor prompt = tensor({newline == std::u32string::npos ? tokens[0] : static_cast<int32_t>(newline)});
  const Tensor sampled = model.generate(prompt.unsqueeze(0), settings.sample, {.temperature = 0.8}).get();
  std::u32string sample;
  for (const int32_t token : sampled.narrow(1, 1, settings.sample).to_vector<int32_t>()) sample += vocabulary[token];
  std::printf("sample:\n%s\n", to_utf8(printable(sample)).c_str());
}

}  // namespace everygrad::cli
