// The sizes and the arguments of a traced op, as functions of the two sizes that may vary.
#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <vector>

namespace everygrad::io::onnx {

/// The sizes that may vary.
struct Sizes {
  int64_t batch, length;
};

/// A polynomial that is linear in the batch size, and at most quadratic in the length.
struct Number {
  /// Term i multiplies batch^(i % 2) * length^(i / 2).
  static constexpr size_t kTerms = 6;

  Number(double fixed = 0) : terms{fixed} {}

  Number operator+(Number other) const {
    for (size_t i = 0; i < kTerms; ++i) other.terms[i] += terms[i];
    return other;
  }
  Number operator*(double factor) const {
    Number product = *this;
    for (double& term : product.terms) term *= factor;
    return product;
  }

  double at(const Sizes& sizes) const {
    const auto batch = static_cast<double>(sizes.batch), length = static_cast<double>(sizes.length);
    return terms[0] + terms[1] * batch +
           (terms[2] + terms[3] * batch + (terms[4] + terms[5] * batch) * length) * length;
  }
  /// The constant term.
  double base() const { return terms[0]; }
  bool is_fixed() const {
    return std::all_of(terms.begin() + 1, terms.end(), [](double term) { return term == 0; });
  }
  bool is(double value) const { return is_fixed() && base() == value; }

  std::array<double, kTerms> terms;
};
using Numbers = std::vector<Number>;

}  // namespace everygrad::io::onnx
