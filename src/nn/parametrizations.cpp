// Weight norm and spectral norm. Each takes a parameter out of a layer's list, registers other tensors in its place,
// and has a hook compute it from those before each call.
#include <algorithm>
#include <array>

#include "autograd/state.h"
#include "everygrad/autocast.h"
#include "everygrad/nn/layers.h"
#include "everygrad/nn/utils.h"
#include "ops/precision.h"

namespace everygrad::nn::utils {
namespace {

using Sources = std::array<Tensor, 3>;

/// A tensor that the parameter is computed from. Its name is the parameter's with a suffix.
struct Source {
  const char* suffix;
  Module::Role role;
  Tensor value;
};

Tensor& parameter_of(const HookableLayer& layer, std::string_view name) {
  const auto found = std::ranges::find(layer.members(), name, &Module::Member::name);
  check(found != layer.members().end() && found->role == Module::Role::parameter && found->tensor->defined(),
        "the layer has no parameter \"", name, "\"");
  return *found->tensor;
}

/// `formula` takes the sources, and whether it may update those that are buffers.
void parametrize(HookableLayer& layer, const std::string& name, const std::vector<Source>& sources,
                 const std::function<Tensor(const Sources&, bool)>& formula) {
  Tensor& parameter = parameter_of(layer, name);
  const auto held = std::make_shared<Sources>();
  const auto refresh = [&parameter, held, formula](bool may_update) {
    const AutocastGuard no_autocast(std::nullopt);
    parameter = formula(*held, may_update);
  };
  const RemovableHandle hook = layer.register_forward_pre_hook([&layer, refresh](const Tensor& /*input*/) {
    refresh(layer.training());
    return Tensor();
  });
  std::vector<std::string> names;
  for (const auto& [suffix, role, value] : sources) {
    Tensor& member = (*held)[names.size()];
    names.push_back(name + suffix);
    role == Module::Role::parameter ? layer.register_parameter(names.back(), member)
                                    : layer.register_buffer(names.back(), member);
    member = value.detach().clone().requires_grad_(role == Module::Role::parameter && parameter.requires_grad());
  }
  layer.unregister(name);
  layer.undo_parametrization[name] = [&layer, &parameter, held, name, names, hook, refresh] {
    refresh(false);
    hook.remove();
    for (const std::string& own : names) layer.unregister(own);
    parameter = parameter.detach().clone();
    layer.register_parameter(name, parameter);
    parameter.requires_grad_((*held)[0].requires_grad());
  };
}

void remove_parametrization(HookableLayer& layer, const std::string& name) {
  const auto undo = layer.undo_parametrization.extract(name);
  check(!undo.empty(), "the layer's \"", name, "\" has no such norm");
  undo.mapped()();
}

/// The norm over all dimensions but `dim`, or over all.
Tensor norm_except(const Tensor& weight, std::optional<int64_t> dim) {
  if (!dim || *dim == -1) return norm(weight);
  IntList others = ops::wrap_dims(weight, {});
  others.erase(ops::wrap_dim(weight, *dim));
  return others.empty() ? abs(weight) : norm(weight, 2, others, true);
}

}  // namespace

void weight_norm(HookableLayer& module, const std::string& name, std::optional<int64_t> dim) {
  const Call call("weight_norm");
  const Tensor weight = parameter_of(module, name);
  parametrize(module, name,
              {{"_g", Module::Role::parameter, norm_except(weight, dim)}, {"_v", Module::Role::parameter, weight}},
              [dim](const Sources& sources, bool /*may_update*/) {
                const Tensor direction = ops::upcast(sources[1]);
                return ops::downcast(direction * (ops::upcast(sources[0]) / norm_except(direction, dim)),
                                     sources[1].dtype());
              });
}

void spectral_norm(HookableLayer& module, const std::string& name, int64_t n_power_iterations, double eps,
                   std::optional<int64_t> dim) {
  const Call call("spectral_norm");
  check(n_power_iterations > 0, "n_power_iterations must be positive, not ", n_power_iterations);
  const Tensor weight = parameter_of(module, name);
  const auto* convolution = dynamic_cast<const Convolution*>(&module);
  const int64_t rows = dim.value_or(convolution != nullptr && convolution->is_transposed ? 1 : 0);
  const auto as_matrix = [rows](const Tensor& x) {
    return reshape(movedim(ops::upcast(x), rows, 0), {x.size(rows), -1});
  };
  // Returns the singular vectors u and v, after more steps of the power method.
  const auto iterate = [=](const Tensor& matrix, Tensor u, int64_t steps) {
    Tensor v;
    for (int64_t i = 0; i < steps; ++i) {
      v = normalize(mv(t(detach(matrix)), u), 2, 0, eps);
      u = normalize(mv(detach(matrix), v), 2, 0, eps);
    }
    return std::array{u, v};
  };
  // Random vectors would give a wrong norm to a layer that is evaluated before it has trained.
  constexpr int64_t kFirstSteps = 15;
  const auto [u, v] = iterate(as_matrix(weight), randn(weight.size(rows), {.device = weight.device()}), kFirstSteps);
  parametrize(
      module, name,
      {{"_orig", Module::Role::parameter, weight}, {"_u", Module::Role::buffer, u}, {"_v", Module::Role::buffer, v}},
      [=](const Sources& sources, bool may_update) {
        const Tensor matrix = as_matrix(sources[0]);
        std::array vectors{ops::upcast(sources[1]), ops::upcast(sources[2])};
        if (may_update) vectors = iterate(matrix, vectors[0], n_power_iterations);
        for (size_t i = 0; may_update && i < vectors.size(); ++i)
          autograd::update_state(sources[1 + i], to(vectors[i], sources[1 + i].dtype()));
        return ops::downcast(ops::upcast(sources[0]) / dot(vectors[0], mv(matrix, vectors[1])), sources[0].dtype());
      });
}

void remove_weight_norm(HookableLayer& module, const std::string& name) {
  const Call call("remove_weight_norm");
  remove_parametrization(module, name);
}

void remove_spectral_norm(HookableLayer& module, const std::string& name) {
  const Call call("remove_spectral_norm");
  remove_parametrization(module, name);
}

}  // namespace everygrad::nn::utils
