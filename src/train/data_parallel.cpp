#include "train/data_parallel.h"

#include <thread>

#include "base/check.h"
#include "everygrad/autograd.h"
#include "everygrad/operators.h"
#include "everygrad/ops.h"
#include "train/steps.h"

namespace everygrad::train {

DataParallel::DataParallel(Group group) : group_(std::move(group)) { check_group(group_); }

DataParallel::Part DataParallel::part_of(const data::Batch& batch) const {
  const int64_t samples = samples_in(batch);
  // Batch norm cannot train on one sample, so split only if every process gets at least two.
  if (samples < 2 * group_.size) return {batch, group_.rank == 0 ? 1.0 : 0};
  const int64_t first = samples * group_.rank / group_.size, count = samples * (group_.rank + 1) / group_.size - first;
  Part part{{}, static_cast<double>(count) / static_cast<double>(samples)};
  for (const Tensor& tensor : batch) {
    check(tensor.dim() > 0 && tensor.size(0) == samples,
          "in a group, each tensor of a batch must have a row for each sample");
    part.batch.push_back(tensor.narrow(0, first, count));
  }
  return part;
}

void DataParallel::add(const Tensor& term, std::function<void(const Tensor&)> take_sum) {
  terms_.emplace_back(term.detach().to(DType::float32), std::move(take_sum));
}

void DataParallel::sum(Tensor& value) {
  add(value, [&value](const Tensor& sum) { value = sum; });
}

void DataParallel::sum_metrics(const Metrics& own, const Part& part, Metrics& total) {
  for (const auto& entry : own.state_dict()) {
    const Tensor& term = entry.second;
    add(part.share > 0 ? term : zeros_like(term),
        [&total, name = entry.first, dtype = term.dtype()](const Tensor& sum) {
          StateDict sums = total.state_dict();
          sums.set(name, sums.contains(name) ? sums.at(name).to(sum.device()) + sum.to(dtype) : sum.to(dtype));
          total.load_state_dict(sums);
        });
  }
}

void DataParallel::sum_gradients(const StateDict& parameters) {
  for (const Tensor& parameter : parameters.values()) {
    if (!parameter.requires_grad()) continue;
    const Tensor grad = parameter.grad();
    add(grad.defined() ? grad : zeros_like(parameter),
        [parameter](const Tensor& sum) { parameter.set_grad(sum.to(parameter.dtype())); });
    parameters_.push_back(parameter);
  }
}

void DataParallel::note_buffers(const StateDict& buffers) {
  buffers_.clear();
  for (const Tensor& buffer : buffers.values()) buffers_.emplace_back(buffer, buffer.clone());
}

void DataParallel::average_buffers(double share) {
  for (const std::pair<Tensor, Tensor>& pair : std::exchange(buffers_, {})) {
    const Tensor change = pair.first.to(DType::float32) - pair.second.to(DType::float32);
    add(where(pair.first.eq(pair.second), 0, change * share),
        [pair](const Tensor& mean) { pair.first.copy_(changed_by(pair.second, mean)); });
  }
}

bool DataParallel::exchange(bool wants_to_stop) {
  const NoGradGuard no_grad;
  const auto terms = std::exchange(terms_, {});
  std::vector<Future<std::vector<float>>> reads;
  reads.reserve(terms.size());
  for (const auto& [term, take_sum] : terms) reads.push_back(term.read<float>());
  values_.assign(1, wants_to_stop ? 1 : 0);
  const std::vector<Tensor> parameters = std::exchange(parameters_, {});
  for (const Tensor& parameter : parameters) values_.push_back(parameter.grad().defined() ? 1 : 0);
  for (Future<std::vector<float>>& read : reads) {
    const std::vector<float> term = read.get();
    values_.insert(values_.end(), term.begin(), term.end());
  }
  const std::function<bool()> is_done = group_.all_reduce(values_);
  while (!is_done()) std::this_thread::yield();
  std::span<const float> rest = std::span(values_).subspan(1 + parameters.size());
  for (const auto& [term, take_sum] : terms) {
    take_sum(tensor(rest.first(term.numel()), term.shape(), {.device = term.device()}));
    rest = rest.subspan(term.numel());
  }
  // Clear the gradient of a parameter that no process used, so that the optimizer skips it.
  for (size_t i = 0; i < parameters.size(); ++i) {
    if (values_[1 + i] == 0) parameters[i].set_grad({});
  }
  return values_[0] > 0;
}

}  // namespace everygrad::train
