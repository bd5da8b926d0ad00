// The recipe for a text. For a new model it is nanoGPT's for a CPU, with characters as tokens.
#include <algorithm>
#include <cmath>
#include <numbers>

#include "base/check.h"
#include "base/fingerprint.h"
#include "base/integers.h"
#include "io/text/spelling.h"
#include "tasks/job.h"

namespace everygrad::tasks {
namespace {

/// Rises over the first twentieth of the steps, then falls along a cosine to a tenth.
double lr_factor(int64_t step, int64_t steps) {
  const int64_t warm_up = steps / 20;
  if (step < warm_up) return static_cast<double>(step + 1) / static_cast<double>(warm_up + 1);
  const double progress = static_cast<double>(step - warm_up) / static_cast<double>(steps - warm_up);
  return std::lerp(0.1, 1.0, (1 + std::cos(std::numbers::pi * progress)) / 2);
}

std::shared_ptr<Pipeline::Parts> choose_model(std::string_view text, const TextJobOptions& options) {
  if (!options.base) {
    check(options.lora_rank.value_or(0) == 0, "adapters need a base");
    const io::Tokenizer characters = io::character_tokenizer(text);
    const models::GPTOptions sizes{options.context, characters.vocab_size(), options.layers, options.heads,
                                   options.width,   options.dropout,         false};
    return std::make_shared<Pipeline::Parts>(Spec{.architecture = sizes, .tokenizer = characters});
  }
  const Pipeline::Parts& base = options.base->parts();
  base.expect("text");
  const StateDict weights = base.weights();
  auto own = std::make_shared<Pipeline::Parts>(base.spec);
  own->model->load_state_dict(weights);
  const int64_t rank = options.lora_rank.value_or(base.spec.base_model.empty() ? 0 : 8);
  if (rank != 0) own->add_adapters(rank);
  return own;
}

/// The end of the text is held out. A large model is validated on windows that are spread over that.
void split_text(Job::Parts& parts, const Tensor& all, int64_t most_validated) {
  const int64_t context = parts.context;
  const double share = parts.options.validation_split.value_or(0.1);
  const auto trained = static_cast<int64_t>(static_cast<double>(all.numel()) * (1 - share));
  const int64_t held = all.numel() - trained;
  if (trained <= context || held == 1) {
    fail(ErrorKind::format, "the text has ", all.numel(), " tokens, and a context of ", context, " needs at least ",
         std::ceil(std::max(static_cast<double>(context + 1) / (1 - share), share > 0 ? 1 / share + 1 : 0)));
  }
  // Windows overlap only as far as it takes to have enough of them.
  constexpr int64_t kEnoughWindows = 100'000;
  const int64_t stride = parts.options.epochs ? context : std::clamp<int64_t>(trained / kEnoughWindows, 1, context);
  parts.training_set = std::make_shared<data::TokenDataset>(all.narrow(0, 0, trained), context, stride);
  if (held == 0) return;
  const int64_t length = std::min(context, held - 1);
  parts.validation_set = std::make_shared<data::TokenDataset>(all.narrow(0, trained, held), length,
                                                              length * ceil_div(held, most_validated));
}

void make_text_job(Job::Parts& parts, const Tensor& tokens, bool has_base) {
  const Pipeline::Parts& pipeline = *parts.pipeline;
  const bool is_pretrained = !pipeline.spec.base_model.empty();
  split_text(parts, tokens, is_pretrained ? 4096 : 131072);
  parts.load({.batch_size = is_pretrained ? 4 : 12, .drop_last = true}, is_pretrained ? 200 : 2000, {});

  nn::Module& model = pipeline.lora ? *pipeline.lora : *pipeline.model;
  std::vector<optim::ParamGroup> groups = {{.options = {{"weight_decay", 0.1}}}, {.options = {{"weight_decay", 0}}}};
  for (const Tensor& parameter : model.parameters()) groups[parameter.dim() == 2 ? 0 : 1].params.push_back(parameter);
  const double lr = parts.options.lr.value_or(is_pretrained && !pipeline.lora ? 1e-4 : 1e-3);
  parts.optimizer = std::make_unique<optim::AdamW>(groups, optim::AdamWOptions{.lr = lr, .betas = {0.9, 0.99}});
  const int64_t steps = parts.total_steps;
  parts.schedule = std::make_unique<optim::lr_scheduler::LambdaLR>(
      *parts.optimizer, [steps](int64_t step) { return lr_factor(step, steps); });
  parts.finish({.max_grad_norm = 1,
                .evaluate_every = std::clamp<int64_t>(ceil_div(steps, 4), std::min<int64_t>(steps, 50), 1000),
                .evaluate_first = has_base,
                .restore_best = true},
               concat(tokens.numel(), " tokens, of ", pipeline.spec.tokenizer->vocab_size(), " kinds"));
}

/// A text as a job trains on it.
struct EncodedText {
  Tensor tokens;
  std::string fingerprint;
};

/// Gives the job its model, and encodes the text for that.
EncodedText prepare(Job::Parts& parts, std::string_view text, const TextJobOptions& options) {
  parts.set_pipeline(std::move(*choose_model(text, options)));
  const Spec& spec = parts.pipeline->spec;
  parts.context = std::min(options.context, std::get<models::GPTOptions>(spec.architecture).block_size);
  const std::vector<int32_t> tokens = encode_text(spec, text);
  return {tensor(tokens, tokens.size()), Fingerprint().add(text).text()};
}

}  // namespace

Job text_job(std::string_view text, const TextJobOptions& options, const JobOptions& job) {
  const auto parts = std::make_shared<Job::Parts>(job);
  const bool has_base = options.base.has_value();
  if (has_base) parts->identity["base"] = options.base->parts().fingerprint;
  // A new model takes a letter and its accent for one character, however the file stores them. The first recipe did
  // not.
  const std::optional<std::string> composed = has_base ? std::nullopt : io::composed(text);
  std::function<EncodedText(Job::Parts&)> encode;
  if (composed) {
    encode = [stored = std::string(text), composed = *composed, options](Job::Parts& own) {
      return prepare(own, own.is_first_recipe ? stored : composed, options);
    };
  } else {
    // Both recipes read this text alike, so the job need keep neither it nor the base.
    const RandomGuard seeded(parts->random);
    encode = [encoded = prepare(*parts, text, options)](Job::Parts& /*own*/) { return encoded; };
  }
  parts->start([encode = std::move(encode), has_base](Job::Parts& own) {
    const EncodedText encoded = encode(own);
    if (!has_base) own.pipeline->spec.normalization = own.is_first_recipe ? std::nullopt : std::optional("NFC");
    own.settings = {{"text", encoded.fingerprint}, {"context", concat(own.context)}};
    make_text_job(own, encoded.tokens, has_base);
  });
  return Job(parts);
}

}  // namespace everygrad::tasks
