#include "everygrad/swa_utils.h"
#include "ops/common.h"

namespace everygrad::optim::swa_utils {

AveragedModel::AveragedModel(nn::Module& module, const AveragingOptions& options)
    : n_averaged(zeros({}, {DType::int32})), module_(&module), options_(options) {
  register_buffer("n_averaged", n_averaged);
  register_module("module", module);
  module.to(DType::float32);
  module.requires_grad_(false);
}

void AveragedModel::update_parameters(const nn::Module& model) {
  const Call call("update_parameters");
  update_averages(module_->named_parameters(), model.named_parameters(), n_averaged, options_.decay);
  update_averages(module_->named_buffers(), model.named_buffers(), n_averaged,
                  options_.use_buffers ? options_.decay : 0);
  n_averaged.add_(1);
}

void update_averages(const StateDict& averages, const StateDict& tensors, const Tensor& n_averaged,
                     std::optional<double> decay) {
  const Call call("update_averages");
  const NoGradGuard no_grad;
  check(!decay || (*decay >= 0 && *decay <= 1), "decay must be from 0 to 1, not ", decay.value_or(0));
  check(averages.size() == tensors.size(), "the models have ", averages.size(), " and ", tensors.size(), " tensors");
  for (const auto& [name, average] : averages) {
    check(tensors.contains(name) && tensors.at(name).shape() == average.shape(), "the models differ in \"", name, "\"");
    check(!average.is_same(tensors.at(name)), "the average needs a model of its own; make a second one");
  }
  for (const auto& [name, average] : averages) {
    const Tensor latest = type_as(tensors.at(name), average), count = to(n_averaged, average.device());
    const Tensor share = decay ? where(eq(count, 0), 1.0, 1 - *decay) : 1 / (count + 1.0);
    average.copy_(is_floating(average.dtype()) && decay != 0 ? lerp(average, latest, share) : latest);
  }
}

}  // namespace everygrad::optim::swa_utils
