// Seeded inputs, and summaries of expected tensors. docs/testing.md describes the format.
#pragma once

#include <gtest/gtest.h>

#include <filesystem>
#include <nlohmann/json.hpp>
#include <vector>

#include "everygrad/tensor.h"

namespace everygrad::testing {

using Json = nlohmann::json;

/// Resolves a path relative to the repository root.
std::filesystem::path source_path(const std::filesystem::path& relative);
/// Reads a file with one JSON record per line.
std::vector<Json> read_records(const std::filesystem::path& file);

/// Returns a pseudorandom multiple of 2^-16 in [0, 1).
double uniform(uint32_t seed, size_t place);
/// Returns a pseudorandom odd multiple of 1/16 in (-1, 1).
double weight(uint32_t seed, size_t place);
/// Returns a tensor with `weight` for each element, on the default device.
Tensor weights(uint32_t seed, const Shape& shape);
/// Returns the sum of the finite values, each multiplied by its `weight`.
double project(const std::vector<double>& values, uint32_t seed);

/// Parses a JSON number, or one of the strings "inf", "-inf" and "nan".
double to_number(const Json& number);
/// Creates the tensor that `input` describes, on the default device.
Tensor make_input(const Json& input);
/// Returns seeded floats in [-2, 2), on the default device.
Tensor seeded(uint32_t seed, const Shape& shape, bool requires_grad = false);

/// Returns a summary that lists every value. Its error scale is the largest finite magnitude, and at least 1.
Json summarize(const Tensor& tensor);
/// Succeeds if `tensor` matches `summary` within `tolerance`.
::testing::AssertionResult matches(const Tensor& tensor, const Json& summary, double tolerance);

}  // namespace everygrad::testing
