// The recipe for a text. For a new model it is nanoGPT's for a CPU, with characters as tokens.
#include <algorithm>
#include <cmath>
#include <numbers>

#include "base/check.h"
#include "base/fingerprint.h"
#include "base/integers.h"
#include "io/json.h"
#include "io/text/spelling.h"
#include "tasks/described/private_job.h"
#include "tasks/processor.h"
#include "tasks/text/text_task.h"

namespace everygrad::tasks {
namespace {

/// The factor on the learning rate: a linear warm-up over a twentieth of the steps, then a cosine decay to a tenth.
double lr_factor(int64_t step, int64_t steps) {
  const int64_t warm_up = steps / 20;
  if (step < warm_up) return static_cast<double>(step + 1) / static_cast<double>(warm_up + 1);
  const double progress = static_cast<double>(step - warm_up) / static_cast<double>(steps - warm_up);
  return std::lerp(0.1, 1.0, (1 + std::cos(std::numbers::pi * progress)) / 2);
}

Spec new_spec(std::string_view text, const TextJobOptions& options) {
  check(options.lora_rank.value_or(0) == 0, "adapters need a base");
  check(!options.bits, "bits needs a base, since quantized weights do not train");
  const std::shared_ptr<Task> task = create_task(kTextGeneration);
  task->processor.tokenizer = io::character_tokenizer(text);
  const auto config = ModelConfig::create(pretrained::default_family(NetworkKind::decoder));
  config->set_sizes({.input_shape = {options.context},
                     .num_outputs = task->processor.tokenizer->vocab_size(),
                     .layers = options.layers,
                     .heads = options.heads,
                     .width = options.width,
                     .dropout = options.dropout});
  return {config, task};
}

Pipeline::Impl copy_of_base(const TextJobOptions& options) {
  const Pipeline::Impl& base = options.base->impl();
  Pipeline::Impl copy(spec_of_base(*options.base));
  copy.load_base(base);
  const int64_t rank = options.lora_rank.value_or(base.spec.base_model.empty() && !options.bits ? 0 : 8);
  check(rank != 0 || !options.bits, "bits needs adapters, since quantized weights do not train");
  if (options.bits) copy.quantize(base, *options.bits);
  if (rank != 0) copy.add_adapters(rank);
  return copy;
}

/// Holds out the end of the text. If that has more than `max_validated` tokens, validation takes evenly spaced windows.
void split_text(Job::Impl& job, const Tensor& all, int64_t max_validated) {
  const int64_t context = job.context;
  const double share = job.options.validation_split.value_or(0.1);
  const auto trained = static_cast<int64_t>(static_cast<double>(all.numel()) * (1 - share));
  const int64_t held = all.numel() - trained;
  if (trained <= context || held == 1) {
    fail(ErrorKind::format, "the text has ", all.numel(), " tokens, and a context of ", context, " needs at least ",
         std::ceil(std::max(static_cast<double>(context + 1) / (1 - share), share > 0 ? 1 / share + 1 : 0)));
  }
  // Windows overlap only as much as is needed to have this many.
  constexpr int64_t kEnoughWindows = 100'000;
  const int64_t stride = job.options.epochs ? context : std::clamp<int64_t>(trained / kEnoughWindows, 1, context);
  job.training_set = std::make_shared<data::TokenDataset>(all.narrow(0, 0, trained), context, stride);
  if (held == 0) return;
  const int64_t length = std::min(context, held - 1);
  job.validation_set = std::make_shared<data::TokenDataset>(all.narrow(0, trained, held), length,
                                                            length * ceil_div(held, max_validated));
}

void make_text_job(Job::Impl& job, const Tensor& tokens, bool has_base) {
  const Pipeline::Impl& pipeline = *job.pipeline;
  const bool is_pretrained = !pipeline.spec.base_model.empty();
  split_text(job, tokens, is_pretrained ? 4096 : 131072);
  job.make_loaders({.batch_size = is_pretrained ? 4 : 12, .drop_last = true}, is_pretrained ? 200 : 2000, {});

  make_language_optimizer(job, is_pretrained && !pipeline.lora ? 1e-4 : 1e-3);
  const int64_t steps = job.total_steps;
  job.make_trainer({.max_grad_norm = 1,
                    .evaluate_every = std::clamp<int64_t>(ceil_div(steps, 4), std::min<int64_t>(steps, 50), 1000),
                    .evaluate_first = has_base,
                    .restore_best = true},
                   concat(tokens.numel(), " tokens, of ", pipeline.task().processor.tokenizer->vocab_size(), " kinds"));
}

struct EncodedText {
  Tensor tokens;
  std::string fingerprint;
};

/// Gives the job its model, and encodes the text with that model's tokenizer.
EncodedText prepare(Job::Impl& job, std::string_view text, const TextJobOptions& options) {
  job.set_pipeline(options.base ? copy_of_base(options) : Pipeline::Impl(new_spec(text, options)));
  const Spec& spec = job.pipeline->spec;
  job.context = std::min(options.context, spec.config->context_length());
  const std::vector<int32_t> tokens = encode_text(spec.task->processor, text);
  return {tensor(tokens, tokens.size()), Fingerprint().add(text).text()};
}

}  // namespace

Spec spec_of_base(const Pipeline& base) {
  base.impl().expect_input("text");
  const Spec& spec = base.impl().spec;
  const std::shared_ptr<Task> task = create_task(kTextGeneration);
  task->processor = spec.task->processor;
  return {spec.config, task, spec.base_model};
}

Spec described_text(const io::Json& description, const std::optional<Pipeline>& base) {
  if (base) {
    check_keys(description, {"data"});
    return spec_of_base(*base);
  }
  check(description.at("data") == "text", "chats need a base");
  check_keys(description, {"data", "characters"});
  const auto characters = description.at("characters").get<std::string>();
  Spec spec = new_spec(io::composed(characters).value_or(characters), {});
  spec.task->processor.normalization = "NFC";
  return spec;
}

void make_language_optimizer(Job::Impl& job, double default_lr) {
  std::vector<optim::ParamGroup> groups = {{.options = {{"weight_decay", 0.1}}}, {.options = {{"weight_decay", 0}}}};
  for (const Tensor& parameter : job.pipeline->trainable().parameters.values()) {
    // Matrices decay. Biases and norms do not.
    groups[parameter.dim() == 2 ? 0 : 1].params.push_back(parameter);
  }
  job.optimizer = std::make_unique<optim::AdamW>(
      groups, optim::AdamWOptions{.lr = job.options.lr.value_or(default_lr), .betas = {0.9, 0.99}});
  job.schedule = std::make_unique<optim::lr_scheduler::LambdaLR>(
      *job.optimizer, [steps = job.total_steps](int64_t step) { return lr_factor(step, steps); });
}

Job text_job(std::string_view text, const TextJobOptions& options, const JobOptions& job) {
  check_not_chats(text);
  if (job.epsilon) {
    return private_job({.text = text}, {options.base, false, options.lora_rank, options.bits, options.context}, job,
                       options.base ? std::bind_front(spec_of_base, *options.base) : std::function<Spec()>());
  }
  const auto made = std::make_shared<Job::Impl>(job);
  const bool has_base = options.base.has_value();
  if (has_base) made->fingerprints["base"] = options.base->impl().fingerprint;
  made->settings_identify_data = true;
  // A new model reads its text in NFC, where a letter and its accent are one character. The first recipe did not.
  // `composed` is empty if NFC changes nothing.
  const std::optional<std::string> composed = has_base ? std::nullopt : io::composed(text);
  std::function<EncodedText(Job::Impl&)> encode;
  if (composed) {
    encode = [stored = std::string(text), composed = *composed, options](Job::Impl& self) {
      return prepare(self, self.is_first_recipe ? stored : composed, options);
    };
  } else {
    // Both recipes read this text alike, so the job does not have to keep the text or the base.
    const RandomGuard seeded(made->random);
    encode = [encoded = prepare(*made, text, options)](Job::Impl& /*self*/) { return encoded; };
  }
  made->start([encode = std::move(encode), has_base, bits = options.bits](Job::Impl& self) {
    const EncodedText encoded = encode(self);
    Processor& processor = self.pipeline->task().processor;
    if (!has_base) processor.normalization = self.is_first_recipe ? std::nullopt : std::optional("NFC");
    self.settings = {{"text", encoded.fingerprint}, {"context", concat(self.context)}};
    if (bits) self.settings["bits"] = concat(*bits);
    make_text_job(self, encoded.tokens, has_base);
  });
  return Job(made);
}

}  // namespace everygrad::tasks
