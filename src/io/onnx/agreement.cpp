// The two traces are walked side by side from their outputs. At some sizes a step does nothing, such as a slice of
// everything, and ops may then leave it out. So both walks pass over such steps.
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

/// A trace at one size of the batch.
class Sized {
 public:
  Sized(const Trace& trace, int64_t batch) : entries_(trace.entries), batch_(batch) {}

  const Entry& operator[](size_t entry) const { return entries_[entry]; }
  double elements(size_t entry) const { return elements_at(entries_[entry], batch_); }

  /// The entries of an operand that have any elements.
  std::vector<size_t> sources(const Operand& operand) const {
    std::vector<size_t> filled = operand.entries;
    std::erase_if(filled, [&](size_t entry) { return elements(entry) == 0; });
    return filled;
  }

  /// The sizes of an entry that are not 1.
  std::vector<double> squeezed(size_t entry) const {
    std::vector<double> sizes;
    for (const Number& size : entries_[entry].shape) sizes.push_back(size.at(batch_));
    std::erase(sizes, 1);
    return sizes;
  }

  /// The first entry, from this one backwards, that does more than give its elements another shape or repeat them.
  size_t origin(size_t entry) const {
    while (const std::optional<size_t> source = passed_on(entry)) entry = *source;
    return entry;
  }

 private:
  std::optional<size_t> passed_on(size_t place) const {
    const Entry& entry = entries_[place];
    if (entry.kind != Entry::Kind::step) return {};
    const auto source = [&](size_t operand) { return entry.operands[operand].entries[0]; };
    const auto if_same_size = [&](size_t other) {
      return elements(other) == elements(place) ? std::optional(other) : std::nullopt;
    };
    const auto is_zero = [&](size_t operand) {
      return std::ranges::all_of(entry.operands[operand].numbers, [&](const Number& n) { return n.at(batch_) == 0; });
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
        const auto dim = static_cast<size_t>(entry.operands[1].numbers[0].base);
        return entry.shape[dim].at(batch_) == 1 ? std::optional(source(0)) : std::nullopt;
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

  /// Whether a permutation moves only dimensions of size 1.
  bool keeps_order(const Entry& entry) const {
    std::vector<double> order;
    for (size_t d = 0; d < entry.shape.size(); ++d) {
      if (entry.shape[d].at(batch_) != 1) order.push_back(entry.operands[1].numbers[d].base);
    }
    return std::ranges::is_sorted(order);
  }

  const std::vector<Entry>& entries_;
  int64_t batch_;
};

bool have_same_numbers(const Numbers& line, const Numbers& probe, int64_t batch) {
  return std::ranges::equal(line, probe, [batch](const Number& own, const Number& other) {
    const double a = own.at(batch), b = other.base;
    return a == b || (std::isnan(a) && std::isnan(b)) ||
           std::abs(a - b) <= 1e-9 * std::abs(own.per_sample) * static_cast<double>(batch + 64);
  });
}

}  // namespace

double elements_at(const Entry& entry, int64_t batch) {
  double elements = 1;
  for (const Number& size : entry.shape) elements *= size.at(batch);
  return elements;
}

const char* first_disagreement(const Trace& line, const Trace& probe, int64_t batch) {
  const char* const kModel = "the model";
  if (line.outputs.size() != probe.outputs.size()) return kModel;
  const Sized own(line, batch), other(probe, batch);
  std::vector<std::pair<size_t, size_t>> waiting;
  waiting.reserve(line.outputs.size());
  for (size_t i = 0; i < line.outputs.size(); ++i) waiting.emplace_back(line.outputs[i], probe.outputs[i]);
  std::set<std::pair<size_t, size_t>> seen;
  while (!waiting.empty()) {
    const auto [own_use, other_use] = waiting.back();
    waiting.pop_back();
    const size_t own_place = own.origin(own_use), other_place = other.origin(other_use);
    const Entry &a = own[own_place], &b = other[other_place];
    const char* culprit = a.caller != nullptr ? a.caller : b.caller != nullptr ? b.caller : kModel;
    if (own.squeezed(own_use) != other.squeezed(other_use)) return culprit;
    if (own.elements(own_use) == 0 || !seen.emplace(own_place, other_place).second) continue;
    if (a.kind != b.kind || a.step != b.step || a.dtype != b.dtype || a.operands.size() != b.operands.size()) {
      return culprit;
    }
    if (a.kind == Entry::Kind::input && own_place != other_place) return culprit;
    if (a.kind == Entry::Kind::constant && !have_same_values(a.constant, b.constant)) return culprit;
    for (size_t i = 0; i < a.operands.size(); ++i) {
      const std::vector<size_t> first = own.sources(a.operands[i]), second = other.sources(b.operands[i]);
      if (first.size() != second.size() || !have_same_numbers(a.operands[i].numbers, b.operands[i].numbers, batch)) {
        return culprit;
      }
      for (size_t k = 0; k < first.size(); ++k) waiting.emplace_back(first[k], second[k]);
    }
  }
  return nullptr;
}

}  // namespace everygrad::io::onnx
