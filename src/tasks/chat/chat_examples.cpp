#include "tasks/chat/chat_examples.h"

#include "base/fingerprint.h"
#include "everygrad/autograd.h"
#include "everygrad/operators.h"
#include "everygrad/ops.h"
#include "io/named.h"
#include "io/tensors/stored.h"
#include "io/text/chats.h"
#include "ops/loss_watch.h"

namespace everygrad::tasks {
namespace {

constexpr int32_t kIgnored = -100;

struct Sequence {
  std::vector<int32_t> tokens, targets;
  bool is_cut;

  bool has_targets() const { return std::ranges::count(targets, kIgnored) < std::ssize(targets); }
};

Sequence encode(const io::Tokenizer& tokenizer, const std::vector<io::ChatMessage>& messages,
                const io::JsonObject& variables, int64_t context) {
  const io::EncodedChat chat = tokenizer.encode_chat(messages, {.variables = variables});
  // What follows the last answer teaches nothing.
  const int64_t end =
      std::find(chat.assistant_mask.rbegin(), chat.assistant_mask.rend(), 1).base() - chat.assistant_mask.begin();
  Sequence sequence{.is_cut = end - 1 > context};
  for (int64_t i = 0; i < std::min(end - 1, context); ++i) {
    sequence.tokens.push_back(static_cast<int32_t>(chat.input_ids[i]));
    sequence.targets.push_back(chat.assistant_mask[i + 1] != 0 ? static_cast<int32_t>(chat.input_ids[i + 1])
                                                               : kIgnored);
  }
  return sequence;
}

/// Attention is causal and the padding comes last, so it needs no mask.
data::Batch batch_of(const std::vector<Sequence>& sequences, const Indices& indices, int64_t per_chat,
                     int64_t context) {
  std::vector<std::vector<int32_t>> tokens, targets;
  for (const int64_t index : indices) {
    for (const Sequence& sequence : std::span(sequences).subspan(index * per_chat, per_chat)) {
      tokens.push_back(sequence.tokens);
      targets.push_back(sequence.targets);
    }
  }
  data::Batch batch{padded(tokens, 0, 16, context), padded(targets, kIgnored, 16, context)};
  for (Tensor& part : batch) part = per_chat == 1 ? part : part.unflatten(0, {-1, per_chat});
  return batch;
}

/// For each pair: the log-probability of the chosen answer, less that of the rejected one.
Tensor preferences(const Network& network, const data::Batch& batch) {
  // These losses must not be taken for the step's own.
  const ops::LossWatch unseen;
  const auto log_probability = [&](int64_t pair, int64_t side) {
    const Tensor tokens = batch[0][pair].narrow(0, side, 1), targets = batch[1][pair].narrow(0, side, 1);
    const Tensor mean =
        network.loss ? network.loss(tokens, targets) : cross_entropy(network.forward(tokens)[0], targets[0]);
    return mean.to(DType::float32) * -targets.ge(0).sum();
  };
  std::vector<Tensor> differences;
  differences.reserve(batch[0].size(0));
  for (int64_t pair = 0; pair < batch[0].size(0); ++pair)
    differences.push_back(log_probability(pair, 0) - log_probability(pair, 1));
  return stack(differences);
}

class WithoutAdapters {
 public:
  explicit WithoutAdapters(const nn::LoRA& adapters) : adapters_(adapters) { adapters.set_enabled(false); }
  WithoutAdapters(const WithoutAdapters&) = delete;
  WithoutAdapters& operator=(const WithoutAdapters&) = delete;
  ~WithoutAdapters() { adapters_.set_enabled(true); }

 private:
  const nn::LoRA& adapters_;
};

}  // namespace

ChatExamples chat_examples(const io::Tokenizer& tokenizer, const TaskData& data, Notes& notes) {
  const bool has_pairs = data.chats->has_pairs() && data.compares_answers;
  if (data.chats->has_pairs() && !has_pairs)
    notes.emplace_back("a model without adapters is measured on the chosen answers alone");
  const int64_t context = data.context.value();
  const auto sequences = std::make_shared<std::vector<Sequence>>();
  ChatExamples made;
  Fingerprint fingerprint;
  std::vector<int64_t> lengths;
  std::vector<uint32_t> cut, left_out;
  for (int64_t index = 0; index < data.chats->size(); ++index) {
    const io::Chats::Chat& chat = data.chats->list()[index];
    std::vector<Sequence> own;
    io::named(concat("chat ", chat.number), [&] {
      own.push_back(encode(tokenizer, chat.messages, chat.variables, context));
      if (has_pairs) own.push_back(encode(tokenizer, chat.rejected, chat.variables, context));
    });
    if (!std::ranges::all_of(own, &Sequence::has_targets)) {
      left_out.push_back(chat.number);
      continue;
    }
    if (std::ranges::any_of(own, &Sequence::is_cut)) cut.push_back(chat.number);
    made.chats.push_back(index);
    lengths.push_back(std::ssize(own) * std::max(std::ssize(own.front().tokens), std::ssize(own.back().tokens)));
    for (Sequence& sequence : own) {
      fingerprint.add<int32_t>(sequence.tokens).add<int32_t>(sequence.targets);
      sequences->push_back(std::move(sequence));
    }
  }
  io::check_format(!made.chats.empty(), "no chat has an answer within its first ", context,
                   " tokens; give a longer context");
  if (!left_out.empty())
    notes.push_back(concat("left out ", left_out.size(), " chats that have no answer within the context of ", context,
                           " tokens, such as chat ", left_out[0]));
  if (!cut.empty())
    notes.push_back(concat("cut ", cut.size(), " chats to the context of ", context, " tokens, such as chat ", cut[0]));

  made.examples = make_dataset(std::ssize(lengths), [=](const Indices& indices) {
    return ready(batch_of(*sequences, indices, has_pairs ? 2 : 1, context));
  });
  made.examples.lengths = std::move(lengths);
  if (has_pairs) made.examples.metrics.emplace();
  made.fingerprint = fingerprint.text();
  return made;
}

train::StepOutput preference_loss(const Network& network, const data::Batch& batch) {
  // The smaller this is, the further the model may move from its reference.
  constexpr double kBeta = 0.1;
  check(network.adapters != nullptr, "pairs of answers need a model with adapters");
  const Tensor reference = [&] {
    const NoGradGuard no_grad;
    const WithoutAdapters plain(*network.adapters);
    return preferences(network, batch);
  }();
  const Tensor margins = kBeta * (preferences(network, batch) - reference);
  // A tie counts as half, so a model that has not changed scores 50%.
  return {.loss = binary_cross_entropy_with_logits(margins, ones_like(margins)),
          .metrics = {{kPreferenceAccuracy, ((margins.detach().sign() + 1) / 2).mean()}}};
}

}  // namespace everygrad::tasks
