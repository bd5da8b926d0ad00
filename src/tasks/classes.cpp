#include "tasks/classes.h"

#include <algorithm>
#include <numeric>

#include "io/image/images.h"
#include "tasks/table/categories.h"

namespace everygrad::tasks {

std::vector<int32_t> match_classes(const std::vector<std::string>& classes, const std::vector<std::string>& known,
                                   bool may_be_numbered) {
  NameIndex known_names(known, NameKind::classes);
  std::vector<int32_t> indices;
  indices.reserve(classes.size());
  for (const std::string& name : classes) indices.push_back(known_names.find(name));
  const std::vector<std::string> numbers = io::numbered_classes(std::ssize(known));
  const bool lacks_names = classes == numbers || known == numbers;
  const bool none_matches = std::ranges::count(indices, -1) == std::ssize(indices);
  if (may_be_numbered && indices.size() == known.size() && lacks_names && none_matches)
    std::iota(indices.begin(), indices.end(), 0);
  for (size_t i = 0; i < indices.size(); ++i) {
    check(indices[i] >= 0, "the model has no class \"", classes[i], "\"; its own have names such as \"", known.at(0),
          "\" and \"", known.back(), "\"");
  }
  return indices;
}

// This is logit adjustment (Menon et al., 2021). The loss stays the plain cross-entropy, so probabilities stay true.
void weigh_classes(Task& task, const std::vector<int64_t>& sizes, Notes& notes) {
  constexpr double kLargestRatio = 3;
  const auto least = static_cast<double>(std::ranges::max(sizes)) / kLargestRatio;
  std::vector<double> weights;
  weights.reserve(sizes.size());
  for (const int64_t size : sizes) weights.push_back(size > 0 ? std::max(least / static_cast<double>(size), 1.0) : 1);
  const auto rarest = std::ranges::max_element(weights);
  if (*rarest == 1) return;
  notes.push_back(concat("rare classes, such as ", io::in_quotes(task.classes[rarest - weights.begin()]),
                         ", are predicted as if they were a third as common as the commonest"));
  task.class_weights = std::move(weights);
}

std::vector<int64_t> class_sizes(const std::vector<int64_t>& labels, size_t count) {
  std::vector<int64_t> sizes(count);
  for (const int64_t label : labels) ++sizes[label];
  return sizes;
}

}  // namespace everygrad::tasks
