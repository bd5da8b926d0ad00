#include "support/fixtures.h"

#include <algorithm>
#include <cmath>
#include <fstream>

#include "base/dtype.h"

namespace everygrad::testing {
namespace {

using ::testing::AssertionFailure;
using ::testing::AssertionResult;
using ::testing::AssertionSuccess;

constexpr uint32_t kProjectionSeed = 3000;

DType to_dtype(const std::string& name) {
  if (const std::optional<DType> dtype = find_dtype(&DTypeInfo::name, name)) return *dtype;
  throw std::invalid_argument("no dtype is called " + name);
}

bool is_near(double actual, double expected, double allowed) {
  if (std::isnan(expected)) return std::isnan(actual);
  return std::isinf(expected) ? actual == expected : std::abs(actual - expected) <= allowed;
}

AssertionResult projections_match(const std::vector<double>& values, const Json& summary, double tolerance) {
  const double scale = summary.value("scale", 0.0);
  double squares = 0;
  int64_t nonfinite = 0;
  for (double value : values) {
    if (std::isfinite(value)) {
      squares += std::pow(std::abs(value) + scale, 2);
    } else {
      ++nonfinite;
    }
  }
  if (nonfinite != summary.value("nonfinite", 0)) return AssertionFailure() << nonfinite << " elements are not finite";
  uint32_t seed = kProjectionSeed;
  for (double expected : summary.at("projections")) {
    const double actual = project(values, seed++), allowed = tolerance * std::sqrt(squares);
    if (!is_near(actual, expected, allowed)) {
      return AssertionFailure() << "a projection is " << actual << ", not " << expected << " +- " << allowed;
    }
  }
  return AssertionSuccess();
}

}  // namespace

// Tests that were built elsewhere run in the root of a checkout.
std::filesystem::path source_path(const std::filesystem::path& relative) {
  static const std::filesystem::path root = std::filesystem::exists("tests/fixtures/ops") ? "." : EVERYGRAD_SOURCE_DIR;
  return root / relative;
}

std::vector<Json> read_records(const std::filesystem::path& file) {
  std::ifstream in(file);
  if (!in) throw std::runtime_error("cannot read " + file.string());
  std::vector<Json> records;
  for (std::string line; std::getline(in, line);) records.push_back(Json::parse(line));
  return records;
}

double uniform(uint32_t seed, size_t place) {
  uint32_t x = static_cast<uint32_t>(place) + seed * 0x9E3779B9U;
  x = (x ^ (x >> 16)) * 0x85EBCA6BU;
  x = (x ^ (x >> 13)) * 0xC2B2AE35U;
  return (x >> 16) / 65536.0;
}

double weight(uint32_t seed, size_t place) { return (2 * std::floor(16 * uniform(seed, place)) - 15) / 16; }

Tensor weights(uint32_t seed, const Shape& shape) {
  std::vector<double> values(shape.product());
  for (size_t i = 0; i < values.size(); ++i) values[i] = weight(seed, i);
  return tensor(values, shape);
}

double project(const std::vector<double>& values, uint32_t seed) {
  double sum = 0;
  for (size_t i = 0; i < values.size(); ++i) sum += std::isfinite(values[i]) ? values[i] * weight(seed, i) : 0;
  return sum;
}

double to_number(const Json& number) {
  return number.is_string() ? std::stod(number.get<std::string>()) : number.get<double>();
}

Tensor make_input(const Json& input) {
  const Shape shape = input.at("shape").get<std::vector<int64_t>>();
  std::vector<double> values(shape.product());
  if (input.contains("values")) {
    std::ranges::transform(input["values"], values.begin(), to_number);
  } else {
    const uint32_t seed = input.at("seed");
    const double low = input.at("low"), high = input.at("high");
    const bool whole = input.value("whole", false);
    for (size_t i = 0; i < values.size(); ++i) {
      const double value = low + (high - low) * uniform(seed, i);
      values[i] = whole ? std::floor(value) : value;
    }
  }
  const TensorOptions options = {to_dtype(input.at("dtype")), {}, input.value("requires_grad", false)};
  if (is_floating(*options.dtype)) return tensor(values, shape, options);
  if (options.dtype == DType::int32) return tensor(std::vector<int32_t>(values.begin(), values.end()), shape);
  const std::vector<uint8_t> bytes(values.begin(), values.end());
  return from_bytes(std::as_bytes(std::span(bytes)), *options.dtype, shape);
}

Tensor seeded(uint32_t seed, const Shape& shape, bool requires_grad) {
  std::vector<double> values(shape.product());
  for (size_t i = 0; i < values.size(); ++i) values[i] = 4 * uniform(seed, i) - 2;
  return tensor(values, shape, {.requires_grad = requires_grad});
}

Json summarize(const Tensor& tensor) {
  Json summary = {{"shape", tensor.shape()}, {"dtype", to_string(tensor.dtype())}, {"values", Json::array()}};
  double scale = 1;
  for (double value : tensor.to_vector<double>()) {
    summary["values"].push_back(std::isfinite(value) ? Json(value)
                                : std::isnan(value)  ? "nan"
                                : value > 0          ? "inf"
                                                     : "-inf");
    if (std::isfinite(value)) scale = std::max(scale, std::abs(value));
  }
  if (is_floating(tensor.dtype())) summary["scale"] = scale;
  return summary;
}

AssertionResult matches(const Tensor& tensor, const Json& summary, double tolerance) {
  if (!tensor.defined()) return AssertionFailure() << "there is no tensor";
  const Shape shape = summary.at("shape").get<std::vector<int64_t>>();
  const DType dtype = to_dtype(summary.at("dtype"));
  if (tensor.shape() != shape || tensor.dtype() != dtype) {
    return AssertionFailure() << "it is " << to_string(tensor.dtype()) << to_string(tensor.shape()) << ", not "
                              << to_string(dtype) << to_string(shape);
  }
  if (!is_floating(dtype)) tolerance = 0;
  const std::vector<double> values = tensor.to_vector<double>();
  const bool sampled = summary.contains("samples");
  const Json& listed = summary.at(sampled ? "samples" : "values");
  const double scale = summary.value("scale", 0.0);
  for (size_t k = 0; k < listed.size(); ++k) {
    const size_t place = sampled ? k * (values.size() - 1) / (listed.size() - 1) : k;
    const double expected = to_number(listed[k]);
    if (!is_near(values[place], expected, tolerance * (std::abs(expected) + scale))) {
      return AssertionFailure() << "element " << place << " is " << values[place] << ", not " << expected;
    }
  }
  return sampled ? projections_match(values, summary, tolerance) : AssertionSuccess();
}

}  // namespace everygrad::testing
