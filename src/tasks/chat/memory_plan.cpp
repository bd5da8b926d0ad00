#include "tasks/chat/memory_plan.h"

#include <algorithm>

#include "everygrad/nn/quantize.h"
#include "graph/engine.h"
#include "io/text/chats.h"
#include "platform/machine.h"
#include "pretrained/decoder.h"
#include "pretrained/families/transformers.h"
#include "pretrained/load.h"

namespace everygrad::tasks {
namespace {

/// How the base's weights are held.
struct Form {
  DType dtype;
  std::optional<int64_t> bits = {};

  double bytes_per_weight() const {
    // A block of codes also has a scale.
    return bits ? static_cast<double>(*bits) / 8 + 1.0 / 16 : dtype == DType::float32 ? 4 : 2;
  }

  std::string name() const { return bits ? concat(*bits, " bits") : concat(dtype); }
};

/// From the most exact to the smallest. Bfloat16 comes before float16, in which some models overflow.
const Form kForms[] = {{DType::float32}, {DType::bfloat16}, {DType::bfloat16, 8}, {DType::bfloat16, 4}};

struct Budget {
  /// What a job may take. A fifth is left for the program, and for errors in the estimate.
  double bytes;
  /// WebGPU and WebGL do not tell a GPU's memory. It is then guessed from the largest buffer, and refuses nothing.
  bool is_known;
  double largest_buffer;
};

Budget device_budget() {
  const backend::Traits& traits = default_device().engine().traits();
  const bool is_cpu = default_device().kind() == DeviceKind::cpu;
  const uint64_t memory = is_cpu ? std::min(traits.memory, platform::usable_memory()) : traits.memory;
  const auto largest = static_cast<double>(traits.max_buffer_bytes);
  const bool is_known = memory != UINT64_MAX;
  return {0.8 * (is_known ? static_cast<double>(memory) : std::clamp(2 * largest, 2e9, 8e9)), is_known, largest};
}

class Estimate {
 public:
  Estimate(pretrained::Model& model, int64_t tokens, int64_t lora_rank)
      : sizes_(static_cast<const pretrained::Decoder&>(model.architecture()).sizes),
        tokens_(static_cast<double>(tokens)) {
    for (const Tensor& parameter : model.parameters()) weights += static_cast<double>(parameter.numel());
    const auto per_layer = static_cast<double>(lora_rank * (11 * sizes_.width + 3 * sizes_.hidden));
    trained_ = lora_rank == 0 ? weights : per_layer * static_cast<double>(sizes_.layers);
  }

  /// All but the base's weights: a gradient, two moments and a checkpoint's copies for each trained one; the
  /// activations; and some logits.
  double working_bytes(bool has_checkpoints) const {
    const auto width = static_cast<double>(sizes_.width), layers = static_cast<double>(sizes_.layers);
    const double of_layer = 10 * width + 4 * static_cast<double>(sizes_.hidden);
    const double activations = has_checkpoints ? layers * width + 2 * of_layer : (layers + 1) * of_layer;
    return 4 *
           (7 * trained_ + tokens_ * activations + std::min(tokens_, 256.0) * static_cast<double>(sizes_.vocabulary));
  }

  double bytes(const Form& form, bool has_checkpoints = true) const {
    return weights * form.bytes_per_weight() + working_bytes(has_checkpoints);
  }

  double table_bytes(const Form& form) const {
    return static_cast<double>(sizes_.vocabulary * sizes_.width) * form.bytes_per_weight();
  }

  double weights = 0;

