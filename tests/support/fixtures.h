// Seeded inputs, and summaries of expected tensors. docs/testing.md describes the format.
#pragma once

#include <gtest/gtest.h>

#include <filesystem>
#include <nlohmann/json.hpp>
#include <vector>

#include "everygrad/tensor.h"

namespace everygrad::testing {

using Json = nlohmann::json;

/// A path below the repository's root.
std::filesystem::path source_path(const std::filesystem::path& relative);
/// The records of a file that has one on each line.
std::vector<Json> read_records(const std::filesystem::path& file);

/// A multiple of 2^-16 in [0, 1).
double uniform(uint32_t seed, size_t place);
/// An odd multiple of 1/16 in (-1, 1).
double weight(uint32_t seed, size_t place);
/// `weight` for every place of a shape, on the default device.
Tensor weights(uint32_t seed, const Shape& shape);
/// The sum of the finite values, each times its `weight`.
double project(const std::vector<double>& values, uint32_t seed);

/// A number, or "inf", "-inf" or "nan".
double to_number(const Json& number);
/// The tensor that an input describes, on the default device.
Tensor make_input(const Json& input);
/// Seeded floats in [-2, 2), on the default device.
Tensor seeded(uint32_t seed, const Shape& shape, bool requires_grad = false);

/// A summary that lists every value of a tensor, and judges errors against the largest of them and 1.
Json summarize(const Tensor& tensor);
/// Whether a tensor is what a summary describes.
::testing::AssertionResult matches(const Tensor& tensor, const Json& summary, double tolerance);

}  // namespace everygrad::testing
