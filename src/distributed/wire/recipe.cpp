#include "distributed/wire/recipe.h"

#include <algorithm>

#include "autograd/variable.h"
#include "distributed/coordinator/options.h"
#include "everygrad/nn/quantize.h"
#include "graph/quantized.h"
#include "io/image/images.h"
#include "nn/numbers.h"
#include "nn/quantized_state.h"
#include "tasks/images/image_task.h"
#include "tasks/job.h"

namespace everygrad::distributed {
namespace {

constexpr double kFederatedLr = 1e-3;

/// Returns the learning rate of a job's schedule at any step. A schedule only moves forward, so the rates are cached.
std::function<double(int64_t)> rates_of(const tasks::Job& owner) {
  return [owner, rates = std::make_shared<std::vector<double>>()](int64_t step) {
    const tasks::Job::Impl& job = owner.impl();
    if (!job.schedule) return job.optimizer->option(0, "lr");
    step = std::min(step, job.total_steps - 1);
    // An earlier coordinator of the same job may have stepped it already.
    if (rates->empty()) rates->resize(job.schedule->last_epoch() + 1, job.optimizer->option(0, "lr"));
    while (std::ssize(*rates) <= step) {
      job.schedule->step();
      rates->push_back(job.optimizer->option(0, "lr"));
    }
    return (*rates)[step];
  };
}

/// A quantized parameter is sent as the int32 words of its buffer. The number under this key gives its bits.
std::string bits_key(std::string_view name) { return concat("bits.", name); }

/// Returns the quantized value of `parameter` that arrived as `words`.
Tensor from_words(const Tensor& words, double bits, const Tensor& parameter) {
  const auto quantization = bits == 4 ? backend::Quantization::nf4 : backend::Quantization::int8;
  const bool fits = parameter.numel() > 0 && words.dtype() == DType::int32 &&
                    words.numel() == backend::quantized_words(quantization, parameter.numel());
  check_format((bits == 4 || bits == 8) && fits, words.dtype(), " ", words.shape(), " is not a weight ",
               parameter.shape(), " in ", bits, " bits");
  return autograd::wrap(
      graph::from_quantized_words(autograd::value_of(words), quantization, parameter.dtype(), parameter.shape()));
}

}  // namespace

bool has_frozen(const train::Model& model) {
  return !std::ranges::all_of(model.parameters.values(), &Tensor::requires_grad);
}

void follow_recipe(CoordinatorOptions& options) {
  check(!options.model && options.loader == nullptr && options.validation == nullptr && !options.epochs,
        "a job brings its own model, data and length");
  const tasks::Job::Impl& job = options.job->impl();
  check(job.options.precision == DType::float32, "workers train a job in float32, so its precision cannot be ",
        job.options.precision);
  options.model = job.pipeline->trainable();
  options.step = [pipeline = job.pipeline](const data::Batch& batch) { return pipeline->step(batch); };
  options.metrics = job.pipeline->metrics_of(job.training_set);
  options.validation = job.validation_loader.get();
  options.seed = job.options.seed;
  options.batch_size = job.batch_size;
  if (!options.max_grad_norm) options.max_grad_norm = job.max_grad_norm;
  if (options.mode == "federated" && !options.local_lr) {
    options.local_lr = [lr = job.options.lr.value_or(kFederatedLr)](int64_t /*step*/) { return lr; };
  }
  if (options.mode != "sync" && options.mode != "local") return;
  options.loader = job.loader.get();
  options.max_steps = std::min(options.max_steps.value_or(job.total_steps), job.total_steps);
  if (!options.evaluate_every) options.evaluate_every = job.evaluate_every;
  if (options.mode == "local" && !options.local_lr) options.local_lr = rates_of(*options.job);
  if (options.mode == "sync" && options.optimizer == nullptr && !options.make_optimizer) {
    options.optimizer = job.optimizer.get();
    options.scheduler = job.schedule.get();
  }
}

io::Metadata settings_of(const tasks::Job& job) { return job.impl().settings; }

Future<> read_data_for(const tasks::Job& job, const io::Metadata& saved) {
  if (job.impl().read_data_for) co_await job.impl().read_data_for(saved);
}

Future<> prepare(const tasks::Job& job) {
  if (job.impl().stages.before_steps) co_await job.impl().stages.before_steps(train::never_pause);
}

void match_checkpoint(const tasks::Job& job, const io::Metadata& saved) { job.impl().match_checkpoint(saved); }

Body make_welcome(const CoordinatorOptions& options) {
  Numbers numbers{{"heartbeat", options.heartbeat}};
  if (shares_data(options)) numbers["wants_sketch"] = 1;
  if (options.mode == "federated") numbers["wants_fingerprint"] = 1;
  if (!options.job) return PacketWriter("", numbers).finish();
  const tasks::Job::Impl& job = options.job->impl();
  const tasks::Pipeline::Impl& pipeline = *job.pipeline;
  numbers.insert({{"lora_rank", pipeline.lora ? static_cast<double>(pipeline.lora->options().r) : 0},
                  {"context", static_cast<double>(job.context)},
                  {"keeps_statistics", pipeline.keeps_statistics ? 1 : 0},
                  {"has_frozen", has_frozen(*options.model) ? 1 : 0}});
  return PacketWriter("job", numbers, tasks::describe(pipeline.spec)).finish();
}

Body frozen_tensors(const train::Model& model) {
  Payload frozen;
  for (const auto& [name, parameter] : model.parameters) {
    if (parameter.requires_grad()) continue;
    const int64_t bits = nn::quantized_bits(parameter);
    if (bits != 0) frozen.numbers[bits_key(name)] = static_cast<double>(bits);
    frozen.tensors.set(
        name, bits != 0 ? autograd::wrap(graph::quantized_words_of(autograd::value_of(parameter))) : parameter);
  }
  return frozen.tensors.empty() ? nullptr : pack("", frozen).get();
}

Future<std::shared_ptr<Learner>> learner_of(const Packet& welcome, const Packet* frozen, const WorkerOptions& options,
                                            std::vector<std::string>& notes) {
  co_await tasks::load_code_for(welcome.text);
  constexpr int64_t kMaxLayers = 1024;
  // The weights are uploaded before the model is built, for the reason given in `load_pipeline`.
  const StateDict received = frozen != nullptr ? frozen->to_payload(default_device()).tensors : StateDict();
  const auto pipeline = std::make_shared<tasks::Pipeline::Impl>(tasks::read_spec(welcome.text, kMaxLayers));
  if (const int64_t rank = nn::count_at(welcome.numbers, "lora_rank"); rank > 0) pipeline->add_adapters(rank);
  pipeline->keeps_statistics = welcome.number("keeps_statistics") != 0;
  const train::Model model = pipeline->trainable();
  StateDict frozen_parameters, fixed;
  for (const auto& [name, tensor] : received) {
    const Tensor& parameter = model.parameters.at(name);
    if (const double bits = frozen->number(bits_key(name)); bits != 0) {
      nn::replace_weight(parameter, from_words(tensor, bits, parameter));
      continue;
    }
    parameter.requires_grad_(false);
    frozen_parameters.set(name, parameter);
    fixed.set(name, tensor);
  }
  nn::load_state_dict(frozen_parameters, fixed);

  std::shared_ptr<data::Dataset> examples;
  if (options.table) {
    notes = options.table->notes();
    examples = pipeline->examples({.table = &*options.table}, notes).dataset;
  }
  if (options.text) {
    const tasks::TaskData text{.text = *options.text, .context = nn::count_at(welcome.numbers, "context")};
    examples = pipeline->examples(text, notes).dataset;
  }
  if (options.chats) {
    const tasks::TaskData chats{.context = nn::count_at(welcome.numbers, "context"), .chats = &*options.chats};
    examples = pipeline->examples(chats, notes).dataset;
  }
  if (options.audio) {
    pipeline->expect_input("audio");
    const io::LabelledSounds sounds = co_await io::read_sounds(*options.audio);
    const tasks::Indices training = tasks::index_range(0, std::ssize(sounds.files()));
    examples = pipeline->examples({.recordings = &sounds}, notes).subset(training).dataset;
  }
  if (options.images) {
    pipeline->expect_input("images");
    io::ImageOptions reading = pipeline->task().processor.image;
    reading.device = io::host_device();
    reading.max_bytes = tasks::kMostPixelsHeld;
    const io::LabelledImages images = co_await io::read_images(*options.images, reading);
    examples = pipeline->examples({.images = &images}, notes).dataset;
  }
  // The step owns the examples, since the learner only points to them.
  const auto step = [pipeline, examples](const data::Batch& batch) { return pipeline->step(batch); };
  co_return std::make_shared<Learner>(model, step, nullptr, examples ? examples.get() : options.dataset,
                                      pipeline->task().metrics());
}

}  // namespace everygrad::distributed
