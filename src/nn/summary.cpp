#include "nn/summary.h"

#include <algorithm>
#include <array>
#include <charconv>
#include <set>
#include <typeinfo>

#include "base/check.h"
#include "everygrad/nn/quantize.h"

namespace everygrad::nn {
namespace {

/// Formats a count with thousands separators, such as "1,234,567".
std::string with_commas(int64_t count) {
  std::string text = concat(count);
  for (size_t end = text.size(); end > 3; end -= 3) text.insert(end - 3, 1, ',');
  return text;
}

/// Counts parameters. A tied tensor is counted once.
struct ParameterCount {
  void add(const StateDict& parameters) {
    for (const auto& [name, tensor] : parameters) {
      if (!seen.insert(&tensor.variable()).second) continue;
      all += tensor.numel();
      trainable += tensor.requires_grad() ? tensor.numel() : 0;
    }
  }

  std::set<const void*> seen;
  int64_t all = 0, trainable = 0;
};

}  // namespace

// Parses the name by hand, because a demangler would make the wasm 10% larger. In the Itanium ABI, each part of a name
// is prefixed by its length, and "I" starts the template arguments. Microsoft's names are not mangled.
std::string class_name_of(const Module& module) {
  std::string_view rest = typeid(module).name(), name = "Module";
  if (rest.find(' ') != rest.npos) {
    rest = rest.substr(0, rest.find('<'));
    return std::string(rest.substr(rest.find_last_of(" :") + 1));
  }
  while (!rest.empty() && rest[0] != 'I') {
    size_t length = 0;
    const size_t digits = std::from_chars(rest.data(), rest.data() + rest.size(), length).ptr - rest.data();
    const bool is_part = length > 0 && digits + length <= rest.size();
    if (is_part) name = rest.substr(digits, length);
    rest.remove_prefix(is_part ? digits + length : 1);
  }
  return std::string(name);
}

std::string format_summary(const std::vector<int64_t>& depths, const std::vector<std::string>& labels,
                           const std::vector<StateDict>& parameters) {
  check(depths.size() == labels.size() && depths.size() == parameters.size(), "summary: the lists differ in length");
  std::vector<std::array<std::string, 3>> rows{{"Module", "Tensors", "Parameters"}};
  ParameterCount total;
  for (size_t i = 0; i < depths.size(); ++i) {
    ParameterCount subtree;
    for (size_t j = i; j == i || (j < depths.size() && depths[j] > depths[i]); ++j) subtree.add(parameters[j]);
    total.add(parameters[i]);
    std::string tensors;
    for (const auto& [name, tensor] : parameters[i]) {
      tensors +=
          concat(tensors.empty() ? "" : ", ", name, " ", tensor.shape(), tensor.requires_grad() ? "" : " frozen");
      if (const int64_t bits = quantized_bits(tensor); bits != 0) tensors += concat(" in ", bits, " bits");
    }
    rows.push_back(
        {std::string(2 * std::clamp<int64_t>(depths[i], 0, 40), ' ') + labels[i], tensors, with_commas(subtree.all)});
  }
  std::array<size_t, 3> widths{};
  for (const auto& row : rows) {
    for (size_t column = 0; column < widths.size(); ++column)
      widths[column] = std::max(widths[column], row[column].size());
  }
  std::string text;
  for (const auto& [label, tensors, count] : rows) {
    text += concat(label, std::string(widths[0] + 2 - label.size(), ' '), tensors,
                   std::string(widths[1] + widths[2] + 2 - tensors.size() - count.size(), ' '), count, "\n");
  }
  return concat(text, with_commas(total.all), " parameters, of which ", with_commas(total.trainable), " are trained");
}

std::string Module::summary() const {
  std::vector<int64_t> depths;
  std::vector<std::string> labels;
  std::vector<StateDict> parameters;
  const auto visit = [&](const auto& self, const Module& module, const std::string& prefix, int64_t depth) -> void {
    depths.push_back(depth);
    labels.push_back(prefix + class_name_of(module));
    parameters.push_back(module.named_parameters("", false));
    for (const auto& [name, child] : module.named_children()) self(self, *child, name + ": ", depth + 1);
  };
  visit(visit, *this, "", 0);
  return format_summary(depths, labels, parameters);
}

}  // namespace everygrad::nn
