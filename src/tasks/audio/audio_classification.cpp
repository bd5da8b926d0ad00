// A classifier takes clips of one length. A shorter recording is padded with silence, and a longer one gives its
// loudest part.
#include <algorithm>

#include "everygrad/operators.h"
#include "everygrad/ops.h"
#include "io/audio/audio.h"
#include "io/json.h"
#include "tasks/audio/audio_task.h"
#include "tasks/classes.h"
#include "tasks/described/private_job.h"
#include "tasks/processor.h"
#include "tasks/report/figures.h"
#include "tasks/transfer/transfer.h"

namespace everygrad::tasks {
namespace {

constexpr std::string_view kName = "audio-classification";
/// A clip's length is a multiple of this, which is 16 frames of a spectrogram.
constexpr int64_t kClipStep = 2560, kLongestClip = 30 * io::kSampleRate;

using SampleSource = std::function<Future<std::vector<float>>(int64_t)>;

Future<data::Batch> clips_at(SampleSource source, Indices indices, int64_t length) {
  std::vector<float> clips;
  for (const int64_t index : indices) {
    std::vector<float> samples = co_await source(index);
    samples.resize(std::max<size_t>(samples.size(), length));
    const auto first = samples.begin() + static_cast<int64_t>(find_window(samples, length));
    clips.insert(clips.end(), first, first + length);
  }
  co_return data::Batch{tensor(clips, {std::ssize(indices), length})};
}

Future<std::vector<float>> samples_of(io::LabelledAudio sounds, int64_t index) {
  co_return co_await sounds.recordings().samples(index);
}

class SoundClassification : public Task {
 public:
  /// The test recordings come after the others.
  Examples examples(const TaskData& data, Notes& notes) const override {
    const io::LabelledAudio sounds = *data.recordings;
    const io::ClassFolders& layout = sounds.recordings().layout;
    notes.insert(notes.end(), layout.notes.begin(), layout.notes.end());
    const std::vector<int32_t> own_classes = match_classes(layout.classes, classes, false);
    std::vector<int32_t> labels(sounds.recordings().lengths.size());
    for (size_t i = 0; i < labels.size(); ++i) labels[i] = own_classes[layout.file(i).label];
    Examples all = clips(std::ssize(labels), std::bind_front(samples_of, sounds), clip_length);
    all.describe = [sounds](int64_t index) { return ready(Mistake{sounds.recordings().layout.file(index).path}); };
    return with_targets(std::move(all), tensor(labels, labels.size()));
  }

  Examples inputs(const TaskData& data) const override {
    const Tensor sounds = data.sounds;
    return clips(
        sounds.size(0), [sounds](int64_t index) { return sounds[index].read<float>(); },
        classes.empty() ? std::min(clip_length, sounds.size(1)) : clip_length);
  }

  int64_t batch_size(const ModelConfig& /*config*/) const override {
    return std::clamp<int64_t>(2 * kLongestClip / clip_length, 1, 64);
  }

  Network wrap(Network network) const override { return with_cached_features(std::move(network)); }

  void visit_fields(const FieldVisitor& field, int /*version*/) override {
    field("clip_length", clip_length);
    io::check_format(clip_length > 0 && clip_length <= kLongestClip, "its clip_length is out of range");
  }

  ExportedGraph exported_graph(const Network& network, const ModelConfig& /*config*/) const override {
    return {{1, clip_length}, DType::float32, network.forward};
  }

  /// In samples.
  int64_t clip_length = 0;

