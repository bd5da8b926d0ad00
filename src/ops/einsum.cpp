// Einsum, computed with views and one batched matrix product for each operand after the first.
#include <algorithm>
#include <map>

#include "ops/autocast.h"
#include "ops/common.h"

namespace everygrad {
namespace {

using namespace ops;

/// One character for each dimension. It is a letter or, for a dimension within an ellipsis, a small number that counts
/// from the ellipsis's end.
using Labels = std::string;

bool has(const Labels& labels, char label) { return labels.find(label) != Labels::npos; }

template <class Predicate>
Labels filter_labels(Labels labels, Predicate predicate) {
  std::erase_if(labels, std::not_fn(predicate));
  return labels;
}

/// The labels of an ellipsis that stands for `count` dimensions.
Labels ellipsis(int64_t count) {
  Labels labels;
  for (int64_t place = count; place > 0; --place) labels += static_cast<char>(place);
  return labels;
}

/// Parses one operand's subscripts. An ellipsis becomes `count(the number of letters)` labels.
template <class Count>
Labels parse(std::string letters, Count count) {
  const size_t dots = letters.find("...");
  if (dots != letters.npos) letters.erase(dots, 3);
  const auto is_letter = [](char c) { return (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z'); };
  check(std::ranges::all_of(letters, is_letter), "subscripts must be letters, with one ellipsis at most: \"", letters,
        "\"");
  return dots == letters.npos ? letters : letters.insert(dots, ellipsis(count(std::ssize(letters))));
}

struct Term {
  Tensor tensor;
  Labels labels;

  IntList dims_of(const Labels& wanted) const {
    IntList dims;
    for (const char label : wanted) dims.push_back(static_cast<int64_t>(labels.find(label)));
    return dims;
  }

  Shape sizes_of(const Labels& wanted) const {
    Shape sizes = dims_of(wanted);
    for (int64_t& size : sizes) size = tensor.size(size);
    return sizes;
  }

  /// Takes the diagonal wherever a label is repeated.
  void merge_repeats() {
    for (size_t d = 0; d < labels.size();) {
      const char label = labels[d];
      const size_t again = labels.find(label, d + 1);
      if (again == Labels::npos) {
        ++d;
        continue;
      }
      check(tensor.shape()[d] == tensor.shape()[again], "a repeated subscript has different sizes in ", tensor.shape());
      tensor = diagonal(tensor, 0, static_cast<int64_t>(d), static_cast<int64_t>(again));
      // The diagonal replaces both dimensions, and comes last.
      labels.erase(again, 1);
      labels.erase(d, 1);
      labels += label;
    }
  }

  /// Sums over the dimensions that are not `needed`.
  void keep(const Labels& needed) {
    const IntList dims = dims_of(filter_labels(labels, [&](char label) { return !has(needed, label); }));
    if (!dims.empty()) tensor = sum(tensor, dims);
    labels = filter_labels(labels, [&](char label) { return has(needed, label); });
  }

  /// Reshapes the tensor to three dimensions, each of which flattens the given labels.
  Tensor grouped(const Labels& first, const Labels& second, const Labels& third) const {
    return reshape(permute(tensor, dims_of(first + second + third)),
                   {sizes_of(first).product(), sizes_of(second).product(), sizes_of(third).product()});
  }
};

Term multiply(Term a, Term b, const Labels& needed) {
  a.keep(needed + b.labels);
  b.keep(needed + a.labels);
  const Labels batch = filter_labels(a.labels, [&](char label) { return has(b.labels, label) && has(needed, label); });
  const Labels inner = filter_labels(a.labels, [&](char label) { return !has(needed, label); });
  const Labels rows = filter_labels(a.labels, [&](char label) { return !has(b.labels, label); });
  const Labels columns = filter_labels(b.labels, [&](char label) { return !has(a.labels, label); });
  Shape shape = a.sizes_of(batch + rows);
  for (const int64_t size : b.sizes_of(columns)) shape.push_back(size);
  const DType dtype = promote(a.tensor.dtype(), b.tensor.dtype());
  const Tensor left = to(a.grouped(batch, rows, inner), dtype);
  const Tensor right = to(b.grouped(batch, inner, columns), dtype);
  return {reshape(inner.empty() ? left * right : matmul(left, right), shape), batch + rows + columns};
}

}  // namespace

Tensor einsum(std::string_view equation, const std::vector<Tensor>& operands) {
  const AutocastCall call("einsum");
  std::string text(equation);
  std::erase(text, ' ');
  const size_t arrow = text.find("->");
  const std::string inputs = text.substr(0, arrow) + ",";
  check(std::ranges::count(inputs, ',') == std::ssize(operands), "\"", equation, "\" is not for ", operands.size(),
        " operands");

  std::vector<Term> terms;
  std::map<char, int64_t> sizes, uses;
  size_t start = 0;
  for (const Tensor& operand : operands) {
    check_same_device({operands[0], operand});
    const size_t end = inputs.find(',', start);
    Term term{call(operand),
              parse(inputs.substr(start, end - start), [&](int64_t letters) { return operand.dim() - letters; })};
    check(std::ssize(term.labels) == operand.dim(), "the subscripts of operand ", terms.size(),
          " do not fit its shape ", operand.shape());
    for (size_t d = 0; d < term.labels.size(); ++d) {
      int64_t& size = sizes.try_emplace(term.labels[d], 1).first->second;
      const int64_t own = operand.shape()[d];
      check(size == 1 || own == 1 || own == size, "dimension ", d, " of operand ", terms.size(), ", ", operand.shape(),
            ", must have size ", size);
      if (own != 1) size = own;
      ++uses[term.labels[d]];
    }
    terms.push_back(term);
    start = end + 1;
  }

  const int64_t widest = std::ranges::count_if(uses, [](const auto& use) { return use.first <= kMaxRank; });
  Labels output = parse(arrow == text.npos ? "..." : text.substr(arrow + 2), [&](int64_t) { return widest; });
  for (const auto& [label, count] : uses) {
    if (arrow == text.npos && label > kMaxRank && count == 1) output += label;
  }
  for (const char label : output) {
    check(uses.contains(label) && std::ranges::count(output, label) == 1, "the output's subscript ",
          std::string(1, label), " must appear once there, and in some operand");
  }

  for (Term& term : terms) {
    term.merge_repeats();
    // Drop the dimensions of size 1 that only broadcast.
    term.keep(filter_labels(term.labels, [&](char label) { return term.sizes_of({label})[0] == sizes[label]; }));
  }
  Term result = terms[0];
  for (size_t i = 1; i < terms.size(); ++i) {
    Labels needed = output;
    for (size_t later = i + 1; later < terms.size(); ++later) needed += terms[later].labels;
    result = multiply(result, terms[i], needed);
  }
  result.keep(output);
  // As in PyTorch, one operand that is only rearranged gives a view.
  const Tensor arranged = permute(result.tensor, result.dims_of(output));
  return value_of(arranged).node.get() == value_of(operands[0]).node.get() ? arranged : fresh(arranged);
}

}  // namespace everygrad
