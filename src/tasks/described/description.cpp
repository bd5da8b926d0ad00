#include "tasks/described/description.h"

#include <algorithm>
#include <set>

#include "io/json.h"
#include "io/text/table_cells.h"

namespace everygrad::tasks {
namespace {

constexpr const char* kWhat = "the description";

/// Whether a model has layers that take adapters. A convolutional network has only its head.
bool has_inner_linear(const Pipeline::Impl& pipeline) {
  return std::ranges::any_of(pipeline.model().named_modules(), [&](const auto& entry) {
    return entry.second != pipeline.network.head && dynamic_cast<const nn::Linear*>(entry.second) != nullptr;
  });
}

}  // namespace

void check_keys(const io::Json& object, std::initializer_list<std::string_view> keys) {
  io::check_format(object.is_object(), kWhat, " has ", io::shortened(io::dump(object), 100), " in place of an object");
  for (const auto& entry : object.items())
    io::check_format(std::ranges::count(keys, entry.key()) > 0, kWhat, " has the unknown key ",
                     io::in_quotes(entry.key()));
}

std::vector<std::string> described_names(const io::Json& list) {
  constexpr size_t kMostNames = 100'000;
  std::vector<std::string> names;
  for (const io::Json& name : list) names.push_back(name.is_number() ? io::dump(name) : name.get<std::string>());
  const bool are_different = std::set(names.begin(), names.end()).size() == names.size();
  io::check_format(list.is_array() && names.size() >= 2 && names.size() <= kMostNames && are_different, kWhat,
                   " needs a list of 2 to ", kMostNames, " different names, and not ",
                   io::shortened(io::dump(list), 100));
  return names;
}

std::string described_kind(const io::JsonObject& description) {
  return io::read_json(kWhat, description.json,
                       [](const io::Json& json) { return json.at("data").get<std::string>(); });
}

Spec read_description(const io::JsonObject& description, const std::optional<Pipeline>& base, std::string_view kind) {
  const std::string own = described_kind(description);
  io::check_format(kind.empty() || kind == own, kWhat, " is of ", io::in_quotes(own), ", and the data is ",
                   io::in_quotes(kind));
  const auto type = std::ranges::find_if(
      task_types(), [&](const TaskType& one) { return one.input == own && one.read_description != nullptr; });
  io::check_format(type != task_types().end(), kWhat,
                   R"('s "data" must be "table", "images", "audio", "text" or "chat")");
  if (base) base->impl().expect_input(own);
  return io::read_json(kWhat, description.json,
                       [&](const io::Json& json) { return type->read_description(json, base); });
}

void set_described_model(Job::Impl& job, Spec spec, const DescribedJobOptions& options) {
  check(job.options.precision == DType::float32, "such a job trains in float32, so its precision cannot be ",
        job.options.precision);
  job.set_pipeline(Pipeline::Impl(std::move(spec)));
  Pipeline::Impl& pipeline = *job.pipeline;
  if (pipeline.task().type().generates_text) {
    check(options.context.value_or(1) > 0, "the context must be positive");
    job.context = std::min(options.context.value_or(TextJobOptions().context), pipeline.spec.config->context_length());
  }
  check(options.base || (!options.freeze && !options.lora_rank && !options.bits),
        "only a base can be frozen, quantized, or have adapters");
  if (!options.base) return;
  const Pipeline::Impl& base = options.base->impl();
  const bool suits_adapters = !options.freeze && !base.spec.base_model.empty() && has_inner_linear(pipeline);
  const int64_t rank = options.lora_rank.value_or(suits_adapters ? 8 : 0);
  check(!options.freeze || (rank == 0 && !pipeline.task().type().generates_text),
        "a language model, or a base with adapters, cannot be frozen");
  check(!options.bits || rank != 0, "bits needs adapters, since quantized weights do not train");
  pipeline.load_base(base, options.freeze);
  if (options.bits) pipeline.quantize(base, *options.bits);
  if (rank != 0) pipeline.add_adapters(rank);
  // As in a job on pictures, a base's batch norms keep their statistics.
  pipeline.keeps_statistics = options.freeze || pipeline.task().type().input == "images";
  job.fingerprints["base"] = base.fingerprint;
}

double default_rate(const Pipeline::Impl& pipeline) {
  const bool trains_all = std::ranges::all_of(pipeline.model().parameters(), &Tensor::requires_grad);
  return trains_all && !pipeline.spec.base_model.empty() ? 5e-5 : 1e-3;
}

Job described_job(const io::JsonObject& data, const DescribedJobOptions& options, const JobOptions& job) {
  check(!job.epsilon && !job.epochs && !job.steps,
        "a described job takes its length and its privacy from the coordinator");
  const auto made = std::make_shared<Job::Impl>(job);
  const RandomGuard seeded(made->random);
  const bool is_chat = described_kind(data) == "chat";
  DescribedJobOptions own = options;
  if (is_chat && !own.context) own.context = ChatJobOptions().context;
  set_described_model(*made, read_description(data, options.base), own);
  made->has_chats = is_chat;
  made->batch_size = job.batch_size.value_or(made->context > 0 && options.base ? 4 : 32);
  made->max_grad_norm = 1;
  made->note_model("the workers' data");
  return Job(made);
}

}  // namespace everygrad::tasks
