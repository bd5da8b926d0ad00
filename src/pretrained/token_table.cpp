#include "pretrained/token_table.h"

#include <algorithm>

#include "base/integers.h"
#include "everygrad/operators.h"
#include "ops/common.h"

namespace everygrad::pretrained {
namespace {

constexpr std::string_view kPart = ".part";
constexpr int64_t kIgnored = -100;

}  // namespace

TokenTable::TokenTable(Block& parent, std::string_view path, int64_t rows, int64_t width, const HubConfig& config)
    : rows_(rows) {
  constexpr int64_t kMaxParts = 256;
  const int64_t count = ceil_div(rows, std::max<int64_t>(config.options.max_table_size / width, 1));
  check(count <= kMaxParts, "a table of ", rows, " tokens by ", width, " is too large for this device");
  rows_per_part_ = ceil_div(rows, count);
  for (int64_t first = 0; first < rows; first += rows_per_part_) {
    const std::string name = count == 1 ? std::string(path) : concat(path, kPart, parts_.size());
    parts_.push_back(&parent.embedding(name, std::min(rows_per_part_, rows - first), width));
    parts_.back()->is_token_table = true;
  }
}

void TokenTable::tie_to(const TokenTable& other) {
  for (size_t i = 0; i < parts_.size(); ++i) parts_[i]->weight = other.parts_[i]->weight;
}

Tensor TokenTable::look_up(const Tensor& tokens, std::optional<int64_t> padding) const {
  const Call call("embedding");
  Tensor rows;
  if (parts_.size() == 1) {
    rows = parts_[0]->forward(tokens);
  } else {
    const Tensor checked = ops::checked_index(tokens, rows_);
    for (size_t i = 0; i < parts_.size(); ++i) {
      const Tensor local = checked - static_cast<int64_t>(i) * rows_per_part_;
      const Tensor own = parts_[i]->forward(local.clamp(0, parts_[i]->weight.size(0) - 1));
      rows = i == 0 ? own : where(local.ge(0).unsqueeze(-1), own, rows);
    }
  }
  return padding && rows.requires_grad() ? where(tokens.eq(*padding).unsqueeze(-1), rows.detach(), rows) : rows;
}

Tensor TokenTable::logits(const Tensor& hidden) const {
  std::vector<Tensor> parts;
  parts.reserve(parts_.size());
  for (const nn::Embedding* part : parts_) parts.push_back(linear(hidden, part->weight));
  return parts.size() == 1 ? parts[0] : cat(parts, -1);
}

Tensor TokenTable::cross_entropy(const Tensor& hidden, const Tensor& labels) const {
  const Tensor inputs = hidden.flatten(0, -2), targets = labels.flatten();
  if (parts_.size() == 1) return linear_cross_entropy(inputs, parts_[0]->weight, targets);
  // A part's loss for its first row, plus that row's logit, is the logsumexp of all of the part's logits.
  const auto logit_of = [&](const Tensor& row) { return (inputs.to(DType::float32) * row.to(DType::float32)).sum(-1); };
  std::vector<Tensor> log_sums;
  for (const nn::Embedding* part : parts_) {
    const Tensor losses = linear_cross_entropy(inputs, part->weight, zeros_like(targets), {.reduction = "none"});
    log_sums.push_back(losses.to(DType::float32) + logit_of(part->weight[0]));
  }
  const Tensor counts = targets.ne(kIgnored);
  const Tensor losses = stack(log_sums).logsumexp(0) - logit_of(look_up(where(counts, targets, 0)));
  return where(counts, losses, 0).sum() / counts.sum();
}

std::string without_part(const std::string& key) {
  const size_t start = key.rfind(kPart);
  return start == key.npos ? key : key.substr(0, start) + key.substr(key.rfind('.'));
}

}  // namespace everygrad::pretrained