 private:
  static Examples clips(int64_t count, const SampleSource& source, int64_t length) {
    return make_dataset(count, [source, length](const Indices& indices) { return clips_at(source, indices, length); });
  }
};

/// The length that holds 19 of 20 recordings whole, within what the network takes.
int64_t choose_clip_length(std::vector<int64_t> lengths, int64_t most) {
  std::ranges::sort(lengths);
  return std::min(round_up(std::max(lengths[lengths.size() * 19 / 20], 2 * kClipStep), kClipStep), most);
}

/// Makes each clip up to twice as loud or as soft, and moves it by up to a tenth of its length.
data::Batch shifted_and_scaled(const data::Batch& batch) {
  const Tensor& clips = batch[0];
  const int64_t count = clips.size(0), length = clips.size(1), shift = length / 10;
  const TensorOptions place{.device = clips.device()};
  const Tensor starts = randint(2 * shift + 1, {count, 1}, place);
  const Tensor moved = pad(clips, {shift, shift}).gather(1, starts + arange(length, place));
  return {moved * (2 * rand({count, 1}, place) - 1).exp2(), batch[1]};
}

/// `lengths` are those of the recordings, in samples.
Spec choose_spec(const std::vector<std::string>& classes, const std::vector<int64_t>& lengths,
                 const std::optional<Pipeline>& base) {
  constexpr int64_t kLongestForCnn = 10 * io::kSampleRate;
  const auto task = create_task<SoundClassification>(kName);
  task->classes = classes;
  Spec spec{.task = task};
  if (base) {
    spec.config = base->impl().spec.config->with_new_head(std::ssize(classes));
    spec.base_model = base->impl().spec.base_model;
  } else {
    spec.config = ModelConfig::create(pretrained::default_family(NetworkKind::audio_classifier));
    spec.config->set_sizes({{}, std::ssize(classes)});
  }
  const int64_t most = std::min(spec.config->context_length(), kLongestClip);
  task->clip_length = choose_clip_length(lengths, most > 0 ? most : kLongestForCnn);
  return spec;
}

Spec described_sounds(const io::Json& description, const std::optional<Pipeline>& base) {
  check_keys(description, {"data", "classes", "seconds"});
  const double length = description.at("seconds").get<double>() * io::kSampleRate;
  io::check_format(length >= 1 && length <= kLongestClip, "the description's seconds must be above 0, and at most 30");
  return choose_spec(described_names(description.at("classes")), {static_cast<int64_t>(length)}, base);
}

/// Gives the job its model, with a base's weights if there is one.
void set_model(Job::Impl& job, const io::LabelledAudio& sounds, const AudioJobOptions& options) {
  const std::vector<int64_t>& lengths = sounds.recordings().lengths;
  job.set_pipeline(Pipeline::Impl(
      choose_spec(sounds.classes(), {lengths.begin(), lengths.begin() + std::ssize(sounds.files())}, options.base)));
  if (!options.base) return;
  job.pipeline->load_base(options.base->impl(), options.freeze);
  job.fingerprints["base"] = options.base->impl().fingerprint;
}

void set_data(Job::Impl& job, const io::LabelledAudio& sounds) {
  const io::ClassFolders& layout = sounds.recordings().layout;
  Task& task = job.pipeline->task();
  const Examples all = task.examples({.recordings = &sounds}, job.notes);
  std::vector<int64_t> labels;
  labels.reserve(layout.training.size());
  for (const io::LabelledFile& file : layout.training) labels.push_back(file.label);
  weigh_classes(task, class_sizes(labels, task.classes.size()), job.notes);
  const int64_t size = std::ssize(labels);
  job.has_test_set = !layout.test.empty() && job.may_use_test_set();
  job.hold_out(all.subset(index_range(0, size)),
               stratified_split(labels, job.has_test_set ? 0 : job.held_out_count(size, 0.2)));
  if (job.has_test_set) job.validation_set = all.subset(index_range(size, all.size()));
  job.fingerprints["data"] = sounds.recordings().fingerprint;
  job.settings_identify_data = true;
}

void make_audio_job(Job::Impl& job, const io::LabelledAudio& sounds, const AudioJobOptions& options) {
  set_model(job, sounds, options);
  set_data(job, sounds);
  const int64_t clip_length = static_cast<const SoundClassification&>(job.pipeline->task()).clip_length;
  const std::string clip = formatted("%.2f s", static_cast<double>(clip_length) / io::kSampleRate);
  if (const auto longer =
          std::ranges::count_if(sounds.recordings().lengths, [&](int64_t own) { return own > clip_length; }))
    job.notes.push_back(concat("a recording gives its loudest ", clip, ", and ", longer, " are longer"));
  const std::string data = concat(job.training_set.size(), " recordings, in ", sounds.classes().size(), " classes");
  if (options.base) {
    return transfer(job,
                    {.freeze = options.freeze,
                     .has_new_head = options.base->classes() != sounds.classes(),
                     .loading = {.batch_size = 16},
                     .default_steps = 100,
                     .epoch_range = {2, 10},
                     .lr = job.pipeline->network.pretrained ? 5e-5 : 5e-4},
                    data);
  }
  constexpr int64_t kScarceSamples = 3600 * io::kSampleRate;
  if (job.wants_refit(job.all_samples.size() * clip_length < kScarceSamples)) job.refit_from_scratch();
  job.make_loaders({.batch_size = 32, .transform = shifted_and_scaled}, 400, std::pair{5, 60});
  job.optimizer = std::make_unique<optim::AdamW>(job.pipeline->model().parameters());
  job.schedule = std::make_unique<optim::lr_scheduler::OneCycleLR>(
      *job.optimizer, job.options.lr.value_or(3e-3), optim::lr_scheduler::OneCycleLROptions{job.total_steps});
  job.make_trainer({.restore_best = !job.has_test_set}, data);
}

Job make_job(const JobRequest& request) {
  return audio_job(*request.data.recordings, {request.base, request.freeze}, request.options);
}

}  // namespace

size_t find_window(std::span<const float> samples, size_t length, bool quietest) {
  // Each energy is relative to that of the first window.
  double energy = 0, best_energy = 0;
  size_t best = 0;
  for (size_t end = length; end < samples.size(); ++end) {
    energy += samples[end] * samples[end] - samples[end - length] * samples[end - length];
    if (quietest ? energy >= best_energy : energy <= best_energy) continue;
    best_energy = energy;
    best = end - length + 1;
  }
  return best;
}

std::shared_ptr<Task> whole_sound_task(const ModelConfig& config) {
  const auto task = create_task<SoundClassification>(kName);
  task->clip_length = config.context_length();
  return task;
}

Job audio_job(const io::LabelledAudio& audio, const AudioJobOptions& options, const JobOptions& job) {
  check(audio.classes().size() >= 2, "there must be two classes at least, not ", audio.classes().size());
  check(options.base || !options.freeze, "only a base can be frozen");
  if (job.epsilon) return private_job({.recordings = &audio}, {options.base, options.freeze}, job);
  if (options.base) {
    options.base->impl().expect_input("audio");
    return build_job(job, [&](Job::Impl& made) { make_audio_job(made, audio, options); });
  }
  const auto made = std::make_shared<Job::Impl>(job);
  made->start([audio](Job::Impl& self) { make_audio_job(self, audio, {}); });
  return Job(made);
}

TaskType audio_classification_task() {
  return {.name = kName,
          .input = "audio",
          .networks = {NetworkKind::audio_classifier},
          .sample_name = "recordings",
          .extra_flags = {"--from", "--freeze"},
          .make_task = make_task<SoundClassification>,
          .make_job = make_job,
          .read_description = described_sounds};
}

}  // namespace everygrad::tasks