 private:
  pretrained::DecoderSizes sizes_;
  double tokens_, trained_;
};

/// The tokens of the largest batch. The tokenizer has not been read yet, and a token has about three bytes.
int64_t batch_tokens(const io::Chats& chats, const ChatJobOptions& options, const JobOptions& job) {
  constexpr int64_t kTemplateTokens = 64;
  int64_t longest = 0;
  for (const io::Chats::Chat& chat : chats.list()) {
    int64_t bytes = 0;
    for (const io::ChatMessage& message : chat.messages) bytes += std::ssize(message.content);
    longest = std::max(longest, bytes / 3 + kTemplateTokens);
  }
  return std::min(longest, options.context) * job.batch_size.value_or(kChatsPerBatch) * (chats.has_pairs() ? 2 : 1);
}

std::string in_bytes(double bytes) { return format_bytes(static_cast<uint64_t>(bytes)); }

Form choose_form(const Estimate& estimate, const ChatJobOptions& options, const std::string& name) {
  const Budget budget = device_budget();
  const auto fits = [&](const Form& form) {
    return estimate.bytes(form) <= budget.bytes && estimate.table_bytes(form) <= budget.largest_buffer;
  };
  // Weights that train must be float32.
  std::vector<Form> allowed;
  for (const Form& form : std::span(kForms).first(options.lora_rank == 0 ? 1 : std::size(kForms)))
    allowed.push_back({options.dtype.value_or(form.dtype), options.bits ? options.bits : form.bits});
  if (const auto found = std::ranges::find_if(allowed, fits); found != allowed.end()) return *found;
  const Form least = allowed.back(), smallest = kForms[std::size(kForms) - 1];
  if (estimate.table_bytes(least) > budget.largest_buffer) {
    fail(ErrorKind::out_of_memory, name, " has a table of tokens of ", in_bytes(estimate.table_bytes(least)), " in ",
         least.name(), ", and the device's largest buffer has ", in_bytes(budget.largest_buffer),
         "; fewer bits, or the CPU, would hold it");
  }
  if (!budget.is_known) return least;

  const double room = budget.bytes - estimate.working_bytes(true);
  const double share = budget.bytes / estimate.bytes(smallest);
  const std::string remedy =
      options.lora_rank == 0 ? "adapters would take far less"
      : fits(smallest)       ? "it would fit in 4 bits"
      : room < budget.bytes / 2
          ? concat("the batches alone take ", in_bytes(estimate.working_bytes(true)),
                   ", so a shorter context, a smaller batch or a smaller model would fit")
          : concat("a model of up to about ", static_cast<int64_t>(estimate.weights * share / 1e6),
                   " million parameters would fit");
  fail(ErrorKind::out_of_memory, "fine-tuning ", name, ", of ", static_cast<int64_t>(estimate.weights / 1e6),
       " million parameters, needs about ", in_bytes(estimate.bytes(least)), " in ", least.name(),
       ", and the device can spare ", in_bytes(budget.bytes), "; ", remedy);
}

}  // namespace

bool needs_checkpoints(pretrained::Model& model, int64_t tokens, int64_t lora_rank) {
  Form form{DType::float32};
  for (const Tensor& parameter : model.parameters()) {
    if (parameter.dim() == 2 && nn::quantized_bits(parameter) != 0) form.bits = nn::quantized_bits(parameter);
    if (parameter.dim() == 2) form.dtype = parameter.dtype();
  }
  return Estimate(model, tokens, lora_rank).bytes(form, false) > device_budget().bytes;
}

Future<Pipeline> load_for_chats(const io::Folder& folder, const io::Chats& chats, const ChatJobOptions& options,
                                const JobOptions& job) {
  // The arguments may be destroyed during the first co_await.
  const io::Folder source = folder;
  const ChatJobOptions wanted = options;
  const int64_t tokens = job.epsilon ? options.context : batch_tokens(chats, options, job);
  const std::shared_ptr<pretrained::Model> unloaded = co_await pretrained::build_unloaded(source);
  check(pretrained::is_language_model(*unloaded), source.name, " is a ", unloaded->architecture().class_name,
        ", and chats need a language model, such as HuggingFaceTB/SmolLM2-135M-Instruct");
  const Form form = choose_form(Estimate(*unloaded, tokens, wanted.lora_rank), wanted, source.name);
  // A model that cannot take these chats is refused before its weights are read, too.
  const io::Tokenizer tokenizer = co_await pretrained::tokenizer(source);
  tokenizer.apply_chat_template(std::vector<io::ChatMessage>(1, {"user", "a"}));
  co_return co_await from_pretrained(source, form.dtype, form.bits);
}

}  // namespace everygrad::tasks
