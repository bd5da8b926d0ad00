#include "distributed/worker/job_learner.h"

#include <algorithm>

#include "distributed/wire/frozen.h"
#include "io/image/images.h"
#include "nn/numbers.h"
#include "tasks/images/image_task.h"
#include "tasks/transfer/features.h"

namespace everygrad::distributed {
namespace {

/// Returns "" if the welcome has none. The hash names an entry of the cache, so nothing else may pass for one.
std::string frozen_hash_in(const Packet& welcome) {
  const auto found = welcome.text.find(kFrozenHash);
  if (found == welcome.text.end()) return "";
  const std::string& hash = found->second;
  check_format(hash.size() == 64 && hash.find_first_not_of("0123456789abcdef") == hash.npos,
               "the base's hash is invalid");
  return hash;
}

Future<Body> frozen_of_base(const Packet& welcome, const tasks::Spec& spec, const tasks::Pipeline::Impl& base) {
  tasks::Pipeline::Impl pipeline(spec);
  const int64_t rank = nn::count_at(welcome.numbers, "lora_rank");
  pipeline.load_base(base, rank == 0);
  if (welcome.numbers.contains("bits")) pipeline.quantize(base, nn::count_at(welcome.numbers, "bits"));
  if (rank > 0) pipeline.add_adapters(rank);
  co_return co_await pack_frozen(pipeline.trainable());
}

Future<Body> cached(const io::Storage& cache, const std::string& hash) {
  std::optional<io::Bytes> bytes = co_await cache.load(hash);
  co_return bytes ? std::make_shared<const io::Bytes>(std::move(*bytes)) : nullptr;
}

/// Returns what is found if it has that hash. Otherwise notes why not, and returns null.
Future<Body> if_right(Future<Body> finding, const std::string& hash, const char* source, tasks::Notes& notes) {
  try {
    const Body found = co_await finding;
    const std::string own_hash = co_await hash_of(found);
    check(!found || own_hash == hash, "its weights differ from the run's");
    co_return found;
  } catch (const Error& error) {
    notes.push_back(concat("the ", source, " base cannot be used: ", error.what()));
  }
  co_return nullptr;
}

Future<tasks::Examples> own_examples(const tasks::Pipeline::Impl& pipeline, int64_t context,
                                     const WorkerOptions& options, tasks::Notes& notes) {
  if (options.table) {
    std::ranges::copy(options.table->notes(), std::back_inserter(notes));
    co_return pipeline.examples({.table = &*options.table}, notes);
  }
  if (options.text) co_return pipeline.examples({.text = *options.text, .context = context}, notes);
  if (options.chats) co_return pipeline.examples({.context = context, .chats = &*options.chats}, notes);
  if (options.audio) {
    pipeline.expect_input("audio");
    const io::LabelledAudio sounds = co_await io::read_audio(*options.audio);
    co_return tasks::training_examples(pipeline, {.recordings = &sounds}, notes);
  }
  if (!options.images) co_return unowned(options.dataset);
  pipeline.expect_input("images");
  io::ImageOptions reading = pipeline.task().processor.image;
  reading.device = io::host_device();
  reading.max_bytes = tasks::kMostPixelsHeld;
  const io::LabelledImages images = co_await io::read_images(*options.images, reading);
  co_return pipeline.examples({.images = &images}, notes);
}

Future<Learner::Head> measure_head(const tasks::Pipeline::Impl& pipeline, const tasks::Examples& examples) {
  constexpr int64_t kSamples = 8;
  const data::Batch batch =
      co_await pipeline.fetch(examples, tasks::index_range(0, std::min(examples.size(), kSamples)));
  const Tensor features = pipeline.features_of(batch[0]);
  const std::vector<double> size = co_await features.abs().mean().read<double>();
  co_return Learner::Head{pipeline.network.head->parameters(), static_cast<double>(features.size(-1)), size[0]};
}

}  // namespace

Future<tasks::Spec> spec_of(const Packet& welcome) {
  constexpr int64_t kMaxLayers = 1024;
  co_await tasks::load_code_for(welcome.text);
  co_return tasks::read_spec(welcome.text, kMaxLayers);
}

Future<Body> find_frozen(const Packet& welcome, const tasks::Spec& spec, const WorkerOptions& options,
                         tasks::Notes& notes) {
  const std::string hash = frozen_hash_in(welcome);
  Body found;
  if (!hash.empty() && options.cache.load)
    found = co_await if_right(cached(options.cache, hash), hash, "cached", notes);
  if (!hash.empty() && options.base && !found)
    found = co_await if_right(frozen_of_base(welcome, spec, options.base->impl()), hash, "given", notes);
  co_return found;
}

Future<> keep_frozen(const Packet& welcome, Body frozen, const WorkerOptions& options, tasks::Notes& notes) {
  const std::string hash = frozen_hash_in(welcome);
  if (hash.empty()) co_return;
  const std::string own_hash = co_await hash_of(frozen);
  check_format(own_hash.empty() || own_hash == hash, "the base that the coordinator sent has the wrong hash");
  if (own_hash.empty() || !options.cache.save) co_return;
  try {
    co_await options.cache.save(hash, *frozen);
  } catch (const Error& error) {
    notes.push_back(concat("the base was not cached: ", error.what()));
  }
}

Future<std::shared_ptr<Learner>> learner_of(const Packet& welcome, const tasks::Spec& spec, Body frozen,
                                            const WorkerOptions& options, tasks::Notes& notes) {
  // The weights are uploaded before the model is built, for the reason given in `load_pipeline`.
  const std::optional<Packet> packet = frozen ? std::optional(Packet(frozen)) : std::nullopt;
  const StateDict received = packet ? packet->to_payload(default_device()).tensors : StateDict();
  const auto pipeline = std::make_shared<tasks::Pipeline::Impl>(spec);
  if (const int64_t rank = nn::count_at(welcome.numbers, "lora_rank"); rank > 0) pipeline->add_adapters(rank);
  pipeline->keeps_statistics = welcome.number("keeps_statistics") != 0;
  const train::Model model = pipeline->trainable();
  if (packet) load_frozen(model, *packet, received);

  tasks::Examples examples = co_await own_examples(*pipeline, nn::count_at(welcome.numbers, "context"), options, notes);
  const std::vector<std::string> metrics = pipeline->metrics_of(examples);
  Learner::Head head;
  if (pipeline->network.head != nullptr && examples.size() > 0 && options.dataset == nullptr) {
    head = co_await measure_head(*pipeline, examples);
    if (packet && !pipeline->lora) examples = tasks::as_cached_features(pipeline, examples);
  }
  const auto step = [pipeline](const data::Batch& batch) { return pipeline->step(batch); };
  const auto learner = std::make_shared<Learner>(model, step, nullptr, examples, metrics);
  learner->set_head(head);
  co_return learner;
}

}  // namespace everygrad::distributed
