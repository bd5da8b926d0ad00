#include "pretrained/weights.h"

#include <algorithm>
#include <exception>
#include <map>

#include "autograd/variable.h"
#include "everygrad/nn/lora.h"

namespace everygrad::pretrained {

Shape Weight::shape() const {
  Shape whole = parts[0].shape();
  for (size_t i = 1; i < parts.size(); ++i) whole[0] += parts[i].size(0);
  return whole;
}

bool Weight::is_task_head() const {
  const auto* linear = dynamic_cast<const nn::Linear*>(module);
  return linear != nullptr && linear->is_task_head;
}

bool Weight::is_quantizable() const {
  if (const auto* embedding = dynamic_cast<const nn::Embedding*>(module)) return embedding->is_token_table;
  return dynamic_cast<const nn::Linear*>(module) != nullptr && parts[0].dim() == 2 && !is_task_head();
}

std::vector<Tensor> Weight::merged_parts() const {
  std::vector<Tensor> merged;
  merged.reserve(parts.size());
  for (const Tensor& part : parts) merged.push_back(nn::LoRA::with_update(*module, part));
  return merged;
}

std::vector<Weight> list_weights(Architecture& model) {
  std::vector<Weight> weights;
  std::map<const autograd::Cell*, size_t> by_cell;
  for (const auto& [path, module] : model.named_modules()) {
    for (const auto& [name, tensor, role] : module->members()) {
      if (!tensor->defined() || role == nn::Module::Role::transient_buffer) continue;
      const std::string key = without_part(concat(path, path.empty() ? "" : ".", name));
      const bool is_later_part = !weights.empty() && weights.back().keys[0] == key;
      const auto [entry, is_new] =
          by_cell.emplace(tensor->variable().cell.get(), weights.size() - (is_later_part ? 1 : 0));
      if (entry->second == weights.size()) weights.push_back({{key}, module, {}});
      Weight& weight = weights[entry->second];
      if (is_new) weight.parts.push_back(*tensor);
      if (weight.keys.back() != key) weight.keys.push_back(key);
    }
  }
  return weights;
}

std::vector<Tensor> split_into_pieces(const std::vector<Tensor>& parts) {
  std::vector<Tensor> pieces;
  for (const Tensor& part : parts) {
    if (part.numel() <= kPieceSize) {
      pieces.push_back(part);
    } else {
      std::ranges::move(part.split(std::max<int64_t>(kPieceSize / (part.numel() / part.size(0)), 1)),
                        std::back_inserter(pieces));
    }
  }
  return pieces;
}

Future<> finish_or_discard(io::FolderWriter folder, Future<> writing) {
  std::exception_ptr failure;
  try {
    co_await writing;
  } catch (...) {
    failure = std::current_exception();
  }
  Future<> finishing = folder.finish(failure == nullptr);
  co_await finishing;
  if (failure) std::rethrow_exception(failure);
}

}  // namespace everygrad::pretrained
