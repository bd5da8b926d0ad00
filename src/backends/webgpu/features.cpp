#include "backends/webgpu/features.h"

#include <algorithm>

#include "backends/webgpu/subgroup_matrix.h"
#include "base/check.h"

namespace everygrad::webgpu {
namespace {

constexpr const char* kF16 = "shader-f16";
constexpr const char* kSubgroups = "subgroups";
constexpr const char* kMatrices = "subgroup-matrix";

/// The WGSL of subgroup matrices is experimental, and has changed between versions of Dawn. So this compiles a small
/// shader with each construct that the kernels use.
Future<bool> matrices_compile(Host& host, Features features) {
  const SubgroupMatrices matrices(features);
  const std::string source =
      concat(SubgroupMatrices::kDirectives, "var<workgroup> factors: array<vec4<u32>, 32>;\n",
             "var<workgroup> sums: array<vec4<f32>, 64>;\n@compute @workgroup_size(", features.max_subgroup_size,
             ")\nfn main(@builtin(subgroup_id) subgroup: u32) {\nlet sum = ",
             SubgroupMatrices::multiply_add(matrices.load_left("factors", "subgroup", 2, false),
                                            matrices.load_right("factors", "0u", 2, true), matrices.zeros()),
             ";\n", SubgroupMatrices::store("sums", "0u", 4, "sum"), "}\n");
  Created pipeline = host.create_pipeline(source, 0, 0);
  bool compiles = true;
  try {
    co_await pipeline.outcome;
  } catch (const Error&) {
    compiles = false;
  }
  host.destroy(pipeline.id);
  co_return compiles;
}

}  // namespace

std::vector<std::string> Features::names() const {
  std::vector<std::string> names;
  if (f16) names.emplace_back(kF16);
  if (max_subgroup_size > 0) names.emplace_back(kSubgroups);
  if (matrix_size > 0) names.emplace_back(kMatrices);
  return names;
}

Future<Features> choose_features(Host& host, std::vector<std::string> disabled) {
  for (const std::string& name : disabled) {
    if (name == kF16 || name == kSubgroups || name == kMatrices) continue;
    throw Error(ErrorKind::invalid_argument,
                concat("there is no feature \"", name, "\", only ", kF16, ", ", kSubgroups, " and ", kMatrices));
  }
  const auto is_allowed = [&](const char* name) { return std::ranges::find(disabled, name) == disabled.end(); };
  const Capabilities& offered = host.capabilities();
  Features features{.max_workgroup_bytes = offered.max_workgroup_bytes, .f16 = offered.f16 && is_allowed(kF16)};
  if (is_allowed(kSubgroups)) {
    features.min_subgroup_size = static_cast<int>(offered.min_subgroup_size);
    features.max_subgroup_size = static_cast<int>(offered.max_subgroup_size);
  }
  // The kernels need four subgroups in a workgroup of at most 256 threads.
  const bool has_small_subgroups = features.max_subgroup_size > 0 && features.max_subgroup_size <= 64;
  if (features.f16 && has_small_subgroups && offered.matrix_size > 0 && is_allowed(kMatrices)) {
    features.matrix_size = static_cast<int>(offered.matrix_size);
    if (!co_await matrices_compile(host, features)) features.matrix_size = 0;
  }
  co_return features;
}

}  // namespace everygrad::webgpu
