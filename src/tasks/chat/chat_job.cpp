// The recipe for chats: adapters on every linear layer, trained on the assistant's turns, or by DPO on pairs.
#include <algorithm>

#include "base/check.h"
#include "everygrad/nn/quantize.h"
#include "io/text/chats.h"
#include "io/text/table_cells.h"
#include "pretrained/decoder.h"
#include "tasks/chat/chat_examples.h"
#include "tasks/chat/memory_plan.h"
#include "tasks/described/private_job.h"
#include "tasks/text/text_task.h"

namespace everygrad::tasks {
namespace {

/// Replies to the last message before each chat's last answer, greedily.
Future<std::vector<Answer>> compare_answers(Pipeline before, Pipeline after, io::Chats chats, Indices shown) {
  const GenerateOptions greedy{.max_new_tokens = 96, .temperature = 0};
  std::vector<Answer> answers;
  for (const int64_t index : shown) {
    const io::Chats::Chat& chat = chats.list()[index];
    std::vector<io::ChatMessage> messages = chat.messages;
    while (messages.back().role != "assistant") messages.pop_back();
    Answer answer{.expected = io::shortened(messages.back().content, 1000)};
    messages.pop_back();
    if (messages.empty()) continue;
    answer.prompt = io::shortened(messages.back().content, 1000);
    answer.before = co_await before.chat(messages, greedy, chat.variables);
    answer.after = co_await after.chat(messages, greedy, chat.variables);
    answers.push_back(std::move(answer));
  }
  co_return answers;
}

/// The bits of a model's quantized weights, or 0.
int64_t bits_of(const Pipeline::Impl& pipeline) {
  int64_t bits = 0;
  for (const Tensor& parameter : pipeline.model().parameters()) bits = std::max(bits, nn::quantized_bits(parameter));
  return bits;
}

void set_model(Job::Impl& job, const Pipeline::Impl& base, const ChatJobOptions& options) {
  job.set_pipeline(base.shallow_copy());
  Pipeline::Impl& pipeline = *job.pipeline;
  if (options.bits) nn::quantize(pipeline.model(), {.bits = *options.bits});
  if (const int64_t bits = bits_of(pipeline)) {
    check(options.lora_rank != 0, "bits needs adapters, since quantized weights do not train");
    job.settings["bits"] = concat(bits);
    job.notes.push_back(concat("the base is held in ", bits, " bits"));
  }
  if (const std::optional<DType> half = pipeline.half_dtype(); half && job.options.precision == DType::float32) {
    job.options.precision = *half;
    job.notes.push_back(concat("it computes in ", *half));
  }
  if (options.lora_rank == 0) pipeline.model().to(DType::float32);
  job.fingerprints["base"] = base.fingerprint;
}

/// A wider model needs a lower rate, and so does DPO.
double default_lr(const Pipeline::Impl& pipeline, bool has_pairs) {
  if (!pipeline.lora) return 5e-5;
  const std::shared_ptr<pretrained::Model>& model = pipeline.network.pretrained;
  const int64_t width = model ? static_cast<const pretrained::Decoder&>(model->architecture()).sizes.width : 0;
  return std::min(1e-3, 0.6 / static_cast<double>(width)) / (has_pairs ? 5 : 1);
}

void make_chat_job(Job::Impl& job, const io::Chats& chats, const Pipeline& base, const ChatJobOptions& options) {
  constexpr int64_t kMostHeldOut = 100;
  set_model(job, base.impl(), options);
  Pipeline::Impl& pipeline = *job.pipeline;
  job.context = std::min(options.context, pipeline.spec.config->context_length());
  const ChatExamples made =
      chat_examples(pipeline.task().processor.tokenizer.value(),
                    {.context = job.context, .chats = &chats, .compares_answers = true}, job.notes);
  const int64_t size = made.examples.size(), share = job.held_out_count(size, 0.1);
  job.hold_out(made.examples, random_split(size, job.options.validation_split ? share : std::min(share, kMostHeldOut)));
  for (int64_t& index : job.held_out) index = made.chats[index];
  job.fingerprints["data"] = made.fingerprint;
  job.settings_identify_data = true;
  job.make_loaders({.batch_size = kChatsPerBatch}, 100, std::pair{1, 3});

  if (const std::shared_ptr<pretrained::Model>& model = pipeline.network.pretrained) {
    model->gradient_checkpointing_enable(
        needs_checkpoints(*model, job.batch_size * std::ranges::max(made.examples.lengths), options.lora_rank));
  }
  if (options.lora_rank != 0) pipeline.add_adapters(options.lora_rank);
  make_language_optimizer(job, default_lr(pipeline, chats.has_pairs()));
  Indices shown = job.held_out.empty() ? made.chats : job.held_out;
  shown.resize(std::min<size_t>(shown.size(), 2));
  job.make_answers = std::bind_front(compare_answers, base, Pipeline(job.pipeline), chats, shown);
  job.make_trainer({.max_grad_norm = 1,
                    .evaluate_every = std::clamp<int64_t>(ceil_div(job.total_steps, 4), 100, 1000),
                    .evaluate_first = true,
                    .restore_best = true},
                   concat(job.training_set.size(), chats.has_pairs() ? " pairs of answers, by DPO" : " chats"));
}

Job make_job(const JobRequest& request) {
  return chat_job(*request.data.chats, request.base.value(), request.chat, request.options);
}

}  // namespace

Job chat_job(const io::Chats& chats, const Pipeline& base, const ChatJobOptions& options, const JobOptions& job) {
  base.impl().expect_input("chat");
  check(options.context > 0, "the context must be positive");
  check(!chats.has_pairs() || options.lora_rank != 0,
        "pairs of answers need adapters, since the base is their reference");
  if (job.epsilon) {
    return private_job({.chats = &chats}, {base, false, options.lora_rank, options.bits, options.context}, job,
                       std::bind_front(spec_of_base, base));
  }
  return build_job(job, [&](Job::Impl& made) {
    made.has_chats = true;
    make_chat_job(made, chats, base, options);
  });
}

// It only trains. Its models belong to text generation.
TaskType chat_task() {
  return {.name = "chat",
          .input = "chat",
          .networks = {},
          .extra_flags = {"--from", "--lora", "--bits", "--save-lora", "--context"},
          .make_task = nullptr,
          .make_job = make_job,
          .read_description = described_text};
}

}  // namespace everygrad::tasks
