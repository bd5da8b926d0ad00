#include "io/onnx/fitting.h"

#include <algorithm>
#include <cmath>

#include "base/check.h"

namespace everygrad::io::onnx {
namespace {

/// Returns the coefficients of the polynomial through `values`, lowest first, or none if the last value is not on it.
std::vector<double> interpolate(std::vector<double> values, std::span<const int64_t> points) {
  const auto is_same = [&](double value) { return value == values[0] || (std::isnan(value) && std::isnan(values[0])); };
  if (std::ranges::all_of(values, is_same)) return {values[0]};
  const double size = std::abs(values.back());
  // Newton's divided differences. The last is 0 if the degree is as low as it should be.
  for (size_t order = 1; order < values.size(); ++order) {
    for (size_t i = values.size() - 1; i >= order; --i)
      values[i] = (values[i] - values[i - 1]) / static_cast<double>(points[i] - points[i - order]);
  }
  if (!(std::abs(values.back()) <= 1e-12 * size)) return {};
  values.pop_back();
  for (size_t first = values.size() - 1; first-- > 0;) {
    for (size_t i = first; i + 1 < values.size(); ++i) values[i] -= values[i + 1] * static_cast<double>(points[first]);
  }
  return values;
}

/// Replaces the first of `samples` with the polynomials that give them all. Returns false if there are none.
bool fit_numbers(const std::vector<Numbers*>& samples, const Variable& variable) {
  Numbers& fitted = *samples[0];
  if (std::ranges::any_of(samples, [&](const Numbers* own) { return own->size() != fitted.size(); })) return false;
  for (size_t i = 0; i < fitted.size(); ++i) {
    for (size_t term = 0; term < variable.term_step; ++term) {
      std::vector<double> values;
      values.reserve(samples.size());
      for (const Numbers* own : samples) values.push_back((*own)[i].terms[term]);
      const std::vector<double> coefficients = interpolate(std::move(values), variable.samples);
      if (coefficients.empty()) return false;
      for (size_t power = 0; power < coefficients.size(); ++power)
        fitted[i].terms[term + power * variable.term_step] = coefficients[power];
    }
  }
  return true;
}

bool fit_entry(std::vector<Trace>& traces, size_t index, const Variable& variable) {
  const Entry& first = traces[0].entries[index];
  std::vector<Numbers*> shapes;
  std::vector<std::vector<Numbers*>> arguments(first.operands.size());
  for (Trace& trace : traces) {
    Entry& other = trace.entries[index];
    if (other.kind != first.kind || other.step != first.step || other.operands.size() != first.operands.size())
      return false;
    if (first.kind == Entry::Kind::constant && !have_same_values(first.constant, other.constant)) return false;
    for (size_t i = 0; i < first.operands.size(); ++i) {
      if (other.operands[i].entries != first.operands[i].entries) return false;
      arguments[i].push_back(&other.operands[i].numbers);
    }
    shapes.push_back(&other.shape);
  }
  return std::ranges::all_of(arguments, [&](const auto& samples) { return fit_numbers(samples, variable); }) &&
         fit_numbers(shapes, variable);
}

}  // namespace

void Variable::refuse(std::string_view culprit) const {
  fail(ErrorKind::invalid_argument, "export_onnx: ", culprit, " depends on ", name,
       " in a way that ONNX cannot follow; name its dimension in ", option, ", or none to fix its size");
}

Trace fit(std::vector<Trace> traces, const Variable& variable) {
  const Trace& first = traces[0];
  const size_t common =
      std::ranges::min_element(traces, {}, [](const Trace& own) { return own.entries.size(); })->entries.size();
  for (size_t i = 0; i < common; ++i) {
    const char* caller = first.entries[i].caller;
    if (!fit_entry(traces, i, variable)) variable.refuse(caller != nullptr ? caller : "a tensor from the host");
  }
  if (std::ranges::any_of(traces, [&](const Trace& other) { return other.outputs != first.outputs; }))
    variable.refuse("the model");
  return std::move(traces[0]);
}

}  // namespace everygrad::io::onnx
