// The two traces are walked in parallel, backwards from their outputs. At some sizes an op does nothing, as a
// slice of a whole tensor does, and may then be left out of the trace. Both walks therefore skip such ops.
#include "io/onnx/agreement.h"

#include <algorithm>
#include <cmath>
#include <optional>
#include <set>
#include <utility>
#include <vector>

namespace everygrad::io::onnx {
namespace {

using graph::TracedOp;

/// A trace evaluated at one batch size and one length.
class TraceAtSizes {
 public:
  TraceAtSizes(const Trace& trace, const Sizes& sizes) : entries_(trace.entries), sizes_(sizes) {}

  const Entry& operator[](size_t entry) const { return entries_[entry]; }
  double elements(size_t entry) const { return elements_at(entries_[entry], sizes_); }

  /// Returns the operand's entries that are not empty.
  std::vector<size_t> sources(const Operand& operand) const {
    std::vector<size_t> filled = operand.entries;
    std::erase_if(filled, [&](size_t entry) { return elements(entry) == 0; });
    return filled;
  }

  /// Returns the entry's shape without its dimensions of size 1.
  std::vector<double> squeezed(size_t entry) const {
    std::vector<double> shape;
    for (const Number& size : entries_[entry].shape) shape.push_back(size.at(sizes_));
    std::erase(shape, 1);
    return shape;
  }

  /// Walks backwards from `entry`, and returns the first entry that does more than reshape or repeat its input.
  size_t origin(size_t entry) const {
    while (const std::optional<size_t> source = forwarded_source(entry)) entry = *source;
    return entry;
  }

 private:
  std::optional<size_t> forwarded_source(size_t index) const {
    const Entry& entry = entries_[index];
    if (entry.kind != Entry::Kind::step) return {};
    const auto source = [&](size_t operand) { return entry.operands[operand].entries[0]; };
    const auto if_same_size = [&](size_t other) {
      return elements(other) == elements(index) ? std::optional(other) : std::nullopt;
    };
    const auto is_zero = [&](size_t operand) {
      return std::ranges::all_of(entry.operands[operand].numbers, [&](const Number& n) { return n.at(sizes_) == 0; });
    };
    switch (entry.step) {
      case TracedOp::expand: return source(0);
      case TracedOp::copy: return entries_[source(0)].dtype == entry.dtype ? std::optional(source(0)) : std::nullopt;
      case TracedOp::reshape:
      case TracedOp::every: return if_same_size(source(0));
      case TracedOp::permute: return keeps_order(entry) ? std::optional(source(0)) : std::nullopt;
      case TracedOp::narrow: return is_zero(2) ? if_same_size(source(0)) : std::nullopt;
      case TracedOp::pad: return is_zero(1) && is_zero(2) ? std::optional(source(0)) : std::nullopt;
      case TracedOp::running_sum: {
        const auto dim = static_cast<size_t>(entry.operands[1].numbers[0].base());
        return entry.shape[dim].at(sizes_) == 1 ? std::optional(source(0)) : std::nullopt;
      }
      case TracedOp::reduce: return if_same_size(source(1));
      case TracedOp::patch: return elements(source(4)) == 0 ? source(0) : if_same_size(source(4));
      case TracedOp::concatenate: {
        const std::vector<size_t> parts = sources(entry.operands[1]);
        return parts.size() == 1 ? std::optional(parts[0]) : std::nullopt;
      }
      default: return {};
    }
  }

  /// True if a permutation moves only dimensions of size 1.
  bool keeps_order(const Entry& entry) const {
    std::vector<double> order;
    for (size_t d = 0; d < entry.shape.size(); ++d) {
      if (entry.shape[d].at(sizes_) != 1) order.push_back(entry.operands[1].numbers[d].base());
    }
    return std::ranges::is_sorted(order);
  }

  const std::vector<Entry>& entries_;
  Sizes sizes_;
};

bool have_same_numbers(const Numbers& fitted, const Numbers& probe, const Sizes& sizes) {
  return std::ranges::equal(fitted, probe, [&](const Number& own, const Number& other) {
    const double a = own.at(sizes), b = other.base();
    // The terms that vary were fitted, so they carry rounding errors.
    Number error = own;
    error.terms[0] = 0;
    for (double& term : error.terms) term = 1e-9 * std::abs(term);
    return a == b || (std::isnan(a) && std::isnan(b)) ||
           std::abs(a - b) <= error.at({sizes.batch + 64, sizes.length + 64});
  });
}

}  // namespace

double elements_at(const Entry& entry, const Sizes& sizes) {
  double elements = 1;
  for (const Number& size : entry.shape) elements *= size.at(sizes);
  return elements;
}

const char* first_disagreement(const Trace& fitted, const Trace& probe, const Sizes& sizes) {
  const char* const kModel = "the model";
  if (fitted.outputs.size() != probe.outputs.size()) return kModel;
  const TraceAtSizes own(fitted, sizes), other(probe, sizes);
  std::vector<std::pair<size_t, size_t>> waiting;
  waiting.reserve(fitted.outputs.size());
  for (size_t i = 0; i < fitted.outputs.size(); ++i) waiting.emplace_back(fitted.outputs[i], probe.outputs[i]);
  std::set<std::pair<size_t, size_t>> seen;
  while (!waiting.empty()) {
    const auto [own_use, other_use] = waiting.back();
    waiting.pop_back();
    const size_t own_index = own.origin(own_use), other_index = other.origin(other_use);
    const Entry &a = own[own_index], &b = other[other_index];
    const char* culprit = a.caller != nullptr ? a.caller : b.caller != nullptr ? b.caller : kModel;
    if (own.squeezed(own_use) != other.squeezed(other_use)) return culprit;
    if (own.elements(own_use) == 0 || !seen.emplace(own_index, other_index).second) continue;
    if (a.kind != b.kind || a.step != b.step || a.dtype != b.dtype || a.operands.size() != b.operands.size()) {
      return culprit;
    }
    if (a.kind == Entry::Kind::input && own_index != other_index) return culprit;
    if (a.kind == Entry::Kind::constant && !have_same_values(a.constant, b.constant)) return culprit;
    for (size_t i = 0; i < a.operands.size(); ++i) {
      const std::vector<size_t> first = own.sources(a.operands[i]), second = other.sources(b.operands[i]);
      if (first.size() != second.size() || !have_same_numbers(a.operands[i].numbers, b.operands[i].numbers, sizes)) {
        return culprit;
      }
      for (size_t k = 0; k < first.size(); ++k) waiting.emplace_back(first[k], second[k]);
    }
  }
  return nullptr;
}

}  // namespace everygrad::io::onnx
