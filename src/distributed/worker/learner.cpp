#include "distributed/worker/learner.h"

#include <algorithm>
#include <cmath>
#include <cstring>
#include <ranges>

#include "base/dtype.h"
#include "base/random_guard.h"
#include "distributed/wire/fixed_point.h"
#include "everygrad/autograd.h"
#include "everygrad/nn/utils.h"
#include "everygrad/operators.h"
#include "io/tensors/checkpoint.h"
#include "nn/numbers.h"
#include "tasks/split.h"
#include "train/steps.h"

namespace everygrad::distributed {
namespace {

constexpr double kBatchSize = 64;

/// The change in each element of a buffer, as float32. An infinite element that is unchanged gives 0, not NaN.
io::Bytes buffer_change(const TensorInfo& info, const io::Bytes& after, const io::Bytes& before) {
  const auto at = [&](const io::Bytes& bytes, size_t i) { return load_element(info.dtype, bytes, i); };
  io::Bytes change(4 * info.count());
  for (size_t i = 0; i < info.count(); ++i) {
    floats(change)[i] = at(after, i) == at(before, i) ? 0 : static_cast<float>(at(after, i) - at(before, i));
  }
  return change;
}

std::vector<std::string> split_names(std::string_view list) {
  std::vector<std::string> names(list.empty() ? 0 : 1);
  for (const char letter : list) {
    if (letter == ',') names.emplace_back();
    if (letter != ',' && letter != ' ') names.back() += letter;
  }
  return names;
}

Device device_of(const std::vector<Tensor>& parameters) {
  check(!parameters.empty(), "the model has no parameter to train");
  return parameters[0].device();
}

}  // namespace

Learner::Learner(const train::Model& model, train::StepFunction step, optim::Optimizer* optimizer,
                 tasks::Examples examples, std::vector<std::string> metrics)
    : model_(model),
      step_(std::move(step)),
      optimizer_(optimizer),
      all_(std::move(examples)),
      training_(all_),
      metrics_(std::move(metrics)),
      layout_(model),
      tensors_(synced_tensors(model).values()),
      parameters_(tensors_.begin(), tensors_.begin() + static_cast<ptrdiff_t>(layout_.parameters)),
      device_(device_of(parameters_)) {}

void Learner::hold_out(double share) {
  const int64_t size = all_.size();
  const auto count = std::min(static_cast<int64_t>(std::ceil(share * static_cast<double>(size))), size - 1);
  training_ = all_;
  held_out_ = {};
  if (count <= 0) return;
  Generator fixed;
  const RandomGuard seeded(fixed);
  const tasks::Split split = tasks::random_split(size, count);
  training_ = all_.subset(split.training);
  held_out_ = all_.subset(split.held_out);
  if (!held_out_.lengths.empty()) held_out_ = held_out_.subset(held_out_.by_length());
}

Future<Numbers> Learner::describe_self(const Packet& welcome, bool has_own_model) {
  const bool wants_sketch = welcome.number("wants_sketch") != 0;
  const bool wants_fingerprint = welcome.number("wants_fingerprint") != 0;
  if (has_own_model && frozen_.empty()) frozen_ = co_await sketch::of_frozen(model_);
  if ((wants_sketch || wants_fingerprint) && all_.dataset && data_.empty()) {
    data_ = co_await sketch::of_samples(*all_.dataset);
  }
  Numbers numbers{{"samples", static_cast<double>(samples())}, {"keeps_weights", has_own_model ? 1 : 0}};
  io::put(numbers, "frozen.", frozen_);
  if (wants_sketch) io::put(numbers, "data.", data_);
  if (wants_fingerprint) numbers["fingerprint"] = static_cast<double>(sketch::hash_of(data_));
  co_return numbers;
}

void Learner::apply_weights(const Packet& weights) {
  replica_.apply(layout_, weights);
  is_loaded_ = false;
}

void Learner::reset() {
  replica_ = {};
  residuals_.clear();
}

void Learner::finish() {
  if (!replica_.empty()) load_replica();
  model_.set_mode(false);
}

void Learner::load_replica() {
  const NoGradGuard no_grad;
  // A forward pass may change the buffers, so they are always reloaded.
  const size_t first = is_loaded_ ? layout_.parameters : 0;
  is_loaded_ = true;
  for (size_t i = first; i < tensors_.size(); ++i) {
    tensors_[i].copy_(from_bytes(replica_[i], layout_.tensors[i].dtype, layout_.tensors[i].shape, {.device = device_}));
  }
}

void Learner::begin(Packet packet, double time) {
  const Generator random{static_cast<uint64_t>(std::fmin(std::fmax(packet.number("seed"), 0), 0x1p53))};
  Task& task = task_.emplace(Task{std::move(packet), time, random});
  const std::string& name = task.packet.name;
  const bool is_round_task = name == kGradientTask || name == kStepsTask;
  check_format(is_round_task || name == kWeightsTask || name == kTrainTask || !task.trains(),
               "there is no built-in task \"", name, "\"");
  check_format(!is_round_task || !replica_.empty(), "a task arrived before any weights");
  report_.clear();
  if (!is_round_task && !task.packet.arrays.empty()) {
    nn::load_state_dict(synced_tensors(model_), task.packet.to_payload(device_).tensors);
    is_loaded_ = false;
  } else if (is_round_task || (!replica_.empty() && !is_loaded_)) {
    load_replica();
  }
  if (name == kWeightsTask) return;
  if (task.packet.number("proximal_mu") > 0) {
    for (const Tensor& parameter : parameters_) task.anchors.push_back(parameter.detach().clone());
  }
  if (!is_round_task || task.packet.arrays.empty()) return prepare_loader(task);
  for (const Array& array : task.packet.arrays) {
    if (task.batches.empty() || array.name.ends_with(".0")) task.batches.emplace_back();
    task.batches.back().push_back(&array);
  }
  task.steps = std::ssize(task.batches);
}

void Learner::prepare_loader(Task& task) {
  check(samples() > 0, "the worker has no data of its own");
  const Packet& packet = task.packet;
  const auto count = [&](const char* name, double otherwise) {
    return nn::count_at({{name, packet.number(name, otherwise)}}, name);
  };
  const bool trains = task.trains();
  const tasks::Examples& examples = trains ? training_ : packet.name == kMeasureTask ? held_out_ : all_;
  if (examples.size() == 0) return;
  const int64_t size = count("batch_size", kBatchSize);
  const bool drop_last = trains && train::leaves_one(samples(), size);
  const auto seed = static_cast<int64_t>(task.random.next() >> 11);
  data::DataLoaderOptions loading{size, trains, drop_last, seed};
  if (trains) loading.lengths = examples.lengths;
  loader_ = std::make_unique<data::DataLoader>(*examples.dataset, loading);
  task.steps =
      trains ? count("steps", packet.number("epochs", 1) * static_cast<double>(loader_->size())) : loader_->size();
  const auto names = packet.text.find("metrics");
  if (!trains) task.metrics = train::Metrics(names != packet.text.end() ? split_names(names->second) : metrics_);
}

Future<data::Batch> Learner::next_batch() {
  data::Batch batch;
  if (task_->batches.empty()) {
    // The loader returns an empty batch at the end of each epoch.
    batch = co_await loader_->next();
    if (batch.empty()) batch = co_await loader_->next();
  } else if (task_->packet.number("numbered") != 0) {
    const Array& array = *task_->batches[task_->done][0];
    check_format(all_.dataset && array.dtype == DType::int32 && array.encoding == Encoding::raw,
                 "a task names samples that the worker does not have");
    const std::span numbers(reinterpret_cast<const int32_t*>(array.bytes.data()), array.count());
    const std::vector<int64_t> indices(numbers.begin(), numbers.end());
    batch = co_await all_.dataset->get_batch(indices);
  } else {
    for (const Array* array : task_->batches[task_->done]) batch.push_back(array->to_tensor(device_));
  }
  check(!batch.empty(), "the data set gave no batch");
  for (Tensor& tensor : batch) tensor = tensor.to(device_);
  co_return batch;
}

void Learner::run_batch(const data::Batch& batch) {
  Task& task = *task_;
  const bool trains = task.trains();
  const int64_t samples = train::samples_in(batch);
  const RandomGuard own(task.random);
  train::as_one_plan([&] {
    const GradModeGuard mode(trains);
    model_.set_mode(trains);
    for (const Tensor& parameter : parameters_) parameter.set_grad({});
    const auto [result, counted] = train::run_step(step_, batch);
    if (!trains) return train::measure(task.metrics, result, batch, counted);
    if (task.packet.name == kGradientTask) task.counted = counted;
    result.loss.backward();
    const Tensor loss = result.loss.detach().reshape({}) * static_cast<double>(samples);
    task.loss_sum = task.loss_sum.defined() ? task.loss_sum + loss : loss;
    if (task.packet.name != kGradientTask) step_optimizer(task);
  });
  task.samples += samples;
  ++task.done;
}

void Learner::make_optimizer() {
  std::vector<Tensor> body, head;
  for (const Tensor& parameter : parameters_) {
    const auto is_same = [&](const Tensor& other) { return other.is_same(parameter); };
    (std::ranges::any_of(head_.parameters, is_same) ? head : body).push_back(parameter);
  }
  std::vector<optim::ParamGroup> groups;
  if (!body.empty()) groups.push_back({body});
  if (!head.empty()) groups.push_back({head});
  own_optimizer_ = std::make_unique<optim::Adam>(groups);
  optimizer_ = own_optimizer_.get();
}

void Learner::step_optimizer(const Task& task) {
  const Packet& packet = task.packet;
  const NoGradGuard no_grad;
  if (optimizer_ == nullptr) make_optimizer();
  if (packet.numbers.contains("lr")) {
    const double first = packet.number("lr");
    const double fraction_done =
        static_cast<double>(task.done) / static_cast<double>(std::max<int64_t>(task.steps - 1, 1));
    for (int64_t group = 0; group < std::ssize(optimizer_->param_groups()); ++group) {
      optimizer_->set_option(group, "lr", std::lerp(first, packet.number("last_lr", first), fraction_done));
    }
  }
  if (packet.numbers.contains("head_step") && head_.feature_size > 0) {
    // Adam would push a class that this site lacks away as fast as it learns the others. A large epsilon prevents that.
    constexpr double kEpsilonShare = 0.025;
    const int64_t group = std::ssize(optimizer_->param_groups()) - 1;
    optimizer_->set_option(group, "lr", packet.number("head_step") / (head_.width * head_.feature_size));
    optimizer_->set_option(group, "eps", kEpsilonShare * head_.feature_size);
  }
  for (size_t i = 0; i < task.anchors.size(); ++i) {
    const Tensor& parameter = parameters_[i];
    const Tensor pull = (parameter - task.anchors[i]) * packet.number("proximal_mu");
    parameter.set_grad(parameter.grad().defined() ? parameter.grad() + pull : pull);
  }
  if (packet.numbers.contains("max_grad_norm")) nn::utils::clip_grad_norm_(parameters_, packet.number("max_grad_norm"));
  optimizer_->step();
  optimizer_->zero_grad();
  is_loaded_ = false;
}

Future<Body> Learner::advance(const std::function<double()>& clock) {
  const std::function<double()> own_clock = clock;
  const std::string name = task_->packet.name;
  if (task_->done < task_->steps) {
    run_batch(co_await next_batch());
    if (!task_->trains()) co_await device_.synchronize();
    if (task_->done < task_->steps) {
      co_await data::pace();
      co_return nullptr;
    }
  }
  if (name == kGradientTask || name == kStepsTask) co_return co_await make_update(own_clock);
  Payload result;
  if (name == kMeasureTask) {
    result.numbers = co_await make_measurement();
  } else if (name == kEvaluateTask) {
    const train::MetricValues computed = co_await task_->metrics.compute();
    result.numbers = computed.values;
    result.numbers["samples"] = static_cast<double>(task_->samples);
  } else {
    if (name == kTrainTask) result.numbers = co_await make_report(own_clock);
    result.numbers["parameters"] = static_cast<double>(layout_.parameters);
    result.tensors = synced_tensors(model_);
  }
  co_return co_await pack("", result);
}

Future<Numbers> Learner::make_measurement() {
  Numbers numbers;
  if (task_->samples == 0) co_return numbers;
  const train::MetricValues computed = co_await task_->metrics.compute();
  const std::vector<double> targets = co_await task_->metrics.state_dict().at("loss_count").read<double>();
  for (const char* metric : kMeasured) {
    if (!computed.values.contains(metric) || targets[0] == 0) continue;
    numbers[metric] = computed.values.at(metric) * targets[0];
    numbers[weight_key(metric)] = targets[0];
  }
  co_return numbers;
}

// NOLINTBEGIN(performance-unnecessary-value-param): a coroutine outlives its caller's arguments.
Future<Numbers> Learner::make_report(std::function<double()> clock) {
  const Task& task = *task_;
  double loss = 0;
  if (task.loss_sum.defined()) {
    const std::vector<double> sum = co_await task.loss_sum.read<double>();
    loss = sum[0] / static_cast<double>(task.samples);
  }
  double mean_weight = 1;
  if (task.counted.mean_weight.defined()) {
    const std::vector<double> read = co_await task.counted.mean_weight.read<double>();
    mean_weight = read[0];
  }
  // When a worker trains on its own data, its update is weighted by the size of its data set, however many passes it
  // made.
  const int64_t counted = task.batches.empty() ? samples() : task.samples;
  report_ = {{"round", task.packet.number("round")},
             {"step", task.packet.number("step")},
             {"loss", loss},
             {"samples", static_cast<double>(counted)},
             {"seconds", clock() - task.started_at}};
  if (task.counted.is_sum) report_["is_sum"] = 1;
  if (!task.counted.is_sum && std::abs(mean_weight - 1) > 1e-6) report_["mean_weight"] = mean_weight;
  co_return report_;
}

Future<Body> Learner::make_update(std::function<double()> clock) {
  std::vector<Tensor> sources = tensors_;
  for (size_t i = 0; i < layout_.parameters && task_->packet.name == kGradientTask; ++i) {
    sources[i] = tensors_[i].grad();
    tensors_[i].set_grad({});
  }
  std::vector<std::pair<size_t, Future<io::Bytes>>> reads;
  for (size_t i = 0; i < sources.size(); ++i) {
    if (sources[i].defined()) reads.emplace_back(i, std::exchange(sources[i], {}).read_bytes());
  }
  const Numbers report = co_await make_report(clock);
  PacketWriter update("", report, {}, layout_.max_packet_bytes());
  for (auto& read : reads) add_change(update, read.first, co_await read.second);
  co_return update.finish();
}
// NOLINTEND(performance-unnecessary-value-param)

void Learner::add_change(PacketWriter& update, size_t index, io::Bytes values) {
  const TensorInfo info{layout_.tensors[index].name, DType::float32, layout_.tensors[index].shape};
  if (index >= layout_.parameters) {
    if (values != replica_[index]) update.add(info, buffer_change(layout_.tensors[index], values, replica_[index]));
    return;
  }
  const std::span<float> change = floats(values);
  if (task_->packet.name == kStepsTask) {
    // The update is the old weights minus the new ones, so that it has the sign of a gradient.
    std::ranges::transform(floats(replica_[index]), change, change.begin(), std::minus());
  }
  const auto is_requested = [&](Encoding one) { return task_->packet.number("encoding") == static_cast<double>(one); };
  Encoding encoding = Encoding::raw;
  if (is_requested(Encoding::bfloat16)) encoding = Encoding::bfloat16;
  if (is_requested(Encoding::int8)) encoding = Encoding::int8;
  if (encoding == Encoding::raw) return update.add(info, values);

  residuals_.resize(layout_.parameters);
  std::vector<float>& residual = residuals_[index];
  residual.resize(change.size());
  const auto samples = static_cast<float>(report_.at("samples"));
  // Add the earlier rounding error. `encode` then leaves the new rounding error in `change`.
  add_decoded(Encoding::raw, std::as_bytes(std::span(residual)), 1 / samples, change);
  encode(encoding, change, update.add(info, encoding));
  std::ranges::transform(change, residual.begin(), [samples](float lost) { return lost * samples; });
}

}  // namespace everygrad::distributed
